/* At no moment of any move does a piece overlap another or leave the board. This measures the
 * shapes that are drawn, and shares no geometry with the code that plans the tracks. */
#include "formats/pictures/scene.h"
#include "tests/support/files.h"
#include "tests/support/harness.h"

#include <glob.h>
#include <stdlib.h>

#define EXAMPLES_FOLDER SOURCE_FOLDER "/examples"

enum { MOMENTS = 47, WALK = 24, MOST_CORNERS = 160, MOST_PIECES = 128, DISC_CORNERS = 24 };

/* Closed polygons, each of which ends where it began. NAN comes between two. */
typedef struct outline {
    se_point corners[MOST_CORNERS];
    size_t count;
    se_area box;
} outline;

typedef struct findings {
    size_t overlaps;
    size_t escapes;
    size_t jolts; /* tracks that do not begin or end with the piece at rest in its cell */
    size_t fades; /* tracks by which a piece shrinks away */
    double least_scale;
} findings;

static void add_corner(outline *self, se_keyframe pose, se_point origin, se_point corner) {
    const double angle = pose.turn * M_PI_2;
    const se_point turned = {corner.x * cos(angle) - corner.y * sin(angle),
                             corner.x * sin(angle) + corner.y * cos(angle)};
    const se_point at =
        se_point_plus(pose.at, se_point_times(se_point_plus(origin, turned), pose.scale));
    required(self->count < MOST_CORNERS ? self : NULL);
    self->box = self->count == 0 ? (se_area){at, at} : se_area_with(self->box, at);
    self->corners[self->count++] = at;
}

static void trace(outline *self, const se_scene *scene, const se_shape *shape, se_keyframe pose) {
    self->count = 0;
    for (int i = 0; shape->kind == SE_SHAPE_DISC && i <= DISC_CORNERS; i++) {
        const double angle = 2 * M_PI * (i % DISC_CORNERS) / DISC_CORNERS;
        add_corner(self, pose, shape->at,
                   (se_point){shape->size * cos(angle), shape->size * sin(angle)});
    }
    se_point first = {0, 0};
    for (size_t i = 0; i < shape->segments.count; i++) {
        const se_segment *segment = &scene->segments.items[shape->segments.first + i];
        first = segment->verb == SE_MOVE_TO ? segment->to : first;
        if (segment->verb == SE_CURVE_TO) {
            const se_point chord = se_point_between(segment[-1].to, segment->to, 0.5);
            add_corner(self, pose, shape->at, se_point_between(chord, segment->control, 0.5));
        }
        add_corner(self, pose, shape->at, segment->verb == SE_CLOSE_PATH ? first : segment->to);
        if (segment->verb == SE_CLOSE_PATH) {
            add_corner(self, pose, shape->at, (se_point){NAN, NAN});
        }
    }
}

static bool holds(const outline *self, se_point at) {
    bool is_inside = false;
    for (const se_point *a = self->corners; a + 1 < self->corners + self->count; a++) {
        const se_point *b = a + 1;
        is_inside ^= (a->y > at.y) != (b->y > at.y) &&
                     at.x < a->x + (b->x - a->x) * (at.y - a->y) / (b->y - a->y);
    }
    return is_inside;
}

/* Tries each corner, and the middle of each side. */
static bool has_point(const outline *self, const outline *other, bool is_inside) {
    for (size_t i = 0; i + 2 < 2 * self->count; i++) {
        const se_point at = se_point_between(self->corners[i / 2], self->corners[(i + 1) / 2], 0.5);
        if (!isnan(at.x) && holds(other, at) == is_inside) {
            return true;
        }
    }
    return false;
}

static bool overlap(const outline *a, const outline *b) {
    return a->box.least.x < b->box.most.x && b->box.least.x < a->box.most.x &&
           a->box.least.y < b->box.most.y && b->box.least.y < a->box.most.y &&
           (has_point(a, b, true) || has_point(b, a, true));
}

/* A piece's first two shapes, its edge and its face, cover all the others. */
typedef struct piece {
    outline parts[2];
} piece;

static void trace_piece(piece *self, const se_scene *scene, se_label label, se_keyframe pose) {
    const se_slice shapes = scene->figures.items[scene->animation.looks[label].figure];
    pose.scale *= scene->animation.piece_scale;
    trace(&self->parts[0], scene, &scene->shapes.items[shapes.first], pose);
    trace(&self->parts[1], scene, &scene->shapes.items[shapes.first + 1], pose);
}

static bool is_within(se_area inner, se_area outer) {
    return inner.least.x >= outer.least.x && inner.least.y >= outer.least.y &&
           inner.most.x <= outer.most.x && inner.most.y <= outer.most.y;
}

typedef struct survey {
    const se_scene *scene;
    bool wraps;
    outline board;
    piece pieces[MOST_PIECES];
    size_t standing;
    findings found;
} survey;

/* Only on a torus may the window cut a piece. */
static void look_at_moment(survey *self, const se_track *tracks, size_t count, double time) {
    const se_animation *animation = &self->scene->animation;
    piece *next = self->pieces + self->standing;
    for (const se_track *track = tracks; track < tracks + count; track++) {
        const se_keyframe pose = se_track_at(animation, track, time);
        if (track->from != SE_NO_CELL && track->to != SE_NO_CELL) {
            self->found.least_scale = fmin(self->found.least_scale, pose.scale);
        }
        if (pose.scale <= 0) {
            continue;
        }
        trace_piece(required(next < self->pieces + MOST_PIECES ? next : NULL), self->scene,
                    track->piece, pose);
        for (const outline *part = next->parts; part < next->parts + 2; part++) {
            self->found.escapes += !self->wraps && (!is_within(part->box, animation->window) ||
                                                    has_point(part, &self->board, false));
            for (const piece *other = self->pieces; other < next; other++) {
                self->found.overlaps +=
                    overlap(part, &other->parts[0]) || overlap(part, &other->parts[1]);
            }
        }
        next++;
    }
}

static bool is_at_rest(const se_animation *animation, const se_track *track, double time) {
    const uint32_t cell = time == 0 ? track->from : track->to;
    const se_keyframe pose = se_track_at(animation, track, time);
    return cell == SE_NO_CELL ||
           (pose.scale > 0.95 &&
            se_norm(se_point_minus(pose.at, animation->sites[cell].at)) < 1e-6);
}

static void look_at_move(survey *self, se_label *cells, const se_track *tracks, size_t count) {
    const se_animation *animation = &self->scene->animation;
    for (const se_track *track = tracks; track < tracks + count; track++) {
        self->found.jolts += !is_at_rest(animation, track, 0) || !is_at_rest(animation, track, 1);
        self->found.fades += se_track_at(animation, track, 1).scale == 0;
        if (track->from != SE_NO_CELL) {
            cells[track->from] = SE_EMPTY;
        }
    }
    self->standing = 0;
    for (uint32_t cell = 0; cell < animation->cell_count; cell++) {
        if (cells[cell] != SE_EMPTY) {
            trace_piece(
                required(self->standing < MOST_PIECES ? self->pieces + self->standing : NULL),
                self->scene, cells[cell],
                (se_keyframe){.at = animation->sites[cell].at, .scale = 1});
            self->standing++;
        }
    }
    for (int moment = 0; moment <= MOMENTS; moment++) {
        look_at_moment(self, tracks, count, (double)moment / MOMENTS);
    }
    for (const se_track *track = tracks; track < tracks + count; track++) {
        if (track->to != SE_NO_CELL) {
            cells[track->to] = track->becomes;
        }
    }
}

/* `spoil`, unless it is NULL, first changes every keyframe. */
static findings look_at(const se_game *game, const se_result *result,
                        void (*spoil)(se_keyframe *keyframe)) {
    se_error error;
    se_scene *scene =
        required(se_scene_new(&(se_report){.game = game, .result = result}, SE_SCENE_FILM, &error));
    const se_animation *animation = &scene->animation;
    survey *self = required(calloc(1, sizeof *self));
    self->scene = scene;
    self->wraps = se_game_look(game).geometry == SE_TORUS;
    self->found.least_scale = 1;
    for (size_t i = 0; spoil != NULL && i < animation->keyframes.count; i++) {
        spoil(&animation->keyframes.items[i]);
    }
    if (result->length > 0) {
        /* A table, or the floor of a tray without its rim and walls. */
        const se_shape *floor =
            scene->shapes.items + scene->figures.items[animation->floor_figure].first;
        floor += floor->role != NULL && strcmp(floor->role, "se-wall") == 0;
        trace(&self->board, scene, floor, (se_keyframe){.scale = 1});
        CHECK(is_within(animation->window, self->board.box) || !self->wraps);
    }
    for (size_t number = 0; number < animation->moves.count; number++) {
        const se_slice tracks = animation->moves.items[number].tracks;
        look_at_move(self, animation->start, animation->tracks.items + tracks.first, tracks.count);
    }
    const findings found = self->found;
    free(self);
    se_scene_free(scene);
    return found;
}

static findings check_moves(const se_game *game, se_result result) {
    const findings found = look_at(game, &result, NULL);
    CHECK_NUMBER(found.overlaps, 0);
    CHECK_NUMBER(found.escapes, 0);
    CHECK_NUMBER(found.jolts, 0);
    se_result_clear(&result);
    return found;
}

static se_result random_walk(const se_game *game) {
    se_play *play = required(se_play_new(game));
    se_result result;
    for (int step = 0; step < WALK; step++) {
        const se_move_list *choices = required((void *)se_play_choices(play));
        if (choices->count > 0) {
            CHECK(se_play_make(play, choices->moves[random_below((uint32_t)choices->count)]));
        }
    }
    se_play_result(play, &result);
    se_play_free(play);
    return result;
}

static se_game *open_example(const char *path) {
    size_t length = 0;
    char *text = required(read_file(path, &length));
    se_game *game = new_game(shared_engine(), "%s", text);
    free(text);
    describe_case("%s", path);
    return game;
}

static void every_example_is_clear_on_its_solution_and_at_random(void) {
    glob_t paths;
    CHECK(glob(EXAMPLES_FOLDER "/*.yaml", 0, NULL, &paths) == 0 && paths.gl_pathc > 30);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        se_game *game = open_example(paths.gl_pathv[i]);
        (void)check_moves(game, solve_with(game, "fast"));
        (void)check_moves(game, random_walk(game));
        se_game_free(game);
    }
    globfree(&paths);
}

static void other_rules_and_other_plugins_are_clear(void) {
    static const char *const puzzles[] = {
        "{puzzle: fifteen, rules: {metric: line}, start: aaba/abba/aa.b, goal: aaaa/aaab/bbb.}",
        "{puzzle: coin-ends, rules: {group: 3}, start: xoxoxxo}",
        "{puzzle: coin-ends, rules: {group: 1}, start: xoxo}",
        "{puzzle: coin-gap, rules: {reverse: true, group: 3, margin: 4}, start: abaab, goal: "
        "aaabb}",
        "{puzzle: coin-gap, rules: {reverse: true, group: 4}, start: ....abab, goal: aabb....}",
        "{puzzle: coin-lattice, rules: {touch: 1}, start: aaa/aba/aaa, goal: baa/aaa/aaa}",
        "{puzzle: coin-lattice, rules: {touch: 1, motion: slide}, start: aab/a.., goal: aab/..a}",
        "{puzzle: coin-lattice, rules: {lattice: triangular}, start: o.o.o./.o.x.o, goal: "
        "o.o.x./.o.o.o}",
        "{puzzle: tile-graph, rules: {wrap: true}, start: aa./b#., goal: ab./a#.}",
        "{puzzle: tile-graph, rules: {edges: 1-2 1-3 1-4 1-5 2-3 2-4 2-5 3-4 3-5 4-5 1-6 2-6 3-6 "
        "4-6 5-6}, start: abcde., goal: bacde.}",
        "{puzzle: sixteen, rules: {metric: line}, start: aabba/babab, goal: aaaaa/bbbbb}",
        "{puzzle: sixteen, start: 21}",
        "{puzzle: twiddle, rules: {block: 5}, start: aabbc/ababc/bbaac/ccccc/abcab, goal: "
        "aaaaa/aaabb/bbbbb/bcccc/ccccc}",
        "{puzzle: cycles, rules: {moves: {A: (1 3 9 7), B: (1 9)(3 7), C: (1 2), D: (2 5 8)}}, "
        "start: 123/456/789}",
        "{puzzle: cycles, rules: {moves: {A: (1 2 3 4 5), B: (1 2), C: (1 3)(2 4)}}, start: 12345}",
        "{puzzle: rewrite, rules: {moves: {swap: a b > b a, grow: a . > a b, eat: b a > . b}}, "
        "start: ab./.ba/a.., goal: ab./.ba/a..}",
        "{puzzle: blocks, start: 'aa.*./a..../.#--b/....b', goal: '...../...../...../*....'}",
        "{puzzle: crates, start: '@$x../.$.../..x../.....'}",
        "{puzzle: lights, start: o../.o./...}",
        "{puzzle: hop, start: TT.FF, goal: FF.TT}"};
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++) {
        se_game *game = new_game(shared_engine(), "%s", puzzles[i]);
        (void)check_moves(game, random_walk(game));
        se_game_free(game);
    }
}

/* Boards of up to 5x4 with some walls, and moves that take any cells to any others. */
static void random_permutations_are_clear(void) {
    for (int round = 0; round < 30; round++) {
        const uint32_t width = 3 + random_below(3);
        const uint32_t cells = width * (1 + random_below(4));
        uint32_t open[20] = {0};
        uint32_t count = 0;
        se_message board = {0};
        se_message moves = {0};
        for (uint32_t cell = 0; cell < cells; cell++) {
            const bool is_wall = cell > 1 && random_below(5) == 0;
            se_say(&board, "%s%c", cell > 0 && cell % width == 0 ? "/" : "",
                   is_wall ? '#' : (char)('a' + cell));
            open[count] = cell + 1;
            count += !is_wall;
        }
        for (int name = 'A'; name <= 'D'; name++) {
            const uint32_t length = 2 + random_below(se_smaller(count - 1, 5));
            se_say(&moves, "%c: (", name);
            for (uint32_t i = 0; i < length; i++) {
                const uint32_t other = i + random_below(count - i);
                const uint32_t cell = open[other];
                open[other] = open[i];
                se_say(&moves, "%u%s", (unsigned)(open[i] = cell), i + 1 < length ? " " : "), ");
            }
        }
        se_game *game = new_game(shared_engine(),
                                 "{puzzle: cycles, rules: {moves: {%s}}, start: '%s', goal: '%s'}",
                                 moves.text, board.text, board.text);
        (void)check_moves(game, random_walk(game));
        se_game_free(game);
    }
}

/* Shrinking everything away would be clear too. */
static void pieces_stay_in_sight_where_there_is_a_way(void) {
    static const struct {
        const char *name;
        double least_scale;
    } cases[] = {{"fifteen", 1},
                 {"klotski", 1},
                 {"coins", 1},
                 {"coin-gap-tait", 1},
                 {"lattice-pyramid", 1},
                 {"rewrite-toads", 1},
                 {"rewrite-crates", 1},
                 {"sixteen-swap", 1},
                 {"tile-graph-theta", 1},
                 {"twiddle-reversed", 0.7},
                 {"coin-gap-turned", 0.5},
                 {"cycles-hungarian-rings", 0.5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *path = format_text(EXAMPLES_FOLDER "/%s.yaml", cases[i].name);
        se_game *game = open_example(path);
        const findings found = check_moves(game, random_walk(game));
        CHECK_NUMBER(found.fades, 0);
        CHECK(found.least_scale >= cases[i].least_scale);
        se_game_free(game);
        free(path);
    }
}

static void keep_full_size(se_keyframe *keyframe) {
    keyframe->scale = 1;
}

static void tiles_that_turn_at_full_size_are_caught(void) {
    se_game *game = open_example(EXAMPLES_FOLDER "/twiddle-reversed.yaml");
    se_result result = random_walk(game);
    const findings found = look_at(game, &result, keep_full_size);
    CHECK(found.overlaps > 0 && found.escapes > 0);
    se_result_clear(&result);
    se_game_free(game);
}

const test tests[] = {TEST(every_example_is_clear_on_its_solution_and_at_random),
                      TEST(other_rules_and_other_plugins_are_clear),
                      TEST(random_permutations_are_clear),
                      TEST(pieces_stay_in_sight_where_there_is_a_way),
                      TEST(tiles_that_turn_at_full_size_are_caught),
                      {0}};
