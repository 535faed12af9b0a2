/* scramble: a puzzle a line, as the moves that make its start of its goal. A comment may give the
 * rest of the puzzle: the plugin, the size, the goal as a name or as cells, and any rules.
 *
 *     D R R U  # scramble of fifteen 3x3 from blank-last metric=line
 *     1>2      # scramble of tile-graph 3x1 from a,.,b/ edges=1-2,2-3 */
#include "core/generate/scramble.h"
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/common/lines.h"
#include "formats/foreign/writing.h"
#include "formats/text/quantity.h"
#include "formats/text/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char OPENING[] = "scramble of ";

/* What follows the opening in the line's comment, or NULL if that is any other comment. */
static const char *find_description(const se_line *line) {
    const char *text = line->comment != NULL ? line->comment + strspn(line->comment, " \t") : "";
    char size[16] = "";
    char from[8] = "";
    const bool is_one = strncasecmp(text, OPENING, strlen(OPENING)) == 0 &&
                        sscanf(text + strlen(OPENING), "%*s %15s %7s", size, from) == 2 &&
                        se_is_digit(size[0]) && se_same_letters(from, "from");
    return is_one ? text + strlen(OPENING) : NULL;
}

static se_match match_line(const se_line *line) {
    return find_description(line) != NULL ? SE_CERTAIN : SE_NO_MATCH;
}

/* ---- Reading ---- */

static bool read_goal(se_stored_record *stored, char *text, se_place place) {
    se_draft *draft = &stored->record.draft;
    if (strchr(text, '/') == NULL) {
        draft->goal_name = (se_text){text, place};
        return true;
    }
    se_text *cells = se_record_alloc(stored, strlen(text) / 2 + 1, sizeof *cells);
    size_t count = 0;
    for (char *cell = NULL; cells != NULL && (cell = strtok_r(text, ",/", &text)) != NULL;) {
        cells[count++] = (se_text){cell, place};
    }
    draft->goal = (se_grid){stored->scramble_width, stored->scramble_height, cells};
    return cells != NULL && (count == (size_t)draft->goal.width * draft->goal.height ||
                             se_fail(&stored->error, place,
                                     "the goal has %zu cells, but the size is %ux%u; mend one",
                                     count, draft->goal.width, draft->goal.height));
}

/* The entries of a map are written as in the query of a URL, since their texts may hold commas. */
static const char escaped_in_entries[] = "%+=\n";

static void unescape(char *text) {
    char *end = text;
    for (; *text != '\0'; text++) {
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *end++ = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        } else {
            *end++ = (char)(*text == '+' ? ' ' : *text);
        }
    }
    *end = '\0';
}

static bool read_description(se_stored_record *stored, const char *description, se_place place) {
    static const char gaps[] = " \t";
    char *rest = se_record_copy(stored, description, strlen(description));
    if (rest == NULL) {
        return false;
    }
    stored->record.draft.plugin = (se_text){strtok_r(rest, gaps, &rest), place};
    const char *size = strtok_r(rest, gaps, &rest);
    char *goal = strtok_r(rest, gaps, &rest) != NULL ? strtok_r(rest, gaps, &rest) : NULL;
    if (goal == NULL ||
        !se_parse_dimensions(size, &stored->scramble_width, &stored->scramble_height)) {
        return se_fail(&stored->error, place,
                       "this comment lacks a size or a goal; write it as in: # scramble of fifteen "
                       "4x4 from blank-last");
    }
    size_t most = 0;
    for (const char *at = rest; at != NULL && (at = strchr(at, '=')) != NULL; at++) {
        most++;
    }
    se_setting *rules = se_record_alloc(stored, most, sizeof *rules);
    size_t count = 0;
    for (char *rule = NULL; rules != NULL && (rule = strtok_r(rest, gaps, &rest)) != NULL;) {
        char *equals = strchr(rule, '=');
        if (equals == NULL) {
            return se_fail(&stored->error, place,
                           "'%.60s' is not a rule; write each once, as NAME=VALUE", rule);
        }
        *equals = '\0';
        if (strchr(rule, '.') != NULL) {
            unescape(rule);
            unescape(equals + 1);
        }
        rules[count++] = (se_setting){.name.text = rule, .value.text = equals + 1};
    }
    stored->record.draft.rules = rules;
    stored->record.draft.rule_count = count;
    return rules != NULL && read_goal(stored, goal, place);
}

/* Timers number their scrambles, as "1." or "1)", or put "Scramble:" before them. */
static const char *skip_heading(const char *text) {
    static const char label[] = "scramble:";
    text += strspn(text, " \t");
    const size_t digits = strspn(text, "0123456789");
    if (digits > 0 && (text[digits] == '.' || text[digits] == ')') &&
        strchr(" \t", text[digits + 1]) != NULL) {
        text += digits + 1 + strspn(text + digits + 1, " \t");
    }
    return text + (strncasecmp(text, label, strlen(label)) == 0 ? strlen(label) : 0);
}

static bool read_scramble(se_reader *reader, se_stored_record *stored) {
    for (se_line line; se_next_line(reader, SIZE_MAX, &line);) {
        const char *description = find_description(&line);
        const char *moves = skip_heading(line.text);
        if (description == NULL && moves[strspn(moves, " \t,")] == '\0') {
            continue;
        }
        const se_place place = {line.number, 1};
        stored->record.place = place;
        stored->scramble = (se_text){se_record_copy(stored, moves, strlen(moves)),
                                     {line.number, 1 + (uint32_t)(moves - line.text)}};
        if (description != NULL) {
            return read_description(stored, description, place) && se_record_is_good(stored);
        }
        if (reader->options.format == NULL) {
            return se_fail(&stored->error, place,
                           "no comment says what this line scrambles; add one, or give --scramble "
                           "and --size");
        }
        const char *plugin = reader->plugin != NULL ? reader->plugin : "fifteen";
        stored->record.draft.plugin =
            (se_text){se_record_copy(stored, plugin, strlen(plugin)), place};
        return se_record_is_good(stored);
    }
    return false;
}

/* ---- Writing ---- */

/* Lines are read with their typography normalized, and end at a #. */
static bool survives_reading(const char *text) {
    for (; *text != '\0'; text += se_character_bytes(text)) {
        if (*text == '#' || (!se_is_ascii(*text) && se_ascii_form(text) >= 0)) {
            return false;
        }
    }
    return true;
}

/* A name stands for a goal only if, given the size alone, it draws that goal, label for label. */
static const char *name_goal(const se_game *game) {
    const se_board *goal = &game->puzzle.goal;
    const char *const *name = game->plugin->goals;
    while (name != NULL && *name != NULL && !se_has_goal(game, *name)) {
        name++;
    }
    if (name == NULL || *name == NULL) {
        return NULL;
    }
    const se_draft outline = {.plugin.text = game->plugin->name,
                              .start = {.width = goal->width, .height = goal->height},
                              .goal_name.text = *name};
    se_error ignored;
    se_game *named = se_solved_game(game->engine, &outline, &ignored);
    const bool is_same = named != NULL && se_is_same_board(named, &named->puzzle.goal, game, goal);
    se_game_free(named);
    return is_same ? *name : NULL;
}

static void put_goal(FILE *stream, const se_game *game) {
    const se_puzzle *puzzle = se_game_puzzle(game);
    /* With no start, a goal's name stands for numbered tiles. */
    const bool has_letters =
        puzzle->label_count > SE_FIRST_LABEL && se_is_letter(*puzzle->labels[SE_FIRST_LABEL]);
    const char *name = has_letters ? NULL : name_goal(game);
    const uint32_t count = name == NULL ? se_cell_count(&puzzle->goal) : 0;
    fprintf(stream, "%ux%u from %s", puzzle->goal.width, puzzle->goal.height, name ? name : "");
    for (uint32_t cell = 0; cell < count; cell++) {
        const bool ends_row = (cell + 1) % puzzle->goal.width == 0;
        const bool is_last = cell + 1 == count && puzzle->goal.height > 1;
        fputs(puzzle->labels[puzzle->goal.cells[cell]], stream);
        fputs(is_last ? "" : ends_row ? "/" : ",", stream);
    }
}

static void put_escaped(FILE *stream, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        fprintf(stream, strchr(escaped_in_entries, text[i]) != NULL ? "%%%02X" : "%c",
                text[i] == ' ' ? '+' : (unsigned char)text[i]);
    }
}

static void put_entries(FILE *stream, const se_rule *rule, const se_rule_value *map) {
    for (se_entry entry = {0}; se_next_entry(map, &entry);) {
        fprintf(stream, " %s.", rule->name);
        put_escaped(stream, entry.name, entry.name_length);
        fputc('=', stream);
        put_escaped(stream, entry.text, entry.text_length);
    }
}

static void put_rules(FILE *stream, const se_game *game) {
    const se_rule_value *value = se_game_puzzle(game)->rules;
    for (const se_rule *rule = se_game_plugin(game)->rules; rule && rule->name; rule++, value++) {
        char number[SE_NUMBER_TEXT];
        if (rule->type == SE_RULE_MAP) {
            put_entries(stream, rule, value);
        } else if (!se_is_default(rule, *value)) {
            fprintf(stream, " %s=", rule->name);
            for (const char *at = se_rule_text(rule, *value, number); *at != '\0'; at++) {
                fputc(*at == ' ' ? ',' : *at, stream);
            }
        }
    }
}

static bool write_scramble(FILE *stream, const se_report *report, unsigned *kept, se_error *error) {
    const se_puzzle *puzzle = se_game_puzzle(report->game);
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        if (!survives_reading(puzzle->labels[label])) {
            return se_cannot_hold(error, "scramble", "the label '%s'", puzzle->labels[label]);
        }
    }
    const bool is_solved = report->result != NULL && report->result->status == SE_STATUS_SOLVED;
    se_solve_options limits = report->record->solve;
    limits.reserved = NULL;
    char *words = se_find_scramble(report->game, is_solved ? report->result : NULL, &limits, error);
    if (words == NULL) {
        return false;
    }
    *kept = 0;
    fprintf(stream, "%s# %s%s ", words, OPENING, se_game_plugin(report->game)->name);
    put_goal(stream, report->game);
    put_rules(stream, report->game);
    fputc('\n', stream);
    free(words);
    return true;
}

const se_format se_scramble_format = {.name = "scramble",
                                      .ending = ".txt",
                                      .holds_many = true,
                                      .has_signature = true,
                                      .match_line = match_line,
                                      .read = read_scramble,
                                      .write = write_scramble};
