/* The positions of a partial goal packed in a word, and what each move does to their potential.
 *
 * The potential is the crossings to the goal less the crossings to the start. Each boundary's part
 * of it depends only on which wanted tiles lie past the boundary, and on the blank's side. So a
 * move changes one part, by at most 2, and both values are in a small table. */
#ifndef FIFTEEN_PARTIAL_GRAPH_H
#define FIFTEEN_PARTIAL_GRAPH_H

#include "partial.h"

enum { MOST_POSITION_BITS = 55, MOST_PACKED_TILES = 12 };

/* The blank's cell in the lowest field, and then each wanted tile's. */
typedef uint64_t packed;

/* Sets of wanted tiles, as seen from the blank. For each direction: those past the boundary that
 * such a move crosses, and then the one that it slides, if any. */
typedef uint16_t surroundings __attribute__((vector_size(2 * DIRECTIONS * sizeof(uint16_t))));

/* A move, by the blank's cell and the direction. */
typedef struct edge {
    uint32_t parts[2]; /* where its boundary's parts begin, for the blank before it and after */
    uint32_t flip;     /* the old cell XOR the new, of the blank and of the tile; 0 for no move */
} edge;

typedef struct graph {
    unsigned tiles;
    unsigned cell_bits;
    uint32_t cells;
    packed start;
    packed homes;        /* a goal, but for the blank */
    uint64_t blank_ends; /* a bit for each cell */
    uint64_t odd_cells;  /* an odd number of steps from the start's blank */

    /* By the tile that a move slides, and last for none: 1 in each field that it changes. */
    packed fields[MOST_PACKED_TILES + 1];
    edge edges[MOST_TRACKED_CELLS][DIRECTIONS];
    int8_t *parts;        /* by boundary, the blank's side, and the set of tiles past it */
    surroundings views[]; /* of tile 0 alone, by the blank's cell and the tile's */
} graph;

bool fits_graph(const se_puzzle *puzzle);

/* One block of the host's, or NULL. */
graph *make_graph(const se_puzzle *puzzle, se_host *host);

int potential_of(const graph *self, const se_puzzle *puzzle, packed position);

static inline uint32_t cell_in(const graph *self, packed position, unsigned field) {
    return (uint32_t)(position >> field * self->cell_bits) & ((1U << self->cell_bits) - 1);
}

/* Every move goes between an odd position and an even one. The start is even. */
static inline bool is_odd(const graph *self, packed position) {
    return self->odd_cells >> cell_in(self, position, 0) & 1;
}

static inline bool is_goal(const graph *self, packed position) {
    const uint32_t blank = cell_in(self, position, 0);
    return position == (self->homes | blank) && self->blank_ends >> blank & 1;
}

static inline const edge *edges_from(const graph *self, packed position) {
    return self->edges[cell_in(self, position, 0)];
}

static inline surroundings look_around(const graph *self, packed position) {
    const surroundings *views = self->views + (size_t)cell_in(self, position, 0) * self->cells;
    surroundings seen = {0};
    for (unsigned field = self->tiles; field > 0; field--) {
        seen += seen + views[cell_in(self, position, field)];
    }
    return seen;
}

/* Where there is no such move, these give the same position and 0. */
static inline packed after_move(const graph *self, packed position, surroundings seen,
                                direction going) {
    const unsigned tile = (unsigned)__builtin_ctz(seen[DIRECTIONS + going] | 1U << self->tiles);
    return position ^ self->fields[tile] * edges_from(self, position)[going].flip;
}

static inline int change_of_potential(const graph *self, packed position, surroundings seen,
                                      direction going) {
    const uint32_t *parts = edges_from(self, position)[going].parts;
    return self->parts[parts[1] + (seen[going] ^ seen[DIRECTIONS + going])] -
           self->parts[parts[0] + seen[going]];
}

#endif
