#include "core/permutation/solver.h"

#include "core/permutation/factorise.h"
#include "core/permutation/solvability.h"

#include <math.h>

/* ---- Deciding ---- */

static bool keep_answer(se_group_solver *self, const se_group *group) {
    se_permutations found = group->stabiliser;
    found.cells = group->moves.cells;
    self->log_order = group->chain.log_order;
    for (unsigned level = 0; level < found.degree; level++) {
        self->stabiliser_log_order += log(group->like_counts[level]);
    }
    return se_permutations_renumber(&self->stabiliser, &found, found.cells, found.degree,
                                    self->budget);
}

static se_verdict search_group(se_group_solver *self, bool must_prove) {
    const se_puzzle *puzzle = &self->game->puzzle;
    se_group group;
    se_verdict verdict = SE_UNDECIDED;
    if (se_group_init(&group, self->game, &puzzle->goal, must_prove, self->budget) &&
        se_group_find_stabiliser(&group)) {
        verdict = se_group_match(&group, self->game->start, self->sources);
    }
    if (verdict == SE_SOLVABLE && !keep_answer(self, &group)) {
        verdict = SE_UNDECIDED;
    }
    se_group_clear(&group);
    return verdict;
}

/* These proofs have the better reasons, and reach larger boards. */
static bool has_invariant(const se_group_solver *self, se_message *why) {
    const se_game *game = se_searched_game(self->game);
    se_permutations moves = {0};
    const bool has = game->goal != NULL && se_permutations_init(&moves, game, self->budget) &&
                     se_group_rules_out(game, &moves, self->budget, why);
    se_permutations_clear(&moves, self->budget);
    return has;
}

static se_verdict decide(se_group_solver *self, se_message *why) {
    const se_game *game = self->game;
    if (se_has_no_moves(game) && !se_is_goal(game, game->start)) {
        se_say(why, "no move shifts any piece");
        return SE_UNSOLVABLE;
    }
    se_verdict verdict = search_group(self, false);
    if (verdict != SE_SOLVABLE && has_invariant(self, why)) {
        return SE_UNSOLVABLE;
    }
    verdict = verdict == SE_UNDECIDED ? search_group(self, true) : verdict;
    if (verdict == SE_UNSOLVABLE) {
        se_say(why, "of all the arrangements that the moves can make, none %s",
               game->wildcard != SE_EMPTY ? "meets the goal, whatever its '?' cells hold"
                                          : "is the goal, whichever way like pieces are matched");
    }
    return verdict;
}

se_verdict se_group_decide(se_group_solver **solver, const se_game *game, se_budget *budget,
                           se_message *why) {
    se_group_solver *self = se_allocate(budget, sizeof *self);
    if (self == NULL) {
        return SE_UNDECIDED;
    }
    *self = (se_group_solver){.game = game, .budget = budget};
    const se_verdict verdict = decide(self, why);
    if (verdict == SE_SOLVABLE) {
        *solver = self;
    } else {
        se_group_solver_free(self);
    }
    return verdict;
}

void se_group_solver_free(se_group_solver *solver) {
    if (solver != NULL) {
        se_permutations_clear(&solver->stabiliser, solver->budget);
        se_release(solver->budget, solver);
    }
}

/* ---- Solving ---- */

static se_outcome solve_with(const se_group_solver *self, const se_alphabet *alphabet,
                             const se_word_table *table, uint32_t effort, se_solution *solution) {
    const unsigned degree = table->degree;
    uint32_t cells[SE_MOST_CHAIN_POINTS];
    for (unsigned point = 0; point < degree; point++) {
        cells[point] = alphabet->moves->cells[table->base[point]];
    }
    const se_permutations found = {.degree = degree,
                                   .cells = self->stabiliser.cells,
                                   .count = 1,
                                   .images = (se_point *)self->sources};
    se_permutations sources = {0};
    se_permutations stabiliser = {0};
    se_stabiliser_chain chain = {0};
    se_budget *budget = solution->budget;
    se_outcome outcome = SE_STOPPED;
    if (se_permutations_renumber(&sources, &found, cells, degree, budget) &&
        se_permutations_renumber(&stabiliser, &self->stabiliser, cells, degree, budget) &&
        se_stabiliser_chain_sample(&chain, &stabiliser, self->stabiliser_log_order, budget)) {
        outcome = se_factorise(&(se_factoring){alphabet, table, &chain, sources.images}, effort,
                               solution);
    }
    se_stabiliser_chain_clear(&chain);
    se_permutations_clear(&stabiliser, budget);
    se_permutations_clear(&sources, budget);
    return outcome;
}

/* The table is made for the moves in the board's order, so that any goal can share it. Only the
 * cells that do not matter bear on it: they come last, and so never need a word. */
se_outcome se_group_solve(const se_group_solver *solver, uint32_t effort, se_solution *solution) {
    const se_game *game = solver->game;
    se_budget *budget = solution->budget;
    se_permutations moves;
    se_alphabet alphabet = {0};
    se_word_table table;
    se_outcome outcome = SE_STOPPED;
    if (se_permutations_of_moved(&moves, game, budget) &&
        se_alphabet_init(&alphabet, &moves, budget)) {
        bool is_wild[SE_MOST_CHAIN_POINTS];
        for (unsigned point = 0; point < moves.degree; point++) {
            is_wild[point] = game->wildcard != SE_EMPTY &&
                             game->puzzle.goal.cells[moves.cells[point]] == game->wildcard;
        }
        outcome = se_borrow_word_table(&table, game, &alphabet, solver->log_order, is_wild);
    }
    if (outcome == SE_FOUND) {
        outcome = solve_with(solver, &alphabet, &table, effort, solution);
        se_return_word_table(&table, game);
    }
    se_alphabet_clear(&alphabet);
    se_permutations_clear(&moves, budget);
    return outcome;
}
