#include "core/levels/mapper.h"

bool se_mapper_init(se_mapper *self, const se_piece_set *pieces, se_budget *budget) {
    const se_puzzle *puzzle = &pieces->model->puzzle;
    const se_layout_mapper *own = pieces->model->plugin->shortcuts->mapper;
    const size_t bytes = own != NULL ? own->measure(puzzle, SE_MOST_MAPPED) : 0;
    *self = (se_mapper){.pieces = pieces, .budget = budget};
    if (bytes > 0 && (self->memory = se_allocate(budget, bytes)) != NULL) {
        self->own = own;
        own->open(puzzle, SE_MOST_MAPPED, self->memory);
    }
    return bytes == 0 || self->memory != NULL;
}

static void forget_game(se_mapper *self) {
    if (self->game != NULL) {
        se_distance_map_clear(&self->map);
        se_game_free(self->game);
        self->game = NULL;
    }
}

void se_mapper_clear(se_mapper *self) {
    forget_game(self);
    se_release(self->budget, self->distances);
    se_release(self->budget, self->memory);
}

se_mapping se_map_game(se_distance_map *map, const se_game *game, se_budget *budget,
                       size_t most_positions) {
    if (se_distance_map_init(map, game, budget, most_positions * SE_BYTES_PER_MAPPED) &&
        se_distance_map_add_root(map, game->start) && se_distance_map_forward(map)) {
        return SE_MAPPED;
    }
    return map->is_too_large ? SE_PASSED_OVER : SE_MAPPING_AT_LIMIT;
}

static se_mapping map_by_game(se_mapper *self, const se_label *layout, se_layout_map *map) {
    se_error refusal;
    forget_game(self);
    memcpy(self->layout, layout, self->pieces->layout_size);
    self->game = se_layout_game(self->pieces, layout, &refusal);
    if (self->game == NULL) {
        return SE_PASSED_OVER;
    }
    const se_mapping outcome =
        se_map_game(&self->map, self->game, self->budget, map->most_positions);
    map->count = self->map.set.count;
    if (outcome != SE_MAPPED) {
        return outcome;
    }
    if (!se_grow(self->budget, &self->distances, &self->distance_capacity, map->count,
                 sizeof(se_distance))) {
        return SE_MAPPING_AT_LIMIT;
    }
    for (se_index index = 0; index < map->count; index++) {
        self->distances[index] = se_distance_map_distance(&self->map, index);
    }
    map->distances = self->distances;
    return SE_MAPPED;
}

se_mapping se_map_layout(se_mapper *self, const se_label *layout, se_layout_map *map) {
    map->count = 0;
    if (!se_budget_lasts(self->budget)) {
        return SE_MAPPING_AT_LIMIT;
    }
    if (self->own == NULL) {
        return map_by_game(self, layout, map);
    }
    return self->own->map(self->memory, layout, map) ? SE_MAPPED : SE_PASSED_OVER;
}

void se_draw_mapped(se_mapper *self, size_t index, se_label *layout) {
    if (self->own != NULL) {
        self->own->draw(self->memory, index, layout);
    } else {
        se_draw_layout(self->pieces, self->layout, self->game,
                       se_distance_map_position(&self->map, (se_index)index), layout);
    }
}

static bool pass_any(se_layout_map *map, uint64_t hash) {
    (void)map;
    (void)hash;
    return true;
}

se_layout_map se_plain_map(size_t most_positions) {
    return (se_layout_map){.most_positions = most_positions, .pass_landmark = pass_any};
}

size_t se_pick_position(const se_layout_map *map, se_distance distance, se_random *random) {
    size_t chosen = 0;
    for (size_t index = 0, choices = 0; index < map->count; index++) {
        if (map->distances[index] == distance && se_random_below(random, ++choices) == 0) {
            chosen = index;
        }
    }
    return chosen;
}

uint64_t se_mapping_work(const se_mapper *self, const se_layout_map *map) {
    enum { OWN_SETUP = 32, GAME_SETUP = 512, GAME_POSITION = 4 };
    return self->own != NULL ? OWN_SETUP + map->count : GAME_SETUP + GAME_POSITION * map->count;
}
