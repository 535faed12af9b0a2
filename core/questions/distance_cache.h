/* Exact distances from any positions that a game's start can reach, asked for one by one.
 *
 * Each is searched for, and what the searches prove is remembered. A small game is mapped whole,
 * once searching has cost as much as that does. Memory stays within a fixed bound. */
#ifndef SE_CORE_QUESTIONS_DISTANCE_CACHE_H
#define SE_CORE_QUESTIONS_DISTANCE_CACHE_H

#include "core/questions/distances.h"
#include "core/space/distance_map.h"

/* It belongs to one thread at a time, and must stay where it is. Zero all but the first two. */
typedef struct se_distance_cache {
    const se_game *game;
    se_budget *budget; /* the caller sets its deadline for each question */

    bool has_checked_start;
    bool is_unsolvable; /* the start is, and so is all that it reaches */

    bool has_searches;
    se_distances searches;

    bool has_map;
    se_distance_map map;
    double search_seconds;  /* in all */
    double mapping_seconds; /* that the last attempt at the map was given; infinite to make none */
} se_distance_cache;

void se_distance_cache_clear(se_distance_cache *self);

/* False if it takes a search. */
bool se_recall_distance(se_distance_cache *self, const void *position, se_distance *distance);

/* Sets `move` too, to one that begins a shortest solution, if there is one. Gives solved,
 * unsolvable, or unknown or error with the reason. */
se_status se_seek_distance(se_distance_cache *self, const void *position, se_distance *distance,
                           se_move *move, se_error *reason);

#endif
