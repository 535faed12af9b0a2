/* Byte shuffles with AVX2, and the choice between them and plain code at run time. */
#ifndef SE_CORE_PERMUTATION_SHUFFLE_H
#define SE_CORE_PERMUTATION_SHUFFLE_H

#include "core/permutation/patterns.h"

#include <stdlib.h>

#define SE_ALWAYS_INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#define SE_HAS_SHUFFLES 1
#define SE_SHUFFLE_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* SLIDENGINE_PLAIN forces the plain code, so that it can be tested anywhere. */
static inline bool se_may_shuffle(void) {
    const char *plain = getenv("SLIDENGINE_PLAIN");
    return (plain == NULL || plain[0] == '\0') && __builtin_cpu_supports("avx2") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

/* Added to an index, this sets its top bit unless it is within a chunk. A shuffle then gives 0. */
#ifndef SE_PAST_CHUNK
#define SE_PAST_CHUNK 0x70
#endif

SE_ALWAYS_INLINE SE_SHUFFLE_TARGET __m128i se_load_chunk(const uint8_t *bytes, size_t chunk) {
    return _mm_loadu_si128((const void *)(bytes + chunk * SE_CHUNK));
}

SE_ALWAYS_INLINE SE_SHUFFLE_TARGET void se_store_chunk(uint8_t *bytes, size_t chunk,
                                                       __m128i value) {
    _mm_storeu_si128((void *)(bytes + chunk * SE_CHUNK), value);
}

/* The bytes at those indices of a table of so many chunks. */
SE_ALWAYS_INLINE SE_SHUFFLE_TARGET __m128i se_shuffle(const uint8_t *table, unsigned chunks,
                                                      __m128i indices) {
    if (chunks == 1) {
        return _mm_shuffle_epi8(se_load_chunk(table, 0), indices);
    }
    __m128i bytes = _mm_setzero_si128();
#pragma GCC unroll 4
    for (unsigned chunk = 0; chunk < chunks; chunk++) {
        const __m128i within = _mm_xor_si128(indices, _mm_set1_epi8((char)(chunk * SE_CHUNK)));
        bytes |= _mm_shuffle_epi8(se_load_chunk(table, chunk),
                                  _mm_add_epi8(within, _mm_set1_epi8(SE_PAST_CHUNK)));
    }
    return bytes;
}

/* Calls a kernel with its last argument, the number of chunks, as a constant. */
#define SE_BY_CHUNKS(chunks, kernel, ...)                                                          \
    ((chunks) == 1   ? kernel(__VA_ARGS__, 1)                                                      \
     : (chunks) == 2 ? kernel(__VA_ARGS__, 2)                                                      \
     : (chunks) == 3 ? kernel(__VA_ARGS__, 3)                                                      \
                     : kernel(__VA_ARGS__, 4))

#endif

#endif
