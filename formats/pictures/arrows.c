/* The arrows that show a move on a still picture. */
#include "formats/pictures/layout.h"

enum { MOST_LIFTED_ARROWS = 8, HEAD = 26, BARB = 15 };

/* Draws the part from distance `begin` to `end`. A white edge keeps it visible on any colour. */
static void draw_arrow(se_scene *scene, se_slice polyline, se_point offset, double begin,
                       double end) {
    const se_point tip = se_point_along(scene, polyline, end);
    const se_point neck = se_point_along(scene, polyline, end - HEAD);
    se_path_add(scene, SE_MOVE_TO, se_point_along(scene, polyline, begin));
    double passed = 0;
    for (size_t i = polyline.first + 1; i < polyline.first + polyline.count; i++) {
        passed += se_polyline_length(scene, (se_slice){i - 1, 2});
        if (passed > begin && passed < end - HEAD) {
            se_path_add(scene, SE_LINE_TO, scene->points.items[i]);
        }
    }
    se_path_add(scene, SE_LINE_TO, neck);
    const se_slice shaft = se_path_end(scene);

    const se_point ahead = se_point_minus(tip, neck);
    const se_point barb = se_point_times((se_point){-ahead.y, ahead.x}, BARB / se_norm(ahead));
    se_path_add(scene, SE_MOVE_TO, tip);
    se_path_add(scene, SE_LINE_TO, se_point_plus(neck, barb));
    se_path_add(scene, SE_LINE_TO, se_point_minus(neck, barb));
    se_path_add(scene, SE_CLOSE_PATH, tip);
    const se_slice head = se_path_end(scene);

    se_add_shape(
        scene,
        (se_shape){.at = offset, .segments = shaft, .line = SE_BACKGROUND, .line_width = 15});
    se_add_shape(
        scene, (se_shape){.at = offset, .segments = head, .line = SE_BACKGROUND, .line_width = 7});
    se_add_shape(
        scene, (se_shape){.at = offset, .segments = shaft, .line = SE_FOREGROUND, .line_width = 8});
    se_add_shape(scene, (se_shape){.at = offset, .segments = head, .fill = SE_FOREGROUND});
}

/* Whether the held pieces of a row keep their distances: they all go one way, or are a run that is
 * turned round. */
static bool is_one_group(const se_motion *motion) {
    const se_shift *first = NULL;
    bool is_parallel = true;
    bool is_mirrored = true;
    int32_t gaps = 0;
    int32_t held = 0;
    for (const se_shift *shift = motion->shifts; shift < motion->shifts + motion->shift_count;
         shift++) {
        if (shift->is_held) {
            first = first != NULL ? first : shift;
            is_parallel &= shift->step.x == first->step.x;
            is_mirrored &= shift->from.x + shift->to.x == first->from.x + first->to.x;
            gaps = shift->from.x - first->from.x - held++;
        }
    }
    return is_parallel || (is_mirrored && gaps <= 1);
}

/* Whether another held piece goes the opposite way between the same two cells. */
static bool is_swapped(const se_motion *motion, const se_shift *shift) {
    bool is_found = false;
    for (const se_shift *other = motion->shifts;
         motion->gait == SE_GAIT_LIFTED && other < motion->shifts + motion->shift_count; other++) {
        is_found |= other->is_held && se_same_spot(other->from, shift->to) &&
                    se_same_spot(other->to, shift->from);
    }
    return is_found;
}

/* An arrow keeps clear of the labels, at its foot and where it ends on another piece. The two of a
 * swap share a shaft, so each keeps clear of the other's head too. Of several out of one row, the
 * longer rise higher, and one to a neighbour stays in the row. */
static void add_arrow(const se_board_layout *layout, const se_motion *motion, const se_shift *shift,
                      se_path path, se_point offset, bool ends_on_piece) {
    se_scene *scene = layout->scene;
    se_motion level = *motion;
    level.gait = SE_GAIT_STRAIGHT;
    if (se_lifts_out_of_row(motion, layout->frame) && abs(shift->step.x) == 1 &&
        !is_one_group(motion) && !is_swapped(motion, shift)) {
        motion = &level;
    }
    const bool hops = se_lifts_out_of_row(motion, layout->frame);
    const bool swaps = is_swapped(motion, shift) && !(hops && is_one_group(motion));
    const double drop = hops && !is_one_group(motion) ? fmax(0, 30 - 6 * abs(shift->step.x)) : 0;
    const se_slice polyline =
        se_add_trajectory(layout, motion, shift, path, SE_ARROW_HEIGHT - drop);
    const double length = se_polyline_length(scene, polyline);
    const double clearance = hops ? 56 : swaps ? 20 : 30;
    if (!scene->failed && length > clearance) {
        draw_arrow(scene, polyline, offset, clearance + (swaps ? HEAD : 0),
                   ends_on_piece ? length - clearance + 2 : length);
    }
    scene->points.count = polyline.first;
}

/* A group lifted out of a row gets one arrow, from its middle to its destination's. */
static void add_group_arrow(const se_board_layout *layout, const se_motion *motion) {
    se_shift whole = {.from.x = INT32_MAX, .to.x = INT32_MAX, .is_held = true};
    int32_t last = INT32_MIN;
    for (const se_shift *shift = motion->shifts; shift < motion->shifts + motion->shift_count;
         shift++) {
        if (shift->is_held) {
            whole.from = shift->from.x < whole.from.x ? shift->from : whole.from;
            whole.to = shift->to.x < whole.to.x ? shift->to : whole.to;
            last = shift->from.x;
        }
    }
    whole.step.x = whole.to.x - whole.from.x;
    if (whole.step.x == 0) {
        whole.to.x = last;
        whole.step.x = last - whole.from.x;
        last = whole.from.x;
    }
    add_arrow(layout, motion, &whole, (se_path){0},
              (se_point){(last - whole.from.x) * SE_PITCH / 2, 0}, true);
}

/* A box centred on `middle`, with the first shift's cell in its corner. */
static void draw_border(const se_board_layout *layout, const se_motion *motion, se_point middle) {
    const se_point half = {SE_PITCH / 2, SE_PITCH / 2};
    const se_point least = se_point_minus(se_site_point(layout, motion->shifts[0].from), half);
    se_path_box(layout->scene, (se_area){least, se_point_between(least, middle, 2)}, 20);
    se_draw_path(layout->scene, (se_shape){.line = SE_FOREGROUND, .line_width = 7});
}

/* A block that turns gets a border, and arrows for only the four pieces nearest its middle. */
static void add_turn_arrows(const se_board_layout *layout, const se_motion *motion) {
    const se_point pivot = se_point_times(motion->pivot, SE_PITCH);
    draw_border(layout, motion, pivot);
    for (size_t i = 0; i < motion->shift_count; i++) {
        const se_shift *shift = &motion->shifts[i];
        if (se_norm(se_point_minus(se_site_point(layout, shift->from), pivot)) < 1.1 * SE_PITCH) {
            add_arrow(layout, motion, shift, (se_path){0}, (se_point){0, 0}, true);
        }
    }
}

/* A cross on a piece that is taken. */
static void draw_cross(se_scene *scene, se_point at) {
    enum { ARM = 24, RED = 0xB3261E };
    for (int slope = -1; slope <= 1; slope += 2) {
        se_path_add(scene, SE_MOVE_TO, (se_point){at.x - ARM, at.y - slope * ARM});
        se_path_add(scene, SE_LINE_TO, (se_point){at.x + ARM, at.y + slope * ARM});
    }
    const se_slice cross = se_path_end(scene);
    se_add_shape(scene, (se_shape){.segments = cross, .line = SE_BACKGROUND, .line_width = 17});
    se_add_shape(scene, (se_shape){.segments = cross, .line = RED, .line_width = 10});
}

/* A piece that appears or changes gets a dashed ring. */
static void mark_replacements(const se_board_layout *layout, const se_action *action) {
    for (size_t i = 0; i < action->replacement_count; i++) {
        const se_point at = se_site_point(layout, action->replacements[i].at);
        if (action->replacements[i].after == SE_EMPTY) {
            draw_cross(layout->scene, at);
        } else {
            se_add_shape(layout->scene, (se_shape){.kind = SE_SHAPE_DISC,
                                                   .at = at,
                                                   .size = 38,
                                                   .line = SE_FOREGROUND,
                                                   .line_width = 6,
                                                   .dash = M_PI * 38 / 10});
        }
    }
}

static int32_t reach_of(const se_shift *shift) {
    return abs(shift->step.x) + abs(shift->step.y);
}

/* So many arrows would hide the board. Each piece gets a border, and those that go least far an
 * arrow. */
static void add_crowd_arrows(const se_board_layout *layout, const se_action *action) {
    const se_motion *motion = &action->motion;
    const se_point half = {SE_PITCH / 2 - 4, SE_PITCH / 2 - 4};
    int32_t least = INT32_MAX;
    for (const se_shift *shift = motion->shifts; shift < motion->shifts + motion->shift_count;
         shift++) {
        const se_point at = se_site_point(layout, shift->from);
        se_path_box(layout->scene, (se_area){se_point_minus(at, half), se_point_plus(at, half)},
                    16);
        least = reach_of(shift) < least ? reach_of(shift) : least;
    }
    se_draw_path(layout->scene, (se_shape){.line = SE_FOREGROUND, .line_width = 7});
    for (size_t i = 0; i < motion->shift_count; i++) {
        if (reach_of(&motion->shifts[i]) == least) {
            add_arrow(layout, motion, &motion->shifts[i], action->paths[i], (se_point){0, 0}, true);
        }
    }
}

/* The arrows of a line that shifts far round a torus would cover each other, so each shows a step.
 */
static se_shift shown_shift(const se_board_layout *layout, const se_motion *motion,
                            se_shift shift) {
    const uint32_t line = shift.step.y == 0 ? layout->frame.width : layout->frame.height;
    if (layout->look.geometry == SE_TORUS && motion->shift_count == line &&
        shift.step.x * shift.step.y == 0 && motion->gait != SE_GAIT_LIFTED) {
        shift.step = (se_spot){(shift.step.x > 0) - (shift.step.x < 0),
                               (shift.step.y > 0) - (shift.step.y < 0)};
    }
    return shift;
}

/* Pieces that make way for a lifted one get no arrow. */
static void add_shift_arrows(const se_board_layout *layout, const se_action *action,
                             const se_label *cells) {
    const se_motion *motion = &action->motion;
    se_label last_block = SE_EMPTY;
    for (size_t i = 0; i < motion->shift_count; i++) {
        const se_shift *shift = &motion->shifts[i];
        const uint32_t cell = se_cell_at(layout->frame, shift->from);
        const bool wraps = !se_same_spot(se_spot_plus(shift->from, shift->step), shift->to);
        if (layout->look.pieces == SE_BLOCKS && cells[cell] != last_block) {
            last_block = cells[cell];
            add_arrow(layout, motion, shift, action->paths[i], se_label_offset(layout, cells, cell),
                      false);
        } else if (layout->look.pieces != SE_BLOCKS &&
                   (shift->is_held || motion->gait != SE_GAIT_LIFTED)) {
            const se_shift shown = shown_shift(layout, motion, *shift);
            add_arrow(layout, motion, &shown, action->paths[i], (se_point){0, 0},
                      wraps || cells[se_cell_at(layout->frame, shift->to)] != SE_EMPTY);
        }
    }
}

size_t se_arrows_figure(const se_board_layout *layout, const se_action *action,
                        const se_label *cells) {
    const se_motion *motion = &action->motion;
    const size_t figure = se_begin_figure(layout->scene);
    mark_replacements(layout, action);
    if (se_lifts_out_of_row(motion, layout->frame) && is_one_group(motion) &&
        (motion->shift_count > 1 || action->paths[0].count == 0)) {
        add_group_arrow(layout, motion);
    } else if (motion->gait == SE_GAIT_PRESSED) {
        draw_border(layout, motion, se_site_point(layout, motion->shifts[0].from));
    } else if (motion->gait == SE_GAIT_TURNED) {
        add_turn_arrows(layout, motion);
    } else if (motion->gait == SE_GAIT_LIFTED && motion->shift_count > MOST_LIFTED_ARROWS &&
               layout->look.pieces != SE_BLOCKS) {
        add_crowd_arrows(layout, action);
    } else {
        add_shift_arrows(layout, action, cells);
    }
    return figure;
}
