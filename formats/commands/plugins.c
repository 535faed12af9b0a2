#include "formats/commands/plugins.h"

#include "core/engine/engine.h"
#include "formats/commands/examples.h"
#include "formats/native/json/write.h"
#include "formats/native/schema/builder.h"

#include <stdlib.h>
#include <string.h>

typedef struct object {
    se_arena arena;
    se_builder builder;
    se_value *root;
} object;

/* A key without a text is left out. */
static void put_optional(se_builder *builder, se_value *map, const char *key, const char *text) {
    if (text != NULL && text[0] != '\0') {
        se_put_text(builder, map, key, text);
    }
}

static se_builder *begin(object *self, const char *name, const char *path) {
    *self = (object){.builder = {.arena = &self->arena, .style = SE_JSON_STYLE}};
    self->root = se_make(&self->builder, SE_MAP, NULL);
    se_put_text(&self->builder, self->root, "plugin", name);
    put_optional(&self->builder, self->root, "path", path);
    return &self->builder;
}

static se_value *put_result(object *self, se_status status, const char *reason) {
    se_builder *builder = &self->builder;
    se_value *result = se_put(builder, self->root, "result", se_make(builder, SE_MAP, NULL));
    se_put_text(builder, result, "status", se_status_name(status));
    put_optional(builder, result, "reason", reason);
    return result;
}

static exit_code end(object *self, const options *chosen, exit_code code) {
    if (!self->builder.failed) {
        se_write_json_line(chosen->front->results, self->root);
    }
    se_arena_clear(&self->arena);
    return self->builder.failed ? se_refuse(chosen, NULL, "out of memory") : code;
}

const char *se_broken_reason(const se_error *error) {
    const char *cause = strstr(error->message, ".so: ");
    return cause != NULL ? cause + strlen(".so: ") : error->message;
}

exit_code se_write_listed(const options *chosen, const se_plugin_file *file, const char *summary,
                          const char *reason) {
    object self;
    se_builder *builder = begin(&self, file->name, file->path);
    put_optional(builder, self.root, "summary", summary);
    if (reason != NULL) {
        put_result(&self, SE_STATUS_ERROR, reason);
    }
    return end(&self, chosen, EXIT_YES);
}

static se_value *add(se_builder *builder, se_value *list, se_value *item) {
    if (!builder->failed) {
        se_value_append(list, item);
    }
    return item;
}

static se_value *make_names(se_builder *builder, const char *const *names) {
    se_value *list = se_make(builder, SE_LIST, NULL);
    for (; names != NULL && *names != NULL; names++) {
        add(builder, list, se_make(builder, SE_STRING, *names));
    }
    return list;
}

static se_value *add_named(se_builder *builder, se_value *list, const char *name,
                           const char *help) {
    se_value *map = add(builder, list, se_make(builder, SE_MAP, NULL));
    se_put_text(builder, map, "name", name);
    put_optional(builder, map, "help", help);
    return map;
}

static void add_rule(se_builder *builder, se_value *list, const se_rule *rule) {
    se_value *map = add_named(builder, list, rule->name, rule->help);
    const se_rule_value fallback = rule->fallback;
    if (rule->type == SE_RULE_SWITCH) {
        se_put_text(builder, map, "type", "switch");
        se_put_bool(builder, map, "default", fallback.number != 0);
    } else if (rule->type == SE_RULE_NUMBER) {
        se_put_text(builder, map, "type", "number");
        se_put(builder, map, "default", se_make_plain(builder, "%d", (int)fallback.number));
        se_put(builder, map, "minimum", se_make_plain(builder, "%d", (int)rule->minimum));
        se_put(builder, map, "maximum", se_make_plain(builder, "%d", (int)rule->maximum));
    } else if (rule->type == SE_RULE_CHOICE) {
        se_put_text(builder, map, "type", "choice");
        se_put_text(builder, map, "default", rule->choices[fallback.number]);
        se_put(builder, map, "choices", make_names(builder, rule->choices));
    } else if (rule->type == SE_RULE_MAP) {
        se_put_text(builder, map, "type", "map");
        se_put(builder, map, "default", se_make(builder, SE_MAP, NULL));
        if (rule->maximum > 0) {
            se_put_number(builder, map, "maximum", (uint64_t)rule->maximum);
        }
    } else {
        se_put_text(builder, map, "type", rule->type == SE_RULE_LIST ? "list" : "text");
        se_put_text(builder, map, "default", fallback.text != NULL ? fallback.text : "");
    }
}

exit_code se_write_shown(se_engine *engine, const options *chosen, const se_plugin *plugin) {
    static const char *const engine_strategies[] = {SE_ENGINE_STRATEGIES, NULL};
    object self;
    se_builder *builder =
        begin(&self, plugin->name, se_loader_module(&engine->loader, plugin)->path);
    put_optional(builder, self.root, "summary", plugin->summary);
    put_optional(builder, self.root, "notation", plugin->notation);
    se_put(builder, self.root, "goals", make_names(builder, plugin->goals));
    se_value *list = se_put(builder, self.root, "rules", se_make(builder, SE_LIST, NULL));
    for (const se_rule *rule = plugin->rules; rule != NULL && rule->name != NULL; rule++) {
        add_rule(builder, list, rule);
    }
    list = se_put(builder, self.root, "strategies", se_make(builder, SE_LIST, NULL));
    for (const char *const *name = engine_strategies; *name != NULL; name++) {
        add_named(builder, list, *name, NULL);
    }
    for (const se_strategy *own = plugin->strategies; own != NULL && own->name != NULL; own++) {
        add_named(builder, list, own->name, own->help);
    }
    list = se_put(builder, self.root, "heuristics", se_make(builder, SE_LIST, NULL));
    const se_heuristic *offered = NULL;
    for (size_t i = 0; (offered = se_plugin_heuristic(plugin, i)) != NULL; i++) {
        add_named(builder, list, offered->name, offered->help);
    }
    char *example = se_find_example(engine, plugin, 0);
    put_optional(builder, self.root, "example", example);
    free(example);
    return end(&self, chosen, EXIT_YES);
}

exit_code se_write_passed(const options *chosen, checked_plugin last,
                          const se_audit_report *report) {
    object self;
    se_builder *builder = begin(&self, last.name, last.path);
    se_value *result = put_result(&self, SE_STATUS_VALID, NULL);
    se_value *stats = se_put(builder, result, "stats", se_make(builder, SE_MAP, NULL));
    se_put_number(builder, stats, "puzzles", report->puzzles);
    se_put_number(builder, stats, "whole_puzzles", report->whole_puzzles);
    se_put_number(builder, stats, "positions", report->positions);
    se_put_number(builder, stats, "verdicts", report->verdicts);
    se_put_number(builder, stats, "solutions", report->solutions);
    return end(&self, chosen, EXIT_YES);
}

exit_code se_write_failed(const options *chosen, checked_plugin last, const char *reason) {
    object self;
    se_builder *builder = begin(&self, last.name, last.path);
    se_value *result = put_result(&self, SE_STATUS_ILLEGAL, reason);
    put_optional(builder, result, "position", last.position);
    put_optional(builder, result, "example", last.puzzle);
    return end(&self, chosen, EXIT_NO);
}
