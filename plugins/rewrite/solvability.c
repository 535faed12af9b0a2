/* The laws that follow from counting, the simplest first. */
#include "effects.h"
#include "heuristic.h"

/* A long list of weights is cut here, to leave room for the rest of the sentence. */
enum { LONGEST_LIST = 400 };

typedef struct proof {
    const se_puzzle *puzzle;
    effects moves;
    int32_t *weights;
    se_message *why;
} proof;

/* ---- Saying a weighted total ---- */

static bool has_room(const proof *self) {
    return strlen(self->why->text) < LONGEST_LIST;
}

static void say_label(const proof *self, uint32_t index) {
    const model *rules = model_of(self->puzzle);
    const uint32_t label = self->moves.first_label + index;
    if (!self->moves.way.by_label && label == rules->other && label + 1 < rules->label_count) {
        se_say(self->why, label == SE_FIRST_LABEL ? "piece" : "piece that no move names");
    } else {
        se_say(self->why, "'%s'", self->puzzle->labels[label]);
    }
}

/* Says and clears the weight of a column, and of all that share its weight and label. */
static void say_term(const proof *self, uint32_t first) {
    const effects *moves = &self->moves;
    const int32_t weight = self->weights[first];
    se_say(self->why, "%d for each ", (int)weight);
    say_label(self, first % moves->labels);
    se_say(self->why, "%s", moves->way.by_cell ? " on" : "");
    for (uint32_t column = first; column + 1 < moves->columns && has_room(self);
         column += moves->labels) {
        if (self->weights[column] == weight && moves->way.by_cell) {
            char name[CELL_NAME_SIZE];
            se_say(self->why, " %s",
                   rewrite_name_cell(&self->puzzle->start, moves->cells[column / moves->labels],
                                     name));
        }
        self->weights[column] = self->weights[column] == weight ? 0 : self->weights[column];
    }
}

/* It uses the weights up. */
static void say_weights(const proof *self) {
    const uint32_t extra = self->moves.columns - 1;
    const char *joint = "count ";
    if (self->moves.has_order && self->weights[extra] != 0) {
        se_say(self->why, "count 1 for each swap of two cells");
        joint = ", and ";
    }
    for (uint32_t column = 0; column < extra; column++) {
        if (self->weights[column] != 0 && !has_room(self)) {
            se_say(self->why, " and so on");
            break;
        }
        if (self->weights[column] != 0) {
            se_say(self->why, "%s", joint);
            say_term(self, column);
            joint = ", and ";
        }
    }
}

/* ---- The laws ---- */

/* Whether the weights give a total that the goal needs raised, and that no move raises. */
static bool is_monotone(const proof *self) {
    const effects *moves = &self->moves;
    const int64_t start = weigh(moves, self->weights, moves->start);
    const int64_t goal = weigh(moves, self->weights, moves->goal);
    if (goal <= start || rewrite_most_gain(moves, self->weights) != 0) {
        return false;
    }
    int32_t sign = -1;
    for (uint32_t column = 0; column + 1 < moves->columns; column++) {
        sign = self->weights[column] > 0 ? 1 : sign;
    }
    for (uint32_t column = 0; column < moves->columns; column++) {
        self->weights[column] *= sign;
    }
    say_weights(self);
    const char *limit = sign > 0 ? "at least " : "at most ";
    se_say(self->why, ": no move %s that total, but it is %lld in the start and %s%lld in the goal",
           sign > 0 ? "raises" : "lowers", (long long)start * sign,
           moves->free_rows > 0 ? limit : "", (long long)goal * sign);
    return true;
}

static bool has_monotone_label(const proof *self) {
    const effects *moves = &self->moves;
    for (uint32_t column = 0; column < moves->labels; column++) {
        const int32_t change = moves->goal[column] - moves->start[column];
        if (change != 0) {
            rewrite_weigh_one(moves, column, change > 0 ? 1 : -1, self->weights);
            if (is_monotone(self)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_residue(const proof *self, uint8_t prime) {
    const effects *moves = &self->moves;
    if (!rewrite_find_residue(moves, prime, self->weights)) {
        return false;
    }
    const long long start = weigh(moves, self->weights, moves->start);
    const long long goal = weigh(moves, self->weights, moves->goal);
    say_weights(self);
    if (prime == 2) {
        se_say(self->why,
               ": no move changes whether that total is odd or even, but it is %s in the "
               "start and %s in the goal",
               start % 2 == 1 ? "odd" : "even", goal % 2 == 1 ? "odd" : "even");
    } else {
        se_say(self->why,
               ": moves change that total only by multiples of %d, but it is %lld in the start and "
               "%lld in the goal",
               prime, start, goal);
    }
    return true;
}

static bool has_any_residue(const proof *self) {
    return has_residue(self, 2) || has_residue(self, 3) || has_residue(self, 5);
}

static bool has_monotone_sum(const proof *self) {
    return rewrite_find_potential(&self->moves, self->weights) && is_monotone(self);
}

static bool rules_out(const se_puzzle *puzzle, counting way, se_message *why) {
    proof self = {.puzzle = puzzle, .why = why};
    if (rewrite_list_effects(puzzle, way, &self.moves)) {
        self.weights = malloc(self.moves.columns * sizeof *self.weights);
    }
    /* Weights by cell read more simply as a colouring, and others as a monotone count. */
    const bool is_proved = self.weights != NULL &&
                           (way.by_cell ? has_any_residue(&self) || has_monotone_sum(&self)
                                        : has_monotone_label(&self) || has_monotone_sum(&self) ||
                                              has_any_residue(&self));
    free(self.weights);
    rewrite_clear_effects(&self.moves);
    return is_proved;
}

se_verdict rewrite_solvability(const se_puzzle *puzzle, se_message *why) {
    const model *self = model_of(puzzle);
    const bool kinds_are_labels = self->label_count <= self->other + 1U;
    const bool is_ruled_out = rules_out(puzzle, (counting){.by_label = true}, why) ||
                              (!kinds_are_labels && rules_out(puzzle, (counting){0}, why)) ||
                              rewrite_find_dead_cell(puzzle, why) ||
                              rules_out(puzzle, (counting){.by_cell = true}, why) ||
                              (!kinds_are_labels && rules_out(puzzle, (counting){true, true}, why));
    return is_ruled_out ? SE_UNSOLVABLE : SE_UNDECIDED;
}

/* ---- Doubts ---- */

/* The first label that a shape needs, and that neither the start nor any move gives; or 0. */
static token find_missing_label(const shape *turned, const bool *is_given) {
    for (uint32_t i = 0; i < turned->part_count; i++) {
        const token needed = turned->parts[i].sides[BEFORE];
        if (is_piece(needed) && !is_variable(needed) && !is_given[needed]) {
            return needed;
        }
    }
    return SE_EMPTY;
}

static void find_given_labels(const model *self, bool is_given[MOST_KINDS]) {
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        is_given[kind_of(self, self->start.cells[cell])] = true;
    }
    for (const shape *turned = self->shapes; turned < self->shapes + self->shape_count; turned++) {
        for (uint32_t i = 0; i < turned->part_count; i++) {
            const token made = turned->parts[i].sides[AFTER];
            if (made < FIRST_VARIABLE && rewrite_gain(turned, made) > 0) {
                is_given[made] = true;
            }
        }
    }
}

/* A move that can never be made is likely a slip, and may be why there is no solution. */
bool rewrite_doubt(const se_puzzle *puzzle, const void *end, size_t index, se_message *why) {
    const model *self = model_of(puzzle);
    bool is_given[MOST_KINDS] = {false};
    if (end != NULL) {
        return false;
    }
    find_given_labels(self, is_given);
    for (const shape *ways = self->shapes; ways < self->shapes + self->shape_count; ways += WAYS) {
        const shape *turned = ways;
        while (turned < ways + WAYS - 1 && !turned->is_listed) {
            turned++;
        }
        const token missing = find_missing_label(turned, is_given);
        if ((turned->is_listed && missing == SE_EMPTY) || index-- > 0) {
            continue;
        }
        se_say(why, "the move %.*s can never be made, since ", ways->name_length, ways->name);
        if (turned->is_listed) {
            se_say(why,
                   "no '%s' is in the start and no move makes one; check its spelling, and the "
                   "spaces between cells",
                   puzzle->labels[missing]);
        } else {
            se_say(why, "it changes nothing, or fits nowhere on the board in the ways that it has");
        }
        return true;
    }
    return false;
}
