/* What the methods of generating puzzles share: the order, its budget, and delivering puzzles.
 *
 * Which puzzles come out depends only on the model and the order. Each choice of a method rests on
 * counts, and a solver is asked only for a verdict or an optimum. The clock and the memory limit
 * can do nothing but end the work. */
#ifndef SE_CORE_GENERATE_GENERATOR_H
#define SE_CORE_GENERATE_GENERATOR_H

#include "core/base/random.h"
#include "core/game/game.h"

typedef struct se_generator {
    const se_game *model;
    se_budget budget;
    se_order order;
    se_result *result; /* valid until something goes wrong */
    uint64_t delivered;
} se_generator;

/* Gives the next puzzle its full time, which all methods share. */
void se_generator_restart_clock(se_generator *generator);

/* The stream of the next puzzle. */
static inline se_random se_generator_random(const se_generator *generator) {
    return se_random_stream(generator->order.seed, generator->delivered);
}

/* Each of these ends the work, and returns false. */
bool se_generator_stop_at_limit(se_generator *generator);
bool se_generator_fail(se_generator *generator, se_status status, const se_error *reason);

/* Delivers the puzzle that starts at a position of the model. False ends the work. */
bool se_generator_deliver(se_generator *generator, const void *position, se_dealing method,
                          se_distance length);

/* The same for a game, which it frees. */
bool se_generator_deliver_game(se_generator *generator, se_game *game, se_dealing method,
                               se_distance length);

/* Solves the puzzle that starts at a position of the model, by `deadline`. Any thread may call it.
 */
void se_generator_solve(const se_generator *generator, const void *position, const char *strategy,
                        double deadline, se_result *result);

/* The same for a game, on a thread that already counts as busy. */
void se_solve_by_deadline(const se_game *game, const char *strategy, double deadline,
                          se_result *result);

/* Writes a position that is a goal. False if the goal leaves pieces out. */
bool se_find_goal(const se_game *model, void *position);

/* False if a piece covers a floor mark that the start shows: the position's drawing
 * would then be another puzzle. `room` holds a board of the start's size. */
bool se_can_be_drawn(const se_game *model, const void *position, se_label *room);

#endif
