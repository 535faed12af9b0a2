/* generate's levels, as a user asks for them. */
#include "tests/support/shell.h"

#define CARD "--like $EXAMPLES/rush-hour-card-5x5.yaml --seed 1 "
#define TINY "--board '{puzzle: blocks, start: \"*a/..\", goal: ../.*}' --seed 1 "

static void levels_are_written_and_read_back(void) {
    static const session sessions[] = {
        {"slidengine generate " CARD "--new-layouts --graded --length 4..9 -o a.yaml\n"
         "slidengine run a.yaml --strategy optimal | grep -c 'as expected'\n"
         "slidengine convert a.yaml --to json -o a.jsonl 2>err\n"
         "slidengine convert a.jsonl --to yaml | slidengine convert - --to json | diff - a.jsonl\n"
         "grep -c 'difficulty: {positions: .*, solutions: .*, pieces: .*, setbacks: .*}' a.yaml",
         .output = "6\n6\n", .errors = "made 6 levels of up to 9 moves"},
        {"slidengine generate " CARD "--new-layouts --length 7 --to pack -o a.json\n"
         "slidengine validate a.json; grep -c setbacks a.json",
         .output = "solved", .errors = "made 1 level of 7 moves"},
        {"slidengine generate fifteen --size 3x2 --hardest --seed 1 --format json",
         .output = "\"expect\":{\"length\":21},\"meta\":{\"method\":\"census\",\"seed\":1,"
                   "\"number\":1,\"difficulty\":{\"positions\":360,",
         .errors = "made 1 level of 21 moves"},
        {"slidengine generate --like $EXAMPLES/rewrite-pegs.yaml --seed 1 --new-layouts --length 4"
         " | slidengine run - --strategy optimal",
         .output = "as expected", .errors = "made 1 level of 4 moves"}};
    CHECK_SESSIONS(sessions);
}

static void what_cannot_be_made_is_named(void) {
    static const session sessions[] = {
        {"slidengine generate " TINY "--new-layouts --graded --length 1..13 --count 4", .code = 3,
         .output = "expect: {length: 1}",
         .errors = "made 2 levels of up to 5 moves; 2 of 4 are missing (of length 9 to 13), and "
                   "the longest "
                   "found takes 5"},
        {"slidengine generate fifteen --size 3x2 --graded --length 20..23 --seed 1", .code = 2,
         .output = "", .errors = "(of length 22 to 23), and the longest there is takes 21"},
        {"slidengine generate fifteen --graded --length 70..81 --seed 1", .code = 2, .output = "",
         .errors = "none takes more than 80"},
        {"slidengine generate fifteen --new-layouts --seed 1", .code = 2, .output = "",
         .errors = "no new layouts, since the goal or the rules of fifteen need each"},
        {"slidengine generate --like $EXAMPLES/lattice-ring.yaml --new-layouts --seed 1", .code = 2,
         .output = "", .errors = "its pieces may leave the board"},
        {"slidengine generate --board '{puzzle: blocks, start: \"*a#.\", goal: ...*}' --seed 1"
         " --new-layouts",
         .code = 2, .output = "",
         .errors = "even with all other pieces off the board; make levels like"},
        {"slidengine generate " CARD "--graded", .code = 2, .output = "",
         .errors = "give a range of lengths"},
        {"slidengine generate " CARD "--hardest --length 9", .code = 2, .output = "",
         .errors = "ask for no length"},
        {"slidengine generate " CARD "--hardest --spare-pieces", .code = 2, .output = "",
         .errors = "only from new layouts"},
        {"slidengine generate " CARD "--new-layouts --count 10001", .code = 2, .output = "",
         .errors = "ask for 1 to 10000"}};
    CHECK_SESSIONS(sessions);
}

const test tests[] = {
    TEST(levels_are_written_and_read_back), TEST(what_cannot_be_made_is_named), {0}};
