/* A stabiliser chain whose transversals are short words, after Minkwitz (1998).
 *
 * For each level, and each point that the level's piece can be on, it has the cheapest words found
 * that bring the piece home and fix the points before it. Points are numbered in the base's order.
 */
#ifndef SE_CORE_PERMUTATION_WORD_TABLE_H
#define SE_CORE_PERMUTATION_WORD_TABLE_H

#include "core/permutation/words.h"

typedef struct se_table_word {
    uint32_t cost;
    uint32_t length;
    uint32_t first; /* of its letters */
} se_table_word;

/* A view of one block of bytes, which the table cache keeps. */
typedef struct se_word_table {
    const void *block;
    unsigned degree;
    const uint32_t *starts; /* for level * degree + point: its first word; and then the count */
    const se_table_word *words;
    const se_letter *letters;
    const se_point *images; /* of each word */
    const se_point *base;   /* the number that each point has in the alphabet's moves */
} se_word_table;

/* Borrows the table from the game's cache, or builds it. `log_order` is that of the group, and the
 * points marked come last in the base. Gives SE_DECLINED if the words would be too long. After
 * SE_FOUND, give the table back. */
se_outcome se_borrow_word_table(se_word_table *table, const se_game *game,
                                const se_alphabet *alphabet, double log_order, const bool *is_last);
void se_return_word_table(const se_word_table *table, const se_game *game);

static inline se_phrase se_table_phrase(const se_word_table *table, uint32_t word) {
    return (se_phrase){table->letters + table->words[word].first, table->words[word].length, false};
}

static inline const se_point *se_table_image(const se_word_table *table, uint32_t word) {
    return table->images + (size_t)word * table->degree;
}

#endif
