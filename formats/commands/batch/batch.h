/* Processing records on several threads, with the output in the order of the input. */
#ifndef SE_FORMATS_COMMANDS_BATCH_BATCH_H
#define SE_FORMATS_COMMANDS_BATCH_BATCH_H

#include "formats/commands/batch/summary.h"

typedef enum channel { TO_ERRORS, TO_OUTPUT, TO_FILE, CHANNELS } channel;

/* Processes one record, on any thread. `streams` buffer its output until all earlier records' has
 * been written. `number` counts from 0. */
typedef outcome record_handler(void *context, se_record *record, size_t number,
                               FILE *const streams[CHANNELS]);

/* Gets what was written TO_FILE for each record, one at a time and in order, and may change the
 * outcome. False, with errno set, stops the batch. */
typedef bool record_sink(void *context, const se_record *record, outcome *result, const char *text,
                         size_t length);

typedef struct batch {
    inputs *source;
    se_engine *engine; /* gives the number of threads; once it is interrupted, no record is begun */
    record_handler *handle;
    void *context;
    bool is_quick; /* no record needs a search, so a thread may take many at once */

    /* Optional: stands for se_inputs_next(), to give only some of the source's records. */
    bool (*select)(void *selector, se_record **record);
    void *selector;

    record_sink *keep;            /* may be NULL */
    void (*rescue)(void *keeper); /* optional: before a fault ends the program, between records */
    void *keeper;                 /* the context of those two */

    summary counts; /* the caller clears it */
    bool finished;  /* every record that was begun has been written */
} batch;

/* The messages of a record that is being handled. */
static inline messages messages_in(const options *chosen, FILE *const streams[CHANNELS]) {
    return (messages){streams[TO_ERRORS], chosen->front->errors.write};
}

/* Stops early if memory fails or a stream cannot be written, with errno set. */
exit_code se_run_batch(batch *work);

#endif
