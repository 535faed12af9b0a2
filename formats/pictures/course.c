#include "formats/pictures/course.h"

enum { STEPS_OF_HOP = 4, STEPS_OF_SIXTH = 4, STEPS_OF_BEND = 12 };

/* How far above and below the middle of the lane two pieces pass each other. */
static const double PASSING_OFFSET = 30;

/* By a piece or a wall. */
static bool is_taken(const se_course *course, se_spot spot) {
    const se_frame frame = course->layout->frame;
    return se_frame_holds(frame, spot) && course->cells[se_cell_at(frame, spot)] != SE_EMPTY;
}

/* The side of the square about the pivot, less one. The first shift is in its top row. */
static int32_t turned_span(const se_motion *motion) {
    return (int32_t)lround(2 * (motion->pivot.y - motion->shifts[0].from.y));
}

/* Whether the pieces that turn are all that a square holds, but for one on the pivot. */
static bool is_whole_turn(const se_course *course) {
    const se_motion *motion = &course->action->motion;
    const se_geometry geometry = course->layout->look.geometry;
    if (motion->gait != SE_GAIT_TURNED || (geometry != SE_SQUARE && geometry != SE_TORUS)) {
        return false;
    }
    const int32_t span = turned_span(motion);
    const se_spot corner = {(int32_t)lround(motion->pivot.x - span / 2.0),
                            motion->shifts[0].from.y};
    const se_frame square = {corner.x, corner.y, (uint32_t)span + 1, (uint32_t)span + 1};
    size_t pieces = 0;
    for (uint32_t cell = 0; cell < square.width * square.height; cell++) {
        const se_spot spot = se_spot_of(square, cell);
        const bool is_pivot = 2 * (spot.x - corner.x) == span && 2 * (spot.y - corner.y) == span;
        pieces += !is_pivot && is_taken(course, spot);
    }
    bool is_whole = pieces == motion->shift_count;
    for (size_t i = 0; i < motion->shift_count; i++) {
        is_whole &= se_frame_holds(square, motion->shifts[i].from);
    }
    return is_whole;
}

se_course se_plan_course(const se_board_layout *layout, const se_action *action,
                         const se_label *cells) {
    const se_motion *motion = &action->motion;
    se_course course = {layout, action, cells, .legs = 1};
    course.turns_whole = is_whole_turn(&course);
    course.uses_lane = layout->has_lane && motion->gait == SE_GAIT_LIFTED;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (size_t i = 0; i < motion->shift_count; i++) {
        course.legs = se_larger(course.legs, (uint32_t)action->paths[i].count + 1);
        if (motion->shifts[i].is_held) {
            least = fmin(least, motion->shifts[i].step.x);
            most = fmax(most, motion->shifts[i].step.x);
        }
    }
    if (most >= least) {
        course.mean_step = (most + least) / 2;
        course.spread = (most - least) / 2;
    }
    return course;
}

static bool rolls(const se_course *course) {
    return course->action->motion.gait == SE_GAIT_ROUTED &&
           course->layout->look.geometry == SE_TRIANGULAR;
}

bool se_may_bend(const se_course *course) {
    return !course->turns_whole && !course->uses_lane &&
           course->action->motion.gait != SE_GAIT_ROUTED &&
           course->layout->look.geometry != SE_TORUS;
}

size_t se_course_steps(const se_course *course) {
    if (course->turns_whole) {
        return STEPS_OF_BEND + 2 * (size_t)turned_span(&course->action->motion);
    }
    if (course->bend != 0) {
        return (size_t)STEPS_OF_BEND * course->legs;
    }
    return (size_t)course->legs * (course->uses_lane ? STEPS_OF_HOP
                                   : rolls(course)   ? STEPS_OF_SIXTH
                                                     : 1);
}

static se_point rotated(se_point vector, double angle) {
    return (se_point){vector.x * cos(angle) - vector.y * sin(angle),
                      vector.x * sin(angle) + vector.y * cos(angle)};
}

/* The square shrinks as it turns, just enough to stay within its own outline. */
static se_keyframe turn_at(const se_course *course, se_point from, double time) {
    const se_motion *motion = &course->action->motion;
    const se_point pivot = se_point_times(motion->pivot, SE_PITCH);
    const double turn = motion->is_clockwise ? time : -time;
    const double scale = 1 / (cos(time * M_PI_2) + sin(time * M_PI_2));
    const se_point arm = rotated(se_point_minus(from, pivot), turn * M_PI_2);
    return (se_keyframe){time, se_point_plus(pivot, se_point_times(arm, scale)), scale, turn};
}

/* On a circular arc that turns clockwise through `bend`. */
static se_point arc_at(se_point from, se_point to, double bend, double share) {
    if (bend == 0) {
        return se_point_between(from, to, share);
    }
    const se_point chord = rotated(se_point_minus(to, from), bend * (share - 1) / 2);
    return se_point_plus(from, se_point_times(chord, sin(bend * share / 2) / sin(bend / 2)));
}

/* A hop takes a quarter of its time to rise, and as long to come down. */
static double share_in_lane(double share) {
    return fmin(1, fmax(0, 2 * share - 0.5));
}

static se_point hop_at(const se_course *course, const se_shift *shift, se_point from, se_point to,
                       double share) {
    const double across = share_in_lane(share);
    se_point at = se_point_between(from, to, across);
    at.y -= SE_LANE_HEIGHT * fmin(1, 4 * fmin(share, 1 - share));
    if (course->spread > 0) {
        at.y -= PASSING_OFFSET * sin(M_PI * across) * (shift->step.x - course->mean_step) /
                course->spread;
    }
    return at;
}

/* A coin that steps past another rolls round it, since the straight line would cut it. */
static double bend_round_neighbour(const se_course *course, const se_shift *shift, se_spot from,
                                   se_spot to) {
    const se_spot step = {to.x - from.x, to.y - from.y};
    for (int32_t side = -1; side <= 1; side += 2) {
        const se_spot flank = {from.x + (step.x - 3 * side * step.y) / 2,
                               from.y + (step.y + side * step.x) / 2};
        if (is_taken(course, flank) && !se_same_spot(flank, shift->from)) {
            return side * M_PI / 3;
        }
    }
    return 0;
}

/* A piece that makes way moves while the held ones are in the lane; one that is pushed, on the last
 * leg of the piece that pushes it. */
static double own_time(const se_course *course, const se_shift *shift, se_path path, double time) {
    if (course->uses_lane) {
        return shift->is_held ? time : share_in_lane(time);
    }
    return path.count > 0 ? time : fmax(0, 1 - (1 - time) * (double)course->legs);
}

se_keyframe se_course_at(const se_course *course, const se_shift *shift, se_path path,
                         double time) {
    const se_board_layout *layout = course->layout;
    if (course->turns_whole) {
        return turn_at(course, se_site_point(layout, shift->from), time);
    }
    const double legs = own_time(course, shift, path, time) * (double)(path.count + 1);
    const size_t leg = (size_t)fmin(legs, (double)path.count);
    const se_spot first = leg > 0 ? path.spots[leg - 1] : shift->from;
    const se_spot last = leg < path.count ? path.spots[leg] : shift->to;
    const se_point from = se_site_point(layout, first);
    const se_point step = {shift->step.x * SE_PITCH, shift->step.y * SE_PITCH};
    const se_point to = layout->look.geometry == SE_TORUS && path.count == 0
                            ? se_point_plus(from, step)
                            : se_site_point(layout, last);
    const double share = legs - (double)leg;
    const double bend =
        rolls(course) ? bend_round_neighbour(course, shift, first, last) : course->bend;
    return (se_keyframe){time,
                         course->uses_lane && shift->is_held
                             ? hop_at(course, shift, from, to, share)
                             : arc_at(from, to, bend, share),
                         .scale = 1};
}
