/* fifteen: a tile slides into the one blank of a rectangle. Labels may repeat.
 *
 * The subfolders use the top folder, and in it only plugin.c uses them. */
#ifndef FIFTEEN_H
#define FIFTEEN_H

#include <slidengine/plugin.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { RULE_METRIC };
typedef enum metric { METRIC_TILE, METRIC_LINE } metric;

static inline metric metric_of(const se_puzzle *puzzle) {
    return (metric)puzzle->rules[RULE_METRIC].number;
}

/* The direction of the tiles; the blank goes the opposite way. `list_moves` keeps this order. */
typedef enum direction { UP, DOWN, LEFT, RIGHT } direction;
enum { DIRECTIONS = 4 };

static inline direction opposite(direction going) {
    return (direction)(going ^ 1U);
}

static inline bool is_vertical(direction going) {
    return going <= DOWN;
}

/* A row and a column are lines. Indexed by axis, rows come first, as does vertical movement. */
enum { ROWS, COLUMNS, AXES };

static inline uint32_t count_lines(const se_puzzle *puzzle, unsigned axis) {
    return axis == ROWS ? puzzle->start.height : puzzle->start.width;
}

/* A move is a direction and a number of tiles, which is 1 in the tile metric. */
static inline se_move push(direction going, uint32_t tiles) {
    return (se_move)tiles << 2 | going;
}

static inline direction direction_of(se_move move) {
    return (direction)(move & 3);
}

static inline uint32_t tiles_of(se_move move) {
    return (uint32_t)(move >> 2);
}

/* The cell of the tile that would slide into the blank. */
static inline uint32_t next_blank(uint32_t width, uint32_t blank, direction going) {
    const uint32_t stride = is_vertical(going) ? width : 1;
    return going == UP || going == LEFT ? blank + stride : blank - stride;
}

/* How many tiles could slide in that direction. */
static inline uint32_t tiles_behind(uint32_t width, uint32_t height, uint32_t blank,
                                    direction going) {
    const uint32_t before = is_vertical(going) ? blank / width : blank % width;
    const uint32_t side = is_vertical(going) ? height : width;
    return going == UP || going == LEFT ? side - 1 - before : before;
}

static inline uint32_t gap(uint32_t a, uint32_t b) {
    return a > b ? a - b : b - a;
}

static inline void exchange(uint32_t *a, uint32_t *b) {
    const uint32_t held = *a;
    *a = *b;
    *b = held;
}

/* The Manhattan distance between two cells. */
static inline uint32_t steps_between(uint32_t width, uint32_t a, uint32_t b) {
    return gap(a / width, b / width) + gap(a % width, b % width);
}

/* The move that takes the blank to another cell of its row or column. */
static inline se_move push_towards(uint32_t width, uint32_t blank, uint32_t cell) {
    const direction along = cell > blank ? LEFT : RIGHT;
    const direction across = cell > blank ? UP : DOWN;
    return push(blank / width == cell / width ? along : across, steps_between(width, blank, cell));
}

static inline uint32_t find_blank(const se_label *cells) {
    uint32_t cell = 0;
    while (cells[cell] != SE_EMPTY) {
        cell++;
    }
    return cell;
}

static inline bool is_one_line(const se_board *board) {
    return board->width == 1 || board->height == 1;
}

/* A position remembers its blank, so that a move takes no longer on a large board. */
typedef struct tile_position {
    uint32_t blank;
    se_label cells[];
} tile_position;

/* The most tiles that one move can take in a direction. */
static inline uint32_t longest_move(const se_puzzle *puzzle, const tile_position *at,
                                    direction going) {
    const uint32_t behind =
        tiles_behind(puzzle->start.width, puzzle->start.height, at->blank, going);
    return metric_of(puzzle) == METRIC_TILE && behind > 1 ? 1 : behind;
}

/* Where each label stands on one board. Label l has entries first[l] to first[l + 1] - 1. */
typedef struct label_cells {
    uint32_t *cells;   /* in reading order */
    uint32_t *rows;    /* in rising order */
    uint32_t *columns; /* in rising order */
} label_cells;

/* The puzzle's `data`: the goal cell of each tile, and where each label stands. */
typedef struct assignment {
    uint32_t *first;
    label_cells start;
    label_cells goal;

    /* For each cell of the start, the blank's too, its cell in the goal. Like tiles are matched so
     * that the goal is reachable, if it can be. */
    uint32_t *targets;
    uint32_t swaps; /* that would take each cell to its target */
    bool solvable;
    uint32_t storage[];
} assignment;

/* assignment.c */
bool assign_tiles(se_puzzle *puzzle);

/* The least number of swaps that makes a permutation. `targets` is left as it was. */
uint32_t count_swaps(uint32_t *targets, uint32_t cells);

/* Whether, on a board of two or more rows and columns, the tiles can reach their targets. */
bool has_right_parity(const se_board *start, uint32_t *targets);

/* goals.c */
extern const char *const goal_names[];
bool make_goal(const se_puzzle *puzzle, unsigned goal, se_label *cells, se_message *why);

/* notation.c */
size_t read_move(const se_puzzle *puzzle, const void *position, const char *text,
                 se_move_list *list, se_message *why);
void write_move(const se_puzzle *puzzle, const void *position, se_move move,
                char word[SE_WORD_SIZE]);

/* rank.c. The count is 0 for a puzzle that it cannot rank. */
uint64_t count_ranks(const se_puzzle *puzzle);
uint64_t rank_position(const se_puzzle *puzzle, const void *position);
void unrank_position(const se_puzzle *puzzle, uint64_t rank, void *position);

/* solvability.c */
se_verdict test_solvability(const se_puzzle *puzzle, se_message *why);

/* For a puzzle that has no solution: refuses one line with the cells of a square, and says why. */
enum { LEAST_SQUARE_SIDE = 3 };
bool is_not_flattened(const se_puzzle *puzzle, se_message *why);

/* radius.c */
se_distance tiles_radius(const se_puzzle *puzzle);

/* heuristic.c */
se_distance heuristic_of_start(const se_puzzle *puzzle);
se_distance heuristic_to_goal(const se_puzzle *puzzle, const void *position);
se_distance heuristic_from_start(const se_puzzle *puzzle, const void *position);

/* The steps that the tiles must make: vertical, and then horizontal. */
void count_steps_to_goal(const se_puzzle *puzzle, const tile_position *at, uint64_t steps[2]);

/* Far more than any search reaches, and small enough to add up. */
static inline uint32_t capped_steps(uint64_t steps) {
    const uint32_t most = UINT32_C(1) << 30;
    return steps < most ? (uint32_t)steps : most;
}

/* The fewest moves that can make so many vertical and horizontal steps of tiles. */
se_distance moves_for_steps(const se_puzzle *puzzle, uint32_t vertical, uint32_t horizontal);

/* fast/fast.c. These prove nothing about length. They are as in se_shortcuts and se_plugin. */
se_outcome approximate(const se_puzzle *puzzle, uint32_t effort, se_host *host);
se_outcome solve_fast(const se_puzzle *puzzle, se_host *host, se_message *why);
se_outcome solve_perelman(const se_puzzle *puzzle, se_host *host, se_message *why); /* perelman.c */

/* heuristics/list.c */
extern const se_heuristic named_heuristics[];

/* partial/refine.c */
bool refine_partial(se_puzzle *puzzle, se_partial_goal *goal, se_message *why);

/* optimal/tiers.c. The optimal solver: IDA* on one unit, with the heuristic of each tier. */
extern const se_tuned_search tuned_search;
double estimate_nodes(void *opened, se_distance threshold);
double node_seconds(const se_puzzle *puzzle, unsigned tier);

#endif
