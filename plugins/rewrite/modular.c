/* Gaussian elimination of the effects modulo a small prime. Modulo 2 it finds colourings, such as
 * the position classes of peg solitaire.
 *
 * The columns are in the order of their cells, so a row stays within a narrow band, but for the
 * extra column. */
#include "effects.h"

enum { MOST_COLUMNS = 2048, MOST_WORK = 1 << 24 };

/* Row i is zero, or has a 1 in column i and zeros before it. Its band ends before `ends[i]`. */
typedef struct echelon {
    uint8_t prime;
    uint32_t columns;
    uint8_t *rows;
    uint32_t ends[MOST_COLUMNS];
    size_t work;
} echelon;

static uint8_t *pivot_row(const echelon *self, uint32_t column) {
    return self->rows + (size_t)column * self->columns;
}

static uint8_t residue(const echelon *self, int64_t value) {
    const int64_t rest = value == 0 ? 0 : value % self->prime;
    return (uint8_t)(rest < 0 ? rest + self->prime : rest);
}

static uint8_t add(uint8_t a, uint8_t b, uint8_t prime) {
    return (uint8_t)(a + b >= prime ? a + b - prime : a + b);
}

static void add_pivot_row(echelon *self, uint8_t *row, uint32_t column) {
    const uint8_t *added = pivot_row(self, column);
    const uint32_t last = self->columns - 1;
    for (uint32_t i = column; i < self->ends[column]; i++) {
        row[i] = add(row[i], added[i], self->prime);
    }
    row[last] = add(row[last], added[last], self->prime);
    self->work += self->ends[column] - column + 1;
}

/* Clears every column that has a pivot. Returns the first that is not zero, or the count. */
static uint32_t reduce(echelon *self, uint8_t *row) {
    uint32_t first = self->columns;
    for (uint32_t column = 0; column < self->columns; column++) {
        while (row[column] != 0 && pivot_row(self, column)[column] != 0) {
            add_pivot_row(self, row, column);
        }
        first = row[column] != 0 ? se_smaller(first, column) : first;
    }
    return first;
}

static void add_effect(echelon *self, const int16_t *effect, bool has_extra) {
    uint8_t row[MOST_COLUMNS];
    for (uint32_t column = 0; column < self->columns; column++) {
        row[column] = column + 1 < self->columns || has_extra ? residue(self, effect[column]) : 0;
    }
    const uint32_t first = reduce(self, row);
    int64_t inverse = 1;
    while (first < self->columns && residue(self, inverse * row[first]) != 1) {
        inverse++;
    }
    for (uint32_t column = first; column < self->columns; column++) {
        pivot_row(self, first)[column] = residue(self, inverse * row[column]);
        if (row[column] != 0 && column + 1 < self->columns) {
            self->ends[first] = column + 1;
        }
    }
}

/* Weights that give every row 0, and that are 1 on one column without a pivot and 0 on the rest. */
static void substitute_back(const echelon *self, uint32_t chosen, int32_t *weights) {
    memset(weights, 0, self->columns * sizeof *weights);
    weights[chosen] = 1;
    for (uint32_t column = chosen; column-- > 0;) {
        int64_t total = 0;
        for (uint32_t i = column + 1; i <= chosen; i++) {
            total += (int64_t)pivot_row(self, column)[i] * weights[i];
        }
        weights[column] = residue(self, -total);
    }
}

bool rewrite_find_residue(const effects *self, uint8_t prime, int32_t *weights) {
    const bool has_extra = !self->has_order || prime == 2;
    echelon basis = {.prime = prime, .columns = self->columns};
    basis.rows = self->columns <= MOST_COLUMNS ? calloc(self->columns, self->columns) : NULL;
    if (basis.rows == NULL) {
        return false;
    }
    for (uint32_t row = 0; row < self->rows && basis.work <= MOST_WORK; row++) {
        add_effect(&basis, row_of(self, row), has_extra);
    }
    uint8_t change[MOST_COLUMNS];
    for (uint32_t column = 0; column < self->columns; column++) {
        change[column] = column + 1 < self->columns || has_extra
                             ? residue(&basis, self->goal[column] - self->start[column])
                             : 0;
    }
    const uint32_t first = basis.work <= MOST_WORK ? reduce(&basis, change) : self->columns;
    if (first < self->columns) {
        substitute_back(&basis, first, weights);
    }
    free(basis.rows);
    return first < self->columns;
}
