/* Naming a move for someone who has the real puzzle in hand: "3 right", "row 2 left". */
#include "formats/pictures/timeline.h"

enum { MOST_LISTED = 4, MOST_RUNS = 4 };

/* The held pieces of a move, or of its undoing. A block is one piece. */
typedef struct naming {
    const se_timeline *timeline;
    bool is_undone;
    size_t count;
    const se_shift *listed[MOST_LISTED];
    const se_shift *last;
    bool is_parallel;
    bool pushes; /* pieces that are not held move too */
    se_message name;
} naming;

void se_say_place(se_message *name, se_frame frame, se_spot spot) {
    if (frame.height > 1) {
        se_say(name, "r%dc", (int)spot.y + 1);
    }
    se_say(name, "%d", (int)spot.x + 1);
}

static se_label label_of(const naming *self, const se_shift *shift) {
    return self->timeline->cells[se_cell_at(self->timeline->layout.frame, shift->from)];
}

static void find_held(naming *self) {
    const se_motion *motion = &self->timeline->action.motion;
    const bool has_blocks = self->timeline->layout.look.pieces == SE_BLOCKS;
    self->is_parallel = true;
    for (const se_shift *shift = motion->shifts; shift < motion->shifts + motion->shift_count;
         shift++) {
        self->pushes |= !shift->is_held;
        if (!shift->is_held || (has_blocks && self->count > 0 &&
                                label_of(self, shift) == label_of(self, self->listed[0]))) {
            continue;
        }
        if (self->count < MOST_LISTED) {
            self->listed[self->count] = shift;
        }
        self->count++;
        self->last = shift;
        self->is_parallel &= se_same_spot(shift->step, self->listed[0]->step);
    }
}

static se_spot origin_of(const naming *self, const se_shift *shift) {
    return self->is_undone ? shift->to : shift->from;
}

static se_spot end_of(const naming *self, const se_shift *shift) {
    return self->is_undone ? shift->from : shift->to;
}

static void say_spot(naming *self, const char *before, se_spot spot) {
    se_say(&self->name, "%s", before);
    se_say_place(&self->name, self->timeline->layout.frame, spot);
}

static void say_labels(naming *self) {
    const se_puzzle *puzzle = se_game_puzzle(self->timeline->game);
    if (self->count > MOST_LISTED) {
        se_say(&self->name, "%zu pieces", self->count);
    } else if (self->timeline->layout.look.pieces == SE_COINS &&
               puzzle->label_count <= SE_FIRST_LABEL + 1) {
        se_say(&self->name, self->count > 1 ? "coins" : "coin");
    } else {
        for (size_t i = 0; i < self->count; i++) {
            const char *between = i + 1 < self->count ? ", " : " and ";
            se_say(&self->name, "%s%s", i > 0 ? between : "",
                   puzzle->labels[label_of(self, self->listed[i])]);
        }
    }
}

static bool needs_place(const naming *self) {
    const se_board_layout *layout = &self->timeline->layout;
    const se_label label = label_of(self, self->listed[0]);
    uint32_t alike = 0;
    for (uint32_t cell = 0; layout->look.pieces != SE_BLOCKS && cell < layout->cell_count; cell++) {
        alike += self->timeline->cells[cell] == label;
    }
    return alike > 1 || self->count > MOST_LISTED;
}

/* One of eight, as it looks in the picture. */
static const char *direction_of(se_point way) {
    static const char *const directions[] = {"right", "down-right", "down", "down-left",
                                             "left",  "up-left",    "up",   "up-right"};
    return directions[(lround(atan2(way.y, way.x) / M_PI_4) + 8) % 8];
}

/* Of the first held piece, in cells. */
static se_point leg_of(const naming *self, se_path path, size_t leg) {
    const se_board_layout *layout = &self->timeline->layout;
    const se_shift *shift = self->listed[0];
    leg = self->is_undone ? path.count - leg : leg;
    const se_point from = se_site_point(layout, leg > 0 ? path.spots[leg - 1] : shift->from);
    const se_point to = se_site_point(layout, leg < path.count ? path.spots[leg] : shift->to);
    const se_point way = layout->look.geometry == SE_TORUS && path.count == 0
                             ? (se_point){shift->step.x, shift->step.y}
                             : se_point_times(se_point_minus(to, from), 1 / SE_PITCH);
    return se_point_times(way, self->is_undone ? -1 : 1);
}

/* " right 2, down"; or, if it turns too often, where it ends. */
static void say_way(naming *self) {
    const se_action *action = &self->timeline->action;
    const se_path path = action->paths[self->listed[0] - action->motion.shifts];
    se_message way = {0};
    size_t runs = 0;
    for (size_t leg = 0; leg <= path.count; runs++) {
        const char *direction = direction_of(leg_of(self, path, leg));
        long cells = 0;
        for (; leg <= path.count && direction_of(leg_of(self, path, leg)) == direction; leg++) {
            const se_point step = leg_of(self, path, leg);
            cells += lround(fmax(fabs(step.x), fabs(step.y)));
        }
        se_say(&way, "%s %s", runs > 0 ? "," : "", direction);
        if (cells > 1 && self->timeline->layout.look.geometry != SE_GRAPH) {
            se_say(&way, " %ld", cells);
        }
    }
    if (runs <= MOST_RUNS) {
        se_say(&self->name, "%s", way.text);
    } else {
        say_spot(self, " to ", end_of(self, self->listed[0]));
    }
}

static bool name_line(naming *self) {
    const se_board_layout *layout = &self->timeline->layout;
    const se_shift *first = self->listed[0];
    const bool is_row = first->step.y == 0;
    const bool is_straight = is_row ? first->from.y == self->last->from.y
                                    : first->step.x == 0 && first->from.x == self->last->from.x;
    if (layout->look.geometry != SE_TORUS || !self->is_parallel || !is_straight ||
        self->count != (is_row ? layout->frame.width : layout->frame.height)) {
        return false;
    }
    se_say(&self->name, is_row ? "row %d" : "column %d",
           (int)(is_row ? first->from.y : first->from.x) + 1);
    say_way(self);
    return true;
}

static void say_run(naming *self, const char *before, se_spot a, se_spot b) {
    say_spot(self, before, a.x <= b.x ? a : b);
    if (self->count > 1) {
        say_spot(self, "\u2013", a.x <= b.x ? b : a);
    }
}

/* One piece, or a run of neighbours in a row, that is taken from one place to another. */
static bool name_carried(naming *self) {
    const se_shift *first = self->listed[0];
    const se_shift *last = self->last;
    const int32_t span = (int32_t)self->count - 1;
    if (first->from.y != last->from.y || first->to.y != last->to.y ||
        last->from.x - first->from.x != span || abs(last->to.x - first->to.x) != span ||
        (!self->is_parallel && self->count > MOST_LISTED)) {
        return false;
    }
    say_labels(self);
    say_run(self, " from ", origin_of(self, first), origin_of(self, last));
    say_run(self, " to ", end_of(self, first), end_of(self, last));
    se_say(&self->name, "%s", self->is_parallel ? "" : ", turned round");
    return true;
}

/* False if nothing says it better than its word. */
static bool name_motion(naming *self) {
    const se_motion *motion = &self->timeline->action.motion;
    const se_geometry geometry = self->timeline->layout.look.geometry;
    if (motion->gait == SE_GAIT_PRESSED) {
        say_spot(self, "press ", motion->shifts[0].from);
    } else if (motion->gait == SE_GAIT_TURNED) {
        say_spot(self, "block at ", motion->shifts[0].from);
        se_say(&self->name, " %sclockwise", motion->is_clockwise != self->is_undone ? "" : "anti");
    } else if (name_line(self)) {
        return true;
    } else if (motion->gait == SE_GAIT_LIFTED || geometry == SE_TRIANGULAR) {
        return name_carried(self);
    } else if (self->is_parallel) {
        say_labels(self);
        if (needs_place(self)) {
            say_spot(self, " at ", origin_of(self, self->listed[0]));
        }
        say_way(self);
    }
    return self->name.text[0] != '\0';
}

void se_name_move(const se_timeline *timeline, se_scene_move *move) {
    const se_action *action = &timeline->action;
    naming forward = {.timeline = timeline};
    find_held(&forward);
    naming back = forward;
    back.is_undone = true;
    const bool is_named = forward.count > 0 && name_motion(&forward);
    move->name = is_named ? se_scene_text(timeline->scene, forward.name.text) : move->word;
    /* Taking the held pieces back does not restore what they took or pushed. */
    if (!is_named || action->replacement_count > 0 ||
        (forward.pushes && action->motion.gait != SE_GAIT_LIFTED) || !name_motion(&back)) {
        se_say(&back.name, "undo %s", move->name);
    }
    move->undo_name = se_scene_text(timeline->scene, back.name.text);
}
