/* Finding levels among layouts, with several chains at once.
 *
 * The chains run in rounds of a fixed amount of work, and each has its own stream. What they have
 * found is offered to the set between rounds, in their order, so the threads change nothing. A
 * level is proved within its round, since no search can run after an interrupt. */
#include "core/base/error.h"
#include "core/game/law.h"
#include "core/levels/chain.h"
#include "core/levels/methods.h"
#include "core/levels/proof.h"

enum { CHAINS = 8, FIRST_ROUND_WORK = 1 << 12, ROUND_WORK = 1 << 18 };

/* A chain begins again after so many steps without a new best; sooner, if any length will do. */
enum { STALL_STEPS = 3000, CONTENT_STEPS = 200 };

/* Without a time limit, the search ends after this much work, or these penalties, in vain. */
enum { MOST_VAIN_WORK = 1 << 28, MOST_PENALTY = 512, PENALTY_IF_STALLED = 8 };

typedef struct worker {
    se_layout_chain chain;
    se_distance aim; /* the length that it is to reach; SE_NEVER if it needs a new one */
    se_level_proof proof;
    se_proof_end end;
    bool has_stalled;
} worker;

typedef struct searcher {
    se_level_set *set;
    se_piece_set pieces;
    se_origins origins;
    worker workers[CHAINS];
    se_mapper mappers[CHAINS];
    atomic_bool is_lent[CHAINS];

    uint64_t round_work;
    size_t next_slot; /* for which a graded chain will aim */
    uint64_t vain_work;
    uint64_t penalty;
} searcher;

/* The first that is free, so that there are no more of them than threads. NULL without memory. */
static se_mapper *borrow_mapper(searcher *self) {
    size_t number = 0;
    while (atomic_exchange(&self->is_lent[number], true)) {
        number = (number + 1) % CHAINS;
    }
    se_mapper *mapper = &self->mappers[number];
    return mapper->pieces != NULL || se_mapper_init(mapper, &self->pieces, self->set->budget)
               ? mapper
               : NULL;
}

static void return_mapper(searcher *self, const se_mapper *mapper) {
    atomic_store(&self->is_lent[mapper - self->mappers], false);
}

static bool has_arrived(const worker *self) {
    return self->chain.best.radius != SE_NEVER && self->chain.best.radius >= self->aim;
}

/* A small board has few changes to try. */
static bool has_stalled(const searcher *self, const se_layout_chain *chain) {
    const se_level_set *set = self->set;
    const uint64_t cells = self->pieces.cell_count;
    const bool is_content = !set->order.is_graded && !set->order.is_hardest &&
                            chain->idle_steps >= CONTENT_STEPS &&
                            se_longest_wanted(set, chain->best.radius) != SE_NEVER;
    return is_content || chain->idle_steps >= STALL_STEPS || chain->idle_steps >= 3 * cells * cells;
}

/* A chain that stalls short of its aim may still have a length that is wanted. */
static void prove(const se_level_set *set, worker *self, se_mapper *mapper, const se_peak *peak) {
    const se_distance length = peak->radius != SE_NEVER
                                   ? se_longest_wanted(set, se_smaller(peak->radius, self->aim))
                                   : SE_NEVER;
    if (length != SE_NEVER) {
        self->proof = (se_level_proof){.mapper = mapper, .set = set, .random = &self->chain.random};
        self->end = se_prove_level(&self->proof, peak->layout, length);
        self->chain.work += self->proof.work;
    }
}

/* The best of a round is often one of the hardest again, so then another has its turn. */
static void prove_finds(const se_level_set *set, worker *self, se_mapper *mapper) {
    if (set->order.is_hardest) {
        prove(set, self, mapper, &self->chain.recent);
        if (self->end == SE_NOT_WANTED && self->chain.noted > 1) {
            prove(set, self, mapper, &self->chain.drawn);
        }
    } else if (has_arrived(self) || self->has_stalled) {
        prove(set, self, mapper, &self->chain.best);
    }
}

static bool run_chain(void *context, size_t index, unsigned thread) {
    searcher *shared = context;
    worker *self = &shared->workers[index];
    se_mapper *mapper = borrow_mapper(shared);
    bool going = mapper != NULL;
    (void)thread;
    while (going && self->chain.work < shared->round_work && !has_arrived(self) &&
           !self->has_stalled) {
        going = se_chain_step(&self->chain, &shared->origins, mapper);
        self->has_stalled = has_stalled(shared, &self->chain);
    }
    if (going) {
        prove_finds(shared->set, self, mapper);
    }
    if (mapper != NULL) {
        return_mapper(shared, mapper);
    }
    return going && self->end != SE_PROOF_AT_LIMIT && self->end != SE_PROOF_FAILED;
}

/* Graded chains take the open slots in turn, so that a hard length holds up no other. */
static se_distance choose_aim(searcher *self, se_random *random) {
    const se_level_set *set = self->set;
    const se_level_order *order = &set->order;
    if (!order->has_length) {
        return order->longest;
    }
    if (!order->is_graded) {
        return order->shortest +
               (se_distance)se_random_below(random, (uint64_t)order->longest - order->shortest + 1);
    }
    const size_t count = (size_t)order->count;
    size_t slot = self->next_slot % count;
    while (!se_is_slot_open(set, slot)) {
        slot = (slot + 1) % count;
    }
    self->next_slot = slot + 1;
    return se_graded_length(order, slot);
}

/* The least length that would join the hardest. */
static se_distance find_least_hardest(const se_level_set *set) {
    return set->order.is_hardest ? set->slots[set->order.count - 1].facts.length + 1 : SE_NEVER;
}

static void prepare_round(searcher *self) {
    for (worker *next = self->workers; next < self->workers + CHAINS; next++) {
        if (next->aim == SE_NEVER ||
            (self->set->order.is_graded && se_longest_wanted(self->set, next->aim) != next->aim)) {
            next->aim = choose_aim(self, &next->chain.random);
        }
        se_begin_round(&next->chain, find_least_hardest(self->set));
        next->end = SE_NOT_WANTED;
        next->has_stalled = false;
    }
}

static void review(searcher *self, worker *done) {
    const se_distance radius = done->chain.best.radius;
    self->set->longest_seen = se_larger(self->set->longest_seen, radius != SE_NEVER ? radius : 0);
    self->vain_work += done->chain.work;
    if (done->has_stalled || has_arrived(done)) {
        self->penalty += done->has_stalled ? PENALTY_IF_STALLED : 1;
        done->aim = SE_NEVER;
        se_restart_chain(&done->chain);
    }
    if (done->end == SE_PROVED && se_offer_level(self->set, &done->proof.level)) {
        self->vain_work = self->penalty = 0;
    }
}

static bool has_patience(const searcher *self) {
    return self->set->order.seconds > 0 ||
           (self->vain_work < MOST_VAIN_WORK && self->penalty < MOST_PENALTY);
}

static se_status run_rounds(searcher *self, se_error *error) {
    bool going = true;
    while (going && se_wants_more_levels(self->set) && has_patience(self)) {
        prepare_round(self);
        going = se_parallel(self->set->budget, CHAINS, run_chain, self);
        const se_error *failure = NULL;
        for (worker *done = self->workers; done < self->workers + CHAINS; done++) {
            failure = done->end == SE_PROOF_FAILED ? &done->proof.error : failure;
            review(self, done);
        }
        if (failure != NULL) {
            *error = *failure;
            return SE_STATUS_ERROR;
        }
        self->round_work = self->round_work < ROUND_WORK ? 2 * self->round_work : ROUND_WORK;
        se_report_levels(self->set);
    }
    return going ? SE_STATUS_VALID : SE_STATUS_UNKNOWN;
}

static se_status search(searcher *self, const se_game *model, se_error *error) {
    se_mapper *mapper = borrow_mapper(self);
    if (mapper == NULL || !se_find_origins(&self->origins, mapper)) {
        return SE_STATUS_UNKNOWN;
    }
    return_mapper(self, mapper);
    se_message why = {0};
    if (!self->origins.are_bare && se_ask_law(model, &why) == SE_UNSOLVABLE) {
        se_fail(error, SE_NOWHERE, "%.500s; make levels like a puzzle that can be solved",
                why.text);
        return SE_STATUS_ERROR;
    }
    for (size_t number = 0; number < CHAINS; number++) {
        self->workers[number].chain.random = se_random_stream(self->set->order.seed, number);
        self->workers[number].aim = SE_NEVER;
        se_restart_chain(&self->workers[number].chain);
    }
    return run_rounds(self, error);
}

se_status se_find_new_layouts(se_level_set *set, const se_game *model, se_error *error) {
    searcher *self = se_allocate(set->budget, sizeof *self);
    if (self == NULL) {
        return SE_STATUS_UNKNOWN;
    }
    memset(self, 0, sizeof *self);
    self->set = set;
    self->round_work = FIRST_ROUND_WORK;
    const se_status status = se_read_piece_set(&self->pieces, model, error)
                                 ? search(self, model, error)
                                 : SE_STATUS_ERROR;
    for (size_t number = 0; number < CHAINS; number++) {
        se_mapper_clear(&self->mappers[number]);
    }
    se_piece_set_clear(&self->pieces);
    se_release(set->budget, self);
    return status;
}
