#include "core/permutation/tables.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

/* As the effort grows: the most entries in a database, without a ball and beside one, and the most
 * paths into that ball. */
static const struct {
    size_t entries;
    size_t beside_ball;
    double paths;
} efforts[SE_MOST_PERMUTATION_TIERS - 1] = {
    {1 << 16, 1 << 16, 1 << 14},   {1 << 16, 1 << 16, 1 << 16},   {1 << 20, 1 << 16, 1 << 18},
    {1 << 20, 1 << 16, 1 << 20},   {1 << 20, 1 << 20, 1 << 22},   {12 << 20, 1 << 20, 1 << 24},
    {12 << 20, 12 << 20, 1 << 26}, {12 << 20, 12 << 20, 1 << 28}, {256 << 20, 256 << 20, 1 << 30}};

/* A table is number RECIPE_TABLE of that tier's specs. The analysis has tier 0. */
enum { RECIPE_TIER, RECIPE_TABLE };

/* With so many views of each, databases outdo a ball of the same cost. */
enum { AMPLE_SYMMETRIES = 8 };

/* Too little to be worth a file. */
static const double ANALYSIS_SECONDS = 0.001;

/* ---- Making the analysis ---- */

static void name_table(se_table_spec *spec, const se_puzzle *puzzle, const char *kind,
                       uint64_t hash) {
    (void)snprintf(spec->name, SE_TABLE_NAME_SIZE, "v1-%" PRIu32 "x%" PRIu32 "-%s-%016" PRIx64,
                   puzzle->start.width, puzzle->start.height, kind, hash);
}

static void specify_tables(const se_puzzle *puzzle, const se_model *model, unsigned number,
                           se_permutation_tier *tier) {
    const uint64_t hash = se_model_hash(model);
    for (unsigned i = 0; i < tier->pattern_count; i++) {
        const se_piece_pattern *pattern = &tier->patterns[i];
        tier->specs[i] = (se_table_spec){.bytes = sizeof(se_piece_database) + pattern->entries,
                                         .scratch_bytes = pattern->entries / SE_CHUNK,
                                         .build_seconds = se_database_seconds(model, pattern),
                                         .recipe = {[RECIPE_TIER] = number, [RECIPE_TABLE] = i}};
        name_table(&tier->specs[i], puzzle, "derived",
                   XXH3_64bits_withSeed(pattern->pieces, pattern->count, hash));
    }
    if (tier->ball.radius > 0) {
        se_table_spec *spec = &tier->specs[tier->pattern_count];
        *spec = (se_table_spec){
            .bytes = se_ball_bytes(&tier->ball),
            .scratch_bytes = se_ball_scratch_bytes(model, &tier->ball),
            .build_seconds = se_ball_seconds(&tier->ball),
            .recipe = {[RECIPE_TIER] = number, [RECIPE_TABLE] = tier->pattern_count}};
        name_table(spec, puzzle, "ball",
                   XXH3_64bits_withSeed(tier->ball.first_word, sizeof tier->ball.first_word, hash));
    }
}

static unsigned count_specs(const se_permutation_tier *tier) {
    return tier->pattern_count + (tier->ball.radius > 0);
}

static bool has_same_tables(const se_permutation_tier *a, const se_permutation_tier *b) {
    bool is_same = count_specs(a) == count_specs(b);
    for (unsigned i = 0; is_same && i < count_specs(a); i++) {
        is_same = strcmp(a->specs[i].name, b->specs[i].name) == 0;
    }
    return is_same;
}

/* Like pieces and tied ones leave most of a database unused. */
static bool suits_databases(const se_move_analysis *self) {
    bool suits = self->symmetries.count >= AMPLE_SYMMETRIES;
    for (unsigned piece = 0; piece < self->model.degree; piece++) {
        suits &= self->model.kind.of[piece] == piece && self->model.ties[piece] == se_only(piece);
    }
    return suits;
}

static bool analyse(se_move_analysis *self, const se_game *game, se_budget *budget) {
    const se_model *model = &self->model;
    self->tier_count = 1;
    if (!se_model_init(&self->model, game) || !se_learn_fsm(model, budget, &self->fsm)) {
        return false;
    }
    se_find_symmetries(model, &self->symmetries);
    const bool has_ball = se_may_have_ball(game) && !suits_databases(self);
    for (size_t i = 0; i < sizeof efforts / sizeof *efforts; i++) {
        se_permutation_tier *tier = &self->tiers[self->tier_count];
        const size_t entries = has_ball ? efforts[i].beside_ball : efforts[i].entries;
        tier->pattern_count = se_choose_piece_patterns(model, entries, tier->patterns);
        if (has_ball) {
            tier->ball = se_lay_out_ball(model, &self->fsm, efforts[i].paths, budget);
        }
        specify_tables(&game->puzzle, model, self->tier_count, tier);
        if (!has_same_tables(tier, tier - 1)) {
            se_choose_views(&tier->views, model, &self->symmetries, tier->patterns,
                            tier->pattern_count);
            self->tier_count++;
        }
    }
    return true;
}

/* ---- Sharing it ---- */

/* False for a game that has no model. */
static bool specify_analysis(const se_game *game, se_table_spec *spec) {
    uint64_t key = 0;
    if (!se_model_key(game, &key)) {
        return false;
    }
    *spec = (se_table_spec){.bytes = sizeof(se_move_analysis), .build_seconds = ANALYSIS_SECONDS};
    (void)snprintf(spec->name, SE_TABLE_NAME_SIZE, "moves-%016" PRIx64, key);
    return true;
}

/* NULL if there is none. It is made in a few milliseconds, under no limit of time. */
static const se_move_analysis *borrow_analysis(const se_game *game, se_table_spec *spec) {
    se_budget budget = {
        .resources = &game->engine->resources, .deadline = HUGE_VAL, .memory_limit = SIZE_MAX};
    return specify_analysis(game, spec)
               ? se_cache_borrow(&game->engine->tables, se_table_key(game->plugin, spec), spec,
                                 se_permutation_build, se_make_host(game, &budget, NULL))
               : NULL;
}

uint64_t se_permutation_charge(const se_game *game, uint64_t nodes) {
    se_table_spec spec;
    return specify_analysis(game, &spec)
               ? se_cache_charge(&game->engine->tables, se_table_key(game->plugin, &spec), nodes)
               : 0;
}

/* ---- Tiers ---- */

/* Tables prune only where fewer moves are left than their entries hold. With a bound that is far
 * greater at the start, a search spends next to no time there. */
static bool can_rival_bound(const se_game *game, const se_permutation_tier *tier) {
    const se_distance bound = se_bound(game, SE_FORWARD, game->start);
    bool can = tier->ball.radius > bound;
    for (unsigned i = 0; i < tier->pattern_count; i++) {
        can |= tier->patterns[i].reach > bound;
    }
    return can;
}

unsigned se_permutation_count_tiers(const se_puzzle *puzzle) {
    const se_game *game = se_game_of(puzzle);
    se_table_spec spec;
    se_model_start start;
    const se_move_analysis *analysis = borrow_analysis(game, &spec);
    if (analysis == NULL) {
        return 0;
    }
    unsigned count = analysis->tier_count;
    if (count == 1 || !se_find_start(&analysis->model, puzzle, &start)) {
        count = 0;
    } else if (!can_rival_bound(game, &analysis->tiers[count - 1])) {
        count = 1;
    }
    se_cache_return(&game->engine->tables, analysis);
    return count;
}

void se_permutation_plan(const se_puzzle *puzzle, unsigned tier, se_table_plan *plan) {
    const se_game *game = se_game_of(puzzle);
    const se_move_analysis *analysis = borrow_analysis(game, &plan->tables[0]);
    if (analysis == NULL) {
        return;
    }
    const unsigned count = count_specs(&analysis->tiers[tier]);
    memcpy(plan->tables + 1, analysis->tiers[tier].specs, count * sizeof(se_table_spec));
    plan->count = count > 0 ? 1 + count : 0;
    se_cache_return(&game->engine->tables, analysis);
}

bool se_permutation_build(const se_table_spec *spec, void *table, se_host *host) {
    se_plugin_host *own = se_host_of(host);
    if (spec->recipe[RECIPE_TIER] == 0) {
        return analyse(table, own->game, own->budget);
    }
    const se_move_analysis *analysis = borrow_analysis(own->game, &(se_table_spec){0});
    if (analysis == NULL) {
        return false;
    }
    const se_permutation_tier *tier = &analysis->tiers[spec->recipe[RECIPE_TIER]];
    const uint64_t index = spec->recipe[RECIPE_TABLE];
    const bool is_built =
        index < tier->pattern_count
            ? se_build_database(&analysis->model, &tier->patterns[index], table, host)
            : se_build_ball(&analysis->model, &tier->ball, table, own);
    se_cache_return(&own->game->engine->tables, analysis);
    return is_built;
}
