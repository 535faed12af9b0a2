/* libslidengine: making a game's levels, since 1.1. The rules of <slidengine/engine.h> hold here.
 */
#ifndef SLIDENGINE_LEVELS_H
#define SLIDENGINE_LEVELS_H

#include <slidengine/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Only the library makes one, so later releases may add to its end. It and all that it points to
 * last only during the call that gets it. */
typedef struct se_level {
    const se_game *game;
    uint64_t number;    /* from 0 */
    const char *method; /* "anneal", "census" or "climb" */
    se_distance length; /* the proved optimum */
    /* The first shortest one, as se_listed_solution() gives it; NULL if a limit came first. */
    const char *solution;

    /* Its difficulty. A figure that is not known is 0, NULL or SE_NEVER, by its type. */
    uint64_t positions;    /* that the start can reach, as se_explore() counts them */
    const char *solutions; /* the shortest ones, as se_solution_count() gives it */
    se_distance pieces;    /* that every shortest solution moves */
    se_distance setbacks;  /* the fewest moves of a shortest solution that raise the heuristic */
} se_level;

enum { SE_MOST_LEVELS = 10000 };

/* What se_make_levels() is to make. Later releases add to its end. */
typedef struct se_level_order {
    size_t size; /* sizeof(se_level_order) */
    uint64_t seed;
    uint64_t count; /* at most SE_MOST_LEVELS */

    /* Varies the pieces that the goal does not ask for. No level can then be reached from another,
     * and none has a piece that could be removed without changing its length, unless allowed. */
    bool has_new_layouts;
    bool allows_spare_pieces;

    bool has_length; /* each is from `shortest` to `longest` */
    se_distance shortest;
    se_distance longest;
    bool is_graded;  /* with a length: they rise evenly from the one to the other */
    bool is_hardest; /* with no length: the longest that it finds, and the longest first */

    /* For all the levels. With 0, the search ends when it has long found nothing. */
    double seconds;

    /* Gets the levels in order, on the caller's thread, when the search has ended. Returning false
     * ends the work. */
    bool (*take)(void *context, const se_level *level);
    void *context;
} se_level_order;

/* Makes levels with the model's board, rules and goal. No two are the same up to relabelling,
 * turning or mirroring. Unless a limit ends the search, they are the same on any machine, with any
 * number of threads. Gives valid; error; or unknown after the levels that were found, and its
 * reason says which are missing. For the hardest, the time limit is the usual end, and gives valid.
 */
SE_EXPORT void se_make_levels(const se_game *model, const se_level_order *order, se_result *result);

#ifdef __cplusplus
}
#endif

#endif
