/* The verdict on a game before any search for a solution: its law's, or else its group's. */
#ifndef SE_CORE_SOLVE_BY_GROUP_H
#define SE_CORE_SOLVE_BY_GROUP_H

#include "core/permutation/solver.h"

/* For a searched game; SE_UNSOLVABLE comes with a reason. With SE_PERMUTES_CELLS it may set
 * `*group`, as se_group_decide() does. Without SE_BLIND_TO_LABELS, the group's proof includes
 * checking each move in each position, for which it may take most of the time that is left. */
se_verdict se_decide(const se_game *game, se_group_solver **group, se_budget *budget,
                     se_message *why);

#endif
