/* A game that a person is playing, on the screen or line by line. */
#ifndef CLI_COMMANDS_PLAY_SESSION_H
#define CLI_COMMANDS_PLAY_SESSION_H

#include "formats/commands/input/single_puzzle.h"

#include <slidengine/view.h>
#include <sys/stat.h>

typedef struct session {
    se_engine *engine;
    const options *chosen;
    const single_puzzle *puzzle;
    se_play *play;
    struct level_list *levels; /* NULL in a single game */

    /* These belong to saving.c. */
    char *log_path;      /* NULL until it has been chosen */
    struct stat own_log; /* the file that this game was resumed from or last saved to, as it was */
    char *saved_words;   /* the moves at that time, or at the start */
    bool is_diverted;    /* the game was saved under another name than was asked for */
} session;

/* Whether its moves are a game to resume, which a pack's solution is not. */
bool is_saved_game(const se_record *record);

/* Limits for a hint; the optimum may take longer. */
se_solve_options hint_limits(const session *self);

/* Appends the text of a hint. `left` includes the hinted move. */
void say_hint(se_message *hint, const char *word, size_t left, bool is_fewest);

/* Prints whether it is solved, and in how many moves. */
void put_outcome(const session *self);

/* Returns NULL, or why it cannot be done. */
const char *undo_or_redo(const session *self, bool is_undo);

#endif
