#include "core/search/ida/tiers.h"

#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/permutation/searcher.h"
#include "core/search/ida/units.h"
#include "core/tables/file.h"

#include <math.h>

/* Costs are estimated from counts and never from the clock, so that a run can be repeated. */
static const double SECONDS_PER_NODE = 45e-9;
static const double SECONDS_PER_SHUFFLED_NODE = 15e-9; /* where no plugin's bound is asked */
static const double SECONDS_PER_LOADED_BYTE = 0.25e-9;
/* The system may have to read a table from the disk, which a time limit must allow for. */
static const double SECONDS_PER_READ_BYTE = 0.7e-9;

/* A table that builds within QUICK_SECONDS has the same low price whether it is cached or not, so
 * that a first run and a second take the same path. */
static const double QUICK_SECONDS = 0.5;
static const double QUICK_DISCOUNT = 1.0 / 8;

/* The next iteration is seldom the last, so it counts for more than itself. */
enum { FORESIGHT = 2 };

/* A longer build is announced first. */
static const double ANNOUNCED_SECONDS = 3;

/* Memory is left for the searchers: a share of the limit, up to so much for each thread. */
enum { SEARCH_SHARE = 8, SEARCH_BYTES = 16 << 20 };

/* What it would take to use a tier. */
typedef struct cost {
    size_t bytes;
    size_t peak_bytes;
    size_t unbuilt_bytes;
    size_t unloaded_bytes; /* on disk */
    double build_seconds;
    double price;      /* the seconds of search that make it worth having */
    double full_price; /* the same with no discount */
} cost;

static void plan_tier(const se_tiers *tiers, unsigned tier, se_table_plan *plan) {
    plan->count = 0;
    tiers->search->plan(&tiers->problem->game->puzzle, tier, plan);
}

static bool repeats_earlier(const se_table_plan *plan, size_t index) {
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (strcmp(plan->tables[earlier].name, plan->tables[index].name) == 0) {
            return true;
        }
    }
    return false;
}

static cost estimate_cost(const se_game *game, const se_table_plan *plan) {
    cost total = {0};
    for (size_t i = 0; i < plan->count; i++) {
        const se_table_spec *spec = &plan->tables[i];
        if (repeats_earlier(plan, i)) {
            continue;
        }
        const se_table_place place =
            se_cache_locate(&game->engine->tables, se_table_key(game->plugin, spec));
        total.bytes += spec->bytes;
        const size_t peak = total.bytes + (place == SE_UNBUILT ? spec->scratch_bytes : 0);
        total.peak_bytes = peak > total.peak_bytes ? peak : total.peak_bytes;
        if (place == SE_UNBUILT) {
            total.unbuilt_bytes += spec->bytes;
            total.build_seconds += spec->build_seconds;
        }
        if (place == SE_IN_MEMORY) {
            continue;
        }
        total.unloaded_bytes += place != SE_UNBUILT ? spec->bytes : 0;
        const bool is_quick = spec->build_seconds < QUICK_SECONDS;
        const double seconds = is_quick || place == SE_UNBUILT
                                   ? spec->build_seconds
                                   : (double)spec->bytes * SECONDS_PER_LOADED_BYTE;
        total.price += is_quick ? seconds * QUICK_DISCOUNT : seconds;
        total.full_price += seconds;
    }
    return total;
}

static bool fits_memory(const se_budget *budget, cost needed) {
    const size_t share = budget->memory_limit / SEARCH_SHARE;
    const size_t ample = (size_t)budget->resources->threads * SEARCH_BYTES;
    return needed.peak_bytes <= budget->memory_limit - (share < ample ? share : ample);
}

/* The tables of fixed permutations are built on one thread, and the others on all. */
static double wall_seconds(const se_tiers *tiers, cost needed) {
    const unsigned threads = tiers->problem->budget->resources->threads;
    return needed.build_seconds / (tiers->search == &se_permutation_search ? 1 : threads);
}

/* Building and loading may take half of the time that is left. */
static bool fits_time(const se_tiers *tiers, cost needed) {
    return wall_seconds(tiers, needed) + (double)needed.unloaded_bytes * SECONDS_PER_READ_BYTE <=
           (tiers->problem->budget->deadline - se_now()) / 2;
}

void se_tiers_init(se_tiers *tiers, const se_problem *problem) {
    const se_game *game = problem->game;
    *tiers = (se_tiers){.problem = problem, .search = &se_permutation_search};
    if (problem->is_subproblem) {
        return;
    }
    tiers->count = se_has_tuned_search(game) ? 0 : tiers->search->count_rungs(&game->puzzle);
    if (tiers->count == 0) {
        tiers->search = se_unit_search(game);
        tiers->count = tiers->search->count_rungs(&game->puzzle);
    }
}

se_tiers se_tiers_lend(const se_tiers *tiers) {
    se_tiers lent = *tiers;
    lent.count = tiers->tier + 1;
    lent.table_count = 0;
    return lent;
}

void se_tiers_clear(se_tiers *tiers) {
    while (tiers->table_count > 0) {
        se_cache_return(&tiers->problem->game->engine->tables, tiers->tables[--tiers->table_count]);
    }
    tiers->tier = 0;
}

static double node_seconds(const se_tiers *tiers, unsigned tier) {
    const se_game *game = tiers->problem->game;
    const se_shortcuts *shortcuts = game->plugin->shortcuts;
    if (tiers->search == &se_permutation_search && game->plugin->bound == NULL && tier > 0) {
        return SECONDS_PER_SHUFFLED_NODE;
    }
    const double stated = tiers->search == shortcuts->tuned && shortcuts->node_seconds != NULL
                              ? shortcuts->node_seconds(&game->puzzle, tier)
                              : 0;
    return stated > 0 ? stated : SECONDS_PER_NODE;
}

/* `share` is the part of the search so far that a tier's full price may be. With 0, the search
 * that is expected counts too, and the discount applies. */
static unsigned choose(se_tiers *tiers, uint64_t nodes, uint64_t expected_nodes, double share) {
    const se_game *game = tiers->problem->game;
    const se_budget *budget = tiers->problem->budget;
    char charged[SE_TABLE_NAME_SIZE] = "";
    tiers->lacked_tables = false;
    tiers->next_price = tiers->next_wait = HUGE_VAL;
    for (unsigned above = tiers->count; above > tiers->tier + 1; above--) {
        se_table_plan plan;
        plan_tier(tiers, above - 1, &plan);
        if (plan.count == 0) {
            continue;
        }
        /* The cache keeps the count, so a batch of easy puzzles gets good tables too. Tiers that
         * end with the same table share one. */
        const se_table_spec *last = &plan.tables[plan.count - 1];
        const uint64_t spent =
            se_cache_charge(&game->engine->tables, se_table_key(game->plugin, last),
                            strcmp(charged, last->name) != 0 ? nodes : 0);
        memcpy(charged, last->name, sizeof charged);
        const cost needed = estimate_cost(game, &plan);
        const double price = share > 0 ? needed.full_price / share : needed.price;
        const double node = node_seconds(tiers, above - 2);
        const double wait = price / node - (double)(spent + FORESIGHT * expected_nodes);
        if (fits_memory(budget, needed) && fits_time(tiers, needed)) {
            if (wait <= 0) {
                return above - 1;
            }
            tiers->next_price = needed.full_price / node;
            tiers->next_wait = fmin(wait, tiers->next_wait);
        }
        tiers->lacked_tables |= needed.unbuilt_bytes > 0 && fits_memory(budget, needed);
    }
    return tiers->tier;
}

unsigned se_tiers_choose(se_tiers *tiers, uint64_t nodes, uint64_t expected_nodes) {
    return choose(tiers, nodes, expected_nodes, 0);
}

unsigned se_tiers_choose_within(se_tiers *tiers, uint64_t nodes, double share) {
    return choose(tiers, nodes, 0, share);
}

static void announce(const se_tiers *tiers, const se_table_plan *plan) {
    const se_game *game = tiers->problem->game;
    const cost needed = estimate_cost(game, plan);
    const double seconds = wall_seconds(tiers, needed);
    char size[SE_SIZE_TEXT];
    if (seconds > ANNOUNCED_SECONDS) {
        se_notify(&game->engine->resources, "building %s of tables, once, in roughly %.0f s",
                  se_size_text(needed.unbuilt_bytes, size), seconds);
    }
}

static bool borrow_tier(se_tiers *tiers, unsigned tier, const se_table_plan *plan) {
    const se_game *game = tiers->problem->game;
    se_tiers_clear(tiers);
    while (tiers->table_count < plan->count) {
        const se_table_spec *spec = &plan->tables[tiers->table_count];
        const void *table =
            se_cache_borrow(&game->engine->tables, se_table_key(game->plugin, spec), spec,
                            tiers->search->build, se_make_host(game, tiers->problem->budget, NULL));
        if (table == NULL) {
            se_tiers_clear(tiers);
            return false;
        }
        tiers->tables[tiers->table_count++] = table;
    }
    tiers->tier = tier;
    return true;
}

void se_tiers_load(se_tiers *tiers, unsigned tier) {
    for (; tier > 0 && se_budget_lasts(tiers->problem->budget); tier--) {
        se_table_plan plan;
        plan_tier(tiers, tier, &plan);
        announce(tiers, &plan);
        if (plan.count > 0 && borrow_tier(tiers, tier, &plan)) {
            return;
        }
        tiers->count = tier;
    }
}

bool se_tiers_try(se_tiers *tiers, unsigned tier, uint64_t saved_nodes) {
    se_table_plan plan;
    if (tier == 0 || tier >= tiers->count) {
        return false;
    }
    plan_tier(tiers, tier, &plan);
    const double seconds = (double)(FORESIGHT * saved_nodes) * node_seconds(tiers, tier);
    const cost needed = estimate_cost(tiers->problem->game, &plan);
    if (needed.price > seconds || !fits_memory(tiers->problem->budget, needed) ||
        !fits_time(tiers, needed)) {
        return false;
    }
    announce(tiers, &plan);
    return borrow_tier(tiers, tier, &plan);
}

static bool is_cached(const se_game *game, const se_table_plan *plan) {
    for (size_t i = 0; i < plan->count; i++) {
        const se_table_file file = se_table_key(game->plugin, &plan->tables[i]);
        if (se_is_worth_a_file(&plan->tables[i]) &&
            !se_table_file_exists(game->engine->tables.folder, file.name, plan->tables[i].bytes)) {
            return false;
        }
    }
    return true;
}

static bool cache_tier(se_tiers *tiers, unsigned tier, se_error *error) {
    const se_game *game = tiers->problem->game;
    const se_budget *budget = tiers->problem->budget;
    const char *folder = game->engine->tables.folder;
    char size[SE_SIZE_TEXT];
    char limit[SE_SIZE_TEXT];
    se_table_plan plan;
    plan_tier(tiers, tier, &plan);
    const cost needed = estimate_cost(game, &plan);
    if (needed.unbuilt_bytes > 0 && !se_table_file_has_room(folder, needed.unbuilt_bytes, error)) {
        return false;
    }
    const bool fits = fits_memory(budget, needed);
    if (fits) {
        announce(tiers, &plan);
    }
    if (!fits || !borrow_tier(tiers, tier, &plan)) {
        return se_fail(error, SE_NOWHERE,
                       "the next tables need %s of memory, and the limit of %s leaves too little",
                       se_size_text(needed.peak_bytes, size),
                       se_size_text(budget->memory_limit, limit));
    }
    return is_cached(game, &plan) ||
           se_fail(error, SE_NOWHERE, "the tables could not be written in %.300s", folder);
}

se_status se_tables_build_within(const se_game *game, const se_solve_options *limits,
                                 se_error *error) {
    se_budget budget;
    const se_problem problem = {.game = se_searched_game(game), .budget = &budget};
    se_tiers tiers;
    se_budget_begin(&budget, &game->engine->resources, limits ? limits->seconds : 0,
                    limits ? limits->memory : 0);
    se_tiers_init(&tiers, &problem);
    se_fail(error, SE_NOWHERE, "%s has no tables for a puzzle like this", game->plugin->name);
    unsigned tier = 1;
    while (tier < tiers.count && cache_tier(&tiers, tier, error)) {
        tier++;
    }
    se_status status = tier > 1 ? SE_STATUS_VALID : SE_STATUS_ERROR;
    if (tier < tiers.count && atomic_load(&budget.out_of_time)) {
        status = SE_STATUS_UNKNOWN;
        se_budget_explain(&budget, error);
    } else if (tier > 1 && tier < tiers.count) {
        se_notify(&game->engine->resources, "stopping at smaller tables: %s", error->message);
    }
    se_tiers_clear(&tiers);
    se_budget_end(&budget);
    return status;
}

bool se_tables_build(const se_game *game, se_error *error) {
    return se_tables_build_within(game, NULL, error) == SE_STATUS_VALID;
}
