/* The command validate: checks puzzles, replays and grades logs, and marks answers. */
#include "core/solve/attempt.h"
#include "formats/commands/commands.h"
#include "formats/commands/input/single_puzzle.h"

static bool searches(const options *chosen) {
    return has_flag(chosen, FLAG_SOLVE) || has_flag(chosen, FLAG_GRADE);
}

static void check(const options *chosen, const se_record *record, const se_game *game,
                  se_result *result) {
    if (record->moves.text != NULL) {
        se_record_replay(record, game, result);
    } else if (searches(chosen)) {
        const se_solve_options limits = se_limits_for(chosen, record);
        se_solve(game, &limits, result);
    } else {
        se_check(game, result);
    }
}

/* A log's result comes from replaying it; what a search finds goes into the grading. */
static bool grade(const options *chosen, const se_record *record, const se_game *game,
                  const se_result *result, se_grading *grading) {
    const bool grades_moves = has_flag(chosen, FLAG_GRADE);
    if (record->moves.text == NULL || (!grades_moves && !record->expect.given)) {
        return false;
    }
    const se_solve_options limits = se_limits_for(chosen, record);
    se_grade(game, grades_moves ? result : NULL, &limits, grading);
    return true;
}

static exit_code mark_answers(se_engine *engine, const options *chosen, const single_puzzle *set,
                              const report_sink *sink) {
    const guards *guard = chosen->front->guards;
    const char *file = set->record->file;
    const se_solve_options limits = se_limits_for(chosen, set->record);
    se_error error;
    guard->expect_work(limits.seconds > 0 ? limits.seconds : SE_DEFAULT_SECONDS);
    if (!guard->vet_game(engine, set->game, 0, false, &error)) {
        return refuse_with(chosen, file, &error);
    }
    se_marker *marker = se_marker_new(set->game, &limits);
    if (marker == NULL) {
        return se_refuse(chosen, NULL, "out of memory");
    }
    const se_result *best = se_marker_best(marker);
    if (best->status == SE_STATUS_UNKNOWN || best->status == SE_STATUS_UNSOLVABLE) {
        se_put_note(chosen->front->errors, file, set->record->place, "%s: %s",
                    best->status == SE_STATUS_UNKNOWN ? "the optimum is unknown"
                                                      : "the puzzle has no solution",
                    best->reason.message);
    }
    guard->interrupt_on_signal(engine);
    const pipeline steps = {
        .in_full = has_flag(chosen, FLAG_STEPS), .set_game = set->game, .marker = marker};
    const exit_code code = best->status == SE_STATUS_ERROR
                               ? refuse_with(chosen, file, &best->reason)
                               : se_run_pipeline(engine, chosen, steps, sink);
    guard->interrupt_on_signal(NULL);
    se_marker_free(marker);
    return code;
}

static exit_code mark_against(se_engine *engine, const options *chosen, const report_sink *sink) {
    if (chosen->given & (TAKES(SOLVE) | TAKES(STRATEGY))) {
        return se_refuse(
            chosen, NULL,
            "--against never solves for an answer, and finds the optimum by the strategy "
            "optimal; drop --solve and --strategy");
    }
    if (chosen->argument_count + count_given_puzzles(chosen) == 0 && chosen->front->feed == NULL) {
        return se_refuse(chosen, NULL, "no answer is given; name a file or a folder of them");
    }
    const given_file *file = &chosen->files[FLAG_AGAINST];
    single_puzzle set;
    const exit_code code =
        se_open_single_puzzle(&set, engine, chosen, file)
            ? mark_answers(engine, chosen, &set, sink)
            : se_refuse(chosen, file->path, "without this puzzle, no answer can be marked");
    se_close_single_puzzle(&set);
    return code;
}

exit_code se_validate_puzzles(se_engine *engine, const options *chosen, const report_sink *sink) {
    if (has_flag(chosen, FLAG_AGAINST)) {
        return mark_against(engine, chosen, sink);
    }
    if (has_flag(chosen, FLAG_PICK)) {
        return se_refuse(chosen, NULL, "--pick goes with --against; add that, or drop it");
    }
    if (!searches(chosen) && chosen->given & (TAKES(STRATEGY) | TAKES(TIME))) {
        return se_refuse(chosen, NULL,
                         "--strategy and --time go with --solve or --grade; add one, or drop them");
    }
    const pipeline steps = {.examine = check,
                            .grade = searches(chosen) ? grade : NULL,
                            .in_full = has_flag(chosen, FLAG_STEPS),
                            .needs_proof = true,
                            .is_quick = !searches(chosen),
                            .finds_duplicates = true,
                            .review_flags = SE_REVIEW_AS_ANSWER};
    return se_run_pipeline(engine, chosen, steps, sink);
}
