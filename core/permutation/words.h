/* Words in a game's moves, which stay reduced as they are multiplied.
 *
 * Moves that are powers of one permutation form an axis. A letter is any power of an axis, and its
 * cost is the fewest moves that make it. So the same words serve whether the moves are single
 * turns, their inverses too, or all their powers. */
#ifndef SE_CORE_PERMUTATION_WORDS_H
#define SE_CORE_PERMUTATION_WORDS_H

#include "core/permutation/chain.h"

typedef struct se_letter {
    uint16_t axis;
    uint16_t power; /* from 1, and below the axis's modulus */
} se_letter;

/* No word may be longer, and a sum of a few such costs fits in 32 bits. */
enum { SE_MOST_LETTERS = 1 << 15, SE_TOO_COSTLY = 1 << 24 };

typedef struct se_power {
    uint32_t cost; /* or SE_TOO_COSTLY */
    uint32_t move; /* the number of one of those moves */
} se_power;

typedef struct se_axis {
    uint32_t modulus; /* its order, unless that is so great that only the least powers are used */
    se_power *powers;
} se_axis;

typedef struct se_alphabet {
    const se_permutations *moves;
    se_budget *budget;
    size_t axis_count;
    se_axis *axes;
    se_letter *letters; /* of each move; the power is 0 if it moves nothing */
    bool *commutes;     /* by two axes */
} se_alphabet;

/* False without memory, or with too many moves; clear it either way. */
bool se_alphabet_init(se_alphabet *alphabet, const se_permutations *moves, se_budget *budget);
void se_alphabet_clear(se_alphabet *alphabet);

static inline uint32_t se_letter_cost(const se_alphabet *alphabet, se_letter letter) {
    return alphabet->axes[letter.axis].powers[letter.power].cost;
}

static inline se_letter se_inverse_letter(const se_alphabet *alphabet, se_letter letter) {
    return (se_letter){letter.axis, (uint16_t)(alphabet->axes[letter.axis].modulus - letter.power)};
}

/* The product of two letters of one axis. Its power may be 0. */
static inline se_letter se_merge_letters(const se_alphabet *alphabet, se_letter a, se_letter b) {
    const uint32_t modulus = alphabet->axes[a.axis].modulus;
    const uint32_t sum = (uint32_t)a.power + b.power;
    return (se_letter){a.axis, (uint16_t)(sum < modulus ? sum : sum - modulus)};
}

/* A word that is only read, either as it stands or as its inverse. */
typedef struct se_phrase {
    const se_letter *letters;
    uint32_t length;
    bool is_inverted;
} se_phrase;

static inline se_letter se_letter_at(const se_alphabet *alphabet, se_phrase phrase,
                                     uint32_t index) {
    return phrase.is_inverted
               ? se_inverse_letter(alphabet, phrase.letters[phrase.length - 1 - index])
               : phrase.letters[index];
}

/* SE_TOO_COSTLY at most. */
uint32_t se_phrase_cost(const se_alphabet *alphabet, se_phrase phrase);

/* Roughly the moves that are saved where one phrase follows another. */
static inline uint32_t se_count_cancelled(const se_alphabet *alphabet, se_phrase first,
                                          se_phrase second) {
    uint32_t saved = 0;
    for (uint32_t i = 0; i < first.length && i < second.length; i++) {
        const se_letter a = se_letter_at(alphabet, first, first.length - 1 - i);
        const se_letter b = se_letter_at(alphabet, second, i);
        if (a.axis != b.axis) {
            break;
        }
        const se_letter merged = se_merge_letters(alphabet, a, b);
        const uint32_t apart = se_letter_cost(alphabet, a) + se_letter_cost(alphabet, b);
        saved += apart - se_smaller(apart, se_letter_cost(alphabet, merged));
        if (merged.power != 0) {
            break;
        }
    }
    return saved;
}

/* A word that is being written, in room that its owner provides. */
typedef struct se_word {
    se_letter *letters;
    uint32_t length;
    uint32_t capacity;
    bool is_spoiled; /* it has outgrown its room, or met a letter that is too costly */
} se_word;

static inline se_phrase se_phrase_of(const se_word *word) {
    return (se_phrase){word->letters, word->length, false};
}

static inline void se_word_empty(se_word *word) {
    word->length = 0;
    word->is_spoiled = false;
}

/* Letters of one axis merge, even across others that commute with them. */
void se_word_append(const se_alphabet *alphabet, se_word *word, se_phrase phrase);

/* Adds the word's moves. False without memory. */
bool se_word_emit(const se_alphabet *alphabet, const se_word *word, se_solution *solution);

/* ---- Members of the group, with words ---- */

/* One block from se_allocate(). */
typedef struct se_member {
    uint32_t costs[2]; /* of the word and of its inverse */
    uint32_t length;
    const se_letter *letters;
    const se_point *images[2]; /* the permutation and its inverse */
} se_member;

/* NULL without memory. */
se_member *se_member_new(const se_alphabet *alphabet, const se_point *image, se_phrase phrase);

/* A member or its inverse, as part of a product. */
typedef struct se_factor {
    const se_member *member;
    bool is_inverted;
} se_factor;

static inline const se_point *se_factor_image(se_factor factor) {
    return factor.member->images[factor.is_inverted];
}

static inline se_phrase se_factor_phrase(se_factor factor) {
    return (se_phrase){factor.member->letters, factor.member->length, factor.is_inverted};
}

/* A product under construction, in about 130 KB. */
typedef struct se_product {
    se_word word;
    se_point image[SE_MOST_CHAIN_POINTS];
    se_letter room[SE_MOST_LETTERS];
} se_product;

void se_product_begin(const se_alphabet *alphabet, se_product *product);
void se_product_multiply(const se_alphabet *alphabet, se_product *product, se_factor factor);

/* SE_TOO_COSTLY if its word is spoiled. */
static inline uint32_t se_product_cost(const se_alphabet *alphabet, const se_product *product) {
    return product->word.is_spoiled ? SE_TOO_COSTLY
                                    : se_phrase_cost(alphabet, se_phrase_of(&product->word));
}

#endif
