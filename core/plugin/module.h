/* One plugin's file: opening it, and validating its table. */
#ifndef SE_CORE_PLUGIN_MODULE_H
#define SE_CORE_PLUGIN_MODULE_H

#include <slidengine/engine.h>

/* A plugin's tables, padded with zeros to this engine's sizes. `plugin.shortcuts` points at
 * `shortcuts`, so it is never NULL, and the whole must stay where it is. */
typedef struct se_plugin_copy {
    se_plugin plugin;
    se_shortcuts shortcuts;
} se_plugin_copy;

void se_copy_plugin(se_plugin_copy *copy, const se_plugin *own);

/* A range of addresses. */
typedef struct se_addresses {
    uintptr_t start;
    uintptr_t end;
} se_addresses;

typedef struct se_module {
    struct se_module *next;
    void *handle;
    se_addresses extent;  /* all that is mapped */
    se_addresses globals; /* its last writable segment */
    se_plugin_copy tables;
    char path[];
} se_module;

/* Lower-cases a plugin's name. False if it is none: opening a module runs its code, so a puzzle may
 * name one only in a way that cannot be a path. */
bool se_fold_plugin_name(const char *text, size_t length, char name[SE_NAME_SIZE]);

/* A plugin's slidengine_plugin(). */
typedef const se_plugin *se_plugin_entry(void);

/* A plugin that is linked in, for where there is no dlopen(). */
typedef struct se_builtin {
    const char *name;
    se_plugin_entry *entry;
} se_builtin;

se_module *se_module_of_builtin(const se_builtin *builtin, se_error *error);

/* `path` must hold a '/'. The table must have the given name. Any error gets the name's place. */
se_module *se_module_open(const char *path, se_text name, se_error *error);
void se_module_close(se_module *module);

#endif
