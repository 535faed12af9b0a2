/* What a plugin declares of a puzzle, and what it gives to pictures. */
#include "core/audit/checks.h"
#include "core/base/ascii.h"
#include "core/game/restate.h"

#include <slidengine/view.h>

enum { KNOWN_TRAITS = 2 * SE_PERMUTES_CELLS - 1, MARKS_GUARDED = 64, GUARD = '?' };

static bool is_sound(const se_look *look, const se_puzzle *puzzle) {
    const uint32_t cells = se_cell_count(&puzzle->start);
    bool sound = look->pieces <= SE_BLOCKS && look->geometry <= SE_GRAPH &&
                 se_larger(look->hero, look->gate) < puzzle->label_count;
    for (size_t i = 0; sound && i < look->edge_count; i++) {
        sound = se_larger(se_step_from(look->edges[i]), se_step_to(look->edges[i])) < cells;
    }
    return sound;
}

static bool is_table_name(const char name[SE_TABLE_NAME_SIZE]) {
    size_t length = 0;
    while (length < SE_TABLE_NAME_SIZE &&
           (se_is_letter(name[length]) || se_is_digit(name[length]) || name[length] == '-')) {
        length++;
    }
    return length > 0 && length < SE_TABLE_NAME_SIZE && name[length] == '\0';
}

static bool check_table_names(se_probe *probe, const se_tuned_search *tuned) {
    se_probe_call(probe, "count_rungs");
    const unsigned tiers = tuned->count_rungs(probe->puzzle);
    for (unsigned tier = 1; tier < tiers; tier++) {
        se_table_plan plan = {0};
        se_probe_call(probe, "plan");
        tuned->plan(probe->puzzle, tier, &plan);
        for (size_t i = 0; i < plan.count; i++) {
            if (!is_table_name(plan.tables[i].name)) {
                return se_auditor_fault(probe->auditor,
                                        "plan must name a table with letters, digits and '-'");
            }
        }
    }
    return true;
}

bool se_check_declarations(se_probe *probe) {
    const se_puzzle *puzzle = probe->puzzle;
    se_probe_call(probe, "describe");
    const se_look look = se_game_look(probe->game);
    bool uses_reserved = puzzle->reserved != NULL || look.reserved != NULL ||
                         (puzzle->traits & ~(uint32_t)KNOWN_TRAITS) != 0;
    for (const se_rule *rule = probe->plugin->rules; rule != NULL && rule->name != NULL; rule++) {
        uses_reserved |= rule->reserved != NULL;
    }
    for (const se_heuristic *own = probe->plugin->heuristics; own && own->name != NULL; own++) {
        uses_reserved |= own->reserved != NULL;
    }
    if (uses_reserved) {
        return se_auditor_fault(probe->auditor, "it sets a `reserved` member or an unknown trait");
    }
    if (!is_sound(&look, puzzle)) {
        return se_auditor_fault(probe->auditor,
                                "describe gives a kind, a label or a cell that does not exist");
    }
    for (uint32_t cell = 0; probe->plugin->floor_mark && cell < se_cell_count(&puzzle->start);
         cell++) {
        se_probe_call(probe, "floor_mark");
        const se_label mark = se_floor_mark(probe->game, cell);
        if (mark == SE_WALL || mark >= puzzle->label_count) {
            return se_auditor_fault(probe->auditor,
                                    "floor_mark gives a wall, or a label that does not exist");
        }
    }
    const se_tuned_search *tuned = probe->plugin->shortcuts->tuned;
    return se_check_label_looks(probe) && (tuned == NULL || check_table_names(probe, tuned));
}

bool se_check_marks(se_probe *probe, se_move move) {
    if (probe->plugin->mark_move == NULL) {
        return true;
    }
    se_probe_call(probe, "extent");
    const se_frame frame = se_restated_frame(probe->game, probe->here, probe->near);
    const size_t count = (size_t)frame.width * frame.height;
    if (count > SE_MOST_CELLS_SHOWN) {
        return true;
    }
    char *marks = calloc(count + MARKS_GUARDED + 1, 1);
    if (marks == NULL) {
        return se_auditor_out_of_memory(probe->auditor);
    }
    memset(marks, ' ', count);
    memset(marks + count, GUARD, MARKS_GUARDED);
    se_probe_call(probe, "mark_move");
    probe->plugin->mark_move(probe->puzzle, probe->here, move, frame, marks);
    const bool stays_in = strspn(marks + count, (const char[]){GUARD, 0}) == MARKS_GUARDED;
    free(marks);
    return stays_in ||
           se_auditor_fault(probe->auditor, "mark_move writes past the end of the frame");
}
