/* Recognising the alternating and symmetric groups, whose stabiliser chains are the costliest. */
#ifndef SE_CORE_PERMUTATION_GIANT_H
#define SE_CORE_PERMUTATION_GIANT_H

#include "core/permutation/moves.h"

/* Whether the generators have just one orbit. */
bool se_is_transitive(const se_permutations *generators);

/* True proves that the generators, which must have just one orbit, give every even permutation.
 * False proves nothing. */
bool se_is_giant(const se_permutations *generators, se_budget *budget);

bool se_is_odd(const se_point *permutation, unsigned degree);

#endif
