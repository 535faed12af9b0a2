#include "core/search/ida/ida.h"

#include "core/search/ida/inverse.h"
#include "core/search/ida/workers.h"

enum { MOST_GROWTH = 8 };

/* An iteration that takes so many times the next split's nodes is split without waiting for its
 * end. That happens when another search has already raised the bound. */
enum { OUTGROWTH = 128 };

/* The puzzle and its inverse are compared before an iteration of this many nodes, and again in a
 * new tier or after much growth. Searching the cheaper saves a third on average. A change loses the
 * units' order, so it takes a clear advantage. */
enum { NODES_TO_COMPARE = 1 << 24, GROWTH_TO_COMPARE = 24, SAVED_SHARE = 3 };
static const double ADVANTAGE = 1.15;

typedef struct ida {
    se_problem ways[2];        /* the puzzle, and its inverse */
    const se_problem *problem; /* the one being searched */
    unsigned compared_tier;    /* these two as they were at the last comparison of the ways */
    uint64_t compared_nodes;
    se_budget *budget;
    se_search_result *result;
    se_ida_progress *progress;
    se_ida_control control;
    se_workers workers;
    se_iteration iteration;
    size_t split;         /* the last of `se_splits` that was tried */
    uint64_t outgrown_at; /* on the budget's count of nodes */
    uint64_t charged_at;  /* the same, when the tier was last chosen */
    atomic_bool halted;   /* a unit was cut short */
} ida;

static bool search_unit(void *context, size_t index, unsigned thread) {
    ida *self = context;
    const se_units *units = &self->progress->units;
    se_worker *own = se_workers_open(&self->workers, thread, units->depth);
    se_ida_task task;
    (void)index;
    if (own == NULL) {
        atomic_store(thread > 0 ? &self->budget->is_serial : &self->halted, true);
        return false;
    }
    if (!se_iteration_take(&self->iteration, SIZE_MAX, &task)) {
        return false;
    }
    se_units_path(units, task.number, own->path);
    const se_outcome outcome = se_search_subunit(&self->workers, own, units->depth,
                                                 self->iteration.threshold, task.subunit);
    if (outcome == SE_EXHAUSTED) {
        se_iteration_finish(&self->iteration, task.id, own->report, own->nodes);
        return true;
    }
    if (outcome == SE_FOUND) {
        se_iteration_solve(&self->iteration, own->path, own->depth, own->found.moves,
                           own->found.length);
    }
    atomic_store(&self->halted, true);
    return false;
}

static bool is_outgrown(const ida *self) {
    return atomic_load(&self->budget->nodes) >= self->outgrown_at;
}

static uint64_t uncharged_nodes(const ida *self) {
    return atomic_load(&self->budget->nodes) - self->charged_at;
}

static bool is_tier_due(const ida *self) {
    return self->control.table_share > 0 &&
           (double)uncharged_nodes(self) >= self->workers.tiers.next_wait;
}

static void poll_iteration(void *context, double now) {
    ida *self = context;
    const se_ida_sharing *sharing = self->problem->sharing;
    if (sharing != NULL) {
        sharing->poll(sharing->context, now);
    }
    if (is_outgrown(self) || is_tier_due(self)) {
        se_budget_cancel(self->budget);
    }
}

/* Ends when the iteration has a solution or no units left, has outgrown them or its tables, or
 * meets a limit. */
static void run_iteration(ida *self) {
    se_budget *budget = self->budget;
    se_iteration *iteration = &self->iteration;
    se_poll_hook hook = {.run = poll_iteration, .context = self};
    const se_ida_sharing *sharing = self->problem->sharing;
    const size_t threads =
        (size_t)budget->resources->threads * (sharing != NULL ? sharing->processes : 1);
    se_iteration_init(iteration, &self->result->solution, self->progress,
                      self->result->bounds.lower, self->problem->is_subproblem ? 1 : threads);
    self->outgrown_at =
        self->split + 1 < SE_SPLITS
            ? atomic_load(&budget->nodes) + OUTGROWTH * se_splits[self->split + 1].nodes
            : UINT64_MAX;
    atomic_store(&self->halted,
                 !se_workers_open_first(&self->workers, self->progress->units.depth));
    if (sharing != NULL) {
        sharing->begin_iteration(sharing->context, iteration, &self->workers.tiers);
    }
    se_budget_add_hook(budget, &hook);
    while (atomic_load(&iteration->unfinished) > 0 && !atomic_load(&self->halted) &&
           se_budget_lasts(budget)) {
        (void)se_parallel(budget, atomic_load(&iteration->unfinished), search_unit, self);
    }
    se_budget_drop_hook(budget);
    se_iteration_clear(iteration);
    se_budget_resume(budget);
}

/* Returns false at a limit, and then keeps the old units. */
static bool refine_units(ida *self, size_t split) {
    se_units *units = &self->progress->units;
    se_units finer;
    /* A searcher may have taken all the free memory. */
    se_workers_close_searchers(&self->workers);
    const bool is_made =
        se_units_init(&finer, self->problem, se_splits[split].units, self->result->bounds.lower);
    if (is_made && finer.depth > units->depth) {
        se_units_inherit(&finer, units);
        se_units_clear(units, self->budget);
        *units = finer;
    } else {
        se_units_clear(&finer, self->budget);
    }
    return is_made;
}

/* Settles for a coarser split if the one that is due does not fit. */
static void split_if_due(ida *self) {
    const size_t tried = self->split;
    while (self->split + 1 < SE_SPLITS &&
           self->progress->last_nodes >= se_splits[self->split + 1].nodes) {
        self->split++;
    }
    for (size_t split = self->split; split > tried && !refine_units(self, split); split--) {
    }
}

/* Returns whether it has changed the tables. */
static bool change_tier_if_due(ida *self) {
    se_ida_progress *progress = self->progress;
    se_tiers *tiers = &self->workers.tiers;
    const double share = self->control.table_share;
    if (share > 0 && progress->earlier_nodes == 0 && !is_tier_due(self)) {
        return false;
    }
    const unsigned tier =
        share > 0
            ? se_tiers_choose_within(tiers, uncharged_nodes(self) + progress->earlier_nodes, share)
            : se_tiers_choose(tiers, progress->last_nodes + progress->earlier_nodes,
                              progress->expected_nodes);
    const bool changes = tier != tiers->tier;
    progress->earlier_nodes = 0;
    self->result->lacked_tables = tiers->lacked_tables;
    if (changes) {
        se_workers_load_tier(&self->workers, tier);
    }
    self->charged_at = atomic_load(&self->budget->nodes);
    return changes;
}

/* 0 if the plugin cannot tell. */
static double estimate_nodes(ida *self, se_workers *workers) {
    const se_worker *first = se_workers_open(workers, 0, 0);
    const se_shortcuts *shortcuts = self->problem->game->plugin->shortcuts;
    /* A later iteration says more about the last, which matters most. */
    const double nodes =
        first != NULL ? shortcuts->estimate_nodes(first->searcher, self->result->bounds.lower + 2)
                      : 0;
    se_workers_close_searchers(workers);
    return nodes;
}

/* Takes over the other way's workers, and leaves the old ones in their place. */
static void turn_round(ida *self, se_workers *other) {
    se_ida_progress *progress = self->progress;
    se_units units;
    if (!se_units_init(&units, other->problem, se_splits[self->split].units,
                       self->result->bounds.lower)) {
        se_units_clear(&units, self->budget);
        return;
    }
    if (self->problem->sharing != NULL) {
        self->problem->sharing->end_search(self->problem->sharing->context);
    }
    se_units_clear(&progress->units, self->budget);
    progress->units = units;
    progress->is_inverse = !progress->is_inverse;
    const se_workers old = self->workers;
    self->workers = *other;
    self->problem = other->problem;
    *other = old;
}

static void compare_ways_if_due(ida *self) {
    se_ida_progress *progress = self->progress;
    const unsigned tier = self->workers.tiers.tier;
    const uint64_t due =
        tier != self->compared_tier ? NODES_TO_COMPARE : GROWTH_TO_COMPARE * self->compared_nodes;
    if (tier == 0 || progress->expected_nodes < due ||
        atomic_load(&progress->iteration_nodes) > 0 || !se_has_tuned_search(self->problem->game)) {
        return;
    }
    if (progress->inverse == NULL) {
        self->ways[1].game = progress->inverse = se_inverse_game(self->problem->game);
    }
    se_workers other;
    if (progress->inverse == NULL || !se_workers_init(&other, &self->ways[!progress->is_inverse])) {
        return;
    }
    /* A searcher may have taken all the free memory. */
    se_workers_close_searchers(&self->workers);
    if (se_tiers_try(&other.tiers, tier, progress->expected_nodes / SAVED_SHARE)) {
        self->compared_tier = tier;
        self->compared_nodes = progress->expected_nodes;
        const double theirs = estimate_nodes(self, &other);
        if (theirs > 0 && theirs * ADVANTAGE < estimate_nodes(self, &self->workers)) {
            turn_round(self, &other);
        }
    }
    se_workers_clear(&other);
}

static void expect_growth(se_ida_progress *progress, uint64_t taken) {
    const uint64_t growth = taken / (progress->last_nodes + 1);
    progress->expected_nodes = taken * (growth < MOST_GROWTH ? growth : MOST_GROWTH);
    progress->last_nodes = taken;
}

static se_outcome iterate(ida *self) {
    se_ida_progress *progress = self->progress;
    for (bool outgrown = false;;) {
        /* Better tables make for a smaller iteration than the last one suggests. */
        if (!change_tier_if_due(self) || outgrown) {
            split_if_due(self);
        }
        compare_ways_if_due(self);
        run_iteration(self);
        if (atomic_load(&self->iteration.has_solution)) {
            return self->iteration.outcome;
        }
        const bool is_cut_short = atomic_load(&self->iteration.unfinished) > 0;
        outgrown = is_cut_short && is_outgrown(self);
        if (outgrown) {
            expect_growth(progress, OUTGROWTH * se_splits[self->split + 1].nodes);
        }
        if (is_cut_short) {
            if (!outgrown && !is_tier_due(self)) {
                return SE_STOPPED;
            }
            continue;
        }
        const se_distance next_threshold = se_units_next_threshold(&progress->units);
        if (next_threshold == SE_NEVER) {
            return SE_EXHAUSTED;
        }
        const bool is_unsettled = se_raise_lower_bound(&self->result->bounds, next_threshold);
        se_units_sort(&progress->units);
        expect_growth(progress, atomic_exchange(&progress->iteration_nodes, 0));
        if (!is_unsettled ||
            (self->control.goes_on != NULL &&
             !self->control.goes_on(self->control.context, progress->last_nodes))) {
            return SE_STOPPED;
        }
    }
}

se_outcome se_search_ida_under(const se_problem *problem, se_search_result *result,
                               se_ida_control control) {
    se_ida_progress unkept = {0};
    ida self = {.ways = {*problem, *problem},
                .budget = problem->budget,
                .result = result,
                .control = control,
                .charged_at = atomic_load(&problem->budget->nodes),
                .progress = problem->progress != NULL ? problem->progress : &unkept};
    se_units *units = &self.progress->units;
    self.ways[1].game = self.progress->inverse;
    self.problem = &self.ways[self.progress->is_inverse];
    if (!se_workers_init(&self.workers, self.problem)) {
        return SE_STOPPED;
    }
    if (control.fixed_tier != NULL) {
        self.workers.tiers = se_tiers_lend(control.fixed_tier);
    }
    while (self.split + 1 < SE_SPLITS && units->count >= se_splits[self.split + 1].units) {
        self.split++;
    }
    se_outcome outcome = SE_STOPPED;
    if (units->count > 0 ||
        se_units_init(units, self.problem, se_splits[0].units, result->bounds.lower)) {
        outcome = iterate(&self);
    }
    if (problem->sharing != NULL) {
        problem->sharing->end_search(problem->sharing->context);
    }
    if (control.table_share > 0) {
        /* The next puzzle of a batch has the benefit. */
        (void)se_tiers_choose_within(&self.workers.tiers, uncharged_nodes(&self),
                                     control.table_share);
    }
    se_workers_clear(&self.workers);
    if (outcome == SE_FOUND && self.progress->is_inverse &&
        !se_invert_solution(problem->game, self.progress->inverse, &result->solution)) {
        outcome = SE_STOPPED;
    }
    if (units->count == 0 || self.progress == &unkept) {
        se_ida_progress_clear(self.progress, problem->budget);
    }
    return outcome;
}

se_outcome se_search_ida(const se_problem *problem, se_search_result *result) {
    return se_search_ida_under(problem, result, (se_ida_control){0});
}
