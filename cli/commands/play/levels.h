/* Going through a collection, level after level. The session is the current level's. */
#ifndef CLI_COMMANDS_PLAY_LEVELS_H
#define CLI_COMMANDS_PLAY_LEVELS_H

#include "cli/commands/play/progress.h"
#include "cli/commands/play/session.h"
#include "formats/commands/input/collection.h"

#define NO_LEVEL SIZE_MAX

typedef struct level_list {
    const collection *puzzles;
    level_score *scores; /* the key is 0 if the puzzle is broken */
    size_t current;
    single_puzzle puzzle;
    bool has_broken;
    bool solved_last;     /* the last level in which a move was made was solved */
    se_error store_error; /* why progress was not kept; empty if it was */
} level_list;

/* Reports the puzzles that are broken, and enters the level that --pick names or else the first
 * that is not done. On failure, that has been reported. Close it either way. */
bool open_levels(session *self, level_list *levels, const collection *puzzles);
void close_levels(session *self);

/* Starts a level afresh; the moves of the one before are dropped. False without memory. */
bool enter_level(session *self, size_t index);

/* If the level stands solved, remembers that. Does nothing in a single game. */
void score_level(session *self);

/* The level before or after the current one, or NO_LEVEL. */
size_t adjacent_level(const level_list *self, bool is_next);

/* The next that is not done, going round; if all are, the one after. May be NO_LEVEL. */
size_t following_level(const level_list *self);

static inline bool is_level_done(const level_list *self, size_t index) {
    return self->scores[index].moves != SE_NEVER;
}

/* Appends "3 of 40 levels done". */
void say_progress(const level_list *self, se_message *line);

#endif
