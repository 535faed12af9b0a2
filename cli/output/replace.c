#include "cli/output/replace.h"

#include "cli/system/signals.h"
#include "core/base/atomic_file.h"
#include "core/base/lockfile.h"
#include "formats/commands/options/filename.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>

/* A draft is locked while it exists. Its name is fixed, so that a later run can find it. */
#define DRAFT ".slidengine" SE_DRAFT_ENDING

enum { NAME_SIZE = PATH_MAX + sizeof DRAFT, BLOCK_BYTES = 1 << 16 };

struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

bool is_unchanged(const struct stat *before, const struct stat *after) {
    return se_is_same_file(before, after) && before->st_size == after->st_size &&
           before->st_mtim.tv_sec == after->st_mtim.tv_sec &&
           before->st_mtim.tv_nsec == after->st_mtim.tv_nsec;
}

/* Not flock(): a script may hold that on the output, as in `flock log slidengine run -o log`. */
bool claim_file(int descriptor) {
    const struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(descriptor, F_OFD_SETLK, &whole) == 0 || errno != EWOULDBLOCK;
}

FILE *open_spool(const char *path) {
    char name[PATH_MAX];
    const int beside = open(se_folder_of(path, name), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    return beside >= 0 ? fdopen(beside, "w+") : tmpfile();
}

static const char *name_draft(const char *path, char name[NAME_SIZE]) {
    (void)snprintf(name, NAME_SIZE, "%s" DRAFT, path);
    return name;
}

void remove_stale_draft(const char *path) {
    char name[NAME_SIZE];
    const int draft = access(name_draft(path, name), F_OK) == 0 ? se_lock_file(name) : -1;
    if (draft >= 0) {
        se_unlock_file(name, draft);
    }
}

static bool copy_range(int from, int to, off_t start, off_t end) {
    char block[BLOCK_BYTES];
    while (start < end) {
        const size_t wanted = end - start < BLOCK_BYTES ? (size_t)(end - start) : BLOCK_BYTES;
        const ssize_t got = pread(from, block, wanted, start);
        const ssize_t put = got > 0 ? pwrite(to, block, (size_t)got, start) : -1;
        if (put < 0) {
            return false;
        }
        start += put;
    }
    return true;
}

/* What lies past the old end is written first, so that a full disk harms none of the old bytes. */
static bool overwrite(const char *path, const struct stat *earlier, int spool, off_t size) {
    const bool is_new = earlier->st_nlink == 0;
    const int file = open(path, O_WRONLY | O_CLOEXEC | (is_new ? O_CREAT | O_EXCL : 0), 0666);
    if (file < 0) {
        return false;
    }
    const off_t shared = size < earlier->st_size ? size : earlier->st_size;
    const bool has_room = copy_range(spool, file, shared, size) && fsync(file) == 0;
    const bool is_written = has_room && copy_range(spool, file, 0, shared) &&
                            ftruncate(file, size) == 0 && fsync(file) == 0;
    const int failure = errno;
    if (!has_room) {
        (void)!(is_new ? unlink(path) : ftruncate(file, earlier->st_size));
    }
    close(file);
    errno = failure;
    return is_written;
}

/* Gives the draft the file's owner and mode, and tells whether it then differs in nothing else. An
 * access control list is an extended attribute. */
static bool can_stand_in(int draft, const char *path, const struct stat *file) {
    return file->st_nlink == 0 || (file->st_nlink == 1 && se_copy_owner_and_mode(file, draft) &&
                                   listxattr(path, NULL, 0) == flistxattr(draft, NULL, 0));
}

/* `draft` is negative if none could be made. */
static bool publish(const char *path, const struct stat *earlier, int spool, int draft,
                    const char *draft_name) {
    const struct stat now = status_of(path);
    const off_t size = lseek(spool, 0, SEEK_END);
    if (now.st_nlink > 0 && !is_unchanged(earlier, &now)) {
        errno = ESTALE;
        return false;
    }
    if (draft < 0 || !can_stand_in(draft, path, &now)) {
        return overwrite(path, &now, spool, size);
    }
    if (ftruncate(draft, 0) != 0 || !copy_range(spool, draft, 0, size) || fsync(draft) != 0) {
        return false;
    }
    /* A file that is a mount point, as in a container, cannot be renamed over. */
    return rename(draft_name, path) == 0 || overwrite(path, &now, spool, size);
}

bool replace_file(const char *path, const struct stat *earlier, FILE *spool) {
    char name[NAME_SIZE];
    if (fflush(spool) != 0 || ferror(spool)) {
        return false;
    }
    hold_signals(name_draft(path, name));
    int draft = se_lock_file(name);
    if (draft == SE_LOCK_FAILED) {
        /* Some clusters' file systems have no locks. */
        draft = open(name, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        draft = draft >= 0 ? draft : SE_LOCK_FAILED;
    }
    const bool is_written =
        draft != SE_LOCK_BUSY && publish(path, earlier, fileno(spool), draft, name);
    const int failure = draft == SE_LOCK_BUSY ? ESTALE : errno;
    if (draft >= 0) {
        se_unlock_file(name, draft);
    }
    release_signals();
    errno = failure;
    return is_written;
}
