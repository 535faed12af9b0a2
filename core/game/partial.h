/* Games with a partial goal, for any plugin.
 *
 * Such a game wraps one of the plugin's own, and has a table that the engine makes: what concerns
 * moves and looks is passed on, and what concerns the goal is derived from the goal's completions.
 * A member that the table leaves zero has its default, so the rest of the engine needs no special
 * case. A second game of the same kind, se_searched_game(), has the pieces that the goal leaves out
 * all alike where the moves allow that. */
#ifndef SE_CORE_GAME_PARTIAL_H
#define SE_CORE_GAME_PARTIAL_H

#include "core/game/prepare.h"

/* As se_prepare_game(), for a goal with the game's `wildcard`. The plugin may leave it none. */
se_readiness se_prepare_partial(se_game *game, se_message *why);

/* The puzzle to give a named heuristic: the refined one, if the heuristic is the refinement's. */
const se_puzzle *se_puzzle_for_heuristic(const se_game *game, const se_heuristic *heuristic);

/* Calls the refinement's `prove`, and declines if the game has none. */
se_outcome se_prove_partial(const se_game *game, se_host *host, se_proof *proof);

#endif
