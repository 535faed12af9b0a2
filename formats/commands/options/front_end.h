/* What a command needs from whoever runs it, which is the program or se_call(): where its results
 * and messages go, and what guards its work. */
#ifndef SE_FORMATS_COMMANDS_OPTIONS_FRONT_END_H
#define SE_FORMATS_COMMANDS_OPTIONS_FRONT_END_H

#include "formats/commands/options/options.h"

/* A remark is a note on the command as a whole, and an assumption one on how input was read. */
typedef enum message_kind { AN_ERROR, A_WARNING, A_NOTE, A_REMARK, AN_ASSUMPTION } message_kind;

/* A stream for messages, and the form that they take there. `file` may be NULL. */
typedef struct messages {
    FILE *stream;
    void (*write)(FILE *stream, message_kind kind, const char *file, const se_error *message);
} messages;

typedef bool report_writer(FILE *stream, const se_report *report);

/* As se_write_as(). */
typedef bool puzzle_writer(const se_format *format, FILE *stream, const se_report *report,
                           unsigned *lost, se_error *error);

/* The program's guards against faulty plugins and signals, which cli/faults/ and cli/system/
 * describe. No member is NULL. */
typedef struct guards {
    void (*begin_setup)(double seconds);
    void (*end_setup)(void);
    void (*expect_work)(double seconds);
    bool (*vet_game)(se_engine *engine, const se_game *game, size_t number, bool ignores_goal,
                     se_error *error);
    void (*vet_result)(const se_game *game, se_result *result);
    void (*interrupt_on_signal)(se_engine *engine);
    /* Runs the body, and `rescue` too if a fault ends the process meanwhile. */
    void (*with_rescue)(void (*body)(void *context), void (*rescue)(void *context), void *context);
    /* Takes any progress line off the terminal. */
    void (*erase_line)(const se_engine *engine);
} guards;

/* They do nothing. */
extern const guards se_no_guards;

typedef struct front_end {
    FILE *results;
    messages errors;
    const guards *guards;
    size_t memory; /* where --memory is absent; 0 for half of the machine's */

    /* Reports an error that belongs to no record. `file` may be NULL. Returns EXIT_ERROR. */
    exit_code (*fail)(const options *chosen, const char *file, const se_error *error);

    /* NULL with errno set. */
    FILE *(*open_input)(const char *path);

    /* Optional: sets one more file or folder, after those that the options give, or returns false.
     * It may block. What it sets lasts until the next call. */
    bool (*feed)(const options *chosen, given_file *file);
    void *context;
} front_end;

static inline exit_code refuse_with(const options *chosen, const char *file,
                                    const se_error *error) {
    return chosen->front->fail(chosen, file, error);
}

exit_code se_refuse(const options *chosen, const char *file, const char *format, ...)
    SE_PRINTF(3, 4);

/* Whether the engine is interrupted, or the call cancelled. */
bool se_is_stopped(const se_engine *engine);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static inline void put_message(messages to, message_kind kind, const char *file,
                               const se_error *message) {
    to.write(to.stream, kind, file, message);
}

/* Writes an error. One without a place is given the record's. */
void se_put_record_error(messages to, const se_record *record, se_error *error);

void se_put_note(messages to, const char *file, se_place place, const char *format, ...)
    SE_PRINTF(4, 5);

void se_put_remark(messages to, const char *format, ...) SE_PRINTF(2, 3);

/* Writes the notes on what the record's reader assumed. */
void se_put_reader_notes(messages to, const se_record *record);

/* Writes the record's assumptions from number `first` on as notes, for a command that reports no
 * result. */
void se_put_assumptions(messages to, const se_record *record, size_t first);

#endif
