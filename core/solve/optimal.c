/* The strategy `optimal`: a portfolio of the optimal searches.
 *
 * One search leads, and the others get trials with a small share of its work. Each proves lower
 * bounds as it goes, so each has a forecast of what a higher one would cost it. The lead passes to
 * a search that would get there for much less. Work is counted in nodes, so that runs repeat. */
#include "core/game/law.h"
#include "core/game/partial.h"
#include "core/permutation/tables.h"
#include "core/search/astar.h"
#include "core/search/bidirectional.h"
#include "core/search/ida/ida.h"
#include "core/solve/forecast.h"
#include "core/solve/methods.h"
#include "core/space/ranking.h"

#include <math.h>

/* The unit of work is a node of IDA*. Packing one and seeking it in a set costs so many more, and
 * looking it up in pattern databases so many. */
static const double LOOKUP_WORK = 3;
static const double TABLE_WORK = 1;
static const double SHUFFLED_NODE_WORK = 0.25; /* in all, where moves are vector shuffles */

static const double FIRST_REVIEW = 1 << 14; /* of the lead, and again at each growth of its work */
static const double REVIEW_GROWTH = 1.25;
static const double TRIAL_SHARE = 1.0 / 24;
static const double MOST_TRIAL_WORK = 1 << 21;
static const double LEAST_IDA_TRIAL = 1 << 18; /* a shorter one meets too few duplicates */

/* Searches are compared at the bound that this many times the leader's work would prove. */
static const double HORIZON = 4;
static const double ADVANTAGE = 1.5; /* that takes the lead */

/* IDA* is tried with the pattern databases that the work so far pays for, unless the puzzle is
 * small enough for memory or the plugin's heuristic is the stronger. */
static const double FIRST_TABLE_REVIEW = 1 << 18; /* and again at each growth of the work */
static const double TABLE_REVIEW_GROWTH = 1.5;
/* No forecast tells when a search will meet its goal, so tables are paid for by work already done.
 * These are the shares of it that they may cost. */
static const double TRIAL_TABLE_SHARE = 1.0 / 16;
static const double LEADER_TABLE_SHARE = 1;
static const double TIER_GAIN = 4; /* the next tier divides the nodes by about this */
static const uint64_t MANY_ARRANGEMENTS = UINT64_C(1) << 33;
static const double MANY_POSITIONS = 1 << 28;
static const double TABLE_ENTRIES = 1 << 26;
enum { FEWEST_KINDS_TO_MERGE = 6 };

/* Where moves are fixed permutations and there is no heuristic, IDA*'s tables do for every start
 * what bidirectional BFS does for one, and at far less cost. So it takes the lead once the puzzles
 * of a batch have had this much work together. */
static const uint64_t WORK_BEFORE_SHUFFLES = 1 << 15;
/* Until solvability is tested, no iteration begins after so many nodes. Each counts for a few more.
 */
enum { BRIEF_NODES = 1 << 14, ITERATION_NODES = 1 << 8 };
static const double LEAST_TRIAL_BESIDE_SHUFFLES = 1 << 10;

typedef enum search_kind { ASTAR, BIDIRECTIONAL, IDA, SEARCHES } search_kind;

typedef struct entrant {
    bool is_out;  /* it does not apply, or has run out of memory */
    double work;  /* since it last began */
    double reach; /* the most in any one run */
    double spent; /* in all */
    se_forecast forecast;
} entrant;

typedef struct portfolio {
    const se_problem *problem;
    se_search_result *result;
    se_outcome outcome; /* SE_DECLINED until the end */
    search_kind leader;
    entrant entrants[SEARCHES];
    se_astar astar;
    se_bidirectional bidirectional;
    se_tiers tiers;       /* for trials of IDA*; `count` is 0 until they are first priced */
    double charged_work;  /* towards their price */
    bool awaits_shuffles; /* until the work has paid for them */
    bool has_shuffles;
} portfolio;

static void add_work(entrant *search, double work, se_distance proved) {
    search->work += work;
    search->spent += work;
    search->reach = fmax(search->reach, search->work);
    se_forecast_note(&search->forecast, proved, search->work);
}

/* Frees a search's memory. It keeps its forecast, and may begin again. */
static void drop(portfolio *self, search_kind kind) {
    if (kind == ASTAR) {
        se_astar_clear(&self->astar);
    } else if (kind == BIDIRECTIONAL) {
        se_bidirectional_clear(&self->bidirectional);
    }
    self->entrants[kind].work = 0;
}

static void take_outcome(portfolio *self, search_kind kind, se_outcome outcome) {
    if (outcome == SE_STOPPED && se_search_can_go_on(self->problem, self->result)) {
        self->result->solution.length = 0;
        self->entrants[kind].is_out = true;
        drop(self, kind);
    } else {
        self->outcome = outcome;
    }
}

/* ---- Running a search until its work reaches `until` ---- */

static double astar_work(const se_astar *astar) {
    return (double)astar->generated + LOOKUP_WORK * (double)astar->looked_up;
}

static se_outcome run_astar(portfolio *self, double until) {
    se_astar *astar = &self->astar;
    entrant *search = &self->entrants[ASTAR];
    se_outcome outcome =
        astar->expander != NULL || se_astar_begin(astar, self->problem) ? SE_DECLINED : SE_STOPPED;
    while (outcome == SE_DECLINED && search->work < until) {
        const double nodes = (until - search->work) / (1 + LOOKUP_WORK);
        outcome = se_astar_advance(astar, (uint64_t)nodes + 1, self->result);
        add_work(search, astar_work(astar) - search->work, astar->least_f);
    }
    return outcome;
}

static double next_layer_work(const portfolio *self) {
    return LOOKUP_WORK * se_bidirectional_next_nodes(&self->bidirectional);
}

/* It goes by whole layers. The leader adds at least one, and a trial none that is too large. */
static se_outcome run_bidirectional(portfolio *self, double until) {
    se_bidirectional *both = &self->bidirectional;
    entrant *search = &self->entrants[BIDIRECTIONAL];
    const bool leads = self->leader == BIDIRECTIONAL;
    se_outcome outcome =
        both->expander.budget != NULL || se_bidirectional_begin(both, self->problem) ? SE_DECLINED
                                                                                     : SE_STOPPED;
    for (bool must = leads;
         outcome == SE_DECLINED && (must || search->work + next_layer_work(self) < until);
         must = false) {
        outcome =
            se_bidirectional_advance(both, leads ? self->result->bounds.lower : 0, self->result);
        add_work(search, LOOKUP_WORK * (double)both->generated - search->work, both->proved);
    }
    return outcome;
}

static double ida_node_work(const portfolio *self) {
    return self->has_shuffles ? SHUFFLED_NODE_WORK : self->tiers.tier > 0 ? 1 + TABLE_WORK : 1;
}

/* A trial of IDA* has its own thresholds and one thread, and stays on one tier. */
typedef struct ida_trial {
    entrant *search;
    se_budget budget;
    se_search_result found;
    double node_work;
    double until;
} ida_trial;

static double trial_work(const ida_trial *trial) {
    return trial->node_work * (double)atomic_load(&trial->budget.nodes);
}

static void end_trial_if_due(void *context, double now) {
    ida_trial *trial = context;
    (void)now;
    if (trial_work(trial) >= trial->until) {
        se_budget_cancel(&trial->budget);
    }
}

static bool note_trial_iteration(void *context, uint64_t nodes) {
    ida_trial *trial = context;
    (void)nodes;
    se_forecast_note(&trial->search->forecast, trial->found.bounds.lower, trial_work(trial));
    return true;
}

static se_outcome try_ida(portfolio *self, double until) {
    const se_game *game = self->problem->game;
    se_search_result *result = self->result;
    ida_trial trial = {
        .search = &self->entrants[IDA], .node_work = ida_node_work(self), .until = until};
    se_poll_hook hook = {.run = end_trial_if_due, .context = &trial};
    trial.found = se_empty_result(&trial.budget);
    trial.found.bounds.upper = result->bounds.upper;
    trial.found.bounds.lower = se_larger(se_bound(game, SE_FORWARD, game->start), 1);
    se_budget_branch(&trial.budget, self->problem->budget, HUGE_VAL, SIZE_MAX);
    atomic_store(&trial.budget.is_serial, true);
    se_budget_add_hook(&trial.budget, &hook);
    se_outcome outcome = se_search_ida_under(
        &(se_problem){.game = game, .budget = &trial.budget, .is_subproblem = true}, &trial.found,
        (se_ida_control){
            .fixed_tier = &self->tiers, .goes_on = note_trial_iteration, .context = &trial});
    trial.search->spent += trial_work(&trial);
    trial.search->reach = fmax(trial.search->reach, trial_work(&trial));
    for (size_t i = 0; outcome == SE_FOUND && i < trial.found.solution.length; i++) {
        outcome = se_solution_add(&result->solution, trial.found.solution.moves[i]) ? SE_FOUND
                                                                                    : SE_STOPPED;
    }
    result->solution.length = outcome == SE_FOUND ? result->solution.length : 0;
    se_solution_clear(&trial.found.solution);
    se_budget_end(&trial.budget);
    (void)se_raise_lower_bound(&result->bounds, trial.found.bounds.lower);
    return outcome == SE_STOPPED && se_search_can_go_on(self->problem, result) ? SE_DECLINED
                                                                               : outcome;
}

static void run(portfolio *self, search_kind kind, double until) {
    static se_outcome (*const runners[])(portfolio *, double) = {run_astar, run_bidirectional,
                                                                 try_ida};
    take_outcome(self, kind, runners[kind](self, until));
}

/* ---- Choosing the leader ---- */

static double total_work(const portfolio *self) {
    return self->entrants[ASTAR].spent + self->entrants[BIDIRECTIONAL].spent +
           self->entrants[IDA].spent;
}

/* IDA* cannot show in any useful time that there is no solution. So while it leads, and unless the
 * plugin knows of one, a search in memory keeps its share without end. */
static bool must_seek_verdict(const portfolio *self, search_kind kind) {
    return self->leader == IDA && self->result->bounds.upper == SE_NEVER &&
           (kind == BIDIRECTIONAL || self->entrants[BIDIRECTIONAL].is_out) &&
           !self->problem->is_solvable && se_ask_law(self->problem->game, NULL) != SE_SOLVABLE;
}

static void run_trials(portfolio *self) {
    const double share = TRIAL_SHARE * total_work(self);
    for (search_kind kind = 0; kind < SEARCHES && self->outcome == SE_DECLINED; kind++) {
        const entrant *search = &self->entrants[kind];
        if (kind == self->leader || search->is_out || (kind == IDA && self->has_shuffles)) {
            continue;
        }
        const bool is_endless = must_seek_verdict(self, kind);
        const double allowed = (is_endless ? share : fmin(share, MOST_TRIAL_WORK)) - search->spent;
        /* One that must begin again waits until it can get further than before. */
        const bool is_plain_ida = kind == IDA && self->tiers.tier == 0;
        const double shortest = self->has_shuffles ? LEAST_TRIAL_BESIDE_SHUFFLES
                                : is_plain_ida     ? LEAST_IDA_TRIAL
                                                   : 0;
        const double least = search->work > 0 ? 0 : fmax(2 * search->spent, shortest);
        if (allowed > least) {
            run(self, kind, search->work + allowed);
        }
    }
}

/* Unless they add up, tables give about the depth at which a search would have filled them, or
 * twice that where many paths meet. That is no use below the heuristic of the positions expanded.
 */
static bool tables_may_prune(const portfolio *self) {
    const se_astar *astar = &self->astar;
    if (astar->generated <= astar->expanded ||
        self->problem->game->puzzle.traits & SE_MOVES_ONE_PIECE) {
        return true;
    }
    const double expanded = (double)astar->expanded;
    const double depth = log(TABLE_ENTRIES) / log((double)astar->generated / expanded);
    return (double)astar->sum_of_h / expanded < 2 * depth;
}

static bool seems_small(const portfolio *self) {
    return se_bidirectional_positions_left(&self->bidirectional) <= MANY_POSITIONS;
}

static bool suits_tables(const portfolio *self) {
    const se_game *game = self->problem->game;
    se_open_cells open;
    se_pattern whole;
    return game->puzzle.label_count >= SE_FIRST_LABEL + FEWEST_KINDS_TO_MERGE &&
           !seems_small(self) && tables_may_prune(self) && se_open_cells_init(&open, game) &&
           !se_pattern_of_all(&whole, &open, MANY_ARRANGEMENTS);
}

/* On a higher tier IDA* is a new entrant, since its old forecast no longer holds. */
static void review_tables(portfolio *self) {
    const double next = self->leader == BIDIRECTIONAL ? next_layer_work(self) : 0;
    const double work = total_work(self) + next;
    if (work < fmax(FIRST_TABLE_REVIEW, TABLE_REVIEW_GROWTH * self->charged_work) ||
        !suits_tables(self)) {
        return;
    }
    if (self->charged_work == 0) {
        se_tiers_init(&self->tiers, self->problem);
    }
    const unsigned tier = se_tiers_choose_within(
        &self->tiers, (uint64_t)(work - self->charged_work), TRIAL_TABLE_SHARE);
    self->charged_work = work;
    if (tier != self->tiers.tier) {
        se_tiers_load(&self->tiers, tier);
        self->entrants[IDA] = (entrant){.is_out = self->entrants[IDA].is_out};
    }
}

/* Charges the work so far to the batch, and returns whether IDA* is to take the lead. */
static bool earns_shuffles(portfolio *self) {
    const se_game *game = self->problem->game;
    const uint64_t unpaid = (uint64_t)(total_work(self) - self->charged_work);
    if (!self->awaits_shuffles) {
        return false;
    }
    self->charged_work += (double)unpaid;
    self->awaits_shuffles = se_permutation_charge(game, unpaid) < WORK_BEFORE_SHUFFLES;
    self->has_shuffles = !self->awaits_shuffles && self->outcome == SE_DECLINED &&
                         se_permutation_count_tiers(&game->puzzle) > 1;
    self->charged_work = self->awaits_shuffles ? self->charged_work : 0;
    return self->has_shuffles;
}

/* As the leader, IDA* would not stay on the tier of its trials. An iteration of bidirectional BFS
 * meets a solution only near its end, so it must do the work of one more bound. */
static double work_left(const portfolio *self, search_kind kind, se_distance bound) {
    const entrant *search = &self->entrants[kind];
    const bool tries_tables = kind == IDA && self->leader != IDA && self->tiers.tier > 0;
    const se_forecast *like = tries_tables ? &self->entrants[self->leader].forecast : NULL;
    bound += kind == BIDIRECTIONAL && se_bidirectional_iterates(self->problem->game);
    const double left =
        se_forecast_work(&search->forecast, like, search->reach, bound) - search->work;
    return tries_tables ? fmin(left, self->tiers.next_price + left / TIER_GAIN) : left;
}

static search_kind best_search(const portfolio *self) {
    const entrant *leader = &self->entrants[self->leader];
    const se_bounds bounds = self->result->bounds;
    const se_distance horizon = se_smaller(
        se_larger(se_forecast_bound(&leader->forecast, HORIZON), bounds.lower + 1), bounds.upper);
    double least = work_left(self, self->leader, horizon);
    least = (isinf(least) ? HORIZON * leader->work : least) / ADVANTAGE;
    search_kind best = self->leader;
    for (search_kind kind = 0; kind < SEARCHES; kind++) {
        const entrant *search = &self->entrants[kind];
        const double left = work_left(self, kind, horizon);
        if (kind != self->leader && !search->is_out &&
            (left < least || self->entrants[best].is_out)) {
            best = kind;
            least = left;
        }
    }
    return best;
}

static void review(portfolio *self) {
    if (earns_shuffles(self)) {
        self->leader = IDA;
        return;
    }
    if (self->leader != IDA && !self->has_shuffles) {
        review_tables(self);
    }
    run_trials(self);
    /* Tables must not keep a search in memory from a verdict that is within its reach. */
    self->leader = self->tiers.tier > 0 && seems_small(self) ? BIDIRECTIONAL : best_search(self);
    for (search_kind kind = 0; kind < SEARCHES; kind++) {
        const bool is_large = self->entrants[kind].work > MOST_TRIAL_WORK;
        if (kind != self->leader && (self->leader == IDA || is_large)) {
            drop(self, kind);
        }
    }
}

static bool ida_keeps_lead(void *context, uint64_t nodes) {
    portfolio *self = context;
    add_work(&self->entrants[IDA], ida_node_work(self) * (double)nodes, self->result->bounds.lower);
    review(self);
    return self->outcome == SE_DECLINED && self->leader == IDA;
}

static void lead_with_ida(portfolio *self) {
    const se_tiers none = {.problem = self->problem};
    const se_ida_control control = {.fixed_tier = tables_may_prune(self) ? NULL : &none,
                                    .table_share = LEADER_TABLE_SHARE,
                                    .goes_on = ida_keeps_lead,
                                    .context = self};
    const se_outcome outcome = se_search_ida_under(self->problem, self->result, control);
    if (self->outcome == SE_DECLINED && self->leader == IDA) {
        self->outcome = outcome;
    }
}

static se_outcome run_portfolio(const se_problem *problem, se_search_result *result,
                                bool has_astar) {
    portfolio self = {
        .problem = problem,
        .result = result,
        .outcome = SE_DECLINED,
        .tiers.problem = problem,
        .awaits_shuffles = !problem->is_subproblem && se_may_have_ball(problem->game),
        .leader = has_astar ? ASTAR : BIDIRECTIONAL,
        .entrants = {[ASTAR].is_out = !has_astar,
                     [BIDIRECTIONAL].is_out = !se_can_search_backward(problem->game)}};
    self.leader = earns_shuffles(&self) ? IDA : self.leader;
    while (self.outcome == SE_DECLINED) {
        const entrant *leader = &self.entrants[self.leader];
        if (self.leader == IDA) {
            lead_with_ida(&self);
            continue;
        }
        if (!leader->is_out) {
            run(&self, self.leader, fmax(FIRST_REVIEW, REVIEW_GROWTH * leader->work));
        }
        if (self.outcome == SE_DECLINED) {
            review(&self);
        }
    }
    (void)earns_shuffles(&self);
    drop(&self, ASTAR);
    drop(&self, BIDIRECTIONAL);
    se_tiers_clear(&self.tiers);
    return self.outcome;
}

/* ---- The plugin's own searches, which come first ---- */

typedef struct plugin_proof {
    se_proof table; /* first, so that its function can find the rest */
    se_bounds *bounds;
} plugin_proof;

static bool raise_lower(se_proof *proof, se_distance lower) {
    return se_raise_lower_bound(((plugin_proof *)proof)->bounds, lower);
}

static se_outcome prove_partial(const se_problem *problem, se_search_result *result) {
    se_plugin_host host = se_make_host(problem->game, problem->budget, &result->solution);
    plugin_proof proof = {{sizeof(se_proof), result->bounds.upper, raise_lower}, &result->bounds};
    return se_prove_partial(problem->game, &host.table, &proof.table);
}

/* Whether the search neither declined nor ran out of memory. If it did, its moves are dropped. */
static bool is_final(const se_problem *problem, se_search_result *result, se_outcome outcome) {
    if (outcome == SE_DECLINED || (outcome == SE_STOPPED && se_search_can_go_on(problem, result))) {
        result->solution.length = 0;
        return false;
    }
    return true;
}

se_outcome se_search_optimal(const se_problem *problem, se_search_result *result) {
    const se_game *game = problem->game;
    const se_outcome proved = prove_partial(problem, result);
    if (is_final(problem, result, proved)) {
        return proved;
    }
    if (se_has_tuned_search(game)) {
        return se_search_tuned(problem, result);
    }
    /* These two are never cut short: a plugin gives a proxy only where nothing does better, and
     * with no heuristic and one end, nothing prunes more than BFS. */
    const bool has_heuristic = game->plugin->bound != NULL;
    const bool has_two_ends = se_can_search_backward(game);
    const se_outcome outcome = has_heuristic  ? se_search_astar_on_proxy(problem, result)
                               : has_two_ends ? SE_DECLINED
                                              : se_search_bfs(problem, result);
    if (is_final(problem, result, outcome)) {
        return outcome;
    }
    return run_portfolio(problem, result, has_heuristic && outcome == SE_DECLINED);
}

/* ---- Before the portfolio ---- */

bool se_has_batch_tables(const se_game *game) {
    return se_may_have_ball(game) && !se_has_tuned_search(game) &&
           se_permutation_charge(game, 0) >= WORK_BEFORE_SHUFFLES;
}

static bool is_still_brief(void *context, uint64_t nodes) {
    uint64_t *total = context;
    return (*total += nodes + ITERATION_NODES) < BRIEF_NODES;
}

se_outcome se_search_with_batch_tables(const se_problem *problem, se_search_result *result) {
    uint64_t nodes = 0;
    (void)se_raise_lower_bound(&result->bounds, 1);
    const se_ida_control control = {
        .table_share = LEADER_TABLE_SHARE, .goes_on = is_still_brief, .context = &nodes};
    /* Any other outcome is left to the test of solvability, which gives better reasons. */
    return se_search_ida_under(problem, result, control) == SE_FOUND ? SE_FOUND : SE_DECLINED;
}
