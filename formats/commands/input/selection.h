/* The puzzles that `convert` takes from a collection: those that pass --length and --walls, thinned
 * by --count and --graded. It judges a record by its text, and holds only those that it has drawn.
 */
#ifndef SE_FORMATS_COMMANDS_INPUT_SELECTION_H
#define SE_FORMATS_COMMANDS_INPUT_SELECTION_H

#include "core/base/random.h"
#include "formats/commands/input/inputs.h"

#define TAKES_SELECTION (TAKES(LENGTH) | TAKES(WALLS) | TAKES(COUNT) | TAKES(GRADED))

/* The places of the draw that one length has; or all of them, unless it is graded. */
typedef struct stratum {
    se_distance length;
    size_t first;
    size_t places;
    uint64_t seen;
} stratum;

typedef struct selection {
    se_engine *engine;
    const options *chosen;
    inputs *source;
    uint64_t seen;
    uint64_t unmeasured; /* left out, since their length is not known */
    uint64_t taken;

    /* For thinning. */
    se_random random;
    stratum *strata; /* by rising length */
    size_t stratum_count;
    se_record **drawn; /* NULL for a free place */
    size_t place_count;
    size_t weight; /* of those */
    size_t given;
    bool is_drawn;
    bool is_too_heavy;
} selection;

/* Fails if the flags do not go together. Close it either way. */
bool se_selection_open(selection *self, se_engine *engine, inputs *source, se_error *error);
void se_selection_close(selection *self);

/* As se_inputs_next(). Broken records come at once, and the others in the order of the input. */
bool se_selection_next(void *context, se_record **record);

/* Says how many were taken, and what is missing. Gives the exit code. */
exit_code se_selection_report(const selection *self);

static inline se_distance known_length(const se_record *record) {
    return record->expect.given ? record->expect.length : SE_NEVER;
}

#endif
