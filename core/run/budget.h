/* The time and memory that one piece of work may take, and a way to cancel it. Any thread of that
 * work may poll the budget and allocate from it. */
#ifndef SE_CORE_RUN_BUDGET_H
#define SE_CORE_RUN_BUDGET_H

#include "core/run/resources.h"

/* Periodic work that needs no thread of its own: whichever thread polls the budget runs it. No two
 * threads run one hook at once. */
typedef struct se_poll_hook {
    void (*run)(void *context, double now);
    void *context;
    struct se_poll_hook *next;
    atomic_bool is_running;
} se_poll_hook;

typedef struct se_budget {
    se_resources *resources;
    struct se_budget *parent;
    double seconds; /* the limit that the user knows of; 0 for none */
    double started; /* these two are on se_now()'s clock */
    double deadline;
    size_t memory_limit;
    atomic_size_t memory_used;
    atomic_size_t memory_peak; /* exact only while one thread allocates */
    atomic_uint_fast64_t nodes;
    atomic_bool out_of_time; /* the last stop was for time */
    atomic_bool cancelled;
    atomic_bool was_refused; /* the system had less memory than the limit; set at the root */
    atomic_bool lost_path; /* the plugin's moves do not retrace a search's path; set at the root */
    atomic_bool is_serial; /* se_parallel() starts no more threads */
    se_poll_hook *hooks;
} se_budget;

/* Counts the calling thread as busy until se_budget_end(). A limit of zero is none. */
void se_budget_begin(se_budget *budget, se_resources *resources, double seconds, size_t memory);

/* A part of the parent's budget, on the calling thread. Polling it polls the parent too. */
void se_budget_branch(se_budget *budget, se_budget *parent, double seconds, size_t memory);

void se_budget_end(se_budget *budget);

/* The poll: runs the hooks, and returns false once the time is up or the work is cancelled. */
bool se_budget_lasts(se_budget *budget);

static inline void se_budget_count(se_budget *budget, uint64_t nodes) {
    atomic_fetch_add_explicit(&budget->nodes, nodes, memory_order_relaxed);
}

/* Counts nodes, and polls. */
static inline bool se_budget_spend(se_budget *budget, uint64_t nodes) {
    se_budget_count(budget, nodes);
    return se_budget_lasts(budget);
}

/* Stops all the work's threads at their next poll, until se_budget_resume(). */
static inline void se_budget_cancel(se_budget *budget) {
    atomic_store(&budget->cancelled, true);
}

static inline void se_budget_resume(se_budget *budget) {
    atomic_store(&budget->cancelled, false);
}

static inline se_budget *se_budget_root(se_budget *budget) {
    while (budget->parent != NULL) {
        budget = budget->parent;
    }
    return budget;
}

static inline void se_budget_lose_path(se_budget *budget) {
    atomic_store(&se_budget_root(budget)->lost_path, true);
}

/* Says which limit stopped the work. */
void se_budget_explain(se_budget *budget, se_error *reason);

/* No other thread may be polling. The last hook added is the first dropped. */
static inline void se_budget_add_hook(se_budget *budget, se_poll_hook *hook) {
    hook->next = budget->hooks;
    budget->hooks = hook;
}

static inline void se_budget_drop_hook(se_budget *budget) {
    budget->hooks = budget->hooks->next;
}

/* Counts bytes against both this limit and the engine's. */
bool se_budget_reserve(se_budget *budget, size_t bytes);
void se_budget_unreserve(se_budget *budget, size_t bytes);

/* As se_host's `allocate` and `release`. */
void *se_allocate(se_budget *budget, size_t bytes);
void se_release(se_budget *budget, void *memory);

/* As se_reserve(), for an array from se_allocate(). */
bool se_grow(se_budget *budget, void *items, size_t *capacity, size_t wanted, size_t item_size);

/* `thread` is below the resources' `threads`, and no two running tasks have the same one. The
 * caller's is 0. Returning false ends the loop. */
typedef bool se_task(void *context, size_t index, unsigned thread);

/* Runs the task for each index below `count`, in order, on the free cores.
 * True if all ran and returned true. */
bool se_parallel(se_budget *budget, size_t count, se_task *task, void *context);

#endif
