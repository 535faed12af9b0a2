/* Lets the kernels that are written for AVX2 run on WebAssembly's 128-bit vectors, unchanged.
 * Emscripten supplies SSE4.1, and this does each 256-bit operation that they use as two halves.
 * It is included before anything else. */
#ifndef SE_WEB_IMMINTRIN_H
#define SE_WEB_IMMINTRIN_H

#define __SSE__ 1
#define __SSE2__ 1
#define __SSE3__ 1
#define __SSSE3__ 1
#define __SSE4_1__ 1
#include <smmintrin.h>

#define __x86_64__ 1
#define __builtin_cpu_supports(feature) 1
#define target(features) unused /* in __attribute__ */

#define INTRINSIC static inline __attribute__((always_inline))

/* WebAssembly's shuffle gives 0 for any index past 15, and x86's only from 128. Code that wants
 * just that need not pay for the imitation; see core/permutation/shuffle.h. */
#if defined(SE_PAST_CHUNK) && SE_PAST_CHUNK == 0
#define _mm_shuffle_epi8 wasm_i8x16_swizzle
#endif

#define _tzcnt_u32 __builtin_ctz
#define _mm_blend_epi32(a, b, mask)                                                                \
    wasm_i32x4_shuffle(a, b, (mask)&1 ? 4 : 0, (mask)&2 ? 5 : 1, (mask)&4 ? 6 : 2, (mask)&8 ? 7 : 3)

/* V8 builds a vector constant anew at each use, which takes longer than loading it. */
#define _mm_setr_epi8(...)                                                                         \
    __extension__({                                                                                \
        static const volatile __i8x16 stored = {__VA_ARGS__};                                      \
        (__m128i) stored;                                                                          \
    })

/* Emscripten's takes twice the instructions. */
INTRINSIC __m128i sum_differences(__m128i a, __m128i b) {
    const v128_t differences = wasm_u8x16_sub_sat(a, b) | wasm_u8x16_sub_sat(b, a);
    const v128_t fours =
        wasm_i32x4_dot_i16x8(wasm_u16x8_extadd_pairwise_u8x16(differences), wasm_i16x8_splat(1));
    return wasm_u64x2_shr(wasm_i32x4_add(fours, wasm_i64x2_shl(fours, 32)), 32);
}
#define _mm_sad_epu8 sum_differences

/* There is no prefetch. A read does as well, in code that prefetches only what it will read. */
#ifdef PREFETCH_BY_READING
#define __builtin_prefetch(address) ((void)*(const volatile char *)(address))
#endif

/* The kernels apply C's bitwise operators to it, so it cannot be a structure. */
typedef int32_t __m256i __attribute__((vector_size(32)));
typedef __m256i unaligned_256 __attribute__((aligned(1), may_alias));

#define LOW(whole) __builtin_shufflevector(whole, whole, 0, 1, 2, 3)
#define HIGH(whole) __builtin_shufflevector(whole, whole, 4, 5, 6, 7)
#define JOIN(low, high) __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7)

#define BY_HALVES(name)                                                                            \
    INTRINSIC __m256i _mm256_##name(__m256i a, __m256i b) {                                        \
        return JOIN(_mm_##name(LOW(a), LOW(b)), _mm_##name(HIGH(a), HIGH(b)));                     \
    }
BY_HALVES(add_epi8)
BY_HALVES(add_epi64)
BY_HALVES(cmpeq_epi8)
BY_HALVES(cmpgt_epi8)
BY_HALVES(madd_epi16)
BY_HALVES(maddubs_epi16)
BY_HALVES(mul_epu32)
BY_HALVES(shuffle_epi8)
BY_HALVES(sub_epi8)
BY_HALVES(unpacklo_epi64)

#define _mm256_slli_epi64(a, bits) JOIN(_mm_slli_epi64(LOW(a), bits), _mm_slli_epi64(HIGH(a), bits))
#define _mm256_srli_epi64(a, bits) JOIN(_mm_srli_epi64(LOW(a), bits), _mm_srli_epi64(HIGH(a), bits))
#define _mm256_movemask_epi8(a)                                                                    \
    (int)(wasm_i8x16_bitmask(LOW(a)) | (uint32_t)wasm_i8x16_bitmask(HIGH(a)) << 16)
#define _mm256_castsi256_si128(a) LOW(a)
#define _mm256_extracti128_si256(a, half) ((half) ? HIGH(a) : LOW(a))
#define _mm256_set_m128i(high, low) JOIN(low, high)
#define _mm256_loadu_si256(from) (*(const unaligned_256 *)(from))
#define _mm256_storeu_si256(to, a) (*(unaligned_256 *)(to) = (a))

INTRINSIC __m256i twice(__m128i half) {
    return JOIN(half, half);
}

#define _mm256_setzero_si256() twice(_mm_setzero_si128())
#define _mm256_set1_epi8(value) twice(_mm_set1_epi8(value))
#define _mm256_set1_epi32(value) twice(_mm_set1_epi32(value))
#define _mm256_set1_epi64x(value) twice(_mm_set1_epi64x(value))
#define _mm256_broadcastq_epi64(a) twice(wasm_i64x2_shuffle(a, a, 0, 0))

INTRINSIC __m256i _mm256_cvtepu8_epi32(__m128i bytes) {
    const v128_t words = wasm_u16x8_extend_low_u8x16(bytes);
    return JOIN(wasm_u32x4_extend_low_u16x8(words), wasm_u32x4_extend_high_u16x8(words));
}

/* WebAssembly shifts all lanes alike, so this multiplies by powers of two. Each byte of one is
 * looked up, by the count less the bits below that byte. A count must be under 256. */
INTRINSIC __m128i _mm_sllv_epi32(__m128i a, __m128i counts) {
    const v128_t spread =
        wasm_i8x16_shuffle(counts, counts, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
    const v128_t powers = wasm_i8x16_swizzle(wasm_u64x2_const(0x8040201008040201, 0),
                                             wasm_i8x16_sub(spread, wasm_i32x4_splat(0x18100800)));
    return wasm_i32x4_mul(a, powers);
}
BY_HALVES(sllv_epi32)

#endif
