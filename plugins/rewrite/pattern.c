#include "pattern.h"

enum { LONGEST_LABEL = 64, MOST_WORDS = 2 * MOST_PATTERN_CELLS + 1 };

typedef struct word {
    const char *text;
    size_t length;
    bool starts_row;
} word;

/* A move's cells and arrow. There is room for one too many. */
typedef struct word_list {
    word items[MOST_WORDS + 1];
    size_t count;
    const char *end; /* of the patterns: the ';', or the end of the text */
} word_list;

typedef struct reader {
    const se_puzzle *puzzle;
    se_entry entry;
    word_list words;
    pattern *read;
    se_message *why;
} reader;

/* ---- Words ---- */

/* The bytes of a separator, or 0. Web pages put no-break spaces for plain ones. */
static size_t measure_gap(const char *at) {
    return strchr(" \n,/", *at) != NULL ? 1 : strncmp(at, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static void split(se_entry entry, word_list *words) {
    const char *semicolon = memchr(entry.text, ';', entry.text_length);
    bool starts_row = false;
    words->end = semicolon != NULL ? semicolon : entry.text + entry.text_length;
    words->count = 0;
    for (const char *at = entry.text; at < words->end && words->count <= MOST_WORDS;) {
        const char *first = at;
        while (at < words->end && measure_gap(at) == 0) {
            at++;
        }
        if (at > first) {
            words->items[words->count++] = (word){first, (size_t)(at - first), starts_row};
            starts_row = false;
        } else {
            starts_row |= *at == '/' || *at == '\n';
            at += measure_gap(at);
        }
    }
}

static bool is_sign(word cell, char sign) {
    return cell.length == 1 && cell.text[0] == sign;
}

static bool looks_like_variable(word cell) {
    return cell.length > 1 && cell.text[0] == '$';
}

static bool can_be_label(word cell) {
    for (size_t i = 0; i < cell.length && i <= LONGEST_LABEL; i++) {
        const unsigned char byte = (unsigned char)cell.text[i];
        if (byte < ' ' || byte == 0x7F ||
            (byte == 0xC2 && (unsigned char)cell.text[i + 1] < 0xA0)) {
            return false;
        }
    }
    return cell.length <= LONGEST_LABEL;
}

/* The index of the arrow, or the count. Where `>` is a label too, the arrow is the middle word. */
static size_t find_arrow(const word_list *words) {
    size_t first = words->count;
    size_t arrows = 0;
    for (size_t i = words->count; i-- > 0;) {
        if (is_sign(words->items[i], '>')) {
            first = i;
            arrows++;
        }
    }
    const size_t middle = words->count / 2;
    return arrows > 1 && words->count % 2 == 1 && is_sign(words->items[middle], '>') ? middle
                                                                                     : first;
}

void rewrite_list_labels(const se_rule_value *rules, se_label_list *list) {
    word_list words;
    for (se_entry entry = {0}; se_next_entry(&rules[RULE_MOVES], &entry);) {
        split(entry, &words);
        const size_t arrow = find_arrow(&words);
        for (size_t i = 0; i < words.count; i++) {
            const word cell = words.items[i];
            if (i != arrow && !is_sign(cell, '?') && !looks_like_variable(cell) &&
                can_be_label(cell)) {
                list->add(list, cell.text, cell.length);
            }
        }
    }
}

/* ---- Messages ---- */

/* Begins a message about a place in the move. */
static se_message *fault_at(const reader *self, const char *at) {
    se_say(se_at_text(self->why, &self->puzzle->rules[RULE_MOVES], at), "the move %.*s ",
           (int)se_smaller((uint32_t)self->entry.name_length, LONGEST_NAME), self->entry.name);
    return self->why;
}

static int shown(word cell) {
    return cell.length < LONGEST_LABEL ? (int)cell.length : LONGEST_LABEL;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* ---- Cells ---- */

/* As the engine reads a board: `_` is empty, and 08 is 8. ANY if it is no named label. */
static token find_label(const se_puzzle *puzzle, word cell) {
    if (strspn(cell.text, "0123456789") == cell.length) {
        for (; cell.length > 1 && cell.text[0] == '0'; cell.length--) {
            cell.text++;
        }
    }
    const uint32_t end = se_smaller(puzzle->label_count, SE_FIRST_LABEL + MOST_NAMED_LABELS);
    for (token label = 0; label < end; label++) {
        const char *text = puzzle->labels[label];
        if (strncmp(text, cell.text, cell.length) == 0 && text[cell.length] == '\0') {
            return label;
        }
    }
    return is_sign(cell, '_') ? SE_EMPTY : ANY;
}

static bool shows(const se_board *board, token label) {
    uint32_t cell = 0;
    while (cell < se_cell_count(board) && board->cells[cell] != label) {
        cell++;
    }
    return cell < se_cell_count(board);
}

/* Whether a word such as `oo.` is several cells: it has a sign in it, and no board shows it. */
static bool is_run_together(const se_puzzle *puzzle, word cell, token label) {
    size_t signs = 0;
    for (size_t i = 0; i < cell.length; i++) {
        signs += strchr(".?#$", cell.text[i]) != NULL;
    }
    return cell.length > 1 && signs > 0 && !shows(&puzzle->start, label) &&
           !shows(&puzzle->goal, label);
}

static bool read_cell(const reader *self, word cell, token *read) {
    if (is_sign(cell, '?')) {
        *read = ANY;
        return true;
    }
    if (looks_like_variable(cell)) {
        *read = FIRST_VARIABLE + (token)(cell.text[1] - 'a');
        return (cell.length == 2 && cell.text[1] >= 'a' && cell.text[1] <= 'z') ||
               se_say(fault_at(self, cell.text),
                      "has '%.*s', which is no variable; write one of $a to $z, with spaces "
                      "between the cells",
                      shown(cell), cell.text);
    }
    if (!can_be_label(cell)) {
        return se_say(fault_at(self, cell.text),
                      "has a cell that cannot be a label; use at most %d bytes, with no control "
                      "character",
                      LONGEST_LABEL);
    }
    *read = find_label(self->puzzle, cell);
    if (*read == ANY) {
        return se_say(fault_at(self, cell.text),
                      "names one label too many; name at most %d in all the moves, and write $a "
                      "for any piece",
                      MOST_NAMED_LABELS);
    }
    return !is_run_together(self->puzzle, cell, *read) ||
           se_say(fault_at(self, cell.text),
                  "has the cell '%.*s', which is on no board; put spaces between the cells",
                  shown(cell), cell.text);
}

/* ---- Sides ---- */

typedef struct extent {
    uint32_t width;
    uint32_t height;
} extent;

/* `end` is where the text that follows the side begins. */
static bool measure_side(const reader *self, const word *cells, size_t count, const char *end,
                         extent *size) {
    *size = (extent){0};
    if (count > MOST_PATTERN_CELLS) {
        return se_say(fault_at(self, cells[MOST_PATTERN_CELLS].text),
                      "is too large; use at most %d cells on each side", MOST_PATTERN_CELLS);
    }
    for (uint32_t first = 0, next = 1; next <= count; next++) {
        if (next < count && !cells[next].starts_row) {
            continue;
        }
        size->width = size->height++ == 0 ? next : size->width;
        if (next - first != size->width) {
            const bool is_cut_short = next == count && next - first < size->width;
            return se_say(fault_at(self, is_cut_short ? end : cells[first].text),
                          "has a row of %u cell%s below one of %u; fill the shorter with '?'",
                          next - first, plural(next - first), size->width);
        }
        first = next;
    }
    return count > 0 || se_say(fault_at(self, end), "has nothing on one side of its arrow; write "
                                                    "BEFORE > AFTER, as in o o . > . . o");
}

static bool refuse_missing_arrow(const reader *self) {
    const word_list *words = &self->words;
    if (words->count > MOST_WORDS) {
        return measure_side(self, words->items, words->count, words->end, &(extent){0});
    }
    const char *joined = memchr(self->entry.text, '>', (size_t)(words->end - self->entry.text));
    return joined != NULL
               ? se_say(fault_at(self, joined), "has no arrow; write a plain > with a space on "
                                                "each side, as in o o . > . . o")
               : se_say(fault_at(self, words->end),
                        "has no arrow; write BEFORE > AFTER, as in o o . > . . o");
}

static bool check_one_arrow(const reader *self, size_t arrow) {
    const word_list *words = &self->words;
    for (size_t i = arrow + 1; i < words->count && words->count != 2 * arrow + 1; i++) {
        if (is_sign(words->items[i], '>')) {
            return se_say(fault_at(self, words->items[i].text),
                          "has a second arrow; write all the rows of BEFORE, with / between them, "
                          "then > and those of AFTER");
        }
    }
    return true;
}

static bool measure_sides(const reader *self, size_t arrow) {
    const word_list *words = &self->words;
    const word *after_cells = words->items + arrow + 1;
    const size_t after_count = words->count - arrow - 1;
    extent before;
    extent after;
    if (!measure_side(self, words->items, arrow, words->items[arrow].text, &before) ||
        !measure_side(self, after_cells, after_count, words->end, &after)) {
        return false;
    }
    self->read->width = before.width;
    self->read->height = before.height;
    return (before.width == after.width && before.height == after.height) ||
           se_say(fault_at(self, after_count < arrow ? words->end : after_cells->text),
                  "has %u row%s of %u cell%s before its arrow, but %u row%s of %u after it; draw "
                  "both the same size, with spaces between the cells",
                  before.height, plural(before.height), before.width, plural(before.width),
                  after.height, plural(after.height), after.width);
}

static bool read_cells(const reader *self, size_t count) {
    token *before = self->read->cells[BEFORE];
    token *after = self->read->cells[AFTER];
    uint32_t bound = 0;
    for (size_t i = 0; i < count; i++) {
        if (!read_cell(self, self->words.items[i], &before[i])) {
            return false;
        }
        bound |= variable_bit(before[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const word cell = self->words.items[count + 1 + i];
        if (!read_cell(self, cell, &after[i])) {
            return false;
        }
        if (variable_bit(after[i]) & ~bound) {
            return se_say(fault_at(self, cell.text),
                          "has %.2s only after its arrow; put it before the arrow too, on the "
                          "piece that it carries",
                          cell.text);
        }
        after[i] = after[i] == ANY ? before[i] : after[i];
    }
    return true;
}

/* ---- The name and the ways ---- */

static bool check_name(const reader *self) {
    const se_entry entry = self->entry;
    const size_t letters =
        strspn(entry.name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (letters < entry.name_length) {
        return se_say(fault_at(self, entry.name + letters),
                      "has a name with more than letters; use only A to Z and a to z");
    }
    return letters <= LONGEST_NAME ||
           se_say(fault_at(self, entry.name), "has too long a name; use at most %d letters",
                  LONGEST_NAME);
}

static bool read_ways(const reader *self) {
    static const char letters[] = WAY_LETTERS "rdlu";
    const char *end = self->entry.text + self->entry.text_length;
    unsigned ways = 0;
    for (const char *at = self->words.end + 1; at < end; at++) {
        const char *letter = strchr(letters, *at);
        if (letter == NULL && strchr(" \n,", *at) == NULL) {
            return se_say(fault_at(self, at),
                          "has something after its ';' that is no way; write any of R, D, L and U");
        }
        ways |= letter != NULL ? 1U << (letter - letters) % WAYS : 0;
    }
    self->read->ways = ways != 0 ? ways : (1U << WAYS) - 1;
    return true;
}

bool rewrite_read_pattern(const se_puzzle *puzzle, se_entry entry, pattern *read, se_message *why) {
    reader self = {.puzzle = puzzle, .entry = entry, .read = read, .why = why};
    split(entry, &self.words);
    const size_t arrow = find_arrow(&self.words);
    if (!check_name(&self)) {
        return false;
    }
    if (arrow == self.words.count) {
        return refuse_missing_arrow(&self);
    }
    return check_one_arrow(&self, arrow) && measure_sides(&self, arrow) &&
           read_cells(&self, arrow) && read_ways(&self);
}
