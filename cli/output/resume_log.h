/* The log of `run --resume`. Each result is appended at once, and puzzles that the log already
 * answers are skipped. Closing sorts it into the order of the input. */
#ifndef CLI_OUTPUT_RESUME_LOG_H
#define CLI_OUTPUT_RESUME_LOG_H

#include "formats/commands/options/options.h"

typedef struct resume_log resume_log;

/* Opens or creates the file of -o. Fails if `run` wrote none of it, or another run has it locked.
 * Whatever a person has added to it stays. */
resume_log *resume_log_open(se_engine *engine, const options *chosen, bool is_json,
                            se_error *error);

/* An input_filter: false if the log answers the record. Each logged answer matches one record. */
bool resume_log_lacks(void *context, se_record *record);

/* Thread-safe. A failure interrupts the engine, and resume_log_close() reports it. */
void resume_log_add(resume_log *self, const se_report *report);

/* Frees the log, even if it fails. */
bool resume_log_close(resume_log *self, se_error *error);

#endif
