#include "cli/output/output.h"

#include "cli/output/contents.h"
#include "cli/output/log_entries.h"
#include "cli/output/replace.h"
#include "cli/system/descriptors.h"
#include "cli/system/results.h"
#include "core/base/links.h"
#include "formats/commands/options/filename.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail_to_write(se_error *error) {
    return complain(error, "cannot write it: %s", strerror(errno));
}

bool is_replaced_by_writing(const char *path) {
    const struct stat status = status_of(path);
    return descriptor_named(path) < 0 && (status.st_mode == 0 || S_ISREG(status.st_mode));
}

char *spare_path(const char *path) {
    const char *dot = strrchr(se_base_name(path), '.');
    const char *ending = dot != NULL && dot != se_base_name(path) ? dot : path + strlen(path);
    char *spare = NULL;
    struct stat status;
    for (unsigned number = 1; spare == NULL || lstat(spare, &status) == 0; number++) {
        free(spare);
        if (asprintf(&spare, "%.*s.new%s%.0u%s", (int)(ending - path), path, number > 1 ? "-" : "",
                     number > 1 ? number : 0, ending) < 0) {
            return NULL;
        }
    }
    return spare;
}

void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        (void)mkdir(path, 0777);
    }
}

static bool check_input(output *self, se_error *error) {
    const bool is_forced = has_flag(self->chosen, FLAG_FORCE);
    FILE *file = is_forced && is_replaced_by_writing(self->path) ? fopen(self->path, "re") : NULL;
    contents held = {0};
    if (file != NULL) {
        held = contents_of(file, &self->source->chosen->reading, self->source->memory);
        (void)fclose(file);
    }
    /* An earlier report, which the walk of a folder finds and skips. */
    if (held.is_foreign && self->source->has_folder && self->is_csv) {
        return true;
    }
    const bool holds_all = self->holds_inputs && self->chosen->shard_count <= 1;
    if (file == NULL || !holds_all) {
        return complain(error, "the output would replace this input%s; give -o another name%s",
                        holds_all ? "" : ", and lose its puzzles",
                        holds_all && !is_forced ? ", or --force" : "");
    }
    self->is_input = true;
    self->owed = held.puzzles;
    self->lost = lost_by_rewriting(&held);
    const bool may_come_out_the_same = !self->is_costly && held.broken == 0;
    return self->lost == NULL || may_come_out_the_same ||
           complain(error, "it is left as it was, since %s would be lost; give -o another name",
                    self->lost);
}

/* A file that may not be written is not replaced either. */
static bool open_file(output *self, se_error *error) {
    char folder[PATH_MAX];
    if (!se_follow_links(self->path, self->target)) {
        return fail_to_write(error);
    }
    const int file = open(self->target, O_WRONLY | O_CLOEXEC);
    self->lock = file >= 0 ? fdopen(file, "w") : NULL;
    if (file < 0 && (errno != ENOENT || access(se_folder_of(self->target, folder), W_OK) != 0)) {
        return fail_to_write(error);
    }
    if (file >= 0 && !claim_file(file)) {
        return complain(error, "another run is writing this file; give each run its own");
    }
    remove_stale_draft(self->target);
    return (self->stream = open_spool(self->target)) != NULL || fail_to_write(error);
}

bool output_open(output *self, se_error *error) {
    self->earlier = status_of(self->path);
    if (self->source != NULL && (self->is_input || se_inputs_include(self->source, self->path)) &&
        !check_input(self, error)) {
        return false;
    }
    const int descriptor = descriptor_named(self->path);
    if (descriptor != STDOUT_FILENO) {
        discard_closed_output();
    }
    if (descriptor >= 0) {
        self->stream = open_descriptor(descriptor);
    } else if (!is_replaced_by_writing(self->path)) {
        self->stream = fopen(self->path, "we");
    } else if (!open_file(self, error)) {
        output_abandon(self);
        return false;
    }
    return self->stream != NULL || fail_to_write(error);
}

static bool is_argument(const options *chosen, const char *file) {
    for (size_t i = 0; i < chosen->argument_count; i++) {
        if (strcmp(chosen->arguments[i], file) == 0) {
            return true;
        }
    }
    return false;
}

void output_count(output *self, const se_record *record, bool is_held) {
    self->added += is_held;
    if (record == NULL) {
        return;
    }
    if (self->last_file == NULL || strcmp(self->last_file, record->file) != 0) {
        const char *file = se_is_dash(record->file) ? "/dev/stdin" : record->file;
        const struct stat status = self->is_input ? status_of(file) : (struct stat){0};
        free(self->last_file);
        self->last_file = strdup(record->file);
        self->last_file_is_target = self->is_input && se_is_same_file(&status, &self->earlier);
        self->is_partial |= self->last_file_is_barren;
        self->last_file_is_barren = true;
    }
    self->last_file_is_barren &= !is_held;
    self->owed -= self->last_file_is_target && is_held && self->owed > 0;
    self->loses_a_part |= self->last_file_is_target && !is_held;
    /* Only the record that stands for a file that could not be opened has no place. */
    self->lacks_an_input |=
        !is_held && record->place.line == 0 && is_argument(self->chosen, record->file);
}

/* Why the earlier output must stay, or NULL. `earlier` is NULL if it cannot be read. */
static const char *reason_to_keep(const output *self, FILE *earlier) {
    if (earlier != NULL && holds_no_answer(earlier)) {
        return NULL;
    }
    if (self->is_interrupted) {
        return "this run was interrupted";
    }
    if (self->added == 0) {
        return "there is nothing to put in its place";
    }
    if (self->lacks_an_input) {
        return "an input could not be read";
    }
    const size_t memory = se_allowed_memory(self->chosen);
    const size_t held = earlier != NULL ? count_puzzles(earlier, self->is_csv, memory) : SIZE_MAX;
    return held == SIZE_MAX ? "it may hold more puzzles than this run could give"
           : held > count_puzzles(self->stream, self->is_csv, memory)
               ? "it holds more puzzles than this run could give"
               : NULL;
}

static bool has_same_bytes(const output *self) {
    FILE *earlier = fopen(self->target, "re");
    if (earlier == NULL) {
        return false;
    }
    rewind(self->stream);
    for (int byte = getc(earlier); byte == getc(self->stream) && byte != EOF;) {
        byte = getc(earlier);
    }
    const bool is_same = feof(earlier) && feof(self->stream);
    (void)fclose(earlier);
    return is_same;
}

/* What replacing an input would lose, or NULL. */
static const char *find_loss(const output *self) {
    const char *lost = self->lost != NULL                       ? self->lost
                       : self->owed > 0 || self->is_interrupted ? "some of its puzzles"
                       : self->loses_a_part                     ? "a part of a record"
                                                                : NULL;
    return lost == NULL || has_same_bytes(self) ? NULL : lost;
}

static const char *find_objection(const output *self) {
    if (self->is_unnamed && self->earlier.st_size > 0 && !has_flag(self->chosen, FLAG_FORCE) &&
        !has_same_bytes(self)) {
        return "it holds something else, and --force is not given";
    }
    const bool is_whole = self->added > 0 && !self->is_interrupted && !self->is_partial &&
                          !self->last_file_is_barren && !self->lacks_an_input;
    if (is_whole || self->earlier.st_size == 0) {
        return NULL;
    }
    FILE *earlier = fopen(self->target, "re");
    const char *reason = reason_to_keep(self, earlier);
    if (earlier != NULL) {
        (void)fclose(earlier);
    }
    return reason;
}

static void save_beside(const output *self, const char *objection, se_error *error) {
    const bool is_worth_it = self->is_costly && self->added > 0 && !holds_no_answer(self->stream);
    char *spare = is_worth_it ? spare_path(self->path) : NULL;
    const bool is_saved = spare != NULL && replace_file(spare, &(struct stat){0}, self->stream);
    complain(error, "it is left as it was, since %s; %s%.400s", objection,
             is_saved ? "the new output is in " : "remove it, or give -o another name",
             is_saved ? spare : "");
    if (!is_saved && self->is_input) {
        complain(error, "it is left as it was, since %s; give -o another name", objection);
    }
    free(spare);
}

static exit_code commit(output *self, exit_code code, se_error *error) {
    if (fflush(self->stream) != 0 || ferror(self->stream)) {
        fail_to_write(error);
        return EXIT_ERROR;
    }
    if (self->target[0] == '\0') {
        return code;
    }
    char loss[SE_MESSAGE_SIZE];
    const char *objection = self->is_input ? find_loss(self) : find_objection(self);
    if (objection != NULL && self->is_input) {
        (void)snprintf(loss, sizeof loss, "%s would be lost", objection);
        objection = loss;
    }
    if (objection != NULL) {
        save_beside(self, objection, error);
        const bool met_limit = code == EXIT_UNDECIDED || self->is_interrupted;
        return self->is_input || code == EXIT_ERROR || !met_limit ? EXIT_ERROR
               : code == EXIT_NO                                  ? EXIT_NO
                                                                  : EXIT_UNDECIDED;
    }
    if (replace_file(self->target, &self->earlier, self->stream)) {
        return code;
    }
    if (errno == ESTALE) {
        save_beside(self, "something else wrote it during this run", error);
    } else {
        fail_to_write(error);
    }
    return EXIT_ERROR;
}

exit_code output_close(output *self, exit_code code, se_error *error) {
    *error = (se_error){0};
    code = commit(self, code, error);
    clearerr(self->stream);
    output_abandon(self);
    return code;
}

void output_abandon(output *self) {
    if (self->stream != NULL && self->stream != results) {
        (void)fclose(self->stream);
    }
    if (self->lock != NULL) {
        (void)fclose(self->lock);
    }
    free(self->last_file);
    self->stream = self->lock = NULL;
    self->last_file = NULL;
}
