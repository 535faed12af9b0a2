#include "core/run/reporter.h"
#include "core/run/scope.h"

#include <math.h>

/* A scope hears sooner and more often than the engine's listener. */
enum { QUIET_SECONDS = 1, REPORTS_PER_SECOND = 4, SCOPE_REPORTS_PER_SECOND = 50 };

static void report_if_due(void *context, double now) {
    se_reporter *self = context;
    const se_budget *budget = self->budget;
    const se_listener *listener = se_listener_of(budget->resources);
    const double seconds = now - budget->started;
    const bool has_scope = se_current_scope() != NULL;
    const unsigned period =
        (unsigned)(seconds * (has_scope ? SCOPE_REPORTS_PER_SECOND : REPORTS_PER_SECOND));
    const bool is_quiet = !has_scope && (seconds < QUIET_SECONDS ||
                                         atomic_load(&budget->resources->tables_in_progress) > 0);
    if (listener->searching == NULL || period <= self->last_report || is_quiet) {
        return;
    }
    self->last_report = period;
    const se_standing standing = {.is_census = self->is_census,
                                  .lower_bound = self->bounds->lower,
                                  .best = self->bounds->upper,
                                  .nodes = atomic_load(&budget->nodes),
                                  .seconds = seconds,
                                  .seconds_left =
                                      budget->seconds > 0 ? budget->seconds - seconds : HUGE_VAL};
    listener->searching(listener->context, &standing);
}

void se_reporter_begin(se_reporter *reporter, se_budget *budget, const se_bounds *bounds,
                       bool is_census) {
    *reporter = (se_reporter){.hook = {.run = report_if_due, .context = reporter},
                              .budget = budget,
                              .bounds = bounds,
                              .is_census = is_census};
    se_budget_add_hook(budget, &reporter->hook);
}

void se_reporter_end(se_reporter *reporter) {
    const se_listener *listener = se_listener_of(reporter->budget->resources);
    se_budget_drop_hook(reporter->budget);
    if (reporter->last_report > 0) {
        listener->searching(listener->context, NULL);
    }
}
