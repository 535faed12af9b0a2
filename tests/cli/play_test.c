/* The full-screen game, through tmux. */
#include "tests/cli/tmux.h"

#include <signal.h>

#define PLAIN "LC_ALL=C NO_COLOR=1"
#define TWO_MOVES "{puzzle: fifteen, start: 1 2 3/4 5 6/. 7 8}"

static void start_with(const char *settings, const char *puzzle) {
    write_text("in.yaml", puzzle);
    start_game(settings, "in.yaml -j 1");
}

static void quit(void) {
    press("q");
    check_ending(0);
}

static void arrows_slide_tiles_and_history_goes_both_ways(void) {
    start_with(PLAIN, TWO_MOVES);
    AWAIT("moves 0   optimum 2");
    press("Right Up Left");
    AWAIT("| 7 |  .  | 8 |");
    press("Left");
    AWAIT("Solved in 2 moves, the fewest possible!");
    press("u u u");
    AWAIT("nothing to undo");
    AWAIT("  .  | 7 || 8 |");
    press("r");
    AWAIT("moves 1");
    press("Down r");
    AWAIT("nothing to redo");
    press("n : L 2 Enter");
    AWAIT("Solved in 2");
    press(": L Enter");
    AWAIT("there is no tile right of the blank");
    quit();
}

static void repeated_arrows_are_one_move_of_the_line_metric(void) {
    start_with(PLAIN, "{puzzle: fifteen, rules: {metric: line}, start: 1 2 3/4 5 6/. 7 8}");
    press("Left Left");
    AWAIT("Solved in 1 move");
    quit();
}

static void the_cursor_picks_pieces_up_and_puts_them_down(void) {
    start_with(PLAIN, "{puzzle: blocks, start: a../#../..., goal: .../.../a..}");
    press("Enter Right Down Down Left");
    AWAIT("a:RDDL: Enter makes it");
    press("Enter");
    AWAIT("Solved in 1 move");
    quit();

    start_with(PLAIN, "{puzzle: sixteen, start: 2 3 1/4 5 6}");
    press("S-Right");
    AWAIT("Solved in 1 move");
    quit();

    start_with(PLAIN, "{puzzle: hop, start: ab., goal: .ba}");
    press("Tab Tab Enter");
    AWAIT("Solved in 1 move");
    quit();
}

static void the_mouse_clicks_and_drags(void) {
    start_with(PLAIN, "{puzzle: twiddle, start: 2 4/1 3}");
    use_button(true, "| 1 |", 2, 0);
    use_button(false, "| 4 |", -3, 3);
    AWAIT("|<1>|");
    use_button(true, "| 2*|", 2, 0);
    AWAIT("Solved in 1 move");
    use_button(false, "twiddle", 0, 0);
    press("u");
    AWAIT("moves 0");
    use_button(true, "| 4 |", 2, 0);
    AWAIT("|<4>|");
    use_button(false, "| 3*|", 2, 0);
    AWAIT("Solved in 1 move");
    quit();

    /* Both clicks arrive at once. */
    start_with(PLAIN, "{puzzle: twiddle, start: 2 4/1 3}");
    press("-l '\033[<0;33;13M\033[<0;33;13m\033[<0;33;10M\033[<0;33;10m'");
    AWAIT("Solved in 1 move");
    quit();
}

static void bound_keys_and_clicks_make_moves(void) {
    start_with(PLAIN, "{puzzle: crates, start: '@$x./.$../.x..'}");
    AWAIT("arrows move");
    press("Up Right");
    AWAIT("|[@]|| * |");
    AWAIT("+-x-+");
    use_button(true, "| $ |", 2, 0);
    AWAIT("Solved in 2 moves");
    quit();

    start_with(PLAIN, TWO_MOVES);
    press("L L");
    AWAIT("Solved in 2 moves");
    quit();
}

static void hints_lead_to_the_goal(void) {
    start_game(PLAIN, "$EXAMPLES/lattice-ring.yaml -j 1");
    press("h");
    AWAIT("(3 moves to go); h makes it");
    press("h h");
    AWAIT("(2 moves to go)");
    press("Enter h h");
    AWAIT("Solved in 3 moves, the fewest possible");
    quit();

    start_with(PLAIN, "{puzzle: fifteen, start: 2 1/3 .}");
    AWAIT("moves 0   unsolvable");
    press("Right h");
    AWAIT("no hint: ");
    quit();
}

static void a_slow_hint_does_not_hold_up_the_game(void) {
    write_text("in.yaml", "{puzzle: sixteen, start: 23 1 12 6 16/2 20 10 21 18/14 13 17 19 22/"
                          "25 15 24 3 7/4 8 5 9 11/26 30 29 27 28}");
    start_game(PLAIN, "in.yaml --time 1h --memory 100M -j 1");
    press("h");
    AWAIT("looking for a hint");
    press("S-Right");
    AWAIT("moves 1   optimum ...");
    quit();
}

static void it_survives_any_size(void) {
    start_with(PLAIN, TWO_MOVES);
    tmux("resize-window -x 30 -y 8");
    AWAIT(". 7 8");
    tmux("resize-window -x 2 -y 2");
    press("Left g g '?' '?'");
    tmux("resize-window -x 100 -y 30");
    AWAIT("| 7 |  .  | 8 |");
    quit();
}

static void a_saved_game_is_a_log_and_resumes(void) {
    start_with(PLAIN, TWO_MOVES);
    press("Left s");
    AWAIT("saved as in.saved.yaml");
    quit();
    CHECK_CONTAINS(shell("slidengine validate in.saved.yaml"), "incomplete");

    start_game(PLAIN, "in.saved.yaml -j 1");
    AWAIT("moves 1   optimum 2");
    press("Left s");
    AWAIT("saved as in.saved.yaml");
    quit();
    CHECK_CONTAINS(shell("slidengine validate in.saved.yaml"), "solved in 2 moves");
}

static void signals_restore_the_terminal_and_keep_the_log(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    write_text("in.yaml", TWO_MOVES);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        start_game(PLAIN, "in.yaml -o kept.yaml -j 1");
        press("Left");
        AWAIT("moves 1");
        shell("kill -%d $(cat pid)", signals[i]);
        check_ending(128 + signals[i]);
        CHECK_CONTAINS(shell("cat kept.yaml && rm kept.yaml"), "moves: L\n");
    }
    shell("rm -f in.saved.yaml");
    start_game(PLAIN, "in.yaml -j 1");
    press("Left");
    AWAIT("moves 1");
    shell("kill -TERM $(cat pid)");
    check_ending(128 + SIGTERM);
    CHECK_CONTAINS(shell("cat in.saved.yaml"), "moves: L\n");

    start_game(PLAIN, "in.yaml -j 1");
    shell("kill -ABRT $(cat pid)");
    check_ending(128 + SIGABRT);
}

static void colour_and_characters_suit_the_terminal(void) {
    static const char puzzle[] = "{puzzle: fifteen, name: \"a\\e[31mb\", start: 猫 x/. y, "
                                 "goal: 猫 x/y .}";
    start_with("", puzzle);
    AWAIT("a\\x1b[31mb");
    CHECK_CONTAINS(tmux("capture-pane -p -e"), "[48;5;");
    quit();

    start_with("NO_COLOR=1", puzzle);
    AWAIT("│ 猫 ││  x │");
    AWAIT("└────┘└────┘");
    const char *screen = tmux("capture-pane -p -e");
    CHECK(strstr(screen, "[38;") == NULL && strstr(screen, "[48;") == NULL);
    quit();

    start_with("LC_ALL=C", puzzle);
    AWAIT("| \\u732b ||    x   |");
    CHECK_TEXT(tmux("capture-pane -p | LC_ALL=C tr -d '\\n -~'"), "exit 0\n");
    quit();
}

static void a_collection_is_played_level_after_level(void) {
    write_text("levels.yaml", "{puzzle: fifteen, name: One, start: 12/.3}\n---\n"
                              "{puzzle: fifteen, name: Two, start: 1./32}\n---\n"
                              "{puzzle: blocks, name: Three, start: '*..', goal: ..*}\n");
    start_game(PLAIN, "levels.yaml -j 1");
    AWAIT("1/3  One");
    press("Left");
    AWAIT("Enter goes to the next level");
    press("Enter");
    AWAIT("2/3  Two");
    press("[");
    AWAIT("your best 1");
    press("= Right Right");
    AWAIT("1 in 1         2 -       [    3 -");
    press("Enter");
    AWAIT("3/3  Three");
    quit();

    start_game(PLAIN, "levels.yaml -j 1");
    AWAIT("2/3  Two");
    quit();
}

const test tests[] = {TEST(a_collection_is_played_level_after_level),
                      TEST(arrows_slide_tiles_and_history_goes_both_ways),
                      TEST(repeated_arrows_are_one_move_of_the_line_metric),
                      TEST(the_cursor_picks_pieces_up_and_puts_them_down),
                      TEST(the_mouse_clicks_and_drags),
                      TEST(bound_keys_and_clicks_make_moves),
                      TEST(hints_lead_to_the_goal),
                      TEST(a_slow_hint_does_not_hold_up_the_game),
                      TEST(it_survives_any_size),
                      TEST(a_saved_game_is_a_log_and_resumes),
                      TEST(signals_restore_the_terminal_and_keep_the_log),
                      TEST(colour_and_characters_suit_the_terminal),
                      {0}};
