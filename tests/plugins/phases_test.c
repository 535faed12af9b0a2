/* Phase tables, as sixteen and twiddle use them, and the table cache that a host lends. */
#include "core/game/game.h"
#include "tests/support/random_puzzles.h"

#include <math.h>

#define SIXTEEN "puzzle: sixteen"
#define TWIDDLE "puzzle: twiddle"

static void check_longest(const char *keys, uint32_t width, uint32_t height, uint32_t kinds,
                          size_t boards, size_t most) {
    for (size_t i = 0; i < boards; i++) {
        se_game *game = mixed_game(keys, width, height, kinds);
        se_result result = solve_with(game, "fast");
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
        check_that(result.length <= most, __FILE__, __LINE__, "%zu moves", result.length);
        se_result_clear(&result);
        se_game_free(game);
    }
}

static void loopover_keeps_within_its_known_bounds(void) {
    check_longest(SIXTEEN, 5, 5, 0, 20, 42);
    check_longest(SIXTEEN, 6, 6, 0, 20, 88);
    check_longest(SIXTEEN, 5, 5, 24, 5, 42);
    check_longest(SIXTEEN, 4, 6, 3, 5, 42);
}

static void twiddle_is_short_with_either_block(void) {
    check_longest(TWIDDLE, 6, 6, 0, 5, 80);
    check_longest(TWIDDLE ", rules: {block: 3}", 5, 5, 0, 5, 30);
    check_longest(TWIDDLE ", rules: {block: 3}", 7, 3, 0, 5, 30);
}

/* The length of a solution by `approximate`, with a host of `size` bytes. */
static size_t approximate(const se_game *game, uint32_t effort, size_t size) {
    se_budget budget;
    se_solution solution = {.budget = &budget};
    se_plugin_host host = se_make_host(game, &budget, &solution);
    se_result played;
    host.table.size = size;
    se_budget_begin(&budget, &game->engine->resources, 0, 0);
    CHECK_NUMBER(game->plugin->shortcuts->approximate(&game->puzzle, effort, &host.table),
                 SE_FOUND);
    se_replay_moves(game, solution.moves, solution.length, HUGE_VAL, &played);
    CHECK_NUMBER(played.status, SE_STATUS_SOLVED);
    const size_t length = solution.length;
    se_result_clear(&played);
    se_solution_clear(&solution);
    se_budget_end(&budget);
    return length;
}

static void more_effort_gives_fewer_moves(void) {
    static const char *const keys[] = {SIXTEEN, TWIDDLE};
    for (size_t i = 0; i < 2; i++) {
        size_t totals[3] = {0};
        for (size_t board = 0; board < 4; board++) {
            se_game *game = mixed_game(keys[i], 6, 5, 0);
            totals[0] += approximate(game, 0, sizeof(se_host));
            totals[1] += approximate(game, 1, sizeof(se_host));
            totals[2] += approximate(game, 60, sizeof(se_host));
            se_game_free(game);
        }
        CHECK(totals[0] > totals[1] && totals[1] > totals[2]);
    }
}

static void a_host_with_no_cache_gets_the_constructive_method(void) {
    se_game *game = mixed_game(SIXTEEN, 5, 5, 0);
    CHECK_NUMBER(approximate(game, 10, offsetof(se_host, borrow_table)),
                 approximate(game, 0, sizeof(se_host)));
    se_game_free(game);
}

static unsigned builds;

static bool count_build(const se_table_spec *spec, void *table, se_host *host) {
    (void)host;
    builds++;
    memset(table, (int)spec->recipe[0], spec->bytes);
    return true;
}

static void a_borrowed_table_outlasts_its_puzzle(void) {
    const se_table_spec spec = {.name = "sevens", .bytes = 100, .recipe = {7}};
    for (size_t i = 0; i < 2; i++) {
        se_game *game = mixed_game(SIXTEEN, 2, 2, 0);
        se_budget budget;
        se_plugin_host host = se_make_host(game, &budget, NULL);
        se_budget_begin(&budget, &game->engine->resources, 0, 0);
        const char *table = host.table.borrow_table(&host.table, &spec, count_build);
        CHECK(table != NULL && table[99] == 7);
        host.table.return_table(&host.table, table);
        se_budget_end(&budget);
        se_game_free(game);
    }
    CHECK_NUMBER(builds, 1);
}

const test tests[] = {LONG_TEST(loopover_keeps_within_its_known_bounds),
                      TEST(twiddle_is_short_with_either_block),
                      TEST(more_effort_gives_fewer_moves),
                      TEST(a_host_with_no_cache_gets_the_constructive_method),
                      TEST(a_borrowed_table_outlasts_its_puzzle),
                      {0}};
