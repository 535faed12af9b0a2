#include "formats/commands/batch/summary.h"

#include <stdlib.h>

/* Duplicates are found with a fixed-size hash table, so only the first puzzles are remembered.
 * It takes at most a quarter of the memory. */
enum { MOST_REMEMBERED = 1000000, MOST_DUPLICATES_NOTED = 100 };

exit_code se_worse_exit_code(exit_code a, exit_code b) {
    static const int severity[] = {
        [EXIT_YES] = 0, [EXIT_UNDECIDED] = 1, [EXIT_NO] = 2, [EXIT_ERROR] = 3};
    return severity[a] >= severity[b] ? a : b;
}

/* Flushes first, so that the note follows the record's report. */
static void note_on(const inputs *source, const se_record *record, const char *text) {
    const front_end *front = source->chosen->front;
    (void)fflush(front->results);
    se_put_note(front->errors, record->file, record->place, "%s", text);
}

/* Inserts a puzzle. Returns its earlier occurrence, or NULL. */
static const occurrence *remember(summary *self, occurrence seen, size_t memory) {
    if (self->first.fingerprint == 0) {
        self->first = seen;
        self->occurrence_count = 1;
        return NULL;
    }
    if (self->occurrences == NULL) {
        const size_t fitting = memory / 5 / sizeof seen + 1;
        self->most_remembered = fitting < MOST_REMEMBERED ? fitting : MOST_REMEMBERED;
        self->slots = self->most_remembered * 5 / 4 + 1;
        if ((self->occurrences = calloc(self->slots, sizeof seen)) == NULL) {
            return NULL;
        }
        self->occurrences[self->first.fingerprint % self->slots] = self->first;
    }
    size_t slot = (size_t)(seen.fingerprint % self->slots);
    for (; self->occurrences[slot].fingerprint != 0; slot = (slot + 1) % self->slots) {
        if (self->occurrences[slot].fingerprint == seen.fingerprint) {
            return &self->occurrences[slot];
        }
    }
    if (self->occurrence_count++ < self->most_remembered) {
        self->occurrences[slot] = seen;
    }
    return NULL;
}

void se_summary_prefetch(const summary *self, const outcome *result) {
    if (self->occurrences != NULL) {
        __builtin_prefetch(&self->occurrences[result->fingerprint % self->slots]);
    }
}

static void note_duplicate(summary *self, const inputs *source, const se_record *record,
                           occurrence seen) {
    const occurrence *earlier = remember(self, seen, source->memory);
    if (earlier == NULL && self->occurrences != NULL &&
        self->occurrence_count == self->most_remembered + 1) {
        note_on(source, record,
                self->most_remembered == MOST_REMEMBERED
                    ? "from here on, only duplicates of the first million puzzles are found"
                    : "from here on, only duplicates of the puzzles above are found; a "
                      "larger --memory finds more");
    }
    if (earlier != NULL && ++self->duplicates <= MOST_DUPLICATES_NOTED) {
        se_message note = {0};
        char name[INPUT_NAME_SIZE];
        se_say(&note, "this is a duplicate of %s:%u", se_input_name(source, earlier->file, name),
               earlier->line);
        se_say(&note, "%s",
               self->duplicates == MOST_DUPLICATES_NOTED ? "; any more are only counted" : "");
        note_on(source, record, note.text);
    }
}

static void note_losses(const inputs *source, const se_record *record, unsigned lost) {
    static const struct {
        unsigned part;
        const char *key;
    } parts[] = {{SE_PART_NAME, "name"},
                 {SE_PART_META, "meta"},
                 {SE_PART_EXPECT, "expect"},
                 {SE_PART_SOLVE, "solve"},
                 {SE_PART_MOVES, "moves"}};
    se_message note = {0};
    const char *separator = "left out, since the format has no room for them: ";
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (lost & parts[i].part) {
            se_say(&note, "%s%s", separator, parts[i].key);
            separator = ", ";
        }
    }
    note_on(source, record, note.text);
}

void se_summary_add(summary *self, const inputs *source, size_t file, const se_record *record,
                    const outcome *result) {
    self->code = se_worse_exit_code(self->code, result->code);
    self->records++;
    self->by_status[result->status]++;
    self->refuted += result->is_refuted;
    if (record->number == 1) {
        self->noted_losses = 0;
        self->noted_expect = false;
    }
    if (result->dropped_expect && !self->noted_expect) {
        note_on(
            source, record,
            "its expect was made for another goal or rule, and is dropped with any others like it");
    }
    if (result->lost & ~self->noted_losses) {
        note_losses(source, record, result->lost & ~self->noted_losses);
    }
    self->noted_expect |= result->dropped_expect;
    self->noted_losses |= result->lost;
    if (result->fingerprint != 0) {
        note_duplicate(self, source, record,
                       (occurrence){result->fingerprint, (uint32_t)file, record->place.line});
    }
}

static void put_count(FILE *stream, const char **separator, size_t count, const char *one,
                      const char *many) {
    if (count > 0) {
        fprintf(stream, "%s%zu %s", *separator, count, count == 1 ? one : many);
        *separator = ", ";
    }
}

void se_summary_show(const summary *self, const inputs *source, const char *valid, FILE *stream) {
    const char *separator = ": ";
    if (self->records == 0 || (self->records == 1 && source->skipped_files == 0)) {
        return;
    }
    fprintf(stream, "%zu puzzle%s", self->records, plural(self->records));
    for (se_status status = SE_STATUS_SOLVED; status <= SE_STATUS_EXPLORED; status++) {
        const char *name = status == SE_STATUS_VALID ? valid : se_status_name(status);
        put_count(stream, &separator, self->by_status[status], name,
                  status == SE_STATUS_ERROR ? "errors" : name);
    }
    separator = "; ";
    put_count(stream, &separator, self->refuted, "wrong expect", "wrong expects");
    put_count(stream, &separator, self->duplicates, "duplicate", "duplicates");
    put_count(stream, &separator, source->skipped_lines, "line skipped", "lines skipped");
    put_count(stream, &separator, source->skipped_files, "file skipped", "files skipped");
    fputc('\n', stream);
}

void se_summary_clear(summary *self) {
    free(self->occurrences);
    self->occurrences = NULL;
}
