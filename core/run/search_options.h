/* The search options that come with a caller's limits. */
#ifndef SE_CORE_RUN_SEARCH_OPTIONS_H
#define SE_CORE_RUN_SEARCH_OPTIONS_H

#include <slidengine/engine.h>
#include <string.h>

/* Those that `reserved` points to, with zero for any that their program is too old to know.
 * `options` may be NULL. */
static inline se_search_options se_search_options_of(const se_solve_options *options) {
    const se_search_options *given = options != NULL ? options->reserved : NULL;
    se_search_options padded = {0};
    if (given != NULL) {
        memcpy(&padded, given, given->size < sizeof padded ? given->size : sizeof padded);
    }
    return padded;
}

#endif
