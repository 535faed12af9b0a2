/* The simplex method, on the dual of the state equation: make the weighted change from the start to
 * the goal greatest, while no move gains more than 1 and no free row gains at all.
 *
 * The optimum is a lower bound on the moves. If there is none, the unbounded ray is a pagoda
 * function (Berlekamp, Conway and Guy, Winning Ways). A weight may be negative, so each is the
 * difference of two variables. */
#include "effects.h"

enum { MOST_ENTRIES = 1 << 18, MOST_WORK = 1 << 24, MOST_DENOMINATOR = 720, MOST_WEIGHT = 1 << 24 };

static const double EPSILON = 1e-7;

/* The condensed tableau: its last row is the objective, and its last column the values. Variables
 * are numbered with the slacks last. */
typedef struct tableau {
    uint32_t rows;
    uint32_t columns;
    double *entries;
    uint32_t *basic;
    uint32_t *nonbasic;
} tableau;

static double *row_at(const tableau *self, uint32_t row) {
    return self->entries + (size_t)row * (self->columns + 1);
}

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

static void fill(tableau *self, const effects *moves) {
    for (uint32_t row = 0; row <= self->rows; row++) {
        double *entries = row_at(self, row);
        for (uint32_t column = 0; column < self->columns; column++) {
            const uint32_t count = column / 2;
            const int32_t entry = row < self->rows ? row_of(moves, row)[count]
                                                   : moves->start[count] - moves->goal[count];
            entries[column] = column % 2 == 0 ? entry : -entry;
            self->nonbasic[column] = column;
        }
        entries[self->columns] = row >= moves->free_rows && row < self->rows;
        self->basic[row] = self->columns + row;
    }
}

/* These two give the count if there is none. */
static uint32_t choose_column(const tableau *self) {
    const double *costs = row_at(self, self->rows);
    uint32_t best = self->columns;
    double least = -EPSILON;
    for (uint32_t column = 0; column < self->columns; column++) {
        if (costs[column] < least) {
            least = costs[column];
            best = column;
        }
    }
    return best;
}

static uint32_t choose_row(const tableau *self, uint32_t column) {
    uint32_t best = self->rows;
    double least = 0;
    for (uint32_t row = 0; row < self->rows; row++) {
        const double *entries = row_at(self, row);
        if (entries[column] > EPSILON &&
            (best == self->rows || entries[self->columns] < least * entries[column])) {
            least = entries[self->columns] / entries[column];
            best = row;
        }
    }
    return best;
}

/* Returns the entries that it has touched. */
static size_t pivot(tableau *self, uint32_t row, uint32_t column) {
    double *chosen = row_at(self, row);
    const double inverse = 1 / chosen[column];
    size_t work = self->rows + self->columns;
    chosen[column] = 1;
    for (uint32_t i = 0; i <= self->columns; i++) {
        chosen[i] *= inverse;
    }
    for (uint32_t other = 0; other <= self->rows; other++) {
        double *entries = row_at(self, other);
        const double factor = entries[column];
        if (other != row && factor != 0) {
            entries[column] = 0;
            for (uint32_t i = 0; i <= self->columns; i++) {
                entries[i] -= factor * chosen[i];
            }
            work += self->columns;
        }
    }
    const uint32_t leaving = self->basic[row];
    self->basic[row] = self->nonbasic[column];
    self->nonbasic[column] = leaving;
    return work;
}

static void add_variable(const tableau *self, uint32_t variable, double value, double *weights) {
    if (variable < self->columns) {
        weights[variable / 2] += variable % 2 == 0 ? value : -value;
    }
}

/* Reads the vertex or, along a column, the ray. */
static void read_weights(const tableau *self, uint32_t column, double *weights) {
    const bool is_ray = column < self->columns;
    for (uint32_t row = 0; row < self->rows; row++) {
        const double entry = row_at(self, row)[column];
        add_variable(self, self->basic[row], is_ray ? -entry : entry, weights);
    }
    if (is_ray) {
        add_variable(self, self->nonbasic[column], 1, weights);
    }
}

static bool round_at_scale(const double *values, uint32_t count, double scale, int32_t *weights) {
    for (uint32_t i = 0; i < count; i++) {
        const double scaled = values[i] * scale;
        if (!(magnitude(scaled) < MOST_WEIGHT)) {
            return false;
        }
        weights[i] = (int32_t)(scaled + (scaled < 0 ? -0.5 : 0.5));
        if (magnitude(scaled - weights[i]) > 1e-4) {
            return false;
        }
    }
    return true;
}

/* Finds the least whole numbers in the same ratios. */
static bool round_weights(const double *values, uint32_t count, int32_t *weights) {
    double least = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double size = magnitude(values[i]);
        least = size > EPSILON && (least == 0 || size < least) ? size : least;
    }
    uint32_t scale = 1;
    while (least > 0 && scale <= MOST_DENOMINATOR &&
           !round_at_scale(values, count, scale / least, weights)) {
        scale++;
    }
    return least > 0 && scale <= MOST_DENOMINATOR;
}

/* A cycle of degenerate pivots ends with the work, at a vertex that is feasible like any other. */
static void solve(tableau *self, double *weights) {
    const size_t most_pivots = 16 * ((size_t)self->rows + self->columns);
    uint32_t column = choose_column(self);
    for (size_t work = 0, pivots = 0; column < self->columns; column = choose_column(self)) {
        const uint32_t row = choose_row(self, column);
        if (row == self->rows) {
            break;
        }
        work += pivot(self, row, column);
        if (work > MOST_WORK || ++pivots > most_pivots) {
            column = self->columns;
            break;
        }
    }
    read_weights(self, column, weights);
}

bool rewrite_find_potential(const effects *self, int32_t *weights) {
    const uint32_t counts = self->columns - self->has_order;
    const size_t entries = ((size_t)self->rows + 1) * (2 * counts + 1);
    if (entries > MOST_ENTRIES) {
        return false;
    }
    tableau table = {.rows = self->rows,
                     .columns = 2 * counts,
                     .entries = malloc(entries * sizeof(double)),
                     .basic = calloc(self->rows + 1, sizeof(uint32_t)),
                     .nonbasic = calloc(2 * counts + 1, sizeof(uint32_t))};
    double *values = calloc(self->columns, sizeof *values);
    bool is_found =
        table.entries != NULL && table.basic != NULL && table.nonbasic != NULL && values != NULL;
    if (is_found) {
        fill(&table, self);
        solve(&table, values);
        is_found = round_weights(values, self->columns, weights);
    }
    free(table.entries);
    free(table.basic);
    free(table.nonbasic);
    free(values);
    return is_found;
}
