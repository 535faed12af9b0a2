#include "formats/native/schema/result.h"

#include <inttypes.h>
#include <slidengine/questions.h>

/* With up to three decimals, and no trailing zero. */
static se_value *make_cost(se_builder *self, double cost) {
    const uint64_t thousandths = (uint64_t)(cost * 1000 + 0.5);
    uint64_t fraction = thousandths % 1000;
    int digits = 3;
    for (; digits > 0 && fraction % 10 == 0; digits--) {
        fraction /= 10;
    }
    return se_make_plain(self, "%" PRIu64 "%s%.*" PRIu64, thousandths / 1000, digits > 0 ? "." : "",
                         digits, fraction);
}

static void put_search_stats(se_builder *self, se_value *map, const se_search_stats *stats) {
    map->is_inline = false;
    se_put_text(self, map, "heuristic", stats->heuristic);
    se_put(self, map, "weight", make_cost(self, stats->weight));
    if (stats->estimate != SE_NEVER) {
        se_put_number(self, map, "estimate", stats->estimate);
    }
    se_put_number(self, map, "expanded", stats->expanded);
    se_put_number(self, map, "generated", stats->generated);
    se_put_number(self, map, "peak_memory", stats->peak_memory);
    se_put(self, map, "setup_seconds", se_make_decimal(self, stats->setup_seconds));
    se_value *rows = se_put(self, map, "iterations", se_make(self, SE_LIST, NULL));
    for (size_t i = 0; i < stats->iteration_count && !self->failed; i++) {
        const se_iteration_stats *iteration = &stats->iterations[i];
        se_value *row = se_make_inline(self, SE_MAP);
        se_put(self, row, "bound", make_cost(self, iteration->bound));
        se_put_number(self, row, "expanded", iteration->expanded);
        se_put_number(self, row, "generated", iteration->generated);
        se_put_bool(self, row, "finished", iteration->is_finished);
        se_value_append(rows, row);
    }
}

static void put_search(se_builder *self, se_value *map, const se_result *result) {
    if (result->sequel.given) {
        se_value *sequel = se_put(self, map, "continued", se_make_inline(self, SE_MAP));
        se_put_number(self, sequel, "after", result->sequel.first_move);
        se_put_bool(self, sequel, "optimal", result->sequel.optimal);
        se_put_number(self, sequel, "lower_bound", result->sequel.lower_bound);
    }
    if (result->shortened_from > 0) {
        se_put_number(self, map, "shortened_from", result->shortened_from);
    }
    if (result->stage_count > 0) {
        se_value *stages = se_put(self, map, "stages", se_make(self, SE_LIST, NULL));
        for (size_t i = 0; i < result->stage_count; i++) {
            se_value *stage = se_make(self, SE_MAP, NULL);
            se_put_number(self, stage, "step", result->stages[i].first_move + 1);
            se_put_text(self, stage, "name", result->stages[i].name);
            se_value_append(stages, stage);
        }
    }
    se_value *stats = se_put(self, map, "stats", se_make_inline(self, SE_MAP));
    se_put_text(self, stats, "strategy", result->strategy);
    se_put_number(self, stats, "nodes", result->nodes);
    se_put(self, stats, "seconds", se_make_decimal(self, result->seconds));
    if (se_result_stats(result) != NULL) {
        put_search_stats(self, stats, se_result_stats(result));
    }
}

static void put_solutions(se_builder *self, se_value *map, const se_result *result) {
    if (se_solution_count(result) != NULL) {
        se_put(self, map, "count", se_make(self, SE_PLAIN, se_solution_count(result)));
    }
    se_value *list = NULL;
    const char *words = NULL;
    for (size_t i = 0; (words = se_listed_solution(result, i)) != NULL; i++) {
        list = list != NULL ? list : se_put(self, map, "solutions", se_make(self, SE_LIST, NULL));
        se_value_append(list, se_make_moves_value(self, words));
    }
}

static void put_group(se_builder *self, se_value *map, const se_result *result) {
    if (se_group_order(result) == NULL) {
        return;
    }
    se_value *group = se_put(self, map, "group", se_make_inline(self, SE_MAP));
    se_put(self, group, "order", se_make(self, SE_PLAIN, se_group_order(result)));
    if (se_group_positions(result) != NULL) {
        se_put(self, group, "positions", se_make(self, SE_PLAIN, se_group_positions(result)));
    }
}

static void put_hardest(se_builder *self, se_value *map, const se_result *result) {
    const se_census *census = &result->census;
    se_value *hardest = se_put(self, map, "hardest", se_make_inline(self, SE_MAP));
    se_put_text(self, hardest, "among",
                se_census_coverage(result) == SE_ALL_POSITIONS ? "all" : "reachable");
    if (result->status == SE_STATUS_EXPLORED) {
        se_put_number(self, hardest, "length", census->layer_count - 1);
        se_put_number(self, hardest, "starts", census->histogram[census->layer_count - 1]);
    }
}

static void put_census(se_builder *self, se_value *map, const se_report *report) {
    const se_census *census = &report->result->census;
    se_put_number(self, map, "states", census->states);
    se_value *histogram = se_put(self, map, "histogram", se_make_inline(self, SE_LIST));
    for (size_t depth = 0; depth < census->layer_count; depth++) {
        se_value_append(histogram, se_make_number(self, census->histogram[depth]));
    }
    const bool is_to_goal = se_census_coverage(report->result) != SE_NOT_TO_GOAL;
    if (is_to_goal) {
        put_hardest(self, map, report->result);
    }
    if (report->result->status != SE_STATUS_EXPLORED) {
        return;
    }
    se_value *boards = se_put(self, map, "farthest", se_make(self, SE_LIST, NULL));
    for (size_t i = 0; i < census->farthest_count && i < SE_MOST_FARTHEST_REPORTED; i++) {
        se_error error;
        se_game *farthest =
            (is_to_goal ? se_hardest_game : se_farthest_game)(report->game, census, i, &error);
        self->failed |= farthest == NULL;
        if (farthest != NULL) {
            const se_puzzle *puzzle = se_game_puzzle(farthest);
            const se_board *board = is_to_goal ? &puzzle->start : se_farthest_board(farthest);
            se_value_append(boards, se_make_board(self, puzzle, board));
        }
        se_game_free(farthest);
    }
}

static se_value *make_waste(se_builder *self, const se_grading *grading, size_t index) {
    se_value *waste = se_make_inline(self, SE_MAP);
    se_put_number(self, waste, "move", grading->wastes[index].move + 1);
    if (grading->wastes[index].cost == SE_NEVER) {
        se_put_bool(self, waste, "dead_end", true);
    } else {
        se_put_number(self, waste, "cost", grading->wastes[index].cost);
    }
    if (se_better_move(grading, index) != NULL) {
        se_put_text(self, waste, "better", se_better_move(grading, index));
    }
    return waste;
}

static void put_grading(se_builder *self, se_value *map, const se_grading *grading) {
    se_value *grade = se_put(self, map, "grade", se_make(self, SE_MAP, NULL));
    if (grading->best.optimal) {
        se_put_number(self, grade, "optimum", grading->best.length);
    } else if (grading->best.status != SE_STATUS_UNSOLVABLE) {
        se_put_number(self, grade, "lower_bound", grading->best.lower_bound);
    }
    se_put_bool(self, grade, "complete", grading->is_complete);
    if (grading->waste_count > 0) {
        se_put(self, grade, "first_wasted", make_waste(self, grading, 0));
    }
    if (!grading->has_all_wastes && (grading->is_complete || grading->waste_count == 0)) {
        return;
    }
    se_value *wastes = se_put(self, grade, "wasted", se_make(self, SE_LIST, NULL));
    for (size_t i = 0; i < grading->waste_count; i++) {
        se_value_append(wastes, make_waste(self, grading, i));
    }
}

/* The position in which the illegal move was tried. */
static void put_last_board(se_builder *self, se_value *map, const se_report *report) {
    se_error error;
    se_game *left = se_game_after(report->game, report->result, report->result->length, &error);
    if (left != NULL) {
        const se_puzzle *puzzle = se_game_puzzle(left);
        se_put(self, map, "board", se_make_board(self, puzzle, &puzzle->start));
    }
    se_game_free(left);
}

static void put_assumed(se_builder *self, se_value *map, const se_record *record) {
    se_value *list = NULL;
    const char *sentence = NULL;
    for (size_t i = 0; (sentence = se_record_assumed(record, i)) != NULL; i++) {
        list = list != NULL ? list : se_put(self, map, "assumed", se_make(self, SE_LIST, NULL));
        se_value_append(list, se_make(self, SE_STRING, sentence));
    }
}

void se_put_result(se_builder *self, se_value *root, const se_report *report) {
    const se_result *result = report->result;
    const bool solved = result->status == SE_STATUS_SOLVED;
    const bool searched = result->strategy != NULL;
    se_value *map = se_put(self, root, "result", se_make(self, SE_MAP, NULL));
    se_put_text(self, map, "status", se_status_name(result->status));
    if (solved || result->status == SE_STATUS_INCOMPLETE) {
        se_put_number(self, map, "length", result->length);
    }
    if (solved && searched) {
        se_put_bool(self, map, "optimal", result->optimal);
    }
    if (result->census.taken) {
        put_census(self, map, report);
    } else if ((solved && searched) || result->status == SE_STATUS_UNKNOWN) {
        se_put_number(self, map, "lower_bound", result->lower_bound);
    }
    put_solutions(self, map, result);
    put_group(self, map, result);
    const bool has_illegal_move = result->status == SE_STATUS_ILLEGAL && result->step > 0;
    if (has_illegal_move) {
        se_put_number(self, map, "step", result->step);
    }
    if (!solved && result->status != SE_STATUS_VALID && result->status != SE_STATUS_EXPLORED) {
        se_put_text(self, map, "reason", result->reason.message);
    }
    if (has_illegal_move) {
        put_last_board(self, map, report);
    }
    put_assumed(self, map, report->record);
    if (report->grading != NULL) {
        put_grading(self, map, report->grading);
    }
    if (report->judgement != SE_NOT_JUDGED) {
        se_put_bool(self, map, "expect_met", report->judgement == SE_MET);
    }
    if (searched) {
        put_search(self, map, result);
    }
}
