/* The command render: draws a puzzle or its solution. */
#include "formats/commands/commands.h"
#include "formats/commands/input/single_puzzle.h"

static bool draw(const picture_sink *sink, se_scene_kind kind, const se_report *report,
                 se_error *error) {
    const se_status status = report->result->status;
    if (status == SE_STATUS_ERROR || status == SE_STATUS_ILLEGAL) {
        return sink->take(sink->context, report, NULL, error);
    }
    se_scene *scene = se_scene_new(report, kind, error);
    const bool is_drawn = scene != NULL && sink->take(sink->context, report, scene, error);
    se_scene_free(scene);
    return is_drawn;
}

static exit_code solve(se_engine *engine, const options *chosen, const single_puzzle *puzzle,
                       se_result *result) {
    const guards *guard = chosen->front->guards;
    const se_solve_options limits = se_limits_for(chosen, puzzle->record);
    guard->interrupt_on_signal(engine);
    se_solve(puzzle->game, &limits, result);
    guard->interrupt_on_signal(NULL);
    guard->erase_line(engine);
    if (result->status == SE_STATUS_SOLVED) {
        return EXIT_YES;
    }
    se_error report = result->reason;
    if (result->status != SE_STATUS_ERROR) {
        complain(&report, "%s, so only the start and the goal are drawn: %s",
                 se_status_name(result->status), result->reason.message);
    }
    se_put_record_error(chosen->front->errors, puzzle->record, &report);
    if (result->status == SE_STATUS_UNKNOWN) {
        return EXIT_UNDECIDED;
    }
    return result->status == SE_STATUS_ERROR ? EXIT_ERROR : EXIT_NO;
}

static exit_code render_puzzle(se_engine *engine, const options *chosen, const picture_sink *sink,
                               const single_puzzle *puzzle) {
    const se_scene_kind still = has_flag(chosen, FLAG_STEPS) ? SE_SCENE_SHEET : SE_SCENE_ENDS;
    const se_scene_kind kind = sink->is_film ? SE_SCENE_FILM : still;
    se_error error;
    if (puzzle->is_output) {
        return se_refuse(chosen, chosen->output,
                         "the picture would replace this input; give -o another name");
    }
    se_result result;
    const bool solves = has_flag(chosen, FLAG_SOLVE);
    exit_code code = solves ? solve(engine, chosen, puzzle, &result)
                            : se_replay_single_puzzle(puzzle, chosen, &result);
    size_t shown = 0;
    while (se_record_assumed(puzzle->record, shown) != NULL) {
        shown++;
    }
    (void)se_record_review(puzzle->record, puzzle->game, &result, 0);
    se_put_assumptions(chosen->front->errors, puzzle->record, shown);
    if (!solves && !puzzle->is_log && kind != SE_SCENE_ENDS) {
        se_put_note(chosen->front->errors, puzzle->record->file, SE_NOWHERE,
                    "it has no moves, so only the start and the goal are drawn; add --solve");
    }
    const se_report report = {.record = puzzle->record, .game = puzzle->game, .result = &result};
    if (!draw(sink, kind, &report, &error)) {
        code = refuse_with(chosen, chosen->output, &error);
    }
    se_result_clear(&result);
    return code;
}

exit_code se_render_puzzle(se_engine *engine, const options *chosen, const picture_sink *sink) {
    if (!has_flag(chosen, FLAG_SOLVE) && chosen->given & (TAKES(STRATEGY) | TAKES(TIME))) {
        return se_refuse(chosen, chosen->output,
                         "--strategy and --time are for solving; add --solve");
    }
    single_puzzle puzzle;
    exit_code code = EXIT_ERROR;
    if (se_open_single_puzzle(&puzzle, engine, chosen, NULL)) {
        code = render_puzzle(engine, chosen, sink, &puzzle);
    } else if (puzzle.error.message[0] != '\0') {
        const se_result failed = {.status = SE_STATUS_ERROR, .reason = puzzle.error};
        (void)sink->take(sink->context, &(se_report){.record = puzzle.record, .result = &failed},
                         NULL, &puzzle.error);
    }
    se_close_single_puzzle(&puzzle);
    return code;
}
