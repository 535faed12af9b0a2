/* The one puzzle that a command such as render or play works on. */
#ifndef SE_FORMATS_COMMANDS_INPUT_SINGLE_PUZZLE_H
#define SE_FORMATS_COMMANDS_INPUT_SINGLE_PUZZLE_H

#include "formats/commands/options/front_end.h"

typedef struct single_puzzle {
    se_record *record;
    se_game *game;
    se_error error; /* if there is a record, but no game */
    bool is_log;
    bool has_others; /* there are other puzzles in its file */
    bool is_output;  /* -o names its file */
} single_puzzle;

/* Opens the puzzle that --pick names, or the first, of `file` or, if that is NULL, of the
 * command's one input. Reports any error. Close it either way. */
bool se_open_single_puzzle(single_puzzle *self, se_engine *engine, const options *chosen,
                           const given_file *file);
void se_close_single_puzzle(single_puzzle *self);

/* Makes the game of its record, and reports any error. */
bool se_open_single_game(single_puzzle *self, se_engine *engine, const options *chosen);

/* Whether the command has just one input. If not, it reports that. */
bool se_names_one_input(const options *chosen);

/* Replays a log, or runs the solvability test on a puzzle. Reports an error or an illegal move, and
 * gives the exit code. */
exit_code se_replay_single_puzzle(const single_puzzle *self, const options *chosen,
                                  se_result *result);

#endif
