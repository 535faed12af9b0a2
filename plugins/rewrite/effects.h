/* The state equation: what each move adds to and takes from some counts of pieces.
 *
 * Any solution's effects add up to the change from the start to the goal. Weights on the counts
 * under which they cannot do so prove that there is none. */
#ifndef PLUGINS_REWRITE_EFFECTS_H
#define PLUGINS_REWRITE_EFFECTS_H

#include "rewrite.h"

typedef struct counting {
    bool by_cell;  /* each cell has counts of its own, but a wildcard none */
    bool by_label; /* otherwise by kind */
} counting;

/* A matrix with a row for each effect. Its columns are the counts, in the order of their cells,
 * and then an extra one.
 *
 * In counts of the whole board the extra column counts the goal's wildcards that have been filled.
 * The first `free_rows`, which are no moves, each fill one with a label.
 *
 * In counts by cell where all pieces differ, it is the parity of their order, and holds only
 * modulo 2. */
typedef struct effects {
    counting way;
    se_label first_label;
    uint32_t labels;
    uint32_t *cells; /* that are counted */
    uint32_t columns;
    uint32_t rows;
    uint32_t free_rows;
    bool has_order;
    int16_t *entries;
    int32_t *start;
    int32_t *goal;
} effects;

static inline const int16_t *row_of(const effects *self, uint32_t row) {
    return self->entries + (size_t)row * self->columns;
}

/* False if it would be too large, and without memory. Clear it in either case. */
bool rewrite_list_effects(const se_puzzle *puzzle, counting way, effects *listed);
void rewrite_clear_effects(effects *self);

static inline int64_t weigh(const effects *self, const int32_t *weights, const int32_t *counts) {
    int64_t total = 0;
    for (uint32_t column = 0; column < self->columns; column++) {
        total += (int64_t)weights[column] * counts[column];
    }
    return total;
}

/* The most that one move adds to the weighted total, or 0. -1 if a free row adds to it. */
int64_t rewrite_most_gain(const effects *self, const int32_t *weights);

/* Gives one label a weight of 1 or -1, and the others none. For counts of the whole board. */
void rewrite_weigh_one(const effects *self, uint32_t column, int32_t sign, int32_t *weights);

/* These two set a weight for each column, or return false. They give up on a large matrix. */

/* simplex.c. Weights for which the total must rise by as many times the most gain as possible.
 * They are rounded, so use them only with rewrite_most_gain(). */
bool rewrite_find_potential(const effects *self, int32_t *weights);

/* modular.c. Weights for which no effect changes the total modulo a prime, but the goal's differs
 * from the start's. */
bool rewrite_find_residue(const effects *self, uint8_t prime, int32_t *weights);

#endif
