/* slidengine plugins show: describes a plugin's notation, goals, rules, strategies and heuristics.
 */
#include "cli/commands/plugins/actions.h"
#include "cli/commands/plugins/child.h"
#include "cli/report/text.h"
#include "cli/system/results.h"
#include "cli/system/terminal.h"
#include "formats/commands/examples.h"
#include "formats/commands/plugins.h"

#include <inttypes.h>

static void put_names(const char *const *names) {
    for (size_t i = 0; names[i] != NULL; i++) {
        fputs(i == 0 ? "" : ", ", results);
        put_text(results, names[i]);
    }
}

static void put_values(const se_rule *rule) {
    const se_rule_value fallback = rule->fallback;
    switch (rule->type) {
    case SE_RULE_SWITCH:
        fprintf(results, "true or false (default: %s)", fallback.number != 0 ? "true" : "false");
        break;
    case SE_RULE_NUMBER:
        fprintf(results, "%" PRId32 " to %" PRId32 " (default: %" PRId32 ")", rule->minimum,
                rule->maximum, fallback.number);
        break;
    case SE_RULE_CHOICE:
        put_names(rule->choices);
        fputs(" (default: ", results);
        put_text(results, rule->choices[fallback.number]);
        fputc(')', results);
        break;
    case SE_RULE_MAP:
        fputs("a map from names to texts", results);
        if (rule->maximum > 0) {
            fprintf(results, ", up to %" PRId32, rule->maximum);
        }
        break;
    default:
        fputs(rule->type == SE_RULE_LIST ? "words (default: " : "a word (default: ", results);
        put_text(results, fallback.text != NULL && fallback.text[0] ? fallback.text : "none");
        fputc(')', results);
    }
}

static void put_help(const char *help) {
    if (help != NULL) {
        fputs("    ", results);
        put_text(results, help);
        fputc('\n', results);
    }
}

static void show_rules(const se_rule *rule) {
    fprintf(results, "%s\n", rule != NULL && rule->name != NULL ? "rules" : "rules\n  none");
    for (; rule != NULL && rule->name != NULL; rule++) {
        fputs("  ", results);
        put_text(results, rule->name);
        fputs(": ", results);
        put_values(rule);
        fputc('\n', results);
        put_help(rule->help);
    }
}

static void show_strategies(const se_plugin *plugin) {
    fputs("strategies\n  ", results);
    put_names((const char *const[]){SE_ENGINE_STRATEGIES, NULL});
    fputs("\n    the engine's; see slidengine run --help\n", results);
    for (const se_strategy *own = plugin->strategies; own != NULL && own->name != NULL; own++) {
        put_indented(own->name);
        put_help(own->help);
    }
}

static void show_heuristics(const se_plugin *plugin) {
    const se_heuristic *offered = NULL;
    fputs("heuristics\n", results);
    for (size_t i = 0; (offered = se_plugin_heuristic(plugin, i)) != NULL; i++) {
        put_indented(offered->name);
        put_help(offered->help);
    }
}

static void show_table(const se_plugin *plugin) {
    fprintf(results, "%s%s", plugin->name, plugin->summary != NULL ? ": " : "");
    put_text(results, plugin->summary != NULL ? plugin->summary : "");
    fputs("\n\nnotation\n", results);
    put_indented(plugin->notation ? plugin->notation
                 : plugin->write_move
                     ? "its own"
                     : "the cell from and the cell to: r1c2>r1c3, or 2>3 in one row");
    if (plugin->write_move == NULL && plugin->traits & SE_CHANGES_PIECES) {
        put_indented("or just the cell, for a move that presses one");
    }
    fputs("goals\n  ", results);
    if (plugin->goals != NULL) {
        put_names(plugin->goals);
        fputs(" (default: the first), or ", results);
    }
    fputs("a board\n", results);
    show_rules(plugin->rules);
    show_strategies(plugin);
    show_heuristics(plugin);
}

static exit_code show(const child_task *task, child_state *state) {
    se_error error;
    const se_plugin *plugin = load_task_plugin(task, state, &error);
    if (plugin == NULL) {
        return fail(task->chosen, NULL, &error);
    }
    if (task->chosen->format == FORMAT_JSON) {
        return se_write_shown(task->engine, task->chosen, plugin);
    }
    char *example = se_find_example(task->engine, plugin, 0);
    show_table(plugin);
    if (example != NULL) {
        fputs("example\n", results);
        put_indented(example);
    }
    free(example);
    return EXIT_YES;
}

exit_code show_plugin(se_engine *engine, const options *chosen) {
    const char *name = chosen->arguments[chosen->argument_count - 1];
    return run_in_child(&(child_task){show, engine, chosen, .plugin = name});
}
