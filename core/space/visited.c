#include "core/space/visited.h"

#include <stdalign.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Given a constant key size, these hash, compare and copy keys without a call. */
#define SIZED static inline __attribute__((always_inline))

enum {
    FIRST_SLOT_BITS = 8,
    /* A table this small stays in the processor's cache, where long probes cost more than space. */
    CACHED_SLOT_BITS = 16,
    MOST_SLOT_BITS = 32,
    CHUNK_BYTES = 1 << 17,
    CACHED_CHUNKS = 256,
    /* After the first chunks, they are cut from slabs that are large enough for huge pages. */
    LONE_CHUNKS = 1024,
    SLAB_CHUNKS = 512
};

SIZED uint32_t hash_key(const void *key, size_t size) {
    return (uint32_t)XXH3_64bits(key, size);
}

uint32_t se_hash_key(const void *key, size_t size) {
    return hash_key(key, size);
}

/* ---- Room ---- */

static size_t slot_count(const se_visited *set) {
    return (size_t)1 << set->slot_bits;
}

static size_t next_slot(const se_visited *set, size_t slot) {
    return (slot + 1) & (slot_count(set) - 1);
}

static size_t most_entries(const se_visited *set) {
    return slot_count(set) / 4 * (set->slot_bits < CACHED_SLOT_BITS ? 1 : 3);
}

static size_t free_slot(const se_visited *set, uint32_t hash) {
    size_t slot = se_visited_first_slot(set, hash);
    while (set->slots[slot] != 0) {
        slot = next_slot(set, slot);
    }
    return slot;
}

static bool resize(se_visited *set, unsigned bits) {
    uint64_t *old = set->slots;
    const size_t old_count = old == NULL ? 0 : slot_count(set);
    uint64_t *slots = bits > MOST_SLOT_BITS ? NULL : se_allocate(set->budget, sizeof *old << bits);
    if (slots == NULL) {
        return false;
    }
    set->slots = memset(slots, 0, sizeof *old << bits);
    set->slot_bits = bits;
    /* Closing up the entries first saves a branch that no processor could predict. */
    size_t entries = 0;
    for (size_t slot = 0; slot < old_count; slot++) {
        old[entries] = old[slot];
        entries += old[slot] != 0;
    }
    for (size_t i = 0; i < entries; i++) {
        slots[free_slot(set, (uint32_t)(old[i] >> 32))] = old[i];
    }
    se_release(set->budget, old);
    return true;
}

/* How many chunks are allocated together with this one; 0 if it lies within a slab. */
static size_t chunks_starting_at(size_t chunk) {
    if (chunk < LONE_CHUNKS) {
        return 1;
    }
    return chunk % SLAB_CHUNKS == 0 ? SLAB_CHUNKS : 0;
}

static bool add_chunks(se_visited *set) {
    const size_t count = chunks_starting_at(set->chunk_count);
    const size_t bytes = set->visit_size << set->chunk_bits;
    if (!se_grow(set->budget, &set->chunks, &set->chunk_capacity, set->chunk_count + count,
                 sizeof *set->chunks)) {
        return false;
    }
    unsigned char *first = se_allocate(set->budget, count * bytes);
    for (size_t i = 0; first != NULL && i < count; i++) {
        set->chunks[set->chunk_count++] = first + i * bytes;
    }
    return first != NULL;
}

static bool make_room(se_visited *set) {
    const unsigned growth = set->slot_bits < CACHED_SLOT_BITS ? 2 : 1;
    if ((set->count == most_entries(set) && !resize(set, set->slot_bits + growth)) ||
        (set->count >> set->chunk_bits == set->chunk_count && !add_chunks(set))) {
        return false;
    }
    const size_t visits = set->chunk_count << set->chunk_bits;
    set->room = visits < most_entries(set) ? visits : most_entries(set);
    return true;
}

bool se_visited_init(se_visited *set, se_budget *budget, size_t key_size) {
    const size_t padding = -key_size % alignof(se_visit);
    *set = (se_visited){.budget = budget,
                        .key_size = key_size,
                        .visit_size = sizeof(se_visit) + key_size + padding};
    while (set->visit_size << (set->chunk_bits + 1) <= CHUNK_BYTES) {
        set->chunk_bits++;
    }
    return resize(set, FIRST_SLOT_BITS);
}

void se_visited_clear(se_visited *set) {
    for (size_t chunk = 0; chunk < set->chunk_count; chunk += chunks_starting_at(chunk)) {
        se_release(set->budget, set->chunks[chunk]);
    }
    se_release(set->budget, set->chunks);
    se_release(set->budget, set->slots);
    *set = (se_visited){0};
}

/* ---- One key ---- */

/* SE_NO_INDEX for a free slot. */
static se_index index_in(const se_visited *set, size_t slot) {
    return (se_index)set->slots[slot] - 1;
}

/* The slot that holds the key, or the free one where it belongs. */
SIZED size_t probe(const se_visited *set, const void *key, uint32_t hash, size_t size) {
    size_t slot = se_visited_first_slot(set, hash);
    while (set->slots[slot] != 0 &&
           (set->slots[slot] >> 32 != hash ||
            memcmp(se_visited_at(set, index_in(set, slot))->key, key, size) != 0)) {
        slot = next_slot(set, slot);
    }
    return slot;
}

SIZED se_index add_at(se_visited *set, size_t slot, const void *key, se_child child,
                      se_distance depth, size_t size) {
    if (set->count == set->room) {
        if (!make_room(set)) {
            return SE_NO_INDEX;
        }
        slot = free_slot(set, child.hash);
    }
    const se_index index = set->count++;
    se_visit *visit = se_visited_at(set, index);
    visit->parent = child.parent;
    visit->depth = depth;
    memcpy(visit->key, key, size);
    set->slots[slot] = (uint64_t)child.hash << 32 | (index + 1);
    return index;
}

se_index se_visited_find(const se_visited *set, const void *key, uint32_t hash) {
    return index_in(set, probe(set, key, hash, set->key_size));
}

se_index se_visited_add(se_visited *set, const void *key, uint32_t hash, se_index parent,
                        se_distance depth) {
    return add_at(set, free_slot(set, hash), key, (se_child){.hash = hash, .parent = parent}, depth,
                  set->key_size);
}

se_index se_visited_find_or_add(se_visited *set, const void *key, uint32_t hash,
                                se_distance depth) {
    const size_t slot = probe(set, key, hash, set->key_size);
    const se_child child = {.hash = hash, .parent = SE_NO_INDEX};
    return set->slots[slot] != 0 ? index_in(set, slot)
                                 : add_at(set, slot, key, child, depth, set->key_size);
}

/* ---- Batches ---- */

SIZED void expect(const se_visited *set, se_batch batch, size_t size) {
    for (size_t i = 0; i < batch.count; i++) {
        batch.children[i].hash = hash_key(batch.keys + i * size, size);
        se_visited_prefetch(set, batch.children[i].hash);
    }
}

void se_visited_expect(const se_visited *set, se_batch batch) {
    switch (set->key_size) {
    case 8:
        expect(set, batch, 8);
        break;
    case 16:
        expect(set, batch, 16);
        break;
    case 24:
        expect(set, batch, 24);
        break;
    default:
        expect(set, batch, set->key_size);
    }
}

size_t se_visited_find_any(const se_visited *set, se_batch batch, se_index *index) {
    for (size_t i = 0; i < batch.count; i++) {
        se_visited_prefetch(set, batch.children[i].hash);
    }
    for (size_t i = 0; i < batch.count; i++) {
        *index = se_visited_find(set, batch.keys + i * set->key_size, batch.children[i].hash);
        if (*index != SE_NO_INDEX) {
            return i;
        }
    }
    return batch.count;
}

void se_visited_prefetch_keys(const se_visited *set, se_batch batch) {
    for (size_t i = 0; set->chunk_count > CACHED_CHUNKS && i < batch.count; i++) {
        const uint32_t hash = batch.children[i].hash;
        size_t slot = se_visited_first_slot(set, hash);
        while (set->slots[slot] != 0 && set->slots[slot] >> 32 != hash) {
            slot = next_slot(set, slot);
        }
        if (set->slots[slot] != 0) {
            __builtin_prefetch(se_visited_at(set, index_in(set, slot))->key);
        }
    }
}

SIZED bool merge(se_visited *set, se_batch batch, se_distance depth, size_t size) {
    for (size_t i = 0; i < batch.count; i++) {
        const unsigned char *key = batch.keys + i * size;
        const size_t slot = probe(set, key, batch.children[i].hash, size);
        if (set->slots[slot] == 0 &&
            add_at(set, slot, key, batch.children[i], depth, size) == SE_NO_INDEX) {
            return false;
        }
    }
    return true;
}

bool se_visited_merge(se_visited *set, se_batch batch, se_distance depth) {
    se_visited_prefetch_keys(set, batch);
    switch (set->key_size) {
    case 8:
        return merge(set, batch, depth, 8);
    case 16:
        return merge(set, batch, depth, 16);
    case 24:
        return merge(set, batch, depth, 24);
    case 32:
        return merge(set, batch, depth, 32);
    default:
        return merge(set, batch, depth, set->key_size);
    }
}
