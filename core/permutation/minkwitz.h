/* Filling a word table: macros first, and then products of the words that it has. */
#ifndef SE_CORE_PERMUTATION_MINKWITZ_H
#define SE_CORE_PERMUTATION_MINKWITZ_H

#include "core/permutation/words.h"

typedef struct se_minkwitz se_minkwitz;

/* Takes what se_borrow_word_table() does, and gives the same outcomes. On SE_FOUND it sets
 * `*filled`, and every member of the group is a product of one word for each level. */
se_outcome se_minkwitz_fill(se_minkwitz **filled, const se_alphabet *alphabet, double log_order,
                            const bool *is_last);
void se_minkwitz_free(se_minkwitz *filled);

/* The words for a level and a point, the cheapest first; NULL after the last. */
const se_member *se_minkwitz_word(const se_minkwitz *filled, unsigned level, unsigned point,
                                  unsigned index);
const se_point *se_minkwitz_base(const se_minkwitz *filled);

#endif
