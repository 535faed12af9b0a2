/* run --heuristic and --weight: flags, files, every form of output, and the errors. */
#include "tests/support/shell.h"

#define BOARD "puzzle: fifteen\nstart: 7 2 4/5 . 6/8 3 1\ngoal: blank-first\n"
#define EASY "{puzzle: fifteen, start: 1 2 3/4 5 6/. 7 8}"
#define RUN "slidengine run in.yaml "

static void the_statistics_are_in_every_form(void) {
    static const session sessions[] = {
        {RUN "--heuristic Manhattan --strategy idastar", EASY, 0,
         "  idastar with manhattan: estimate 2, 2 expanded, 4 generated, ", NULL},
        {RUN "--weight 1.5", EASY, 0, "  weight 1.5: a solution has at most 1.5 times", NULL},
        {RUN "--heuristic none --strategy idastar --format json", EASY, 0,
         "\"iterations\":[{\"bound\":0,\"expanded\":1,\"generated\":2,\"finished\":true},", NULL},
        {RUN "--weight 1.0259 --format yaml", EASY, 0,
         "    heuristic: manhattan\n    weight: 1.025\n    estimate: 2\n", NULL},
        {RUN "--weight 1.025 --format yaml", EASY, 0, "- {bound: 2.05, expanded: 2,", NULL},
        {RUN "--heuristic none --strategy idastar --format csv | cut -d , -f 17-22,25", EASY, 0,
         "strategy,heuristic,weight,estimate,expanded,generated,iterations\n"
         "idastar,none,1,0,10,21,0 1 2 | 1 3 6 | 2 6 13\n",
         NULL},
        {RUN "--weight 2 -o t.csv >out; awk -F , '{ print NF }' t.csv | uniq | wc -l",
         "{puzzle: fifteen, start: 1 2/. 3, goal: 1 2/3 .}", 0, "1\n", NULL},
        {RUN "--heuristic pdb --format json", "{puzzle: fifteen, start: 123/456/78.}", 0,
         "\"estimate\":0,\"expanded\":0,\"generated\":0,", NULL},
        {RUN "--heuristic manhattan --continue --format json",
         "{puzzle: fifteen, start: 1 2 3/4 5 6/. 7 8, moves: L}", 0, "\"estimate\":1,", NULL},
        {RUN "--strategy idastar --format json | grep -c estimate", EASY, 1, "0\n", NULL}};
    CHECK_SESSIONS(sessions)
}

#define USED "--format json | grep -o '\"stats\":.*' | sed 's/\"nodes[^h}]*//; s/,\"estimate.*//'"

static void flags_override_a_file_one_by_one(void) {
    static const char file[] = BOARD "solve: {heuristic: misplaced, weight: 3}";
    static const session sessions[] = {
        {RUN USED, file, 0, "\"astar\",heuristic\":\"misplaced\",\"weight\":3\n", NULL},
        {RUN "--weight 2 " USED, file, 0, "\"misplaced\",\"weight\":2\n", NULL},
        {RUN "--heuristic pdb " USED, file, 0, "\"pdb\",\"weight\":3\n", NULL},
        {RUN "--strategy optimal " USED, file, 0, "\"optimal\",}", NULL},
        {RUN "-o log.yaml >out; grep ^solve log.yaml", file, 0,
         "solve: {heuristic: misplaced, weight: 3}\n", NULL},
        {RUN "-o log.yaml >out; slidengine validate --grade log.yaml", file, 0, "the optimum is 26",
         NULL}};
    CHECK_SESSIONS(sessions)
}

static void what_cannot_be_done_says_what_can(void) {
    static const session sessions[] = {
        {RUN, BOARD "solve: {heuristic: euclid}", 2, "",
         "in.yaml:4:20: fifteen has no heuristic 'euclid'; use manhattan, misplaced, "
         "linear-conflict, walking-distance, pdb, bound or none\n"},
        {RUN, BOARD "solve: {weight: 0.5}", 2, "", "in.yaml:4:17: '0.5' is not a weight"},
        {RUN "--weight nan", EASY, 2, "", "--weight cannot be 'nan'; give a number from 1"},
        {RUN "--heuristic pdb", "{puzzle: fifteen, start: aab/bcd/aa., goal: dca/a.a/bab}", 2, "",
         "; use manhattan, misplaced, linear-conflict, bound or none\n"},
        {"slidengine generate fifteen --size 5x5 --seed 1 | slidengine run - --heuristic "
         "walking-distance",
         "", 2, "", "too large for a board beyond 4x5 or 2x6; use manhattan"},
        {RUN "--heuristic pdb", "{puzzle: fifteen, start: '45./123', goal: '12?/??\?'}", 2, "",
         "the heuristic pdb does not apply to this partial goal; use manhattan, misplaced, "
         "linear-conflict, bound or none\n"},
        {RUN "--heuristic none --strategy bfs", EASY, 2, "",
         "the strategy bfs takes no heuristic or weight; use astar or idastar"},
        {RUN "--weight 2 --strategy optimal", EASY, 2, "", "use astar or idastar"},
        {RUN "--weight 2 --checkpoint saved", EASY, 2, "",
         "--checkpoint does not go with --weight"},
        {RUN "--checkpoint saved", BOARD "solve: {weight: 2}", 2, "", "keeps no checkpoint"},
        {RUN "--heuristic none --shorten", EASY, 2, "", "--shorten does not go with --heuristic"}};
    CHECK_SESSIONS(sessions)
}

static void plugins_lists_the_heuristics(void) {
    static const session sessions[] = {
        {"slidengine plugins fifteen", "", 0, "heuristics\n  manhattan\n", NULL},
        {"slidengine plugins sixteen --format json | sed 's/.*\"heuristics\"//' |"
         " grep -o '\"name\":\"[a-z]*' | cut -c 9- | xargs",
         "", 0, "bound pdb none\n", NULL}};
    CHECK_SESSIONS(sessions)
}

static void a_plugin_of_release_1_0_can_be_compared(void) {
    check_script(
        "export SLIDENGINE_PLUGIN_PATH='" BUILD_FOLDER "/tests/version1/.libs'\n"
        "for name in bound none; do for search in astar idastar; do\n"
        "  slidengine run --board '{puzzle: pancakes, start: 5 3 6 1 4 2}' --heuristic $name"
        " --strategy $search | grep -c -e '7 moves, proved' -e \"$search with $name\"\n"
        "done; done | xargs",
        "2 2 2 2\n");
}

const test tests[] = {
    TEST(the_statistics_are_in_every_form),        TEST(flags_override_a_file_one_by_one),
    TEST(what_cannot_be_done_says_what_can),       TEST(plugins_lists_the_heuristics),
    TEST(a_plugin_of_release_1_0_can_be_compared), {0}};
