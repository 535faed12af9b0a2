#include "cli/system/results.h"

#include "formats/commands/options/filename.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *results;

static struct stat results_file; /* before anything was written */

static FILE *open_copy(int descriptor) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    FILE *stream = copy >= 0 ? fdopen(copy, "w") : NULL;
    if (stream == NULL && copy >= 0) {
        close(copy);
    }
    return stream;
}

/* Where standard output is closed, writes must still fail, so it stays as it is. */
void open_results(void) {
    results = open_copy(STDOUT_FILENO);
    results = results != NULL ? results : stdout;
    (void)fstat(fileno(results), &results_file);
}

FILE *without_results(FILE *input) {
    struct stat status;
    if (input == NULL || !S_ISREG(results_file.st_mode) || fstat(fileno(input), &status) != 0 ||
        !se_is_same_file(&status, &results_file)) {
        return input;
    }
    FILE *copy = tmpfile();
    ssize_t sent = copy != NULL ? 1 : -1;
    for (off_t at = ftello(input); sent > 0 && at < results_file.st_size;) {
        sent = sendfile(fileno(copy), fileno(input), &at, (size_t)(results_file.st_size - at));
    }
    if (input != stdin) {
        (void)fclose(input);
    }
    if (copy != NULL && (sent < 0 || fseek(copy, 0, SEEK_SET) != 0)) {
        (void)fclose(copy);
        return NULL;
    }
    return copy;
}

void divert_standard_output(int descriptor) {
    if (fileno(results) == STDOUT_FILENO) {
        FILE *stream = open_copy(descriptor);
        stdout = stream != NULL ? stream : stderr;
    } else {
        (void)dup2(descriptor, STDOUT_FILENO);
    }
    (void)setvbuf(stdout, NULL, _IONBF, 0);
}
