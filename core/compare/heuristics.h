/* Choosing among the named heuristics: a plugin's own, and the engine's. */
#ifndef SE_CORE_COMPARE_HEURISTICS_H
#define SE_CORE_COMPARE_HEURISTICS_H

#include "core/game/game.h"

/* The heuristic of that name or, with no text, the first that applies; for a partial goal, `bound`
 * comes first. NULL if there is none such or it refuses the puzzle; the error then names those that
 * apply. */
const se_heuristic *se_choose_heuristic(const se_game *game, se_text name, se_error *error);

#endif
