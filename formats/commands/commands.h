/* The commands, as the program and se_call() share them. Each reports its own errors, through the
 * options' front end, and gives the exit code. */
#ifndef SE_FORMATS_COMMANDS_COMMANDS_H
#define SE_FORMATS_COMMANDS_COMMANDS_H

#include "formats/commands/batch/pipeline.h"

#include <slidengine/pictures.h>

/* ---- run, validate and explore ---- */

typedef exit_code examining_command(se_engine *engine, const options *chosen,
                                    const report_sink *sink);

examining_command se_run_puzzles, se_validate_puzzles, se_explore_puzzles;

/* ---- convert ---- */

typedef struct conversion {
    se_engine *engine;
    const options *chosen;
    const se_format *format;
    puzzle_writer *write;     /* TO_FILE */
    report_writer *report;    /* TO_OUTPUT; may be NULL */
    bool reports_only_errors; /* so what was assumed comes as notes, as it does with no report */
} conversion;

/* The caller sets the batch's `keep`, and runs it. */
batch se_conversion_batch(conversion *self, inputs *source);

/* ---- generate ---- */

typedef struct generation {
    const options *chosen;
    FILE *stream;
    const se_format *format;
    puzzle_writer *write;
    uint64_t written; /* the number of puzzles, so far */
} generation;

/* The game that the puzzles are to be like, or NULL. The caller frees it. */
se_game *se_generation_model(se_engine *engine, const options *chosen);

exit_code se_generate_puzzles(generation *self, se_engine *engine, const se_game *model);

/* ---- render ---- */

typedef struct picture_sink {
    bool is_film;
    /* `scene` is NULL if there is nothing to draw: the result is an error or an illegal move. */
    bool (*take)(void *context, const se_report *report, const se_scene *scene, se_error *error);
    void *context;
} picture_sink;

exit_code se_render_puzzle(se_engine *engine, const options *chosen, const picture_sink *sink);

#endif
