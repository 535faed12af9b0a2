/* Compiling the moves into shapes for one board. */
#include "rewrite.h"

/* Of all placements together. It bounds the time of listing one position's moves. */
enum { MOST_PLACED_PARTS = 1 << 24 };

static void turn_size(shape *turned, const pattern *drawn) {
    const unsigned way = turned->way;
    turned->width = way % 2 == 0 ? drawn->width : drawn->height;
    turned->height = way % 2 == 0 ? drawn->height : drawn->width;
    turned->first_column = way == 1 || way == 2 ? turned->width - 1 : 0;
    turned->first_row = way >= 2 ? turned->height - 1 : 0;
}

/* The cell of the pattern that a turn brings to this one of the shape. */
static uint32_t find_drawn_cell(const shape *turned, uint32_t column, uint32_t row) {
    const uint32_t across = turned->first_column > 0 ? turned->first_column - column : column;
    const uint32_t down = turned->first_row > 0 ? turned->first_row - row : row;
    return turned->way % 2 == 0 ? down * turned->width + across : across * turned->height + down;
}

static void add_part(shape *turned, part added) {
    for (side when = BEFORE; when < SIDES; when++) {
        const uint32_t bit = variable_bit(added.sides[when]);
        turned->repeats_variable[when] |= (turned->variables[when] & bit) != 0;
        turned->variables[when] |= bit;
    }
    turned->overwritten += added.sides[BEFORE] == ANY;
    turned->is_listed |= changes(added);
    turned->parts[turned->part_count++] = added;
}

static bool turn(const model *self, const pattern *drawn, shape *turned) {
    turn_size(turned, drawn);
    turned->parts = malloc((size_t)drawn->width * drawn->height * sizeof *turned->parts);
    turned->anchors = calloc(self->word_count, sizeof *turned->anchors);
    if (turned->parts == NULL || turned->anchors == NULL) {
        return false;
    }
    if (!turned->is_allowed || turned->width > self->start.width ||
        turned->height > self->start.height) {
        return true;
    }
    for (uint32_t row = 0; row < turned->height; row++) {
        for (uint32_t column = 0; column < turned->width; column++) {
            const uint32_t cell = find_drawn_cell(turned, column, row);
            if (drawn->cells[AFTER][cell] != ANY) {
                add_part(turned, (part){{drawn->cells[BEFORE][cell], drawn->cells[AFTER][cell]},
                                        row * self->start.width + column,
                                        NO_PART});
            }
        }
    }
    rewrite_pair_parts(turned, self->start.width);
    return true;
}

static bool add_move(model *self, se_entry entry, const pattern *drawn) {
    shape *ways = self->shapes + self->shape_count;
    for (unsigned way = 0; way < WAYS; way++) {
        shape *turned = &self->shapes[self->shape_count++];
        *turned = (shape){.name = entry.name,
                          .name_length = (int)entry.name_length,
                          .way = way,
                          .is_allowed = (drawn->ways >> way & 1) != 0};
        if (!turn(self, drawn, turned)) {
            return false;
        }
        for (unsigned earlier = 0; earlier < way; earlier++) {
            turned->is_listed &= !rewrite_are_alike(turned, BEFORE, &ways[earlier]);
        }
    }
    for (uint32_t cell = 0; cell < drawn->width * drawn->height; cell++) {
        for (side when = BEFORE; when < SIDES; when++) {
            const token label = drawn->cells[when][cell];
            self->other = (se_label)se_larger(self->other, label < FIRST_VARIABLE ? label + 1 : 0);
        }
    }
    return true;
}

static uint64_t count_placed_parts(const model *self, const shape *ways) {
    uint64_t count = 0;
    for (const shape *turned = ways; turned < ways + WAYS; turned++) {
        if (turned->is_listed) {
            count += (uint64_t)(self->start.width - turned->width + 1) *
                     (self->start.height - turned->height + 1) * turned->part_count;
        }
    }
    return count;
}

/* ---- Walls and anchors ---- */

static void judge_walls(model *self) {
    bool has_wall = false;
    bool are_same = true;
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        const se_label wanted = self->goal.cells[cell];
        const bool is_wall = self->start.cells[cell] == SE_WALL;
        has_wall |= is_wall;
        are_same &= wanted == self->wildcard || is_wall == (wanted == SE_WALL);
    }
    for (const shape *turned = self->shapes; turned < self->shapes + self->shape_count; turned++) {
        for (const part *cell = turned->parts; cell < turned->parts + turned->part_count; cell++) {
            self->moves_walls |= changes(*cell) &&
                                 (cell->sides[BEFORE] == SE_WALL || cell->sides[AFTER] == SE_WALL ||
                                  (cell->sides[BEFORE] == ANY && has_wall));
        }
    }
    self->has_fixed_walls = are_same && !self->moves_walls;
}

static bool fits_walls(const model *self, const shape *turned, uint32_t anchor) {
    for (uint32_t i = 0; self->has_fixed_walls && i < turned->part_count; i++) {
        const part cell = turned->parts[i];
        if ((cell.sides[BEFORE] == SE_WALL) != is_fixed_wall(self, anchor + cell.offset)) {
            return false;
        }
    }
    return true;
}

static void find_anchors(const model *self, shape *turned) {
    const se_board *board = &self->start;
    bool has_any = false;
    for (uint32_t row = 0; turned->is_listed && row + turned->height <= board->height; row++) {
        for (uint32_t column = 0; column + turned->width <= board->width; column++) {
            const uint32_t anchor = row * board->width + column;
            const bool fits = fits_walls(self, turned, anchor);
            turned->anchors[anchor / WORD_BITS] |= (uint64_t)fits << anchor % WORD_BITS;
            has_any |= fits;
        }
    }
    turned->is_listed = has_any;
}

bool rewrite_compile(se_puzzle *puzzle, token wildcard, se_message *why) {
    const se_rule_value *moves = &puzzle->rules[RULE_MOVES];
    const uint32_t cells = se_cell_count(&puzzle->start);
    model *self = puzzle->data = malloc(sizeof *self);
    if (self == NULL) {
        return se_say(why, "out of memory");
    }
    *self = (model){.start = puzzle->start,
                    .goal = puzzle->goal,
                    .wildcard = wildcard,
                    .label_count = puzzle->label_count - (wildcard != ANY),
                    .cell_count = cells,
                    .word_count = (cells + WORD_BITS - 1) / WORD_BITS,
                    .shapes = calloc((size_t)moves->number * WAYS, sizeof(shape)),
                    .other = SE_FIRST_LABEL};
    uint64_t placed_parts = 0;
    for (se_entry entry = {0}; se_next_entry(moves, &entry);) {
        pattern drawn;
        if (!rewrite_read_pattern(puzzle, entry, &drawn, why)) {
            return false;
        }
        if (self->shapes == NULL || !add_move(self, entry, &drawn)) {
            return se_say(why, "out of memory");
        }
        placed_parts += count_placed_parts(self, self->shapes + self->shape_count - WAYS);
        if (placed_parts > MOST_PLACED_PARTS) {
            return se_say(se_at_text(why, moves, entry.name),
                          "the moves up to this one cover more than %d cells, counting every place "
                          "where each fits; use fewer or smaller moves, or a smaller board",
                          MOST_PLACED_PARTS);
        }
    }
    judge_walls(self);
    for (uint32_t i = 0; i < self->shape_count; i++) {
        find_anchors(self, &self->shapes[i]);
    }
    self->hero = rewrite_find_hero(self);
    self->traits = rewrite_find_traits(puzzle);
    return true;
}

void rewrite_free_model(model *self) {
    for (uint32_t i = 0; i < self->shape_count; i++) {
        free(self->shapes[i].parts);
        free(self->shapes[i].anchors);
    }
    free(self->shapes);
    free(self);
}
