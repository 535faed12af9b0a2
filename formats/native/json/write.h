/* Writing any tree as JSON. */
#ifndef SE_FORMATS_NATIVE_JSON_WRITE_H
#define SE_FORMATS_NATIVE_JSON_WRITE_H

#include "formats/record/value.h"

/* Writes one line. Any error is left in the stream. */
void se_write_json_line(FILE *stream, const se_value *root);

/* The same as a text in the arena, with no line break. NULL without memory. */
char *se_json_text(const se_value *root, se_arena *arena);

#endif
