/* Drawing what the pieces stand on: a tray, an open table or a graph. */
#include "formats/pictures/layout.h"

#include <math.h>

enum { RIM = 16, SLACK = 4, NUMBER_SIZE = 36, DOT_COLOUR = 0xC9D0DA };

static const double SCALE_ON_MARKS = 0.8;

/* For SE_EMPTY or SE_WALL. A colour that the plugin states is kept in any theme. */
static se_shape paint_of(const se_board_layout *layout, se_label label) {
    const char *role = label == SE_WALL ? "se-wall" : "se-floor";
    return (se_shape){.fill = layout->colours[label],
                      .role = layout->looks[label].colour == SE_ANY_COLOUR ? role : NULL};
}

static se_label mark_of(const se_board_layout *layout, uint32_t cell) {
    const se_floor floor = layout->sites[cell].floor;
    return floor == SE_OPEN_FLOOR || floor == SE_GATE_FLOOR
               ? se_mark_at(layout->game, layout->looks, se_spot_of(layout->frame, cell))
               : (se_label)SE_EMPTY;
}

/* A pad that is wider than a piece, so that it shows round one. */
static void draw_mark(const se_board_layout *layout, se_label mark, se_point at) {
    const se_colour colour = layout->colours[mark];
    se_path_box(layout->scene, se_area_grown((se_area){at, at}, 46), 14);
    se_draw_path(
        layout->scene,
        (se_shape){.fill = se_mix(colour, SE_BACKGROUND, 0.65), .line = colour, .line_width = 6});
    se_draw_label(layout, mark, at, 62, se_mix(colour, SE_FOREGROUND, 0.35));
}

static void draw_bars(const se_board_layout *layout, se_point at) {
    for (int bar = -1; bar <= 1; bar++) {
        se_path_add(layout->scene, SE_MOVE_TO, (se_point){at.x + 30 * bar - 12, at.y + 24});
        se_path_add(layout->scene, SE_LINE_TO, (se_point){at.x + 30 * bar + 12, at.y - 24});
    }
    se_draw_path(layout->scene,
                 (se_shape){.line = se_mix(layout->colours[layout->look.gate], SE_BACKGROUND, 0.35),
                            .line_width = 8});
}

static void mark_sites(const se_board_layout *layout, bool has_walls) {
    for (const se_site *site = layout->sites; site < layout->sites + layout->cell_count; site++) {
        const se_label mark = mark_of(layout, (uint32_t)(site - layout->sites));
        if (site->floor == SE_GATE_FLOOR && layout->look.pieces == SE_BLOCKS) {
            draw_bars(layout, site->at);
        } else if (mark != SE_EMPTY) {
            draw_mark(layout, mark, site->at);
        } else if (site->floor == SE_OPEN_FLOOR) {
            se_add_shape(layout->scene,
                         (se_shape){.kind = SE_SHAPE_DISC,
                                    .at = site->at,
                                    .size = layout->look.geometry == SE_GRAPH ? 24 : 6,
                                    .fill = DOT_COLOUR,
                                    .role = "se-dot"});
        } else if (site->floor == SE_WALLED_FLOOR && !has_walls) {
            se_path_box(layout->scene, se_area_grown((se_area){site->at, site->at}, 44), 8);
            se_draw_path(layout->scene, paint_of(layout, SE_WALL));
        }
    }
}

static void draw_edges(const se_board_layout *layout) {
    for (size_t i = 0; i < layout->look.edge_count; i++) {
        const uint32_t from = se_step_from(layout->look.edges[i]);
        const uint32_t to = se_step_to(layout->look.edges[i]);
        if (from < layout->cell_count && to < layout->cell_count) {
            se_path_add(layout->scene, SE_MOVE_TO, layout->sites[from].at);
            se_path_add(layout->scene, SE_LINE_TO, layout->sites[to].at);
        }
    }
    se_draw_path(layout->scene,
                 (se_shape){.line = DOT_COLOUR, .line_width = 16, .role = "se-edge"});
}

/* Where a row or a column leads out of a torus, the rim has a gap. */
static void open_rim(const se_board_layout *layout) {
    const se_area outer = se_area_grown(layout->floor, RIM + 1);
    const uint32_t width = layout->frame.width;
    const uint32_t last_row = layout->cell_count - width;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        const se_point at = layout->sites[cell].at;
        const bool is_open = layout->sites[cell].floor != SE_WALLED_FLOOR;
        if (is_open && width > 1 && cell % width == 0 &&
            layout->sites[cell + width - 1].floor != SE_WALLED_FLOOR) {
            se_path_box(layout->scene, (se_area){{outer.least.x, at.y - 30}, {at.x, at.y + 30}}, 0);
            se_path_box(layout->scene,
                        (se_area){{layout->floor.most.x - 1, at.y - 30}, {outer.most.x, at.y + 30}},
                        0);
        }
        if (is_open && last_row > 0 && cell < width &&
            layout->sites[last_row + cell].floor != SE_WALLED_FLOOR) {
            se_path_box(layout->scene, (se_area){{at.x - 30, outer.least.y}, {at.x + 30, at.y}}, 0);
            se_path_box(layout->scene,
                        (se_area){{at.x - 30, layout->floor.most.y - 1}, {at.x + 30, outer.most.y}},
                        0);
        }
    }
    se_draw_path(layout->scene, paint_of(layout, SE_EMPTY));
}

/* Fills the whole tray in the walls' colour, and draws the floor over it. */
static void draw_tray(const se_board_layout *layout) {
    se_label *walls = se_scene_alloc(layout->scene, layout->cell_count, sizeof *walls);
    if (walls == NULL) {
        return;
    }
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        walls[cell] = layout->sites[cell].floor == SE_WALLED_FLOOR ? SE_WALL : SE_EMPTY;
    }
    se_path_box(layout->scene, se_area_grown(layout->floor, RIM), 30);
    se_draw_path(layout->scene, paint_of(layout, SE_WALL));
    se_shape floor = paint_of(layout, SE_EMPTY);
    floor.segments = se_outline(layout, walls, SE_EMPTY, (se_point){0, 0}, -SLACK, 18);
    se_add_shape(layout->scene, floor);
    if (layout->look.geometry == SE_TORUS) {
        open_rim(layout);
    }
}

/* A gap in the rim, beside the cells where the hero must go. */
static void draw_exit(const se_board_layout *layout, se_colour colour) {
    const se_frame box = layout->exit.box;
    const se_point least = se_site_point(layout, (se_spot){box.left, box.top});
    const se_point most =
        se_point_plus(least, (se_point){(box.width - 1) * SE_PITCH, (box.height - 1) * SE_PITCH});
    const se_area inner = layout->floor;
    const se_area outer = se_area_grown(inner, RIM + 0.5);
    const se_area gap = se_area_grown((se_area){least, most}, 38);
    const se_area gaps[] = {
        [SE_LEFT_SIDE] = {{outer.least.x, gap.least.y}, {inner.least.x, gap.most.y}},
        [SE_RIGHT_SIDE] = {{inner.most.x, gap.least.y}, {outer.most.x, gap.most.y}},
        [SE_TOP_SIDE] = {{gap.least.x, outer.least.y}, {gap.most.x, inner.least.y}},
        [SE_BOTTOM_SIDE] = {{gap.least.x, inner.most.y}, {gap.most.x, outer.most.y}}};
    se_path_box(layout->scene, gaps[layout->exit.side], 0);
    se_draw_path(layout->scene, (se_shape){.fill = colour, .role = "se-target"});
}

/* Tints the cells where the hero must go. */
static void draw_target(const se_board_layout *layout) {
    const se_board *goal = &se_game_puzzle(layout->game)->goal;
    if (layout->look.hero == SE_EMPTY || goal->width != layout->frame.width ||
        goal->height != layout->frame.height) {
        return;
    }
    const se_colour tint =
        se_mix(layout->colours[SE_EMPTY], layout->colours[layout->look.hero], 0.3);
    if (layout->exit.side != SE_NO_SIDE && layout->exit.is_whole_goal) {
        draw_exit(layout, tint);
    }
    if (!layout->scene->is_bare) {
        se_add_shape(layout->scene,
                     (se_shape){.segments = se_outline(layout, goal->cells, layout->look.hero,
                                                       (se_point){0, 0}, 0, 12),
                                .fill = tint,
                                .role = "se-target"});
    }
}

/* Moves in a row are written with these numbers. */
static void number_places(const se_board_layout *layout) {
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        se_message number = {0};
        se_say(&number, "%d", (int)se_spot_of(layout->frame, cell).x + 1);
        se_add_shape(layout->scene,
                     (se_shape){.kind = SE_SHAPE_TEXT,
                                .at = {layout->sites[cell].at.x, layout->bounds.most.y - RIM},
                                .size = NUMBER_SIZE,
                                .fill = SE_FAINT_FOREGROUND,
                                .text = se_scene_text(layout->scene, number.text),
                                .is_centred = true,
                                .role = "se-number"});
    }
}

static bool is_tray(const se_look *look) {
    return look->geometry == SE_TORUS || (look->geometry == SE_SQUARE && look->pieces != SE_COINS);
}

se_area se_room_for_pieces(const se_board_layout *layout) {
    return is_tray(&layout->look) && !layout->has_lane ? se_area_grown(layout->floor, SLACK)
                                                       : layout->bounds;
}

static void draw_floor_figure(se_board_layout *layout) {
    layout->floor_figure = se_begin_figure(layout->scene);
    if (!is_tray(&layout->look) || layout->has_lane) {
        se_path_box(layout->scene, layout->bounds, 36);
        se_draw_path(layout->scene, paint_of(layout, SE_EMPTY));
    }
    if (is_tray(&layout->look)) {
        draw_tray(layout);
        draw_target(layout);
    }
    if (layout->look.geometry == SE_GRAPH) {
        draw_edges(layout);
    }
    mark_sites(layout, is_tray(&layout->look));
    if (layout->has_lane) {
        number_places(layout);
    }
}

bool se_draw_floor(se_board_layout *layout, se_scene *scene, const se_game *game, se_frame frame,
                   const se_label *cells, bool wants_lane) {
    const uint32_t labels = se_game_puzzle(game)->label_count;
    const uint32_t count = frame.width * frame.height;
    se_colour *colours = se_scene_alloc(scene, labels, sizeof *colours);
    se_label_look *looks = se_scene_alloc(scene, labels, sizeof *looks);
    *layout = (se_board_layout){
        .scene = scene,
        .game = game,
        .look = se_game_look(game),
        .exit = se_find_exit(game),
        .colours = colours,
        .looks = looks,
        .piece_scale = 1,
        .frame = frame,
        .cell_count = count,
        .sites = se_scene_alloc(scene, count, sizeof *layout->sites),
        .pieces = se_scene_alloc(scene, 2 * (size_t)labels, sizeof *layout->pieces),
        .visited = se_scene_alloc(scene, count, sizeof *layout->visited)};
    if (scene->failed || !se_colour_labels(game, colours) || !se_describe_labels(game, looks)) {
        scene->failed = true;
        return false;
    }
    se_lay_out(game, frame, cells, layout->sites);
    se_area area = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (se_site *site = layout->sites; site < layout->sites + count; site++) {
        site->at = se_point_times(site->at, SE_PITCH);
        area = se_area_with(area, site->at);
    }
    for (uint32_t cell = 0; layout->look.pieces != SE_BLOCKS && cell < count; cell++) {
        layout->piece_scale =
            mark_of(layout, cell) != SE_EMPTY ? SCALE_ON_MARKS : layout->piece_scale;
    }
    layout->floor = se_area_grown(area, SE_PITCH / 2);
    layout->bounds = se_area_grown(layout->floor, RIM);
    layout->has_lane = wants_lane && frame.height == 1 && layout->look.geometry == SE_SQUARE &&
                       !layout->look.slides && layout->look.pieces != SE_BLOCKS;
    if (layout->has_lane) {
        layout->bounds.least.y -= SE_LANE_HEIGHT;
        layout->bounds.most.y += NUMBER_SIZE + (is_tray(&layout->look) ? RIM : 0);
    }
    draw_floor_figure(layout);
    return !scene->failed;
}
