#include "formats/native/yaml/parse.h"

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/native/yaml/anchors.h"
#include "formats/text/move_text.h"
#include "formats/text/unicode.h"

#include <string.h>
#include <yaml.h>

typedef struct parser {
    const char *source;
    const char *syntax;
    se_place first;   /* where the source starts in its file */
    se_cursor cursor; /* only ever moves forward */
    bool has_unicode_breaks;
    se_cursor marked; /* with those: at the character of the last mark */
    size_t marked_index;
    se_arena *arena;
    se_error *error;
    se_value *root;
    uint32_t line_after_block; /* of the last | block */
    se_value *open[SE_MAX_DEPTH];
    size_t depth;
    bool awaits_value;    /* of a key of the root */
    const char *root_key; /* the last one */
    se_value *moves;      /* while their list is open, its items go into `move_text` */
    se_move_text move_text;
    const se_anchor *anchors;
} parser;

static se_cursor start_of_source(const parser *self) {
    return (se_cursor){self->source, self->first, 1};
}

/* libyaml counts these as line breaks, and neither the source nor an editor does. */
static bool has_unicode_breaks(const char *text) {
    return strpbrk(text, "\xC2\xE2") != NULL &&
           (strstr(text, "\xC2\x85") || strstr(text, "\u2028") || strstr(text, "\u2029"));
}

/* Marks come in order, but for those of an error. */
static se_place place_of_index(parser *self, size_t index) {
    if (index < self->marked_index) {
        self->marked = start_of_source(self);
        self->marked_index = 0;
    }
    for (; self->marked_index < index && *self->marked.at != '\0'; self->marked_index++) {
        se_advance(&self->marked);
    }
    return self->marked.place;
}

static inline se_place place_of(parser *self, yaml_mark_t mark) {
    if (self->has_unicode_breaks) {
        return place_of_index(self, mark.index);
    }
    return (se_place){self->first.line + (uint32_t)mark.line,
                      (mark.line == 0 ? self->first.column : 1) + (uint32_t)mark.column};
}

static const char *seek(se_cursor *cursor, se_place place) {
    while (*cursor->at != '\0' && (cursor->place.line < place.line ||
                                   (cursor->place.line == place.line &&
                                    cursor->place.column < place.column && *cursor->at != '\n'))) {
        se_advance(cursor);
    }
    return cursor->at;
}

static bool fail_encoding(const parser *self, const yaml_parser_t *yaml) {
    se_cursor cursor = start_of_source(self);
    while (*cursor.at != '\0' && cursor.at < self->source + yaml->problem_offset) {
        se_advance(&cursor);
    }
    return se_fail(self->error, cursor.place, "%s; save the file as plain UTF-8 text",
                   yaml->problem);
}

/* The sign that a value starts with at this place or just before, if YAML has a use for it. */
static char find_opening_sign(const parser *self, se_place place) {
    se_cursor cursor = start_of_source(self);
    const char *at = seek(&cursor, place);
    const char *before = at;
    while (before > self->source && before[-1] == ' ') {
        before--;
    }
    const bool follows_key = before < at && before > self->source && before[-1] == ':';
    return (char)(follows_key && strchr("?*&>|@`%-,", *at) != NULL ? *at : '\0');
}

static bool fail_syntax(parser *self, const yaml_parser_t *yaml) {
    if (yaml->error == YAML_MEMORY_ERROR) {
        return se_fail_memory(self->error);
    }
    if (yaml->error == YAML_READER_ERROR) {
        return fail_encoding(self, yaml);
    }
    const se_place place = place_of(self, yaml->problem_mark);
    se_cursor cursor = start_of_source(self);
    if (*seek(&cursor, place) == '\t') {
        return se_fail(self->error, place, "YAML allows no tab here; indent with spaces");
    }
    if (place.line == self->line_after_block && place.column > 1) {
        return se_fail(self->error, place,
                       "this row is indented less than the first, which ends the block; write |2 "
                       "to say that rows are indented by two, or line them up on the left");
    }
    const se_place token = yaml->context != NULL && yaml->error == YAML_SCANNER_ERROR
                               ? place_of(self, yaml->context_mark)
                               : place;
    const char sign = find_opening_sign(self, token);
    if (sign != '\0' && token.line == place.line && strcmp(self->syntax, "YAML") == 0) {
        return se_fail(self->error, token,
                       "YAML has its own use for a '%c' at the start of a value; put the text in "
                       "quotes",
                       sign);
    }
    se_fail(self->error, place, "this is not valid %s: %s", self->syntax, yaml->problem);
    if (yaml->context != NULL) {
        se_add(self->error, " (%s from line %u)", yaml->context,
               place_of(self, yaml->context_mark).line);
    }
    return se_add(self->error, "; check the indentation, brackets and quotes");
}

/* A block's text begins on the line below its bar, after the indentation that YAML took off. */
static se_place place_of_block(parser *self, se_place bar, const char *text) {
    const size_t empty_lines = strspn(text, "\n");
    const char *line = seek(&self->cursor, (se_place){bar.line + 1 + (uint32_t)empty_lines, 1});
    const size_t in_source = strspn(line, " ");
    const size_t in_text = strspn(text + empty_lines, " ");
    return (se_place){bar.line + 1, 1 + (uint32_t)(in_source > in_text ? in_source - in_text : 0)};
}

/* Whether a line that ended a block is a comment, and is indented or as long as the first row. */
static bool looks_like_row(const char *line, const char *block) {
    const size_t indent = strspn(line, " ");
    return line[indent] == '#' && (indent > 0 || (strchr("#.", line[1]) != NULL &&
                                                  strcspn(line, "\n") == strcspn(block, "\n")));
}

static void describe_scalar(parser *self, const yaml_event_t *event, se_value *value) {
    const yaml_scalar_style_t style = event->data.scalar.style;
    const size_t source_lines = event->end_mark.line - event->start_mark.line;
    if (style == YAML_PLAIN_SCALAR_STYLE) {
        const char *after = seek(&self->cursor, place_of(self, event->end_mark));
        value->kind = SE_PLAIN;
        value->ends_at_comment = after[strspn(after, " \t")] == '#';
        value->is_folded = source_lines > 0;
    } else if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) {
        value->kind = SE_BLOCK;
        self->line_after_block = place_of(self, event->end_mark).line;
        value->place = place_of_block(self, value->place, value->text);
        value->ends_at_row =
            looks_like_row(seek(&self->cursor, (se_place){self->line_after_block, 1}),
                           value->text) &&
            event->end_mark.column == 0;
        value->is_folded = style == YAML_FOLDED_SCALAR_STYLE && source_lines > 2;
    } else {
        value->place.column++;
        value->is_folded = source_lines > 0 && strchr(value->text, '\n') == NULL;
    }
}

static se_value *add_value(parser *self, const yaml_event_t *event, se_value_kind kind,
                           const yaml_char_t *tag) {
    const se_place place = place_of(self, event->start_mark);
    if (tag != NULL) {
        se_fail(self->error, place, "YAML reads '!' as a tag; put the text in quotes");
        return NULL;
    }
    se_value *value = se_value_new(self->arena, kind, NULL);
    if (value == NULL) {
        se_fail_memory(self->error);
        return NULL;
    }
    value->place = place;
    self->awaits_value ^= self->depth == 1 && self->root->kind == SE_MAP;
    if (self->depth > 0) {
        se_value_append(self->open[self->depth - 1], value);
    } else {
        self->root = value;
    }
    return value;
}

static bool refuse_anchor(parser *self, const yaml_event_t *event) {
    return se_fail(self->error, place_of(self, event->start_mark),
                   "YAML reads '&' and '*' as anchors and aliases, which are not supported; write "
                   "the value out, or put the text in quotes");
}

static bool awaits_moves(const parser *self) {
    const se_value *key = self->depth == 1 && self->awaits_value ? self->root->last : NULL;
    return key != NULL && key->text != NULL && se_same_letters(key->text, "moves");
}

/* YAML folds a multi-line scalar, so such moves are taken from the source to keep their places. */
static se_text find_moves(parser *self, const yaml_event_t *event, size_t *length) {
    const yaml_scalar_style_t style = event->data.scalar.style;
    const bool is_block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
    const bool is_quoted = !is_block && style != YAML_PLAIN_SCALAR_STYLE;
    se_place place = place_of(self, event->start_mark);
    place =
        is_block ? (se_place){place.line + 1, 1} : (se_place){place.line, place.column + is_quoted};
    if (event->end_mark.line > event->start_mark.line) {
        const char *first = seek(&self->cursor, place);
        const char *end = seek(&self->cursor, place_of(self, event->end_mark));
        const size_t bytes = end > first ? (size_t)(end - first) - is_quoted : 0;
        if (!is_quoted || strcspn(first, "\\'\"") >= bytes) {
            *length = bytes;
            return (se_text){first, place};
        }
    }
    return (se_text){(const char *)event->data.scalar.value, place};
}

/* Whether the last value is in a map under the key `rules`. */
static bool is_entry_text(const parser *self) {
    if (self->depth != 3 || self->root->kind != SE_MAP || self->open[2]->kind != SE_MAP) {
        return false;
    }
    return self->root_key != NULL && se_same_letters(self->root_key, "rules");
}

/* `source` is at or before the scalar. */
static bool anchor_entry(parser *self, const yaml_event_t *event, const se_value *value,
                         se_cursor source) {
    const yaml_scalar_style_t style = event->data.scalar.style;
    (void)seek(&source, value->place);
    (void)seek(&self->cursor, value->place);
    const char *quote = style == YAML_DOUBLE_QUOTED_SCALAR_STYLE   ? "\""
                        : style == YAML_SINGLE_QUOTED_SCALAR_STYLE ? "'"
                                                                   : "";
    return se_anchor_scalar(value, source, *quote, self->arena, &self->anchors) ||
           se_fail_memory(self->error);
}

static bool add_scalar(parser *self, const yaml_event_t *event) {
    const char *text = (const char *)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    if (event->data.scalar.anchor != NULL) {
        return refuse_anchor(self, event);
    }
    const se_place place = place_of(self, event->start_mark);
    if (memchr(text, '\0', length) != NULL) {
        return se_fail(self->error, place, "this text holds a NUL character; remove it");
    }
    if (self->depth == 0 && length == 0 && event->data.scalar.plain_implicit) {
        return true; /* an empty document */
    }
    if (self->moves != NULL && event->data.scalar.tag == NULL) {
        const bool is_quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
        se_move_text_add(&self->move_text, text, (se_place){place.line, place.column + is_quoted});
        return !self->move_text.words.failed || se_fail_memory(self->error);
    }
    const bool is_moves = awaits_moves(self);
    se_value *value = add_value(self, event, SE_STRING, event->data.scalar.tag);
    if (value == NULL) {
        return false;
    }
    const se_text found = is_moves ? find_moves(self, event, &length) : (se_text){text, place};
    value->text = se_arena_copy(self->arena, found.text, length);
    if (value->text == NULL) {
        return se_fail_memory(self->error);
    }
    if (is_moves) {
        value->kind = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? SE_PLAIN : SE_STRING;
        value->place = found.place;
        return true;
    }
    if (self->depth == 1 && self->awaits_value) {
        self->root_key = value->text;
    }
    const se_cursor source = self->cursor;
    describe_scalar(self, event, value);
    return !is_entry_text(self) || anchor_entry(self, event, value, source);
}

static bool open_collection(parser *self, const yaml_event_t *event) {
    const bool is_map = event->type == YAML_MAPPING_START_EVENT;
    if (is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor) {
        return refuse_anchor(self, event);
    }
    if (self->moves != NULL) {
        return se_fail(self->error, place_of(self, event->start_mark),
                       "a move must be one value, not a list or a map");
    }
    const bool is_moves = !is_map && awaits_moves(self);
    se_value *value =
        add_value(self, event, is_map ? SE_MAP : SE_LIST,
                  is_map ? event->data.mapping_start.tag : event->data.sequence_start.tag);
    if (value == NULL) {
        return false;
    }
    if (self->depth == SE_MAX_DEPTH) {
        return se_fail(self->error, value->place,
                       "lists and maps are nested too deep; use at most %d levels", SE_MAX_DEPTH);
    }
    value->is_inline = is_map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                              : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    self->open[self->depth++] = value;
    self->moves = is_moves ? value : NULL;
    return true;
}

static bool close_collection(parser *self) {
    se_value *closed = self->depth > 0 ? self->open[--self->depth] : NULL;
    if (closed != NULL && closed == self->moves) {
        const se_text words = se_move_text_finish(&self->move_text, self->arena);
        *closed = (se_value){.kind = SE_WORDS, .place = words.place, .text = words.text};
        self->moves = NULL;
        return words.text != NULL || se_fail_memory(self->error);
    }
    return closed == NULL || closed->kind != SE_MAP ||
           se_value_check_keys(closed, self->arena, self->error);
}

static bool take_event(parser *self, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(self, event);
    case YAML_SEQUENCE_START_EVENT:
    case YAML_MAPPING_START_EVENT:
        return open_collection(self, event);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_collection(self);
    case YAML_ALIAS_EVENT:
        return refuse_anchor(self, event);
    case YAML_DOCUMENT_START_EVENT:
        return self->root == NULL || se_fail(self->error, place_of(self, event->start_mark),
                                             "put the --- of a new puzzle on a line of its own");
    default:
        return true;
    }
}

bool se_parse_yaml(se_text source, const char *syntax, se_stored_record *stored, se_value **root) {
    se_arena *arena = &stored->arena;
    se_error *error = &stored->error;
    parser self = {.source = source.text,
                   .syntax = syntax,
                   .first = source.place,
                   .has_unicode_breaks = has_unicode_breaks(source.text),
                   .arena = arena,
                   .error = error,
                   .move_text.words.quota = arena->quota};
    self.cursor = self.marked = start_of_source(&self);
    /* libyaml doubles a buffer until a scalar fits, and one scalar may be the whole source. */
    const size_t length = strlen(source.text);
    if (!se_quota_take(arena->quota, 2 * length)) {
        return se_fail_memory(error);
    }
    yaml_parser_t yaml;
    if (!yaml_parser_initialize(&yaml)) {
        se_quota_return(arena->quota, 2 * length);
        return se_fail_memory(error);
    }
    yaml_parser_set_encoding(&yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&yaml, (const unsigned char *)source.text, length);
    bool good = true;
    for (bool ended = false; good && !ended;) {
        yaml_event_t event;
        good = yaml_parser_parse(&yaml, &event) ? take_event(&self, &event)
                                                : fail_syntax(&self, &yaml);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&yaml);
    se_quota_return(arena->quota, 2 * length);
    se_move_text_clear(&self.move_text);
    stored->record.draft.reserved = self.anchors;
    *root = good ? self.root : NULL;
    return good;
}
