/* The tiers of tables for a puzzle of fixed permutations. */
#ifndef SE_CORE_PERMUTATION_TABLES_H
#define SE_CORE_PERMUTATION_TABLES_H

#include "core/permutation/ball.h"

enum { SE_MOST_PERMUTATION_TIERS = 10 };

/* Its tables are the analysis, a database for each pattern, and then any ball. */
typedef struct se_permutation_tier {
    unsigned pattern_count;
    se_piece_pattern patterns[SE_MOST_PIECE_PATTERNS];
    se_views views;
    se_ball_layout ball; /* the radius is 0 if there is none */
    se_table_spec specs[SE_MOST_PIECE_PATTERNS + 1];
} se_permutation_tier;

/* All that follows from the moves and the goal, so that the puzzles of a batch share it. It is a
 * table that is kept only in memory. */
typedef struct se_move_analysis {
    se_model model; /* with the start of any of them */
    se_symmetries symmetries;
    se_fsm fsm;
    unsigned tier_count;
    se_permutation_tier tiers[SE_MOST_PERMUTATION_TIERS]; /* the first is empty */
} se_move_analysis;

/* Whether the game's tiers may have balls. They then suit a puzzle of any size. */
static inline bool se_may_have_ball(const se_game *game) {
    return game->plugin->bound == NULL && se_may_have_model(game);
}

/* Adds to the nodes that puzzles with these moves and this goal have taken, and returns the total.
 * It needs no analysis. 0 for a game that has no model. */
uint64_t se_permutation_charge(const se_game *game, uint64_t nodes);

/* These are as in se_tuned_search. The puzzle must be a game's, and the host the engine's. There is
 * only tier 0 if the plugin's `bound` is past the reach of the tables. */
unsigned se_permutation_count_tiers(const se_puzzle *puzzle);
void se_permutation_plan(const se_puzzle *puzzle, unsigned tier, se_table_plan *plan);
bool se_permutation_build(const se_table_spec *spec, void *table, se_host *host);

#endif
