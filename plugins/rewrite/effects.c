#include "effects.h"

enum { MOST_ENTRIES = 1 << 21, MOST_FILLED_PARTS = 1 << 22 };

#define NO_COLUMN UINT32_MAX

typedef struct builder {
    const model *rules;
    effects *listed;
    alphabet labels;
    uint32_t first_columns[MOST_CELLS]; /* by cell */
} builder;

static uint32_t find_column(const builder *self, uint32_t cell, se_label label) {
    const effects *listed = self->listed;
    const se_label counted = listed->way.by_label ? label : kind_of(self->rules, label);
    return self->first_columns[cell] != NO_COLUMN && counted >= listed->first_label
               ? self->first_columns[cell] + counted - listed->first_label
               : NO_COLUMN;
}

static void choose_columns(builder *self) {
    const model *rules = self->rules;
    effects *listed = self->listed;
    uint32_t groups = listed->way.by_cell ? 0 : 1;
    for (uint32_t cell = 0; cell < rules->cell_count; cell++) {
        const bool counts =
            !is_fixed_wall(rules, cell) && rules->goal.cells[cell] != rules->wildcard;
        self->first_columns[cell] = !listed->way.by_cell ? 0
                                    : counts             ? groups * listed->labels
                                                         : NO_COLUMN;
        if (listed->way.by_cell && counts) {
            listed->cells[groups++] = cell;
        }
    }
    listed->columns = groups * listed->labels + 1;
}

/* Those whose labels bear on the counts. */
static uint32_t find_counted_variables(const effects *listed, const shape *turned) {
    uint32_t variables = 0;
    for (uint32_t i = 0; i < turned->part_count; i++) {
        for (side when = BEFORE; changes(turned->parts[i]) && when < SIDES; when++) {
            const token cell = turned->parts[i].sides[when];
            if (is_variable(cell) && (listed->way.by_cell || rewrite_gain(turned, cell) != 0)) {
                variables |= variable_bit(cell);
            }
        }
    }
    return variables;
}

/* The rows that a shape has for each of its fillings. */
static uint32_t count_placements(const builder *self, const shape *turned) {
    uint32_t count = 0;
    for (uint32_t word = 0; turned->is_listed && word < self->rules->word_count; word++) {
        count += (uint32_t)__builtin_popcountll(turned->anchors[word]);
    }
    return self->listed->way.by_cell ? count : count > 0;
}

/* 0 if they are too many. There is one to spare. */
static size_t count_rows(const builder *self) {
    uint64_t rows = self->listed->free_rows + 1;
    uint64_t parts = 0;
    for (uint32_t i = 0; i < self->rules->shape_count && parts <= MOST_FILLED_PARTS; i++) {
        const shape *turned = &self->rules->shapes[i];
        const uint32_t placements = count_placements(self, turned);
        const uint64_t fillings =
            placements == 0
                ? 0
                : rewrite_count_fillings(turned, find_counted_variables(self->listed, turned),
                                         self->labels);
        rows += fillings * placements;
        parts += fillings > MOST_FILLINGS ? MOST_FILLED_PARTS + 1
                                          : fillings * placements * turned->part_count;
    }
    return parts <= MOST_FILLED_PARTS && rows * self->listed->columns <= MOST_ENTRIES ? (size_t)rows
                                                                                      : 0;
}

/* With at most one empty cell, each changed part takes its token from just one other. */
static int16_t find_parity(const shape *turned) {
    uint32_t sources[MOST_PATTERN_CELLS];
    uint32_t inversions = 0;
    for (uint32_t i = 0; i < turned->part_count; i++) {
        sources[i] = i;
        for (uint32_t j = 0; changes(turned->parts[i]) && j < turned->part_count; j++) {
            sources[i] =
                turned->parts[j].sides[BEFORE] == turned->parts[i].sides[AFTER] ? j : sources[i];
        }
        for (uint32_t j = 0; j < i; j++) {
            inversions += sources[j] > sources[i];
        }
    }
    return (int16_t)(inversions % 2);
}

/* A row of zeros, or one like the last, is left out. */
static void add_row(const builder *self, const shape *turned, uint32_t anchor,
                    const filling *filled, int16_t parity) {
    effects *listed = self->listed;
    int16_t *row = listed->entries + (size_t)listed->rows * listed->columns;
    const size_t bytes = listed->columns * sizeof *row;
    memset(row, 0, bytes);
    for (uint32_t i = 0; i < turned->part_count; i++) {
        for (side when = BEFORE; changes(turned->parts[i]) && when < SIDES; when++) {
            const uint32_t column = find_column(self, anchor + turned->parts[i].offset,
                                                filled_label(turned, i, when, filled));
            if (column != NO_COLUMN) {
                row[column] = (int16_t)(row[column] + (when == AFTER ? 1 : -1));
            }
        }
    }
    row[listed->columns - 1] = parity;
    const bool is_zero = row[0] == 0 && memcmp(row, row + 1, bytes - sizeof *row) == 0;
    listed->rows += !is_zero && (listed->rows == listed->free_rows ||
                                 memcmp(row, row - listed->columns, bytes) != 0);
}

static void add_rows(const builder *self, const shape *turned) {
    const uint32_t variables = find_counted_variables(self->listed, turned);
    const uint32_t fillings = rewrite_count_fillings(turned, variables, self->labels);
    const int16_t parity = (int16_t)(self->listed->has_order ? find_parity(turned) : 0);
    filling filled = {{SE_EMPTY}, {SE_EMPTY}};
    for (uint32_t anchor = 0, left = count_placements(self, turned); left > 0; anchor++) {
        for (uint32_t choice = 0; is_anchor(turned, anchor) && choice < fillings; choice++) {
            rewrite_fill(turned, variables, self->labels, choice, &filled);
            add_row(self, turned, anchor, &filled, parity);
        }
        left -= is_anchor(turned, anchor);
    }
}

/* The last leaves its wildcard empty. */
static void add_free_rows(effects *listed) {
    for (; listed->rows < listed->free_rows; listed->rows++) {
        int16_t *row = listed->entries + (size_t)listed->rows * listed->columns;
        row[listed->rows] = -1;
        row[listed->columns - 1] = 1;
    }
}

static void count_boards(const builder *self) {
    const model *rules = self->rules;
    effects *listed = self->listed;
    for (uint32_t cell = 0; cell < rules->cell_count; cell++) {
        const bool is_wild = rules->goal.cells[cell] == rules->wildcard;
        const uint32_t from = find_column(self, cell, rules->start.cells[cell]);
        const uint32_t to = is_wild ? NO_COLUMN : find_column(self, cell, rules->goal.cells[cell]);
        if (from != NO_COLUMN) {
            listed->start[from]++;
        }
        if (to != NO_COLUMN) {
            listed->goal[to]++;
        }
        listed->goal[listed->columns - 1] +=
            is_wild && !listed->way.by_cell && !is_fixed_wall(rules, cell);
    }
}

/* Sets the parity of the goal's order, where it has one. */
static bool find_order(const se_puzzle *puzzle, effects *listed) {
    const model *rules = model_of(puzzle);
    const bool has_order = listed->way.by_cell && rules->traits & SE_BLIND_TO_LABELS &&
                           rules->wildcard == ANY && se_all_differ(puzzle);
    const uint32_t swaps = has_order ? se_count_swaps(puzzle) : SE_NEVER;
    listed->goal[listed->columns - 1] += swaps != SE_NEVER && swaps % 2 == 1;
    return swaps != SE_NEVER;
}

bool rewrite_list_effects(const se_puzzle *puzzle, counting way, effects *listed) {
    const model *rules = model_of(puzzle);
    const uint32_t end =
        way.by_label ? rules->label_count : se_smaller(rules->label_count, rules->other + 1U);
    const se_label first = rules->has_fixed_walls ? SE_FIRST_LABEL : SE_WALL;
    builder self = {.rules = rules,
                    .listed = listed,
                    .labels = {end - SE_FIRST_LABEL, !rules->has_fixed_walls}};
    *listed = (effects){.way = way,
                        .first_label = first,
                        .labels = end - first,
                        .free_rows = !way.by_cell && rules->wildcard != ANY ? end - first + 1 : 0,
                        .cells = malloc(rules->cell_count * sizeof *listed->cells)};
    if (listed->cells == NULL) {
        return false;
    }
    choose_columns(&self);
    const size_t rows = count_rows(&self);
    if (rows == 0) {
        return false;
    }
    listed->entries = calloc(rows * listed->columns, sizeof *listed->entries);
    listed->start = calloc(listed->columns, sizeof *listed->start);
    listed->goal = calloc(listed->columns, sizeof *listed->goal);
    if (listed->entries == NULL || listed->start == NULL || listed->goal == NULL) {
        return false;
    }
    count_boards(&self);
    listed->has_order = find_order(puzzle, listed);
    add_free_rows(listed);
    for (uint32_t i = 0; i < rules->shape_count; i++) {
        if (rules->shapes[i].is_listed) {
            add_rows(&self, &rules->shapes[i]);
        }
    }
    return true;
}

void rewrite_clear_effects(effects *self) {
    free(self->cells);
    free(self->entries);
    free(self->start);
    free(self->goal);
}

int64_t rewrite_most_gain(const effects *self, const int32_t *weights) {
    int64_t most = 0;
    for (uint32_t row = 0; row < self->rows; row++) {
        int64_t gain = 0;
        for (uint32_t column = 0; column < self->columns; column++) {
            gain += (int64_t)weights[column] * row_of(self, row)[column];
        }
        if (gain > 0 && row < self->free_rows) {
            return -1;
        }
        most = gain > most ? gain : most;
    }
    return most;
}

void rewrite_weigh_one(const effects *self, uint32_t column, int32_t sign, int32_t *weights) {
    memset(weights, 0, self->columns * sizeof *weights);
    weights[column] = sign;
    weights[self->columns - 1] = sign < 0 && self->free_rows > 0 ? -1 : 0;
}
