/* The signs of a word table's words, and what a wrong sign will cost.
 *
 * An odd permutation of an orbit is cheap to mend at the early levels, but may take a very long
 * word at the last, as the parity of a large cube's edges does. A beam must know that in time. */
#ifndef SE_CORE_PERMUTATION_SIGNS_H
#define SE_CORE_PERMUTATION_SIGNS_H

#include "core/permutation/word_table.h"

/* A bit for each orbit on which a permutation is odd. */
typedef uint32_t se_sign;
enum { SE_SIGNED_ORBITS = 32 };

typedef struct se_signs {
    unsigned degree;
    se_sign bits[SE_MOST_CHAIN_POINTS]; /* by point; 0 where like pieces make up for the sign */
    se_sign *of_words;                  /* from se_allocate(), in one block with the prices */
    uint32_t *prices; /* by level and bit: the cheapest word of a later level that is odd there */
} se_signs;

/* False without memory. */
bool se_signs_init(se_signs *signs, const se_alphabet *alphabet, const se_word_table *table,
                   const se_stabiliser_chain *stabiliser);

se_sign se_sign_of(const se_signs *signs, const se_point *permutation);

/* The cost of the dearest bit to mend after a level. */
static inline uint32_t se_price_of_sign(const se_signs *signs, unsigned level, se_sign sign) {
    uint32_t price = 0;
    for (; sign != 0; sign &= sign - 1) {
        price = se_larger(price,
                          signs->prices[level * SE_SIGNED_ORBITS + (unsigned)__builtin_ctz(sign)]);
    }
    return price;
}

#endif
