/* The positions of a solution in order, all on one layout. */
#ifndef SE_FORMATS_PICTURES_TIMELINE_H
#define SE_FORMATS_PICTURES_TIMELINE_H

#include "formats/pictures/layout.h"

/* What the layout must have room for. */
typedef enum se_timeline_use {
    SE_FOR_ENDS,      /* the first and the last position */
    SE_FOR_SHEET,     /* every position and route */
    SE_FOR_ANIMATION, /* those, and a lane */
    SE_FOR_PLAY       /* every position, a lane, and the moves that may come next */
} se_timeline_use;

typedef struct se_timeline {
    se_scene *scene;
    const se_game *game;
    se_play *play; /* its history holds the moves */
    size_t length;
    se_action action;
    bool lifts_out_of_row;  /* so the row needs room above it */
    se_board_layout layout; /* wide enough for every position */
    se_label *cells;
} se_timeline;

/* Replays the report's moves to size the layout. Close the timeline even on failure. */
bool se_timeline_open(se_timeline *timeline, se_scene *scene, const se_report *report,
                      se_timeline_use use, se_error *error);
void se_timeline_close(se_timeline *timeline);

/* Goes to the position after `played` moves, and fills `cells` with its walls and pieces. */
void se_timeline_seek(se_timeline *timeline, size_t played);

/* Fills `action` for the next move, and returns its word. */
const char *se_timeline_peek(se_timeline *timeline);

/* animation.c. Fills the scene's animation with the moves after the first `skipped`, and places the
 * pieces as they stand before those. */
void se_animate(se_timeline *timeline, se_transform view, size_t skipped);

/* choices.c. Adds the legal moves of the last position to that animation. */
void se_add_choices(se_timeline *timeline);

/* joins.c. Sets `joined` in those that have tracks. `moves` has one for each. */
void se_join_choices(se_timeline *timeline, const se_move *moves);

/* The functions below are for the move in the timeline's `action`, from its `cells`. */

/* tracks.c. Sets the move's tracks and time. At no moment do two pieces overlap, or does one leave
 * the board. */
void se_add_tracks(const se_timeline *timeline, se_scene_move *move);

/* names.c. Sets the move's names, from its word. */
void se_name_move(const se_timeline *timeline, se_scene_move *move);

/* As moves are written: "r2c3", or in a row "3". */
void se_say_place(se_message *name, se_frame frame, se_spot spot);

#endif
