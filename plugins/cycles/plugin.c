/* The rules of cycles, and its table. */
#include "cycles.h"

static void list_moves(const se_puzzle *puzzle, const void *position, se_move_list *list) {
    const move_set *set = puzzle->data;
    (void)position;
    for (uint32_t index = 0; index < set->count; index++) {
        const uint32_t turns = count_turns(puzzle, &set->generators[index]);
        for (uint32_t power = 1; power <= turns; power++) {
            se_add_move(list, turn(index, power > 1 && power == turns ? INVERSE : power));
        }
    }
}

/* Takes each piece of a cycle so many places along it. */
static void rotate(se_label *board, const uint16_t *cells, uint32_t length, uint32_t places) {
    if (places == 1 || places == length - 1) {
        const ptrdiff_t step = places == 1 ? -1 : 1;
        const uint16_t *cell = places == 1 ? cells + length - 1 : cells;
        const se_label held = board[*cell];
        for (uint32_t i = 1; i < length; i++, cell += step) {
            board[*cell] = board[cell[step]];
        }
        board[*cell] = held;
        return;
    }
    se_label held[MOST_CELLS];
    for (uint32_t i = 0; i < length; i++) {
        held[i] = board[cells[i]];
    }
    for (uint32_t i = 0; i < length; i++) {
        board[cells[i + places - (i + places < length ? 0 : length)]] = held[i];
    }
}

static void make_move(const se_puzzle *puzzle, void *position, se_move move) {
    for (const uint16_t *cycle = generator_of(puzzle, move)->cycles; *cycle;
         cycle = next_cycle(cycle)) {
        rotate(position, cycle + 1, *cycle, places_ahead(move, *cycle));
    }
}

static void undo_move(const se_puzzle *puzzle, void *position, se_move move) {
    for (const uint16_t *cycle = generator_of(puzzle, move)->cycles; *cycle;
         cycle = next_cycle(cycle)) {
        rotate(position, cycle + 1, *cycle, *cycle - places_ahead(move, *cycle));
    }
}

static bool validate(const se_puzzle *puzzle, se_message *why) {
    return se_cell_count(&puzzle->start) <= MOST_CELLS ||
           se_say(se_at(why, &puzzle->start, 0),
                  "the board has %u cells, and cycles takes at most %d; leave out those that no "
                  "move shifts",
                  se_cell_count(&puzzle->start), MOST_CELLS);
}

/* Numbers by value, then other labels as strcmp() has them, then the empty cell. */
static bool comes_before(const se_puzzle *puzzle, se_label a, se_label b) {
    const char *texts[] = {puzzle->labels[a], puzzle->labels[b]};
    size_t digits[2];
    if (a == SE_EMPTY || b == SE_EMPTY) {
        return a != SE_EMPTY;
    }
    for (int i = 0; i < 2; i++) {
        digits[i] = strspn(texts[i], "0123456789");
        digits[i] = texts[i][digits[i]] == '\0' ? digits[i] : SIZE_MAX;
    }
    return digits[0] != digits[1] ? digits[0] < digits[1] : strcmp(texts[0], texts[1]) < 0;
}

/* An insertion sort, round the walls. */
static bool make_goal(const se_puzzle *puzzle, unsigned goal, se_label *cells, se_message *why) {
    (void)goal;
    (void)why;
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->start); cell++) {
        const se_label label = puzzle->start.cells[cell];
        uint32_t hole = cell;
        for (uint32_t before = cell; label != SE_WALL && before-- > 0;) {
            if (cells[before] == SE_WALL) {
                continue;
            }
            if (!comes_before(puzzle, label, cells[before])) {
                break;
            }
            cells[hole] = cells[before];
            hole = before;
        }
        cells[hole] = label;
    }
    return true;
}

static bool prepare(se_puzzle *puzzle, se_message *why) {
    if (!cycles_parse(puzzle, why)) {
        return false;
    }
    const move_set *set = puzzle->data;
    bool has_inverses = true;
    for (uint32_t i = 0; i < set->count; i++) {
        has_inverses &=
            set->generators[i].order <= 2 || count_turns(puzzle, &set->generators[i]) > 1;
    }
    puzzle->traits |= has_inverses ? SE_REVERSIBLE : 0;
    return true;
}

static const char *const turns[] = {
    [TURNS_BOTH] = "both", [TURNS_FORWARD] = "forward", [TURNS_ANY] = "any", NULL};

static const se_rule rules[] = {
    [RULE_MOVES] = {.name = "moves",
                    .help =
                        "each move's name and cycles of cells, which count from 1: A: (1 2 3)(4 5)",
                    .type = SE_RULE_MAP},
    [RULE_TURNS] = {.name = "turns",
                    .help = "whether a move's inverse is a move too, or is not, or any power is",
                    .type = SE_RULE_CHOICE,
                    .choices = turns},
    {0}};

static const char *const goals[] = {"ordered", NULL};

static const char *const examples[] = {
    "rules:\n  moves:\n    A: (1 2 3 4)\n    B: (3 5 6)(4 7)\nstart: 3 1 2 5 4 7 6",
    "rules: {turns: forward, moves: {A: (1 2 3), B: (3 4 5)}}\nstart: 2 3 1 4 5",
    "rules: {turns: any, moves: {L: (1 2 6 5 4), R: (5 6 7 8)}}\nstart: 'ab#ab/a.b##'",
    NULL,
};

static const se_plugin table = {
    .version = SE_PLUGIN_VERSION,
    .size = sizeof table,
    .name = "cycles",
    .summary = "make permutations that the puzzle file defines",
    .notation = "a move's name, with ' for its inverse or, under turns: any, a power: A, A', A2",
    .examples = examples,
    .traits = SE_BLIND_TO_LABELS | SE_PERMUTES_CELLS,
    .list_moves = list_moves,
    .move = make_move,
    .list_unmoves = list_moves,
    .unmove = undo_move,
    .rules = rules,
    .validate = validate,
    .goals = goals,
    .make_goal = make_goal,
    .prepare = prepare,
    .release = se_free_data,
    .read_move = cycles_read_move,
    .write_move = cycles_write_move,
    .describe = cycles_describe,
    .bind_move = cycles_bind_move,
};

const se_plugin *slidengine_plugin(void) {
    return &table;
}
