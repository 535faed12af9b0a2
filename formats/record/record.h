/* The private side of every se_record that the library makes. */
#ifndef SE_FORMATS_RECORD_RECORD_H
#define SE_FORMATS_RECORD_RECORD_H

#include "core/base/arena.h"

#include <slidengine/formats.h>

typedef struct se_stored_record {
    se_record record;
    se_arena arena; /* holds all that the record points to */
    se_error error;
    bool is_bare_board;       /* the file gave a start, but no plugin and no goal */
    bool has_flat_start;      /* a puzzle file gave it as one list of cells, with no rows marked */
    bool has_blank_moves;     /* the option `moves_blank` has yet to be applied */
    bool moves_were_reversed; /* it has been applied, and changed the moves */

    /* In place of the draft's start, unless the text is NULL. A size of 0 is none. */
    se_text scramble;
    uint32_t scramble_width;
    uint32_t scramble_height;
    bool has_blank_scramble; /* as `has_blank_moves` */

    bool is_goal_assumed;         /* neither the file nor its format settles it */
    bool is_goal_named_by_caller; /* in the last call of se_record_game() */
    const se_note *goal_note;     /* the one of the notes that names the assumed goal, or NULL */

    const se_setting *caller_rules; /* only while the record is being read */
    size_t caller_rule_count;
    bool has_overrides; /* the draft's rules are the caller's over the file's, which are these */
    const se_setting *written_rules;
    size_t written_rule_count;
    bool has_dropped_expect; /* since it was made for the file's rules */

    bool is_level; /* of a pack, so its moves are the answer, not a game to resume */

    bool is_answer;         /* to a game that the caller has; see se_read_answer() */
    const char *other_part; /* "start", "goal" or "plugin", if its own is not that game's */

    bool is_reviewed;
    size_t read_assumptions; /* how many came before any review */

    /* Set by a format whose start depends on the goal. The draft's start is then a placeholder,
     * `puzzle` is made from that draft, and this computes the real start. */
    bool (*derive_start)(struct se_stored_record *stored, const se_puzzle *puzzle, se_grid *start,
                         se_error *error);
} se_stored_record;

/* NULL without memory. */
se_stored_record *se_record_new(const char *file);

/* A record that stands for a file that could not be opened. NULL without memory. */
se_record *se_record_failed(const char *file, const char *message);

/* About the most memory that a record and the replay of its moves may take. */
size_t se_record_weight(const se_record *record);

/* These allocate in the record's arena. Without memory they return NULL or false and set the
 * record's error, so after a series of calls one se_record_is_good() is enough. */
void *se_record_alloc(se_stored_record *stored, size_t count, size_t size);
char *se_record_copy(se_stored_record *stored, const char *text, size_t length);
const char *se_record_numeral(se_stored_record *stored, uint32_t number);
bool se_record_add_meta(se_stored_record *stored, const char *key, const char *text);

/* Adds to a `meta` that is there a key whose value is a map of numbers or plain words. */
bool se_record_add_meta_map(se_stored_record *stored, const char *key, const se_setting *entries,
                            size_t count);

/* The rules' texts are not copied, and must last as long as the record. */
bool se_record_set_rules(se_stored_record *stored, const se_setting *rules, size_t count);

static inline bool se_record_is_good(const se_stored_record *stored) {
    return stored->error.message[0] == '\0';
}

/* Sets the error for a board of more than SE_MOST_CELLS. Returns false. */
bool se_fail_too_large(se_error *error, se_place place);

#endif
