/* The group that some permutations generate, as a stabiliser chain: the Schreier-Sims algorithm in
 * Knuth's form (1991). It is deterministic, so what the chain lacks is proved not to be a member.
 *
 * The base is 0, 1, 2 and so on: level k is the subgroup that fixes each point below k. */
#ifndef SE_CORE_PERMUTATION_CHAIN_H
#define SE_CORE_PERMUTATION_CHAIN_H

#include "core/permutation/moves.h"

enum { SE_MOST_CHAIN_POINTS = 512 };

typedef struct se_chain_level {
    unsigned size;   /* of the orbit of the level's point */
    se_point *orbit; /* it starts with that point */
    /* For each point of the orbit: where the pool has a member that takes the level's point there,
     * and then its inverse. 0 for the other points. */
    uint32_t *transversal;
    struct se_chain_generator *generators;
    size_t generator_count;
    size_t generator_capacity;
} se_chain_level;

typedef struct se_stabiliser_chain {
    se_budget *budget;
    unsigned degree;
    se_chain_level *levels; /* one for each point */
    double order;           /* infinite if it is too great */
    double log_order;       /* natural */

    se_point *pool; /* of permutations */
    size_t pool_count;
    size_t pool_capacity;
    uint64_t work; /* images computed */
    uint64_t most_work;
} se_stabiliser_chain;

/* False if the group has more than `most_order` members or would take over about a tenth of a
 * second, and at a limit of the budget. Clear the chain either way. */
bool se_stabiliser_chain_init(se_stabiliser_chain *chain, const se_permutations *generators,
                              double most_order, se_budget *budget);

/* The same for a group of any order, and with a few seconds for it. */
bool se_stabiliser_chain_prove(se_stabiliser_chain *chain, const se_permutations *generators,
                               se_budget *budget);

/* From random members, which is much quicker. It is whole once it has the order whose logarithm is
 * given. Given HUGE_VAL, it ends when many members in a row add nothing, which proves nothing. */
bool se_stabiliser_chain_sample(se_stabiliser_chain *chain, const se_permutations *generators,
                                double log_order, se_budget *budget);

/* Whether it was given up for its work, which no limit of the user's bears on. */
static inline bool se_is_overworked(const se_stabiliser_chain *chain) {
    return chain->work > chain->most_work;
}

/* Orders that the chain passes through differ by far more than rounding does. */
static inline bool se_reaches_order(double log_order, double wanted) {
    return log_order > wanted - 0.5 / SE_MOST_CHAIN_POINTS;
}

void se_stabiliser_chain_clear(se_stabiliser_chain *chain);

/* A member of a level that takes the level's point to `point`, followed by its inverse. NULL if
 * there is none. */
static inline const se_point *se_transversal(const se_stabiliser_chain *chain, unsigned level,
                                             unsigned point) {
    const uint32_t index = chain->levels[level].transversal[point];
    return index != 0 ? chain->pool + (size_t)index * chain->degree : NULL;
}

/* Follows a permutation by members of the group, which fix as many more of its points as the chain
 * can. It becomes the identity if and only if it was a member, and that is the result. */
bool se_sift(const se_stabiliser_chain *chain, se_point *permutation);

#endif
