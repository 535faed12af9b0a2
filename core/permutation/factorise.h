/* A short word for a member of a group: a beam search down the levels of a word table.
 *
 * At each level a position may take any of the slot's words, for any piece that the goal's
 * stabiliser can put in the place of the level's own. So no choice leads to a dead end. */
#ifndef SE_CORE_PERMUTATION_FACTORISE_H
#define SE_CORE_PERMUTATION_FACTORISE_H

#include "core/permutation/word_table.h"

/* All its points are the table's. */
typedef struct se_factoring {
    const se_alphabet *alphabet;
    const se_word_table *table;
    const se_stabiliser_chain *stabiliser; /* of the goal */
    const se_point *sources;               /* where the piece for each point starts */
} se_factoring;

/* Adds the moves, in about `effort` milliseconds. SE_DECLINED if a tenth of that effort would have
 * filled the memory that it may take, or if the table lacks a word. */
se_outcome se_factorise(const se_factoring *problem, uint32_t effort, se_solution *solution);

#endif
