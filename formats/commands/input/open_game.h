/* Making a record's game, with --goal applied. */
#ifndef SE_FORMATS_COMMANDS_INPUT_OPEN_GAME_H
#define SE_FORMATS_COMMANDS_INPUT_OPEN_GAME_H

#include "formats/commands/options/front_end.h"

typedef struct opened_puzzle {
    se_game *game;       /* the caller frees it; NULL if the record is no puzzle */
    bool dropped_expect; /* it was made for another goal or rule than the flags give */
} opened_puzzle;

/* Writes the record's notes and warnings. `game` may be NULL. */
void se_put_remarks(messages errors, const se_record *record, const se_game *game);

/* Writes those to `errors`, unless that is NULL. With `ignores_goal` it needs no goal, and
 * loses its `expect`. */
opened_puzzle se_open_puzzle(se_engine *engine, const options *chosen, se_record *record,
                             bool ignores_goal, const messages *errors, se_error *error);

#endif
