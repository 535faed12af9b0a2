/* twsearch's definitions and scrambles: what they mean, what is refused, and writing them. */
#include "tests/support/reading.h"
#include "tests/support/shell.h"

#include <stdlib.h>
#include <string.h>

#define ROW "Set A 4 1\nSolved\nEnd\nMove R\nA\n2 3 4 1\nEnd\n"
#define TWISTS "Set C 3 3\nSolved\nEnd\n"
#define LOOSE "Set C 2 2\nSolved\nC\n1 2\n1 ?\nEnd\nMove M\nC\n2 1\n1 0\nEnd\n"
#define CHECK_FILES(say, cases)                                                                    \
    for (size_t i = 0; i < sizeof(cases) / sizeof *(cases); i++) {                                 \
        check_records((cases)[i][0], (reading){.say_game = (say)}, (cases)[i][1]);                 \
    }

static void say_start(FILE *text, const se_record *record, const se_game *game) {
    (void)record;
    say_board(text, se_game_puzzle(game), &se_game_puzzle(game)->start);
}

static void say_moves(FILE *text, const se_record *record, const se_game *game) {
    (void)record;
    fputs(se_game_puzzle(game)->rules[0].text, text);
}

static void scrambles_give_their_starts(void) {
    static const char *const cases[][2] = {
        {ROW, "1 2 3 4|"},
        {"My puzzle\n\n" ROW, "1 2 3 4|"},
        {"Name a\n" ROW "Name b\n" ROW "ScrambleAlg s\nR\nEnd\n", "1 2 3 4|2 3 4 1|"},
        {ROW "ScrambleAlg s\nR2\n# R\nR, R' R\nEnd\nScrambleAlg none\nEnd\n", "4 1 2 3|1 2 3 4|"},
        {ROW "Scramble s\nA\n4 3 2 1\nEnd\nStartState t\nA\n1 0 2 3\nEnd\n", "4 3 2 1|2 1 3 4|"},
        {"Set A 3 1\nStartState\nA\n6 0 6\nEnd\nMove 1H\nA\n2 3 1\nEnd\nScrambleAlg s\n1H'\nEnd",
         "7 7 1|"},
        /* The piece that leaves slot 1 is twisted, and then the one that comes to it. */
        {TWISTS "Move M\nC\n2 3 1\n1 0 0\nEnd\nScrambleAlg s\nM\nEnd",
         "2a 3a 1c/2b 3b 1a/2c 3c 1b|"},
        {TWISTS "MoveTransformation M\nC\n1 2 0\n1 0 0\nEnd\nScrambleAlg s\nM\nEnd",
         "2c 3a 1a/2a 3b 1b/2b 3c 1c|"},
        {LOOSE "Scramble s\nC\n2 1\n? 0\nEnd\nScramble t\nEnd\n", "2 1a/2 1b|1a 2/1b 2|"},
        {LOOSE, "1b 2/1a 2|"},
        {"Set A 2 1\nSet B 1 2\nSolved\nEnd\nMove M\nB\n1\n1\nEnd\n", "A1 A2/B1a #/B1b #|"},
        {ROW "MoveAlias Q P'\nMoveSequence P R x\nMove x\nA\n2 1 3 4\nEnd\nScrambleAlg s\nQ\nEnd",
         "4 2 1 3|"}};
    CHECK_FILES(say_start, cases);
}

static void only_moves_and_sequences_are_searched(void) {
    check_records(ROW "MoveAlias Q R\nMoveSequence Two R R\nMoveSequence None R R'\n"
                      "MoveSequence y R\nMove U_Fv\nA\n2 1 3 4\nEnd\nMoveSequence v Q'\n",
                  (reading){.say_game = say_moves},
                  "R: (1 4 3 2)\nTwo: (1 3)(2 4)\nv: (1 2 3 4)\n|");
}

static void faults_are_named_at_their_places(void) {
    static const char *const cases[][2] = {
        {ROW "Illegal A 1 2\n", "8:1: Illegal is not supported"},
        {ROW "CPOS 0123\n", "8:1: CPOS, twsearch's packed position, is not supported"},
        {ROW "MoveLimits\n", "8:1: unknown command 'MoveLimits'"},
        {"ScrambleAlg s\nR\nEnd\n", "1:1: this scramble has no definition"},
        {"Scramble s\nA\n1 2\nEnd\n", "1:1: this scramble has no definition"},
        {"Name n\nSet A 4\nSolved\nEnd\n", "2:8: a set needs its number of orientations"},
        {"Set A 256 1\n", "1:7: a set needs its number of slots here; give 1 to 255"},
        {"Set A 255 17\n", "1:5: the puzzle is too large"},
        {"Set A 2 1\nSet A 2 1\n", "2:5: there are two sets A"},
        {"Set A 2 1\nMove R\n", "2:1: Move is out of order"},
        {TWISTS, "1:1: this definition has no Move"},
        {TWISTS "Move x\nC\n2 1 3\nEnd\n", "4:6: no move can be searched"},
        {TWISTS "Move M\nC\n2 2 3\nEnd\n", "6:3: 2 is given twice"},
        {TWISTS "Move M\nC\n2 4 3\nEnd\n", "6:3: 4 is no slot"},
        {TWISTS "Move M\nC\n2 0 3\nEnd\n", "6:3: '0' is no piece"},
        {TWISTS "Move M\nC\n2 1\nEnd\n", "6:4: this row has 2 of the 3 slots"},
        {TWISTS "Move M\nC\n2 1 3 4\nEnd\n", "6:7: this is one too many"},
        {TWISTS "Move M\nC\n2 1 3\n0 3 0\nEnd\n", "7:3: '3' is no orientation of C"},
        {TWISTS "Move M\nC\n2 1 3\n0 ? 0\nEnd\n", "7:3: a move cannot have '?'"},
        {TWISTS "Move M\nD\n2 1 3\nEnd\n", "5:1: the definition has no set 'D'"},
        {TWISTS "Move M\nC\nEnd\n", "5:1: C has no row of pieces"},
        {TWISTS "Move M\n2 1 3\nEnd\n", "5:1: this row belongs to no set"},
        {TWISTS "Move M\nC\n2 1 3\nC\n", "7:1: C is already given on line 6"},
        {TWISTS "Move M\nC\n2 1 3\n", "4:1: this block has no End"},
        {"Set C 2 2\nSolved\nC\n1 1\n0 ?\nEnd\n", "5:3: only some of the pieces 1 of C have '?'"},
        {ROW "Move R\nEnd\n", "8:6: R is already defined on line 4"},
        {ROW "MoveAlias P Q\nMoveAlias Q P2\n", "8:11: P is made of itself"},
        {ROW "MoveSequence P R  S\n", "8:19: the definition has no move 'S'"},
        {ROW "ScrambleAlg s\nR R3\nEnd\n", "9:3: 'R3' is no move, as R has order 4; write R'"},
        {ROW "ScrambleAlg s\nR4\nEnd\n", "9:1: 'R4' is no move, as R has order 4; drop it"},
        {ROW "ScrambleAlg s\n[R, R]\nEnd\n", "9:1: the definition has no move '[R'"},
        {ROW "Scramble s\nA\n1 2 2 4\nEnd\n", "10:5: this is one piece 2 more"},
        {ROW "Scramble s\nA\n1 2 ? 4\nEnd\n", "10:5: '?' is no piece; only an orientation"},
        {LOOSE "Scramble s\nC\n2 1\n0 0\nEnd\n", "15:1: piece 2 of C has '?' in the goal"}};
    CHECK_FILES(say_start, cases);
}

static void a_bad_scramble_costs_only_itself(void) {
    check_records(ROW "ScrambleAlg a\nU\nR\nEnd\nScrambleAlg b\nR\nScrambleAlg c\nR\nEnd\n",
                  (reading){.say_game = say_start, .longest_error = 8},
                  "9:1: the defi|12:1: this blo|2 3 4 1|");
}

static void boards_under_such_headings_are_still_grids(void) {
    check_records("Scramble one\n1 2\n0 3\nEnd\n1 2\n3 0\n", (reading){.say_game = say_start},
                  "1 2/. 3|");
}

static void scrambles_belong_to_the_file_before(void) {
    check_script("printf 'Name row\\n" ROW "' >row.tws\n"
                 "printf 'ScrambleAlg a\\nR2\\nEnd\\n' >a.scr\n"
                 "printf 'Scramble b\\nA\\n2 3 4 1\\nEnd\\n' >b.scr\n"
                 "names() { slidengine run \"$@\" --format json 2>err |"
                 " grep -o '\"name\":\"[a-z]*\"\\|\"error\"' | sed 's/.*://' | xargs; }\n"
                 "names row.tws a.scr b.scr\n"
                 "names row.tws row.tws - <b.scr\n"
                 "names row.tws absent a.scr\n"
                 "names a.scr row.tws",
                 "a b\nrow b\nrow error error\nerror row\n");
}

static void written_puzzles_keep_their_distances(void) {
    check_script(
        "for turns in both any; do\n"
        "  echo \"{puzzle: cycles, start: 'g b r #/. r b g', goal: 'r r b #/b g g .', rules:"
        " {turns: $turns, moves: {x: (1 2 3 5 6), B: (6 7 8)}}}\" >in.yaml\n"
        "  slidengine convert in.yaml --to tws >out.tws\n"
        "  for file in in.yaml out.tws; do\n"
        "    slidengine explore $file --format json | grep -o '\"histogram[^]]*'\n"
        "    slidengine run $file --format json | grep -o '\"length\":[0-9]*'\n"
        "  done | sort -u | wc -l\n"
        "  slidengine convert out.tws --to tws | diff out.tws -\n"
        "done\n"
        "grep -v '^#' out.tws | xargs",
        "2\n2\nName Puzzle Set CELLS 7 1 Solved CELLS 1 1 2 2 3 3 4 End "
        "Move x_ CELLS 5 1 2 3 4 6 7 End Move B CELLS 1 2 3 4 7 5 6 End\n");
}

static void what_twsearch_lacks_is_not_written(void) {
    check_script(
        "try() { exits 2 slidengine convert --to tws --board \"{$1}\" 2>&1 |"
        " grep -o 'tws cannot hold[^;,]*'; }\n"
        "try 'puzzle: sixteen, start: 12/34'\n"
        "try 'puzzle: cycles, start: 1 2 3, rules: {turns: forward, moves: {A: (1 2 3)}}'\n"
        "try \"puzzle: cycles, start: $(seq -s ' ' 255),"
        " rules: {moves: {A: ($(seq -s ' ' 255))}}\"\n"
        "slidengine convert --to tws --board \"{puzzle: cycles, start: $(seq -s ' ' 300),"
        " rules: {moves: {A: ($(seq -s ' ' 200))($(seq -s ' ' 201 300))}}}\" | grep ^Set",
        "tws cannot hold a sixteen puzzle\ntws cannot hold turns: forward\n"
        "tws cannot hold a piece that can reach 255 cells\n"
        "Set CELLS1 200 1\nSet CELLS2 100 1\n");
}

const test tests[] = {TEST(scrambles_give_their_starts),
                      TEST(only_moves_and_sequences_are_searched),
                      TEST(faults_are_named_at_their_places),
                      TEST(a_bad_scramble_costs_only_itself),
                      TEST(boards_under_such_headings_are_still_grids),
                      TEST(scrambles_belong_to_the_file_before),
                      TEST(written_puzzles_keep_their_distances),
                      TEST(what_twsearch_lacks_is_not_written),
                      {0}};
