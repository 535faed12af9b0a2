/* The parts that every picture is made of: a heading, captions, and boards at a place and scale. */
#ifndef SE_FORMATS_PICTURES_PANEL_H
#define SE_FORMATS_PICTURES_PANEL_H

#include "formats/pictures/layout.h"

/* In pixels. */
enum {
    MARGIN = 24,
    GAP = 28,
    HEADING_HEIGHT = 76,
    TITLE_SIZE = 21,
    TEXT_SIZE = 14,
    CAPTION_HEIGHT = 24
};

enum { LONGEST_TITLE = 100 };

static inline se_point se_panel_size(const se_board_layout *layout, double scale) {
    return se_point_times(se_point_minus(layout->bounds.most, layout->bounds.least), scale);
}

/* Adds a text to the figure that was begun last. */
void se_add_text(se_scene *scene, const char *text, se_point at, double size, bool is_bold);

/* A text of the scene's, truncated to that many characters, with an ellipsis. */
const char *se_shortened(se_scene *scene, const char *text, size_t characters);

/* Adds the scene's first placement. In a bare scene it shows nothing. */
void se_add_heading(se_scene *scene, const char *title, const char *subtitle);

/* Places an empty board with its top left corner there. */
se_transform se_place_floor(const se_board_layout *layout, se_point corner, double scale);

/* Places a caption, which may be NULL, at `corner`, and an empty board below it. The scene grows to
 * hold them. */
se_transform se_add_panel(const se_board_layout *layout, const char *caption, se_point corner,
                          double scale);

/* Lays out a game's goal. Gives its walls and pieces, or NULL without memory. */
const se_label *se_lay_out_goal(se_board_layout *layout, se_scene *scene, const se_game *game);

/* Refuses a game whose boards are too large to draw. */
bool se_check_board_size(const se_game *game, se_error *error);

#endif
