/* run --count and --list, explore --hardest and validate --against, in each form of output. */
#include "tests/support/shell.h"

static const char SQUARE[] =
    "{puzzle: fifteen, start: .3/21, goal: 12/3., solve: {strategy: fast}}";
static const char SET[] = "{puzzle: fifteen, start: 123/.46/758}";

static void solutions_are_counted_and_listed(void) {
    const session sessions[] = {
        {"slidengine --count run in.yaml", SQUARE, 0, "proved shortest; 2 shortest solutions\n",
         NULL},
        {"slidengine run in.yaml --list 5", SQUARE, 0,
         "shortest solutions\n  U L D R U L\n  L U R D L U\nsolved in 6 moves, proved shortest\n",
         NULL},
        {"slidengine run --count in.yaml --list 1 --format json", SQUARE, 0,
         "\"count\":2,\"solutions\":[[\"U\",\"L\",\"D\",\"R\",\"U\",\"L\"]],", NULL},
        {"slidengine run in.yaml --count --list 1 -o log.yaml >out; slidengine validate log.yaml &&"
         " cat log.yaml",
         SQUARE, 0, "  count: 2\n  solutions:\n  - U L D R U L\n", NULL},
        {"slidengine run in.yaml --count --list 2 --format csv | cut -d , -f 16-", SQUARE, 0,
         "count,solutions,assumed\n2,U L D R U L | L U R D L U,\n", NULL},
        {"slidengine run --board '{puzzle: fifteen, start: 12/3.}' --count --list 2", "", 0,
         "; 1 shortest solution\n", NULL},
        {"slidengine run --board '{puzzle: fifteen, start: 21/3.}' --count", "", 1, "unsolvable",
         NULL},
        {"slidengine run in.yaml --count --strategy fast", SQUARE, 2, "", "use optimal, bfs"},
        {"slidengine run --board '8 6 7/2 5 4/3 0 1' --count --weight 3", "", 2, "",
         "with no weight"},
        {"slidengine run in.yaml --list 0", SQUARE, 2, "", "a number from 1 up"},
        {"slidengine run in.yaml --list 1 --continue", SQUARE, 2, "", "not go with --continue"},
        {"slidengine --count 2 generate fifteen --seed 1 --cou 3 2>err | grep -c ^start", "", 0,
         "3\n", NULL}};
    CHECK_SESSIONS(sessions);
}

static void the_hardest_starts_are_shown_and_written(void) {
    static const char coins[] =
        "{puzzle: coin-ends, name: Five, start: xoxox, expect: {length: 99}}";
    const session sessions[] = {
        {"slidengine explore --hardest --board '1 2/0 3' --goal blank-last", "", 0,
         "hardest 1 of 1\n  . 3\n  2 1\nexplored: 12 positions within 6 moves of the goal\n", NULL},
        {"slidengine explore --hardest --board '1 2/0 3' --goal blank-last --format json", "", 0,
         "\"hardest\":{\"among\":\"all\",\"length\":6,\"starts\":1},"
         "\"farthest\":[[[\".\",\"3\"],[\"2\",\"1\"]]]",
         NULL},
        {"slidengine explore --hardest --board '1 2/0 3' --goal blank-last --format csv | cut -d , "
         "-f 16-",
         "", 0, "states,hardest_length,hardest_starts,assumed\n12,6,1,\n", NULL},
        {"slidengine explore --hardest in.yaml -o hard.yaml >out &&"
         " slidengine run hard.yaml | grep -e hardest -e solved",
         coins, 0,
         "Five, hardest 1 of 5: coin-ends\nsolved in 2 moves, proved shortest; as expected", NULL},
        {"slidengine explore --hardest \"$EXAMPLES\"/pennant.yaml", "", 0,
         "of those that the start can reach\n", NULL},
        {"slidengine explore --hardest in.yaml", "{puzzle: blocks, start: a.}", 2, "", "goal"},
        {"slidengine explore --goal snail in.yaml", SET, 2, "", "goes with --hardest"}};
    CHECK_SESSIONS(sessions);
}

#define CLASS                                                                                      \
    "mkdir -p class/cy class/__MACOSX; mv in.yaml class/set.yaml\n"                                \
    "printf 'Name: Ada\\nL U L\\n' >class/ada.md; echo 'L R L U D U L' >class/bo.txt\n"            \
    ": >class/di.txt; printf 'PK\\3\\4\\0' >class/ed.docx; echo 'L X' >class/flo\n"                \
    "echo '{puzzle: fifteen, start: 123/456/7.8, moves: L}' >class/gus.yaml\n"                     \
    "slidengine validate --against class/set.yaml "

static void every_answer_gets_a_row(void) {
    const session sessions[] = {
        {CLASS "class late.txt --format csv >marks.csv; echo $?;"
               " sed 's/\"[^\"]*\"//' marks.csv | cut -d , -f 1,3,5,6,11,16,17",
         SET, 0,
         "2\nfile,name,status,length,optimum,first_wasted_move,better_move\n"
         "class/ada.md,Ada,solved,3,3,,\nclass/bo.txt,,solved,7,3,2,U\nclass/cy,,error,,3,,\n"
         "class/di.txt,,incomplete,0,3,,\nclass/ed.docx,,error,,3,,\nclass/flo,,illegal,,3,,\n"
         "class/gus.yaml,,illegal,,3,,\nlate.txt,,error,,3,,\n",
         "this folder holds no answer"},
        {CLASS "class/bo.txt --grade", SET, 0,
         "the optimum is 3\n  move 2 (R) wastes 2; U is better\n  move 5 (D) wastes 2; L is "
         "better\n",
         NULL},
        {CLASS "class/bo.txt --format json", SET, 0,
         "\"grade\":{\"optimum\":3,\"complete\":true,"
         "\"first_wasted\":{\"move\":2,\"cost\":2,\"better\":\"U\"}}",
         NULL},
        {CLASS "class/gus.yaml --format yaml", SET, 1,
         "  status: illegal\n  reason: 'this answers another puzzle: its start differs'\n", NULL},
        {CLASS "--board 'R D R'", SET, 1, "give --moves blank", NULL},
        {CLASS "--board 'right down right' --moves blank", SET, 0, "solved in 3 moves", NULL},
        {CLASS "class --solve", SET, 2, "", "never solves"},
        {CLASS, SET, 2, "", "no answer is given"},
        {CLASS "class", "puzzle: fifteen", 2, "", "no answer can be marked"}};
    CHECK_SESSIONS(sessions);
}

static void answers_are_replayed_when_the_optimum_is_out_of_reach(void) {
    check_script("echo U >a.txt; echo D >b.txt\n"
                 "exits 1 slidengine validate --against endless.yaml ?.txt --time 0.05 >out 2>err\n"
                 "grep -c 'the optimum is at least' out; grep -c 'optimum is unknown' err",
                 "2\n1\n");
}

const test tests[] = {TEST(solutions_are_counted_and_listed),
                      LONG_TEST(the_hardest_starts_are_shown_and_written),
                      TEST(every_answer_gets_a_row),
                      TEST(answers_are_replayed_when_the_optimum_is_out_of_reach),
                      {0}};
