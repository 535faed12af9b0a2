/* Restating a game: making one with the same rules, between two positions of the first. */
#ifndef SE_CORE_GAME_RESTATE_H
#define SE_CORE_GAME_RESTATE_H

#include "core/game/game.h"

/* The frame in which se_restate() draws its boards. */
se_frame se_restated_frame(const se_game *game, const void *from, const void *to);

/* With `to` NULL the goal stays the game's own. Returns NULL and the error on failure. */
se_game *se_restate(const se_game *game, const void *from, const void *to, se_error *error);

/* The same between two boards that have the game's labels. */
se_game *se_redraw(const se_game *game, const se_board *start, const se_board *goal,
                   se_error *error);

/* The same for boards that leave out what the rules pad them with, as the game's own do. */
se_game *se_redraw_unpadded(const se_game *game, const se_board *start, const se_board *goal,
                            se_error *error);

/* The game with another start of the same size, whose labels have these texts. Those of the game's
 * own goal must be among them, with the same numbers. */
se_game *se_redraw_start(const se_game *game, const char *const *labels, const se_label *start,
                         se_error *error);

/* The game with `?` on some cells of its goal. */
se_game *se_with_wildcards(const se_game *game, const bool *is_wild, se_error *error);

/* Whether a restated game has all of the game's floor marks. If not, it may be easier. */
bool se_keeps_floor(const se_game *game, const se_game *restated);

/* A game to solve from `from` on, and not to show. A floor mark that pieces hide in both boards
 * cannot be drawn, so a game that has marks keeps its boards, and only its start moves. */
se_game *se_game_from(const se_game *game, const void *from, se_error *error);

#endif
