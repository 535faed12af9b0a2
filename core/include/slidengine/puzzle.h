/* What a plugin is given: boards, rules, messages and lists. <slidengine/plugin.h> includes this.
 */
#ifndef SLIDENGINE_PUZZLE_H
#define SLIDENGINE_PUZZLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define SE_EXPORT __attribute__((visibility("default")))
#define SE_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define SE_EXPORT
#define SE_PRINTF(format_at, values_at)
#endif

/* ---- Puzzles ---- */

/* What stands in a cell. Equal texts get equal numbers, counted from SE_FIRST_LABEL: first the
 * plugin's own `labels` and those of its `list_labels`, then the others as they appear in the start
 * and then in the goal. */
typedef uint16_t se_label;
enum { SE_EMPTY = 0, SE_WALL = 1, SE_FIRST_LABEL = 2 };

/* One move of the puzzle's metric, in any encoding that the plugin likes. */
typedef uint64_t se_move;

/* A number of moves. SE_NEVER says that no number is enough. */
typedef uint32_t se_distance;
#define SE_NEVER UINT32_MAX

typedef struct se_board {
    uint32_t width;
    uint32_t height;
    const se_label *cells; /* row by row */
} se_board;

/* A rectangle of cells. The start's drawing has its top left corner at 0, 0. */
typedef struct se_frame {
    int32_t left;
    int32_t top;
    uint32_t width;
    uint32_t height;
} se_frame;

/* What a puzzle says for one rule. */
typedef struct se_rule_value {
    int32_t number;   /* of a switch, a number or a choice; of a map, how many entries it has */
    const char *text; /* of a text, a list or a map; never NULL */
} se_rule_value;

/* What the engine may assume. */
enum {
    SE_ZERO_IS_EMPTY = 1 << 0, /* a cell written `0` is empty */
    SE_REVERSIBLE = 1 << 1,    /* any move can be undone by one move */
    /* A position is the board, and a move rearranges its cells without looking at which label a
     * piece has. Walls stay put, and nothing else of the start bears on the moves. The engine then
     * builds pattern databases, ranks positions by itself, and makes moves on pieces that it has
     * given any numbers, even past `label_count`. */
    SE_BLIND_TO_LABELS = 1 << 2,
    /* With SE_BLIND_TO_LABELS: a move shifts just one piece, and stays legal when other pieces are
     * taken off the board. Disjoint pattern databases are then additive. */
    SE_MOVES_ONE_PIECE = 1 << 3,
    /* Any arrangement of the start's cells, with the walls in place, is a position of the same
     * puzzle, so puzzles can be made by shuffling. SE_BLIND_TO_LABELS implies it. */
    SE_SHUFFLES = 1 << 4,
    /* Moves may take pieces off, put them on or relabel them, so the goal may have other pieces
     * than the start. It also allows se_press(). */
    SE_CHANGES_PIECES = 1 << 5,

    /* A move is written as the direction in which a piece slides into the blank: U, D, L or R, and
     * perhaps a count. Logs that give the blank's direction instead can then be read too. */
    SE_SLIDE_NOTATION = 1 << 6,

    /* With SE_BLIND_TO_LABELS, since 1.1: every position has the same moves, and each is a fixed
     * permutation of the cells, empty ones too. The group of the moves then stands in for `law`,
     * `solve` and `approximate`, gives its order, and deals the puzzles of `generate`. */
    SE_PERMUTES_CELLS = 1 << 7
};

/* A position is `position_size` bytes, aligned for any type, that the engine copies freely. By
 * default it is the board: an se_label for each cell. */
typedef struct se_puzzle {
    se_board start;
    se_board goal;
    const char *const *labels;  /* the text of each label, as UTF-8 */
    uint32_t label_count;       /* SE_EMPTY and SE_WALL included */
    const se_rule_value *rules; /* a checked value for each declared rule, in their order */

    /* `prepare` may set these. */
    void *data;           /* the plugin's own; the engine never looks at it or frees it */
    uint32_t traits;      /* the plugin's, unless the rules change them */
    size_t position_size; /* with `encode` and `decode` */
    size_t key_size;      /* with `pack` and `unpack`; left 0, they are not used */

    const void *reserved;
} se_puzzle;

typedef enum se_rule_type {
    SE_RULE_SWITCH, /* 0 or 1 */
    SE_RULE_NUMBER, /* from `minimum` to `maximum` */
    SE_RULE_CHOICE, /* an index into `choices` */
    SE_RULE_TEXT,   /* one word */
    SE_RULE_LIST,   /* any number of words, which arrive with one space between each two */
    /* Names with texts, in order; read them with se_next_entry(). It has no `fallback`, and at most
     * `maximum` entries unless that is 0. Since 1.1. */
    SE_RULE_MAP
} se_rule_type;

/* An entry of a map. Neither part ends with a NUL. A name has no space, colon, comma or control
 * character, and differs from the others, if only in case. A text may be empty. Its words have one
 * space between them, or a line break and a space. */
typedef struct se_entry {
    const char *name;
    size_t name_length;
    const char *text;
    size_t text_length;
} se_entry;

/* Give it labels with `add`, which copies the text. Since 1.1. */
typedef struct se_label_list {
    void (*add)(struct se_label_list *list, const char *text, size_t length);
} se_label_list;

/* An option under a puzzle's `rules` key. The engine reads, checks and writes it. */
typedef struct se_rule {
    const char *name;
    const char *help;
    se_rule_value fallback; /* when the file gives none */
    int32_t minimum;
    int32_t maximum;
    const char *const *choices; /* ends with NULL */
    se_rule_type type;
    bool pads_board; /* a number that is 0 once `extent` has been drawn in full */
    const void *reserved;
} se_rule;

enum { SE_MOST_RULES = 32 };

/* ---- Messages ---- */

enum { SE_MESSAGE_SIZE = 640, SE_WORD_SIZE = 256 };

/* A sentence for the user: "what is wrong; how to mend it", in lower case, with no full stop. */
typedef struct se_message {
    char text[SE_MESSAGE_SIZE];
    const se_board *board;     /* optional: the puzzle's start or goal, whichever is at fault */
    uint32_t cell;             /* with `board`: the cell at fault; see also se_at_text() */
    const se_rule_value *rule; /* optional: the one of the puzzle's rules that is at fault */
    bool is_unheard; /* set by the engine: nobody will read it, so a costly one may be left out */
} se_message;

/* ---- Lists of moves ---- */

/* Fill it with se_add_move(). If it overflows, the engine enlarges it and calls again. */
typedef struct se_move_list {
    se_move *moves;
    size_t count;
    size_t capacity;
} se_move_list;

/* ---- Looks ---- */

typedef enum se_pieces {
    SE_TILES,
    SE_COINS,
    SE_BLOCKS /* all cells of one label are one rigid piece */
} se_pieces;

typedef enum se_geometry {
    SE_SQUARE,
    SE_TRIANGULAR, /* the sites are every second column, and the others in the next row */
    SE_TORUS,      /* square, with opposite sides joined */
    SE_GRAPH       /* the cells may be drawn anywhere; `edges` joins them */
} se_geometry;

/* What pictures and play cannot tell from the boards. The engine works out the rest, such as which
 * piece goes where in a move, and by what route. */
typedef struct se_look {
    se_pieces pieces;
    se_geometry geometry;
    bool slides;          /* a piece goes round others, or pushes them, but never over them */
    se_label hero;        /* the piece that matters most, or SE_EMPTY */
    se_label gate;        /* no piece, but floor that only the hero may cross; or SE_EMPTY */
    const se_move *edges; /* each an se_step(); they must last as long as the puzzle */
    size_t edge_count;
    const void *reserved;
} se_look;

#ifdef __cplusplus
}
#endif

#endif
