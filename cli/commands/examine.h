/* What run, validate and explore write: the reports, the log of -o and the summary. */
#ifndef CLI_COMMANDS_EXAMINE_H
#define CLI_COMMANDS_EXAMINE_H

#include "formats/commands/commands.h"

exit_code examine_and_report(examining_command *examine, se_engine *engine, const options *chosen);

#endif
