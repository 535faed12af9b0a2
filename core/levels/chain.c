#include "core/levels/chain.h"

/* Large maps cost most and are seldom hard, so one may have this many positions, and so many times
 * those of the layout in hand. */
enum { LEAST_POSITIONS = 4096, GROWTH = 2 };

/* A sample is the farthest of so many positions, since a change there keeps more of the radius. */
enum { RIVALS = 7 };

static bool pass_landmark(se_layout_map *map, uint64_t hash) {
    uint32_t *slot =
        &((se_layout_chain *)map)->landmarks[hash / SE_LANDMARK_SPACING % SE_LANDMARK_SLOTS];
    const uint32_t mark = (uint32_t)(hash >> 32) | 1;
    const bool is_new = *slot != mark;
    *slot = mark;
    return is_new;
}

void se_restart_chain(se_layout_chain *chain) {
    chain->map.pass_landmark = pass_landmark;
    chain->radius = chain->best.radius = SE_NEVER;
    chain->positions = 0;
    chain->idle_steps = 0;
    memset(chain->landmarks, 0, sizeof chain->landmarks);
}

void se_begin_round(se_layout_chain *chain, se_distance least_noted) {
    chain->work = chain->noted = 0;
    chain->least_noted = least_noted;
    chain->recent.radius = chain->drawn.radius = SE_NEVER;
}

/* If the layout can be solved, it fills every `step`th origin: half of them with goals, which stay
 * solvable whatever is added to them. */
static se_mapping take_origins(se_origins *origins, se_mapper *mapper, const se_label *layout,
                               size_t step) {
    se_layout_map map = se_plain_map(SE_MOST_MAPPED);
    se_random random = {0};
    const se_mapping outcome = se_map_layout(mapper, layout, &map);
    if (outcome != SE_MAPPED || map.distances[0] == SE_NEVER) {
        return outcome == SE_MAPPED ? SE_PASSED_OVER : outcome;
    }
    for (size_t i = 0; i < SE_CHAIN_SAMPLES; i += step) {
        se_draw_mapped(mapper, i % 2 == 0 ? 0 : se_pick_position(&map, 0, &random),
                       origins->layouts[i]);
    }
    return SE_MAPPED;
}

/* Where moves take pieces off, a bare board is no puzzle, but the goal is one. */
bool se_find_origins(se_origins *origins, se_mapper *mapper) {
    const se_piece_set *pieces = mapper->pieces;
    const se_game *model = pieces->model;
    se_label start[SE_MOST_LAYOUT_CELLS];
    se_label bare[SE_MOST_LAYOUT_CELLS];
    se_random random = {0};
    se_relabel_layout(pieces, memcpy(start, model->puzzle.start.cells, pieces->layout_size));
    memcpy(bare, start, pieces->layout_size);
    while (se_remove_random_piece(pieces, bare, &random)) {
    }
    const se_mapping outcome = take_origins(origins, mapper, bare, 1);
    origins->are_bare = outcome == SE_MAPPED;
    if (outcome != SE_PASSED_OVER) {
        return origins->are_bare;
    }
    const bool has_goal = model->goal != NULL && !pieces->has_blocks &&
                          se_cell_count(&model->puzzle.goal) == pieces->cell_count;
    for (size_t i = 0; i < SE_CHAIN_SAMPLES; i++) {
        memcpy(origins->layouts[i], has_goal ? model->puzzle.goal.cells : start,
               pieces->layout_size);
    }
    return take_origins(origins, mapper, start, 2) != SE_MAPPING_AT_LIMIT;
}

static void mutate(const se_piece_set *pieces, se_label *layout, se_random *random) {
    static const struct {
        uint8_t removed, added;
    } changes[] = {{1, 1}, {1, 1}, {1, 1}, {1, 1}, {0, 1}, {0, 1}, {1, 2}, {2, 1}, {1, 0}};
    const size_t change = (size_t)se_random_below(random, sizeof changes / sizeof *changes);
    for (unsigned i = 0; i < changes[change].removed; i++) {
        (void)se_remove_random_piece(pieces, layout, random);
    }
    for (unsigned i = 0; i < changes[change].added; i++) {
        (void)se_add_random_piece(pieces, layout, random);
    }
}

/* A crowded board has a small map, so few pieces are taken off again. */
static void fill_up(const se_piece_set *pieces, se_label *layout, se_random *random) {
    while (se_add_random_piece(pieces, layout, random)) {
    }
    while (se_random_below(random, 3) == 0 && se_remove_random_piece(pieces, layout, random)) {
    }
}

static void propose(se_layout_chain *chain, const se_origins *origins, const se_piece_set *pieces,
                    se_label *layout) {
    const bool is_first = chain->radius == SE_NEVER;
    const size_t sample = (size_t)se_random_below(&chain->random, SE_CHAIN_SAMPLES);
    memcpy(layout, is_first ? origins->layouts[sample] : chain->samples[sample],
           pieces->layout_size);
    if (is_first && origins->are_bare) {
        fill_up(pieces, layout, &chain->random);
    }
    mutate(pieces, layout, &chain->random);
}

/* The chance is halved for each move that is lost. */
static bool accepts(se_layout_chain *chain, se_distance radius) {
    for (se_distance lost = radius; chain->radius != SE_NEVER && lost < chain->radius; lost++) {
        if (se_random_below(&chain->random, 2) == 0) {
            return false;
        }
    }
    return true;
}

static void take_samples(se_layout_chain *chain, se_mapper *mapper) {
    const se_layout_map *map = &chain->map;
    for (size_t i = 0; i < SE_CHAIN_SAMPLES; i++) {
        size_t far = (size_t)se_random_below(&chain->random, map->count);
        for (int tried = 1; tried < RIVALS; tried++) {
            const size_t other = (size_t)se_random_below(&chain->random, map->count);
            far = map->distances[other] + 1 > map->distances[far] + 1 ? other : far;
        }
        se_draw_mapped(mapper, far, chain->samples[i]);
    }
}

static bool raise_peak(se_peak *peak, const se_label *layout, size_t size, se_distance radius) {
    const bool is_higher = peak->radius == SE_NEVER || radius > peak->radius;
    if (is_higher) {
        memcpy(peak->layout, layout, size);
        peak->radius = radius;
    }
    return is_higher;
}

/* One more than SE_NEVER is 0, so the sum passes over unsolvable positions. */
static se_distance find_radius(const se_layout_map *map) {
    se_distance layers = 0;
    for (size_t index = 0; index < map->count; index++) {
        layers = se_larger(layers, map->distances[index] + 1);
    }
    return layers - 1;
}

bool se_chain_step(se_layout_chain *chain, const se_origins *origins, se_mapper *mapper) {
    const size_t size = mapper->pieces->layout_size;
    se_label layout[SE_MOST_LAYOUT_CELLS];
    propose(chain, origins, mapper->pieces, layout);
    const size_t most = LEAST_POSITIONS + GROWTH * chain->positions;
    chain->map.most_positions =
        chain->radius != SE_NEVER && most < SE_MOST_MAPPED ? most : SE_MOST_MAPPED;
    const se_mapping outcome = se_map_layout(mapper, layout, &chain->map);
    const se_distance radius = outcome == SE_MAPPED ? find_radius(&chain->map) : SE_NEVER;
    chain->work += se_mapping_work(mapper, &chain->map);
    chain->idle_steps++;
    if (radius == SE_NEVER) {
        return outcome != SE_MAPPING_AT_LIMIT;
    }
    if (radius >= chain->least_noted) {
        (void)raise_peak(&chain->recent, layout, size, radius);
        if (se_random_below(&chain->random, ++chain->noted) == 0) {
            memcpy(chain->drawn.layout, layout, size);
            chain->drawn.radius = radius;
        }
    }
    if (raise_peak(&chain->best, layout, size, radius)) {
        chain->idle_steps = 0;
    }
    if (accepts(chain, radius)) {
        chain->radius = radius;
        chain->positions = chain->map.count;
        take_samples(chain, mapper);
    }
    return true;
}
