/* The public reader: it chooses a stream's format, and returns its records one at a time. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/dispatch/detect.h"
#include "formats/dispatch/table.h"
#include "formats/foreign/flat.h"
#include "formats/foreign/tiles.h"
#include "formats/record/overrides.h"

#include <stdlib.h>
#include <string.h>

se_reader *se_reader_new(FILE *stream, const char *file, const se_read_options *options) {
    se_reader *reader = calloc(1, sizeof *reader);
    if (reader != NULL && (reader->file = strdup(file)) != NULL) {
        reader->source.stream = stream;
        reader->source.noise.is_limited = se_may_be_endless(stream);
        reader->source.lines.quota = reader->text.quota = &reader->quota;
        reader->quota.limit = SIZE_MAX;
        reader->options = options != NULL ? *options : (se_read_options){0};
        return reader;
    }
    free(reader);
    return NULL;
}

void se_reader_free(se_reader *reader) {
    if (reader != NULL) {
        if (reader->format != NULL && reader->format->clear_state != NULL) {
            reader->format->clear_state(reader);
        }
        se_source_clear(&reader->source);
        se_buffer_clear(&reader->text);
        free(reader->words);
        free(reader->state);
        free(reader->file);
        free(reader);
    }
}

/* The other half is for the record's game, its replay and its output. */
void se_reader_set_memory(se_reader *reader, size_t bytes) {
    enum { ALWAYS_ALLOWED = 2 << 20 };
    const size_t limit = bytes / 2 > ALWAYS_ALLOWED ? bytes / 2 : ALWAYS_ALLOWED;
    reader->quota.limit = limit > reader->quota.used ? limit : reader->quota.used;
}

void se_reader_set_rules(se_reader *reader, const se_setting *rules, size_t count) {
    reader->rules = rules;
    reader->rule_count = count;
}

void se_reader_set_plugin(se_reader *reader, const char *name) {
    reader->plugin = name;
}

bool se_reader_set_legend(se_reader *reader, const char *legend, se_error *error) {
    return legend == NULL || se_parse_legend(legend, &reader->legend, error);
}

size_t se_reader_skipped(const se_reader *reader) {
    return reader->skipped;
}

const se_error *se_reader_last_note(const se_reader *reader) {
    return reader->last_note.message[0] != '\0' ? &reader->last_note : NULL;
}

static bool is_same_label(const char *a, const char *b) {
    uint32_t one = 0;
    uint32_t other = 0;
    const bool are_numbers =
        a[se_read_number(a, &one)] == '\0' && b[se_read_number(b, &other)] == '\0';
    return are_numbers && one < UINT32_MAX ? one == other : se_same_letters(a, b);
}

static bool has_cell(const se_grid *grid, const char *text) {
    for (size_t cell = 0; cell < (size_t)grid->width * grid->height; cell++) {
        if (strcmp(grid->cells[cell].text, text) == 0) {
            return true;
        }
    }
    return false;
}

/* The cells and the moves are the record's own, in its arena, so they may be changed. A board that
 * has `o` for its empty cells may have a piece `O` too. */
static void mark_blanks(const se_grid *grid, const char *blank, bool keeps_case) {
    se_text *cells = (se_text *)grid->cells;
    for (size_t cell = 0; cell < (size_t)grid->width * grid->height; cell++) {
        if (keeps_case ? strcmp(cells[cell].text, blank) == 0
                       : is_same_label(cells[cell].text, blank)) {
            cells[cell].text = ".";
        }
    }
}

/* A cell in a list may hold a Unicode space, and then so may a move that names it. */
static bool has_spaced_label(const se_grid *grid) {
    for (size_t cell = 0; grid->cells != NULL && cell < (size_t)grid->width * grid->height;
         cell++) {
        if (se_has_unicode_space(grid->cells[cell].text)) {
            return true;
        }
    }
    return false;
}

static void normalize_spaces(char *text) {
    char *end = text;
    for (const char *at = text; *at != '\0';) {
        const bool is_space = !se_is_ascii(*at) && se_is_space(at);
        const size_t length = is_space ? se_character_bytes(at) : 1;
        *end++ = (char)(is_space ? ' ' : *at);
        at += length;
    }
    *end = '\0';
}

static void apply_options(const se_reader *reader, se_stored_record *stored) {
    const se_read_options *options = &reader->options;
    se_record *record = &stored->record;
    if (options->blank != NULL && !reader->has_marked_blanks) {
        const char *blank = options->blank;
        const bool keeps_case = se_is_letter(blank[0]) && has_cell(&record->draft.start, blank);
        mark_blanks(&record->draft.start, blank, keeps_case);
        mark_blanks(&record->draft.goal, blank, keeps_case && has_cell(&record->draft.goal, blank));
    }
    stored->is_goal_assumed &= !options->has_goal;
    if (stored->scramble.text != NULL) {
        normalize_spaces((char *)stored->scramble.text);
        stored->has_blank_scramble = options->moves_blank;
        if (stored->scramble_width == 0 &&
            (record->draft.goal.cells == NULL || record->draft.goal_name.text != NULL)) {
            stored->scramble_width = options->width;
            stored->scramble_height = options->height;
        }
    }
    if (record->moves.text != NULL) {
        if (se_has_unicode_space(record->moves.text) && !has_spaced_label(&record->draft.start)) {
            normalize_spaces((char *)record->moves.text);
        }
        stored->has_blank_moves = options->moves_blank;
    }
}

static bool choose_format(se_reader *reader) {
    const se_format *format = reader->options.format;
    format = format != NULL ? format : se_detect_format(reader);
    reader->is_undetected = format == NULL;
    format = format != NULL ? format : se_formats[0];
    reader->state = calloc(1, format->state_size + 1);
    reader->format = reader->state != NULL ? format : NULL;
    return reader->state != NULL;
}

bool se_reader_follow(se_reader *reader, se_reader *previous) {
    const se_format *format = previous->format;
    return format != NULL && format->follow != NULL && reader->format == NULL &&
           choose_format(reader) && reader->format == format && format->follow(reader, previous);
}

bool se_reader_awaits_scrambles(const se_reader *reader) {
    return reader->awaits_scrambles;
}

static void fail_without_puzzle(const se_reader *reader, se_stored_record *stored) {
    const se_place place = {1, 1};
    stored->record.notes = NULL;
    if (reader->options.format != NULL) {
        se_fail(&stored->error, place, "the file holds no puzzle in the format %s; check --from",
                reader->format->name);
    } else {
        se_fail(&stored->error, place,
                "%s; write a board as rows of numbers, or start with the keys puzzle and start",
                reader->skipped == 0 ? "the file is empty: it holds no puzzle"
                                     : "the file holds no puzzle in any known format");
    }
}

/* Formats report a refusal by the quota as any other lack of memory. */
static void name_the_limit(const se_reader *reader, se_stored_record *stored) {
    se_error lack;
    se_fail_memory(&lack);
    if (strcmp(stored->error.message, lack.message) == 0) {
        const se_source *source = &reader->source;
        const bool has_place = stored->record.place.line > 0 && !se_source_has_failed(source);
        se_fail(&stored->error,
                has_place ? stored->record.place : (se_place){source->number + 1, 1},
                "this is too large to read in this memory%s; give a larger --memory, or split it",
                reader->has_ended ? ", so the rest is not read" : "");
    }
}

/* Returns whether there is a record, good or bad. */
static bool read_record(se_reader *reader, se_stored_record *stored) {
    const se_source *source = &reader->source;
    reader->has_marked_blanks = false;
    stored->caller_rules = reader->rules;
    stored->caller_rule_count = reader->rule_count;
    const bool is_good = reader->format->read(reader, stored);
    se_buffer_reset(&reader->text);
    se_release_words(reader);
    if (se_source_has_failed(source)) {
        /* What was read may have been cut short. */
        stored->error = source->failure;
        reader->has_ended = true;
    } else if (!is_good && se_record_is_good(stored)) {
        reader->has_ended = true;
        if (reader->count > 0) {
            const se_note *note = stored->record.notes;
            reader->last_note = note != NULL ? note->remark : reader->last_note;
            return false;
        }
        fail_without_puzzle(reader, stored);
    } else if (is_good) {
        apply_options(reader, stored);
        se_noise_reset(&reader->source.noise);
    }
    if (reader->quota.has_refused) {
        name_the_limit(reader, stored);
    }
    se_apply_tile_defaults(reader, stored);
    se_fold_flat_start(stored);
    if (reader->rule_count > 0 && se_record_is_good(stored)) {
        (void)se_record_override_rules(stored, reader->rules, reader->rule_count);
    }
    stored->record.error = se_record_is_good(stored) ? NULL : &stored->error;
    reader->awaits_scrambles &= stored->record.error == NULL;
    stored->record.is_foreign = reader->is_undetected && stored->record.error != NULL &&
                                reader->count == 0 && !ferror(source->stream);
    if (source->first_legacy_line > 0 && source->first_legacy_line <= source->number) {
        se_note_once(reader, stored, (se_place){source->first_legacy_line, 1},
                     "this line is not UTF-8, and is read as Windows-1252 with any others like it");
    }
    return true;
}

bool se_reader_next(se_reader *reader, se_record **record) {
    *record = NULL;
    if (reader->has_ended) {
        return true;
    }
    se_stored_record *stored = se_record_new(reader->file);
    if (stored == NULL || (reader->format == NULL && !choose_format(reader))) {
        se_record_free((se_record *)stored);
        return false;
    }
    const size_t unpaid = stored->arena.size;
    stored->arena.quota = &reader->quota;
    const bool is_found = read_record(reader, stored);
    se_quota_return(&reader->quota, stored->arena.size - unpaid);
    stored->arena.quota = NULL;
    if (is_found) {
        stored->record.number = ++reader->count;
        *record = &stored->record;
    } else {
        se_record_free(&stored->record);
    }
    return true;
}
