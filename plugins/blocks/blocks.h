/* Sliding blocks: what the plugin's files share.
 *
 * A piece stands at its anchor, the first of its cells in reading order. A position is the anchor
 * of each piece, and a move is a piece and the anchor that it goes to. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include <slidengine/plugin.h>

/* The limit lets a function keep a whole board on its stack. */
enum { MOST_CELLS = 4096 };

/* Each cell of either board may have a label of its own. */
enum { MOST_LABELS = 2 * MOST_CELLS + SE_FIRST_LABEL };

typedef uint16_t cell_number;

enum { RULE_METRIC, RULE_RAILS, RULE_HERO, RULE_MATCH, RULE_ALIKE };
enum { MATCH_SHAPE, MATCH_LABEL };
#define DEFAULT_HERO "*"

typedef enum metric { METRIC_PIECE, METRIC_LINE, METRIC_STEP } metric;

/* The opposite of a direction is `direction ^ 1`. A set of directions has a bit for each. */
enum { UP, DOWN, LEFT, RIGHT, DIRECTIONS };

/* Pieces that can stand in for each other: those of one shape and role, the hero apart. */
typedef struct kind {
    const cell_number *offsets; /* of its cells from its anchor */
    uint16_t size;
    cell_number drawn_at; /* an anchor at which the start shows the shape */
    uint16_t first_piece; /* its pieces are numbered consecutively */
    uint16_t piece_count;
    se_label role;      /* see blocks_find_roles() */
    uint8_t directions; /* that the rails leave it */
    bool is_hero;
} kind;

typedef struct piece {
    se_label label;
    uint16_t kind;
    cell_number anchor;
} piece;

/* The puzzle's `data`. */
typedef struct model {
    uint32_t width;
    uint32_t cell_count;
    metric metric;
    se_label gate_label; /* SE_EMPTY if no gate is drawn */
    uint32_t kind_count;
    uint32_t piece_count;
    uint32_t wanted_count;
    const piece *unreachable; /* one of `wanted` that no piece can get to even alone, or NULL */
    const piece *target;      /* of `wanted`: the hero, or else one with no like piece, or NULL */
    struct places *places;    /* NULL if there are too many */

    se_label floor[MOST_CELLS]; /* the board with nothing on it but walls */
    bool is_gate[MOST_CELLS];
    uint8_t edges[MOST_CELLS]; /* the directions that lead off the board */
    kind kinds[MOST_CELLS];
    piece pieces[MOST_CELLS]; /* of the start, by kind */
    piece wanted[MOST_CELLS]; /* of the goal, by kind */
    cell_number offsets[MOST_CELLS];

    /* By the target's anchor: the directions that begin a shortest way home on the bare floor. */
    uint8_t ways_home[MOST_CELLS];
} model;

static inline const model *model_of(const se_puzzle *puzzle) {
    return puzzle->data;
}

static inline const kind *kind_of(const model *self, uint32_t number) {
    return &self->kinds[self->pieces[number].kind];
}

static inline se_move slide(uint32_t number, uint32_t anchor) {
    return (se_move)number << 32 | anchor;
}

static inline uint32_t piece_of(se_move move) {
    return (uint32_t)(move >> 32);
}

static inline uint32_t target_of(se_move move) {
    return (uint32_t)move;
}

/* The next cell, for a direction that stays on the board. */
static inline cell_number beside(const model *self, uint32_t cell, unsigned direction) {
    const uint32_t stride = direction < LEFT ? self->width : 1;
    return (cell_number)(direction == UP || direction == LEFT ? cell - stride : cell + stride);
}

/* model.c: from the drawings to the model */
bool blocks_validate(const se_puzzle *puzzle, se_message *why);
bool blocks_validate_goal(const se_puzzle *puzzle, se_message *why);

/* Fills what the drawings show into a zeroed model, or says what is wrong with the goal. */
bool blocks_read_model(const se_puzzle *puzzle, model *self, se_message *why);

/* matching.c: the rules `match` and `alike`. The arrays have an entry for each label. */
/* SE_EMPTY if no piece or gate has this text. */
se_label blocks_find_label(const se_puzzle *puzzle, const char *text, size_t length);

/* Gives the labels that `alike` joins one of them as their group, and any other label itself. */
bool blocks_read_alike(const se_puzzle *puzzle, const model *self, se_label *groups,
                       se_message *why);

/* A label's role is its group if the goal asks for that group, and otherwise SE_EMPTY. So pieces
 * that the goal leaves out still count as one in a search. */
void blocks_find_roles(const se_puzzle *puzzle, const se_label *groups, se_label *roles);

/* As se_plugin's `role`, in which the hero has one of its own. */
se_label blocks_role(const se_puzzle *puzzle, se_label label);

static inline se_label blocks_role_of_kind(const model *self, uint32_t number) {
    const kind *shape = &self->kinds[number];
    return shape->is_hero ? self->pieces[shape->first_piece].label : shape->role;
}

/* blockers.c */
/* Whether some piece stands on one of `wanted`. */
bool blocks_is_filled(const model *self, const cell_number *anchors, piece wanted);

extern const se_heuristic blocks_heuristics[];

/* layouts.c */
extern const se_layout_mapper blocks_mapper;

/* doubts.c */
bool blocks_doubt(const se_puzzle *puzzle, const void *end, size_t index, se_message *why);

/* estimate.c */
/* Sets `target` and its ways home. */
void blocks_plan_routes(model *self);
se_distance blocks_estimate(const se_puzzle *puzzle, const void *position, uint32_t variant);

/* slide.c: where a piece can go */
/* One piece, and the board that it moves on. */
typedef struct moving_piece {
    const model *model;
    const se_label *ground;
    uint32_t piece;
} moving_piece;

typedef enum obstacle { CLEAR, RAIL, EDGE, GATE, SOLID } obstacle;

/* The anchors that a piece can get to, the nearest first, beginning with its own. */
typedef struct reach {
    uint32_t count;
    cell_number anchors[MOST_CELLS];
    uint8_t last_step[MOST_CELLS]; /* by anchor: the last step of a shortest path, or one of: */
} reach;

enum { ORIGIN = DIRECTIONS, UNREACHED };

/* Draws the walls and the pieces, but no gates. */
void blocks_draw(const model *self, const cell_number *anchors, se_label *ground);

/* What forbids one step from `anchor`. For GATE and SOLID it sets the cell that is in the way. */
obstacle blocks_try_step(moving_piece moving, uint32_t anchor, unsigned direction, uint32_t *cell);

/* Finds where one move of a metric can lead from `anchor`. */
void blocks_reach(moving_piece moving, uint32_t anchor, metric measure, reach *found);

/* Writes the steps of a move's shortest path, and returns their number: 0 if it is illegal. */
uint32_t blocks_route(const model *self, const cell_number *anchors, se_move move,
                      uint8_t directions[MOST_CELLS]);

void blocks_list_moves(const se_puzzle *puzzle, const void *position, se_move_list *list);

/* notation.c */
bool blocks_check_move(const se_puzzle *puzzle, const void *position, se_move move,
                       se_message *why);
size_t blocks_read_move(const se_puzzle *puzzle, const void *position, const char *text,
                        se_move_list *list, se_message *why);
void blocks_write_move(const se_puzzle *puzzle, const void *position, se_move move,
                       char word[SE_WORD_SIZE]);
void blocks_mark_move(const se_puzzle *puzzle, const void *position, se_move move, se_frame frame,
                      char *marks);

/* keys.c: positions that do not tell like pieces apart */
void blocks_pack(const se_puzzle *puzzle, const void *position, void *key);
void blocks_unpack(const se_puzzle *puzzle, const void *key, void *position);

#endif
