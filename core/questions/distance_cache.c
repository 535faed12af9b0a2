#include "core/questions/distance_cache.h"

#include "core/base/machine.h"

#include <math.h>

enum { MOST_MAP_BYTES = 32 << 20, MOST_KNOWN_BYTES = 16 << 20, BYTES_PER_VISIT = 24 };

static const double FIRST_MAPPING_SECONDS = 0.01;

static void forget_searches(se_distance_cache *self) {
    if (self->has_searches) {
        se_distances_clear(&self->searches);
    }
    self->has_searches = false;
}

void se_distance_cache_clear(se_distance_cache *self) {
    forget_searches(self);
    if (self->has_map) {
        se_distance_map_clear(&self->map);
    }
}

static bool look_up(se_distance_cache *self, const void *position, se_distance *distance) {
    const se_expander *expander = &self->map.expander;
    se_pack(&expander->packer, position, expander->keys);
    const se_index index = se_visited_find(&self->map.set, expander->keys,
                                           se_hash_key(expander->keys, expander->packer.key_size));
    *distance = index != SE_NO_INDEX ? se_distance_map_distance(&self->map, index) : SE_NEVER;
    return index != SE_NO_INDEX;
}

bool se_recall_distance(se_distance_cache *self, const void *position, se_distance *distance) {
    if (self->is_unsolvable || se_is_goal(self->game, position)) {
        *distance = self->is_unsolvable ? SE_NEVER : 0;
        return true;
    }
    return (self->has_map && look_up(self, position, distance)) ||
           (self->has_searches && se_has_distance(&self->searches, position, distance));
}

/* Each attempt gets the time that the searches have taken, once that has doubled. */
static void map_if_due(se_distance_cache *self) {
    se_budget *budget = self->budget;
    se_distance_map *map = &self->map;
    if (self->search_seconds < fmax(FIRST_MAPPING_SECONDS, 2 * self->mapping_seconds)) {
        return;
    }
    const double deadline = budget->deadline;
    budget->deadline = fmin(deadline, se_now() + self->search_seconds);
    self->has_map = se_distance_map_init(map, self->game, budget, MOST_MAP_BYTES) &&
                    se_distance_map_add_root(map, self->game->start) &&
                    se_distance_map_forward(map) && map->expander.keys != NULL;
    budget->deadline = deadline;
    atomic_store(&budget->out_of_time, false);
    self->mapping_seconds = self->has_map || map->is_too_large ? HUGE_VAL : self->search_seconds;
    if (self->has_map) {
        forget_searches(self);
    } else {
        se_distance_map_clear(map);
    }
}

static bool begin_searches(se_distance_cache *self) {
    const se_visited *known = &self->searches.known;
    if (self->has_searches &&
        known->count * (known->key_size + BYTES_PER_VISIT) <= MOST_KNOWN_BYTES) {
        return true;
    }
    forget_searches(self);
    self->has_searches = true;
    if (!se_distances_init(&self->searches, self->game, self->budget, &(se_result){0})) {
        forget_searches(self);
    }
    return self->has_searches;
}

/* As se_find_distance(). */
static bool find(se_distance_cache *self, const void *position, se_distance_range range,
                 se_distance *distance) {
    if (se_recall_distance(self, position, distance)) {
        return true;
    }
    const double started = se_now();
    const bool is_found =
        begin_searches(self) && se_find_distance(&self->searches, position, range, distance);
    self->search_seconds += se_now() - started;
    return is_found;
}

/* The solution that gave the distance is mostly remembered, so the first pass makes no search. */
static bool find_move(se_distance_cache *self, const void *position, se_distance distance,
                      se_move *move) {
    const se_game *game = self->game;
    se_move_list list = {0};
    void *child = se_allocate(self->budget, game->puzzle.position_size);
    bool going = child != NULL && se_list_moves(self->budget, game, SE_FORWARD, position, &list);
    bool is_nearer = false;
    for (size_t i = 0; going && !is_nearer && i < 2 * list.count; i++) {
        se_distance after = SE_NEVER;
        *move = list.moves[i < list.count ? i : i - list.count];
        se_make_move(game, SE_FORWARD, memcpy(child, position, game->puzzle.position_size), *move);
        if (i < list.count) {
            is_nearer = se_recall_distance(self, child, &after) && after < distance;
        } else {
            going = find(self, child, (se_distance_range){distance - 1, distance}, &after);
            is_nearer = going && after < distance;
        }
    }
    se_release(self->budget, list.moves);
    se_release(self->budget, child);
    return is_nearer;
}

static void check_start(se_distance_cache *self) {
    se_result verdict;
    se_check(self->game, &verdict);
    self->is_unsolvable = verdict.status == SE_STATUS_UNSOLVABLE;
    self->has_checked_start = self->is_unsolvable || se_budget_lasts(self->budget);
    se_result_clear(&verdict);
}

se_status se_seek_distance(se_distance_cache *self, const void *position, se_distance *distance,
                           se_move *move, se_error *reason) {
    if (!self->has_checked_start) {
        check_start(self);
    }
    map_if_due(self);
    if (find(self, position, (se_distance_range){0, SE_NEVER}, distance)) {
        if (*distance == SE_NEVER) {
            return SE_STATUS_UNSOLVABLE;
        }
        if (*distance == 0 || find_move(self, position, *distance, move)) {
            return SE_STATUS_SOLVED;
        }
    }
    if (self->has_searches && self->searches.fault.message[0] != '\0') {
        *reason = self->searches.fault;
        return SE_STATUS_ERROR;
    }
    se_budget_explain(self->budget, reason);
    return SE_STATUS_UNKNOWN;
}
