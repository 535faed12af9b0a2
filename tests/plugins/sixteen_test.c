/* The sixteen plugin. */
#include "tests/support/conform.h"
#include "tests/support/random_puzzles.h"

static const char keys[] = "puzzle: sixteen";

static void small_boards_conform(void) {
    static const uint32_t boards[][3] = {{1, 1, 0}, {2, 1, 0}, {1, 5, 0}, {6, 1, 2}, {2, 2, 0},
                                         {3, 2, 0}, {4, 2, 3}, {3, 3, 3}, {5, 2, 2}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        se_game *game = mixed_game(keys, boards[i][0], boards[i][1], boards[i][2]);
        CHECK(check_conformance(game) != SE_NEVER);
        se_game_free(game);
    }
}

static void the_law_and_the_method_hold_for_every_start(void) {
    static const struct {
        const char *goal;
        size_t solvable;
    } cases[] = {{"12345", 5},     {"1/2/3/4", 4},    {"aabaab", 3},       {"12/34", 24},
                 {"123/456", 720}, {"12/34/56", 720}, {"aab/ccb/aaa", 756}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const start_counts counts = check_every_start(keys, cases[i].goal, "fast");
        CHECK_NUMBER(counts.solvable, cases[i].solvable);
        CHECK_NUMBER(counts.undecided, 0);
    }
}

static void odd_sides_keep_the_parity(void) {
    se_game *game = new_game(shared_engine(), "{puzzle: sixteen, start: 213/456/789}");
    CHECK_NUMBER(check_law(game), SE_UNSOLVABLE);
    se_game_free(game);
    check_ruled_out("{puzzle: sixteen, start: 213/456/789}", "1 swap away");
    check_ruled_out("{puzzle: sixteen, start: '2134'}", "a single row");
}

/* On the larger boards the three mixes of tiles take turns. */
static void fast_solves_every_size(void) {
    for (uint32_t width = 1; width <= 9; width++) {
        for (uint32_t height = 1; height <= 9; height++) {
            const uint32_t kinds[] = {0, 2 + random_below(4), width * height - 1};
            for (size_t i = 0; i < (width * height <= 12 ? 3U : 1U); i++) {
                se_game *game = mixed_game(keys, width, height, kinds[(i + width + height) % 3]);
                check_method(game, "fast");
                se_game_free(game);
            }
        }
    }
}

static const char line_keys[] = "puzzle: sixteen, rules: {metric: line}";

static void the_line_metric_conforms_and_is_solved(void) {
    static const uint32_t boards[][3] = {{1, 1, 0}, {2, 2, 0}, {1, 6, 0}, {5, 2, 2}, {4, 2, 3}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        se_game *game = mixed_game(line_keys, boards[i][0], boards[i][1], boards[i][2]);
        CHECK(check_conformance(game) != SE_NEVER);
        se_game_free(game);
    }
    static const uint32_t sizes[][2] = {{4, 4}, {5, 3}, {9, 2}, {12, 11}, {3, 20}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        se_game *game = mixed_game(line_keys, sizes[i][0], sizes[i][1], 0);
        se_result result = solve_with(game, "fast");
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
        CHECK(result.length <= 4 * (size_t)sizes[i][0] * sizes[i][1]);
        se_result_clear(&result);
        se_game_free(game);
    }
}

static void check_words(const char *rules, const char *moves, const char *words) {
    se_game *game = new_game(shared_engine(), "{%s, start: 34512/6789a, goal: 12345/6789a}", rules);
    se_result result;
    se_replay_text(game, (se_text){.text = moves}, &result);
    CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
    CHECK_TEXT(result.words, words);
    se_result_clear(&result);
    se_game_free(game);
}

static void a_long_shift_is_one_move_or_several(void) {
    check_words(line_keys, "R1+2", "R1+2 ");
    check_words(line_keys, "r1-3", "R1-3 ");
    check_words(line_keys, "2R0", "R1+2 ");
    check_words(line_keys, "R1+1 R0", "R1+ R1+ ");
    check_words(keys, "R1+2", "R1+ R1+ ");
    check_words(keys, "R1-2R1-", "R1- R1- R1- ");
    check_illegal("{puzzle: sixteen, start: 123/456}", "R1+0", "by 1 to 3 cells");
    check_illegal("{puzzle: sixteen, start: 123/456}", "C1+99999999999", "by 1 to 2 cells");
}

static void moves_are_read_marked_and_refused(void) {
    static const char board[] = "{puzzle: sixteen, start: 123/456}";
    check_one_move("{puzzle: sixteen, start: 231/456}", "R1+", ">>>   ");
    check_one_move("{puzzle: sixteen, start: 153/426}", "c2-", " ^  ^ ");
    check_one_move("{puzzle: sixteen, start: '123'}", "C3+", "  v");
    check_illegal(board, "R3+", "the rows count from 1 to 2");
    check_illegal(board, "C0-", "no such column");
    check_illegal(board, "C99999999999999999999+", "no such column");
    check_illegal(board, "C1", "not a move");
    check_refused("{puzzle: sixteen, start: 12/3.}", "no blanks or walls");
}

const test tests[] = {TEST(small_boards_conform),
                      TEST(the_law_and_the_method_hold_for_every_start),
                      LONG_TEST(odd_sides_keep_the_parity),
                      LONG_TEST(fast_solves_every_size),
                      TEST(the_line_metric_conforms_and_is_solved),
                      TEST(a_long_shift_is_one_move_or_several),
                      TEST(moves_are_read_marked_and_refused),
                      {0}};
