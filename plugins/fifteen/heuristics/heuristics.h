/* The heuristics that `--heuristic` names. The functions are as in se_heuristic. */
#ifndef FIFTEEN_HEURISTICS_H
#define FIFTEEN_HEURISTICS_H

#include "../fifteen.h"

typedef struct site {
    uint32_t lines[AXES];
} site;

#define NO_LINE UINT32_MAX

/* Rows and columns, looked up so that no move needs a division. */
typedef struct tile_map {
    const site *cells;
    const site *homes; /* by label; NO_LINE unless it is one tile with one cell in the goal */
    bool is_whole;     /* every tile has a home */
} tile_map;

/* The axis along which a move takes tiles from line to line. */
static inline unsigned axis_of(se_move move) {
    return is_vertical(direction_of(move)) ? ROWS : COLUMNS;
}

/* Whether a label is that of one tile, with one cell in the goal. */
typedef bool home_test(const se_puzzle *puzzle, se_label label);

/* map.c. One block of the host's, `bytes` long before the arrays, that begins with a tile_map. */
void *open_with_map(const se_puzzle *puzzle, se_host *host, size_t bytes);
void *open_with_homes(const se_puzzle *puzzle, se_host *host, size_t bytes, home_test *has_home);
void *open_map(const se_puzzle *puzzle, se_host *host);
bool needs_homes(const se_puzzle *puzzle, se_message *why);

/* counting.c. Detours are the steps along an axis that linear conflicts add. */
se_distance moves_for_tiles(const se_puzzle *puzzle, uint32_t tiles);
uint64_t count_detours(const se_puzzle *puzzle, const tile_map *map, const tile_position *at,
                       unsigned axis);
se_distance misplaced_tiles(const se_puzzle *puzzle, const void *data, const void *position,
                            void *memo);
se_distance update_misplaced(const se_puzzle *puzzle, const void *data, const void *parent,
                             se_move move, const void *child, void *memo);
se_distance manhattan(const se_puzzle *puzzle, const void *data, const void *position, void *memo);
se_distance update_manhattan(const se_puzzle *puzzle, const void *data, const void *parent,
                             se_move move, const void *child, void *memo);
se_distance linear_conflict(const se_puzzle *puzzle, const void *data, const void *position,
                            void *memo);
se_distance update_linear_conflict(const se_puzzle *puzzle, const void *data, const void *parent,
                                   se_move move, const void *child, void *memo);

/* walking_distance.c */
bool has_walking_distance(const se_puzzle *puzzle, se_message *why);
void *open_walking_distance(const se_puzzle *puzzle, se_host *host);
se_distance walking_distance(const se_puzzle *puzzle, const void *data, const void *position,
                             void *memo);
se_distance update_walking_distance(const se_puzzle *puzzle, const void *data, const void *parent,
                                    se_move move, const void *child, void *memo);

/* databases.c */
bool has_databases(const se_puzzle *puzzle, se_message *why);
void *open_databases(const se_puzzle *puzzle, se_host *host);
se_distance look_up(const se_puzzle *puzzle, const void *data, const void *position, void *memo);
se_distance update_lookup(const se_puzzle *puzzle, const void *data, const void *parent,
                          se_move move, const void *child, void *memo);

#endif
