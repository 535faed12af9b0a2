#include "formats/call/request.h"

#include "core/base/ascii.h"
#include "formats/commands/input/inputs.h"
#include "formats/native/json/read.h"
#include "formats/native/json/write.h"
#include "formats/text/buffer.h"

#include <stdlib.h>
#include <string.h>

typedef struct request {
    se_arena *arena;
    options *chosen;
    se_error *error;
} request;

static bool is_word(const se_value *value, const char *word) {
    return value->kind == SE_PLAIN && strcmp(value->text, word) == 0;
}

static bool is_truth(const se_value *value) {
    return is_word(value, "true") || is_word(value, "false");
}

static bool is_number(const se_value *value) {
    return value->kind == SE_PLAIN && se_is_digit(value->text[value->text[0] == '-']);
}

static size_t count_children(const se_value *parent) {
    size_t count = 0;
    for (const se_value *child = parent->first; child != NULL; child = child->next) {
        count++;
    }
    return count;
}

/* NULL, with the error set, without memory; `text` may be NULL for that reason too. */
static char *keep(const request *self, const char *text) {
    char *copy = text != NULL ? se_arena_copy(self->arena, text, strlen(text)) : NULL;
    if (copy == NULL) {
        se_fail_memory(self->error);
    }
    return copy;
}

static bool read_puzzle(const request *self, const se_value *value, const char *name,
                        given_file *file) {
    if (value->kind == SE_MAP && value->first != NULL && strcmp(value->first->text, "path") == 0) {
        const se_value *path = value->first->next;
        *file = (given_file){.path = path->text};
        return (path->kind == SE_STRING && path->text[0] != '\0' && path->next == NULL) ||
               se_fail(self->error, path->place,
                       "write a file as {\"path\": \"puzzle.yaml\"}, with no other key");
    }
    if (value->kind == SE_PLAIN) {
        return se_fail(self->error, value->place,
                       "a puzzle must be a string, an object or an array of rows");
    }
    /* A flat array is a literal, as the format `grid` reads them. */
    const bool is_flat = value->kind == SE_LIST && value->first && value->first->kind == SE_PLAIN;
    file->is_json = value->kind != SE_STRING && !is_flat;
    file->text = value->kind != SE_STRING ? se_json_text(value, self->arena) : value->text;
    file->path = keep(self, name);
    return (file->text != NULL && file->path != NULL) || se_fail_memory(self->error);
}

static const char *name_item(size_t number, char name[INPUT_NAME_SIZE]) {
    (void)snprintf(name, INPUT_NAME_SIZE, "<puzzle %zu>", number);
    return name;
}

/* The parser takes only objects. */
bool se_read_item(const char *json, size_t number, se_arena *arena, given_file *file) {
    se_error error;
    const request self = {.arena = arena, .error = &error};
    char name[INPUT_NAME_SIZE];
    char *object = NULL;
    se_value *root = NULL;
    if (asprintf(&object, "{\"item\":%s}", json) < 0) {
        return false;
    }
    (void)name_item(number, name);
    const bool is_read = se_parse_json(object, arena, &root, &error) &&
                         read_puzzle(&self, root->first->next, name, file);
    free(object);
    if (!is_read) {
        *file = (given_file){.text = "", .refusal = keep(&self, error.message)};
        file->path = file->refusal != NULL ? keep(&self, name) : NULL;
    }
    return file->path != NULL;
}

static bool read_puzzles(const request *self, const se_value *list) {
    if (list->kind != SE_LIST) {
        return se_fail(self->error, list->place, "puzzles must be an array; put [ ] around it");
    }
    const size_t count = count_children(list);
    given_file *files = se_arena_take(self->arena, count + 1, sizeof *files);
    bool good = files != NULL || se_fail_memory(self->error);
    self->chosen->puzzles = files;
    for (const se_value *item = list->first; good && item != NULL; item = item->next) {
        char name[INPUT_NAME_SIZE];
        const size_t index = self->chosen->puzzle_count++;
        good = read_puzzle(self, item, name_item(index + 1, name), &files[index]);
    }
    return good;
}

static bool read_arguments(const request *self, const se_value *list) {
    options *chosen = self->chosen;
    const se_value *wrong = list->kind == SE_LIST ? NULL : list;
    chosen->arguments =
        (char **)se_arena_take(self->arena, count_children(list) + 1, sizeof(char *));
    if (chosen->arguments == NULL) {
        return se_fail_memory(self->error);
    }
    for (const se_value *item = list->first; wrong == NULL && item != NULL; item = item->next) {
        wrong = item->kind == SE_STRING ? NULL : item;
        chosen->arguments[chosen->argument_count++] = (char *)item->text;
    }
    return wrong == NULL ||
           se_fail(self->error, wrong->place, "arguments must be an array of strings");
}

/* `text` is NULL without memory. */
static bool take_text(const request *self, flag named, const char *text, se_place place) {
    char *copy = keep(self, text);
    if (copy == NULL || se_take_flag(self->chosen, named, copy, self->error)) {
        return copy != NULL;
    }
    self->error->place = place;
    return false;
}

/* A number stands for its text, where the option checks what it gets. */
static bool take_scalar(const request *self, flag named, const se_value *value) {
    const flag_entry *entry = &se_flags[named];
    const bool takes_number = entry->kind == WHOLE_NUMBER || entry->kind == POSITIVE_NUMBER ||
                              (entry->kind == ONE_VALUE && entry->read != NULL);
    if (value->kind == SE_STRING || (takes_number && is_number(value))) {
        return take_text(self, named, value->text, value->place);
    }
    return se_fail(self->error, value->place, "%s must be a string%s; give %s", entry->name,
                   takes_number ? " or a number" : "", entry->wanted);
}

/* Writes a line for each. Returns the first whose value is no text, or NULL. */
static const se_value *add_entries(se_buffer *text, const se_value *map) {
    for (const se_value *key = map->first; key != NULL; key = key->next->next) {
        if (key->next->text == NULL) {
            return key->next;
        }
        se_buffer_add(text, key->text, strlen(key->text));
        se_buffer_add(text, ": ", 2);
        se_buffer_add(text, key->next->text, strlen(key->next->text));
        se_buffer_add_byte(text, '\n');
    }
    return NULL;
}

static bool take_setting(const request *self, flag named, const se_value *key) {
    const se_value *value = key->next;
    const bool is_list = value->kind == SE_LIST;
    se_buffer text = {0};
    se_buffer_add(&text, key->text, strlen(key->text));
    se_buffer_add_byte(&text, '=');
    const se_value *item = is_list ? value->first : value;
    if (value->kind == SE_MAP) {
        item = add_entries(&text, value);
    }
    for (; item != NULL && item->text != NULL; item = is_list ? item->next : NULL) {
        se_buffer_repeat(&text, ' ', is_list && item != value->first);
        se_buffer_add(&text, item->text, strlen(item->text));
    }
    const bool good = item == NULL
                          ? take_text(self, named, text.failed ? NULL : text.text, key->place)
                          : se_fail(self->error, item->place,
                                    "%.60s must be one value, or an array of words", key->text);
    se_buffer_clear(&text);
    return good;
}

static bool take_option(const request *self, flag named, const se_value *value) {
    const flag_entry *entry = &se_flags[named];
    bool good = true;
    if (entry->wanted == NULL) {
        good = is_truth(value) ||
               se_fail(self->error, value->place, "%s must be true or false", entry->name);
        self->chosen->given |= (flag_set)is_word(value, "true") << named;
    } else if (entry->kind == PUZZLE_FILE) {
        char name[SE_NAME_SIZE];
        (void)snprintf(name, sizeof name, "<%s>", entry->name);
        good = read_puzzle(self, value, name, &self->chosen->files[named]);
        self->chosen->given |= (flag_set)1 << named;
    } else if (entry->kind == SETTINGS && value->kind == SE_MAP) {
        for (const se_value *key = value->first; good && key != NULL; key = key->next->next) {
            good = is_word(key->next, "null") || take_setting(self, named, key);
        }
    } else if ((entry->kind == SETTINGS || entry->kind == TEXTS) && value->kind == SE_LIST) {
        for (const se_value *item = value->first; good && item != NULL; item = item->next) {
            good = take_scalar(self, named, item);
        }
    } else {
        good = take_scalar(self, named, value);
    }
    return good;
}

/* FLAGS, with the error set, if the command has no such option. */
static flag find_option(const se_value *key, const char *command, flag_set taken, se_error *error) {
    const char *names[FLAGS + 1] = {NULL};
    size_t count = 0;
    const flag_entry *other = NULL;
    for (flag named = 0; named < FLAGS; named++) {
        const flag_entry *entry = &se_flags[named];
        const bool is_usable = (taken >> named & 1) && entry->only != IN_PROGRAM;
        if (is_usable) {
            names[count++] = entry->name;
        }
        if (strcmp(entry->name, key->text) == 0) {
            if (is_usable) {
                return named;
            }
            other = entry;
        }
    }
    if (other == NULL) {
        se_fail_unknown(error, "option", se_value_text(key), names);
    } else {
        se_fail(error, key->place, "%s takes no option '%s'; drop it",
                other->only == IN_PROGRAM ? "a request" : command, other->name);
    }
    return FLAGS;
}

static bool read_options(const request *self, const se_value *map, const char *command,
                         flag_set taken) {
    if (map->kind != SE_MAP) {
        return se_fail(self->error, map->place, "options must be an object, as in {\"time\": 5}");
    }
    bool good = true;
    for (const se_value *key = map->first; good && key != NULL; key = key->next->next) {
        const flag named = find_option(key, command, taken, self->error);
        good =
            named != FLAGS && (is_word(key->next, "null") || take_option(self, named, key->next));
    }
    if (good && !se_finish_options(self->chosen, self->error)) {
        self->error->place = map->place;
        return false;
    }
    return good;
}

enum { COMMAND, OPTIONS, ARGUMENTS, PUZZLES, KEYS };

/* A key whose value is null counts as absent. */
static bool index_request(const se_value *root, const se_value *values[KEYS], se_error *error) {
    static const char *const keys[KEYS + 1] = {"command", "options", "arguments", "puzzles"};
    for (const se_value *key = root->first; key != NULL; key = key->next->next) {
        const int known = se_find_name(keys, key->text);
        if (known < 0 || strcmp(keys[known], key->text) != 0) {
            return se_fail_unknown(error, "key", se_value_text(key), keys);
        }
        values[known] = is_word(key->next, "null") ? NULL : key->next;
    }
    return true;
}

bool se_read_request(const char *text, se_arena *arena, command_bit *command, options *chosen,
                     se_error *error) {
    static const char *const names[] = {"run",      "validate", "convert", "explore",
                                        "generate", "render",   "plugins", NULL};
    static const command_bit bits[] = {RUN, VALIDATE, CONVERT, EXPLORE, GENERATE, RENDER, PLUGINS};
    const request self = {arena, chosen, error};
    const se_value *values[KEYS] = {NULL};
    se_value *root = NULL;
    if (!se_parse_json(text, arena, &root, error) || !index_request(root, values, error)) {
        return false;
    }
    const se_value *name = values[COMMAND];
    if (name == NULL || name->kind != SE_STRING) {
        return se_fail(error, (name != NULL ? name : root)->place,
                       "a request needs a command's name, as in \"command\": \"run\"");
    }
    const int found = se_find_name(names, name->text);
    if (found < 0) {
        return se_fail_unknown(error, "command", se_value_text(name), names);
    }
    *command = bits[found];
    if (*command == PLUGINS && values[PUZZLES] != NULL) {
        return se_fail(error, values[PUZZLES]->place, "plugins takes no puzzles; drop them");
    }
    /* The other flags of `plugins` are for checking one, which takes a process of its own. */
    const flag_set taken = *command == PLUGINS ? TAKES(PLUGIN) : se_flags_of(*command);
    return (values[OPTIONS] == NULL || read_options(&self, values[OPTIONS], names[found], taken)) &&
           (values[ARGUMENTS] == NULL || read_arguments(&self, values[ARGUMENTS])) &&
           (values[PUZZLES] == NULL || read_puzzles(&self, values[PUZZLES]));
}
