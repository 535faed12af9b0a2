/* The plugins' own strategies, greedy and perelman. */
#include "tests/support/boards.h"
#include "tests/support/oracle.h"

#include <stdlib.h>
#include <string.h>

static void greedy_sorts_every_short_row(void) {
    for (size_t coins = 2; coins <= 13; coins++) {
        for (size_t heads = 1; heads < coins; heads++) {
            char goal[ORACLE_CELLS + 1] = "";
            memset(memset(goal, 't', coins), 'h', heads);
            check_every_solution((small_puzzle){.goal = goal, .group = 2}, "greedy");
        }
    }
}

static se_result greedy_on_alternating(size_t coins) {
    char *row = required(calloc(coins + 1, 1));
    for (size_t i = 0; i < coins; i++) {
        row[i] = i % 2 == 0 ? 'x' : 'o';
    }
    se_game *game = new_game(shared_engine(), "{puzzle: coin-ends, start: %s}", row);
    const se_result result = solve_with(game, "greedy");
    se_game_free(game);
    free(row);
    return result;
}

static void greedy_takes_its_published_number_of_moves(void) {
    static const size_t cases[][2] = {{29, 35}, {41, 65}, {1001, 31625}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_result result = greedy_on_alternating(cases[i][0]);
        CHECK_NUMBER(result.length, cases[i][1]);
        CHECK(!result.optimal);
        CHECK_NUMBER(result.lower_bound, (3 * (cases[i][0] / 2) - 1) / 2);
        se_result_clear(&result);
    }
}

static void greedy_declines_what_it_cannot_sort(void) {
    static const char *const puzzles[] = {"start: abcabc", "start: xoxoxo, rules: {group: 3}",
                                          "start: xxxooo, goal: xoxoxo"};
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++) {
        se_game *game = new_game(shared_engine(), "{puzzle: coin-ends, %s}", puzzles[i]);
        se_result result = solve_with(game, "greedy");
        CHECK_NUMBER(result.status, SE_STATUS_ERROR);
        CHECK_CONTAINS(result.reason.message, "use optimal");
        se_result_clear(&result);
        se_game_free(game);
    }
}

static void perelman_solves_every_small_board(void) {
    static const small_puzzle boards[] = {
        {.goal = "12.34", .width = 5},     {.goal = "1.23", .width = 1},
        {.goal = ".123", .width = 2},      {.goal = "aa.b", .width = 2},
        {.goal = "12345.", .width = 3},    {.goal = "12.345", .width = 2},
        {.goal = "ab.cdaef", .width = 4},  {.goal = "a.bcdaef", .width = 2},
        {.goal = "abca.bcde", .width = 3}, {.goal = "1.2345", .width = 3, .line_metric = true}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        check_every_solution(boards[i], "perelman");
    }
}

static void perelman_solves_scrambles_of_any_shape(void) {
    for (unsigned round = 0; round < 600; round++) {
        const unsigned most = round % 100 == 0 ? 40 : 8;
        scramble recipe = {.width = 2 + random_below(most),
                           .height = 2 + random_below(most),
                           .labels = round % 3 == 0 ? 5 : 0,
                           .line_metric = round % 5 == 0};
        const unsigned cells = recipe.width * recipe.height;
        const unsigned side = recipe.width > recipe.height ? recipe.width : recipe.height;
        recipe.steps = 100 * cells;
        char *yaml = scrambled_yaml(recipe);
        se_game *game = new_game(shared_engine(), "%s", yaml);
        se_result result = solve_with(game, "perelman");
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
        CHECK(result.length <= (size_t)5 * side * cells);
        se_result_clear(&result);
        se_game_free(game);
        free(yaml);
    }
}

static void perelman_names_its_stages(void) {
    static const char *const names[] = {
        "row 1: put 1 in place",
        "row 1: put 2 in place",
        "row 1: put 3 and 4 in place together",
        "row 2: put 5 in place",
        "row 2: put 6 in place",
        "row 2: put 7 and 8 in place together",
        "column 1: put 9 and 13 in place together",
        "last 3x2 area: bring 10, 11 and 12 home, and the rest follow"};
    se_game *game = new_game(shared_engine(),
                             "{puzzle: fifteen, start: . 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1}");
    se_result result = solve_with(game, "perelman");
    if (CHECK_NUMBER(result.stage_count, sizeof names / sizeof *names)) {
        for (size_t i = 0; i < result.stage_count; i++) {
            CHECK_TEXT(result.stages[i].name, names[i]);
            CHECK(i == 0 ? result.stages[i].first_move == 0
                         : result.stages[i].first_move > result.stages[i - 1].first_move);
        }
    }
    se_result_clear(&result);
    se_game_free(game);
}

const test tests[] = {TEST(greedy_sorts_every_short_row),
                      TEST(greedy_takes_its_published_number_of_moves),
                      TEST(greedy_declines_what_it_cannot_sort),
                      LONG_TEST(perelman_solves_every_small_board),
                      TEST(perelman_solves_scrambles_of_any_shape),
                      TEST(perelman_names_its_stages),
                      {0}};
