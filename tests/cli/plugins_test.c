/* The command `plugins`. */
#include "tests/support/shell.h"

#define TEST_PLUGINS BUILD_FOLDER "/tests/fixtures/.libs"
#define CHECK_FAULTY "slidengine plugins check '" TEST_PLUGINS "/faulty.so' in.yaml"

static void every_shipped_plugin_passes(void) {
    check_script("for name in $(slidengine plugins | grep -o '^[a-z-]*'); do\n"
                 "  slidengine plugins check $name --count 300 --time 60 >out || cat out\n"
                 "  grep -o '.* passes' out\n"
                 "done | cut -d ' ' -f 1 | xargs",
                 "blocks coin-ends coin-gap coin-lattice cycles fifteen rewrite sixteen tile-graph "
                 "twiddle\n");
}

static void check_plugin(const char *name, const char *flags, const char *fault, int code,
                         const char *report) {
    char *script =
        format_text("slidengine plugins check '" TEST_PLUGINS "/%s.so' in.yaml %s", name, flags);
    char *input =
        format_text("{puzzle: %s, start: .aab., goal: .baa., rules: {fault: %s}}", name, fault);
    check_session((session){script, input, code, report, NULL});
    free(input);
    free(script);
}

typedef struct finding {
    const char *fault;
    const char *report;
} finding;

/* The findings end with one that has no fault. */
static void check_findings(const char *name, const finding *findings) {
    check_plugin(name, "--time 60", "none", 0, " passes: ");
    for (; findings->fault != NULL; findings++) {
        check_plugin(name, "--time 60", findings->fault, 1, findings->report);
    }
}

static void each_kind_of_fault_is_caught(void) {
    static const finding findings[] = {
        {"twice", " twice\n"},
        {"strict", "but check_move refuses it: no such hop"},
        {"lax", "but list_moves leaves it out"},
        {"misspelt", "but read_move does not give that move back"},
        {"spaced", "which is not one word"},
        {"no-unmove", "none of list_unmoves leads back"},
        {"bad-unmove", "from which no move leads here"},
        {"one-way", "SE_REVERSIBLE does not hold"},
        {"blind", "SE_BLIND_TO_LABELS does not hold"},
        {"askew", "symmetry 1 turns a move into something that is not a move"},
        {"folded", "symmetry 1 must give each cell an image of its own"},
        {"one-piece", "SE_MOVES_ONE_PIECE does not hold"},
        {"bound", "fails: bound gives 2, but the goal can be reached in 1 move\n"},
        {"start-bound", "bound_from_start gives 2, but the start leads here in 1 move\n"},
        {"gloomy", "law calls this unsolvable, but the goal can be reached in"},
        {"hopeful", "law calls this solvable, but no moves reach the goal"},
        {"silent", "but gives no reason"},
        {"radius", "radius gives 1, but this takes 2 moves"},
        {"overrun", "move writes past the end of the position"},
        {"label", "list any that boards need not show in `labels`"},
        {"pack", "pack and then unpack give a position that plays otherwise"},
        {"short-key", "pack does not set every bit of the key"},
        {"rank", "rank and then unrank give another position"},
        {"solver", "solve gives no solution"},
        {"crash", "it crashes in move (Killed)\nposition\n"},
        {"exit", "it ends the program in move, with exit code 0\nposition\n"},
        {"restless", "list_moves gives other moves, or another order, the second time"},
        {"endless-word", "does not end its word with a NUL"},
        {"unreadable", "but read_move refuses it: write two digits"},
        {"greedy-reader", "read_move reads past the end"},
        {"meddling", "move does otherwise when the pieces are relabelled"},
        {"picky", "must be a puzzle too, but it is refused as a start: end with a gap"},
        {"unshuffled", "the puzzle shuffles, but it is refused as a start"},
        {"coy", "law gives a reason, but returns SE_UNDECIDED"},
        {"defeatist", "solve finds no solution, but there is one"},
        {"odd-trait", "an unknown trait"},
        {"look", "describe gives a kind, a label or a cell that does not exist"},
        {"marks", "mark_move writes past the end of the frame"},
        {"mute-doubt", "doubt must return true exactly when it writes a sentence"},
        {"endless-doubt", "doubt repeats itself"},
        {"stray-doubt", "doubt points at a cell or a rule that the puzzle lacks"},
        {"floor", "floor_mark gives a wall, or a label that does not exist"},
        {0}};
    check_findings("faulty", findings);
    check_plugin("faulty", "--time 1", "hang", 1,
                 "it hangs in move, which has not returned after 1 s");
}

static void each_fault_of_positions_and_shortcuts_is_caught(void) {
    static const finding findings[] = {
        {"no-step", "which is no se_step() between two cells"},
        {"encode", "does encode set every byte?"},
        {"decode", "decode leaves 65535 in r1c1"},
        {"extent", "extent gives a frame of"},
        {"long-key", "pack writes past the end of the key"},
        {"unpack", "unpack does not set every byte"},
        {"rank", "which is past rank_count"},
        {"lost-goal", "this is a goal, but list_goal leaves it out"},
        {"false-goal", "list_goal gives this, but is_goal refuses it"},
        {"most-children", "most_children is 1, but there are 2 moves"},
        {"few-children", "list_children gives 0 keys for"},
        {"wrong-child", "list_children leaves out the key of a move"},
        {"find-goal", "find_goal and is_goal differ"},
        {"guide", "bound_key gives 1, but the goal can be reached in 0 moves"},
        {"fickle", "let it depend only on the position and the variant"},
        {"scribbling", "estimate changes the position"},
        {"table", "plan must name a table with letters"},
        {"tuned", "the optimal search misses a solution"},
        {0}};
    static const finding of_bulk_moves[] = {
        {"forgetful", "make_moves and move lead to different positions"},
        {"dependent", "otherwise in another position, so make_moves may not be set"},
        {0}};
    check_findings("packed", findings);
    check_findings("bulk", of_bulk_moves);
}

#define CHECK_UPDATER "slidengine plugins check '" TEST_PLUGINS "/updater.so' in.yaml --time 60"

static void an_updated_bound_must_equal_the_bound(void) {
    static const session sessions[] = {
        {CHECK_UPDATER, "{puzzle: updater, start: caebd, goal: abcde}", 0, " passes: ", NULL},
        {CHECK_UPDATER, "{puzzle: updater, start: caebd, goal: abcde, rules: {fault: stale}}", 1,
         "fails: bound_after gives ", NULL},
        {CHECK_UPDATER, "{puzzle: updater, start: caebd, goal: abcde, rules: {fault: eager}}", 1,
         "fails: the heuristic half gives 1, but the goal can be reached in 0 moves", NULL},
        {CHECK_UPDATER, "{puzzle: updater, start: caebd, goal: abcde, rules: {fault: forgetful}}",
         1, "fails: the heuristic half's update gives ", NULL},
        {CHECK_UPDATER, "{puzzle: updater, start: caebd, goal: abcde, rules: {fault: spilling}}", 1,
         "fails: the heuristic half writes past the end of its memo", NULL}};
    CHECK_SESSIONS(sessions)
}

static void an_example_that_the_rules_refute_is_a_fault(void) {
    static const session sessions[] = {
        {CHECK_FAULTY, "{puzzle: faulty, start: .12, goal: 21., expect: {length: 1}}", 0, "passes",
         NULL},
        {CHECK_FAULTY, "{puzzle: faulty, start: .12, goal: 21., expect: {length: 2}}", 1,
         "a solution of 1 move, and none under 1, refutes this puzzle's `expect`", NULL},
        {CHECK_FAULTY, "{puzzle: faulty, start: 12, goal: 21, expect: {length: 2}}", 1,
         "the search refutes this puzzle's `expect`", NULL}};
    CHECK_SESSIONS(sessions)
}

/* Each set of presses gives another position, so the histogram is binomial. */
static void a_puzzle_whose_pieces_change_gets_every_command(void) {
    check_script(
        "export SLIDENGINE_PLUGIN_PATH='" TEST_PLUGINS "'\n"
        "slidengine plugins check lights --time 60 | grep -o '.* passes'\n"
        "echo '{puzzle: lights, start: .../.../..., moves: r1c1}' >dark.yaml\n"
        "slidengine explore dark.yaml --format json | grep -o 'histogram[^]]*]'\n"
        "slidengine run --continue dark.yaml -o log.yaml >out; grep ^moves log.yaml\n"
        "slidengine validate --grade log.yaml | grep -o 'the optimum.*'\n"
        "slidengine render log.yaml --steps -o a.svg; slidengine render log.yaml -o a.html\n"
        "cat a.svg a.html | grep -ciw nan || :\n"
        "slidengine generate lights --size 3x3 --length 9 | slidengine run - | tail -n 1",
        "lights passes\nhistogram\":[1,9,36,84,126,126,84,36,9,1]\nmoves: r1c1 r1c1\n"
        "the optimum is 0\n0\nsolved in 9 moves, proved shortest; as expected\n");
}

static void the_smallest_failing_position_is_shown_as_a_puzzle(void) {
    check_script("echo '{puzzle: faulty, start: .123456, goal: .654321, rules: {fault: bound}}'"
                 " >in.yaml\n"
                 "exits 1 " CHECK_FAULTY " >out; sed -n 3p out | wc -w\n"
                 "sed '1,/^puzzle/d; s/^  //' out | slidengine validate - --plugin '" TEST_PLUGINS
                 "/faulty.so' | grep -c valid",
                 "2\n1\n");
}

static void walks_find_a_fault_on_a_board_too_large_to_search(void) {
    check_session((session){CHECK_FAULTY " --count 200",
                            "{puzzle: faulty, start: .123456789, goal: .987654321,"
                            " rules: {fault: far-bound}}",
                            1, "fails: bound gives", NULL});
}

static void a_broken_module_costs_only_its_own_line(void) {
    check_script(
        "mkdir own; echo text >own/text.so; mkfifo own/pipe.so\n"
        "cp '" TEST_PLUGINS "'/hop.so '" TEST_PLUGINS "'/fatal.so own\n"
        "head -c 2000 own/hop.so >own/cut.so; export SLIDENGINE_PLUGIN_PATH=own\n"
        "slidengine plugins >out; grep broken out | cut -d ';' -f 1 | tr -s ' '\n"
        "grep -A 1 ^hop out | grep -o 'own/.*'; grep -c ^fifteen out\n"
        "echo '{puzzle: hop, start: .12, goal: 21.}' | slidengine run - | tail -n 1\n"
        "slidengine validate batch.yaml | tail -n 1",
        "cut broken: the file is cut short\nfatal broken: it crashes in its loading (Killed)\n"
        "pipe broken: it is not a file\ntext broken: file too short\nown/hop.so\n1\n"
        "solved in 1 move, proved shortest\n7 puzzles: 7 valid; 1 duplicate\n");
}

static void show_gives_rules_notation_strategies_and_an_example_that_runs(void) {
    check_script("slidengine plugins show Fifteen >out\n"
                 "grep -c -e '^  U, D, L or R' -e '^  metric: tile, line' -e '^  perelman$' out\n"
                 "for name in $(slidengine plugins | grep -o '^[a-z-]*'); do\n"
                 "  slidengine plugins show $name | sed '1,/^example/d; s/^  //' >$name.yaml\n"
                 "  slidengine run $name.yaml\n"
                 "done | grep -c 'proved shortest'",
                 "3\n10\n");
}

static void json_gives_one_object_a_line(void) {
    static const session sessions[] = {
        {"slidengine plugins --format json | sed 's/\"path\":[^,]*,//'", "", 0,
         "}\n{\"plugin\":\"fifteen\",\"summary\":\"", NULL},
        {"echo text >a.so; SLIDENGINE_PLUGIN_PATH=. slidengine plugins --format json", "", 0,
         "{\"plugin\":\"a\",\"path\":\"./a.so\",\"result\":{\"status\":\"error\",\"reason\":",
         NULL},
        {"slidengine plugins show fifteen --format json", "", 0,
         "\"type\":\"choice\",\"default\":\"tile\",\"choices\":[\"tile\",\"line\"]}],"
         "\"strategies\":[{\"name\":\"auto\"},",
         NULL},
        {"slidengine plugins show twiddle --format json", "", 0,
         "\"type\":\"number\",\"default\":2,\"minimum\":2,", NULL},
        {CHECK_FAULTY " --format json --time 60", "{puzzle: faulty, start: .1, goal: 1.}", 0,
         "faulty.so\",\"result\":{\"status\":\"valid\",\"stats\":{\"puzzles\":", NULL},
        {CHECK_FAULTY " --format json --time 60",
         "{puzzle: faulty, start: .12, goal: 21., rules: {fault: crash}}", 1,
         "{\"status\":\"illegal\",\"reason\":\"it crashes in move (Killed)\",\"position\":", NULL},
        {"slidengine plugins show none --format json", "", 2, "\"status\":\"error\"", "unknown"},
        {"slidengine plugins --format csv", "", 2, "", "only text or json"}};
    CHECK_SESSIONS(sessions)
}

static void mistakes_get_clear_errors(void) {
    static const session sessions[] = {
        {"slidengine plugins new ../x", "", 2, "", "cannot be a plugin's name"},
        {"slidengine plugins new Frogs", "", 2, "", "use a lower-case letter"},
        {"mkdir x; echo mine >x/x.c; slidengine plugins new x || cat x/x.c", "", 0, "mine",
         "x is there already"},
        {"slidengine plugins new fifteen", "", 0, "wrote fifteen/", "will hide"},
        {"slidengine plugins show", "", 2, "", "write it as: slidengine plugins show NAME"},
        {"slidengine plugins show fiften", "", 2, "", "did you mean 'fifteen'?"},
        {"slidengine plugins --seed 1", "", 2, "", "plugins list takes no --seed"},
        {"slidengine plugins check '" TEST_PLUGINS "/hop.so'", "", 2, "", "has no examples"},
        {"slidengine plugins check sixteen in.yaml", "{puzzle: fifteen, start: 12/3.}", 2, "",
         "this is a puzzle of fifteen, not of sixteen"},
        {"slidengine run in.yaml --plugin hop.c", "", 2, "", "give the built module, NAME.so"},
        {"cp '" TEST_PLUGINS "/hop.so' frog.so; slidengine plugins check frog.so", "", 2, "",
         "it calls itself 'hop'"},
        {CHECK_FAULTY, "{puzzle: faulty, start: oo., goal: ..o}", 2, "",
         "set the trait SE_CHANGES_PIECES"},
        {CHECK_FAULTY, "{puzzle: faulty, start: o., goal: .o, rules: {fault: own-size}}", 2, "",
         "position_size needs encode and decode"},
        {CHECK_FAULTY, "{puzzle: faulty, start: .abc., goal: ..abc, rules: {fault: picky}}", 2, "",
         "in.yaml:1:38: end with a gap"},
        {"slidengine explore in.yaml --plugin '" TEST_PLUGINS "/faulty.so'",
         "{puzzle: faulty, start: abc.., rules: {fault: picky}}", 0, "60 positions",
         "of the farthest positions, as no puzzles: end with a gap"},
        {"slidengine run in.yaml --plugin hop.so", "", 2, "", "cannot load"},
        {"cp '" TEST_PLUGINS "/hop.so' .; slidengine run in.yaml",
         "{puzzle: hop, start: .12, goal: 21.}", 2, "", "unknown puzzle"}};
    CHECK_SESSIONS(sessions)
}

const test tests[] = {LONG_TEST(every_shipped_plugin_passes),
                      TEST(each_kind_of_fault_is_caught),
                      TEST(each_fault_of_positions_and_shortcuts_is_caught),
                      TEST(an_updated_bound_must_equal_the_bound),
                      TEST(an_example_that_the_rules_refute_is_a_fault),
                      TEST(a_puzzle_whose_pieces_change_gets_every_command),
                      TEST(the_smallest_failing_position_is_shown_as_a_puzzle),
                      TEST(walks_find_a_fault_on_a_board_too_large_to_search),
                      TEST(a_broken_module_costs_only_its_own_line),
                      TEST(show_gives_rules_notation_strategies_and_an_example_that_runs),
                      TEST(json_gives_one_object_a_line),
                      TEST(mistakes_get_clear_errors),
                      {0}};
