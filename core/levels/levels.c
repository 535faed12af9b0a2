/* Checking an order for levels, delivering them, and saying which are missing. */
#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/levels/methods.h"
#include "core/run/scope.h"

#include <inttypes.h>

static bool check_order(const se_game *model, const se_level_order *order, se_error *error) {
    const bool has_radius = !order->has_new_layouts && model->plugin->radius != NULL;
    const se_distance radius = has_radius ? model->plugin->radius(&model->puzzle) : SE_NEVER - 1;
    const struct {
        bool is_wrong;
        const char *fault;
    } checks[] = {
        {order->is_hardest && (order->is_graded || order->has_length),
         "the hardest levels are as long as can be found; ask for no length and no grades"},
        {order->is_graded && !order->has_length,
         "graded levels rise from one length to another; give a range of lengths, like 5..35"},
        {order->has_length && order->shortest > order->longest,
         "the lengths are out of order; give the shorter first"},
        {order->allows_spare_pieces && !order->has_new_layouts,
         "spare pieces are removed only from new layouts; ask for those too"},
        {!order->has_new_layouts && !order->is_graded && !order->is_hardest,
         "levels have new layouts, or are graded, or the hardest; ask for one of those"},
    };
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        if (checks[i].is_wrong) {
            return se_fail(error, SE_NOWHERE, "%s", checks[i].fault);
        }
    }
    if (order->count == 0 || order->count > SE_MOST_LEVELS) {
        return se_fail(error, SE_NOWHERE, "%" PRIu64 " levels cannot be made; ask for 1 to %d",
                       order->count, SE_MOST_LEVELS);
    }
    return !order->has_length || order->longest <= radius ||
           se_fail(error, SE_NOWHERE,
                   "no puzzle like this has the length %u: it is known that none takes more than "
                   "%u moves; ask for no more than that",
                   order->longest, radius);
}

/* Names the lengths of the open slots, in runs: "3, 7 to 9". */
static void list_missing_lengths(const se_level_set *set, se_error *reason) {
    enum { MOST_RUNS = 8 };
    unsigned runs = 0;
    for (size_t slot = 0; slot < set->order.count && runs <= MOST_RUNS; slot++) {
        if (!se_is_slot_open(set, slot)) {
            continue;
        }
        const se_distance first = se_graded_length(&set->order, slot);
        while (slot + 1 < set->order.count && se_is_slot_open(set, slot + 1)) {
            slot++;
        }
        const se_distance last = se_graded_length(&set->order, slot);
        if (runs++ == MOST_RUNS) {
            se_add(reason, " and more");
        } else {
            se_add(reason, first == last ? "%s%u" : "%s%u to %u", runs > 1 ? ", " : "", first,
                   last);
        }
    }
}

/* `limit` is NULL if the search ended by itself. */
static void explain_shortage(const se_level_set *set, const se_error *limit, se_error *reason) {
    const se_level_order *order = &set->order;
    const uint64_t missing = order->count - set->filled;
    se_fail(reason, SE_NOWHERE, "%" PRIu64 " of %" PRIu64 " %s missing", missing, order->count,
            missing == 1 ? "is" : "are");
    if (order->is_graded) {
        se_add(reason, " (of length ");
        list_missing_lengths(set, reason);
        se_add(reason, ")");
    }
    const se_distance needed =
        order->is_graded ? se_longest_wanted(set, order->longest) : order->shortest;
    const bool is_too_long = needed > set->longest_seen;
    if (is_too_long && set->longest_seen > 0) {
        se_add(reason, ", and the longest %s takes %u", set->is_exhaustive ? "there is" : "found",
               set->longest_seen);
    }
    if (limit != NULL) {
        se_add(reason, ": %.200s", limit->message);
    } else if (set->is_exhaustive && set->longest_seen == 0) {
        se_add(reason, ": a census finds no solvable position that needs a move; make levels like "
                       "a puzzle that can be solved");
    } else if (set->is_exhaustive) {
        se_add(reason, ": a census finds no more that differ; ask for fewer, or for other lengths");
    } else if (set->longest_seen == 0 && order->has_new_layouts) {
        se_add(reason, ": no layout was found that needs a move and has few enough positions to "
                       "map; give a smaller or more crowded board");
    } else {
        se_add(reason, ": the search has long found no more; give it a time limit to spend, or %s",
               is_too_long ? "ask for fewer moves"
               : order->has_new_layouts && !order->allows_spare_pieces
                   ? "ask for fewer levels, or allow spare pieces"
                   : "ask for fewer levels");
    }
}

static bool deliver(const se_level_set *set, se_engine *engine, se_error *error) {
    bool going = true;
    for (size_t slot = 0, number = 0; going && slot < set->order.count; slot++) {
        const char *description = set->slots[slot].description;
        if (description == NULL) {
            continue;
        }
        se_game *game = se_described_game(engine, description, strlen(description), error);
        if (game == NULL) {
            return false;
        }
        se_level level = set->slots[slot].facts;
        level.game = game;
        level.number = number++;
        going = set->order.take(set->order.context, &level);
        se_game_free(game);
    }
    return true;
}

static se_status fill(se_level_set *set, const se_game *model, se_error *reason) {
    const se_level_order *order = &set->order;
    se_budget *budget = set->budget;
    se_error cause = {0};
    const se_status status =
        (order->has_new_layouts ? se_find_new_layouts : se_find_new_starts)(set, model, &cause);
    se_end_reports(set);
    if (status == SE_STATUS_ERROR) {
        *reason = cause;
        return status;
    }
    if (status == SE_STATUS_UNKNOWN && cause.message[0] == '\0') {
        (void)se_budget_lasts(budget);
        se_budget_explain(budget, &cause);
    }
    if (set->filled < order->count) {
        explain_shortage(set, status == SE_STATUS_UNKNOWN ? &cause : NULL, reason);
        return set->is_exhaustive && status == SE_STATUS_VALID ? SE_STATUS_ERROR
                                                               : SE_STATUS_UNKNOWN;
    }
    const bool has_spent_time =
        atomic_load(&budget->out_of_time) && !se_is_interrupted(budget->resources);
    if (order->is_hardest && status == SE_STATUS_UNKNOWN && !has_spent_time) {
        se_fail(reason, SE_NOWHERE, "the search for longer ones ended early: %.200s",
                cause.message);
        return status;
    }
    return SE_STATUS_VALID;
}

void se_make_levels(const se_game *model, const se_level_order *order, se_result *result) {
    se_level_order known = {0};
    memcpy(&known, order, order->size < sizeof known ? order->size : sizeof known);
    *result = (se_result){.status = SE_STATUS_ERROR};
    if (!check_order(model, &known, &result->reason)) {
        return;
    }
    se_budget budget;
    se_level_set set;
    se_budget_begin(&budget, &model->engine->resources, known.seconds, 0);
    if (se_level_set_init(&set, &known, &budget)) {
        result->status = fill(&set, model, &result->reason);
    } else {
        se_fail_memory(&result->reason);
    }
    if (result->status != SE_STATUS_ERROR && !deliver(&set, model->engine, &result->reason)) {
        result->status = SE_STATUS_ERROR;
    }
    se_level_set_clear(&set);
    se_budget_end(&budget);
    result->seconds = se_now() - budget.started;
}
