#include "core/plugin/module.h"

#include "core/base/ascii.h"
#include "core/base/error.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

bool se_fold_plugin_name(const char *text, size_t length, char name[SE_NAME_SIZE]) {
    if (length >= SE_NAME_SIZE || !se_is_letter(text[0])) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (!se_is_letter(text[i]) && !se_is_digit(text[i]) && text[i] != '-' && text[i] != '_') {
            return false;
        }
        name[i] = se_lower(text[i]);
    }
    name[length] = '\0';
    return true;
}

/* A table from an earlier release ends early, and one from a later release goes on too long. */
static void copy_padded(void *copy, size_t size, const void *own, size_t own_size) {
    memset(copy, 0, size);
    memcpy(copy, own, own_size < size ? own_size : size);
}

void se_copy_plugin(se_plugin_copy *copy, const se_plugin *own) {
    static const se_shortcuts none = {0};
    copy_padded(&copy->plugin, sizeof copy->plugin, own, own->size);
    const se_shortcuts *shortcuts = copy->plugin.shortcuts ? copy->plugin.shortcuts : &none;
    copy_padded(&copy->shortcuts, sizeof copy->shortcuts, shortcuts, shortcuts->size);
    copy->plugin.shortcuts = &copy->shortcuts;
}

/* ---- Validating. Each check appends its cause to the error ---- */

/* dlopen() dies of SIGBUS on a module whose segments run past the end of its file. */
static bool is_cut_short(const char *path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    struct stat status;
    ElfW(Ehdr) header;
    bool cut = false;
    if (fstat(file, &status) == 0 && read(file, &header, sizeof header) == sizeof header &&
        memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_phentsize == sizeof(ElfW(Phdr))) {
        for (size_t i = 0; i < header.e_phnum && !cut; i++) {
            ElfW(Phdr) segment;
            const off_t offset = (off_t)(header.e_phoff + i * sizeof segment);
            cut = pread(file, &segment, sizeof segment, offset) != sizeof segment ||
                  segment.p_offset + segment.p_filesz > (uint64_t)status.st_size;
        }
    }
    close(file);
    return cut;
}

static bool check_file(const char *path, se_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return se_add(error, "%s; check the path, and that the plugin is built", strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return se_add(error, "it is not a file; give the plugin's module, NAME.so");
    }
    return !is_cut_short(path) || se_add(error, "the file is cut short; build or install it again");
}

static bool is_whole_mapper(const se_layout_mapper *mapper) {
    return !mapper || (mapper->measure && mapper->open && mapper->map && mapper->draw);
}

static bool check_members(const se_plugin *table, se_error *error) {
    const se_shortcuts *shortcuts = table->shortcuts;
    const se_tuned_search *tuned = shortcuts->tuned;
    const struct {
        bool whole;
        const char *members;
    } groups[] = {
        {table->list_moves && table->move, "both list_moves and move"},
        {!table->list_unmoves == !table->unmove, "both list_unmoves and unmove"},
        {!table->goals == !table->make_goal, "both goals and make_goal"},
        {!table->encode == !table->decode, "both encode and decode"},
        {!table->pack == !table->unpack, "both pack and unpack"},
        {!table->read_move == !table->write_move, "both read_move and write_move"},
        {!table->list_goal || table->is_goal, "both list_goal and is_goal"},
        {!table->extent || table->pack, "both extent and pack"},
        {!table->extent || table->decode, "both extent and decode"},
        {!shortcuts->rank == !shortcuts->unrank, "both rank and unrank"},
        {!shortcuts->list_children == !shortcuts->find_goal, "both list_children and find_goal"},
        {!shortcuts->list_children || table->pack, "both list_children and pack"},
        {!shortcuts->make_guide == !shortcuts->bound_key, "both make_guide and bound_key"},
        {!shortcuts->make_guide || table->pack, "both make_guide and pack"},
        {!shortcuts->make_moves || table->check_move, "both make_moves and check_move"},
        {!shortcuts->bound_after || table->bound, "both bound_after and bound"},
        {!tuned || (tuned->count_rungs && tuned->open && tuned->search && tuned->close),
         "count_rungs, open, search and close of its tuned search"},
        {is_whole_mapper(shortcuts->mapper), "measure, open, map and draw of its mapper"},
    };
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        if (!groups[i].whole) {
            return se_add(error, "its table is incomplete; set %s", groups[i].members);
        }
    }
    return true;
}

static bool has_its_fallback(const se_rule *choice) {
    int32_t count = 0;
    while (choice->choices != NULL && choice->choices[count] != NULL) {
        count++;
    }
    return choice->fallback.number >= 0 && choice->fallback.number < count;
}

static bool check_lists(const se_plugin *table, se_error *error) {
    for (const se_rule *rule = table->rules; rule != NULL && rule->name != NULL; rule++) {
        if (rule->type == SE_RULE_CHOICE && !has_its_fallback(rule)) {
            return se_add(error, "its rule '%.60s' is a choice; set choices that hold its fallback",
                          rule->name);
        }
        if (rule->type == SE_RULE_MAP && (rule->fallback.number != 0 || rule->fallback.text)) {
            return se_add(error, "its rule '%.60s' is a map; leave out its fallback", rule->name);
        }
    }
    static const char *const taken[] = {SE_ENGINE_STRATEGIES, NULL};
    for (const se_strategy *own = table->strategies; own != NULL && own->name != NULL; own++) {
        if (se_find_name(taken, own->name) >= 0) {
            return se_add(error, "its strategy '%s' has a name of the engine's; rename it",
                          own->name);
        }
        if (own - table->strategies == SE_MOST_STRATEGIES) {
            return se_add(error, "it has over %d strategies; keep fewer", SE_MOST_STRATEGIES);
        }
        if (own->solve == NULL) {
            return se_add(error, "its strategy '%.60s' is incomplete; set its solve", own->name);
        }
    }
    return table->goals == NULL || table->goals[0] != NULL ||
           se_add(error, "its list of goals is empty; name one, or leave goals out");
}

static bool check_heuristics(const se_plugin *table, se_error *error) {
    const char *taken[2 + SE_MOST_HEURISTICS + 1] = {"none", "bound"};
    size_t count = 2;
    for (const se_heuristic *own = table->heuristics; own != NULL && own->name != NULL; own++) {
        char folded[SE_NAME_SIZE];
        if (own - table->heuristics == SE_MOST_HEURISTICS) {
            return se_add(error, "it has over %d heuristics; keep fewer", SE_MOST_HEURISTICS);
        }
        if (!se_fold_plugin_name(own->name, strlen(own->name), folded)) {
            return se_add(error, "its heuristic '%.60s' needs a name of letters, digits and '-'",
                          own->name);
        }
        if (se_find_name(taken, own->name) >= 0) {
            return se_add(error, "its heuristic '%s' has a name that is taken; rename it",
                          own->name);
        }
        if (own->bound == NULL) {
            return se_add(error, "its heuristic '%s' is incomplete; set its bound", own->name);
        }
        taken[count++] = own->name;
    }
    return true;
}

static bool check_name(const se_plugin *table, const char *wanted, se_error *error) {
    const char *name = table->name != NULL ? table->name : "";
    return strcmp(name, wanted) == 0 ||
           se_add(error, "it calls itself '%.60s'; give the file and the table one name", name);
}

static se_plugin_entry *find_entry(void *handle) {
    se_plugin_entry *entry = NULL;
    void *symbol = dlsym(handle, "slidengine_plugin");
    /* ISO C has no cast from an object pointer to a function pointer. */
    memcpy(&entry, &symbol, sizeof entry);
    return entry;
}

static bool take_tables(se_module *module, se_plugin_entry *entry, const char *name,
                        se_error *error) {
    const se_plugin *own = entry == NULL ? NULL : entry();
    if (own == NULL) {
        return se_add(error, "it is not a slidengine plugin; it must export slidengine_plugin(), "
                             "which returns its table");
    }
    if (own->version == 0) {
        return se_add(error, "its table has no version; set version to SE_PLUGIN_VERSION");
    }
    if (own->version != SE_PLUGIN_VERSION) {
        return se_add(error,
                      "it is for version %u of the plugin interface; rebuild it for version %d",
                      own->version, SE_PLUGIN_VERSION);
    }
    if (own->size == 0) {
        return se_add(error, "its table has no size; set size to sizeof(se_plugin)");
    }
    if (own->size >= offsetof(se_plugin, shortcuts) + sizeof(void *) && own->shortcuts != NULL &&
        own->shortcuts->size == 0) {
        return se_add(error, "its shortcuts have no size; set size to sizeof(se_shortcuts)");
    }
    se_copy_plugin(&module->tables, own);
    const se_plugin *table = &module->tables.plugin;
    return check_members(table, error) && check_lists(table, error) &&
           check_heuristics(table, error) && check_name(table, name, error);
}

static int take_segments(struct dl_phdr_info *object, size_t size, void *context) {
    se_module *module = context;
    struct link_map *map = NULL;
    (void)size;
    if (dlinfo(module->handle, RTLD_DI_LINKMAP, (void *)&map) != 0 ||
        map->l_addr != object->dlpi_addr) {
        return 0;
    }
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        const se_addresses span = {start, start + segment->p_memsz};
        if (segment->p_type == PT_LOAD) {
            module->extent =
                (se_addresses){module->extent.end ? module->extent.start : start, span.end};
            module->globals = segment->p_flags & PF_W ? span : module->globals;
        }
    }
    return 1;
}

static se_module *new_module(const char *path, se_error *error) {
    const size_t path_size = strlen(path) + 1;
    se_module *module = calloc(1, sizeof *module + path_size);
    if (module == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    memcpy(module->path, path, path_size);
    return module;
}

se_module *se_module_of_builtin(const se_builtin *builtin, se_error *error) {
    se_fail(error, SE_NOWHERE, "cannot load %s: ", builtin->name);
    se_module *module = new_module("built in", error);
    if (module != NULL && !take_tables(module, builtin->entry, builtin->name, error)) {
        free(module);
        return NULL;
    }
    return module;
}

se_module *se_module_open(const char *path, se_text name, se_error *error) {
    se_fail(error, name.place, "cannot load %.300s: ", path);
    se_module *module = check_file(path, error) ? new_module(path, error) : NULL;
    if (module == NULL) {
        return NULL;
    }
    /* NOW finds a missing symbol here and not in mid-search. NODELETE keeps the module's strings
     * and symbols for leak checkers and late messages. */
    module->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (module->handle == NULL) {
        const char *cause = dlerror();
        const bool repeats_path = strncmp(cause, path, strlen(path)) == 0;
        cause += repeats_path ? strlen(path) : 0;
        se_add(error, "%s; build or install it again", cause + strspn(cause, ": "));
    } else if (take_tables(module, find_entry(module->handle), name.text, error)) {
        (void)dl_iterate_phdr(take_segments, module);
        return module;
    }
    se_module_close(module);
    return NULL;
}

void se_module_close(se_module *module) {
    if (module->handle != NULL) {
        dlclose(module->handle);
    }
    free(module);
}
