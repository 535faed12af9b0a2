/* The strategy `fast` of coin-ends. The engine replays every answer, so "solved" can be trusted. */
#include "core/game/game.h"
#include "plugins/coin-ends/coin_ends.h"
#include "tests/support/host.h"
#include "tests/support/oracle.h"

#include <slidengine/view.h>
#include <stdlib.h>
#include <string.h>

/* ---- Short rows ---- */

static void check_all_starts(small_puzzle puzzle) {
    const size_t too_long = check_every_solution(puzzle, "fast");
    CHECK(too_long == 0 || strlen(puzzle.goal) != puzzle.group + 1);
}

static void solves_every_start_and_goal(void) {
    static const char *const sets[] = {"xo",      "xxo",      "xxoo", "xxxoo", "xxxooo", "xxxxoo",
                                       "xxxxooo", "xxxxxxoo", "abc",  "aabc",  "aabbc",  "abcd"};
    for (unsigned group = 1; group <= 5; group++) {
        for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
            oracle goals = oracle_new((small_puzzle){.goal = sets[i], .group = group});
            for (size_t goal = 0; goal < goals.count; goal++) {
                check_all_starts((small_puzzle){.goal = goals.positions[goal], .group = group});
            }
            oracle_free(&goals);
        }
    }
}

static void handles_parity_wherever_the_like_coins_are(void) {
    static const char *const goals[] = {"abcdef", "aabcde", "abcdea", "abcdee"};
    for (unsigned group = 1; group <= 5; group++) {
        for (size_t i = 0; i < sizeof goals / sizeof *goals; i++) {
            check_all_starts((small_puzzle){.goal = goals[i], .group = group});
        }
    }
}

static void sorts_every_short_row_of_two_kinds(void) {
    for (size_t coins = 3; coins <= 11; coins++) {
        for (size_t heads = 1; heads < coins; heads++) {
            char goal[ORACLE_CELLS + 1] = "";
            memset(memset(goal, 'o', coins), 'x', heads);
            check_all_starts((small_puzzle){.goal = goal, .group = 2});
        }
    }
}

/* ---- Long rows ---- */

typedef enum order { SORTED, REVERSED, CYCLING, SHUFFLED, ORDERS } order;

typedef struct long_row {
    uint32_t coins;
    uint32_t kinds; /* equally common */
    uint32_t group;
    order start;
    order goal;
} long_row;

static char *write_row(long_row row, order how) {
    enum { WORD = 8 };
    uint32_t *kind = required(calloc(row.coins, sizeof *kind));
    uint32_t count = 0;
    for (uint32_t first = 0; first < row.kinds; first++) {
        for (uint32_t at = first; at < row.coins; at += row.kinds, count++) {
            const uint32_t sorted_at = how == REVERSED ? row.coins - 1 - count : count;
            kind[how == CYCLING ? at : sorted_at] = first;
        }
    }
    for (; how == SHUFFLED && count > 1; count--) {
        const uint32_t other = random_below(count);
        const uint32_t last = kind[count - 1];
        kind[count - 1] = kind[other];
        kind[other] = last;
    }
    char *text = required(calloc(row.coins, WORD));
    char *end = text;
    for (uint32_t at = 0; at < row.coins; at++) {
        end += snprintf(end, WORD, "%u ", kind[at] + 1);
    }
    free(kind);
    return text;
}

static se_game *long_game(long_row row) {
    char *start = write_row(row, row.start);
    char *goal = write_row(row, row.goal);
    se_game *game =
        new_game(shared_engine(), "{puzzle: coin-ends, rules: {group: %u}, start: %s, goal: %s}",
                 row.group, start, goal);
    describe_case("%u coins of %u kinds, group %u, from order %d to %d", row.coins, row.kinds,
                  row.group, row.start, row.goal);
    free(start);
    free(goal);
    return game;
}

/* 0 for a row that parity rules out. */
static size_t count_moves(long_row row) {
    se_game *game = long_game(row);
    se_result result = solve_with(game, "fast");
    const size_t length = result.length;
    if (result.status == SE_STATUS_UNSOLVABLE) {
        CHECK_CONTAINS(result.reason.message, "wrong parity");
    } else {
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
    }
    se_result_clear(&result);
    se_game_free(game);
    return length;
}

static void sorts_alternating_coins_in_the_fewest_moves(void) {
    for (uint32_t k = 1; k < 3000; k += k < 60 ? 1 : 999) {
        long_row row = {2 * k + 1, 2, 2, CYCLING, SORTED};
        CHECK_NUMBER(count_moves(row), (3 * k - 1) / 2);
        row.goal = REVERSED;
        CHECK_NUMBER(count_moves(row), (3 * k - 1) / 2);
    }
}

static void keeps_its_moves_per_coin_on_long_rows(void) {
    static const struct {
        long_row row;
        size_t most_moves;
    } cases[] = {
        {{4000, 2, 2, SHUFFLED, SORTED}, 2050},    {{4000, 2, 2, CYCLING, SORTED}, 3004},
        {{4002, 2, 2, CYCLING, REVERSED}, 3005},   {{4000, 2, 2, SHUFFLED, SHUFFLED}, 2200},
        {{4000, 2, 2, SORTED, CYCLING}, 2050},     {{4000, 2, 3, SHUFFLED, SHUFFLED}, 1500},
        {{4000, 2, 1, SHUFFLED, SORTED}, 2000},    {{4000, 4, 2, SHUFFLED, SHUFFLED}, 2300},
        {{4000, 3999, 2, SHUFFLED, SORTED}, 6050}, {{4000, 4000, 5, SHUFFLED, SORTED}, 7500}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const size_t moves = count_moves(cases[i].row);
        check_that(moves > 0 && moves <= cases[i].most_moves, __FILE__, __LINE__, "%zu moves",
                   moves);
    }
}

static void solves_any_shape_within_its_bound(void) {
    for (unsigned round = 0; round < 2000; round++) {
        const uint32_t group = round % 1000 == 0 ? 256 - round / 1000 : 1 + random_below(12);
        const uint32_t coins = group + 2 + random_below(5 * group + 20);
        const uint32_t kinds[] = {2, 3, 2 + random_below(coins - 1), coins - 1, coins};
        const long_row row = {coins, kinds[random_below(5)], group, (order)random_below(ORDERS),
                              (order)random_below(ORDERS)};
        CHECK(count_moves(row) <= 5 * coins + 2 * (group + 2) * (group + 2));
    }
}

/* ---- Limits ---- */

/* Grants so many requests of any sort, and refuses the next. */
typedef struct strict_host {
    se_host host;
    se_host plain;
    int64_t grants;
    int blocks;
    size_t late_moves;
} strict_host;

static bool grant_time(se_host *host, uint64_t nodes) {
    (void)nodes;
    return ((strict_host *)host)->grants-- > 0;
}

static bool grant_move(se_host *host, se_move move) {
    strict_host *self = (strict_host *)host;
    (void)move;
    self->late_moves += self->grants < 0;
    return self->grants-- > 0;
}

static void *grant_memory(se_host *host, size_t bytes) {
    strict_host *self = (strict_host *)host;
    if (self->grants-- <= 0) {
        return NULL;
    }
    self->blocks++;
    return self->plain.allocate(host, bytes);
}

static void take_back(se_host *host, void *memory) {
    strict_host *self = (strict_host *)host;
    self->blocks -= memory != NULL;
    self->plain.release(host, memory);
}

static void stops_cleanly_at_any_refusal(void) {
    static const long_row rows[] = {
        {41, 2, 2, CYCLING, SORTED}, {60, 40, 4, SHUFFLED, CYCLING}, {9, 2, 8, SORTED, REVERSED}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        se_game *game = long_game(rows[i]);
        se_outcome outcome = SE_STOPPED;
        int64_t grants = 0;
        for (; outcome == SE_STOPPED && grants < 1000; grants++) {
            strict_host strict = {.host = {.size = sizeof(se_host),
                                           .keep_going = grant_time,
                                           .allocate = grant_memory,
                                           .release = take_back,
                                           .emit = grant_move},
                                  .plain = new_host().host,
                                  .grants = grants};
            se_message why = {0};
            outcome = game->plugin->solve(&game->puzzle, &strict.host, &why);
            CHECK_NUMBER(strict.blocks, 0);
            CHECK_NUMBER(strict.late_moves, 0);
        }
        se_result result = solve_with(game, "fast");
        CHECK_NUMBER(outcome, SE_FOUND);
        CHECK(grants > (int64_t)result.length);
        se_result_clear(&result);
        se_game_free(game);
    }
}

/* ---- Replaying ---- */

/* This program has a copy of bulk_moves.c, which calls this in place of the plugin's `move`. */
void coins_move(const se_puzzle *puzzle, void *position, se_move move) {
    (void)puzzle;
    (void)position;
    check_that(false, __FILE__, __LINE__, "move %u shifts the row", (unsigned)move);
}

/* `move` takes time in proportion to the row, so a replay must do without it. */
static void a_replay_moves_in_bulk(void) {
    enum { WIDTH = 301, MOVES = 2000 };
    static const unsigned groups[] = {1, 2, 7, 256};
    char start[WIDTH + 1] = "";
    for (size_t i = 0; i < WIDTH; i++) {
        start[i] = (char)('a' + random_below(26));
    }
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        char row[WIDTH + 1];
        char words[MOVES * sizeof "301>> "] = "";
        const unsigned group = groups[i];
        memcpy(row, start, sizeof row);
        for (size_t made = 0, length = 0; made < MOVES; made++) {
            const unsigned first = random_below(WIDTH - group + 1);
            const bool to_front = random_below(3) == 0;
            char lifted[WIDTH];
            memcpy(lifted, row + first, group);
            memmove(row + first, row + first + group, WIDTH - first - group);
            memmove(row + (to_front ? group : 0), row, WIDTH - group);
            memcpy(row + (to_front ? 0 : WIDTH - group), lifted, group);
            length += (size_t)sprintf(words + length, "%u%s ", first + 1, to_front ? "<<" : ">>");
        }
        se_game *game = new_game(shared_engine(),
                                 "{puzzle: coin-ends, rules: {group: %u}, start: %s, goal: %s}",
                                 group, start, row);
        se_plugin watched = *game->plugin;
        se_game copy = *game;
        se_result result;
        watched.move = coins_move;
        watched.shortcuts = &(se_shortcuts){.make_moves = coins_make_moves};
        CHECK(game->plugin->shortcuts->make_moves != NULL);
        copy.plugin = &watched;
        se_replay_text(&copy, (se_text){.text = words}, &result);
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
        CHECK_NUMBER(result.length, MOVES);
        se_result_clear(&result);
        se_game_free(game);
    }
}

static unsigned bulk_calls;

static void count_bulk_call(const se_puzzle *puzzle, void *position, const se_move *moves,
                            size_t count) {
    (void)puzzle;
    (void)position;
    (void)moves;
    (void)count;
    bulk_calls++;
}

/* Each call passes over the whole row, so their number must not grow with the log. */
static void a_long_log_is_one_bulk_call_in_a_replay_and_in_play(void) {
    enum { MOVES = 50000 };
    char *words = required(calloc(MOVES + 1, sizeof "1>>"));
    for (size_t i = 0; i < MOVES; i++) {
        stpcpy(words + i * sizeof "1>>", "1>> ");
    }
    se_game *game = new_game(shared_engine(), "{puzzle: coin-ends, start: xoxox}");
    se_plugin watched = *game->plugin;
    se_game copy = *game;
    se_result result;
    watched.move = coins_move;
    watched.shortcuts = &(se_shortcuts){.make_moves = count_bulk_call};
    copy.plugin = &watched;
    se_replay_text(&copy, (se_text){.text = words}, &result);
    CHECK_NUMBER(bulk_calls, 1);
    se_play *play = required(se_play_new(&copy));
    CHECK(se_play_make_moves(play, result.moves, result.length));
    se_play_seek(play, MOVES - 1);
    CHECK_NUMBER(se_play_history(play).played, MOVES - 1);
    CHECK_NUMBER(bulk_calls, 3);
    se_play_free(play);
    se_result_clear(&result);
    se_game_free(game);
    free(words);
}

const test tests[] = {TEST(a_long_log_is_one_bulk_call_in_a_replay_and_in_play),
                      TEST(a_replay_moves_in_bulk),
                      TEST(solves_every_start_and_goal),
                      TEST(handles_parity_wherever_the_like_coins_are),
                      TEST(sorts_every_short_row_of_two_kinds),
                      TEST(sorts_alternating_coins_in_the_fewest_moves),
                      TEST(keeps_its_moves_per_coin_on_long_rows),
                      TEST(solves_any_shape_within_its_bound),
                      TEST(stops_cleanly_at_any_refusal),
                      {0}};
