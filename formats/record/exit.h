/* Where the hero of a puzzle must go, for game packs and pictures. */
#ifndef SE_FORMATS_RECORD_EXIT_H
#define SE_FORMATS_RECORD_EXIT_H

#include <slidengine/view.h>

typedef enum se_side {
    SE_LEFT_SIDE,
    SE_RIGHT_SIDE,
    SE_TOP_SIDE,
    SE_BOTTOM_SIDE,
    SE_NO_SIDE
} se_side;

typedef struct se_exit {
    se_label hero; /* SE_EMPTY if there is none, or the goal does not place it */
    se_frame box;  /* of its cells in the goal */
    se_side side;
    bool is_whole_goal; /* the goal places no other piece */
} se_exit;

se_exit se_find_exit(const se_game *game);

/* The one side of a board that a box touches. In a corner, it is the one that a long box points
 * to. */
se_side se_side_touched(se_frame box, uint32_t width, uint32_t height);

/* Widens a box, which may be empty, to hold a cell. */
static inline se_frame se_box_with(se_frame box, se_spot spot) {
    return box.width == 0 ? (se_frame){spot.x, spot.y, 1, 1} : se_frame_with(box, spot);
}

#endif
