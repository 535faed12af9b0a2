/* Small functions that many plugins need. <slidengine/plugin.h> includes this. */
#ifndef SLIDENGINE_HELPERS_H
#define SLIDENGINE_HELPERS_H

#include <slidengine/puzzle.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Messages ---- */

/* Appends to a message, which starts empty. Returns false, for `return se_say(...)`. */
static inline bool se_say(se_message *message, const char *format, ...) SE_PRINTF(2, 3);
static inline bool se_say(se_message *message, const char *format, ...) {
    size_t used = 0;
    va_list values;
    while (message->text[used] != '\0') {
        used++;
    }
    va_start(values, format);
    (void)vsnprintf(message->text + used, sizeof message->text - used, format, values);
    va_end(values);
    return false;
}

/* Points a message at a cell, so that the user gets its line and column. Returns the message. */
static inline se_message *se_at(se_message *message, const se_board *board, uint32_t cell) {
    message->board = board;
    message->cell = cell;
    return message;
}

/* The same for a rule. */
static inline se_message *se_at_rule(se_message *message, const se_rule_value *rule) {
    message->rule = rule;
    return message;
}

/* The same for a place in an entry of a map: `at` is in its name, in its text, or just after the
 * text. Since 1.1. */
static inline se_message *se_at_text(se_message *message, const se_rule_value *map,
                                     const char *at) {
    return se_at_rule(se_at(message, NULL, (uint32_t)(at - map->text)), map);
}

/* ---- Maps ---- */

/* Steps from an entry to the next, or from a zeroed one to the first. False after the last. Since
 * 1.1. */
static inline bool se_next_entry(const se_rule_value *map, se_entry *entry) {
    const char *line = entry->text == NULL ? map->text : entry->text + entry->text_length + 1;
    if (*line == '\0') {
        return false;
    }
    entry->name = line;
    entry->name_length = strcspn(line, ":");
    entry->text = line + entry->name_length + strlen(": ");
    const char *end = entry->text + strcspn(entry->text, "\n");
    while (end[1] == ' ') {
        end += 1 + strcspn(end + 1, "\n");
    }
    entry->text_length = (size_t)(end - entry->text);
    return true;
}

/* ---- Moves ---- */

static inline void se_add_move(se_move_list *list, se_move move) {
    if (list->count < list->capacity) {
        list->moves[list->count] = move;
    }
    list->count++;
}

/* The move, in the default notation, from one cell to another. Cells count from 0, row by row. */
static inline se_move se_step(uint32_t from, uint32_t to) {
    return (se_move)from << 32 | to;
}

static inline uint32_t se_step_from(se_move move) {
    return (uint32_t)(move >> 32);
}

static inline uint32_t se_step_to(se_move move) {
    return (uint32_t)move;
}

/* With SE_CHANGES_PIECES: the move that acts on one cell, as on a switch. The default notation is
 * the cell's name, and se_step_to() gives the cell. */
static inline se_move se_press(uint32_t cell) {
    return se_step(UINT32_MAX, cell);
}

/* Reads a decimal number, saturating at UINT32_MAX. Returns the bytes read, 0 if there is none. */
static inline size_t se_read_number(const char *text, uint32_t *number) {
    size_t length = 0;
    uint64_t value = 0;
    for (; text[length] >= '0' && text[length] <= '9'; length++) {
        value = value * 10 + (uint64_t)(text[length] - '0');
        value = value > UINT32_MAX ? UINT32_MAX : value;
    }
    *number = (uint32_t)value;
    return length;
}

/* Reads a cell's name: `r2c3`, or just `3` on a board of one row. Returns the bytes read, 0 if
 * there is no name. A cell that is off the board comes back as UINT32_MAX. */
static inline size_t se_read_cell(const se_board *board, const char *text, uint32_t *cell) {
    uint32_t row = 1;
    uint32_t column = 0;
    size_t length = 0;
    if (text[0] == 'r' || text[0] == 'R') {
        length = 1 + se_read_number(text + 1, &row);
        if (length == 1 || (text[length] != 'c' && text[length] != 'C')) {
            return 0;
        }
        length++;
    } else if (board->height != 1) {
        return 0;
    }
    const size_t digits = se_read_number(text + length, &column);
    const bool inside = row - 1 < board->height && column - 1 < board->width;
    *cell = inside ? (row - 1) * board->width + column - 1 : UINT32_MAX;
    return digits == 0 ? 0 : length + digits;
}

/* Reads a number that may be negative, saturating at a billion either way. */
static inline size_t se_read_integer(const char *text, int32_t *number) {
    const uint32_t most = 1000000000;
    const size_t sign = text[0] == '-' ? 1 : 0;
    uint32_t size = 0;
    const size_t digits = se_read_number(text + sign, &size);
    *number = (int32_t)(size < most ? size : most) * (sign == 1 ? -1 : 1);
    return digits == 0 ? 0 : sign + digits;
}

/* ---- Boards ---- */

static inline uint32_t se_cell_count(const se_board *board) {
    return board->width * board->height;
}

/* A `release` for `data` that is one block from malloc(). */
static inline void se_free_data(se_puzzle *puzzle) {
    free(puzzle->data);
}

/* Refuses a start with an empty cell or a wall. It can serve as `validate`. */
static inline bool se_validate_full(const se_puzzle *puzzle, se_message *why) {
    const se_board *start = &puzzle->start;
    for (uint32_t cell = 0; cell < se_cell_count(start); cell++) {
        if (start->cells[cell] < SE_FIRST_LABEL) {
            return se_say(se_at(why, start, cell),
                          "this puzzle has no blanks or walls; put a tile in place of the '%s'",
                          puzzle->labels[start->cells[cell]]);
        }
    }
    return true;
}

/* Whether no two cells of the start are alike. */
static inline bool se_all_differ(const se_puzzle *puzzle) {
    const uint32_t cells = se_cell_count(&puzzle->start);
    uint32_t pieces = 0;
    uint32_t empty = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        pieces += puzzle->start.cells[cell] >= SE_FIRST_LABEL ? 1 : 0;
        empty += puzzle->start.cells[cell] == SE_EMPTY ? 1 : 0;
    }
    return empty <= 1 && pieces == puzzle->label_count - SE_FIRST_LABEL;
}

/* The fewest swaps of two cells that turn the start into the goal, where all pieces differ, at most
 * one cell is empty and the walls stay put. SE_NEVER without memory. */
static inline uint32_t se_count_swaps(const se_puzzle *puzzle) {
    se_label *next = (se_label *)calloc(puzzle->label_count, sizeof *next);
    uint32_t swaps = 0;
    if (next == NULL) {
        return SE_NEVER;
    }
    for (uint32_t label = 0; label < puzzle->label_count; label++) {
        next[label] = (se_label)label;
    }
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->start); cell++) {
        next[puzzle->start.cells[cell]] = puzzle->goal.cells[cell];
    }
    for (uint32_t label = 0; label < puzzle->label_count; label++) {
        for (se_label other = next[label]; other != label; other = next[label], swaps++) {
            next[label] = next[other];
            next[other] = other;
        }
    }
    free(next);
    return swaps;
}

/* Puts the start's tiles 1 to `count` into `cells`, in order. Says why not if it has other tiles,
 * or one of them twice. */
static inline bool se_order_tiles(const se_puzzle *puzzle, uint32_t count, se_label *cells,
                                  se_message *why) {
    const se_board *start = &puzzle->start;
    uint32_t stray = UINT32_MAX;
    bool is_repeat = false;
    memset(cells, SE_EMPTY, count * sizeof *cells);
    for (uint32_t cell = 0; cell < se_cell_count(start); cell++) {
        const se_label label = start->cells[cell];
        const char *text = puzzle->labels[label];
        uint32_t number = 0;
        const bool fits = text[se_read_number(text, &number)] == '\0' && number - 1 < count;
        if (fits && cells[number - 1] == SE_EMPTY) {
            cells[number - 1] = label;
        } else if (label != SE_EMPTY && stray == UINT32_MAX) {
            stray = cell;
            is_repeat = fits;
        }
    }
    if (stray == UINT32_MAX) {
        return true;
    }
    uint32_t missing = 0;
    while (missing + 1 < count && cells[missing] != SE_EMPTY) {
        missing++;
    }
    return se_say(se_at(why, start, stray),
                  "tile '%s' %s and %u is missing; use each of 1 to %u once, or add a goal board",
                  puzzle->labels[start->cells[stray]],
                  is_repeat ? "appears twice" : "has no place in a numbered goal", missing + 1,
                  count);
}

/* A `make_goal` for a full board: the tiles from 1 up, or the letters from A, row by row. */
static inline bool se_make_ordered_goal(const se_puzzle *puzzle, unsigned goal, se_label *cells,
                                        se_message *why) {
    const uint32_t count = se_cell_count(&puzzle->start);
    uint32_t letters = 0;
    (void)goal;
    memset(cells, SE_EMPTY, count * sizeof *cells);
    for (uint32_t cell = 0; cell < count; cell++) {
        const char *text = puzzle->labels[puzzle->start.cells[cell]];
        const uint32_t index = (uint32_t)((text[0] | ('a' - 'A')) - 'a');
        if (text[1] == '\0' && index <= 'z' - 'a' && index < count && cells[index] == SE_EMPTY) {
            cells[index] = puzzle->start.cells[cell];
            letters++;
        }
    }
    return letters == count || se_order_tiles(puzzle, count, cells, why);
}

#endif
