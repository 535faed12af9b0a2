/* The searches, what each is given, and what it gives back. IDA* is in ida/.
 *
 * A search starts from a position that is not the goal. Its se_outcome means, here and everywhere:
 *
 *   SE_FOUND      the result has a solution, which is a shortest one unless the search says not
 *   SE_EXHAUSTED  what it was asked to search holds no solution
 *   SE_STOPPED    the budget ran out, or the bounds met
 *   SE_DECLINED   it does not apply to this game */
#ifndef SE_CORE_SEARCH_SEARCH_H
#define SE_CORE_SEARCH_SEARCH_H

#include "core/run/reporter.h"
#include "core/space/layers.h"

typedef struct se_problem {
    const se_game *game;
    se_budget *budget;
    bool is_subproblem; /* one of many small ones, not worth tables or subunits */
    bool is_solvable;   /* known to be, by the law or the group */

    /* For IDA*. Each may be NULL. */
    struct se_ida_progress *progress;     /* to resume from, and to keep up for a checkpoint */
    const struct se_ida_sharing *sharing; /* with other processes */
} se_problem;

/* It may serve several searches in turn, each of which starts with an empty solution and the bounds
 * that the others left. A search raises the lower bound as it goes, for poll hooks to read. */
typedef struct se_search_result {
    se_solution solution;
    se_bounds bounds;
    bool lacked_tables; /* tables that it had no time to build would have helped */
} se_search_result;

typedef se_outcome se_search(const se_problem *problem, se_search_result *result);

static inline se_search_result se_empty_result(se_budget *budget) {
    return (se_search_result){.solution.budget = budget, .bounds.upper = SE_NEVER};
}

/* Whether the budget lasts and the bounds differ. After SE_STOPPED, true means memory ran out. */
static inline bool se_search_can_go_on(const se_problem *problem, const se_search_result *result) {
    return se_budget_lasts(problem->budget) && result->bounds.lower < result->bounds.upper;
}

/* Once it has grown large, it goes on as A* if the plugin has `make_guide`. */
se_search se_search_bfs;

/* Declines if the plugin cannot go backward from the goal. */
se_search se_search_bidirectional;

/* On the plugin's `bound`. It searches the plugin's proxy if there is one. */
se_search se_search_astar;

/* The same, but it declines without a proxy. */
se_search se_search_astar_on_proxy;

/* As se_search_astar(), but off a proxy it stops once it has stored `most_positions`. */
se_outcome se_search_astar_within(const se_problem *problem, se_search_result *result,
                                  size_t most_positions);

/* Goes on from the newest of some forward layers that hold no goal, on the plugin's `bound_key`.
 * Afterwards the layers can only be cleared. */
se_outcome se_astar_from_layers(se_layers *layers, se_expander *expander, const void *guide,
                                se_search_result *result);

/* Runs an optimal search on the proxy, and translates its solution. What it proves of the proxy
 * holds for the puzzle. Declines if the puzzle has no proxy. */
se_outcome se_search_proxy(const se_problem *problem, se_search_result *result, se_search *search);

#endif
