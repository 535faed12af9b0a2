/* Mapping a layout: all the positions that it can reach, each with its distance to the goal. */
#ifndef SE_CORE_LEVELS_MAPPER_H
#define SE_CORE_LEVELS_MAPPER_H

#include "core/levels/layout.h"
#include "core/space/distance_map.h"

/* These limits decide which levels a seed gives, so they are not shares of the memory. */
enum { SE_MOST_MAPPED = 1 << 17, SE_BYTES_PER_MAPPED = 128 };

typedef enum se_mapping {
    SE_MAPPED,
    SE_PASSED_OVER, /* the layout is refused, too large or already known */
    SE_MAPPING_AT_LIMIT
} se_mapping;

/* It belongs to one thread at a time. */
typedef struct se_mapper {
    const se_piece_set *pieces;
    se_budget *budget;
    const se_layout_mapper *own; /* the plugin's, or NULL */
    void *memory;

    /* The engine's own way: a game for each layout. */
    se_label layout[SE_MOST_LAYOUT_CELLS];
    se_game *game;
    se_distance_map map;
    se_distance *distances;
    size_t distance_capacity;
} se_mapper;

/* Returns false without memory; clear it either way. */
bool se_mapper_init(se_mapper *self, const se_piece_set *pieces, se_budget *budget);
void se_mapper_clear(se_mapper *self);

/* As se_layout_mapper's `map` and `draw`. At most SE_MOST_MAPPED positions may be asked for. */
se_mapping se_map_layout(se_mapper *self, const se_label *layout, se_layout_map *map);
void se_draw_mapped(se_mapper *self, size_t index, se_label *layout);

/* One that no landmark stops. */
se_layout_map se_plain_map(size_t most_positions);

/* The index of a random position at this distance; 0 if there is none. */
size_t se_pick_position(const se_layout_map *map, se_distance distance, se_random *random);

/* What a map has cost, in units of about 100 ns. */
uint64_t se_mapping_work(const se_mapper *self, const se_layout_map *map);

/* Maps all that a game's start can reach. Clear the map in any case. */
se_mapping se_map_game(se_distance_map *map, const se_game *game, se_budget *budget,
                       size_t most_positions);

#endif
