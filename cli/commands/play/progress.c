#include "cli/commands/play/progress.h"

#include "cli/output/output.h"
#include "core/base/atomic_file.h"
#include "core/base/lockfile.h"

#include <errno.h>
#include <inttypes.h>
#include <slidengine/helpers.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

enum { KEY_DIGITS = 16 };

uint64_t level_key(const se_game *game) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    bool is_written = stream != NULL && se_write_json(stream, &(se_report){.game = game});
    is_written &= stream != NULL && fclose(stream) == 0;
    const uint64_t key = is_written ? XXH3_64bits(text, length) | 1 : 0;
    free(text);
    return key;
}

/* The XDG specification has a relative path ignored. */
static bool find_file(char path[PATH_MAX], const char *ending, se_error *error) {
    const char *state = getenv("XDG_STATE_HOME");
    const bool has_state = state != NULL && state[0] == '/';
    const char *folder = has_state ? state : getenv("HOME");
    return (folder != NULL && folder[0] != '\0' &&
            snprintf(path, PATH_MAX, "%s%s/slidengine/progress%s", folder,
                     has_state ? "" : "/.local/state", ending) < PATH_MAX) ||
           complain(error, "progress has no folder to be kept in; set XDG_STATE_HOME");
}

static bool fail_at(const char *path, se_error *error) {
    return complain(error, "progress cannot be kept in %.400s: %s", path, strerror(errno));
}

static bool read_score(const char *line, level_score *score) {
    if (strspn(line, "0123456789abcdef") != KEY_DIGITS || line[KEY_DIGITS] != ' ') {
        return false;
    }
    score->key = strtoull(line, NULL, 16);
    line += KEY_DIGITS + 1;
    const size_t digits = se_read_number(line, &score->moves);
    return digits > 0 && line[digits + strspn(line + digits, " \r\n")] == '\0';
}

static int compare_keys(const void *left, const void *right) {
    const uint64_t a = ((const level_score *)left)->key;
    const uint64_t b = ((const level_score *)right)->key;
    return (a > b) - (a < b);
}

/* Where keys are equal, bsearch() finds the same one of them each time. */
static level_score *find_score(level_score *sorted, size_t count, level_score wanted) {
    return bsearch(&wanted, sorted, count, sizeof *sorted, compare_keys);
}

static void read_scores(FILE *file, level_score *sorted, size_t count) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) >= 0) {
        level_score score;
        level_score *own = read_score(line, &score) ? find_score(sorted, count, score) : NULL;
        if (own != NULL && score.moves < own->moves) {
            own->moves = score.moves;
        }
    }
    free(line);
}

bool load_scores(level_score *scores, size_t count, se_error *error) {
    char path[PATH_MAX];
    if (!find_file(path, "", error)) {
        return false;
    }
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return errno == ENOENT || fail_at(path, error);
    }
    level_score *sorted = calloc(count, sizeof *sorted);
    if (sorted != NULL) {
        qsort(memcpy(sorted, scores, count * sizeof *sorted), count, sizeof *sorted, compare_keys);
        read_scores(file, sorted, count);
        for (size_t i = 0; i < count; i++) {
            scores[i] = *find_score(sorted, count, scores[i]);
        }
    }
    const bool is_read = (sorted != NULL && !ferror(file)) || fail_at(path, error);
    free(sorted);
    (void)fclose(file);
    return is_read;
}

/* Copies the lines of other levels, and lowers the score to any of its own. */
static bool copy_others(const char *path, FILE *draft, level_score *score) {
    FILE *earlier = fopen(path, "re");
    if (earlier == NULL) {
        return errno == ENOENT;
    }
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length = 0; (length = getline(&line, &capacity, earlier)) > 0;) {
        level_score kept;
        if (read_score(line, &kept) && kept.key == score->key) {
            score->moves = kept.moves < score->moves ? kept.moves : score->moves;
        } else {
            (void)fwrite(line, 1, (size_t)length, draft);
            fputs(line[length - 1] != '\n' ? "\n" : "", draft);
        }
    }
    const bool is_copied = feof(earlier);
    free(line);
    (void)fclose(earlier);
    return is_copied;
}

static bool rewrite(const char *path, level_score score) {
    se_error ignored;
    se_atomic_file *file = se_atomic_file_open(path, NULL, &ignored);
    if (file == NULL) {
        return false;
    }
    if (!copy_others(path, se_atomic_file_stream(file), &score)) {
        const int failure = errno;
        se_atomic_file_abandon(file);
        errno = failure;
        return false;
    }
    fprintf(se_atomic_file_stream(file), "%0*" PRIx64 " %" PRIu32 "\n", KEY_DIGITS, score.key,
            score.moves);
    return se_atomic_file_commit(file, &ignored);
}

bool store_score(level_score score, se_error *error) {
    enum { MOST_TRIES = 300, PAUSE_MICROSECONDS = 10000 };
    char path[PATH_MAX];
    char lock_path[PATH_MAX];
    if (!find_file(path, "", error) || !find_file(lock_path, ".lock", error)) {
        return false;
    }
    make_folders(path);
    int lock = se_lock_file(lock_path);
    for (unsigned tries = 1; lock == SE_LOCK_BUSY && tries < MOST_TRIES; tries++) {
        (void)usleep(PAUSE_MICROSECONDS);
        lock = se_lock_file(lock_path);
    }
    if (lock == SE_LOCK_BUSY) {
        return complain(error, "progress cannot be kept, since another game holds %.400s",
                        lock_path);
    }
    /* A file system may have no locks, and the file is whole even so. */
    const bool is_stored = rewrite(path, score) || fail_at(path, error);
    if (lock >= 0) {
        se_unlock_file(lock_path, lock);
    }
    return is_stored;
}
