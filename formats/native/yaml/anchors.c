#include "formats/native/yaml/anchors.h"

#include <string.h>

static const char spaces[] = " \t\r\n";

/* The characters of the source that give one of the text. */
static size_t count_written(const char *at, char quote) {
    if (quote == '"' && *at == '\\') {
        return at[1] == 'x' ? 4 : at[1] == 'u' ? 6 : at[1] == 'U' ? 10 : 2;
    }
    return quote == '\'' && *at == '\'' ? 2 : 1;
}

static void skip_written(se_cursor *source, char quote) {
    for (size_t left = count_written(source->at, quote); left > 0 && *source->at != '\0'; left--) {
        se_advance(source);
    }
}

static bool is_written_space(const char *at, char quote) {
    const bool is_escape = quote == '"' && *at == '\\';
    return at[is_escape] != '\0' && strchr(is_escape ? " \t\nntr" : spaces, at[is_escape]) != NULL;
}

static bool add_anchor(se_anchor anchor, se_arena *arena, const se_anchor **anchors) {
    se_anchor *added = se_arena_take(arena, 1, sizeof *added);
    if (added != NULL) {
        *added = anchor;
        added->next = *anchors;
        *anchors = added;
    }
    return added != NULL;
}

bool se_anchor_scalar(const se_value *scalar, se_cursor source, char quote, se_arena *arena,
                      const se_anchor **anchors) {
    se_cursor text = se_cursor_at(se_value_text(scalar));
    while (*text.at != '\0') {
        if (strchr(spaces, *text.at) != NULL) {
            se_advance(&text);
            continue;
        }
        while (is_written_space(source.at, quote)) {
            skip_written(&source, quote);
        }
        const se_anchor anchor = {.text = scalar->text,
                                  .offset = (size_t)(text.at - scalar->text),
                                  .place = source.place};
        if ((text.place.line != source.place.line || text.place.column != source.place.column) &&
            !add_anchor(anchor, arena, anchors)) {
            return false;
        }
        text.place = source.place;
        se_advance(&text);
        skip_written(&source, quote);
    }
    const se_anchor end = {.text = scalar->text,
                           .offset = strlen(scalar->text),
                           .place = text.place,
                           .hint = "a # after a space starts a comment, so put a text that holds "
                                   "one in quotes"};
    return !scalar->ends_at_comment || add_anchor(end, arena, anchors);
}
