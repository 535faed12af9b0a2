/* Fixed permutations, made on packed keys. A key has so many bits for each cell, so a move permutes
 * its bits, and cells that go the same distance go together: by one rotation and one mask. */
#ifndef SE_CORE_SPACE_KEY_MOVES_H
#define SE_CORE_SPACE_KEY_MOVES_H

#include "core/space/keys.h"

enum { SE_MOST_KEY_WORDS = 16, SE_MOST_KEY_MOVES = 255 };

/* A key, and zeros after it. */
typedef struct se_wide_key {
    uint64_t words[SE_MOST_KEY_WORDS];
} se_wide_key;

typedef struct se_key_moves {
    unsigned count;
    unsigned word_count;
    struct se_key_field *fields;
    uint32_t *first_field; /* by move and word, and then the end */
    /* A row of `count` + 1 for each move, after one for no move: the moves that can lead from there
     * to something new, and then `count`. It leaves out any that makes one move or none with the
     * last, or commutes with it and is listed earlier. Breadth-first search misses nothing by
     * that, whichever last move it has noted for a position. */
    uint8_t *sequels;
} se_key_moves;

/* False unless the packer's game has fixed permutations and the engine's keys, within the limits
 * above, and without memory. Clear the moves either way. */
bool se_key_moves_init(se_key_moves *moves, const se_packer *packer, se_budget *budget);
void se_key_moves_clear(se_key_moves *moves, se_budget *budget);

typedef struct se_key_field {
    uint64_t mask; /* in the child's word */
    uint8_t word;  /* of the parent */
    uint8_t rotation;
} se_key_field;

static inline void se_move_key(const se_key_moves *moves, unsigned move, const se_wide_key *parent,
                               se_wide_key *child) {
    const uint32_t *first = moves->first_field + (size_t)move * moves->word_count;
    const se_key_field *field = moves->fields + *first;
    for (unsigned word = 0; word < moves->word_count; word++) {
        uint64_t bits = 0;
        for (const se_key_field *end = moves->fields + first[word + 1]; field < end; field++) {
            const uint64_t source = parent->words[field->word];
            bits |= (source << field->rotation | source >> (-field->rotation & 63)) & field->mask;
        }
        child->words[word] = bits;
    }
}

#endif
