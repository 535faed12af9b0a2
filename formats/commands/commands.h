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
    bool is_refused;          /* set when there is nothing to write, and that has been explained */
} conversion;

/* Whether the flags ask for only some of the puzzles, or for another order. */
bool se_rearranges(const options *chosen);

/* Runs a batch of which the caller has set `source`, `keep` and `keeper`. */
exit_code se_convert_puzzles(conversion *self, batch *records);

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

typedef struct picture {
    const se_report *report; /* NULL for one picture of a whole collection */
    const se_scene *scene;   /* NULL if there is nothing to draw: an error, or an illegal move */
    const char *name;        /* where each puzzle gets one: for its file, with no extension */
    const inputs *source;    /* with `name` */
} picture;

typedef struct picture_sink {
    picture_format format;
    bool takes_each; /* a picture for each puzzle, rather than one in all */
    /* False, with an error, stops the command. */
    bool (*take)(void *context, const picture *drawn, se_error *error);
    void *context;
} picture_sink;

exit_code se_render_puzzles(se_engine *engine, const options *chosen, const picture_sink *sink);

#endif
