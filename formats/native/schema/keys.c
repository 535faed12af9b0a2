#include "formats/native/schema/keys.h"

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/game/game.h"
#include "core/game/rule_map.h"
#include "formats/native/schema/board.h"
#include "formats/native/schema/labels.h"
#include "formats/text/quantity.h"

#include <string.h>

enum {
    KEY_VERSION,
    KEY_PUZZLE,
    KEY_NAME,
    KEY_START,
    KEY_GOAL,
    KEY_RULES,
    KEY_SOLVE,
    KEY_EXPECT,
    KEY_META,
    KEY_MOVES,
    KEY_RESULT,
    KEY_SOURCE,
    KEY_SCRAMBLE,
    KEY_SIZE,
    KEYS
};

static const char *const key_names[KEYS + 1] = {
    [KEY_VERSION] = "slidengine", [KEY_PUZZLE] = "puzzle", [KEY_NAME] = "name",
    [KEY_START] = "start",        [KEY_GOAL] = "goal",     [KEY_RULES] = "rules",
    [KEY_SOLVE] = "solve",        [KEY_EXPECT] = "expect", [KEY_META] = "meta",
    [KEY_MOVES] = "moves",        [KEY_RESULT] = "result", [KEY_SOURCE] = "source",
    [KEY_SCRAMBLE] = "scramble",  [KEY_SIZE] = "size"};

/* Other people's files have headings such as "Size: 4" too, so those keys are no sign of YAML. */
bool se_is_key(const char *text, size_t length) {
    char word[16] = "";
    const int key = length < sizeof word ? se_find_name(key_names, memcpy(word, text, length)) : -1;
    return key >= 0 && key != KEY_SCRAMBLE && key != KEY_SIZE;
}

/* These checks accept an absent (NULL) value. */
static bool is_map(const se_value *value, const char *key, const char *example, se_error *error) {
    return value == NULL || value->kind == SE_MAP || se_value_is_null(value) ||
           se_fail(error, value->place, "%s must hold keys and values, as in %s: {%s}", key, key,
                   example);
}

static bool is_scalar(const se_value *value, const char *key, se_error *error) {
    return value == NULL || value->text != NULL ||
           se_fail(error, value->place, "%.60s must be one value, not a list or a map", key);
}

bool se_read_count(const se_value *value, const char *key, uint32_t *count, se_error *error) {
    if (value == NULL) {
        return true;
    }
    const size_t digits = value->text == NULL ? 0 : se_read_number(value->text, count);
    const bool is_whole =
        digits > 0 && (value->text[digits] == '\0' || strcmp(value->text + digits, ".0") == 0);
    return (is_whole && *count < UINT32_MAX) ||
           se_fail(error, value->place, "%s must be a whole number", key);
}

/* Programs write null for what they leave out. */
static bool is_written_null(const se_value *value) {
    return value->kind == SE_PLAIN &&
           (strcmp(value->text, "null") == 0 || strcmp(value->text, "~") == 0);
}

/* Whether it would be written as null, and so be read back as absent. */
static bool holds_nothing(const se_value *value) {
    return value == NULL || se_value_is_null(value) ||
           (value->kind == SE_PLAIN &&
            (strcmp(value->text, "Null") == 0 || strcmp(value->text, "NULL") == 0));
}

bool se_index_keys(const se_value *map, const char *const *names, const se_value **values,
                   se_error *error) {
    for (const se_value *key = map ? map->first : NULL; key != NULL; key = key->next->next) {
        const int known = se_find_name(names, key->text);
        if (known < 0) {
            return se_fail_unknown(error, "key", se_value_text(key), names);
        }
        if (values[known] != NULL) {
            return se_fail(error, key->place, "the key '%s' is already on line %u; keep one",
                           names[known], values[known]->place.line);
        }
        values[known] = is_written_null(key->next) ? NULL : key->next;
    }
    return true;
}

/* Checked first, since a later version may have keys that this one does not know. */
bool se_check_version(const se_value *document, se_error *error) {
    for (const se_value *key = document->first; key != NULL; key = key->next->next) {
        uint32_t version = 0;
        if (!se_same_letters(key->text, key_names[KEY_VERSION]) || is_written_null(key->next)) {
            continue;
        }
        if (!se_read_count(key->next, "the format version", &version, error)) {
            return false;
        }
        if (version < 1 || version > SE_FORMAT_VERSION) {
            return se_fail(error, key->next->place,
                           "this slidengine reads format version %d, not %u; upgrade it",
                           SE_FORMAT_VERSION, version);
        }
    }
    return true;
}

static bool join_items(se_stored_record *stored, const se_value *list, const char **joined) {
    size_t bytes = 1;
    for (const se_value *item = list->first; item != NULL; item = item->next) {
        if (item->text == NULL) {
            return is_scalar(item, "each item of a list", &stored->error);
        }
        bytes += strlen(item->text) + 1;
    }
    char *end = se_record_alloc(stored, bytes, 1);
    *joined = end;
    for (const se_value *item = list->first; end != NULL && item != NULL; item = item->next) {
        end = stpcpy(stpcpy(end, item->text), " ");
    }
    return end != NULL;
}

static size_t count_keys(const se_value *map) {
    size_t count = 0;
    for (const se_value *key = map->first; key != NULL; key = key->next->next) {
        count++;
    }
    return count;
}

/* Fills a setting for each entry of a rule's map. */
static bool read_entries(se_stored_record *stored, const se_value *rule, se_setting *settings) {
    const se_value *map = rule->next;
    for (const se_value *key = map->first; key != NULL; key = key->next->next) {
        const se_value *value = key->next;
        if (value->text == NULL) {
            return se_fail(&stored->error, value->place,
                           "%.60s must be one text, not a list or a map; put it in quotes",
                           key->text);
        }
        if (map->is_inline && se_value_is_null(value)) {
            return se_fail(&stored->error, key->place,
                           "'%.60s' has no text; between { and } a comma ends a text, so put one "
                           "that has commas in quotes",
                           key->text);
        }
        char *name = se_record_alloc(stored, strlen(rule->text) + strlen(key->text) + 2, 1);
        if (name == NULL) {
            return false;
        }
        stpcpy(stpcpy(stpcpy(name, rule->text), "."), key->text);
        *settings++ = (se_setting){.name = {name, key->place}, .value = se_value_text(value)};
    }
    return true;
}

static bool read_rule(se_stored_record *stored, const se_value *key, se_setting *setting) {
    const se_value *value = key->next;
    *setting =
        (se_setting){se_value_text(key), se_value_text(value), .is_list = value->kind == SE_LIST};
    if (value->kind == SE_MAP) {
        setting->value.text = se_map_follows;
        return read_entries(stored, key, setting + 1);
    }
    if (is_written_null(value)) {
        setting->value.text = se_default_rule;
    }
    return !setting->is_list || join_items(stored, value, &setting->value.text);
}

static size_t count_settings(const se_value *key) {
    return 1 + (key->next->kind == SE_MAP ? count_keys(key->next) : 0);
}

static bool read_rules(se_stored_record *stored, const se_value *rules) {
    enum { LONGEST_MAP_NAME = 64 };
    size_t count = 0;
    if (!is_map(rules, "rules", "name: value", &stored->error)) {
        return false;
    }
    const se_value *first = rules ? rules->first : NULL;
    for (const se_value *key = first; key != NULL; key = key->next->next) {
        /* Each entry's setting repeats the name. */
        if (key->next->kind == SE_MAP && strlen(key->text) > LONGEST_MAP_NAME) {
            return se_fail(&stored->error, key->place, "unknown rule '%.60s'; check its name",
                           key->text);
        }
        count += count_settings(key);
    }
    se_setting *settings = se_record_alloc(stored, count, sizeof *settings);
    se_draft *draft = &stored->record.draft;
    draft->rules = settings;
    for (const se_value *key = first; settings != NULL && key != NULL; key = key->next->next) {
        if (!read_rule(stored, key, &settings[draft->rule_count])) {
            return false;
        }
        draft->rule_count += count_settings(key);
    }
    return settings != NULL;
}

static bool read_search(se_stored_record *stored, const se_value *heuristic,
                        const se_value *weight) {
    if (heuristic == NULL && weight == NULL) {
        return true;
    }
    se_search_options *search = se_record_alloc(stored, 1, sizeof *search);
    if (search == NULL) {
        return false;
    }
    *search = (se_search_options){.size = sizeof *search};
    stored->record.solve.reserved = search;
    if (heuristic != NULL) {
        search->heuristic = se_value_text(heuristic);
    }
    return weight == NULL || se_parse_weight(weight->text, &search->weight) ||
           se_fail(&stored->error, weight->place,
                   "'%.60s' is not a weight; write a number from 1 to %d, like 1.5", weight->text,
                   SE_MOST_WEIGHT);
}

static bool read_solve(se_stored_record *stored, const se_value *solve) {
    enum { STRATEGY, TIME, MEMORY, HEURISTIC, WEIGHT, COUNT };
    static const char *const names[] = {"strategy", "time", "memory", "heuristic", "weight", NULL};
    const se_value *values[COUNT] = {NULL};
    se_solve_options *options = &stored->record.solve;
    se_error *error = &stored->error;
    if (!is_map(solve, "solve", "time: 30s", error) ||
        !se_index_keys(solve, names, values, error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT; i++) {
        if (!is_scalar(values[i], names[i], error)) {
            return false;
        }
    }
    if (values[TIME] != NULL && !se_parse_seconds(values[TIME]->text, &options->seconds)) {
        return se_fail(error, values[TIME]->place,
                       "'%.60s' is not a time; write one like 30s or 5m", values[TIME]->text);
    }
    if (values[MEMORY] != NULL && !se_parse_size(values[MEMORY]->text, &options->memory)) {
        return se_fail(error, values[MEMORY]->place,
                       "'%.60s' is not a size; write one like 512M or 2G", values[MEMORY]->text);
    }
    if (values[STRATEGY] != NULL) {
        options->strategy = se_value_text(values[STRATEGY]);
    }
    stored->record.written_solve = solve != NULL && solve->first != NULL ? solve : NULL;
    return read_search(stored, values[HEURISTIC], values[WEIGHT]);
}

static bool read_expect(se_stored_record *stored, const se_value *expect) {
    enum { STATUS, LENGTH, COUNT };
    static const char *const names[] = {"status", "length", NULL};
    static const char *const statuses[] = {"solved", "unsolvable", NULL};
    const se_value *values[COUNT] = {NULL};
    se_expectation expected = {.length = SE_NEVER};
    se_error *error = &stored->error;
    if (!is_map(expect, "expect", "length: 45", error) ||
        !se_index_keys(expect, names, values, error) ||
        !is_scalar(values[STATUS], "status", error) ||
        !se_read_count(values[LENGTH], "length", &expected.length, error)) {
        return false;
    }
    const int status = values[STATUS] == NULL ? 0 : se_find_name(statuses, values[STATUS]->text);
    if (status < 0) {
        return se_fail_unknown(error, "status", se_value_text(values[STATUS]), statuses);
    }
    if (status > 0 && values[LENGTH] != NULL) {
        return se_fail(error, values[LENGTH]->place,
                       "an unsolvable puzzle has no length; keep one");
    }
    expected.given = values[STATUS] != NULL || values[LENGTH] != NULL;
    expected.status = status == 0 ? SE_STATUS_SOLVED : SE_STATUS_UNSOLVABLE;
    stored->record.expect = expected;
    return true;
}

static bool read_moves(se_stored_record *stored, const se_value *moves) {
    if (moves != NULL) {
        stored->record.moves = se_value_text(moves);
    }
    return moves == NULL || moves->text != NULL ||
           se_fail(&stored->error, moves->place, "moves must be a string or a list%s",
                   moves->kind == SE_MAP ? "; moves that you define go under rules" : "");
}

static bool read_start(se_stored_record *stored, const se_value *start) {
    se_grid *grid = &stored->record.draft.start;
    const bool is_read = se_read_board(stored, start, grid, &stored->record.start_warning);
    stored->has_flat_start = is_read && se_is_flat_board(start, grid);
    return is_read;
}

static bool read_goal(se_stored_record *stored, const se_value *goal) {
    se_draft *draft = &stored->record.draft;
    if (goal == NULL) {
        return true;
    }
    if (goal->text != NULL && goal->kind != SE_BLOCK && se_is_letter(goal->text[0]) &&
        strpbrk(goal->text, "/\n") == NULL) {
        draft->goal_name = se_value_text(goal);
    }
    return se_read_board(stored, goal, &draft->goal, &stored->record.goal_warning);
}

static bool read_scramble(se_stored_record *stored, const se_value *scramble) {
    stored->scramble = se_value_text(scramble);
    if (scramble->kind == SE_LIST) {
        return join_items(stored, scramble, &stored->scramble.text);
    }
    if (scramble->text == NULL) {
        return se_fail(&stored->error, scramble->place, "scramble must be a string or a list");
    }
    stored->scramble.text = se_record_copy(stored, scramble->text, strlen(scramble->text));
    return stored->scramble.text != NULL;
}

/* The start is a board, or a scramble and perhaps a size. */
static bool read_start_or_scramble(se_stored_record *stored, const se_value *const *values) {
    const se_value *size = values[KEY_SIZE];
    const se_value *scramble = values[KEY_SCRAMBLE];
    se_error *error = &stored->error;
    if (scramble != NULL && values[KEY_START] != NULL) {
        return se_fail(error, scramble->place,
                       "a scramble stands in place of a start, and this puzzle has both; keep one");
    }
    if (size != NULL && scramble == NULL) {
        return se_fail(error, size->place,
                       "size goes with a scramble, since a start shows its own; leave it out");
    }
    if (size != NULL &&
        (size->text == NULL ||
         !se_parse_dimensions(size->text, &stored->scramble_width, &stored->scramble_height))) {
        return se_fail(error, size->place,
                       "size must be a width and a height, like 4x4, of at most %d cells",
                       SE_MOST_CELLS);
    }
    return scramble != NULL ? read_scramble(stored, scramble)
                            : read_start(stored, values[KEY_START]);
}

static bool has_key(const se_stored_record *stored, const se_value *value, const char *key,
                    const char *example, se_error *error) {
    if (value == NULL) {
        se_fail(error, stored->record.place, "the key '%s' is missing; add a line like %s: %s", key,
                key, example);
    }
    return value != NULL;
}

bool se_read_keys(se_stored_record *stored, const se_value *document) {
    const se_value *values[KEYS] = {NULL};
    se_record *record = &stored->record;
    se_error *error = &stored->error;
    record->place = document->place;
    if (document->kind != SE_MAP) {
        return se_fail(error, document->place,
                       "this is no puzzle; write keys and values, starting with puzzle and start, "
                       "and put --- between puzzles");
    }
    if (!se_check_version(document, error) || !se_index_keys(document, key_names, values, error) ||
        !is_scalar(values[KEY_NAME], "name", error)) {
        return false;
    }
    record->name = values[KEY_NAME] != NULL ? values[KEY_NAME]->text : NULL;
    record->written_meta = holds_nothing(values[KEY_META]) ? NULL : values[KEY_META];
    if (values[KEY_PUZZLE] == NULL && values[KEY_SCRAMBLE] != NULL) {
        return se_fail(error, record->place,
                       "the key 'puzzle' is missing; add a line like puzzle: NAME, or give "
                       "--scramble for bare lines of moves");
    }
    if (!has_key(stored, values[KEY_PUZZLE], "puzzle", "NAME", error) ||
        (values[KEY_SCRAMBLE] == NULL &&
         !has_key(stored, values[KEY_START], "start", "1 2/3 .", error)) ||
        !is_scalar(values[KEY_PUZZLE], "puzzle", error)) {
        return false;
    }
    record->draft.plugin = se_value_text(values[KEY_PUZZLE]);
    stored->is_goal_assumed = values[KEY_GOAL] == NULL && values[KEY_SCRAMBLE] == NULL;
    return read_rules(stored, values[KEY_RULES]) && read_start_or_scramble(stored, values) &&
           read_goal(stored, values[KEY_GOAL]) && se_unify_labels(stored) &&
           se_check_margins(stored, values[KEY_START], values[KEY_GOAL]) &&
           read_solve(stored, values[KEY_SOLVE]) && read_expect(stored, values[KEY_EXPECT]) &&
           read_moves(stored, values[KEY_MOVES]);
}
