/* Rules that are maps: reading, writing, overriding, and the places of errors. */
#include "core/game/game.h"
#include "tests/support/reading.h"
#include "tests/support/shell.h"

#include <stdlib.h>

#define BOARDS "puzzle: mapped\nstart: a b\ngoal: a b\n"
#define MOVES BOARDS "rules:\n  moves:\n"
#define JSON "{\"puzzle\": \"mapped\", \"start\": \"a\", \"goal\": \"a\",\n\"rules\": {\"moves\": "

static void say_map(FILE *text, const se_record *record, const se_game *game) {
    const se_rule_value *map = &se_game_puzzle(game)->rules[0];
    (void)record;
    fprintf(text, "%d", (int)map->number);
    for (se_entry entry = {0}; se_next_entry(map, &entry);) {
        fprintf(text, " %.*s=<%.*s>", (int)entry.name_length, entry.name, (int)entry.text_length,
                entry.text);
    }
}

static void check_files(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        check_records(cases[i][0], (reading){.say_game = say_map}, cases[i][1]);
    }
}

static void entries_arrive_in_order(void) {
    static const char *const cases[][2] = {
        {BOARDS, "0|"},
        {BOARDS "rules: {moves: {}}", "0|"},
        {BOARDS "rules: {moves: null}", "0|"},
        {BOARDS "rules: {Moves: {b: (1  2), a: x, A: ''}}", "3 b=<(1 2)> a=<x> A=<>|"},
        {MOVES "    a: |\n      x y\n\n       z\n    b: $a ?\n", "2 a=<x y\n z> b=<$a ?>|"},
        {MOVES "    a: x\n      y\n    b: >\n      p\n      q\n", "2 a=<x y> b=<p q>|"},
        {BOARDS "rules: {moves: 'a: (1,2), b: x'}", "2 a=<(1,2)> b=<x>|"},
        {JSON "{\"no\": \"x \\/ y\", \"1\": 2}}}", "2 no=<x / y> 1=<2>|"}};
    check_files(cases, sizeof cases / sizeof *cases);
}

static void errors_have_their_true_places(void) {
    static const char *const cases[][2] = {
        {MOVES "    a: x\n    b!: y", "7:6: here|"},
        {MOVES "    a: x\n    b: y   é !", "7:14: here|"},
        {MOVES "    a: x\n       y\n         z !", "8:12: here|"},
        {MOVES "    a: 'it''s\n     ''!'", "7:8: here|"},
        {MOVES "    a: \"\\u00e9\\t\\n x\\x41!\"", "6:25: here|"},
        {MOVES "    a: |\n\n      x y\n        z !\n", "9:11: here|"},
        {MOVES "    a: >-\n      x y\n      z !\n    b: x", "8:9: here|"},
        {BOARDS "rules: {moves: {a: x, b: y !}}", "4:28: here|"},
        {BOARDS "rules: {moves: 'a: x, b: y !'}", "4:28: here|"},
        {JSON "{\"a\": \"x\\/\\ny!\"}}}", "2:33: here|"},
        {MOVES "    a: x >\n", "6:11: here|"},
        {MOVES "    a: x ! # remark\n", "6:10: here|"},
        {MOVES "    a: x > # .\n", "6:11: here; a # after a space starts a comment"}};
    check_files(cases, sizeof cases / sizeof *cases);
}

static void mistakes_are_named(void) {
    static const char *const cases[][2] = {
        {MOVES "    a: x\n    a: y", "7:5: the key 'a' is already on line 6"},
        {BOARDS "rules: {moves: 'a: x, a: y'}", "4:23: moves has 'a' twice"},
        {BOARDS "rules: {moves: {a: 1, b: 2, c: 3, d: 4}}", "4:35: moves has too many entries"},
        {MOVES "    a b: x", "6:5: 'a b' cannot be a name in moves"},
        {MOVES "    a: [1, 2]", "6:8: a must be one text"},
        {BOARDS "rules: {moves: {A: (1,2,3)}}", "4:23: '2' has no text; between { and } a comma"},
        {BOARDS "rules: {moves: (1 2)}", "4:16: moves cannot be '(1 2)'; write names with texts"},
        {BOARDS "rules: {moves: [a, b]}", "4:16: moves cannot be"},
        {BOARDS "rules: {mvoes: {a: x}}", "4:9: unknown rule 'mvoes'; did you mean 'moves'?"},
        {BOARDS "rules: {word: {a: x}}", "4:15: word must be one value, not a map"},
        {MOVES "    a: ? o > o ?", "6:8: YAML has its own use for a '?'"},
        {MOVES "    a: * . > . *", "6:8: YAML has its own use for a '*'"},
        {MOVES "    a: > . > . >", "6:8: YAML has its own use for a '>'"},
        {MOVES "    a: @ . > . @", "6:8: YAML has its own use for a '@'"},
        {MOVES "    a: - . > . -", "6:8: YAML has its own use for a '-'"},
        {MOVES "    a: *x . > . *x", "6:8: YAML reads '&' and '*' as anchors"}};
    check_files(cases, sizeof cases / sizeof *cases);
}

static void a_program_gives_a_map_and_a_description_keeps_it(void) {
    const se_text cell = {.text = "a"};
    const se_setting settings[] = {{.name.text = "moves", .value.text = "{\"z\": \"+q +p\"}"},
                                   {.name.text = "moves.{b", .value.text = "x, c: 1\nd: +q"}};
    const se_draft draft = {.plugin.text = "mapped",
                            .start = {1, 1, &cell},
                            .goal = {1, 1, &cell},
                            .rules = settings,
                            .rule_count = 2};
    se_error error;
    se_game *game = required(se_game_new(shared_engine(), &draft, &error));
    char *description = required(se_describe(game));
    se_game *again =
        required(se_described_game(shared_engine(), description, strlen(description), &error));
    CHECK_TEXT(game->puzzle.rules[0].text, "z: +q +p\n{b: x, c: 1\n d: +q\n");
    CHECK_TEXT(again->puzzle.rules[0].text, game->puzzle.rules[0].text);
    CHECK_NUMBER(game->puzzle.label_count, SE_FIRST_LABEL + 3);
    CHECK_TEXT(game->puzzle.labels[SE_FIRST_LABEL + 1], "p");
    CHECK_NUMBER(game->puzzle.start.cells[0], SE_FIRST_LABEL + 2);
    free(description);
    se_game_free(again);
    se_game_free(game);
}

static void the_program_writes_and_overrides_maps(void) {
    static const char *const cases[][2] = {
        {"convert m.yaml --to yaml",
         "rules:\n  moves:\n    b: |\n      x, 5%\n      y+z\n    'n': '? #'\n"},
        {"convert m.yaml --to json | slidengine convert - --to yaml | slidengine convert - --to "
         "json",
         "{\"b\":\"x, 5%\\ny+z\\n\",\"n\":\"? #\"}"},
        {"convert m.yaml --to scramble | slidengine convert - --to json",
         "{\"b\":\"x, 5%\\ny+z\\n\",\"n\":\"? #\"}"},
        {"convert m.yaml --to json --rule 'moves={A: (1,2), B: x}'",
         "{\"A\":\"(1,2)\",\"B\":\"x\"}"},
        {"convert m.yaml --to json --rule moves.B=2 --rule moves.b=1",
         "{\"b\":\"1\",\"n\":\"? #\",\"B\":\"2\"}"},
        {"validate m.yaml --rule 'moves.b=x  !'", "here (at character 4 of moves.b)"},
        {"validate m.yaml --rule moves.b=1 --rule moves.b=2", "moves has 'b' twice"},
        {"plugins mapped", "moves: a map from names to texts, up to 3"},
        {"plugins mapped --format json", "\"type\":\"map\",\"default\":{},\"maximum\":3"}};
    (void)shell("cat >m.yaml <<END\n" MOVES "    b: |\n      x, 5%%\n      y+z\n    n: '? #'\nEND");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK_CONTAINS(shell("slidengine %s", cases[i][0]), cases[i][1]);
    }
}

const test tests[] = {TEST(entries_arrive_in_order),
                      TEST(errors_have_their_true_places),
                      TEST(mistakes_are_named),
                      TEST(a_program_gives_a_map_and_a_description_keeps_it),
                      TEST(the_program_writes_and_overrides_maps),
                      {0}};
