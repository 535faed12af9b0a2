/* The positions near the goal, as a Bloom filter for each radius. One that a filter lacks is
 * farther away than its radius, so IDA* searches only until it meets the ball. Unlike a pattern
 * database it sees all the pieces, and spends nothing on telling like ones apart. */
#ifndef SE_CORE_PERMUTATION_BALL_H
#define SE_CORE_PERMUTATION_BALL_H

#include "core/permutation/batch.h"

enum { SE_MOST_RADIUS = 40 };

/* The filters are laid end to end, in one table of 64-bit words. */
typedef struct se_ball_layout {
    se_distance radius;
    double paths; /* that fill the largest */
    uint32_t first_word[SE_MOST_RADIUS + 2];
} se_ball_layout;

/* The largest ball that so many paths fill, short of one that would hold most positions. Its radius
 * is 0 if there is none, or without memory. */
se_ball_layout se_lay_out_ball(const se_model *model, const se_fsm *fsm, double most_paths,
                               se_budget *budget);

static inline size_t se_ball_bytes(const se_ball_layout *layout) {
    return layout->first_word[layout->radius + 1] * sizeof(uint64_t);
}

/* Roughly, on one core. */
double se_ball_seconds(const se_ball_layout *layout);
size_t se_ball_scratch_bytes(const se_model *model, const se_ball_layout *layout);

/* `words` start as zeros. False if the host stopped it, and without memory. */
bool se_build_ball(const se_model *model, const se_ball_layout *layout, uint64_t *words,
                   se_plugin_host *host);

typedef struct se_ball_filter {
    const uint64_t *words;
    uint32_t count;
} se_ball_filter;

static inline se_ball_filter se_filter_at(const se_ball_layout *layout, const uint64_t *words,
                                          se_distance radius) {
    const uint32_t first = layout->first_word[radius];
    return (se_ball_filter){words + first, layout->first_word[radius + 1] - first};
}

/* A position has four bits, all in one word. */
static inline size_t se_filter_word(se_ball_filter filter, uint64_t hash) {
    return (size_t)((hash >> 32) * filter.count >> 32);
}

static inline uint64_t se_filter_bits(uint64_t hash) {
    return UINT64_C(1) << (hash >> 8 & 63) | UINT64_C(1) << (hash >> 14 & 63) |
           UINT64_C(1) << (hash >> 20 & 63) | UINT64_C(1) << (hash >> 26 & 63);
}

static inline bool se_filter_has(se_ball_filter filter, uint64_t hash) {
    return (se_filter_bits(hash) & ~filter.words[se_filter_word(filter, hash)]) == 0;
}

/* GCC drops the call of a function that only prefetches, unless it is inlined first. */
static inline __attribute__((always_inline)) void
se_filter_prefetch(se_ball_filter filter, const uint64_t *hashes, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        __builtin_prefetch(filter.words + se_filter_word(filter, hashes[i]));
    }
}

#endif
