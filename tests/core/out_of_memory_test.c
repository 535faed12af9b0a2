/* Every allocation in turn is made to fail. The answer must then be right, or a limit. */
#include "tests/support/harness.h"

#include <slidengine/questions.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Counts down to the allocation that fails. */
static atomic_long fuse;

static atomic_size_t largest_request;

static bool blows(size_t bytes) {
    if (bytes > atomic_load(&largest_request)) {
        atomic_store(&largest_request, bytes);
    }
    return atomic_load(&fuse) > 0 && atomic_fetch_sub(&fuse, 1) == 1;
}

/* The linker's --wrap gives these their names, and sends the library's calls here. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define FALLIBLE(name, parameters, ...)                                                            \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        return blows(bytes) ? NULL : __real_##name(__VA_ARGS__);                                   \
    }

FALLIBLE(malloc, (size_t bytes), bytes)
FALLIBLE(calloc, (size_t count, size_t bytes), count, bytes)
FALLIBLE(realloc, (void *memory, size_t bytes), memory, bytes)
/* NOLINTEND(bugprone-reserved-identifier) */

typedef void work(const se_game *game, const char *words, se_result *result);

static void solve(const se_game *game, const char *words, se_result *result) {
    se_solve(game, &(se_solve_options){.strategy.text = words}, result);
}

/* The words are a strategy, a space and a heuristic. */
static void compare(const se_game *game, const char *words, se_result *result) {
    const se_search_options search = {.size = sizeof search,
                                      .heuristic.text = strchr(words, ' ') + 1};
    const char *strategy = words[0] == 'a' ? "astar" : "idastar";
    se_solve(game, &(se_solve_options){.strategy.text = strategy, .reserved = &search}, result);
}

static void explore(const se_game *game, const char *words, se_result *result) {
    (void)words;
    se_explore(game, NULL, 3, result);
}

static void find_hardest(const se_game *game, const char *words, se_result *result) {
    (void)words;
    se_explore_hardest(game, NULL, 3, result);
}

/* `words` is the count. */
static void count(const se_game *game, const char *words, se_result *result) {
    se_solve_all(game, NULL, true, 1, result);
    if (result->status == SE_STATUS_SOLVED) {
        CHECK_TEXT(se_solution_count(result), words);
        CHECK(se_listed_solution(result, 0) != NULL);
    }
}

static void go_on(const se_game *game, const char *words, se_result *result) {
    se_continue(game, &(se_text){.text = words}, 1, NULL, result);
}

static void shorten(const se_game *game, const char *words, se_result *result) {
    se_shorten(game, &(se_text){.text = words}, 1, NULL, result);
}

static void check_outcome(const se_result *result, const se_result *truth) {
    if (result->status == SE_STATUS_UNKNOWN || result->status == SE_STATUS_ERROR) {
        CHECK_CONTAINS(result->reason.message, "memory");
        CHECK(result->status == SE_STATUS_UNKNOWN || result->strategy == NULL);
    } else if (CHECK_NUMBER(result->status, truth->status)) {
        CHECK(!result->optimal || !truth->optimal || result->length == truth->length);
        CHECK_NUMBER(result->census.states, truth->census.states);
    }
    CHECK(truth->status != SE_STATUS_SOLVED || result->lower_bound <= truth->length);
}

static void starve(const char *yaml, work *task, const char *words) {
    se_game *game = new_game(shared_engine(), "%s", yaml);
    se_result truth;
    task(game, words, &truth);
    long failures = 0;
    for (bool blown = true; blown; failures += blown) {
        se_result result;
        describe_case("%s, %s, allocation %ld", yaml, words, failures + 1);
        atomic_store(&fuse, failures + 1);
        task(game, words, &result);
        blown = atomic_exchange(&fuse, 0) == 0;
        check_outcome(&result, &truth);
        se_result_clear(&result);
    }
    CHECK(failures > 0);
    se_result_clear(&truth);
    se_game_free(game);
}

static void every_strategy_of_every_plugin_survives(void) {
    static const char *const puzzles[] = {
        "{puzzle: fifteen, start: 413/726/.58}",
        "{puzzle: coin-ends, start: xoxoxox}",
        "{puzzle: coin-gap, start: ..BABABABA, goal: AAAABBBB..}",
        "{puzzle: coin-lattice, start: o..o/oooo/o..o, goal: ooo/o.o/ooo, rules: {anywhere: true}}",
        "{puzzle: tile-graph, start: 41./253, goal: 123/45.}",
        "{puzzle: sixteen, start: 43/21}",
        "{puzzle: twiddle, start: 456/123}",
        "{puzzle: blocks, start: '*a./.b.', goal: 'ab./..*'}"};
    static const char *const strategies[] = {"auto",      "fast",  "optimal", "bfs",
                                             "two-ended", "astar", "idastar"};
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++) {
        for (size_t j = 0; j < sizeof strategies / sizeof *strategies; j++) {
            starve(puzzles[i], solve, strategies[j]);
        }
    }
}

static void exploring_continuing_and_shortening_survive(void) {
    starve("{puzzle: fifteen, start: 123/45.}", explore, "");
    starve("{puzzle: fifteen, start: aab/bc.,  goal: aab/bc.}", explore, "");
    starve("{puzzle: coin-ends, start: xoxoxox}", explore, "");
    starve("{puzzle: fifteen, start: 413/726/.58}", go_on, "LD");
    starve("{puzzle: fifteen, start: 12/.3}", shorten, "DLURDLURDLUDU");
}

static void searches_with_a_chosen_heuristic_survive(void) {
    starve("{puzzle: fifteen, start: 413/726/.58}", compare, "astar walking-distance");
    starve("{puzzle: fifteen, start: 413/726/.58}", compare, "idastar linear-conflict");
    starve("{puzzle: fifteen, start: 1234/.567}", compare, "idastar pdb");
    starve("{puzzle: sixteen, start: 312/456}", compare, "astar pdb");
}

static void counting_and_finding_the_hardest_survive(void) {
    starve("{puzzle: fifteen, start: .3/21}", count, "2");
    starve("{puzzle: tile-graph, start: a../..., goal: .../..a}", count, "3");
    starve("{puzzle: coin-ends, start: xoxoxox}", find_hardest, "");
    starve("{puzzle: blocks, start: '*a./.b.', goal: '.../..*'}", find_hardest, "");
}

/* Any coin may go to any gap, so the start's moves alone take more than the limit. */
static void lists_of_moves_count_against_the_limit(void) {
    enum { COINS = 600, LIMIT = 2 << 20 };
    static const char *const strategies[] = {"optimal", "bfs", "idastar"};
    char coins[COINS + 1] = {0};
    char gaps[COINS + 1] = {0};
    memset(coins, 'o', COINS);
    memset(gaps, '.', COINS);
    se_game *game =
        new_game(shared_engine(), "{puzzle: coin-gap, start: %s%s, goal: %s%s, rules: {group: 1}}",
                 coins, gaps, gaps, coins);
    for (size_t i = 0; i < sizeof strategies / sizeof *strategies; i++) {
        se_result result;
        atomic_store(&largest_request, 0);
        se_solve(game,
                 &(se_solve_options){.strategy.text = strategies[i], .seconds = 5, .memory = LIMIT},
                 &result);
        CHECK(atomic_load(&largest_request) <= LIMIT);
        CHECK_CONTAINS(result.reason.message, "memory limit");
        se_result_clear(&result);
    }
    se_game_free(game);
}

const test tests[] = {TEST(every_strategy_of_every_plugin_survives),
                      TEST(exploring_continuing_and_shortening_survive),
                      TEST(searches_with_a_chosen_heuristic_survive),
                      TEST(counting_and_finding_the_hardest_survive),
                      TEST(lists_of_moves_count_against_the_limit),
                      {0}};
