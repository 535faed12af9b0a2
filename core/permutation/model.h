/* A puzzle of fixed permutations on up to 64 points, in the form that byte shuffles work on.
 *
 * Points that no move shifts are left out, and the rest are numbered so that each orbit is a run.
 * A piece is named by its home, and a position gives the point of each piece. */
#ifndef SE_CORE_PERMUTATION_MODEL_H
#define SE_CORE_PERMUTATION_MODEL_H

#include "core/game/game.h"

enum { SE_MODEL_POINTS = 64, SE_MODEL_MOVES = 128, SE_NO_PARITY = 2 };

/* A value for each point. */
typedef struct se_point_map {
    uint8_t of[SE_MODEL_POINTS];
} se_point_map;

/* A bit for each point. */
typedef uint64_t se_point_set;

typedef struct se_model {
    unsigned degree;
    unsigned move_count;
    se_move moves[SE_MODEL_MOVES];     /* in the order of `list_moves` */
    se_point_map to[SE_MODEL_MOVES];   /* where a move takes the piece on each point */
    se_point_map from[SE_MODEL_MOVES]; /* the inverse of that */
    uint32_t cells[SE_MODEL_POINTS];
    se_point_map orbit; /* its first point */
    se_point_map orbit_size;
    se_point_set ties[SE_MODEL_POINTS];     /* the pieces whose points follow from this piece's */
    se_point_map partners[SE_MODEL_POINTS]; /* the same, in an order that moves keep */
    se_point_map kind;       /* the first like piece; a piece is home wherever one of its kind is */
    bool has_inverses;       /* a position is as far from the goal as its inverse is */
    se_point_set odd_points; /* whole orbits of unlike pieces on which every move is odd, or 0 */
} se_model;

typedef struct se_model_start {
    se_point_map position;
    unsigned parity; /* of the length of every solution, or SE_NO_PARITY */
} se_model_start;

/* A quick test, which some games pass that have no model. */
bool se_may_have_model(const se_game *game);

/* False unless the game's moves are fixed permutations within the limits above, and it has one
 * goal. */
bool se_model_init(se_model *model, const se_game *game);

/* Sets a key that games share if they have the same model. It takes far less time than that. False
 * only if se_model_init() is. */
bool se_model_key(const se_game *game, uint64_t *key);

/* False unless each orbit has the same pieces in the start as in the goal. */
bool se_find_start(const se_model *model, const se_puzzle *puzzle, se_model_start *start);

/* It covers the moves and the kinds, which are all that a table depends on. */
uint64_t se_model_hash(const se_model *model);

static inline se_point_set se_only(unsigned point) {
    return (se_point_set)1 << point;
}

static inline unsigned se_set_size(se_point_set set) {
    return (unsigned)__builtin_popcountll(set);
}

static inline unsigned se_first_point(se_point_set set) {
    return (unsigned)__builtin_ctzll(set);
}

static inline se_point_set se_orbit_of(const se_model *model, unsigned point) {
    return UINT64_MAX >> (SE_MODEL_POINTS - model->orbit_size.of[point]) << model->orbit.of[point];
}

static inline unsigned se_count_alike(const se_model *model, unsigned piece) {
    unsigned count = 0;
    for (unsigned other = 0; other < model->degree; other++) {
        count += model->kind.of[other] == model->kind.of[piece];
    }
    return count;
}

static inline se_point_map se_inverse_map(const se_point_map *map, unsigned degree) {
    se_point_map inverse = {0};
    for (unsigned point = 0; point < degree; point++) {
        inverse.of[map->of[point]] = (uint8_t)point;
    }
    return inverse;
}

/* Whether one of the moves is this permutation, which must be zero past the degree. */
static inline bool se_is_move(const se_model *model, const se_point_map *map) {
    for (unsigned move = 0; move < model->move_count; move++) {
        if (memcmp(&model->to[move], map, sizeof *map) == 0) {
            return true;
        }
    }
    return false;
}

#endif
