/* Drawing coins, tiles and blocks. */
#include "formats/pictures/layout.h"

#include <math.h>

static const double THICKNESS = 5;

static se_colour darker(se_colour colour, double share) {
    return se_mix(colour, SE_FOREGROUND, share);
}

static se_colour lighter(se_colour colour, double share) {
    return se_mix(colour, SE_BACKGROUND, share);
}

void se_keep_pieces(const se_board_layout *layout, se_label *cells) {
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        cells[cell] = layout->looks[cells[cell]].piece;
    }
}

static se_colour ink_for(const se_board_layout *layout, se_label label) {
    return se_is_dark(layout->colours[label]) ? SE_BACKGROUND : SE_FOREGROUND;
}

void se_draw_label(const se_board_layout *layout, se_label label, se_point middle, double room,
                   se_colour colour) {
    const char *text = se_scene_text(layout->scene, se_game_puzzle(layout->game)->labels[label]);
    const bool is_star = strcmp(text, "*") == 0;
    /* A coin's label fills its face, since it may be all that tells two metals apart. */
    const double share = is_star ? 1 : layout->look.pieces == SE_COINS ? 0.85 : 0.58;
    const double size = floor(fmax(2, fmin(share * room, room / se_estimate_width(text))));
    /* The middle of a text depends on its letters: small ones sit low, and a star high. */
    double rise = text[strspn(text, "acemnorsuvwxz")] == '\0' ? 0.27 : 0.36;
    rise = text[strspn(text, "gpqy")] == '\0' ? 0.18 : rise;
    rise = is_star ? 0.52 : rise;
    se_add_shape(layout->scene, (se_shape){.kind = SE_SHAPE_TEXT,
                                           .at = {middle.x, middle.y + rise * size},
                                           .size = size,
                                           .fill = colour,
                                           .text = text,
                                           .is_centred = true,
                                           .is_bold = true});
}

static void draw_disc(se_scene *scene, double y, double radius, se_shape paint) {
    paint.kind = SE_SHAPE_DISC;
    paint.at = (se_point){0, y};
    paint.size = radius;
    se_add_shape(scene, paint);
}

static se_slice outline_star(se_scene *scene, double size) {
    for (unsigned tip = 0; tip < 10; tip++) {
        const double radius = tip % 2 == 0 ? size : size * 3 / 7;
        se_path_add(scene, tip == 0 ? SE_MOVE_TO : SE_LINE_TO,
                    (se_point){radius * sin(tip * M_PI / 5), -radius * cos(tip * M_PI / 5)});
    }
    se_path_add(scene, SE_CLOSE_PATH, (se_point){0, 0});
    return se_path_end(scene);
}

/* Draws an edge, a face with a milled rim, and a recessed centre. Identical coins get no label. */
static void draw_coin(const se_board_layout *layout, se_label label, bool is_held) {
    enum { MILLS = 36, MILLED_RADIUS = 41 };
    se_scene *scene = layout->scene;
    const se_colour metal = layout->colours[label];
    draw_disc(scene, 0, 48,
              (se_shape){.fill = darker(metal, 0.42),
                         .line = is_held ? SE_FOREGROUND : SE_UNPAINTED,
                         .line_width = 7});
    draw_disc(scene, -1.5, 45, (se_shape){.fill = lighter(metal, 0.22)});
    draw_disc(scene, -1.5, MILLED_RADIUS,
              (se_shape){.line = darker(metal, 0.16),
                         .line_width = 5,
                         .dash = M_PI * MILLED_RADIUS / MILLS});
    draw_disc(scene, -1.5, 35.5, (se_shape){.fill = darker(metal, 0.24)});
    draw_disc(scene, 0, 33.5, (se_shape){.fill = metal});
    if (se_game_puzzle(layout->game)->label_count > SE_FIRST_LABEL + 1) {
        se_draw_label(layout, label, (se_point){0, 0}, 62, ink_for(layout, label));
        return;
    }
    const se_slice star = outline_star(scene, 21);
    se_add_shape(scene, (se_shape){.at = {0, 2}, .segments = star, .fill = darker(metal, 0.24)});
    se_add_shape(scene, (se_shape){.segments = star, .fill = lighter(metal, 0.5)});
}

static se_slice outline_piece(const se_board_layout *layout, const se_label *cells, uint32_t cell,
                              double inset, double radius) {
    if (layout->look.pieces == SE_BLOCKS) {
        return se_outline(layout, cells, cells[cell], layout->sites[cell].at, inset, radius);
    }
    const double half = SE_PITCH / 2 - inset;
    se_path_box(layout->scene, (se_area){{-half, -half}, {half, half}}, radius);
    return se_path_end(layout->scene);
}

/* A tile or a block. The hero has an inner border as well as its colour, and a star where
 * blocks have no labels. */
static void draw_tile(const se_board_layout *layout, const se_label *cells, uint32_t cell) {
    se_scene *scene = layout->scene;
    const se_label label = cells[cell];
    const se_colour colour = layout->colours[label];
    const se_slice body = outline_piece(layout, cells, cell, 5, 16);
    const se_point face = {0, -THICKNESS / 2};
    se_add_shape(
        scene,
        (se_shape){.at = {0, THICKNESS / 2}, .segments = body, .fill = darker(colour, 0.35)});
    se_add_shape(scene, (se_shape){.at = face, .segments = body, .fill = colour});
    if (label == layout->look.hero) {
        se_add_shape(scene, (se_shape){.at = face,
                                       .segments = outline_piece(layout, cells, cell, 15, 10),
                                       .line = lighter(colour, 0.6),
                                       .line_width = 3});
    }
    const se_point middle = se_point_plus(se_label_offset(layout, cells, cell), face);
    if (!scene->omits_ids || !layout->exit.is_whole_goal) {
        se_draw_label(layout, label, middle, 74, ink_for(layout, label));
    } else if (label == layout->look.hero) {
        se_add_shape(scene, (se_shape){.at = {middle.x, middle.y + 2},
                                       .segments = outline_star(scene, 25),
                                       .fill = ink_for(layout, label)});
    }
}

/* A dark line and a light one, so that it shows on any piece and any floor. */
size_t se_mark_figure(const se_board_layout *layout, const se_label *cells, uint32_t cell) {
    const size_t figure = se_begin_figure(layout->scene);
    for (int is_inner = 1; is_inner >= 0; is_inner--) {
        se_shape line = {.line = is_inner ? SE_BACKGROUND : SE_FOREGROUND, .line_width = 6};
        if (layout->look.pieces == SE_COINS) {
            draw_disc(layout->scene, 0, is_inner ? 40 : 45, line);
        } else {
            line.segments =
                outline_piece(layout, cells, cell, is_inner ? 10 : 5, is_inner ? 12 : 17);
            se_add_shape(layout->scene, line);
        }
    }
    return figure;
}

/* A rectangle has its label in the middle, any other block in its most central cell. */
se_point se_label_offset(const se_board_layout *layout, const se_label *cells, uint32_t cell) {
    if (layout->look.pieces != SE_BLOCKS) {
        return (se_point){0, 0};
    }
    const se_spot first = se_spot_of(layout->frame, cell);
    se_frame box = {first.x, first.y, 1, 1};
    se_point sum = {0, 0};
    uint32_t size = 0;
    for (uint32_t other = cell; other < layout->cell_count; other++) {
        if (cells[other] == cells[cell]) {
            box = se_frame_with(box, se_spot_of(layout->frame, other));
            sum = se_point_plus(sum, layout->sites[other].at);
            size++;
        }
    }
    const se_point centre = se_point_times(sum, 1.0 / size);
    se_point middle = centre;
    double nearest = HUGE_VAL;
    for (uint32_t other = cell; size < box.width * box.height && other < layout->cell_count;
         other++) {
        const double apart = se_norm(se_point_minus(layout->sites[other].at, centre));
        if (cells[other] == cells[cell] && apart < nearest) {
            nearest = apart;
            middle = layout->sites[other].at;
        }
    }
    return se_point_minus(middle, layout->sites[cell].at);
}

/* Only coins have a held figure, because one arrow may stand for a group of them. */
size_t se_piece_figure(se_board_layout *layout, const se_label *cells, uint32_t cell,
                       bool is_held) {
    const bool is_coin = layout->look.pieces == SE_COINS;
    size_t *figure = &layout->pieces[2 * cells[cell] + (is_held && is_coin)];
    if (*figure == 0) {
        *figure = se_begin_figure(layout->scene);
        if (is_coin) {
            draw_coin(layout, cells[cell], is_held);
        } else {
            draw_tile(layout, cells, cell);
        }
    }
    return *figure;
}

void se_find_first_cells(const se_board_layout *layout, const se_label *cells, se_label *firsts) {
    bool *is_found = calloc(se_game_puzzle(layout->game)->label_count, sizeof *is_found);
    layout->scene->failed |= is_found == NULL;
    for (uint32_t cell = 0; is_found != NULL && cell < layout->cell_count; cell++) {
        const se_label label = cells[cell];
        firsts[cell] = label >= SE_FIRST_LABEL && !is_found[label] ? label : (se_label)SE_EMPTY;
        is_found[label] = layout->look.pieces == SE_BLOCKS;
    }
    free(is_found);
}

void se_place_pieces(se_board_layout *layout, const se_label *cells, const se_motion *motion,
                     se_transform view) {
    se_scene *scene = layout->scene;
    se_label *firsts = calloc(layout->cell_count, sizeof *firsts);
    if (firsts == NULL) {
        scene->failed = true;
        return;
    }
    se_find_first_cells(layout, cells, firsts);
    size_t shift = 0;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        const bool moves = motion != NULL && shift < motion->shift_count &&
                           se_cell_at(layout->frame, motion->shifts[shift].from) == cell;
        const bool is_held = moves && motion->shifts[shift++].is_held;
        if (firsts[cell] != SE_EMPTY) {
            const size_t figure = se_piece_figure(layout, cells, cell, is_held);
            SE_APPEND(scene, scene->placements,
                      (se_placement){figure, se_in_pixels(view, layout->sites[cell].at),
                                     view.scale * layout->piece_scale});
        }
    }
    free(firsts);
}
