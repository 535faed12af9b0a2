/* The command line. Its flags are those of formats/commands/options/table.h. */
#ifndef CLI_USAGE_ARGUMENTS_H
#define CLI_USAGE_ARGUMENTS_H

#include "formats/commands/options/options.h"

/* The lines of help that commands share. */
#define PLUGIN_HELP "  --plugin FILE.so  load this plugin too\n"
#define READING_HELP                                                                               \
    "  --board TEXT      stands for a file that holds this text; it may be repeated\n"             \
    "  --rule NAME=VALUE use this rule instead of the file's\n"                                    \
    "  --from FORMAT     " SE_FORMAT_NAMES "\n"                                                    \
    "                    (default: told from each file's content)\n"                               \
    "  --blank LABEL     how the file writes the blank, if not as 0, _, . or the like\n"           \
    "  --legend ROLE=MARK,...  read a grid as blocks; the roles are hero, empty, wall,\n"          \
    "                    single, target and exit\n"                                                \
    "  --moves blank     U, D, L and R are the ways that the blank goes, not the tile\n"           \
    "  --scramble        each line is moves that make a start of the goal\n"                       \
    "  --puzzle NAME     the plugin of those lines (default: fifteen)\n"                           \
    "  --size WxH        the board of scrambles and solutions that come without one\n" PLUGIN_HELP

/* Reports the first mistake, but reads on, so that `format` is known even then. */
bool parse_options(int count, char **words, options *chosen, se_error *error);

#endif
