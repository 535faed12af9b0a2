#include "formats/commands/input/inputs.h"

#include "core/base/machine.h"
#include "core/base/vector.h"
#include "formats/commands/options/filename.h"
#include "formats/common/state.h"
#include "formats/record/record.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool add_file(inputs *self, const char *path, bool is_optional) {
    if (!se_reserve(&self->files, &self->capacity, self->count + 1, sizeof *self->files)) {
        return false;
    }
    self->files[self->count] = (input_file){.path = strdup(path), .is_optional = is_optional};
    return self->files[self->count++].path != NULL;
}

static bool add_folder(inputs *self, const char *folder);

static bool is_set_puzzle(const inputs *self, const struct stat *status) {
    struct stat set;
    return stat(self->chosen->files[FLAG_AGAINST].path, &set) == 0 &&
           set.st_dev == status->st_dev && set.st_ino == status->st_ino;
}

/* Any file may be an answer, but for the puzzle's own. */
static bool add_answer(inputs *self, const char *path) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        self->skipped_files++;
        return true;
    }
    return (exists && is_set_puzzle(self, &status)) || add_file(self, path, false);
}

/* Skips hidden names; links to folders, which could form a cycle; and documents and source code,
 * which often quote a puzzle. */
static bool add_entry(inputs *self, const char *folder, const char *name) {
    static const char *const others[] = {".md", ".rst",  ".html", ".svg", ".c",    ".h", ".cpp",
                                         ".py", ".java", ".js",   ".sh",  ".part", NULL};
    char *path = NULL;
    struct stat status;
    if (name[0] == '.' || (self->set_game != NULL && strcmp(name, "__MACOSX") == 0)) {
        return true;
    }
    if (asprintf(&path, "%s%s%s", folder, se_separator_after(folder), name) < 0) {
        return false;
    }
    bool added = true;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        const size_t before = self->count;
        added = add_folder(self, path) &&
                (self->set_game == NULL || self->count > before || add_file(self, path, false));
    } else if (self->set_game != NULL) {
        added = add_answer(self, path);
    } else if (se_has_extension(name, others) ||
               (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        self->skipped_files++;
    } else {
        added = add_file(self, path, !se_has_yaml_extension(name) && !se_has_json_extension(name));
    }
    free(path);
    return added;
}

/* A folder that cannot be listed is added as a file, so that its error comes in input order. */
static bool add_folder(inputs *self, const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, versionsort);
    bool added = count >= 0 || add_file(self, folder, false);
    for (int i = 0; i < count; i++) {
        added = added && add_entry(self, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
    return added;
}

static bool add_given(inputs *self, given_file given) {
    const size_t before = self->count;
    const bool is_walked = given.text == NULL && se_is_folder(given.path);
    self->has_folder |= is_walked;
    if ((is_walked && !add_folder(self, given.path)) ||
        (self->count == before && !add_file(self, given.path, false))) {
        return false;
    }
    if (given.text != NULL) {
        self->files[before].text = given.text;
        self->files[before].is_json = given.is_json;
        self->files[before].refusal = given.refusal;
    }
    return true;
}

static bool add_boards(inputs *self) {
    const options *chosen = self->chosen;
    bool added = true;
    for (size_t i = 0; added && i < chosen->board_count; i++) {
        char name[INPUT_NAME_SIZE] = "<board>";
        if (chosen->board_count > 1) {
            (void)snprintf(name, sizeof name, "<board %zu>", i + 1);
        }
        added = add_given(self, (given_file){name, .text = chosen->boards[i]});
    }
    return added;
}

const char *se_input_name(const inputs *self, size_t file, char name[INPUT_NAME_SIZE]) {
    if (file < self->count) {
        return self->files[file].path;
    }
    (void)snprintf(name, INPUT_NAME_SIZE, "<puzzle %zu>",
                   self->chosen->puzzle_count + file - self->count + 1);
    return name;
}

const char *se_name_for_output(const options *chosen, const char *file,
                               char name[BOARD_NAME_SIZE]) {
    uint32_t number = 0;
    if (chosen->board_count == 0 || strncmp(file, "<board", strlen("<board")) != 0) {
        return file;
    }
    (void)se_read_number(file + strlen("<board "), &number);
    (void)snprintf(name, BOARD_NAME_SIZE, number > 0 ? "board-%u" : "board", number);
    return name;
}

static int compare_identities(const void *left, const void *right) {
    const file_identity *a = left;
    const file_identity *b = right;
    return a->device != b->device ? (a->device > b->device) - (a->device < b->device)
                                  : (a->inode > b->inode) - (a->inode < b->inode);
}

static bool identify(inputs *self) {
    self->identities = calloc(self->count + 1, sizeof *self->identities);
    if (self->identities == NULL) {
        return false;
    }
    for (size_t i = 0; i < self->count; i++) {
        const char *path = self->files[i].path;
        struct stat status;
        if (self->files[i].text == NULL &&
            (se_is_dash(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0 &&
            S_ISREG(status.st_mode)) {
            self->identities[self->identity_count++] =
                (file_identity){status.st_dev, status.st_ino};
        }
    }
    qsort(self->identities, self->identity_count, sizeof *self->identities, compare_identities);
    return true;
}

size_t se_allowed_memory(const options *chosen) {
    const size_t memory = chosen->solve.memory > 0 ? chosen->solve.memory : chosen->front->memory;
    return memory > 0 ? memory : se_measure_machine().memory / 2;
}

static bool add_paths(inputs *self, char *const *paths, size_t count, se_error *error) {
    const options *chosen = self->chosen;
    self->memory = se_allowed_memory(chosen);
    self->is_fed = chosen->front->feed != NULL;
    if (count + count_given_puzzles(chosen) == 0 && !self->is_fed) {
        return complain(
            error,
            "no puzzle file is given; name one, or - for standard input, or give --board TEXT");
    }
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        added = add_given(self, (given_file){.path = paths[i]});
    }
    added = added && add_boards(self);
    for (size_t i = 0; added && i < chosen->puzzle_count; i++) {
        added = add_given(self, chosen->puzzles[i]);
    }
    return (added && identify(self)) || se_fail_memory(error);
}

bool se_inputs_open_one(inputs *self, const options *chosen, given_file file, se_error *error) {
    *self = (inputs){.chosen = chosen, .memory = se_allowed_memory(chosen)};
    return (add_given(self, file) && identify(self)) || se_fail_memory(error);
}

bool se_inputs_open(inputs *self, const options *chosen, char *const *paths, size_t count,
                    se_error *error) {
    *self = (inputs){.chosen = chosen, .shard = chosen->shard, .shard_count = chosen->shard_count};
    return add_paths(self, paths, count, error);
}

bool se_inputs_open_answers(inputs *self, const options *chosen, const se_game *set_game,
                            se_error *error) {
    *self = (inputs){.chosen = chosen, .set_game = set_game};
    return add_paths(self, chosen->arguments, chosen->argument_count, error);
}

/* Returns the file's reader, if any, for the caller to free. */
static se_reader *leave_file(inputs *self) {
    se_reader *reader = self->reader;
    if (self->reader != NULL && se_reader_last_note(self->reader) != NULL) {
        const se_error *note = se_reader_last_note(self->reader);
        se_put_note(self->chosen->front->errors, self->current.path, note->place, "%s",
                    note->message);
    }
    self->skipped_lines += self->reader != NULL ? se_reader_skipped(self->reader) : 0;
    if (self->stream != NULL && self->stream != stdin) {
        (void)fclose(self->stream);
    }
    self->reader = NULL;
    self->stream = NULL;
    self->is_pipe = false;
    return reader;
}

static void close_file(inputs *self) {
    se_reader_free(leave_file(self));
}

static void free_fed(inputs *self) {
    if (self->fed != NULL) {
        se_inputs_close(self->fed);
    }
    free(self->fed);
    self->fed = NULL;
}

void se_inputs_close(inputs *self) {
    close_file(self);
    se_record_free(self->waiting);
    free_fed(self);
    for (size_t i = 0; i < self->count; i++) {
        free(self->files[i].path);
    }
    free(self->files);
    free(self->identities);
}

bool se_inputs_include(const inputs *self, const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           bsearch(&(file_identity){status.st_dev, status.st_ino}, self->identities,
                   self->identity_count, sizeof *self->identities, compare_identities) != NULL;
}

/* Either starts a reader or gives the file's one record: an answer, or one with an error. */
static bool open_file(inputs *self, const input_file *file, se_record **record) {
    const options *chosen = self->chosen;
    const char *path = file->path;
    char message[SE_MESSAGE_SIZE] = "this folder holds no puzzle file";
    struct stat status = {.st_mode = S_IFREG};
    se_read_options reading = chosen->reading;
    if (file->refusal != NULL) {
        *record = se_record_failed(path, file->refusal);
        return *record != NULL;
    }
    if (file->is_json) {
        reading.format = se_format_named("json", &(se_error){0});
    }
    if (file->text != NULL) {
        self->stream = fmemopen((void *)file->text, strlen(file->text), "r");
    } else {
        self->stream = chosen->front->open_input(path);
    }
    if (self->stream == NULL || (file->text == NULL && fstat(fileno(self->stream), &status) != 0)) {
        (void)snprintf(message, sizeof message, "cannot open it: %s", strerror(errno));
    } else if (self->set_game != NULL) {
        *record = S_ISDIR(status.st_mode)
                      ? se_record_failed(path, "this folder holds no answer")
                      : se_read_answer(self->set_game, self->stream, path, &reading);
        return *record != NULL;
    } else if (!S_ISDIR(status.st_mode)) {
        self->is_pipe = !S_ISREG(status.st_mode);
        self->reader = se_reader_new(self->stream, path, &reading);
        if (self->reader != NULL) {
            se_reader_set_memory(self->reader, self->memory);
            se_reader_set_rules(self->reader, chosen->rules, chosen->rule_count);
            se_reader_set_plugin(self->reader, chosen->values[FLAG_PUZZLE]);
            (void)se_reader_set_legend(self->reader, chosen->values[FLAG_LEGEND], &(se_error){0});
        }
        return self->reader != NULL;
    }
    *record = se_record_failed(path, message);
    return *record != NULL;
}

static void skip_file(inputs *self, se_record **record) {
    se_put_note(self->chosen->front->errors, (*record)->file, SE_NOWHERE,
                "this file is in no known format, and is skipped");
    se_record_free(*record);
    *record = NULL;
    se_reader_free(self->reader);
    self->reader = NULL;
    self->skipped_files++;
}

void se_inputs_count(inputs *self, size_t file, const se_record *record, bool has_failed) {
    enum { MOST_FAILURES = 100000, MOST_FAILED_BYTES = 1 << 30 };
    if (!has_failed || file != self->failing_file) {
        self->failing_file = file;
        self->failures = self->failed_bytes = 0;
    }
    if (has_failed) {
        self->failed_bytes += ((const se_stored_record *)record)->arena.size;
        if (++self->failures > MOST_FAILURES || self->failed_bytes > MOST_FAILED_BYTES) {
            atomic_store(&self->refused_file, file + 1);
        }
    }
}

/* False after the last, or without memory. */
static bool take_fed(inputs *self) {
    given_file given = {0};
    free_fed(self);
    self->is_fed = self->is_fed && self->chosen->front->feed(self->chosen, &given);
    if (self->is_fed && (self->fed = malloc(sizeof *self->fed)) != NULL) {
        *self->fed = (inputs){.chosen = self->chosen, .set_game = self->set_game};
        if (add_given(self->fed, given)) {
            return true;
        }
    }
    if (self->is_fed) {
        se_refuse(self->chosen, NULL, "out of memory");
        free_fed(self);
    }
    return self->is_fed = false;
}

/* Makes the next file the current one. False after the last. */
static bool advance(inputs *self) {
    if (self->next < self->count) {
        self->current = self->files[self->next++];
        return true;
    }
    if ((self->fed == NULL || self->fed->next == self->fed->count) && !take_fed(self)) {
        return false;
    }
    self->current = self->fed->files[self->fed->next++];
    self->next++;
    return true;
}

/* `*record` is NULL, or a definition that is dropped if the next file has its scrambles. False
 * after the last file. */
static bool open_next_file(inputs *self, se_record **record, bool *has_memory) {
    se_reader *previous = leave_file(self);
    const bool has_file = advance(self);
    *has_memory = !has_file || open_file(self, &self->current, &self->waiting);
    if (!*has_memory ||
        (previous != NULL && self->reader != NULL && se_reader_follow(self->reader, previous))) {
        se_record_free(*record);
        *record = NULL;
    }
    se_reader_free(previous);
    return has_file;
}

static bool read_next(inputs *self, se_record **record) {
    bool has_memory = true;
    *record = NULL;
    if (self->is_pipe && atomic_load(&self->refused_file) == self->next) {
        close_file(self);
        *record = se_record_failed(self->current.path,
                                   "too many records in a row are bad, so the rest is not read; "
                                   "check what writes this input, or save it as a file");
        return *record != NULL;
    }
    for (bool goes_on = true; goes_on && has_memory && *record == NULL;) {
        if (self->waiting != NULL) {
            *record = self->waiting;
            self->waiting = NULL;
            break;
        }
        if (self->reader != NULL) {
            has_memory = se_reader_next(self->reader, record);
        }
        if (*record != NULL && (*record)->is_foreign && self->current.is_optional) {
            skip_file(self, record);
        }
        const bool is_held = *record != NULL && (self->next < self->count || self->is_fed) &&
                             se_reader_awaits_scrambles(self->reader);
        if (!has_memory || (*record != NULL && !is_held)) {
            break;
        }
        goes_on = open_next_file(self, record, &has_memory);
    }
    return has_memory;
}

static bool is_wanted(inputs *self, se_record *record) {
    const bool is_in_shard =
        self->shard_count == 0 || self->record_count % self->shard_count + 1 == self->shard;
    record->position = ++self->record_count;
    return is_in_shard && (self->filter == NULL || self->filter(self->filter_context, record));
}

/* A file's notes are attached to one record but apply to all, so a skipped record's are printed. */
bool se_inputs_next(inputs *self, se_record **record) {
    bool has_memory = read_next(self, record);
    while (*record != NULL && !is_wanted(self, *record)) {
        se_put_reader_notes(self->chosen->front->errors, *record);
        se_record_free(*record);
        has_memory = read_next(self, record);
    }
    return has_memory;
}

bool se_inputs_are_in_last_text(const inputs *self) {
    return self->next == self->count && !self->is_fed && self->current.text != NULL;
}

bool se_inputs_may_wait(const inputs *self) {
    return (self->is_fed && self->next >= self->count) ||
           (self->is_pipe &&
            poll(&(struct pollfd){.fd = fileno(self->stream), .events = POLLIN}, 1, 0) == 0);
}

se_record *se_first_record_of(const char *text, size_t length, size_t memory, bool *is_too_large) {
    FILE *stream = fmemopen((void *)text, length, "r");
    if (stream == NULL) {
        return NULL;
    }
    se_reader *reader = se_reader_new(stream, "", NULL);
    se_record *record = NULL;
    if (reader != NULL) {
        se_reader_set_memory(reader, memory);
        (void)se_reader_next(reader, &record);
        *is_too_large = reader->quota.has_refused;
    }
    se_reader_free(reader);
    (void)fclose(stream);
    return record;
}
