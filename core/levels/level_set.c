#include "core/levels/level_set.h"

#include "core/base/machine.h"
#include "core/levels/grades.h"

#include <inttypes.h>

void se_found_level_clear(se_found_level *level) {
    free(level->description);
    free((void *)level->facts.solutions);
    free((void *)level->facts.solution);
    free(level->reach);
    *level = (se_found_level){0};
}

int se_compare_forms(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool se_level_set_init(se_level_set *set, const se_level_order *order, se_budget *budget) {
    *set =
        (se_level_set){*order, budget, .slots = calloc((size_t)order->count, sizeof *set->slots)};
    if (!order->has_length) {
        set->order.shortest = 1;
        set->order.longest = SE_NEVER - 1;
    }
    return set->slots != NULL;
}

void se_level_set_clear(se_level_set *set) {
    for (size_t slot = 0; set->slots != NULL && slot < set->order.count; slot++) {
        se_found_level_clear(&set->slots[slot]);
    }
    free(set->slots);
}

se_distance se_graded_length(const se_level_order *order, size_t slot) {
    return se_length_at(order->shortest, order->longest, order->count, slot);
}

se_distance se_longest_wanted(const se_level_set *set, se_distance most) {
    const se_level_order *order = &set->order;
    if (most < order->shortest || most == SE_NEVER) {
        return SE_NEVER;
    }
    if (order->is_graded) {
        for (size_t slot = (size_t)order->count; slot-- > 0;) {
            if (se_is_slot_open(set, slot) && se_graded_length(order, slot) <= most) {
                return se_graded_length(order, slot);
            }
        }
        return SE_NEVER;
    }
    const bool has_room = set->filled < order->count ||
                          (order->is_hardest && most > set->slots[set->filled - 1].facts.length);
    return has_room ? se_smaller(most, order->longest) : SE_NEVER;
}

static bool reaches(const se_found_level *from, const se_found_level *to) {
    return from->reach_count > 0 && bsearch(&to->form, from->reach, from->reach_count,
                                            sizeof to->form, se_compare_forms) != NULL;
}

static bool clashes(const se_found_level *held, const se_found_level *level) {
    return held->description != NULL &&
           (held->form == level->form || reaches(held, level) || reaches(level, held));
}

bool se_takes_level(const se_level_set *set, const se_found_level *level) {
    const se_distance length = level->facts.length;
    for (size_t slot = 0; slot < set->order.count; slot++) {
        const se_found_level *held = &set->slots[slot];
        if (clashes(held, level) && !(set->order.is_hardest && held->facts.length < length)) {
            return false;
        }
    }
    return se_longest_wanted(set, length) == length;
}

/* Keeps the levels in order, the longest first, and returns the slot that it has opened. */
static size_t make_room_among_hardest(se_level_set *set, const se_found_level *level) {
    size_t kept = 0;
    for (size_t slot = 0; slot < set->filled; slot++) {
        se_found_level held = set->slots[slot];
        set->slots[slot] = (se_found_level){0};
        if (clashes(&held, level) || kept + 1 == set->order.count) {
            se_found_level_clear(&held);
        } else {
            set->slots[kept++] = held;
        }
    }
    set->filled = kept;
    for (; kept > 0 && set->slots[kept - 1].facts.length < level->facts.length; kept--) {
        set->slots[kept] = set->slots[kept - 1];
    }
    return kept;
}

static size_t find_graded_slot(const se_level_set *set, se_distance length) {
    size_t slot = 0;
    while (!se_is_slot_open(set, slot) || se_graded_length(&set->order, slot) != length) {
        slot++;
    }
    return slot;
}

bool se_offer_level(se_level_set *set, se_found_level *level) {
    if (!se_takes_level(set, level)) {
        se_found_level_clear(level);
        return false;
    }
    size_t slot = set->filled;
    if (set->order.is_hardest) {
        slot = make_room_among_hardest(set, level);
    } else if (set->order.is_graded) {
        slot = find_graded_slot(set, level->facts.length);
    }
    set->longest_seen = se_larger(set->longest_seen, level->facts.length);
    set->slots[slot] = *level;
    set->filled++;
    *level = (se_found_level){0};
    return true;
}

void se_report_levels(se_level_set *set) {
    static const double QUIET_SECONDS = 1;
    static const double REPORT_SECONDS = 0.25;
    const se_level_order *order = &set->order;
    const double seconds = se_now() - set->budget->started;
    if (seconds < QUIET_SECONDS || seconds < set->last_report + REPORT_SECONDS) {
        return;
    }
    se_distance best = 0;
    for (size_t slot = 0; slot < order->count; slot++) {
        best = se_larger(best, set->slots[slot].facts.length);
    }
    se_message task = {0};
    se_say(&task, "levels (%zu of %" PRIu64 "; the longest so far takes %u moves)", set->filled,
           order->count, best);
    set->last_report = seconds;
    se_notify_progress(set->budget->resources, task.text,
                       order->is_hardest && order->seconds > 0
                           ? seconds / order->seconds
                           : (double)set->filled / (double)order->count);
}

void se_end_reports(const se_level_set *set) {
    if (set->last_report > 0) {
        se_notify_progress(set->budget->resources, NULL, 1);
    }
}
