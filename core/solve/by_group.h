/* The verdict on a game before any search for a solution: its law's, or else its group's. */
#ifndef SE_CORE_SOLVE_BY_GROUP_H
#define SE_CORE_SOLVE_BY_GROUP_H

#include "core/permutation/solver.h"

/* Whether the group of the moves proves the game unsolvable; if so, `why` says how. Without
 * SE_BLIND_TO_LABELS, the proof includes checking each move in each position, for which it may take
 * most of the time that is left. */
bool se_rule_out_by_group(const se_game *game, se_budget *budget, se_message *why);

/* The law of a searched game, and then that or, with SE_PERMUTES_CELLS, se_group_decide(). */
se_verdict se_decide(const se_game *game, se_group_solver **group, se_budget *budget,
                     se_message *why);

#endif
