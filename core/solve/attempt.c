#include "core/solve/attempt.h"

#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/game/partial_solve.h"
#include "core/solve/by_group.h"

#include <math.h>

/* A solution that comes just in time is still checked, within this much more. */
static const double GRACE_SHARE = 0.03;
static const double GRACE_SECONDS = 0.05;

/* Writing a solution takes about as long as replaying it, and makes a few copies of its words. */
enum { REPLAYS_TO_FINISH = 2, COPIES_OF_WORDS = 5 };

static void blame_plugin(se_attempt *attempt, const char *fault) {
    const se_game *game = attempt->problem.game;
    se_result_clear(attempt->best);
    se_blame_plugin(game, &attempt->best->reason, "%s", fault);
    if (se_engine_jobs(game->engine) > 1) {
        se_add(&attempt->best->reason, ", and try --jobs 1 in case its threads share state");
    }
}

void se_attempt_rule_out(se_attempt *attempt) {
    const char *reason = attempt->why.text;
    if (se_attempt_has_solution(attempt)) {
        blame_plugin(attempt,
                     "there is a solution, but a complete search found none, so a trait, `bound` "
                     "or `pack` is wrong");
    } else {
        se_result_clear(attempt->best);
        attempt->best->status = SE_STATUS_UNSOLVABLE;
        se_fail(&attempt->best->reason, SE_NOWHERE, "%s",
                reason[0] != '\0' ? reason : "a complete search found no way to the goal");
    }
}

/* Nobody sees a solver's moves before they have been replayed. Keeps them if they are better,
 * and gives false at a limit or if they are wrong. */
static bool offer(se_attempt *attempt, const se_move *moves, size_t length) {
    se_budget *budget = &attempt->budget;
    const size_t move_bytes = length * sizeof *moves;
    if (length >= attempt->found.bounds.upper || !se_budget_reserve(budget, move_bytes)) {
        return length >= attempt->found.bounds.upper;
    }
    const double started = se_now();
    se_result played;
    se_replay_moves(se_written_game(attempt->problem.game), moves, length,
                    budget->deadline + GRACE_SHARE * budget->seconds + GRACE_SECONDS, &played);
    const bool solves = played.status == SE_STATUS_SOLVED;
    const size_t word_bytes = solves ? COPIES_OF_WORDS * strlen(played.words) : 0;
    if (solves && se_budget_reserve(budget, word_bytes)) {
        se_budget_unreserve(budget, attempt->held_bytes);
        se_result_clear(attempt->best);
        *attempt->best = played;
        attempt->held_bytes = move_bytes + word_bytes;
        attempt->replay_seconds = se_now() - started;
        attempt->found.bounds.upper = (se_distance)length;
        return true;
    }
    if (played.status == SE_STATUS_ILLEGAL || played.status == SE_STATUS_INCOMPLETE) {
        se_error fault;
        se_fail(&fault, SE_NOWHERE, "a solution fails its replay: %.300s", played.reason.message);
        blame_plugin(attempt, fault.message);
    }
    atomic_store(&budget->out_of_time, played.status == SE_STATUS_UNKNOWN);
    se_result_clear(&played);
    se_budget_unreserve(budget, move_bytes);
    return false;
}

void se_attempt_open(se_attempt *attempt, const se_game *game, se_solve_options limits,
                     se_result *result) {
    se_budget *budget = &attempt->budget;
    game = se_searched_game(game);
    *attempt = (se_attempt){.problem = {.game = game, .budget = budget},
                            .found = se_empty_result(budget),
                            .best = result};
    se_budget_begin(budget, &game->engine->resources, limits.seconds, limits.memory);
    se_reporter_begin(&attempt->reporter, budget, &attempt->found.bounds, false);
    se_coordinator_init(&attempt->coordinator, &attempt->problem);
    *result = (se_result){.status = SE_STATUS_UNKNOWN};
}

void se_attempt_decide(se_attempt *attempt) {
    const se_game *game = attempt->problem.game;
    se_budget *budget = &attempt->budget;
    const se_verdict verdict = se_decide(game, &attempt->group, budget, &attempt->why);
    attempt->problem.is_solvable = verdict == SE_SOLVABLE;
    const se_distance bound =
        verdict == SE_UNSOLVABLE ? SE_NEVER : se_bound(game, SE_FORWARD, game->start);
    if (bound == SE_NEVER) {
        se_attempt_rule_out(attempt);
    } else if (se_is_goal(game, game->start)) {
        (void)offer(attempt, NULL, 0);
    } else {
        (void)se_raise_lower_bound(&attempt->found.bounds, bound > 0 ? bound : 1);
    }
}

void se_attempt_begin(se_attempt *attempt, const se_game *game, se_solve_options limits,
                      se_result *result) {
    se_attempt_open(attempt, game, limits, result);
    se_attempt_decide(attempt);
}

static bool has_bounds(const se_attempt *attempt) {
    return attempt->best->status == SE_STATUS_UNKNOWN || se_attempt_has_solution(attempt);
}

void se_attempt_offer(se_attempt *attempt, const se_solution *solution, double seconds) {
    const double deadline = attempt->budget.deadline;
    if (has_bounds(attempt)) {
        attempt->budget.deadline = fmax(deadline, se_now() + seconds);
        (void)offer(attempt, solution->moves, solution->length);
        attempt->budget.deadline = deadline;
    }
}

void se_attempt_end(se_attempt *attempt, const char *strategy) {
    se_budget *budget = &attempt->budget;
    se_result *result = attempt->best;
    if (se_attempt_has_solution(attempt) && result->length < attempt->found.bounds.lower) {
        blame_plugin(attempt,
                     "a solution is shorter than the lower bound, so `bound` is not admissible "
                     "or a trait is untrue");
    }
    if (result->status == SE_STATUS_UNKNOWN) {
        se_budget_explain(budget, &result->reason);
    }
    if (has_bounds(attempt)) {
        result->lower_bound = attempt->found.bounds.lower;
        result->optimal =
            se_attempt_has_solution(attempt) && result->length == attempt->found.bounds.lower;
        result->lacked_tables = attempt->found.lacked_tables && !result->optimal;
    }
    result->strategy = strategy;
    result->nodes = atomic_load(&budget->nodes);
    result->seconds = se_now() - budget->started;
    se_budget_unreserve(budget, attempt->held_bytes);
    se_group_solver_free(attempt->group);
    se_reporter_end(&attempt->reporter);
    se_budget_end(budget);
}

double se_attempt_seconds_left(const se_attempt *attempt) {
    return attempt->budget.deadline - se_now() - REPLAYS_TO_FINISH * attempt->replay_seconds;
}

void se_attempt_adopt(se_attempt *attempt, se_result *solved) {
    if (solved->length < attempt->found.bounds.upper) {
        /* It is in memory already, so it is kept even if it does not fit. */
        const size_t bytes =
            solved->length * sizeof *solved->moves + COPIES_OF_WORDS * strlen(solved->words);
        attempt->held_bytes += se_budget_reserve(&attempt->budget, bytes) ? bytes : 0;
        se_result_clear(attempt->best);
        *attempt->best = *solved;
        attempt->found.bounds.upper = (se_distance)solved->length;
    } else {
        se_result_clear(solved);
    }
}

static se_outcome call(se_attempt *attempt, se_method method) {
    const se_problem *problem = &attempt->problem;
    if (method.solver != NULL) {
        se_plugin_host host =
            se_make_host(problem->game, problem->budget, &attempt->found.solution);
        return se_call_solver(problem->game, method.solver, &host.table, &attempt->why);
    }
    return method.search != NULL ? method.search(problem, &attempt->found)
                                 : method.other(problem, &attempt->found, method.context);
}

static bool take_solution(se_attempt *attempt, bool is_shortest) {
    se_solution *solution = &attempt->found.solution;
    const bool is_better = solution->length < attempt->found.bounds.upper;
    if (!offer(attempt, solution->moves, solution->length)) {
        return false;
    }
    if (is_shortest) {
        (void)se_raise_lower_bound(&attempt->found.bounds, (se_distance)solution->length);
    }
    if (is_better) {
        attempt->best->stages = solution->stages;
        attempt->best->stage_count = solution->stage_count;
        solution->stages = NULL;
    }
    return true;
}

se_outcome se_attempt_run(se_attempt *attempt, se_method method, double seconds) {
    se_budget *budget = &attempt->budget;
    const double deadline = budget->deadline;
    const double left = se_attempt_seconds_left(attempt);
    if (!has_bounds(attempt) || !se_search_can_go_on(&attempt->problem, &attempt->found) ||
        left <= 0) {
        return SE_STOPPED;
    }
    attempt->why = (se_message){0};
    atomic_store(&budget->out_of_time, false);
    budget->deadline = se_now() + (seconds < left ? seconds : left);
    se_outcome outcome = call(attempt, method);
    budget->deadline = deadline;
    atomic_store(&budget->is_serial, false);
    if (atomic_load(&budget->lost_path)) {
        blame_plugin(attempt, "no move retraces a step that the search made, so SE_REVERSIBLE is "
                              "untrue, or `unmove` or `pack` is wrong");
        outcome = SE_STOPPED;
    } else if (outcome == SE_FOUND && !take_solution(attempt, method.search != NULL)) {
        outcome = SE_STOPPED;
    } else if (outcome == SE_EXHAUSTED) {
        se_attempt_rule_out(attempt);
    }
    se_solution_clear(&attempt->found.solution);
    return outcome;
}
