/* slidengine plugins list. Each module is opened in its own process, so that a broken one does not
 * end the list. */
#include "cli/commands/plugins/actions.h"
#include "cli/commands/plugins/child.h"
#include "cli/system/results.h"
#include "cli/system/terminal.h"
#include "formats/commands/plugins.h"

enum { NAME_COLUMNS = 14 };

static void put_entry(const char *name, const char *kind, const char *text, const char *path) {
    fprintf(results, "%-*s %s", NAME_COLUMNS - 1, name, kind);
    put_text(results, text);
    fprintf(results, "\n%*s", NAME_COLUMNS, "");
    put_text(results, path);
    fputc('\n', results);
}

static exit_code list_broken(const child_task *task, const char *cause, const child_state *last) {
    (void)last;
    if (task->chosen->format == FORMAT_JSON) {
        return se_write_listed(task->chosen, task->file, NULL, cause);
    }
    put_entry(task->file->name, "broken: ", cause, task->file->path);
    return EXIT_YES;
}

static exit_code describe(const child_task *task, child_state *state) {
    se_error error;
    const se_plugin *plugin = load_task_plugin(task, state, &error);
    if (plugin == NULL) {
        return list_broken(task, se_broken_reason(&error), state);
    }
    if (task->chosen->format == FORMAT_JSON) {
        return se_write_listed(task->chosen, task->file, plugin->summary, NULL);
    }
    put_entry(plugin->name, "", plugin->summary ? plugin->summary : "(no summary)",
              task->file->path);
    return EXIT_YES;
}

static exit_code list_all(const child_task *task, child_state *state) {
    se_plugin_file *files = NULL;
    size_t count = 0;
    se_error error;
    if (!load_flag_plugins(task, state, &error) ||
        !se_engine_list_plugins(task->engine, &files, &count, &error)) {
        return fail(task->chosen, NULL, &error);
    }
    exit_code code = EXIT_YES;
    for (size_t i = 0; code == EXIT_YES && i < count; i++) {
        code = run_in_child(&(child_task){describe, task->engine, task->chosen, files[i].name,
                                          &files[i], .on_fault = list_broken});
    }
    free(files);
    if (count == 0) {
        return se_refuse(task->chosen, NULL, SE_NO_PLUGINS);
    }
    return code;
}

exit_code list_plugins(se_engine *engine, const options *chosen) {
    return run_in_child(&(child_task){list_all, engine, chosen, .plugin = "a module of --plugin"});
}
