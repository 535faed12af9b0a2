#include "cli/output/log_file.h"

#include "cli/output/output.h"
#include "cli/output/replace.h"
#include "cli/system/descriptors.h"
#include "core/base/links.h"
#include "formats/commands/options/filename.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* Fails with EWOULDBLOCK if another run has the file. */
static bool open_and_lock(log_file *self) {
    log_file_close(self);
    self->descriptor = open(self->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    /* Release 1.0 knows only flock(). */
    return self->descriptor >= 0 && claim_file(self->descriptor) &&
           (flock(self->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
           fstat(self->descriptor, &self->status) == 0;
}

bool log_file_open(log_file *self, const char *path, se_error *error) {
    *self = (log_file){.descriptor = -1};
    if (!is_replaced_by_writing(path)) {
        return complain(error, "--resume needs a plain file; give -o another name");
    }
    if (!se_follow_links(path, self->path) || !open_and_lock(self)) {
        return errno == EWOULDBLOCK
                   ? complain(error, "another run is writing this log; give each run its own")
                   : complain(error, "cannot write it: %s", strerror(errno));
    }
    discard_closed_output();
    remove_stale_draft(self->path);
    /* The run that had the lock may have replaced the file since it was opened. */
    return self->status.st_nlink > 0 ||
           complain(error, "another run has just replaced this log; run again");
}

void log_file_close(log_file *self) {
    if (self->descriptor >= 0) {
        close(self->descriptor);
    }
    self->descriptor = -1;
}

bool log_file_is_disturbed(log_file *self) {
    const struct stat now = status_of(self->path);
    return self->is_disturbed |= !is_unchanged(&self->status, &now);
}

static bool write_all(const log_file *self, const char *text, size_t length) {
    for (ssize_t written = 0; length > 0; text += written, length -= (size_t)written) {
        if ((written = write(self->descriptor, text, length)) < 0) {
            return false;
        }
    }
    return true;
}

bool log_file_append(log_file *self, const char *text, size_t length) {
    const struct stat now = status_of(self->path);
    self->is_disturbed |= !is_unchanged(&self->status, &now);
    /* An editor saves by putting a new file in the old one's place. */
    if (!se_is_same_file(&self->status, &now) && !open_and_lock(self)) {
        return false;
    }
    char last = '\n';
    (void)!pread(self->descriptor, &last, 1, now.st_size - 1);
    const size_t breaks = last != '\n';
    if (!write_all(self, "\n", breaks) || !write_all(self, text, length) ||
        fstat(self->descriptor, &self->status) != 0) {
        return false;
    }
    self->is_disturbed |= self->status.st_size != now.st_size + (off_t)(breaks + length);
    return true;
}

bool log_file_truncate(log_file *self, size_t size) {
    return log_file_is_disturbed(self) || (ftruncate(self->descriptor, (off_t)size) == 0 &&
                                           fstat(self->descriptor, &self->status) == 0);
}

bool log_file_copy(const log_file *self, size_t offset, size_t length, FILE *to) {
    char block[BUFSIZ];
    for (ssize_t got = 0; length > 0; offset += (size_t)got, length -= (size_t)got) {
        errno = ESTALE;
        got = pread(self->descriptor, block, length < BUFSIZ ? length : BUFSIZ, (off_t)offset);
        if (got <= 0 || fwrite(block, 1, (size_t)got, to) != (size_t)got) {
            return false;
        }
    }
    return true;
}
