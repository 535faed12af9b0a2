#include "formats/record/overrides.h"

#include "core/base/ascii.h"
#include "core/game/game.h"
#include "core/game/rule_map.h"

/* The names of a map's entries differ by case, and those of rules do not. */
static bool is_same_name(const char *a, const char *b) {
    const char *entry = strchr(a, '.');
    return se_same_letters(a, b) && (entry == NULL || strcmp(entry, b + (entry - a)) == 0);
}

/* The first of the rules that replaces a setting, or the whole map that it is in; or `count`. */
static size_t find_override(const se_setting *setting, const se_setting *rules, size_t count) {
    size_t i = 0;
    while (i < count && !is_same_name(rules[i].name.text, setting->name.text) &&
           se_entry_name(setting->name.text, rules[i].name.text) == NULL) {
        i++;
    }
    return i;
}

static se_setting copy_setting(se_stored_record *stored, const se_setting *setting) {
    const char *name = setting->name.text;
    const char *value = setting->value.text;
    return (se_setting){.name.text = se_record_copy(stored, name, strlen(name)),
                        .value.text = se_record_copy(stored, value, strlen(value)),
                        .is_list = setting->is_list};
}

static bool is_entry(const se_setting *setting) {
    return strchr(setting->name.text, '.') != NULL;
}

bool se_record_override_rules(se_stored_record *stored, const se_setting *rules, size_t count) {
    se_draft *draft = &stored->record.draft;
    se_setting *merged = se_record_alloc(stored, count + draft->rule_count, sizeof *merged);
    bool *is_placed = se_record_alloc(stored, count, sizeof *is_placed);
    if (merged == NULL || is_placed == NULL) {
        return false;
    }
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        is_placed[i] = !is_entry(&rules[i]);
        if (is_placed[i]) {
            merged[total++] = copy_setting(stored, &rules[i]);
        }
    }
    for (size_t i = 0; i < draft->rule_count; i++) {
        const size_t override = find_override(&draft->rules[i], rules, count);
        if (override == count) {
            merged[total++] = draft->rules[i];
        } else if (!is_placed[override]) {
            is_placed[override] = true;
            merged[total++] = copy_setting(stored, &rules[override]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_placed[i]) {
            merged[total++] = copy_setting(stored, &rules[i]);
        }
    }
    stored->has_overrides = true;
    stored->written_rules = draft->rules;
    stored->written_rule_count = draft->rule_count;
    draft->rules = merged;
    draft->rule_count = total;
    return se_record_is_good(stored);
}

void se_record_check_expect(se_stored_record *stored, const se_game *game) {
    if (!stored->has_overrides || !stored->record.expect.given) {
        return;
    }
    const se_draft draft = {.rules = stored->written_rules,
                            .rule_count = stored->written_rule_count};
    const se_rule *declared = game->plugin->rules;
    se_rules written;
    se_error ignored;
    bool is_same = se_read_rules(game->plugin, &draft, &stored->arena, &written, &ignored);
    for (size_t i = 0; is_same && declared != NULL && declared[i].name != NULL; i++) {
        is_same = written.values[i].number == game->puzzle.rules[i].number &&
                  strcmp(written.values[i].text, game->puzzle.rules[i].text) == 0;
    }
    stored->record.expect.given = is_same;
    stored->has_dropped_expect = !is_same;
}
