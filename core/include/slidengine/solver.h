/* For a plugin that solves its own puzzles. <slidengine/plugin.h> includes this. */
#ifndef SLIDENGINE_SOLVER_H
#define SLIDENGINE_SOLVER_H

#include <slidengine/puzzle.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a solvability test says. */
typedef enum se_verdict { SE_UNDECIDED, SE_SOLVABLE, SE_UNSOLVABLE } se_verdict;

/* How a search for a solution ended. */
typedef enum se_outcome {
    SE_FOUND,     /* the moves have been given to `emit` */
    SE_EXHAUSTED, /* proved: there is no solution (for a unit: none within its bound) */
    SE_STOPPED,   /* the host said to stop, or refused memory */
    SE_DECLINED   /* the strategy does not apply to this puzzle; the message says why */
} se_outcome;

struct se_table_spec; /* in shortcuts.h */

/* What the engine offers a solver. A host belongs to the thread that was given it. */
typedef struct se_host se_host;
struct se_host {
    size_t size; /* of this table; test it before using a member that is newer than release 1.0 */

    /* Counts `nodes` more positions looked at. False means stop now. Call it every millisecond or
     * so, and once at the end. */
    bool (*keep_going)(se_host *host, uint64_t nodes);

    /* Uninitialised memory, aligned to 64 bytes and counted against the user's limit. NULL means
     * that the limit is reached. Release it all before returning; `release` takes NULL too. */
    void *(*allocate)(se_host *host, size_t bytes);
    void (*release)(se_host *host, void *memory);

    /* Appends a move to the solution. False means stop now. */
    bool (*emit)(se_host *host, se_move move);

    /* Names the moves emitted from here on, for people. The text is copied. */
    void (*stage)(se_host *host, const char *name);

    /* Calls `task` once for each index below `count`, on as many threads as are free. Returns
     * false if a limit ended the work early. Tasks must not use `host`. */
    bool (*parallel)(se_host *host, size_t count, void (*task)(void *context, size_t index),
                     void *context);

    /* Reports the share, 0 to 1, of a table that has been built. */
    void (*progress)(se_host *host, double share);

    /* -- Newer than release 1.0 -- */

    /* A read-only table from the engine's cache, which outlasts the puzzle. If it is not there,
     * `build` is called with this `spec` to fill it, as for se_tuned_search. With `build_seconds` 0
     * it is kept in memory only. NULL at a limit. Give back any other before returning. */
    const void *(*borrow_table)(se_host *host, const struct se_table_spec *spec,
                                bool (*build)(const struct se_table_spec *spec, void *table,
                                              se_host *host));
    void (*return_table)(se_host *host, const void *table);
};

/* Emits moves from the start to the goal. It is never called on a puzzle that `law` rules out. The
 * engine replays the moves, and calls them optimal only if they meet the plugin's admissible
 * heuristic, `bound`. */
typedef se_outcome se_solver(const se_puzzle *puzzle, se_host *host, se_message *why);

/* No plugin may take these names. It keeps any other, even if a later engine has it too. */
#define SE_ENGINE_STRATEGIES "auto", "optimal", "fast", "bfs", "two-ended", "astar", "idastar"

enum { SE_MOST_STRATEGIES = 32 };

/* A way of solving that the plugin adds, chosen by `--strategy NAME`. */
typedef struct se_strategy {
    const char *name;
    const char *help;
    se_solver *solve;
} se_strategy;

enum { SE_MOST_HEURISTICS = 32, SE_MEMO_SIZE = 64 };

/* An admissible heuristic with a name, chosen by `--heuristic NAME`. It is asked only about
 * positions that the start can reach. Each has a `memo`: SE_MEMO_SIZE bytes, aligned for any type,
 * in which the heuristic may keep what `update` needs. */
typedef struct se_heuristic {
    const char *name; /* lower case, digits and '-'; not "none" or "bound" */
    const char *help;

    /* As se_plugin's `bound`. `data` is what `open` gave, and is read-only. */
    se_distance (*bound)(const se_puzzle *puzzle, const void *data, const void *position,
                         void *memo);

    /* The rest is optional. */

    /* Refuses a puzzle for which it would not be admissible, and says why. */
    bool (*applies)(const se_puzzle *puzzle, se_message *why);

    /* Makes `data`, one block from the host's `allocate`, or NULL at a limit. After the search the
     * engine releases it, and returns the tables borrowed here, at most SE_MOST_TABLES. */
    void *(*open)(const se_puzzle *puzzle, se_host *host);

    /* Exactly what `bound` would give for `child`, to which `move` has led from `parent`, but
     * faster. `memo` arrives as a copy of the parent's, whose value was not SE_NEVER. */
    se_distance (*update)(const se_puzzle *puzzle, const void *data, const void *parent,
                          se_move move, const void *child, void *memo);

    const void *reserved;
} se_heuristic;

#ifdef __cplusplus
}
#endif

#endif
