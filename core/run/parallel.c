/* A parallel loop, on the cores that the engine's other work leaves free. */
#include "core/run/budget.h"

#include "core/base/signal_stack.h"
#include "core/run/scope.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct loop loop;

typedef struct extra_thread {
    loop *loop;
    pthread_t thread;
    unsigned number;
    bool started;
    atomic_bool finished;
} extra_thread;

struct loop {
    se_budget *budget;
    const se_scope *scope;
    se_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool stopped;
    extra_thread *threads; /* by number; allocated when the first starts */
};

static bool run_next(loop *shared, unsigned number) {
    const size_t index = atomic_fetch_add(&shared->next, 1);
    if (index >= shared->count || atomic_load(&shared->stopped)) {
        return false;
    }
    if (!se_budget_lasts(shared->budget) || !shared->task(shared->context, index, number)) {
        atomic_store(&shared->stopped, true);
        return false;
    }
    return true;
}

static bool claim_core(se_resources *resources) {
    unsigned busy = atomic_load(&resources->busy_threads);
    if (busy >= resources->threads || !se_claim_thread()) {
        return false;
    }
    if (!atomic_compare_exchange_strong(&resources->busy_threads, &busy, busy + 1)) {
        se_release_thread();
        return false;
    }
    return true;
}

static void release_core(se_resources *resources) {
    atomic_fetch_sub(&resources->busy_threads, 1);
    se_release_thread();
}

/* An extra thread ends when other work's own thread needs its core. */
static void *run_extra_thread(void *argument) {
    extra_thread *self = argument;
    se_resources *resources = self->loop->budget->resources;
    (void)se_enter_scope(self->loop->scope);
    while (run_next(self->loop, self->number) &&
           atomic_load(&resources->busy_threads) <= resources->threads) {
    }
    release_core(resources);
    atomic_store(&self->finished, true);
    return NULL;
}

static void *start_extra_thread(void *argument) {
    return se_with_signal_stack(run_extra_thread, argument);
}

static bool start_thread(loop *shared, unsigned count) {
    if (shared->threads == NULL) {
        shared->threads = calloc(count, sizeof *shared->threads);
    }
    for (unsigned number = 1; shared->threads != NULL && number < count; number++) {
        extra_thread *spare = &shared->threads[number];
        if (spare->started && !atomic_load(&spare->finished)) {
            continue;
        }
        if (spare->started) {
            pthread_join(spare->thread, NULL);
        }
        *spare = (extra_thread){.loop = shared, .number = number};
        spare->started = pthread_create(&spare->thread, NULL, start_extra_thread, spare) == 0;
        return spare->started;
    }
    return false;
}

/* Failing to start a thread is no error: the work just takes longer. */
static void add_threads(loop *shared) {
    se_resources *resources = shared->budget->resources;
    while (atomic_load(&shared->next) + 1 < shared->count &&
           !atomic_load(&shared->budget->is_serial) && claim_core(resources)) {
        if (!start_thread(shared, resources->threads)) {
            release_core(resources);
            return;
        }
    }
}

bool se_parallel(se_budget *budget, size_t count, se_task *task, void *context) {
    loop shared = {.budget = budget,
                   .scope = se_current_scope(),
                   .task = task,
                   .context = context,
                   .count = count};
    do {
        add_threads(&shared);
    } while (run_next(&shared, 0));
    for (unsigned number = 1; shared.threads != NULL && number < budget->resources->threads;
         number++) {
        if (shared.threads[number].started) {
            pthread_join(shared.threads[number].thread, NULL);
        }
    }
    free(shared.threads);
    return !atomic_load(&shared.stopped);
}
