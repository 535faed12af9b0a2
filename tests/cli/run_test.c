/* The program, run as a user runs it. */
#include "tests/support/boards.h"
#include "tests/support/shell.h"

#define ONE_MOVE "{puzzle: fifteen, start: 1 2/. 3}"

static void run_shows_boards_moves_and_verdict(void) {
    static const session sessions[] = {
        {"slidengine run in.yaml", ONE_MOVE, 0,
         "in.yaml:1: fifteen\nstart    goal\n  1 2      1 2\n  . 3      3 .\nmoves\n  L\n"
         "solved in 1 move, proved shortest\n",
         NULL},
        {"slidengine run --steps - <in.yaml", ONE_MOVE, 0, "  . 3\nmove 1: L\n  1 2\n  3 .\n",
         NULL},
        {"slidengine run in.yaml --strategy greedy --steps", "{puzzle: coin-ends, start: xoxox}", 0,
         "  xoxox\n    >>\n  xoxxo\n    <<\n  xxxoo\nsolved in 2 moves, proved shortest", NULL},
        {"slidengine run in.yaml --strategy perelman", "{puzzle: fifteen, start: 867/254/3.1}", 0,
         "\n  row 1: put 2 and 3 in place together\n    ", NULL},
        {"slidengine run in.yaml", "{puzzle: fifteen, start: 1 2/. 3, name: \"a\\e[31m\\nb\"}", 0,
         "a\\x1b[31m\\x0ab", NULL},
        {"LC_ALL=C script -qc 'slidengine run in.yaml' /dev/null",
         "{puzzle: fifteen, start: 12/.3, name: é}", 0, ": \\u00e9: fifteen", NULL},
        {"slidengine run in.yaml", "puzzle: fifteen\nstart: 1 2/. 3 # 4\ngoal: snail # why not", 0,
         "solved", "in.yaml:2:8: warning: YAML ends this board at ' #'"}};
    CHECK_SESSIONS(sessions)
}

static void the_examples_meet_their_expectations(void) {
    static const session sessions[] = {
        {"slidengine run \"$EXAMPLES\" --strategy optimal --memory 40M --format json >all &&"
         "! grep -v '\"expect_met\":true' all && grep -c status all",
         "", 0, "\n", " puzzles: "},
        {"slidengine validate \"$EXAMPLES\"", "", 0, "valid", NULL}};
    CHECK_SESSIONS(sessions)
}

static void exit_codes_follow_the_worst_result(void) {
    static const session sessions[] = {
        {"slidengine run in.yaml --time 0.05 --strategy astar", HARD_5X5 "\n---\n" ONE_MOVE, 3,
         "unknown (at least", NULL},
        {"slidengine run in.yaml --time 0.05 --strategy astar",
         HARD_5X5 "\n---\n{puzzle: fifteen, start: 21/3.}", 1, "unsolvable: wrong parity", NULL},
        {"slidengine run in.yaml missing --format json", "{puzzle: fifteen, start: 21/3.}", 2,
         "}\n{\"slidengine\":1,\"result\":{\"status\":\"error\"", "missing: cannot open it"},
        {"slidengine run in.yaml", "{puzzle: fifteen, start: 12/.3, expect: {length: 3}}", 1,
         "the file expects 3, which is wrong", NULL},
        {"slidengine run in.yaml --strategy perelman",
         "{puzzle: fifteen, start: 867/254/3.1, expect: {length: 31}}", 3, "which is undecided",
         NULL},
        {"slidengine run in.yaml --goal blank-first",
         "{puzzle: fifteen, start: 724/5.6/831, expect: {length: 20}}", 0, "solved in 26 moves",
         "expect was made for another goal"},
        {"slidengine run in.yaml --goal blank-last",
         "{puzzle: fifteen, start: 724/5.6/831, expect: {length: 20}}", 0, "as expected", NULL},
        {"slidengine run in.yaml --strategy bfs --format yaml",
         "{puzzle: fifteen, start: 12/.3, solve: {strategy: nonsense}}", 0, "strategy: bfs", NULL},
        {"slidengine validate in.yaml", "puzzle: fifteen\nstart: 12/.3\nmoves: L  L", 1,
         "in.yaml:3:11: illegal: move 2 (L)", NULL}};
    CHECK_SESSIONS(sessions)
}

static void a_batch_keeps_its_order_on_any_number_of_threads(void) {
    static const session sessions[] = {
        {"seq 3000 | sed 's|.*|--- {puzzle: fifteen, start: 724/5.6/831, name: n&}|' >many &&"
         "slidengine validate -j 5 many | grep ^many | cut -d' ' -f2 | tr -d n: >got && seq 3000 | "
         "cmp - got",
         "", 0, "", "many:2:5: note: this is a duplicate of many:1"},
        {"cat in.yaml in.yaml in.yaml | slidengine run - -j 3 --strategy optimal | grep -o 'in "
         "[0-9]*' | tr -d '\\n'",
         "--- {puzzle: fifteen, start: . 3 2 1/8 7 6 5/4 11 10 9}\n--- " ONE_MOVE "\n", 0,
         "in 53in 1in 53in 1in 53in 1", NULL},
        {"mkdir -p d/e empty; cp in.yaml d/b.YML; cp in.yaml d/e/a.yaml; echo x >d/c.txt;"
         "slidengine validate d empty",
         ONE_MOVE, 2, "d/b.YML:1: valid\nd/e/a.yaml:1: valid\n", "empty: this folder holds no"}};
    CHECK_SESSIONS(sessions)
}

static void a_log_is_written_whole_or_not_at_all(void) {
    static const session sessions[] = {
        {"slidengine run in.yaml -o log >/dev/null && slidengine validate log && ls", ONE_MOVE, 0,
         "solved in 1 move\nin.yaml\nlog\n", NULL},
        {"slidengine run in.yaml -o - | slidengine validate -", ONE_MOVE, 0, "solved", NULL},
        {"slidengine run in.yaml -o log.json >/dev/null && cat log.json", ONE_MOVE, 0,
         "\"moves\":[\"L\"]", NULL},
        {"echo old >real; ln -s real link; slidengine run in.yaml -o link && test -L link && cat "
         "real",
         ONE_MOVE, 0, "moves: L", NULL},
        {"slidengine run in.yaml -o /dev/full", ONE_MOVE, 2, "",
         "/dev/full: cannot write it: No space"},
        {"slidengine run in.yaml >/dev/full", ONE_MOVE, 2, "",
         "cannot write the results: No space"},
        {"slidengine --help >/dev/full", "", 2, "", "cannot write the results: No space"},
        {"slidengine run in.yaml -o no/log", ONE_MOVE, 2, "", "no/log: cannot write it"},
        {"slidengine run in.yaml -o ./in.yaml || cat in.yaml", ONE_MOVE, 0, ONE_MOVE,
         "would replace this input"},
        {"echo old >log; (ulimit -f 1; slidengine run in.yaml in.yaml in.yaml in.yaml in.yaml -o "
         "log)"
         " >/dev/null; echo $?; cat log; ls; echo end",
         ONE_MOVE, 0, "2\nold\nin.yaml\nlog\nend", "log: cannot write it: File too large"}};
    CHECK_SESSIONS(sessions)
}

static void mistakes_in_usage_are_explained(void) {
    static const session sessions[] = {
        {"slidengine --version", "", 0, "slidengine " PACKAGE_VERSION "\n", NULL},
        {"slidengine --help", "", 0, "examples:", NULL},
        {"slidengine run --help", "", 0, "--strategy NAME", NULL},
        {"slidengine", "", 2, "", "usage:"},
        {"slidengine solve", "", 2, "", "unknown command 'solve'"},
        {"slidengine run", "", 2, "", "no puzzle file is given"},
        {"slidengine run in.yaml --fast --format json", "", 2, "\"status\":\"error\"", "'--fast'"},
        {"slidengine run in.yaml --time", "", 2, "", "--time needs a value"},
        {"slidengine run in.yaml --jobs 0", "", 2, "", "--jobs cannot be '0'"},
        {"slidengine validate in.yaml -o x", "", 2, "", "validate takes no --output"},
        {"slidengine run in.yaml --strategy perlman", ONE_MOVE, 2, "", "did you mean 'perelman'?"},
        {"slidengine run in.yaml --goal spiral", ONE_MOVE, 2, "", "unknown goal 'spiral'"},
        {"slidengine run /dev/zero", "", 2, "", "/dev/zero:1:1: the file holds a NUL"}};
    CHECK_SESSIONS(sessions)
}

static void tables_are_built_listed_verified_and_deleted(void) {
    static const session sessions[] = {
        {"export SLIDENGINE_CACHE=own; slidengine tables build fifteen --size 3x3 --goal snail &&"
         "slidengine tables verify && slidengine tables delete fifteen-v1-3x3-tile && slidengine "
         "tables"
         " && slidengine tables delete --all && slidengine tables list && ls own && echo end",
         "", 0, "in 0 tables, in own\nend", NULL},
        {"unset SLIDENGINE_CACHE; export XDG_CACHE_HOME=$PWD/x;"
         "slidengine tables build fifteen --size 4x2 --rule metric=line",
         "", 0, "/x/slidengine", NULL},
        {"mkdir own; echo junk >own/bad.table; SLIDENGINE_CACHE=own slidengine tables verify", "",
         1, "", "bad is damaged"},
        {"SLIDENGINE_CACHE=in.yaml/x slidengine tables build fifteen --size 4x4", "", 2, "",
         "cannot write in in.yaml/x"},
        {"SLIDENGINE_CACHE=own slidengine tables build in.yaml",
         "{puzzle: twiddle, start: 1234/5687}", 0, "twiddle-v1-4x2-derived-", NULL},
        {"export SLIDENGINE_CACHE=own; slidengine tables build fifteen --size 3x3 --time 1h >out &&"
         " slidengine tables build fifteen --size 5x5 --time 1ms",
         "", 3, "fifteen-v1-3x3", "the time limit of 0.001 s came first"},
        {"slidengine tables verify --time 1", "", 2, "", "go with tables build"},
        {"slidengine tables delete", "", 2, "", "or give --all"},
        {"slidengine tables delete nothing", "", 2, "", "no table's name starts with 'nothing'"},
        {"slidengine tables build fifteen", "", 2, "", "name a plugin and a size"},
        {"slidengine tables build fifteen --size 9x9", "", 2, "",
         "no tables for a puzzle like this"},
        {"slidengine tables build coin-ends --size 99x1", "", 2, "", "coin-ends has no tables"}};
    CHECK_SESSIONS(sessions)
}

static void explore_charts_and_writes_the_farthest(void) {
    static const session sessions[] = {
        {"slidengine explore in.yaml", ONE_MOVE, 0,
         "      6             1  #########################\nfarthest 1 of 1\n  3 .\n  2 1\n"
         "explored: 12 positions within 6 moves\n",
         NULL},
        {"slidengine explore in.yaml --format json", ONE_MOVE, 0,
         "\"states\":12,\"histogram\":[1,2,2,2,2,2,1]", NULL},
        {"slidengine explore in.yaml -o - | slidengine run -", "{puzzle: fifteen, start: ab/c.}", 0,
         "solved in 6 moves, proved shortest; as expected", NULL},
        {"slidengine explore in.yaml --time 0.05", HARD_5X5, 3, "positions): the time limit",
         NULL}};
    CHECK_SESSIONS(sessions)
}

static void logs_are_continued_and_shortened(void) {
    static const session sessions[] = {
        {"slidengine run --continue in.yaml", "{puzzle: fifteen, start: 12/.3, moves: D}", 0,
         "  D U L\nsolved in 3 moves: 1 given and 2 more, the fewest from there\n", NULL},
        {"slidengine run --continue in.yaml", "{puzzle: fifteen, start: 12/.3, moves: U}", 1,
         "illegal: move 1 (U)", NULL},
        {"slidengine run --shorten in.yaml", "{puzzle: fifteen, start: 12/.3, moves: D U L}", 0,
         "solved in 1 move, down from 3, proved shortest\n", NULL},
        {"slidengine run --shorten in.yaml", "{puzzle: fifteen, start: 12/.3, moves: D}", 1,
         "incomplete", NULL},
        {"slidengine run --shorten in.yaml", ONE_MOVE, 2, "", "no moves to shorten"}};
    CHECK_SESSIONS(sessions)
}

static void limits_and_interrupts_still_give_a_result(void) {
    static const session sessions[] = {
        /* The first record's line shows that the program is ready for the signal. */
        {"echo '" ONE_MOVE "' >one; env --default-signal=INT slidengine run one in.yaml in.yaml "
         "-j 1 --strategy idastar --memory 20M -o log >shown &"
         "until grep -qs solved shown; do :; done; kill -INT $!; wait $!; echo $?; cat log",
         HARD_5X5, 0, "3\n---\nslidengine: 1", "the rest were not begun"},
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        {"ulimit -v 60000; slidengine run in.yaml --strategy bfs --memory 1G", HARD_5X5, 3,
         "the memory limit", NULL},
#endif
        {"slidengine run in.yaml --strategy bfs --memory 8M", HARD_5X5, 3, "limit of 8.0 MB", NULL}
    };
    CHECK_SESSIONS(sessions)
}

static void generate_writes_puzzles_that_run_accepts(void) {
    static const session sessions[] = {
        {"slidengine generate fifteen --size 3x2 --length 21 --seed 7 | slidengine run -", "", 0,
         "solved in 21 moves", "drawn from a census"},
        {"slidengine generate coin-ends --seed 7 --format json", "", 0,
         "\"meta\":{\"method\":\"shuffle\",\"seed\":7,\"number\":1}}\n", "uniform over all"},
        {"slidengine generate sixteen --count 3 -o a.yaml 2>notes && slidengine generate sixteen "
         "--count 3 $(grep -o -e '--seed [0-9]*' notes) | cmp - a.yaml",
         "", 0, "", "shuffled"},
        {"slidengine generate --like in.yaml --rule metric=line --goal blank-first --seed 1",
         "{puzzle: fifteen, start: 1 2/. 3, rules: {metric: tile}}", 0,
         "goal: |\n  . 1\n  2 3\nrules: {metric: line}\n", "shuffled"},
        {"slidengine generate fifteen --size 3x2 --length 22 -o a.yaml; echo $? *", "", 0,
         "2 in.yaml\n", "the hardest takes 21"},
        {"slidengine generate fifteen --size 9x9 --length 900 --time 10ms --format json", "", 3,
         "\"status\":\"unknown\"", "0 of 1 puzzles were made: the time limit of 0.01 s"},
        {"slidengine generate fifteen --seed 1 --count 3 --to slidy", "", 0,
         "\n15 2 7 3/9 5 8 13/10 6 11 4/0 14 12 1\n", "shuffled"},
        {"slidengine generate blocks --size 4x4", "", 2, "", "no default goal; give --like FILE"},
        {"slidengine generate sixteen --like in.yaml", ONE_MOVE, 2, "", "not of sixteen"},
        {"slidengine generate --like in.yaml -o in.yaml", ONE_MOVE, 2, "", "would replace"},
        {"slidengine generate fifteen --length 9..3", "", 2, "", "--length cannot be '9..3'"},
        {"slidengine generate fifteen --count 999 >/dev/full", "", 2, "", "cannot write"}};
    CHECK_SESSIONS(sessions);
}

static void validate_meets_an_expected_length_only_with_a_proof(void) {
    check_script(
        "log() { echo \"{puzzle: fifteen, start: 123/456/7.8, moves: $1, expect: $2}\" >log; }\n"
        "log DUL '{length: 3}'; slidengine validate log; exits 1 slidengine validate log --solve\n"
        "slidengine validate log --format json | grep -c expect_met || :\n"
        "log L '{length: 1}'; slidengine validate log --solve\n"
        "log DUL '{status: solved}'; slidengine validate log\n"
        "slidengine run long.yaml --strategy perelman --format json >log\n"
        "sed 's/,\"moves.*\\(\"length\":[0-9]*\\).*/,\"expect\":{\\1}}/' log >puzzle\n"
        "exits 3 slidengine validate puzzle --solve --strategy perelman >out; grep -o 'which.*' "
        "out",
        "log:1: solved in 3 moves; the file expects 3, which only --solve can check\n"
        "log:1: solved in 3 moves; the optimum is 1; the file expects 3, which is wrong\n0\n"
        "log:1: solved in 1 move; the optimum is 1; as expected\n"
        "log:1: solved in 3 moves; as expected\nwhich is undecided\n");
}

const test tests[] = {TEST(validate_meets_an_expected_length_only_with_a_proof),
                      TEST(logs_are_continued_and_shortened),
                      TEST(limits_and_interrupts_still_give_a_result),
                      TEST(explore_charts_and_writes_the_farthest),
                      TEST(run_shows_boards_moves_and_verdict),
                      TEST(the_examples_meet_their_expectations),
                      TEST(exit_codes_follow_the_worst_result),
                      TEST(a_batch_keeps_its_order_on_any_number_of_threads),
                      TEST(a_log_is_written_whole_or_not_at_all),
                      TEST(mistakes_in_usage_are_explained),
                      TEST(tables_are_built_listed_verified_and_deleted),
                      TEST(generate_writes_puzzles_that_run_accepts),
                      {0}};
