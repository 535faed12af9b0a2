/* What one of an engine's callers asks of its own work alone: a way to cancel it, a listener in
 * place of the engine's, and limits within the engine's. A scope belongs to a thread, and
 * se_parallel() hands it on to the threads that it starts. */
#ifndef SE_CORE_RUN_SCOPE_H
#define SE_CORE_RUN_SCOPE_H

#include "core/run/resources.h"

typedef struct se_scope {
    se_listener listener;
    /* Both get the listener's context. `poll` runs at each poll of a budget, on any thread. */
    void (*poll)(void *context, double now);
    bool (*is_cancelled)(void *context);

    size_t memory;             /* for each budget; 0 for the engine's limit */
    atomic_int *spare_threads; /* how many more may start */
    size_t puzzle;             /* the position of the one in hand, for the listener; or 0 */
} se_scope;

/* The calling thread's, or NULL. */
const se_scope *se_current_scope(void);

/* `scope` may be NULL. Returns the one that it replaces, for the caller to put back. */
const se_scope *se_enter_scope(const se_scope *scope);

/* Whether the engine is interrupted, or the scope cancelled. */
bool se_is_interrupted(const se_resources *resources);

/* The scope's listener, or else the engine's. */
const se_listener *se_listener_of(const se_resources *resources);

/* Whether the scope, if there is one, lets one more thread work. */
bool se_claim_thread(void);
void se_release_thread(void);

#endif
