#include "core/plugin/loader.h"

#include "core/base/error.h"
#include "core/base/vector.h"

#include <dirent.h>
#include <unistd.h>

enum { MOST_SUGGESTIONS = 64 };

bool se_loader_init(se_loader *loader, const char *extra_folders) {
    const char *from_user = getenv("SLIDENGINE_PLUGIN_PATH");
    *loader = (se_loader){.lock = PTHREAD_MUTEX_INITIALIZER};
    if (asprintf(&loader->folders, "%s:%s:%s", from_user ? from_user : "",
                 extra_folders ? extra_folders : "", SE_PLUGIN_FOLDER) < 0) {
        loader->folders = NULL;
    }
    return loader->folders != NULL;
}

void se_loader_clear(se_loader *loader) {
    while (loader->modules != NULL) {
        se_module *next = loader->modules->next;
        se_module_close(loader->modules);
        loader->modules = next;
    }
    free(loader->folders);
}

/* Steps through the folders. An empty entry is skipped: it does not mean the current folder. */
static bool next_folder(const char **cursor, char folder[SE_PATH_SIZE]) {
    for (;;) {
        const char *start = *cursor + strspn(*cursor, ":");
        const size_t length = strcspn(start, ":");
        *cursor = start + length;
        if (length < SE_PATH_SIZE) {
            memcpy(folder, start, length);
            folder[length] = '\0';
            return length > 0;
        }
    }
}

static bool has_folders(const se_loader *loader) {
    return loader->folders[strspn(loader->folders, ":")] != '\0';
}

static bool is_in(const char *folder, const char *name, char path[SE_PATH_SIZE]) {
    return snprintf(path, SE_PATH_SIZE, "%s/%s.so", folder, name) < SE_PATH_SIZE &&
           access(path, F_OK) == 0;
}

static bool locate(const se_loader *loader, const char *name, char path[SE_PATH_SIZE]) {
    char folder[SE_PATH_SIZE];
    for (const char *cursor = loader->folders; next_folder(&cursor, folder);) {
        if (is_in(folder, name, path)) {
            return true;
        }
    }
    return false;
}

/* ---- Listing ---- */

typedef struct listing {
    se_plugin_file *files;
    size_t count;
    size_t capacity;
} listing;

/* The first file of a name hides the others. False without memory. */
static bool note_file(listing *found, const se_plugin_file *file) {
    for (size_t i = 0; i < found->count; i++) {
        if (strcmp(found->files[i].name, file->name) == 0) {
            return true;
        }
    }
    if (!se_reserve(&found->files, &found->capacity, found->count + 1, sizeof *file)) {
        return false;
    }
    found->files[found->count++] = *file;
    return true;
}

static bool note_folder(listing *found, const char *folder) {
    DIR *entries = opendir(folder);
    bool has_room = true;
    if (entries == NULL) {
        return true;
    }
    for (const struct dirent *entry; has_room && (entry = readdir(entries)) != NULL;) {
        se_plugin_file file;
        if (se_fold_plugin_name(entry->d_name, strcspn(entry->d_name, "."), file.name) &&
            is_in(folder, file.name, file.path)) {
            has_room = note_file(found, &file);
        }
    }
    closedir(entries);
    return has_room;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const se_plugin_file *)a)->name, ((const se_plugin_file *)b)->name);
}

/* The caller frees the files either way. */
static bool list_locked(const se_loader *loader, listing *found) {
    bool has_room = true;
    for (const se_module *module = loader->modules; has_room && module; module = module->next) {
        se_plugin_file file;
        (void)snprintf(file.name, sizeof file.name, "%s", module->tables.plugin.name);
        (void)snprintf(file.path, sizeof file.path, "%s", module->path);
        has_room = note_file(found, &file);
    }
    char folder[SE_PATH_SIZE];
    for (const char *cursor = loader->folders; has_room && next_folder(&cursor, folder);) {
        has_room = note_folder(found, folder);
    }
    if (found->count > 0) {
        qsort(found->files, found->count, sizeof *found->files, compare_names);
    }
    return has_room;
}

bool se_loader_list(se_loader *loader, se_plugin_file **files, size_t *count, se_error *error) {
    listing found = {0};
    pthread_mutex_lock(&loader->lock);
    const bool is_whole = list_locked(loader, &found);
    pthread_mutex_unlock(&loader->lock);
    if (!is_whole) {
        free(found.files);
        return se_fail_memory(error);
    }
    *files = found.files;
    *count = found.count;
    return true;
}

/* ---- Loading ---- */

static void fail_missing(const se_loader *loader, se_text wanted, se_error *error) {
    const char *known[MOST_SUGGESTIONS + 1] = {NULL};
    listing found = {0};
    (void)list_locked(loader, &found);
    for (size_t i = 0; i < found.count && i < MOST_SUGGESTIONS; i++) {
        known[i] = found.files[i].name;
    }
    se_fail_unknown(error, "puzzle", wanted, known);
    if (has_folders(loader)) {
        se_add(error, " (SLIDENGINE_PLUGIN_PATH adds folders of plugins)");
    }
    free(found.files);
}

static const se_module *find_open(const se_loader *loader, const char *name) {
    const se_module *module = loader->modules;
    while (module != NULL && strcmp(module->tables.plugin.name, name) != 0) {
        module = module->next;
    }
    return module;
}

const se_module *se_loader_module(se_loader *loader, const se_plugin *plugin) {
    pthread_mutex_lock(&loader->lock);
    const se_module *module = loader->modules;
    while (module != NULL && &module->tables.plugin != plugin) {
        module = module->next;
    }
    pthread_mutex_unlock(&loader->lock);
    return module;
}

static se_module *open_observed(const se_loader *loader, const char *path, se_text name,
                                se_error *error) {
    if (loader->observer.opening == NULL) {
        return se_module_open(path, name, error);
    }
    loader->observer.opening(name.text, path);
    se_module *module = se_module_open(path, name, error);
    loader->observer.opened(module);
    return module;
}

static const se_plugin *keep(se_loader *loader, se_module *module) {
    module->next = loader->modules;
    loader->modules = module;
    return &module->tables.plugin;
}

static const se_plugin *find_locked(se_loader *loader, se_text name, se_error *error) {
    const se_module *open = find_open(loader, name.text);
    if (open != NULL) {
        return &open->tables.plugin;
    }
    char path[SE_PATH_SIZE];
    if (!locate(loader, name.text, path)) {
        fail_missing(loader, name, error);
        return NULL;
    }
    se_module *module = open_observed(loader, path, name, error);
    return module != NULL ? keep(loader, module) : NULL;
}

const se_plugin *se_loader_find(se_loader *loader, se_text name, se_error *error) {
    char folded[SE_NAME_SIZE];
    if (!se_fold_plugin_name(name.text, strlen(name.text), folded)) {
        se_fail(error, name.place,
                "'%.60s' is not a plugin's name; use letters, digits and '-', never a path%s",
                name.text,
                has_folders(loader) ? ", and put the plugin's folder in SLIDENGINE_PLUGIN_PATH"
                                    : "");
        return NULL;
    }
    pthread_mutex_lock(&loader->lock);
    const se_plugin *plugin = find_locked(loader, (se_text){folded, name.place}, error);
    pthread_mutex_unlock(&loader->lock);
    return plugin;
}

static const se_plugin *add_locked(se_loader *loader, se_module *module, se_error *error) {
    const se_module *open = find_open(loader, module->tables.plugin.name);
    if (open == NULL) {
        return keep(loader, module);
    }
    const bool is_same = open->handle == module->handle;
    if (!is_same) {
        se_fail(error, SE_NOWHERE, "%.250s and %.250s are both called '%s'; leave one out",
                open->path, module->path, open->tables.plugin.name);
    }
    se_module_close(module);
    return is_same ? &open->tables.plugin : NULL;
}

const se_plugin *se_loader_add(se_loader *loader, const char *path, se_error *error) {
    /* dlopen() would look for a name with no '/' among the system's libraries. */
    char anchored[SE_PATH_SIZE];
    if (snprintf(anchored, sizeof anchored, "%s%s", strchr(path, '/') ? "" : "./", path) >=
        SE_PATH_SIZE) {
        se_fail(error, SE_NOWHERE, "the plugin's path is too long; move it");
        return NULL;
    }
    const char *file = strrchr(anchored, '/') + 1;
    const size_t length = strcspn(file, ".");
    char name[SE_NAME_SIZE];
    if (strcmp(file + length, ".so") != 0 || !se_fold_plugin_name(file, length, name) ||
        strncmp(name, file, length) != 0) {
        se_fail(error, SE_NOWHERE,
                "cannot load %.300s: give the built module, NAME.so, with its name in lower case",
                path);
        return NULL;
    }
    se_module *module = open_observed(loader, anchored, (se_text){.text = name}, error);
    if (module == NULL) {
        return NULL;
    }
    pthread_mutex_lock(&loader->lock);
    const se_plugin *plugin = add_locked(loader, module, error);
    pthread_mutex_unlock(&loader->lock);
    return plugin;
}

bool se_loader_add_builtins(se_loader *loader, const se_builtin *builtins, size_t count,
                            se_error *error) {
    for (size_t i = 0; i < count; i++) {
        se_module *module = se_module_of_builtin(&builtins[i], error);
        if (module == NULL) {
            return false;
        }
        pthread_mutex_lock(&loader->lock);
        (void)keep(loader, module);
        pthread_mutex_unlock(&loader->lock);
    }
    return true;
}
