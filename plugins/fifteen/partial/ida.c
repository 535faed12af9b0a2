/* IDA* on one unit of a partial goal, whose wanted tiles all differ. The blank has many ways round
 * the other tiles to one position, so a transposition table keeps what each search has proved. */
#include "partial.h"

enum { NODES_PER_POLL = 1 << 12, NOT_TRACKED = UINT8_MAX, CELL_BITS = 6, CELLS_PER_WORD = 10 };

/* The table has 2 to this power of entries in tier 0, and four times as many in each one above. */
enum { FIRST_TABLE_BITS = 14, LEAST_TABLE_BITS = 8 };

/* The cells of the blank and the wanted tiles. In the table, the top byte of the second word is a
 * lower bound on the distance. */
typedef struct key {
    uint64_t words[2];
} key;

enum { DISTANCE_SHIFT = 56 };
_Static_assert((MOST_TRACKED + 1 - CELLS_PER_WORD) * CELL_BITS <= DISTANCE_SHIFT, "a key fits");

typedef struct boundary {
    uint32_t back;
    uint32_t forth;
    uint32_t crossings;
} boundary;

typedef struct searcher {
    const se_puzzle *puzzle;
    const wanted_tiles *wanted;
    se_host *host;
    metric metric;
    uint32_t sides[AXES];
    partial_patterns patterns;
    const uint8_t *tables[MOST_PARTIAL_PATTERNS];
    key *known;
    unsigned table_bits;

    uint32_t blank;
    uint32_t blank_lines[AXES];
    uint8_t tile_at[MOST_TRACKED_CELLS];
    key position;
    uint32_t arrangements[MOST_PARTIAL_PATTERNS]; /* an entry's number, but for the blank */
    uint32_t weights[MOST_TRACKED][MOST_PARTIAL_PATTERNS]; /* of each tile's digit in that */
    boundary boundaries[AXES][MOST_TRACKED_CELLS / 2];

    se_outcome outcome;
    se_move *path; /* by the moves that are left after each */
    se_distance nearest;
    uint64_t unreported_nodes;
} searcher;

static void close_searcher(void *opened) {
    searcher *self = opened;
    self->host->release(self->host, self->known);
    self->host->release(self->host, self);
}

static void *open_searcher(const se_puzzle *puzzle, unsigned tier, const void *const *tables,
                           se_host *host) {
    searcher *self = host->allocate(host, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    *self = (searcher){.puzzle = puzzle,
                       .wanted = wanted_of(puzzle),
                       .host = host,
                       .metric = metric_of(puzzle),
                       .sides = {puzzle->start.height, puzzle->start.width},
                       .patterns = choose_partial_patterns(puzzle, tier),
                       .table_bits = FIRST_TABLE_BITS + 2 * tier + 1};
    for (unsigned pattern = 0; pattern < self->patterns.count; pattern++) {
        self->tables[pattern] =
            (const uint8_t *)tables[0] + (size_t)pattern * self->patterns.entries;
        for (uint32_t i = 0, weight = 1; i < self->patterns.size; i++) {
            weight *= se_cell_count(&puzzle->start);
            const se_label label = puzzle->goal.cells[self->patterns.homes[pattern][i]];
            self->weights[self->wanted->first[label]][pattern] = weight;
        }
    }
    while (self->known == NULL && --self->table_bits >= LEAST_TABLE_BITS) {
        self->known = host->allocate(host, sizeof(key) << self->table_bits);
    }
    if (self->known == NULL) {
        close_searcher(self);
        return NULL;
    }
    memset(self->known, 0, sizeof(key) << self->table_bits);
    return self;
}

/* ---- The position ---- */

/* `cells` may have wrapped below zero. The blank is number 0 in a key. */
static inline void carry_tile(searcher *self, unsigned tile, uint32_t cells) {
    const unsigned number = tile + 1;
    self->position.words[number / CELLS_PER_WORD] += (uint64_t)(int32_t)cells
                                                     << number % CELLS_PER_WORD * CELL_BITS;
    for (unsigned pattern = 0; pattern < MOST_PARTIAL_PATTERNS; pattern++) {
        self->arrangements[pattern] += cells * self->weights[tile][pattern];
    }
}

static inline void update_crossings(searcher *self, unsigned axis, uint32_t line) {
    boundary *between = &self->boundaries[axis][line];
    between->crossings = count_crossings(line, between->back, between->forth,
                                         self->blank_lines[axis], self->wanted->blank_ends[axis]);
}

static void put_tile(searcher *self, unsigned tile, uint32_t cell) {
    const uint32_t lines[] = {cell / self->sides[COLUMNS], cell % self->sides[COLUMNS]};
    self->tile_at[cell] = (uint8_t)tile;
    carry_tile(self, tile, cell);
    for (unsigned axis = 0; axis < AXES; axis++) {
        const uint32_t home = self->wanted->lines[axis][tile];
        for (uint32_t line = 0; line + 1 < self->sides[axis]; line++) {
            self->boundaries[axis][line].back += home <= line && line < lines[axis];
            self->boundaries[axis][line].forth += lines[axis] <= line && line < home;
        }
    }
}

static void set_up(searcher *self) {
    const se_board *start = &self->puzzle->start;
    const uint32_t *first = self->wanted->first;
    self->blank = find_blank(start->cells);
    self->blank_lines[ROWS] = self->blank / start->width;
    self->blank_lines[COLUMNS] = self->blank % start->width;
    self->position = (key){{self->blank, 0}};
    memset(self->tile_at, NOT_TRACKED, sizeof self->tile_at);
    memset(self->arrangements, 0, sizeof self->arrangements);
    memset(self->boundaries, 0, sizeof self->boundaries);
    for (uint32_t cell = 0; cell < se_cell_count(start); cell++) {
        if (first[start->cells[cell] + 1] > first[start->cells[cell]]) {
            put_tile(self, first[start->cells[cell]], cell);
        }
    }
    for (unsigned axis = 0; axis < AXES; axis++) {
        for (uint32_t line = 0; line + 1 < self->sides[axis]; line++) {
            update_crossings(self, axis, line);
        }
    }
}

/* Slides one tile, or returns false at the edge. */
static inline bool step(searcher *self, direction going) {
    const unsigned axis = is_vertical(going) ? ROWS : COLUMNS;
    const bool goes_back = going == UP || going == LEFT;
    const uint32_t line = self->blank_lines[axis] - !goes_back; /* before the boundary */
    if (line >= self->sides[axis] - 1) {
        return false;
    }
    const uint32_t to = self->blank;
    const uint32_t from = self->blank = next_blank(self->sides[COLUMNS], to, going);
    const uint8_t tile = self->tile_at[to] = self->tile_at[from];
    self->blank_lines[axis] = line + goes_back;
    self->position.words[0] += (uint64_t)from - to;
    if (tile != NOT_TRACKED) {
        boundary *between = &self->boundaries[axis][line];
        const uint32_t change = goes_back ? UINT32_MAX : 1;
        if (self->wanted->lines[axis][tile] <= line) {
            between->back += change;
        } else {
            between->forth -= change;
        }
        carry_tile(self, tile, to - from);
    }
    update_crossings(self, axis, line);
    return true;
}

static void push_tiles(searcher *self, direction going, uint32_t tiles) {
    for (; tiles > 0; tiles--) {
        step(self, going);
    }
}

/* ---- Searching ---- */

/* It is 0 only at the goal. Once it is past `left`, it looks no further. */
static inline se_distance estimate(const searcher *self, se_distance left) {
    se_distance most = 0;
    for (unsigned axis = 0; axis < AXES; axis++) {
        uint32_t moves = 0;
        for (uint32_t line = 0; line + 1 < self->sides[axis]; line++) {
            moves = add_crossings(self->metric, moves, self->boundaries[axis][line].crossings);
        }
        most += moves;
    }
    for (unsigned pattern = 0; pattern < self->patterns.count && most <= left; pattern++) {
        most = se_larger(most, self->tables[pattern][self->arrangements[pattern] + self->blank]);
    }
    return most;
}

static inline key *slot_of(const searcher *self) {
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    const uint64_t mixed = (self->position.words[0] + self->position.words[1] * odd) * odd;
    return &self->known[(mixed ^ mixed >> 29) * odd >> (64 - self->table_bits)];
}

static inline se_distance look_up(const searcher *self, const key *slot) {
    const bool is_same = slot->words[0] == self->position.words[0] &&
                         (slot->words[1] ^ self->position.words[1]) << (64 - DISTANCE_SHIFT) == 0;
    return is_same ? (se_distance)(slot->words[1] >> DISTANCE_SHIFT) : 0;
}

static se_distance search_moves(searcher *self, se_distance left, unsigned last);

/* These give a lower bound on the position's distance, which is more than `left` unless they set
 * `outcome`. `last` is the direction of the move that led here, or DIRECTIONS. */
static inline se_distance search_position(searcher *self, se_distance left, unsigned last) {
    if (++self->unreported_nodes >= NODES_PER_POLL) {
        self->outcome =
            self->host->keep_going(self->host, self->unreported_nodes) ? SE_EXHAUSTED : SE_STOPPED;
        self->unreported_nodes = 0;
    }
    key *slot = slot_of(self);
    __builtin_prefetch(slot);
    se_distance least = estimate(self, left);
    if (least == 0) {
        self->outcome = SE_FOUND;
    }
    least = least <= left ? se_larger(least, look_up(self, slot)) : least;
    if (least > left || self->outcome != SE_EXHAUSTED) {
        return least;
    }
    self->nearest = se_smaller(self->nearest, least);
    least = search_moves(self, left, last);
    if (self->outcome == SE_EXHAUSTED) {
        *slot = self->position;
        slot->words[1] |= (uint64_t)se_smaller(least, UINT8_MAX) << DISTANCE_SHIFT;
    }
    return least;
}

/* It leaves out a move that, with the last, makes no move or just one. Since no solution is shorter
 * than the threshold, such a move begins a way that is two or one longer than `left`. */
static se_distance search_moves(searcher *self, se_distance left, unsigned last) {
    const bool by_lines = self->metric == METRIC_LINE;
    se_distance least = left + (by_lines ? 1 : 2);
    for (direction going = UP; going <= RIGHT; going++) {
        if ((going ^ 1U) == last || (by_lines && going == last)) {
            continue;
        }
        uint32_t tiles = 0;
        while ((by_lines || tiles == 0) && step(self, going)) {
            self->path[left - 1] = push(going, ++tiles);
            least = se_smaller(least, 1 + search_position(self, left - 1, going));
            if (self->outcome != SE_EXHAUSTED) {
                return least;
            }
        }
        push_tiles(self, opposite(going), tiles);
    }
    return least;
}

static se_outcome search_unit(void *opened, const se_unit *unit, se_unit_report *report) {
    searcher *self = opened;
    se_host *host = self->host;
    const se_distance length = unit->bound - unit->depth;
    unsigned last = DIRECTIONS;
    self->path = host->allocate(host, length * sizeof *self->path);
    if (self->path == NULL) {
        return SE_STOPPED;
    }
    set_up(self);
    for (se_distance depth = 0; depth < unit->depth; depth++) {
        last = direction_of(unit->path[depth]);
        push_tiles(self, (direction)last, tiles_of(unit->path[depth]));
    }
    self->outcome = SE_EXHAUSTED;
    self->nearest = SE_NEVER;
    report->next_bound = unit->depth + search_position(self, length, last);
    report->nearest = self->nearest;
    for (se_distance left = length; self->outcome == SE_FOUND && left-- > 0;) {
        self->outcome = host->emit(host, self->path[left]) ? SE_FOUND : SE_STOPPED;
    }
    host->release(host, self->path);
    (void)host->keep_going(host, self->unreported_nodes);
    self->unreported_nodes = 0;
    return self->outcome;
}

const se_tuned_search partial_search = {.count_rungs = count_partial_tiers,
                                        .plan = plan_partial_tier,
                                        .build = build_partial_table,
                                        .open = open_searcher,
                                        .search = search_unit,
                                        .close = close_searcher};
