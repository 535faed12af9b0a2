/* The strategies, and the methods that they are made of. */
#ifndef SE_CORE_SOLVE_METHODS_H
#define SE_CORE_SOLVE_METHODS_H

#include "core/run/search_options.h"
#include "core/solve/attempt.h"

/* A plugin's own search for a partial goal, its tuned IDA*, or else whichever of the engine's
 * searches does best in trials. */
se_search se_search_optimal;

/* The second of those. The game must have a tuned search. */
se_search se_search_tuned;

/* Whether earlier puzzles with the same fixed permutations and goal have paid for tables, and a
 * brief IDA* with those. It often ends sooner than a test of solvability would. */
bool se_has_batch_tables(const se_game *game);
se_search se_search_with_batch_tables;

/* A solution first, then the proof and shorter solutions. The attempt must have a time limit. */
void se_solve_auto(se_attempt *attempt);

/* The first solution that any method finds. */
void se_solve_fast(se_attempt *attempt);

/* Shortens the solution that the attempt has. The attempt must have a time limit. */
void se_solve_shorter(se_attempt *attempt);

/* Cuts the loops out of the attempt's solution, if it has one, and then solves ever wider windows
 * of it again. It ends early when the windows have grown too hard. */
void se_shorten_best(se_attempt *attempt, double seconds);

/* Adds to the solution, and makes on `position`, the game's moves that do what `moves` do in
 * `restated`, which starts at that position and was drawn in `frame`. False at a limit. */
bool se_transfer_moves(se_solution *solution, const se_game *game, void *position,
                       const se_game *restated, se_frame frame, const se_move *moves, size_t count);

typedef void se_plan(se_attempt *attempt, const void *context);

/* Gives a begun attempt what the options' checkpoint holds and, unless that settles it or fails,
 * follows the plan, saving meanwhile and at the end. An answer that needed no saving leaves no
 * file. */
void se_solve_resuming(se_attempt *attempt, const se_solve_options *options, se_plan *plan,
                       const void *context);

#endif
