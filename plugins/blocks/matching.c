/* The rules `match` and `alike`: which pieces of one shape may stand in for each other. */
#include "blocks.h"

se_label blocks_find_label(const se_puzzle *puzzle, const char *text, size_t length) {
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        const char *known = puzzle->labels[label];
        if (strncmp(known, text, length) == 0 && known[length] == '\0') {
            return (se_label)label;
        }
    }
    return SE_EMPTY;
}

static bool is_piece(const se_puzzle *puzzle, const model *self, se_label label) {
    uint32_t cell = 0;
    while (cell < self->cell_count && puzzle->start.cells[cell] != label) {
        cell++;
    }
    return label != SE_EMPTY && label != self->gate_label && cell < self->cell_count;
}

static void merge(const se_puzzle *puzzle, se_label *groups, se_label one, se_label other) {
    const se_label merged = groups[other];
    for (uint32_t label = 0; label < puzzle->label_count; label++) {
        groups[label] = groups[label] == merged ? groups[one] : groups[label];
    }
}

bool blocks_read_alike(const se_puzzle *puzzle, const model *self, se_label *groups,
                       se_message *why) {
    const se_rule_value *rule = &puzzle->rules[RULE_ALIKE];
    for (uint32_t label = 0; label < puzzle->label_count; label++) {
        groups[label] = (se_label)label;
    }
    se_label before = SE_EMPTY;
    for (const char *at = rule->text; *at != '\0' || before != SE_EMPTY;) {
        const size_t length = strcspn(at, "= ");
        const se_label label = blocks_find_label(puzzle, at, length);
        if (length == 0 || (before == SE_EMPTY && at[length] != '=')) {
            return se_say(se_at_rule(why, rule),
                          "alike cannot be '%.64s'; join labels with = and "
                          "no spaces, as in a=b=c d=e",
                          rule->text);
        }
        if (!is_piece(puzzle, self, label)) {
            return se_say(
                se_at_rule(why, rule),
                "alike names '%.*s', which is no piece of the start; give the label of one",
                length < 64 ? (int)length : 64, at);
        }
        if (before != SE_EMPTY) {
            merge(puzzle, groups, before, label);
        }
        before = at[length] == '=' ? label : (se_label)SE_EMPTY;
        at += length + (at[length] != '\0');
    }
    return true;
}

void blocks_find_roles(const se_puzzle *puzzle, const se_label *groups, se_label *roles) {
    bool is_shown[MOST_LABELS] = {false};
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->goal); cell++) {
        is_shown[groups[puzzle->goal.cells[cell]]] = true;
    }
    for (uint32_t label = 0; label < puzzle->label_count; label++) {
        const bool counts =
            puzzle->rules[RULE_MATCH].number == MATCH_LABEL && is_shown[groups[label]];
        roles[label] = counts ? groups[label] : (se_label)SE_EMPTY;
    }
}

/* A label that only the goal shows is one that any piece of its shape can meet. */
se_label blocks_role(const se_puzzle *puzzle, se_label label) {
    const model *self = model_of(puzzle);
    for (uint32_t number = 0; number < self->piece_count; number++) {
        if (self->pieces[number].label == label) {
            return blocks_role_of_kind(self, self->pieces[number].kind);
        }
    }
    return SE_EMPTY;
}
