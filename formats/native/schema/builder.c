#include "formats/native/schema/builder.h"

#include "formats/text/buffer.h"
#include "formats/text/unicode.h"

#include <inttypes.h>
#include <string.h>

se_value *se_make(se_builder *self, se_value_kind kind, const char *text) {
    const bool lacks_text = text == NULL && kind != SE_LIST && kind != SE_MAP;
    se_value *value = lacks_text ? NULL : se_value_new(self->arena, kind, text);
    self->failed |= value == NULL;
    return value != NULL ? value : &self->spare;
}

static se_value *copy_of(se_builder *self, se_value_kind kind, const char *text) {
    return se_make(self, kind, se_arena_copy(self->arena, text, strlen(text)));
}

se_value *se_make_inline(se_builder *self, se_value_kind kind) {
    se_value *value = se_make(self, kind, NULL);
    value->is_inline = true;
    return value;
}

se_value *se_make_plain(se_builder *self, const char *format, ...) {
    char text[32];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return copy_of(self, SE_PLAIN, text);
}

se_value *se_make_number(se_builder *self, uint64_t number) {
    char digits[24] = "";
    char *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return copy_of(self, SE_PLAIN, first);
}

/* printf() would write the locale's decimal point. */
se_value *se_make_decimal(se_builder *self, double number) {
    const uint64_t millionths = (uint64_t)(number * 1e6);
    return se_make_plain(self, "%" PRIu64 ".%06" PRIu64, millionths / 1000000,
                         millionths % 1000000);
}

se_value *se_put(se_builder *self, se_value *map, const char *key, se_value *value) {
    se_value_append(map, se_make(self, SE_STRING, key));
    se_value_append(map, value);
    return value;
}

void se_put_copy(se_builder *self, se_value *map, const char *key, const se_value *value) {
    if (value != NULL) {
        se_value *copy = se_make(self, SE_MAP, NULL);
        *copy = *value;
        copy->next = NULL;
        se_put(self, map, key, copy);
    }
}

/* Invalid bytes become '?': a file's name may hold any, and a message may be truncated. */
void se_put_text(se_builder *self, se_value *map, const char *key, const char *text) {
    char *valid = se_arena_copy(self->arena, text, strlen(text));
    for (char *at = valid; at != NULL && *(at = se_find_invalid(at)) != '\0';) {
        *at = '?';
    }
    se_put(self, map, key, se_make(self, SE_STRING, valid));
}

void se_put_number(se_builder *self, se_value *map, const char *key, uint64_t number) {
    se_put(self, map, key, se_make_number(self, number));
}

void se_put_bool(se_builder *self, se_value *map, const char *key, bool truth) {
    se_put(self, map, key, se_make(self, SE_PLAIN, truth ? "true" : "false"));
}

static se_value *board_as_lists(se_builder *self, const se_puzzle *puzzle, const se_board *board) {
    se_value *rows = se_make(self, SE_LIST, NULL);
    const se_label *cell = board->cells;
    for (uint32_t y = 0; y < board->height; y++) {
        se_value *row = se_make_inline(self, SE_LIST);
        for (uint32_t x = 0; x < board->width; x++) {
            se_value_append(row, copy_of(self, SE_STRING, puzzle->labels[*cell++]));
        }
        se_value_append(rows, row);
    }
    return rows;
}

/* A label has no spaces, so a row can be words, with no value for each cell. */
static se_value *board_as_words(se_builder *self, const se_puzzle *puzzle, const se_board *board) {
    se_value *rows = se_make(self, SE_LIST, NULL);
    se_buffer words = {0};
    for (uint32_t cell = 0; cell < se_cell_count(board);) {
        words.length = 0;
        for (const uint32_t end = cell + board->width; cell < end; cell++) {
            for (const char *at = puzzle->labels[board->cells[cell]]; *at != '\0'; at++) {
                se_buffer_add_byte(&words, *at);
            }
            se_buffer_add_byte(&words, ' ');
        }
        se_value_append(
            rows,
            se_make(self, SE_WORDS,
                    words.failed ? NULL : se_arena_copy(self->arena, words.text, words.length)));
    }
    se_buffer_clear(&words);
    return rows;
}

se_value *se_make_board(se_builder *self, const se_puzzle *puzzle, const se_board *board) {
    if (self->style == SE_JSON_STYLE) {
        return board_as_words(self, puzzle, board);
    }
    size_t widest = 0;
    size_t bytes = 1;
    size_t columns = 0;
    bool has_space = false;
    bool may_join = false;
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        const char *label = puzzle->labels[board->cells[cell]];
        const size_t width = se_count_characters(label);
        const size_t length = strlen(label);
        const size_t shown = length > width ? se_count_columns(label) : width;
        widest = width > widest ? width : widest;
        columns = shown > columns ? shown : columns;
        has_space |= length > width && se_has_unicode_space(label);
        may_join |= length > width && se_may_join(label);
        bytes += length;
    }
    /* A block would be read back with a label split at its space, or a single column, which has no
     * separators, a character a cell. */
    if (has_space || (board->width == 1 && widest > 1)) {
        return board_as_lists(self, puzzle, board);
    }
    const bool is_spaced = widest > 1 || board->height > 1 || may_join;
    /* On a large board, columns are not lined up if one long label would multiply its size. */
    enum { MOST_PADDING = 1 << 16 };
    const bool is_padded = widest > 1 && se_cell_count(board) * columns <= 4 * bytes + MOST_PADDING;
    char *text =
        se_arena_take(self->arena, bytes + se_cell_count(board) * (is_padded ? columns + 1 : 1), 1);
    char *end = text;
    for (uint32_t cell = 0; text != NULL && cell < se_cell_count(board); cell++) {
        const char *label = puzzle->labels[board->cells[cell]];
        const size_t padding = is_padded ? columns - se_count_columns(label) : 0;
        end = stpcpy((char *)memset(end, ' ', padding) + padding, label);
        if ((cell + 1) % board->width == 0) {
            *end++ = '\n';
        } else if (is_spaced) {
            *end++ = ' ';
        }
    }
    return se_make(self, SE_BLOCK, text);
}

se_value *se_make_moves_value(se_builder *self, const char *words) {
    const bool is_list = self->style == SE_JSON_STYLE;
    const size_t length = words != NULL ? strlen(words) : 0;
    const char *copy =
        words != NULL ? se_arena_copy(self->arena, words, length - (!is_list && length > 0)) : NULL;
    return se_make(self, is_list ? SE_WORDS : SE_STRING, copy);
}
