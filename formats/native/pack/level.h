/* One level of a game pack, as a tree. pack.schema.json describes its keys. */
#ifndef SE_FORMATS_NATIVE_PACK_LEVEL_H
#define SE_FORMATS_NATIVE_PACK_LEVEL_H

#include "formats/record/exit.h"
#include "formats/record/record.h"
#include "formats/record/value.h"

/* By se_side. */
#define SE_SIDE_NAMES "left", "right", "top", "bottom"

/* The axis of a piece on rails, from the box round its cells. */
static inline const char *se_axis_name(se_frame box) {
    if (box.height == 1) {
        return box.width == 1 ? "both" : "horizontal";
    }
    return box.width == 1 ? "vertical" : "none";
}

/* The result's moves are its solution, if they solve it. The tree lives in the arena, and borrows
 * from the report. NULL without memory. */
const se_value *se_level_tree(const se_report *report, se_arena *arena);

/* Fills the record from a level, or sets `stored->error`. */
bool se_read_level(se_stored_record *stored, const se_value *level);

/* Checks the keys beside `levels`. Returns false with the error. `*unkept` is set to a key that no
 * record will hold, if there is one. */
bool se_check_pack_keys(const se_value *pack, const se_value **unkept, se_error *error);

#endif
