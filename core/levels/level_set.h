/* The levels that have been found for an order, and which are still wanted. */
#ifndef SE_CORE_LEVELS_LEVEL_SET_H
#define SE_CORE_LEVELS_LEVEL_SET_H

#include "core/game/game.h"

#include <slidengine/levels.h>

/* It owns what it points to, on the heap. Zeroed, it is no level. */
typedef struct se_found_level {
    char *description; /* of its game */
    se_level facts;    /* without `game` and `number` */

    /* Two levels clash if they have one form, or if one has the other's among its `reach`. */
    uint64_t form;
    uint64_t *reach; /* sorted by se_compare_forms() */
    size_t reach_count;
} se_found_level;

void se_found_level_clear(se_found_level *level);

int se_compare_forms(const void *left, const void *right);

/* Threads may read it while none changes it. */
typedef struct se_level_set {
    se_level_order order; /* with lengths, whether or not it was given them */
    se_budget *budget;
    se_found_level *slots; /* one for each level of the order, in that order */
    size_t filled;
    se_distance longest_seen; /* in any search, whether or not it became a level */
    bool is_exhaustive;       /* every position of the order's lengths was there to be drawn */
    double last_report;
} se_level_set;

/* Returns false without memory; clear it either way. */
bool se_level_set_init(se_level_set *set, const se_level_order *order, se_budget *budget);
void se_level_set_clear(se_level_set *set);

static inline bool se_is_slot_open(const se_level_set *set, size_t slot) {
    return set->slots[slot].description == NULL;
}

/* The hardest can always be bettered. */
static inline bool se_wants_more_levels(const se_level_set *set) {
    return set->order.is_hardest || set->filled < set->order.count;
}

se_distance se_graded_length(const se_level_order *order, size_t slot);

/* The greatest length up to `most` that the set has room for, or SE_NEVER. */
se_distance se_longest_wanted(const se_level_set *set, se_distance most);

/* Whether it would take a level, which needs only its length, form and reach so far. */
bool se_takes_level(const se_level_set *set, const se_found_level *level);

/* Moves the level into the set, or else clears it. Among the hardest, it displaces the shorter ones
 * that it clashes with. */
bool se_offer_level(se_level_set *set, se_found_level *level);

/* Tells the listener how many there are and the longest, if that is due. */
void se_report_levels(se_level_set *set);
void se_end_reports(const se_level_set *set);

#endif
