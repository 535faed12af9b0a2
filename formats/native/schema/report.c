#include "formats/native/schema/report.h"

#include "core/game/game.h"
#include "formats/native/schema/result.h"

#include <inttypes.h>
#include <string.h>

/* See se_plugin's `later_rules`. */
static bool is_left_out(const se_game *game, const se_draft *draft, const se_rule *rule,
                        se_rule_value value) {
    size_t following = 0;
    while (rule[following + 1].name != NULL) {
        following++;
    }
    return following < se_game_plugin(game)->later_rules && se_is_default(rule, value) &&
           !se_states_rule(draft, rule);
}

/* A text of several lines becomes a block. */
static se_value *make_entry_text(se_builder *self, se_entry entry) {
    char *text = se_arena_take(self->arena, entry.text_length + 2, 1);
    char *end = text;
    bool has_lines = false;
    for (size_t i = 0; text != NULL && i < entry.text_length; i++) {
        *end++ = entry.text[i];
        if (entry.text[i] == '\n') {
            has_lines = true;
            i++;
        }
    }
    if (has_lines) {
        *end = '\n';
    }
    return se_make(self, has_lines ? SE_BLOCK : SE_STRING, text);
}

static se_value *make_map(se_builder *self, const se_rule_value *value) {
    se_value *map = se_make(self, SE_MAP, NULL);
    for (se_entry entry = {0}; se_next_entry(value, &entry);) {
        se_put(self, map, se_arena_copy(self->arena, entry.name, entry.name_length),
               make_entry_text(self, entry));
    }
    return map;
}

static void put_puzzle(se_builder *self, se_value *root, const se_game *game,
                       const se_draft *draft) {
    const se_puzzle *puzzle = se_game_puzzle(game);
    se_put(self, root, "start", se_make_board(self, puzzle, &puzzle->start));
    se_put(self, root, "goal", se_make_board(self, puzzle, &puzzle->goal));
    se_value *rules = se_put(self, root, "rules", se_make_inline(self, SE_MAP));
    const se_rule_value *value = puzzle->rules;
    for (const se_rule *rule = se_game_plugin(game)->rules; rule && rule->name; rule++, value++) {
        if (is_left_out(game, draft, rule, *value)) {
            continue;
        }
        if (rule->type == SE_RULE_CHOICE) {
            se_put_text(self, rules, rule->name, rule->choices[value->number]);
        } else if (rule->type == SE_RULE_SWITCH) {
            se_put_bool(self, rules, rule->name, value->number != 0);
        } else if (rule->type == SE_RULE_NUMBER) {
            se_put(self, rules, rule->name, se_make_plain(self, "%" PRId32, value->number));
        } else if (rule->type == SE_RULE_MAP) {
            rules->is_inline = false;
            se_put(self, rules, rule->name, make_map(self, value));
        } else {
            se_put_text(self, rules, rule->name, value->text);
        }
    }
}

static void put_expect(se_builder *self, se_value *root, const se_expectation *expect) {
    se_value *map = se_put(self, root, "expect", se_make_inline(self, SE_MAP));
    if (expect->length == SE_NEVER) {
        se_put_text(self, map, "status", se_status_name(expect->status));
    } else {
        se_put_number(self, map, "length", expect->length);
    }
}

/* The moves, with a space after each. An illegal log's are copied as they were written. */
static const char *moves_text(const se_builder *self, const se_report *report) {
    static const char gaps[] = " \t\n,";
    const bool as_written = report->result->status == SE_STATUS_ILLEGAL && report->record != NULL &&
                            report->record->moves.text != NULL;
    const char *words = as_written ? report->record->moves.text : report->result->words;
    if (!as_written) {
        return words;
    }
    char *text = se_arena_take(self->arena, strlen(words) + 2, 1);
    char *end = text;
    for (words += strspn(words, gaps); text != NULL && *words != '\0';
         words += strspn(words, gaps)) {
        const size_t length = strcspn(words, gaps);
        end = stpcpy(mempcpy(end, words, length), " ");
        words += length;
    }
    return text;
}

static void put_record(se_builder *self, se_value *root, const se_report *report) {
    static const se_record unnamed;
    const se_record *record = report->record != NULL ? report->record : &unnamed;
    const se_status status = report->result != NULL ? report->result->status : SE_STATUS_VALID;
    if (report->game != NULL) {
        se_put_text(self, root, "puzzle", se_game_plugin(report->game)->name);
    }
    if (record->name != NULL) {
        se_put_text(self, root, "name", record->name);
    }
    if (report->game != NULL) {
        put_puzzle(self, root, report->game, &record->draft);
    }
    se_put_copy(self, root, "solve", record->written_solve);
    if (record->expect.given) {
        put_expect(self, root, &record->expect);
    }
    se_put_copy(self, root, "meta", record->written_meta);
    if (report->result != NULL && report->result->words != NULL && status != SE_STATUS_ERROR) {
        se_put(self, root, "moves", se_make_moves_value(self, moves_text(self, report)));
    }
}

static void put_source(se_builder *self, se_value *root, const se_report *report) {
    const se_place fault = report->result->reason.place;
    const bool has_fault = report->result->status == SE_STATUS_ERROR && fault.line > 0;
    const uint32_t line = has_fault ? fault.line : report->record->place.line;
    se_value *source = se_put(self, root, "source", se_make_inline(self, SE_MAP));
    se_put_text(self, source, "file", report->record->file);
    se_put_number(self, source, "line", line);
    if (has_fault) {
        se_put_number(self, source, "column", fault.column);
    }
}

const se_value *se_report_tree(const se_report *report, se_report_style style, se_arena *arena) {
    se_builder self = {.arena = arena, .style = style};
    se_value *root = se_value_new(arena, SE_MAP, NULL);
    if (root == NULL) {
        return NULL;
    }
    se_put_number(&self, root, "slidengine", SE_FORMAT_VERSION);
    put_record(&self, root, report);
    if (report->result != NULL) {
        se_put_result(&self, root, report);
    }
    if (report->result != NULL && report->record != NULL && report->record->file != NULL) {
        put_source(&self, root, report);
    }
    return self.failed ? NULL : root;
}
