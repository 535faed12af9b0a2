/* What the files that plan a move's tracks share. */
#ifndef SE_FORMATS_PICTURES_TRACKS_H
#define SE_FORMATS_PICTURES_TRACKS_H

#include "formats/pictures/timeline.h"

/* course.c: the way that each piece would go if no other were in it */

typedef struct se_course {
    const se_board_layout *layout;
    const se_action *action;
    const se_label *cells; /* before the move */
    uint32_t legs;         /* the most that a piece has */
    bool turns_whole;      /* a square of pieces turns as one */
    bool uses_lane;
    double mean_step; /* of the pieces in the lane, in cells */
    double spread;    /* the most that the step of one of them differs from that */
    double bend;      /* the angle through which a piece turns on each leg; 0 is a straight line */
} se_course;

/* With no bend. */
se_course se_plan_course(const se_timeline *timeline);

/* Whether the pieces may as well take a curve. */
bool se_may_bend(const se_course *course);

/* The fewest equal steps of time that show its shape. */
size_t se_course_steps(const se_course *course);

/* On a torus a piece does not wrap, and may end outside the board. */
se_keyframe se_course_at(const se_course *course, const se_shift *shift, se_path path, double time);

/* clearance.c: shrinking pieces until they clear each other */

typedef enum se_body_kind { SE_TRAVELS, SE_SHRINKS_AWAY, SE_GROWS_IN } se_body_kind;

/* A track in the making. */
typedef struct se_body {
    se_body_kind kind;
    se_track track;
    size_t shift;       /* for one that travels */
    size_t convoy_end;  /* it and the bodies before this index keep their distances */
    se_keyframe *poses; /* one more than there are steps */
    se_area reach;      /* of its middle */
} se_body;

/* Lowers the bodies' scales so that, at any time between the poses too, each clears the others, the
 * walls and the pieces that are `standing`, by cell, and stays on the board. Those that travel come
 * first in the array, and the others yield to them. */
void se_make_clearance(const se_board_layout *layout, const se_label *standing, se_body *bodies,
                       size_t count, size_t steps);

#endif
