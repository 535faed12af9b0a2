/* Finding what a level of a pack needs, and a puzzle may lack: a solution, and its least length. */
#ifndef SE_FORMATS_COMMANDS_PACKING_H
#define SE_FORMATS_COMMANDS_PACKING_H

#include "formats/commands/options/front_end.h"

bool se_format_holds_solutions(const se_format *format);

/* `result` is the replay of the record's moves, or is zeroed but for the status `valid`. Unless it
 * has a solution, and the record a length, this searches within the record's `solve`, and fills in
 * what is found. The code is EXIT_YES if the level then has a solution; otherwise `why` is set.
 * With EXIT_ERROR the level must not be written: its moves are illegal, or its length is wrong. */
exit_code se_complete_level(se_record *record, const se_game *game, se_result *result,
                            se_error *why);

#endif
