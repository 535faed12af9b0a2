/* The command explore: counts the reachable positions by distance. */
#include "formats/commands/commands.h"

#include <stdlib.h>

static void explore(const options *chosen, const se_record *record, const se_game *game,
                    se_result *result) {
    const uint64_t depth = chosen->numbers[FLAG_DEPTH];
    const se_search_options search = {.size = sizeof search,
                                      .most_depth = depth < SE_NEVER ? (se_distance)depth : 0};
    se_solve_options limits = chosen->solve;
    limits.reserved = &search;
    (void)record;
    (has_flag(chosen, FLAG_HARDEST) ? se_explore_hardest : se_explore)(
        game, &limits, chosen->output != NULL ? SIZE_MAX : SE_MOST_FARTHEST_REPORTED, result);
}

static bool write_farthest(FILE *log, report_writer *write, se_record *record, const se_game *game,
                           const se_result *result) {
    const se_census *census = &result->census;
    const bool is_to_goal = se_census_coverage(result) != SE_NOT_TO_GOAL;
    const char *title = record->name;
    bool written = true;
    for (size_t i = 0; written && i < census->farthest_count; i++) {
        se_error error;
        char *name = NULL;
        se_game *farthest =
            (is_to_goal ? se_hardest_game : se_farthest_game)(game, census, i, &error);
        written = farthest != NULL &&
                  asprintf(&name, "%s%s%s %zu of %zu", title != NULL ? title : "",
                           title != NULL ? ", " : "", is_to_goal ? "hardest" : "farthest", i + 1,
                           census->farthest_count) >= 0;
        if (written) {
            const bool holds = is_to_goal ? se_hardest_length_holds(game, census, farthest)
                                          : se_farthest_length_holds(farthest);
            record->name = name;
            record->expect = (se_expectation){
                true, SE_STATUS_SOLVED, holds ? (se_distance)census->layer_count - 1 : SE_NEVER};
            written = write(log, &(se_report){.record = record, .game = farthest});
            free(name);
        }
        se_game_free(farthest);
    }
    record->name = title;
    return written;
}

exit_code se_explore_puzzles(se_engine *engine, const options *chosen, const report_sink *sink) {
    if (has_flag(chosen, FLAG_GOAL) && !has_flag(chosen, FLAG_HARDEST)) {
        return se_refuse(chosen, NULL, "--goal goes with --hardest; add that, or drop it");
    }
    const pipeline steps = {.examine = explore,
                            .log = write_farthest,
                            .in_full = true,
                            .is_census = true,
                            .ignores_goal = !has_flag(chosen, FLAG_HARDEST)};
    return se_run_pipeline(engine, chosen, steps, sink);
}
