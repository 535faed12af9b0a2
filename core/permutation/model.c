#include "core/permutation/model.h"

#include "core/permutation/moves.h"

#include <xxhash.h>

enum { UNSET = UINT8_MAX };

/* What tells pieces apart: by point, the label and a hash of the labels that are tied to it. */
typedef struct marks {
    se_label label[SE_MODEL_POINTS];
    uint64_t tied[SE_MODEL_POINTS];
} marks;

/* Numbers the points that move, orbit by orbit, and copies the moves. */
static void take_moves(se_model *model, const se_permutations *moves) {
    uint8_t order[SE_MODEL_POINTS];
    uint8_t number[SE_MODEL_POINTS];
    unsigned count = 0;
    memset(number, UNSET, sizeof number);
    for (unsigned seed = 0; seed < moves->degree; seed++) {
        if (number[seed] != UNSET) {
            continue;
        }
        const unsigned first = count;
        number[seed] = (uint8_t)count;
        order[count++] = (uint8_t)seed;
        for (unsigned next = first; next < count; next++) {
            for (size_t move = 0; move < moves->count; move++) {
                const se_point image = se_permutation(moves, move)[order[next]];
                if (number[image] == UNSET) {
                    number[image] = (uint8_t)count;
                    order[count++] = (uint8_t)image;
                }
            }
        }
        count -= count == first + 1;
        memset(model->orbit.of + first, (int)first, count - first);
        memset(model->orbit_size.of + first, (int)(count - first), count - first);
    }
    model->degree = count;
    model->move_count = (unsigned)moves->count;
    for (unsigned point = 0; point < count; point++) {
        model->cells[point] = moves->cells[order[point]];
    }
    for (size_t move = 0; move < moves->count; move++) {
        model->moves[move] = moves->moves[move];
        model->to[move] = (se_point_map){0};
        for (unsigned point = 0; point < count; point++) {
            model->to[move].of[point] = number[se_permutation(moves, move)[order[point]]];
        }
        model->from[move] = se_inverse_map(&model->to[move], count);
    }
}

/* Whether the point of the piece from `first`, which begins an orbit, always tells that of the
 * piece from `other`, as with two stickers of one cubie. If so, `partner` tells it. */
static bool find_partners(const se_model *model, unsigned first, unsigned other,
                          se_point_map *partner) {
    memset(partner, UNSET, sizeof *partner);
    partner->of[first] = (uint8_t)other;
    /* An orbit is numbered breadth first, so each point has been reached before its turn. */
    for (unsigned point = first; point < first + model->orbit_size.of[first]; point++) {
        for (unsigned move = 0; move < model->move_count; move++) {
            const uint8_t *to = model->to[move].of;
            uint8_t *known = &partner->of[to[point]];
            if (*known != UNSET && *known != to[partner->of[point]]) {
                return false;
            }
            *known = to[partner->of[point]];
        }
    }
    return true;
}

static void find_ties(se_model *model) {
    for (unsigned first = 0; first < model->degree; first += model->orbit_size.of[first]) {
        for (unsigned other = 0; other < model->degree; other++) {
            se_point_map partner;
            if (!find_partners(model, first, other, &partner)) {
                continue;
            }
            for (unsigned point = first; point < first + model->orbit_size.of[first]; point++) {
                model->partners[point].of[se_set_size(model->ties[point])] = partner.of[point];
                model->ties[point] |= se_only(partner.of[point]);
            }
        }
    }
}

/* Tied pieces stay together, so each is told apart by the labels of the others too. */
static void find_marks(const se_model *model, const se_board *board, marks *found) {
    for (unsigned point = 0; point < model->degree; point++) {
        found->label[point] = board->cells[model->cells[point]];
    }
    for (unsigned point = 0; point < model->degree; point++) {
        const unsigned count = se_set_size(model->ties[point]);
        se_label labels[SE_MODEL_POINTS];
        for (unsigned i = 0; i < count; i++) {
            labels[i] = found->label[model->partners[point].of[i]];
        }
        found->tied[point] = count > 1 ? XXH3_64bits(labels, count * sizeof *labels) : 0;
    }
}

/* The first point among those that has the marks of `piece` in the goal, or UNSET. */
static uint8_t find_alike(const marks *board, se_point_set among, const marks *goal,
                          unsigned piece) {
    for (; among != 0; among &= among - 1) {
        const unsigned point = se_first_point(among);
        if (board->label[point] == goal->label[piece] && board->tied[point] == goal->tied[piece]) {
            return (uint8_t)point;
        }
    }
    return UNSET;
}

static void find_kinds(se_model *model, const se_board *board) {
    marks goal;
    find_marks(model, board, &goal);
    for (unsigned piece = 0; piece < model->degree; piece++) {
        model->kind.of[piece] = find_alike(&goal, se_orbit_of(model, piece), &goal, piece);
    }
}

/* `points` are whole orbits. */
static unsigned parity_on(const se_point_map *map, se_point_set points) {
    unsigned parity = 0;
    while (points != 0) {
        unsigned point = se_first_point(points);
        for (parity ^= 1; points & se_only(point); point = map->of[point]) {
            points &= ~se_only(point);
            parity ^= 1;
        }
    }
    return parity;
}

/* Where every move is odd on pieces that all differ, the start tells the solution's parity. */
static void try_parity(se_model *model, se_point_set points) {
    for (unsigned move = 0; move < model->move_count; move++) {
        if (parity_on(&model->to[move], points) == 0) {
            return;
        }
    }
    model->odd_points = points;
}

static void find_invariants(se_model *model) {
    se_point_set distinct = 0;
    for (unsigned first = 0; first < model->degree; first += model->orbit_size.of[first]) {
        bool all_differ = true;
        for (unsigned piece = first; piece < first + model->orbit_size.of[first]; piece++) {
            all_differ &= model->kind.of[piece] == piece;
        }
        if (all_differ) {
            distinct |= se_orbit_of(model, first);
            try_parity(model, se_orbit_of(model, first));
        }
    }
    try_parity(model, distinct);
    model->has_inverses = se_set_size(distinct) == model->degree;
    for (unsigned move = 0; model->has_inverses && move < model->move_count; move++) {
        model->has_inverses = se_is_move(model, &model->from[move]);
    }
}

bool se_may_have_model(const se_game *game) {
    const size_t points = game->puzzle.traits & SE_BLIND_TO_LABELS ? se_count_points(game) : 0;
    return points > 0 && points <= SE_MODEL_POINTS && game->goal == game->puzzle.goal.cells;
}

/* Clear the moves either way. */
static bool learn_moves(se_permutations *moves, const se_game *game, se_budget *budget) {
    *moves = (se_permutations){0};
    return se_may_have_model(game) && se_permutations_init(moves, game, budget) &&
           moves->count <= SE_MODEL_MOVES;
}

bool se_model_init(se_model *model, const se_game *game) {
    se_budget budget = {.resources = &game->engine->resources, .memory_limit = SIZE_MAX};
    se_permutations moves;
    const bool fits = learn_moves(&moves, game, &budget);
    if (fits) {
        *model = (se_model){0};
        take_moves(model, &moves);
    }
    se_permutations_clear(&moves, &budget);
    if (!fits || model->degree == 0) {
        return false;
    }
    find_ties(model);
    find_kinds(model, &game->puzzle.goal);
    find_invariants(model);
    return true;
}

/* Labels are numbered by the start, so the goal is taken as each point's first like one. */
static uint64_t hash_rules(const se_permutations *moves, const se_board *goal) {
    uint8_t alike[SE_MODEL_POINTS] = {0};
    for (unsigned point = 0; point < moves->degree; point++) {
        while (goal->cells[moves->cells[alike[point]]] != goal->cells[moves->cells[point]]) {
            alike[point]++;
        }
    }
    uint64_t hash = (uint64_t)goal->width << 32 | goal->height;
    hash = XXH3_64bits_withSeed(alike, moves->degree, hash);
    hash = XXH3_64bits_withSeed(moves->cells, moves->degree * sizeof *moves->cells, hash);
    hash = XXH3_64bits_withSeed(moves->moves, moves->count * sizeof *moves->moves, hash);
    return XXH3_64bits_withSeed(moves->images, moves->count * moves->degree * sizeof(se_point),
                                hash);
}

bool se_model_key(const se_game *game, uint64_t *key) {
    se_budget budget = {.resources = &game->engine->resources, .memory_limit = SIZE_MAX};
    se_permutations moves;
    const bool fits = learn_moves(&moves, game, &budget);
    *key = fits ? hash_rules(&moves, &game->puzzle.goal) : 0;
    se_permutations_clear(&moves, &budget);
    return fits;
}

bool se_find_start(const se_model *model, const se_puzzle *puzzle, se_model_start *start) {
    marks board;
    marks goal;
    size_t misplaced = 0;
    se_point_set taken = 0;
    *start = (se_model_start){0};
    find_marks(model, &puzzle->start, &board);
    find_marks(model, &puzzle->goal, &goal);
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->start); cell++) {
        misplaced += puzzle->start.cells[cell] != puzzle->goal.cells[cell];
    }
    for (unsigned piece = 0; piece < model->degree; piece++) {
        const uint8_t point = find_alike(&board, se_orbit_of(model, piece) & ~taken, &goal, piece);
        if (point == UNSET) {
            return false;
        }
        start->position.of[piece] = point;
        taken |= se_only(point);
        misplaced -= board.label[piece] != goal.label[piece];
    }
    start->parity =
        model->odd_points != 0 ? parity_on(&start->position, model->odd_points) : SE_NO_PARITY;
    return misplaced == 0;
}

uint64_t se_model_hash(const se_model *model) {
    return XXH3_64bits_withSeed(model->to, model->move_count * sizeof *model->to,
                                XXH3_64bits(model->kind.of, model->degree));
}
