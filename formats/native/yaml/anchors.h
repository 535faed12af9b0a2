/* Matching a scalar's text with its source, from which it differs by escapes and folded lines. */
#ifndef SE_FORMATS_NATIVE_YAML_ANCHORS_H
#define SE_FORMATS_NATIVE_YAML_ANCHORS_H

#include "core/game/rule_map.h"
#include "formats/record/value.h"
#include "formats/text/unicode.h"

/* Puts the scalar's anchors at the front of the list. `source` is at its place, and `quote` is the
 * one around it or '\0'. False without memory. */
bool se_anchor_scalar(const se_value *scalar, se_cursor source, char quote, se_arena *arena,
                      const se_anchor **anchors);

#endif
