/* tws: the commands of a definition and of the scrambles that follow it. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "formats/common/lines.h"
#include "formats/foreign/tws/tws.h"

#include <string.h>

/* After an error, lines are passed over until one that opens another scramble or definition. */
typedef enum recovery { NOT_LOST, LOST_IN_SCRAMBLE, LOST_IN_DEFINITION } recovery;

typedef struct state {
    se_tws_definition definition;
    bool is_inherited; /* from the file before */
    bool has_begun;    /* a command has been met, so no more titles are skipped */
    recovery lost;
} state;

/* StartState opens the goal if it stands alone, and a scramble if it has a name. */
static bool opens_scramble(const se_tws_line *line) {
    const se_tws_command command = se_tws_command_of(&line->first);
    se_cursor rest = line->rest;
    return command == SE_TWS_START_STATE ? se_tws_next_word(&rest, &(se_word){0})
                                         : command >= SE_TWS_SCRAMBLE && command <= SE_TWS_CPOS;
}

/* ---- Detection ---- */

static se_match match_line(const se_line *line) {
    enum { SET_WORDS = 4 };
    se_cursor cursor = se_cursor_at((se_text){line->text, {line->number, 1}});
    se_word words[SET_WORDS + 1];
    size_t count = 0;
    while (count <= SET_WORDS && se_tws_next_word(&cursor, &words[count])) {
        count++;
    }
    const se_tws_command command = count > 0 ? se_tws_command_of(&words[0]) : SE_TWS_NO_COMMAND;
    const bool is_set = command == SE_TWS_SET && count == SET_WORDS &&
                        se_is_letter(*words[1].text) && words[2].is_number && words[3].is_number;
    const bool is_scramble = count == 2 && command > SE_TWS_SCRAMBLE && command < SE_TWS_NO_COMMAND;
    return is_set || is_scramble ? SE_CERTAIN : SE_NO_MATCH;
}

/* A board may stand under the heading Scramble or End too. But here the text opens with a command,
 * and its first End has another or nothing after it. */
static bool claims(se_reader *reader, const se_format *suggested) {
    const size_t most_bytes = se_most_sampled(reader);
    bool wants_command = true;
    bool has_end = false;
    (void)suggested;
    for (se_line line;
         reader->source.next < most_bytes && se_next_line(reader, most_bytes, &line);) {
        se_cursor cursor = se_cursor_at((se_text){.text = line.text});
        se_word first;
        if (!se_tws_next_word(&cursor, &first)) {
            continue;
        }
        const bool is_command = se_tws_command_of(&first) != SE_TWS_NO_COMMAND;
        if (wants_command && (has_end || !is_command)) {
            return is_command;
        }
        wants_command = has_end = se_word_is(&first, "End") && *cursor.at == '\0';
    }
    return has_end;
}

/* ---- Definitions ---- */

static void clear_state(se_reader *reader) {
    se_arena *arena = &((state *)reader->state)->definition.arena;
    se_quota_return(arena->quota, arena->size);
    se_arena_clear(arena);
}

static bool read_name(se_tws_definition *definition, se_tws_line *line, se_text *name,
                      se_error *error) {
    se_word word;
    if (!se_tws_next_word(&line->rest, &word)) {
        return se_fail(error, word.place, "%.*s has no name; give one on its line",
                       se_quoted(&line->first), line->first.text);
    }
    if (word.length > SE_TWS_LONGEST_NAME) {
        return se_fail(error, word.place, "this name is too long; use at most %d bytes",
                       SE_TWS_LONGEST_NAME);
    }
    *name = (se_text){se_arena_copy(&definition->arena, word.text, word.length), word.place};
    return name->text != NULL || se_fail_memory(error);
}

static bool read_count(se_tws_line *line, const char *what, unsigned most, unsigned *count,
                       se_error *error) {
    se_word word;
    (void)se_tws_next_word(&line->rest, &word);
    *count = word.number;
    return (word.is_number && word.number >= 1 && word.number <= most) ||
           se_fail(error, word.place,
                   "a set needs its number of %s here; give 1 to %u, as in Set CORNER 8 3", what,
                   most);
}

static bool read_set(se_tws_definition *definition, se_tws_line *line, se_error *error) {
    se_tws_set set = {.first_slot = definition->slot_count, .first_point = definition->point_count};
    se_text name = {"", {0}};
    if (!read_name(definition, line, &name, error) ||
        !read_count(line, "slots", SE_TWS_MOST_SLOTS, &set.slots, error) ||
        !read_count(line, "orientations", SE_TWS_MOST_ORIENTATIONS, &set.orientations, error) ||
        !se_tws_end_line(line, error)) {
        return false;
    }
    set.name = name.text;
    if (se_is_digit(*set.name) || *set.name == '?') {
        return se_fail(error, name.place,
                       "'%s' would be taken for a row; start a set's name with a letter", set.name);
    }
    for (unsigned i = 0; i < definition->set_count; i++) {
        if (strcmp(definition->sets[i].name, set.name) == 0) {
            return se_fail(error, name.place, "there are two sets %s; rename one", set.name);
        }
    }
    definition->slot_count += set.slots;
    definition->point_count += set.slots * set.orientations;
    if (definition->set_count == SE_TWS_MOST_SETS || definition->point_count > SE_TWS_MOST_POINTS) {
        return se_fail(error, name.place,
                       "the puzzle is too large; use at most %d sets, whose slots times "
                       "orientations come to %d",
                       SE_TWS_MOST_SETS, SE_TWS_MOST_POINTS);
    }
    definition->sets[definition->set_count++] = set;
    return true;
}

static bool read_goal(se_reader *reader, se_tws_definition *definition, se_tws_line *line,
                      unsigned first, se_error *error) {
    definition->block =
        se_tws_allocate(definition, definition->slot_count, sizeof *definition->block, error);
    return definition->block != NULL && se_tws_end_line(line, error) &&
           se_tws_read_block(reader, definition, line->first.place, first, NULL, error) &&
           se_tws_take_goal(definition, first, error);
}

static bool read_sequence(se_tws_definition *definition, se_tws_line *line, se_tws_move *move,
                          se_error *error) {
    const char *rest = line->rest.at;
    se_word word;
    move->sequence =
        (se_text){se_arena_copy(&definition->arena, rest, strlen(rest)), line->rest.place};
    if (!se_tws_next_word(&line->rest, &word)) {
        return se_fail(error, word.place, "%s is made of no move; name %s after it",
                       move->name.text, move->is_alias ? "one" : "some");
    }
    return (move->sequence.text != NULL || se_fail_memory(error)) &&
           (!move->is_alias || se_tws_end_line(line, error));
}

static bool read_move(se_reader *reader, se_tws_definition *definition, se_tws_line *line,
                      se_tws_command command, se_error *error) {
    if (definition->move_count == SE_TWS_MOST_MOVES) {
        return se_fail(error, line->first.place, "there are too many moves; define at most %d",
                       SE_TWS_MOST_MOVES);
    }
    se_tws_move *move = &definition->moves[definition->move_count++];
    if (!read_name(definition, line, &move->name, error)) {
        return false;
    }
    for (const se_tws_move *other = definition->moves; other < move; other++) {
        if (strcmp(other->name.text, move->name.text) == 0) {
            return se_fail(error, move->name.place, "%s is already defined on line %u; rename one",
                           move->name.text, other->name.place.line);
        }
    }
    move->is_alias = command == SE_TWS_MOVE_ALIAS;
    if (move->is_alias || command == SE_TWS_MOVE_SEQUENCE) {
        return read_sequence(definition, line, move, error);
    }
    const bool is_transformation = command == SE_TWS_MOVE_TRANSFORMATION;
    move->from = se_tws_allocate(definition, definition->point_count, sizeof *move->from, error);
    return move->from != NULL && se_tws_end_line(line, error) &&
           se_tws_read_block(reader, definition, line->first.place, !is_transformation, NULL,
                             error) &&
           se_tws_take_move(definition, is_transformation, move->from, error);
}

static bool fail_unknown(const se_word *word, se_error *error) {
    char text[SE_WORD_SIZE];
    (void)snprintf(text, sizeof text, "%.*s", se_quoted(word), word->text);
    return se_fail_unknown(error, "command", (se_text){text, word->place}, se_tws_commands);
}

static bool read_command(se_reader *reader, se_tws_definition *definition, se_tws_line *line,
                         se_error *error) {
    const se_tws_command command = se_tws_command_of(&line->first);
    const bool has_goal = definition->goal != NULL;
    if (command == SE_TWS_NO_COMMAND) {
        return fail_unknown(&line->first, error);
    }
    if (command == SE_TWS_ILLEGAL) {
        return se_fail(error, line->first.place,
                       "Illegal is not supported, as a move of cycles can be made in any position; "
                       "without this line, solutions may pass through such positions");
    }
    if (command == SE_TWS_NAME && definition->set_count == 0 && definition->name.text == NULL) {
        return read_name(definition, line, &definition->name, error) &&
               se_tws_end_line(line, error);
    }
    if (command == SE_TWS_SET && !has_goal) {
        return read_set(definition, line, error);
    }
    if ((command == SE_TWS_SOLVED || command == SE_TWS_START_STATE) && !has_goal &&
        definition->set_count > 0) {
        return read_goal(reader, definition, line, command == SE_TWS_SOLVED, error);
    }
    if (command >= SE_TWS_MOVE && has_goal) {
        return read_move(reader, definition, line, command, error);
    }
    return se_fail(error, line->first.place,
                   "%s is out of order; a definition has a Name, its Sets, one Solved and then its "
                   "moves",
                   se_tws_commands[command]);
}

static bool opens_definition(const se_tws_line *line) {
    return se_tws_command_of(&line->first) <= SE_TWS_SET;
}

/* Reads from `line` on, and leaves the first line that is not the definition's to be read again.
 * Sets whether that opens a scramble. */
static bool read_definition(se_reader *reader, se_tws_line *line, bool is_quarter_turn,
                            bool *has_scramble, se_error *error) {
    state *self = reader->state;
    se_tws_definition *definition = &self->definition;
    const se_place opening = line->first.place;
    clear_state(reader);
    *self = (state){.definition = {.arena.quota = &reader->quota}, .has_begun = true};
    definition->is_quarter_turn = is_quarter_turn;
    definition->sets = se_tws_allocate(definition, SE_TWS_MOST_SETS, sizeof(se_tws_set), error);
    definition->moves = se_tws_allocate(definition, SE_TWS_MOST_MOVES, sizeof(se_tws_move), error);
    for (bool goes_on = true; goes_on;) {
        if (definition->sets == NULL || definition->moves == NULL ||
            !read_command(reader, definition, line, error)) {
            return false;
        }
        goes_on = se_tws_next_line(reader, line, NULL);
        *has_scramble = goes_on && opens_scramble(line);
        if (*has_scramble || (goes_on && definition->move_count > 0 &&
                              se_tws_command_of(&line->first) == SE_TWS_NAME)) {
            se_source_unread(&reader->source);
            goes_on = false;
        }
    }
    if (definition->move_count == 0) {
        return se_fail(error, opening, "this definition has no %s; give its Sets, Solved and moves",
                       definition->goal != NULL    ? "Move"
                       : definition->set_count > 0 ? "Solved"
                                                   : "Set");
    }
    return se_tws_finish_moves(definition, error) && se_tws_make_puzzle(definition, error);
}

/* ---- Scrambles ---- */

static bool read_algorithm(se_reader *reader, se_tws_definition *definition, se_place opening,
                           se_tws_point *from, se_error *error) {
    se_tws_set_identity(definition, from);
    for (se_tws_line line; se_tws_next_in_block(reader, definition, opening, &line, error);) {
        se_word word = line.first;
        for (bool has_word = true; has_word; has_word = se_tws_next_word(&line.rest, &word)) {
            if (!se_tws_apply(definition, &word, from, error)) {
                return false;
            }
        }
    }
    return error->message[0] == '\0';
}

static bool read_scramble(se_reader *reader, se_tws_line *line, se_stored_record *stored) {
    state *self = reader->state;
    se_tws_definition *definition = &self->definition;
    se_error *error = &stored->error;
    const se_tws_command command = se_tws_command_of(&line->first);
    const se_place place = line->first.place;
    const unsigned first = command == SE_TWS_SCRAMBLE;
    se_tws_point from[SE_TWS_MOST_POINTS];
    se_word name;
    if (command == SE_TWS_CPOS) {
        return se_fail(error, place,
                       "CPOS, twsearch's packed position, is not supported; give a Scramble block");
    }
    if (definition->puzzle == NULL) {
        return se_fail(error, place,
                       "this scramble has no definition; put one above it, or name the "
                       "definition's file just before this one");
    }
    if (!se_tws_next_word(&line->rest, &name)) {
        return se_fail(error, name.place, "the scramble has no name; give one on its line");
    }
    stored->record.name = se_record_copy(stored, name.text, name.length);
    return stored->record.name != NULL && se_tws_end_line(line, error) &&
           (command == SE_TWS_SCRAMBLE_ALG
                ? read_algorithm(reader, definition, place, from, error)
                : se_tws_read_block(reader, definition, place, first, definition->goal, error) &&
                      se_tws_take_position(definition, first, from, error)) &&
           se_tws_fill_record(definition, from, !self->is_inherited, stored);
}

/* ---- Records ---- */

static bool start_solved(const se_tws_definition *definition, se_stored_record *stored) {
    const char *name = definition->name.text;
    se_tws_point from[SE_TWS_MOST_POINTS];
    se_tws_set_identity(definition, from);
    stored->record.name = name != NULL ? se_record_copy(stored, name, strlen(name)) : NULL;
    return se_record_is_good(stored) && se_tws_fill_record(definition, from, true, stored);
}

static bool next_opening(se_reader *reader, se_stored_record *stored, se_tws_line *line,
                         bool *is_quarter_turn) {
    state *self = reader->state;
    while (se_tws_next_line(reader, line, is_quarter_turn)) {
        const se_tws_command command = se_tws_command_of(&line->first);
        if (!self->has_begun && command == SE_TWS_NO_COMMAND) {
            se_skip_line(reader, stored, line->first.place.line);
        } else if (self->lost == NOT_LOST || command == SE_TWS_NAME ||
                   (self->lost == LOST_IN_SCRAMBLE &&
                    (opens_scramble(line) || opens_definition(line)))) {
            self->has_begun = true;
            return true;
        } else {
            se_source_count_skipped(&reader->source);
        }
    }
    return false;
}

static bool read_tws(se_reader *reader, se_stored_record *stored) {
    state *self = reader->state;
    bool is_quarter_turn = false;
    for (se_tws_line line; next_opening(reader, stored, &line, &is_quarter_turn);) {
        bool has_scramble = false;
        stored->record.place = line.first.place;
        if (opens_scramble(&line)) {
            const bool is_good = read_scramble(reader, &line, stored);
            self->lost = is_good                           ? NOT_LOST
                         : self->definition.puzzle != NULL ? LOST_IN_SCRAMBLE
                                                           : LOST_IN_DEFINITION;
            return is_good;
        }
        if (self->definition.puzzle != NULL && !opens_definition(&line)) {
            self->lost = LOST_IN_SCRAMBLE;
            return se_tws_command_of(&line.first) == SE_TWS_NO_COMMAND
                       ? fail_unknown(&line.first, &stored->error)
                       : se_fail(&stored->error, line.first.place,
                                 "%.*s comes after a scramble; move it up into the definition",
                                 se_quoted(&line.first), line.first.text);
        }
        if (!read_definition(reader, &line, is_quarter_turn, &has_scramble, &stored->error)) {
            self->lost = LOST_IN_DEFINITION;
            return false;
        }
        if (!has_scramble) {
            reader->awaits_scrambles = reader->source.is_at_end;
            return start_solved(&self->definition, stored);
        }
    }
    return false;
}

/* The definition's memory was counted when it was read, and grows no more. */
static bool follow(se_reader *reader, se_reader *previous) {
    state *self = reader->state;
    se_tws_definition *given = &((state *)previous->state)->definition;
    se_tws_line line;
    bool has_line = given->puzzle != NULL;
    se_source_mark(&reader->source);
    while (has_line && (has_line = se_tws_next_line(reader, &line, NULL)) &&
           se_tws_command_of(&line.first) == SE_TWS_NO_COMMAND) {
        has_line = reader->source.next < se_most_sampled(reader);
    }
    self->is_inherited = has_line && opens_scramble(&line);
    se_source_rewind(&reader->source);
    if (self->is_inherited) {
        self->definition = *given;
        self->definition.arena.quota = NULL;
        *given = (se_tws_definition){0};
    }
    return self->is_inherited;
}

const se_format se_tws_format = {.name = "tws",
                                 .ending = ".tws",
                                 .has_signature = true,
                                 .state_size = sizeof(state),
                                 .match_line = match_line,
                                 .claims = claims,
                                 .read = read_tws,
                                 .follow = follow,
                                 .clear_state = clear_state,
                                 .write = se_tws_write};
