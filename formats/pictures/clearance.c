/* Two convex pieces are apart if some axis separates them. During one step, places and scales
 * change at a constant rate, so an axis that separates them at both ends does so throughout. */
#include "formats/pictures/clearance.h"

/* A scale changes by at most this in a whole move, so that pieces do not flicker. */
static const double FASTEST_SHRINKING = 5;

/* Pieces whose middles are this far apart along x or y cannot touch. */
static const double OUT_OF_REACH = 98;

/* Holds a piece at full size, with a little to spare: the points within `radius` of a square. */
typedef struct hull {
    double half_side;
    double radius;
} hull;

typedef struct clearing {
    hull shape;
    size_t steps;
} clearing;

/* What the scales of two pieces may add up to, at the two ends of a step. */
typedef struct allowance {
    double first;
    double last;
} allowance;

static hull hull_of(const se_board_layout *layout) {
    const double scale = layout->piece_scale;
    return layout->look.pieces == SE_COINS ? (hull){0, 48.5 * scale}
                                           : (hull){35 * scale, 13 * scale};
}

static double dot(se_point a, se_point b) {
    return a.x * b.x + a.y * b.y;
}

static bool are_far(double first, double last) {
    return (first >= OUT_OF_REACH && last >= OUT_OF_REACH) ||
           (first <= -OUT_OF_REACH && last <= -OUT_OF_REACH);
}

static bool may_meet(se_area a, se_area b) {
    return !are_far(a.least.x - b.most.x, a.most.x - b.least.x) &&
           !are_far(a.least.y - b.most.y, a.most.y - b.least.y);
}

/* `first` and `last` lead from one piece to the other. An axis is preferred if it leaves the pieces
 * their full size as the move begins and ends. */
static allowance allow(const clearing *self, size_t step, se_point first, se_point last) {
    allowance best = {2, 2};
    if (are_far(first.x, last.x) || are_far(first.y, last.y)) {
        return best;
    }
    const se_point change = se_point_minus(last, first);
    const double share = -dot(first, change) / fmax(dot(change, change), 1e-9);
    const se_point nearest = se_point_between(first, last, fmin(1, fmax(0, share)));
    const se_point axes[] = {
        {copysign(1, nearest.x), 0}, {0, copysign(1, nearest.y)}, nearest, first, last};
    double best_merit = -HUGE_VAL;
    for (const se_point *axis = axes; axis < axes + sizeof axes / sizeof *axes; axis++) {
        const double extent = self->shape.half_side * (fabs(axis->x) + fabs(axis->y)) +
                              self->shape.radius * sqrt(dot(*axis, *axis)) + 1e-9;
        const allowance sums = {dot(*axis, first) / extent, dot(*axis, last) / extent};
        const double merit = fmin(sums.first, sums.last) + (step == 0 && sums.first >= 2) +
                             (step + 1 == self->steps && sums.last >= 2);
        if (merit > best_merit) {
            best_merit = merit;
            best = sums;
        }
    }
    return best;
}

/* If either limit is below 0, the piece's middle may be covered, so it is hidden for the step. */
static void limit(se_keyframe *poses, double first, double last) {
    const bool is_hidden = first < 0 || last < 0;
    poses[0].scale = is_hidden ? 0 : fmin(poses[0].scale, first);
    poses[1].scale = is_hidden ? 0 : fmin(poses[1].scale, last);
}

static void clear_standing(const clearing *self, se_body *body, se_point at) {
    for (size_t step = 0; step < self->steps && !body->is_blocked; step++) {
        se_keyframe *poses = body->poses + step;
        const allowance sums =
            allow(self, step, se_point_minus(poses[0].at, at), se_point_minus(poses[1].at, at));
        limit(poses, sums.first - 1, sums.last - 1);
        body->is_blocked = fmin(poses[0].scale, poses[1].scale) < SE_LEAST_SCALE;
    }
}

static void clear_pair(const clearing *self, se_body *traveller, se_body *other) {
    for (size_t step = 0; step < self->steps; step++) {
        se_keyframe *a = traveller->poses + step;
        se_keyframe *b = other->poses + step;
        const allowance sums =
            allow(self, step, se_point_minus(a[0].at, b[0].at), se_point_minus(a[1].at, b[1].at));
        if (other->kind == SE_TRAVELS) {
            limit(a, sums.first / 2, sums.last / 2);
            limit(b, sums.first / 2, sums.last / 2);
        } else {
            limit(b, sums.first - a[0].scale, sums.last - a[1].scale);
        }
    }
}

static void keep_within(const clearing *self, se_body *body, se_area room) {
    for (se_keyframe *pose = body->poses; pose <= body->poses + self->steps; pose++) {
        const double gap = fmin(fmin(pose->at.x - room.least.x, room.most.x - pose->at.x),
                                fmin(pose->at.y - room.least.y, room.most.y - pose->at.y));
        pose->scale =
            fmax(0, fmin(pose->scale, gap / (self->shape.half_side + self->shape.radius)));
    }
}

/* Lowering a scale never makes an overlap. One that shrinks away does not grow again. */
static void smooth(const clearing *self, se_body *body) {
    const double most = FASTEST_SHRINKING / (double)self->steps;
    se_keyframe *poses = body->poses;
    for (size_t i = 1; i < self->steps; i++) {
        const size_t j = self->steps - i;
        poses[i].scale =
            fmin(poses[i].scale, poses[i - 1].scale + (body->kind == SE_SHRINKS_AWAY ? 0 : most));
        poses[j].scale =
            fmin(poses[j].scale, poses[j + 1].scale + (body->kind == SE_GROWS_IN ? 0 : most));
    }
}

static void clear_obstacle(const clearing *self, se_body *bodies, size_t travellers, se_point at) {
    for (se_body *body = bodies; body < bodies + travellers; body++) {
        if (may_meet(body->reach, (se_area){at, at})) {
            clear_standing(self, body, at);
        }
    }
}

static bool is_wall(const se_board_layout *layout, se_spot spot) {
    return se_frame_holds(layout->frame, spot) &&
           layout->sites[se_cell_at(layout->frame, spot)].floor == SE_WALLED_FLOOR;
}

/* A wall counts as a piece. So does the joint of two, which fills the notch between their hulls. */
static void clear_all_standing(const clearing *self, const se_board_layout *layout,
                               const se_label *standing, se_body *bodies, size_t travellers) {
    se_area reach = bodies[0].reach;
    for (size_t i = 1; i < travellers; i++) {
        reach = se_area_with(se_area_with(reach, bodies[i].reach.least), bodies[i].reach.most);
    }
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        const se_point at = layout->sites[cell].at;
        const se_spot spot = se_spot_of(layout->frame, cell);
        if ((standing[cell] < SE_FIRST_LABEL && !is_wall(layout, spot)) ||
            !may_meet(se_area_grown(reach, SE_PITCH / 2), (se_area){at, at})) {
            continue;
        }
        clear_obstacle(self, bodies, travellers, at);
        for (int32_t down = 0; down <= 1 && layout->look.geometry != SE_GRAPH; down++) {
            const se_spot next = {spot.x + !down, spot.y + down};
            if (is_wall(layout, spot) && is_wall(layout, next)) {
                clear_obstacle(self, bodies, travellers,
                               se_point_between(at, se_site_point(layout, next), 0.5));
            }
        }
    }
}

void se_make_clearance(const se_board_layout *layout, const se_label *standing, se_body *bodies,
                       size_t count, size_t steps) {
    const clearing self = {hull_of(layout), steps};
    size_t travellers = 0;
    while (travellers < count && bodies[travellers].kind == SE_TRAVELS) {
        travellers++;
    }
    if (travellers > 0) {
        clear_all_standing(&self, layout, standing, bodies, travellers);
    }
    for (size_t i = 0; i < travellers; i++) {
        if (layout->look.geometry != SE_TORUS) {
            keep_within(&self, &bodies[i], se_room_for_pieces(layout));
        }
        for (size_t j = bodies[i].convoy_end; j < count; j++) {
            if (!bodies[i].is_blocked && !bodies[j].is_blocked &&
                may_meet(bodies[i].reach, bodies[j].reach)) {
                clear_pair(&self, &bodies[i], &bodies[j]);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        smooth(&self, &bodies[i]);
    }
}
