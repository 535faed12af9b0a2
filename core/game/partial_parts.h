/* What the files behind partial.h share. The members of the table get a puzzle whose `data` is an
 * se_partial. */
#ifndef SE_CORE_GAME_PARTIAL_PARTS_H
#define SE_CORE_GAME_PARTIAL_PARTS_H

#include "core/game/completions.h"
#include "core/game/prepare.h"
#include "core/plugin/module.h"

enum { SE_MOST_KEPT = 32, SE_MOST_TUNED = 8 };

typedef struct se_partial {
    se_plugin_copy tables;
    se_game *wrapped;
    se_puzzle refined; /* what `refine_partial` was given */
    se_partial_goal refinement;
    se_completions completions; /* in the labels of `wrapped` */

    /* -- Of the written game -- */
    se_game *searched;
    se_label *names; /* for each label, the searched game's; NULL if they are the same */

    /* -- Of the searched game -- */
    se_completions merged;        /* in its own labels, where the plugin has refused those */
    const se_completions *listed; /* in its own labels; NULL if they may be no positions */

    /* The game of each completion, if they are few and the plugin takes them all. */
    se_game *kept[SE_MOST_KEPT];
    size_t kept_count;

    /* For SE_MOVES_ONE_PIECE, by label and cell: a lone piece's moves to where it is wanted. */
    uint16_t *lone_steps;
    uint32_t *surplus; /* by label: how many pieces are left over, if the goal wants any */

    /* The tuned search serves these puzzles in turn. */
    const se_tuned_search *tuned;
    const se_puzzle *tuned_puzzles[SE_MOST_TUNED];
    size_t tuned_count;
} se_partial;

static inline const se_partial *se_partial_of(const se_puzzle *puzzle) {
    return puzzle->data;
}

/* A plugin's own `is_goal` may read a goal board in any way, unless it says more. */
static inline bool se_trusts_completions(const se_partial *self) {
    const se_plugin *plugin = self->wrapped->plugin;
    return plugin->is_goal == NULL || plugin->refine_partial != NULL;
}

/* Makes a message about one puzzle point into another that has the same cells and rules. */
static inline void se_repoint(se_message *why, const se_puzzle *from, const se_puzzle *to) {
    if (why->board != NULL) {
        why->board = why->board == &from->goal ? &to->goal : &to->start;
    }
    if (why->rule != NULL) {
        why->rule = to->rules + (why->rule - from->rules);
    }
}

/* partial_table.c. Fills the table with the goal test, and with the members that are passed on. */
void se_wrap_plugin(se_partial *self);

/* partial_bound.c. These add `bound` to the table, if there is one. False without memory. */
bool se_derive_bound(se_game *searched);
void se_borrow_bound(se_game *written);

/* partial_tuned.c. Adds a tuned search to the searched game's table, if there is one. */
void se_derive_tuned_search(se_game *searched);

#endif
