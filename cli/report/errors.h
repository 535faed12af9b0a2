/* Reporting errors and notes. */
#ifndef CLI_REPORT_ERRORS_H
#define CLI_REPORT_ERRORS_H

#include "formats/commands/options/front_end.h"

/* Reports an error that belongs to no record: on standard error and, unless --format is text, as a
 * record on standard output. `file` may be NULL. Returns EXIT_ERROR. */
exit_code fail(const options *chosen, const char *file, const se_error *error);

/* Reports, from errno, that standard output cannot be written. Returns EXIT_ERROR. */
exit_code fail_to_print(void);

/* Writes "file:line:column: note: ..." and the like. Thread-safe. */
void write_message(FILE *stream, message_kind kind, const char *file, const se_error *message);

#define STANDARD_ERROR ((messages){stderr, write_message})

#endif
