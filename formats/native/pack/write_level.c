/* A report as a level. The keys that a puzzle file has too are taken from that file's tree. */
#include "formats/native/pack/level.h"
#include "formats/native/schema/report.h"

#include <slidengine/helpers.h>
#include <string.h>

typedef struct level_writer {
    se_builder builder;
    se_value *root;
    const se_value *as_puzzle;
    const se_puzzle *puzzle;
    se_look look;
} level_writer;

static void copy_key(level_writer *self, const char *key) {
    se_put_copy(&self->builder, self->root, key, se_value_under(self->as_puzzle, key));
}

static se_value *make_null(level_writer *self) {
    return se_make(&self->builder, SE_PLAIN, "null");
}

static void add_cell(level_writer *self, se_value *list, uint32_t cell) {
    se_value *pair = se_make_inline(&self->builder, SE_LIST);
    se_value_append(pair, se_make_number(&self->builder, cell % self->puzzle->start.width));
    se_value_append(pair, se_make_number(&self->builder, cell / self->puzzle->start.width));
    se_value_append(list, pair);
}

static se_value *make_cells(level_writer *self, const se_board *board, se_label label) {
    se_value *list = se_make(&self->builder, SE_LIST, NULL);
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        if (board->cells[cell] == label) {
            add_cell(self, list, cell);
        }
    }
    return list;
}

/* Those that a piece hides in the start are drawn in the goal. */
static void put_gates(level_writer *self) {
    const se_board *start = &self->puzzle->start;
    const se_board *goal = &self->puzzle->goal;
    const bool is_same_size = goal->width == start->width && goal->height == start->height;
    const se_label gate = self->look.gate;
    se_value *list =
        se_put(&self->builder, self->root, "gates", se_make(&self->builder, SE_LIST, NULL));
    for (uint32_t cell = 0; cell < se_cell_count(start); cell++) {
        if (start->cells[cell] == gate ||
            (is_same_size && goal->cells[cell] == gate && start->cells[cell] != SE_WALL)) {
            add_cell(self, list, cell);
        }
    }
}

static void put_exit(level_writer *self, se_exit exit) {
    static const char *const sides[] = {SE_SIDE_NAMES};
    se_builder *builder = &self->builder;
    if (exit.hero == SE_EMPTY) {
        se_put(builder, self->root, "exit", make_null(self));
        return;
    }
    se_value *map = se_put(builder, self->root, "exit", se_make(builder, SE_MAP, NULL));
    se_put_text(builder, map, "piece", self->puzzle->labels[exit.hero]);
    se_put(builder, map, "cells", make_cells(self, &self->puzzle->goal, exit.hero));
    if (exit.side != SE_NO_SIDE) {
        se_put_text(builder, map, "side", sides[exit.side]);
    }
}

static bool has_rails(const level_writer *self) {
    const se_value *rails = se_value_under(se_value_under(self->as_puzzle, "rules"), "rails");
    return self->look.pieces == SE_BLOCKS && rails != NULL && rails->kind == SE_PLAIN &&
           strcmp(rails->text, "true") == 0;
}

/* One for each label, in the order of their first cells. */
static void put_pieces(level_writer *self, se_label gate) {
    se_builder *builder = &self->builder;
    const se_board *start = &self->puzzle->start;
    struct {
        se_value *map;
        se_value *cells;
        se_frame box;
    } *pieces = se_arena_take(builder->arena, self->puzzle->label_count, sizeof *pieces);
    se_value *list = se_put(builder, self->root, "pieces", se_make(builder, SE_LIST, NULL));
    builder->failed |= pieces == NULL;
    for (uint32_t cell = 0; pieces != NULL && cell < se_cell_count(start); cell++) {
        const se_label label = start->cells[cell];
        if (label < SE_FIRST_LABEL || label == gate) {
            continue;
        }
        if (pieces[label].map == NULL) {
            se_value *map = pieces[label].map = se_make(builder, SE_MAP, NULL);
            se_put_text(builder, map, "id", self->puzzle->labels[label]);
            pieces[label].cells = se_put(builder, map, "cells", se_make(builder, SE_LIST, NULL));
            se_value_append(list, map);
        }
        add_cell(self, pieces[label].cells, cell);
        pieces[label].box = se_box_with(
            pieces[label].box, se_spot_of((se_frame){0, 0, start->width, start->height}, cell));
    }
    for (uint32_t label = 0; pieces != NULL && has_rails(self) && label < self->puzzle->label_count;
         label++) {
        if (pieces[label].map != NULL) {
            se_put_text(builder, pieces[label].map, "axis", se_axis_name(pieces[label].box));
        }
    }
}

/* `word` may be changed. */
static se_value *make_move(level_writer *self, char *word) {
    se_value *move = se_make(&self->builder, SE_MAP, NULL);
    char *colon = self->look.pieces == SE_BLOCKS ? strrchr(word, ':') : NULL;
    if (colon != NULL && colon > word && colon[1] != '\0' &&
        colon[1 + strspn(colon + 1, "UDLR")] == '\0') {
        *colon = '\0';
        se_put_text(&self->builder, move, "piece", word);
        se_put_text(&self->builder, move, "steps", colon + 1);
    } else {
        se_put_text(&self->builder, move, "move", word);
    }
    return move;
}

static se_value *make_solution(level_writer *self, const se_result *result) {
    if (result == NULL || result->status != SE_STATUS_SOLVED) {
        return make_null(self);
    }
    se_value *list = se_make(&self->builder, SE_LIST, NULL);
    const char *written = result->words != NULL ? result->words : "";
    char *words = se_arena_copy(self->builder.arena, written, strlen(written));
    char *rest = NULL;
    self->builder.failed |= words == NULL;
    for (char *word = words != NULL ? strtok_r(words, " ", &rest) : NULL; word != NULL;
         word = strtok_r(NULL, " ", &rest)) {
        se_value_append(list, make_move(self, word));
    }
    return list;
}

/* Whether the goal's drawing is the hero on an empty board. */
static bool is_only_exit(const se_board *goal, se_exit exit) {
    uint32_t cell = 0;
    while (cell < se_cell_count(goal) &&
           (goal->cells[cell] == SE_EMPTY || goal->cells[cell] == exit.hero)) {
        cell++;
    }
    return exit.hero != SE_EMPTY && cell == se_cell_count(goal);
}

const se_value *se_level_tree(const se_report *report, se_arena *arena) {
    const se_report puzzle = {.record = report->record, .game = report->game};
    level_writer self = {.builder = {.arena = arena, .style = SE_JSON_STYLE},
                         .root = se_value_new(arena, SE_MAP, NULL),
                         .as_puzzle = se_report_tree(&puzzle, SE_JSON_STYLE, arena),
                         .puzzle = se_game_puzzle(report->game),
                         .look = se_game_look(report->game)};
    if (self.root == NULL || self.as_puzzle == NULL) {
        return NULL;
    }
    se_builder *builder = &self.builder;
    const se_exit exit = se_find_exit(report->game);
    const se_label gate = self.look.gate;
    const bool has_gates = gate != SE_EMPTY && strcmp(self.puzzle->labels[gate], "-") == 0;
    const se_expectation expect = report->record->expect;
    const bool has_length = expect.given && expect.length != SE_NEVER;
    copy_key(&self, "name");
    copy_key(&self, "puzzle");
    copy_key(&self, "rules");
    se_put_number(builder, self.root, "width", self.puzzle->start.width);
    se_put_number(builder, self.root, "height", self.puzzle->start.height);
    se_put(builder, self.root, "walls", make_cells(&self, &self.puzzle->start, SE_WALL));
    if (has_gates) {
        put_gates(&self);
    }
    put_exit(&self, exit);
    if (!is_only_exit(&self.puzzle->goal, exit)) {
        copy_key(&self, "goal");
    }
    put_pieces(&self, has_gates ? gate : (se_label)SE_EMPTY);
    se_put(builder, self.root, "length",
           has_length ? se_make_number(builder, expect.length) : make_null(&self));
    se_put(builder, self.root, "solution", make_solution(&self, report->result));
    if (!has_length) {
        copy_key(&self, "expect");
    }
    copy_key(&self, "solve");
    copy_key(&self, "meta");
    return builder->failed ? NULL : self.root;
}
