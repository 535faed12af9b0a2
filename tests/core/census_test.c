/* The census against exhaustive search and published counts. */
#include "core/space/sharded_bfs.h"
#include "tests/support/conform.h"
#include "tests/support/oracle.h"

#include <stdlib.h>
#include <string.h>

static se_result explore(const se_game *game, const char *method) {
    se_result result;
    se_explore(game, NULL, SIZE_MAX, &result);
    CHECK_NUMBER(result.status, SE_STATUS_EXPLORED);
    CHECK_TEXT(result.strategy, method);
    return result;
}

static void check_farthest(const se_game *game, const se_census *census) {
    CHECK_NUMBER(census->farthest_count, census->histogram[census->layer_count - 1]);
    for (size_t i = 0; i < census->farthest_count && i < 5; i++) {
        se_error error;
        se_game *farthest = required(se_farthest_game(game, census, i, &error));
        se_result result = solve_with(farthest, "two-ended");
        CHECK(se_farthest_length_holds(farthest));
        CHECK_NUMBER(result.length, census->layer_count - 1);
        se_result_clear(&result);
        se_game_free(farthest);
    }
}

/* Tiles can slide back, so the oracle's distances to the goal are those from it. */
static void check_against_oracle(small_puzzle puzzle, const char *method) {
    oracle truth = oracle_new(puzzle);
    se_game *game = small_game(shared_engine(), puzzle, puzzle.goal);
    se_result result = explore(game, method);
    uint64_t states = 0;
    for (size_t depth = 0; depth <= result.census.layer_count; depth++) {
        uint64_t count = 0;
        for (size_t i = 0; i < truth.count; i++) {
            count += truth.distances[i] == (int)depth;
        }
        CHECK_NUMBER(depth < result.census.layer_count ? result.census.histogram[depth] : 0, count);
        states += count;
    }
    CHECK_NUMBER(result.census.states, states);
    check_farthest(game, &result.census);
    se_result_clear(&result);
    se_game_free(game);
    oracle_free(&truth);
}

static void tiles_are_counted_as_the_oracle_counts_them(void) {
    for (int line = 0; line < 2; line++) {
        check_against_oracle((small_puzzle){"1.23", 2, line, 0}, "ranked");
        check_against_oracle((small_puzzle){"3.1254", 3, line, 0}, "ranked");
        check_against_oracle((small_puzzle){"12.34567", 2, line, 0}, "ranked");
        check_against_oracle((small_puzzle){"12.34", 5, line, 0}, "hashed");
        check_against_oracle((small_puzzle){"aabc.defg", 3, line, 0}, "hashed");
    }
}

static void ranks_of_tiles_survive_a_round_trip(void) {
    static const char *const starts[] = {"12/3./45", "5.1/243", ".1/23"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        se_game *game = new_game(shared_engine(), "{puzzle: fifteen, start: %s}", starts[i]);
        CHECK(game->sizes.rank_count > 0);
        check_conformance(game);
        se_game_free(game);
    }
}

static void the_engine_ranks_puzzles_that_are_blind_to_labels(void) {
    static const struct {
        const char *yaml;
        uint64_t states;
        size_t farthest;
    } cases[] = {{"{puzzle: coin-ends, start: xoxoxoxoxoxoxox}", 6435, 10},
                 {"{puzzle: coin-ends, start: abcdefg}", 5040 / 2, 0},
                 {"{puzzle: coin-ends, start: abcabcabc}", 1680, 0},
                 {"{puzzle: sixteen, start: 123/456/789}", 362880 / 2, 8}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_game *game = new_game(shared_engine(), "%s", cases[i].yaml);
        se_result result = explore(game, "ranked");
        CHECK_NUMBER(result.census.states, cases[i].states);
        CHECK(result.census.layer_count > cases[i].farthest);
        check_farthest(game, &result.census);
        se_result_clear(&result);
        se_game_free(game);
    }
}

/* Only the goal shows the gate. The hero hides it in the start, and in some of the farthest. */
static void no_length_is_promised_where_a_gate_is_lost(void) {
    se_game *game =
        new_game(shared_engine(), "{puzzle: blocks, start: '*#a/.b.', goal: '-../...'}");
    se_result result = explore(game, "hashed");
    size_t lost = 0;
    for (size_t i = 0; i < result.census.farthest_count; i++) {
        se_error error;
        se_game *farthest = required(se_farthest_game(game, &result.census, i, &error));
        const se_puzzle *puzzle = se_game_puzzle(farthest);
        const bool is_hidden = strcmp(puzzle->labels[puzzle->start.cells[0]], "*") == 0;
        CHECK(se_farthest_length_holds(farthest) != is_hidden);
        lost += is_hidden;
        se_game_free(farthest);
    }
    CHECK(lost > 0);
    se_result_clear(&result);
    se_game_free(game);
}

static void a_limit_keeps_the_finished_layers(void) {
    se_game *game = new_game(shared_engine(),
                             "{puzzle: fifteen, start: 1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 .}");
    se_result result;
    se_explore(game, &(se_solve_options){.memory = 2 << 20}, SIZE_MAX, &result);
    CHECK_NUMBER(result.status, SE_STATUS_UNKNOWN);
    CHECK_CONTAINS(result.reason.message, "memory limit");
    CHECK_NUMBER(result.census.farthest_count, 0);
    static const uint64_t known[] = {1, 2, 4, 10, 24, 54, 107, 212};
    CHECK(result.census.layer_count >= sizeof known / sizeof *known &&
          memcmp(result.census.histogram, known, sizeof known) == 0);
    se_result_clear(&result);
    se_game_free(game);
}

/* Backward, the search uses the plugin's own moves. These can be undone, so the layers agree. */
static void moves_on_keys_count_as_the_plugin_does(void) {
    static const char *const puzzles[][2] = {
        {"turns: any, moves: {R: (1 2 3 4 5 6), L: (5 6 7 8 9 10)}", "a a b b c c d d e e"},
        {"moves: {A: (1 2 3 4), B: (5 6 7 8), C: (9 10 11 13), V: (1 5 9)(4 8 13)}",
         "a a a b b b c c c d d # d"},
        {"turns: any, moves: {T: (1 9 17 25 33 2 10), S: (17 34 26 18)(2 33), U: (1 3)}",
         "a b c e f g h i a b j k l m n o c d p q r s t u d . v w x y z A . a"}};
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++) {
        se_game *game =
            new_game(shared_engine(), "{puzzle: cycles, rules: {%s}, start: '%s', goal: '%s'}",
                     puzzles[i][0], puzzles[i][1], puzzles[i][1]);
        se_budget budget;
        se_sharded_bfs ways[2];
        se_budget_begin(&budget, &game->engine->resources, 0, 0);
        bool going = se_sharded_bfs_init(&ways[0], game, &budget, SE_FORWARD);
        going &= se_sharded_bfs_init(&ways[1], game, &budget, SE_BACKWARD);
        while (going && ways[0].reached < 100000) {
            going = se_sharded_bfs_advance(&ways[0]);
            CHECK_NUMBER(se_sharded_bfs_advance(&ways[1]), going);
            CHECK_NUMBER(ways[0].width, ways[1].width);
        }
        CHECK(ways[0].key_moves.count > 0 && ways[1].key_moves.count == 0);
        se_sharded_bfs_clear(&ways[0]);
        se_sharded_bfs_clear(&ways[1]);
        se_budget_end(&budget);
        se_game_free(game);
    }
}

static void a_depth_gives_the_first_layers_and_never_the_whole(void) {
    static const char *const puzzles[] = {"fifteen, start: 123/45.", "sixteen, start: 1234/5678",
                                          "fifteen, start: aab/bc."};
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++) {
        const char *board = strrchr(puzzles[i], ' ');
        se_game *game = new_game(shared_engine(), "{puzzle: %s, goal:%s}", puzzles[i], board);
        se_result whole;
        se_explore(game, NULL, 0, &whole);
        for (se_distance depth = 1; depth <= whole.census.layer_count; depth++) {
            const se_search_options search = {.size = sizeof search, .most_depth = depth};
            const bool is_past = depth == whole.census.layer_count;
            se_result part;
            se_explore(game, &(se_solve_options){.reserved = &search}, 1, &part);
            CHECK_NUMBER(part.status, is_past ? SE_STATUS_EXPLORED : SE_STATUS_UNKNOWN);
            CHECK(is_past || strstr(part.reason.message, "stops at depth") != NULL);
            CHECK(part.census.layer_count == depth + !is_past &&
                  memcmp(part.census.histogram, whole.census.histogram,
                         part.census.layer_count * sizeof(uint64_t)) == 0);
            se_result_clear(&part);
        }
        se_result_clear(&whole);
        se_game_free(game);
    }
}

const test tests[] = {TEST(moves_on_keys_count_as_the_plugin_does),
                      TEST(a_depth_gives_the_first_layers_and_never_the_whole),
                      TEST(tiles_are_counted_as_the_oracle_counts_them),
                      TEST(ranks_of_tiles_survive_a_round_trip),
                      TEST(the_engine_ranks_puzzles_that_are_blind_to_labels),
                      TEST(no_length_is_promised_where_a_gate_is_lost),
                      TEST(a_limit_keeps_the_finished_layers),
                      {0}};
