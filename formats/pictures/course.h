/* The way that each piece of a move would go if no other were in it. */
#ifndef SE_FORMATS_PICTURES_COURSE_H
#define SE_FORMATS_PICTURES_COURSE_H

#include "formats/pictures/layout.h"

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
se_course se_plan_course(const se_board_layout *layout, const se_action *action,
                         const se_label *cells);

/* Whether the pieces may as well take a curve. */
bool se_may_bend(const se_course *course);

/* The fewest equal steps of time that show its shape. */
size_t se_course_steps(const se_course *course);

/* On a torus a piece does not wrap, and may end outside the board. */
se_keyframe se_course_at(const se_course *course, const se_shift *shift, se_path path, double time);

#endif
