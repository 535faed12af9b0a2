/* A game's moves as fixed permutations of its cells.
 *
 * Where moves are blind to labels and no cell is empty, all positions look alike to the plugin. So
 * each has the same moves, and a move on a numbered board shows what it does to any. */
#ifndef SE_CORE_PERMUTATION_MOVES_H
#define SE_CORE_PERMUTATION_MOVES_H

#include "core/game/game.h"

/* The cells that are not walls, numbered from 0 in the board's order. */
typedef uint16_t se_point;

enum { SE_MOST_POINTS = 1 << 12, SE_MOST_IMAGES = 1 << 21 /* moves times cells */ };

typedef struct se_permutations {
    unsigned degree; /* the number of points */
    uint32_t *cells; /* of each point */
    size_t count;
    se_move *moves;   /* in the order of `list_moves` */
    se_point *images; /* see se_permutation() */
} se_permutations;

/* The number of points. 0 unless a position is the board, and no cell is empty or the game has
 * SE_PERMUTES_CELLS. */
size_t se_count_points(const se_game *game);

/* False if the game's moves are not fixed permutations, if it has none or is past the limits above,
 * and without memory. Clear it either way. */
bool se_permutations_init(se_permutations *permutations, const se_game *game, se_budget *budget);

/* The same without the trait, on up to 64 points: permutations that agree with a random walk. They
 * prove nothing until they have been checked on every position. */
bool se_permutations_guess(se_permutations *permutations, const se_game *game, se_budget *budget);

/* As se_permutations_init(), on just the cells that some move shifts. */
bool se_permutations_of_moved(se_permutations *permutations, const se_game *game,
                              se_budget *budget);

/* A copy whose points are `cells`, in that order. They must be whole orbits. False without memory;
 * clear it either way. */
bool se_permutations_renumber(se_permutations *copy, const se_permutations *original,
                              const uint32_t *cells, unsigned count, se_budget *budget);

void se_permutations_clear(se_permutations *permutations, se_budget *budget);

static inline bool se_has_no_moves(const se_game *game) {
    se_move_list list = {0};
    game->plugin->list_moves(&game->puzzle, game->start, &list);
    return list.count == 0;
}

/* Whether a list has just these moves, in their order. */
static inline bool se_lists_same_moves(const se_permutations *permutations,
                                       const se_move_list *list) {
    return list->count == permutations->count &&
           memcmp(list->moves, permutations->moves, list->count * sizeof(se_move)) == 0;
}

/* Move number `index` takes the piece on point p to point se_permutation(...)[p]. */
static inline const se_point *se_permutation(const se_permutations *permutations, size_t index) {
    return permutations->images + index * permutations->degree;
}

static inline void se_set_identity(se_point *permutation, unsigned degree) {
    for (unsigned point = 0; point < degree; point++) {
        permutation[point] = (se_point)point;
    }
}

static inline void se_invert(se_point *inverse, const se_point *permutation, unsigned degree) {
    for (unsigned point = 0; point < degree; point++) {
        inverse[permutation[point]] = (se_point)point;
    }
}

/* The first and then the second. The product may take the place of the first. */
static inline void se_multiply(se_point *product, const se_point *first, const se_point *second,
                               unsigned degree) {
    for (unsigned point = 0; point < degree; point++) {
        product[point] = second[first[point]];
    }
}

static inline void se_follow(se_point *permutation, const se_point *next, unsigned degree) {
    se_multiply(permutation, permutation, next, degree);
}

#endif
