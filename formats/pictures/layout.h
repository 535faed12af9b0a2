/* Where a board's cells lie in a picture, and the functions that draw on it. */
#ifndef SE_FORMATS_PICTURES_LAYOUT_H
#define SE_FORMATS_PICTURES_LAYOUT_H

#include "formats/pictures/scene_builder.h"
#include "formats/record/exit.h"

/* The distance between pieces that touch, in a figure's own units. */
#define SE_PITCH 100.0

/* From the middle of a row to the middle of its lane. */
#define SE_LANE_HEIGHT 116.0

typedef struct se_board_layout {
    se_scene *scene;
    const se_game *game;
    se_look look;
    se_exit exit;
    const se_colour *colours;
    const se_label_look *looks;
    double piece_scale; /* under 1 where the floor's marks must show round the pieces */
    se_frame frame;
    uint32_t cell_count;
    se_site *sites; /* in figure units */
    se_area floor;
    se_area bounds;      /* the floor, its rim, and any lane and numbers */
    bool has_lane;       /* above its one row, for lifted pieces; its places are numbered below */
    size_t floor_figure; /* the figure of the floor */
    size_t *pieces;      /* by label, plain and then held: the figure, or 0 until it is needed */
    bool *visited;       /* by cell: scratch space for se_outline() */
} se_board_layout;

/* Where a piece's figure is placed: in its only cell, or in a block's first. */
static inline se_point se_site_point(const se_board_layout *layout, se_spot spot) {
    return layout->sites[se_cell_at(layout->frame, spot)].at;
}

/* outline.c. The path round the cells that hold `label`, `inset` inside their edge and relative to
 * `origin`. */
se_slice se_outline(const se_board_layout *layout, const se_label *cells, se_label label,
                    se_point origin, double inset, double radius);

/* floor.c. Lays the board out and draws its floor. `cells` is any position. With `wants_lane`, a
 * row whose pieces can be lifted gets one. False: no memory. */
bool se_draw_floor(se_board_layout *layout, se_scene *scene, const se_game *game, se_frame frame,
                   const se_label *cells, bool wants_lane);

/* The part of the board that pieces may cover. */
se_area se_room_for_pieces(const se_board_layout *layout);

/* pieces.c. These take boards that se_keep_pieces() has been given. */
/* Takes the floor's marks out of a board, which leaves walls and pieces. */
void se_keep_pieces(const se_board_layout *layout, se_label *cells);

/* Draws a label's text, to fit a square of side `room`. */
void se_draw_label(const se_board_layout *layout, se_label label, se_point middle, double room,
                   se_colour colour);

/* The figure of the piece whose first cell is `cell`. It is drawn on first use. */
size_t se_piece_figure(se_board_layout *layout, const se_label *cells, uint32_t cell, bool is_held);

/* A new figure that marks that piece, within its outline. */
size_t se_mark_figure(const se_board_layout *layout, const se_label *cells, uint32_t cell);

/* From that cell's site to the middle of the piece's label. */
se_point se_label_offset(const se_board_layout *layout, const se_label *cells, uint32_t cell);

/* Copies a board, but leaves a block only in its first cell, and no walls. */
void se_find_first_cells(const se_board_layout *layout, const se_label *cells, se_label *firsts);

/* Places the pieces of a board; those that `motion`, which may be NULL, holds are marked. */
void se_place_pieces(se_board_layout *layout, const se_label *cells, const se_motion *motion,
                     se_transform view);

/* trajectory.c */
static inline bool se_lifts_out_of_row(const se_motion *motion, se_frame frame) {
    return motion->gait == SE_GAIT_LIFTED && frame.height == 1;
}

/* Appends the line of a piece's arrow, in figure units, to the scene's points. On a torus it does
 * not wrap, and may end outside the board. */
se_slice se_add_trajectory(const se_board_layout *layout, const se_motion *motion,
                           const se_shift *shift, se_path path, double lift_height);

double se_polyline_length(const se_scene *scene, se_slice polyline);

/* arrows.c */
/* How far an arrow rises above a board of one row. */
#define SE_ARROW_HEIGHT 96.0

/* The figure for a move from the position `cells`. */
size_t se_arrows_figure(const se_board_layout *layout, const se_action *action,
                        const se_label *cells);

#endif
