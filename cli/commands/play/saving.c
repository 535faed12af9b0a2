#include "cli/commands/play/saving.h"

#include "cli/output/contents.h"
#include "cli/output/output.h"
#include "cli/output/replace.h"
#include "cli/report/writers.h"
#include "formats/commands/options/filename.h"

#include <unistd.h>

static const char SAVED_ENDING[] = ".saved.yaml";

/* NULL without memory. */
static char *choose_log_path(const session *self) {
    const char *file = self->puzzle->record->file;
    if (self->chosen->output != NULL) {
        return strdup(self->chosen->output);
    }
    const char *ending = strstr(file, SAVED_ENDING);
    if (self->puzzle->is_log && !self->puzzle->has_others && ending != NULL &&
        strcmp(ending, SAVED_ENDING) == 0) {
        return strdup(file);
    }
    char board[BOARD_NAME_SIZE];
    const char *stem = se_base_name(se_name_for_output(self->chosen, file, board));
    char *path = NULL;
    for (unsigned number = 1; path == NULL || access(path, F_OK) == 0; number++) {
        se_message suffix = {0};
        if (number > 1) {
            se_say(&suffix, "-%u", number);
        }
        free(path);
        if (asprintf(&path, "%.*s%s%s", (int)(1 + strcspn(stem + 1, ".")), stem, suffix.text,
                     SAVED_ENDING) < 0) {
            return NULL;
        }
    }
    return path;
}

/* NULL without memory. */
static char *words_played(const session *self) {
    se_result result;
    se_play_result(self->play, &result);
    char *words =
        result.status != SE_STATUS_ERROR ? strdup(result.words != NULL ? result.words : "") : NULL;
    se_result_clear(&result);
    return words;
}

bool has_unsaved_moves(const session *self) {
    char *words = words_played(self);
    const bool differ =
        words == NULL || self->saved_words == NULL || strcmp(words, self->saved_words) != 0;
    free(words);
    return differ;
}

/* The name, meta and the like must match too. */
static bool is_same_puzzle(const session *self, const se_record *record, const se_game *game) {
    char *own = write_to_text(&(se_report){self->puzzle->record, .game = self->puzzle->game}, true);
    char *other = write_to_text(&(se_report){record, .game = game}, true);
    const bool is_same = own != NULL && other != NULL && strcmp(own, other) == 0;
    free(own);
    free(other);
    return is_same;
}

/* Whether the stream starts with a log of this puzzle whose moves this game has made too. */
static bool is_earlier_stage(const session *self, FILE *stream) {
    rewind(stream);
    se_error ignored;
    se_reader *reader = se_reader_new(stream, "", NULL);
    se_record *record = NULL;
    se_game *game = reader != NULL && se_reader_next(reader, &record) && record != NULL
                        ? se_record_game(self->engine, record, NULL, &ignored)
                        : NULL;
    bool is_stage =
        game != NULL && record->moves.text != NULL && is_same_puzzle(self, record, game);
    if (is_stage) {
        se_result earlier;
        se_record_replay(record, game, &earlier);
        const char *before = earlier.words != NULL ? earlier.words : "";
        char *words = words_played(self);
        is_stage = (earlier.status == SE_STATUS_SOLVED || earlier.status == SE_STATUS_INCOMPLETE) &&
                   words != NULL && strncmp(words, before, strlen(before)) == 0;
        free(words);
        se_result_clear(&earlier);
    }
    se_game_free(game);
    se_record_free(record);
    se_reader_free(reader);
    return is_stage;
}

/* What saving to `path` would lose, or NULL. */
static const char *find_loss(const session *self, const char *path) {
    const struct stat status = status_of(path);
    const bool is_own = is_unchanged(&self->own_log, &status);
    const bool is_forced = has_flag(self->chosen, FLAG_FORCE) && !self->puzzle->is_output;
    FILE *stream = is_replaced_by_writing(path) && !is_forced ? fopen(path, "re") : NULL;
    if (stream == NULL) {
        return NULL;
    }
    const contents held = contents_of(stream, is_own ? &self->chosen->reading : NULL,
                                      se_allowed_memory(self->chosen));
    const char *loss = NULL;
    if ((!held.is_foreign || held.is_too_large) && status.st_size > 0) {
        const bool is_this_game = held.puzzles == 1 && (is_own || is_earlier_stage(self, stream));
        loss = is_this_game ? lost_by_rewriting(&held) : "the game in it";
    }
    (void)fclose(stream);
    return loss;
}

bool begin_saving(session *self, se_error *error) {
    const char *path = self->chosen->output;
    self->own_log = status_of(self->puzzle->record->file);
    self->saved_words = words_played(self);
    if (path == NULL) {
        return true;
    }
    if (se_has_csv_extension(path)) {
        return complain(error, "CSV holds no boards or moves; name a .yaml or .json file");
    }
    /* Opening a FIFO and closing it would end its reader. */
    output trial = {.path = path};
    if (!S_ISFIFO(status_of(path).st_mode) && !output_open(&trial, error)) {
        return false;
    }
    output_abandon(&trial);
    return true;
}

void end_saving(session *self) {
    free(self->log_path);
    free(self->saved_words);
}

static bool write_log(const session *self, se_error *error) {
    output log = {.path = self->log_path, .chosen = self->chosen, .is_costly = true};
    if (!output_open(&log, error)) {
        return false;
    }
    se_result result;
    se_play_result(self->play, &result);
    const se_report report = {
        .record = self->puzzle->record, .game = self->puzzle->game, .result = &result};
    const bool is_json = se_has_json_extension(self->log_path);
    const bool is_worded =
        result.status != SE_STATUS_ERROR &&
        ((is_json ? se_write_json : se_write_yaml)(log.stream, &report) || ferror(log.stream));
    se_result_clear(&result);
    if (!is_worded) {
        output_abandon(&log);
        return complain(error, "out of memory");
    }
    output_count(&log, NULL, true);
    return output_close(&log, EXIT_YES, error) == EXIT_YES;
}

bool save_session(session *self, se_message *report) {
    se_error error;
    self->log_path = self->log_path != NULL ? self->log_path : choose_log_path(self);
    const char *loss = self->log_path != NULL ? find_loss(self, self->log_path) : NULL;
    if (loss != NULL && !has_unsaved_moves(self)) {
        se_say(report, "%s is left as it was, since there is no new move", self->log_path);
        return true;
    }
    se_message aside = {0};
    if (loss != NULL) {
        se_say(&aside, ", since %s would lose %s%s", self->log_path, loss,
               self->chosen->output != NULL && !self->puzzle->is_output ? "; --force allows that"
                                                                        : "");
        char *spare = spare_path(self->log_path);
        free(self->log_path);
        self->log_path = spare;
        self->is_diverted = true;
    }
    if (self->log_path == NULL) {
        return se_say(report, "out of memory");
    }
    if (!write_log(self, &error)) {
        return se_say(report, "%s: %s", self->log_path, error.message);
    }
    self->own_log = status_of(self->log_path);
    free(self->saved_words);
    self->saved_words = words_played(self);
    se_say(report, "saved as %s%s", self->log_path, aside.text);
    return true;
}
