/* The file of -o, for every command: when it may replace an input or an earlier output. The rules
 * are in docs/commands.md, under "Writing files". */
#ifndef CLI_OUTPUT_OUTPUT_H
#define CLI_OUTPUT_OUTPUT_H

#include "formats/commands/input/inputs.h"

#include <limits.h>
#include <sys/stat.h>

/* The caller zeroes it, and sets the members of the first group. */
typedef struct output {
    const char *path;
    const options *chosen;
    const inputs *source; /* NULL if nothing is read, or the caller has checked */
    bool holds_inputs;    /* it has the inputs' own puzzles, so --force may put it over one */
    bool is_costly;       /* if the file may not be replaced, it is saved beside it */
    bool is_csv;
    bool is_unnamed; /* the user did not choose its name, so only --force replaces other contents */
    bool is_input;   /* the file was one of the inputs; opening sets this if it still is */

    FILE *stream; /* `results` itself, if the path is a name for that */

    /* The caller may set these at any time. */
    bool is_interrupted;
    bool is_partial;   /* a limit or a broken input has left puzzles out */
    bool loses_a_part; /* of a record that it holds */

    char target[PATH_MAX]; /* with links followed; empty for a pipe, a device or a descriptor */
    struct stat earlier;
    FILE *lock; /* the earlier file */
    size_t added;
    size_t owed;      /* the puzzles of the file itself that have yet to be added */
    const char *lost; /* what no rewriting of the file would keep */
    bool lacks_an_input;
    char *last_file; /* of the last record added */
    bool last_file_is_target;
    bool last_file_is_barren; /* it has given only errors */
} output;

/* Whether writing to the path would replace a file or make one. A pipe, a device and an open
 * descriptor are written directly. */
bool is_replaced_by_writing(const char *path);

/* A path that does not exist, as log.new.yaml for log.yaml. NULL without memory. */
char *spare_path(const char *path);

/* Makes the folders that lead to a file. Errors are ignored: opening it reports them. */
void make_folders(char *path);

/* If it fails, there is nothing to close. */
bool output_open(output *self, se_error *error);

/* Tells it of each record in order, and whether that went into the stream as more than an error.
 * `record` is NULL for something that came from no input. */
void output_count(output *self, const se_record *record, bool is_held);

/* Puts the contents in place, or says why not. Returns the exit code of a command whose work has
 * given `code`. */
exit_code output_close(output *self, exit_code code, se_error *error);

/* Closes it, and leaves the file as it was. It need not be open. */
void output_abandon(output *self);

#endif
