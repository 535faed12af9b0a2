/* Turning a timeline's moves into an animation. */
#include "formats/pictures/timeline.h"

static void draw_look(se_timeline *timeline, const se_label *cells, uint32_t cell) {
    se_piece_look *look = &timeline->scene->animation.looks[cells[cell]];
    if (cells[cell] >= SE_FIRST_LABEL && look->label == NULL) {
        look->label =
            se_scene_text(timeline->scene, se_game_puzzle(timeline->game)->labels[cells[cell]]);
        look->figure = se_piece_figure(&timeline->layout, cells, cell, false);
        look->mark = se_mark_figure(&timeline->layout, cells, cell);
    }
}

/* A block can be drawn only once a board shows its shape. */
static void draw_new_blocks(se_timeline *timeline) {
    const se_board_layout *layout = &timeline->layout;
    for (uint32_t cell = 0; layout->look.pieces == SE_BLOCKS && cell < layout->cell_count; cell++) {
        draw_look(timeline, timeline->cells, cell);
    }
}

void se_animate(se_timeline *timeline, se_transform view, size_t skipped) {
    se_scene *scene = timeline->scene;
    se_board_layout *layout = &timeline->layout;
    se_animation *animation = &scene->animation;
    animation->view = view;
    animation->backdrop = scene->placements.count;
    animation->floor_figure = layout->floor_figure;
    animation->bounds = layout->bounds;
    animation->window = se_room_for_pieces(layout);
    animation->is_row = layout->frame.height == 1 && layout->look.geometry != SE_GRAPH &&
                        layout->look.geometry != SE_TRIANGULAR && layout->look.pieces != SE_BLOCKS;
    animation->piece_scale = layout->piece_scale;
    animation->label_count = se_game_puzzle(timeline->game)->label_count;
    animation->looks = se_scene_alloc(scene, animation->label_count, sizeof *animation->looks);
    animation->cell_count = layout->cell_count;
    animation->sites = layout->sites;
    animation->start = se_scene_alloc(scene, layout->cell_count, sizeof *animation->start);
    animation->skipped = skipped;
    if (scene->failed) {
        return;
    }
    for (uint32_t label = 0; layout->look.pieces != SE_BLOCKS && label < animation->label_count;
         label++) {
        draw_look(timeline, &layout->looks[label].piece, 0);
    }
    se_timeline_seek(timeline, skipped);
    draw_new_blocks(timeline);
    se_find_first_cells(layout, timeline->cells, animation->start);
    se_place_pieces(layout, timeline->cells, NULL, view);
    for (size_t number = skipped; number < timeline->length; number++) {
        se_scene_move move = {.word = se_timeline_peek(timeline)};
        if (scene->failed) {
            return;
        }
        se_name_move(timeline, &move);
        se_add_tracks(timeline, &move);
        SE_APPEND(scene, animation->moves, move);
        se_timeline_seek(timeline, number + 1);
        draw_new_blocks(timeline);
    }
}
