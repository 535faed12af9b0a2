/* Lines, and the blocks that list each set's pieces and orientations. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/common/lines.h"
#include "formats/foreign/tws/tws.h"

#include <string.h>

const char *const se_tws_commands[] = {"Name",          "Set",
                                       "Solved",        "StartState",
                                       "Move",          "MoveTransformation",
                                       "MoveAlias",     "MoveSequence",
                                       "Illegal",       "Scramble",
                                       "ScrambleState", "ScrambleAlg",
                                       "CPOS",          NULL};

void *se_tws_allocate(se_tws_definition *definition, size_t count, size_t size, se_error *error) {
    void *room = se_arena_take(&definition->arena, count, size);
    if (room == NULL) {
        se_fail_memory(error);
    }
    return room;
}

se_tws_command se_tws_command_of(const se_word *word) {
    se_tws_command command = SE_TWS_NAME;
    while (command < SE_TWS_NO_COMMAND && !se_word_is(word, se_tws_commands[command])) {
        command++;
    }
    return command;
}

static bool is_separator(char character) {
    return character == ' ' || character == '\t' || character == ',';
}

bool se_tws_next_word(se_cursor *cursor, se_word *word) {
    while (is_separator(*cursor->at)) {
        se_advance(cursor);
    }
    *word = (se_word){.text = cursor->at, .place = cursor->place};
    while (*cursor->at != '\0' && !is_separator(*cursor->at)) {
        se_advance(cursor);
    }
    word->length = (uint32_t)(cursor->at - word->text);
    word->is_number = word->length > 0 && se_read_number(word->text, &word->number) == word->length;
    return word->length > 0;
}

static bool begins_with(const char *comment, const char *mark) {
    return comment != NULL && strncmp(comment, mark, strlen(mark)) == 0;
}

bool se_tws_next_line(se_reader *reader, se_tws_line *line, bool *is_quarter_turn) {
    for (se_line raw; se_next_line(reader, SIZE_MAX, &raw);) {
        const uint32_t mark = sizeof SE_TWS_SCRAMBLE_MARK - 1;
        const bool is_marked =
            raw.comment == raw.text + 1 && begins_with(raw.comment, SE_TWS_SCRAMBLE_MARK);
        if (is_quarter_turn != NULL && begins_with(raw.comment, SE_TWS_QUARTER_MARK)) {
            *is_quarter_turn = true;
        }
        line->rest = se_cursor_at(is_marked ? (se_text){raw.comment + mark, {raw.number, mark + 2}}
                                            : (se_text){raw.text, {raw.number, 1}});
        if (se_tws_next_word(&line->rest, &line->first)) {
            return true;
        }
    }
    return false;
}

bool se_tws_end_line(se_tws_line *line, se_error *error) {
    se_word extra;
    return !se_tws_next_word(&line->rest, &extra) ||
           se_fail(error, extra.place,
                   "'%.*s' is one word too many after %.*s; drop it, or give it its own line",
                   se_quoted(&extra), extra.text, se_quoted(&line->first), line->first.text);
}

static const se_tws_set *find_set(const se_tws_definition *definition, const se_word *word) {
    for (const se_tws_set *set = definition->sets; set < definition->sets + definition->set_count;
         set++) {
        if (strncmp(set->name, word->text, word->length) == 0 && set->name[word->length] == '\0') {
            return set;
        }
    }
    return NULL;
}

/* A command is left to be read again, so that a lost End costs only its own scramble. */
bool se_tws_next_in_block(se_reader *reader, const se_tws_definition *definition, se_place opening,
                          se_tws_line *line, se_error *error) {
    if (se_tws_next_line(reader, line, NULL)) {
        if (line->first.is_number || find_set(definition, &line->first) != NULL) {
            return true;
        }
        if (se_word_is(&line->first, "End")) {
            (void)se_tws_end_line(line, error);
            return false;
        }
        if (se_tws_command_of(&line->first) == SE_TWS_NO_COMMAND) {
            return true;
        }
        se_source_unread(&reader->source);
    }
    se_fail(error, opening, "this block has no End; add that line after it");
    return false;
}

/* The state of reading one block. */
typedef struct block {
    se_tws_definition *definition;
    unsigned first;
    const se_tws_set *set; /* the last one named */
    se_place set_place;
    unsigned rows; /* of that set */
    se_error *error;
} block;

static bool read_piece(const block *self, const se_word *word, se_tws_slot *slot) {
    if (!word->is_number || word->number < self->first || word->number > UINT8_MAX) {
        return se_fail(self->error, word->place, "'%.*s' is no piece; %s from %u to %d",
                       se_quoted(word), word->text,
                       *word->text == '?' ? "only an orientation may be '?', so give like pieces "
                                            "one number,"
                                          : "give a number",
                       self->first, UINT8_MAX);
    }
    slot->piece = (uint8_t)(word->number - self->first);
    slot->piece_place = word->place;
    return true;
}

static bool read_orientation(const block *self, const se_word *word, se_tws_slot *slot) {
    const bool is_any = se_word_is(word, "?");
    if (!is_any && (!word->is_number || word->number >= self->set->orientations)) {
        return se_fail(self->error, word->place,
                       "'%.*s' is no orientation of %s; give a number from 0 to %u",
                       se_quoted(word), word->text, self->set->name, self->set->orientations - 1);
    }
    slot->orientation = is_any ? SE_TWS_ANY_WAY : (uint8_t)word->number;
    slot->orientation_place = word->place;
    return true;
}

static bool read_row(block *self, se_tws_line *line) {
    const se_tws_set *set = self->set;
    if (set == NULL || self->rows == 2) {
        return se_fail(self->error, line->first.place,
                       "this row belongs to no set; a set has its name on a line, a row of pieces "
                       "and perhaps one of orientations");
    }
    se_word word = line->first;
    unsigned count = 0;
    for (bool has_word = true; has_word; has_word = se_tws_next_word(&line->rest, &word)) {
        if (count == set->slots) {
            return se_fail(self->error, word.place,
                           "this is one too many for the %u slots of %s; check the Set line",
                           set->slots, set->name);
        }
        se_tws_slot *slot = &self->definition->block[set->first_slot + count++];
        if (!(self->rows == 0 ? read_piece : read_orientation)(self, &word, slot)) {
            return false;
        }
    }
    self->rows++;
    return count == set->slots ||
           se_fail(self->error, word.place,
                   "this row has %u of the %u slots of %s; give them all on one line", count,
                   set->slots, set->name);
}

static bool close_set(const block *self) {
    return self->set == NULL || self->rows > 0 ||
           se_fail(self->error, self->set_place,
                   "%s has no row of pieces; give one below it, or leave the set out",
                   self->set->name);
}

static bool open_set(block *self, se_tws_line *line) {
    const se_word *name = &line->first;
    if (!close_set(self)) {
        return false;
    }
    self->set = find_set(self->definition, name);
    self->set_place = name->place;
    self->rows = 0;
    if (self->set == NULL) {
        return se_fail(self->error, name->place,
                       "the definition has no set '%.*s'; name one of its Set lines, such as %s",
                       se_quoted(name), name->text, self->definition->sets[0].name);
    }
    const se_place earlier = self->definition->block[self->set->first_slot].piece_place;
    if (earlier.line > 0) {
        return se_fail(self->error, name->place, "%s is already given on line %u; give it once",
                       self->set->name, earlier.line);
    }
    return se_tws_end_line(line, self->error);
}

bool se_tws_read_block(se_reader *reader, se_tws_definition *definition, se_place opening,
                       unsigned first, const se_tws_slot *unsaid, se_error *error) {
    block self = {.definition = definition, .first = first, .error = error};
    for (const se_tws_set *set = definition->sets; set < definition->sets + definition->set_count;
         set++) {
        for (unsigned slot = 0; slot < set->slots; slot++) {
            const unsigned index = set->first_slot + slot;
            definition->block[index] =
                (se_tws_slot){.piece = unsaid != NULL ? unsaid[index].piece : (uint8_t)slot};
        }
    }
    for (se_tws_line line; se_tws_next_in_block(reader, definition, opening, &line, error);) {
        const bool is_row = se_is_digit(*line.first.text) || *line.first.text == '?';
        if (!(is_row ? read_row : open_set)(&self, &line)) {
            return false;
        }
    }
    return error->message[0] == '\0' && close_set(&self);
}

/* With one orientation, `?` says nothing. */
static bool is_any_way(const se_tws_set *set, const se_tws_slot *slot) {
    return slot->orientation == SE_TWS_ANY_WAY && set->orientations > 1;
}

bool se_tws_take_goal(se_tws_definition *definition, unsigned first, se_error *error) {
    for (const se_tws_set *set = definition->sets; set < definition->sets + definition->set_count;
         set++) {
        const se_tws_slot *like[UINT8_MAX + 1] = {NULL};
        const se_tws_slot *slots = definition->block + set->first_slot;
        for (const se_tws_slot *slot = slots; slot < slots + set->slots; slot++) {
            const se_tws_slot *other = like[slot->piece];
            if (other != NULL && is_any_way(set, other) != is_any_way(set, slot)) {
                return se_fail(error, slot->orientation_place,
                               "only some of the pieces %u of %s have '?'; give it to all or none",
                               slot->piece + first, set->name);
            }
            like[slot->piece] = slot;
        }
    }
    const size_t size = definition->slot_count * sizeof *definition->goal;
    definition->goal = se_tws_allocate(definition, 1, size, error);
    return definition->goal != NULL && memcpy(definition->goal, definition->block, size);
}

/* Has a slot take the piece of `source`, turned by `twist`. */
static void take_piece(const se_tws_set *set, unsigned slot, unsigned source, unsigned twist,
                       se_tws_point *from) {
    for (unsigned way = 0; way < set->orientations; way++) {
        from[se_tws_point_at(set, slot, way + twist)] = se_tws_point_at(set, source, way);
    }
}

bool se_tws_take_move(const se_tws_definition *definition, bool is_transformation,
                      se_tws_point *from, se_error *error) {
    const unsigned first = is_transformation ? 0 : 1;
    for (const se_tws_set *set = definition->sets; set < definition->sets + definition->set_count;
         set++) {
        const se_tws_slot *slots = definition->block + set->first_slot;
        bool is_taken[UINT8_MAX + 1] = {false};
        for (unsigned slot = 0; slot < set->slots; slot++) {
            const unsigned source = slots[slot].piece;
            if (source >= set->slots || is_taken[source]) {
                return se_fail(error, slots[slot].piece_place,
                               "%u is %s; a move lists each of the slots %u to %u of %s once",
                               source + first, is_taken[source] ? "given twice" : "no slot", first,
                               set->slots - 1 + first, set->name);
            }
            if (slots[slot].orientation == SE_TWS_ANY_WAY) {
                return se_fail(error, slots[slot].orientation_place,
                               "a move cannot have '?'; give the twist as a number");
            }
            is_taken[source] = true;
            take_piece(set, slot, source, slots[is_transformation ? slot : source].orientation,
                       from);
        }
    }
    return true;
}

static bool take_set(const se_tws_definition *definition, const se_tws_set *set, unsigned first,
                     se_tws_point *from, se_error *error) {
    const se_tws_slot *slots = definition->block + set->first_slot;
    const se_tws_slot *goal = definition->goal + set->first_slot;
    /* A list of the goal's unused slots for each piece. Slots count from 1 here. */
    uint8_t head[UINT8_MAX + 1] = {0};
    uint8_t next[SE_TWS_MOST_SLOTS];
    for (unsigned slot = set->slots; slot-- > 0;) {
        next[slot] = head[goal[slot].piece];
        head[goal[slot].piece] = (uint8_t)(slot + 1);
    }
    for (unsigned slot = 0; slot < set->slots; slot++) {
        const se_tws_slot *own = &slots[slot];
        if (head[own->piece] == 0) {
            return se_fail(error, own->piece_place,
                           "this is one piece %u more than the goal of %s has; give the goal's "
                           "pieces, in any order",
                           own->piece + first, set->name);
        }
        const unsigned home = head[own->piece] - 1U;
        const bool is_any = is_any_way(set, &goal[home]);
        head[own->piece] = next[home];
        if (own->orientation_place.line > 0 && is_any_way(set, own) != is_any) {
            return se_fail(error, own->orientation_place,
                           "piece %u of %s has %s in the goal; give it %s here too",
                           own->piece + first, set->name, is_any ? "'?'" : "an orientation",
                           is_any ? "'?'" : "a number");
        }
        take_piece(set, slot, home,
                   own->orientation + set->orientations -
                       goal[home].orientation % set->orientations,
                   from);
    }
    return true;
}

bool se_tws_take_position(const se_tws_definition *definition, unsigned first, se_tws_point *from,
                          se_error *error) {
    bool is_good = true;
    for (unsigned i = 0; is_good && i < definition->set_count; i++) {
        is_good = take_set(definition, &definition->sets[i], first, from, error);
    }
    return is_good;
}
