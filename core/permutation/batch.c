#include "core/permutation/batch.h"

#include "core/permutation/shuffle.h"

/* Writes a position and its inverse after a move. */
typedef void mover(const se_model *model, unsigned move, const uint8_t *parent, uint8_t *child,
                   unsigned chunks);

se_node_batch *se_node_batch_new(const se_model *model, se_budget *budget) {
    const size_t width = (size_t)se_count_chunks(model->degree) * SE_CHUNK;
    se_node_batch *batch = se_allocate(budget, se_node_batch_bytes(model));
    if (batch != NULL) {
        memset(batch, 0, sizeof *batch + 2 * width);
        batch->width = width;
    }
    return batch;
}

void se_start_batch(se_node_batch *batch, const se_model *model, const se_point_map *position,
                    uint16_t state) {
    const se_point_map inverse = se_inverse_map(position, model->degree);
    memcpy(se_batch_position(batch, 0), position, batch->width);
    memcpy(se_batch_position(batch, 0) + batch->width, &inverse, batch->width);
    batch->nodes[0].state = state;
    batch->alive[0] = 0;
    batch->count = 1;
    batch->expanded = 0;
}

SE_ALWAYS_INLINE void expand_with(const se_model *model, const se_fsm *fsm, se_node_batch *parents,
                                  se_node_batch *children, mover *make_move, unsigned chunks) {
    const size_t size = (size_t)2 * chunks * SE_CHUNK;
    const unsigned moves = model->move_count;
    unsigned count = 0;
    while (parents->expanded < parents->count && count + moves <= SE_BATCH_NODES) {
        const uint16_t parent = parents->alive[parents->expanded++];
        const uint16_t *next = fsm->next + (size_t)parents->nodes[parent].state * moves;
        const uint8_t *allowed = fsm->allowed + (size_t)parents->nodes[parent].state * moves;
        uint8_t position[2 * SE_MODEL_POINTS];
        memcpy(position, parents->positions + parent * size, size);
        for (unsigned i = 0; i < moves && allowed[i] != SE_FSM_END; i++, count++) {
            const unsigned move = allowed[i];
            make_move(model, move, position, children->positions + count * size, chunks);
            children->nodes[count] = (se_batch_node){next[move], parent, (uint16_t)move};
            children->alive[count] = (uint16_t)count;
        }
    }
    children->count = count;
    children->expanded = 0;
}

SE_ALWAYS_INLINE void move_plain(const se_model *model, unsigned move, const uint8_t *parent,
                                 uint8_t *child, unsigned chunks) {
    const unsigned width = chunks * SE_CHUNK;
    for (unsigned point = 0; point < model->degree; point++) {
        child[point] = model->to[move].of[parent[point]];
        child[width + point] = parent[width + model->from[move].of[point]];
    }
}

static void expand_plain(const se_model *model, const se_fsm *fsm, se_node_batch *parents,
                         se_node_batch *children) {
    expand_with(model, fsm, parents, children, move_plain, se_count_chunks(model->degree));
}

static void look_up_plain(const se_view *view, const se_piece_database *database,
                          se_node_batch *batch, const uint8_t **entries) {
    const unsigned count = view->pattern->count;
    for (unsigned i = 0; i < batch->count; i++) {
        const uint8_t *position =
            se_batch_position(batch, batch->alive[i]) + view->is_inverse * batch->width;
        uint8_t points[SE_MOST_TRACKED];
        for (unsigned piece = 0; piece < count; piece++) {
            points[piece] = view->symmetry->of[position[view->pieces[piece]]];
        }
        entries[i] = database->entries + se_rank_pieces(view->pattern, points, count);
        __builtin_prefetch(entries[i]);
    }
}

/* A sum of products, so that they overlap, and then a mix that brings its high bits down. */
SE_ALWAYS_INLINE uint64_t hash_board(const se_point_map *board, unsigned chunks) {
    static const uint64_t factors[SE_MODEL_POINTS / sizeof(uint64_t)] = {
        0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xC2B2AE3D27D4EB4F,
        0x165667B19E3779F9, 0xD6E8FEB86659FD93, 0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53};
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < (size_t)chunks * SE_CHUNK / sizeof sum; i++) {
        uint64_t word = 0;
        memcpy(&word, board->of + i * sizeof word, sizeof word);
        sum += word * factors[i];
    }
    return (sum ^ sum >> 32) * factors[0];
}

static void hash_plain(const se_model *model, se_node_batch *batch, uint64_t *hashes) {
    se_point_map board = {0};
    for (unsigned i = 0; i < batch->count; i++) {
        const uint8_t *pieces = se_batch_position(batch, batch->alive[i]) + batch->width;
        for (unsigned point = 0; point < model->degree; point++) {
            board.of[point] = model->kind.of[pieces[point]];
        }
        hashes[i] = hash_board(&board, se_count_chunks(model->degree));
    }
}

#ifdef SE_HAS_SHUFFLES

SE_ALWAYS_INLINE SE_SHUFFLE_TARGET void move_shuffling(const se_model *model, unsigned move,
                                                       const uint8_t *parent, uint8_t *child,
                                                       unsigned chunks) {
    const uint8_t *inverse = parent + (size_t)chunks * SE_CHUNK;
#pragma GCC unroll 4
    for (unsigned chunk = 0; chunk < chunks; chunk++) {
        se_store_chunk(child, chunk,
                       se_shuffle(model->to[move].of, chunks, se_load_chunk(parent, chunk)));
        se_store_chunk(child, chunks + chunk,
                       se_shuffle(inverse, chunks, se_load_chunk(model->from[move].of, chunk)));
    }
}

static SE_SHUFFLE_TARGET void expand_shuffling(const se_model *model, const se_fsm *fsm,
                                               se_node_batch *parents, se_node_batch *children) {
    SE_BY_CHUNKS(parents->width / SE_CHUNK, expand_with, model, fsm, parents, children,
                 move_shuffling);
}

/* Eight bytes, in each of the four lanes. */
SE_ALWAYS_INLINE SE_SHUFFLE_TARGET __m256i in_lanes(const uint8_t bytes[SE_MOST_TRACKED]) {
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)bytes));
}

/* As se_shuffle(), with a table for each half. */
SE_ALWAYS_INLINE SE_SHUFFLE_TARGET __m256i shuffle_halves(const uint8_t *low, const uint8_t *high,
                                                          unsigned chunks, __m256i indices) {
    __m256i bytes = _mm256_setzero_si256();
    for (unsigned chunk = 0; chunk < chunks; chunk++) {
        const __m256i within = indices ^ _mm256_set1_epi8((char)(chunk * SE_CHUNK));
        bytes |= _mm256_shuffle_epi8(
            _mm256_set_m128i(se_load_chunk(high, chunk), se_load_chunk(low, chunk)),
            chunks == 1 ? indices : _mm256_add_epi8(within, _mm256_set1_epi8(SE_PAST_CHUNK)));
    }
    return bytes;
}

/* For each byte of a lane but the last, minus the number of earlier ones that are less. */
SE_ALWAYS_INLINE SE_SHUFFLE_TARGET __m256i count_lower(__m256i points) {
    const __m256i negative = points | _mm256_set1_epi8(INT8_MIN); /* below the zeros shifted in */
    __m256i count = _mm256_setzero_si256();
#pragma GCC unroll 6
    for (int shift = 1; shift < SE_MOST_TRACKED - 1; shift++) {
        count = _mm256_add_epi8(
            count, _mm256_cmpgt_epi8(negative, _mm256_slli_epi64(negative, 8 * shift)));
    }
    return count;
}

/* Each 64-bit lane ranks one node, as se_rank_pieces() does: digits are joined in twos, in fours
 * and then all eight. */
SE_ALWAYS_INLINE SE_SHUFFLE_TARGET void look_up_chunks(const se_view *view,
                                                       const se_piece_database *database,
                                                       se_node_batch *batch,
                                                       const uint8_t **entries, unsigned chunks) {
    const se_piece_pattern *pattern = view->pattern;
    const uint8_t *radix = pattern->radix;
    const uint64_t used = UINT64_MAX >> 8 * (SE_MOST_TRACKED - pattern->count);
    const uint64_t by_one = radix[1] | (uint64_t)radix[3] << 16 | (uint64_t)radix[5] << 32 |
                            (uint64_t)radix[7] << 48 | UINT64_C(0x0100010001000100);
    const uint64_t by_two = (uint64_t)radix[2] * radix[3] | (uint64_t)radix[6] * radix[7] << 32 |
                            UINT64_C(0x0001000000010000);
    const __m256i ones = _mm256_set1_epi64x((long long)(by_one & used));
    const __m256i twos = _mm256_set1_epi64x((long long)by_two);
    const __m256i fours = _mm256_set1_epi64x((long long)radix[4] * radix[5] * radix[6] * radix[7]);
    const __m256i all_but_last = _mm256_set1_epi64x((long long)(used >> 8));
    const uint8_t *table = database->entries;
    const __m256i pieces = in_lanes(view->pieces);
    const __m256i bases = in_lanes(pattern->base);
    const se_point_map symmetry = *view->symmetry;
    const size_t size = (size_t)2 * chunks * SE_CHUNK;
    const uint8_t *first = batch->positions + view->is_inverse * size / 2;
    const uint16_t *alive = batch->alive;
    const unsigned count = batch->count;
    for (unsigned lane = 0; count > 0 && lane < SE_BATCH_LANES - 1; lane++) {
        batch->alive[count + lane] = alive[0];
    }
    for (unsigned i = 0; i < count; i += SE_BATCH_LANES) {
        const __m256i tracked = _mm256_unpacklo_epi64(
            shuffle_halves(first + alive[i] * size, first + alive[i + 2] * size, chunks, pieces),
            shuffle_halves(first + alive[i + 1] * size, first + alive[i + 3] * size, chunks,
                           pieces));
        const __m256i points = shuffle_halves(symmetry.of, symmetry.of, chunks, tracked);
        const __m256i digits =
            _mm256_add_epi8(_mm256_sub_epi8(points, bases), count_lower(points) & all_but_last);
        const __m256i halves = _mm256_madd_epi16(_mm256_maddubs_epi16(digits, ones), twos);
        uint64_t ranks[SE_BATCH_LANES];
        _mm256_storeu_si256((void *)ranks, _mm256_add_epi64(_mm256_mul_epu32(halves, fours),
                                                            _mm256_srli_epi64(halves, 32)));
#pragma GCC unroll 4
        for (unsigned lane = 0; lane < SE_BATCH_LANES; lane++) {
            entries[i + lane] = table + ranks[lane];
            __builtin_prefetch(entries[i + lane]);
        }
    }
}

static SE_SHUFFLE_TARGET void look_up_shuffling(const se_view *view,
                                                const se_piece_database *database,
                                                se_node_batch *batch, const uint8_t **entries) {
    SE_BY_CHUNKS(batch->width / SE_CHUNK, look_up_chunks, view, database, batch, entries);
}

SE_ALWAYS_INLINE SE_SHUFFLE_TARGET void hash_chunks(const se_model *model, se_node_batch *batch,
                                                    uint64_t *hashes, unsigned chunks) {
    const se_point_map kind = model->kind;
    const size_t width = (size_t)chunks * SE_CHUNK;
    se_point_map used = {0};
    memset(used.of, UINT8_MAX, model->degree);
    for (unsigned i = 0, count = batch->count; i < count; i++) {
        const uint8_t *pieces = batch->positions + (2 * (size_t)batch->alive[i] + 1) * width;
        se_point_map board;
#pragma GCC unroll 4
        for (unsigned chunk = 0; chunk < chunks; chunk++) {
            const __m128i kinds = se_shuffle(kind.of, chunks, se_load_chunk(pieces, chunk));
            se_store_chunk(board.of, chunk, kinds & se_load_chunk(used.of, chunk));
        }
        hashes[i] = hash_board(&board, chunks);
    }
}

static SE_SHUFFLE_TARGET void hash_shuffling(const se_model *model, se_node_batch *batch,
                                             uint64_t *hashes) {
    SE_BY_CHUNKS(batch->width / SE_CHUNK, hash_chunks, model, batch, hashes);
}

#endif

se_batch_kernels se_choose_batch_kernels(void) {
#ifdef SE_HAS_SHUFFLES
    if (se_may_shuffle()) {
        return (se_batch_kernels){expand_shuffling, look_up_shuffling, hash_shuffling};
    }
#endif
    return (se_batch_kernels){expand_plain, look_up_plain, hash_plain};
}
