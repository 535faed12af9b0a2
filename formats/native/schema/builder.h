/* Building a report's tree. */
#ifndef SE_FORMATS_NATIVE_SCHEMA_BUILDER_H
#define SE_FORMATS_NATIVE_SCHEMA_BUILDER_H

#include "formats/record/value.h"

/* YAML has boards as blocks and moves as one string; JSON has both as lists. */
typedef enum se_report_style { SE_YAML_STYLE, SE_JSON_STYLE } se_report_style;

/* A failed allocation sets `failed` and returns `spare`, so callers check once, at the end. */
typedef struct se_builder {
    se_arena *arena;
    se_report_style style;
    bool failed;
    se_value spare;
} se_builder;

/* `text` is not copied. A scalar without one counts as a failure of memory. */
se_value *se_make(se_builder *self, se_value_kind kind, const char *text);
se_value *se_make_inline(se_builder *self, se_value_kind kind);
se_value *se_make_plain(se_builder *self, const char *format, ...) SE_PRINTF(2, 3);
se_value *se_make_number(se_builder *self, uint64_t number);
se_value *se_make_decimal(se_builder *self, double number); /* not below 0; six decimals */
se_value *se_make_board(se_builder *self, const se_puzzle *puzzle, const se_board *board);

/* `words` has a space after each, and is copied. */
se_value *se_make_moves_value(se_builder *self, const char *words);

/* Adds a key and its value to a map. Returns the value. */
se_value *se_put(se_builder *self, se_value *map, const char *key, se_value *value);
/* The same for a value of another tree, or for NULL nothing. */
void se_put_copy(se_builder *self, se_value *map, const char *key, const se_value *value);
void se_put_text(se_builder *self, se_value *map, const char *key, const char *text);
void se_put_number(se_builder *self, se_value *map, const char *key, uint64_t number);
void se_put_bool(se_builder *self, se_value *map, const char *key, bool truth);

#endif
