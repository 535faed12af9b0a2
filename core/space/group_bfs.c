#include "core/space/group_bfs.h"

#include "core/base/bits.h"
#include "core/permutation/pieces.h"
#include "core/permutation/shuffle.h"

/* Given a constant size of word, the loop over its bytes is unrolled. */
#define SIZED static inline __attribute__((always_inline))

enum { WORDS_PER_TASK = 1 << 12, BYTE_VALUES = 256 };

typedef struct se_group_row {
    uint32_t seen;
    uint32_t found;      /* of the next layer */
    se_distance depth;   /* the greatest of those seen */
    se_distance targets; /* the last depth for which it was a target */
} row_counts;

/* For each bit of a word: the byte that it comes from, and its place there. */
typedef struct se_bit_shuffle {
    uint8_t bytes[64];
    uint8_t masks[64];
} bit_shuffle;

static size_t row_bytes(const se_group_bfs *bfs) {
    return (size_t)bfs->cosets.row_words * bfs->cosets.word_bytes;
}

static bool is_newest(const se_group_bfs *bfs, size_t row) {
    return bfs->rows[row].seen > 0 && bfs->rows[row].depth == bfs->depth;
}

/* Otherwise several members may give one position. */
static bool labels_identify_pieces(const se_group_bfs *bfs) {
    se_structure structure = {0};
    se_signature *signatures = se_allocate(bfs->budget, bfs->moves->degree * sizeof *signatures);
    const bool identified = signatures != NULL &&
                            se_structure_init(&structure, bfs->moves, bfs->budget) &&
                            (se_list_signatures(&structure, bfs->game->start, signatures) ||
                             (se_find_orbitals(&structure) &&
                              se_list_signatures(&structure, bfs->game->start, signatures)));
    se_structure_clear(&structure);
    se_release(bfs->budget, signatures);
    return identified;
}

bool se_group_bfs_plan(se_group_bfs *bfs, const se_game *game, const se_permutations *moves,
                       se_budget *budget, size_t most_bytes) {
    const double most_order = 4.0 * (double)most_bytes;
    *bfs =
        (se_group_bfs){.game = game, .moves = moves, .budget = budget, .cosets.chain = &bfs->chain};
    if (game->puzzle.key_size > 0 ||
        !se_stabiliser_chain_init(&bfs->chain, bfs->moves,
                                  most_order < 0x1p40 ? most_order : 0x1p40, budget) ||
        !labels_identify_pieces(bfs)) {
        return false;
    }
    const uint64_t tables = se_cosets_plan(&bfs->cosets, &bfs->chain, bfs->moves);
    const uint64_t per_row = 2 * row_bytes(bfs) + sizeof(row_counts) + 2 * sizeof(uint32_t);
    return atomic_load(&budget->memory_used) + tables + bfs->cosets.rows * per_row <= most_bytes;
}

void se_group_bfs_clear(se_group_bfs *bfs) {
    se_release(bfs->budget, bfs->seen);
    se_release(bfs->budget, bfs->newest);
    se_release(bfs->budget, bfs->shuffles);
    se_release(bfs->budget, bfs->rows);
    se_release(bfs->budget, bfs->layer);
    se_release(bfs->budget, bfs->targets);
    se_cosets_clear(&bfs->cosets);
    se_stabiliser_chain_clear(&bfs->chain);
}

/* Words of a few bytes are moved as quickly by tables, and so are any without memory. */
static void make_shuffles(se_group_bfs *bfs) {
#ifdef SE_HAS_SHUFFLES
    const se_cosets *cosets = &bfs->cosets;
    if (cosets->word_bytes > 3 && se_may_shuffle()) {
        bfs->shuffles = se_allocate(bfs->budget, cosets->word_bits * sizeof *bfs->shuffles);
    }
    for (size_t factor = 0; bfs->shuffles != NULL && factor < cosets->word_bits; factor++) {
        bit_shuffle *shuffle = &bfs->shuffles[factor];
        const uint64_t *images = cosets->byte_steps + factor * cosets->word_bytes * BYTE_VALUES;
        memset(shuffle, UINT8_MAX, sizeof *shuffle); /* which gives a clear bit */
        for (unsigned bit = 0; bit < cosets->word_bits; bit++) {
            const int to = __builtin_ctzll(images[bit / 8 * BYTE_VALUES + (1U << bit % 8)]);
            shuffle->bytes[to] = (uint8_t)(bit / 8);
            shuffle->masks[to] = (uint8_t)(1U << bit % 8);
        }
    }
#else
    (void)bfs;
#endif
}

/* A row's bits are cleared when the search first comes to it. */
bool se_group_bfs_start(se_group_bfs *bfs) {
    const size_t rows = bfs->cosets.rows;
    bfs->seen = se_allocate(bfs->budget, rows * row_bytes(bfs));
    bfs->newest = se_allocate(bfs->budget, rows * row_bytes(bfs));
    bfs->rows = se_allocate(bfs->budget, rows * sizeof *bfs->rows);
    bfs->layer = se_allocate(bfs->budget, rows * sizeof *bfs->layer);
    bfs->targets = se_allocate(bfs->budget, rows * sizeof *bfs->targets);
    if (bfs->seen == NULL || bfs->newest == NULL || bfs->rows == NULL || bfs->layer == NULL ||
        bfs->targets == NULL || !se_cosets_build(&bfs->cosets)) {
        return false;
    }
    make_shuffles(bfs);
    memset(bfs->rows, 0, rows * sizeof *bfs->rows);
    memset(bfs->seen, 0, row_bytes(bfs));
    memset(bfs->newest, 0, row_bytes(bfs));
    bfs->seen[0] = bfs->newest[0] = 1;
    bfs->rows[0].seen = 1;
    bfs->layer[bfs->layer_size++] = 0;
    bfs->width = bfs->reached = 1;
    return true;
}

static void list_targets(se_group_bfs *bfs) {
    const se_cosets *cosets = &bfs->cosets;
    bfs->target_count = 0;
    for (size_t i = 0; i < bfs->layer_size; i++) {
        const se_row_step *steps = cosets->row_steps + bfs->layer[i] * bfs->moves->count;
        for (size_t move = 0; move < bfs->moves->count; move++) {
            row_counts *row = &bfs->rows[steps[move].to];
            if (row->targets <= bfs->depth && row->seen < cosets->row_words * cosets->word_bits) {
                row->targets = bfs->depth + 1;
                bfs->targets[bfs->target_count++] = steps[move].to;
            }
        }
    }
}

SIZED bool is_zero(const unsigned char *bytes, unsigned size) {
    static const unsigned char zeros[sizeof(uint64_t)];
    return memcmp(bytes, zeros, size) == 0;
}

/* Adds to `words` all that one move makes of the members seen in another row. */
SIZED void gather(const se_group_bfs *bfs, se_row_step step, uint64_t *words, unsigned size,
                  bool is_sparse) {
    const unsigned count = bfs->cosets.row_words;
    const uint64_t *byte_steps = bfs->cosets.byte_steps;
    const se_word_step *steps = bfs->cosets.word_steps + (size_t)step.factor * count;
    const unsigned char *bytes = bfs->seen + step.from * row_bytes(bfs);
    for (unsigned word = 0; word < count; word++, bytes += size) {
        if (is_sparse && is_zero(bytes, size)) {
            continue;
        }
        const uint64_t *images = byte_steps + (size_t)steps[word].factor * size * BYTE_VALUES;
        uint64_t image = 0;
#pragma GCC unroll 8
        for (unsigned byte = 0; byte < size; byte++) {
            image |= images[byte * BYTE_VALUES + bytes[byte]];
        }
        words[steps[word].to] |= image;
    }
}

#ifdef SE_HAS_SHUFFLES

SE_ALWAYS_INLINE SE_SHUFFLE_TARGET uint64_t shuffle_half(const bit_shuffle *shuffle, size_t half,
                                                         __m256i word) {
    const __m256i masks = _mm256_loadu_si256((const void *)(shuffle->masks + half * sizeof word));
    const __m256i bytes = _mm256_loadu_si256((const void *)(shuffle->bytes + half * sizeof word));
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_shuffle_epi8(word, bytes) & masks, masks));
}

/* As gather(). Its tables stay in the first cache. The row is copied, so that each word can be read
 * as eight bytes. */
static SE_SHUFFLE_TARGET void gather_shuffling(const se_group_bfs *bfs, se_row_step step,
                                               uint64_t *words) {
    const unsigned count = bfs->cosets.row_words;
    const size_t size = bfs->cosets.word_bytes;
    const bit_shuffle *shuffles = bfs->shuffles;
    const se_word_step *steps = bfs->cosets.word_steps + (size_t)step.factor * count;
    unsigned char row[(SE_MOST_ROW_WORDS + 1) * sizeof(uint64_t)];
    memset(mempcpy(row, bfs->seen + step.from * row_bytes(bfs), row_bytes(bfs)), 0,
           sizeof(uint64_t));
    for (unsigned word = 0; word < count; word++) {
        const __m256i bits = _mm256_broadcastq_epi64(_mm_loadl_epi64((void *)(row + word * size)));
        const bit_shuffle *shuffle = &shuffles[steps[word].factor];
        words[steps[word].to] |= shuffle_half(shuffle, 0, bits) | shuffle_half(shuffle, 1, bits)
                                                                      << 32;
    }
}

#endif

SIZED void gather_all(const se_group_bfs *bfs, se_row_step step, uint64_t *words, unsigned size) {
#ifdef SE_HAS_SHUFFLES
    if (bfs->shuffles != NULL) {
        gather_shuffling(bfs, step, words);
        return;
    }
#endif
    gather(bfs, step, words, size, false);
}

/* Finds a row's part of the next layer. */
SIZED void search_row(const se_group_bfs *bfs, size_t row, unsigned size) {
    const unsigned count = bfs->cosets.row_words;
    const se_row_step *steps = bfs->cosets.row_steps + row * bfs->moves->count;
    unsigned char *seen = bfs->seen + row * row_bytes(bfs);
    unsigned char *newest = bfs->newest + row * row_bytes(bfs);
    uint64_t words[SE_MOST_ROW_WORDS];
    memset(words, 0, count * sizeof *words);
    for (size_t move = 0; move < bfs->moves->count; move++) {
        if (!is_newest(bfs, steps[move].from)) {
            continue;
        }
        if (bfs->rows[steps[move].from].seen < count / (bfs->shuffles != NULL ? 16 : 2)) {
            gather(bfs, steps[move], words, size, true);
        } else {
            gather_all(bfs, steps[move], words, size);
        }
    }
    if (bfs->rows[row].seen == 0) {
        memset(seen, 0, row_bytes(bfs));
    }
    unsigned found = 0;
    for (unsigned word = 0; word < count; word++, seen += size, newest += size) {
        uint64_t fresh = words[word];
#pragma GCC unroll 8
        for (unsigned byte = 0; byte < size; byte++) {
            fresh &= ~((uint64_t)seen[byte] << 8 * byte);
            newest[byte] = (unsigned char)(fresh >> 8 * byte);
        }
        found += se_count_bits(fresh);
    }
    bfs->rows[row].found = found;
}

static size_t rows_per_task(const se_group_bfs *bfs) {
    return WORDS_PER_TASK / bfs->cosets.row_words;
}

static size_t task_end(const se_group_bfs *bfs, size_t task) {
    const size_t end = (task + 1) * rows_per_task(bfs);
    return end < bfs->target_count ? end : bfs->target_count;
}

static bool search_targets(void *context, size_t task, unsigned thread) {
    const se_group_bfs *bfs = context;
    (void)thread;
    for (size_t i = task * rows_per_task(bfs); i < task_end(bfs, task); i++) {
        /* The commonest small subgroups have 24, and 49 to 64 members. */
        switch (bfs->cosets.word_bytes) {
        case 3:
            search_row(bfs, bfs->targets[i], 3);
            break;
        case 7:
            search_row(bfs, bfs->targets[i], 7);
            break;
        case 8:
            search_row(bfs, bfs->targets[i], 8);
            break;
        default:
            search_row(bfs, bfs->targets[i], bfs->cosets.word_bytes);
        }
    }
    return true;
}

static bool mark_targets(void *context, size_t task, unsigned thread) {
    const se_group_bfs *bfs = context;
    const size_t size = row_bytes(bfs);
    (void)thread;
    for (size_t i = task * rows_per_task(bfs); i < task_end(bfs, task); i++) {
        unsigned char *seen = bfs->seen + bfs->targets[i] * size;
        const unsigned char *newest = bfs->newest + bfs->targets[i] * size;
        size_t byte = 0;
        for (uint64_t old = 0, fresh = 0; byte + sizeof old <= size; byte += sizeof old) {
            memcpy(&old, seen + byte, sizeof old);
            memcpy(&fresh, newest + byte, sizeof fresh);
            memcpy(seen + byte, &(uint64_t){old | fresh}, sizeof old);
        }
        for (; byte < size; byte++) {
            seen[byte] |= newest[byte];
        }
    }
    return true;
}

/* Each row is written by one thread, which reads only what was seen before this layer. */
bool se_group_bfs_advance(se_group_bfs *bfs) {
    bfs->is_complete = bfs->reached == bfs->cosets.order;
    if (bfs->is_complete) {
        return false;
    }
    list_targets(bfs);
    const size_t tasks = (bfs->target_count + rows_per_task(bfs) - 1) / rows_per_task(bfs);
    if (!se_parallel(bfs->budget, tasks, search_targets, bfs) ||
        !se_parallel(bfs->budget, tasks, mark_targets, bfs)) {
        return false;
    }
    se_budget_count(bfs->budget, bfs->width * bfs->moves->count);
    bfs->depth++;
    bfs->width = bfs->layer_size = 0;
    for (size_t i = 0; i < bfs->target_count; i++) {
        row_counts *row = &bfs->rows[bfs->targets[i]];
        if (row->found > 0) {
            row->seen += row->found;
            row->depth = bfs->depth;
            bfs->width += row->found;
            bfs->layer[bfs->layer_size++] = bfs->targets[i];
        }
    }
    bfs->reached += bfs->width;
    return true;
}

static uint64_t next_rank(const se_group_bfs *bfs, uint64_t rank) {
    const se_cosets *cosets = &bfs->cosets;
    size_t word = (size_t)(rank / cosets->word_bits);
    unsigned bit = (unsigned)(rank % cosets->word_bits);
    for (size_t row = word / cosets->row_words;; word = ++row * cosets->row_words, bit = 0) {
        for (; is_newest(bfs, row) && word < (row + 1) * cosets->row_words; word++, bit = 0) {
            for (; bit < cosets->word_bits; bit++) {
                if (bfs->newest[word * cosets->word_bytes + bit / 8] >> bit % 8 & 1) {
                    return (uint64_t)word * cosets->word_bits + bit;
                }
            }
        }
    }
}

uint64_t se_group_bfs_next(const se_group_bfs *bfs, uint64_t rank, void *position) {
    const se_permutations *moves = bfs->moves;
    const se_label *start = bfs->game->start;
    se_label *board = position;
    se_point images[SE_MOST_CHAIN_POINTS];
    for (unsigned point = 0; point < moves->degree; point++) {
        images[point] = (se_point)point;
    }
    rank = next_rank(bfs, rank);
    se_apply_member(&bfs->cosets, rank, images, moves->degree);
    for (unsigned point = 0; point < moves->degree; point++) {
        board[moves->cells[images[point]]] = start[moves->cells[point]];
    }
    return rank;
}
