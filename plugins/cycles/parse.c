/* Reading the rule `moves`. An entry is a name and disjoint cycles, such as (1 2 3)(4 5). */
#include "cycles.h"

enum { LONGEST_QUOTED = 24 };

static const char spaces[] = " \t\r\n,";

typedef struct parser {
    const se_puzzle *puzzle;
    const se_rule_value *map;
    se_message *why;
    se_entry entry;
    generator *parsed; /* from the entry */
    const char *at;
    const char *end;
    uint16_t *next;                /* where the next cycle goes */
    uint16_t last_use[MOST_CELLS]; /* by cell: the entry that last named it, from 1 */
    uint16_t number;               /* of the entry, from 1 */
} parser;

/* Begins a message about a place in the entry. */
static se_message *fault(const parser *self, const char *at) {
    const int length = (int)se_smaller((uint32_t)self->entry.name_length, LONGEST_NAME + 1);
    se_say(self->why, "move %.*s: ", length, self->entry.name);
    return se_at_text(self->why, self->map, at);
}

/* ---- Cycles ---- */

static void skip_spaces(parser *self) {
    while (self->at < self->end && strchr(spaces, *self->at) != NULL) {
        self->at++;
    }
}

/* The length of the word that comes next, cut short between two characters. */
static int quoted_length(const parser *self) {
    size_t length = 1 + strcspn(self->at + 1, " \t\r\n,()");
    if (length > LONGEST_QUOTED) {
        for (length = LONGEST_QUOTED; (self->at[length] & 0xC0) == 0x80;) {
            length--;
        }
    }
    return (int)length;
}

/* A cell is its number, or a name such as r2c3. */
static bool read_cell(parser *self, uint16_t *found) {
    const se_board *board = &self->puzzle->start;
    const char *text = self->at;
    const int quoted = quoted_length(self);
    uint32_t cell = 0;
    size_t length = se_read_number(text, &cell);
    cell--;
    length = length > 0 ? length : se_read_cell(board, text, &cell);
    if (length == 0 || strchr(" \t\r\n,()", text[length]) == NULL) {
        return se_say(fault(self, text),
                      "'%.*s' is no cell; number the cells from 1 in reading order, as in (1 2 3)",
                      quoted, text);
    }
    if (cell >= se_cell_count(board)) {
        const bool is_alone = text[-1] == '(' && text[length] == ')';
        return se_say(fault(self, text), "there is no cell %.*s; the cells count from 1 to %u%s",
                      quoted, text, se_cell_count(board),
                      is_alone ? ", with spaces between them" : "");
    }
    if (board->cells[cell] == SE_WALL) {
        return se_say(fault(self, text),
                      "cell %.*s is a wall, which cannot move; count the walls too when you number "
                      "the cells",
                      quoted, text);
    }
    if (self->last_use[cell] == self->number) {
        return se_say(fault(self, text),
                      "cell %.*s is there twice; name each cell at most once in a move", quoted,
                      text);
    }
    self->last_use[cell] = self->number;
    self->at += length;
    *found = (uint16_t)cell;
    return true;
}

static uint32_t common_multiple(uint32_t order, uint32_t length) {
    uint32_t divisor = order;
    for (uint32_t rest = length; rest > 0;) {
        const uint32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    const uint64_t multiple = (uint64_t)order / divisor * length;
    return multiple < UINT32_MAX ? (uint32_t)multiple : UINT32_MAX;
}

static bool read_cycle(parser *self) {
    const char *bracket = self->at;
    uint16_t length = 0;
    if (*bracket == ')') {
        return se_say(fault(self, bracket), "this ')' closes no cycle; take it out");
    }
    if (*bracket != '(') {
        return se_say(fault(self, bracket),
                      "'%.*s' is outside any cycle; put each cycle in brackets, as in (1 2 3)(4 5)",
                      quoted_length(self), bracket);
    }
    self->at++;
    for (skip_spaces(self); self->at < self->end && !strchr("()", *self->at); skip_spaces(self)) {
        if (!read_cell(self, &self->next[++length])) {
            return false;
        }
    }
    if (self->at == self->end || *self->at == '(') {
        return se_say(fault(self, bracket),
                      "this cycle is not closed; end it with ')' and, if it has commas and stands "
                      "within { }, put it in quotes");
    }
    self->at++;
    if (length > 1) {
        *self->next = length;
        self->next += 1 + length;
        self->parsed->order = common_multiple(self->parsed->order, length);
    }
    return true;
}

static bool read_cycles(parser *self) {
    self->at = self->entry.text;
    self->end = self->at + self->entry.text_length;
    self->parsed->order = 1;
    self->parsed->cycles = self->next;
    skip_spaces(self);
    if (self->at == self->end) {
        return se_say(fault(self, self->entry.name), "it has no cycles; write some, as in (1 2 3)");
    }
    for (; self->at < self->end; skip_spaces(self)) {
        if (!read_cycle(self)) {
            return false;
        }
    }
    *self->next++ = 0;
    return true;
}

/* ---- Names ---- */

static bool is_digit(char found) {
    return found >= '0' && found <= '9';
}

static bool read_name(const parser *self) {
    const char *name = self->entry.name;
    const size_t length = self->entry.name_length;
    const size_t fitting =
        strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    if (fitting < length && name[fitting] == '\'') {
        return se_say(fault(self, name + fitting),
                      "a name cannot have a prime, which marks an inverse; leave the move out, "
                      "since the rule turns gives inverses, or name it with letters");
    }
    if (length == 0 || fitting < length) {
        return se_say(fault(self, name + fitting), "this is no name; use the letters A to Z");
    }
    if (length > LONGEST_NAME) {
        return se_say(fault(self, name), "the name is too long; use at most %d letters",
                      LONGEST_NAME);
    }
    if (is_digit(name[length - 1]) && self->puzzle->rules[RULE_TURNS].number != TURNS_ANY) {
        return se_say(fault(self, name + length - 1),
                      "the name ends in a digit, which looks like a power; use letters only");
    }
    memcpy(self->parsed->name, name, length);
    return true;
}

/* Whether a written power of `base` is or begins with the name, so that a word might be either. */
static bool begins_power(const char *name, const generator *base) {
    const size_t length = strlen(base->name);
    uint32_t power = 0;
    if (strncmp(name, base->name, length) != 0 || name[length] == '0') {
        return false;
    }
    const size_t digits = se_read_number(name + length, &power);
    return digits > 0 && name[length + digits] == '\0' && (power > 1 ? power : 10) < base->order;
}

static bool check_name(const parser *self, const move_set *set) {
    for (const generator *earlier = set->generators; earlier < self->parsed; earlier++) {
        const bool is_longer = begins_power(self->parsed->name, earlier);
        if (is_longer || begins_power(earlier->name, self->parsed)) {
            return se_say(fault(self, self->entry.name),
                          "the name %s can be taken for a power of %s; end it with a letter",
                          (is_longer ? self->parsed : earlier)->name,
                          (is_longer ? earlier : self->parsed)->name);
        }
    }
    return true;
}

/* ---- The whole map ---- */

static bool add_turns(const parser *self, uint32_t *total) {
    const uint32_t turns = count_turns(self->puzzle, self->parsed);
    if (turns > MOST_TURNS - *total) {
        return se_say(fault(self, self->entry.name),
                      "with its powers there are more than the %d moves that cycles takes; set "
                      "turns: both",
                      MOST_TURNS);
    }
    *total += turns;
    return true;
}

bool cycles_parse(se_puzzle *puzzle, se_message *why) {
    parser self = {.puzzle = puzzle, .map = &puzzle->rules[RULE_MOVES], .why = why};
    uint32_t count = 0;
    size_t room = 0; /* a cycle's text is longer than its numbers are many */
    while (se_next_entry(self.map, &self.entry)) {
        if (++count > MOST_NAMES) {
            return se_say(fault(&self, self.entry.name),
                          "cycles takes at most %d names; leave out moves that others can make",
                          MOST_NAMES);
        }
        const size_t most = 2 * (size_t)se_cell_count(&puzzle->start);
        room += 2 + (self.entry.text_length < most ? self.entry.text_length : most);
    }
    if (count == 0) {
        return se_say(
            se_at_rule(why, self.map),
            "cycles has no moves of its own; give some, as in rules: {moves: {A: (1 2 3)}}");
    }
    move_set *set = puzzle->data =
        calloc(1, sizeof *set + count * sizeof(generator) + room * sizeof(uint16_t));
    if (set == NULL) {
        return se_say(why, "out of memory");
    }
    uint32_t turns = 0;
    self.next = (uint16_t *)(set->generators + count);
    for (self.entry = (se_entry){0}; se_next_entry(self.map, &self.entry);) {
        self.parsed = &set->generators[set->count++];
        self.number++;
        if (!read_name(&self) || !read_cycles(&self) || !check_name(&self, set) ||
            !add_turns(&self, &turns)) {
            return false;
        }
    }
    return true;
}
