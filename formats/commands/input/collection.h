/* The puzzles that render or play works through, all in memory. */
#ifndef SE_FORMATS_COMMANDS_INPUT_COLLECTION_H
#define SE_FORMATS_COMMANDS_INPUT_COLLECTION_H

#include "formats/commands/input/inputs.h"

enum { MOST_COLLECTED = 10000 };

typedef struct collection {
    inputs source;
    se_record **records; /* some may have errors */
    size_t count;        /* at least 1 */
    size_t capacity;
    bool is_cut;    /* there are more, past MOST_COLLECTED or the memory */
    bool is_output; /* -o names one of its files */
} collection;

/* Reads the command's inputs, which must be one path unless `takes_several`. Reports any error.
 * Close it either way. */
bool se_open_collection(collection *self, const options *chosen, bool takes_several);
void se_close_collection(collection *self);

#endif
