/* Rules of the type SE_RULE_MAP.
 *
 * A value is one text, so it is hashed, compared and described as any other. Each entry is a line
 * "NAME: TEXT", and a further line of a text starts with a space. */
#ifndef SE_CORE_GAME_RULE_MAP_H
#define SE_CORE_GAME_RULE_MAP_H

#include "core/base/arena.h"

#include <slidengine/engine.h>

/* Where a byte of a setting's value stands in its file, if counting from the value's place would
 * miss it, as after an escape. A draft's `reserved` is a list of them, the last first. */
typedef struct se_anchor {
    const char *text; /* the setting's */
    size_t offset;
    se_place place;
    const char *hint; /* for the message of an error from here on, or NULL */
    const struct se_anchor *next;
} se_anchor;

/* As the text of a setting's value, this very string says that the file has a map there. */
extern const char se_map_follows[];

/* What follows "RULE." in a setting's name, or NULL. */
const char *se_entry_name(const char *setting, const char *rule);

/* Gathers the rule's entries from the draft. The value's text is in the arena. */
bool se_read_map(const se_rule *rule, const se_draft *draft, se_arena *arena, se_rule_value *value,
                 se_error *error);

/* Moves an error to where the draft has a byte of the value that se_read_map() made from it. */
void se_place_in_map(const se_rule *rule, const se_draft *draft, const se_rule_value *value,
                     size_t offset, se_error *error);

#endif
