/* Finding and making moves, and unmoves, which are the same shapes read from AFTER to BEFORE.
 *
 * A board becomes a bit set for each named label and one for all pieces. Each part of a shape then
 * rules out 64 anchors at a time. */
#include "rewrite.h"

/* A set's last word is padding. Only those of the board's size are used. */
typedef struct bitboards {
    uint32_t stride;
    uint64_t words[MOST_KINDS * (MOST_BOARD_WORDS + 1)];
} bitboards;

/* The set of the kind `other` has every piece. */
static void make_bitboards(const model *self, const se_label *cells, bitboards *sets) {
    const size_t stride = sets->stride = self->word_count + 1;
    memset(sets->words, 0, (self->other + 1U) * stride * sizeof *sets->words);
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        sets->words[kind_of(self, cells[cell]) * stride + cell / WORD_BITS] |= UINT64_C(1)
                                                                               << cell % WORD_BITS;
    }
    for (size_t word = 0; word < self->word_count; word++) {
        sets->words[self->other * stride + word] =
            ~(sets->words[SE_EMPTY * stride + word] | sets->words[SE_WALL * stride + word]);
    }
}

/* 64 bits of a set, from any cell on. */
static uint64_t read_bits(const bitboards *sets, se_label kind, uint32_t cell) {
    const uint64_t *word = sets->words + (size_t)kind * sets->stride + cell / WORD_BITS;
    const unsigned shift = cell % WORD_BITS;
    return word[0] >> shift | word[1] << 1 << (WORD_BITS - 1 - shift);
}

/* The first part that the cells from an anchor on do not match, or the count. */
static uint32_t find_mismatch(const shape *turned, side when, const se_label *cells) {
    se_label held[VARIABLES] = {SE_EMPTY};
    for (uint32_t i = 0; i < turned->part_count; i++) {
        const token wanted = turned->parts[i].sides[when];
        const se_label there = cells[turned->parts[i].offset];
        if (is_variable(wanted)) {
            se_label *earlier = &held[wanted - FIRST_VARIABLE];
            if (there < SE_FIRST_LABEL || (*earlier != SE_EMPTY && *earlier != there)) {
                return i;
            }
            *earlier = there;
        } else if (wanted != ANY && wanted != there) {
            return i;
        }
    }
    return turned->part_count;
}

/* Of the anchors in one word, those that match, though a variable may stand on two labels. */
static uint64_t match_word(const model *self, const shape *turned, side when, const bitboards *sets,
                           uint32_t word) {
    uint64_t anchors = turned->anchors[word];
    for (uint32_t i = 0; anchors != 0 && i < turned->part_count; i++) {
        const token wanted = turned->parts[i].sides[when];
        if (wanted != ANY) {
            anchors &= read_bits(sets, is_variable(wanted) ? self->other : (se_label)wanted,
                                 word * WORD_BITS + turned->parts[i].offset);
        }
    }
    return anchors;
}

/* ---- Fillings ---- */

static uint32_t count_contents(alphabet labels) {
    return labels.pieces + 1 + labels.has_wall;
}

uint32_t rewrite_count_fillings(const shape *turned, uint32_t variables, alphabet labels) {
    uint64_t count = 1;
    for (; variables != 0 && count <= MOST_FILLINGS; variables &= variables - 1) {
        count *= labels.pieces;
    }
    for (uint32_t i = 0; i < turned->overwritten && count <= MOST_FILLINGS; i++) {
        count *= count_contents(labels);
    }
    return count <= MOST_FILLINGS ? (uint32_t)count : MOST_FILLINGS + 1;
}

void rewrite_fill(const shape *turned, uint32_t variables, alphabet labels, uint32_t choice,
                  filling *filled) {
    for (; variables != 0; variables &= variables - 1, choice /= labels.pieces) {
        filled->variables[__builtin_ctz(variables)] =
            (se_label)(SE_FIRST_LABEL + choice % labels.pieces);
    }
    for (uint32_t i = 0; turned->overwritten > 0 && i < turned->part_count; i++) {
        if (turned->parts[i].sides[BEFORE] == ANY) {
            const uint32_t digit = choice % count_contents(labels);
            filled->overwritten[i] = (se_label)(digit == 0 || labels.has_wall ? digit : digit + 1);
            choice /= count_contents(labels);
        }
    }
}

static uint32_t lost_variables(const shape *turned) {
    return turned->variables[BEFORE] & ~turned->variables[AFTER];
}

static alphabet all_labels(const model *self) {
    return (alphabet){self->label_count - SE_FIRST_LABEL, !self->has_fixed_walls};
}

/* ---- Listing ---- */

/* With too many choices the list is given a length that no memory holds. That ends a search from
 * the goal, and leaves the others. */
static void add_choices(se_move_list *list, se_move placed, uint32_t choices) {
    if (choices > MOST_FILLINGS) {
        list->count = SIZE_MAX / 64;
        return;
    }
    for (se_move choice = 0; choice < choices; choice++) {
        se_add_move(list, choice << 32 | placed);
    }
}

static inline void list_matches(const model *self, side when, const se_label *cells,
                                se_move_list *list) {
    bitboards sets;
    make_bitboards(self, cells, &sets);
    for (uint32_t index = 0; index < self->shape_count; index++) {
        const shape *turned = &self->shapes[index];
        const uint32_t choices =
            when == BEFORE
                ? 1
                : rewrite_count_fillings(turned, lost_variables(turned), all_labels(self));
        for (uint32_t word = 0; turned->is_listed && word < self->word_count; word++) {
            for (uint64_t anchors = match_word(self, turned, when, &sets, word); anchors != 0;
                 anchors &= anchors - 1) {
                const uint32_t anchor = word * WORD_BITS + (uint32_t)__builtin_ctzll(anchors);
                if (!turned->repeats_variable[when] ||
                    find_mismatch(turned, when, cells + anchor) == turned->part_count) {
                    add_choices(list, placement(index, anchor), choices);
                }
            }
        }
    }
}

void rewrite_list_moves(const se_puzzle *puzzle, const void *position, se_move_list *list) {
    list_matches(model_of(puzzle), BEFORE, position, list);
}

void rewrite_list_unmoves(const se_puzzle *puzzle, const void *position, se_move_list *list) {
    list_matches(model_of(puzzle), AFTER, position, list);
}

/* ---- Making ---- */

static inline void replace(const shape *turned, side from, filling *filled, se_label *cells) {
    for (uint32_t i = 0; turned->variables[from] != 0 && i < turned->part_count; i++) {
        const token cell = turned->parts[i].sides[from];
        if (is_variable(cell)) {
            filled->variables[cell - FIRST_VARIABLE] = cells[turned->parts[i].offset];
        }
    }
    for (uint32_t i = 0; i < turned->part_count; i++) {
        cells[turned->parts[i].offset] = filled_label(turned, i, !from, filled);
    }
}

void rewrite_move(const se_puzzle *puzzle, void *position, se_move move) {
    filling filled;
    replace(shape_of(puzzle, move), BEFORE, &filled, (se_label *)position + anchor_of(move));
}

void rewrite_unmove(const se_puzzle *puzzle, void *position, se_move move) {
    const shape *turned = shape_of(puzzle, move);
    filling filled;
    rewrite_fill(turned, lost_variables(turned), all_labels(model_of(puzzle)),
                 (uint32_t)(move >> 32), &filled);
    replace(turned, AFTER, &filled, (se_label *)position + anchor_of(move));
}

bool rewrite_check_move(const se_puzzle *puzzle, const void *position, se_move move,
                        se_message *why) {
    const shape *turned = shape_of(puzzle, move);
    const se_label *cells = (const se_label *)position + anchor_of(move);
    const uint32_t index = find_mismatch(turned, BEFORE, cells);
    if (index == turned->part_count) {
        return true;
    }
    const part wrong = turned->parts[index];
    const se_label there = cells[wrong.offset];
    char name[CELL_NAME_SIZE];
    se_say(why, "cell %s has '%s', but %.*s needs ",
           rewrite_name_cell(&puzzle->start, anchor_of(move) + wrong.offset, name),
           puzzle->labels[there], turned->name_length, turned->name);
    if (!is_variable(wrong.sides[BEFORE])) {
        return se_say(why, "'%s' there", puzzle->labels[wrong.sides[BEFORE]]);
    }
    return there < SE_FIRST_LABEL ? se_say(why, "a piece there")
                                  : se_say(why, "the same label on each $%c",
                                           'a' + (int)(wrong.sides[BEFORE] - FIRST_VARIABLE));
}
