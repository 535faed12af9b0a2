/* Where the cells and the tiles' homes are. */
#include "heuristics.h"

static bool has_one_home(const se_puzzle *puzzle, se_label label) {
    const assignment *known = puzzle->data;
    return known->first[label + 1] - known->first[label] == 1;
}

static bool all_have_homes(const se_puzzle *puzzle, home_test *has_home) {
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->start); cell++) {
        if (!has_home(puzzle, puzzle->start.cells[cell])) {
            return false;
        }
    }
    return true;
}

bool needs_homes(const se_puzzle *puzzle, se_message *why) {
    return all_have_homes(puzzle, has_one_home) ||
           se_say(why, "it needs tiles that all differ, each with its cell in the goal");
}

void *open_with_homes(const se_puzzle *puzzle, se_host *host, size_t bytes, home_test *has_home) {
    const uint32_t count = se_cell_count(&puzzle->start);
    char *block =
        host->allocate(host, bytes + ((size_t)count + puzzle->label_count) * sizeof(site));
    if (block == NULL) {
        return NULL;
    }
    site *cells = (site *)(block + bytes);
    site *homes = cells + count;
    for (uint32_t label = 0; label < puzzle->label_count; label++) {
        homes[label] = (site){{NO_LINE, NO_LINE}};
    }
    for (uint32_t cell = 0; cell < count; cell++) {
        const se_label label = puzzle->goal.cells[cell];
        cells[cell] = (site){{cell / puzzle->start.width, cell % puzzle->start.width}};
        if (label != SE_EMPTY && has_home(puzzle, label)) {
            homes[label] = cells[cell];
        }
    }
    *(tile_map *)block = (tile_map){cells, homes, all_have_homes(puzzle, has_home)};
    return block;
}

void *open_with_map(const se_puzzle *puzzle, se_host *host, size_t bytes) {
    return open_with_homes(puzzle, host, bytes, has_one_home);
}

void *open_map(const se_puzzle *puzzle, se_host *host) {
    return open_with_map(puzzle, host, sizeof(tile_map));
}
