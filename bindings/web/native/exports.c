/* What the module exports beside the library's own functions. src/engine.ts is the other side. */
#include "core/base/error.h"
#include "core/engine/engine.h"
#include "formats/text/source.h"

#include <malloc.h>
#include <slidengine/call.h>

/* The Makefile renames each plugin's entry point, and lists X(name, entry) as EACH_PLUGIN(X). */
#define DECLARATION(name, entry) se_plugin_entry entry;
#define ROW(name, entry) {#name, entry},
EACH_PLUGIN(DECLARATION)
static const se_builtin builtins[] = {EACH_PLUGIN(ROW)};

/* JavaScript supplies these. */
se_reply take_record, take_note, take_progress;

/* NULL without memory. */
se_engine *new_engine(size_t memory) {
    /* Each growth of the heap costs the JavaScript engine a garbage collection or so. */
    enum { DLMALLOC_GRANULARITY = -2, HEAP_STEP = 8 << 20 };
    (void)mallopt(DLMALLOC_GRANULARITY, HEAP_STEP);

    se_engine *engine = se_engine_new(&(se_engine_options){.memory = memory, .jobs = 1});
    if (engine == NULL ||
        !se_loader_add_builtins(&engine->loader, builtins, sizeof builtins / sizeof *builtins,
                                &(se_error){0})) {
        se_engine_free(engine);
        return NULL;
    }
    /* Tables live in memory alone, which calls for no warning. */
    engine->tables.has_warned = true;
    return engine;
}

/* The client for the next call. */
se_client *fresh_client(void) {
    static se_client client;
    client = (se_client){
        .size = sizeof client, .record = take_record, .note = take_note, .progress = take_progress};
    return &client;
}

/* An error for the library's functions to fill. */
se_error *shared_error(void) {
    static se_error error;
    return &error;
}

const char *error_message(const se_error *error) {
    return error->message;
}

/* A file's text in UTF-8, as the readers see it, for the caller to free; or NULL and the error. */
char *decode(void *bytes, size_t count, se_error *error) {
    se_source source = {.stream = fmemopen(bytes, count, "r")};
    se_buffer text = {0};
    if (source.stream == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    se_buffer_add(&text, "", 0);
    for (const char *line; (line = se_source_line(&source)) != NULL;) {
        se_buffer_add(&text, line, strlen(line));
        se_buffer_add_byte(&text, '\n');
    }
    if (se_source_has_failed(&source)) {
        *error = source.failure;
        se_buffer_clear(&text);
    } else if (text.failed) {
        se_fail_memory(error);
        se_buffer_clear(&text);
    }
    se_source_clear(&source);
    (void)fclose(source.stream);
    return text.text;
}
