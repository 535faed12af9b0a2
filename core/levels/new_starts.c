/* Finding levels among the positions of the model's own pieces: in a census if that is small, and
 * otherwise by hill climbing. Their difficulty is measured afterwards. */
#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/game/restate.h"
#include "core/generate/climb.h"
#include "core/generate/methods.h"
#include "core/levels/canonical.h"
#include "core/levels/difficulty.h"
#include "core/levels/methods.h"
#include "core/levels/proof.h"

#include <math.h>

/* The size decides which levels a seed gives. */
enum { CENSUS_BYTES = 64 << 20 };

/* Without a time limit: for one climb, and for one level's difficulty. */
enum { STEP_SECONDS = 30 };

/* Without a time limit, the search ends when climbs have earned this penalty in a row. */
enum { MOST_PENALTY = 256, PENALTY_IF_STUCK = 8 };

/* Of a time limit; the rest is kept for the difficulty. */
static const double SEARCH_SHARE = 0.8;

typedef struct finder {
    se_level_set *set;
    se_generator generator; /* for its walks and climbs */
    se_result result;
    se_canonizer forms;
    se_label *room;
    se_random random;
    bool is_taken; /* the last position that was offered */
} finder;

/* False ends the work. */
static bool offer(finder *self, const void *position, se_distance length, const char *method) {
    se_found_level level = {
        .facts = {.method = method, .length = length, .pieces = SE_NEVER, .setbacks = SE_NEVER}};
    self->is_taken = false;
    if (!se_can_be_drawn(self->generator.model, position, self->room)) {
        return true;
    }
    if (!se_canonical_form(&self->forms, position, &level.form)) {
        return se_generator_stop_at_limit(&self->generator);
    }
    if (!se_takes_level(self->set, &level)) {
        return true;
    }
    se_error error;
    se_game *game = se_restate(self->generator.model, position, NULL, &error);
    if (game == NULL) {
        return se_generator_fail(&self->generator, SE_STATUS_ERROR, &error);
    }
    level.description = se_describe(game);
    se_game_free(game);
    self->is_taken = level.description != NULL && se_offer_level(self->set, &level);
    return self->is_taken || se_generator_stop_at_limit(&self->generator);
}

/* ---- From a census ---- */

/* Offers the positions of one length, in a random order, while the set wants them. */
static bool draw_from_layer(finder *self, se_distance_map *map, se_index *layer, size_t count) {
    const se_distance length = se_distance_map_distance(map, layer[0]);
    for (; count > 0 && se_longest_wanted(self->set, length) == length; count--) {
        se_index *drawn = &layer[se_random_below(&self->random, count)];
        if (!se_budget_lasts(&self->generator.budget)) {
            return se_generator_stop_at_limit(&self->generator);
        }
        if (!offer(self, se_distance_map_position(map, *drawn), length, "census")) {
            return false;
        }
        *drawn = layer[count - 1];
    }
    return true;
}

static void draw_from_census(finder *self, se_distance_map *map) {
    bool going = true;
    for (size_t end = map->solvable_count, first = end; going && end > 0; end = first) {
        const se_distance length = se_distance_map_distance(map, map->solvable[end - 1]);
        while (first > 0 && se_distance_map_distance(map, map->solvable[first - 1]) == length) {
            first--;
        }
        self->set->longest_seen = se_larger(self->set->longest_seen, length);
        going = draw_from_layer(self, map, map->solvable + first, end - first);
    }
}

/* False if it would be too large. */
static bool take_census(finder *self) {
    se_generator *generator = &self->generator;
    se_distance_map map;
    if (se_map_solvable(&map, generator, CENSUS_BYTES)) {
        self->set->is_exhaustive = true;
        draw_from_census(self, &map);
    } else if (!map.is_too_large) {
        se_generator_stop_at_limit(generator);
    }
    se_distance_map_clear(&map);
    return !map.is_too_large;
}

/* ---- By climbing ---- */

static se_distance next_aim(const finder *self, const se_climb *climb, size_t *slot) {
    const se_level_set *set = self->set;
    if (set->order.is_hardest) {
        return climb->length + 1;
    }
    do {
        *slot = (*slot + 1) % (size_t)set->order.count;
    } while (!se_is_slot_open(set, *slot));
    return se_graded_length(&set->order, *slot);
}

/* A climb for the hardest goes on from its last position until it is stuck. */
static void climb_from(finder *self, se_walker *walker, const se_climb *origin, void *position) {
    se_generator *generator = &self->generator;
    se_level_set *set = self->set;
    se_climb climb = {.random = self->random, .position = position, .end = SE_CLIMB_STUCK};
    size_t slot = (size_t)set->order.count - 1;
    for (unsigned penalty = 0;
         se_wants_more_levels(set) && (penalty < MOST_PENALTY || set->order.seconds > 0);) {
        if (climb.end == SE_CLIMB_STUCK || !set->order.is_hardest) {
            memcpy(position, origin->position, generator->model->puzzle.position_size);
            climb.length = origin->length;
        }
        if (set->order.seconds == 0) {
            se_generator_restart_clock(generator);
        }
        generator->order.shortest = generator->order.longest = next_aim(self, &climb, &slot);
        se_climb_to_length(generator, walker, generator->budget.deadline, &climb);
        set->longest_seen = se_larger(set->longest_seen, climb.length);
        if (!offer(self, position, climb.length, "climb")) {
            return;
        }
        if (climb.end == SE_CLIMB_FAILED) {
            se_generator_fail(generator, SE_STATUS_ERROR, &climb.error);
            return;
        }
        if (climb.end == SE_CLIMB_AT_LIMIT || !se_budget_lasts(&generator->budget)) {
            se_generator_stop_at_limit(generator);
            return;
        }
        const unsigned earned =
            climb.end == SE_CLIMB_STUCK ? PENALTY_IF_STUCK : !set->order.is_hardest;
        penalty = self->is_taken ? 0 : penalty + earned;
        se_report_levels(set);
    }
}

static void climb(finder *self) {
    se_generator *generator = &self->generator;
    const size_t stride = se_position_stride(generator->model);
    unsigned char *positions = se_allocate(&generator->budget, 2 * stride);
    se_climb origin = {.position = positions};
    se_walker walker;
    if (!se_walker_init(&walker, generator) || positions == NULL) {
        se_generator_stop_at_limit(generator);
    } else if (se_find_origin(generator, &walker, positions, &origin.length)) {
        climb_from(self, &walker, &origin, positions + stride);
    }
    se_walker_clear(&walker);
    se_release(&generator->budget, positions);
}

/* ---- The difficulty ---- */

/* A limit only leaves figures unknown. Once one level reaches too many positions to count, the
 * others are taken to as well. */
static bool measure(se_level_set *set, se_engine *engine, se_found_level *level, bool *counts,
                    se_error *error) {
    se_game *game =
        se_described_game(engine, level->description, strlen(level->description), error);
    if (game == NULL) {
        return false;
    }
    se_budget budget;
    se_budget_branch(&budget, set->budget, set->order.seconds > 0 ? HUGE_VAL : STEP_SECONDS,
                     SIZE_MAX);
    const se_status status = se_measure_difficulty(game, &budget, &level->facts, error);
    *counts = *counts && se_count_reach(game, &budget, &level->facts.positions) == SE_MAPPED;
    se_budget_end(&budget);
    se_game_free(game);
    return status != SE_STATUS_ERROR;
}

static bool measure_all(se_level_set *set, se_engine *engine, se_error *error) {
    bool counts = true;
    for (size_t slot = 0; slot < set->order.count && se_budget_lasts(set->budget); slot++) {
        if (!se_is_slot_open(set, slot) &&
            !measure(set, engine, &set->slots[slot], &counts, error)) {
            return false;
        }
        se_report_levels(set);
    }
    return true;
}

se_status se_find_new_starts(se_level_set *set, const se_game *model, se_error *error) {
    const se_level_order *order = &set->order;
    const double seconds = order->seconds > 0 ? SEARCH_SHARE * order->seconds : STEP_SECONDS;
    finder self = {.set = set,
                   .generator = {.model = model,
                                 .order = {.has_length = order->has_length,
                                           .longest = order->longest,
                                           .seconds = seconds},
                                 .result = &self.result},
                   .result.status = SE_STATUS_VALID,
                   .random = se_random_stream(order->seed, 0)};
    se_budget *budget = &self.generator.budget;
    se_budget_branch(budget, set->budget, seconds, SIZE_MAX);
    budget->seconds = order->seconds > 0 ? order->seconds : seconds;
    self.room = se_allocate(budget, se_cell_count(&model->puzzle.start) * sizeof *self.room);
    if (!se_canonizer_init(&self.forms, model, budget) || self.room == NULL) {
        se_generator_stop_at_limit(&self.generator);
    } else if (!take_census(&self)) {
        climb(&self);
    }
    se_canonizer_clear(&self.forms);
    se_release(budget, self.room);
    atomic_store(&set->budget->out_of_time, atomic_load(&budget->out_of_time));
    se_budget_end(budget);
    *error = self.result.reason;
    se_error failure;
    if (self.result.status != SE_STATUS_ERROR && !measure_all(set, model->engine, &failure)) {
        *error = failure;
        return SE_STATUS_ERROR;
    }
    return self.result.status;
}
