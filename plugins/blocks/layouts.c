/* Mapping layouts on bitboards: a breadth-first search lists the positions and their moves, and a
 * second goes back along those moves from the goals.
 *
 * Positions are told apart by a Zobrist hash of their kinds' anchors, so like pieces count as one.
 * Two that share a hash would spoil a map, but not a level, which the engine proves. */
#include "blocks.h"

enum {
    MOST_OPEN_CELLS = 63, /* the last bit is always occupied, and is what edges and walls cover */
    MOST_SPOTS = UINT16_MAX,
    MOVES_PER_POSITION = 16, /* on average */
    FIRST_SLOT_BITS = 13,
    INDEX_BITS = 20,
    NOWHERE = 0
};

typedef uint64_t cell_set;
#define OFF_LIMITS (UINT64_C(1) << MOST_OPEN_CELLS)

/* A kind of piece at an anchor. */
typedef struct spot {
    cell_set cells;
    cell_set entered[DIRECTIONS]; /* by a step */
    uint64_t hash;
    uint16_t next[DIRECTIONS];
    bool is_wanted;
} spot;

/* A piece and a direction that its rail allows. */
typedef struct way {
    uint16_t piece;
    uint16_t direction;
} way;

/* The last three are set when it is expanded. */
typedef struct position {
    uint64_t hash;
    uint32_t parent; /* from which it was found, by a move of `piece` to the spot `to` */
    uint16_t to;
    uint16_t piece;
    cell_set occupied;
    uint32_t first_move; /* its moves end where the next position's begin */
    uint32_t filled;     /* places of the goal */
} position;

/* The positions that have been found, and their moves. The search keeps it in registers. */
typedef struct graph {
    position *positions;
    uint64_t *slots; /* an open-addressed table: 0, or the low bits of a hash above its index */
    uint32_t *moves; /* where each leads */
    uint32_t count;
    uint32_t move_count;
    unsigned slot_bits;
} graph;

#define HOT static inline __attribute__((always_inline))

typedef struct mapper {
    const se_puzzle *puzzle;
    const model *model;
    uint8_t bits[MOST_CELLS]; /* by open cell */
    size_t most_moves;

    /* The layout in hand. */
    uint32_t piece_count;
    uint32_t way_count;
    se_label labels[MOST_OPEN_CELLS];
    way ways[MOST_OPEN_CELLS * DIRECTIONS];

    spot *spots; /* by spot_number() */
    graph found;
    uint32_t *queue;
    se_distance *distances;
    uint16_t *held; /* for each position, the spot of each piece */
} mapper;

static uint16_t spot_number(const model *board, uint32_t kind_number, uint32_t anchor) {
    return (uint16_t)(1 + kind_number * board->cell_count + anchor);
}

/* ---- Setting up ---- */

static uint32_t count_open_cells(const model *board) {
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        count += board->floor[cell] != SE_WALL;
    }
    return count;
}

static void *take(unsigned char *memory, size_t *used, size_t count, size_t size) {
    const size_t start = *used;
    *used += count * size;
    return memory != NULL ? memory + start : NULL;
}

/* Shares out the memory, which may be NULL, and returns its size. The arrays have room for the
 * position that is one too many, and for its parent's other children. */
static size_t share_memory(mapper *self, size_t most_positions, unsigned char *memory) {
    enum { MOST_CHILDREN = MOST_OPEN_CELLS * MOST_OPEN_CELLS, SLOTS_PER_POSITION = 8 };
    const model *board = self->model;
    const size_t room = most_positions + MOST_CHILDREN;
    size_t used = sizeof *self;
    self->most_moves = most_positions * MOVES_PER_POSITION;
    self->spots = take(memory, &used, 1 + board->kind_count * board->cell_count, sizeof(spot));
    self->found.positions = take(memory, &used, room, sizeof(position));
    self->found.slots = take(memory, &used, room * SLOTS_PER_POSITION, sizeof(uint64_t));
    self->found.moves = take(memory, &used, self->most_moves + MOST_CHILDREN, sizeof(uint32_t));
    self->queue = take(memory, &used, room, sizeof(uint32_t));
    self->distances = take(memory, &used, room, sizeof(se_distance));
    self->held = take(memory, &used, room * count_open_cells(board), sizeof(uint16_t));
    return used;
}

static size_t measure(const se_puzzle *puzzle, size_t most_positions) {
    const model *board = model_of(puzzle);
    const bool fits = puzzle->traits & SE_REVERSIBLE && most_positions >> (INDEX_BITS - 1) == 0 &&
                      count_open_cells(board) <= MOST_OPEN_CELLS &&
                      board->kind_count * board->cell_count < MOST_SPOTS;
    return fits ? share_memory(&(mapper){.model = board}, most_positions, NULL) : 0;
}

/* OFF_LIMITS if the shape cannot stand there. */
static cell_set cells_at(const mapper *self, const kind *shape, uint32_t anchor) {
    const model *board = self->model;
    const uint32_t width = board->width;
    cell_set cells = 0;
    for (uint32_t i = 0; i < shape->size; i++) {
        const uint32_t offset = shape->offsets[i];
        const uint32_t cell = anchor + offset;
        if (cell >= board->cell_count || board->floor[cell] == SE_WALL ||
            (anchor % width + offset) / width != (shape->drawn_at % width + offset) / width) {
            return OFF_LIMITS;
        }
        cells |= UINT64_C(1) << self->bits[cell];
    }
    return cells;
}

/* The finaliser of SplitMix64. */
static uint64_t scatter(uint64_t bits) {
    bits *= UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static spot make_spot(const mapper *self, uint32_t kind_number, uint32_t anchor) {
    const model *board = self->model;
    const kind *shape = &board->kinds[kind_number];
    const moving_piece alone = {board, board->floor, shape->first_piece};
    spot made = {.cells = cells_at(self, shape, anchor),
                 .hash = scatter(spot_number(board, kind_number, anchor))};
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        made.entered[direction] = OFF_LIMITS;
        if (made.cells != OFF_LIMITS &&
            blocks_try_step(alone, anchor, direction, &(uint32_t){0}) == CLEAR) {
            const cell_number to = beside(board, anchor, direction);
            made.next[direction] = spot_number(board, kind_number, to);
            made.entered[direction] = cells_at(self, shape, to) & ~made.cells;
        }
    }
    return made;
}

static void open_mapper(const se_puzzle *puzzle, size_t most_positions, void *memory) {
    const model *board = model_of(puzzle);
    mapper *self = memory;
    *self = (mapper){.puzzle = puzzle, .model = board};
    (void)share_memory(self, most_positions, memory);
    for (uint32_t cell = 0, bit = 0; cell < board->cell_count; cell++) {
        self->bits[cell] = (uint8_t)bit;
        bit += board->floor[cell] != SE_WALL;
    }
    self->spots[NOWHERE] = (spot){.cells = OFF_LIMITS};
    for (uint32_t number = 0; number < board->kind_count; number++) {
        for (uint32_t anchor = 0; anchor < board->cell_count; anchor++) {
            self->spots[spot_number(board, number, anchor)] = make_spot(self, number, anchor);
        }
    }
    for (const piece *next = board->wanted; next < board->wanted + board->wanted_count; next++) {
        self->spots[spot_number(board, next->kind, next->anchor)].is_wanted = true;
    }
}

/* ---- The graph ---- */

/* The index of the position with this hash; a new one gets the next. Whether it is new cannot be
 * predicted, so the only branch is for a collision. */
HOT uint32_t find_or_add(graph *found, uint64_t hash) {
    const uint32_t last = (UINT32_C(1) << found->slot_bits) - 1;
    const uint64_t tag = (hash << 1 | 1) << INDEX_BITS;
    for (uint32_t slot = (uint32_t)(hash >> (64 - found->slot_bits));; slot = (slot + 1) & last) {
        const uint64_t is_free = found->slots[slot] == 0;
        const uint64_t entry = found->slots[slot] | (-is_free & (tag | found->count));
        if ((entry ^ tag) >> INDEX_BITS == 0) {
            found->slots[slot] = entry;
            found->count += (uint32_t)is_free;
            return (uint32_t)(entry ^ tag);
        }
    }
}

/* A table that fits the map stays in the processor's cache. */
HOT void resize_table(graph *found, unsigned bits) {
    const uint32_t count = found->count;
    found->slot_bits = bits;
    memset(found->slots, 0, sizeof *found->slots << bits);
    for (found->count = 0; found->count < count;) {
        (void)find_or_add(found, found->positions[found->count].hash);
    }
}

static uint16_t *held_in(const mapper *self, size_t index) {
    return self->held + index * self->piece_count;
}

/* ---- Reading a layout ---- */

static uint32_t find_kind(const mapper *self, se_label label, uint32_t anchor, cell_set cells) {
    const model *board = self->model;
    const se_label role =
        label < self->puzzle->label_count ? blocks_role(self->puzzle, label) : (se_label)SE_EMPTY;
    uint32_t number = 0;
    while (number < board->kind_count &&
           (self->spots[spot_number(board, number, anchor)].cells != cells ||
            blocks_role_of_kind(board, number) != role)) {
        number++;
    }
    return number;
}

/* Makes it the first position. False if a piece is of no kind that the puzzle has. */
static bool read_layout(mapper *self, const se_label *cells) {
    const model *board = self->model;
    cell_set covered[MOST_OPEN_CELLS];
    uint32_t anchors[MOST_OPEN_CELLS];
    self->piece_count = self->way_count = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        if (cells[cell] < SE_FIRST_LABEL || cells[cell] == board->gate_label) {
            continue;
        }
        uint32_t number = 0;
        while (number < self->piece_count && self->labels[number] != cells[cell]) {
            number++;
        }
        if (number == self->piece_count) {
            self->labels[self->piece_count++] = cells[cell];
            anchors[number] = cell;
            covered[number] = 0;
        }
        covered[number] |= UINT64_C(1) << self->bits[cell];
    }
    position first = {.occupied = OFF_LIMITS};
    for (uint32_t number = 0; number < self->piece_count; number++) {
        const uint32_t found =
            find_kind(self, self->labels[number], anchors[number], covered[number]);
        if (found == board->kind_count) {
            return false;
        }
        self->held[number] = spot_number(board, found, anchors[number]);
        first.hash ^= self->spots[self->held[number]].hash;
        first.occupied |= covered[number];
        first.filled += self->spots[self->held[number]].is_wanted;
        for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
            self->ways[self->way_count] = (way){(uint16_t)number, (uint16_t)direction};
            self->way_count += board->kinds[found].directions >> direction & 1U;
        }
    }
    first.to = self->held[0];
    self->found.positions[0] = first;
    return self->piece_count > 0;
}

/* ---- Forward ---- */

/* A piece that is about to move. */
typedef struct mover {
    const spot *spots;
    uint32_t parent;
    uint16_t piece;
    uint16_t from;
    uint64_t hash; /* these two are of the other pieces */
    cell_set others;
} mover;

HOT void add_move(graph *found, const mover *moving, uint16_t to) {
    position *child = &found->positions[found->count];
    child->hash = moving->hash ^ moving->spots[to].hash;
    child->parent = moving->parent;
    child->piece = moving->piece;
    child->to = to;
    found->moves[found->move_count++] = find_or_add(found, child->hash);
}

/* The first step is known to be free. */
HOT void slide_straight(graph *found, const mover *moving, unsigned direction, bool goes_on) {
    uint16_t at = moving->from;
    do {
        at = moving->spots[at].next[direction];
        add_move(found, moving, at);
    } while (goes_on && (moving->spots[at].entered[direction] & moving->others) == 0);
}

/* A spot is marked as seen by its lowest cell, which no other spot of its kind has as the lowest.
 */
HOT void slide_anywhere(graph *found, const mover *moving) {
    uint16_t queue[MOST_OPEN_CELLS];
    cell_set seen = moving->spots[moving->from].cells & -moving->spots[moving->from].cells;
    queue[0] = moving->from;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
            const uint16_t to = moving->spots[queue[next]].next[direction];
            const cell_set cells = moving->spots[to].cells;
            if (((cells & moving->others) | (cells & -cells & seen)) == 0) {
                seen |= cells & -cells;
                queue[count++] = to;
                add_move(found, moving, to);
            }
        }
    }
}

/* Makes the move by which a position was found. The first is its own parent. */
HOT void make_position(const mapper *self, position *positions, uint32_t index) {
    position *made = &positions[index];
    const position *parent = &positions[made->parent];
    const spot *left = &self->spots[held_in(self, made->parent)[made->piece]];
    const spot *taken = &self->spots[made->to];
    made->occupied = parent->occupied ^ left->cells ^ taken->cells;
    made->filled = parent->filled - left->is_wanted + taken->is_wanted;
    memmove(held_in(self, index), held_in(self, made->parent),
            self->piece_count * sizeof(uint16_t));
    held_in(self, index)[made->piece] = made->to;
}

/* Listing the free ways first saves a branch for each that no processor could predict. */
HOT void expand(const mapper *self, graph *found, uint32_t parent) {
    const uint16_t *held = held_in(self, parent);
    const spot *spots = self->spots;
    const metric measure = self->model->metric;
    const position before = found->positions[parent];
    way free_ways[MOST_OPEN_CELLS * DIRECTIONS];
    uint32_t count = 0;
    for (const way *along = self->ways, *end = along + self->way_count; along < end; along++) {
        free_ways[count] = *along;
        count += (spots[held[along->piece]].entered[along->direction] & before.occupied) == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): `count` are filled */
        const uint16_t from = held[free_ways[i].piece];
        const mover moving = {spots,
                              parent,
                              free_ways[i].piece,
                              from,
                              .hash = before.hash ^ spots[from].hash,
                              .others = before.occupied ^ spots[from].cells};
        if (measure != METRIC_PIECE) {
            slide_straight(found, &moving, free_ways[i].direction, measure == METRIC_LINE);
        } else if (i == 0 || free_ways[i].piece != free_ways[i - 1].piece) {
            slide_anywhere(found, &moving);
        }
    }
}

static bool list_positions(mapper *self, se_layout_map *map) {
    graph found = {self->found.positions, self->found.slots, self->found.moves, .count = 1};
    bool going = true;
    resize_table(&found, FIRST_SLOT_BITS);
    for (uint32_t next = 0; going && next < found.count; next++) {
        if (found.count >> (found.slot_bits - 2) != 0) {
            resize_table(&found, found.slot_bits + 1);
        }
        found.positions[next].first_move = found.move_count;
        make_position(self, found.positions, next);
        expand(self, &found, next);
        const uint64_t hash = found.positions[next].hash;
        going = found.count <= map->most_positions && found.move_count <= self->most_moves &&
                (hash % SE_LANDMARK_SPACING != 0 || map->pass_landmark(map, hash));
    }
    found.positions[found.count].first_move = found.move_count;
    self->found = found;
    map->count = found.count;
    return going;
}

/* ---- Back from the goals, by the same moves, since each can be undone ---- */

static void measure_distances(const mapper *self) {
    se_distance *distances = self->distances;
    const graph found = self->found;
    uint32_t queued = 0;
    for (uint32_t index = 0; index < found.count; index++) {
        const bool is_goal = found.positions[index].filled == self->model->wanted_count;
        distances[index] = is_goal ? 0 : SE_NEVER;
        self->queue[queued] = index;
        queued += is_goal;
    }
    for (uint32_t next = 0; next < queued && queued < found.count; next++) {
        const position *from = &found.positions[self->queue[next]];
        const se_distance farther = distances[self->queue[next]] + 1;
        for (uint32_t move = from->first_move, end = from[1].first_move; move < end; move++) {
            const uint32_t to = found.moves[move];
            const se_distance known = distances[to];
            self->queue[queued] = to;
            queued += known == SE_NEVER;
            distances[to] = known < farther ? known : farther;
        }
    }
}

static bool map_layout(void *memory, const se_label *cells, se_layout_map *map) {
    mapper *self = memory;
    map->count = 0;
    const bool is_whole = read_layout(self, cells) && list_positions(self, map);
    if (is_whole) {
        measure_distances(self);
        map->distances = self->distances;
    }
    return is_whole;
}

static void draw(const void *memory, size_t index, se_label *cells) {
    const mapper *self = memory;
    const model *board = self->model;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        cells[cell] = board->is_gate[cell] ? board->gate_label : board->floor[cell];
    }
    for (uint32_t number = 0; number < self->piece_count; number++) {
        const uint32_t at = held_in(self, index)[number] - 1U;
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a board has cells */
        const kind *shape = &board->kinds[at / board->cell_count];
        for (uint32_t i = 0; i < shape->size; i++) {
            cells[at % board->cell_count + shape->offsets[i]] = self->labels[number];
        }
    }
}

const se_layout_mapper blocks_mapper = {measure, open_mapper, map_layout, draw};
