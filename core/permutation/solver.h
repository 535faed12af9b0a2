/* Deciding and solving any game whose moves are fixed permutations, by its group alone. */
#ifndef SE_CORE_PERMUTATION_SOLVER_H
#define SE_CORE_PERMUTATION_SOLVER_H

#include "core/permutation/group.h"

/* What is known of a solvable game. */
typedef struct se_group_solver {
    const se_game *game;
    se_budget *budget; /* which its memory is counted in */
    double log_order;
    double stabiliser_log_order;
    se_permutations stabiliser;             /* of the goal, on the cells that move */
    se_point sources[SE_MOST_CHAIN_POINTS]; /* of the piece for each of those points */
} se_group_solver;

/* The verdict is exact unless it is SE_UNDECIDED. SE_SOLVABLE sets `*solver`, and SE_UNSOLVABLE
 * gives a reason. The game is the written one, whose goal may have wildcards. */
se_verdict se_group_decide(se_group_solver **solver, const se_game *game, se_budget *budget,
                           se_message *why);

/* It takes NULL too. */
void se_group_solver_free(se_group_solver *solver);

/* As se_shortcuts' `approximate`. */
se_outcome se_group_solve(const se_group_solver *solver, uint32_t effort, se_solution *solution);

#endif
