/* What pictures and play cannot work out from the moves. */
#include "cycles.h"

static bool shifts_line(const se_board *board, const uint16_t *cycle) {
    const uint32_t width = board->width;
    const uint32_t length = cycle[0];
    bool is_row = length == width;
    bool is_column = length == board->height;
    for (uint32_t i = 1; i <= length; i++) {
        const uint32_t cell = cycle[i];
        const uint32_t next = cycle[i % length + 1];
        const uint32_t across = (next % width + length - cell % width % length) % length;
        const uint32_t down = (next / width + length - cell / width % length) % length;
        is_row &= next / width == cell / width && (across == 1 || across == length - 1);
        is_column &= next % width == cell % width && (down == 1 || down == length - 1);
    }
    return is_row || is_column;
}

/* Where every cycle is a whole row or column, pieces leave at one edge and come in at the other. */
void cycles_describe(const se_puzzle *puzzle, se_look *look) {
    const move_set *set = puzzle->data;
    bool wraps = true;
    for (uint32_t i = 0; i < set->count; i++) {
        for (const uint16_t *cycle = set->generators[i].cycles; *cycle; cycle = next_cycle(cycle)) {
            wraps = wraps && shifts_line(&puzzle->start, cycle);
        }
    }
    look->geometry = wraps ? SE_TORUS : SE_SQUARE;
}

/* A name's first letter as a capital, unless an earlier name has that; otherwise none. */
static uint32_t initial_key(const move_set *set, uint32_t index) {
    const uint32_t capital = (uint32_t)set->generators[index].name[0] & ~(uint32_t)('a' - 'A');
    bool is_free = capital >= 'A' && capital <= 'Z';
    for (uint32_t i = 0; is_free && i < index; i++) {
        is_free = ((uint32_t)set->generators[i].name[0] & ~(uint32_t)('a' - 'A')) != capital;
    }
    return is_free ? capital : SE_NO_KEY;
}

/* Each generator in turn claims a cell for itself and one for its inverse: of those that it moves
 * and that are still free, one that the fewest generators move. The inverse takes the earliest such
 * in the cycles, and the generator the latest, so that a click on the end of a row sends the row
 * that way. */
static uint32_t claim_cell(const generator *base, bool is_inverse, uint16_t *movers) {
    uint32_t best = SE_NO_CELL;
    for (const uint16_t *cycle = base->cycles; *cycle; cycle = next_cycle(cycle)) {
        for (const uint16_t *cell = cycle + 1; cell < next_cycle(cycle); cell++) {
            if (movers[*cell] > 0 &&
                (best == SE_NO_CELL || movers[*cell] + is_inverse <= movers[best])) {
                best = *cell;
            }
        }
    }
    if (best != SE_NO_CELL) {
        movers[best] = 0;
    }
    return best;
}

static uint32_t find_click(const se_puzzle *puzzle, se_move move) {
    const move_set *set = puzzle->data;
    uint16_t movers[MOST_CELLS] = {0};
    for (uint32_t i = 0; i < set->count; i++) {
        for (const uint16_t *cycle = set->generators[i].cycles; *cycle; cycle = next_cycle(cycle)) {
            for (const uint16_t *cell = cycle + 1; cell < next_cycle(cycle); cell++) {
                movers[*cell]++;
            }
        }
    }
    for (uint32_t i = 0;; i++) {
        const generator *base = &set->generators[i];
        const uint32_t forward = claim_cell(base, false, movers);
        const uint32_t back =
            count_turns(puzzle, base) > 1 ? claim_cell(base, true, movers) : SE_NO_CELL;
        if (base == generator_of(puzzle, move)) {
            return power_of(move) == INVERSE ? back : forward;
        }
    }
}

/* The inverses of the first nine generators have the keys 1 to 9. */
void cycles_bind_move(const se_puzzle *puzzle, const void *position, se_move move, se_frame frame,
                      se_binding *binding) {
    const move_set *set = puzzle->data;
    const uint32_t index = (uint32_t)(generator_of(puzzle, move) - set->generators);
    (void)position;
    (void)frame;
    if (power_of(move) == 1) {
        binding->key = initial_key(set, index);
    } else if (power_of(move) == INVERSE && index < 9) {
        binding->key = '1' + index;
    }
    if (power_of(move) <= 1) {
        binding->click = find_click(puzzle, move);
    }
}
