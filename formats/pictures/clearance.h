/* Shrinking pieces until they clear each other. */
#ifndef SE_FORMATS_PICTURES_CLEARANCE_H
#define SE_FORMATS_PICTURES_CLEARANCE_H

#include "formats/pictures/layout.h"

/* A piece that would have to be smaller than this has no way through. */
#define SE_LEAST_SCALE 0.35

typedef enum se_body_kind { SE_TRAVELS, SE_SHRINKS_AWAY, SE_GROWS_IN } se_body_kind;

/* A track in the making. */
typedef struct se_body {
    se_body_kind kind;
    se_track track;
    size_t shift;       /* for one that travels */
    size_t convoy_end;  /* it and the bodies before this index keep their distances */
    se_keyframe *poses; /* one more than there are steps */
    bool is_blocked;    /* by what stands; it is then no longer cleared, and must not be shown */
    se_area reach;      /* of its middle */
} se_body;

/* Lowers the bodies' scales so that, at any time between the poses too, each clears the others, the
 * walls and the pieces that are `standing`, by cell, and stays on the board. Those that travel come
 * first in the array, and the others yield to them. */
void se_make_clearance(const se_board_layout *layout, const se_label *standing, se_body *bodies,
                       size_t count, size_t steps);

#endif
