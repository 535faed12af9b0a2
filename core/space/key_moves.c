#include "core/space/key_moves.h"

#include "core/permutation/moves.h"

#include <limits.h>
#include <xxhash.h>

enum { WORD_BITS = 64, MOST_KEY_BITS = SE_MOST_KEY_WORDS * WORD_BITS };

/* Where a bit of a key lies once its bytes are read as words. */
static unsigned place_of(unsigned bit) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 1 ? bit : bit ^ (WORD_BITS - CHAR_BIT);
}

/* Sets where each bit comes from. Those of walls, and those past the last cell, stay. */
static void find_sources(const se_permutations *moves, size_t move, unsigned cell_bits,
                         uint16_t sources[MOST_KEY_BITS]) {
    for (unsigned bit = 0; bit < MOST_KEY_BITS; bit++) {
        sources[bit] = (uint16_t)bit;
    }
    for (unsigned point = 0; point < moves->degree; point++) {
        const unsigned to = moves->cells[se_permutation(moves, move)[point]] * cell_bits;
        for (unsigned bit = 0; bit < cell_bits; bit++) {
            sources[place_of(to + bit)] = (uint16_t)place_of(moves->cells[point] * cell_bits + bit);
        }
    }
}

/* Lists the fields of one word, given its bits' sources, and returns their number. */
static unsigned list_fields(const uint16_t *sources, se_key_field *fields) {
    unsigned count = 0;
    for (unsigned bit = 0; bit < WORD_BITS; bit++) {
        const se_key_field own = {.word = (uint8_t)(sources[bit] / WORD_BITS),
                                  .rotation = (uint8_t)((bit - sources[bit]) % WORD_BITS)};
        unsigned same = 0;
        fields[count] = own;
        while (fields[same].word != own.word || fields[same].rotation != own.rotation) {
            same++;
        }
        fields[same].mask |= UINT64_C(1) << bit;
        count += same == count;
    }
    return count;
}

static void multiply(const se_permutations *moves, size_t first, size_t second, se_point *product) {
    for (unsigned point = 0; point < moves->degree; point++) {
        product[point] = se_permutation(moves, second)[se_permutation(moves, first)[point]];
    }
}

/* `hashes` are those of the moves. */
static bool is_needless(const se_permutations *moves, const uint64_t *hashes, size_t last,
                        size_t next) {
    const size_t size = moves->degree * sizeof(se_point);
    se_point product[MOST_KEY_BITS];
    se_point other[MOST_KEY_BITS];
    bool is_identity = true;
    multiply(moves, last, next, product);
    for (unsigned point = 0; point < moves->degree; point++) {
        is_identity &= product[point] == point;
    }
    const uint64_t hash = XXH3_64bits(product, size);
    for (size_t move = 0; move < moves->count; move++) {
        if (hashes[move] == hash && memcmp(se_permutation(moves, move), product, size) == 0) {
            return true;
        }
    }
    multiply(moves, next, last, other);
    return is_identity || (next < last && memcmp(product, other, size) == 0);
}

static void list_sequels(const se_permutations *moves, uint8_t *sequels) {
    uint64_t hashes[SE_MOST_KEY_MOVES];
    for (size_t move = 0; move < moves->count; move++) {
        hashes[move] = XXH3_64bits(se_permutation(moves, move), moves->degree * sizeof(se_point));
    }
    for (size_t row = 0; row <= moves->count; row++) {
        uint8_t *sequel = sequels + row * (moves->count + 1);
        for (size_t move = 0; move < moves->count; move++) {
            if (row == 0 || !is_needless(moves, hashes, row - 1, move)) {
                *sequel++ = (uint8_t)move;
            }
        }
        *sequel = (uint8_t)moves->count;
    }
}

static bool take_moves(se_key_moves *self, const se_permutations *moves, const se_packer *packer,
                       se_budget *budget) {
    const size_t words = moves->count * self->word_count;
    self->count = (unsigned)moves->count;
    self->fields = se_allocate(budget, words * WORD_BITS * sizeof *self->fields);
    self->first_field = se_allocate(budget, (words + 1) * sizeof *self->first_field);
    self->sequels = se_allocate(budget, (moves->count + 1) * (moves->count + 1));
    if (self->fields == NULL || self->first_field == NULL || self->sequels == NULL) {
        return false;
    }
    uint32_t *first = self->first_field;
    *first = 0;
    for (size_t move = 0; move < moves->count; move++) {
        uint16_t sources[MOST_KEY_BITS];
        find_sources(moves, move, packer->cell_bits, sources);
        for (size_t word = 0; word < self->word_count; word++, first++) {
            first[1] = *first + list_fields(sources + word * WORD_BITS, self->fields + *first);
        }
    }
    list_sequels(moves, self->sequels);
    return true;
}

bool se_key_moves_init(se_key_moves *moves, const se_packer *packer, se_budget *budget) {
    const se_game *game = packer->game;
    *moves =
        (se_key_moves){.word_count = (unsigned)((packer->key_size - 1) / sizeof(uint64_t) + 1)};
    if (game->puzzle.key_size > 0 || game->plugin->encode != NULL ||
        packer->key_size > sizeof(se_wide_key)) {
        return false;
    }
    se_permutations learned;
    const bool applies = se_permutations_init(&learned, game, budget) &&
                         learned.count <= SE_MOST_KEY_MOVES &&
                         take_moves(moves, &learned, packer, budget);
    se_permutations_clear(&learned, budget);
    return applies;
}

void se_key_moves_clear(se_key_moves *moves, se_budget *budget) {
    se_release(budget, moves->fields);
    se_release(budget, moves->first_field);
    se_release(budget, moves->sequels);
    *moves = (se_key_moves){0};
}
