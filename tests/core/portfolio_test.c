/* The strategy `optimal` on puzzles of several characters, judged by counts of nodes. */
#include "tests/support/random_puzzles.h"

#include <slidengine/plugin.h>

#include <stdlib.h>
#include <string.h>

typedef struct mix {
    const char *game;
    const char *start;
    const char *goal;
} mix;

enum { ROW_TRAITS = SE_REVERSIBLE | SE_BLIND_TO_LABELS | SE_SHUFFLES };

/* With one thread and no tables yet, so that its count repeats. */
static se_result solve_within(const char *plugin, mix puzzle, unsigned traits, const char *strategy,
                              size_t memory) {
    static unsigned runs;
    char *folder = format_text("%s/cache-%u", scratch_folder(), runs++);
    se_engine *engine =
        new_engine((se_engine_options){.jobs = 1, .memory = memory, .cache_folder = folder});
    se_game *game =
        new_game(engine, "{puzzle: %s, rules: {game: %s, traits: %u}, start: '%s', goal: '%s'}",
                 plugin, puzzle.game, traits, puzzle.start, puzzle.goal);
    const se_result result = solve_with(game, strategy);
    se_game_free(game);
    se_engine_free(engine);
    free(folder);
    return result;
}

typedef struct answer {
    se_status status;
    size_t length;
    uint64_t nodes;
} answer;

static answer answer_of(se_result result) {
    const answer given = {result.status, result.length, result.nodes};
    CHECK(result.optimal || result.status == SE_STATUS_UNSOLVABLE);
    se_result_clear(&result);
    return given;
}

static answer solve(mix puzzle, unsigned traits, const char *strategy) {
    return answer_of(solve_within("mixer", puzzle, traits, strategy, 0));
}

static void check_agreement(answer given, answer truth) {
    CHECK_NUMBER(given.status, truth.status);
    CHECK_NUMBER(given.length, truth.length);
}

static void the_searches_agree_with_exhaustive_search(void) {
    static const char *const games[] = {"flip", "swap", "spin", "step"};
    for (unsigned i = 0; i < 48; i++) {
        const bool is_grid = i % 4 == 3;
        char cells[] = "abcdefgh";
        cells[6] = is_grid ? '.' : 'g';
        cells[7] = is_grid ? '.' : '\0';
        char *goal = format_text(is_grid ? "%.4s/%s" : "%.4s%s", cells, cells + 4);
        shuffle_text(cells);
        char *start = format_text(is_grid ? "%.4s/%s" : "%.4s%s", cells, cells + 4);
        const mix puzzle = {games[i % 4], start, goal};
        const answer truth = solve(puzzle, 0, "bfs");
        for (unsigned way = 0; way < 4; way++) {
            const char *plugin = way % 2 ? "updater" : "mixer";
            check_agreement(
                answer_of(solve_within(plugin, puzzle, way / 2 * SE_REVERSIBLE, "optimal", 0)),
                truth);
            if (truth.status == SE_STATUS_SOLVED && way < 2) {
                check_agreement(answer_of(solve_within(plugin, puzzle, 0, "idastar", 0)), truth);
            }
        }
        free(start);
        free(goal);
    }
}

static const mix tight = {"flip", "kxDbqgAtemzhCpaviBfsnwcjuyolrd",
                          "abcdefghijklmnopqrstuvwxyzABCD"};
static const mix weak = {"swap", "gdhaifceb", "abcdefghi"};
static const mix blind = {"spin", "fcjahdbgei", "abcdefghij"};

static void check_traits(mix puzzle, unsigned all) {
    answer answers[2 * SE_SHUFFLES];
    for (unsigned traits = 0; traits <= all; traits++) {
        if ((traits & ~all) != 0 ||
            (traits & SE_MOVES_ONE_PIECE && !(traits & SE_BLIND_TO_LABELS))) {
            continue;
        }
        answers[traits] = solve(puzzle, traits, "optimal");
        for (unsigned fewer = 0; fewer < traits; fewer++) {
            if ((fewer & ~traits) == 0 &&
                (fewer & SE_BLIND_TO_LABELS || !(fewer & SE_MOVES_ONE_PIECE))) {
                describe_case("%s %s: traits %u take %llu nodes, and %u take %llu", puzzle.game,
                              puzzle.start, traits, (unsigned long long)answers[traits].nodes,
                              fewer, (unsigned long long)answers[fewer].nodes);
                check_agreement(answers[traits], answers[fewer]);
                CHECK(answers[traits].nodes <= answers[fewer].nodes + answers[fewer].nodes / 10);
            }
        }
    }
}

static void a_true_trait_costs_at_most_a_tenth(void) {
    check_traits(tight, ROW_TRAITS);
    check_traits(weak, ROW_TRAITS);
    check_traits((mix){"spin", "fcahdbge", "abcdefgh"}, ROW_TRAITS);
    check_traits((mix){"step", "h.fc/ja.d/bgei", "abcd/efgh/ij.."},
                 ROW_TRAITS | SE_MOVES_ONE_PIECE);
}

static void a_true_trait_loses_no_verdict(void) {
    const mix odd = {"spin", "bacdefghi", "abcdefghi"};
    const mix stuck = {"step", "bac/def/gh.", "abc/def/gh."};
    for (unsigned traits = 0; traits <= ROW_TRAITS; traits++) {
        if ((traits & ~(unsigned)ROW_TRAITS) == 0) {
            CHECK_NUMBER(solve(odd, traits, "optimal").status, SE_STATUS_UNSOLVABLE);
            CHECK_NUMBER(solve(stuck, traits, "optimal").status, SE_STATUS_UNSOLVABLE);
        }
    }
}

static void it_stays_near_the_search_that_suits_the_puzzle(void) {
    const struct {
        mix puzzle;
        const char *best;
    } cases[] = {{tight, "astar"}, {weak, "two-ended"}, {blind, "two-ended"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const answer best = solve(cases[i].puzzle, SE_REVERSIBLE, cases[i].best);
        const answer chosen = solve(cases[i].puzzle, SE_REVERSIBLE, "optimal");
        check_agreement(chosen, best);
        CHECK(chosen.nodes < 2 * best.nodes);
        CHECK_NUMBER(solve(cases[i].puzzle, SE_REVERSIBLE, "optimal").nodes, chosen.nodes);
    }
}

static void cheap_tables_are_tried_early(void) {
    const mix puzzle = {"spin", "bkjflcdhieamgn", "abcdefghijklmn"};
    const answer without = solve(puzzle, SE_REVERSIBLE, "optimal");
    const answer with = solve(puzzle, SE_REVERSIBLE | SE_BLIND_TO_LABELS, "optimal");
    check_agreement(with, without);
    CHECK(with.nodes < without.nodes / 2);
}

static void it_changes_course_when_memory_runs_out(void) {
    const mix puzzle = {"step", "b.fc/ja.d/egih", "abcd/efgh/ij.."};
    se_result cramped = solve_within("mixer", puzzle, SE_REVERSIBLE, "astar", 1 << 17);
    CHECK_NUMBER(cramped.status, SE_STATUS_UNKNOWN);
    se_result_clear(&cramped);
    check_agreement(answer_of(solve_within("mixer", puzzle, SE_REVERSIBLE, "optimal", 1 << 17)),
                    solve(puzzle, SE_REVERSIBLE, "astar"));
}

const test tests[] = {TEST(the_searches_agree_with_exhaustive_search),
                      LONG_TEST(a_true_trait_costs_at_most_a_tenth),
                      TEST(a_true_trait_loses_no_verdict),
                      TEST(it_stays_near_the_search_that_suits_the_puzzle),
                      TEST(cheap_tables_are_tried_early),
                      TEST(it_changes_course_when_memory_runs_out),
                      {0}};
