/* twsearch's definitions and scrambles.
 *
 * A point is a slot of a set and one way that its piece can face. Moves and positions are both
 * permutations of the points: each point lists the one that it takes from, in the position before
 * or in the goal. */
#ifndef SE_FORMATS_FOREIGN_TWS_TWS_H
#define SE_FORMATS_FOREIGN_TWS_TWS_H

#include "formats/common/words.h"

enum {
    SE_TWS_MOST_SLOTS = 255, /* these two are twsearch's own */
    SE_TWS_MOST_ORIENTATIONS = 127,
    SE_TWS_MOST_POINTS = 4096,
    SE_TWS_MOST_SETS = 256,
    SE_TWS_MOST_MOVES = 1024, /* with rotations, aliases and sequences */
    SE_TWS_LONGEST_NAME = 64,
    SE_TWS_ANY_WAY = UINT8_MAX /* the orientation `?` */
};

/* twsearch takes no scramble in a definition's file, so there it is written in comments that begin
 * so. Its metric is not in the file at all, so another comment gives that. */
#define SE_TWS_SCRAMBLE_MARK "scr "
#define SE_TWS_QUARTER_MARK " turns: both"

typedef uint16_t se_tws_point;

typedef struct se_tws_set {
    const char *name;
    unsigned slots;
    unsigned orientations;
    unsigned first_slot; /* among those of all sets */
    unsigned first_point;
} se_tws_set;

static inline se_tws_point se_tws_point_at(const se_tws_set *set, unsigned slot, unsigned way) {
    return (se_tws_point)(set->first_point + way % set->orientations * set->slots + slot);
}

/* What a block says of one slot. */
typedef struct se_tws_slot {
    uint8_t piece; /* from 0 */
    uint8_t orientation;
    se_place piece_place; /* its line is 0 if the block leaves it out */
    se_place orientation_place;
} se_tws_slot;

typedef struct se_tws_move {
    se_text name;
    se_text sequence; /* the text is NULL for a move that has a block */
    bool is_alias;
    bool is_being_made;
    se_tws_point *from; /* NULL until a sequence is made */
    uint32_t order;     /* UINT32_MAX if it is more */
} se_tws_move;

typedef struct se_tws_definition {
    se_arena arena;
    se_text name; /* the text may be NULL */
    bool is_quarter_turn;
    se_tws_set *sets;
    unsigned set_count;
    unsigned slot_count;
    unsigned point_count;
    se_tws_slot *goal;  /* NULL until it is read */
    se_tws_slot *block; /* the one last read */
    se_tws_move *moves;
    unsigned move_count;
    struct se_tws_puzzle *puzzle; /* NULL until the definition is whole */
} se_tws_definition;

/* Zeroed room in the definition's arena. NULL and the error without memory. */
void *se_tws_allocate(se_tws_definition *definition, size_t count, size_t size, se_error *error);

/* ---- blocks.c ---- */

typedef enum se_tws_command {
    SE_TWS_NAME,
    SE_TWS_SET,
    SE_TWS_SOLVED,
    SE_TWS_START_STATE,
    SE_TWS_MOVE,
    SE_TWS_MOVE_TRANSFORMATION,
    SE_TWS_MOVE_ALIAS,
    SE_TWS_MOVE_SEQUENCE,
    SE_TWS_ILLEGAL,
    SE_TWS_SCRAMBLE,
    SE_TWS_SCRAMBLE_STATE,
    SE_TWS_SCRAMBLE_ALG,
    SE_TWS_CPOS,
    SE_TWS_NO_COMMAND
} se_tws_command;

/* In that order, and then NULL. */
extern const char *const se_tws_commands[];

se_tws_command se_tws_command_of(const se_word *word);

/* Words are parted by spaces and commas alone, so that a bracket is never passed over. */
bool se_tws_next_word(se_cursor *cursor, se_word *word);

typedef struct se_tws_line {
    se_word first;
    se_cursor rest;
} se_tws_line;

/* The next line that has a word. It sets `*is_quarter_turn`, unless that is NULL, if it passes the
 * comment that says so. */
bool se_tws_next_line(se_reader *reader, se_tws_line *line, bool *is_quarter_turn);

/* Fails unless the line has no more words. */
bool se_tws_end_line(se_tws_line *line, se_error *error);

/* The next line of the block that opens at `opening`. False at its End, and with an error if it has
 * none. */
bool se_tws_next_in_block(se_reader *reader, const se_tws_definition *definition, se_place opening,
                          se_tws_line *line, se_error *error);

/* Reads through End, into `definition->block`. The file counts pieces from `first`. Those of a set
 * that is left out are as in `unsaid` or, if that is NULL, in order. */
bool se_tws_read_block(se_reader *reader, se_tws_definition *definition, se_place opening,
                       unsigned first, const se_tws_slot *unsaid, se_error *error);

/* These take the block last read as the goal, as a move, or as a scramble. A Move lists its twists
 * by the slot that a piece leaves, and a MoveTransformation by the one that it comes to. */
bool se_tws_take_goal(se_tws_definition *definition, unsigned first, se_error *error);
bool se_tws_take_move(const se_tws_definition *definition, bool is_transformation,
                      se_tws_point *from, se_error *error);
bool se_tws_take_position(const se_tws_definition *definition, unsigned first, se_tws_point *from,
                          se_error *error);

/* ---- moves.c ---- */

/* Whether twsearch takes a move of this name for a rotation of the whole puzzle. */
bool se_tws_is_rotation(const char *name);

void se_tws_set_identity(const se_tws_definition *definition, se_tws_point *from);

/* Makes the aliases and sequences, and finds each move's order. */
bool se_tws_finish_moves(se_tws_definition *definition, se_error *error);

/* Follows `from` by the move or the power of one that a word names. */
bool se_tws_apply(se_tws_definition *definition, const se_word *word, se_tws_point *from,
                  se_error *error);

/* ---- puzzle.c ---- */

/* Sets `definition->puzzle`: the text that all its records share. */
bool se_tws_make_puzzle(se_tws_definition *definition, se_error *error);

/* Gives a record, which has its place, the puzzle that starts at that position. Errors in its
 * rules are placed at the definition's moves if `is_same_file`. */
bool se_tws_fill_record(const se_tws_definition *definition, const se_tws_point *from,
                        bool is_same_file, se_stored_record *stored);

/* ---- write.c ---- */

bool se_tws_write(FILE *stream, const se_report *report, unsigned *kept, se_error *error);

#endif
