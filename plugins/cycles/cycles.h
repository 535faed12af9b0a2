/* cycles: each move is a fixed permutation, which the rule `moves` gives in cycle notation. A
 * position is the board. The engine's group theory does all the solving. */
#ifndef CYCLES_H
#define CYCLES_H

#include <slidengine/plugin.h>

enum { RULE_MOVES, RULE_TURNS };
enum { TURNS_BOTH, TURNS_FORWARD, TURNS_ANY };

enum {
    MOST_CELLS = 2048,
    MOST_NAMES = 512,
    MOST_TURNS = 1024, /* inverses and powers included */
    LONGEST_NAME = 31
};

/* One entry of `moves`. */
typedef struct generator {
    char name[LONGEST_NAME + 1];
    uint32_t order; /* UINT32_MAX for any that is greater */
    /* Each cycle of two cells or more, as its length and then its cells. A length of 0 ends them.
     */
    const uint16_t *cycles;
} generator;

/* The puzzle's `data`. It is one block, with the cycles after the generators. */
typedef struct move_set {
    uint32_t count;
    generator generators[];
} move_set;

/* A move is a generator's index and a power, from 1. The last power of an order above 2 is always
 * written as INVERSE. */
enum { INVERSE = 0 };

static inline se_move turn(uint32_t index, uint32_t power) {
    return (se_move)index << 32 | power;
}

static inline uint32_t power_of(se_move move) {
    return (uint32_t)move;
}

static inline const generator *generator_of(const se_puzzle *puzzle, se_move move) {
    return &((const move_set *)puzzle->data)->generators[move >> 32];
}

/* How many places a move takes the pieces along a cycle. */
static inline uint32_t places_ahead(se_move move, uint32_t length) {
    const uint32_t power = power_of(move);
    return power == INVERSE ? length - 1 : power < length ? power : power % length;
}

static inline const uint16_t *next_cycle(const uint16_t *cycle) {
    return cycle + 1 + cycle[0];
}

/* The moves that a generator gives. */
static inline uint32_t count_turns(const se_puzzle *puzzle, const generator *base) {
    const int32_t turns = puzzle->rules[RULE_TURNS].number;
    return se_smaller(base->order - 1, turns == TURNS_ANY    ? UINT32_MAX
                                       : turns == TURNS_BOTH ? 2
                                                             : 1);
}

/* parse.c. Sets the puzzle's `data`. */
bool cycles_parse(se_puzzle *puzzle, se_message *why);

/* notation.c */
size_t cycles_read_move(const se_puzzle *puzzle, const void *position, const char *text,
                        se_move_list *list, se_message *why);
void cycles_write_move(const se_puzzle *puzzle, const void *position, se_move move,
                       char word[SE_WORD_SIZE]);

/* looks.c */
void cycles_describe(const se_puzzle *puzzle, se_look *look);
void cycles_bind_move(const se_puzzle *puzzle, const void *position, se_move move, se_frame frame,
                      se_binding *binding);

#endif
