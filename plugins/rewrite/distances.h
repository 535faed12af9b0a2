/* Distances to the goal in two relaxations: each piece alone, and each cell alone. */
#ifndef PLUGINS_REWRITE_DISTANCES_H
#define PLUGINS_REWRITE_DISTANCES_H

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

/* These leave no table if there is no memory for it. */
void rewrite_measure_travel(const model *self, travel *measured);
void rewrite_measure_rewrites(const model *self, rewrites *measured);

#endif
