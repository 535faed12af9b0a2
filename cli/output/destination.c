#include "cli/output/destination.h"

#include "cli/report/errors.h"
#include "cli/system/results.h"
#include "cli/system/terminal.h"
#include "formats/commands/commands.h"
#include "formats/commands/options/filename.h"
#include "formats/dispatch/joiner.h"

#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const known_extensions[] = {".yaml", ".yml", ".json", ".jsonl", ".txt",
                                               ".csv",  ".tsv", ".sav",  NULL};

static bool refuse(destination *self, const char *path, const char *message) {
    se_error error;
    complain(&error, "%s", message);
    put_error(stderr, path, "", &error);
    self->has_failed = self->is_refused = true;
    return false;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Takes ownership of `path`, which is NULL if its allocation failed. */
static bool begin_file(destination *self, char *path) {
    char *const *entry = path != NULL ? tsearch(path, &self->written, compare_paths) : NULL;
    if (entry == NULL) {
        free(path);
        return refuse(self, NULL, "out of memory");
    }
    const bool is_repeat = *entry != path;
    if (is_repeat) {
        free(path);
    }
    se_error error;
    char *name = *entry;
    if (is_repeat && !has_flag(self->chosen, FLAG_FORCE)) {
        return refuse(self, name,
                      "a second input would be written here; rename it, or give --force");
    }
    if (self->is_folder) {
        make_folders(name);
    }
    self->file = (output){.path = name,
                          .chosen = self->chosen,
                          .source = self->source,
                          .holds_inputs = true,
                          .is_input = tfind(name, &self->rewritten, compare_paths) != NULL};
    return output_open(&self->file, &error) || refuse(self, name, error.message);
}

/* Opens STEM-NUMBER.EXTENSION, or STEM.EXTENSION if `number` is 0. */
static bool begin_in_folder(destination *self, size_t number) {
    const char *extension = se_format_ending(self->format);
    char *path = NULL;
    const int made = number > 0 ? asprintf(&path, "%s-%zu%s", self->stem, number, extension)
                                : asprintf(&path, "%s%s", self->stem, extension);
    return begin_file(self, made >= 0 ? path : NULL);
}

/* Commits or discards the open file. */
static bool end_file(destination *self, bool is_kept) {
    se_error error;
    if (self->file.stream == NULL || !is_kept) {
        output_abandon(&self->file);
        return true;
    }
    if (output_close(&self->file, EXIT_YES, &error) != EXIT_YES) {
        return refuse(self, self->file.path, error.message);
    }
    if (self->file.is_input && tsearch(self->file.path, &self->rewritten, compare_paths) == NULL) {
        return refuse(self, NULL, "out of memory");
    }
    if (self->file.is_input && self->has_log) {
        se_put_note(STANDARD_ERROR, self->file.path, SE_NOWHERE,
                    "a stored result is not kept; each log has the result of replaying it");
    }
    return true;
}

static bool write_own_file(destination *self, size_t number, const char *text, size_t length) {
    if (!begin_in_folder(self, number)) {
        return false;
    }
    (void)fwrite(text, 1, length, self->file.stream);
    output_count(&self->file, &(se_record){.file = self->input}, true);
    self->file.loses_a_part |= self->loses_a_part;
    return end_file(self, true);
}

static void write_waiting(destination *self, size_t number) {
    if (self->waiting != NULL) {
        (void)write_own_file(self, number, self->waiting, self->waiting_bytes);
    }
    free(self->waiting);
    self->waiting = NULL;
}

static FILE *joined_stream(const destination *self) {
    return self->file.stream != NULL ? self->file.stream : results;
}

static void end_input(destination *self, bool is_kept) {
    if (is_kept) {
        se_end_joined(self->format, joined_stream(self), self->count);
    }
    write_waiting(self, 0);
    (void)end_file(self, is_kept && self->count > 0);
    free(self->stem);
    free(self->input);
    self->stem = self->input = NULL;
    self->count = 0;
    self->has_log = self->loses_a_part = self->is_refused = false;
}

/* A file's path below the folder that it was found in, or else its name. */
static const char *relative_name(const options *chosen, const char *file) {
    for (size_t i = 0; i < chosen->argument_count; i++) {
        const char *folder = chosen->arguments[i];
        const size_t length = strlen(folder);
        if (length > 0 && strncmp(file, folder, length) == 0 && file[length] != '\0' &&
            (file[length] == '/' || folder[length - 1] == '/') &&
            strstr(file + length, "../") == NULL) {
            return file + length + (file[length] == '/');
        }
    }
    return se_base_name(file);
}

static bool begin_input(destination *self, const char *file) {
    const char *folder = self->chosen->output;
    char board[BOARD_NAME_SIZE];
    const char *name =
        se_is_dash(file)
            ? "puzzle"
            : relative_name(self->chosen, se_name_for_output(self->chosen, file, board));
    const size_t length = se_has_extension(name, known_extensions)
                              ? (size_t)(strrchr(name, '.') - name)
                              : strlen(name);
    end_input(self, true);
    self->input = strdup(file);
    if (self->input == NULL || asprintf(&self->stem, "%s%s%.*s", folder, se_separator_after(folder),
                                        (int)length, name) < 0) {
        self->stem = NULL;
    }
    return self->stem != NULL || refuse(self, NULL, "out of memory");
}

static bool add_split(destination *self, const se_record *record, const char *text, size_t length) {
    write_waiting(self, 1);
    if (length == 0 || record->number > 1) {
        return length == 0 || write_own_file(self, record->number, text, length);
    }
    self->waiting = malloc(length);
    self->waiting_bytes = length;
    if (self->waiting == NULL) {
        return refuse(self, NULL, "out of memory");
    }
    memcpy(self->waiting, text, length);
    return true;
}

static bool add_joined(destination *self, const se_record *record, const char *text,
                       size_t length) {
    if (self->is_refused ||
        (self->is_folder && self->file.stream == NULL && !begin_in_folder(self, 0))) {
        return false;
    }
    if (self->count > 0 && !se_format_holds_many(self->format)) {
        se_error error;
        complain(&error, "a %s file holds one puzzle; give -o FOLDER/ for a file each",
                 se_format_name(self->format));
        se_put_record_error(STANDARD_ERROR, record, &error);
        return false;
    }
    se_join_text(self->format, joined_stream(self), self->count++, text, length);
    return true;
}

bool destination_add(destination *self, const se_record *record, const char *text, size_t length,
                     unsigned lost) {
    if (self->is_folder &&
        (record->number == 1 ? !begin_input(self, record->file) : self->stem == NULL)) {
        return false;
    }
    self->has_log |= record->moves.text != NULL;
    self->loses_a_part |= lost != 0;
    if (self->splits) {
        return add_split(self, record, text, length);
    }
    const bool is_added = length > 0 && add_joined(self, record, text, length);
    if (self->file.stream != NULL) {
        output_count(&self->file, record, is_added);
        self->file.loses_a_part |= lost != 0 && self->file.last_file_is_target;
    }
    return is_added || length == 0;
}

bool destination_open(destination *self, const options *chosen, const se_format *format,
                      const inputs *source, se_error *error) {
    const char *path = chosen->output;
    const bool splits = has_flag(chosen, FLAG_SPLIT);
    const bool joins = has_flag(chosen, FLAG_JOIN);
    *self = (destination){.chosen = chosen, .format = format, .source = source};
    if (!se_names_file(path)) {
        return !splits || complain(error, "--split needs a folder; give -o FOLDER");
    }
    const bool names_folder = se_is_folder(path) || path[strlen(path) - 1] == '/';
    if (joins && (splits || names_folder)) {
        return complain(error, "--join writes one file; give -o FILE, and no --split");
    }
    if (se_rearranges(chosen) && (splits || names_folder)) {
        return complain(error,
                        "a sorted or thinned collection is one file; give -o FILE, and no --split");
    }
    self->is_folder = names_folder || splits ||
                      (source->has_folder && !joins && !se_rearranges(chosen) &&
                       !se_has_extension(path, known_extensions) && is_replaced_by_writing(path));
    self->splits = self->is_folder && (splits || !se_format_holds_many(format));
    return self->is_folder || begin_file(self, strdup(path));
}

static void leave(void *path) {
    (void)path;
}

bool destination_close(destination *self, bool is_whole) {
    end_input(self, is_whole);
    tdestroy(self->rewritten, leave);
    tdestroy(self->written, free);
    return !self->has_failed;
}
