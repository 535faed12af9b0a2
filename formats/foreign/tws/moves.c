/* Moves by name: powers, rotations, aliases and sequences. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/foreign/tws/tws.h"

#include <string.h>

bool se_tws_is_rotation(const char *name) {
    const size_t grip = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    const char *suffix = name + (*name >= 'x' && *name <= 'z');
    return suffix > name ? *suffix == '\0' || strcmp(suffix, "2") == 0 || strcmp(suffix, "'") == 0
                         : grip > 0 && strcmp(name + grip, "v") == 0;
}

void se_tws_set_identity(const se_tws_definition *definition, se_tws_point *from) {
    for (unsigned point = 0; point < definition->point_count; point++) {
        from[point] = (se_tws_point)point;
    }
}

/* Lists the cycle of a point that is not yet done, and returns its length. */
static unsigned list_cycle(const se_tws_move *move, unsigned point, bool *is_done,
                           se_tws_point *cycle) {
    unsigned length = 0;
    for (; !is_done[point]; point = move->from[point]) {
        is_done[point] = true;
        cycle[length++] = (se_tws_point)point;
    }
    return length;
}

static uint32_t find_order(const se_tws_definition *definition, const se_tws_move *move) {
    bool is_done[SE_TWS_MOST_POINTS] = {false};
    se_tws_point cycle[SE_TWS_MOST_POINTS];
    uint64_t order = 1;
    for (unsigned point = 0; point < definition->point_count && order < UINT32_MAX; point++) {
        const unsigned length = list_cycle(move, point, is_done, cycle);
        for (const uint64_t step = order; length > 0 && order % length != 0;) {
            order += step;
        }
    }
    return order < UINT32_MAX ? (uint32_t)order : UINT32_MAX;
}

static void apply_power(const se_tws_definition *definition, const se_tws_move *move,
                        uint32_t turns, bool is_inverse, se_tws_point *from) {
    bool is_done[SE_TWS_MOST_POINTS];
    se_tws_point cycle[SE_TWS_MOST_POINTS];
    se_tws_point before[SE_TWS_MOST_POINTS];
    memset(is_done, false, definition->point_count);
    memcpy(before, from, definition->point_count * sizeof *from);
    for (unsigned point = 0; point < definition->point_count; point++) {
        const unsigned length = list_cycle(move, point, is_done, cycle);
        for (unsigned i = 0; length > 1 && i < length; i++) {
            const unsigned shift = is_inverse ? length - turns % length : turns % length;
            from[cycle[i]] = before[cycle[(i + shift) % length]];
        }
    }
}

static se_tws_move *find_move(const se_tws_definition *definition, const char *name,
                              size_t length) {
    for (se_tws_move *move = definition->moves; move < definition->moves + definition->move_count;
         move++) {
        if (strncmp(move->name.text, name, length) == 0 && move->name.text[length] == '\0') {
            return move;
        }
    }
    return NULL;
}

/* A name may end in digits, so the longest one that fits is taken. Sets the length of its name. */
static se_tws_move *find_base(const se_tws_definition *definition, const se_word *word,
                              size_t *length) {
    enum { LONGEST_WORD = SE_TWS_LONGEST_NAME + sizeof "4294967295" };
    for (*length = word->length; *length > 0 && *length <= LONGEST_WORD; --*length) {
        se_tws_move *move = find_move(definition, word->text, *length);
        const char last = word->text[*length - 1];
        if (move != NULL || !(se_is_digit(last) || (last == '\'' && *length == word->length))) {
            return move;
        }
    }
    return NULL;
}

static bool make_move(se_tws_definition *definition, se_tws_move *move, se_error *error) {
    if (move->is_being_made) {
        return se_fail(error, move->name.place, "%s is made of itself; make it of other moves",
                       move->name.text);
    }
    if (move->from == NULL) {
        se_tws_point *from =
            se_tws_allocate(definition, definition->point_count, sizeof *from, error);
        if (from == NULL) {
            return false;
        }
        se_tws_set_identity(definition, from);
        move->is_being_made = true;
        se_cursor cursor = se_cursor_at(move->sequence);
        for (se_word word; se_tws_next_word(&cursor, &word);) {
            if (!se_tws_apply(definition, &word, from, error)) {
                return false;
            }
        }
        move->is_being_made = false;
        move->from = from;
    }
    move->order = move->order > 0 ? move->order : find_order(definition, move);
    return true;
}

bool se_tws_finish_moves(se_tws_definition *definition, se_error *error) {
    bool is_good = true;
    for (unsigned i = 0; is_good && i < definition->move_count; i++) {
        is_good = make_move(definition, &definition->moves[i], error);
    }
    return is_good;
}

/* Each power has one spelling, which turns the shorter way round. */
static bool check_spelling(const se_tws_move *move, const se_word *word, uint32_t turns,
                           bool is_inverse, se_error *error) {
    const uint32_t order = move->order;
    const uint32_t ahead = is_inverse ? (order - turns % order) % order : turns % order;
    const bool is_behind = ahead > order / 2;
    const uint32_t fewest = is_behind ? order - ahead : ahead;
    char proper[SE_TWS_LONGEST_NAME + sizeof "4294967295'"];
    if (fewest == 0) {
        return se_fail(error, word->place, "'%.*s' is no move, as %s has order %u; drop it",
                       se_quoted(word), word->text, move->name.text, order);
    }
    /* A precision of 0 prints no digit for 0. */
    const int length = snprintf(proper, sizeof proper, "%s%.0u%s", move->name.text,
                                fewest > 1 ? fewest : 0, is_behind ? "'" : "");
    return ((uint32_t)length == word->length && memcmp(proper, word->text, word->length) == 0) ||
           se_fail(error, word->place, "'%.*s' is no move, as %s has order %u; write %s",
                   se_quoted(word), word->text, move->name.text, order, proper);
}

bool se_tws_apply(se_tws_definition *definition, const se_word *word, se_tws_point *from,
                  se_error *error) {
    size_t length = 0;
    se_tws_move *move = find_base(definition, word, &length);
    if (move == NULL) {
        return se_fail(error, word->place,
                       "the definition has no move '%.*s'; name one of its moves, such as %s",
                       se_quoted(word), word->text, definition->moves[0].name.text);
    }
    uint32_t turns = 1;
    const bool is_power = length < word->length;
    const bool is_inverse = is_power && word->text[word->length - 1] == '\'';
    if (se_is_digit(word->text[length])) {
        (void)se_read_number(word->text + length, &turns);
    }
    if (!make_move(definition, move, error) ||
        (is_power && !check_spelling(move, word, turns, is_inverse, error))) {
        return false;
    }
    apply_power(definition, move, turns, is_inverse, from);
    return true;
}
