/* What the shapes let the engine assume. */
#include "rewrite.h"

int32_t rewrite_gain(const shape *turned, token cell) {
    int32_t gain = 0;
    for (uint32_t i = 0; i < turned->part_count; i++) {
        gain += (turned->parts[i].sides[AFTER] == cell) - (turned->parts[i].sides[BEFORE] == cell);
    }
    return gain;
}

/* Variables are paired as they are first met. 0 is one that has no partner yet. */
typedef struct renaming {
    token to[VARIABLES];
    token from[VARIABLES];
} renaming;

static bool can_rename(renaming *names, token one, token other) {
    if (!is_variable(one) || !is_variable(other)) {
        return one == other;
    }
    token *to = &names->to[one - FIRST_VARIABLE];
    token *from = &names->from[other - FIRST_VARIABLE];
    if (*to == 0 && *from == 0) {
        *to = other;
        *from = one;
    }
    return *to == other;
}

bool rewrite_are_alike(const shape *one, side from, const shape *other) {
    if (!other->is_listed || one->width != other->width || one->height != other->height ||
        one->part_count != other->part_count) {
        return false;
    }
    renaming names = {{0}, {0}};
    for (uint32_t i = 0; i < one->part_count; i++) {
        const part a = one->parts[i];
        const part b = other->parts[i];
        if (a.offset != b.offset || !can_rename(&names, a.sides[from], b.sides[BEFORE]) ||
            !can_rename(&names, a.sides[!from], b.sides[AFTER])) {
            return false;
        }
    }
    return true;
}

static bool has_inverse(const model *self, const shape *turned) {
    uint32_t i = 0;
    while (i < self->shape_count && !rewrite_are_alike(turned, AFTER, &self->shapes[i])) {
        i++;
    }
    return i < self->shape_count;
}

/* The traits that one shape leaves, of those that do not depend on the boards. */
static uint32_t judge_shape(const model *self, const shape *turned) {
    uint32_t traits = SE_SHUFFLES | SE_BLIND_TO_LABELS | SE_MOVES_ONE_PIECE;
    uint32_t pieces = 0;
    for (uint32_t i = 0; i < turned->part_count; i++) {
        const token before = turned->parts[i].sides[BEFORE];
        pieces += is_piece(before);
        if (rewrite_gain(turned, before) != 0) {
            traits = 0;
        } else if (is_piece(before) && (!is_variable(before) || turned->repeats_variable[BEFORE])) {
            traits &= SE_SHUFFLES;
        }
    }
    traits &= pieces == 1 ? traits : ~(uint32_t)SE_MOVES_ONE_PIECE;
    return traits | (has_inverse(self, turned) ? SE_REVERSIBLE : 0);
}

/* Whether the start's pieces can be laid out as the goal asks. False without memory too. */
static bool goal_has_same_pieces(const model *self) {
    uint32_t *left = calloc(self->label_count, sizeof *left);
    bool are_enough = left != NULL;
    for (uint32_t cell = 0; are_enough && cell < self->cell_count; cell++) {
        left[self->start.cells[cell]]++;
    }
    for (uint32_t cell = 0; are_enough && cell < self->cell_count; cell++) {
        are_enough = self->goal.cells[cell] == self->wildcard || left[self->goal.cells[cell]]-- > 0;
    }
    free(left);
    return are_enough;
}

uint32_t rewrite_find_traits(const se_puzzle *puzzle) {
    const model *self = model_of(puzzle);
    uint32_t traits = SE_REVERSIBLE;
    if (self->has_fixed_walls && goal_has_same_pieces(self)) {
        traits |= SE_SHUFFLES | SE_BLIND_TO_LABELS | SE_MOVES_ONE_PIECE;
    }
    for (uint32_t i = 0; traits != 0 && i < self->shape_count; i++) {
        traits &= self->shapes[i].is_listed ? judge_shape(self, &self->shapes[i]) : traits;
    }
    return traits & SE_SHUFFLES ? traits : traits | SE_CHANGES_PIECES;
}

static bool carries(const shape *turned, se_label label) {
    uint32_t i = 0;
    while (i < turned->part_count &&
           (turned->parts[i].sides[BEFORE] != label || turned->parts[i].target == NO_PART)) {
        i++;
    }
    return i < turned->part_count && rewrite_gain(turned, label) == 0;
}

se_label rewrite_find_hero(const model *self) {
    for (se_label label = SE_FIRST_LABEL; label < self->other; label++) {
        uint32_t count = 0;
        for (uint32_t cell = 0; cell < self->cell_count; cell++) {
            count += self->start.cells[cell] == label;
        }
        bool makes_all = count == 1;
        for (uint32_t i = 0; makes_all && i < self->shape_count; i++) {
            makes_all = !self->shapes[i].is_listed || carries(&self->shapes[i], label);
        }
        if (makes_all) {
            return label;
        }
    }
    return SE_EMPTY;
}
