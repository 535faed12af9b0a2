#include "formats/commands/examples.h"

#include "formats/commands/input/inputs.h"

#include <strings.h>

static FILE *open_beside(se_engine *engine, const se_plugin *plugin) {
    se_plugin_file *files = NULL;
    size_t count = 0;
    se_error ignored;
    FILE *stream = NULL;
    (void)se_engine_list_plugins(engine, &files, &count, &ignored);
    for (size_t i = 0; stream == NULL && i < count; i++) {
        char path[SE_PATH_SIZE + sizeof "example.yaml"];
        if (strcmp(files[i].name, plugin->name) == 0) {
            (void)snprintf(path, sizeof path, "%.*s/example.yaml",
                           (int)(strrchr(files[i].path, '/') - files[i].path), files[i].path);
            stream = fopen(path, "re");
        }
    }
    free(files);
    return stream;
}

/* Plugins may share a folder, so check whose example it is. An unreadable one is accepted, so that
 * its error is reported. */
static bool is_for(const se_plugin *plugin, const char *text) {
    se_record *record = se_first_record_of(text, strlen(text), SIZE_MAX, &(bool){false});
    const char *named = record != NULL ? record->draft.plugin.text : NULL;
    const bool is_own = named == NULL || strcasecmp(named, plugin->name) == 0;
    se_record_free(record);
    return is_own;
}

static char *read_beside(se_engine *engine, const se_plugin *plugin) {
    FILE *stream = open_beside(engine, plugin);
    char *text = NULL;
    size_t room = 0;
    if (stream == NULL) {
        return NULL;
    }
    if (getdelim(&text, &room, '\0', stream) <= 0 || !is_for(plugin, text)) {
        free(text);
        text = NULL;
    }
    (void)fclose(stream);
    return text;
}

char *se_find_example(se_engine *engine, const se_plugin *plugin, size_t index) {
    if (plugin->examples == NULL) {
        return index == 0 ? read_beside(engine, plugin) : NULL;
    }
    char *text = NULL;
    const char *own = plugin->examples[index];
    if (own == NULL) {
        return NULL;
    }
    const int length = own[0] == '{' ? asprintf(&text, "{puzzle: %s, %s\n", plugin->name, own + 1)
                                     : asprintf(&text, "puzzle: %s\n%s\n", plugin->name, own);
    return length >= 0 ? text : NULL;
}
