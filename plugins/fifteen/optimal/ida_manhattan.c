/* IDA* without tables, for any board. The heuristic is Manhattan distance plus linear conflicts
 * (Hansson, Mayer and Yung, 1992), updated at each move. The functions are se_tuned_search's. */
#include "ida.h"

enum { NODES_PER_POLL = 1 << 12 };

/* Arrays by axis: a cell is {row, column}, and steps are {vertical, horizontal}. */
enum { VERTICAL = ROWS, HORIZONTAL = COLUMNS };

typedef struct point {
    uint32_t on[AXES];
} point;

/* The move being tried at one depth. `going` reaches DIRECTIONS when all have been. */
typedef struct stack_frame {
    uint32_t going;
    uint32_t tiles;
} stack_frame;

typedef struct searcher {
    const se_puzzle *puzzle;
    se_host *host;
    uint32_t sides[AXES];
    uint32_t *matchings;
    uint64_t unreported_nodes;

    point blank;
    uint32_t steps[AXES];      /* that the tiles must still make */
    uint32_t *conflicts[AXES]; /* for each row or column, the tiles that must step out of it */
    uint32_t *rising;          /* scratch for count_linear_conflicts() */
    point homes[];             /* of the tile in each cell; the blank's is off the board */
} searcher;

static const point NOWHERE = {{UINT32_MAX, UINT32_MAX}};

void ida_manhattan_close(void *opened) {
    searcher *self = opened;
    self->host->release(self->host, self->matchings);
    self->host->release(self->host, self);
}

void *ida_manhattan_open(const se_puzzle *puzzle, se_host *host) {
    const se_board *board = &puzzle->start;
    const size_t cells = se_cell_count(board);
    const size_t lines = (size_t)board->width + board->height;
    searcher *self =
        host->allocate(host, sizeof *self + cells * sizeof(point) + 2 * lines * sizeof(uint32_t));
    if (self == NULL) {
        return NULL;
    }
    uint32_t *counts = (uint32_t *)(self->homes + cells);
    *self = (searcher){.puzzle = puzzle,
                       .host = host,
                       .sides = {board->height, board->width},
                       .matchings = list_matchings(puzzle, host),
                       .conflicts = {counts, counts + board->height},
                       .rising = counts + lines};
    if (self->matchings == NULL) {
        ida_manhattan_close(self);
        return NULL;
    }
    return self;
}

static point *home_at(searcher *self, point cell) {
    return &self->homes[(size_t)cell.on[VERTICAL] * self->sides[HORIZONTAL] + cell.on[HORIZONTAL]];
}

/* Linear conflicts. Of the tiles that are in their home row (or column), all but a longest run in
 * the right order must step out of it and back. */
static uint32_t count_linear_conflicts(searcher *self, unsigned axis, uint32_t line) {
    const unsigned along = !axis;
    uint32_t *rising = self->rising; /* the least home that ends a run of each length */
    uint32_t at_home = 0;
    uint32_t longest = 0;
    point cell = {{line, line}};
    for (cell.on[along] = 0; cell.on[along] < self->sides[along]; cell.on[along]++) {
        const point home = *home_at(self, cell);
        if (home.on[axis] == line) {
            uint32_t length = longest;
            while (length > 0 && rising[length - 1] > home.on[along]) {
                length--;
            }
            rising[length] = home.on[along];
            longest += length == longest;
            at_home++;
        }
    }
    return at_home - longest;
}

static void update_conflicts(searcher *self, unsigned axis, uint32_t line) {
    self->steps[axis] -= 2 * self->conflicts[axis][line];
    self->conflicts[axis][line] = count_linear_conflicts(self, axis, line);
    self->steps[axis] += 2 * self->conflicts[axis][line];
}

static void set_up(searcher *self, const uint32_t *targets) {
    const se_board *board = &self->puzzle->start;
    self->steps[VERTICAL] = self->steps[HORIZONTAL] = 0;
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        const point here = {{cell / board->width, cell % board->width}};
        const point home = {{targets[cell] / board->width, targets[cell] % board->width}};
        if (board->cells[cell] == SE_EMPTY) {
            self->blank = here;
            self->homes[cell] = NOWHERE;
            continue;
        }
        self->homes[cell] = home;
        self->steps[VERTICAL] += gap(here.on[VERTICAL], home.on[VERTICAL]);
        self->steps[HORIZONTAL] += gap(here.on[HORIZONTAL], home.on[HORIZONTAL]);
    }
    for (unsigned axis = 0; axis < AXES; axis++) {
        for (uint32_t line = 0; line < self->sides[axis]; line++) {
            self->conflicts[axis][line] = 0;
            update_conflicts(self, axis, line);
        }
    }
}

/* Slides one tile, or returns false at the edge. */
static bool step(searcher *self, direction going) {
    const unsigned axis = is_vertical(going) ? VERTICAL : HORIZONTAL;
    const point to = self->blank;
    point from = to;
    from.on[axis] += going == UP || going == LEFT ? 1 : UINT32_MAX;
    if (from.on[axis] >= self->sides[axis]) {
        return false;
    }
    const point home = *home_at(self, to) = *home_at(self, from);
    *home_at(self, from) = NOWHERE;
    self->blank = from;
    self->steps[axis] += gap(to.on[axis], home.on[axis]) - gap(from.on[axis], home.on[axis]);
    if (home.on[axis] == to.on[axis] || home.on[axis] == from.on[axis]) {
        update_conflicts(self, axis, home.on[axis]);
    }
    return true;
}

static void push_tiles(searcher *self, direction going, uint32_t tiles) {
    for (; tiles > 0; tiles--) {
        step(self, going);
    }
}

/* The estimate if the position is within the threshold, else SE_NEVER. */
static se_distance check_bound(const searcher *self, se_distance depth, const se_unit *unit,
                               se_unit_report *report) {
    const se_distance estimate =
        moves_for_steps(self->puzzle, self->steps[VERTICAL], self->steps[HORIZONTAL]);
    if (depth + estimate > unit->bound) {
        report->next_bound = se_smaller(depth + estimate, report->next_bound);
        return SE_NEVER;
    }
    report->nearest = estimate < report->nearest ? estimate : report->nearest;
    return estimate;
}

/* Makes the frame's next move, after taking back its last. False when there is none left. A
 * shortest solution never undoes `last`, nor in the line metric stays on its axis. */
static bool try_next(searcher *self, stack_frame *now, uint32_t last) {
    const bool line = metric_of(self->puzzle) == METRIC_LINE;
    for (; now->going < DIRECTIONS; now->going++) {
        const bool pointless = (now->going ^ 1U) == last || (line && now->going == last);
        if (!pointless && (line || now->tiles == 0) && step(self, (direction)now->going)) {
            now->tiles++;
            return true;
        }
        push_tiles(self, opposite((direction)now->going), now->tiles);
        now->tiles = 0;
    }
    return false;
}

static se_outcome emit_path(const searcher *self, const stack_frame *first,
                            const stack_frame *last) {
    for (; first <= last; first++) {
        if (!self->host->emit(self->host, push((direction)first->going, first->tiles))) {
            return SE_STOPPED;
        }
    }
    return SE_FOUND;
}

/* `stack[0]` stands for the last move of the unit's path. */
static se_outcome depth_first_search(searcher *self, stack_frame *stack, const se_unit *unit,
                                     se_unit_report *report) {
    stack[0].going = unit->depth > 0 ? direction_of(unit->path[unit->depth - 1]) : DIRECTIONS;
    stack[1] = (stack_frame){UP, 0};
    for (se_distance level = 1; level > 0;) {
        if (!try_next(self, &stack[level], stack[level - 1].going)) {
            level--;
            continue;
        }
        if (++self->unreported_nodes >= NODES_PER_POLL &&
            !report_nodes(self->host, &self->unreported_nodes)) {
            return SE_STOPPED;
        }
        const se_distance estimate = check_bound(self, unit->depth + level, unit, report);
        if (estimate == 0) {
            return emit_path(self, &stack[1], &stack[level]);
        }
        if (estimate != SE_NEVER) {
            stack[++level] = (stack_frame){UP, 0};
        }
    }
    return SE_EXHAUSTED;
}

se_outcome ida_manhattan_search(void *opened, const se_unit *unit, se_unit_report *report) {
    searcher *self = opened;
    const size_t cells = se_cell_count(&self->puzzle->start);
    const size_t count = count_matchings(self->puzzle);
    stack_frame *stack =
        self->host->allocate(self->host, ((size_t)unit->bound - unit->depth + 1) * sizeof *stack);
    se_outcome outcome = stack == NULL ? SE_STOPPED : SE_EXHAUSTED;
    for (size_t matching = 0; matching < count && outcome == SE_EXHAUSTED; matching++) {
        set_up(self, self->matchings + matching * cells);
        for (se_distance depth = 0; depth < unit->depth; depth++) {
            push_tiles(self, direction_of(unit->path[depth]), tiles_of(unit->path[depth]));
        }
        self->unreported_nodes++;
        if (check_bound(self, unit->depth, unit, report) != SE_NEVER) {
            outcome = depth_first_search(self, stack, unit, report);
        }
    }
    self->host->release(self->host, stack);
    (void)report_nodes(self->host, &self->unreported_nodes);
    return outcome;
}
