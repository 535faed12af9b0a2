/* The polylines that arrows follow. */
#include "formats/pictures/layout.h"

#include <math.h>

enum { CURVE_STEPS = 8 };

static void add_point(const se_board_layout *layout, se_point at) {
    SE_APPEND(layout->scene, layout->scene->points, at);
}

/* Up, along above the row, and down. */
static void add_hop(const se_board_layout *layout, se_point from, se_point to, double height) {
    const double bend = copysign(fmin(fabs(to.x - from.x) / 2, 0.8 * height), to.x - from.x);
    for (unsigned i = 1; i <= CURVE_STEPS; i++) {
        const double angle = M_PI_2 * i / CURVE_STEPS;
        add_point(layout,
                  (se_point){from.x + bend * (1 - cos(angle)), from.y - height * sin(angle)});
    }
    for (unsigned i = CURVE_STEPS; i >= 1; i--) {
        const double angle = M_PI_2 * i / CURVE_STEPS;
        add_point(layout, (se_point){to.x - bend * (1 - cos(angle)), to.y - height * sin(angle)});
    }
}

/* A slight arc, bent toward the middle of the board so that it stays in the picture. */
static void add_arc(const se_board_layout *layout, se_point from, se_point to) {
    const se_point step = se_point_minus(to, from);
    const se_point inward =
        se_point_minus(se_point_between(layout->floor.least, layout->floor.most, 0.5), from);
    const double side = step.y * inward.x - step.x * inward.y;
    const se_point bulge =
        se_point_times((se_point){step.y, -step.x}, copysign(fmin(0.14, 45 / se_norm(step)), side));
    for (unsigned i = 1; i < 2 * CURVE_STEPS; i++) {
        const double share = i / (2.0 * CURVE_STEPS);
        add_point(layout, se_point_plus(se_point_between(from, to, share),
                                        se_point_times(bulge, 4 * share * (1 - share))));
    }
}

static void add_quarter_turn(const se_board_layout *layout, const se_motion *motion,
                             se_point from) {
    const se_point pivot = se_point_times(motion->pivot, SE_PITCH);
    const se_point arm = se_point_minus(from, pivot);
    for (unsigned i = 1; i < CURVE_STEPS; i++) {
        const double angle = (motion->is_clockwise ? M_PI_2 : -M_PI_2) * i / CURVE_STEPS;
        add_point(layout, (se_point){pivot.x + arm.x * cos(angle) - arm.y * sin(angle),
                                     pivot.y + arm.x * sin(angle) + arm.y * cos(angle)});
    }
}

se_slice se_add_trajectory(const se_board_layout *layout, const se_motion *motion,
                           const se_shift *shift, se_path path, double lift_height) {
    const size_t first = layout->scene->points.count;
    const se_point step = {shift->step.x * SE_PITCH, shift->step.y * SE_PITCH};
    se_point from = se_site_point(layout, shift->from);
    const se_point end = layout->look.geometry == SE_TORUS && path.count == 0
                             ? se_point_plus(from, step)
                             : se_site_point(layout, shift->to);
    add_point(layout, from);
    for (size_t leg = 0; leg <= path.count; leg++) {
        const se_point to = leg < path.count ? se_site_point(layout, path.spots[leg]) : end;
        if (shift->is_held && se_lifts_out_of_row(motion, layout->frame)) {
            add_hop(layout, from, to, lift_height);
        } else if (shift->is_held && motion->gait == SE_GAIT_LIFTED) {
            add_arc(layout, from, to);
        } else if (motion->gait == SE_GAIT_TURNED) {
            add_quarter_turn(layout, motion, from);
        }
        add_point(layout, to);
        from = to;
    }
    return (se_slice){first, layout->scene->points.count - first};
}

double se_polyline_length(const se_scene *scene, se_slice polyline) {
    double length = 0;
    for (size_t i = polyline.first + 1; i < polyline.first + polyline.count; i++) {
        length += se_norm(se_point_minus(scene->points.items[i], scene->points.items[i - 1]));
    }
    return length;
}
