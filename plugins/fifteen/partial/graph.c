/* Setting up the tables of graph.h. */
#include "graph.h"

static unsigned count_cell_bits(const se_puzzle *puzzle) {
    return 32 - (unsigned)__builtin_clz(se_cell_count(&puzzle->start) - 1);
}

bool fits_graph(const se_puzzle *puzzle) {
    const uint32_t tiles = wanted_of(puzzle)->count;
    return can_track_tiles(puzzle) && tiles > 0 && tiles <= MOST_PACKED_TILES &&
           (tiles + 1) * count_cell_bits(puzzle) <= MOST_POSITION_BITS;
}

static uint32_t line_of(const se_puzzle *puzzle, uint32_t cell, unsigned axis) {
    return axis == ROWS ? cell / puzzle->start.width : cell % puzzle->start.width;
}

/* ---- Boundaries, each named by its axis and the line before it ---- */

static uint32_t tiles_past(const graph *self, const se_puzzle *puzzle, packed position,
                           unsigned axis, uint32_t line) {
    uint32_t set = 0;
    for (unsigned tile = 0; tile < self->tiles; tile++) {
        set |= (uint32_t)(line_of(puzzle, cell_in(self, position, tile + 1), axis) > line) << tile;
    }
    return set;
}

static uint32_t first_part(const graph *self, const se_puzzle *puzzle, unsigned axis, uint32_t line,
                           uint32_t blank_line) {
    const uint32_t boundary = axis == ROWS ? line : puzzle->start.height - 1 + line;
    return (2 * boundary + (blank_line > line)) << self->tiles;
}

static int crossings_between(uint32_t line, uint32_t past, uint32_t past_at_end,
                             uint32_t blank_line, se_span blank_ends) {
    return (int)count_crossings(line, (uint32_t)__builtin_popcount(past & ~past_at_end),
                                (uint32_t)__builtin_popcount(past_at_end & ~past), blank_line,
                                blank_ends);
}

static void fill_parts(graph *self, const se_puzzle *puzzle, unsigned axis, uint32_t line) {
    const uint32_t at_goal = tiles_past(self, puzzle, self->homes, axis, line);
    const uint32_t at_start = tiles_past(self, puzzle, self->start, axis, line);
    const uint32_t start_line = line_of(puzzle, cell_in(self, self->start, 0), axis);
    for (uint32_t blank_line = line; blank_line <= line + 1; blank_line++) {
        int8_t *parts = self->parts + first_part(self, puzzle, axis, line, blank_line);
        for (uint32_t past = 0; past < 1U << self->tiles; past++) {
            parts[past] = (int8_t)(crossings_between(line, past, at_goal, blank_line,
                                                     wanted_of(puzzle)->blank_ends[axis]) -
                                   crossings_between(line, past, at_start, blank_line,
                                                     (se_span){start_line, start_line}));
        }
    }
}

int potential_of(const graph *self, const se_puzzle *puzzle, packed position) {
    int sum = 0;
    for (unsigned axis = 0; axis < AXES; axis++) {
        const uint32_t blank_line = line_of(puzzle, cell_in(self, position, 0), axis);
        for (uint32_t line = 0; line + 1 < count_lines(puzzle, axis); line++) {
            sum += self->parts[first_part(self, puzzle, axis, line, blank_line) +
                               tiles_past(self, puzzle, position, axis, line)];
        }
    }
    return sum;
}

/* ---- Moves ---- */

static void add_edge(graph *self, const se_puzzle *puzzle, uint32_t blank, direction going) {
    const unsigned axis = is_vertical(going) ? ROWS : COLUMNS;
    const uint32_t next = next_blank(puzzle->start.width, blank, going);
    const uint32_t from = line_of(puzzle, blank, axis);
    const uint32_t to = line_of(puzzle, next, axis);
    const uint32_t line = se_smaller(from, to);
    self->edges[blank][going] = (edge){.parts = {first_part(self, puzzle, axis, line, from),
                                                 first_part(self, puzzle, axis, line, to)},
                                       .flip = blank ^ next};
    for (uint32_t cell = 0; cell < self->cells; cell++) {
        surroundings *view = &self->views[blank * self->cells + cell];
        (*view)[going] = line_of(puzzle, cell, axis) > line;
        (*view)[DIRECTIONS + going] = cell == next;
    }
}

static void pack_ends(graph *self, const se_puzzle *puzzle) {
    const wanted_tiles *wanted = wanted_of(puzzle);
    const uint32_t blank = find_blank(puzzle->start.cells);
    self->start = blank;
    self->blank_ends = find_blank_ends(puzzle);
    self->fields[self->tiles] = 1;
    for (uint32_t cell = 0; cell < self->cells; cell++) {
        const uint32_t tile = wanted->first[puzzle->start.cells[cell]];
        self->odd_cells |= (uint64_t)(steps_between(puzzle->start.width, blank, cell) % 2) << cell;
        if (wanted->first[puzzle->start.cells[cell] + 1] > tile) {
            const packed field = (packed)1 << (tile + 1) * self->cell_bits;
            self->fields[tile] = field | 1;
            self->start += field * cell;
            self->homes += field * wanted->cells[tile];
        }
    }
}

graph *make_graph(const se_puzzle *puzzle, se_host *host) {
    const se_board *board = &puzzle->start;
    const size_t cells = se_cell_count(board);
    const unsigned tiles = wanted_of(puzzle)->count;
    const size_t part_count = (size_t)2 * (board->width + board->height - 2) << tiles;
    const size_t bytes = sizeof(graph) + cells * cells * sizeof(surroundings) + part_count;
    graph *self = host->allocate(host, bytes);
    if (self == NULL) {
        return NULL;
    }
    memset(self, 0, bytes);
    self->tiles = tiles;
    self->cell_bits = count_cell_bits(puzzle);
    self->cells = (uint32_t)cells;
    self->parts = (int8_t *)(self->views + cells * cells);
    pack_ends(self, puzzle);
    for (unsigned axis = 0; axis < AXES; axis++) {
        for (uint32_t line = 0; line + 1 < count_lines(puzzle, axis); line++) {
            fill_parts(self, puzzle, axis, line);
        }
    }
    for (uint32_t blank = 0; blank < cells; blank++) {
        for (direction going = UP; going <= RIGHT; going++) {
            if (tiles_behind(board->width, board->height, blank, going) > 0) {
                add_edge(self, puzzle, blank, going);
            }
        }
    }
    return self;
}
