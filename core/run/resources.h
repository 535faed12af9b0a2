/* What all of an engine's work shares: its memory, its threads and its listener. */
#ifndef SE_CORE_RUN_RESOURCES_H
#define SE_CORE_RUN_RESOURCES_H

#include <slidengine/engine.h>

#include <stdatomic.h>

typedef struct se_resources {
    size_t memory_limit;
    atomic_size_t memory_used;
    /* Frees something that is only cached, and returns its size, or 0 if there is nothing. */
    size_t (*evict)(void *cache);
    void *cache;

    unsigned threads;
    atomic_uint busy_threads; /* extra threads start only while this is below `threads` */
    atomic_bool interrupted;

    se_listener listener;
    atomic_uint tables_in_progress; /* while the listener hears of one, searches do not report */
} se_resources;

/* Takes the options' limits, or the machine's. `evict` and `cache` are the caller's to set. */
void se_resources_init(se_resources *resources, const se_engine_options *options);

/* Counts bytes against the limit, evicting if need be. False if they do not fit. */
bool se_resources_reserve(se_resources *resources, size_t bytes);
void se_resources_unreserve(se_resources *resources, size_t bytes);

/* These two call the listener's `note` and `progress`; see scope.h for whose that is. */
void se_notify(const se_resources *resources, const char *format, ...) SE_PRINTF(2, 3);
void se_notify_progress(const se_resources *resources, const char *task, double share);

#endif
