#ifndef SE_FORMATS_NATIVE_JSON_READ_H
#define SE_FORMATS_NATIVE_JSON_READ_H

#include "formats/record/value.h"

/* Parses a text that holds one object, as a record's is parsed. The tree goes into `arena`, which
 * must be empty. */
bool se_parse_json(const char *text, se_arena *arena, se_value **root, se_error *error);

#endif
