/* Partial goals, in which `?`, the wildcard, is a cell that may hold anything or nothing.
 * <slidengine/plugin.h> includes this. Since 1.1.
 *
 * A plugin needs no code for them, and its other members never see a wildcard. The engine sets it
 * up with completions, which are the whole goals that fill the wildcards in, and derives the goal
 * test, law, bound and solvers from those. `refine_partial` can do better. */
#ifndef SLIDENGINE_PARTIAL_H
#define SLIDENGINE_PARTIAL_H

#include <slidengine/shortcuts.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The wildcard of the puzzle that `refine_partial` and the members below are given. */
static inline se_label se_wildcard(const se_puzzle *puzzle) {
    return (se_label)(puzzle->label_count - 1);
}

/* What the engine knows of the length of a shortest solution. */
typedef struct se_proof se_proof;
struct se_proof {
    size_t size;       /* of this structure; test it before using a member that is newer than 1.1 */
    se_distance upper; /* the length of a known solution, or SE_NEVER */

    /* Says that no solution is shorter than `lower`. False means stop now. */
    bool (*raise_lower)(se_proof *proof, se_distance lower);
};

/* The members after `cells` start at zero. Their functions get the puzzle that `refine_partial`
 * got, with the `data` that it set and the `position_size` that `prepare` sets. */
typedef struct se_partial_goal {
    size_t size; /* of this structure; test it before setting a member that is newer than 1.1 */

    /* The goal's cells. A wildcard that can mean only one label may be replaced with it. */
    se_label *cells;

    /* The same moves are legal, with the same numbers, whichever labels the pieces have. Searches
     * then treat all pieces that the goal leaves out as alike. SE_BLIND_TO_LABELS implies it. */
    bool ignores_labels;

    /* Positions that `pack` alike are alike for this goal too. Default: `pack` is not used. */
    bool keeps_keys;

    /* Whether the plugin's `is_goal` would take the position for some completion. Default: its
     * board has the goal's label on every cell but the wildcards, and nothing beyond. */
    bool (*is_goal)(const se_puzzle *puzzle, const void *position);

    /* As se_plugin's. Default: the least of the completions' bounds, if there are few. */
    se_distance (*bound)(const se_puzzle *puzzle, const void *position);

    /* As se_plugin's. Default, and if it declines: a completion is solved, and the moves are cut
     * where they first meet the goal. */
    se_solver *solve;

    /* As in se_shortcuts, for a puzzle that `law` calls solvable. Default, and if it has no tiers:
     * the tuned searches of all the completions, if there are few. */
    const se_tuned_search *tuned;

    /* As se_plugin's. Default: the completions are asked, and must all be ruled out. */
    se_verdict (*law)(const se_puzzle *puzzle, se_message *why);

    /* Frees the `data` that `refine_partial` set, even if it failed. Default: free(). */
    void (*release)(se_puzzle *puzzle);

    /* An optimal search that runs before any other, from a start that is not a goal. On SE_FOUND it
     * has emitted a shortest solution, and SE_EXHAUSTED says that there is none. If it declines or
     * runs out of memory, the others go on from its lower bound. */
    se_outcome (*prove)(const se_puzzle *puzzle, se_host *host, se_proof *proof);

    /* As se_plugin's, whose own never see a partial goal. */
    const se_heuristic *heuristics;
} se_partial_goal;

#ifdef __cplusplus
}
#endif

#endif
