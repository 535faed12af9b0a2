/* rewrite: a move replaces one pattern of cells with another.
 *
 * A position is the board. A shape is a move's pattern turned one way, and a placement is a shape
 * with its top left corner, the anchor, on a cell. */
#ifndef PLUGINS_REWRITE_REWRITE_H
#define PLUGINS_REWRITE_REWRITE_H

#include "pattern.h"

enum { MOST_CELLS = 4096, WORD_BITS = 64, MOST_BOARD_WORDS = MOST_CELLS / WORD_BITS };

/* A kind is a label that the moves name, or all other pieces together. */
enum { MOST_KINDS = SE_FIRST_LABEL + MOST_NAMED_LABELS + 1 };

/* A cell of a shape, unless it has `?` on both sides. */
typedef struct part {
    token sides[SIDES];
    uint32_t offset; /* from the anchor */
    uint32_t target; /* the part to which its piece goes, or NO_PART */
} part;

#define NO_PART UINT32_MAX

typedef struct shape {
    const char *name; /* in the rule's text */
    int name_length;
    unsigned way;
    bool is_allowed;
    bool is_listed; /* it changes something, and no other way of its move does the same */
    uint32_t width;
    uint32_t height;
    uint32_t first_column; /* of the pattern's first cell */
    uint32_t first_row;
    part *parts; /* in reading order */
    uint32_t part_count;
    uint32_t variables[SIDES]; /* a bit for each */
    bool repeats_variable[SIDES];
    uint32_t overwritten; /* how many parts have `?` only before */
    uint64_t *anchors;    /* a bit for each cell on which it fits the board and its fixed walls */
} shape;

/* The puzzle's `data`. */
typedef struct model {
    se_board start;
    se_board goal;
    token wildcard;       /* the goal's, or ANY */
    uint32_t label_count; /* without the wildcard */
    uint32_t cell_count;
    uint32_t word_count;
    shape *shapes; /* each move's four ways in turn */
    uint32_t shape_count;
    se_label other; /* the kind of all pieces that the moves do not name, and the last */
    bool moves_walls;
    bool has_fixed_walls; /* no move changes them, and the goal has the start's */
    uint32_t traits;
    se_label hero; /* the one piece that makes every move, or SE_EMPTY */
    struct heuristic *heuristic;
} model;

static inline const model *model_of(const se_puzzle *puzzle) {
    return puzzle->data;
}

static inline se_label kind_of(const model *self, se_label label) {
    return label < self->other ? label : self->other;
}

static inline bool changes(part cell) {
    return cell.sides[BEFORE] != cell.sides[AFTER];
}

static inline bool is_fixed_wall(const model *self, uint32_t cell) {
    return self->has_fixed_walls && self->start.cells[cell] == SE_WALL;
}

static inline bool is_anchor(const shape *turned, uint32_t cell) {
    return turned->is_listed && (turned->anchors[cell / WORD_BITS] >> cell % WORD_BITS & 1) != 0;
}

/* ---- Moves. An unmove also has a choice: the number of a filling of what the move loses ---- */

static inline se_move placement(uint32_t index, uint32_t anchor) {
    return index * MOST_CELLS + anchor;
}

static inline const shape *shape_of(const se_puzzle *puzzle, se_move move) {
    return &model_of(puzzle)->shapes[(uint32_t)move / MOST_CELLS];
}

static inline uint32_t anchor_of(se_move move) {
    return (uint32_t)(move % MOST_CELLS);
}

/* ---- Fillings: labels for some of a shape's variables, and for the cells that it overwrites ----
 */

typedef struct alphabet {
    uint32_t pieces; /* from SE_FIRST_LABEL */
    bool has_wall;
} alphabet;

typedef struct filling {
    se_label variables[VARIABLES];
    se_label overwritten[MOST_PATTERN_CELLS]; /* by part */
} filling;

enum { MOST_FILLINGS = 1 << 20 };

/* More than MOST_FILLINGS stands for any such number. */
uint32_t rewrite_count_fillings(const shape *turned, uint32_t variables, alphabet labels);

/* It leaves the other variables as they are. */
void rewrite_fill(const shape *turned, uint32_t variables, alphabet labels, uint32_t choice,
                  filling *filled);

/* What a part holds on one side. Not for a `?` that is kept. */
static inline se_label filled_label(const shape *turned, uint32_t index, side when,
                                    const filling *filled) {
    const token cell = turned->parts[index].sides[when];
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): callers fill what it uses */
    return cell < FIRST_VARIABLE ? (se_label)cell
           : cell == ANY         ? filled->overwritten[index]
                                 : filled->variables[cell - FIRST_VARIABLE];
}

/* model.c. It sets `data`, which must be released even after a failure. */
bool rewrite_compile(se_puzzle *puzzle, token wildcard, se_message *why);
void rewrite_free_model(model *self);

/* traits.c. These two need all the shapes. */
uint32_t rewrite_find_traits(const se_puzzle *puzzle);
se_label rewrite_find_hero(const model *self);

/* How many more cells have the token after than before. */
int32_t rewrite_gain(const shape *turned, token cell);

/* Whether `other` does what `one` does from this side to the other, but for variables' names. */
bool rewrite_are_alike(const shape *one, side from, const shape *other);

/* moves.c */
void rewrite_list_moves(const se_puzzle *puzzle, const void *position, se_move_list *list);
void rewrite_move(const se_puzzle *puzzle, void *position, se_move move);
void rewrite_list_unmoves(const se_puzzle *puzzle, const void *position, se_move_list *list);
void rewrite_unmove(const se_puzzle *puzzle, void *position, se_move move);
bool rewrite_check_move(const se_puzzle *puzzle, const void *position, se_move move,
                        se_message *why);

/* notation.c */
size_t rewrite_read_move(const se_puzzle *puzzle, const void *position, const char *text,
                         se_move_list *list, se_message *why);
void rewrite_write_move(const se_puzzle *puzzle, const void *position, se_move move,
                        char word[SE_WORD_SIZE]);

enum { CELL_NAME_SIZE = 24 };

/* Returns `name`. */
const char *rewrite_name_cell(const se_board *board, uint32_t cell, char name[CELL_NAME_SIZE]);

/* motions.c. rewrite_pair_parts() sets each part's `target`. */
void rewrite_pair_parts(shape *turned, uint32_t board_width);
void rewrite_list_motions(const se_puzzle *puzzle, const void *position, se_move move,
                          se_frame frame, se_motion_list *list);
void rewrite_bind_move(const se_puzzle *puzzle, const void *position, se_move move, se_frame frame,
                       se_binding *binding);

/* solvability.c */
se_verdict rewrite_solvability(const se_puzzle *puzzle, se_message *why);
bool rewrite_doubt(const se_puzzle *puzzle, const void *end, size_t index, se_message *why);

#endif
