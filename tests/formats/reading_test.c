/* Reading puzzle files: boards, goals, keys, collections, and each error's place. */
#include "formats/text/quantity.h"
#include "tests/support/harness.h"

#include <stdlib.h>
#include <string.h>

#define FIFTEEN "puzzle: fifteen\n"
#define COINS "puzzle: coin-ends\n"
#define SMALL FIFTEEN "start: 1 2/3 0\n"

static void check_board(const se_puzzle *puzzle, const se_board *board, const char *wanted) {
    char text[256] = "";
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        const char *separator = cell % board->width == 0 ? "/" : " ";
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s",
                       cell == 0 ? "" : separator, puzzle->labels[board->cells[cell]]);
    }
    CHECK_TEXT(text, wanted);
}

static void a_board_can_be_written_in_many_ways(void) {
    static const char *const ways[] = {"start: |\n  1 2 3\n  4 . 5\n",
                                       "start: |\n\n  123\n\n  4_5  \n\n",
                                       "start: |2\n   1  2  3\n  04 00 05\n",
                                       "start: |\r\n  1\t2\t3\r\n  4\t0\t5\r\n",
                                       "start: |\n  1\u00a02\u00a03\n  4\u00a0.\u00a05",
                                       "start: 1 2 3/4 0 5",
                                       "start: 123 / 405",
                                       "start: 1 2 3/\n  4 0 5",
                                       "start: 1,2,3,/4, 0, 5",
                                       "start: \"1 2 3\\n4 . 5\"",
                                       "start: [123, 405]",
                                       "start:\n- 1 2 3\n- [4, 0, 5]",
                                       "START: [[1, 2, '3'], [4, null, 5]]"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        se_game *game = new_game(shared_engine(), "\xEF\xBB\xBF" FIFTEEN "%s", ways[i]);
        check_board(se_game_puzzle(game), &se_game_puzzle(game)->start, "1 2 3/4 . 5");
        se_game_free(game);
    }
}

static void goals_are_named_or_drawn(void) {
    static const char *const cases[][2] = {
        {FIFTEEN "start: 321/.54", "1 2 3/4 5 ."},
        {FIFTEEN "start: 321/.54\ngoal: Blank-First", ". 1 2/3 4 5"},
        {FIFTEEN "start: 123/456/78.\ngoal: snail", "1 2 3/8 . 4/7 6 5"},
        {FIFTEEN "start: 1 2 3 4/5 6 7 8/9 10 11 .\ngoal: snail", "1 2 3 4/10 11 . 5/9 8 7 6"},
        {FIFTEEN "start: 12/34/5.\ngoal: snail", "1 2/. 3/5 4"},
        {FIFTEEN "start: 1/./2\ngoal: snail", "1/2/."},
        {FIFTEEN "start: [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 10]", "1/2/3/4/5/6/7/8/9/10/."},
        {COINS "start: oxoxz", "o o x x z"},
        {COINS "start: 01010", "0 0 0 1 1"},
        {COINS "start: xoxox\ngoal: OOXXX", "o o x x x"},
        {COINS "start: aAaA\ngoal: AAaa", "A A a a"},
        {COINS "start: \u25cf\u25cb\u25cf", "\u25cf \u25cf \u25cb"},
        {COINS "start: heads tails heads\ngoal: Tails Heads Heads", "tails heads heads"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_game *game = new_game(shared_engine(), "%s", cases[i][0]);
        check_board(se_game_puzzle(game), &se_game_puzzle(game)->goal, cases[i][1]);
        se_game_free(game);
    }
}

static void each_mistake_gets_its_place_and_cause(void) {
    static const char *const cases[][2] = {
        {"# nothing\n---\n", "1:1: the file is empty"},
        {"- a\n", "1:1: this is no puzzle"},
        {"start: 1 2/3 0", "1:1: the key 'puzzle' is missing"},
        {"\n" FIFTEEN, "2:1: the key 'start' is missing"},
        {SMALL "gaol: snail", "3:1: unknown key 'gaol'; did you mean 'goal'?"},
        {SMALL "start: 1 2/0 3", "3:1: the key 'start' is already on line 2"},
        {SMALL "Start: 1 2/0 3", "3:1: the key 'start' is already on line 2"},
        {SMALL "meta: {a: 1,\n  a: 2}", "4:3: the key 'a' is already on line 3"},
        {SMALL "novelty: 1\nslidengine: 2", "4:13: this slidengine reads format version 1, not 2"},
        {"puzzle: ../fifteen\nstart: 1 .", "1:9: '../fifteen' is not a plugin's name"},
        {SMALL "goal: snial", "3:7: unknown goal 'snial'; did you mean 'snail'?"},
        {SMALL "goal: 1 2 3 0", "3:7: the goal is 4 wide and 1 high"},
        {SMALL "goal: 1 2/2 0", "3:9: the goal has 2 of '2', but the start has 1"},
        {SMALL "goal:", "3:6: there are no cells here"},
        {SMALL "rules: {metrik: line}", "3:9: unknown rule 'metrik'; did you mean 'metric'?"},
        {SMALL "rules: {metric: quarter}", "3:17: unknown metric 'quarter'; use tile or line"},
        {SMALL "rules: line", "3:8: rules must hold keys and values"},
        {COINS "start: xox\nrules: {group: 0}", "3:16: group cannot be '0'"},
        {COINS "start: xox\nrules: {group: 2.5}", "3:16: group cannot be '2.5'"},
        {SMALL "solve: {time: soon}", "3:15: 'soon' is not a time"},
        {SMALL "solve: {memory: -1}", "3:17: '-1' is not a size"},
        {SMALL "expect: {lenght: 1}", "3:10: unknown key 'lenght'; did you mean 'length'?"},
        {SMALL "expect: {length: -1}", "3:18: length must be a whole number"},
        {SMALL "expect: {status: unsolvable, length: 3}",
         "3:38: an unsolvable puzzle has no length"},
        {SMALL "moves: [[U]]", "3:9: a move must be one value"},
        {SMALL "name: [a]", "3:7: name must be one value"},
        {SMALL "name: \"a\\0b\"", "3:7: this text holds a NUL"},
        {SMALL "name: a\x01\n", "3:8: control characters are not allowed"},
        {"puzzle: blocks\nstart: |\n    a.\n  #.\n", "3:5: YAML reads the line below"},
        {SMALL "meta: &a [*a]", "3:7: YAML reads '&' and '*' as anchors"},
        {SMALL "meta: !!int x", "3:7: YAML reads '!' as a tag"},
        {SMALL "meta: {[a]: 1}", "3:8: a key must be text"},
        {SMALL "meta: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "3:38: lists and maps are nested"},
        {FIFTEEN "start:\n\t- 1 2", "3:1: YAML allows no tab here"},
        {FIFTEEN "start: [1, 2\n", "3:1: this is not valid YAML"},
        {FIFTEEN "start: |\n  1 2 3\n  4 5\n  6 7 0",
         "4:3: row 2 has 2 cells, but the first has 3"},
        {FIFTEEN "start: |\n   1 2\n  10 0\n", "4:3: this row is indented less than the first"},
        {FIFTEEN "start:\n  1 2\n  3 0", "3:3: YAML joins these lines into one row; put |"},
        {FIFTEEN "start: >\n  1 2\n  3 0\n", "3:3: YAML joins these lines"},
        {FIFTEEN "start:\n- #..#\n- 1", "3:2: there are no cells here"},
        {"puzzle: cycles\nmoves: {A: (1 2)}\nstart: 2 1",
         "2:8: moves must be a string or a list; moves that you define go under rules"},
        {FIFTEEN "start: 1,2/3,,", "2:14: there is no cell before this comma"},
        {FIFTEEN "start: [[1, \"\\e[31m\"], [3, 0]]", "cannot be a label"},
        {FIFTEEN "start: |\n  3 2 6\n  1 5 0\n  8 7 5",
         "5:7: tile '5' appears twice and 4 is missing"},
        {FIFTEEN "start: ab/c.", "2:8: tile 'a' has no place in a numbered goal"},
        {FIFTEEN "start: 1 2/3 4", "2:8: the board has no blank"},
        {FIFTEEN "start: 1 0/3 .", "2:14: this is a second blank"},
        {FIFTEEN "start: '1 #/3 .'", "2:11: fifteen has no walls"},
        {FIFTEEN "start: 867254301\ngoal: 123456780", "put / between rows: 8 6 7/2 5 4/3 . 1"},
        {FIFTEEN "start: 2/1/3/4/5/6/7/8/9/10/11/12/13/14/15/0", "like a 4x4 board"},
        {COINS "start: xo/ox", "2:11: the coins must lie in one row"},
        {COINS "start: xo.ox", "2:10: the row has no gaps"},
        {COINS "start: aAb\ngoal: BBa", "3:7: the goal has 2 of 'b'"},
        {"puzzle: hop\nstart: .12", "1:9: hop has no default goal"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_error error = {0};
        se_game *game = try_game(shared_engine(), cases[i][0], &error);
        char *said = format_text("%u:%u: %s", error.place.line, error.place.column, error.message);
        describe_case("%s", cases[i][0]);
        CHECK(game == NULL);
        CHECK_CONTAINS(said, cases[i][1]);
        free(said);
        se_game_free(game);
    }
}

static void a_board_cut_short_by_a_comment_gets_a_warning(void) {
    se_record *cut = read_record("puzzle: hop\nstart: 1 . # 2\ngoal: '1 . # 2' # fine");
    CHECK(cut->error == NULL && cut->goal_warning == NULL);
    CHECK(cut->start_warning != NULL && cut->start_warning->place.line == 2);
    se_record_free(cut);
}

static void a_broken_document_does_not_hide_the_rest(void) {
    static const char text[] = "%YAML 1.1\n---\n" SMALL "---\nstart: [1,\n---\n\n--- {puzzle: x, "
                               "start: y}\n...\n# end\n\xEF\xBB\xBF" SMALL "---";
    static const struct {
        uint32_t line;
        bool is_broken;
    } wanted[] = {{3, false}, {5, true}, {9, false}, {12, false}};
    FILE *stream = required(fmemopen((void *)text, strlen(text), "r"));
    se_reader *reader = required(se_reader_new(stream, "test", NULL));
    se_record *record = NULL;
    size_t count = 0;
    for (; se_reader_next(reader, &record) && record != NULL; count++) {
        if (count < sizeof wanted / sizeof *wanted) {
            CHECK_NUMBER(record->place.line, wanted[count].line);
            CHECK_NUMBER(record->error != NULL, wanted[count].is_broken);
        }
        se_record_free(record);
    }
    CHECK_NUMBER(count, sizeof wanted / sizeof *wanted);
    se_reader_free(reader);
    (void)fclose(stream);
}

static void limits_are_read_with_their_units(void) {
    se_record *record = read_record(SMALL "Solve: {Strategy: bfs, time: 1.5m, memory: 1.5G}");
    CHECK_TEXT(record->solve.strategy.text, "bfs");
    CHECK_NUMBER(record->solve.seconds, 90);
    CHECK_NUMBER(record->solve.memory, (size_t)3 << 29);
    se_record_free(record);

    static const char *const bad[] = {"", "0", "s", ".", "1e3", "nan", "1 2", "-1"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        double seconds = 0;
        size_t bytes = 0;
        describe_case("%s", bad[i]);
        CHECK(!se_parse_seconds(bad[i], &seconds) && !se_parse_size(bad[i], &bytes));
    }
}

static void any_kind_of_space_separates_moves(void) {
    static const char *const written[] = {"L\u00a0U\u3000L", "[L, \"U\u202fL\"]"};
    for (size_t i = 0; i < sizeof written / sizeof *written; i++) {
        char *yaml = format_text("{puzzle: fifteen, start: 123/.46/758, moves: %s}", written[i]);
        se_record *record = read_record(yaml);
        se_game *game = new_game(shared_engine(), "%s", yaml);
        se_result result;
        se_record_replay(record, game, &result);
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
        se_result_clear(&result);
        se_game_free(game);
        se_record_free(record);
        free(yaml);
    }
}

const test tests[] = {TEST(any_kind_of_space_separates_moves),
                      TEST(a_board_can_be_written_in_many_ways),
                      TEST(goals_are_named_or_drawn),
                      TEST(each_mistake_gets_its_place_and_cause),
                      TEST(a_board_cut_short_by_a_comment_gets_a_warning),
                      TEST(a_broken_document_does_not_hide_the_rest),
                      TEST(limits_are_read_with_their_units),
                      {0}};
