/* Partial goals of fifteen on boards too large for partial_test.c: its own BAE* and IDA* against
 * bidirectional BFS, which shares no heuristic with them, and its constructive solver. */
#include "core/game/partial.h"
#include "tests/support/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct outline {
    uint32_t width;
    uint32_t height;
    const char *metric;
    uint32_t kinds; /* 0 for tiles that all differ */
} outline;

/* A character for each cell: `x` for its tile, `.` for the blank, and `?`. The caller frees it. */
typedef char *mask;

static void put_cell(FILE *stream, outline size, uint32_t place, uint32_t tile, char mark) {
    fputs(place == 0 ? "" : place % size.width == 0 ? "/" : " ", stream);
    if (mark == 'x') {
        fprintf(stream, "%u", 1 + (size.kinds > 0 ? tile % size.kinds : tile));
    } else {
        fputc(mark, stream);
    }
}

/* The start is a shuffle, and the last wildcard stands for the blank if the goal has none. */
static se_game *shuffled_game(se_engine *engine, outline size, const char *wanted) {
    const uint32_t cells = size.width * size.height;
    const char *blank = strchr(wanted, '.') != NULL ? strchr(wanted, '.') : strrchr(wanted, '?');
    uint32_t *tiles = required(calloc(cells, sizeof *tiles));
    char *text = NULL;
    size_t length = 0;
    FILE *stream = required(open_memstream(&text, &length));
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint32_t other = random_below(cell + 1);
        tiles[cell] = tiles[other];
        tiles[other] = cell;
    }
    fprintf(stream, "{puzzle: fifteen, rules: {metric: %s}, start: '", size.metric);
    for (uint32_t cell = 0; cell < cells; cell++) {
        put_cell(stream, size, cell, tiles[cell], wanted + tiles[cell] == blank ? '.' : 'x');
    }
    fputs("', goal: '", stream);
    for (uint32_t cell = 0; cell < cells; cell++) {
        put_cell(stream, size, cell, cell, wanted[cell]);
    }
    fputs("'}", stream);
    (void)fclose(stream);
    se_game *game = new_game(engine, "%s", text);
    free(text);
    free(tiles);
    return game;
}

static void check_proof(const se_game *game) {
    se_result plain = solve_with(game, "two-ended");
    for (int is_ida = 0; is_ida <= (plain.status == SE_STATUS_SOLVED); is_ida++) {
        se_result tuned = solve_with(game, is_ida ? "idastar" : "optimal");
        CHECK_NUMBER(tuned.status, plain.status);
        CHECK_NUMBER(tuned.length, plain.length);
        CHECK(tuned.optimal || tuned.status == SE_STATUS_UNSOLVABLE);
        se_result_clear(&tuned);
    }
    se_result_clear(&plain);
}

/* Each goal is proved without tables, and again with all of them. */
static void its_proofs_agree_with_breadth_first_search(void) {
    static const struct {
        outline size;
        const char *wanted;
    } cases[] = {{{4, 3, "tile", 0}, "xxxx????????"},
                 {{4, 3, "line", 0}, "xxx?x???????"},
                 {{3, 4, "tile", 0}, "?x?x.x?x????"},
                 {{5, 2, "tile", 0}, "x???x??x?x"},
                 {{5, 5, "tile", 0}, "x???????????x????????????"},
                 {{3, 3, "tile", 0}, "xxxxxx???"},
                 {{3, 3, "line", 0}, "x?x?x?x?x"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_engine *engine = new_engine((se_engine_options){.jobs = 2});
        for (int trial = 0; trial < 6; trial++) {
            se_game *game = shuffled_game(engine, cases[i].size, cases[i].wanted);
            se_error error;
            if (trial == 3 && cases[i].size.width > 3) {
                CHECK(se_tables_build(game, &error));
            }
            check_proof(game);
            se_game_free(game);
        }
        se_engine_free(engine);
    }
}

/* So few nodes are enough only with the heuristic and the tables. */
static void a_fringe_is_proved_in_few_nodes(void) {
    se_game *game =
        new_game(shared_engine(), "{puzzle: fifteen, start: 14 1 9 6/4 8 12 5/7 2 3 ./10 11 13 15,"
                                  " goal: '1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?'}");
    se_result result = solve_with(game, "idastar");
    CHECK(result.optimal && result.nodes < 200000);
    se_result_clear(&result);
    check_proof(game);
    se_game_free(game);
}

/* IDA* finds the same length in 44 million nodes. */
static void a_large_fringe_is_proved_in_few_nodes(void) {
    se_game *game = new_game(shared_engine(),
                             "{puzzle: fifteen, start: 19 9 6 23 4/20 18 10 15 14/24 17 1 11 16/"
                             "21 . 22 3 2/7 5 13 12 8,"
                             " goal: '1 2 3 4 5/6 ? ? ? ?/11 ? ? ? ?/16 ? ? ? ?/21 ? ? ? ?'}");
    se_result result = solve_with(game, "optimal");
    CHECK_NUMBER(result.length, 65);
    CHECK(result.optimal && result.nodes < 4000000);
    se_result_clear(&result);
    se_game_free(game);
}

typedef struct watched_proof {
    se_proof table;
    se_distance lower;
} watched_proof;

static bool note_lower(se_proof *proof, se_distance lower) {
    watched_proof *self = (watched_proof *)proof;
    CHECK(lower >= self->lower);
    self->lower = lower;
    return lower < proof->upper;
}

/* BAE* alone, told of a solution of length `upper`. It must end at a lower bound of `length`. */
static void check_bae(const se_game *game, se_distance length, se_distance upper) {
    const se_game *searched = se_searched_game(game);
    se_budget budget;
    se_solution solution = {.budget = &budget};
    se_plugin_host host = se_make_host(searched, &budget, &solution);
    watched_proof proof = {{sizeof(se_proof), upper, note_lower}, 0};
    se_budget_begin(&budget, &game->engine->resources, 0, 0);
    CHECK_NUMBER(se_prove_partial(searched, &host.table, &proof.table),
                 upper > length ? SE_FOUND : SE_STOPPED);
    CHECK_NUMBER(proof.lower, length);
    if (upper > length) {
        se_result played;
        se_replay_moves(game, solution.moves, solution.length, HUGE_VAL, &played);
        CHECK_NUMBER(played.status, SE_STATUS_SOLVED);
        CHECK_NUMBER(played.length, length);
        se_result_clear(&played);
    }
    se_solution_clear(&solution);
    CHECK_NUMBER(atomic_load(&budget.memory_used), 0);
    se_budget_end(&budget);
}

static void bae_agrees_with_breadth_first_search_on_any_shape(void) {
    for (uint32_t trial = 0; trial < 280; trial++) {
        static const uint32_t sides[][2] = {{3, 2}, {2, 4}, {3, 3}, {5, 2}, {3, 4}, {4, 3}, {5, 4}};
        const outline size = {sides[trial % 7][0], sides[trial % 7][1], "tile", 0};
        const uint32_t cells = size.width * size.height;
        const uint32_t tiles = 1 + random_below(cells > 12 ? 2 : se_smaller(cells - 5, 4));
        char wanted[32] = "";
        memset(wanted, '?', cells);
        for (uint32_t put = 0; put < tiles + trial % 2;) {
            char *cell = &wanted[random_below(cells)];
            if (*cell == '?') {
                *cell = put++ < tiles ? 'x' : '.';
            }
        }
        se_game *game = shuffled_game(shared_engine(), size, wanted);
        se_result plain = solve_with(game, "bfs");
        const se_distance length = (se_distance)plain.length;
        CHECK_NUMBER(plain.status, SE_STATUS_SOLVED);
        if (length > 0) {
            check_bae(game, length, SE_NEVER);
            check_bae(game, length, length);
            check_bae(game, length, length + 1 + trial % 2);
        }
        se_result_clear(&plain);
        se_game_free(game);
    }
}

static void ida_goes_on_when_bae_is_out_of_memory(void) {
    se_game *game =
        new_game(shared_engine(), "{puzzle: fifteen, start: 14 1 9 6/4 8 12 5/7 2 3 ./10 11 13 15,"
                                  " goal: '1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?'}");
    se_result roomy = solve_with(game, "optimal");
    se_result tight;
    se_solve(game, &(se_solve_options){.strategy.text = "optimal", .memory = 128 << 10}, &tight);
    CHECK(tight.optimal && tight.nodes > roomy.nodes);
    CHECK_NUMBER(tight.length, roomy.length);
    se_result_clear(&roomy);
    se_result_clear(&tight);
    se_game_free(game);
}

static void bae_goes_deep_on_a_long_board(void) {
    char row[32] = "";
    memset(row, '?', sizeof row - 1);
    se_game *game = new_game(shared_engine(),
                             "{puzzle: fifteen, start: "
                             "'.xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxa/bxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',"
                             " goal: 'a%s/%sb'}",
                             row, row);
    se_result other = solve_with(game, "idastar");
    CHECK(other.optimal && other.length > 256);
    check_bae(game, (se_distance)other.length, SE_NEVER);
    se_result_clear(&other);
    se_game_free(game);
}

static void named_heuristics_count_the_wanted_tiles(void) {
    static const char *const names[] = {"misplaced", "manhattan", "linear-conflict"};
    static const struct {
        const char *keys;
        se_distance estimates[3];
    } cases[] = {{"start: 321/546/87., goal: '123/??\?/??\?'", {2, 4, 8}},
                 {"start: 4.5/321, goal: '12?/.?\?', rules: {metric: line}", {1, 3, 3}},
                 {"start: b.a/cca, goal: 'a?b/??\?'", {2, 4, 4}}};
    for (size_t i = 0; i < 3 * sizeof cases / sizeof *cases; i++) {
        se_game *game = new_game(shared_engine(), "{puzzle: fifteen, %s}", cases[i / 3].keys);
        const se_search_options search = {.size = sizeof search, .heuristic.text = names[i % 3]};
        se_result plain = solve_with(game, "bfs");
        se_result result;
        se_solve(game, &(se_solve_options){.reserved = &search}, &result);
        if (CHECK(result.optimal)) {
            CHECK_NUMBER(se_result_stats(&result)->estimate, cases[i / 3].estimates[i % 3]);
            CHECK_NUMBER(result.length, plain.length);
        }
        se_result_clear(&result);
        se_result_clear(&plain);
        se_game_free(game);
    }
}

/* Tile number t of a line can stand in cell t or t + 1, and the blank has only to pass it. */
static void one_line_is_refused_as_a_square_only_if_unsolvable(void) {
    for (int i = 0; i < 9 * 8 * 9; i++) {
        const int blank = i % 9;
        const int tile = i / 9 % 8;
        const int home = i / 72;
        char start[10] = "";
        char goal[10] = "";
        for (int cell = 0; cell < 9; cell++) {
            start[cell] = (char)(cell == blank ? '.' : 'a' + cell - (cell > blank));
            goal[cell] = (char)(cell == home ? 'a' + tile : '?');
        }
        char *yaml = format_text("{puzzle: fifteen, start: '%s', goal: '%s'}", start, goal);
        se_error error;
        describe_case("%s", yaml);
        se_game *game = try_game(shared_engine(), yaml, &error);
        if (home != tile && home != tile + 1) {
            CHECK_CONTAINS(game == NULL ? error.message : "", "look like a 3x3 board");
        } else if (CHECK(game != NULL)) {
            const int steps = home == tile ? tile + 1 - blank : blank - tile;
            se_result result = solve_with(game, "optimal");
            CHECK(result.optimal);
            CHECK_NUMBER(result.length, steps > 0 ? steps : 0);
            se_result_clear(&result);
        }
        se_game_free(game);
        free(yaml);
    }
}

static mask random_mask(outline size) {
    const uint32_t cells = size.width * size.height;
    mask wanted = required(calloc(cells + 1, 1));
    const uint32_t share = 1 + random_below(6);
    for (uint32_t cell = 0; cell < cells; cell++) {
        wanted[cell] = random_below(8) < share ? 'x' : '?';
    }
    wanted[0] = wanted[1] = wanted[2] = '?';
    if (random_below(3) == 0) {
        wanted[random_below(cells)] = '.';
    }
    return wanted;
}

/* The moves of the game's `solve`, which `fast` would go on to shorten. */
static se_result solve_at_once(const se_game *game) {
    se_budget budget;
    se_solution solution = {.budget = &budget};
    se_plugin_host host = se_make_host(game, &budget, &solution);
    se_message why = {0};
    se_result result;
    se_budget_begin(&budget, &game->engine->resources, 0, 0);
    CHECK_NUMBER(game->plugin->solve(&game->puzzle, &host.table, &why), SE_FOUND);
    se_replay_moves(game, solution.moves, solution.length, HUGE_VAL, &result);
    se_solution_clear(&solution);
    se_budget_end(&budget);
    return result;
}

static void fast_solves_any_goal(void) {
    for (int trial = 0; trial < 60; trial++) {
        const outline size = {2 + random_below(5), 3 + random_below(4),
                              trial % 2 == 0 ? "tile" : "line", trial % 3 == 0 ? 3 : 0};
        mask wanted = random_mask(size);
        se_game *game = shuffled_game(shared_engine(), size, wanted);
        se_result result = trial % 5 == 0 ? solve_with(game, "perelman") : solve_at_once(game);
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
        se_result_clear(&result);
        se_game_free(game);
        free(wanted);
    }
}

/* A tile takes up to five moves a step, and the blank must get to it first. */
static void fast_spends_its_moves_on_the_wanted_tiles(void) {
    enum { SIDE = 30 };
    for (int trial = 0; trial < 12; trial++) {
        char wanted[SIDE * SIDE + 1] = "";
        size_t count = 0;
        for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
            const bool is_wanted[] = {cell < SIDE, cell < SIDE || cell % SIDE == 0,
                                      cell % SIDE == SIDE - 1, random_below(SIDE) == 0};
            wanted[cell] = is_wanted[trial % 4] ? 'x' : '?';
            count += is_wanted[trial % 4];
        }
        se_game *game = shuffled_game(shared_engine(),
                                      (outline){SIDE, SIDE, "tile", trial < 8 ? 0 : 40}, wanted);
        se_result result = solve_at_once(game);
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
        CHECK(result.length < count * 10 * SIDE);
        se_result_clear(&result);
        se_game_free(game);
    }
}

const test tests[] = {TEST(its_proofs_agree_with_breadth_first_search),
                      TEST(a_fringe_is_proved_in_few_nodes),
                      TEST(a_large_fringe_is_proved_in_few_nodes),
                      TEST(bae_agrees_with_breadth_first_search_on_any_shape),
                      TEST(ida_goes_on_when_bae_is_out_of_memory),
                      TEST(bae_goes_deep_on_a_long_board),
                      TEST(named_heuristics_count_the_wanted_tiles),
                      TEST(one_line_is_refused_as_a_square_only_if_unsolvable),
                      TEST(fast_solves_any_goal),
                      TEST(fast_spends_its_moves_on_the_wanted_tiles),
                      {0}};
