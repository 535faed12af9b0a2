#include "formats/record/exit.h"

#include <slidengine/helpers.h>

/* Of two opposite sides, the one that alone is touched. */
static se_side touched(int32_t first, uint32_t length, uint32_t whole, se_side near, se_side far) {
    const bool is_near = first == 0;
    const bool is_far = (uint32_t)first + length == whole;
    return is_near == is_far ? SE_NO_SIDE : is_near ? near : far;
}

se_side se_side_touched(se_frame box, uint32_t width, uint32_t height) {
    const se_side across = touched(box.left, box.width, width, SE_LEFT_SIDE, SE_RIGHT_SIDE);
    const se_side down = touched(box.top, box.height, height, SE_TOP_SIDE, SE_BOTTOM_SIDE);
    if (across == SE_NO_SIDE || down == SE_NO_SIDE) {
        return across == SE_NO_SIDE ? down : across;
    }
    return box.width == box.height ? SE_NO_SIDE : box.width > box.height ? across : down;
}

se_exit se_find_exit(const se_game *game) {
    const se_board *goal = &se_game_puzzle(game)->goal;
    const se_board *start = &se_game_puzzle(game)->start;
    const se_look look = se_game_look(game);
    se_exit found = {.hero = look.hero, .is_whole_goal = true};
    for (uint32_t cell = 0; look.hero != SE_EMPTY && cell < se_cell_count(goal); cell++) {
        if (goal->cells[cell] == look.hero) {
            found.box = se_box_with(found.box,
                                    se_spot_of((se_frame){0, 0, goal->width, goal->height}, cell));
        } else {
            found.is_whole_goal &= !se_is_piece(&look, goal->cells[cell]);
        }
    }
    if (found.box.width == 0 || look.pieces != SE_BLOCKS || goal->width != start->width ||
        goal->height != start->height) {
        return (se_exit){.hero = SE_EMPTY, .side = SE_NO_SIDE};
    }
    found.side = se_side_touched(found.box, goal->width, goal->height);
    return found;
}
