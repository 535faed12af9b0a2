/* Finding plugins by name, and keeping those that are open. */
#ifndef SE_CORE_PLUGIN_LOADER_H
#define SE_CORE_PLUGIN_LOADER_H

#include "core/plugin/module.h"

#include <pthread.h>

/* Told before any of a module's code runs, and then given the module, or NULL if it is refused.
 * Both or neither are set. */
typedef struct se_module_observer {
    void (*opening)(const char *name, const char *path);
    void (*opened)(const se_module *module);
} se_module_observer;

typedef struct se_loader {
    pthread_mutex_t lock;
    char *folders; /* apart by ':', in the order of search */
    se_module *modules;
    se_module_observer observer;
} se_loader;

/* `extra_folders` may be NULL. Returns false without memory; clear the loader either way. */
bool se_loader_init(se_loader *loader, const char *extra_folders);
void se_loader_clear(se_loader *loader);

/* Opens each module once. The error gets `name`'s place. */
const se_plugin *se_loader_find(se_loader *loader, se_text name, se_error *error);

/* NULL if the table is not one of the loader's. */
const se_module *se_loader_module(se_loader *loader, const se_plugin *plugin);

/* They hide any files of their names. */
bool se_loader_add_builtins(se_loader *loader, const se_builtin *builtins, size_t count,
                            se_error *error);

/* As se_engine_add_plugin() and se_engine_list_plugins(). */
const se_plugin *se_loader_add(se_loader *loader, const char *path, se_error *error);
bool se_loader_list(se_loader *loader, se_plugin_file **files, size_t *count, se_error *error);

#endif
