/* The command convert: rewrites puzzles and logs in another format, or some of them, or in order.
 */
#include "formats/commands/batch/sorter.h"
#include "formats/commands/commands.h"
#include "formats/commands/input/open_game.h"
#include "formats/commands/input/selection.h"
#include "formats/commands/packing.h"

#include <errno.h>
#include <string.h>

static se_game *restate(const conversion *self, se_record *record, se_game *game, se_error *error) {
    const char *goal = self->chosen->values[FLAG_RESTATE];
    if (game == NULL || goal == NULL) {
        return game;
    }
    se_game *restated = se_record_restate(self->engine, record, game, goal, error);
    se_game_free(game);
    return restated;
}

/* A log is replayed first, which puts its moves into the plugin's own notation. */
static bool write_puzzle(const conversion *self, se_record *record, const se_game *game,
                         FILE *const streams[CHANNELS], outcome *done, se_error *error) {
    const bool is_log = record->moves.text != NULL;
    const bool is_level = se_format_holds_solutions(self->format);
    se_result moves = {.status = SE_STATUS_VALID};
    if (is_log) {
        se_record_replay(record, game, &moves);
    }
    const bool loses_moves = is_level && moves.status == SE_STATUS_INCOMPLETE && moves.length > 0;
    se_error warning = moves.reason;
    if (is_level) {
        done->code = se_complete_level(record, game, &moves, &warning);
    }
    const se_report puzzle = {
        .record = record, .game = game, .result = is_log || is_level ? &moves : NULL};
    *error = warning;
    const bool is_written =
        moves.status != SE_STATUS_ERROR && done->code != EXIT_ERROR &&
        self->write(self->format, streams[TO_FILE], &puzzle, &done->lost, error);
    if (is_written && (moves.status == SE_STATUS_ILLEGAL || done->code != EXIT_YES)) {
        warning.place = is_level ? record->place : warning.place;
        put_message(messages_in(self->chosen, streams), A_WARNING, record->file, &warning);
    }
    done->lost |= is_written && loses_moves ? SE_PART_MOVES : 0U;
    se_result_clear(&moves);
    return is_written;
}

static outcome handle_record(void *context, se_record *record, size_t number,
                             FILE *const streams[CHANNELS]) {
    const conversion *self = context;
    const messages errors = messages_in(self->chosen, streams);
    se_result result = {.status = SE_STATUS_VALID};
    const opened_puzzle puzzle =
        se_open_puzzle(self->engine, self->chosen, record, false, &errors, &result.reason);
    se_game *game = restate(self, record, puzzle.game, &result.reason);
    outcome done = {.dropped_expect = puzzle.dropped_expect};
    if (game != NULL && number > 0 && has_flag(self->chosen, FLAG_JOIN) &&
        self->chosen->output == NULL && !se_format_holds_many(self->format)) {
        complain(&result.reason, "a %s file holds one puzzle; write each by itself",
                 se_format_name(self->format));
        se_game_free(game);
        game = NULL;
    }
    record->solve = se_limits_for(self->chosen, record);
    if ((self->report == NULL || self->reports_only_errors) && game != NULL) {
        se_put_assumptions(errors, record, 0);
    }
    if (game == NULL || !write_puzzle(self, record, game, streams, &done, &result.reason)) {
        result.status = SE_STATUS_ERROR;
        done.code = EXIT_ERROR;
        se_put_record_error(errors, record, &result.reason);
    }
    if (self->report != NULL && (result.status == SE_STATUS_ERROR || !self->reports_only_errors) &&
        !self->report(streams[TO_OUTPUT],
                      &(se_report){.record = record, .game = game, .result = &result})) {
        done.code = EXIT_ERROR;
    }
    done.status = result.status;
    se_game_free(game);
    return done;
}

bool se_rearranges(const options *chosen) {
    return (chosen->given & (TAKES_SELECTION | TAKES(SORT))) != 0;
}

static exit_code run_sorted(const options *chosen, batch *records) {
    text_sorter sorter = {records->keep, records->keeper, .quota.limit = records->source->memory};
    records->keep = se_sorter_keep;
    records->keeper = &sorter;
    exit_code code = se_run_batch(records);
    records->finished = records->finished && se_sorter_flush(&sorter, &code);
    const int failure = errno;
    if (sorter.quota.has_refused) {
        se_put_remark(chosen->front->errors,
                      "--sort holds all of the output in memory; give a larger --memory, or take "
                      "fewer puzzles with --length or --count");
    } else if (sorter.unmeasured > 0) {
        se_put_remark(chosen->front->errors,
                      "%zu with no known length come last; a convert --to pack finds lengths",
                      sorter.unmeasured);
    }
    records->keep = sorter.keep;
    records->keeper = sorter.keeper;
    se_sorter_clear(&sorter);
    errno = failure;
    return records->finished ? code : EXIT_ERROR;
}

exit_code se_convert_puzzles(conversion *self, batch *records) {
    const options *chosen = self->chosen;
    const bool selects = (chosen->given & TAKES_SELECTION) != 0;
    selection selected;
    se_error error;
    if (!se_selection_open(&selected, self->engine, records->source, &error)) {
        se_selection_close(&selected);
        self->is_refused = true;
        return refuse_with(chosen, NULL, &error);
    }
    records->engine = self->engine;
    records->handle = handle_record;
    records->context = self;
    records->is_quick = !se_format_holds_solutions(self->format) &&
                        strcmp(se_format_name(self->format), "scramble") != 0;
    records->select = selects ? se_selection_next : NULL;
    records->selector = selects ? &selected : NULL;
    exit_code code = chosen->given & (TAKES(SORT) | TAKES(GRADED)) ? run_sorted(chosen, records)
                                                                   : se_run_batch(records);
    if (records->finished && selects) {
        const exit_code verdict = se_selection_report(&selected);
        self->is_refused = verdict == EXIT_ERROR || selected.taken == 0;
        code = se_worse_exit_code(code, verdict);
    }
    records->selector = NULL;
    se_selection_close(&selected);
    return code;
}
