/* Distances to the goal from many positions of one game, whose optimum is known.
 *
 * Any position can be given to the optimal searches, bounded by what is known of it. They bring
 * their tables and tuned loops, but start afresh each time, so what they prove is remembered. Which
 * positions lie on shortest solutions can also be found all at once, by a sweep. Either way may be
 * far the quicker, so the two share the time. The answers are exact, and the same either way. */
#ifndef SE_CORE_QUESTIONS_DISTANCES_H
#define SE_CORE_QUESTIONS_DISTANCES_H

#include "core/questions/sweep.h"
#include "core/search/search.h"

typedef struct se_distance_range {
    se_distance least;
    se_distance most; /* SE_NEVER if there may be no way */
} se_distance_range;

/* It belongs to one thread at a time, and must stay where it is. */
typedef struct se_distances {
    const se_game *game;
    se_budget *budget;
    se_distance optimum;
    se_packer packer;
    unsigned char *key;
    void *followed;   /* a position along a solution */
    se_visited known; /* a visit's `depth` is its least distance, and its `parent` its most */
    se_error fault;   /* has a message once the plugin has contradicted itself */

    se_search *searches[2]; /* the next to try first; they may be the same */
    double search_seconds;  /* that one may take before the other has its turn */
    unsigned lacked_memory; /* so many searches in a row */

    se_sweep sweep;
    bool has_tried_sweep;
    double sweep_seconds; /* that it has been granted, and has not used */

    se_move_list nearer; /* see se_list_nearer_moves() */
    unsigned char *children;
    size_t child_capacity;
} se_distances;

/* `best` is a solution that was proved shortest. All these functions return false at a limit or a
 * fault. Clear it either way. */
bool se_distances_init(se_distances *self, const se_game *game, se_budget *budget,
                       const se_result *best);
void se_distances_clear(se_distances *self);

/* Sets the distance if it is remembered. */
bool se_has_distance(se_distances *self, const void *position, se_distance *distance);

/* Finds the distance of any position, within a range that is known to hold it. */
bool se_find_distance(se_distances *self, const void *position, se_distance_range range,
                      se_distance *distance);

/* For a position that `depth` moves lead to from the start: whether they begin a shortest solution.
 */
bool se_is_on_shortest(se_distances *self, const void *position, se_distance depth, bool *is_on);

/* For a position that is `depth` moves along a shortest solution, and not at its end: sets `nearer`
 * to the moves that carry one on, in the plugin's order. Of those that make the same board it has
 * the first. se_nearer_child() gives the positions that they make. */
bool se_list_nearer_moves(se_distances *self, const void *position, se_distance depth);

static inline void *se_nearer_child(const se_distances *self, size_t index) {
    return self->children + index * se_position_stride(self->game);
}

/* Finds a move that brings the goal nearer from any position at this distance, which is above 0.
 * It is quicker if the position is known to lie on a shortest solution. */
bool se_find_nearer_move(se_distances *self, const void *position, se_distance distance,
                         bool is_on_shortest, se_move *move);

#endif
