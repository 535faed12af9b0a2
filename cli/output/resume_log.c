#include "cli/output/resume_log.h"

#include "cli/output/log_entries.h"
#include "cli/output/log_file.h"
#include "cli/output/replace.h"
#include "cli/report/errors.h"
#include "cli/report/writers.h"
#include "cli/system/terminal.h"
#include "core/base/vector.h"
#include "formats/commands/input/inputs.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

/* A record of the log that is to be kept. */
typedef struct entry {
    size_t offset;
    size_t length;
    size_t position;        /* of its puzzle in the input; 0 if it is not there */
    XXH128_hash_t identity; /* of its puzzle, if an earlier run wrote it; else 0 */
    bool is_unknown; /* an earlier `unknown` or `error`, kept until its puzzle has another record */
} entry;

/* A record that lacks its end. It stays, unless it proves to be a torn copy of an input's. */
typedef struct fragment {
    size_t offset;
    size_t length;
    char *text; /* NULL once it has */
} fragment;

struct resume_log {
    se_engine *engine;
    const options *chosen;
    bool is_json;
    log_file file;
    size_t memory;
    size_t room; /* the bytes that earlier runs' entries and fragments may still take */

    pthread_mutex_t lock; /* guards the file's end, and these */
    entry *entries;       /* those of earlier runs come first, sorted by identity */
    size_t earlier_count;
    size_t count;
    size_t capacity;
    fragment *fragments;
    size_t fragment_count;
    size_t fragment_capacity;
    size_t skipped;
    int failure; /* an errno */
};

/* A hash of the puzzle as JSON, with its name and meta. False if the record is no puzzle. */
static bool identify(const resume_log *self, se_record *record, const char *goal,
                     XXH128_hash_t *identity) {
    se_error ignored;
    se_game *game = se_record_game(self->engine, record, goal, &ignored);
    const se_record bare = {.name = record->name, .written_meta = record->written_meta};
    char *text = game != NULL ? write_to_text(&(se_report){&bare, .game = game}, true) : NULL;
    const bool is_puzzle = text != NULL;
    *identity = is_puzzle ? XXH3_128bits(text, strlen(text)) : (XXH128_hash_t){0};
    free(text);
    se_game_free(game);
    return is_puzzle;
}

static bool add_entry(resume_log *self, entry added) {
    if (!se_reserve(&self->entries, &self->capacity, self->count + 1, sizeof added)) {
        return false;
    }
    self->entries[self->count++] = added;
    return true;
}

static int compare_offsets(const entry *a, const entry *b) {
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static int compare_keys(const entry *a, const entry *b) {
    const int order = XXH128_cmp(&a->identity, &b->identity);
    return order != 0 ? order : a->is_unknown - b->is_unknown;
}

static int compare_identities(const void *left, const void *right) {
    const int order = compare_keys(left, right);
    return order != 0 ? order : compare_offsets(left, right);
}

static int compare_positions(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    return a->position == b->position ? compare_offsets(a, b) : a->position < b->position ? -1 : 1;
}

static bool take_room(resume_log *self, size_t bytes) {
    const bool fits = bytes <= self->room;
    self->room -= fits ? bytes : 0;
    return fits;
}

static bool add_fragment(resume_log *self, const char *log, size_t offset, size_t length) {
    if (!take_room(self, length + 2 * sizeof *self->fragments) ||
        !se_reserve(&self->fragments, &self->fragment_capacity, self->fragment_count + 1,
                    sizeof *self->fragments)) {
        return false;
    }
    fragment *added = &self->fragments[self->fragment_count++];
    *added = (fragment){offset, length, strndup(log + offset, length)};
    return added->text != NULL;
}

/* False without memory. What a person wrote or edited matches no puzzle, and so is never dropped.
 * Nor is an answer that this engine cannot read. */
static bool take_entry(resume_log *self, const char *log, entry found, entry_kind kind) {
    const char *text = log + found.offset;
    if (kind == ENTRY_FRAGMENT) {
        return add_fragment(self, log, found.offset, found.length);
    }
    const bool is_open = kind == ENTRY_UNKNOWN || kind == ENTRY_ERROR;
    bool is_too_large = false;
    se_record *record = is_open || kind == ENTRY_ANSWER
                            ? se_first_record_of(text, found.length, self->memory, &is_too_large)
                            : NULL;
    found.is_unknown = is_open && !is_too_large && !is_edited(text, found.length, self->is_json);
    const bool is_puzzle = record != NULL && (kind == ENTRY_ANSWER || found.is_unknown) &&
                           identify(self, record, NULL, &found.identity);
    se_record_free(record);
    found.position = kind == ENTRY_FOREIGN && found.offset > 0 ? SIZE_MAX : 0;
    /* An error with no puzzle in it is dropped, since the run repeats it if it still holds. */
    if (kind == ENTRY_ERROR && found.is_unknown && !is_puzzle) {
        return true;
    }
    /* The list may double, and sorting copies it. */
    return !is_too_large && take_room(self, 2 * sizeof found) && add_entry(self, found);
}

/* Keeps what has been read of the mapped log from adding up in the resident set. */
static void release_pages(const char *log, size_t from, size_t to) {
    enum { STEP = 1 << 20 };
    if (to / STEP > from / STEP) {
        (void)madvise((void *)(log + from / STEP * STEP), (to / STEP - from / STEP) * STEP,
                      MADV_DONTNEED);
    }
}

/* Sets `end` to the end of the last entry that holds anything. */
static bool read_entries(resume_log *self, const char *log, size_t *end, se_error *error) {
    const size_t size = *end;
    size_t entries = 0;
    size_t own_entries = 0;
    entry_kind kind = ENTRY_FOREIGN;
    *end = 0;
    for (size_t length = 0; *end < size; *end += length, entries++) {
        kind = find_entry(log, size, *end, self->is_json, &length);
        if (kind == ENTRY_TRUNCATED) {
            break;
        }
        own_entries += kind != ENTRY_FOREIGN && kind != ENTRY_FRAGMENT;
        if (!take_entry(self, log, (entry){.offset = *end, .length = length}, kind)) {
            return complain(error, "this log is too large to resume in this memory; give a larger "
                                   "--memory");
        }
        release_pages(log, *end, *end + length);
    }
    const bool is_one_torn_record =
        entries == 1 && self->fragment_count == 1 && !(self->is_json && log[size - 1] == '\n');
    return entries == 0 || own_entries > 0 || is_one_torn_record ||
           complain(error, "this is not a log that run wrote in %s; give -o another name",
                    self->is_json ? "JSON" : "YAML");
}

static bool fail_to_write(se_error *error) {
    return complain(error, "cannot write it: %s", strerror(errno));
}

static bool read_log(resume_log *self, se_error *error) {
    const size_t size = (size_t)self->file.status.st_size;
    if (size == 0) {
        return true;
    }
    char *log = mmap(NULL, size, PROT_READ, MAP_PRIVATE, self->file.descriptor, 0);
    if (log == MAP_FAILED) {
        return fail_to_write(error);
    }
    size_t end = size;
    const bool is_read = read_entries(self, log, &end, error);
    (void)munmap(log, size);
    return is_read && (end == size || log_file_truncate(&self->file, end) || fail_to_write(error));
}

static void resume_log_free(resume_log *self) {
    for (size_t i = 0; i < self->fragment_count; i++) {
        free(self->fragments[i].text);
    }
    log_file_close(&self->file);
    free(self->fragments);
    free(self->entries);
    free(self);
}

resume_log *resume_log_open(se_engine *engine, const options *chosen, bool is_json,
                            se_error *error) {
    resume_log *self = malloc(sizeof *self);
    if (self == NULL) {
        complain(error, "out of memory");
        return NULL;
    }
    *self = (resume_log){.engine = engine,
                         .chosen = chosen,
                         .is_json = is_json,
                         .memory = se_allowed_memory(chosen),
                         .room = se_allowed_memory(chosen) / 2,
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!log_file_open(&self->file, chosen->output, error) || !read_log(self, error)) {
        resume_log_free(self);
        return NULL;
    }
    self->earlier_count = self->count;
    if (self->count > 0) {
        qsort(self->entries, self->count, sizeof *self->entries, compare_identities);
    }
    return self;
}

/* Binary search for an entry that no input has matched yet. Among equal keys, those come last. */
static entry *find_unclaimed(const resume_log *self, entry key) {
    size_t low = 0;
    for (size_t high = self->earlier_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = compare_keys(&self->entries[middle], &key);
        if (order < 0 || (order == 0 && self->entries[middle].position > 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < self->earlier_count && compare_keys(&self->entries[low], &key) == 0
               ? &self->entries[low]
               : NULL;
}

/* The caller holds the lock. `whole` may be NULL. */
static void drop_torn_copies(resume_log *self, const char *whole) {
    for (size_t i = 0; whole != NULL && i < self->fragment_count; i++) {
        fragment *torn = &self->fragments[i];
        if (torn->text != NULL && is_torn_from(torn->text, whole, self->is_json)) {
            free(torn->text);
            torn->text = NULL;
        }
    }
}

/* The text with which this run would start the record's entry, or NULL. */
static char *write_puzzle(const resume_log *self, se_record *record) {
    se_error ignored;
    se_game *game = se_record_game(self->engine, record, self->chosen->goal, &ignored);
    char *text =
        game != NULL ? write_to_text(&(se_report){record, .game = game}, self->is_json) : NULL;
    se_game_free(game);
    return text;
}

bool resume_log_lacks(void *context, se_record *record) {
    resume_log *self = context;
    char *puzzle = self->fragment_count > 0 ? write_puzzle(self, record) : NULL;
    XXH128_hash_t identity = {0};
    const bool may_be_logged =
        self->earlier_count > 0 && identify(self, record, self->chosen->goal, &identity);
    pthread_mutex_lock(&self->lock);
    drop_torn_copies(self, puzzle);
    entry *answer = may_be_logged ? find_unclaimed(self, (entry){.identity = identity}) : NULL;
    const entry unknown = {.identity = identity, .is_unknown = true};
    for (entry *old; may_be_logged && (old = find_unclaimed(self, unknown)) != NULL;) {
        old->position = record->position;
    }
    if (answer != NULL) {
        answer->position = record->position;
        self->skipped++;
    }
    pthread_mutex_unlock(&self->lock);
    free(puzzle);
    return answer == NULL;
}

static bool append(resume_log *self, const char *text, size_t position) {
    const size_t length = strlen(text);
    return log_file_append(&self->file, text, length) &&
           add_entry(self, (entry){(size_t)self->file.status.st_size - length, length,
                                   .position = position});
}

void resume_log_add(resume_log *self, const se_report *report) {
    const se_result *result = report->result;
    /* An interrupted search's solution is not logged, or the next run would skip the puzzle. */
    if (result->status == SE_STATUS_SOLVED && !result->optimal &&
        se_engine_is_interrupted(self->engine)) {
        return;
    }
    char *text = write_to_text(report, self->is_json);
    pthread_mutex_lock(&self->lock);
    drop_torn_copies(self, text);
    if (self->failure == 0 && !(text != NULL && append(self, text, report->record->position))) {
        self->failure = text != NULL ? errno : ENOMEM;
        se_engine_interrupt(self->engine);
    }
    pthread_mutex_unlock(&self->lock);
    free(text);
}

/* Drops each old `unknown` whose puzzle has another record. The entries are sorted by position. */
static void drop_superseded(resume_log *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        const entry own = self->entries[i];
        const bool has_other =
            (kept > 0 && self->entries[kept - 1].position == own.position) ||
            (i + 1 < self->count && self->entries[i + 1].position == own.position);
        if (!(own.is_unknown && own.position > 0 && has_other)) {
            self->entries[kept++] = own;
        }
    }
    self->count = kept;
}

static bool needs_no_rewrite(const resume_log *self) {
    size_t end = 0;
    for (size_t i = 0; i < self->count && self->entries[i].offset == end; i++) {
        end += self->entries[i].length;
    }
    return end == (size_t)self->file.status.st_size;
}

/* False with errno set. */
static bool rewrite(const resume_log *self) {
    FILE *spool = open_spool(self->file.path);
    bool is_written = spool != NULL;
    for (size_t i = 0; is_written && i < self->count; i++) {
        const entry *kept = &self->entries[i];
        char last = '\n';
        (void)!pread(self->file.descriptor, &last, 1, (off_t)(kept->offset + kept->length - 1));
        is_written = log_file_copy(&self->file, kept->offset, kept->length, spool) &&
                     (last == '\n' || fputc('\n', spool) != EOF);
    }
    is_written = is_written && replace_file(self->file.path, &self->file.status, spool);
    const int failure = errno;
    if (spool != NULL) {
        (void)fclose(spool);
    }
    errno = failure;
    return is_written;
}

/* Drops what is torn or superseded, and sorts the rest. False with errno set. */
static bool tidy(resume_log *self) {
    for (size_t i = 0; i < self->fragment_count; i++) {
        const fragment *kept = &self->fragments[i];
        if (kept->text != NULL &&
            !add_entry(self, (entry){kept->offset, kept->length, .position = SIZE_MAX})) {
            return false;
        }
    }
    if (self->count > 0) {
        qsort(self->entries, self->count, sizeof *self->entries, compare_positions);
        drop_superseded(self);
    }
    if (!log_file_is_disturbed(&self->file) && !needs_no_rewrite(self)) {
        const bool is_written = rewrite(self);
        if (is_written || errno != ESTALE) {
            return is_written;
        }
        self->file.is_disturbed = true;
    }
    if (self->file.is_disturbed) {
        se_put_note(STANDARD_ERROR, self->chosen->output, SE_NOWHERE,
                    "something else wrote it during this run, so it is left unsorted; "
                    "run again to complete and sort it");
    }
    return fsync(self->file.descriptor) == 0;
}

bool resume_log_close(resume_log *self, se_error *error) {
    if (self->skipped > 0) {
        fprintf(stderr, "slidengine: skipped %zu puzzle%s that the log already answers\n",
                self->skipped, plural(self->skipped));
    }
    errno = self->failure;
    const bool is_written = (self->failure == 0 && tidy(self)) || fail_to_write(error);
    resume_log_free(self);
    return is_written;
}
