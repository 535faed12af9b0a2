/* The solvability test. assignment.c decides by parity; this file explains an unsolvable board. */
#include "fifteen.h"

static const char *label_at(const se_puzzle *puzzle, uint32_t cell) {
    return puzzle->labels[puzzle->start.cells[cell]];
}

static bool is_tile(const se_puzzle *puzzle, uint32_t cell) {
    return puzzle->start.cells[cell] != SE_EMPTY;
}

static uint32_t next_tile(const se_board *board, uint32_t cell) {
    return cell + (cell < se_cell_count(board) && board->cells[cell] == SE_EMPTY);
}

/* Any two tiles would do. It prefers a swap that takes a tile home, or better, both. */
static void suggest_swap(const se_puzzle *puzzle, se_message *why) {
    const uint32_t *targets = ((const assignment *)puzzle->data)->targets;
    uint32_t one = next_tile(&puzzle->start, 0);
    uint32_t other = next_tile(&puzzle->start, one + 1);
    for (uint32_t cell = se_cell_count(&puzzle->start); cell-- > 0;) {
        if (targets[cell] != cell && is_tile(puzzle, cell) && is_tile(puzzle, targets[cell])) {
            one = cell;
            other = targets[cell];
            if (targets[other] == cell) {
                break;
            }
        }
    }
    se_say(why, "; swapping %s and %s would make it solvable", label_at(puzzle, one),
           label_at(puzzle, other));
}

static void explain_parity(const se_puzzle *puzzle, se_message *why) {
    const assignment *known = puzzle->data;
    const uint32_t blank = find_blank(puzzle->start.cells);
    const uint32_t steps = steps_between(puzzle->start.width, blank, known->targets[blank]);
    se_say(why,
           "wrong parity: the goal is %u swap%s of cells away and the blank is %u step%s from its "
           "place; %u + %u = %u is odd, and each move changes both numbers by one, so the sum can "
           "never become 0",
           known->swaps, known->swaps == 1 ? "" : "s", steps, steps == 1 ? "" : "s", known->swaps,
           steps, known->swaps + steps);
    suggest_swap(puzzle, why);
}

static void explain_order(const se_puzzle *puzzle, se_message *why) {
    const se_board *start = &puzzle->start;
    const se_board *goal = &puzzle->goal;
    uint32_t misplaced = 0;
    se_label found = SE_EMPTY;
    se_label wanted = SE_EMPTY;
    for (uint32_t here = next_tile(start, 0), there = next_tile(goal, 0);
         here < se_cell_count(start);
         here = next_tile(start, here + 1), there = next_tile(goal, there + 1)) {
        if (start->cells[here] != goal->cells[there] && misplaced++ == 0) {
            found = start->cells[here];
            wanted = goal->cells[there];
        }
    }
    se_say(why, "tiles in a single line cannot pass each other, and %s comes where the goal has %s",
           puzzle->labels[found], puzzle->labels[wanted]);
    if (misplaced == 2) {
        se_say(why, "; swapping those two would make it solvable");
    }
}

static void name_goals_in_reach(const se_puzzle *puzzle, se_message *why) {
    se_label *cells = malloc(puzzle->position_size);
    const char *lead = "; it can reach the goal ";
    for (unsigned goal = 0; cells != NULL && goal_names[goal] != NULL; goal++) {
        se_message ignored = {0};
        se_puzzle other = *puzzle;
        other.goal.cells = cells;
        if (!make_goal(puzzle, goal, cells, &ignored) || !assign_tiles(&other)) {
            break;
        }
        if (((const assignment *)other.data)->solvable) {
            se_say(why, "%s%s", lead, goal_names[goal]);
            lead = " or ";
        }
        free(other.data);
    }
    free(cells);
}

se_verdict test_solvability(const se_puzzle *puzzle, se_message *why) {
    if (((const assignment *)puzzle->data)->solvable) {
        return SE_SOLVABLE;
    }
    if (why->is_unheard) {
        return SE_UNSOLVABLE;
    }
    if (is_one_line(&puzzle->start)) {
        explain_order(puzzle, why);
    } else {
        explain_parity(puzzle, why);
    }
    name_goals_in_reach(puzzle, why);
    return SE_UNSOLVABLE;
}

/* Nobody means 8 6 7 2 5 4 3 . 1 as a single row, so it gets an error and not a verdict. */
bool is_not_flattened(const se_puzzle *puzzle, se_message *why) {
    enum { CELLS_SHOWN = 36 };
    const uint32_t cells = se_cell_count(&puzzle->start);
    uint32_t side = LEAST_SQUARE_SIDE;
    while (side * side < cells) {
        side++;
    }
    if (!is_one_line(&puzzle->start) || side * side != cells) {
        return true;
    }
    se_say(why, "these %u cells are in one line, but look like a %ux%u board; put / between rows: ",
           cells, side, side);
    for (uint32_t cell = 0; cell < cells && cell < CELLS_SHOWN; cell++) {
        const char *separator = cell % side == 0 ? "/" : " ";
        se_say(why, "%s%s", cell == 0 ? "" : separator, puzzle->labels[puzzle->start.cells[cell]]);
    }
    return se_say(why, "%s", cells > CELLS_SHOWN ? " and so on" : "");
}
