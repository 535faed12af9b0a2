/* The twiddle plugin. */
#include "tests/support/conform.h"
#include "tests/support/random_puzzles.h"

static se_game *mixed_twiddle(uint32_t block, uint32_t width, uint32_t height, uint32_t kinds) {
    char *keys = format_text("puzzle: twiddle, rules: {block: %u}", block);
    se_game *game = mixed_game(keys, width, height, kinds);
    free(keys);
    return game;
}

static void small_boards_conform(void) {
    static const uint32_t boards[][4] = {{2, 1, 1, 0}, {2, 4, 1, 0}, {2, 2, 2, 0}, {2, 3, 2, 0},
                                         {2, 2, 4, 3}, {2, 3, 3, 3}, {2, 5, 2, 2}, {3, 3, 3, 0},
                                         {3, 4, 3, 0}, {3, 3, 5, 2}, {4, 4, 4, 0}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        se_game *game = mixed_twiddle(boards[i][0], boards[i][1], boards[i][2], boards[i][3]);
        CHECK(check_conformance(game) != SE_NEVER);
        se_game_free(game);
    }
}

static void the_law_and_the_method_hold_for_every_start(void) {
    static const struct {
        unsigned block;
        const char *goal;
        size_t solvable;
    } cases[] = {{2, "123", 1},
                 {2, "12/34", 4},
                 {2, "123/456", 120},
                 {2, "aa/bb/cc", 60},
                 {2, "abc/aaa/aaa", 72},
                 {3, "aab/aaa/baa", 2},
                 {3, "aaab/aaaa/aaab", 15},
                 {4, "abaa/aaaa/aaaa/aaaa", 4}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *keys = format_text("puzzle: twiddle, rules: {block: %u}", cases[i].block);
        const start_counts counts = check_every_start(keys, cases[i].goal, "fast");
        CHECK_NUMBER(counts.solvable, cases[i].solvable);
        CHECK_NUMBER(counts.undecided, 0);
        free(keys);
    }
    const start_counts roomy =
        check_every_start("puzzle: twiddle, rules: {block: 3}", "abca/aaaa/aaaa/aaaa", NULL);
    CHECK_NUMBER(roomy.solvable, 8 * 8);
    CHECK_NUMBER(roomy.undecided, roomy.solvable - 1); /* all but the goal itself */
}

/* With these two, overlapping copies give every larger board. A swap of neighbours can be carried
 * to any two cells, as two marked tiles reach all pairs of cells. */
static void boards_of_3x3_and_4x2_reach_every_permutation(void) {
    static const char *const swaps[] = {"213/456/789", "2134/5678"};
    for (size_t i = 0; i < sizeof swaps / sizeof *swaps; i++) {
        se_game *game = new_game(shared_engine(), "{puzzle: twiddle, start: %s}", swaps[i]);
        check_method(game, "fast");
        se_game_free(game);
    }
    CHECK_NUMBER(check_every_start("puzzle: twiddle", "bcaa/aaaa", NULL).solvable, 8 * 7);
    CHECK_NUMBER(check_every_start("puzzle: twiddle", "bca/aaa/aaa", NULL).solvable, 9 * 8);
}

static void larger_blocks_keep_colours_and_parities(void) {
    check_ruled_out("{puzzle: twiddle, rules: {block: 3}, start: bacd/efgh/ijkl/mnop,"
                    " goal: abcd/efgh/ijkl/mnop}",
                    "'b' to change colour");
    check_ruled_out("{puzzle: twiddle, rules: {block: 3}, start: cbad/efgh/ijkl/mnop,"
                    " goal: abcd/efgh/ijkl/mnop}",
                    "one odd and one even");
    check_ruled_out("{puzzle: twiddle, rules: {block: 4}, start: bacde/fghij/klmno/pqrst,"
                    " goal: abcde/fghij/klmno/pqrst}",
                    "an even number of swaps");
    for (uint32_t block = 3; block <= 10; block++) {
        for (uint32_t trial = 0; trial < 4; trial++) {
            se_game *game = mixed_twiddle(block, block + 1 + trial / 2, block + 1, 0);
            se_result result;
            se_check(game, &result);
            CHECK_NUMBER(result.status, SE_STATUS_VALID);
            se_result_clear(&result);
            se_game_free(game);
        }
    }
}

static void check_fast(uint32_t block, uint32_t width, uint32_t height, uint32_t kinds) {
    se_game *game = mixed_twiddle(block, width, height, kinds);
    check_method(game, "fast");
    se_game_free(game);
}

/* With tiles that all differ one way up, and tiles that repeat the other way. */
static void check_both_ways(uint32_t shorter, uint32_t longer) {
    check_fast(2, shorter, longer, 0);
    check_fast(2, longer, shorter, 2 + random_below(shorter * longer - 2));
}

static void fast_solves_every_small_size_and_longer_side(void) {
    static const uint32_t larger[][2] = {{2, 11}, {3, 10}, {4, 9}, {5, 8}, {6, 7}, {11, 11}};
    for (uint32_t width = 2; width <= 5; width++) {
        for (uint32_t height = width; width + height <= 11; height++) {
            check_both_ways(width, height);
        }
    }
    for (size_t i = 0; i < sizeof larger / sizeof *larger; i++) {
        check_both_ways(larger[i][0], larger[i][1]);
    }
}

static void fast_solves_larger_blocks(void) {
    static const uint32_t boards[][3] = {{3, 6, 5},  {3, 5, 9}, {3, 11, 10}, {3, 12, 4},
                                         {3, 3, 14}, {4, 7, 7}, {4, 9, 12}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        const uint32_t *board = boards[i];
        check_fast(board[0], board[1], board[2], 0);
        check_fast(board[0], board[1], board[2], 7);
        check_fast(board[0], board[1], board[2], board[1] * board[2] - 1);
    }
}

static void moves_are_read_marked_and_refused(void) {
    static const char board[] = "{puzzle: twiddle, start: 123/456}";
    check_one_move("{puzzle: twiddle, start: 136/425}", "r1c2+", " >v ^<");
    check_one_move("{puzzle: twiddle, start: 741/852/963, rules: {block: 3}}", "r1c1-",
                   "v<<v ^>>^");
    check_illegal(board, "r1c3+", "from r1c1 to r1c2");
    check_illegal(board, "r2c1-", "does not lie on the board");
    check_illegal(board, "r9c9-", "does not lie on the board");
    check_illegal(board, "r1c1", "not a move");
    check_illegal("{puzzle: twiddle, start: '123'}", "1+", "no 2x2 block fits");
    check_refused("{puzzle: twiddle, start: '12/3#'}", "no blanks or walls");
}

const test tests[] = {TEST(small_boards_conform),
                      TEST(the_law_and_the_method_hold_for_every_start),
                      TEST(boards_of_3x3_and_4x2_reach_every_permutation),
                      TEST(larger_blocks_keep_colours_and_parities),
                      LONG_TEST(fast_solves_every_small_size_and_longer_side),
                      TEST(fast_solves_larger_blocks),
                      TEST(moves_are_read_marked_and_refused),
                      {0}};
