/* The records of all the paths and texts that a command is given, in order. */
#ifndef SE_FORMATS_COMMANDS_INPUT_INPUTS_H
#define SE_FORMATS_COMMANDS_INPUT_INPUTS_H

#include "formats/commands/options/front_end.h"

#include <stdatomic.h>
#include <sys/types.h>

enum { INPUT_NAME_SIZE = sizeof "<puzzle 18446744073709551615>" };

typedef struct input_file {
    char *path;
    const char *text; /* what `path` then only names; otherwise NULL */
    const char *refusal;
    bool is_json;
    bool is_optional; /* found in a folder, and not named as YAML or JSON: skip it if it is no
                         puzzle */
} input_file;

typedef struct file_identity {
    dev_t device;
    ino_t inode;
} file_identity;

/* Whether a record is wanted. */
typedef bool input_filter(void *context, se_record *record);

typedef struct inputs {
    const options *chosen;
    const se_game *set_game; /* if the files are answers to it */
    size_t memory;           /* of the process */
    input_file *files;
    size_t count;
    size_t capacity;
    size_t next; /* past `count`, the files are fed by the front end */
    bool is_fed; /* more of those may come */
    input_file current;
    struct inputs *fed;        /* lists the files that were last fed */
    file_identity *identities; /* sorted */
    size_t identity_count;
    bool has_folder;

    uint32_t shard; /* as in the options */
    uint32_t shard_count;
    input_filter *filter; /* the caller may set it */
    void *filter_context;
    size_t record_count; /* so far, wanted or not */

    FILE *stream;
    bool is_pipe;
    se_reader *reader;
    se_record *waiting;  /* of a file that was opened before the last one's record was given */
    size_t failing_file; /* these three are se_inputs_count()'s own */
    size_t failures;
    size_t failed_bytes;
    atomic_size_t refused_file; /* from 1: the last with too many failures in a row */
    size_t skipped_files;
    size_t skipped_lines; /* of the files that have been read to their end */
} inputs;

/* "-" is standard input. A folder stands for the files in and below it, by name, less those in no
 * known format. The texts of --board follow the paths, and then a request's puzzles. It fails if
 * there are none. Close the inputs either way. */
bool se_inputs_open(inputs *self, const options *chosen, char *const *paths, size_t count,
                    se_error *error);
void se_inputs_close(inputs *self);

/* The same for one file alone. */
bool se_inputs_open_one(inputs *self, const options *chosen, given_file file, se_error *error);

/* The same for the command's arguments, as answers to the game of --against. Each file gives one
 * record, and so does an empty folder, so that no student is left out. */
bool se_inputs_open_answers(inputs *self, const options *chosen, const se_game *set_game,
                            se_error *error);

enum { BOARD_NAME_SIZE = sizeof "board-4294967295" };

/* What an output made of a record's file is named after: that file or, for --board, `name`. */
const char *se_name_for_output(const options *chosen, const char *file, char name[BOARD_NAME_SIZE]);

/* The name of a file, by its number from 0. It may use `name`. */
const char *se_input_name(const inputs *self, size_t file, char name[INPUT_NAME_SIZE]);

/* Whether the file at `path` is one of them. */
bool se_inputs_include(const inputs *self, const char *path);

/* As se_reader_next(), for the records that the shard and the filter let through. It sets their
 * positions, from 1. A path that cannot be read gives a record with an error. */
bool se_inputs_next(inputs *self, se_record **record);

/* Tells, in order, whether each record of `files[file]` ended in an error. After too many in a row,
 * a pipe is read no further. It may be called while another thread reads. */
void se_inputs_count(inputs *self, size_t file, const se_record *record, bool has_failed);

/* Whether all that is left is a text in memory. */
bool se_inputs_are_in_last_text(const inputs *self);

/* Whether reading the next record may block, on a pipe or on the front end. */
bool se_inputs_may_wait(const inputs *self);

/* The first record of a text, or NULL. For looking only: its `file` is empty. It may set
 * `is_too_large`, for a record that cannot be read in `memory`. */
se_record *se_first_record_of(const char *text, size_t length, size_t memory, bool *is_too_large);

/* The bytes of --memory, or its default. */
size_t se_allowed_memory(const options *chosen);

#endif
