/* Reading a level. It is restated as the tree of a puzzle file, in which each value keeps its
 * place, and that is read as any other. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/native/pack/level.h"
#include "formats/native/schema/builder.h"
#include "formats/native/schema/keys.h"
#include "formats/text/move_text.h"

#include <string.h>

/* Those before WIDTH are a puzzle file's too. */
enum {
    NAME,
    PUZZLE,
    RULES,
    GOAL,
    EXPECT,
    SOLVE,
    META,
    WIDTH,
    HEIGHT,
    WALLS,
    GATES,
    EXIT,
    PIECES,
    LENGTH,
    SOLUTION,
    KEYS
};

static const char *const key_names[KEYS + 1] = {"name",  "puzzle", "rules",  "goal",   "expect",
                                                "solve", "meta",   "width",  "height", "walls",
                                                "gates", "exit",   "pieces", "length", "solution"};

typedef struct level_reader {
    se_stored_record *stored;
    se_error *error;
    se_builder builder;
    se_place place;
    const se_value *values[KEYS];
    uint32_t width;
    uint32_t height;
} level_reader;

/* A board as a list of rows, whose cells start as ".". */
typedef struct drawing {
    se_value *rows;
    se_value *cells;
} drawing;

static bool begin_drawing(level_reader *self, drawing *board) {
    const size_t count = (size_t)self->width * self->height;
    se_value *values = se_record_alloc(self->stored, count + self->height + 1, sizeof *values);
    if (values == NULL) {
        return false;
    }
    *board = (drawing){values + count + self->height, values};
    *board->rows = (se_value){.kind = SE_LIST, .place = self->place};
    for (uint32_t y = 0; y < self->height; y++) {
        se_value *row = &values[count + y];
        *row = (se_value){.kind = SE_LIST, .place = self->place};
        se_value_append(board->rows, row);
        for (uint32_t x = 0; x < self->width; x++) {
            se_value *cell = &values[y * self->width + x];
            *cell = (se_value){.kind = SE_STRING, .text = ".", .place = self->place};
            se_value_append(row, cell);
        }
    }
    return true;
}

static bool is_free(const se_value *cell) {
    return strcmp(cell->text, ".") == 0;
}

static bool is_list(level_reader *self, const se_value *value, const char *key,
                    const char *example) {
    return value == NULL || value->kind == SE_LIST ||
           se_fail(self->error, value->place, "%s must be a list, as in %s", key, example);
}

/* Looks up an object's keys. The first `required` of them must be there. */
static bool read_object(level_reader *self, const se_value *object, const char *const *names,
                        size_t required, const se_value **values) {
    if (object->kind != SE_MAP) {
        se_fail(self->error, object->place, "this must be an object, with the key \"%s\"",
                names[0]);
        return false;
    }
    if (!se_index_keys(object, names, values, self->error)) {
        return false;
    }
    for (size_t i = 0; i < required; i++) {
        if (values[i] == NULL) {
            se_fail(self->error, object->place, "the key '%s' is missing; add it", names[i]);
            return false;
        }
    }
    return true;
}

static bool is_word(level_reader *self, const se_value *value, const char *key) {
    return (value->text != NULL && value->text[0] != '\0' &&
            strpbrk(value->text, " \t\n") == NULL) ||
           se_fail(self->error, value->place, "%s must be one word, in quotes", key);
}

static bool is_id(level_reader *self, const se_value *value, const char *key) {
    return is_word(self, value, key) &&
           (value->text[1] != '\0' || strchr("._#", value->text[0]) == NULL ||
            se_fail(self->error, value->place,
                    "'%s' means an empty cell or a wall; give the piece another id", value->text));
}

static bool read_spot(level_reader *self, const se_value *pair, se_spot *spot) {
    uint32_t x = 0;
    uint32_t y = 0;
    if (pair->kind != SE_LIST || pair->first == NULL || pair->first->next != pair->last) {
        return se_fail(self->error, pair->place, "a cell is [x, y], its column and its row from 0");
    }
    if (!se_read_count(pair->first, "a cell's x", &x, self->error) ||
        !se_read_count(pair->last, "a cell's y", &y, self->error)) {
        return false;
    }
    *spot = (se_spot){(int32_t)x, (int32_t)y};
    return (x < self->width && y < self->height) ||
           se_fail(self->error, pair->place,
                   "this cell is off the board; x goes from 0 to %u, and y to %u", self->width - 1,
                   self->height - 1);
}

/* Draws a label in a list of cells, which may be NULL, and widens `box` to hold them. */
static bool draw(level_reader *self, drawing board, const se_value *cells, const char *label,
                 se_frame *box) {
    if (!is_list(self, cells, "this", "[[0, 2], [1, 2]]")) {
        return false;
    }
    for (const se_value *pair = cells != NULL ? cells->first : NULL; pair != NULL;
         pair = pair->next) {
        se_spot spot = {0};
        if (!read_spot(self, pair, &spot)) {
            return false;
        }
        se_value *cell = &board.cells[(uint32_t)spot.y * self->width + (uint32_t)spot.x];
        *box = se_box_with(*box, spot);
        if (!is_free(cell)) {
            return se_fail(self->error, pair->place,
                           "'%.60s' is in this cell already, by %u:%u; move one", cell->text,
                           cell->place.line, cell->place.column);
        }
        cell->text = label;
        cell->place = pair->place;
    }
    return true;
}

static bool draw_piece(level_reader *self, drawing board, const se_value *id, const se_value *cells,
                       se_frame *box) {
    return draw(self, board, cells, id->text, box) &&
           (box->width > 0 ||
            se_fail(self->error, cells->place, "there are no cells here; list one at least"));
}

static const char *rule_text(const level_reader *self, const char *name) {
    const se_value *value = se_value_under(self->values[RULES], name);
    return value != NULL && value->text != NULL ? value->text : "";
}

/* The engine takes the axis from the shape and the rules, so a game must not be told another. */
static bool check_axis(level_reader *self, const se_value *axis, se_frame box) {
    if (axis == NULL) {
        return true;
    }
    if (!se_same_letters(rule_text(self, "rails"), "true")) {
        return se_fail(
            self->error, axis->place,
            "only a piece on rails has an axis; put \"rails\": true in the rules, or leave it out");
    }
    return (axis->text != NULL && se_same_letters(axis->text, se_axis_name(box))) ||
           se_fail(self->error, axis->place,
                   "these cells give the axis \"%s\"; mend one or the other", se_axis_name(box));
}

static bool draw_pieces(level_reader *self, drawing board) {
    enum { ID, CELLS, AXIS, COUNT };
    static const char *const names[] = {"id", "cells", "axis", NULL};
    se_value *ids = se_make(&self->builder, SE_MAP, NULL);
    if (!is_list(self, self->values[PIECES], "pieces",
                 "[{\"id\": \"A\", \"cells\": [[0, 2], [1, 2]]}]")) {
        return false;
    }
    for (const se_value *piece = self->values[PIECES]->first; piece != NULL; piece = piece->next) {
        const se_value *values[COUNT] = {NULL};
        se_frame box = {0};
        if (!read_object(self, piece, names, AXIS, values) || !is_id(self, values[ID], "id") ||
            !draw_piece(self, board, values[ID], values[CELLS], &box) ||
            !check_axis(self, values[AXIS], box)) {
            return false;
        }
        se_value *id = se_make(&self->builder, SE_STRING, values[ID]->text);
        id->place = values[ID]->place;
        se_value_append(ids, id);
        se_value_append(ids, se_make(&self->builder, SE_PLAIN, ""));
    }
    if (self->builder.failed) {
        return se_fail_memory(self->error);
    }
    /* As keys of a map, so that one that is there twice is found. */
    return se_value_check_keys(ids, self->builder.arena, self->error) ||
           (self->error->place.line > 0 && se_fail(self->error, self->error->place,
                                                   "another piece has this id; give each its own"));
}

/* Draws the hero on `goal`, and sets `*hero` to its id. */
static bool draw_exit(level_reader *self, drawing goal, const char **hero) {
    enum { PIECE, CELLS, SIDE, COUNT };
    static const char *const names[] = {"piece", "cells", "side", NULL};
    static const char *const sides[] = {SE_SIDE_NAMES, NULL};
    const se_value *values[COUNT] = {NULL};
    se_frame box = {0};
    if (!read_object(self, self->values[EXIT], names, SIDE, values) ||
        !is_id(self, values[PIECE], "piece") ||
        !draw_piece(self, goal, values[PIECE], values[CELLS], &box)) {
        return false;
    }
    *hero = values[PIECE]->text;
    const char *named = rule_text(self, "hero");
    if (strcmp(named[0] != '\0' ? named : "*", *hero) != 0 &&
        se_same_letters(self->values[PUZZLE]->text, "blocks")) {
        return se_fail(self->error, values[PIECE]->place,
                       "the exit is the hero's; put \"hero\": \"%.60s\" in the rules", *hero);
    }
    const se_side side = se_side_touched(box, self->width, self->height);
    if (values[SIDE] == NULL || (side != SE_NO_SIDE && values[SIDE]->text != NULL &&
                                 se_same_letters(values[SIDE]->text, sides[side]))) {
        return true;
    }
    return se_fail(self->error, values[SIDE]->place,
                   "the exit's cells are at %s%s side; mend them, or leave the side out",
                   side != SE_NO_SIDE ? "the " : "no one", side != SE_NO_SIDE ? sides[side] : "");
}

/* A goal that is drawn must show the hero where the exit does. */
static bool check_goal(level_reader *self, drawing exit, const char *hero) {
    const se_grid *goal = &self->stored->record.draft.goal;
    bool agrees = goal->cells != NULL && goal->width == self->width && goal->height == self->height;
    for (uint32_t cell = 0; agrees && cell < self->width * self->height; cell++) {
        agrees = (strcmp(goal->cells[cell].text, hero) == 0) ==
                 (strcmp(exit.cells[cell].text, hero) == 0);
    }
    return agrees || se_fail(self->error, self->values[EXIT]->place,
                             "the goal does not show '%.60s' in these cells; mend it, or leave one "
                             "of the two out",
                             hero);
}

static bool add_move(level_reader *self, const se_value *move, se_move_text *moves) {
    enum { PIECE, STEPS, MOVE, COUNT };
    static const char *const names[] = {"piece", "steps", "move", NULL};
    const se_value *values[COUNT] = {NULL};
    char word[2 * SE_WORD_SIZE];
    if (!read_object(self, move, names, 0, values)) {
        return false;
    }
    const bool is_steps = values[PIECE] != NULL && values[STEPS] != NULL && values[MOVE] == NULL;
    if (!is_steps && (values[PIECE] != NULL || values[STEPS] != NULL || values[MOVE] == NULL)) {
        return se_fail(self->error, move->place,
                       "a move has a piece and its steps, as in {\"piece\": \"A\", \"steps\": "
                       "\"RR\"}, or only the key \"move\"");
    }
    if (is_steps ? !is_word(self, values[PIECE], "piece") || !is_word(self, values[STEPS], "steps")
                 : !is_word(self, values[MOVE], "move")) {
        return false;
    }
    if (is_steps && snprintf(word, sizeof word, "%s:%s", values[PIECE]->text,
                             values[STEPS]->text) >= (int)sizeof word) {
        return se_fail(self->error, move->place, "this move is too long; split it");
    }
    se_move_text_add(moves, is_steps ? word : values[MOVE]->text, move->place);
    return true;
}

static bool read_solution(level_reader *self, const se_value *solution) {
    se_move_text moves = {.words.quota = self->stored->arena.quota};
    bool is_good = is_list(self, solution, "solution", "[{\"piece\": \"A\", \"steps\": \"RR\"}]");
    for (const se_value *move = solution->first; is_good && move != NULL; move = move->next) {
        is_good = add_move(self, move, &moves);
    }
    self->stored->record.moves = se_move_text_finish(&moves, &self->stored->arena);
    return is_good && (self->stored->record.moves.text != NULL || se_fail_memory(self->error));
}

static bool read_length(level_reader *self, const se_value *length) {
    se_expectation *expect = &self->stored->record.expect;
    if (expect->given) {
        return se_fail(self->error, length->place, "a level with a length has no expect; keep one");
    }
    *expect = (se_expectation){.given = true, .status = SE_STATUS_SOLVED};
    return se_read_count(length, "length", &expect->length, self->error);
}

static bool check_outline(level_reader *self) {
    static const int required[] = {PUZZLE, WIDTH, HEIGHT, PIECES};
    const se_value *const *values = self->values;
    for (size_t i = 0; i < sizeof required / sizeof *required; i++) {
        if (values[required[i]] == NULL) {
            se_fail(self->error, self->place,
                    "the key '%s' is missing; a level has a puzzle, a width, a height and pieces",
                    key_names[required[i]]);
            return false;
        }
    }
    if (!is_word(self, values[PUZZLE], "puzzle") ||
        !se_read_count(values[WIDTH], "width", &self->width, self->error) ||
        !se_read_count(values[HEIGHT], "height", &self->height, self->error)) {
        return false;
    }
    if (self->width == 0 || self->height == 0) {
        return se_fail(self->error, values[self->width == 0 ? WIDTH : HEIGHT]->place,
                       "the board has no cells; give it a size from 1 up");
    }
    return (uint64_t)self->width * self->height <= SE_MOST_CELLS ||
           se_fail_too_large(self->error, values[WIDTH]->place);
}

static bool read_as_puzzle(level_reader *self, drawing start, drawing exit) {
    se_value *document = se_make(&self->builder, SE_MAP, NULL);
    document->place = self->place;
    for (int key = NAME; key < WIDTH; key++) {
        se_put_copy(&self->builder, document, key_names[key], self->values[key]);
    }
    se_put(&self->builder, document, "start", start.rows);
    if (self->values[GOAL] == NULL && exit.rows != NULL) {
        se_put(&self->builder, document, "goal", exit.rows);
    }
    return self->builder.failed ? se_fail_memory(self->error)
                                : se_read_keys(self->stored, document);
}

/* A gate that a piece hides in the start is drawn in the goal. */
static void show_hidden_gates(const level_reader *self, drawing start, drawing gates,
                              drawing exit) {
    for (uint32_t cell = 0; cell < self->width * self->height; cell++) {
        se_value *shown = is_free(&start.cells[cell]) ? &start.cells[cell]
                          : exit.cells != NULL        ? &exit.cells[cell]
                                                      : NULL;
        if (!is_free(&gates.cells[cell]) && shown != NULL && is_free(shown)) {
            shown->text = gates.cells[cell].text;
            shown->place = gates.cells[cell].place;
        }
    }
}

static bool draw_gates(level_reader *self, drawing start, drawing exit) {
    drawing gates;
    if (!begin_drawing(self, &gates) ||
        !draw(self, gates, self->values[GATES], "-", &(se_frame){0})) {
        return false;
    }
    show_hidden_gates(self, start, gates, exit);
    return true;
}

bool se_read_level(se_stored_record *stored, const se_value *level) {
    level_reader self = {stored, &stored->error, {.arena = &stored->arena}, .place = level->place};
    const se_value *const *values = self.values;
    drawing start = {0};
    drawing exit = {0};
    const char *hero = NULL;
    stored->is_level = true;
    if (!read_object(&self, level, key_names, 0, self.values) || !check_outline(&self) ||
        !begin_drawing(&self, &start) || !draw(&self, start, values[WALLS], "#", &(se_frame){0}) ||
        !draw_pieces(&self, start)) {
        return false;
    }
    if (values[EXIT] != NULL && !(begin_drawing(&self, &exit) && draw_exit(&self, exit, &hero))) {
        return false;
    }
    return (values[GATES] == NULL || draw_gates(&self, start, exit)) &&
           read_as_puzzle(&self, start, exit) &&
           (hero == NULL || values[GOAL] == NULL || check_goal(&self, exit, hero)) &&
           (values[LENGTH] == NULL || read_length(&self, values[LENGTH])) &&
           (values[SOLUTION] == NULL || read_solution(&self, values[SOLUTION]));
}

bool se_check_pack_keys(const se_value *pack, const se_value **unkept, se_error *error) {
    enum { FORMAT, LEVELS, SCHEMA, OWN, COUNT };
    static const char *const names[] = {"slidengine", "levels", "$schema", "meta", NULL};
    const se_value *values[COUNT] = {NULL};
    const bool is_good = se_check_version(pack, error) && se_index_keys(pack, names, values, error);
    *unkept = values[OWN] != NULL ? values[OWN] : values[SCHEMA];
    return is_good;
}
