#include "core/run/budget.h"

#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/run/scope.h"

#include <math.h>

enum {
    ALIGNMENT = 64,
    /* Below this, malloc() hands back the same warm pages for puzzle after puzzle. */
    MAPPED_BYTES = 30 << 20
};

/* Stands just before each allocation. */
typedef struct header {
    void *block;
    size_t bytes;
} header;

void se_budget_begin(se_budget *budget, se_resources *resources, double seconds, size_t memory) {
    const se_scope *scope = se_current_scope();
    const bool is_narrower = scope && scope->memory > 0 && scope->memory < resources->memory_limit;
    const size_t most = is_narrower ? scope->memory : resources->memory_limit;
    const double now = se_now();
    *budget = (se_budget){.resources = resources,
                          .seconds = seconds,
                          .started = now,
                          .deadline = seconds > 0 ? now + seconds : HUGE_VAL,
                          .memory_limit = memory > 0 && memory < most ? memory : most};
    atomic_fetch_add(&resources->busy_threads, 1);
}

void se_budget_branch(se_budget *budget, se_budget *parent, double seconds, size_t memory) {
    const size_t left = parent->memory_limit - atomic_load(&parent->memory_used);
    *budget = (se_budget){.resources = parent->resources,
                          .parent = parent,
                          .deadline = fmin(se_now() + seconds, parent->deadline),
                          .memory_limit = memory < left ? memory : left};
}

void se_budget_end(se_budget *budget) {
    if (budget->parent != NULL) {
        se_budget_count(budget->parent, atomic_load(&budget->nodes));
    } else {
        atomic_fetch_sub(&budget->resources->busy_threads, 1);
    }
}

static void run_hooks(const se_budget *budget, double now) {
    for (se_poll_hook *hook = budget->hooks; hook != NULL; hook = hook->next) {
        if (!atomic_exchange_explicit(&hook->is_running, true, memory_order_acquire)) {
            hook->run(hook->context, now);
            atomic_store_explicit(&hook->is_running, false, memory_order_release);
        }
    }
}

bool se_budget_lasts(se_budget *budget) {
    const double now = se_now();
    const se_scope *scope = se_current_scope();
    if (scope != NULL) {
        scope->poll(scope->listener.context, now);
    }
    if (now >= budget->deadline || se_is_interrupted(budget->resources)) {
        atomic_store(&budget->out_of_time, true);
        return false;
    }
    for (; budget != NULL; budget = budget->parent) {
        run_hooks(budget, now);
        if (atomic_load(&budget->cancelled)) {
            return false;
        }
    }
    return true;
}

void se_budget_explain(se_budget *budget, se_error *reason) {
    char size[SE_SIZE_TEXT];
    if (se_is_interrupted(budget->resources)) {
        se_fail(reason, SE_NOWHERE, "it was interrupted");
    } else if (atomic_load(&budget->out_of_time)) {
        se_fail(reason, SE_NOWHERE, "the time limit of %g s came first; allow more time",
                budget->seconds);
    } else if (atomic_load(&se_budget_root(budget)->was_refused)) {
        se_fail(reason, SE_NOWHERE, "the system gave no more memory, below the memory limit of %s",
                se_size_text(budget->memory_limit, size));
    } else {
        se_fail(reason, SE_NOWHERE, "the memory limit of %s came first; allow more memory",
                se_size_text(budget->memory_limit, size));
    }
}

bool se_budget_reserve(se_budget *budget, size_t bytes) {
    if (bytes > budget->memory_limit) {
        return false;
    }
    if (atomic_fetch_add(&budget->memory_used, bytes) > budget->memory_limit - bytes ||
        !se_resources_reserve(budget->resources, bytes)) {
        atomic_fetch_sub(&budget->memory_used, bytes);
        return false;
    }
    const size_t used = atomic_load(&budget->memory_used);
    if (used > atomic_load(&budget->memory_peak)) {
        atomic_store(&budget->memory_peak, used);
    }
    return true;
}

void se_budget_unreserve(se_budget *budget, size_t bytes) {
    atomic_fetch_sub(&budget->memory_used, bytes);
    se_resources_unreserve(budget->resources, bytes);
}

void *se_allocate(se_budget *budget, size_t bytes) {
    const size_t padded = bytes + sizeof(header) + ALIGNMENT;
    if (padded < bytes || !se_budget_reserve(budget, padded)) {
        return NULL;
    }
    unsigned char *block = padded >= MAPPED_BYTES ? se_map_pages(padded) : malloc(padded);
    if (block == NULL) {
        se_budget_unreserve(budget, padded);
        atomic_store(&se_budget_root(budget)->was_refused, true);
        return NULL;
    }
    unsigned char *memory = block + sizeof(header);
    memory += -(uintptr_t)memory % ALIGNMENT;
    memcpy(memory - sizeof(header), &(header){block, padded}, sizeof(header));
    return memory;
}

void se_release(se_budget *budget, void *memory) {
    if (memory == NULL) {
        return;
    }
    header taken;
    memcpy(&taken, (unsigned char *)memory - sizeof taken, sizeof taken);
    if (taken.bytes >= MAPPED_BYTES) {
        se_unmap_pages(taken.block, taken.bytes);
    } else {
        free(taken.block);
    }
    se_budget_unreserve(budget, taken.bytes);
}

bool se_grow(se_budget *budget, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted <= *capacity) {
        return true;
    }
    const size_t larger = wanted > 2 * *capacity ? wanted : 2 * *capacity;
    void *grown = larger > SIZE_MAX / item_size ? NULL : se_allocate(budget, larger * item_size);
    if (grown == NULL) {
        return false;
    }
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    if (old != NULL) {
        memcpy(grown, old, *capacity * item_size);
        se_release(budget, old);
    }
    memcpy(items, &grown, sizeof grown);
    *capacity = larger;
    return true;
}
