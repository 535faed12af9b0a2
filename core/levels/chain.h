/* A chain of layouts, each a small change of the last, that tends toward a greater radius: the
 * length of the hardest position that a layout can reach. It is the Metropolis algorithm, but a
 * layout that the chain has mapped before is not taken again. */
#ifndef SE_CORE_LEVELS_CHAIN_H
#define SE_CORE_LEVELS_CHAIN_H

#include "core/levels/mapper.h"

enum { SE_CHAIN_SAMPLES = 16, SE_LANDMARK_SLOTS = 1 << 16 };

/* A layout and its radius. */
typedef struct se_peak {
    se_label layout[SE_MOST_LAYOUT_CELLS];
    se_distance radius; /* SE_NEVER while there is none */
} se_peak;

typedef struct se_layout_chain {
    se_layout_map map; /* first, so that `pass_landmark` can find the rest */
    se_random random;
    uint64_t work; /* as se_mapping_work() */

    /* The layout in hand. The next is a change of one of these positions of it. */
    se_label samples[SE_CHAIN_SAMPLES][SE_MOST_LAYOUT_CELLS];
    se_distance radius; /* SE_NEVER until the first step is taken */
    size_t positions;

    se_peak best;
    uint64_t idle_steps; /* since the best */

    /* Of the layouts of the present round that have at least some radius: the best, and any. */
    se_distance least_noted;
    uint64_t noted;
    se_peak recent;
    se_peak drawn;

    uint32_t landmarks[SE_LANDMARK_SLOTS]; /* the last that fell into each slot */
} se_layout_chain;

/* Solvable layouts with few pieces, from which chains begin. */
typedef struct se_origins {
    se_label layouts[SE_CHAIN_SAMPLES][SE_MOST_LAYOUT_CELLS];
    bool are_bare; /* otherwise they are the model's start or goal, and are not filled up */
} se_origins;

/* Both return false at a limit. */
bool se_find_origins(se_origins *origins, se_mapper *mapper);
bool se_chain_step(se_layout_chain *chain, const se_origins *origins, se_mapper *mapper);

/* Sets the work to 0. */
void se_begin_round(se_layout_chain *chain, se_distance least_noted);

/* Forgets all but the stream of random numbers and the work. */
void se_restart_chain(se_layout_chain *chain);

#endif
