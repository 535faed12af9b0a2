/* Reading a move's text: BEFORE > AFTER; WAYS. */
#ifndef PLUGINS_REWRITE_PATTERN_H
#define PLUGINS_REWRITE_PATTERN_H

#include <slidengine/plugin.h>

enum { RULE_MOVES };

enum {
    MOST_MOVES = 256,
    MOST_PATTERN_CELLS = 256,
    MOST_NAMED_LABELS = 120,
    LONGEST_NAME = 64,
    VARIABLES = 26
};

/* A cell of a pattern: a label, a variable or `?`. */
typedef uint32_t token;
enum { FIRST_VARIABLE = UINT16_MAX + 1, ANY = FIRST_VARIABLE + VARIABLES };

static inline bool is_variable(token cell) {
    return cell >= FIRST_VARIABLE && cell < ANY;
}

/* Whether it stands for a piece, named or not. */
static inline bool is_piece(token cell) {
    return cell >= SE_FIRST_LABEL && cell < ANY;
}

static inline uint32_t variable_bit(token cell) {
    return is_variable(cell) ? UINT32_C(1) << (cell - FIRST_VARIABLE) : 0;
}

typedef enum side { BEFORE, AFTER, SIDES } side;

/* A way is a number of quarter turns clockwise. */
enum { WAYS = 4 };
#define WAY_LETTERS "RDLU"

typedef struct pattern {
    uint32_t width;
    uint32_t height;
    token cells[SIDES][MOST_PATTERN_CELLS]; /* a `?` that keeps its cell repeats what was before */
    unsigned ways;                          /* a bit for each */
} pattern;

void rewrite_list_labels(const se_rule_value *rules, se_label_list *list);

bool rewrite_read_pattern(const se_puzzle *puzzle, se_entry entry, pattern *read, se_message *why);

#endif
