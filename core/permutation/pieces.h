/* What moves keep together, and how that tells like labels apart.
 *
 * An orbit is the points that one point can be taken to, and an orbital is the same for an ordered
 * pair of points. The stickers of one piece of a cube are a block of imprimitivity: the pairs
 * within pieces are orbitals of their own, one for each way round. So the labels that a point sees
 * in each orbital name its piece and its place on that piece, wherever moves take it. */
#ifndef SE_CORE_PERMUTATION_PIECES_H
#define SE_CORE_PERMUTATION_PIECES_H

#include "core/permutation/moves.h"

/* Classes by union-find, with the least member as the root. Flattening makes it every parent. */
void se_unite(uint32_t *parents, uint32_t a, uint32_t b);
void se_flatten(uint32_t *parents, uint32_t count);

typedef struct se_structure {
    const se_permutations *moves;
    se_budget *budget;
    uint32_t *orbits;   /* for each point, the least of its orbit */
    uint32_t *orbitals; /* the same for the pair p * degree + q; NULL until they are found */
} se_structure;

/* Finds the orbits. False without memory; clear the structure either way. */
bool se_structure_init(se_structure *structure, const se_permutations *moves, se_budget *budget);
void se_structure_clear(se_structure *structure);

/* False if there are too many pairs, or without memory. */
bool se_find_orbitals(se_structure *structure);

/* Whether `other` moves with `point` as part of one piece: where one goes settles where the other
 * does. It needs the orbitals. */
bool se_is_same_piece(const se_structure *structure, unsigned point, unsigned other);

/* A move takes what stands on a point to a point with the same orbit and hash. */
typedef struct se_signature {
    uint64_t hash;
    se_point orbit;
    se_point point;
} se_signature;

/* Orders by orbit and hash alone. */
int se_compare_signatures(const se_signature *a, const se_signature *b);

/* Lists a signature for each point of a board, in that order. The hash is the label or, once the
 * orbitals are found, a hash of all the labels as the point sees them. Returns whether all differ,
 * in which case no two members of the group lead to one board. */
bool se_list_signatures(const se_structure *structure, const se_label *board,
                        se_signature *signatures);

#endif
