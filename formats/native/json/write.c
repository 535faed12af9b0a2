/* Writing a report as one line of JSON. It goes straight to the stream, with no value for each cell
 * or move, and write errors are checked once at the end. */
#include "formats/native/json/write.h"

#include "core/base/ascii.h"
#include "formats/native/schema/report.h"
#include "formats/text/unicode.h"

#include <stdlib.h>
#include <string.h>

/* Escapes one character, and returns its length. */
static size_t put_escape(FILE *stream, const char *text) {
    static const char named[] = "\"\\\b\f\n\r\t";
    const char *found = strchr(named, *text);
    uint32_t character = 0;
    (void)se_read_character(text, &character);
    if (found != NULL) {
        fprintf(stream, "\\%c", "\"\\bfnrt"[found - named]);
    } else if (character > 0xFFFF) {
        fprintf(stream, "\\u%04X\\u%04X", 0xD7C0 + (character >> 10), 0xDC00 + character % 0x400);
    } else {
        fprintf(stream, "\\u%04X", character);
    }
    return se_character_bytes(text);
}

/* Writes the text before `stop` or the NUL, and returns where it stopped. All but printable ASCII
 * is escaped, which keeps control characters out of terminals. */
static inline const char *put_string(FILE *stream, const char *text, char stop) {
    putc_unlocked('"', stream);
    while (*text != stop && *text != '\0') {
        if (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') {
            putc_unlocked(*text++, stream);
        } else {
            text += put_escape(stream, text);
        }
    }
    putc_unlocked('"', stream);
    return text;
}

static const char *after_digits(const char *text) {
    return text + strspn(text, "0123456789");
}

/* Whether JSON and every version of YAML read it as the same number. */
static bool is_number(const char *text) {
    text += *text == '-';
    const char *end = *text == '0' ? text + 1 : after_digits(text);
    if (end > text && *end == '.' && se_is_digit(end[1])) {
        end = after_digits(end + 1);
        if (se_lower(*end) == 'e' && (end[1] == '+' || end[1] == '-') && se_is_digit(end[2])) {
            end = after_digits(end + 2);
        }
    }
    return end > text && *end == '\0';
}

/* The JSON for an unquoted YAML scalar, or NULL if it is a string. */
static const char *literal_of(const char *text) {
    static const char *const words[][2] = {
        {"true", "true"}, {"false", "false"}, {"True", "true"}, {"False", "false"},
        {"TRUE", "true"}, {"FALSE", "false"}, {"null", "null"}, {"Null", "null"},
        {"NULL", "null"}, {"~", "null"},      {"", "null"}};
    if (is_number(text)) {
        return text;
    }
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcmp(text, words[i][0]) == 0) {
            return words[i][1];
        }
    }
    return NULL;
}

static void put_words(FILE *stream, const char *words) {
    putc_unlocked('[', stream);
    while (*words != '\0') {
        words = put_string(stream, words, ' ');
        words += *words == ' ';
        if (*words != '\0') {
            putc_unlocked(',', stream);
        }
    }
    putc_unlocked(']', stream);
}

static void put_value(FILE *stream, const se_value *value) {
    const char *literal = value->kind == SE_PLAIN ? literal_of(value->text) : NULL;
    const bool is_map = value->kind == SE_MAP;
    if (literal != NULL) {
        fputs_unlocked(literal, stream);
    } else if (value->kind == SE_WORDS) {
        put_words(stream, value->text);
    } else if (value->text != NULL) {
        put_string(stream, value->text, '\0');
    } else {
        putc_unlocked(is_map ? '{' : '[', stream);
        for (const se_value *child = value->first; child != NULL; child = child->next) {
            if (child != value->first) {
                putc_unlocked(',', stream);
            }
            if (is_map) {
                put_string(stream, child->text, '\0');
                putc_unlocked(':', stream);
                child = child->next;
            }
            put_value(stream, child);
        }
        putc_unlocked(is_map ? '}' : ']', stream);
    }
}

void se_write_json_line(FILE *stream, const se_value *root) {
    flockfile(stream);
    put_value(stream, root);
    putc_unlocked('\n', stream);
    funlockfile(stream);
}

char *se_json_text(const se_value *root, se_arena *arena) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (stream == NULL) {
        return NULL;
    }
    put_value(stream, root);
    const bool has_failed = ferror(stream);
    char *copy = fclose(stream) == 0 && !has_failed && text != NULL
                     ? se_arena_copy(arena, text, length)
                     : NULL;
    free(text);
    return copy;
}

bool se_write_json(FILE *stream, const se_report *report) {
    se_arena arena = {0};
    const se_value *root = se_report_tree(report, SE_JSON_STYLE, &arena);
    if (root != NULL) {
        se_write_json_line(stream, root);
    }
    se_arena_clear(&arena);
    return root != NULL && !ferror(stream);
}
