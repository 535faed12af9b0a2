/* Layouts: the model's board with other pieces on it.
 *
 * A layout is a label for each cell of the model's start. Its labels are the model's and, where a
 * label is one rigid piece, some spare ones that follow them. A piece is free if the goal does not
 * tell it apart from others of its shape, or if moves may take pieces off the board. */
#ifndef SE_CORE_LEVELS_LAYOUT_H
#define SE_CORE_LEVELS_LAYOUT_H

#include "core/base/random.h"
#include "core/game/game.h"

#include <slidengine/view.h>

enum { SE_MOST_LAYOUT_CELLS = 1024 };

/* A free piece that the model shows. */
typedef struct se_shape_sample {
    se_label label;
    uint32_t size;
    se_spot *offsets; /* of its cells from the first */
} se_shape_sample;

/* What a model allows. Once it is read, threads may share it. */
typedef struct se_piece_set {
    const se_game *model;
    uint32_t cell_count;
    size_t layout_size; /* in bytes */
    bool has_blocks;

    uint32_t label_count;
    const char **labels;
    bool *is_free; /* by label */
    bool *is_kept; /* the goal or a rule names it, or the plugin refuses the model without it */

    se_label *floor; /* by cell: the label that it has with no piece on it */
    bool *is_open;   /* bare floor, in a region where the model has a free piece */
    se_shape_sample *shapes;
    uint32_t shape_count;
    se_arena arena;
} se_piece_set;

/* Says why not if the model has no other layouts. Clear it either way. */
bool se_read_piece_set(se_piece_set *self, const se_game *model, se_error *error);
void se_piece_set_clear(se_piece_set *self);

/* Lists the first cell of each free piece, and returns their number. */
uint32_t se_list_free_pieces(const se_piece_set *self, const se_label *layout,
                             uint32_t cells[SE_MOST_LAYOUT_CELLS]);

void se_remove_piece(const se_piece_set *self, se_label *layout, uint32_t cell);

/* These two choose uniformly, and return false if there is no choice. Kept pieces stay. */
bool se_remove_random_piece(const se_piece_set *self, se_label *layout, se_random *random);
bool se_add_random_piece(const se_piece_set *self, se_label *layout, se_random *random);

/* Gives the rigid pieces that are not kept the spare labels, in reading order. */
void se_relabel_layout(const se_piece_set *self, se_label *layout);

/* NULL and the error if the plugin refuses it, or if it hides a mark that the goal hides too. */
se_game *se_layout_game(const se_piece_set *self, const se_label *layout, se_error *error);

/* Draws a position of that game as a layout. `cells` must not be `layout`. */
void se_draw_layout(const se_piece_set *self, const se_label *layout, const se_game *game,
                    const void *position, se_label *cells);

#endif
