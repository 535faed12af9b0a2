/* The anytime strategies: portfolios that share their time among several methods. */
#include "core/base/machine.h"
#include "core/pdb/pdb.h"
#include "core/permutation/solver.h"
#include "core/search/ida/ida.h"
#include "core/search/satisficing.h"
#include "core/solve/local_search.h"
#include "core/solve/methods.h"

#include <math.h>

/* Most puzzles are proved in a short trial, and then need nothing else. */
static const double TRIAL_SECONDS = 0.1;
static const double TRIAL_SHARE = 0.1;

/* The proof's share of the time falls as the gap between the bounds widens, since each move of the
 * gap multiplies its cost. */
static const double MOST_PROOF_SHARE = 0.8;
static const double LEAST_PROOF_SHARE = 0.1;
enum { NARROW_GAP = 16, WIDE_GAP = 44 };

/* The same for the gap that is left once the proof has had its least share. */
enum { NARROW_GAP_LEFT = 8, WIDE_GAP_LEFT = 16 };

/* An approximation that overruns gives nothing, so each aims at this share of its time. */
static const double AIM = 0.85;
enum { FIRST_EFFORT = 10, EFFORT_STEP = 8, FIRST_BEAM_WIDTH = 16, FAST_GROUP_EFFORT = 50 };

/* A narrow beam wanders, so even `fast` spends a few trials' time on its answer. */
enum { FAST_TRIALS = 5 };

/* Where one thread must serve both, the search for a first solution has this before the proof. */
static const double FIRST_SOLUTION_SHARE = 0.2;

static const se_method proof = {.search = se_search_optimal};

/* What finds shorter and shorter solutions: the plugin's `approximate` or the group's, or else
 * local search. */
typedef struct improver {
    se_attempt *attempt;
    bool approximates;
    uint32_t effort;   /* the last one spent */
    double seconds;    /* that it took */
    size_t beam_width; /* 0 if a beam is no use */
    se_local_progress local;
} improver;

static improver make_improver(se_attempt *attempt) {
    const se_plugin *plugin = attempt->problem.game->plugin;
    return (improver){.attempt = attempt,
                      .approximates =
                          plugin->shortcuts->approximate != NULL || attempt->group != NULL,
                      .beam_width = plugin->bound != NULL ? FIRST_BEAM_WIDTH : 0};
}

static double trial_seconds(const se_attempt *attempt) {
    return fmin(TRIAL_SECONDS, TRIAL_SHARE * se_attempt_seconds_left(attempt));
}

typedef struct approximation {
    const se_group_solver *group;
    uint32_t effort;
} approximation;

static se_outcome run_approximate(const se_problem *problem, se_search_result *result,
                                  void *context) {
    const se_game *game = problem->game;
    const approximation *asked = context;
    if (game->plugin->shortcuts->approximate == NULL) {
        return se_group_solve(asked->group, asked->effort, &result->solution);
    }
    se_plugin_host host = se_make_host(game, problem->budget, &result->solution);
    return game->plugin->shortcuts->approximate(&game->puzzle, asked->effort, &host.table);
}

static bool approximate(improver *self, uint32_t effort, double seconds) {
    const double started = se_now();
    const se_outcome outcome =
        se_attempt_run(self->attempt,
                       (se_method){.other = run_approximate,
                                   .context = &(approximation){self->attempt->group, effort}},
                       seconds);
    self->approximates = outcome != SE_DECLINED;
    if (outcome == SE_FOUND) {
        self->beam_width = 0;
        self->effort = effort;
        /* The group's first answer takes next to nothing, but for a table that is then cached. */
        self->seconds = effort == 0 && self->attempt->group != NULL ? 0 : se_now() - started;
    }
    return outcome == SE_FOUND;
}

/* Time goes with effort only roughly, so a great effort is preceded by a lesser one to gauge it. */
static void approximate_until(improver *self, double end) {
    for (bool going = self->approximates; going;) {
        const double left = end - se_now();
        const double last = self->effort;
        double effort = last > 0 ? last * AIM * left / self->seconds : FIRST_EFFORT;
        while (last > 0 && effort > 2 * EFFORT_STEP * last) {
            effort /= EFFORT_STEP;
        }
        going = effort > last * 1.5 && effort < UINT32_MAX && self->seconds < left &&
                approximate(self, (uint32_t)effort, left);
    }
}

static se_outcome run_beam(const se_problem *problem, se_search_result *result, void *width) {
    return se_search_beam(problem, result, width);
}

static bool widen_beam(improver *self, double seconds) {
    const se_method beam = {.other = run_beam, .context = &self->beam_width};
    return self->beam_width > 0 && se_attempt_run(self->attempt, beam, seconds) == SE_FOUND;
}

static bool has_wide_gap(const se_attempt *attempt) {
    return (double)attempt->found.bounds.upper - attempt->found.bounds.lower >= WIDE_GAP;
}

/* Where a beam works, a wider one gains most. What time is left is the proof's, if it has a chance.
 */
static void improve(improver *self, double seconds) {
    se_attempt *attempt = self->attempt;
    const double end = se_now() + seconds;
    approximate_until(self, end);
    if (self->beam_width > 0) {
        se_shorten_best(attempt, seconds / 3);
    }
    while (widen_beam(self, end - seconds / 6 - se_now())) {
    }
    se_shorten_best(attempt, end - se_now());
    if (has_wide_gap(attempt) && se_now() < end) {
        self->local.source = SE_BY_NEIGHBOURHOOD;
        se_search_locally(attempt, &self->local, 0, end - se_now());
    }
}

/* With no heuristic, the proof is a search in memory, which leaves the other cores idle. */
static bool has_core_to_spare(const se_attempt *attempt) {
    const se_game *game = attempt->problem.game;
    const se_resources *resources = attempt->budget.resources;
    return atomic_load(&resources->busy_threads) < resources->threads &&
           game->plugin->bound == NULL && !se_has_tuned_search(game) &&
           se_pdb_count_tiers(&game->puzzle) == 0;
}

/* A plugin of fixed permutations that lacks SE_PERMUTES_CELLS gets the group's words too, but only
 * where search has failed, since they can be much longer than what a search finds. */
static bool fall_back_on_group(improver *self) {
    se_attempt *attempt = self->attempt;
    const se_game *game = attempt->problem.game;
    const uint32_t traits = game->puzzle.traits & (SE_BLIND_TO_LABELS | SE_PERMUTES_CELLS);
    se_message ignored = {.is_unheard = true};
    return attempt->best->status == SE_STATUS_UNKNOWN && traits == SE_BLIND_TO_LABELS &&
           game->goal != NULL && game->partial == NULL && se_count_points(game) > 0 &&
           game->plugin->shortcuts->approximate == NULL &&
           se_group_decide(&attempt->group, game, &attempt->budget, &ignored) == SE_SOLVABLE &&
           approximate(self, FAST_GROUP_EFFORT, HUGE_VAL);
}

/* For a puzzle that neither the plugin nor a beam on its heuristic has solved. A first solution
 * from the rules alone can be many times too long, so its gap says nothing of the proof's chances.
 */
static void search_from_rules(improver *self, unsigned flags, double seconds) {
    se_attempt *attempt = self->attempt;
    const double end = se_now() + seconds;
    if (has_core_to_spare(attempt)) {
        se_search_locally(attempt, &self->local, flags | SE_BESIDE_PROOF, seconds);
        return;
    }
    se_search_locally(attempt, &self->local, SE_UNTIL_SOLVED, FIRST_SOLUTION_SHARE * seconds);
    const bool is_by_group = fall_back_on_group(self);
    if (!(flags & SE_UNTIL_SOLVED && se_attempt_has_solution(attempt))) {
        se_attempt_run(attempt, proof, MOST_PROOF_SHARE * (end - se_now()));
        if (!is_by_group) {
            se_search_locally(attempt, &self->local, flags, end - se_now());
        }
    }
}

/* False if the plugin has no method for this puzzle. */
static bool run_own_solver(se_attempt *attempt) {
    const se_method own = {.solver = attempt->problem.game->plugin->solve};
    return own.solver != NULL && se_attempt_run(attempt, own, HUGE_VAL) != SE_DECLINED;
}

/* From 1 for a gap that is at most `narrow`, to 0 for one that is at least `wide`. */
static double narrowness(const se_attempt *attempt, double narrow, double wide) {
    const double gap = (double)attempt->found.bounds.upper - attempt->found.bounds.lower;
    return fmin(1, fmax(0, (wide - gap) / (wide - narrow)));
}

static double proof_share(const se_attempt *attempt) {
    if (!se_attempt_has_solution(attempt)) {
        return MOST_PROOF_SHARE;
    }
    return MOST_PROOF_SHARE -
           (1 - narrowness(attempt, NARROW_GAP, WIDE_GAP)) * (MOST_PROOF_SHARE - LEAST_PROOF_SHARE);
}

/* More effort is sure to be of use, so the proof must first show that it can come near. */
static void prove_if_near(se_attempt *attempt) {
    se_attempt_run(attempt, proof, LEAST_PROOF_SHARE * se_attempt_seconds_left(attempt));
    const double share = MOST_PROOF_SHARE * narrowness(attempt, NARROW_GAP_LEFT, WIDE_GAP_LEFT);
    if (share > 2 * LEAST_PROOF_SHARE) {
        se_attempt_run(attempt, proof, share * se_attempt_seconds_left(attempt));
    }
}

/* The gap that a rough first solution leaves says little of the proof's chances. */
static void narrow_gap(improver *self, double seconds) {
    const double end = se_now() + seconds;
    while ((!se_attempt_has_solution(self->attempt) ||
            proof_share(self->attempt) < MOST_PROOF_SHARE) &&
           widen_beam(self, end - se_now())) {
    }
}

/* No tables would close a wide gap, so they are not to be advised. */
static void judge_tables(se_attempt *attempt, bool lacked) {
    attempt->found.lacked_tables =
        lacked && (!se_attempt_has_solution(attempt) || !has_wide_gap(attempt));
}

/* The proof cannot be paused: it gets one long slice, and then any time that shortening leaves. */
void se_solve_auto(se_attempt *attempt) {
    improver better = make_improver(attempt);
    const double trial = trial_seconds(attempt);
    se_attempt_run(attempt, proof, trial);
    if (better.approximates && approximate(&better, 0, HUGE_VAL)) {
        approximate_until(&better, se_now() + trial);
    } else {
        (void)run_own_solver(attempt);
        narrow_gap(&better, TRIAL_SHARE * se_attempt_seconds_left(attempt));
    }
    if (!se_attempt_has_solution(attempt)) {
        search_from_rules(&better, 0, se_attempt_seconds_left(attempt));
    } else if (better.approximates && better.effort > 0) {
        prove_if_near(attempt);
    } else {
        se_attempt_run(attempt, proof, proof_share(attempt) * se_attempt_seconds_left(attempt));
    }
    const bool lacked_tables = attempt->found.lacked_tables;
    improve(&better, se_attempt_seconds_left(attempt));
    se_attempt_run(attempt, proof, HUGE_VAL);
    judge_tables(attempt, lacked_tables);
}

/* A solution of a completion does more than a partial goal asks, and the goal is often near. */
static void trim_partial_solution(se_attempt *attempt) {
    improver better = make_improver(attempt);
    if (attempt->problem.game->partial != NULL && se_attempt_has_solution(attempt)) {
        se_attempt_run(attempt, proof, trial_seconds(attempt));
        const double end = se_now() + 2 * trial_seconds(attempt);
        while (widen_beam(&better, end - se_now())) {
        }
    }
}

/* The group's words are long where the goal is near, and take a table that is then not needed. */
static bool solve_by_group(improver *self) {
    se_attempt *attempt = self->attempt;
    if (attempt->group == NULL || attempt->problem.game->plugin->solve != NULL) {
        return false;
    }
    se_attempt_run(attempt, proof, trial_seconds(attempt) / 2);
    if (approximate(self, 0, HUGE_VAL)) {
        (void)approximate(self, FAST_GROUP_EFFORT, HUGE_VAL);
        se_shorten_best(attempt, trial_seconds(attempt));
    }
    return se_attempt_has_solution(attempt);
}

void se_solve_fast(se_attempt *attempt) {
    improver better = make_improver(attempt);
    if (solve_by_group(&better)) {
        return;
    }
    /* A plugin's `solve` knows nothing of the limit, so a rougher answer is found first. */
    if (attempt->budget.seconds > 0 && better.approximates &&
        attempt->problem.game->plugin->solve) {
        (void)approximate(&better, 0, fmin(TRIAL_SECONDS, se_attempt_seconds_left(attempt) / 2));
    }
    if (run_own_solver(attempt) || (better.approximates && approximate(&better, 0, HUGE_VAL))) {
        trim_partial_solution(attempt);
        return;
    }
    if (attempt->budget.seconds <= 0) {
        attempt->budget.seconds = SE_DEFAULT_SECONDS;
        attempt->budget.deadline = attempt->budget.started + SE_DEFAULT_SECONDS;
    }
    const double trial = trial_seconds(attempt);
    se_attempt_run(attempt, proof, trial);
    if (widen_beam(&better, TRIAL_SHARE * se_attempt_seconds_left(attempt))) {
        improve(&better, FAST_TRIALS * trial);
        return;
    }
    search_from_rules(&better, SE_UNTIL_SOLVED, se_attempt_seconds_left(attempt));
    if (!se_attempt_has_solution(attempt)) {
        se_attempt_run(attempt, proof, HUGE_VAL);
    } else {
        se_search_locally(attempt, &better.local, has_core_to_spare(attempt) ? SE_BESIDE_PROOF : 0,
                          FAST_TRIALS * trial);
    }
}

/* The optimal search is the widest window of all. */
void se_solve_shorter(se_attempt *attempt) {
    const double left = se_attempt_seconds_left(attempt);
    se_shorten_best(attempt, left * TRIAL_SHARE);
    se_attempt_run(attempt, proof, left * proof_share(attempt) / 2);
    const bool lacked_tables = attempt->found.lacked_tables;
    se_shorten_best(attempt, se_attempt_seconds_left(attempt));
    se_search_locally(attempt, &(se_local_progress){.source = SE_BY_NEIGHBOURHOOD}, 0, HUGE_VAL);
    judge_tables(attempt, lacked_tables);
}
