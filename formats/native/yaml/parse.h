/* One YAML document as a tree, through libyaml's events.
 *
 * It refuses what libyaml lets through and a puzzle has no use for: aliases, tags, keys that are
 * not text, keys given twice, NUL characters and deep nesting. */
#ifndef SE_FORMATS_NATIVE_YAML_PARSE_H
#define SE_FORMATS_NATIVE_YAML_PARSE_H

#include "formats/record/record.h"
#include "formats/record/value.h"

enum { SE_MAX_DEPTH = 32 };

/* `source` has '\n' for line breaks, and `syntax` is its name in errors. `*root` is NULL for a
 * document with nothing in it. A list under the key `moves` comes as SE_WORDS. The record holds
 * the tree, the anchors of its rules and any error. */
bool se_parse_yaml(se_text source, const char *syntax, se_stored_record *stored, se_value **root);

#endif
