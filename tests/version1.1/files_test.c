/* The keys and formats that came with release 1.1 must still open. */
#include "tests/support/shell.h"

#define FROZEN "cp \"$SOURCE\"/tests/version1.1/files/* .; chmod u+w *\n"

/* The logs are what `run` wrote for puzzles.yaml, two of them with `assumed`. */
static void its_puzzles_and_logs_open_whole(void) {
    check_script(FROZEN "kept() { sed 's/,\"result\":.*//; s/}$//' \"$@\"; }\n"
                        "kept logs.jsonl >wanted\n"
                        "for file in logs.yaml logs.jsonl; do\n"
                        "  slidengine convert $file --to json | kept | diff wanted -\n"
                        "  slidengine validate $file 2>&1 | tail -n 1\n"
                        "done\n"
                        "slidengine run puzzles.yaml --format json | grep -o '\"length\":[0-9]*' |"
                        " cut -d : -f 2 | xargs",
                 "4 puzzles: 4 solved\n4 puzzles: 4 solved\n21 3 6 0\n");
}

static void its_scrambles_give_the_same_starts(void) {
    check_script(FROZEN "slidengine convert scrambles.txt --to json | tr -d '\"' |"
                        " sed 's/.*start://; s/,goal.*//'",
                 "[[1,2,3],[.,4,6],[7,5,8]]\n[[9,4,8,12],[10,1,2,3],[11,5,6,7]]\n"
                 "[[a,.,b],[c,.,.]]\n");
}

static void its_replay_link_holds_the_board_and_the_moves(void) {
    check_script(FROZEN "slidengine convert link.txt --to slidy", "1 2 3/0 4 6/7 5 8 LUL\n");
}

/* twsearch finds these lengths too. The last file is the last scramble, as `convert` wrote it under
 * turns: both. */
static void its_tws_files_keep_their_lengths(void) {
    check_script(FROZEN "slidengine run wheels.tws wheels.scr written.tws --format json 2>err |"
                        " grep -o '\"length\":[0-9]*' | cut -d : -f 2 | xargs",
                 "4 6 6 8\n");
}

/* The log is what `run` wrote for the same file. Its counts follow from the definitions. */
static void its_heuristics_and_weights_give_the_same_statistics(void) {
    check_script(FROZEN
                 "counts() { sed -E 's/\"(seconds|setup_seconds|peak_memory)\":[0-9.]+/\\1/g'; }\n"
                 "slidengine run compared.yaml --format json | counts >now\n"
                 "counts <compared.jsonl | diff - now\n"
                 "slidengine validate compared.jsonl | tail -n 1",
                 "3 puzzles: 3 solved\n");
}

/* The logs are what the three commands wrote. */
static void its_questions_get_the_same_answers(void) {
    check_script(FROZEN
                 "timeless() { sed -E 's/,\"stats\":[^}]*\\}//'; }\n"
                 "{ slidengine run asked.yaml --count --list 2 --format json\n"
                 "  slidengine explore asked.yaml --hardest --format json\n"
                 "  slidengine validate --against asked.yaml answer.txt --grade --format json\n"
                 "} | timeless >now\n"
                 "timeless <asked.jsonl | diff - now\n"
                 "slidengine validate --against asked.yaml answer.txt --format csv |"
                 " diff marks.csv -\n"
                 "slidengine validate asked.jsonl 2>err | tail -n 1",
                 "3 puzzles: 2 solved, 1 valid\n");
}

/* The logs are what `run` wrote for them. */
static void its_partial_goals_and_new_rules_keep_their_meaning(void) {
    check_script(FROZEN "kept() { sed 's/,\"result\":.*//; s/}$//' \"$@\"; }\n"
                        "kept goals.jsonl >wanted\n"
                        "slidengine convert goals.jsonl --to json | kept | diff wanted -\n"
                        "slidengine validate goals.jsonl 2>&1 | tail -n 1\n"
                        "slidengine run goals.yaml | grep -c 'as expected'",
                 "6 puzzles: 6 solved\n6\n");
}

/* It was saved a few units into the last iteration of the inverse puzzle. */
static void its_checkpoint_of_an_inverse_search_resumes(void) {
    check_script(FROZEN "slidengine run --board '8 7 6/. 4 1/2 5 3' --goal blank-first"
                        " --strategy optimal --checkpoint inverse.checkpoint 2>&1 |"
                        " grep -o 'at 31 moves, with.*\\|solved in.*'",
                 "at 31 moves, with 744 of 748 units left\nsolved in 31 moves, proved shortest\n");
}

/* The replies are what se_call() gave, less the text of a page. */
static void its_requests_get_the_same_replies(void) {
    check_script(
        FROZEN
        "timeless() { sed -E 's/,\"stats\":[^}]*\\}//; s/\"text\":\"<.*/\"text\":\"PAGE\"}/'; }\n"
        "while read -r request; do se_call \"$request\" || echo $? >>codes; done"
        " <requests.jsonl | timeless >now\n"
        "timeless <replies.jsonl | diff - now; cat codes",
        "2\n");
}

/* The logs are what `run` wrote for them. */
static void its_rewrite_rules_keep_their_meaning(void) {
    check_script(FROZEN "kept() { sed 's/,\"result\":.*//; s/}$//' \"$@\"; }\n"
                        "kept patterns.jsonl >wanted\n"
                        "slidengine convert patterns.jsonl --to json | kept | diff wanted -\n"
                        "slidengine validate patterns.jsonl 2>&1 | tail -n 1\n"
                        "slidengine run patterns.yaml | grep -c 'as expected'\n"
                        "slidengine convert patterns.txt --to json | grep -o '\"moves\":{[^}]*}'",
                 "3 puzzles: 3 solved\n3\n\"moves\":{\"slide\":\"$a . > . $a\"}\n");
}

/* The log is what `validate`, `run` and `generate` wrote. */
static void its_cycles_have_the_same_groups_solutions_and_deals(void) {
    check_script(FROZEN
                 "timeless() { sed -E 's/,\"stats\":[^}]*\\}//'; }\n"
                 "{ slidengine validate cycles.yaml --format json\n"
                 "  slidengine run cycles.yaml --format json\n"
                 "  slidengine generate --like cycles.yaml --seed 1 --count 2 --format json\n"
                 "} 2>err | timeless >now\n"
                 "timeless <cycles.jsonl | diff - now\n"
                 "slidengine validate cycles.jsonl 2>err | tail -n 1",
                 "6 puzzles: 2 solved, 4 valid\n");
}

/* The pack is what `convert` wrote for levels.yaml, and the progress what `play` kept of it. */
static void its_pack_and_progress_keep_their_meaning(void) {
    check_script(FROZEN
                 "exits 1 slidengine convert pack.json --to pack 2>said | diff pack.json -\n"
                 "slidengine convert pack.json --to json 2>said | grep -o '\"start.*\"rules' >now\n"
                 "slidengine convert levels.yaml --to json 2>said | grep -o '\"start.*\"rules' | "
                 "diff - now\n"
                 "mkdir slidengine; mv progress slidengine\n"
                 "echo levels | XDG_STATE_HOME=$PWD slidengine play pack.json | grep 'done'",
                 "level 2 of 5: Gates, done in 2 moves\nlevel 4 of 5, done in 2 moves\n2 of 5 "
                 "levels done\n");
}

/* The files are what generate wrote. */
static void its_seeds_give_the_same_levels(void) {
    check_script(FROZEN
                 "levels() { slidengine generate --like card.yaml --seed 1 \"$@\" 2>err; }\n"
                 "levels --new-layouts --graded --length 5..12 --count 3 | diff graded.yaml -\n"
                 "levels --hardest --count 2 --format json | diff hardest.jsonl -\n"
                 "slidengine convert graded.yaml --to yaml | diff graded.yaml -\n"
                 "slidengine run graded.yaml hardest.jsonl | grep -c 'as expected'",
                 "5\n");
}

const test tests[] = {TEST(its_seeds_give_the_same_levels),
                      TEST(its_pack_and_progress_keep_their_meaning),
                      TEST(its_cycles_have_the_same_groups_solutions_and_deals),
                      TEST(its_requests_get_the_same_replies),
                      TEST(its_checkpoint_of_an_inverse_search_resumes),
                      TEST(its_partial_goals_and_new_rules_keep_their_meaning),
                      TEST(its_heuristics_and_weights_give_the_same_statistics),
                      TEST(its_questions_get_the_same_answers),
                      TEST(its_rewrite_rules_keep_their_meaning),
                      TEST(its_puzzles_and_logs_open_whole),
                      TEST(its_tws_files_keep_their_lengths),
                      TEST(its_scrambles_give_the_same_starts),
                      TEST(its_replay_link_holds_the_board_and_the_moves),
                      {0}};
