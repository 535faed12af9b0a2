/* A plugin's own puzzles: its table's `examples`, or else the file example.yaml beside it. */
#ifndef SE_FORMATS_COMMANDS_EXAMPLES_H
#define SE_FORMATS_COMMANDS_EXAMPLES_H

#include <slidengine/engine.h>

/* The text of a puzzle file, which the caller frees. NULL if there is none of that index; ask for
 * them in order. */
char *se_find_example(se_engine *engine, const se_plugin *plugin, size_t index);

#endif
