/* The common body of run, validate and explore: read each puzzle, examine it, review and judge the
 * result, and hand its report to a sink. */
#ifndef SE_FORMATS_COMMANDS_BATCH_PIPELINE_H
#define SE_FORMATS_COMMANDS_BATCH_PIPELINE_H

#include "formats/commands/batch/batch.h"

#include <slidengine/questions.h>

typedef struct pipeline {
    /* Fills the result. It may be called on several threads at once. */
    void (*examine)(const options *chosen, const se_record *record, const se_game *game,
                    se_result *result);
    /* Optional: fills the grading of that result, or returns false if it is to have none. */
    bool (*grade)(const options *chosen, const se_record *record, const se_game *game,
                  const se_result *result, se_grading *grading);
    /* Writes to the log, and may change the record to do so. Default: the report itself. */
    bool (*log)(FILE *log, report_writer *write, se_record *record, const se_game *game,
                const se_result *result);
    bool in_full;      /* as text, show boards and moves rather than one line */
    bool is_census;    /* so the puzzle's `solve` and `expect` do not apply */
    bool ignores_goal; /* so the puzzle needs none */
    bool needs_proof;  /* a solution of the expected length meets `expect` only if it is shortest */
    bool is_quick;     /* nothing is searched */
    bool finds_duplicates; /* and notes them */
    unsigned review_flags; /* for se_record_review() */

    /* Optional: each file is then one answer to this game, and the marker grades it. */
    const se_game *set_game;
    se_marker *marker;
} pipeline;

typedef struct report_sink {
    /* Optional: comes before the first record, and may set the batch's `keep` and its source's
     * filter. If it fails, it has reported why. */
    bool (*open)(void *context, const pipeline *steps, batch *records);
    /* On any thread, as a record_handler. False without memory. */
    bool (*write)(void *context, const se_report *report, se_record *record, size_t number,
                  FILE *const streams[CHANNELS]);
    /* Gives the command's exit code, from the batch's. errno is as the batch left it. */
    exit_code (*close)(void *context, const batch *records, exit_code code);
    void *context;
} report_sink;

exit_code se_run_pipeline(se_engine *engine, const options *chosen, pipeline steps,
                          const report_sink *sink);

#endif
