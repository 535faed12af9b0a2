/* Generating by drawing from a distance map of the whole puzzle. */
#include "core/base/error.h"
#include "core/generate/methods.h"
#include "core/space/distance_map.h"

#include <inttypes.h>

/* The positions of one length that have not been drawn yet. */
typedef struct bucket {
    se_index *positions;
    size_t count;
} bucket;

/* Moves the positions that suit the order to the front of the map's list, and counts them. A
 * puzzle that is already solved suits only an order for the length 0. */
static size_t keep_suitable(const se_generator *generator, se_distance_map *map, se_label *room) {
    const se_order *order = &generator->order;
    const se_distance shortest = order->has_length ? order->shortest : 1;
    const se_distance longest = order->has_length ? order->longest : SE_NEVER;
    size_t kept = 0;
    for (size_t i = 0; i < map->solvable_count; i++) {
        const se_index index = map->solvable[i];
        const se_distance distance = se_distance_map_distance(map, index);
        if (distance >= shortest && distance <= longest &&
            se_can_be_drawn(generator->model, se_distance_map_position(map, index), room)) {
            map->solvable[kept++] = index;
        }
    }
    return kept;
}

static void explain_shortage(const se_order *order, const se_distance_map *map, se_distance radius,
                             size_t suitable, se_error *error) {
    if (map->solvable_count == 0) {
        se_fail(error, SE_NOWHERE,
                "no position that the start can reach is solvable; make puzzles like one that is");
    } else if (!order->has_length) {
        se_fail(error, SE_NOWHERE,
                "no puzzle like this needs a move, since no other position leads to the goal; "
                "change the board or the rules");
    } else if (order->shortest > radius) {
        se_fail(
            error, SE_NOWHERE,
            "no puzzle like this has the length %u: a census finds %zu solvable position%s, and "
            "the hardest takes %u; ask for no more than that",
            order->shortest, map->solvable_count, map->solvable_count == 1 ? "" : "s", radius);
    } else {
        se_fail(error, SE_NOWHERE, "a census finds only %zu different puzzle%s of %u", suitable,
                suitable == 1 ? "" : "s", order->shortest);
        if (order->longest > order->shortest) {
            se_add(error, " to %u", order->longest);
        }
        se_add(error, " move%s, not %" PRIu64 "; ask for fewer, or for more lengths",
               order->longest == 1 ? "" : "s", order->count);
    }
}

static bool deliver(se_generator *generator, se_distance_map *map, se_index index) {
    if (!se_budget_lasts(&generator->budget)) {
        return se_generator_stop_at_limit(generator);
    }
    return se_generator_deliver(generator, se_distance_map_position(map, index), SE_BY_CENSUS,
                                se_distance_map_distance(map, index));
}

static bool draw_any(se_generator *generator, se_distance_map *map, size_t suitable) {
    bool going = true;
    while (going && generator->delivered < generator->order.count) {
        se_random random = se_generator_random(generator);
        going = deliver(generator, map, map->solvable[se_random_below(&random, suitable)]);
    }
    return going;
}

static size_t make_buckets(const se_distance_map *map, size_t suitable, bucket *buckets) {
    size_t count = 0;
    for (size_t i = 0; i < suitable; i++) {
        if (i == 0 || se_distance_map_distance(map, map->solvable[i]) !=
                          se_distance_map_distance(map, map->solvable[i - 1])) {
            buckets[count++] = (bucket){&map->solvable[i], 0};
        }
        buckets[count - 1].count++;
    }
    return count;
}

/* The length is drawn first, or nearly all puzzles would have the commonest. */
static bool draw_distinct(se_generator *generator, se_distance_map *map, size_t suitable) {
    const size_t most_buckets =
        (size_t)se_distance_map_distance(map, map->solvable[suitable - 1]) + 1;
    bucket *buckets = se_allocate(&generator->budget, most_buckets * sizeof *buckets);
    if (buckets == NULL) {
        return se_generator_stop_at_limit(generator);
    }
    size_t bucket_count = make_buckets(map, suitable, buckets);
    bool going = true;
    while (going && bucket_count > 0 && generator->delivered < generator->order.count) {
        se_random random = se_generator_random(generator);
        bucket *from = &buckets[se_random_below(&random, bucket_count)];
        se_index *drawn = &from->positions[se_random_below(&random, from->count)];
        going = deliver(generator, map, *drawn);
        *drawn = from->positions[--from->count];
        if (from->count == 0) {
            *from = buckets[--bucket_count];
        }
    }
    se_release(&generator->budget, buckets);
    return going;
}

static bool draw(se_generator *generator, se_distance_map *map) {
    const se_order *order = &generator->order;
    const se_board *board = &generator->model->puzzle.start;
    se_label *room = se_allocate(&generator->budget, se_cell_count(board) * sizeof *room);
    if (room == NULL) {
        return se_generator_stop_at_limit(generator);
    }
    const size_t count = map->solvable_count;
    const se_distance radius =
        count > 0 ? se_distance_map_distance(map, map->solvable[count - 1]) : 0;
    const size_t suitable = keep_suitable(generator, map, room);
    se_release(&generator->budget, room);
    if (suitable == 0 || (order->has_length && suitable < order->count)) {
        se_error error;
        explain_shortage(order, map, radius, suitable, &error);
        return se_generator_fail(generator, SE_STATUS_ERROR, &error);
    }
    return (order->has_length ? draw_distinct : draw_any)(generator, map, suitable);
}

/* Backward from the goal if the plugin can, and otherwise all that the start and the goal reach. */
static bool fill_map(se_distance_map *map, const se_game *model, se_distance farthest) {
    void *goal = map->expander.child;
    return se_can_search_backward(model)
               ? se_distance_map_backward(map, farthest)
               : se_distance_map_add_root(map, model->start) &&
                     (!se_find_goal(model, goal) || se_distance_map_add_root(map, goal)) &&
                     se_distance_map_forward(map);
}

bool se_map_solvable(se_distance_map *map, se_generator *generator, size_t bytes) {
    const se_distance farthest = generator->order.has_length ? generator->order.longest : SE_NEVER;
    return se_distance_map_init(map, generator->model, &generator->budget, bytes) &&
           fill_map(map, generator->model, farthest);
}

bool se_generate_by_census(se_generator *generator, size_t bytes) {
    se_distance_map map;
    if (se_map_solvable(&map, generator, bytes)) {
        (void)draw(generator, &map);
    } else if (!map.is_too_large) {
        se_generator_stop_at_limit(generator);
    }
    se_distance_map_clear(&map);
    return !map.is_too_large;
}
