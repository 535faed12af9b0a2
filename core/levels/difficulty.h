/* The figures of a level that rest on its shortest solutions. */
#ifndef SE_CORE_LEVELS_DIFFICULTY_H
#define SE_CORE_LEVELS_DIFFICULTY_H

#include "core/game/game.h"

#include <slidengine/levels.h>

/* Proves the optimum, which must be the level's `length`, and sets its `solution` and `solutions`,
 * for free(), its `pieces` and its `setbacks`. Gives valid, unknown at a limit, or error and the
 * reason. The calling thread must count as busy. */
se_status se_measure_difficulty(const se_game *game, se_budget *budget, se_level *level,
                                se_error *error);

#endif
