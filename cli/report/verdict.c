#include "cli/report/verdict.h"

#include "cli/system/terminal.h"

#include <inttypes.h>
#include <slidengine/questions.h>
#include <string.h>

static void show_expectation(FILE *stream, const se_report *report) {
    const se_expectation *expect = &report->record->expect;
    const bool is_searched = report->result->strategy != NULL || report->grading != NULL;
    if (report->judgement == SE_MET) {
        fputs("; as expected", stream);
    } else if (expect->given && (report->judgement == SE_REFUTED || is_searched ||
                                 report->result->status == SE_STATUS_SOLVED)) {
        fputs("; the file expects ", stream);
        if (expect->length == SE_NEVER) {
            fputs(se_status_name(expect->status), stream);
        } else {
            fprintf(stream, "%" PRIu32, expect->length);
        }
        fputs(report->judgement == SE_REFUTED ? ", which is wrong"
              : is_searched                   ? ", which is undecided"
                                              : ", which only --solve can check",
              stream);
    }
}

static void show_derivation(FILE *stream, const se_result *result) {
    const se_sequel *sequel = &result->sequel;
    if (result->shortened_from > result->length) {
        fprintf(stream, ", down from %zu", result->shortened_from);
    }
    if (sequel->given) {
        fprintf(stream, ": %zu given and %zu more, ", sequel->first_move,
                result->length - sequel->first_move);
        if (sequel->optimal) {
            fputs("the fewest from there", stream);
        } else {
            fprintf(stream, "where at least %" PRIu32 " are needed", sequel->lower_bound);
        }
    }
}

static void show_optimum(FILE *stream, const se_result *best) {
    if (best->optimal) {
        fprintf(stream, "; the optimum is %zu", best->length);
    } else if (best->status == SE_STATUS_UNSOLVABLE) {
        fputs("; the puzzle has no solution", stream);
    } else {
        fprintf(stream, "; the optimum is at least %" PRIu32, best->lower_bound);
    }
}

static void show_reach(FILE *stream, const se_result *result) {
    static const char *const endings[] = {[SE_NOT_TO_GOAL] = "",
                                          [SE_ALL_POSITIONS] = " of the goal",
                                          [SE_REACHABLE_POSITIONS] =
                                              " of the goal, of those that the start can reach"};
    const se_census *census = &result->census;
    fprintf(stream, ": %" PRIu64 " position%s within %zu move%s%s", census->states,
            plural(census->states), census->layer_count - 1, plural(census->layer_count - 1),
            endings[se_census_coverage(result)]);
}

void show_wastes(FILE *stream, const se_report *report) {
    const se_grading *grading = report->grading;
    const char *word = report->result->words;
    size_t move = 0;
    for (size_t i = 0; i < grading->waste_count; i++) {
        const se_waste *waste = &grading->wastes[i];
        for (; move < waste->move; move++) {
            word += strcspn(word, " ") + 1;
        }
        fprintf(stream, "  move %zu (", move + 1);
        put_bytes(stream, word, strcspn(word, " "));
        if (waste->cost == SE_NEVER) {
            fputs(") leaves no way to the goal", stream);
        } else {
            fprintf(stream, ") wastes %" PRIu32, waste->cost);
        }
        if (se_better_move(grading, i) != NULL) {
            fputs("; ", stream);
            put_text(stream, se_better_move(grading, i));
            fputs(" is better", stream);
        }
        fputc('\n', stream);
    }
    if (!grading->is_complete) {
        fputs("  a limit ended the grading early; give a longer --time\n", stream);
    }
}

static void show_group(FILE *stream, const se_result *result) {
    const char *order = se_group_order(result);
    const char *positions = se_group_positions(result);
    if (order == NULL) {
        return;
    }
    fprintf(stream, "  the moves generate a group of order %s", order);
    if (positions != NULL && strcmp(positions, order) != 0) {
        fprintf(stream, "; with like pieces, that is %s position%s", positions,
                strcmp(positions, "1") == 0 ? "" : "s");
    }
    fputc('\n', stream);
}

void show_verdict(FILE *stream, const se_report *report) {
    const se_result *result = report->result;
    const se_census *census = &result->census;
    fputs(se_status_name(result->status), stream);
    if (result->status == SE_STATUS_SOLVED) {
        fprintf(stream, " in %zu move%s", result->length, plural(result->length));
        show_derivation(stream, result);
        if (result->optimal) {
            fputs(", proved shortest", stream);
        } else if (result->strategy != NULL && !result->sequel.given) {
            fprintf(stream, ", not proved shortest (at least %" PRIu32 ")", result->lower_bound);
        }
    } else if (result->status == SE_STATUS_EXPLORED) {
        show_reach(stream, result);
    } else if (result->status != SE_STATUS_VALID) {
        if (census->taken) {
            fprintf(stream, " (at least %" PRIu64 " positions)", census->states);
        } else if (result->status == SE_STATUS_UNKNOWN) {
            fprintf(stream, " (at least %" PRIu32 " moves)", result->lower_bound);
        }
        fputs(": ", stream);
        put_text(stream, result->reason.message);
    }
    if (se_solution_count(result) != NULL) {
        const bool is_one = strcmp(se_solution_count(result), "1") == 0;
        fprintf(stream, "; %s shortest solution%s", se_solution_count(result), is_one ? "" : "s");
    }
    if (report->grading != NULL) {
        show_optimum(stream, &report->grading->best);
    }
    show_expectation(stream, report);
    fputc('\n', stream);
    show_group(stream, result);
    const char *sentence = NULL;
    for (size_t i = 0; (sentence = se_record_assumed(report->record, i)) != NULL; i++) {
        fputs("  assumed: ", stream);
        put_text(stream, sentence);
        fputc('\n', stream);
    }
}

void show_heading(FILE *stream, const se_record *record, se_place place) {
    put_text(stream, record->file);
    fprintf(stream, ":%" PRIu32, place.line > 0 ? place.line : record->place.line);
    if (place.line > 0) {
        fprintf(stream, ":%" PRIu32, place.column);
    }
    fputs(": ", stream);
    if (record->name != NULL && record->name[0] != '\0') {
        put_text(stream, record->name);
        fputs(": ", stream);
    }
}
