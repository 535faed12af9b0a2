/* Changing a layout, and turning it into a game and back. */
#include "core/levels/layout.h"

#include "core/base/error.h"
#include "core/game/restate.h"

uint32_t se_list_free_pieces(const se_piece_set *self, const se_label *layout,
                             uint32_t cells[SE_MOST_LAYOUT_CELLS]) {
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        bool is_first = self->is_free[layout[cell]];
        for (uint32_t i = count; is_first && self->has_blocks && i-- > 0;) {
            is_first = layout[cells[i]] != layout[cell];
        }
        if (is_first) {
            cells[count++] = cell;
        }
    }
    return count;
}

void se_remove_piece(const se_piece_set *self, se_label *layout, uint32_t cell) {
    const se_label label = layout[cell];
    for (const uint32_t end = self->has_blocks ? self->cell_count : cell + 1; cell < end; cell++) {
        layout[cell] = layout[cell] == label ? self->floor[cell] : layout[cell];
    }
}

bool se_remove_random_piece(const se_piece_set *self, se_label *layout, se_random *random) {
    uint32_t cells[SE_MOST_LAYOUT_CELLS];
    const uint32_t listed = se_list_free_pieces(self, layout, cells);
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed; i++) {
        cells[count] = cells[i];
        count += !self->is_kept[layout[cells[i]]];
    }
    if (count > 0) {
        se_remove_piece(self, layout, cells[se_random_below(random, count)]);
    }
    return count > 0;
}

static bool fits(const se_piece_set *self, const se_label *layout, const se_shape_sample *shape,
                 se_spot first) {
    const se_frame frame = se_start_frame(self->model);
    for (uint32_t i = 0; i < shape->size; i++) {
        const se_spot spot = se_spot_plus(first, shape->offsets[i]);
        if (!se_frame_holds(frame, spot) || !self->is_open[se_cell_at(frame, spot)] ||
            layout[se_cell_at(frame, spot)] != SE_EMPTY) {
            return false;
        }
    }
    return true;
}

/* There is one for each cell, and the layout has an empty cell. */
static se_label find_spare_label(const se_piece_set *self, const se_label *layout) {
    const uint32_t first = self->model->puzzle.label_count;
    bool is_used[SE_MOST_LAYOUT_CELLS];
    memset(is_used, false, self->cell_count * sizeof *is_used);
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        if (layout[cell] >= first) {
            is_used[layout[cell] - first] = true;
        }
    }
    uint32_t spare = 0;
    while (spare + 1 < self->cell_count && is_used[spare]) {
        spare++;
    }
    return (se_label)(first + spare);
}

/* By reservoir sampling. */
bool se_add_random_piece(const se_piece_set *self, se_label *layout, se_random *random) {
    const se_frame frame = se_start_frame(self->model);
    const se_shape_sample *chosen = NULL;
    se_spot first = {0};
    uint64_t choices = 0;
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        for (uint32_t i = 0; layout[cell] == SE_EMPTY && i < self->shape_count; i++) {
            const se_spot spot = se_spot_of(frame, cell);
            if (fits(self, layout, &self->shapes[i], spot) &&
                se_random_below(random, ++choices) == 0) {
                chosen = &self->shapes[i];
                first = spot;
            }
        }
    }
    if (chosen == NULL) {
        return false;
    }
    const se_label label = self->has_blocks ? find_spare_label(self, layout) : chosen->label;
    for (uint32_t i = 0; i < chosen->size; i++) {
        layout[se_cell_at(frame, se_spot_plus(first, chosen->offsets[i]))] = label;
    }
    return true;
}

void se_relabel_layout(const se_piece_set *self, se_label *layout) {
    uint32_t firsts[SE_MOST_LAYOUT_CELLS];
    se_label before[SE_MOST_LAYOUT_CELLS];
    const uint32_t count = self->has_blocks ? se_list_free_pieces(self, layout, firsts) : 0;
    se_label spare = (se_label)self->model->puzzle.label_count;
    memcpy(before, layout, self->layout_size);
    for (uint32_t i = 0; i < count; i++) {
        const se_label label = before[firsts[i]];
        if (self->is_kept[label]) {
            continue;
        }
        for (uint32_t cell = firsts[i]; cell < self->cell_count; cell++) {
            layout[cell] = before[cell] == label ? spare : layout[cell];
        }
        spare++;
    }
}

se_game *se_layout_game(const se_piece_set *self, const se_label *layout, se_error *error) {
    se_game *game = se_redraw_start(self->model, self->labels, layout, error);
    if (game != NULL && !se_keeps_floor(self->model, game)) {
        se_fail(error, SE_NOWHERE,
                "pieces hide a mark on the floor in both the start and the goal");
        se_game_free(game);
        return NULL;
    }
    return game;
}

/* The game has numbered the labels anew. One that its start lacks is the model's too. */
static se_label find_label(const se_piece_set *self, const se_label *layout, const se_game *game,
                           se_label drawn) {
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        if (game->puzzle.start.cells[cell] == drawn) {
            return layout[cell];
        }
    }
    se_label label = (se_label)(self->model->puzzle.label_count - 1);
    while (label > SE_EMPTY && strcmp(self->labels[label], game->puzzle.labels[drawn]) != 0) {
        label--;
    }
    return label;
}

void se_draw_layout(const se_piece_set *self, const se_label *layout, const se_game *game,
                    const void *position, se_label *cells) {
    const se_label *drawn = se_cells_of(game, position, se_start_frame(game), cells);
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        cells[cell] = find_label(self, layout, game, drawn[cell]);
    }
}
