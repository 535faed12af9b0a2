/* Checking a puzzle's settings against the rules that its plugin declares. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/game/game.h"
#include "core/game/rule_map.h"

#include <inttypes.h>
#include <string.h>

const char se_default_rule[] = "";

static bool read_number(const se_rule *rule, se_text value, int32_t *number, se_error *error) {
    static const char *const switches[] = {"false", "true", "no", "yes", "off", "on", NULL};
    if (rule->type == SE_RULE_CHOICE) {
        *number = se_find_name(rule->choices, value.text);
        return *number >= 0 || se_fail_unknown(error, rule->name, value, rule->choices);
    }
    if (rule->type == SE_RULE_SWITCH) {
        const int index = se_find_name(switches, value.text);
        *number = index % 2;
        return index >= 0 ||
               se_fail(error, value.place, "%s cannot be '%.60s'; write true or false", rule->name,
                       value.text);
    }
    const size_t length = se_read_integer(value.text, number);
    const bool is_whole = value.text[length] == '\0' || strcmp(value.text + length, ".0") == 0;
    return (length > 0 && is_whole && *number >= rule->minimum && *number <= rule->maximum) ||
           se_fail(error, value.place, "%s cannot be '%.60s'; write a whole number from %d to %d",
                   rule->name, value.text, rule->minimum, rule->maximum);
}

/* The words of a text, with one space between each two. NULL without memory. */
static const char *tidy_words(const char *text, se_arena *arena) {
    static const char gaps[] = " \t\r\n,";
    char *words = se_arena_take(arena, strlen(text) + 1, 1);
    char *end = words;
    for (text += strspn(text, gaps); words != NULL && *text != '\0'; text += strspn(text, gaps)) {
        const size_t length = strcspn(text, gaps);
        if (end > words) {
            *end++ = ' ';
        }
        end = mempcpy(end, text, length);
        text += length;
    }
    return words;
}

static bool read_value(const se_rule *rule, const se_setting *setting, se_arena *arena,
                       se_rule_value *value, se_error *error) {
    if (setting->value.text == se_map_follows) {
        return se_fail(error, setting->value.place, "%s must be one value%s", rule->name,
                       rule->type == SE_RULE_LIST ? " or a list, not a map" : ", not a map");
    }
    if (setting->is_list && rule->type != SE_RULE_LIST) {
        return se_fail(error, setting->value.place, "%s must be one value, not a list", rule->name);
    }
    if (rule->type != SE_RULE_TEXT && rule->type != SE_RULE_LIST) {
        return read_number(rule, setting->value, &value->number, error);
    }
    value->text = tidy_words(setting->value.text, arena);
    if (value->text == NULL) {
        return se_fail_memory(error);
    }
    return rule->type == SE_RULE_LIST || se_is_default(rule, *value) ||
           (value->text[0] != '\0' && !strchr(value->text, ' ')) ||
           se_fail(error, setting->value.place, "%s cannot be '%.60s'; write one word", rule->name,
                   setting->value.text);
}

static bool is_map_entry(const se_plugin *plugin, const char *name) {
    const se_rule *rule = plugin->rules;
    while (rule != NULL && rule->name != NULL &&
           (rule->type != SE_RULE_MAP || se_entry_name(name, rule->name) == NULL)) {
        rule++;
    }
    return rule != NULL && rule->name != NULL;
}

/* Reads all but the maps. */
static bool read_settings(const se_plugin *plugin, const char *const *names, const se_draft *draft,
                          se_arena *arena, se_rules *rules, se_error *error) {
    bool given[SE_MOST_RULES] = {false};
    for (size_t i = 0; i < draft->rule_count; i++) {
        const se_setting *setting = &draft->rules[i];
        const int rule = se_find_name(names, setting->name.text);
        if (rule < 0 && is_map_entry(plugin, setting->name.text)) {
            continue;
        }
        if (rule < 0 || plugin->rules == NULL) {
            return se_fail_unknown(error, "rule", setting->name, names);
        }
        if (given[rule]) {
            return se_fail(error, setting->name.place, "the rule %s is given twice; keep one",
                           names[rule]);
        }
        given[rule] = true;
        rules->places[rule] = setting->value.place;
        if (setting->value.text != se_default_rule && plugin->rules[rule].type != SE_RULE_MAP &&
            !read_value(&plugin->rules[rule], setting, arena, &rules->values[rule], error)) {
            return false;
        }
    }
    return true;
}

bool se_read_rules(const se_plugin *plugin, const se_draft *draft, se_arena *arena, se_rules *rules,
                   se_error *error) {
    const char *names[SE_MOST_RULES + 1] = {NULL};
    size_t count = 0;
    for (; plugin->rules != NULL && plugin->rules[count].name != NULL; count++) {
        if (count == SE_MOST_RULES) {
            return se_fail(error, draft->plugin.place, "the plugin %s has more than %d rules",
                           plugin->name, SE_MOST_RULES);
        }
        const se_rule_value fallback = plugin->rules[count].fallback;
        names[count] = plugin->rules[count].name;
        rules->values[count] = (se_rule_value){fallback.number, fallback.text ? fallback.text : ""};
    }
    bool is_good = read_settings(plugin, names, draft, arena, rules, error);
    for (size_t i = 0; is_good && i < count; i++) {
        is_good = plugin->rules[i].type != SE_RULE_MAP ||
                  se_read_map(&plugin->rules[i], draft, arena, &rules->values[i], error);
    }
    return is_good;
}

bool se_states_rule(const se_draft *draft, const se_rule *rule) {
    for (size_t i = 0; i < draft->rule_count; i++) {
        const se_setting *setting = &draft->rules[i];
        if ((se_same_letters(setting->name.text, rule->name) ||
             (rule->type == SE_RULE_MAP && se_entry_name(setting->name.text, rule->name))) &&
            setting->value.text != se_default_rule) {
            return true;
        }
    }
    return false;
}

bool se_is_default(const se_rule *rule, se_rule_value value) {
    return value.number == rule->fallback.number &&
           strcmp(value.text, rule->fallback.text != NULL ? rule->fallback.text : "") == 0;
}

const char *se_rule_text(const se_rule *rule, se_rule_value value, char number[SE_NUMBER_TEXT]) {
    switch (rule->type) {
    case SE_RULE_SWITCH:
        return value.number != 0 ? "true" : "false";
    case SE_RULE_CHOICE:
        return rule->choices[value.number];
    case SE_RULE_NUMBER:
        (void)snprintf(number, SE_NUMBER_TEXT, "%" PRId32, value.number);
        return number;
    default:
        return value.text;
    }
}
