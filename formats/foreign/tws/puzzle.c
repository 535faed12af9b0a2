/* A definition as a puzzle of `cycles`.
 *
 * The board has a row for each set and orientation, and walls fill the short ones. A label is the
 * set's letter, the piece's number and a letter for its side, as in B3a. What tells nothing apart
 * is left out: the letter of an only set, and the side of a piece whose orientation does not
 * matter. */
#include "core/base/error.h"
#include "formats/foreign/tws/tws.h"

#include <string.h>

/* A board that walls would make larger than this is one row. */
enum { MOST_PADDED_CELLS = 2048 };

/* Texts are offsets into one string, so that a record takes them all in one copy. */
typedef struct written_move {
    size_t key;
    size_t cycles;
    se_place place;
} written_move;

typedef struct se_tws_puzzle {
    uint32_t width;
    uint32_t height;
    uint32_t *cells; /* by point */
    size_t *labels;  /* by point, in the goal */
    written_move *moves;
    unsigned move_count;
    const char *text;
    size_t text_length;
} puzzle;

/* As a spreadsheet names its columns. */
static void add_letters(se_buffer *text, unsigned number, char first) {
    enum { LETTERS = 26 };
    if (number >= LETTERS) {
        add_letters(text, number / LETTERS - 1, first);
    }
    se_buffer_add_byte(text, (char)((unsigned)first + number % LETTERS));
}

static void add_number(se_buffer *text, const char *before, unsigned number) {
    char digits[sizeof " 4294967295"];
    se_buffer_add(text, digits, (size_t)snprintf(digits, sizeof digits, "%s%u", before, number));
}

static void add_label(const se_tws_definition *definition, unsigned index, unsigned slot,
                      unsigned way, se_buffer *text) {
    const se_tws_set *set = &definition->sets[index];
    const se_tws_slot *goal = &definition->goal[set->first_slot + slot];
    if (definition->set_count > 1) {
        add_letters(text, index, 'A');
    }
    add_number(text, "", goal->piece + 1U);
    if (set->orientations > 1 && goal->orientation != SE_TWS_ANY_WAY) {
        add_letters(text, (way + set->orientations - goal->orientation) % set->orientations, 'a');
    }
    se_buffer_add_byte(text, '\0');
}

static void lay_out(const se_tws_definition *definition, puzzle *made, se_buffer *text) {
    for (unsigned i = 0; i < definition->set_count; i++) {
        const se_tws_set *set = &definition->sets[i];
        made->width = set->slots > made->width ? set->slots : made->width;
        made->height += set->orientations;
    }
    const bool is_one_row = made->width * made->height > MOST_PADDED_CELLS;
    made->width = is_one_row ? definition->point_count : made->width;
    made->height = is_one_row ? 1 : made->height;
    unsigned row = 0;
    for (unsigned i = 0; i < definition->set_count; i++) {
        const se_tws_set *set = &definition->sets[i];
        for (unsigned way = 0; way < set->orientations; way++, row++) {
            for (unsigned slot = 0; slot < set->slots; slot++) {
                const se_tws_point point = se_tws_point_at(set, slot, way);
                made->cells[point] = is_one_row ? point : row * made->width + slot;
                made->labels[point] = text->length;
                add_label(definition, i, slot, way, text);
            }
        }
    }
}

static void add_cycles(const se_tws_definition *definition, const puzzle *made,
                       const se_tws_move *move, se_buffer *text) {
    se_tws_point to[SE_TWS_MOST_POINTS];
    for (unsigned point = 0; point < definition->point_count; point++) {
        to[move->from[point]] = (se_tws_point)point;
    }
    for (unsigned first = 0; first < definition->point_count; first++) {
        if (to[first] == first) {
            continue;
        }
        for (unsigned point = first; to[point] != point;) {
            const unsigned next = to[point];
            add_number(text, point == first ? "(" : " ", made->cells[point] + 1);
            to[point] = (se_tws_point)point;
            point = next;
        }
        se_buffer_add_byte(text, ')');
    }
    se_buffer_add_byte(text, '\0');
}

/* twsearch searches neither aliases nor rotations. */
static void add_moves(const se_tws_definition *definition, puzzle *made, se_buffer *text) {
    for (unsigned i = 0; i < definition->move_count; i++) {
        const se_tws_move *move = &definition->moves[i];
        if (move->is_alias || move->order == 1 || se_tws_is_rotation(move->name.text)) {
            continue;
        }
        written_move *written = &made->moves[made->move_count++];
        *written = (written_move){.key = text->length, .place = move->name.place};
        se_buffer_add(text, "moves.", strlen("moves."));
        se_buffer_add(text, move->name.text, strlen(move->name.text) + 1);
        written->cycles = text->length;
        add_cycles(definition, made, move, text);
    }
}

bool se_tws_make_puzzle(se_tws_definition *definition, se_error *error) {
    puzzle *made = se_tws_allocate(definition, 1, sizeof *made, error);
    if (made == NULL) {
        return false;
    }
    made->cells = se_tws_allocate(definition, definition->point_count, sizeof(uint32_t), error);
    made->labels = se_tws_allocate(definition, definition->point_count, sizeof(size_t), error);
    made->moves = se_tws_allocate(definition, definition->move_count, sizeof(written_move), error);
    if (made->cells == NULL || made->labels == NULL || made->moves == NULL) {
        return false;
    }
    se_buffer text = {.quota = definition->arena.quota};
    lay_out(definition, made, &text);
    add_moves(definition, made, &text);
    made->text = text.failed ? NULL : se_arena_copy(&definition->arena, text.text, text.length);
    made->text_length = text.length;
    se_buffer_clear(&text);
    if (made->text == NULL) {
        return se_fail_memory(error);
    }
    if (made->move_count == 0) {
        return se_fail(error, definition->moves[0].name.place,
                       "no move can be searched, as each is a rotation or an alias or shifts "
                       "nothing; define another");
    }
    definition->puzzle = made;
    return true;
}

bool se_tws_fill_record(const se_tws_definition *definition, const se_tws_point *from,
                        bool is_same_file, se_stored_record *stored) {
    const puzzle *made = definition->puzzle;
    const se_place place = stored->record.place;
    const size_t count = (size_t)made->width * made->height;
    const char *text = se_record_copy(stored, made->text, made->text_length);
    se_text *start = se_record_alloc(stored, 2 * count, sizeof *start);
    se_setting *rules = se_record_alloc(stored, made->move_count + 1, sizeof *rules);
    if (text == NULL || start == NULL || rules == NULL) {
        return false;
    }
    se_text *goal = start + count;
    for (size_t cell = 0; cell < 2 * count; cell++) {
        start[cell] = (se_text){"#", place};
    }
    for (unsigned point = 0; point < definition->point_count; point++) {
        start[made->cells[point]].text = text + made->labels[from[point]];
        goal[made->cells[point]].text = text + made->labels[point];
    }
    for (unsigned i = 0; i < made->move_count; i++) {
        const written_move *move = &made->moves[i];
        const se_place own = is_same_file ? move->place : place;
        rules[i] =
            (se_setting){.name = {text + move->key, own}, .value = {text + move->cycles, own}};
    }
    rules[made->move_count] = (se_setting){
        .name = {"turns", place}, .value = {definition->is_quarter_turn ? "both" : "any", place}};
    stored->record.draft = (se_draft){.plugin = {"cycles", place},
                                      .start = {made->width, made->height, start},
                                      .goal = {made->width, made->height, goal},
                                      .rules = rules,
                                      .rule_count = made->move_count + 1};
    return true;
}
