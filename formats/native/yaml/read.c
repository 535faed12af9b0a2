/* The YAML reader: it splits a stream into documents, and parses each by itself. So memory does not
 * grow with the number of documents, and a broken one does not hide those after it. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/common/state.h"
#include "formats/native/schema/keys.h"
#include "formats/native/yaml/parse.h"
#include "formats/text/unicode.h"

#include <string.h>

/* libyaml takes quadratic time over directives. */
enum { MOST_DIRECTIVES = 16 };

static bool is_marker(const char *line, const char *marker) {
    return strncmp(line, marker, 3) == 0 && strchr(" \t", line[3]) != NULL;
}

static const char *after_key(const char *text, const char *key) {
    text += *text == '"' || *text == '\'';
    while (*key != '\0' && se_lower(*text) == *key) {
        text++;
        key++;
    }
    text += strspn(text, "\"' ");
    return *key == '\0' && *text == ':' ? text + 1 + strspn(text + 1, " \t") : NULL;
}

static bool opens_block(const char *text) {
    const char *bar = strstr(text, ": |");
    return bar != NULL && bar[3 + strspn(bar + 3, "+-123456789")] == '\0';
}

/* A plugin's name has no spaces, so "Puzzle: the hard one" is a title and no match. */
static se_match match_line(const se_line *line) {
    const char *text = line->text + strspn(line->text, " \t-");
    const char *plugin = after_key(text, "puzzle");
    const char *inside = text + 1 + (*text == '{' ? strspn(text + 1, " \t") : 0);
    const bool is_certain =
        is_marker(line->text, "---") || strncmp(text, "%YAML", 5) == 0 ||
        (*text == '{' && strchr("\"}", *inside) == NULL) ||
        (plugin != NULL && !se_is_digit(*plugin) && strchr(plugin, ' ') == NULL) ||
        after_key(text, "start") != NULL || after_key(text, "slidengine") != NULL ||
        (*text != '{' && *text != '[' && opens_block(text));
    return is_certain ? SE_CERTAIN : SE_NO_MATCH;
}

static bool is_key_line(const se_line *line) {
    const size_t length = strcspn(line->text, ": ");
    return line->text[length] == ':' && se_is_key(line->text, length);
}

static const char *add_spaces(se_buffer *document, const char *text) {
    for (; se_is_space(text); text += se_character_bytes(text)) {
        se_buffer_add_byte(document, *text == '\t' ? '\t' : ' ');
    }
    return text;
}

/* Web pages put no-break spaces where YAML needs plain ones: in the indentation and after a key.
 * YAML also refuses a tab on a line that is otherwise empty. */
static void add_line(se_buffer *document, const char *text) {
    const size_t start = document->length;
    text = add_spaces(document, text);
    size_t key = 0;
    while (se_is_letter(text[key])) {
        key++;
    }
    if (*text == '\0') {
        document->length = start;
    } else if (text[key] == ':' || *text == '-') {
        se_buffer_add(document, text, key + 1);
        text = add_spaces(document, text + key + 1);
    }
    se_buffer_add(document, text, strlen(text));
    se_buffer_add_byte(document, '\n');
}

/* `goal snail` is no title: it is a key without its colon, and must get an error. */
static bool is_title(const char *text) {
    return (se_is_letter(*text) || se_is_digit(*text) || !se_is_ascii(*text)) &&
           !se_is_space(text) && strchr(text, ':') == NULL &&
           !se_is_key(text, strspn(text, "abcdefghijklmnopqrstuvwxyz"));
}

static bool fail_and_stop(se_reader *reader, se_stored_record *stored, const char *fault) {
    reader->has_ended = true;
    return se_fail(&stored->error, (se_place){reader->source.number, 1}, "%s", fault);
}

/* Leaves a document in the reader's text. False with no error at the end of the stream, or if
 * that came early. */
static bool read_document(se_reader *reader, se_stored_record *stored) {
    se_buffer *document = &reader->text;
    bool begun = false;
    unsigned directives = 0;
    se_buffer_reset(document);
    for (const char *line = NULL; (line = se_source_line(&reader->source)) != NULL;) {
        if (begun && is_marker(line, "---")) {
            se_source_unread(&reader->source);
            break;
        }
        if (!begun && reader->count == 0 && is_title(line)) {
            se_skip_line(reader, stored, reader->source.number);
            line = "";
        }
        line = strncmp(line, "```", 3) == 0 ? "" : line; /* a fence from Markdown */
        add_line(document, line);
        if (document->failed) {
            reader->has_ended = true;
            return se_fail_memory(&stored->error);
        }
        if (document->length > SE_LARGEST_DOCUMENT) {
            return fail_and_stop(reader, stored,
                                 "the document is over 1 GB; put --- between puzzles");
        }
        if (line[0] == '%' && ++directives > MOST_DIRECTIVES) {
            return fail_and_stop(reader, stored, "too many lines start with %; use at most 16");
        }
        if (is_marker(line, "...")) {
            break;
        }
        begun |= line[0] != '%' && strchr("#", line[strspn(line, " \t")]) == NULL;
    }
    return document->length > 0 && !se_source_has_failed(&reader->source);
}

static bool read_yaml(se_reader *reader, se_stored_record *stored) {
    se_value *root = NULL;
    while (root == NULL) {
        stored->record.place = (se_place){reader->source.number + 1, 1};
        if (!read_document(reader, stored) ||
            !se_parse_yaml((se_text){reader->text.text, stored->record.place}, "YAML", stored,
                           &root)) {
            return false;
        }
        if (root == NULL) {
            se_source_count_skipped(&reader->source);
        }
    }
    return se_read_keys(stored, root);
}

static bool write_yaml(FILE *stream, const se_report *report, unsigned *kept, se_error *error) {
    *kept = ~0U;
    return se_write_yaml(stream, report) || se_fail_memory(error);
}

const se_format se_yaml_format = {.name = "yaml",
                                  .holds_wildcards = true,
                                  .ending = ".yaml",
                                  .holds_many = true,
                                  .match_line = match_line,
                                  .is_key_line = is_key_line,
                                  .read = read_yaml,
                                  .write = write_yaml};
