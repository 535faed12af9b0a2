/* The admissible heuristic of a partial goal: the crossings that each boundary between two rows or
 * columns needs. That is at least the Manhattan distance of the wanted tiles. */
#include "partial.h"

/* How many tiles must cross a boundary, towards line 0 and the other way. */
typedef struct demand {
    int32_t back;
    int32_t forth;
} demand;

/* `changes` has the difference of each boundary's demand from the last one's. Of like tiles, the
 * first are nearest to the first wanted lines, and the last to the last. */
static void add_demand(const wanted_tiles *wanted, unsigned axis, se_label label, uint32_t passed,
                       uint32_t line, demand *changes) {
    const uint32_t *homes = wanted->lines[axis] + wanted->first[label];
    const uint32_t count = wanted->first[label + 1] - wanted->first[label];
    const uint32_t from_last = passed - wanted->surplus[label];
    if (passed < count && homes[passed] < line) {
        changes[homes[passed]].back++;
        changes[line].back--;
    }
    if (from_last < count && homes[from_last] > line) {
        changes[line].forth++;
        changes[homes[from_last]].forth--;
    }
}

/* Fills an entry for each line with the demand on the boundary after it. Gives the blank's line. */
static uint32_t find_demands(const se_puzzle *puzzle, const tile_position *at, unsigned axis,
                             demand *demands) {
    const sweep way = sweep_of(&puzzle->start, axis);
    uint32_t passed[puzzle->label_count];
    uint32_t blank = 0;
    memset(passed, 0, sizeof passed);
    memset(demands, 0, way.lines * sizeof *demands);
    for (uint32_t line = 0; line < way.lines; line++) {
        for (uint32_t place = 0; place < way.length; place++) {
            const se_label label = at->cells[line * way.line_stride + place * way.cell_stride];
            add_demand(wanted_of(puzzle), axis, label, passed[label]++, line, demands);
            blank = label == SE_EMPTY ? line : blank;
        }
    }
    for (uint32_t line = 1; line < way.lines; line++) {
        demands[line].back += demands[line - 1].back;
        demands[line].forth += demands[line - 1].forth;
    }
    return blank;
}

static uint32_t bound_axis(const se_puzzle *puzzle, const tile_position *at, unsigned axis) {
    const uint32_t lines = count_lines(puzzle, axis);
    demand demands[lines];
    const uint32_t blank = find_demands(puzzle, at, axis, demands);
    uint32_t moves = 0;
    for (uint32_t line = 0; line + 1 < lines && moves < SE_NEVER / 4; line++) {
        const uint32_t crossings =
            count_crossings(line, (uint32_t)demands[line].back, (uint32_t)demands[line].forth,
                            blank, wanted_of(puzzle)->blank_ends[axis]);
        moves = add_crossings(metric_of(puzzle), moves, crossings);
    }
    return moves;
}

se_distance bound_crossings(const se_puzzle *puzzle, const void *position) {
    return bound_axis(puzzle, position, ROWS) + bound_axis(puzzle, position, COLUMNS);
}

uint64_t count_wanted_steps(const se_puzzle *puzzle, const tile_position *at, unsigned axis) {
    const uint32_t lines = count_lines(puzzle, axis);
    demand demands[lines];
    uint64_t steps = 0;
    (void)find_demands(puzzle, at, axis, demands);
    for (uint32_t line = 0; line + 1 < lines; line++) {
        steps += (uint32_t)(demands[line].back + demands[line].forth);
    }
    return steps;
}
