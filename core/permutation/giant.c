#include "core/permutation/giant.h"

#include "core/permutation/random_members.h"

/* In a giant, one random member in twenty or more will serve. */
enum { TRIES = 400 };

typedef struct cycle_counts {
    unsigned count;
    unsigned longest;
} cycle_counts;

static cycle_counts count_cycles(const se_point *permutation, unsigned degree) {
    bool seen[SE_MOST_POINTS];
    cycle_counts cycles = {0};
    memset(seen, false, degree);
    for (unsigned first = 0; first < degree; first++) {
        unsigned length = 0;
        for (unsigned point = first; !seen[point]; point = permutation[point]) {
            seen[point] = true;
            length++;
        }
        cycles.count += length > 0;
        cycles.longest = se_larger(cycles.longest, length);
    }
    return cycles;
}

bool se_is_odd(const se_point *permutation, unsigned degree) {
    return (degree - count_cycles(permutation, degree).count) % 2 != 0;
}

/* A power of such a member is that cycle alone, which makes a transitive group primitive. By
 * Jordan's theorem it then contains the alternating group. */
static bool has_long_prime_cycle(const se_point *permutation, unsigned degree) {
    const unsigned length = count_cycles(permutation, degree).longest;
    bool serves = 2 * length > degree && length + 2 < degree;
    for (unsigned factor = 2; serves && factor * factor <= length; factor++) {
        serves = length % factor != 0;
    }
    return serves;
}

bool se_is_transitive(const se_permutations *generators) {
    bool seen[SE_MOST_POINTS] = {true};
    se_point orbit[SE_MOST_POINTS] = {0};
    unsigned size = 1;
    for (unsigned next = 0; next < size && size < generators->degree; next++) {
        for (size_t i = 0; i < generators->count; i++) {
            const se_point image = se_permutation(generators, i)[orbit[next]];
            if (!seen[image]) {
                seen[image] = true;
                orbit[size++] = image;
            }
        }
    }
    return size == generators->degree;
}

bool se_is_giant(const se_permutations *generators, se_budget *budget) {
    se_random_members members;
    const bool has_members = se_random_members_init(&members, generators, budget);
    bool is_giant = false;
    for (unsigned i = 0; has_members && i < TRIES && !is_giant; i++) {
        is_giant = has_long_prime_cycle(se_next_member(&members), generators->degree);
    }
    se_release(budget, members.slots);
    return is_giant;
}
