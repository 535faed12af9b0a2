/* libslidengine: questions beyond one solution, since 1.1. The rules of <slidengine/engine.h> hold
 * here. What a result or grading gives out lasts until it is cleared, and the writers of
 * <slidengine/formats.h> include it. */
#ifndef SLIDENGINE_QUESTIONS_H
#define SLIDENGINE_QUESTIONS_H

#include <slidengine/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- All shortest solutions. Two are the same if they pass through the same boards ---- */

/* As se_solve(), and then counts the shortest solutions, lists up to `most_listed` of them, or
 * both. The limits are for all of it, and one that is reached gives unknown, with neither moves,
 * count nor list. The strategy, by default "optimal", must be one that proves the optimum, and
 * there can be no checkpoint. */
SE_EXPORT void se_solve_all(const se_game *game, const se_solve_options *options, bool counts,
                            size_t most_listed, se_result *result);

/* The count in decimal digits, which may be any number of them. NULL if the result has none. */
SE_EXPORT const char *se_solution_count(const se_result *result);

/* A listed solution, from 0, in the form of the result's `words`; NULL after the last. They are
 * the first in the order in which the plugin lists moves. */
SE_EXPORT const char *se_listed_solution(const se_result *result, size_t index);

/* ---- The group of the moves ---- */

/* Of a game with SE_PERMUTES_CELLS, after se_check() or se_explore(): how many permutations the
 * moves can make, and how many boards the start can reach, which is fewer where like pieces can
 * change places. Each is exact, in decimal digits, or NULL if it is not known. */
SE_EXPORT const char *se_group_order(const se_result *result);
SE_EXPORT const char *se_group_positions(const se_result *result);

/* ---- The hardest start ---- */

/* As se_explore(), but the census is by distance to the goal, and leaves out what cannot get there.
 * So its farthest positions are the hardest starts. Gives explored, unknown, or unsolvable if no
 * position that it covers is a goal. */
SE_EXPORT void se_explore_hardest(const se_game *game, const se_solve_options *limits,
                                  size_t most_farthest, se_result *result);

/* The positions that such a census covers. */
typedef enum se_coverage {
    SE_NOT_TO_GOAL, /* the result has no such census */
    SE_ALL_POSITIONS,
    /* Those that the start can reach: for rigid blocks, and wherever the plugin gives no way to
     * find the others. */
    SE_REACHABLE_POSITIONS
} se_coverage;

SE_EXPORT se_coverage se_census_coverage(const se_result *result);

/* A puzzle from one of the hardest starts to the game's goal. The caller frees it. */
SE_EXPORT se_game *se_hardest_game(const se_game *game, const se_census *census, size_t index,
                                   se_error *error);

/* Whether that puzzle takes as many moves as the census's greatest distance. It may not if a piece
 * hides a floor mark in both of its boards, and this then searches. */
SE_EXPORT bool se_hardest_length_holds(const se_game *game, const se_census *census,
                                       const se_game *hardest);

/* ---- Marking many answers to one puzzle ---- */

/* It keeps the optimum, and the distances that it has found, from answer to answer. Threads may
 * share one, and then take turns. */
typedef struct se_marker se_marker;

/* Finds the optimum. The time limit, by default 10 s, is for that and again for each answer; the
 * strategy is ignored. The game must outlive the marker. NULL without memory. */
SE_EXPORT se_marker *se_marker_new(const se_game *game, const se_solve_options *options);
SE_EXPORT void se_marker_free(se_marker *marker);

/* The result of the search for the optimum. It lasts as long as the marker. */
SE_EXPORT const se_result *se_marker_best(const se_marker *marker);

/* As se_grade(), for a replay on the marker's game. Without `wants_all_wastes` it stops at the
 * first move that wasted distance. */
SE_EXPORT void se_mark(se_marker *marker, const se_result *played, bool wants_all_wastes,
                       se_grading *grading);

/* A move that wastes nothing, to make in place of one of a grading's wastes, as a word. NULL if the
 * goal had already been reached, or a limit came first. */
SE_EXPORT const char *se_better_move(const se_grading *grading, size_t waste);

#ifdef __cplusplus
}
#endif

#endif
