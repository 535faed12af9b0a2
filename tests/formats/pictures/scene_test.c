/* What a player is given: the names of moves, and a position with its legal moves. */
#include "formats/pictures/scene.h"
#include "tests/support/harness.h"

#include <stdlib.h>

static se_scene *position_after(const se_game *game, const char *moves) {
    size_t count = 0;
    se_text *words = se_split_words((se_text){.text = moves}, &count);
    se_result result;
    se_error error;
    se_replay(game, words, count, &result);
    CHECK_NUMBER(result.length, count);
    se_scene *scene = se_position_scene(&(se_report){.game = game, .result = &result}, &error);
    se_result_clear(&result);
    free(words);
    return required(scene);
}

static void moves_and_their_undoing_have_names(void) {
    static const char *const cases[][4] = {
        {"fifteen, start: 12/3.", "R", "3 right", "3 left"},
        {"fifteen, start: aa/b., goal: aa/b.", "D", "a at r1c2 down", "a at r2c2 up"},
        {"fifteen, rules: {metric: line}, start: 123./4567", "R3", "1, 2 and 3 right",
         "1, 2 and 3 left"},
        {"blocks, start: aa../...., goal: ..../..aa", "a:RR", "a right 2", "a left 2"},
        {"blocks, start: a#./..., goal: ..a/...", "a:DRRU", "a down, right 2, up",
         "a down, left 2, up"},
        {"sixteen, start: 123/456/789", "C2-", "column 2 up", "column 2 down"},
        {"twiddle, start: 123/456", "r1c2+", "block at r1c2 clockwise",
         "block at r1c2 anticlockwise"},
        {"coin-ends, start: xoxox", "2>>", "o and x from 2\u20133 to 4\u20135",
         "o and x from 4\u20135 to 2\u20133"},
        {"coin-gap, rules: {reverse: true}, start: ..ab, goal: ba..", "3>1",
         "a and b from 3\u20134 to 1\u20132, turned round",
         "a and b from 1\u20132 to 3\u20134, turned round"},
        {"coin-lattice, start: oo/o., goal: oo/.o", "r1c1>r2c2", "coin from r1c1 to r2c2",
         "coin from r2c2 to r1c1"},
        {"cycles, rules: {moves: {A: (1 4)(2 3)}}, start: 12/34", "A", "A", "undo A"},
        {"crates, start: '@$x'", "R", "@ right", "undo @ right"},
        {"lights, start: o..", "1", "press 1", "undo press 1"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_game *game = new_game(shared_engine(), "{puzzle: %s}", cases[i][0]);
        se_scene *scene = position_after(game, cases[i][1]);
        CHECK_TEXT(scene->animation.moves.items[0].name, cases[i][2]);
        CHECK_TEXT(scene->animation.moves.items[0].undo_name, cases[i][3]);
        se_scene_free(scene);
        se_game_free(game);
    }
}

static char *json_of(const char *puzzle, const char *moves) {
    se_game *game = new_game(shared_engine(), "%s", puzzle);
    se_scene *scene = position_after(game, moves);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = required(open_memstream(&text, &length));
    CHECK(se_write_scene_json(stream, scene));
    fclose(stream);
    for (char *quote = text; (quote = strchr(quote, '"')) != NULL;) {
        *quote = '\'';
    }
    se_scene_free(scene);
    se_game_free(game);
    return text;
}

/* These keys are binding. */
static void a_position_has_its_last_move_and_its_legal_moves(void) {
    char *json = json_of("{puzzle: fifteen, start: [[a, '<', .]], goal: [[a, '<', .]]}", "R R");
    CHECK_CONTAINS(json, "{'version':1,'title':'fifteen','subtitle':");
    CHECK_CONTAINS(json, "'bounds':[-66,-66,332,132],'window':[-54,-54,308,108],'pitch':100,"
                         "'piece_scale':1,'row':true,'floor':'\\u003cpath ");
    CHECK_CONTAINS(json, "'pieces':[null,null,{'label':'a','svg':'");
    CHECK_CONTAINS(json,
                   "'cells':[[0,0],[100,0],[200,0]],'start':[2,0,3],'skipped':1,'moves':["
                   "{'word':'R','name':'a right','undo':'a left','seconds':0.24,'tracks':["
                   "{'piece':2,'from':0,'to':1,'held':true,'keyframes':[[0,0,0,1,0],"
                   "[1,100,0,1,0]]}]}],'board':[0,2,3],'places':['1','2','3'],'choices':["
                   "{'word':'L','name':'a left','handles':[[1,0]],'key':'ArrowLeft','seconds'");
    CHECK(strchr(json, '<') == NULL && strchr(json, '\n') == NULL);
    free(json);
}

static void a_line_of_tiles_is_taken_by_its_last_and_coins_are_carried(void) {
    char *json = json_of("{puzzle: fifteen, rules: {metric: line}, start: 12./345}", "");
    CHECK_CONTAINS(json, "'name':'1 and 2 right','handles':[[0,1]],'seconds'");
    free(json);
    json = json_of("{puzzle: coin-gap, start: ..ab, goal: ab..}", "");
    CHECK_CONTAINS(json, "'handles':[[2,0],[3,1]]}]}");
    free(json);
}

static void a_move_that_carries_on_the_last_is_joined_to_it(void) {
    static const char *const cases[][3] = {
        {"fifteen, rules: {metric: line}, start: 123./4567", "R", "R:R2 R2:R3 "},
        {"fifteen, start: 123./4567", "R", ""},
        {"blocks, start: a./#., goal: ../#a", "a:R", "a:D:a:RD "},
        {"blocks, rules: {metric: line}, start: a./#., goal: ../#a", "a:R", ""},
        {"sixteen, start: 123/456/789", "R1+", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_game *game = new_game(shared_engine(), "{puzzle: %s}", cases[i][0]);
        se_scene *scene = position_after(game, cases[i][1]);
        se_message joins = {0};
        for (size_t j = 0; j < scene->animation.choices.count; j++) {
            const se_choice *choice = &scene->animation.choices.items[j];
            if (choice->joined != NULL) {
                se_say(&joins, "%s:%s ", choice->move.word, choice->joined);
            }
        }
        CHECK_TEXT(joins.text, cases[i][2]);
        se_scene_free(scene);
        se_game_free(game);
    }
}

static void a_board_without_edges_keeps_its_size(void) {
    static const char *const cases[][2] = {
        {"{puzzle: coin-lattice, rules: {touch: 1}, start: oo/o., goal: oo/.o}", "r1c1>r1c3"},
        {"{puzzle: coin-gap, rules: {margin: 4}, start: abab, goal: aabb}", "1>5"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_game *game = new_game(shared_engine(), "%s", cases[i][0]);
        se_scene *before = position_after(game, "");
        se_scene *after = position_after(game, cases[i][1]);
        const se_area a = before->animation.bounds;
        const se_area b = after->animation.bounds;
        CHECK(se_norm(se_point_minus(a.least, b.least)) + se_norm(se_point_minus(a.most, b.most)) ==
              0);
        se_scene_free(before);
        se_scene_free(after);
        se_game_free(game);
    }
}

static void too_many_legal_moves_are_refused(void) {
    enum { COINS = 3000 };
    char row[COINS + 1] = {0};
    for (size_t i = 0; i < COINS; i++) {
        row[i] = "xo"[i % 2];
    }
    se_game *game = new_game(shared_engine(), "{puzzle: coin-ends, start: %s}", row);
    se_error error;
    CHECK(se_position_scene(&(se_report){.game = game}, &error) == NULL);
    CHECK_CONTAINS(error.message, "legal moves are too many to play on this board");
    se_game_free(game);
}

const test tests[] = {TEST(moves_and_their_undoing_have_names),
                      TEST(a_position_has_its_last_move_and_its_legal_moves),
                      TEST(a_line_of_tiles_is_taken_by_its_last_and_coins_are_carried),
                      TEST(a_move_that_carries_on_the_last_is_joined_to_it),
                      TEST(a_board_without_edges_keeps_its_size),
                      TEST(too_many_legal_moves_are_refused),
                      {0}};
