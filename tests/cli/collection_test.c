/* render on a collection, and play through one with no terminal. */
#include "tests/support/shell.h"

#define THREE                                                                                      \
    "printf '%s\\n---\\n' '{puzzle: fifteen, name: ../Één <b>, start: 123/456/7.8}'"             \
    " '{puzzle: fifteen, start: 123/456/.78}' '{puzzle: blocks, name: Last, start: \"*..\", "      \
    "goal: ..*}' >three\n"                                                                         \
    "export XDG_STATE_HOME=\"$PWD/state\"\n"                                                       \
    "play() { echo \"$1\" | slidengine play \"${2:-three}\" $3 $4 | grep 'level\\|solved'; }\n"

static void each_puzzle_gets_a_picture(void) {
    check_script(
        THREE
        "slidengine render three --bare --pixels 64x32 -o a/b/; ls a/b\n"
        "grep -c 'goal\\|start\\|<rect' a/b/* | cut -d : -f 2 | xargs\n"
        "grep -o 'width=\"64\" height=\"32\"' a/b/002.svg\n"
        "slidengine render three --bare --pixels 64x32 -o a/b\n"
        "echo mine >a/b/002.svg; exits 2 slidengine render three --bare --pixels 64x32 -o a/b "
        "2>said\n"
        "cat a/b/002.svg; grep -o '002.svg: it is left' said\n"
        "slidengine render three -o a/b --force; grep -c '>goal<' a/b/002.svg\n"
        "yes '1 2/0 3' | head -n 1000 | slidengine render - --from slidy --bare -o many/ 2>said\n"
        "ls many | sed -n '1p;$p'",
        "001-n-b.svg\n002.svg\n003-last.svg\n0 0 0\nwidth=\"64\" height=\"32\"\nmine\n002.svg: it "
        "is left\n1\n0001.svg\n1000.svg\n");
}

static void a_contact_sheet_has_them_all(void) {
    check_script(
        THREE "slidengine render three -o a.svg; grep -o '>[123]\\. [^<]*\\|3 puzzles' a.svg\n"
              "slidengine render three --bare -o a.svg; grep -o 'viewBox=\"[^\"]*' a.svg\n"
              "sed 's/.78/.77x/' three >bad; exits 2 slidengine render bad -o b.svg 2>said; grep "
              "-c Last b.svg\n"
              "slidengine render three --pick 3 --size 99x99 -o a.svg 2>&1 | grep -o -e --pixels\n"
              "exits 2 slidengine render three --pixels 99 -o a.html 2>said\n"
              "se_call '{\"command\": \"render\", \"arguments\": [\"three\"], \"options\": "
              "{\"each\": true}}' | grep -c '<svg'",
        "3 puzzles\n>1. ../Één &#60;b&#62;\n>3. Last\nviewBox=\"0 0 320 320\n1\n--pixels\n3\n");
}

static void cairo_draws_thumbnails_of_a_size_and_booklets(void) {
    if (!has_module("painter")) {
        CHECK_CONTAINS(shell("slidengine render $EXAMPLES/klotski.yaml --picture png -o a/"),
                       "cairo");
        return;
    }
    check_script(THREE "slidengine render three --bare --picture png --pixels 200 -o a/\n"
                       "od -An -tu1 -j 16 -N 10 a/003-last.png | xargs",
                 "0 0 0 200 0 0 0 80 8 6\n");
    check_script(THREE "slidengine render three -o a.pdf --time 5; head -c 5 a.pdf", "%PDF-");
}

static void play_goes_on_and_remembers(void) {
    check_script(THREE "cp three before; play 'R L L'\n"
                       "play 'L L'; play 'levels *:RR'; cmp three before\n"
                       "play L three --pick 1 >said; cut -d ' ' -f 2 state/slidengine/progress | "
                       "xargs; ls state/slidengine",
                 "level 1 of 3: ../Één <b>\nsolved in 3 moves\nlevel 2 of 3\n1 of 3 levels done\n"
                 "level 2 of 3\nsolved in 2 moves\nlevel 3 of 3: Last\n2 of 3 levels done\n"
                 "level 3 of 3: Last\nlevel 1 of 3: ../Één <b>, done in 3 moves\nlevel 2 of 3, "
                 "done in 2 moves\n"
                 "level 3 of 3: Last\nsolved in 1 move\n3 of 3 levels done\n2 1 1\nprogress\n");
}

static void progress_follows_the_level_and_a_solution_is_not_played(void) {
    check_script(
        THREE "mkdir -p state/slidengine; printf 'a note' >state/slidengine/progress\n"
              "play 'next next *:RR' >said; head -n 1 state/slidengine/progress\n"
              "slidengine convert three --sort --to pack -o pack.json 2>said\n"
              "play levels pack.json | sed 's/:.*,//' | grep 'done'\n"
              "echo | exits 1 slidengine play pack.json -o log.yaml | tail -n 1\n"
              "echo L | XDG_STATE_HOME=\"$PWD/three\" exits 2 slidengine play pack.json 2>&1 | "
              "grep -c 'cannot be kept'",
        "a note\nlevel 2 of 3 done in 1 move\n1 of 3 levels done\nunsolved after 0 moves\n2\n");
}

const test tests[] = {TEST(each_puzzle_gets_a_picture),
                      TEST(a_contact_sheet_has_them_all),
                      TEST(cairo_draws_thumbnails_of_a_size_and_booklets),
                      TEST(play_goes_on_and_remembers),
                      TEST(progress_follows_the_level_and_a_solution_is_not_played),
                      {0}};
