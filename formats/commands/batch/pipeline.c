#include "formats/commands/batch/pipeline.h"

#include "core/solve/attempt.h"
#include "formats/commands/input/open_game.h"
#include "formats/commands/options/filename.h"

#include <strings.h>

typedef struct pipeline_run {
    se_engine *engine;
    const options *chosen;
    pipeline steps;
    const report_sink *sink;
} pipeline_run;

/* Judges `expect` by the result and by the grading's search. Either may refute it, and one may give
 * the solution and the other the lower bound. */
static se_judgement judge(const se_report *report, bool needs_proof) {
    const se_expectation *expect = &report->record->expect;
    const se_result *result = report->result;
    const se_result *best = report->grading != NULL ? &report->grading->best : result;
    const se_judgement by_result = se_judge(expect, result);
    const se_judgement by_search = se_judge(expect, best);
    if (by_result == SE_REFUTED || by_search == SE_REFUTED) {
        return SE_REFUTED;
    }
    const bool is_proved = expect->length == SE_NEVER || best->lower_bound >= expect->length;
    return (by_result == SE_MET || by_search == SE_MET) && (is_proved || !needs_proof)
               ? SE_MET
               : SE_NOT_JUDGED;
}

static exit_code code_of(const se_report *report) {
    static const exit_code by_status[] = {
        [SE_STATUS_SOLVED] = EXIT_YES,        [SE_STATUS_VALID] = EXIT_YES,
        [SE_STATUS_UNSOLVABLE] = EXIT_NO,     [SE_STATUS_ILLEGAL] = EXIT_NO,
        [SE_STATUS_INCOMPLETE] = EXIT_NO,     [SE_STATUS_ERROR] = EXIT_ERROR,
        [SE_STATUS_UNKNOWN] = EXIT_UNDECIDED, [SE_STATUS_EXPLORED] = EXIT_YES};
    const exit_code code = by_status[report->result->status];
    if (report->judgement == SE_REFUTED) {
        return EXIT_NO;
    }
    if (report->grading != NULL) {
        return se_worse_exit_code(code, report->grading->is_complete ? EXIT_YES : EXIT_UNDECIDED);
    }
    if (report->judgement == SE_MET) {
        return EXIT_YES;
    }
    const bool left_open = report->record->expect.given && report->result->strategy != NULL;
    return code == EXIT_YES && left_open ? EXIT_UNDECIDED : code;
}

static bool write_all(const pipeline_run *self, const se_report *report, se_record *record,
                      size_t number, FILE *const streams[CHANNELS]) {
    if (self->sink->write(self->sink->context, report, record, number, streams)) {
        return true;
    }
    put_message(messages_in(self->chosen, streams), AN_ERROR, NULL,
                &(se_error){.message = "out of memory while writing a result"});
    return false;
}

/* The time limit that the engine will apply; 0 for none. Only `auto` has one by default. */
static double time_limit(const pipeline_run *self, const se_record *record) {
    if (self->steps.is_quick || self->steps.is_census) {
        return self->chosen->solve.seconds;
    }
    const se_solve_options limits = se_limits_for(self->chosen, record);
    if (asks_for_all_solutions(self->chosen)) {
        return limits.seconds;
    }
    const bool has_other_default = has_flag(self->chosen, FLAG_CHECKPOINT) ||
                                   self->engine->network || compares_searches(self->chosen) ||
                                   limits.reserved != NULL;
    const bool is_auto = limits.strategy.text != NULL
                             ? strcasecmp(limits.strategy.text, "auto") == 0
                             : !has_other_default;
    return limits.seconds <= 0 && is_auto ? SE_DEFAULT_SECONDS : limits.seconds;
}

static bool is_on_disk(const options *chosen, const se_record *record) {
    return !se_is_dash(record->file) && count_given_puzzles(chosen) == 0 && !chosen->front->feed;
}

static outcome handle_record(void *context, se_record *record, size_t number,
                             FILE *const streams[CHANNELS]) {
    pipeline_run *self = context;
    const pipeline *steps = &self->steps;
    const guards *guard = self->chosen->front->guards;
    const messages errors = messages_in(self->chosen, streams);
    se_result result = {.status = SE_STATUS_ERROR};
    se_grading grading;
    /* Before the first record there is no result to save, so Ctrl-C just exits. */
    guard->interrupt_on_signal(self->engine);
    const double seconds = time_limit(self, record);
    guard->begin_setup(seconds);
    const opened_puzzle puzzle = se_open_puzzle(self->engine, self->chosen, record,
                                                steps->ignores_goal, NULL, &result.reason);
    se_report report = {.record = record, .game = puzzle.game, .result = &result};
    record->expect.given &= !steps->is_census;
    guard->end_setup();
    guard->expect_work(seconds);
    if (puzzle.game != NULL &&
        (steps->is_quick ||
         guard->vet_game(self->engine, puzzle.game, number, steps->ignores_goal, &result.reason))) {
        /* Grading may follow, with a limit of its own. */
        guard->expect_work(steps->grade != NULL ? 2 * seconds : seconds);
        steps->examine(self->chosen, record, puzzle.game, &result);
        guard->vet_result(puzzle.game, &result);
    }
    if (result.status != SE_STATUS_ERROR &&
        !se_record_review(record, puzzle.game, &result, steps->review_flags)) {
        se_result_clear(&result);
        complain(&result.reason, "out of memory");
    }
    se_put_remarks(errors, record, puzzle.game);
    if (result.status == SE_STATUS_ERROR) {
        se_put_record_error(errors, record, &result.reason);
    } else if (steps->grade != NULL &&
               steps->grade(self->chosen, record, puzzle.game, &result, &grading)) {
        report.grading = &grading;
    }
    if (result.lacked_tables && !se_is_stopped(self->engine)) {
        se_put_note(errors, record->file, record->place,
                    "larger tables may prove the optimum; build them once with: "
                    "slidengine tables build %s",
                    is_on_disk(self->chosen, record) ? record->file : "FILE");
    }
    report.judgement = judge(&report, steps->needs_proof);
    outcome done = {.code = code_of(&report),
                    .status = result.status,
                    .is_refuted = report.judgement == SE_REFUTED,
                    .dropped_expect = puzzle.dropped_expect && !steps->is_census,
                    .lost_moves = record->moves.text != NULL && result.words == NULL,
                    .fingerprint = steps->finds_duplicates && puzzle.game != NULL
                                       ? se_fingerprint(&report)
                                       : 0};
    if (!write_all(self, &report, record, number, streams)) {
        done.code = EXIT_ERROR;
    }
    if (report.grading != NULL) {
        se_grading_clear(&grading);
    }
    se_result_clear(&result);
    se_game_free(puzzle.game);
    return done;
}

/* Every answer gets the optimum, even one that cannot be read. */
static outcome handle_answer(void *context, se_record *record, size_t number,
                             FILE *const streams[CHANNELS]) {
    pipeline_run *self = context;
    se_result result = {.status = SE_STATUS_ERROR};
    se_grading grading;
    se_report report = {.record = record, .result = &result, .grading = &grading};
    self->chosen->front->guards->expect_work(time_limit(self, record));
    if (record->error != NULL) {
        result.reason = *record->error;
    } else {
        report.game = self->steps.set_game;
        se_record_replay(record, report.game, &result);
    }
    if (result.status == SE_STATUS_ERROR) {
        se_put_record_error(messages_in(self->chosen, streams), record, &result.reason);
    }
    se_mark(self->steps.marker, result.words != NULL ? &result : NULL,
            has_flag(self->chosen, FLAG_GRADE), &grading);
    outcome done = {.code = code_of(&report), .status = result.status};
    if (!write_all(self, &report, record, number, streams)) {
        done.code = EXIT_ERROR;
    }
    se_grading_clear(&grading);
    se_result_clear(&result);
    return done;
}

exit_code se_run_pipeline(se_engine *engine, const options *chosen, pipeline steps,
                          const report_sink *sink) {
    pipeline_run self = {engine, chosen, steps, sink};
    se_error error;
    inputs source;
    batch records = {.source = &source,
                     .engine = engine,
                     .handle = steps.set_game != NULL ? handle_answer : handle_record,
                     .context = &self,
                     .is_quick = steps.is_quick};
    exit_code code = EXIT_ERROR;
    if (!(steps.set_game != NULL ? se_inputs_open_answers(&source, chosen, steps.set_game, &error)
                                 : se_inputs_open(&source, chosen, chosen->arguments,
                                                  chosen->argument_count, &error))) {
        refuse_with(chosen, NULL, &error);
    } else if (sink->open == NULL || sink->open(sink->context, &self.steps, &records)) {
        code = sink->close(sink->context, &records, se_run_batch(&records));
    }
    se_summary_clear(&records.counts);
    se_inputs_close(&source);
    return code;
}
