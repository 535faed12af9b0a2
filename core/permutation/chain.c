#include "core/permutation/chain.h"

#include "core/permutation/giant.h"
#include "core/permutation/random_members.h"

#include <math.h>

static const uint64_t QUICK_WORK = 1 << 27;
static const uint64_t PATIENT_WORK = UINT64_C(1) << 32;

enum {
    FRUITLESS_SAMPLES = 64,
    WORK_PER_POLL = 1 << 20,
    /* Places in the pool. The identity is its own inverse, so it stands there twice. */
    SCRATCH = 0,
    IDENTITY = 1,
    FIRST_FREE = 3
};

typedef struct se_chain_generator {
    uint32_t index; /* in the pool */
    unsigned tried; /* on this many points of the level's orbit */
} generator;

static se_point *pooled(const se_stabiliser_chain *chain, size_t index) {
    return chain->pool + index * chain->degree;
}

static bool extend_pool(se_stabiliser_chain *chain, size_t count) {
    chain->pool_count += count;
    return se_grow(chain->budget, &chain->pool, &chain->pool_capacity, chain->pool_count,
                   chain->degree * sizeof(se_point));
}

/* Whether a permutation that fixes the points below `first` is a member of that level. */
static bool is_member(se_stabiliser_chain *chain, unsigned first, const se_point *permutation) {
    const unsigned degree = chain->degree;
    se_point rest[SE_MOST_CHAIN_POINTS];
    memcpy(rest, permutation, degree * sizeof *rest);
    for (unsigned level = first; level < degree; level++) {
        if (rest[level] == level) {
            continue;
        }
        const se_point *member = se_transversal(chain, level, rest[level]);
        if (member == NULL) {
            return false;
        }
        for (unsigned point = level + 1; point < degree; point++) {
            rest[point] = member[degree + rest[point]];
        }
        chain->work += degree - level;
    }
    return true;
}

/* Makes the scratch permutation a generator of a level. */
static bool add_generator(se_stabiliser_chain *chain, se_chain_level *level) {
    const uint32_t index = (uint32_t)chain->pool_count;
    if (!extend_pool(chain, 1) ||
        !se_grow(chain->budget, &level->generators, &level->generator_capacity,
                 level->generator_count + 1, sizeof(generator))) {
        return false;
    }
    memcpy(pooled(chain, index), pooled(chain, SCRATCH), chain->degree * sizeof(se_point));
    level->generators[level->generator_count++] = (generator){.index = index};
    return true;
}

/* Puts the scratch permutation in a level's transversal, for the new point that it reaches. */
static bool add_point(se_stabiliser_chain *chain, se_chain_level *level, se_point reached) {
    const uint32_t index = (uint32_t)chain->pool_count;
    if (!extend_pool(chain, 2)) {
        return false;
    }
    se_point *member = pooled(chain, index);
    for (unsigned point = 0; point < chain->degree; point++) {
        member[point] = pooled(chain, SCRATCH)[point];
        member[chain->degree + member[point]] = (se_point)point;
    }
    level->transversal[reached] = index;
    level->orbit[level->size++] = reached;
    chain->order = chain->order / (level->size - 1) * level->size;
    chain->log_order += log((double)level->size / (level->size - 1));
    return true;
}

/* Sets the scratch permutation to the next product of a level's transversal and generators. */
static bool next_product(se_stabiliser_chain *chain, unsigned depth) {
    const se_chain_level *level = &chain->levels[depth];
    for (size_t i = 0; i < level->generator_count; i++) {
        generator *own = &level->generators[i];
        if (own->tried < level->size) {
            const se_point *first = se_transversal(chain, depth, level->orbit[own->tried++]);
            const se_point *second = pooled(chain, own->index);
            for (unsigned point = 0; point < chain->degree; point++) {
                pooled(chain, SCRATCH)[point] = second[first[point]];
            }
            return true;
        }
    }
    return false;
}

/* Adds the scratch permutation to a level, unless it is a member. Each product then either reaches
 * a new point or gives a Schreier generator for the next level. */
static bool include(se_stabiliser_chain *chain, unsigned depth, double most_order) {
    const unsigned degree = chain->degree;
    if (is_member(chain, depth, pooled(chain, SCRATCH))) {
        return true;
    }
    se_chain_level *level = &chain->levels[depth];
    bool going = add_generator(chain, level);
    while (going && next_product(chain, depth)) {
        const uint64_t polls = chain->work / WORK_PER_POLL;
        se_point *product = pooled(chain, SCRATCH);
        const se_point *member = se_transversal(chain, depth, product[depth]);
        for (unsigned point = depth; member != NULL && point < degree; point++) {
            product[point] = member[degree + product[point]];
        }
        chain->work += 3 * degree;
        going = member == NULL ? add_point(chain, level, product[depth])
                               : include(chain, depth + 1, most_order);
        going = going && chain->order <= most_order && chain->work <= chain->most_work &&
                (chain->work / WORK_PER_POLL == polls || se_budget_lasts(chain->budget));
    }
    return going;
}

/* The levels, their transversals and their orbits are one block. */
static bool make_levels(se_stabiliser_chain *chain) {
    const size_t degree = chain->degree;
    const size_t bytes =
        degree * (sizeof(se_chain_level) + degree * (sizeof(uint32_t) + sizeof(se_point)));
    chain->levels = se_allocate(chain->budget, bytes);
    if (chain->levels == NULL) {
        return false;
    }
    memset(chain->levels, 0, bytes);
    uint32_t *transversals = (uint32_t *)(chain->levels + degree);
    se_point *orbits = (se_point *)(transversals + degree * degree);
    for (size_t point = 0; point < degree; point++) {
        se_chain_level *level = &chain->levels[point];
        level->transversal = transversals + point * degree;
        level->transversal[point] = IDENTITY;
        level->orbit = orbits + point * degree;
        level->orbit[level->size++] = (se_point)point;
    }
    return true;
}

/* Makes the chain of the trivial group. */
static bool begin(se_stabiliser_chain *chain, unsigned degree, se_budget *budget) {
    *chain = (se_stabiliser_chain){.budget = budget, .degree = degree, .order = 1};
    if (degree > SE_MOST_CHAIN_POINTS || !make_levels(chain) || !extend_pool(chain, FIRST_FREE)) {
        return false;
    }
    se_set_identity(pooled(chain, IDENTITY), degree);
    se_set_identity(pooled(chain, IDENTITY + 1), degree);
    return true;
}

static bool include_all(se_stabiliser_chain *chain, const se_permutations *generators,
                        double most_order, uint64_t most_work) {
    bool going = true;
    chain->most_work = most_work;
    for (size_t i = 0; going && i < generators->count; i++) {
        memcpy(pooled(chain, SCRATCH), se_permutation(generators, i),
               chain->degree * sizeof(se_point));
        going = include(chain, 0, most_order) && chain->work <= most_work;
    }
    return going;
}

bool se_stabiliser_chain_init(se_stabiliser_chain *chain, const se_permutations *generators,
                              double most_order, se_budget *budget) {
    return begin(chain, generators->degree, budget) &&
           include_all(chain, generators, most_order, QUICK_WORK);
}

/* Adds a member to the level at which it fails to sift, and closes that level's orbit. */
static bool include_sample(se_stabiliser_chain *chain, const se_point *sample) {
    const unsigned degree = chain->degree;
    se_point *rest = memcpy(pooled(chain, SCRATCH), sample, degree * sizeof *sample);
    unsigned depth = 0;
    for (const se_point *member = NULL;
         depth < degree && (member = se_transversal(chain, depth, rest[depth])) != NULL; depth++) {
        if (rest[depth] != depth) {
            se_follow(rest + depth, member + degree, degree - depth);
        }
    }
    if (depth == degree) {
        return true;
    }
    se_chain_level *level = &chain->levels[depth];
    bool going = add_generator(chain, level);
    while (going && next_product(chain, depth)) {
        const se_point reached = pooled(chain, SCRATCH)[depth];
        going = level->transversal[reached] != 0 || add_point(chain, level, reached);
    }
    return going;
}

bool se_stabiliser_chain_sample(se_stabiliser_chain *chain, const se_permutations *generators,
                                double log_order, se_budget *budget) {
    se_random_members members = {0};
    bool going = begin(chain, generators->degree, budget) &&
                 se_random_members_init(&members, generators, budget);
    for (unsigned fruitless = 0; going && !se_reaches_order(chain->log_order, log_order) &&
                                 (fruitless < FRUITLESS_SAMPLES || !isinf(log_order));) {
        const double before = chain->log_order;
        going = include_sample(chain, se_next_member(&members)) && se_budget_lasts(budget);
        fruitless = chain->log_order > before ? 0 : fruitless + 1;
    }
    se_release(budget, members.slots);
    return going;
}

/* The order of a giant is known, and Knuth's method is slowest there. */
bool se_stabiliser_chain_prove(se_stabiliser_chain *chain, const se_permutations *generators,
                               se_budget *budget) {
    const unsigned degree = generators->degree;
    if (!se_is_transitive(generators) || !se_is_giant(generators, budget)) {
        return begin(chain, degree, budget) &&
               include_all(chain, generators, HUGE_VAL, PATIENT_WORK);
    }
    double log_order = 0;
    bool has_odd = false;
    for (size_t i = 0; i < generators->count; i++) {
        has_odd |= se_is_odd(se_permutation(generators, i), degree);
    }
    for (unsigned factor = has_odd ? 2 : 3; factor <= degree; factor++) {
        log_order += log(factor);
    }
    return se_stabiliser_chain_sample(chain, generators, log_order, budget);
}

void se_stabiliser_chain_clear(se_stabiliser_chain *chain) {
    for (unsigned level = 0; chain->levels != NULL && level < chain->degree; level++) {
        se_release(chain->budget, chain->levels[level].generators);
    }
    se_release(chain->budget, chain->levels);
    se_release(chain->budget, chain->pool);
}

bool se_sift(const se_stabiliser_chain *chain, se_point *permutation) {
    const unsigned degree = chain->degree;
    bool is_identity = true;
    for (unsigned level = 0; level < degree; level++) {
        const se_point *member = se_transversal(chain, level, permutation[level]);
        for (unsigned point = 0; member != NULL && point < degree; point++) {
            permutation[point] = member[degree + permutation[point]];
        }
        is_identity &= member != NULL;
    }
    return is_identity;
}
