/* The ways to a board are the sum of those to the boards before it, a layer at a time.
 *
 * A plugin's key may stand for several boards, and so hide that two solutions differ. The layers
 * therefore hold whole positions unless the key is the engine's, which is the board. */
#include "core/questions/count.h"

#include "core/base/decimal.h"

/* The boards at one depth of the shortest solutions. */
typedef struct layer {
    se_visited boards;
    size_t limbs;  /* in each number */
    se_limb *ways; /* a number for each board */
    size_t capacity;
} layer;

typedef struct counter {
    se_distances *distances;
    se_budget *budget;
    bool packs;
    void *position;
    unsigned char *key;
    se_limb *total; /* of the ways to the newest layer */
    size_t total_limbs;
    size_t total_capacity;
} counter;

static se_limb *ways_to(const layer *at, se_index board) {
    return at->ways + board * at->limbs;
}

/* No board of the next layer has more ways than all of the newest together. */
static bool begin_layer(const counter *self, layer *next) {
    const se_distances *distances = self->distances;
    *next = (layer){.limbs = self->total_limbs};
    return se_visited_init(&next->boards, self->budget,
                           self->packs ? distances->packer.key_size
                                       : distances->game->puzzle.position_size);
}

static void clear_layer(const counter *self, layer *old) {
    se_visited_clear(&old->boards);
    se_release(self->budget, old->ways);
}

static bool add_ways(counter *self, layer *to, const void *position, const se_limb *ways,
                     size_t limbs) {
    const void *key = position;
    if (self->packs) {
        se_pack(&self->distances->packer, position, self->key);
        key = self->key;
    }
    const se_index known = to->boards.count;
    const se_index board =
        se_visited_find_or_add(&to->boards, key, se_hash_key(key, to->boards.key_size), 0);
    if (board == SE_NO_INDEX || !se_grow(self->budget, &to->ways, &to->capacity, to->boards.count,
                                         to->limbs * sizeof(se_limb))) {
        return false;
    }
    if (board == known) {
        memset(ways_to(to, board), 0, to->limbs * sizeof(se_limb));
    }
    se_decimal_add(ways_to(to, board), ways, limbs);
    return true;
}

static bool fill_layer(counter *self, const layer *from, se_distance depth, layer *to) {
    se_distances *distances = self->distances;
    for (se_index board = 0; board < from->boards.count; board++) {
        const unsigned char *key = se_visited_at(&from->boards, board)->key;
        if (self->packs) {
            se_unpack(&distances->packer, key, self->position);
        } else {
            memcpy(self->position, key, from->boards.key_size);
        }
        if (!se_list_nearer_moves(distances, self->position, depth)) {
            return false;
        }
        for (size_t i = 0; i < distances->nearer.count; i++) {
            if (!add_ways(self, to, se_nearer_child(distances, i), ways_to(from, board),
                          from->limbs)) {
                return false;
            }
        }
    }
    return true;
}

static bool sum_layer(counter *self, const layer *newest) {
    /* Two more limbs hold any number of boards. */
    self->total_limbs = newest->limbs + 2;
    if (!se_grow(self->budget, &self->total, &self->total_capacity, self->total_limbs,
                 sizeof(se_limb))) {
        return false;
    }
    memset(self->total, 0, self->total_limbs * sizeof(se_limb));
    for (se_index board = 0; board < newest->boards.count; board++) {
        se_decimal_add(self->total, ways_to(newest, board), newest->limbs);
    }
    while (self->total[self->total_limbs - 1] == 0) {
        self->total_limbs--;
    }
    return true;
}

char *se_count_shortest(se_distances *distances) {
    const se_game *game = distances->game;
    se_budget *budget = distances->budget;
    counter self = {.distances = distances,
                    .budget = budget,
                    .packs = game->puzzle.key_size == 0,
                    .position = se_allocate(budget, game->puzzle.position_size),
                    .key = se_allocate(budget, distances->packer.key_size),
                    .total_limbs = 1};
    layer newest;
    bool going = begin_layer(&self, &newest) && self.position != NULL && self.key != NULL &&
                 add_ways(&self, &newest, game->start, &(se_limb){1}, 1) &&
                 sum_layer(&self, &newest);
    for (se_distance depth = 0; going && depth < distances->optimum; depth++) {
        layer next;
        going = begin_layer(&self, &next) && fill_layer(&self, &newest, depth, &next) &&
                sum_layer(&self, &next);
        clear_layer(&self, &newest);
        newest = next;
    }
    char *digits = going ? se_decimal_text(self.total, self.total_limbs) : NULL;
    clear_layer(&self, &newest);
    se_release(budget, self.total);
    se_release(budget, self.key);
    se_release(budget, self.position);
    return digits;
}
