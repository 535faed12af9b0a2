#include "formats/pictures/panel.h"

#include "core/base/error.h"
#include "formats/text/unicode.h"

static void cover(se_scene *scene, se_point corner) {
    scene->width = (int)fmax(scene->width, ceil(corner.x) + MARGIN);
    scene->height = (int)fmax(scene->height, ceil(corner.y) + MARGIN);
}

void se_add_text(se_scene *scene, const char *text, se_point at, double size, bool is_bold) {
    se_add_shape(scene, (se_shape){.kind = SE_SHAPE_TEXT,
                                   .at = at,
                                   .size = size,
                                   .fill = is_bold ? SE_FOREGROUND : SE_FAINT_FOREGROUND,
                                   .text = text,
                                   .is_bold = is_bold});
}

const char *se_shortened(se_scene *scene, const char *text, size_t characters) {
    se_message line = {0};
    size_t length = 0;
    for (; text[length] != '\0' && characters > 0; characters--) {
        length += se_grapheme_bytes(text + length);
    }
    se_say(&line, "%.*s%s", (int)length, text, text[length] != '\0' ? "\u2026" : "");
    return se_scene_text(scene, line.text);
}

void se_add_heading(se_scene *scene, const char *title, const char *subtitle) {
    scene->title = se_shortened(scene, title, LONGEST_TITLE);
    scene->subtitle = se_scene_text(scene, subtitle);
    const size_t figure = se_begin_figure(scene);
    SE_APPEND(scene, scene->placements, (se_placement){figure, {0, 0}, 1});
    if (scene->is_bare) {
        return;
    }
    scene->heading_height = HEADING_HEIGHT;
    se_add_text(scene, scene->title, (se_point){MARGIN, 40}, TITLE_SIZE, true);
    se_add_text(scene, scene->subtitle, (se_point){MARGIN, 62}, TEXT_SIZE, false);
    const double width = fmax(se_estimate_width(scene->title) * TITLE_SIZE,
                              se_estimate_width(scene->subtitle) * TEXT_SIZE * 0.8);
    cover(scene, (se_point){MARGIN + width, HEADING_HEIGHT});
}

se_transform se_place_floor(const se_board_layout *layout, se_point corner, double scale) {
    const se_transform view = {se_point_minus(corner, se_point_times(layout->bounds.least, scale)),
                               scale};
    SE_APPEND(layout->scene, layout->scene->placements,
              (se_placement){layout->floor_figure, view.origin, scale});
    return view;
}

se_transform se_add_panel(const se_board_layout *layout, const char *caption, se_point corner,
                          double scale) {
    se_scene *scene = layout->scene;
    const se_point inner = {round(corner.x), round(corner.y) + CAPTION_HEIGHT};
    if (caption != NULL) {
        const size_t figure = se_begin_figure(scene);
        se_add_text(scene, caption, (se_point){2, 16}, TEXT_SIZE, false);
        SE_APPEND(scene, scene->placements, (se_placement){figure, corner, 1});
        cover(scene,
              (se_point){corner.x + 0.85 * TEXT_SIZE * se_estimate_width(caption), corner.y});
    }
    cover(scene, se_point_plus(inner, se_panel_size(layout, scale)));
    return se_place_floor(layout, inner, scale);
}

const se_label *se_lay_out_goal(se_board_layout *layout, se_scene *scene, const se_game *game) {
    const se_board *goal = &se_game_puzzle(game)->goal;
    se_label *cells = se_scene_alloc(scene, se_cell_count(goal), sizeof *cells);
    if (cells == NULL ||
        !se_draw_floor(layout, scene, game, (se_frame){0, 0, goal->width, goal->height},
                       goal->cells, false)) {
        return NULL;
    }
    se_keep_pieces(layout, memcpy(cells, goal->cells, se_cell_count(goal) * sizeof *cells));
    return cells;
}

bool se_check_board_size(const se_game *game, se_error *error) {
    const se_puzzle *puzzle = se_game_puzzle(game);
    return se_larger(se_cell_count(&puzzle->start), se_cell_count(&puzzle->goal)) <=
               SE_MOST_CELLS_SHOWN ||
           se_fail(error, SE_NOWHERE, "the board is too large to draw; use at most %d cells",
                   SE_MOST_CELLS_SHOWN);
}
