/* Laying out a whole picture: its heading, its boards and their captions. */
#include "core/base/error.h"
#include "formats/pictures/panel.h"
#include "formats/pictures/timeline.h"

#include <inttypes.h>
#include <math.h>

enum {
    SHEET_WIDTH = 1040, /* pixels */
    MOST_SHEET_CELLS = 250000,
    MOST_ANIMATED_CELLS = 50000000,
    MOST_ANIMATED_MOVES = 20000
};

/* Cells are `usual` pixels wide if the board then fits `room`, and never too small to read. */
static double scale_for(const se_board_layout *layout, double usual, se_point room) {
    enum { LEAST_PITCH = 20 };
    const se_point size = se_panel_size(layout, 1 / SE_PITCH);
    return floor(fmax(LEAST_PITCH, fmin(usual, fmin(room.x / size.x, room.y / size.y)))) / SE_PITCH;
}

static void say_outcome(se_message *line, const se_result *result) {
    if (result->status == SE_STATUS_UNSOLVABLE) {
        se_say(line, " \u00B7 unsolvable");
    } else if (result->status == SE_STATUS_UNKNOWN && result->length == 0) {
        se_say(line, " \u00B7 not solved: %.*s", (int)strcspn(result->reason.message, ";,"),
               result->reason.message);
    } else if (result->status == SE_STATUS_SOLVED || result->length > 0) {
        se_say(line, " \u00B7 %zu move%s", result->length, result->length == 1 ? "" : "s");
        if (result->optimal || result->strategy != NULL) {
            se_say(line, ", %sproved shortest", result->optimal ? "" : "not ");
        }
        se_say(line, "%s", result->status != SE_STATUS_SOLVED ? ", unfinished" : "");
    }
}

static void add_heading(se_scene *scene, const se_report *report) {
    const char *plugin = se_game_plugin(report->game)->name;
    const char *name = report->record != NULL ? report->record->name : NULL;
    const se_board *start = &se_game_puzzle(report->game)->start;
    se_message line = {0};
    if (name != NULL && name[0] != '\0') {
        se_say(&line, "%s", plugin);
    } else {
        name = plugin;
        se_say(&line, "%" PRIu32 "\u00D7%" PRIu32, start->width, start->height);
    }
    if (report->result != NULL) {
        say_outcome(&line, report->result);
    }
    se_add_heading(scene, name, line.text);
}

static void add_position(se_timeline *timeline, size_t played, se_point corner, double scale) {
    se_message caption = {0};
    se_timeline_seek(timeline, played);
    if (played == 0) {
        se_say(&caption, "start");
    } else {
        se_say(&caption, se_play_is_solved(timeline->play) ? "solved in %zu" : "after move %zu",
               played);
    }
    const char *text = se_scene_text(timeline->scene, caption.text);
    se_place_pieces(&timeline->layout, timeline->cells, NULL,
                    se_add_panel(&timeline->layout, text, corner, scale));
}

static void add_goal(const se_timeline *timeline, se_point corner, double scale) {
    se_scene *scene = timeline->scene;
    se_board_layout layout;
    const se_label *cells = se_lay_out_goal(&layout, scene, timeline->game);
    if (cells != NULL) {
        const se_transform view = se_add_panel(&layout, "goal", corner, scale);
        const size_t floor = scene->placements.count - 1;
        se_place_pieces(&layout, cells, NULL, view);
        scene->animation.goal = (se_slice){floor, scene->placements.count - floor};
        scene->animation.goal_bounds = layout.bounds;
    }
}

/* Where a second board goes: beside the first, or below a long one. */
static se_point next_corner(const se_board_layout *layout, double scale) {
    const se_point size = se_panel_size(layout, scale);
    const se_point floor = se_point_minus(layout->floor.most, layout->floor.least);
    return floor.x > 2.5 * floor.y
               ? (se_point){MARGIN, round(HEADING_HEIGHT + CAPTION_HEIGHT + size.y + GAP / 2.0)}
               : (se_point){round(MARGIN + size.x + GAP), HEADING_HEIGHT};
}

static void compose_ends(se_timeline *timeline) {
    const double scale = scale_for(&timeline->layout, 64, (se_point){SHEET_WIDTH, 560});
    add_position(timeline, 0, (se_point){MARGIN, HEADING_HEIGHT}, scale);
    if (timeline->length > 0) {
        add_position(timeline, timeline->length, next_corner(&timeline->layout, scale), scale);
    } else {
        add_goal(timeline, next_corner(&timeline->layout, scale), scale);
    }
}

static void add_step(se_timeline *timeline, size_t number, se_point corner, double scale) {
    se_scene *scene = timeline->scene;
    se_message caption = {0};
    se_timeline_seek(timeline, number);
    se_say(&caption, "%zu.\u2002%s", number + 1, se_timeline_peek(timeline));
    const size_t room =
        (size_t)((se_panel_size(&timeline->layout, scale).x + GAP) / (0.66 * TEXT_SIZE));
    const char *text =
        se_shortened(scene, caption.text, room < LONGEST_TITLE ? room : LONGEST_TITLE);
    const se_transform view = se_add_panel(&timeline->layout, text, corner, scale);
    se_place_pieces(&timeline->layout, timeline->cells, &timeline->action.motion, view);
    const size_t arrows = se_arrows_figure(&timeline->layout, &timeline->action, timeline->cells);
    SE_APPEND(scene, scene->placements, (se_placement){arrows, view.origin, scale});
}

static void compose_sheet(se_timeline *timeline) {
    timeline->layout.bounds.least.y -=
        timeline->lifts_out_of_row ? SE_ARROW_HEIGHT - SE_PITCH / 2 : 0;
    const double scale =
        scale_for(&timeline->layout, timeline->length < 12 ? 44 : 32, (se_point){SHEET_WIDTH, 300});
    const se_point size = se_panel_size(&timeline->layout, scale);
    const se_point pitch = {round(fmax(size.x, 6 * TEXT_SIZE) + GAP),
                            round(size.y + CAPTION_HEIGHT + GAP / 2.0)};
    const size_t panels = timeline->length + 1;
    const size_t most = timeline->lifts_out_of_row && panels <= 24
                            ? 1
                            : (size_t)fmax(1, (SHEET_WIDTH + GAP) / pitch.x);
    const size_t rows = (panels + most - 1) / most;
    const size_t columns = (panels + rows - 1) / rows;
    for (size_t number = 0; number < panels && !timeline->scene->failed; number++) {
        const size_t row = number / columns;
        const se_point corner = {MARGIN + (double)(number % columns) * pitch.x,
                                 HEADING_HEIGHT + (double)row * pitch.y};
        if (row > 0 && number % columns == 0) {
            SE_APPEND(timeline->scene, timeline->scene->page_breaks, corner.y - GAP / 4.0);
        }
        (number < timeline->length ? add_step : add_position)(timeline, number, corner, scale);
    }
}

/* The caption, such as "12 / 80  3 right", has a line of its own across the picture. */
static void make_room_for_caption(se_scene *scene) {
    enum { NUMBERS_WIDTH = 100 };
    se_animation *animation = &scene->animation;
    animation->caption = (se_point){MARGIN + 2, HEADING_HEIGHT + 16};
    for (size_t i = 0; i < animation->moves.count; i++) {
        const double name = 0.8 * TEXT_SIZE * se_estimate_width(animation->moves.items[i].name);
        scene->width = (int)fmax(scene->width, fmin(SHEET_WIDTH, MARGIN + NUMBERS_WIDTH + name));
    }
}

static void animate_from(se_timeline *timeline, size_t skipped) {
    const double scale = scale_for(&timeline->layout, 72, (se_point){900, 440});
    const se_transform view =
        se_add_panel(&timeline->layout, NULL, (se_point){MARGIN, HEADING_HEIGHT}, scale);
    se_point corner = next_corner(&timeline->layout, scale);
    corner.y = fmax(corner.y, HEADING_HEIGHT + CAPTION_HEIGHT);
    add_goal(timeline, corner, fmax(0.4 * scale, fmin(scale, 0.22)));
    se_animate(timeline, view, skipped);
    make_room_for_caption(timeline->scene);
}

static void compose_animation(se_timeline *timeline) {
    animate_from(timeline, 0);
}

static void compose_position(se_timeline *timeline) {
    animate_from(timeline, timeline->length > 0 ? timeline->length - 1 : 0);
    se_add_choices(timeline);
}

static void compose_bare(se_timeline *timeline) {
    se_scene *scene = timeline->scene;
    const double scale = scale_for(&timeline->layout, 32, (se_point){SHEET_WIDTH, 560});
    const se_point size = se_panel_size(&timeline->layout, scale);
    scene->width = (int)ceil(size.x);
    scene->height = (int)ceil(size.y);
    const se_point corner = {(scene->width - size.x) / 2, (scene->height - size.y) / 2};
    se_timeline_seek(timeline, 0);
    se_place_pieces(&timeline->layout, timeline->cells, NULL,
                    se_place_floor(&timeline->layout, corner, scale));
}

static bool check_limits(const se_report *report, se_timeline_use use, se_error *error) {
    const se_puzzle *puzzle = se_game_puzzle(report->game);
    const size_t moves = report->result != NULL ? report->result->length : 0;
    const uint32_t cells = se_cell_count(&puzzle->start);
    const size_t most = use == SE_FOR_ANIMATION
                            ? se_smaller(MOST_ANIMATED_MOVES, MOST_ANIMATED_CELLS / cells)
                            : MOST_SHEET_CELLS / cells;
    if (!se_check_board_size(report->game, error)) {
        return false;
    }
    return use == SE_FOR_ENDS || use == SE_FOR_PLAY || moves <= most ||
           se_fail(error, SE_NOWHERE,
                   "%zu moves are too many for %s of this board, which takes %zu; draw only the "
                   "first and the last position",
                   moves, use == SE_FOR_ANIMATION ? "an animation" : "a sheet", most);
}

static se_scene *compose(const se_report *report, se_timeline_use use, bool is_bare,
                         se_error *error) {
    static void (*const composers[])(se_timeline * timeline) = {[SE_FOR_ENDS] = compose_ends,
                                                                [SE_FOR_SHEET] = compose_sheet,
                                                                [SE_FOR_ANIMATION] =
                                                                    compose_animation,
                                                                [SE_FOR_PLAY] = compose_position};
    if (!check_limits(report, use, error)) {
        return NULL;
    }
    se_scene *scene = calloc(1, sizeof *scene);
    if (scene == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    se_timeline timeline;
    scene->is_bare = scene->omits_ids = is_bare;
    add_heading(scene, report);
    bool drawn = se_timeline_open(&timeline, scene, report, use, error);
    if (drawn) {
        (is_bare ? compose_bare : composers[use])(&timeline);
        drawn = !scene->failed || se_fail_memory(error);
    }
    se_timeline_close(&timeline);
    if (!drawn) {
        se_scene_free(scene);
        return NULL;
    }
    return scene;
}

se_scene *se_scene_new(const se_report *report, se_scene_kind kind, se_error *error) {
    static const se_timeline_use uses[] = {[SE_SCENE_ENDS] = SE_FOR_ENDS,
                                           [SE_SCENE_SHEET] = SE_FOR_SHEET,
                                           [SE_SCENE_FILM] = SE_FOR_ANIMATION};
    const bool has_moves = report->result != NULL && report->result->length > 0;
    return compose(report, has_moves ? uses[kind] : SE_FOR_ENDS, false, error);
}

se_scene *se_replay_scene(const se_report *report, se_error *error) {
    return compose(report, SE_FOR_ANIMATION, false, error);
}

se_scene *se_position_scene(const se_report *report, se_error *error) {
    return compose(report, SE_FOR_PLAY, false, error);
}

se_scene *se_bare_scene(const se_report *report, se_error *error) {
    return compose(&(se_report){report->record, .game = report->game}, SE_FOR_ENDS, true, error);
}

void se_scene_show_at(se_scene *scene, uint32_t width, uint32_t height) {
    const double zoom = width / fmax(scene->width, scene->height);
    const bool keeps_shape = width > 0 && height == 0;
    scene->shown_width = keeps_shape ? (int)fmax(1, round(scene->width * zoom)) : (int)width;
    scene->shown_height = keeps_shape ? (int)fmax(1, round(scene->height * zoom)) : (int)height;
}
