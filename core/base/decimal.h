/* Whole numbers of any size: arrays of limbs, the lowest first. The base is decimal, for printing.
 */
#ifndef SE_CORE_BASE_DECIMAL_H
#define SE_CORE_BASE_DECIMAL_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint32_t se_limb;
enum { SE_LIMB_DIGITS = 9, SE_LIMB_BASE = 1000000000 };

/* The sum must have room for the result. */
static inline void se_decimal_add(se_limb *sum, const se_limb *term, size_t term_limbs) {
    se_limb carry = 0;
    for (size_t i = 0; i < term_limbs || carry > 0; i++) {
        sum[i] += carry + (i < term_limbs ? term[i] : 0);
        carry = sum[i] >= SE_LIMB_BASE;
        sum[i] -= carry * SE_LIMB_BASE;
    }
}

/* Multiplies, which there must be room for, and then divides, rounding down. */
static inline void se_decimal_scale(se_limb *number, size_t limbs, uint32_t factor,
                                    uint32_t divisor) {
    uint64_t carry = 0;
    for (size_t i = 0; i < limbs; i++, carry /= SE_LIMB_BASE) {
        carry += (uint64_t)number[i] * factor;
        number[i] = (se_limb)(carry % SE_LIMB_BASE);
    }
    for (size_t i = limbs; i-- > 0; carry %= divisor) {
        carry = carry * SE_LIMB_BASE + number[i];
        number[i] = (se_limb)(carry / divisor);
    }
}

/* The caller frees the digits. NULL without memory. */
static inline char *se_decimal_text(const se_limb *number, size_t limbs) {
    while (limbs > 1 && number[limbs - 1] == 0) {
        limbs--;
    }
    char *text = malloc(limbs * SE_LIMB_DIGITS + 1);
    char *end = text;
    for (size_t i = limbs; text != NULL && i-- > 0;) {
        end += snprintf(end, SE_LIMB_DIGITS + 1, "%0*" PRIu32, end == text ? 1 : SE_LIMB_DIGITS,
                        number[i] % SE_LIMB_BASE);
    }
    return text;
}

#endif
