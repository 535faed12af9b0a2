/* Which piece a move takes where, for pictures, and the keys and clicks of play. */
#include "rewrite.h"

typedef struct step {
    int32_t across;
    int32_t down;
} step;

static step step_between(uint32_t width, uint32_t from, uint32_t to) {
    return (step){(int32_t)(to % width) - (int32_t)(from % width),
                  (int32_t)(to / width) - (int32_t)(from / width)};
}

static int32_t length_of(step way) {
    return abs(way.across) + abs(way.down);
}

/* ---- Pairing the cells that a piece leaves with those that it comes to ---- */

static bool loses_piece(part cell) {
    return changes(cell) && is_piece(cell.sides[BEFORE]) && cell.target == NO_PART;
}

static bool gains_piece(part cell) {
    return changes(cell) && is_piece(cell.sides[AFTER]);
}

static uint32_t find_source(const shape *turned, uint32_t target) {
    uint32_t i = 0;
    while (i < turned->part_count && turned->parts[i].target != target) {
        i++;
    }
    return i < turned->part_count ? i : NO_PART;
}

/* Like pieces keep their order. If some are taken off, the farthest comes, as in a jump. */
static void choose_source(shape *turned, uint32_t target, uint32_t width) {
    const part goal = turned->parts[target];
    const bool takes_some = rewrite_gain(turned, goal.sides[AFTER]) < 0;
    part *best = NULL;
    int32_t farthest = 0;
    for (part *cell = turned->parts; cell < turned->parts + turned->part_count; cell++) {
        if (loses_piece(*cell) && cell->sides[BEFORE] == goal.sides[AFTER]) {
            const int32_t length =
                takes_some ? length_of(step_between(width, cell->offset, goal.offset)) : 1;
            best = length > farthest ? cell : best;
            farthest = length > farthest ? length : farthest;
        }
    }
    if (best != NULL) {
        best->target = target;
    }
}

/* If only one piece is left to come, on a cell that loses none, and only one is left to go, that
 * one goes there and changes its label. */
static void pair_leftovers(shape *turned) {
    uint32_t counts[SIDES] = {0};
    uint32_t last[SIDES] = {0};
    for (uint32_t i = 0; i < turned->part_count; i++) {
        const bool goes = loses_piece(turned->parts[i]);
        const bool comes = gains_piece(turned->parts[i]) && find_source(turned, i) == NO_PART;
        if (goes != comes) {
            counts[comes]++;
            last[comes] = i;
        }
    }
    if (counts[BEFORE] == 1 && counts[AFTER] == 1) {
        turned->parts[last[BEFORE]].target = last[AFTER];
    }
}

void rewrite_pair_parts(shape *turned, uint32_t board_width) {
    for (uint32_t i = 0; i < turned->part_count; i++) {
        if (gains_piece(turned->parts[i])) {
            choose_source(turned, i, board_width);
        }
    }
    pair_leftovers(turned);
}

/* ---- Motions ---- */

/* The part whose piece the player takes: the hero, or else the first that no other follows. */
static uint32_t find_leader(const model *self, const shape *turned) {
    uint32_t leader = NO_PART;
    int best = 0;
    for (uint32_t i = 0; i < turned->part_count; i++) {
        if (turned->parts[i].target != NO_PART) {
            const int merit = turned->parts[i].sides[BEFORE] == self->hero ? 3
                              : find_source(turned, i) == NO_PART          ? 2
                                                                           : 1;
            leader = merit > best ? i : leader;
            best = merit > best ? merit : best;
        }
    }
    return leader;
}

/* Whether the cells are in one row or column, with nothing between. */
static bool is_clear(const se_label *cells, uint32_t width, uint32_t from, uint32_t to) {
    const step way = step_between(width, from, to);
    if (way.across != 0 && way.down != 0) {
        return false;
    }
    const uint32_t stride = way.down != 0 ? width : 1;
    uint32_t cell = se_smaller(from, to) + stride;
    while (cell < se_larger(from, to) && cells[cell] == SE_EMPTY) {
        cell += stride;
    }
    return cell == se_larger(from, to);
}

static void add_travel(const model *self, const shape *turned, uint32_t index, bool leads,
                       const se_label *cells, uint32_t anchor, se_motion_list *list) {
    const uint32_t from = anchor + turned->parts[index].offset;
    const uint32_t to = anchor + turned->parts[turned->parts[index].target].offset;
    const bool follows =
        !leads && (self->hero != SE_EMPTY || find_source(turned, index) != NO_PART);
    se_add_travel(list,
                  follows                                        ? SE_FOLLOWS
                  : is_clear(cells, self->start.width, from, to) ? SE_SLIDES
                                                                 : SE_JUMPS,
                  from, to);
}

/* What happens on one part, other than travel. */
static void add_changes(const shape *turned, uint32_t index, const se_label *before,
                        const se_label *after, uint32_t anchor, se_motion_list *list) {
    const uint32_t cell = anchor + turned->parts[index].offset;
    const uint32_t source = find_source(turned, index);
    const bool stays = before[cell] >= SE_FIRST_LABEL && turned->parts[index].target == NO_PART;
    if (stays && (source != NO_PART || after[cell] == SE_EMPTY)) {
        se_add_change(list, SE_VANISHES, cell, SE_EMPTY);
    }
    const se_label there = source != NO_PART ? before[anchor + turned->parts[source].offset]
                           : stays           ? before[cell]
                                             : (se_label)SE_EMPTY;
    if (after[cell] >= SE_FIRST_LABEL && after[cell] != there) {
        se_add_change(list, there == SE_EMPTY ? SE_APPEARS : SE_BECOMES, cell, after[cell]);
    }
}

/* No motion says that a wall comes or goes, so such a move is left to the engine. */
void rewrite_list_motions(const se_puzzle *puzzle, const void *position, se_move move,
                          se_frame frame, se_motion_list *list) {
    const model *self = model_of(puzzle);
    const shape *turned = shape_of(puzzle, move);
    const uint32_t anchor = anchor_of(move);
    const se_label *before = position;
    se_label after[MOST_CELLS];
    (void)frame;
    rewrite_move(puzzle, memcpy(after, before, self->cell_count * sizeof *after), move);
    for (uint32_t i = 0; i < turned->part_count; i++) {
        const uint32_t cell = anchor + turned->parts[i].offset;
        if ((before[cell] == SE_WALL) != (after[cell] == SE_WALL)) {
            return;
        }
    }
    const uint32_t leader = find_leader(self, turned);
    if (leader != NO_PART) {
        add_travel(self, turned, leader, true, before, anchor, list);
    }
    for (uint32_t i = 0; i < turned->part_count; i++) {
        if (i != leader && turned->parts[i].target != NO_PART) {
            add_travel(self, turned, i, false, before, anchor, list);
        }
    }
    for (uint32_t i = 0; i < turned->part_count; i++) {
        add_changes(turned, i, before, after, anchor, list);
    }
}

/* ---- Keys and clicks ---- */

enum { MOST_BOUND_MOVES = 512, ARROWS = 4 };

/* What the moves so far have got. */
typedef struct taken {
    bool keys[ARROWS];
    bool cells[MOST_CELLS];
} taken;

static uint32_t arrow_for(step way) {
    if (way.across == 0) {
        return way.down < 0 ? SE_KEY_UP : SE_KEY_DOWN;
    }
    return way.down != 0 ? SE_NO_KEY : way.across < 0 ? SE_KEY_LEFT : SE_KEY_RIGHT;
}

static bool take(bool *is_taken) {
    const bool is_free = !*is_taken;
    *is_taken = true;
    return is_free;
}

/* The free cell nearest to the middle of those that the move changes. */
static uint32_t take_changed_cell(const shape *turned, uint32_t anchor, taken *used) {
    for (uint32_t i = 0; i < turned->part_count; i++) {
        const uint32_t middle = (turned->part_count - 1) / 2;
        const part cell = turned->parts[i % 2 == 1 ? middle + (i + 1) / 2 : middle - i / 2];
        if (changes(cell) && take(&used->cells[anchor + cell.offset])) {
            return anchor + cell.offset;
        }
    }
    return SE_NO_CELL;
}

/* A hero gets the arrows, and a click on where it goes. A move that takes no piece anywhere gets a
 * click on one of its cells. The player makes any other by taking its piece. */
static se_binding take_binding(const se_puzzle *puzzle, se_move move, taken *used) {
    const model *self = model_of(puzzle);
    const shape *turned = shape_of(puzzle, move);
    const uint32_t leader = find_leader(self, turned);
    se_binding binding = {.key = SE_NO_KEY, .click = SE_NO_CELL};
    if (leader == NO_PART) {
        binding.click = take_changed_cell(turned, anchor_of(move), used);
    } else if (self->hero != SE_EMPTY) {
        const uint32_t from = anchor_of(move) + turned->parts[leader].offset;
        const uint32_t to = anchor_of(move) + turned->parts[turned->parts[leader].target].offset;
        const uint32_t key = arrow_for(step_between(self->start.width, from, to));
        binding.key = key != SE_NO_KEY && take(&used->keys[key - SE_KEY_UP]) ? key : SE_NO_KEY;
        binding.click = take(&used->cells[to]) ? to : SE_NO_CELL;
    }
    return binding;
}

/* The moves take their bindings in turn, so that no two share one. */
void rewrite_bind_move(const se_puzzle *puzzle, const void *position, se_move move, se_frame frame,
                       se_binding *binding) {
    se_move moves[MOST_BOUND_MOVES];
    se_move_list list = {moves, 0, MOST_BOUND_MOVES};
    taken used = {{false}, {false}};
    (void)frame;
    rewrite_list_moves(puzzle, position, &list);
    for (size_t i = 0; i < list.count && i < list.capacity; i++) {
        const se_binding got = take_binding(puzzle, moves[i], &used);
        if (moves[i] == move) {
            *binding = got;
            return;
        }
    }
}
