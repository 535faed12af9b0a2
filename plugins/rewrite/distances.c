/* Both tables are filled by sweeping over the placements until nothing improves, and are given up
 * if that is costly. */
#include "distances.h"

enum { MOST_ENTRIES = 1 << 20, MOST_WORK = 1 << 24 };

typedef struct sweep {
    const model *rules;
    distance_table table;
    bool has_improved;
    size_t work;
} sweep;

typedef void relaxation(sweep *self, const shape *turned, uint32_t anchor);

static distance_table make_table(const model *rules, uint32_t stride) {
    const size_t count = (size_t)rules->cell_count * stride;
    return (distance_table){count <= MOST_ENTRIES ? calloc(count, sizeof(uint16_t)) : NULL, stride};
}

static void improve(sweep *self, uint16_t *entry, uint16_t after) {
    if (after + 1 < *entry) {
        *entry = (uint16_t)(after + 1);
        self->has_improved = true;
    }
    self->work++;
}

/* Every other sweep runs backward, so that distances spread quickly both ways. */
static void settle(const model *rules, distance_table *table, relaxation *relax) {
    sweep self = {.rules = rules, .table = *table, .has_improved = true};
    for (unsigned pass = 0; self.has_improved && self.work <= MOST_WORK; pass++) {
        self.has_improved = false;
        for (uint32_t i = 0; i < rules->cell_count && self.work <= MOST_WORK; i++) {
            const uint32_t anchor = pass % 2 == 0 ? i : rules->cell_count - 1 - i;
            for (uint32_t index = 0; index < rules->shape_count; index++, self.work++) {
                if (is_anchor(&rules->shapes[index], anchor)) {
                    self.work += rules->shapes[index].part_count;
                    relax(&self, &rules->shapes[index], anchor);
                }
            }
        }
    }
    if (self.work > MOST_WORK) {
        free(table->entries);
        table->entries = NULL;
    }
}

/* The labels or kinds, below `end`, that a token matches. */
static se_span match(token cell, uint32_t end) {
    return cell < FIRST_VARIABLE ? (se_span){cell, cell}
                                 : (se_span){cell == ANY ? SE_EMPTY : SE_FIRST_LABEL, end - 1};
}

/* ---- Each piece alone ---- */

/* Where a label's number stays the same, its parts' targets are a way in which its pieces go. */
static void relax_travel(sweep *self, const shape *turned, uint32_t anchor) {
    for (const part *from = turned->parts; from < turned->parts + turned->part_count; from++) {
        const se_span labels = match(from->sides[BEFORE], self->table.stride);
        for (uint32_t label = labels.first; from->target != NO_PART && label <= labels.last;
             label++) {
            improve(self, entry_at(self->table, anchor + from->offset, label),
                    *entry_at(self->table, anchor + turned->parts[from->target].offset, label));
        }
    }
}

static void untrack_changed(const model *self, const shape *turned, bool *is_tracked) {
    for (uint32_t i = 0; i < turned->part_count; i++) {
        for (side when = BEFORE; changes(turned->parts[i]) && when < SIDES; when++) {
            const token cell = turned->parts[i].sides[when];
            const se_span labels = match(cell, self->label_count);
            if (rewrite_gain(turned, cell) != 0) {
                memset(is_tracked + labels.first, false, labels.last + 1 - labels.first);
            }
        }
    }
}

/* A goal that shows too few of a label leaves its wildcards to the rest. */
static bool mark_targets(const model *self, travel *measured) {
    int32_t *surplus = calloc(self->label_count + 1, sizeof *surplus);
    if (surplus == NULL) {
        return false;
    }
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        surplus[self->start.cells[cell]]++;
        surplus[self->goal.cells[cell]]--;
        measured->tracked += measured->is_tracked[self->start.cells[cell]];
    }
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        const se_label wanted = self->goal.cells[cell];
        for (uint32_t label = SE_FIRST_LABEL; label < self->label_count; label++) {
            const bool is_target =
                wanted == label || (wanted == self->wildcard && surplus[label] > 0);
            *entry_at(measured->steps, cell, label) =
                is_target || !measured->is_tracked[label] ? 0 : UNREACHED;
        }
    }
    free(surplus);
    return true;
}

static void count_moved(const model *self, const shape *turned, travel *measured) {
    uint32_t moved[MOST_KINDS] = {0};
    uint32_t carried = 0;
    uint32_t all = 0;
    for (uint32_t i = 0; i < turned->part_count; i++) {
        const token cell = turned->parts[i].sides[BEFORE];
        if (turned->parts[i].target != NO_PART &&
            (is_variable(cell) || measured->is_tracked[cell])) {
            (*(is_variable(cell) ? &carried : &moved[cell]))++;
            all++;
        }
    }
    for (uint32_t kind = SE_FIRST_LABEL; kind <= self->other; kind++) {
        measured->most_moved_of[kind] =
            se_larger(measured->most_moved_of[kind], moved[kind] + carried);
    }
    measured->most_moved = se_larger(measured->most_moved, all);
}

void rewrite_measure_travel(const model *self, travel *measured) {
    const shape *end = self->shapes + self->shape_count;
    bool *is_tracked = calloc(self->label_count, sizeof *is_tracked);
    *measured = (travel){.is_tracked = is_tracked};
    if (is_tracked == NULL) {
        return;
    }
    memset(is_tracked + SE_FIRST_LABEL, true, self->label_count - SE_FIRST_LABEL);
    for (const shape *turned = self->shapes; turned < end; turned++) {
        if (turned->is_listed) {
            untrack_changed(self, turned, is_tracked);
        }
    }
    if (memchr(is_tracked, true, self->label_count) == NULL) {
        return;
    }
    for (const shape *turned = self->shapes; turned < end; turned++) {
        if (turned->is_listed) {
            count_moved(self, turned, measured);
        }
    }
    measured->steps = make_table(self, self->label_count);
    if (measured->steps.entries != NULL && mark_targets(self, measured)) {
        settle(self, &measured->steps, relax_travel);
        measured->is_complete =
            measured->steps.entries != NULL &&
            memchr(is_tracked + SE_FIRST_LABEL, false, self->label_count - SE_FIRST_LABEL) == NULL;
    }
}

/* ---- Each cell alone ---- */

static void relax_rewrites(sweep *self, const shape *turned, uint32_t anchor) {
    for (const part *cell = turned->parts; cell < turned->parts + turned->part_count; cell++) {
        uint16_t *entries = entry_at(self->table, anchor + cell->offset, 0);
        const se_span from = match(cell->sides[BEFORE], self->table.stride);
        const se_span to = match(cell->sides[AFTER], self->table.stride);
        uint16_t least = UNREACHED;
        for (uint32_t kind = to.first; changes(*cell) && kind <= to.last; kind++) {
            least = (uint16_t)se_smaller(least, entries[kind]);
            self->work++;
        }
        for (uint32_t kind = from.first; least != UNREACHED && kind <= from.last; kind++) {
            improve(self, &entries[kind], least);
        }
    }
}

void rewrite_measure_rewrites(const model *self, rewrites *measured) {
    *measured = (rewrites){.steps = make_table(self, self->other + 1U)};
    if (measured->steps.entries == NULL) {
        return;
    }
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        const se_label wanted = self->goal.cells[cell];
        for (uint32_t kind = 0; wanted != self->wildcard && kind <= self->other; kind++) {
            *entry_at(measured->steps, cell, kind) = kind == kind_of(self, wanted) ? 0 : UNREACHED;
        }
    }
    for (const shape *turned = self->shapes; turned < self->shapes + self->shape_count; turned++) {
        uint32_t changed = 0;
        for (uint32_t i = 0; turned->is_listed && i < turned->part_count; i++) {
            changed += changes(turned->parts[i]);
        }
        measured->most_changed = se_larger(measured->most_changed, changed);
    }
    settle(self, &measured->steps, relax_rewrites);
}
