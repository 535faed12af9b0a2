/* Partial goals. The engine does most of the work; this adds what counts the moves of the tiles
 * that the goal leaves out, which are most of any solution. */
#ifndef FIFTEEN_PARTIAL_H
#define FIFTEEN_PARTIAL_H

#include "../fifteen.h"

/* The cells, line by line along an axis. */
typedef struct sweep {
    uint32_t lines;
    uint32_t length;
    uint32_t line_stride;
    uint32_t cell_stride;
} sweep;

static inline sweep sweep_of(const se_board *board, unsigned axis) {
    return axis == ROWS ? (sweep){board->height, board->width, board->width, 1}
                        : (sweep){board->width, board->height, 1, board->width};
}

/* The puzzle's `data`. Label l has entries first[l] to first[l + 1] - 1 of the lists. */
typedef struct wanted_tiles {
    uint32_t *first;
    uint32_t *surplus;     /* by label: the tiles that the goal leaves out */
    uint32_t *cells;       /* in reading order */
    uint32_t *lines[AXES]; /* in rising order */
    uint32_t count;
    se_span blank_ends[AXES]; /* the lines in which the blank may end */
    uint32_t storage[];
} wanted_tiles;

static inline const wanted_tiles *wanted_of(const se_puzzle *puzzle) {
    return puzzle->data;
}

static inline uint32_t count_left_out(const se_puzzle *puzzle) {
    return se_cell_count(&puzzle->start) - 1 - wanted_of(puzzle)->count;
}

static inline bool is_wanted_cell(const se_puzzle *puzzle, uint32_t cell) {
    return puzzle->goal.cells[cell] != SE_EMPTY && puzzle->goal.cells[cell] != se_wildcard(puzzle);
}

enum { MOST_TRACKED_CELLS = 64 };

/* Whether a search may follow each wanted tile by its cell: the board is small and not one line,
 * and no other tile is like a wanted one. */
static inline bool can_track_tiles(const se_puzzle *puzzle) {
    const wanted_tiles *wanted = wanted_of(puzzle);
    bool can = se_cell_count(&puzzle->start) <= MOST_TRACKED_CELLS && !is_one_line(&puzzle->start);
    for (se_label label = SE_FIRST_LABEL; can && label < se_wildcard(puzzle); label++) {
        const uint32_t count = wanted->first[label + 1] - wanted->first[label];
        can = count == 0 || count + wanted->surplus[label] == 1;
    }
    return can;
}

/* A bit for each cell in which the blank may end, where tiles can be tracked. */
static inline uint64_t find_blank_ends(const se_puzzle *puzzle) {
    uint64_t ends = 0;
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->goal); cell++) {
        if (puzzle->goal.cells[cell] == SE_EMPTY) {
            return UINT64_C(1) << cell;
        }
        ends |= (uint64_t)!is_wanted_cell(puzzle, cell) << cell;
    }
    return ends;
}

/* A vertical move crosses the boundary between two rows, and a horizontal one two columns. This is
 * the fewest crossings of the boundary after line `boundary`, if `back` tiles must cross it towards
 * line 0 and `forth` the other way. The blank crosses each way by turns, and a tile against it. */
static inline uint32_t count_crossings(uint32_t boundary, uint32_t back, uint32_t forth,
                                       uint32_t blank, se_span blank_ends) {
    const bool is_before = blank <= boundary;
    const uint32_t leading = is_before ? back : forth;
    const uint32_t trailing = is_before ? forth : back;
    const uint32_t least = leading > trailing ? 2 * leading - 1 : 2 * trailing;
    const bool ends_before = is_before != (least % 2 == 1);
    return least + (ends_before ? blank_ends.first > boundary : blank_ends.last <= boundary);
}

/* A push of several tiles crosses several boundaries at once. */
static inline uint32_t add_crossings(metric measure, uint32_t so_far, uint32_t crossings) {
    return measure == METRIC_TILE ? so_far + crossings : se_larger(so_far, crossings);
}

/* crossings.c. The steps are those that the wanted tiles must make along an axis. */
se_distance bound_crossings(const se_puzzle *puzzle, const void *position);
uint64_t count_wanted_steps(const se_puzzle *puzzle, const tile_position *at, unsigned axis);

/* named.c */
extern const se_heuristic partial_heuristics[];

/* ---- patterns.c: pattern databases of the blank and a few tiles, which count every move ---- */

enum { MOST_TRACKED = 18, LARGEST_PATTERN = 7, MOST_PARTIAL_PATTERNS = 12 };

/* A tier is one table, with the entries of one pattern after another. An entry's number has a digit
 * for each tile's cell, and last the blank's. */
typedef struct partial_patterns {
    unsigned count;
    unsigned size;
    uint32_t entries;                                      /* of each */
    uint8_t homes[MOST_PARTIAL_PATTERNS][LARGEST_PATTERN]; /* of its tiles, from the lowest digit */
} partial_patterns;

unsigned count_partial_tiers(const se_puzzle *puzzle);
partial_patterns choose_partial_patterns(const se_puzzle *puzzle, unsigned tier);
void plan_partial_tier(const se_puzzle *puzzle, unsigned tier, se_table_plan *plan);
bool build_partial_table(const se_table_spec *spec, void *table, se_host *host);

/* ida.c */
extern const se_tuned_search partial_search;

/* bae.c */
se_outcome search_from_both_ends(const se_puzzle *puzzle, se_host *host, se_proof *proof);

/* lines.c */
bool can_solve_by_lines(const se_puzzle *puzzle);
se_outcome solve_by_lines(const se_puzzle *puzzle, se_host *host, se_message *why);

#endif
