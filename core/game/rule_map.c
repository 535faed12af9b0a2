#include "core/game/rule_map.h"

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/base/vector.h"

#include <stdlib.h>
#include <string.h>

const char se_map_follows[] = "";

static const char spaces[] = " \t\r\n";

/* A part of a setting's name or value. */
typedef struct span {
    se_text whole;
    const char *first;
    const char *end;
} span;

typedef struct written_entry {
    span name;
    span text;
    size_t index;
} written_entry;

typedef struct entry_list {
    const se_rule *rule;
    const se_draft *draft;
    written_entry *entries;
    size_t count;
    size_t capacity;
    se_error *error;
} entry_list;

const char *se_entry_name(const char *setting, const char *rule) {
    for (; *rule != '\0' && se_lower(*rule) == se_lower(*setting); rule++) {
        setting++;
    }
    return *rule == '\0' && *setting == '.' ? setting + 1 : NULL;
}

static bool is_space(char byte) {
    return byte != '\0' && strchr(spaces, byte) != NULL;
}

static bool starts_character(char byte) {
    return ((unsigned char)byte & 0xC0) != 0x80;
}

static size_t length_of(span part) {
    return (size_t)(part.end - part.first);
}

/* Enough of it for a message. */
static int shown(span part) {
    return length_of(part) < 60 ? (int)length_of(part) : 60;
}

static span trim(span part) {
    while (part.first < part.end && is_space(*part.first)) {
        part.first++;
    }
    while (part.first < part.end && is_space(part.end[-1])) {
        part.end--;
    }
    return part;
}

/* Takes off a pair such as "{}". */
static span strip(span part, const char *pair) {
    part = trim(part);
    const bool has_pair = length_of(part) >= 2 && *part.first == pair[0] && part.end[-1] == pair[1];
    return has_pair ? trim((span){part.whole, part.first + 1, part.end - 1}) : part;
}

/* ---- Places ---- */

static const se_anchor *find_anchor(const se_draft *draft, se_text whole, const char *at) {
    const se_anchor *anchor = draft->reserved;
    while (anchor != NULL && (anchor->text != whole.text || whole.text + anchor->offset > at)) {
        anchor = anchor->next;
    }
    return anchor;
}

static se_place place_of(const se_draft *draft, se_text whole, const char *at) {
    const se_anchor *anchor = find_anchor(draft, whole, at);
    se_place place = anchor != NULL ? anchor->place : whole.place;
    for (const char *byte = whole.text + (anchor != NULL ? anchor->offset : 0); byte < at; byte++) {
        place = *byte == '\n' ? (se_place){place.line + 1, whole.place.column}
                              : (se_place){place.line, place.column + starts_character(*byte)};
    }
    return whole.place.line > 0 ? place : SE_NOWHERE;
}

static se_place place_of_name(const entry_list *list, const written_entry *entry) {
    return place_of(list->draft, entry->name.whole, entry->name.first);
}

/* ---- Gathering the entries ---- */

static bool is_name_byte(char byte) {
    return (unsigned char)byte > ' ' && byte != 0x7F && byte != ':' && byte != ',';
}

static bool add_entry(entry_list *list, span name, span text) {
    const written_entry entry = {name, trim(text), list->count};
    const char *at = name.first;
    while (at < name.end && is_name_byte(*at)) {
        at++;
    }
    if (at < name.end || at == name.first) {
        return se_fail(list->error, place_of_name(list, &entry),
                       "'%.*s' cannot be a name in %s; write one word with no colon or comma",
                       shown(name), name.first, list->rule->name);
    }
    if (list->rule->maximum > 0 && list->count == (size_t)list->rule->maximum) {
        return se_fail(list->error, place_of_name(list, &entry),
                       "%s has too many entries; use at most %d", list->rule->name,
                       (int)list->rule->maximum);
    }
    if (!se_reserve(&list->entries, &list->capacity, list->count + 1, sizeof entry)) {
        return se_fail_memory(list->error);
    }
    list->entries[list->count++] = entry;
    return true;
}

/* Whether the next entry starts after this byte: a line break that no space follows or, with no
 * line breaks, a comma that a name and a colon follow. */
static bool ends_entry(const char *at, bool has_lines) {
    if (has_lines || *at != ',') {
        return *at == '\n' && !is_space(at[1]) && has_lines;
    }
    at += 1 + strspn(at + 1, spaces);
    while (is_name_byte(*at)) {
        at++;
    }
    return *at == ':';
}

static bool add_whole_map(entry_list *list, const se_setting *setting) {
    const se_text value = setting->value;
    const span all = {value, value.text, value.text + strlen(value.text)};
    const bool has_lines =
        strchr(value.text, '\n') != NULL && (all.end[-1] == '\n' || *all.first != '{');
    for (span rest = has_lines ? trim(all) : strip(all, "{}"); rest.first < rest.end;) {
        const char *end = rest.first;
        while (end < rest.end && !ends_entry(end, has_lines)) {
            end++;
        }
        const char *colon = memchr(rest.first, ':', (size_t)(end - rest.first));
        if (colon == NULL || setting->is_list) {
            return se_fail(list->error, place_of(list->draft, value, rest.first),
                           "%s cannot be '%.*s'; write names with texts, as in %s: {A: text}",
                           list->rule->name, shown(rest), rest.first, list->rule->name);
        }
        const span name = trim((span){value, rest.first, colon});
        const span text = {value, colon + 1, end};
        if (!(has_lines ? add_entry(list, name, text)
                        : add_entry(list, strip(name, "\"\""), strip(strip(text, "\"\""), "''")))) {
            return false;
        }
        rest.first = end < rest.end ? end + 1 : end;
    }
    return true;
}

static bool gather(entry_list *list) {
    bool is_good = true;
    for (size_t i = 0; is_good && i < list->draft->rule_count; i++) {
        const se_setting *setting = &list->draft->rules[i];
        const se_text value = setting->value;
        const char *name = se_entry_name(setting->name.text, list->rule->name);
        if (name != NULL) {
            is_good = add_entry(list, (span){{name, setting->name.place}, name, strchr(name, '\0')},
                                (span){value, value.text, strchr(value.text, '\0')});
        } else if (se_same_letters(setting->name.text, list->rule->name)) {
            is_good = add_whole_map(list, setting);
        }
    }
    return is_good;
}

/* ---- The value ---- */

static int compare_names(span a, span b) {
    return length_of(a) != length_of(b) ? (length_of(a) < length_of(b) ? -1 : 1)
                                        : memcmp(a.first, b.first, length_of(a));
}

static int compare_entries(const void *left, const void *right) {
    const written_entry *a = left;
    const written_entry *b = right;
    const int by_name = compare_names(a->name, b->name);
    return by_name != 0 ? by_name : (a->index > b->index) - (a->index < b->index);
}

/* Sorts the list. */
static bool check_names_differ(entry_list *list) {
    if (list->count > 1) {
        qsort(list->entries, list->count, sizeof *list->entries, compare_entries);
    }
    for (size_t i = 1; i < list->count; i++) {
        const written_entry *entry = &list->entries[i];
        if (compare_names(entry[-1].name, entry->name) == 0) {
            return se_fail(list->error, place_of_name(list, entry),
                           "%s has '%.*s' twice; keep one, or rename it", list->rule->name,
                           shown(entry->name), entry->name.first);
        }
    }
    return true;
}

static char *copy_words(char *end, span text) {
    for (const char *at = text.first; at < text.end;) {
        const size_t gap = strspn(at, spaces);
        if (gap > 0) {
            end = stpcpy(end, memchr(at, '\n', gap) != NULL ? "\n " : " ");
            at += gap;
        } else {
            *end++ = *at++;
        }
    }
    return end;
}

static bool join(const entry_list *list, se_arena *arena, se_rule_value *value) {
    size_t bytes = 1;
    for (size_t i = 0; i < list->count; i++) {
        const written_entry *entry = &list->entries[i];
        bytes += length_of(entry->name) + length_of(entry->text) + strlen(": \n");
        for (const char *at = entry->text.first; at < entry->text.end; at++) {
            bytes += *at == '\n';
        }
    }
    char *end = bytes <= INT32_MAX ? se_arena_take(arena, bytes, 1) : NULL;
    *value = (se_rule_value){(int32_t)list->count, end};
    for (size_t i = 0; end != NULL && i < list->count; i++) {
        const written_entry *entry = &list->entries[i];
        end = stpcpy(mempcpy(end, entry->name.first, length_of(entry->name)), ": ");
        end = stpcpy(copy_words(end, entry->text), "\n");
    }
    return end != NULL || se_fail_memory(list->error);
}

bool se_read_map(const se_rule *rule, const se_draft *draft, se_arena *arena, se_rule_value *value,
                 se_error *error) {
    entry_list list = {.rule = rule, .draft = draft, .error = error};
    const bool is_good = gather(&list) && join(&list, arena, value) && check_names_differ(&list);
    free(list.entries);
    return is_good;
}

/* ---- Errors ---- */

/* The byte of a written text that became the one at `at` in the value's. */
static const char *find_written(span text, const char *words, const char *at) {
    const char *written = text.first;
    while (words < at && written < text.end) {
        const bool is_gap = is_space(*words);
        written += is_gap ? strspn(written, spaces) : 1;
        words += is_gap ? strspn(words, spaces) : 1;
    }
    return written;
}

static void place_in_text(const entry_list *list, const written_entry *entry, const char *at) {
    const span text = entry->text;
    const se_anchor *anchor = find_anchor(list->draft, text.whole, at);
    list->error->place = place_of(list->draft, text.whole, at);
    if (anchor != NULL && anchor->hint != NULL) {
        se_add(list->error, "; %s", anchor->hint);
    }
    if (list->error->place.line == 0) {
        size_t characters = 1;
        for (const char *byte = text.first; byte < at; byte++) {
            characters += starts_character(*byte);
        }
        se_add(list->error, " (at character %zu of %s.%.*s)", characters, list->rule->name,
               shown(entry->name), entry->name.first);
    }
}

void se_place_in_map(const se_rule *rule, const se_draft *draft, const se_rule_value *value,
                     size_t offset, se_error *error) {
    entry_list list = {.rule = rule, .draft = draft, .error = error};
    se_entry entry = {0};
    const bool is_good = gather(&list);
    for (size_t i = 0; is_good && i < list.count && se_next_entry(value, &entry); i++) {
        const size_t text_offset = (size_t)(entry.text - value->text);
        if (offset < text_offset) {
            const span name = list.entries[i].name;
            const size_t into = offset - (size_t)(entry.name - value->text);
            error->place =
                place_of(draft, name.whole, into < length_of(name) ? name.first + into : name.end);
        } else if (offset <= text_offset + entry.text_length) {
            place_in_text(&list, &list.entries[i],
                          find_written(list.entries[i].text, entry.text, value->text + offset));
        } else {
            continue;
        }
        break;
    }
    free(list.entries);
}
