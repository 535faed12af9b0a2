/* Reading a partial goal, and choosing what serves it. */
#include "partial.h"

/* The heuristics keep a count for each line on their stack. */
enum { LONGEST_SIDE = 4096 };

/* `next` is scratch, with an entry for each label. */
static void list_wanted(const se_puzzle *puzzle, unsigned axis, se_label blank_end,
                        uint32_t *next) {
    wanted_tiles *wanted = puzzle->data;
    const sweep way = sweep_of(&puzzle->goal, axis);
    se_span *ends = &wanted->blank_ends[axis];
    *ends = (se_span){UINT32_MAX, 0};
    memcpy(next, wanted->first, puzzle->label_count * sizeof *next);
    for (uint32_t line = 0; line < way.lines; line++) {
        for (uint32_t place = 0; place < way.length; place++) {
            const uint32_t cell = line * way.line_stride + place * way.cell_stride;
            const se_label label = puzzle->goal.cells[cell];
            if (is_wanted_cell(puzzle, cell)) {
                wanted->cells[next[label]] = cell;
                wanted->lines[axis][next[label]++] = line;
            } else if (label == blank_end) {
                *ends = (se_span){se_smaller(ends->first, line), line};
            }
        }
    }
}

static bool read_wanted(se_puzzle *puzzle) {
    const size_t cells = se_cell_count(&puzzle->goal);
    const size_t labels = puzzle->label_count;
    wanted_tiles *wanted = puzzle->data =
        calloc(1, sizeof *wanted + (3 * cells + 3 * labels + 1) * sizeof(uint32_t));
    if (wanted == NULL) {
        return false;
    }
    wanted->cells = wanted->storage;
    wanted->lines[ROWS] = wanted->cells + cells;
    wanted->lines[COLUMNS] = wanted->lines[ROWS] + cells;
    wanted->surplus = wanted->lines[COLUMNS] + cells;
    wanted->first = wanted->surplus + labels;
    se_label blank_end = se_wildcard(puzzle);
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->start); cell++) {
        wanted->surplus[puzzle->start.cells[cell]]++;
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        const se_label label = puzzle->goal.cells[cell];
        blank_end = label == SE_EMPTY ? label : blank_end;
        wanted->first[label + 1] += is_wanted_cell(puzzle, cell);
    }
    for (size_t label = 0; label < labels; label++) {
        wanted->surplus[label] -= wanted->first[label + 1];
        wanted->first[label + 1] += wanted->first[label];
    }
    wanted->count = wanted->first[labels];
    list_wanted(puzzle, COLUMNS, blank_end, wanted->first + labels + 1);
    list_wanted(puzzle, ROWS, blank_end, wanted->first + labels + 1);
    return true;
}

static bool accepts(const se_puzzle *puzzle, uint32_t cell, se_label label) {
    return puzzle->goal.cells[cell] == label || puzzle->goal.cells[cell] == se_wildcard(puzzle);
}

/* In one line the tiles keep their order, so only the blank's cell is open. A goal of another size
 * is left for the engine to refuse. */
static bool can_solve_line(const se_puzzle *puzzle) {
    const uint32_t cells = se_cell_count(&puzzle->start);
    if (puzzle->goal.width != puzzle->start.width || puzzle->goal.height != puzzle->start.height) {
        return true;
    }
    const uint32_t blank = find_blank(puzzle->start.cells);
    bool fits_before = true; /* the cells so far, with the blank after them */
    bool fits_after =
        accepts(puzzle, 0, SE_EMPTY); /* the same and one more, the blank among them */
    for (uint32_t i = 0; i + 1 < cells; i++) {
        const se_label tile = puzzle->start.cells[i + (i >= blank)];
        fits_before &= accepts(puzzle, i, tile);
        fits_after = (fits_after && accepts(puzzle, i + 1, tile)) ||
                     (fits_before && accepts(puzzle, i + 1, SE_EMPTY));
    }
    return fits_after;
}

bool refine_partial(se_puzzle *puzzle, se_partial_goal *goal, se_message *why) {
    if (!read_wanted(puzzle)) {
        return se_say(why, "out of memory");
    }
    goal->ignores_labels = true;
    if (se_larger(puzzle->goal.width, puzzle->goal.height) <= LONGEST_SIDE) {
        goal->bound = bound_crossings;
        goal->heuristics = partial_heuristics;
    }
    goal->solve = can_solve_by_lines(puzzle) ? solve_by_lines : NULL;
    goal->tuned = &partial_search;
    goal->prove = search_from_both_ends;
    return !is_one_line(&puzzle->start) || can_solve_line(puzzle) || is_not_flattened(puzzle, why);
}
