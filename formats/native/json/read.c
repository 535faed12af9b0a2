/* The JSON reader: it splits a stream into records, which are objects or arrays of rows, and has
 * libyaml parse each. Unlike a JSON library, that gives every value its line and column, and
 * accepts trailing commas and unquoted labels. The few forms of JSON that YAML 1.1 lacks are
 * rewritten. An object with a list under `levels` is a pack, and each of its levels is a record. */
#include "formats/native/json/read.h"

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/common/state.h"
#include "formats/native/json/write.h"
#include "formats/native/pack/level.h"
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
    bool is_in_pack;    /* the array is its levels */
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
    bool awaits_comma;      /* which is left out */
    unsigned levels_tokens; /* how many of "levels", : and [ were the last tokens */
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

/* Whether the last token opened the levels of a pack. */
static bool opens_levels(scanner *self, const stream_state *state) {
    static const char *const tokens[] = {"\"levels\"", ":", "["};
    if (state->is_in_array || state->is_one_object || self->copy->failed) {
        return false;
    }
    /* A colon may have been moved up to its key's line. */
    const char *last = self->cursor->at[-1] == ':' ? ":" : self->copy->text + self->token_start;
    const bool goes_on = self->depth == (self->levels_tokens == 2 ? 2 : 1) &&
                         se_same_letters(last, tokens[self->levels_tokens]);
    const bool is_last = goes_on && self->levels_tokens == 2;
    self->levels_tokens = goes_on && !is_last ? self->levels_tokens + 1 : 0;
    return is_last && self->copy->text[0] == '{';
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

/* In JSON Lines, and in a pack as it is written, an unclosed record ends where the next one starts.
 */
static bool starts_next_record(const scanner *self, const stream_state *state) {
    const char *text = self->cursor->at;
    if (state->is_in_pack) {
        return *text == '{' && strstr(text, "\"width\"") != NULL &&
               strstr(text, "\"pieces\"") != NULL;
    }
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

/* What follows a pack's levels is copied as an object: a { stands for their ]. */
static void begin_pack_end(scanner *self, stream_state *state) {
    state->is_in_array = state->is_in_pack = false;
    self->awaits_comma = true;
    self->depth = self->token_end = 1;
    se_buffer_add_byte(self->copy, '{');
    se_advance(self->cursor);
}

static bool is_skipped(scanner *self) {
    if (se_is_space(self->cursor->at)) {
        return true;
    }
    const bool is_awaited = self->awaits_comma && *self->cursor->at == ',';
    self->awaits_comma = false;
    return is_awaited;
}

/* Of a pack it copies only what comes before the levels, or after them. */
static bool copy_record(se_reader *reader, stream_state *state, se_error *error) {
    scanner self = {.cursor = &state->cursor, .copy = &reader->text, .first = state->cursor.place};
    se_buffer_reset(self.copy);
    if (*self.cursor->at == ']') {
        begin_pack_end(&self, state);
    }
    do {
        if (*self.cursor->at == '\0') {
            self.first_line_tokens =
                self.first_line_tokens > 0 ? self.first_line_tokens : self.tokens;
            if (!begin_line(reader, state) ||
                (!state->is_one_object && starts_next_record(&self, state))) {
                state->is_in_array &= self.cursor->at != NULL;
                return fail_unclosed(&self, error);
            }
            se_buffer_add_byte(self.copy, '\n');
        } else if (is_skipped(&self)) {
            se_buffer_add_byte(self.copy, ' ');
            se_advance(self.cursor);
        } else if (!copy_token(&self, state, error)) {
            return false;
        } else if (opens_levels(&self, state)) {
            state->is_in_array = state->is_in_pack = true;
            se_buffer_add(self.copy, "]}", 2);
            self.depth = 0;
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
        if (next == '{' || next == '[' || (next == ']' && state->is_in_pack)) {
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
        if (!is_ignored && (reader->count > 0 || state->is_in_pack)) {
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

static bool parse_record(se_reader *reader, se_stored_record *stored, se_value **root) {
    stream_state *state = reader->state;
    if (!copy_record(reader, state, &stored->error)) {
        return false;
    }
    if (*state->cursor.at == '\0') {
        state->cursor.at = NULL;
        se_source_release(&reader->source);
    }
    return se_parse_yaml((se_text){reader->text.text, stored->record.place}, "JSON", stored,
                         root) &&
           ((*root)->kind == SE_LIST || rewrite_exponents(stored, *root));
}

static bool read_pack_keys(se_reader *reader, se_stored_record *stored, const se_value *keys) {
    const se_value *unkept = NULL;
    const bool is_good = se_check_pack_keys(keys, &unkept, &stored->error);
    if (is_good && unkept != NULL) {
        reader->skipped++;
        se_note_once(reader, stored, unkept->place,
                     "this belongs to the pack and to no level, so it is skipped");
    }
    return is_good;
}

static bool read_json(se_reader *reader, se_stored_record *stored) {
    stream_state *state = reader->state;
    se_value *root = NULL;
    while (find_record(reader, state, stored)) {
        const bool was_in_pack = state->is_in_pack;
        if (!parse_record(reader, stored, &root)) {
            return false;
        }
        if (was_in_pack == state->is_in_pack) {
            return was_in_pack             ? se_read_level(stored, root)
                   : root->kind == SE_LIST ? read_rows(stored, root)
                                           : se_read_keys(stored, root);
        }
        if (!read_pack_keys(reader, stored, root)) {
            return false;
        }
    }
    return false;
}

static bool read_pack(se_reader *reader, se_stored_record *stored) {
    return read_json(reader, stored) &&
           (stored->is_level ||
            se_fail(&stored->error, stored->record.place,
                    "this is no pack, which has its puzzles under \"levels\"; check --from"));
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

static const char PACK_OPENING[] = "{\"slidengine\":1,\"levels\":[\n";
static const char PACK_CLOSING[] = "\n]}\n";
_Static_assert(SE_FORMAT_VERSION == 1, "PACK_OPENING states the version");

static bool write_pack(FILE *stream, const se_report *report, unsigned *kept, se_error *error) {
    se_arena arena = {0};
    const se_value *level = se_level_tree(report, &arena);
    const char *text = level != NULL ? se_json_text(level, &arena) : NULL;
    const bool is_solved = report->result != NULL && report->result->status == SE_STATUS_SOLVED;
    *kept = is_solved ? ~0U : ~(unsigned)SE_PART_MOVES;
    if (text != NULL) {
        fprintf(stream, "%s%s%s", PACK_OPENING, text, PACK_CLOSING);
    }
    se_arena_clear(&arena);
    return text != NULL || se_fail_memory(error);
}

/* Detection takes a pack for JSON, whose reader knows it by its key `levels`. */
const se_format se_pack_format = {.name = "pack",
                                  .ending = ".json",
                                  .holds_many = true,
                                  .holds_wildcards = true,
                                  .holds_solutions = true,
                                  .state_size = sizeof(stream_state),
                                  .opening = PACK_OPENING,
                                  .closing = PACK_CLOSING,
                                  .separator = ",\n",
                                  .read = read_pack,
                                  .write = write_pack};
