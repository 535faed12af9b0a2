/* Reading from a model which pieces may vary, their shapes, and where they may stand. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/levels/layout.h"

enum { LETTERS = 26 };

static bool allocate(se_piece_set *self) {
    se_arena *arena = &self->arena;
    self->labels = se_arena_take(arena, self->label_count, sizeof *self->labels);
    self->is_free = se_arena_take(arena, self->label_count, sizeof(bool));
    self->is_kept = se_arena_take(arena, self->label_count, sizeof(bool));
    self->floor = se_arena_take(arena, self->cell_count, sizeof *self->floor);
    self->is_open = se_arena_take(arena, self->cell_count, sizeof(bool));
    self->shapes = se_arena_take(arena, self->cell_count, sizeof *self->shapes);
    return self->labels && self->is_free && self->is_kept && self->floor && self->is_open &&
           self->shapes;
}

static uint32_t count_cells(const se_board *board, se_label label) {
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        count += board->cells[cell] == label;
    }
    return count;
}

/* Where moves change the pieces, the goal's are no more than an outcome; but a lone piece is
 * likely to be the player's. */
static bool is_free(const se_piece_set *self, se_label label, se_label_look look) {
    const se_game *model = self->model;
    const se_puzzle *puzzle = &model->puzzle;
    if (look.piece != label || look.floor != SE_EMPTY || label == se_game_look(model).hero) {
        return false;
    }
    if (puzzle->traits & SE_CHANGES_PIECES && !self->has_blocks) {
        return count_cells(&puzzle->start, label) > se_larger(1, count_cells(&puzzle->goal, label));
    }
    return se_role(model, label) == SE_EMPTY;
}

static bool read_labels(se_piece_set *self) {
    const se_game *model = self->model;
    const se_puzzle *puzzle = &model->puzzle;
    se_label_look *looks = se_arena_take(&self->arena, puzzle->label_count, sizeof *looks);
    if (looks == NULL || !se_describe_labels(model, looks)) {
        return false;
    }
    memcpy(self->labels, puzzle->labels, puzzle->label_count * sizeof *self->labels);
    for (uint32_t label = SE_FIRST_LABEL; label < self->label_count; label++) {
        self->is_free[label] =
            label >= puzzle->label_count || is_free(self, (se_label)label, looks[label]);
    }
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        self->floor[cell] = puzzle->start.cells[cell] == SE_WALL
                                ? (se_label)SE_WALL
                                : se_mark_at(model, looks, se_spot_of(se_start_frame(model), cell));
    }
    return true;
}

static bool is_needed(const se_piece_set *self, uint32_t cell) {
    se_label layout[SE_MOST_LAYOUT_CELLS];
    se_error refusal;
    memcpy(layout, self->model->puzzle.start.cells, self->layout_size);
    se_remove_piece(self, layout, cell);
    se_game *game = se_layout_game(self, layout, &refusal);
    se_game_free(game);
    return game == NULL;
}

static bool are_same(const se_piece_set *self, const se_shape_sample *a, const se_shape_sample *b) {
    return (self->has_blocks || a->label == b->label) && a->size == b->size &&
           memcmp(a->offsets, b->offsets, a->size * sizeof(se_spot)) == 0;
}

/* Adds the shape of the piece that begins at a cell, unless it is known. False without memory. */
static bool add_shape(se_piece_set *self, uint32_t first) {
    const se_board *start = &self->model->puzzle.start;
    const se_frame frame = se_board_frame(start);
    const se_spot origin = se_spot_of(frame, first);
    se_shape_sample *shape = &self->shapes[self->shape_count];
    *shape = (se_shape_sample){.label = start->cells[first]};
    shape->size = self->has_blocks ? count_cells(start, shape->label) : 1;
    shape->offsets = se_arena_take(&self->arena, shape->size, sizeof(se_spot));
    if (shape->offsets == NULL) {
        return false;
    }
    for (uint32_t cell = first, found = 0; found < shape->size; cell++) {
        const se_spot spot = se_spot_of(frame, cell);
        shape->offsets[found] = (se_spot){spot.x - origin.x, spot.y - origin.y};
        found += start->cells[cell] == shape->label;
    }
    const se_shape_sample *known = self->shapes;
    while (!are_same(self, known, shape)) {
        known++;
    }
    self->shape_count += known == shape;
    return true;
}

/* Opens the bare floor that is joined to a cell. */
static void open_region(se_piece_set *self, uint32_t first) {
    static const se_spot steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const se_frame frame = se_start_frame(self->model);
    uint32_t queue[SE_MOST_LAYOUT_CELLS + 1] = {first};
    self->is_open[first] = self->floor[first] == SE_EMPTY;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
            const se_spot spot = se_spot_plus(se_spot_of(frame, queue[next]), steps[i]);
            const uint32_t cell = se_frame_holds(frame, spot) ? se_cell_at(frame, spot) : first;
            if (self->floor[cell] == SE_EMPTY && !self->is_open[cell]) {
                self->is_open[cell] = true;
                queue[count++] = cell;
            }
        }
    }
}

static bool read_pieces(se_piece_set *self) {
    const se_puzzle *puzzle = &self->model->puzzle;
    uint32_t firsts[SE_MOST_LAYOUT_CELLS];
    const uint32_t count = se_list_free_pieces(self, puzzle->start.cells, firsts);
    for (uint32_t i = 0; i < count; i++) {
        const se_label label = puzzle->start.cells[firsts[i]];
        const bool is_optional = !is_needed(self, firsts[i]);
        self->is_kept[label] =
            !is_optional || (self->has_blocks && se_board_shows(&puzzle->goal, label));
        if (is_optional && !add_shape(self, firsts[i])) {
            return false;
        }
        open_region(self, firsts[i]);
    }
    return true;
}

/* Whether a layout may show one of the model's labels that has this text. */
static bool is_taken(const se_piece_set *self, const char *text) {
    const se_puzzle *puzzle = &self->model->puzzle;
    for (se_label label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        if (strcmp(puzzle->labels[label], text) == 0) {
            return !self->is_free[label] || self->is_kept[label] ||
                   se_board_shows(&puzzle->goal, label);
        }
    }
    return false;
}

/* The letters of the model's own case, then those of the other, then numbers. */
static bool name_spare_labels(se_piece_set *self) {
    const char sample = self->labels[self->shapes[0].label][0];
    const char *firsts = se_lower(sample) == sample ? "aA" : "Aa";
    char text[SE_NUMBER_TEXT];
    for (uint32_t label = self->model->puzzle.label_count, tried = 0; label < self->label_count;
         tried++) {
        (void)(tried < 2 * LETTERS ? snprintf(text, sizeof text, "%c",
                                              firsts[tried / LETTERS] + (int)tried % LETTERS)
                                   : snprintf(text, sizeof text, "%u", tried - 2 * LETTERS + 1));
        if (!is_taken(self, text) &&
            (self->labels[label++] = se_arena_copy(&self->arena, text, strlen(text))) == NULL) {
            return false;
        }
    }
    return true;
}

bool se_read_piece_set(se_piece_set *self, const se_game *model, se_error *error) {
    const uint32_t cells = se_cell_count(&model->puzzle.start);
    const bool has_blocks = se_game_look(model).pieces == SE_BLOCKS;
    *self = (se_piece_set){.model = model,
                           .cell_count = cells,
                           .layout_size = cells * sizeof(se_label),
                           .has_blocks = has_blocks,
                           .label_count = model->puzzle.label_count + (has_blocks ? cells : 0)};
    if (model->plugin->extent != NULL) {
        return se_fail(error, SE_NOWHERE,
                       "%s has no new layouts, since its pieces may leave the board; keep the "
                       "puzzle's own pieces",
                       model->plugin->name);
    }
    if (cells > SE_MOST_LAYOUT_CELLS) {
        return se_fail(error, SE_NOWHERE, "the board has %u cells; new layouts take at most %d",
                       cells, SE_MOST_LAYOUT_CELLS);
    }
    if (!allocate(self) || !read_labels(self) || !read_pieces(self)) {
        return se_fail_memory(error);
    }
    if (self->shape_count == 0) {
        return se_fail(
            error, SE_NOWHERE,
            "this puzzle has no new layouts, since the goal or the rules of %s need each "
            "of its pieces; show some that the goal leaves out, or keep its own pieces",
            model->plugin->name);
    }
    return name_spare_labels(self) || se_fail_memory(error);
}

void se_piece_set_clear(se_piece_set *self) {
    se_arena_clear(&self->arena);
}
