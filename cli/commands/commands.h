/* The commands. A command's `arguments` do not include its own name. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "cli/report/errors.h"
#include "cli/usage/arguments.h"

typedef struct command {
    const char *name;
    const char *summary;
    const char *help;
    command_bit bit;       /* its name in the table of flags */
    bool isolates_plugins; /* it loads the modules of --plugin itself, in a child process */
    bool uses_workers;     /* under MPI, its searches run on every rank */
    exit_code (*run)(se_engine *engine, const options *chosen);
} command;

/* Every command, in the order of --help. NAME.c or NAME/command.c defines NAME_command. */
/* clang-format off */
#define EACH_COMMAND(X) \
    X(run) X(validate) X(convert) X(explore) X(generate) X(render) X(play) X(plugins) X(tables)
/* clang-format on */

#define DECLARE_COMMAND(name) extern const command name##_command;
EACH_COMMAND(DECLARE_COMMAND)

#endif
