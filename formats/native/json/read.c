/* The JSON reader: it splits a stream into records, which are objects or arrays of rows, and has
 * libyaml parse each. Unlike a JSON library, that gives every value its line and column, and
 * accepts trailing commas and unquoted labels. The few forms of JSON that YAML 1.1 lacks are
 * rewritten. */
#include "formats/native/json/read.h"

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/common/state.h"
#include "formats/native/schema/board.h"
#include "formats/native/schema/keys.h"
#include "formats/native/schema/labels.h"
#include "formats/native/yaml/parse.h"
#include "formats/text/unicode.h"

#include <stdlib.h>
#include <string.h>

typedef struct stream_state {
    se_cursor cursor; /* in the source's line; NULL between lines */
    bool is_in_array;
    bool is_one_object; /* rather than a stream of records */
} stream_state;

/* The state of copying one record into `copy`. */
typedef struct scanner {
    se_cursor *cursor;
    se_buffer *copy;
    se_place first;
    size_t depth;
    size_t tokens;            /* so far: each string, and each other character but spaces */
    size_t first_line_tokens; /* of those, the ones on the first line, once it has ended */
    size_t token_start;       /* where the last one is in `copy` */
    size_t token_end;
} scanner;

static se_match match_line(const se_line *line) {
    const char *text = line->text + strspn(line->text, " \t");
    const char *inside = *text != '\0' ? text + 1 + strspn(text + 1, " \t") : text;
    if (*text == '[' && *inside >= '0' && *inside <= '9') {
        return SE_POSSIBLE;
    }
    return (*text == '{' || *text == '[') && strchr("\"{}[]", *inside) != NULL ? SE_CERTAIN
                                                                               : SE_NO_MATCH;
}

/* The code unit of a \uXXXX, or 0. */
static uint32_t read_escape(const char *text) {
    char digits[5] = "";
    if (strncmp(text, "\\u", 2) != 0 || strnlen(text, 6) < 6) {
        return 0;
    }
    memcpy(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

static inline void copy_character(scanner *self) {
    const char *text = self->cursor->at;
    if (se_is_ascii(*text)) { /* a line holds no line break */
        self->cursor->at++;
        self->cursor->place.column++;
        se_buffer_add_byte(self->copy, *text);
        return;
    }
    se_advance(self->cursor);
    for (; text < self->cursor->at; text++) {
        se_buffer_add_byte(self->copy, *text);
    }
}

/* Copies a character or an escape. Surrogate pairs, raw control characters, U+FFFE and U+FFFF,
 * which libyaml refuses, become \U escapes. Returns the columns lost, for the caller to pad. */
static size_t copy_from_string(scanner *self) {
    enum { PAIR_LENGTH = 12, ESCAPE_LENGTH = 10 };
    const char *text = self->cursor->at;
    const uint32_t high = *text == '\\' ? read_escape(text) - 0xD800 : UINT32_MAX;
    const uint32_t low = high < 0x400 ? read_escape(text + 6) - 0xDC00 : UINT32_MAX;
    uint32_t character = (unsigned char)*text;
    if (!se_is_ascii(*text)) {
        (void)se_read_character(text, &character);
    }
    const bool is_pair = low < 0x400;
    if (!is_pair &&
        (character < 0x7F || !(se_is_control(character) || (character | 1) == 0xFFFF))) {
        if (*text == '\\' && text[1] != '\0') {
            copy_character(self);
        }
        copy_character(self);
        return 0;
    }
    char escape[ESCAPE_LENGTH + 1];
    (void)snprintf(escape, sizeof escape, "\\U%08X",
                   is_pair ? 0x10000 + (high << 10) + low : character);
    se_buffer_add(self->copy, escape, ESCAPE_LENGTH);
    for (size_t i = 0; i < (is_pair ? PAIR_LENGTH : 1); i++) {
        se_advance(self->cursor);
    }
    return is_pair ? PAIR_LENGTH - ESCAPE_LENGTH : 0;
}

static bool copy_string(scanner *self, se_error *error) {
    const se_place opening = self->cursor->place;
    size_t behind = 0;
    copy_character(self);
    while (*self->cursor->at != '"' && !self->copy->failed) {
        if (*self->cursor->at == '\0') {
            return se_fail(error, opening,
                           "this string does not end on its line; check the quotes");
        }
        behind += copy_from_string(self);
    }
    copy_character(self);
    se_buffer_repeat(self->copy, ' ', behind);
    return true;
}

static void insert(se_buffer *copy, size_t offset, char byte) {
    se_buffer_add_byte(copy, ' ');
    if (!copy->failed) {
        memmove(copy->text + offset + 1, copy->text + offset, copy->length - offset - 1);
        copy->text[offset] = byte;
    }
}

/* YAML needs a colon on the line of its key, so one on a later line is moved up. It also needs a ?
 * before a key of over 1,024 characters. */
static void copy_colon(scanner *self) {
    enum { LONGEST_SIMPLE_KEY = 1024 };
    se_buffer *copy = self->copy;
    copy_character(self);
    if (!copy->failed && strchr(copy->text + self->token_end, '\n') != NULL) {
        copy->text[copy->length - 1] = ' ';
        insert(copy, self->token_end, ':');
    }
    if (copy->length - self->token_start > LONGEST_SIMPLE_KEY && !copy->failed &&
        copy->text[self->token_start] == '"') {
        insert(copy, self->token_start, '?');
    }
}

/* [{ and [[[ open an array of records, whose own bracket is left out. */
static void open_bracket(scanner *self, stream_state *state) {
    const bool starts_record = *self->cursor->at == '{' ? self->depth == 1 : self->depth == 2;
    if (!state->is_in_array && starts_record && self->tokens == self->depth &&
        !self->copy->failed && self->copy->text[0] == '[') {
        state->is_in_array = true;
        self->copy->text[0] = ' ';
        self->depth--;
    }
    self->depth++;
    copy_character(self);
}

static bool copy_token(scanner *self, stream_state *state, se_error *error) {
    const char next = *self->cursor->at;
    const size_t start = self->copy->length;
    if (next == '"') {
        if (!copy_string(self, error)) {
            return false;
        }
    } else if (next == ':') {
        copy_colon(self);
    } else if (next == '{' || next == '[') {
        open_bracket(self, state);
    } else {
        self->depth -= next == '}' || next == ']';
        copy_character(self);
    }
    self->tokens++;
    self->token_start = start;
    self->token_end = self->copy->length;
    return true;
}

static bool begin_line(se_reader *reader, stream_state *state) {
    const char *line = se_source_line(&reader->source);
    state->cursor = se_cursor_at((se_text){line, {reader->source.number, 1}});
    return line != NULL;
}

/* In JSON Lines, an unclosed record ends where the next one starts. */
static bool starts_next_record(const scanner *self) {
    const char *text = self->cursor->at;
    if (self->first.column != 1 || self->copy->failed) {
        return false;
    }
    if (*text == '{' && self->copy->text[0] == '{' && strcasestr(text, "\"puzzle\"") != NULL &&
        strcasestr(text, "\"start\"") != NULL) {
        return true;
    }
    return self->first_line_tokens > 2 && self->copy->text[self->token_end - 1] != ':' &&
           (*text == '{' || (self->copy->text[0] == '[' && strncmp(text, "[[", 2) == 0));
}

static bool fail_unclosed(const scanner *self, se_error *error) {
    if (self->depth > SE_MAX_DEPTH) {
        se_fail(error, self->first, "arrays and objects are nested too deep; use at most %d levels",
                SE_MAX_DEPTH);
    } else {
        se_fail(error, self->first,
                "the bracket that opens here is never closed; check the brackets, and whether the "
                "record was cut short");
    }
    return false;
}

static bool copy_record(se_reader *reader, stream_state *state, se_error *error) {
    scanner self = {.cursor = &state->cursor, .copy = &reader->text, .first = state->cursor.place};
    se_buffer_reset(self.copy);
    do {
        if (*self.cursor->at == '\0') {
            self.first_line_tokens =
                self.first_line_tokens > 0 ? self.first_line_tokens : self.tokens;
            if (!begin_line(reader, state) ||
                (!state->is_one_object && starts_next_record(&self))) {
                state->is_in_array &= self.cursor->at != NULL;
                return fail_unclosed(&self, error);
            }
            se_buffer_add_byte(self.copy, '\n');
        } else if (se_is_space(self.cursor->at)) {
            se_buffer_add_byte(self.copy, ' ');
            se_advance(self.cursor);
        } else if (!copy_token(&self, state, error)) {
            return false;
        }
        if (self.copy->failed || self.copy->length > SE_LARGEST_DOCUMENT) {
            reader->has_ended = true;
            return self.copy->failed
                       ? se_fail_memory(error)
                       : se_fail(error, self.first, "the record is over 1 GB; split it");
        }
    } while (self.depth > 0);
    return true;
}

/* Moves to a record's opening bracket. False with no error at the end of the stream. */
static bool find_record(se_reader *reader, stream_state *state, se_stored_record *stored) {
    se_cursor *cursor = &state->cursor;
    while (cursor->at != NULL || begin_line(reader, state)) {
        const char next = *cursor->at;
        stored->record.place = cursor->place;
        if (next == '{' || next == '[') {
            return true;
        }
        if (next == ',' || se_is_space(cursor->at) || (next == ']' && state->is_in_array)) {
            state->is_in_array &= next != ']';
            se_advance(cursor);
            continue;
        }
        const bool is_ignored =
            next == '\0' || next == '#' || next == '`' || strcmp(cursor->at, "---") == 0;
        cursor->at = NULL;
        if (!is_ignored && reader->count > 0) {
            se_fail(&stored->error, cursor->place,
                    "this is outside any record; check the brackets and quotes before it");
            return false;
        }
        if (!is_ignored) {
            se_skip_line(reader, stored, cursor->place.line);
        }
    }
    if (state->is_in_array) {
        state->is_in_array = false;
        se_fail(&stored->error, (se_place){reader->source.number, 1},
                "the array of puzzles is never closed; add its ], unless the file was cut short");
    }
    return false;
}

/* YAML takes 1e5 for a number only as 1.0e+5. Returns false without memory. */
static bool rewrite_exponents(se_stored_record *stored, se_value *value) {
    for (se_value *child = value->first; child != NULL; child = child->next) {
        if (!rewrite_exponents(stored, child)) {
            return false;
        }
    }
    const char *text = value->kind == SE_PLAIN ? value->text : "";
    const size_t length = strspn(text, "-.0123456789");
    if (length == 0 || se_lower(text[length]) != 'e') {
        return true;
    }
    char *rewritten = se_record_alloc(stored, strlen(text) + sizeof ".0+", 1);
    if (rewritten != NULL) {
        const char *exponent = text + length + 1;
        char *end = stpcpy(mempcpy(rewritten, text, length), strchr(text, '.') != NULL ? "" : ".0");
        *end++ = text[length];
        stpcpy(stpcpy(end, se_is_digit(*exponent) ? "+" : ""), exponent);
        value->text = rewritten;
    }
    return rewritten != NULL;
}

static bool read_rows(se_stored_record *stored, const se_value *rows) {
    se_record *record = &stored->record;
    record->place = rows->place;
    if (rows->first == NULL || rows->first->kind == SE_PLAIN) {
        return se_fail(&stored->error, rows->place,
                       "this array has no rows; write a board as in [[1, 2], [3, 0]]");
    }
    stored->is_bare_board = true;
    return se_read_board(stored, rows, &record->draft.start, &record->start_warning) &&
           se_unify_labels(stored);
}

static bool read_json(se_reader *reader, se_stored_record *stored) {
    stream_state *state = reader->state;
    se_value *root = NULL;
    if (!find_record(reader, state, stored) || !copy_record(reader, state, &stored->error)) {
        return false;
    }
    if (*state->cursor.at == '\0') {
        state->cursor.at = NULL;
        se_source_release(&reader->source);
    }
    if (!se_parse_yaml((se_text){reader->text.text, stored->record.place}, "JSON", stored, &root)) {
        return false;
    }
    return root->kind == SE_LIST ? read_rows(stored, root)
                                 : rewrite_exponents(stored, root) && se_read_keys(stored, root);
}

static bool parse_object(se_reader *reader, se_stored_record *stored, se_value **root) {
    stream_state state = {.is_one_object = true};
    stored->record.place = (se_place){1, 1};
    if (!find_record(reader, &state, stored) || *state.cursor.at != '{') {
        return se_fail(&stored->error, stored->record.place,
                       "this is no JSON object; start with {");
    }
    if (!copy_record(reader, &state, &stored->error) ||
        !se_parse_yaml((se_text){reader->text.text, stored->record.place}, "JSON", stored, root)) {
        return false;
    }
    if (find_record(reader, &state, stored) || !se_record_is_good(stored)) {
        return se_fail(&stored->error, stored->record.place,
                       "this follows the end of the object; check the brackets before it");
    }
    return rewrite_exponents(stored, *root);
}

bool se_parse_json(const char *text, se_arena *arena, se_value **root, se_error *error) {
    /* With a count, stray text is an error rather than a line to skip. */
    se_reader reader = {.source.stream = fmemopen((void *)text, strlen(text), "r"), .count = 1};
    se_stored_record holder = {0};
    if (reader.source.stream == NULL) {
        return se_fail_memory(error);
    }
    const bool is_parsed = parse_object(&reader, &holder, root);
    const bool has_failed = se_source_has_failed(&reader.source);
    *error = has_failed ? reader.source.failure : holder.error;
    *arena = holder.arena;
    se_source_clear(&reader.source);
    se_buffer_clear(&reader.text);
    (void)fclose(reader.source.stream);
    return is_parsed && !has_failed;
}

static bool write_json(FILE *stream, const se_report *report, unsigned *kept, se_error *error) {
    *kept = ~0U;
    return se_write_json(stream, report) || se_fail_memory(error);
}

const se_format se_json_format = {.name = "json",
                                  .holds_wildcards = true,
                                  .ending = ".json",
                                  .holds_many = true,
                                  .state_size = sizeof(stream_state),
                                  .match_line = match_line,
                                  .read = read_json,
                                  .write = write_json};
