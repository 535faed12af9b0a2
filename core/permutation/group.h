/* The group of a game's moves, as it acts on one board, whose labels may repeat.
 *
 * With like labels many members may do, and one is found by backtrack search of the stabiliser
 * chain. The board's stabiliser, the members that leave it looking the same, is found first in the
 * same way, and then only the least member of each of its cosets is tried (Sims, 1971). */
#ifndef SE_CORE_PERMUTATION_GROUP_H
#define SE_CORE_PERMUTATION_GROUP_H

#include "core/base/random.h"
#include "core/permutation/chain.h"

typedef struct se_group {
    se_budget *budget;
    const se_board *board;
    se_label wildcard;     /* of the board, or SE_WALL for none */
    se_permutations moves; /* on the cells that move, in the order of the chain's base */
    se_stabiliser_chain chain;
    bool is_proved; /* the chain is known to hold the whole group */

    se_permutations stabiliser; /* generators, on the same points */
    size_t stabiliser_capacity;
    bool has_whole_stabiliser;
    unsigned *like_counts; /* by level: the length of the stabiliser's basic orbit */

    /* For the search. */
    se_point *leaders; /* by point: the last level whose orbit of that kind has it, or itself */
    se_point *orbits;  /* by level: the points, with those of an orbit of the level together */
    se_point *stack;
    uint32_t *counts; /* by label; zero between uses */
    uint64_t work;
} se_group;

/* `board` is the game's start or goal. A chain that need not be proved is much quicker, and all but
 * surely whole. False if the moves are not fixed permutations of up to SE_MOST_CHAIN_POINTS cells,
 * if the proof would take more than a few seconds, and at a limit. Clear the group either way. */
bool se_group_init(se_group *group, const se_game *game, const se_board *board, bool must_prove,
                   se_budget *budget);
void se_group_clear(se_group *group);

/* Finds the stabiliser, or as much of it as a fraction of a second allows. False at a limit. */
bool se_group_find_stabiliser(se_group *group);

/* After that: whether some member takes `start` to the board. If so, `sources` gets, for each
 * point, the one whose piece it takes there. SE_UNDECIDED if the search is too long or the chain is
 * not proved, and at a limit. */
se_verdict se_group_match(se_group *group, const se_label *start, se_point *sources);

/* Moves the pieces of a board by a uniformly random member. The draw depends on the group and
 * `random` alone, and not on how the chain was made. */
void se_group_scramble(se_group *group, se_label *cells, se_random *random);

/* With SE_PERMUTES_CELLS: gives a result what se_group_order() and se_group_positions() tell, as
 * far as that is found within the time, which may be 0 for no limit. */
void se_measure_group(const se_game *game, double seconds, se_result *result);

#endif
