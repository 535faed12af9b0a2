/* The admissible heuristic, and an estimate for the searches that prove nothing. */
#ifndef PLUGINS_REWRITE_HEURISTIC_H
#define PLUGINS_REWRITE_HEURISTIC_H

#include "rewrite.h"

enum { UNREACHED = UINT16_MAX };

/* A distance for each cell and what may stand on it. */
typedef struct distance_table {
    uint16_t *entries; /* NULL if the table does not apply, or would be too large */
    uint32_t stride;
} distance_table;

static inline uint16_t *entry_at(distance_table table, uint32_t cell, uint32_t label) {
    return &table.entries[(size_t)cell * table.stride + label];
}

/* The moves that a lone piece needs to get to where the goal may have it. Only labels whose number
 * no move changes have entries above 0. */
typedef struct travel {
    distance_table steps; /* by label */
    bool is_complete;     /* all labels are tracked */
    bool *is_tracked;     /* by label */
    uint32_t tracked;     /* how many such pieces the start has */
    uint32_t most_moved;  /* of them, by one move */
    uint32_t most_moved_of[MOST_KINDS];
} travel;

/* The moves that must change a cell before it is as in the goal. */
typedef struct rewrites {
    distance_table steps; /* by kind */
    uint32_t most_changed;
} rewrites;

/* distances.c. They leave no table if there is no memory for it. */
void rewrite_measure_travel(const model *self, travel *measured);
void rewrite_measure_rewrites(const model *self, rewrites *measured);

/* heuristic.c. The first sets the model's `heuristic`, and is false without memory. */
bool rewrite_make_heuristic(se_puzzle *puzzle);
void rewrite_free_heuristic(struct heuristic *self);
se_distance rewrite_heuristic(const se_puzzle *puzzle, const void *position);
se_distance rewrite_estimate(const se_puzzle *puzzle, const void *position, uint32_t variant);

/* Whether the tables rule the start out. */
bool rewrite_find_dead_cell(const se_puzzle *puzzle, se_message *why);

#endif
