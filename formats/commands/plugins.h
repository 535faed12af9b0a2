/* The objects that `plugins --format json` writes, one on a line. Their keys are binding. Each
 * function writes to the front end's results, and returns the exit code. */
#ifndef SE_FORMATS_COMMANDS_PLUGINS_H
#define SE_FORMATS_COMMANDS_PLUGINS_H

#include "formats/commands/options/front_end.h"

#include <slidengine/audit.h>

#define SE_NO_PLUGINS "there are no plugins; install again, or set SLIDENGINE_PLUGIN_PATH"

/* The part of a loader's error that says why a listed module is broken. */
const char *se_broken_reason(const se_error *error);

/* `reason` is NULL unless the module is broken; `summary` may be. */
exit_code se_write_listed(const options *chosen, const se_plugin_file *file, const char *summary,
                          const char *reason);

exit_code se_write_shown(se_engine *engine, const options *chosen, const se_plugin *plugin);

/* What `plugins check` had come to. Any text may be empty. */
typedef struct checked_plugin {
    const char *name;
    const char *path;
    const char *position;
    const char *puzzle;
} checked_plugin;

exit_code se_write_passed(const options *chosen, checked_plugin last,
                          const se_audit_report *report);
exit_code se_write_failed(const options *chosen, checked_plugin last, const char *reason);

#endif
