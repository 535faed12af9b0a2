/* The optimal search of fixed permutations: its tables, symmetries and pruning rules, against the
 * distances that a plain breadth-first search finds. */
#include "core/permutation/batch.h"
#include "core/permutation/searcher.h"
#include "core/permutation/tables.h"
#include "core/search/ida/workers.h"
#include "tests/support/harness.h"

#include <stdlib.h>
#include <xxhash.h>

enum { MOST_POSITIONS = 1 << 14, SLOTS = 4 * MOST_POSITIONS, SAMPLES = 12 };

#define PERMUTE(moves) "puzzle: permute, rules: {moves: '" moves "'}"
#define POCKET_TURNS                                                                               \
    "0-6-9-3+1-8-10-5+2-7-11-4 0-5-15-14+1-4-16-13+2-3-17-12 0-13-18-7+1-12-19-6+2-14-20-8"
#define RUBIK_TURNS                                                                                \
    "0-6-9-3+1-8-10-5+2-7-11-4+24-26-30-28+25-27-31-29 "                                           \
    "0-5-15-14+1-4-16-13+2-3-17-12+24-35-40-33+25-34-41-32 "                                       \
    "0-13-18-7+1-12-19-6+2-14-20-8+26-32-42-36+27-33-43-37 "                                       \
    "12-18-21-15+13-20-22-17+14-19-23-16+40-42-46-44+41-43-47-45"

typedef struct sample {
    const char *rules;
    const char *goal;
    unsigned symmetries; /* 0 if they have not been counted by hand */
} sample;

static const sample samples[] = {
    {"puzzle: sixteen", "1234/5678", 16},
    {"puzzle: sixteen", "123/456/789", 72},
    {"puzzle: sixteen", "1234/5678/9abc/defg", 128},
    {"puzzle: sixteen", "aabc/defg", 2},
    {"puzzle: sixteen", "abcde/fghij/klmno/pqrst/uvwxy", 200},
    {"puzzle: twiddle", "1234/5678/9abc/defg", 8},
    {"puzzle: twiddle", "aab/cde/fgg", 0},
    {"puzzle: twiddle, rules: {block: 3}", "1234/5678/9abc/defg", 0},
    {"puzzle: twiddle", "abcdefg/hijklmn/opqrstu/vwxyzAB/CDEFGHI/JKLMNOP/QRSTUVW", 8},
    {PERMUTE("0-1-2-3-4-5-6 0-1"), "abcdefg", 1},                /* not reversible */
    {PERMUTE("0-1-2-3 0-1+5-6-7 6-7 6-7"), "abcd#eefg", 0},      /* orbits, a wall, a move twice */
    {PERMUTE("0-1-2-3+4-5 0-3-2-1+5-6 0-1+4-6"), "abcdefg", 0},  /* odd on each orbit */
    {PERMUTE("0-1-2-3-4-5-6 6-7-8-9-10-11"), "aaabbbcccddd", 0}, /* no pattern */
    {PERMUTE(POCKET_TURNS), "rufrubrdfrdbluflubldfldb", 0},
    {PERMUTE(RUBIK_TURNS), "rufrubrdfrdbluflubldfldbrurfrbrdufubdfdblulflbld", 0},
};

/* The positions nearest to the goal, with their true distances. */
typedef struct neighbourhood {
    se_game *game;
    se_model model;
    se_point_map goal;
    size_t count;
    se_point_map positions[MOST_POSITIONS];
    se_point_map boards[MOST_POSITIONS]; /* the kind on each point */
    se_distance distances[MOST_POSITIONS];
    uint32_t slots[SLOTS];
} neighbourhood;

static bool add_if_new(neighbourhood *near, const se_point_map *position, se_distance distance) {
    se_point_map board = {0};
    for (unsigned piece = 0; piece < near->model.degree; piece++) {
        board.of[position->of[piece]] = near->model.kind.of[piece];
    }
    size_t slot = (size_t)(XXH3_64bits(&board, sizeof board) % SLOTS);
    for (; near->slots[slot] != 0; slot = (slot + 1) % SLOTS) {
        if (memcmp(&near->boards[near->slots[slot] - 1], &board, sizeof board) == 0) {
            return false;
        }
    }
    if (near->count == MOST_POSITIONS) {
        return false;
    }
    near->positions[near->count] = *position;
    near->boards[near->count] = board;
    near->distances[near->count++] = distance;
    near->slots[slot] = (uint32_t)near->count;
    return true;
}

static se_point_map moved(const se_model *model, se_point_map position, const se_point_map *move) {
    for (unsigned piece = 0; piece < model->degree; piece++) {
        position.of[piece] = move->of[position.of[piece]];
    }
    return position;
}

static se_game *game_of(const sample *puzzle, const char *start) {
    return new_game(shared_engine(), "{%s, start: '%s', goal: '%s'}", puzzle->rules, start,
                    puzzle->goal);
}

static neighbourhood *new_neighbourhood(const sample *puzzle) {
    neighbourhood *near = calloc(1, sizeof *near);
    near->game = game_of(puzzle, puzzle->goal);
    CHECK(se_model_init(&near->model, near->game));
    for (unsigned piece = 0; piece < near->model.degree; piece++) {
        near->goal.of[piece] = (uint8_t)piece;
    }
    return near;
}

static neighbourhood *search_back(const sample *puzzle) {
    neighbourhood *near = new_neighbourhood(puzzle);
    add_if_new(near, &near->goal, 0);
    for (size_t i = 0; i < near->count; i++) {
        for (unsigned move = 0; move < near->model.move_count; move++) {
            const se_point_map before =
                moved(&near->model, near->positions[i], &near->model.from[move]);
            add_if_new(near, &before, near->distances[i] + 1);
        }
    }
    return near;
}

static void free_neighbourhood(neighbourhood *near) {
    se_game_free(near->game);
    free(near);
}

/* A game's workers, on a tier. */
typedef struct rig {
    se_budget budget;
    se_problem problem;
    se_workers workers;
} rig;

static void set_up(rig *self, const se_game *game, unsigned tier) {
    se_budget_begin(&self->budget, &game->engine->resources, 0, 0);
    self->problem = (se_problem){.game = game, .budget = &self->budget};
    CHECK(se_workers_init(&self->workers, &self->problem));
    CHECK(self->workers.tiers.search == &se_permutation_search);
    se_workers_load_tier(&self->workers, tier);
    CHECK_NUMBER(self->workers.tiers.tier, tier);
}

static void take_down(rig *self) {
    se_workers_clear(&self->workers);
    CHECK_NUMBER(atomic_load(&self->budget.memory_used), 0);
    se_budget_end(&self->budget);
}

static void use_plain_code(bool is_plain) {
    CHECK(setenv("SLIDENGINE_PLAIN", is_plain ? "1" : "", 1) == 0);
}

static void check_views(const neighbourhood *near, const se_views *views,
                        const void *const *databases, se_node_batch *batch) {
    const uint8_t *entries[2][SE_BATCH_NODES + SE_BATCH_LANES];
    se_batch_kernels kernels[2];
    for (int plain = 0; plain < 2; plain++) {
        use_plain_code(plain);
        kernels[plain] = se_choose_batch_kernels();
    }
    size_t faults = 0;
    size_t exact = 0;
    for (size_t i = 0; i < near->count; i++) {
        se_start_batch(batch, &near->model, &near->positions[i], 0);
        for (unsigned view = 0; view < views->count; view++) {
            const se_view *each = &views->views[view];
            kernels[0].look_up(each, databases[each->table], batch, entries[0]);
            kernels[1].look_up(each, databases[each->table], batch, entries[1]);
            faults += entries[0][0] != entries[1][0] || *entries[0][0] > near->distances[i];
            exact += near->distances[i] > 2 && *entries[0][0] == near->distances[i];
        }
    }
    CHECK_NUMBER(faults, 0);
    CHECK(exact > 0 || views->count == 0);
}

static void no_view_exceeds_the_distance(void) {
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        neighbourhood *near = search_back(&samples[i]);
        rig own;
        use_plain_code(false);
        const unsigned tier = se_smaller(2, se_permutation_count_tiers(&near->game->puzzle) - 1);
        set_up(&own, near->game, tier);
        const se_move_analysis *analysis = own.workers.tiers.tables[0];
        if (samples[i].symmetries > 0) {
            CHECK_NUMBER(analysis->symmetries.count, samples[i].symmetries);
        }
        se_node_batch *batch = se_node_batch_new(&near->model, &own.budget);
        check_views(near, &analysis->tiers[tier].views, own.workers.tiers.tables + 1, batch);
        se_release(&own.budget, batch);
        take_down(&own);
        free_neighbourhood(near);
    }
}

/* A filter must hold all that is within its radius, and is of no use unless it lacks most else. */
static void check_ball(const neighbourhood *near, const se_ball_layout *layout,
                       const uint64_t *words, se_node_batch *batch) {
    const se_batch_kernels kernels = se_choose_batch_kernels();
    size_t missed = 0;
    size_t strangers = 0;
    size_t passed = 0;
    for (size_t i = 0; i < near->count; i++) {
        uint64_t hash = 0;
        se_start_batch(batch, &near->model, &near->positions[i], 0);
        kernels.hash(&near->model, batch, &hash);
        for (se_distance radius = 0; radius <= layout->radius; radius++) {
            const bool has = se_filter_has(se_filter_at(layout, words, radius), hash);
            missed += near->distances[i] <= radius && !has;
            strangers += near->distances[i] > radius;
            passed += near->distances[i] > radius && has;
        }
    }
    CHECK_NUMBER(missed, 0);
    CHECK(passed * 20 < strangers);
}

static void a_ball_holds_the_positions_within_each_radius(void) {
    static se_fsm fsm;
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        neighbourhood *near = search_back(&samples[i]);
        se_budget budget;
        se_budget_begin(&budget, &near->game->engine->resources, 0, 0);
        se_plugin_host host = se_make_host(near->game, &budget, NULL);
        CHECK(se_learn_fsm(&near->model, &budget, &fsm));
        const se_ball_layout layout = se_lay_out_ball(&near->model, &fsm, 1 << 13, &budget);
        uint64_t *words = calloc(1, se_ball_bytes(&layout));
        se_node_batch *batch = se_node_batch_new(&near->model, &budget);
        CHECK(layout.radius >= 2);
        use_plain_code(i % 2 == 0);
        CHECK(se_build_ball(&near->model, &layout, words, &host));
        use_plain_code(i % 2 == 1);
        check_ball(near, &layout, words, batch);
        se_release(&budget, batch);
        CHECK_NUMBER(atomic_load(&budget.memory_used), 0);
        se_budget_end(&budget);
        free(words);
        free_neighbourhood(near);
    }
}

static void plain_code_builds_the_same_tables(void) {
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        se_game *game = game_of(&samples[i], samples[i].goal);
        se_table_plan plan = {0};
        se_budget budget;
        void *tables[2];
        se_budget_begin(&budget, &game->engine->resources, 0, 0);
        se_plugin_host host = se_make_host(game, &budget, NULL);
        se_permutation_plan(&game->puzzle, 1, &plan);
        for (int plain = 0; plain < 2; plain++) {
            use_plain_code(plain);
            tables[plain] = calloc(1, plan.tables[1].bytes);
            CHECK(se_permutation_build(&plan.tables[1], tables[plain], &host.table));
        }
        CHECK(memcmp(tables[0], tables[1], plan.tables[1].bytes) == 0);
        free(tables[0]);
        free(tables[1]);
        se_budget_end(&budget);
        se_game_free(game);
    }
}

/* A breadth-first search meets each position first by its first shortest path. */
static void the_fsm_keeps_first_shortest_paths_and_no_other_pair(void) {
    static uint16_t states[MOST_POSITIONS];
    static se_fsm fsm;
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        neighbourhood *near = new_neighbourhood(&samples[i]);
        se_model *model = &near->model;
        model->kind = near->goal; /* so that all pieces differ */
        add_if_new(near, &near->goal, 0);
        se_budget budget;
        se_budget_begin(&budget, &near->game->engine->resources, 0, 0);
        CHECK(se_learn_fsm(model, &budget, &fsm));
        size_t faults = 0;
        for (size_t at = 0; at < near->count && near->count < MOST_POSITIONS; at++) {
            for (unsigned move = 0; move < model->move_count; move++) {
                const se_point_map after = moved(model, near->positions[at], &model->to[move]);
                const uint16_t state = fsm.next[states[at] * model->move_count + move];
                if (add_if_new(near, &after, near->distances[at] + 1)) {
                    faults += state == SE_FSM_REJECTED;
                    states[near->count - 1] = state == SE_FSM_REJECTED ? 0 : state;
                } else if (near->distances[at] == 1 && near->count < MOST_POSITIONS) {
                    faults += state != SE_FSM_REJECTED;
                }
            }
        }
        CHECK_NUMBER(faults, 0);
        se_budget_end(&budget);
        free_neighbourhood(near);
    }
}

static se_game *game_from(const sample *puzzle, const neighbourhood *near, size_t index) {
    const size_t width = near->game->puzzle.goal.width;
    char *start = format_text("%s", puzzle->goal);
    for (unsigned piece = 0; piece < near->model.degree; piece++) {
        const size_t home = near->model.cells[piece];
        const size_t cell = near->model.cells[near->positions[index].of[piece]];
        start[cell + cell / width] = puzzle->goal[home + home / width];
    }
    se_game *game = game_of(puzzle, start);
    free(start);
    return game;
}

static void check_thresholds(const se_game *game, se_distance distance) {
    rig own;
    set_up(&own, game, 1);
    se_worker *worker = se_workers_open(&own.workers, 0, 1);
    for (se_distance threshold = 1; threshold < distance; threshold++) {
        CHECK_NUMBER(se_workers_search(&own.workers, worker, 0, threshold), SE_EXHAUSTED);
        CHECK(worker->report.next_bound > threshold && worker->report.next_bound <= distance);
    }
    CHECK_NUMBER(se_workers_search(&own.workers, worker, 0, distance), SE_FOUND);
    CHECK_NUMBER(worker->found.length, distance);
    void *end = malloc(game->puzzle.position_size);
    CHECK(se_is_goal(game, se_position_after(game, worker->found.moves, distance, end)));
    free(end);
    take_down(&own);
}

static void a_unit_is_solved_at_its_distance_and_no_sooner(void) {
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        neighbourhood *near = search_back(&samples[i]);
        for (int trial = 0; trial < SAMPLES; trial++) {
            const size_t index = 1 + random_below((uint32_t)near->count - 1);
            se_game *game = game_from(&samples[i], near, index);
            use_plain_code(trial % 2);
            check_thresholds(game, near->distances[index]);
            se_game_free(game);
        }
        free_neighbourhood(near);
    }
}

static void a_position_with_no_way_home_ends_the_search(void) {
    se_game *game = game_of(&(sample){PERMUTE("0-1-2 1-2-3 2-3-4"), "abcde", 0}, "bacde");
    rig own;
    set_up(&own, game, 1);
    se_worker *worker = se_workers_open(&own.workers, 0, 1);
    CHECK_NUMBER(se_workers_search(&own.workers, worker, 0, 1), SE_EXHAUSTED);
    CHECK_NUMBER(worker->report.next_bound, SE_NEVER);
    take_down(&own);
    se_game_free(game);
}

/* The batch soon pays for tables, so most of it is solved with them. */
static void a_batch_keeps_the_optimum_as_its_tables_grow(void) {
    use_plain_code(false);
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        if (strstr(samples[i].rules, "permute") == NULL) {
            continue;
        }
        neighbourhood *near = search_back(&samples[i]);
        for (int trial = 0; trial < 4 * SAMPLES; trial++) {
            const size_t index = random_below((uint32_t)near->count);
            se_game *game = game_from(&samples[i], near, index);
            se_result result = solve_with(game, "optimal");
            CHECK(result.optimal && result.length == near->distances[index]);
            se_result_clear(&result);
            se_game_free(game);
        }
        free_neighbourhood(near);
    }
}

/* No law sees that the like pieces stay apart, and IDA* alone would never end. */
static void tables_do_not_keep_a_search_from_its_verdict(void) {
    const sample ring = {PERMUTE("0-1-2-3-4-5-6-7 0-2"), "aaaabbbb", 0};
    se_game *game = game_of(&ring, "abababab");
    CHECK(se_permutation_charge(game, 1 << 30) > 0);
    se_result result = solve_with(game, "optimal");
    CHECK_NUMBER(result.status, SE_STATUS_UNSOLVABLE);
    se_result_clear(&result);
    se_game_free(game);
}

/* The lengths are those of the engine's other pattern databases. */
static void threads_and_units_keep_the_optimum(void) {
    se_engine *engine = new_engine((se_engine_options){.jobs = 3});
    const char *const puzzles[] = {"sixteen, start: 11 10 3 9/15 1 12 14/2 13 6 4/16 8 7 5",
                                   "twiddle, start: 10 5 12 3/4 1 2 15/13 9 7 14/6 11 8 16"};
    use_plain_code(false);
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++) {
        se_game *game = new_game(engine, "{puzzle: %s}", puzzles[i]);
        se_result result = solve_with(game, "idastar");
        CHECK(result.optimal);
        CHECK_NUMBER(result.length, 14);
        se_result_clear(&result);
        se_game_free(game);
    }
    se_engine_free(engine);
}

const test tests[] = {TEST(no_view_exceeds_the_distance),
                      TEST(a_ball_holds_the_positions_within_each_radius),
                      TEST(a_batch_keeps_the_optimum_as_its_tables_grow),
                      TEST(tables_do_not_keep_a_search_from_its_verdict),
                      TEST(plain_code_builds_the_same_tables),
                      TEST(the_fsm_keeps_first_shortest_paths_and_no_other_pair),
                      TEST(a_unit_is_solved_at_its_distance_and_no_sooner),
                      TEST(a_position_with_no_way_home_ends_the_search),
                      TEST(threads_and_units_keep_the_optimum),
                      {0}};
