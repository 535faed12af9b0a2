/* The heuristics that need no table: misplaced tiles, Manhattan distance, and linear conflicts
 * (Hansson, Mayer and Yung, 1992). Each counts steps of single tiles. In the line metric, one move
 * makes as many as a line holds. */
#include "heuristics.h"

/* ---- Misplaced tiles. The memo is their number ---- */

static bool lacks_its_tile(const se_puzzle *puzzle, const tile_position *at, uint32_t cell) {
    const se_label wanted = puzzle->goal.cells[cell];
    return wanted != SE_EMPTY && wanted != at->cells[cell];
}

se_distance moves_for_tiles(const se_puzzle *puzzle, uint32_t tiles) {
    const bool is_tall = puzzle->start.height > puzzle->start.width;
    return moves_for_steps(puzzle, is_tall ? tiles : 0, is_tall ? 0 : tiles);
}

se_distance misplaced_tiles(const se_puzzle *puzzle, const void *data, const void *position,
                            void *memo) {
    uint32_t *tiles = memo;
    (void)data;
    *tiles = 0;
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->start); cell++) {
        *tiles += lacks_its_tile(puzzle, position, cell);
    }
    return moves_for_tiles(puzzle, *tiles);
}

se_distance update_misplaced(const se_puzzle *puzzle, const void *data, const void *parent,
                             se_move move, const void *child, void *memo) {
    uint32_t *tiles = memo;
    uint32_t cell = ((const tile_position *)parent)->blank;
    (void)data;
    for (uint32_t passed = 0; passed <= tiles_of(move); passed++) {
        *tiles += lacks_its_tile(puzzle, child, cell);
        *tiles -= lacks_its_tile(puzzle, parent, cell);
        cell = next_blank(puzzle->start.width, cell, direction_of(move));
    }
    return moves_for_tiles(puzzle, *tiles);
}

/* ---- Manhattan distance. The memo is the steps along each axis ---- */

static uint32_t steps_home(const tile_map *map, se_label tile, uint32_t cell, unsigned axis) {
    return gap(map->cells[cell].lines[axis], map->homes[tile].lines[axis]);
}

static se_distance moves_for(const se_puzzle *puzzle, const uint64_t steps[AXES]) {
    return moves_for_steps(puzzle, capped_steps(steps[ROWS]), capped_steps(steps[COLUMNS]));
}

se_distance manhattan(const se_puzzle *puzzle, const void *data, const void *position, void *memo) {
    uint64_t *steps = memo;
    (void)data;
    count_steps_to_goal(puzzle, position, steps);
    return moves_for(puzzle, steps);
}

/* A move that cannot be followed by its one tile is counted afresh. */
static bool moves_one_known_tile(const tile_map *map, se_move move) {
    return map->is_whole && tiles_of(move) == 1;
}

static inline void follow_tile(const tile_map *map, const tile_position *parent,
                               const tile_position *child, unsigned axis, uint64_t steps[AXES]) {
    const se_label tile = parent->cells[child->blank];
    steps[axis] += steps_home(map, tile, parent->blank, axis);
    steps[axis] -= steps_home(map, tile, child->blank, axis);
}

se_distance update_manhattan(const se_puzzle *puzzle, const void *data, const void *parent,
                             se_move move, const void *child, void *memo) {
    if (!moves_one_known_tile(data, move)) {
        return manhattan(puzzle, data, child, memo);
    }
    follow_tile(data, parent, child, axis_of(move), memo);
    return moves_for(puzzle, memo);
}

/* ---- Linear conflicts, which add to those steps. Tiles without one home cause none ---- */

static uint32_t count_below(const uint32_t *sorted, uint32_t count, uint32_t value) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = (low + count) / 2;
        if (sorted[middle] < value) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* Of the tiles that are in their home line, those outside a longest increasing subsequence must
 * step out of it and back. */
static uint32_t detour_steps(const se_puzzle *puzzle, const tile_map *map, const tile_position *at,
                             unsigned axis, uint32_t line) {
    const uint32_t width = puzzle->start.width;
    const uint32_t length = count_lines(puzzle, !axis);
    /* The least last value of an increasing subsequence, by its length. */
    uint32_t least_ends[1 + se_smaller(length, puzzle->label_count)];
    uint32_t longest = 0;
    uint32_t tiles = 0;
    for (uint32_t i = 0; i < length; i++) {
        const site home = map->homes[at->cells[axis == ROWS ? line * width + i : i * width + line]];
        if (home.lines[axis] != line) {
            continue;
        }
        const uint32_t before = count_below(least_ends, longest, home.lines[!axis]);
        least_ends[before] = home.lines[!axis];
        longest += before == longest;
        tiles++;
    }
    return 2 * (tiles - longest);
}

uint64_t count_detours(const se_puzzle *puzzle, const tile_map *map, const tile_position *at,
                       unsigned axis) {
    uint64_t steps = 0;
    for (uint32_t line = 0; line < count_lines(puzzle, axis); line++) {
        steps += detour_steps(puzzle, map, at, axis, line);
    }
    return steps;
}

se_distance linear_conflict(const se_puzzle *puzzle, const void *data, const void *position,
                            void *memo) {
    uint64_t *steps = memo;
    count_steps_to_goal(puzzle, position, steps);
    for (unsigned axis = 0; axis < AXES; axis++) {
        steps[axis] += count_detours(puzzle, data, position, axis);
    }
    return moves_for(puzzle, steps);
}

se_distance update_linear_conflict(const se_puzzle *puzzle, const void *data, const void *parent,
                                   se_move move, const void *child, void *memo) {
    const tile_map *map = data;
    const tile_position *before = parent;
    const tile_position *after = child;
    const unsigned axis = axis_of(move);
    uint64_t *steps = memo;
    if (!moves_one_known_tile(map, move)) {
        return linear_conflict(puzzle, data, child, memo);
    }
    follow_tile(map, before, after, axis, steps);
    const uint32_t home = map->homes[before->cells[after->blank]].lines[axis];
    if (home == map->cells[before->blank].lines[axis] ||
        home == map->cells[after->blank].lines[axis]) {
        steps[axis] += detour_steps(puzzle, map, after, axis, home);
        steps[axis] -= detour_steps(puzzle, map, before, axis, home);
    }
    return moves_for(puzzle, steps);
}
