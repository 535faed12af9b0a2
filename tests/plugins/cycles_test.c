/* The cycles plugin. */
#include "tests/support/conform.h"
#include "tests/support/random_puzzles.h"

#include <stdlib.h>
#include <string.h>

#define RINGS(turns)                                                                               \
    "{puzzle: cycles, start: '1374526', rules: {turns: " turns                                     \
    ", moves: {A: (1 2 3 4), B: (3 5 6)(4 7)}}}"

static void each_kind_of_turns_has_its_own_optimum(void) {
    static const struct {
        const char *puzzle;
        se_distance length;
    } cases[] = {
        {RINGS("both"), 5},
        {RINGS("forward"), 7},
        {RINGS("any"), 4},
        {"{puzzle: cycles, start: '.a#b', rules: {turns: forward, moves: {A: (1 2 4)}}}", 2},
        {"{puzzle: cycles, start: '21345', rules: {moves: {A: (1 2 3), B: (3 4 5)}}}", SE_NEVER}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_game *game = new_game(shared_engine(), "%s", cases[i].puzzle);
        CHECK_NUMBER(check_conformance(game), cases[i].length);
        se_game_free(game);
    }
}

static void check_words(const char *puzzle, const char *given, const char *written) {
    se_game *game = new_game(shared_engine(), "%s", puzzle);
    se_result result;
    se_replay_text(game, (se_text){.text = given}, &result);
    CHECK_TEXT(result.words, written);
    se_result_clear(&result);
    se_game_free(game);
}

static void moves_are_read_and_written(void) {
    check_words(RINGS("any"), "A A1 A2 A3 A2' B2' B5 B\u2019", "A A A2 A' A2 B4 B' B' ");
    check_words("{puzzle: cycles, start: '1234', rules: {turns: any, moves: {1H: '(1, 2, 3, 4)', "
                "U_R: (1 2), U2: (r1c3 r1c4), I: ()}}}",
                "1H2 U_R' U2 I U2'", "1H2 U_R U2 U2 ");
    check_illegal(RINGS("both"), "A2", "only under turns: any");
    check_illegal(RINGS("forward"), "A'", "cannot be made backward");
    check_illegal(RINGS("any"), "A4", "4 turns of A bring every piece back");
    check_illegal(RINGS("any"), "A0", "no such move; write A or B");
    check_illegal(RINGS("both"), "AB", "a space between moves");
}

static void a_mistake_gets_its_place_and_its_mend(void) {
    static const struct {
        const char *entry;
        uint32_t column;
        const char *reason;
    } cases[] = {{"B: (1 2 9)", 13, "move B: there is no cell 9; the cells count from 1 to 5"},
                 {"B: (123)", 9, "from 1 to 5, with spaces between them"},
                 {"B: (0 1)", 9, "no cell 0"},
                 {"B: (1 99999999999)", 11, "no cell 99999999999"},
                 {"B: (1 2)(2 3)", 14, "cell 2 is there twice"},
                 {"B: (1 5)", 11, "cell 5 is a wall"},
                 {"B: (1 2)(3 4", 13, "not closed"},
                 {"B: (1 2 (3 4)", 8, "not closed"},
                 {"B: (1 2))", 13, "closes no cycle"},
                 {"B: 1 2 3", 8, "'1' is outside any cycle"},
                 {"B: (1 2x)", 11, "'2x' is no cell"},
                 {"B: (1 -2)", 11, "'-2' is no cell"},
                 {"B: ''", 5, "has no cycles"},
                 {"B2: (1 2)", 6, "ends in a digit"},
                 {"A': (1 2)", 6, "cannot have a prime"},
                 {"B+: (1 2)", 6, "no name"},
                 {"abcdefghijklmnopqrstuvwxyzabcdef: (1 2)", 5, "at most 31 letters"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *yaml = format_text(
            "puzzle: cycles\nstart: '1234#'\nrules:\n  moves:\n    A: (1 2 3)\n    %s\n",
            cases[i].entry);
        se_error error;
        describe_case("%s", cases[i].entry);
        if (CHECK(try_game(shared_engine(), yaml, &error) == NULL)) {
            CHECK_CONTAINS(error.message, cases[i].reason);
            CHECK_NUMBER(error.place.line, 6);
            CHECK_NUMBER(error.place.column, cases[i].column);
        }
        free(yaml);
    }
    check_refused("{puzzle: cycles, start: '12'}", "no moves of its own");
    check_refused("{puzzle: cycles, start: '123', rules: {turns: any, moves: {A2: (1 2), "
                  "A: (1 2 3)}}}",
                  "A2 can be taken for a power of A");
}

/* A board of like cells, and names that all have one move: cycles of 2, 3, 4 cells and so on. */
static void check_limit(unsigned cells, unsigned names, unsigned cycles, const char *turns,
                        const char *reason) {
    char *yaml = NULL;
    size_t size = 0;
    FILE *stream = required(open_memstream(&yaml, &size));
    fprintf(stream, "puzzle: cycles\nstart: %0*d\nrules:\n  turns: %s\n  moves:\n", (int)cells, 1,
            turns);
    for (unsigned name = 0; name < names; name++) {
        fprintf(stream, "    %uM: ", name);
        for (unsigned length = 2, cell = 1; length < 2 + cycles; length++) {
            for (unsigned i = 0; i < length; i++) {
                fprintf(stream, "%s%u%s", i == 0 ? "(" : " ", cell++, i + 1 == length ? ")" : "");
            }
        }
        fputc('\n', stream);
    }
    fclose(stream);
    se_error error;
    se_game *game = try_game(shared_engine(), yaml, &error);
    CHECK_CONTAINS(game != NULL ? "taken" : error.message, reason);
    se_game_free(game);
    free(yaml);
}

static void the_limits_are_as_stated(void) {
    check_limit(2048, 512, 2, "both", "taken");
    check_limit(2049, 1, 1, "both", "at most 2048");
    check_limit(10, 513, 1, "both", "at most 512 names");
    check_limit(100, 1, 7, "any", "taken"); /* its order is 840 */
    check_limit(100, 1, 8, "any", "more than the 1024 moves");
    check_limit(2048, 1, 60, "any", "more than the 1024 moves");
    check_limit(2048, 1, 60, "both", "taken");
}

static void the_ordered_goal_sorts_round_the_walls(void) {
    se_game *game = new_game(
        shared_engine(), "{puzzle: cycles, start: 'b . # 10/a 9 b #', rules: {moves: {A: (1 2)}}}");
    static const char *const wanted[] = {"9", "10", "#", "a", "b", "b", ".", "#"};
    const se_puzzle *puzzle = se_game_puzzle(game);
    for (size_t cell = 0; cell < sizeof wanted / sizeof *wanted; cell++) {
        CHECK_TEXT(puzzle->labels[puzzle->goal.cells[cell]], wanted[cell]);
    }
    se_game_free(game);
}

const test tests[] = {
    TEST(each_kind_of_turns_has_its_own_optimum), TEST(moves_are_read_and_written),
    TEST(a_mistake_gets_its_place_and_its_mend),  TEST(the_limits_are_as_stated),
    TEST(the_ordered_goal_sorts_round_the_walls), {0}};
