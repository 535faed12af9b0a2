#include "core/game/partial_solve.h"

#include "core/game/law.h"

/* The law is asked about all completions if they have no more cells than this together. Otherwise,
 * and once it cannot rule them all out, so many more are tried for one that it calls solvable. */
enum { MOST_JUDGED_CELLS = 1 << 14, MORE_TRIES = 16 };

/* The goal test costs about as much as a move does for each so many cells. */
enum { CELLS_PER_MOVE = 64 };

se_game *se_completed_game(const se_partial *self, const se_label *cells) {
    const se_board *goal = &self->completions.goal;
    const size_t bytes = se_cell_count(goal) * sizeof *cells;
    se_game *game = se_game_without_goal(self->wrapped);
    se_label *copy = game != NULL ? se_arena_take(&game->arena, 1, bytes) : NULL;
    se_message ignored = {.is_unheard = true};
    if (copy != NULL) {
        game->puzzle.goal = (se_board){goal->width, goal->height, memcpy(copy, cells, bytes)};
    }
    if (copy == NULL || se_prepare_game(game, true, &ignored) != SE_PREPARED) {
        se_game_free(game);
        return NULL;
    }
    return game;
}

/* ---- Seeking a completion ---- */

typedef struct finding {
    se_verdict verdict;
    se_game *game; /* one that the law calls solvable, or else does not rule out; or NULL */
} finding;

/* Gives false unless the law rules the completion out. */
static bool rules_out(const se_partial *self, const se_label *cells, finding *best) {
    se_game *game = se_completed_game(self, cells);
    const se_verdict verdict = game != NULL ? se_ask_law(game, NULL) : SE_UNDECIDED;
    if (verdict == SE_SOLVABLE || (verdict == SE_UNDECIDED && best->game == NULL)) {
        se_game_free(best->game);
        *best = (finding){verdict, game};
    } else {
        se_game_free(game);
    }
    return verdict == SE_UNSOLVABLE;
}

/* The caller frees the game. */
static finding find_completion(const se_partial *self) {
    const se_completions *all = &self->completions;
    const uint32_t cell_count = se_cell_count(&all->goal);
    const bool are_few =
        all->count > 0 && all->count <= se_larger(2, MOST_JUDGED_CELLS / cell_count);
    se_label *cells = malloc(cell_count * sizeof *cells);
    finding best = {SE_UNDECIDED, NULL};
    if (cells == NULL || !se_draw_near_completion(all, cells)) {
        free(cells);
        return best;
    }
    bool are_out = rules_out(self, cells, &best) && are_few;
    se_random random = se_random_stream(0, 0);
    for (uint32_t index = 0; all->count != 1 && best.verdict != SE_SOLVABLE &&
                             (are_out || index < MORE_TRIES) && (!are_few || index < all->count);
         index++) {
        if (are_few) {
            se_draw_completion(all, index, cells);
        } else {
            se_vary_completion(all, cells, &random);
        }
        are_out &= rules_out(self, cells, &best);
    }
    free(cells);
    return are_out ? (finding){SE_UNSOLVABLE, NULL} : best;
}

/* ---- The law ---- */

/* The written game's completion gives the reason, since it has the user's labels. */
static void explain(const se_game *written, se_message *why) {
    const se_game *example = written->wrapped;
    se_message reason = {0};
    se_say(why, "the goal cannot be reached, whatever its '?' cells hold");
    if (se_ask_law(example, &reason) == SE_UNSOLVABLE) {
        se_say(why, written->partial->completions.count == 1 ? ": %s" : "; for one filling, %s",
               reason.text);
    }
}

static se_verdict law(const se_puzzle *puzzle, se_message *why) {
    const se_game *game = se_game_of(puzzle);
    const finding found = find_completion(se_searched_game(game)->partial);
    se_game_free(found.game);
    if (found.verdict == SE_UNSOLVABLE && !why->is_unheard) {
        explain(se_written_game(game), why);
    }
    return found.verdict;
}

static se_verdict refined_law(const se_puzzle *puzzle, se_message *why) {
    const se_partial *self = se_written_game(se_game_of(puzzle))->partial;
    const se_verdict verdict = self->refinement.law(&self->refined, why);
    se_repoint(why, &self->refined, puzzle);
    return verdict;
}

/* ---- Solvers ---- */

/* Drops the moves that come after the goal is met. A large board is tested only now and then. */
static void cut_at_goal(const se_game *game, se_solution *solution) {
    const size_t stride = 1 + se_cell_count(&game->puzzle.start) / CELLS_PER_MOVE;
    void *position = se_allocate(solution->budget, game->puzzle.position_size);
    if (position == NULL) {
        return;
    }
    memcpy(position, game->start, game->puzzle.position_size);
    for (size_t made = 0; made + stride < solution->length; made += stride) {
        se_make_moves(game, position, solution->moves + made, stride);
        if (se_is_goal(game, position)) {
            solution->length = made + stride;
        }
    }
    while (solution->stage_count > 0 &&
           solution->stages[solution->stage_count - 1].first_move >= solution->length) {
        solution->stage_count--;
    }
    se_release(solution->budget, position);
}

/* With no solver, it calls the plugin's `approximate`. */
static se_outcome solve_completion(const se_game *game, se_solver *solver, uint32_t effort,
                                   se_host *host, se_message *why) {
    se_game *whole =
        se_trusts_completions(game->partial) ? find_completion(game->partial).game : NULL;
    se_outcome outcome = SE_DECLINED;
    if (whole != NULL) {
        outcome = solver != NULL
                      ? solver(&whole->puzzle, host, why)
                      : whole->plugin->shortcuts->approximate(&whole->puzzle, effort, host);
    }
    se_game_free(whole);
    if (outcome == SE_FOUND) {
        cut_at_goal(game, se_host_of(host)->solution);
    } else if (whole == NULL || outcome == SE_EXHAUSTED) {
        *why = (se_message){0};
        se_say(why, "the strategy needs a way to fill the goal's '?' cells that it can solve, and "
                    "none was found; use auto");
        return SE_DECLINED;
    }
    return outcome;
}

static se_outcome solve(const se_puzzle *puzzle, se_host *host, se_message *why) {
    const se_game *game = se_searched_game(se_game_of(puzzle));
    const se_partial *self = game->partial;
    se_solver *whole = self->wrapped->plugin->solve;
    const se_outcome outcome = self->refinement.solve != NULL
                                   ? self->refinement.solve(&self->refined, host, why)
                                   : SE_DECLINED;
    return outcome == SE_DECLINED && whole != NULL ? solve_completion(game, whole, 0, host, why)
                                                   : outcome;
}

static se_outcome approximate(const se_puzzle *puzzle, uint32_t effort, se_host *host) {
    se_message ignored = {0};
    return solve_completion(se_searched_game(se_game_of(puzzle)), NULL, effort, host, &ignored);
}

/* A strategy may name pieces in its stages, so it gets the user's labels. */
se_outcome se_call_solver(const se_game *game, se_solver *solver, se_host *host, se_message *why) {
    return game->partial == NULL || solver == solve
               ? solver(&game->puzzle, host, why)
               : solve_completion(se_written_game(game), solver, 0, host, why);
}

void se_derive_solvers(se_partial *self) {
    const se_plugin *plugin = self->wrapped->plugin;
    if (se_trusts_completions(self)) {
        const bool is_refined = self->refinement.solve != NULL;
        self->tables.plugin.law = self->refinement.law != NULL ? refined_law
                                  : plugin->law != NULL        ? law
                                                               : NULL;
        self->tables.plugin.solve = plugin->solve != NULL || is_refined ? solve : NULL;
        self->tables.shortcuts.approximate =
            plugin->shortcuts->approximate != NULL && !is_refined ? approximate : NULL;
    }
}
