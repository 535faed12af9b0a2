/* A log on disk that one run appends to, and that a person may edit or replace meanwhile. */
#ifndef CLI_OUTPUT_LOG_FILE_H
#define CLI_OUTPUT_LOG_FILE_H

#include "formats/commands/options/options.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct log_file {
    char path[PATH_MAX]; /* with links followed */
    int descriptor;
    struct stat status; /* as this run left it */
    bool is_disturbed;  /* someone else has written it, so known offsets no longer hold */
} log_file;

/* Opens or creates it, and takes its lock. Close it either way. */
bool log_file_open(log_file *self, const char *path, se_error *error);
void log_file_close(log_file *self);

/* These return false with errno set. What is appended starts on a line of its own. */
bool log_file_append(log_file *self, const char *text, size_t length);
bool log_file_truncate(log_file *self, size_t size);
bool log_file_copy(const log_file *self, size_t offset, size_t length, FILE *to);

bool log_file_is_disturbed(log_file *self);

#endif
