/* Members of a group by product replacement. They are near enough to uniform for tests that stay
 * sound whatever they are given, and are the same in every run. */
#ifndef SE_CORE_PERMUTATION_RANDOM_MEMBERS_H
#define SE_CORE_PERMUTATION_RANDOM_MEMBERS_H

#include "core/base/random.h"
#include "core/permutation/moves.h"

enum { SE_MEMBER_SLOTS = 8, SE_FIRST_MIXES = 64 };

typedef struct se_random_members {
    const se_permutations *generators;
    se_random random;
    se_point *slots; /* from se_allocate() */
    unsigned turn;
} se_random_members;

/* It lasts until the next. Each takes in a generator, so the slots never stay in a subgroup. */
static inline const se_point *se_next_member(se_random_members *self) {
    const se_permutations *generators = self->generators;
    const size_t degree = generators->degree;
    const size_t own = self->turn++ % SE_MEMBER_SLOTS;
    const uint64_t other =
        (own + 1 + se_random_below(&self->random, SE_MEMBER_SLOTS - 1)) % SE_MEMBER_SLOTS;
    const size_t chosen = (size_t)se_random_below(&self->random, generators->count + 1);
    se_follow(self->slots + own * degree, self->slots + other * degree, generators->degree);
    if (chosen < generators->count) {
        se_follow(self->slots + own * degree, se_permutation(generators, chosen),
                  generators->degree);
    }
    return self->slots + own * degree;
}

/* False without memory. Release the slots either way. */
static inline bool se_random_members_init(se_random_members *self,
                                          const se_permutations *generators, se_budget *budget) {
    const size_t degree = generators->degree;
    *self = (se_random_members){
        .generators = generators,
        .slots = se_allocate(budget, SE_MEMBER_SLOTS * degree * sizeof(se_point))};
    for (size_t i = 0; self->slots != NULL && i < SE_MEMBER_SLOTS; i++) {
        se_set_identity(self->slots + i * degree, generators->degree);
    }
    for (size_t i = 0; self->slots != NULL && i < generators->count + SE_FIRST_MIXES; i++) {
        if (i < generators->count) {
            se_follow(self->slots + self->turn % SE_MEMBER_SLOTS * degree,
                      se_permutation(generators, i), generators->degree);
        }
        (void)se_next_member(self);
    }
    return self->slots != NULL;
}

#endif
