/* The game that a command's flags describe. */
#ifndef SE_FORMATS_COMMANDS_INPUT_MODEL_H
#define SE_FORMATS_COMMANDS_INPUT_MODEL_H

#include "formats/commands/options/options.h"

/* A solved game of a plugin, from --size, --goal and --rule. Without --size it has 16 cells: in a
 * square, or in a row if the plugin refuses that. */
se_game *se_model_of_size(se_engine *engine, const options *chosen, const char *plugin,
                          se_error *error);

/* The same for the plugin that the one argument names or, with --like, the file's first puzzle as
 * --goal and --rule change it. It reports its own errors. */
se_game *se_model_from_arguments(se_engine *engine, const options *chosen);

#endif
