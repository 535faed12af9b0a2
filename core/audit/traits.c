/* The traits that let the engine build pattern databases. Where they are promised, a position is a
 * board. */
#include "core/audit/checks.h"
#include "core/permutation/moves.h"

static uint32_t cells_in_position(const se_probe *probe) {
    return (uint32_t)(probe->puzzle->position_size / sizeof(se_label));
}

static se_label merged(se_label label) {
    return label < SE_FIRST_LABEL ? label : SE_FIRST_LABEL;
}

static bool is_listed(const se_move_list *list, se_move move) {
    size_t i = 0;
    while (i < list->count && list->moves[i] != move) {
        i++;
    }
    return i < list->count;
}

/* With all pieces alike, the same moves must be there. */
static bool check_blindness(se_probe *probe) {
    const se_label *cells = (const se_label *)probe->here;
    se_label *alike = (se_label *)probe->near;
    for (uint32_t cell = 0; cell < cells_in_position(probe); cell++) {
        alike[cell] = merged(cells[cell]);
    }
    if (!se_probe_list(probe, SE_FORWARD, alike, &probe->other_moves)) {
        return false;
    }
    bool is_same = probe->other_moves.count == probe->moves.count;
    for (size_t i = 0; is_same && i < probe->moves.count; i++) {
        is_same = probe->other_moves.moves[i] == probe->moves.moves[i] ||
                  is_listed(&probe->other_moves, probe->moves.moves[i]);
    }
    return is_same ||
           se_auditor_fault(probe->auditor, "the moves change when all pieces are made alike, so "
                                            "SE_BLIND_TO_LABELS does not hold");
}

/* With all pieces different, a move must take them to the same cells. `near` is the real outcome.
 */
static bool check_same_permutation(se_probe *probe, se_move move) {
    const se_label *before = (const se_label *)probe->here;
    const se_label *after = (const se_label *)probe->near;
    se_label *numbered = (se_label *)probe->far;
    const uint32_t count = cells_in_position(probe);
    if (count > UINT16_MAX - SE_FIRST_LABEL) {
        return true;
    }
    /* Counted backward, so that even tiles in order get other numbers than their own. */
    const uint32_t last = SE_FIRST_LABEL + count - 1;
    for (uint32_t cell = 0; cell < count; cell++) {
        numbered[cell] = before[cell] < SE_FIRST_LABEL ? before[cell] : (se_label)(last - cell);
    }
    se_probe_call(probe, "move");
    se_make_move(probe->game, SE_FORWARD, numbered, move);
    for (uint32_t cell = 0; cell < count; cell++) {
        const se_label number = numbered[cell];
        if (number > last ||
            after[cell] != (number < SE_FIRST_LABEL ? number : before[last - number])) {
            return se_auditor_fault(probe->auditor,
                                    "move does otherwise when the pieces are "
                                    "relabelled, so SE_BLIND_TO_LABELS does not hold");
        }
    }
    return true;
}

/* Equal sums of scrambled labels show, all but surely, that the pieces are the same. */
static uint64_t sum_pieces(const se_label *cells, uint32_t count) {
    uint64_t sum = 0;
    for (uint32_t cell = 0; cell < count; cell++) {
        se_random scrambler = {cells[cell] == SE_WALL ? UINT64_MAX - cell : cells[cell]};
        sum += se_random_next(&scrambler);
    }
    return sum;
}

/* `near` is the position after the move. */
static bool check_one_piece(se_probe *probe, se_move move) {
    const se_label *before = (const se_label *)probe->here;
    const se_label *after = (const se_label *)probe->near;
    se_label *alone = (se_label *)probe->far;
    uint32_t shifted = 0;
    for (uint32_t cell = 0; cell < cells_in_position(probe); cell++) {
        const bool leaves = before[cell] >= SE_FIRST_LABEL && before[cell] != after[cell];
        shifted += leaves;
        alone[cell] = leaves || before[cell] == SE_WALL ? before[cell] : (se_label)SE_EMPTY;
    }
    return se_probe_list(probe, SE_FORWARD, alone, &probe->other_moves) &&
           ((shifted <= 1 && is_listed(&probe->other_moves, move)) ||
            se_auditor_fault(probe->auditor, "a move shifts or needs a second piece, so "
                                             "SE_MOVES_ONE_PIECE does not hold"));
}

/* The moves of this position must do to it what those of the start do to numbered cells. */
static bool check_fixed_permutations(se_probe *probe) {
    const se_label *before = (const se_label *)probe->here;
    const se_label *after = (const se_label *)probe->near;
    se_budget budget = {.resources = &probe->game->engine->resources, .memory_limit = SIZE_MAX};
    se_permutations fixed;
    se_probe_call(probe, "move");
    const bool is_learnt = se_permutations_init(&fixed, probe->game, &budget);
    bool holds = is_learnt ? se_lists_same_moves(&fixed, &probe->moves)
                           : probe->puzzle->traits & SE_BLIND_TO_LABELS;
    bool going = true;
    for (size_t i = 0; is_learnt && holds && going && i < fixed.count; i++) {
        going = se_probe_move(probe, SE_FORWARD, probe->here, fixed.moves[i], probe->near);
        for (unsigned point = 0; point < fixed.degree; point++) {
            holds &=
                after[fixed.cells[se_permutation(&fixed, i)[point]]] == before[fixed.cells[point]];
        }
    }
    se_permutations_clear(&fixed, &budget);
    return going &&
           (holds ||
            se_auditor_fault(probe->auditor, "SE_PERMUTES_CELLS needs SE_BLIND_TO_LABELS, and the "
                                             "same permutations in every position"));
}

bool se_check_traits(se_probe *probe) {
    const uint32_t traits = probe->puzzle->traits;
    if (traits & SE_PERMUTES_CELLS && !check_fixed_permutations(probe)) {
        return false;
    }
    if ((traits & SE_BLIND_TO_LABELS) == 0) {
        return true;
    }
    const uint32_t count = cells_in_position(probe);
    const uint64_t pieces = sum_pieces((const se_label *)probe->here, count);
    bool going = check_blindness(probe);
    for (size_t i = 0; going && i < probe->moves.count; i++) {
        const se_move move = probe->moves.moves[i];
        going = se_probe_move(probe, SE_FORWARD, probe->here, move, probe->near) &&
                (sum_pieces((const se_label *)probe->near, count) == pieces ||
                 se_auditor_fault(probe->auditor, "a move adds or removes a piece, or shifts a "
                                                  "wall, so SE_BLIND_TO_LABELS does not hold")) &&
                check_same_permutation(probe, move) &&
                ((traits & SE_MOVES_ONE_PIECE) == 0 || check_one_piece(probe, move));
    }
    return going;
}
