/* The commands render and, with no terminal, play. */
#include "tests/support/shell.h"

#ifdef HAVE_GIFLIB
#include <gif_lib.h>
#endif

#define TWO_MOVES "{puzzle: fifteen, start: 1 2 3/4 5 6/. 7 8"

static void every_plugin_is_drawn(void) {
    static const char *const examples[] = {"coin-gap-tait",    "lattice-ring",
                                           "sixteen-stripes",  "tile-graph-theta",
                                           "twiddle-reversed", "pennant"};
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        describe_case("%s", examples[i]);
        CHECK_TEXT(
            shell("slidengine run $EXAMPLES/%s.yaml -j 1 -o log.yaml >/dev/null &&"
                  "slidengine render log.yaml --steps -o a.svg && grep -c 'solved in' a.svg &&"
                  "slidengine render log.yaml -o a.html && grep -c '\"keyframes\":' a.html",
                  examples[i]),
            "1\n1\nexit 0\n");
    }
    write_text("in.yaml", "{puzzle: hop, start: TT.FF, goal: FF.TT}");
    CHECK_CONTAINS(shell("slidengine render in.yaml --solve --steps -o a.svg && cat a.svg"),
                   "8 moves, proved shortest");
    CHECK_CONTAINS(shell("slidengine render in.yaml -o a.SVG && cat a.SVG"), ">goal</text>");
}

static void odd_boards_and_idle_moves_are_drawn(void) {
    static const char *const logs[] = {
        "{puzzle: fifteen, start: ., goal: .}",
        "{puzzle: fifteen, start: ./1/2, moves: U U}",
        "{puzzle: coin-ends, start: xox, moves: 2>> 1<< 1>>}",
        "{puzzle: coin-ends, rules: {group: 1}, start: x, moves: 1>>}",
        "{puzzle: coin-gap, rules: {margin: 900}, start: ab, goal: ab, moves: 1>-800}",
        "{puzzle: sixteen, start: 2/1, moves: R1+ C1- C1+}",
        "{puzzle: tile-graph, rules: {wrap: true}, start: 'a#.', goal: '.#a', moves: 1>3}",
        "{puzzle: tile-graph, rules: {edges: 1-2}, start: 'a#.', goal: '.#a'}",
        "{puzzle: tile-graph, start: '#', goal: '#'}",
        "{puzzle: blocks, start: a.a., goal: .z.z, moves: 'a:RL a:R'}"};
    for (size_t i = 0; i < sizeof logs / sizeof *logs; i++) {
        describe_case("%s", logs[i]);
        write_text("in.yaml", logs[i]);
        CHECK_TEXT(shell("for name in a.svg a.html; do slidengine render in.yaml --steps -o $name "
                         "2>notes || cat notes; done; grep -c '[0-9]\\{12\\}' a.svg a.html"),
                   "a.svg:0\na.html:0\nexit 1\n");
    }
}

static void names_and_labels_stay_text(void) {
    write_text("in.yaml", "puzzle: blocks\nname: \"</title><script>\\e&{{tracks}}\"\n"
                          "start: <b>'猫 .\ngoal: . <b>'猫\n");
    for (int is_page = 0; is_page <= 1; is_page++) {
        const char *name = is_page ? "a.html" : "a.svg";
        const char *picture =
            shell("slidengine render in.yaml --solve -o %s && cat %s", name, name);
        CHECK_CONTAINS(picture, "&#60;/title&#62;&#60;script&#62;\uFFFD&#38;{{tracks}}<");
        CHECK_CONTAINS(picture, ">&#60;b&#62;&#39;猫</text>");
        CHECK(strstr(picture, "<b>") == NULL && strchr(picture, '\033') == NULL);
    }
}

static void mistakes_leave_no_picture(void) {
    static const char *const cases[][2] = {
        {"in.yaml", "no picture is named"},
        {"in.yaml -o bad.scene", "ends with .svg, .png, .pdf, .gif or .html\nexit 2"},
        {"in.yaml -o bad.svg --picture scene", "only a request gets a player's data"},
        {"in.yaml -o bad.jpg", "ends with .svg, .png, .pdf, .gif or .html\nexit 2"},
        {"in.yaml in.yaml -o bad.svg", "name one puzzle file, not several\nexit 2"},
        {"in.yaml --time 1 -o bad.svg", "add --solve\nexit 2"},
        {"in.yaml --pick 2 -o bad.svg", "there is only 1 puzzle here"},
        {"in.yaml -o bad/a.svg", "cannot write it: No such file or directory\nexit 2"},
        {"in.yaml -o bad.svg",
         "move 3 (L): there is no tile right of the blank to slide left\nexit 1"}};
    write_text("in.yaml", TWO_MOVES ", moves: L L L}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        describe_case("%s", cases[i][0]);
        const char *solve = strstr(cases[i][0], "bad/") != NULL ? "--solve" : "";
        CHECK_CONTAINS(shell("slidengine render %s %s", cases[i][0], solve), cases[i][1]);
        CHECK_TEXT(shell("ls | grep -c ^bad"), "0\nexit 1\n");
    }
    write_text("in.yaml", "{puzzle: fifteen, start: 2 1/3 .}");
    CHECK_CONTAINS(
        shell("slidengine render in.yaml --solve -o a.svg; echo $?; grep -c unsolv a.svg"),
        "\n1\n1\nexit 0");
}

static void cairo_is_loaded_only_when_it_is_needed(void) {
    write_text("in.yaml", TWO_MOVES ", moves: L L}");
    CHECK_TEXT(shell("LD_DEBUG=libs slidengine run in.yaml 2>&1 | grep -c 'cairo\\|curses'"),
               "0\nexit 1\n");
    CHECK_CONTAINS(shell("echo '{puzzle: painter, start: a}' | slidengine run -"),
                   "unknown puzzle");
    if (!has_module("painter")) {
        CHECK_CONTAINS(shell("slidengine render in.yaml -o a.png"), "needs cairo");
        return;
    }
    CHECK_TEXT(shell("slidengine render in.yaml -o a.png && head -c 4 a.png | tail -c 3"),
               "PNGexit 0\n");
    CHECK_TEXT(
        shell("slidengine render in.yaml --steps -o a.pdf && head -c 4 a.pdf && tail -n 1 a.pdf"),
        "%PDF%%EOF\nexit 0\n");
    CHECK_CONTAINS(shell("ln -s /dev/full full.png && slidengine render in.yaml -o full.png"),
                   "cannot write it");
}

#ifdef HAVE_GIFLIB
/* Each move takes six frames. */
static void a_gif_holds_only_what_changes(void) {
    write_text("in.yaml", TWO_MOVES ", moves: L L}");
    if (!has_module("painter")) {
        CHECK_CONTAINS(shell("slidengine render in.yaml -o a.gif"), "needs cairo");
        return;
    }
    CHECK_TEXT(shell("slidengine render in.yaml -o a.gif"), "exit 0\n");
    char *path = format_text("%s/a.gif", scratch_folder());
    int error = 0;
    GifFileType *gif = required(DGifOpenFileName(path, &error));
    if (CHECK_NUMBER(DGifSlurp(gif), GIF_OK) && CHECK_NUMBER(gif->ImageCount, 13)) {
        const GifColorType paper = gif->SColorMap->Colors[gif->SavedImages[0].RasterBits[0]];
        CHECK_NUMBER(paper.Red & paper.Green & paper.Blue, 0xFF);
        for (int frame = 2; frame <= 6; frame++) {
            const GifImageDesc *box = &gif->SavedImages[frame].ImageDesc;
            CHECK(box->Height > 50 && box->Height < 80 && box->Width < 120);
            CHECK(frame == 2 || box->Left < gif->SavedImages[frame - 1].ImageDesc.Left);
        }
    }
    DGifCloseFile(gif, &error);
    free(path);
}
#endif

static void play_reads_moves_as_text(void) {
    write_text("in.yaml", TWO_MOVES "}");
    CHECK_TEXT(
        shell("printf 'L\\nU L\\nundo redo hint\\nL\\n' | slidengine play in.yaml -o game.yaml"
              " | tail -n +9"),
        "-:2:1: move 2 (U): there is no tile below the blank to slide up\n"
        "after move 1\n  1 2 3\n  4 5 6\n  7 . 8\nhint: L (1 move to go)\n"
        "after move 1\n  1 2 3\n  4 5 6\n  7 . 8\nafter move 2\n  1 2 3\n  4 5 6\n  7 8 .\n"
        "saved as game.yaml\nsolved in 2 moves\nexit 0\n");
    CHECK_CONTAINS(shell("echo undo quit redo | slidengine play game.yaml"),
                   "unsolved after 1 move\nexit 1");
    CHECK_CONTAINS(shell("for i in 1 2; do echo save | slidengine play in.yaml; done"),
                   "saved as in-2.saved.yaml");
    CHECK_CONTAINS(shell("slidengine play in.yaml -o in.yaml"), "would replace this input");
    CHECK_CONTAINS(shell("printf '\\033[2J' | slidengine play in.yaml"), "\\x1b");
}

/* An arrow is four paths. A run that is turned round has one, and a cycle one for each piece. */
static void each_piece_of_a_cycle_in_a_row_has_its_arrow(void) {
    check_script("paths() {\n"
                 "  echo \"{puzzle: cycles, start: abcde, rules: {moves: {A: $1}}, moves: A}\" |"
                 " slidengine render - --steps -o $2.svg 2>err\n"
                 "  grep -o '<path' $2.svg | wc -l\n"
                 "}\n"
                 "echo $((($(paths '(1 2 3 4)' cycle) - $(paths '(1 4)(2 3)' run)) / 4 + 1))",
                 "4\n");
}

const test tests[] = {TEST(each_piece_of_a_cycle_in_a_row_has_its_arrow),
                      TEST(every_plugin_is_drawn),
                      TEST(odd_boards_and_idle_moves_are_drawn),
                      TEST(names_and_labels_stay_text),
                      TEST(mistakes_leave_no_picture),
                      TEST(cairo_is_loaded_only_when_it_is_needed),
#ifdef HAVE_GIFLIB
                      TEST(a_gif_holds_only_what_changes),
#endif
                      TEST(play_reads_moves_as_text),
                      {0}};
