/* Running the program from a shell, as a user does. */
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "tests/support/files.h"

typedef struct session {
    const char *script; /* for sh, in a folder that holds `in.yaml`; $EXAMPLES is that folder */
    const char *input;
    int code;
    const char *output; /* must be in standard output */
    const char *errors; /* must be in standard error, which must be empty if this is NULL */
} session;

void check_session(session wanted);

#define CHECK_SESSIONS(sessions)                                                                   \
    for (size_t i = 0; i < sizeof(sessions) / sizeof *(sessions); i++) {                           \
        check_session((sessions)[i]);                                                              \
    }

/* Runs under `sh -e` in a new folder, which holds
 *
 *   endless.yaml  a board that takes hours
 *   long.yaml     one that takes a moment with $SMALL, the flags for small tables, and 59 moves
 *   batch.yaml    seven easy ones, named p1 to p7
 *
 * `await COMMAND...` polls until the command succeeds, and `exits CODE COMMAND...` checks its exit
 * code. `se_call REQUEST` runs examples/call.c. The script must succeed and print exactly `wanted`.
 */
void check_script(const char *script, const char *wanted);

/* Runs a script in the scratch folder itself, so that files last from call to call. The test
 * plugins are in its search path. Gives its output and errors and then "exit N", in a text that is
 * valid until the next call. */
const char *shell(const char *format, ...) SE_PRINTF(1, 2);

/* Whether the build has modules/NAME.so. */
bool has_module(const char *name);

/* Ends the program as skipped, unless the command, for sh, succeeds. $SLIDENGINE_TEST_TOOLS may be
 * `skip`, to skip regardless, or `require`, to fail rather than skip. */
void skip_unless(const char *command);

#endif
