/* The greatest of three bounds. Each is some work that is left, over the most that one move does of
 * it: weighted counts of pieces, the travel of pieces, and the rewriting of cells. */
#include "heuristic.h"

#include "distances.h"
#include "effects.h"

enum { MOST_POTENTIALS = 8 };

/* A weighted count of the kinds, which a solution must raise to `goal`. */
typedef struct potential {
    int32_t weights[MOST_KINDS];
    int64_t goal;
    int64_t most_gain;
} potential;

typedef struct heuristic {
    potential potentials[MOST_POTENTIALS];
    uint32_t potential_count;
    travel pieces;
    rewrites cells;
    uint32_t *remoteness; /* for the estimate, by cell; NULL if no piece is ever taken off */
} heuristic;

/* ---- Setting up ---- */

static void add_potential(heuristic *self, const effects *moves, const int32_t *weights) {
    const int64_t most_gain = rewrite_most_gain(moves, weights);
    if (most_gain >= 0 && self->potential_count < MOST_POTENTIALS) {
        potential *added = &self->potentials[self->potential_count++];
        *added = (potential){.goal = weigh(moves, weights, moves->goal), .most_gain = most_gain};
        memcpy(added->weights + moves->first_label, weights, moves->labels * sizeof *weights);
    }
}

static bool is_changed(const effects *moves, uint32_t column) {
    uint32_t row = moves->free_rows;
    while (row < moves->rows && row_of(moves, row)[column] == 0) {
        row++;
    }
    return row < moves->rows;
}

/* The weights that are best for the start, and then single labels. */
static void find_potentials(const se_puzzle *puzzle, heuristic *self) {
    effects moves;
    int32_t weights[MOST_KINDS + 1];
    if (rewrite_list_effects(puzzle, (counting){0}, &moves) && moves.rows > moves.free_rows) {
        if (rewrite_find_potential(&moves, weights)) {
            add_potential(self, &moves, weights);
        }
        for (uint32_t i = 0; i < 2 * moves.labels && self->potential_count < MOST_POTENTIALS; i++) {
            if (is_changed(&moves, i / 2)) {
                rewrite_weigh_one(&moves, i / 2, i % 2 == 0 ? 1 : -1, weights);
                add_potential(self, &moves, weights);
            }
        }
    }
    rewrite_clear_effects(&moves);
}

static bool takes_pieces(const model *rules) {
    for (const shape *turned = rules->shapes; turned < rules->shapes + rules->shape_count;
         turned++) {
        if (turned->is_listed && rewrite_gain(turned, SE_EMPTY) > 0) {
            return true;
        }
    }
    return false;
}

/* Each cell's squared distance from the nearest piece of the goal. */
static void measure_remoteness(const model *rules, uint32_t *remoteness) {
    const int32_t width = (int32_t)rules->goal.width;
    const int32_t count = (int32_t)rules->cell_count;
    bool is_first = true;
    for (int32_t home = 0; home < count; home++) {
        const bool is_home = rules->goal.cells[home] >= SE_FIRST_LABEL;
        for (int32_t cell = 0; is_home && cell < count; cell++) {
            const int32_t across = cell % width - home % width;
            const int32_t down = cell / width - home / width;
            const uint32_t square = (uint32_t)(across * across + down * down);
            remoteness[cell] = is_first ? square : se_smaller(remoteness[cell], square);
        }
        is_first &= !is_home;
    }
}

bool rewrite_make_heuristic(se_puzzle *puzzle) {
    model *rules = puzzle->data;
    heuristic *self = rules->heuristic = calloc(1, sizeof *self);
    if (self == NULL) {
        return false;
    }
    if (rules->traits & SE_CHANGES_PIECES) {
        find_potentials(puzzle, self);
    }
    rewrite_measure_travel(rules, &self->pieces);
    if (!self->pieces.is_complete || !rules->has_fixed_walls) {
        rewrite_measure_rewrites(rules, &self->cells);
    }
    if (rules->wildcard == ANY && takes_pieces(rules)) {
        self->remoteness = calloc(rules->cell_count, sizeof *self->remoteness);
        if (self->remoteness == NULL) {
            return false;
        }
        measure_remoteness(rules, self->remoteness);
    }
    return true;
}

void rewrite_free_heuristic(heuristic *self) {
    if (self != NULL) {
        free(self->pieces.steps.entries);
        free(self->pieces.is_tracked);
        free(self->cells.steps.entries);
        free(self->remoteness);
        free(self);
    }
}

/* ---- The bounds ---- */

/* What is left to do, and the moves that it takes. */
typedef struct work {
    uint64_t amount;
    se_distance moves;
} work;

static se_distance moves_for(uint64_t amount, uint64_t per_move) {
    return amount == 0 ? 0 : per_move == 0 ? SE_NEVER : se_moves_for(amount, per_move);
}

static se_distance bound_counts(const model *rules, const se_label *cells) {
    const heuristic *self = rules->heuristic;
    int32_t counts[MOST_KINDS];
    se_distance most = 0;
    if (self->potential_count == 0) {
        return 0;
    }
    memset(counts, 0, (rules->other + 1U) * sizeof *counts);
    for (uint32_t cell = 0; cell < rules->cell_count; cell++) {
        counts[kind_of(rules, cells[cell])]++;
    }
    for (const potential *each = self->potentials; each < self->potentials + self->potential_count;
         each++) {
        int64_t left = each->goal;
        for (uint32_t kind = SE_WALL; kind <= rules->other; kind++) {
            left -= (int64_t)each->weights[kind] * counts[kind];
        }
        most = se_larger(most, moves_for(left > 0 ? (uint64_t)left : 0, (uint64_t)each->most_gain));
    }
    return most;
}

/* The table holds only for the start's pieces. A search from the goal may meet boards with more. */
static work bound_travel(const model *rules, const se_label *cells) {
    const travel *pieces = &rules->heuristic->pieces;
    uint32_t steps[MOST_KINDS];
    uint32_t tracked = 0;
    bool is_dead = false;
    work left = {0, 0};
    if (pieces->steps.entries == NULL) {
        return left;
    }
    memset(steps, 0, (rules->other + 1U) * sizeof *steps);
    for (uint32_t cell = 0; cell < rules->cell_count; cell++) {
        const uint16_t entry = *entry_at(pieces->steps, cell, cells[cell]);
        steps[kind_of(rules, cells[cell])] += entry;
        tracked += pieces->is_tracked[cells[cell]];
        is_dead |= entry == UNREACHED;
    }
    if (is_dead || tracked != pieces->tracked) {
        return (work){0, tracked == pieces->tracked ? SE_NEVER : 0};
    }
    for (uint32_t kind = SE_FIRST_LABEL; kind <= rules->other; kind++) {
        left.amount += steps[kind];
        left.moves = se_larger(left.moves, moves_for(steps[kind], pieces->most_moved_of[kind]));
    }
    left.moves = se_larger(left.moves, moves_for(left.amount, pieces->most_moved));
    return left;
}

static work bound_rewrites(const model *rules, const se_label *cells) {
    const rewrites *table = &rules->heuristic->cells;
    uint64_t amount = 0;
    uint32_t longest = 0;
    for (uint32_t cell = 0; table->steps.entries != NULL && cell < rules->cell_count; cell++) {
        const uint16_t entry = *entry_at(table->steps, cell, kind_of(rules, cells[cell]));
        amount += entry;
        longest = se_larger(longest, entry);
    }
    return (work){amount, longest == UNREACHED
                              ? SE_NEVER
                              : se_larger(longest, moves_for(amount, table->most_changed))};
}

se_distance rewrite_heuristic(const se_puzzle *puzzle, const void *position) {
    const model *rules = model_of(puzzle);
    return se_larger(se_larger(bound_counts(rules, position), bound_travel(rules, position).moves),
                     bound_rewrites(rules, position).moves);
}

bool rewrite_find_dead_cell(const se_puzzle *puzzle, se_message *why) {
    const model *rules = model_of(puzzle);
    const distance_table pieces = rules->heuristic->pieces.steps;
    const distance_table cells = rules->heuristic->cells.steps;
    for (uint32_t cell = 0; cell < rules->cell_count; cell++) {
        const se_label label = rules->start.cells[cell];
        char name[CELL_NAME_SIZE];
        if (pieces.entries != NULL && *entry_at(pieces, cell, label) == UNREACHED) {
            se_say(why,
                   "no moves can take the '%s' on cell %s to where the goal has a place for it",
                   puzzle->labels[label], rewrite_name_cell(&puzzle->start, cell, name));
            return true;
        }
        if (cells.entries != NULL && *entry_at(cells, cell, kind_of(rules, label)) == UNREACHED) {
            se_say(why, "no moves can turn the '%s' on cell %s into the goal's '%s'",
                   puzzle->labels[label], rewrite_name_cell(&puzzle->start, cell, name),
                   puzzle->labels[rules->goal.cells[cell]]);
            return true;
        }
    }
    return false;
}

/* ---- The estimate ---- */

/* The pairs of neighbouring cells of which just one has a piece. */
static uint32_t measure_outline(const model *rules, const se_label *cells) {
    const uint32_t width = rules->start.width;
    uint32_t outline = 0;
    for (uint32_t first = 0; first < rules->cell_count; first += width) {
        for (uint32_t cell = first; cell < first + width; cell++) {
            const bool is_full = cells[cell] >= SE_FIRST_LABEL;
            outline += is_full && (cell == first || cells[cell - 1] < SE_FIRST_LABEL);
            outline += is_full && (first == 0 || cells[cell - width] < SE_FIRST_LABEL);
        }
    }
    return 2 * outline;
}

/* Where pieces are taken off, all positions of a layer have the same bound. Those do best whose
 * pieces keep together, near the goal's. */
se_distance rewrite_estimate(const se_puzzle *puzzle, const void *position, uint32_t variant) {
    const model *rules = model_of(puzzle);
    const uint32_t *remoteness = rules->heuristic->remoteness;
    const se_label *cells = position;
    uint64_t total = bound_travel(rules, cells).amount + bound_rewrites(rules, cells).amount +
                     se_smaller(bound_counts(rules, cells), UINT16_MAX);
    if (remoteness != NULL) {
        total += (uint64_t)(2 + variant % 4) * measure_outline(rules, cells);
        for (uint32_t cell = 0; cell < rules->cell_count; cell++) {
            total += cells[cell] >= SE_FIRST_LABEL ? remoteness[cell] : 0;
        }
    }
    return se_moves_for(total, 1);
}
