/* A YAML or JSON document as a tree whose scalars are text. */
#ifndef SE_FORMATS_RECORD_VALUE_H
#define SE_FORMATS_RECORD_VALUE_H

#include "core/base/arena.h"

#include <slidengine/formats.h>

typedef enum se_value_kind {
    SE_PLAIN,  /* unquoted, so it may be a number, a truth value or null */
    SE_STRING, /* text, whatever it looks like */
    SE_BLOCK,  /* text whose line breaks are kept */
    SE_WORDS,  /* a list of words, as one text; in a report, with a space after each */
    SE_LIST,
    SE_MAP /* its children are a key, its value, the next key and so on */
} se_value_kind;

typedef struct se_value {
    se_value_kind kind;
    bool is_inline;       /* a list or map in brackets */
    bool is_folded;       /* a scalar whose source lines were joined into one */
    bool ends_at_comment; /* a plain scalar followed by " #" */
    bool ends_at_row;     /* a block followed by a comment that looks like one more row */
    se_place place;       /* of a scalar's first character, inside any quotes or block */
    const char *text;     /* NULL for a list or map */
    struct se_value *first;
    struct se_value *last;
    struct se_value *next;
} se_value;

/* `text` is not copied. NULL without memory. */
se_value *se_value_new(se_arena *arena, se_value_kind kind, const char *text);

void se_value_append(se_value *parent, se_value *child);

/* Refuses a map with a key that is not text, or is given twice. An empty key becomes text. */
bool se_value_check_keys(const se_value *map, se_arena *arena, se_error *error);

/* The value of a key, in any letter case. NULL if there is none, or `map` is NULL or no map. */
const se_value *se_value_under(const se_value *map, const char *key);

static inline bool se_value_is_null(const se_value *value) {
    return value->kind == SE_PLAIN && value->text[0] == '\0';
}

static inline se_text se_value_text(const se_value *value) {
    return (se_text){value->text, value->place};
}

#endif
