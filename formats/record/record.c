#include "formats/record/record.h"

#include "core/base/error.h"
#include "formats/record/value.h"

#include <stdlib.h>
#include <string.h>

se_stored_record *se_record_new(const char *file) {
    se_stored_record *stored = calloc(1, sizeof *stored);
    if (stored != NULL) {
        stored->record.number = 1;
        stored->record.file = se_arena_copy(&stored->arena, file, strlen(file));
        if (stored->record.file == NULL) {
            free(stored);
            return NULL;
        }
    }
    return stored;
}

se_record *se_record_failed(const char *file, const char *message) {
    se_stored_record *stored = se_record_new(file);
    if (stored == NULL) {
        return NULL;
    }
    se_fail(&stored->error, SE_NOWHERE, "%s", message);
    stored->record.error = &stored->error;
    return &stored->record;
}

void se_record_free(se_record *record) {
    se_stored_record *stored = (se_stored_record *)record;
    if (stored != NULL) {
        se_arena_clear(&stored->arena);
        free(stored);
    }
}

/* A written move, such as R999, may stand for a move for each cell of a row or column. */
size_t se_record_weight(const se_record *record) {
    const se_grid *start = &record->draft.start;
    const uint64_t side = start->width > start->height ? start->width : start->height;
    const uint64_t written = record->moves.text != NULL ? strlen(record->moves.text) : 0;
    const uint64_t weight = ((const se_stored_record *)record)->arena.size + written * side * 2;
    return weight < SIZE_MAX / 4 ? (size_t)weight : SIZE_MAX / 4;
}

static void *checked(se_stored_record *stored, void *room) {
    if (room == NULL) {
        se_fail_memory(&stored->error);
    }
    return room;
}

void *se_record_alloc(se_stored_record *stored, size_t count, size_t size) {
    return checked(stored, se_arena_take(&stored->arena, count, size));
}

char *se_record_copy(se_stored_record *stored, const char *text, size_t length) {
    return checked(stored, se_arena_copy(&stored->arena, text, length));
}

const char *se_record_numeral(se_stored_record *stored, uint32_t number) {
    char digits[sizeof "4294967295"];
    return se_record_copy(stored, digits, (size_t)snprintf(digits, sizeof digits, "%u", number));
}

static se_value *make_map(se_stored_record *stored) {
    se_value *map = se_record_alloc(stored, 1, sizeof *map);
    if (map != NULL) {
        *map = (se_value){.kind = SE_MAP, .is_inline = true};
    }
    return map;
}

/* `map` and `value` are NULL if there was no memory for them. */
static bool add_entry(se_stored_record *stored, se_value *map, const char *key, se_value *value) {
    const char *text = se_record_copy(stored, key, strlen(key));
    se_value *name = checked(stored, se_value_new(&stored->arena, SE_STRING, text));
    if (map == NULL || value == NULL || text == NULL || name == NULL) {
        return false;
    }
    se_value_append(map, name);
    se_value_append(map, value);
    return true;
}

static se_value *make_plain(se_stored_record *stored, const char *text) {
    const char *copy = se_record_copy(stored, text, strlen(text));
    return copy != NULL ? checked(stored, se_value_new(&stored->arena, SE_PLAIN, copy)) : NULL;
}

static se_value *make_map_of(se_stored_record *stored, const se_setting *entries, size_t count) {
    se_value *map = make_map(stored);
    for (size_t i = 0; i < count; i++) {
        if (!add_entry(stored, map, entries[i].name.text,
                       make_plain(stored, entries[i].value.text))) {
            return NULL;
        }
    }
    return map;
}

bool se_record_add_meta(se_stored_record *stored, const char *key, const char *text) {
    const se_value **meta = &stored->record.written_meta;
    *meta = *meta != NULL ? *meta : make_map(stored);
    return add_entry(stored, (se_value *)*meta, key, make_plain(stored, text));
}

bool se_record_add_meta_map(se_stored_record *stored, const char *key, const se_setting *entries,
                            size_t count) {
    se_value *meta = (se_value *)stored->record.written_meta;
    meta->is_inline = false;
    return add_entry(stored, meta, key, make_map_of(stored, entries, count));
}

se_record *se_record_made(const se_setting *meta, size_t count) {
    se_stored_record *stored = se_record_new("");
    if (stored == NULL ||
        (stored->record.written_meta = make_map_of(stored, meta, count)) == NULL) {
        se_record_free((se_record *)stored);
        return NULL;
    }
    return &stored->record;
}

bool se_record_set_rules(se_stored_record *stored, const se_setting *rules, size_t count) {
    se_setting *copies = se_record_alloc(stored, count, sizeof *copies);
    for (size_t i = 0; copies != NULL && i < count; i++) {
        copies[i] = rules[i];
        copies[i].name.place = copies[i].value.place = stored->record.place;
    }
    stored->record.draft.rules = copies;
    stored->record.draft.rule_count = copies != NULL ? count : 0;
    return copies != NULL;
}

bool se_fail_too_large(se_error *error, se_place place) {
    return se_fail(error, place, "the board is too large; use at most %d cells", SE_MOST_CELLS);
}
