/* What -o may replace: inputs, earlier outputs, the log of --resume, and saved games. */
#include "tests/support/shell.h"

/* `keeps FILE CODE COMMAND...` checks the exit code and that the file is unchanged. */
#define KEEPS                                                                                      \
    "keeps() { file=$1; shift; cp \"$file\" .before; exits \"$@\" >.out 2>said\n"                  \
    "  grep '^exit ' .out || :; cmp \"$file\" .before; }\n"                                        \
    "names() { sed -n 's/^name: //p' \"$@\" | xargs; }\n"                                          \
    "echo '{puzzle: fifteen, start: 1 2 3/. 4 6/7 5 8}' >easy.yaml\n"

static void a_part_of_an_input_never_replaces_it(void) {
    check_script(
        KEEPS
        "mkdir d; cp batch.yaml d/p.yaml; ln -s d/p.yaml soft; ln d/p.yaml hard\n"
        "for out in d/p.yaml ./d/../d/p.yaml soft hard; do\n"
        "  for in in d/p.yaml d -; do for how in 'run --shard 1/2' explore 'generate --like'\n"
        "  do keeps d/p.yaml 2 slidengine $how $in -o $out --force <d/p.yaml; done; done\n"
        "done; cat said\n"
        "{ read -r a; read -r b; keeps hard 2 slidengine run - -o hard --force; } <hard\n"
        "ln -s hard marks.csv; keeps hard 2 slidengine run hard -o marks.csv --force\n"
        "ln -s hard a.svg; keeps hard 2 slidengine render hard -o a.svg\n"
        "keeps hard 2 slidengine convert hard --to yaml -o /dev/fd/3 --force 3>>hard\n"
        "slidengine run d -o hard --force >out; names soft; grep -c ^moves soft",
        "hard: the output would replace this input, and lose its puzzles; give -o another "
        "name\np1 p2 p3 p4 p5 p6 p7\n7\n");
}

static void rewriting_in_place_drops_nothing(void) {
    check_script(
        KEEPS "why() { printf -- \"$1\" >f; shift; keeps f 2 slidengine \"$@\" f -o f --force\n"
              "  sed -n 's/.*since \\(.*\\) would be lost.*/\\1/p' said; }\n"
              "why '# attic\\n{puzzle: fifteen, start: 12/.3}' convert --to yaml\n"
              "why 'puzzle: fifteen\\nstart: | # attic\\n  12\\n  .3\\n' run\n"
              "why '{puzzle: fifteen, start: 12/.3, name: \"\\\\x23\"} # attic' run\n"
              "why '1 2/0 3#attic\\n' run\n"
              "why 'Some boards\\n1 2/0 3\\n' convert --to slidy\n"
              "why '1 2/0 3\\n1 2/3\\n' run\n"
              "why '{puzzle: fifteen, start: 12/.3, name: a}' convert --to slidy\n"
              "why '{puzzle: fifteen, start: 21/.3, moves: L}' run\n"
              "why '--- {puzzle: fifteen, start: 12/.3}\\n--- {puzzle: no, start: a}' run\n"
              "echo '{puzzle: tile-graph, name: \"a #1\", start: a./##, goal: .a/##}' >walls.yaml\n"
              "slidengine run walls.yaml -o walls.yaml --force >out\n"
              "slidengine convert walls.yaml -o walls.yaml --force 2>&1",
        "its comments\nits comments\nits comments\nits comments\nthe lines that hold no puzzle\n"
        "the records that cannot be read\na part of a record\na part of a record\n"
        "some of its puzzles\n"
        "walls.yaml: note: a stored result is not kept; each log has the result of replaying it\n");
}

static void one_input_is_not_converted_over_another(void) {
    check_script(KEEPS
                 "mkdir d e; cp batch.yaml d/a.yaml; cp easy.yaml d/a.json; cp easy.yaml d/a.yml\n"
                 "exits 2 slidengine convert d --to yaml -o d --force; names d/a.yaml\n"
                 "cp batch.yaml e/a.yaml; cp easy.yaml e/a-2.yaml\n"
                 "exits 2 slidengine convert e/a.yaml e/a-2.yaml --to yaml --split -o e --force\n"
                 "grep -c '\\. 4 6' e/a-2.yaml",
                 "p1 p2 p3 p4 p5 p6 p7\n1\n");
}

static void a_failed_run_keeps_the_earlier_output(void) {
    check_script(KEEPS
                 ": >empty.yaml; echo '{puzzle: fifteen, start: 1/23}' >broken.yaml\n"
                 "for log in log.yaml log.json log.csv; do\n"
                 "  slidengine run batch.yaml -o $log >out\n"
                 "  for slip in typo.yaml empty.yaml broken.yaml 'batch.yaml --strategy typo' \\\n"
                 "    'batch.yaml --shard 8/8' 'batch.yaml typo.yaml' 'easy.yaml empty.yaml'\n"
                 "  do keeps $log 2 slidengine run $slip -o $log; done\n"
                 "done; tail -n 1 said; names log.new.yaml\n"
                 "keeps log.yaml 2 slidengine explore typo.yaml -o log.yaml\n"
                 "keeps log.yaml 2 slidengine convert easy.yaml typo.yaml -o log.yaml\n"
                 "keeps log.yaml 2 slidengine convert typo.yaml easy.yaml -o log.yaml",
                 "log.csv: it is left as it was, since it holds more puzzles than this run could "
                 "give; the new output is in log.new-2.csv\np1 p2 p3 p4 p5 p6 p7\n");
}

static void a_run_replaces_its_own_log(void) {
    check_script(KEEPS "mkdir d; cp batch.yaml d; : >d/blank.yaml\n"
                       "for log in log.yaml marks.csv; do for again in 1 2; do\n"
                       "  exits 2 slidengine run d/* -o $log >out 2>said; grep left said || :\n"
                       "done; done; rm d/blank.yaml\n"
                       "for again in 1 2; do slidengine run d -o d/marks.csv --force >out; done\n"
                       "slidengine run batch.yaml --shard 2/7 -o log.yaml >out; names log.yaml\n"
                       "for typo in a b; do exits 2 slidengine run $typo -o errors; done\n"
                       "grep ^source errors",
                 "p2\nsource: {file: b, line: 0}\n");
}

static void an_interrupted_run_is_saved_beside_the_earlier_log(void) {
    check_script(KEEPS "slidengine run batch.yaml -o log.yaml >out; cp log.yaml before\n"
                       "env --default-signal slidengine run easy.yaml endless.yaml $SMALL \\\n"
                       "  --strategy optimal -o log.yaml >shown &\n"
                       "await grep -q solved shown\n"
                       "exits 2 slidengine run easy.yaml -o log.yaml 2>&1\n"
                       "kill -INT $!; exits 3 wait $!; cmp log.yaml before\n"
                       "grep -c ^moves log.new.yaml",
                 "log.yaml: another run is writing this file; give each run its own\n1\n");
}

/* `feed` starts a run that has solved one puzzle, and waits for more on descriptor 3. */
#define FEED                                                                                       \
    "feed() { rm -f pipe shown; mkfifo pipe; slidengine run pipe \"$@\" >shown 2>notes &\n"        \
    "  exec 3>pipe; echo 2x2:1,2,0,3 >&3; await grep -q solved shown; }\n"

static void a_file_that_changes_during_a_run_stays(void) {
    check_script(KEEPS FEED "feed -o log.yaml; slidengine run batch.yaml -o log.yaml >out\n"
                            "exec 3>&-; exits 2 wait $!; names log.yaml; grep ^moves log.new.yaml\n"
                            "feed -o log.yaml --resume; keeps log.yaml 2 slidengine run easy.yaml "
                            "-o log.yaml\n"
                            "exec 3>&-; wait $!",
                 "p1 p2 p3 p4 p5 p6 p7\nmoves: L\n");
}

static void resuming_keeps_what_a_person_added(void) {
    check_script(
        KEEPS
        "n=0; for added in '---\\nslidengine: 1\\npuzzle: fifteen\\nname: mine\\nstart: 12/3.\\n' "
        "\\\n"
        "  '---\\nslidengine: 1\\nname: mine' '--- {puzzle: fifteen, name: mine}\\n' '# mine'\n"
        "do log=log$((n += 1)); slidengine run batch.yaml --shard 2/2 -o $log >out\n"
        "  printf -- \"$added\" >>$log; sed -i '1i# heading' $log\n"
        "  for again in 1 2; do slidengine run batch.yaml --resume -o $log >out; done\n"
        "  echo $(head -n 1 $log) $(grep -c mine $log) $(grep -c ^moves $log)\n"
        "done | uniq\n"
        "slidengine run easy.yaml -o log.json >out\n"
        "printf '{\"slidengine\":1,\"name\":\"mine\"}' >>log.json\n"
        "slidengine run batch.yaml --resume -o log.json >out; grep -c 'mine\"}$' log.json\n"
        "for edit in '# mine' 'moves: U # mine' 'name: mine'; do rm -f log\n"
        "  set -- run easy.yaml --strategy bfs --resume -o log\n"
        "  slidengine \"$@\" >out; sed -i 's/status: solved/status: unknown/; /^moves/d' log\n"
        "  sed -i \"/^rules/a$edit\" log; slidengine \"$@\" >out; grep -c mine log\n"
        "done",
        "# heading 1 7\n1\n1\n1\n1\n");
}

static void resuming_keeps_what_is_written_meanwhile(void) {
    check_script(KEEPS FEED
                 "for edit in 'printf \"# mine\" >>log' 'sed -i \"1i# mine\" log'; do\n"
                 "  slidengine run batch.yaml -o log >out; feed --resume -o log; eval \"$edit\"\n"
                 "  echo 2x2:1,0,3,2 >&3; exec 3>&-; wait $!\n"
                 "  grep -c '^# mine$' log; slidengine validate log | tail -n 1\n"
                 "done",
                 "1\n9 puzzles: 9 solved; 1 duplicate\n1\n9 puzzles: 9 solved; 1 duplicate\n");
}

static void a_checkpoint_takes_no_other_files_name(void) {
    check_script(KEEPS
                 "cp easy.yaml c.part; keeps c.part 2 slidengine run c.part --checkpoint c\n"
                 "keeps easy.yaml 2 slidengine run easy.yaml --checkpoint easy.yaml\n"
                 "ln -s c link; for log in link c.2; do\n"
                 "  exits 2 slidengine run batch.yaml --checkpoint c -o $log 2>&1; done | uniq\n"
                 "exits 3 slidengine run endless.yaml $SMALL --time 0.05 --checkpoint link >out\n"
                 "test -L link; grep -c ^checksum c",
                 "slidengine: --checkpoint needs a file of its own; name another\n1\n");
}

static void a_second_game_keeps_the_first(void) {
    check_script(KEEPS
                 "play() { moves=$1; shift; echo $moves | slidengine play \"$@\"; }\n"
                 "exits 1 play L easy.yaml -o game.yaml >out\n"
                 "exits 1 play 'L U' easy.yaml -o game.yaml >out\n"
                 "keeps game.yaml 1 play '' easy.yaml -o game.yaml; ls game*\n"
                 "keeps game.yaml 2 play 'D save U' easy.yaml -o game.yaml\n"
                 "exits 1 play undo game.yaml -o game.yaml >out; grep ^moves game*\n"
                 "exits 1 play U easy.yaml -o game.yaml --force >out; grep ^moves game.yaml\n"
                 "echo '# mine' >>game.yaml; keeps game.yaml 2 play D game.yaml -o game.yaml\n"
                 "keeps batch.yaml 2 play L easy.yaml -o batch.yaml",
                 "game.yaml\ngame.new.yaml:moves: D U\ngame.yaml:moves: L\nmoves: U\n");
}

static void a_signal_saves_a_piped_game(void) {
    check_script(KEEPS
                 "mkfifo pipe; for signal in 1 2 15; do for to in '-o game.yaml' ''; do\n"
                 "  : >shown; env --default-signal slidengine play easy.yaml $to <pipe >shown &\n"
                 "  exec 3>pipe; echo L U >&3; await grep -q 'after move 2' shown\n"
                 "  kill -$signal $!; exits $((128 + signal)) wait $!; exec 3>&-\n"
                 "done; grep -h ^moves game.yaml easy.saved.yaml; rm game.yaml easy.saved.yaml\n"
                 "done | uniq -c | xargs",
                 "6 moves: L U\n");
}

static void a_script_may_lock_the_output(void) {
    check_script("flock log.yaml slidengine run batch.yaml -o log.yaml >out\n"
                 "grep -c ^moves log.yaml",
                 "7\n");
}

static void a_json_log_resumes_with_other_line_ends(void) {
    check_script("slidengine run batch.yaml --shard 1/2 -o log.json >out\n"
                 "sed -i 's/$/\\r/' log.json\n"
                 "slidengine run batch.yaml --resume -o log.json 2>&1 >out; wc -l <log.json",
                 "slidengine: skipped 4 puzzles that the log already answers\n7\n");
}

/* Release 1.0 ends a record so if it has a block that keeps its empty lines. */
static void a_log_resumes_after_the_marker_of_a_documents_end(void) {
    check_script(
        "printf 'puzzle: fifteen\\nstart: 12/.3\\nmeta: |+\\n  a\\n\\n' >in.yaml\n"
        "slidengine run in.yaml -o log >out\n"
        "sed -i 's/^meta: .*/meta: |+\\n  a\\n/' log; echo ... >>log\n"
        "for _ in 1 2; do slidengine run in.yaml batch.yaml --resume -o log 2>&1 >out; done",
        "slidengine: skipped 1 puzzle that the log already answers\n"
        "slidengine: skipped 8 puzzles that the log already answers\n");
}

/* The limit on file size ends a command that feeds on its own results. */
static void results_are_not_read_as_input(void) {
    check_script("ulimit -f 20000\n"
                 "slidengine generate fifteen --size 2x2 --count 2000 --seed 1 -o a.yaml 2>said\n"
                 "exits 2 sh -c 'slidengine convert a.yaml all --to yaml >all' 2>said\n"
                 "grep -c ^start all; slidengine convert all --to yaml >>all 2>said\n"
                 "grep -c ^start all; slidengine validate - --format yaml <all >>all 2>said\n"
                 "grep -c ^start all",
                 "2000\n4000\n8000\n");
}

static void endless_noise_ends_a_game_and_saves_it(void) {
    check_script(KEEPS "for noise in 'yes hello' 'cat /dev/zero'; do rm -f game.yaml\n"
                       "  { echo L U; $noise || :; } |\n"
                       "    exits 2 slidengine play easy.yaml -o game.yaml 2>&1 |\n"
                       "    grep -c 'rest is not read\\|^exit'; grep ^moves game.yaml\n"
                       "done",
                 "1\nmoves: L U\n1\nmoves: L U\n");
}

static void the_earlier_file_is_read_within_the_memory(void) {
    check_script(KEEPS ": >empty; { echo 'puzzle: fifteen'; echo 'start: 12/3.'; printf 'meta: ['\n"
                       "  seq -s , 400000; echo ' ]'; } >big\n"
                       "why() { keeps big 2 slidengine \"$@\" -o big --memory 16M\n"
                       "  sed -n 's/^big: .*since \\([^;]*\\);.*/\\1/p' said; }\n"
                       "why convert big --to yaml --force; why run easy.yaml empty\n"
                       "echo L | why play easy.yaml",
                 "the records that are too large for --memory would be lost\n"
                 "it may hold more puzzles than this run could give\n");
}

static void the_same_bytes_may_be_written_again(void) {
    check_script(KEEPS
                 "mkdir d; cp easy.yaml d\n"
                 "for _ in 1 2; do slidengine convert d --to json -o d/ --force 2>said; done\n"
                 "slidengine convert easy.yaml --goal snail --to grid -o g.txt; grep -c '#' g.txt\n"
                 "keeps g.txt 0 slidengine convert g.txt --to grid -o g.txt --force; ls d | xargs",
                 "1\neasy.json easy.yaml\n");
}

const test tests[] = {TEST(the_same_bytes_may_be_written_again),
                      TEST(a_part_of_an_input_never_replaces_it),
                      TEST(rewriting_in_place_drops_nothing),
                      TEST(one_input_is_not_converted_over_another),
                      TEST(a_failed_run_keeps_the_earlier_output),
                      TEST(a_run_replaces_its_own_log),
                      TEST(an_interrupted_run_is_saved_beside_the_earlier_log),
                      TEST(a_file_that_changes_during_a_run_stays),
                      TEST(resuming_keeps_what_a_person_added),
                      TEST(resuming_keeps_what_is_written_meanwhile),
                      TEST(a_checkpoint_takes_no_other_files_name),
                      TEST(a_second_game_keeps_the_first),
                      TEST(a_signal_saves_a_piped_game),
                      TEST(a_script_may_lock_the_output),
                      TEST(a_json_log_resumes_with_other_line_ends),
                      TEST(a_log_resumes_after_the_marker_of_a_documents_end),
                      TEST(results_are_not_read_as_input),
                      TEST(endless_noise_ends_a_game_and_saves_it),
                      TEST(the_earlier_file_is_read_within_the_memory),
                      {0}};
