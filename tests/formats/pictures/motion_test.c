/* Which piece goes where in a move, and the animations that are made from that. */
#include "core/game/game.h"
#include "formats/pictures/scene.h"
#include "tests/support/harness.h"

#include <math.h>

enum { WALK = 40, MOST_CELLS = 1024 };

static const char *const puzzles[] = {
    "{puzzle: fifteen, rules: {metric: line}, start: aaba/abba/aa.b, goal: aaaa/aaab/bbb.}",
    "{puzzle: coin-ends, rules: {group: 3}, start: xoxoxxo}",
    "{puzzle: coin-gap, rules: {reverse: true}, start: ..abab, goal: aabb..}",
    "{puzzle: coin-gap, rules: {margin: 4, group: 3}, start: abaab, goal: aaabb}",
    "{puzzle: coin-lattice, rules: {touch: 1}, start: ab/a., goal: aa/b.}",
    ("{puzzle: coin-lattice, rules: {lattice: triangular, motion: slide}, start: o.o.o./.o.x.o, "
     "goal: o.o.x./.o.o.o}"),
    "{puzzle: tile-graph, rules: {wrap: true}, start: aa./b#., goal: ab./a#.}",
    "{puzzle: tile-graph, rules: {edges: 1-2 2-3 3-1 3-4}, start: abc., goal: bac.}",
    "{puzzle: sixteen, start: aab/bab, goal: aaa/bbb}",
    "{puzzle: twiddle, rules: {block: 3}, start: aabb/abab/bbaa, goal: aaaa/aabb/bbbb}",
    "{puzzle: blocks, start: 'aa.*./a..../.#--b/....b', goal: '...../...../...../*....'}",
    "{puzzle: hop, start: TT.FF, goal: FF.TT}"};

/* Carrying out the shifts must give the board that the move gives. */
static void check_shifts(se_play *play, const se_look *look, se_move move) {
    se_label before[MOST_CELLS];
    se_label shifted[MOST_CELLS];
    se_label after[MOST_CELLS];
    se_motion motion = {0};
    se_frame frame = {0};
    se_error error;
    CHECK(se_play_trace(play, move, &motion) && se_play_make(play, move) &&
          se_play_widen(play, &frame, &error));
    se_play_seek(play, se_play_history(play).played - 1);
    CHECK(se_play_widen(play, &frame, &error) && frame.width * frame.height <= MOST_CELLS);
    se_play_draw(play, frame, before);
    se_play_draw(play, frame, shifted);
    se_play_seek(play, SIZE_MAX);
    se_play_draw(play, frame, after);
    for (size_t i = 0; i < motion.shift_count; i++) {
        shifted[se_cell_at(frame, motion.shifts[i].from)] = SE_EMPTY;
    }
    for (size_t i = 0; i < motion.shift_count; i++) {
        shifted[se_cell_at(frame, motion.shifts[i].to)] =
            before[se_cell_at(frame, motion.shifts[i].from)];
    }
    for (uint32_t cell = 0; cell < frame.width * frame.height; cell++) {
        CHECK(shifted[cell] == after[cell] ||
              (!se_is_piece(look, shifted[cell]) && !se_is_piece(look, after[cell])));
    }
    CHECK(motion.shift_count > 0);
    CHECK(!look->slides || look->pieces == SE_TILES || motion.gait == SE_GAIT_ROUTED);
    se_motion_clear(&motion);
}

/* Each track must take a piece that is there. Returns the pieces that are left at the end. */
static size_t check_animation(const se_game *game, const se_play *play) {
    se_result result;
    se_error error;
    se_play_result(play, &result);
    se_scene *scene = required(
        se_scene_new(&(se_report){.game = game, .result = &result}, SE_SCENE_FILM, &error));
    const se_animation *animation = &scene->animation;
    se_label *pieces = animation->start;
    CHECK_NUMBER(animation->moves.count, se_play_history(play).played);
    for (size_t number = 0; number < animation->moves.count; number++) {
        const se_slice slice = animation->moves.items[number].tracks;
        const se_track *tracks = animation->tracks.items + slice.first;
        for (const se_track *track = tracks; track < tracks + slice.count; track++) {
            if (track->from != SE_NO_CELL && CHECK_NUMBER(pieces[track->from], track->piece)) {
                pieces[track->from] = SE_EMPTY;
            }
        }
        for (const se_track *track = tracks; track < tracks + slice.count; track++) {
            if (track->to != SE_NO_CELL && CHECK_NUMBER(pieces[track->to], SE_EMPTY)) {
                pieces[track->to] = track->becomes;
            }
        }
    }
    size_t in_sight = 0;
    for (uint32_t cell = 0; cell < animation->cell_count; cell++) {
        in_sight += pieces[cell] != SE_EMPTY;
    }
    se_scene_free(scene);
    se_result_clear(&result);
    return in_sight;
}

static void shifts_and_animations_agree_with_the_boards(void) {
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++) {
        se_game *game = new_game(shared_engine(), "%s", puzzles[i]);
        se_play *play = required(se_play_new(game));
        const se_look look = se_game_look(game);
        size_t pieces = 0;
        for (int step = 0; step < WALK; step++) {
            const se_move_list *choices = se_play_choices(play);
            check_shifts(play, &look, choices->moves[random_below((uint32_t)choices->count)]);
            pieces = step == 0 ? check_animation(game, play) : pieces;
        }
        CHECK_NUMBER(check_animation(game, play), pieces);
        se_play_free(play);
        se_game_free(game);
    }
}

/* `wanted` gives each shift's cell and step, in brackets if it is not held, and then the route. */
static void check_motion(const char *puzzle, const char *word, se_gait gait, const char *wanted) {
    se_game *game = new_game(shared_engine(), "%s", puzzle);
    se_play *play = required(se_play_new(game));
    se_motion motion = {0};
    se_message got = {0};
    se_error error;
    if (CHECK(se_play_words(play, &(se_text){.text = word}, 1, &error))) {
        se_play_seek(play, 0);
        CHECK(se_play_trace(play, se_play_history(play).moves[0], &motion));
    }
    for (size_t i = 0; i < motion.shift_count; i++) {
        const se_shift shift = motion.shifts[i];
        se_say(&got, shift.is_held ? "%d,%d%+d%+d " : "(%d,%d%+d%+d) ", shift.from.x, shift.from.y,
               shift.step.x, shift.step.y);
    }
    for (size_t i = 1; i < motion.route_length; i++) {
        se_say(&got, ">%d,%d", motion.route[i].x, motion.route[i].y);
    }
    CHECK_TEXT(got.text, wanted);
    CHECK_NUMBER(motion.gait, gait);
    se_motion_clear(&motion);
    se_play_free(play);
    se_game_free(game);
}

static void like_pieces_are_told_apart(void) {
    check_motion("{puzzle: fifteen, rules: {metric: line}, start: aab., goal: .aab}", "R3",
                 SE_GAIT_STRAIGHT, "0,0+1+0 1,0+1+0 2,0+1+0 ");
    check_motion("{puzzle: hop, start: aa., goal: .aa}", "1>3", SE_GAIT_LIFTED, "0,0+2+0 ");
    check_motion("{puzzle: coin-ends, start: xxxo}", "2<<", SE_GAIT_LIFTED,
                 "(0,0+2+0) 1,0-1+0 2,0-1+0 ");
    check_motion("{puzzle: sixteen, start: aaa, goal: aaa}", "R1-", SE_GAIT_STRAIGHT,
                 "0,0-1+0 1,0-1+0 2,0-1+0 ");
    check_motion("{puzzle: twiddle, start: aa/aa, goal: aa/aa}", "r1c1-", SE_GAIT_TURNED,
                 "0,0+0+1 1,0-1+0 0,1+1+0 1,1+0-1 ");
}

static void routes_go_round_what_is_in_the_way(void) {
    check_motion("{puzzle: blocks, start: a-./..., goal: ..a/...}", "a:DRRU", SE_GAIT_ROUTED,
                 "0,0+2+0 >0,1>1,1>2,1>2,0");
    check_motion("{puzzle: coin-lattice, rules: {motion: slide, touch: 1}, start: oo, goal: oo}",
                 "r1c1>r1c3", SE_GAIT_ROUTED, "0,0+2+0 >0,-1>1,-1>2,-1>2,0");
}

/* The piece that is hopped over is taken, and the hopper becomes the goal's last label. */
static void capture(const se_puzzle *puzzle, void *position, se_move move) {
    se_label *cells = position;
    cells[se_step_from(move)] = cells[(se_step_from(move) + se_step_to(move)) / 2] = SE_EMPTY;
    cells[se_step_to(move)] = (se_label)(puzzle->label_count - 1);
}

static void an_animation_copes_with_pieces_that_come_and_go(void) {
    se_game *game = new_game(shared_engine(), "{puzzle: hop, start: aa.b, goal: aa.b}");
    se_plugin capturing = *game->plugin;
    capturing.move = capture;
    game->plugin = &capturing;
    se_play *play = required(se_play_new(game));
    CHECK(se_play_make(play, se_step(0, 2)));
    CHECK_NUMBER(check_animation(game, play), 2);
    se_play_free(play);
    se_game_free(game);
}

static void the_nodes_of_a_graph_keep_apart(void) {
    enum { NODES = 7 };
    static const char *const graphs[] = {"1-2 2-3 3-4 4-5 5-6 6-1 1-7 4-7", "1-2",
                                         "1-2 1-3 1-4 1-5 1-6 1-7"};
    for (size_t i = 0; i < sizeof graphs / sizeof *graphs; i++) {
        se_game *game = new_game(
            shared_engine(),
            "{puzzle: tile-graph, rules: {edges: %s}, start: 123456., goal: 123456.}", graphs[i]);
        se_site sites[NODES];
        se_lay_out(game, (se_frame){0, 0, NODES, 1}, se_game_puzzle(game)->start.cells, sites);
        for (int pair = 0; pair < NODES * NODES; pair++) {
            const se_point apart = se_point_minus(sites[pair / NODES].at, sites[pair % NODES].at);
            CHECK(pair / NODES == pair % NODES || fmax(fabs(apart.x), fabs(apart.y)) >= 1);
            CHECK(hypot(apart.x, apart.y) < 12);
        }
        se_game_free(game);
    }
}

const test tests[] = {TEST(shifts_and_animations_agree_with_the_boards),
                      TEST(like_pieces_are_told_apart),
                      TEST(routes_go_round_what_is_in_the_way),
                      TEST(an_animation_copes_with_pieces_that_come_and_go),
                      TEST(the_nodes_of_a_graph_keep_apart),
                      {0}};
