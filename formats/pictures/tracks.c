/* Planning a move's tracks. No piece ever passes over another. Each takes its course, on a curve if
 * that helps, and shrinks where it is tight. One that has no way through shrinks away where it
 * stands, and grows at its new place. */
#include "core/base/vector.h"
#include "formats/pictures/clearance.h"
#include "formats/pictures/course.h"
#include "formats/pictures/timeline.h"

enum { FINE_STEPS = 24 };

typedef struct planner {
    const se_board_layout *layout;
    const se_action *action;
    const se_label *cells;
    se_course course;
    se_label *standing; /* by cell: the pieces that take no part */
    se_track *journeys; /* by shift; the piece is SE_EMPTY for all but the first cell of a block */
    bool *is_blocked;   /* by shift */
    se_track *changes;  /* of the pieces that vanish or appear where they are */
    size_t change_count;
    se_body *bodies;
    size_t body_count;
    size_t steps;
    SE_ARRAY(se_keyframe) poses;
} planner;

/* ---- Which pieces take part ---- */

static void list_journeys(planner *self) {
    const se_motion *motion = &self->action->motion;
    for (size_t i = 0; motion->gait != SE_GAIT_PRESSED && i < motion->shift_count; i++) {
        const se_shift *shift = &motion->shifts[i];
        const uint32_t from = se_cell_at(self->layout->frame, shift->from);
        const se_label piece = self->standing[from];
        self->journeys[i] =
            (se_track){piece, piece, from, se_cell_at(self->layout->frame, shift->to),
                       .is_held = shift->is_held};
        self->is_blocked[i] = self->layout->look.pieces == SE_BLOCKS &&
                              motion->gait != SE_GAIT_STRAIGHT && motion->gait != SE_GAIT_ROUTED;
        self->standing[from] = SE_EMPTY;
    }
}

static void change_on_arrival(const planner *self, uint32_t cell, se_label label) {
    for (size_t i = 0; i < self->action->motion.shift_count; i++) {
        if (self->journeys[i].to == cell) {
            self->journeys[i].becomes = label;
        }
    }
}

static bool has_appeared(const planner *self, se_label block) {
    bool has = false;
    for (size_t i = 0; self->layout->look.pieces == SE_BLOCKS && i < self->change_count; i++) {
        has |= self->changes[i].piece == block && self->changes[i].to != SE_NO_CELL;
    }
    return has;
}

static void list_changes(planner *self) {
    const bool is_pressed = self->action->motion.gait == SE_GAIT_PRESSED;
    for (size_t i = 0; i < self->action->replacement_count; i++) {
        const se_replacement change = self->action->replacements[i];
        const uint32_t cell = se_cell_at(self->layout->frame, change.at);
        if (change.before >= SE_FIRST_LABEL && self->standing[cell] == change.before) {
            self->standing[cell] = SE_EMPTY;
            self->changes[self->change_count++] =
                (se_track){change.before, change.before, cell, SE_NO_CELL, .is_held = is_pressed};
        } else if (change.before >= SE_FIRST_LABEL) {
            change_on_arrival(self, cell, change.after);
            continue;
        }
        if (change.after >= SE_FIRST_LABEL && !has_appeared(self, change.after)) {
            self->changes[self->change_count++] =
                (se_track){change.after, change.after, SE_NO_CELL, cell, .is_held = is_pressed};
        }
    }
}

/* ---- Their poses ---- */

static se_body *add_body(planner *self, se_body_kind kind, se_track track) {
    se_body *body = &self->bodies[self->body_count];
    track.to = track.becomes >= SE_FIRST_LABEL ? track.to : SE_NO_CELL;
    *body = (se_body){kind, track, .convoy_end = self->body_count + 1,
                      .poses = self->poses.items + self->body_count * (self->steps + 1)};
    self->body_count++;
    return body;
}

static void add_traveller(planner *self, size_t index, se_track track, const se_shift *shift,
                          se_point offset) {
    se_body *body = add_body(self, SE_TRAVELS, track);
    body->shift = index;
    for (size_t i = 0; i <= self->steps; i++) {
        se_keyframe *pose = &body->poses[i];
        *pose = se_course_at(&self->course, shift, self->action->paths[index],
                             (double)i / (double)self->steps);
        pose->at = se_point_plus(pose->at, offset);
        body->reach = i == 0 ? (se_area){pose->at, pose->at} : se_area_with(body->reach, pose->at);
    }
}

static se_track leaving(se_track track) {
    track.to = SE_NO_CELL;
    return track;
}

static se_track arriving(se_track track) {
    track.from = SE_NO_CELL;
    return track;
}

static void add_journey(planner *self, size_t index) {
    const se_shift *shift = &self->action->motion.shifts[index];
    const se_track track = self->journeys[index];
    const se_point end = se_course_at(&self->course, shift, self->action->paths[index], 1).at;
    const se_point wrap = se_point_minus(se_site_point(self->layout, shift->to), end);
    const bool wraps = se_norm(wrap) > 1;
    add_traveller(self, index, wraps ? leaving(track) : track, shift, (se_point){0, 0});
    if (wraps) {
        add_traveller(self, index, arriving(track), shift, wrap);
    }
}

/* A piece on the pivot has no shift, but turns with the others. The last path is empty. */
static void add_pivot(planner *self) {
    const se_motion *motion = &self->action->motion;
    const se_spot spot = {(int32_t)floor(motion->pivot.x), (int32_t)floor(motion->pivot.y)};
    const uint32_t cell = se_cell_at(self->layout->frame, spot);
    const se_label piece = self->standing[cell];
    if (piece != SE_EMPTY) {
        add_traveller(self, motion->shift_count,
                      (se_track){piece, piece, cell, cell, .is_held = true},
                      &(se_shift){spot, spot, .is_held = true}, (se_point){0, 0});
    }
}

/* It shrinks in the half of the move that ends at `gone`, or grows in the second half. */
static void add_fading(planner *self, se_track track, double gone) {
    const bool grows = track.from == SE_NO_CELL;
    const se_point at = self->layout->sites[grows ? track.to : track.from].at;
    se_body *body = add_body(self, grows ? SE_GROWS_IN : SE_SHRINKS_AWAY, track);
    body->reach = (se_area){at, at};
    for (size_t i = 0; i <= self->steps; i++) {
        const double time = (double)i / (double)self->steps;
        const double scale = grows ? 2 * time - 1 : 2 * (gone - time);
        body->poses[i] = (se_keyframe){time, at, .scale = fmin(1, fmax(0, scale))};
    }
}

/* A piece that is taken stays as long as it can, unless another needs the time to grow. */
static void add_all_fading(planner *self) {
    bool any_grows = false;
    for (size_t i = 0; i < self->action->motion.shift_count; i++) {
        if (self->is_blocked[i] && self->journeys[i].piece != SE_EMPTY) {
            add_fading(self, leaving(self->journeys[i]), 0.5);
            add_fading(self, arriving(self->journeys[i]), 0.5);
            any_grows = true;
        }
    }
    for (size_t i = 0; i < self->change_count; i++) {
        any_grows |= self->changes[i].from == SE_NO_CELL;
    }
    for (size_t i = 0; i < self->change_count; i++) {
        add_fading(self, self->changes[i], any_grows ? 0.5 : 1);
    }
}

static bool keep_their_distance(const se_body *a, const se_body *b, size_t steps) {
    const se_point apart = se_point_minus(a->poses[0].at, b->poses[0].at);
    for (size_t i = 1; i <= steps; i++) {
        const se_point drift =
            se_point_minus(se_point_minus(a->poses[i].at, b->poses[i].at), apart);
        if (fabs(drift.x) + fabs(drift.y) > 1e-6) {
            return false;
        }
    }
    return true;
}

/* Makes the bodies anew, in at least that many steps. False without memory. */
static bool sample(planner *self, size_t least_steps) {
    const size_t shifts = self->action->motion.shift_count;
    const size_t unit = se_course_steps(&self->course) * (least_steps > 1 ? 2 : 1);
    self->steps = (least_steps + unit - 1) / unit * unit;
    self->body_count = 0;
    if (!se_reserve(&self->poses.items, &self->poses.capacity,
                    (2 * shifts + self->change_count + 1) * (self->steps + 1),
                    sizeof(se_keyframe))) {
        return false;
    }
    for (size_t i = 0; i < shifts; i++) {
        if (self->journeys[i].piece != SE_EMPTY && !self->is_blocked[i]) {
            add_journey(self, i);
        }
    }
    if (self->course.turns_whole) {
        add_pivot(self);
    }
    for (size_t i = self->body_count; i-- > 1;) {
        if (keep_their_distance(&self->bodies[i - 1], &self->bodies[i], self->steps)) {
            self->bodies[i - 1].convoy_end = self->bodies[i].convoy_end;
        }
    }
    add_all_fading(self);
    /* Blocks slide along free routes, and a square that turns stays within itself. */
    if (self->layout->look.pieces != SE_BLOCKS && !self->course.turns_whole) {
        se_make_clearance(self->layout, self->standing, self->bodies, self->body_count,
                          self->steps);
    }
    return true;
}

/* ---- Choosing the course ---- */

static double least_scale(const planner *self, const se_body *body) {
    double least = 1;
    for (size_t i = 0; body->kind == SE_TRAVELS && i <= self->steps; i++) {
        least = fmin(least, body->poses[i].scale);
    }
    return least;
}

/* 0 if every piece travels at full size. A blocked piece costs more than any that shrinks. */
static double cost_of(const planner *self) {
    double cost = 0;
    for (size_t i = 0; i < self->body_count; i++) {
        const double least = least_scale(self, &self->bodies[i]);
        cost += least < SE_LEAST_SCALE ? 2 : 1 - least;
    }
    return cost;
}

/* A crowd, such as a ring, takes no curve unless a piece is blocked. */
static bool wants_bend(const planner *self) {
    enum { CROWD = 8 };
    bool wants = self->action->motion.shift_count < CROWD;
    for (size_t i = 0; i < self->body_count; i++) {
        wants |= least_scale(self, &self->bodies[i]) < SE_LEAST_SCALE;
    }
    return wants && se_may_bend(&self->course);
}

static bool choose_bend(planner *self) {
    static const double bends[] = {M_PI_4, -M_PI_4, M_PI_2, -M_PI_2, M_PI, -M_PI};
    /* A curve must gain this much, for each piece, to be preferred to a straighter one. */
    const double gain = 0.05 * (double)self->action->motion.shift_count;
    double least_cost = cost_of(self);
    double best = 0;
    for (size_t i = 0; i < sizeof bends / sizeof *bends && least_cost > gain; i++) {
        self->course.bend = bends[i];
        if (!sample(self, FINE_STEPS)) {
            return false;
        }
        const double cost = cost_of(self);
        best = cost < least_cost - gain ? bends[i] : best;
        least_cost = cost < least_cost - gain ? cost : least_cost;
    }
    self->course.bend = best;
    return sample(self, FINE_STEPS);
}

static bool plan(planner *self) {
    const bool fades = self->change_count > 0 || self->is_blocked[0];
    if (!sample(self, fades ? FINE_STEPS : 1)) {
        return false;
    }
    if (self->course.turns_whole || cost_of(self) == 0) {
        return true;
    }
    if (!sample(self, FINE_STEPS) || (wants_bend(self) && !choose_bend(self))) {
        return false;
    }
    for (const se_body *body = self->bodies; body < self->bodies + self->body_count; body++) {
        self->is_blocked[body->shift] |= least_scale(self, body) < SE_LEAST_SCALE;
    }
    return sample(self, FINE_STEPS);
}

/* ---- Keeping the tracks ---- */

static bool is_implied(const se_keyframe *pose) {
    const se_keyframe between = se_keyframe_between(pose[-1], pose[1], pose->time);
    return fabs(between.at.x - pose->at.x) + fabs(between.at.y - pose->at.y) +
               fabs(between.scale - pose->scale) + fabs(between.turn - pose->turn) <
           1e-6;
}

/* Returns the length of its way. */
static double keep_track(const planner *self, const se_body *body) {
    se_scene *scene = self->layout->scene;
    se_track track = body->track;
    double length = 0;
    track.keyframes.first = scene->animation.keyframes.count;
    for (size_t i = 0; i <= self->steps; i++) {
        if (i == 0 || i == self->steps || !is_implied(&body->poses[i])) {
            SE_APPEND(scene, scene->animation.keyframes, body->poses[i]);
        }
        length += i > 0 ? se_norm(se_point_minus(body->poses[i].at, body->poses[i - 1].at)) : 0;
    }
    track.keyframes.count = scene->animation.keyframes.count - track.keyframes.first;
    SE_APPEND(scene, scene->animation.tracks, track);
    return length;
}

static void keep_tracks(const planner *self, se_scene_move *move) {
    move->tracks = (se_slice){self->layout->scene->animation.tracks.count, self->body_count};
    move->seconds = self->course.turns_whole ? 0.4 : 0.24;
    for (const se_body *body = self->bodies; body < self->bodies + self->body_count; body++) {
        const double cells = keep_track(self, body) / SE_PITCH;
        move->seconds =
            fmax(move->seconds, body->kind == SE_TRAVELS ? fmin(0.24 * sqrt(cells), 0.9) : 0.48);
    }
}

void se_add_tracks(const se_timeline *timeline, se_scene_move *move) {
    const size_t shifts = timeline->action.motion.shift_count + 1;
    const size_t changes = 2 * timeline->action.replacement_count + 1;
    planner self = {&timeline->layout,
                    &timeline->action,
                    timeline->cells,
                    se_plan_course(&timeline->layout, &timeline->action, timeline->cells),
                    .standing = calloc(timeline->layout.cell_count, sizeof *self.standing),
                    .journeys = calloc(shifts, sizeof *self.journeys),
                    .is_blocked = calloc(shifts, sizeof *self.is_blocked),
                    .changes = calloc(changes, sizeof *self.changes),
                    .bodies = calloc(2 * shifts + changes, sizeof *self.bodies)};
    bool is_planned = self.standing != NULL && self.journeys != NULL && self.is_blocked != NULL &&
                      self.changes != NULL && self.bodies != NULL;
    if (is_planned) {
        se_find_first_cells(self.layout, self.cells, self.standing);
        list_journeys(&self);
        list_changes(&self);
        is_planned = plan(&self);
    }
    if (is_planned) {
        keep_tracks(&self, move);
    }
    timeline->scene->failed |= !is_planned;
    free(self.standing);
    free(self.journeys);
    free(self.is_blocked);
    free(self.changes);
    free(self.bodies);
    free(self.poses.items);
}
