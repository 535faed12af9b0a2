/* The levels that the user has solved, and in how few moves: $XDG_STATE_HOME/slidengine/progress.
 * It has a line for each, with a key in hexadecimal and the moves. Other lines are left as they
 * are. */
#ifndef CLI_COMMANDS_PLAY_PROGRESS_H
#define CLI_COMMANDS_PLAY_PROGRESS_H

#include <slidengine/engine.h>

typedef struct level_score {
    uint64_t key;
    se_distance moves; /* SE_NEVER if it is not done */
} level_score;

/* A hash of the plugin, boards and rules, the same on every machine. 0 without memory. */
uint64_t level_key(const se_game *game);

/* Sets the moves of each score, by its key. With no file, none is done. */
bool load_scores(level_score *scores, size_t count, se_error *error);

/* Keeps the score, unless the file has a better one. The file is replaced whole or not at all, and
 * under a lock, so that two games lose nothing of each other's. */
bool store_score(level_score score, se_error *error);

#endif
