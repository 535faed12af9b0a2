#include "cli/system/descriptors.h"

#include "cli/system/results.h"
#include "core/base/links.h"
#include "formats/commands/options/filename.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool output_is_closed;

void reserve_standard_streams(void) {
    static const int modes[] = {O_WRONLY, O_RDONLY, O_WRONLY};
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", modes[stream]) == STDOUT_FILENO) {
            output_is_closed = true;
        }
    }
}

void discard_closed_output(void) {
    const int sink = output_is_closed ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (sink >= 0) {
        dup2(sink, fileno(results));
        close(sink);
        output_is_closed = false;
    }
}

int descriptor_named(const char *path) {
    char target[PATH_MAX];
    char own[sizeof "/proc/4294967295/fd/"];
    const size_t length = (size_t)snprintf(own, sizeof own, "/proc/%u/fd/", (unsigned)getpid());
    if (se_follow_links(path, target) && strncmp(target, own, length) == 0) {
        char *end = NULL;
        const long number = strtol(target + length, &end, 10);
        return end > target + length && *end == '\0' && number <= INT_MAX ? (int)number : -1;
    }
    struct stat named;
    struct stat redirected;
    return stat(path, &named) == 0 && S_ISREG(named.st_mode) &&
                   fstat(fileno(results), &redirected) == 0 && se_is_same_file(&named, &redirected)
               ? STDOUT_FILENO
               : -1;
}

FILE *open_descriptor(int descriptor) {
    /* One that is closed on exec was not inherited, but is a file of the program's own. */
    if (fcntl(descriptor, F_GETFD) != 0 || (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return NULL;
    }
    return descriptor == STDOUT_FILENO ? results
                                       : fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "w");
}
