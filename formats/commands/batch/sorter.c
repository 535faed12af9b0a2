#include "formats/commands/batch/sorter.h"

#include "core/base/vector.h"
#include "formats/commands/input/selection.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct sorted_text {
    size_t offset;
    size_t bytes;
    const char *file;
    se_distance length;
    unsigned lost;
} sorted_text;

bool se_sorter_keep(void *context, const se_record *record, outcome *result, const char *text,
                    size_t length) {
    text_sorter *self = context;
    if (result->status == SE_STATUS_ERROR) {
        return self->keep(self->keeper, record, result, text, length);
    }
    const char *file = self->count > 0 ? self->items[self->count - 1].file : NULL;
    if (file == NULL || strcmp(file, record->file) != 0) {
        file = se_arena_copy(&self->files, record->file, strlen(record->file));
    }
    const sorted_text item = {self->texts.length, length, file, known_length(record), result->lost};
    self->texts.quota = &self->quota;
    se_buffer_add(&self->texts, text, length);
    if (file == NULL || self->texts.failed ||
        !se_reserve_within(&self->quota, &self->items, &self->capacity, self->count + 1,
                           sizeof item)) {
        errno = ENOMEM;
        return false;
    }
    self->items[self->count++] = item;
    self->unmeasured += item.length == SE_NEVER;
    return true;
}

static int compare_texts(const void *left, const void *right) {
    const sorted_text *a = left;
    const sorted_text *b = right;
    return a->length != b->length ? (a->length > b->length) - (a->length < b->length)
                                  : (a->offset > b->offset) - (a->offset < b->offset);
}

bool se_sorter_flush(text_sorter *self, exit_code *code) {
    if (self->count > 0) {
        qsort(self->items, self->count, sizeof *self->items, compare_texts);
    }
    for (size_t i = 0; i < self->count; i++) {
        const sorted_text *item = &self->items[i];
        outcome result = {.status = SE_STATUS_VALID, .lost = item->lost};
        if (!self->keep(self->keeper, &(se_record){.file = item->file, .place = {1, 1}}, &result,
                        self->texts.text + item->offset, item->bytes)) {
            return false;
        }
        *code = se_worse_exit_code(*code, result.code);
    }
    return true;
}

void se_sorter_clear(text_sorter *self) {
    se_buffer_clear(&self->texts);
    se_arena_clear(&self->files);
    free(self->items);
}
