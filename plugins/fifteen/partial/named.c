/* The heuristics that `--heuristic` names, for the tiles that a partial goal wants. */
#include "../heuristics/heuristics.h"
#include "partial.h"

static se_distance misplaced_wanted(const se_puzzle *puzzle, const void *data, const void *position,
                                    void *memo) {
    const wanted_tiles *wanted = wanted_of(puzzle);
    const tile_position *at = position;
    uint32_t tiles = 0;
    (void)data, (void)memo;
    for (uint32_t i = 0; i < wanted->count; i++) {
        tiles += at->cells[wanted->cells[i]] != puzzle->goal.cells[wanted->cells[i]];
    }
    return moves_for_tiles(puzzle, tiles);
}

/* Manhattan distance, with linear conflicts if there is a `map`. */
static se_distance moves_for_wanted(const se_puzzle *puzzle, const void *map, const void *position,
                                    void *memo) {
    uint32_t steps[AXES];
    (void)memo;
    for (unsigned axis = 0; axis < AXES; axis++) {
        steps[axis] = capped_steps(count_wanted_steps(puzzle, position, axis) +
                                   (map != NULL ? count_detours(puzzle, map, position, axis) : 0));
    }
    return moves_for_steps(puzzle, steps[ROWS], steps[COLUMNS]);
}

static bool is_wanted_once(const se_puzzle *puzzle, se_label label) {
    const wanted_tiles *wanted = wanted_of(puzzle);
    return wanted->first[label + 1] - wanted->first[label] == 1 && wanted->surplus[label] == 0;
}

static void *open_wanted_map(const se_puzzle *puzzle, se_host *host) {
    return open_with_homes(puzzle, host, sizeof(tile_map), is_wanted_once);
}

const se_heuristic partial_heuristics[] = {
    {.name = "manhattan", .bound = moves_for_wanted},
    {.name = "misplaced", .bound = misplaced_wanted},
    {.name = "linear-conflict", .bound = moves_for_wanted, .open = open_wanted_map},
    {0}};
