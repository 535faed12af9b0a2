#include "core/space/sharded_bfs.h"

#include "core/space/expander.h"

#include <stdalign.h>

enum {
    SHARDS = 16,
    CACHE_LINE = 64,
    ROUND_BYTES = 1 << 18, /* of the children that one shard lists in a round */
    NARROW_LAYER = 512,    /* not worth starting threads for */
    WIDE_LAYER = 2048,
    GOALS_PER_ROUND = 1 << 12,
    LOOKAHEAD = 16
};

/* Children for one shard. Each is a hash, a key and a byte that the set keeps in place of a depth:
 * the key move that made it, from 1, or else 0. */
typedef struct outbox {
    unsigned char *entries;
    size_t count;
    size_t capacity;
} outbox;

typedef struct se_shard {
    alignas(CACHE_LINE) se_expander expander;
    se_visited set;
    se_index previous; /* the first of the layer before the newest */
    se_index first;    /* the newest layer is from here to `end` */
    se_index end;
    se_index next; /* to be expanded */
    outbox outboxes[SHARDS];
} shard;

static size_t entry_size(const shard *own) {
    return sizeof(uint32_t) + own->expander.packer.key_size + 1;
}

/* A set picks its slots by the hash's top bits, so the shard goes by the lowest. */
static bool send(shard *own, const void *key, uint32_t hash, unsigned last_move) {
    outbox *to = &own->outboxes[hash % SHARDS];
    const size_t size = entry_size(own);
    if (to->count == to->capacity &&
        !se_grow(own->set.budget, &to->entries, &to->capacity, to->count + 1, size)) {
        return false;
    }
    unsigned char *entry = to->entries + to->count++ * size;
    memcpy(mempcpy(entry, &hash, sizeof hash), key, size - sizeof hash - 1);
    entry[size - 1] = (unsigned char)last_move;
    return true;
}

static bool send_moved_keys(void *context, size_t index, unsigned thread) {
    const se_sharded_bfs *bfs = context;
    const se_key_moves *moves = &bfs->key_moves;
    shard *own = &bfs->shards[index];
    const size_t size = own->set.key_size;
    const size_t most = ROUND_BYTES / entry_size(own);
    se_wide_key parent = {0};
    se_wide_key child;
    size_t sent = 0;
    (void)thread;
    for (; own->next < own->end && sent < most; own->next++) {
        const se_visit *visit = se_visited_at(&own->set, own->next);
        memcpy(&parent, visit->key, size);
        for (const uint8_t *move = moves->sequels + (size_t)visit->depth * (moves->count + 1);
             *move < moves->count; move++, sent++) {
            se_move_key(moves, *move, &parent, &child);
            if (!send(own, &child, se_hash_key(&child, size), *move + 1U)) {
                return false;
            }
        }
    }
    return se_budget_spend(bfs->budget, sent);
}

static bool send_children(void *context, size_t index, unsigned thread) {
    const se_sharded_bfs *bfs = context;
    shard *own = &bfs->shards[index];
    se_expander *expander = &own->expander;
    (void)thread;
    for (size_t sent = 0; own->next < own->end && sent < ROUND_BYTES; own->next++) {
        if (!se_expand_listed(expander, bfs->direction, &own->set, &own->next, &(size_t){1})) {
            return false;
        }
        for (size_t i = 0; i < expander->count; i++) {
            if (!send(own, se_child_key(expander, i), expander->children[i].hash, 0)) {
                return false;
            }
        }
        sent += expander->count * entry_size(own);
    }
    return true;
}

static uint32_t hash_at(const outbox *from, size_t index, size_t size) {
    uint32_t hash = 0;
    memcpy(&hash, from->entries + index * size, sizeof hash);
    return hash;
}

static bool receive_children(void *context, size_t index, unsigned thread) {
    shard *shards = ((se_sharded_bfs *)context)->shards;
    se_visited *set = &shards[index].set;
    const size_t size = entry_size(&shards[index]);
    (void)thread;
    for (size_t sender = 0; sender < SHARDS; sender++) {
        outbox *from = &shards[sender].outboxes[index];
        for (size_t i = 0; i < LOOKAHEAD && i < from->count; i++) {
            se_visited_prefetch(set, hash_at(from, i, size));
        }
        for (size_t i = 0; i < from->count; i++) {
            if (i + LOOKAHEAD < from->count) {
                se_visited_prefetch(set, hash_at(from, i + LOOKAHEAD, size));
            }
            const uint32_t hash = hash_at(from, i, size);
            const unsigned char *key = from->entries + i * size + sizeof hash;
            if (se_visited_find_or_add(set, key, hash, key[set->key_size]) == SE_NO_INDEX) {
                return false;
            }
        }
        from->count = 0;
    }
    return true;
}

static bool for_all_shards(se_sharded_bfs *bfs, se_task *task) {
    if (bfs->width > NARROW_LAYER) {
        return se_parallel(bfs->budget, SHARDS, task, bfs);
    }
    bool going = se_budget_lasts(bfs->budget);
    for (size_t i = 0; going && i < SHARDS; i++) {
        going = task(bfs, i, 0);
    }
    return going;
}

/* Makes what has arrived the newest layer, unless nothing has. */
static bool close_layer(se_sharded_bfs *bfs) {
    uint64_t arrived = 0;
    for (size_t i = 0; i < SHARDS; i++) {
        arrived += bfs->shards[i].set.count - bfs->shards[i].end;
    }
    for (size_t i = 0; arrived > 0 && i < SHARDS; i++) {
        shard *own = &bfs->shards[i];
        own->previous = own->first;
        own->first = own->end;
        own->end = own->set.count;
    }
    bfs->width = arrived > 0 ? arrived : bfs->width;
    bfs->reached += arrived;
    return arrived > 0;
}

static bool send_root(se_sharded_bfs *bfs, const void *position) {
    const se_expander *first = &bfs->shards->expander;
    se_pack(&first->packer, position, first->keys);
    return send(bfs->shards, first->keys, se_hash_key(first->keys, first->packer.key_size), 0);
}

static bool send_goals(se_sharded_bfs *bfs, const se_game *game) {
    void *goal = bfs->shards->expander.child;
    bool going = true;
    for (size_t i = 0; going && se_list_goal(game, i, goal); i++) {
        going = send_root(bfs, goal) &&
                ((i + 1) % GOALS_PER_ROUND != 0 || for_all_shards(bfs, receive_children));
    }
    return going;
}

bool se_sharded_bfs_init(se_sharded_bfs *bfs, const se_game *game, se_budget *budget,
                         se_direction direction) {
    *bfs = (se_sharded_bfs){.budget = budget,
                            .direction = direction,
                            .shards = se_allocate(budget, SHARDS * sizeof(shard))};
    if (bfs->shards == NULL) {
        return false;
    }
    bool ready = true;
    for (size_t i = 0; i < SHARDS; i++) {
        shard *own = memset(&bfs->shards[i], 0, sizeof *own);
        ready &= se_expander_init(&own->expander, game, budget, false) &&
                 se_visited_init(&own->set, budget, own->expander.packer.key_size);
    }
    if (!ready) {
        return false;
    }
    return (direction == SE_FORWARD ? send_root(bfs, game->start) : send_goals(bfs, game)) &&
           for_all_shards(bfs, receive_children) && close_layer(bfs);
}

void se_sharded_bfs_clear(se_sharded_bfs *bfs) {
    for (size_t i = 0; bfs->shards != NULL && i < SHARDS; i++) {
        shard *own = &bfs->shards[i];
        for (size_t to = 0; to < SHARDS; to++) {
            se_release(bfs->budget, own->outboxes[to].entries);
        }
        se_visited_clear(&own->set);
        se_expander_clear(&own->expander);
    }
    se_key_moves_clear(&bfs->key_moves, bfs->budget);
    se_release(bfs->budget, bfs->shards);
    bfs->shards = NULL;
}

/* They are learned once a layer is wide enough to pay for that. */
static bool has_key_moves(se_sharded_bfs *bfs) {
    if (!bfs->has_tried_key_moves && bfs->width > WIDE_LAYER && bfs->direction == SE_FORWARD) {
        bfs->has_tried_key_moves = true;
        if (!se_key_moves_init(&bfs->key_moves, &bfs->shards->expander.packer, bfs->budget)) {
            se_key_moves_clear(&bfs->key_moves, bfs->budget);
        }
    }
    return bfs->key_moves.count > 0;
}

bool se_sharded_bfs_advance(se_sharded_bfs *bfs) {
    se_task *send_some = has_key_moves(bfs) ? send_moved_keys : send_children;
    /* Each round advances every shard, until none has any of the layer left. */
    for (const shard *own = bfs->shards; own < bfs->shards + SHARDS; own++) {
        while (own->next < own->end) {
            if (!for_all_shards(bfs, send_some) || !for_all_shards(bfs, receive_children)) {
                return false;
            }
        }
    }
    bfs->is_complete = !close_layer(bfs);
    return !bfs->is_complete;
}

void se_sharded_bfs_position(const se_sharded_bfs *bfs, uint64_t index, void *position) {
    const shard *own = bfs->shards;
    for (; index >= own->end - own->first; own++) {
        index -= own->end - own->first;
    }
    se_unpack(&own->expander.packer, se_visited_at(&own->set, own->first + (se_index)index)->key,
              position);
}

bool se_sharded_bfs_hand_over(const se_sharded_bfs *bfs, se_position_taker *take, void *context) {
    for (const shard *own = bfs->shards; own < bfs->shards + SHARDS; own++) {
        const se_expander *expander = &own->expander;
        const bool is_reversible = expander->packer.game->puzzle.traits & SE_REVERSIBLE;
        for (se_index i = is_reversible ? own->previous : 0; i < own->end; i++) {
            se_unpack(&expander->packer, se_visited_at(&own->set, i)->key, expander->parent);
            take(context, expander->parent, i >= own->first);
        }
        if (!se_budget_lasts(bfs->budget)) {
            return false;
        }
    }
    return true;
}
