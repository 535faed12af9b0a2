/* A clock that counts its readings, so that a time limit allows the same work on every machine.
 * It replaces the library's in a test that is linked with --wrap=se_now. */
#include <stdatomic.h>

/* Roughly the time between two readings in a search. */
static const double TICK_SECONDS = 500e-6;

static atomic_ullong ticks;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
double __wrap_se_now(void);
double __wrap_se_now(void) {
    return TICK_SECONDS * (double)atomic_fetch_add(&ticks, 1);
}
/* NOLINTEND(bugprone-reserved-identifier) */
