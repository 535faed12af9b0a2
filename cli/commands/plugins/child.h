/* Running a plugin's code in a child process, so that a crash or a hang can be reported. */
#ifndef CLI_COMMANDS_PLUGINS_CHILD_H
#define CLI_COMMANDS_PLUGINS_CHILD_H

#include "formats/commands/options/options.h"

enum { CALLED_SIZE = 64, BOARD_TEXT_SIZE = 4096 };

/* What the child is doing, in memory shared with the parent. */
typedef struct child_state {
    _Atomic uint64_t calls;
    _Atomic bool is_in_plugin; /* only then can a delay count as a hang */
    char called[CALLED_SIZE];
    char position[BOARD_TEXT_SIZE]; /* empty if there is none */
    char puzzle[BOARD_TEXT_SIZE];
    char name[SE_NAME_SIZE]; /* these two are empty until the plugin is loaded */
    char path[SE_PATH_SIZE];
    bool is_finished;
    exit_code code;
} child_state;

/* The child brackets each call into the plugin with these. */
void enter_plugin(child_state *state, const char *member);
void leave_plugin(child_state *state);

typedef struct child_task {
    exit_code (*work)(const struct child_task *self, child_state *state);
    se_engine *engine;
    const options *chosen;
    const char *plugin;         /* a name, or a module's path */
    const se_plugin_file *file; /* for `plugins list` */
    /* Reports, in the parent, that the child crashed, hung or exited. Default: as an error. */
    exit_code (*on_fault)(const struct child_task *self, const char *cause,
                          const child_state *last);
    bool forbids_output; /* a plugin's write to standard output is then a fault */
} child_task;

/* Gives the exit code of `work`, or else of `on_fault`. */
exit_code run_in_child(const child_task *task);

/* For the child. The first loads the modules of --plugin; the second, those and the task's own. */
bool load_flag_plugins(const child_task *task, child_state *state, se_error *error);
const se_plugin *load_task_plugin(const child_task *task, child_state *state, se_error *error);

/* The file of a loaded plugin. */
const char *path_of(const child_task *task, const se_plugin *plugin);

/* The seconds after which a call into the plugin counts as hung. */
double call_timeout(const options *chosen);

#endif
