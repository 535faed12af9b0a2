/* The command convert: rewrites puzzles and logs in another format. */
#include "formats/commands/commands.h"
#include "formats/commands/input/open_game.h"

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
static bool write_puzzle(const conversion *self, const se_record *record, const se_game *game,
                         FILE *const streams[CHANNELS], unsigned *lost, se_error *error) {
    const bool is_log = record->moves.text != NULL;
    se_result replayed = {.status = SE_STATUS_VALID};
    if (is_log) {
        se_record_replay(record, game, &replayed);
    }
    const se_report puzzle = {.record = record, .game = game, .result = is_log ? &replayed : NULL};
    *error = replayed.reason;
    const bool is_written = replayed.status != SE_STATUS_ERROR &&
                            self->write(self->format, streams[TO_FILE], &puzzle, lost, error);
    if (is_written && replayed.status == SE_STATUS_ILLEGAL) {
        put_message(messages_in(self->chosen, streams), A_WARNING, record->file, &replayed.reason);
    }
    se_result_clear(&replayed);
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
    (void)number;
    record->solve = se_limits_for(self->chosen, record);
    if ((self->report == NULL || self->reports_only_errors) && game != NULL) {
        se_put_assumptions(errors, record, 0);
    }
    if (game == NULL || !write_puzzle(self, record, game, streams, &done.lost, &result.reason)) {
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

batch se_conversion_batch(conversion *self, inputs *source) {
    return (batch){.source = source,
                   .engine = self->engine,
                   .handle = handle_record,
                   .context = self,
                   .is_quick = strcmp(se_format_name(self->format), "scramble") != 0};
}
