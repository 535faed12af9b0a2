#include "formats/record/value.h"

#include "core/base/ascii.h"
#include "core/base/error.h"

#include <stdlib.h>
#include <string.h>

se_value *se_value_new(se_arena *arena, se_value_kind kind, const char *text) {
    se_value *value = se_arena_take(arena, 1, sizeof *value);
    if (value != NULL) {
        value->kind = kind;
        value->text = text;
    }
    return value;
}

void se_value_append(se_value *parent, se_value *child) {
    *(parent->last == NULL ? &parent->first : &parent->last->next) = child;
    parent->last = child;
}

const se_value *se_value_under(const se_value *map, const char *key) {
    const se_value *found = map != NULL && map->kind == SE_MAP ? map->first : NULL;
    while (found != NULL && !se_same_letters(found->text, key)) {
        found = found->next->next;
    }
    return found != NULL ? found->next : NULL;
}

static int compare_keys(const void *left, const void *right) {
    const se_text *a = left;
    const se_text *b = right;
    const int by_text = strcmp(a->text, b->text);
    return by_text != 0 ? by_text
                        : (a->place.line > b->place.line) - (a->place.line < b->place.line);
}

bool se_value_check_keys(const se_value *map, se_arena *arena, se_error *error) {
    size_t count = 0;
    for (se_value *key = map->first; key != NULL; key = key->next->next) {
        key->kind = se_value_is_null(key) ? SE_STRING : key->kind;
        if (key->text == NULL) {
            return se_fail(error, key->place, "a key must be text, not a list or a map");
        }
        count++;
    }
    se_text *keys = se_arena_take(arena, count, sizeof *keys);
    if (keys == NULL) {
        return se_fail_memory(error);
    }
    count = 0;
    for (const se_value *key = map->first; key != NULL; key = key->next->next) {
        keys[count++] = se_value_text(key);
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(keys[i - 1].text, keys[i].text) == 0) {
            return se_fail(error, keys[i].place,
                           "the key '%.60s' is already on line %u; keep one, or put --- between "
                           "puzzles",
                           keys[i].text, keys[i - 1].place.line);
        }
    }
    return true;
}
