/* What each command does with a faulty plugin. */
#include "tests/support/shell.h"

/* `puzzle FAULT` prints one. A sanitizer's own handlers would take over after the message. */
#define SETUP                                                                                      \
    "export SLIDENGINE_PLUGIN_PATH=. ASAN_OPTIONS=handle_segv=0:handle_sigbus=0:handle_sigfpe=0\n" \
    "export UBSAN_OPTIONS=$ASAN_OPTIONS; ulimit -c 0\n"                                            \
    "cp '" BUILD_FOLDER "/tests/fixtures/.libs/unruly.so' .\n"                                     \
    "puzzle() { echo \"--- {puzzle: unruly, start: .123, goal: 321., rules: {fault: $1}}\"; }\n"

#define NAMED "the plugin unruly (./unruly.so) "

static void a_crash_names_the_plugin_and_spares_the_old_log(void) {
    check_script(SETUP
                 "for fault in segv libc bus divide assert overflow exit helper; do\n"
                 "  puzzle $fault >in.yaml; echo old >log.yaml\n"
                 "  exits 2 slidengine run in.yaml -o log.yaml --jobs 2 --strategy fast 2>said\n"
                 "  grep -F '" NAMED "' said | grep 'plugins check ./unruly.so FILE' |\n"
                 "    grep -o 'SIG[A-Z]*\\|exit()' || cat said\n"
                 "  grep -q old log.yaml; ls | grep part || :\n"
                 "done | xargs",
                 "SIGSEGV SIGSEGV SIGBUS SIGFPE SIGABRT SIGSEGV exit() SIGSEGV\n");
}

static void every_command_names_it_even_in_a_constructor(void) {
    check_script(SETUP "puzzle segv | sed 's/}}/}, moves: 2>1}/' >log.yaml; puzzle segv >in.yaml\n"
                       "{ exits 2 slidengine validate log.yaml\n"
                       "  exits 2 slidengine explore in.yaml\n"
                       "  exits 2 slidengine generate --like in.yaml -o made.yaml\n"
                       "  echo '2>1' | exits 2 slidengine play in.yaml\n"
                       "  exits 2 env UNRULY=segv slidengine validate in.yaml\n"
                       "  exits 2 env UNRULY=exit slidengine run in.yaml --plugin unruly.so\n"
                       "} >out 2>said; grep -cF '" NAMED
                       "' said; grep ^exit out || ls | grep -c made"
                       " || :",
                 "6\n0\n");
}

static void results_before_a_crash_are_kept(void) {
    check_script(
        SETUP
        "{ puzzle none; puzzle none; puzzle late; } >in.yaml\n"
        "exits 2 slidengine run in.yaml --jobs 1 --strategy fast --format json -o log.yaml >out\n"
        "grep -c '\"solved\"' out; slidengine validate log.yaml | tail -n 1",
        "2\n2 puzzles: 2 solved; 1 duplicate\n");
}

static void a_crash_saves_a_game_in_play(void) {
    check_script(SETUP "puzzle late >in.yaml\n"
                       "echo '2>1 hint' | exits 2 slidengine play in.yaml -o game.yaml >out\n"
                       "grep ^moves game.yaml",
                 "moves: '2>1'\n");
}

static void a_signal_from_outside_is_not_blamed_on_it(void) {
    check_script(SETUP "puzzle spin >in.yaml; slidengine run in.yaml -o log.yaml 2>said &\n"
                       "await grep -q stuck said; kill -SEGV $!; exits 139 wait $!\n"
                       "cat said; ls | grep log || :",
                 "stuck\n");
}

/* A shell's background job ignores SIGINT, so SIGTERM with a checkpoint is the interrupt. */
static void a_hang_is_named_after_the_time_limit_or_an_interrupt(void) {
    check_script(SETUP "puzzle spin >spin.yaml; puzzle sleep >sleep.yaml\n"
                       "slidengine run sleep.yaml --checkpoint saved 2>one & first=$!\n"
                       "slidengine generate --like sleep.yaml --time 0.1 2>two & second=$!\n"
                       "await grep -q stuck one; kill $first\n"
                       "exits 2 slidengine run spin.yaml --time 0.1 -o log.yaml 2>three\n"
                       "exits 2 wait $first; exits 2 wait $second; ls | grep log || :\n"
                       "cat one two three | grep -F '" NAMED "hangs' |\n"
                       "  grep 'plugins check ./unruly.so FILE' | grep -o 'after the [a-z ]*'",
                 "after the interrupt\nafter the time limit \nafter the time limit \n");
}

/* Each waits for longer than a hang would. */
static void a_stopped_process_or_a_full_pipe_is_no_hang(void) {
    check_script(SETUP "puzzle slow >slow.yaml; puzzle printf | sed 's/123/123456/; s/321/654321/'"
                       " >loud.yaml\n"
                       "slidengine run slow.yaml --time 1 --strategy fast >out 2>said &\n"
                       "await grep -q stuck said; kill -STOP $!\n"
                       "slidengine run loud.yaml --time 0.1 2>&1 | { sleep 7; cat; } >piped\n"
                       "touch go; kill -CONT $!; exits 3 wait $!; cat said piped | grep -c hangs"
                       " || :",
                 "0\n");
}

static void what_it_prints_stays_out_of_the_results(void) {
    check_script(SETUP
                 "for fault in printf write; do\n"
                 "  puzzle $fault | UNRULY=$fault slidengine run - --format json >out 2>said\n"
                 "  slidengine validate out | grep -c solved; wc -l <out\n"
                 "  grep -c 'plugin unruly writes to standard output.*plugins check' said\n"
                 "  grep -q ^trace said\n"
                 "done | xargs\n"
                 "puzzle printf | slidengine run - -o /dev/stdout 2>said | grep -c '^slidengine: "
                 "1\\|trace'\n"
                 "UNRULY=printf slidengine plugins --format json 2>said | grep -c '^[^{]' || :",
                 "1 1 1 1 1 1\n1\n0\n");
}

static void a_module_older_than_its_source_gets_a_note(void) {
    check_script(SETUP "puzzle none >in.yaml; touch -d 2001-01-01 unruly.c\n"
                       "slidengine run in.yaml 2>&1 >out; touch -d 2000-01-01 unruly.so\n"
                       "slidengine run in.yaml in.yaml 2>&1 >out\n"
                       "slidengine plugins check unruly in.yaml --time 60 2>&1 | grep -c older",
                 "./unruly.so: note: the plugin unruly is older than its source, ./unruly.c; build "
                 "it again\n1\n");
}

static void an_untrue_claim_gives_no_verdict(void) {
    check_script(
        SETUP "{ for fault in one-way blind bound gloomy; do puzzle $fault; done\n"
              "  puzzle far-bound | sed 's/123/123456/; s/321/654321/'; } >in.yaml\n"
              "exits 2 slidengine run in.yaml --jobs 2 >out 2>said\n"
              "grep 'a bug in the plugin unruly: .*plugins check unruly FILE' said |\n"
              "  grep -o 'SE_[A-Z_]* does not\\|bound gives\\|law calls\\|is not admis.*jobs 1' |"
              " cut -c 1-18",
        "SE_REVERSIBLE does\nSE_BLIND_TO_LABELS\nbound gives\nlaw calls\n"
        "is not admissible \n");
}

/* BFS asks for no bound but the start's. */
static void the_bound_is_checked_along_a_shortest_solution(void) {
    check_script(SETUP "puzzle mid-bound | sed 's/123/123456/; s/321/654321/' >in.yaml\n"
                       "exits 2 slidengine run in.yaml --strategy bfs 2>said | grep proved || :\n"
                       "grep -o 'plugin unruly: bound gives 90 where a solution needs' said",
                 "plugin unruly: bound gives 90 where a solution needs\n");
}

static void a_path_that_cannot_be_retraced_is_the_plugins_fault(void) {
    se_game *game = new_game(
        shared_engine(), "{puzzle: unruly, start: ..1.., goal: ...1., rules: {fault: one-way}}");
    se_result result = solve_with(game, "two-ended");
    CHECK_CONTAINS(result.reason.message, "a bug in the plugin unruly: no move retraces");
    se_result_clear(&result);
    se_game_free(game);
}

static void a_run_with_several_jobs_warns_of_shared_state(void) {
    check_script(SETUP "for fault in static data lazy; do for jobs in 1 2; do\n"
                       "  puzzle $fault | slidengine run - --jobs $jobs 2>&1 |\n"
                       "    grep -c 'unruly shares state.*--jobs 1.*plugins check unruly' || :\n"
                       "done; done | xargs",
                 "0 1 0 1 0 0\n");
}

static void data_need_not_start_a_block_of_malloc(void) {
    check_script(SETUP "puzzle inner >in.yaml; slidengine run in.yaml --jobs 2 2>&1 >out\n"
                       "slidengine plugins check unruly in.yaml --time 60 | grep -c passes",
                 "1\n");
}

static void the_check_finds_each_fault(void) {
    check_script(SETUP
                 "for fault in none lazy segv overflow exit printf write static remembered"
                 " data nested; do\n"
                 "  puzzle $fault >in.yaml\n"
                 "  slidengine plugins check unruly in.yaml --time 60 2>said | head -n 1 |\n"
                 "    sed 's/^unruly //; s/passes.*/passes/; s/[;(].*//; s/.*other answers//'\n"
                 "done",
                 "passes\npasses\nfails: it crashes in move \nfails: it crashes in move \n"
                 "fails: it ends the program in move, with exit code 0\n"
                 "fails: it writes to standard output in move\n"
                 "fails: it writes to standard output in move\n"
                 "fails: move writes to a global or static variable\n"
                 "fails: validate, make_goal or prepare writes to a global or static variable\n"
                 "fails: move writes to the puzzle's `data` after `prepare`\n"
                 " when two threads call it\n");
}

const test tests[] = {TEST(a_crash_names_the_plugin_and_spares_the_old_log),
                      TEST(every_command_names_it_even_in_a_constructor),
                      TEST(results_before_a_crash_are_kept),
                      TEST(a_crash_saves_a_game_in_play),
                      TEST(a_signal_from_outside_is_not_blamed_on_it),
                      TEST(a_hang_is_named_after_the_time_limit_or_an_interrupt),
                      TEST(a_stopped_process_or_a_full_pipe_is_no_hang),
                      TEST(what_it_prints_stays_out_of_the_results),
                      TEST(a_module_older_than_its_source_gets_a_note),
                      TEST(an_untrue_claim_gives_no_verdict),
                      TEST(the_bound_is_checked_along_a_shortest_solution),
                      TEST(a_path_that_cannot_be_retraced_is_the_plugins_fault),
                      TEST(a_run_with_several_jobs_warns_of_shared_state),
                      TEST(data_need_not_start_a_block_of_malloc),
                      TEST(the_check_finds_each_fault),
                      {0}};
