/* Macros: short words that move few points, such as the commutators with which people solve cubes.
 *
 * Seeds are found among commutators and powers of random words, one for each cycle type. Their
 * conjugates, which have the same type, are then listed breadth first. */
#ifndef SE_CORE_PERMUTATION_MACROS_H
#define SE_CORE_PERMUTATION_MACROS_H

#include "core/permutation/words.h"

enum { SE_MOST_SEEDS = 64 };

typedef struct se_arrow {
    se_point from;
    se_point to;
} se_arrow;

typedef struct se_macro {
    uint32_t cost;   /* at most */
    uint32_t parent; /* of which it is a conjugate, or its own number if it is a seed */
    uint32_t source; /* the move that conjugates, or the seed's number */
    uint32_t first;  /* of its arrows, one for each point that it moves */
    uint32_t support;
} se_macro;

typedef struct se_macros {
    const se_alphabet *alphabet;
    se_member **members; /* each move, then each seed */
    size_t member_count;
    se_macro *macros;
    size_t count;
    size_t capacity;
    se_arrow *arrows;
    size_t arrow_count;
    size_t arrow_capacity;
} se_macros;

/* False at a limit. Clear them either way. */
bool se_macros_init(se_macros *macros, const se_alphabet *alphabet);
void se_macros_clear(se_macros *macros);

/* Writes a macro's word. */
void se_spell_macro(const se_macros *macros, size_t index, se_word *word);

/* Orders the points so that fixing each in turn leaves as many cheap macros as it can, and so that
 * those marked come last. False without memory. */
bool se_choose_base(const se_macros *macros, const bool *is_last, se_point *base);

#endif
