/* What an audit asks of a plugin, given a state graph whose distances have been measured. Each
 * returns false if it has ended the audit. */
#ifndef SE_CORE_AUDIT_GRAPH_CHECKS_H
#define SE_CORE_AUDIT_GRAPH_CHECKS_H

#include "core/audit/graph.h"

/* `bound` and `bound_from_start`. */
bool se_check_bounds(se_state_graph *graph);

/* Those, the named heuristics, the radius, the listed goals and the ranks. */
bool se_check_distances(se_state_graph *graph);

/* Each position will do as a start, and the law is right about it. */
bool se_check_law(se_state_graph *graph);

/* The optimal search, and the plugin's own solvers. */
bool se_check_solvers(se_state_graph *graph);

/* With a partial goal: the goal test and `ignores_labels` of `refine_partial`. */
bool se_check_refinement(const se_state_graph *graph);

/* Two threads at once get the answers that one does. */
bool se_check_threads(se_state_graph *graph);

/* What `doubt` says of each goal, and of an unsolvable start, is well-formed. */
bool se_check_doubts(const se_state_graph *graph);

/* Pieces of one `role` stand in for each other, and the `mapper` agrees with the engine. */
bool se_check_layouts(const se_state_graph *graph);

#endif
