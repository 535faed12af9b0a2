#include "core/permutation/pieces.h"

#include "core/base/random.h"

#include <stdlib.h>

enum { MOST_PAIRS = 1 << 18, MOST_PAIR_IMAGES = 1 << 24 };

static uint32_t *new_classes(se_budget *budget, uint32_t count) {
    uint32_t *parents = se_allocate(budget, count * sizeof *parents);
    for (uint32_t i = 0; parents != NULL && i < count; i++) {
        parents[i] = i;
    }
    return parents;
}

static uint32_t root_of(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        member = parents[member] = parents[parents[member]];
    }
    return member;
}

void se_unite(uint32_t *parents, uint32_t a, uint32_t b) {
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[se_larger(a, b)] = se_smaller(a, b);
}

void se_flatten(uint32_t *parents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = parents[parents[i]];
    }
}

bool se_structure_init(se_structure *structure, const se_permutations *moves, se_budget *budget) {
    uint32_t *orbits = new_classes(budget, moves->degree);
    *structure = (se_structure){.moves = moves, .budget = budget, .orbits = orbits};
    if (orbits == NULL) {
        return false;
    }
    for (size_t i = 0; i < moves->count; i++) {
        for (unsigned point = 0; point < moves->degree; point++) {
            se_unite(orbits, point, se_permutation(moves, i)[point]);
        }
    }
    se_flatten(orbits, moves->degree);
    return true;
}

void se_structure_clear(se_structure *structure) {
    se_release(structure->budget, structure->orbits);
    se_release(structure->budget, structure->orbitals);
}

bool se_find_orbitals(se_structure *structure) {
    const se_permutations *moves = structure->moves;
    const uint32_t degree = moves->degree;
    const uint32_t pairs = degree * degree;
    if (structure->orbitals != NULL || pairs > MOST_PAIRS ||
        moves->count > MOST_PAIR_IMAGES / pairs) {
        return structure->orbitals != NULL;
    }
    uint32_t *orbitals = structure->orbitals = new_classes(structure->budget, pairs);
    if (orbitals == NULL) {
        return false;
    }
    for (size_t i = 0; i < moves->count; i++) {
        const se_point *image = se_permutation(moves, i);
        for (uint32_t p = 0; p < degree; p++) {
            for (uint32_t q = 0; q < degree; q++) {
                se_unite(orbitals, p * degree + q, image[p] * degree + image[q]);
            }
        }
    }
    se_flatten(orbitals, pairs);
    return true;
}

static bool settles(const se_structure *structure, unsigned p, unsigned q) {
    const unsigned degree = structure->moves->degree;
    const uint32_t *row = structure->orbitals + p * degree;
    unsigned alike = 0;
    for (unsigned each = 0; each < degree; each++) {
        alike += row[each] == row[q];
    }
    return alike == 1;
}

bool se_is_same_piece(const se_structure *structure, unsigned point, unsigned other) {
    return settles(structure, point, other) && settles(structure, other, point);
}

int se_compare_signatures(const se_signature *a, const se_signature *b) {
    return a->orbit != b->orbit ? a->orbit - b->orbit : (a->hash > b->hash) - (a->hash < b->hash);
}

static int compare_fully(const void *first, const void *second) {
    const se_signature *a = first;
    const se_signature *b = second;
    const int order = se_compare_signatures(a, b);
    return order != 0 ? order : a->point - b->point;
}

/* A sum has no order. A collision would only fail to tell two points apart. */
static uint64_t hash_view(const se_structure *structure, const se_label *board, unsigned point) {
    const se_permutations *moves = structure->moves;
    const uint32_t *row = structure->orbitals + point * moves->degree;
    uint64_t hash = 0;
    for (unsigned other = 0; other < moves->degree; other++) {
        hash +=
            se_random_next(&(se_random){(uint64_t)row[other] << 16 | board[moves->cells[other]]});
    }
    return hash;
}

bool se_list_signatures(const se_structure *structure, const se_label *board,
                        se_signature *signatures) {
    const se_permutations *moves = structure->moves;
    for (unsigned point = 0; point < moves->degree; point++) {
        signatures[point] =
            (se_signature){.hash = structure->orbitals != NULL ? hash_view(structure, board, point)
                                                               : board[moves->cells[point]],
                           .orbit = (se_point)structure->orbits[point],
                           .point = (se_point)point};
    }
    qsort(signatures, moves->degree, sizeof *signatures, compare_fully);
    bool all_differ = true;
    for (unsigned i = 1; i < moves->degree; i++) {
        all_differ &= se_compare_signatures(&signatures[i - 1], &signatures[i]) != 0;
    }
    return all_differ;
}
