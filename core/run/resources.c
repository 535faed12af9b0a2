#include "core/run/resources.h"

#include "core/base/machine.h"

/* The limit is for the process, so some is set aside for its code, stacks and small allocations. */
enum { OVERHEAD_BYTES = 6 << 20, OVERHEAD_SHARE = 4 };

/* Too many searches at once would leave none of them the memory for its tables. */
static unsigned affordable_threads(unsigned wanted, size_t memory) {
    enum { BYTES_PER_THREAD = 32 << 20, ALWAYS_ALLOWED = 2 };
    const size_t fitting = memory / BYTES_PER_THREAD;
    const size_t most = fitting < ALWAYS_ALLOWED ? ALWAYS_ALLOWED
                        : fitting < SE_MOST_JOBS ? fitting
                                                 : SE_MOST_JOBS;
    return wanted < most ? wanted : (unsigned)most;
}

void se_resources_init(se_resources *resources, const se_engine_options *options) {
    const se_machine machine = se_measure_machine();
    const size_t memory = options->memory ? options->memory : machine.memory / 2;
    const size_t share = memory / OVERHEAD_SHARE;
    *resources = (se_resources){
        .memory_limit = memory,
        .memory_used = share < OVERHEAD_BYTES ? share : OVERHEAD_BYTES,
        .threads = affordable_threads(options->jobs ? options->jobs : machine.cores, memory),
        .listener = options->listener};
}

static bool reserve_free(se_resources *resources, size_t bytes) {
    size_t used = atomic_load(&resources->memory_used);
    do {
        if (bytes > resources->memory_limit - used) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&resources->memory_used, &used, used + bytes));
    return true;
}

bool se_resources_reserve(se_resources *resources, size_t bytes) {
    while (!reserve_free(resources, bytes)) {
        const size_t freed =
            bytes > resources->memory_limit ? 0 : resources->evict(resources->cache);
        if (freed == 0) {
            return false;
        }
        se_resources_unreserve(resources, freed);
    }
    return true;
}

void se_resources_unreserve(se_resources *resources, size_t bytes) {
    atomic_fetch_sub(&resources->memory_used, bytes);
}
