#include "core/space/census.h"

#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/base/vector.h"
#include "core/game/restate.h"
#include "core/permutation/group.h"
#include "core/run/reporter.h"
#include "core/run/search_options.h"
#include "core/space/group_bfs.h"
#include "core/space/ranked_bfs.h"
#include "core/space/sharded_bfs.h"

#include <stdlib.h>

/* Ranked BFS must clear all its marks, which is a waste where the start reaches few of the ranks.
 * So hashing goes first, until it has done about ten times that work or the layers' width says that
 * it will. */
enum { FREE_RANKS = 1 << 22, RANKS_PER_POSITION = 128, LAYERS_EXPECTED = 12 };

/* A group's ranks are all in reach. Hashing only gives a short time limit some layers to show. */
enum { GROUP_RANKS_PER_POSITION = 1 << 10 };

/* Of a time limit, this much more may go on the order of the group. */
static const double MEASURING_SHARE = 0.1;

typedef struct census_taker {
    const se_game *game;
    se_direction direction;
    se_budget budget;
    se_bounds depth; /* for the reporter: the lower is the distance reached */
    se_sharded_bfs hashed;
    bool is_paused; /* hashing has stopped at a whole layer, which it has not counted */
    se_census *census;
    size_t capacity; /* of the histogram */
    size_t most_farthest;
    se_distance most_depth;
} census_taker;

/* The layers up to the depth that was asked for, which are still to be counted. */
static size_t layers_left(const census_taker *self) {
    return self->most_depth > 0 ? (size_t)self->most_depth + 1 - self->census->layer_count
                                : SIZE_MAX;
}

/* Returns whether to go on. */
static bool count_layer(census_taker *self, uint64_t width) {
    se_census *census = self->census;
    if (!se_reserve(&census->histogram, &self->capacity, census->layer_count + 1, sizeof width)) {
        return false;
    }
    census->histogram[census->layer_count++] = width;
    census->states += width;
    (void)se_raise_lower_bound(&self->depth, (se_distance)census->layer_count - 1);
    return layers_left(self) > 0;
}

static bool can_go_on(census_taker *self) {
    return layers_left(self) > 0 && se_budget_lasts(&self->budget);
}

static uint64_t expected_positions(const census_taker *self) {
    const size_t after = layers_left(self) - 1;
    return after == 0 ? 0
                      : self->hashed.reached + (after < LAYERS_EXPECTED ? after : LAYERS_EXPECTED) *
                                                   self->hashed.width;
}

bool se_make_room_for_farthest(const se_game *game, se_budget *budget, se_census *census,
                               size_t count) {
    const size_t room = game->puzzle.position_size + sizeof(max_align_t);
    if (count > SIZE_MAX / room || !se_budget_reserve(budget, count * room)) {
        return false;
    }
    se_budget_unreserve(budget, count * room);
    census->farthest = malloc(count * room + 1);
    census->farthest_count = census->farthest != NULL ? count : 0;
    for (size_t i = 0; i < census->farthest_count; i++) {
        memcpy(se_farthest_position(game, census, i), game->start, game->puzzle.position_size);
    }
    return census->farthest != NULL;
}

static bool make_room_for_farthest(census_taker *self, uint64_t width) {
    return se_make_room_for_farthest(self->game, &self->budget, self->census,
                                     width < self->most_farthest ? (size_t)width
                                                                 : self->most_farthest);
}

/* These return whether the census is complete. This one pauses once it expects `most` positions. */
static bool count_hashed(census_taker *self, uint64_t most) {
    se_sharded_bfs *bfs = &self->hashed;
    bool going = se_sharded_bfs_init(bfs, self->game, &self->budget, self->direction);
    while (going && expected_positions(self) < most) {
        going = count_layer(self, bfs->width) && se_sharded_bfs_advance(bfs);
    }
    self->is_paused = going;
    const bool is_complete = bfs->is_complete && make_room_for_farthest(self, bfs->width);
    for (size_t i = 0; i < self->census->farthest_count; i++) {
        se_sharded_bfs_position(bfs, i, se_farthest_position(self->game, self->census, i));
    }
    return is_complete;
}

/* A sixteenth of the memory is left for the rest. */
static size_t most_table_bytes(const census_taker *self) {
    return self->budget.memory_limit / 16 * 15;
}

/* Adds the layers that hashing has not counted. It starts afresh if the two do not fit together. */
static bool count_ranked(census_taker *self, const se_open_cells *open, const se_pattern *pattern,
                         uint64_t ranks) {
    const se_distance depth = (se_distance)self->census->layer_count;
    const bool takes_over = self->is_paused && depth > 0 &&
                            atomic_load(&self->budget.memory_used) + ranks / SE_RANKS_PER_BYTE <=
                                most_table_bytes(self);
    if (!takes_over) {
        se_sharded_bfs_clear(&self->hashed);
    }
    se_ranked_bfs bfs;
    bool going =
        se_ranked_bfs_init(&bfs, self->game, &self->budget, self->direction, open, pattern) &&
        (!takes_over || se_ranked_bfs_take_over(&bfs, &self->hashed, depth));
    se_sharded_bfs_clear(&self->hashed);
    while (going) {
        const bool counted = bfs.depth < self->census->layer_count;
        going = (counted || count_layer(self, bfs.width)) && se_ranked_bfs_advance(&bfs);
    }
    const bool is_complete = bfs.is_complete && make_room_for_farthest(self, bfs.width);
    uint64_t rank = 0;
    for (size_t i = 0; i < self->census->farthest_count; i++, rank++) {
        rank = se_ranked_bfs_next(&bfs, rank);
        se_ranked_bfs_unrank(&bfs, rank, se_farthest_position(self->game, self->census, i));
    }
    se_ranked_bfs_clear(&bfs);
    return is_complete;
}

static bool count_group(census_taker *self, se_group_bfs *bfs, const char **method) {
    const bool is_hashed = count_hashed(self, bfs->cosets.order / GROUP_RANKS_PER_POSITION);
    se_sharded_bfs_clear(&self->hashed);
    if (is_hashed || !can_go_on(self)) {
        return is_hashed;
    }
    *method = "ranked";
    for (bool going = se_group_bfs_start(bfs); going;) {
        const bool counted = bfs->depth < self->census->layer_count;
        going = (counted || count_layer(self, bfs->width)) && se_group_bfs_advance(bfs);
    }
    const bool is_complete = bfs->is_complete && make_room_for_farthest(self, bfs->width);
    uint64_t rank = 0;
    for (size_t i = 0; i < self->census->farthest_count; i++, rank++) {
        rank = se_group_bfs_next(bfs, rank, se_farthest_position(self->game, self->census, i));
    }
    return is_complete;
}

static bool count_positions(census_taker *self, const char **method) {
    const se_game *game = self->game;
    const uint64_t most_ranks = (uint64_t)most_table_bytes(self) * SE_RANKS_PER_BYTE;
    se_open_cells open;
    se_pattern pattern;
    const bool arranged = game->sizes.rank_count == 0 && se_open_cells_init(&open, game) &&
                          se_pattern_of_all(&pattern, &open, most_ranks);
    const uint64_t ranks = arranged ? pattern.rank_count : game->sizes.rank_count;
    const bool can_rank = ranks > 0 && ranks <= most_ranks;
    const uint64_t worth = ranks > FREE_RANKS ? (ranks - FREE_RANKS) / RANKS_PER_POSITION : 0;
    const bool is_complete = count_hashed(self, can_rank ? worth : UINT64_MAX);
    if (is_complete || !can_rank || !can_go_on(self)) {
        return is_complete;
    }
    *method = "ranked";
    return count_ranked(self, arranged ? &open : NULL, arranged ? &pattern : NULL, ranks);
}

static bool count_all(census_taker *self, const char **method) {
    se_permutations moves;
    bool is_group = se_permutations_init(&moves, self->game, &self->budget);
    bool is_complete = false;
    if (is_group) {
        se_group_bfs group;
        is_group =
            se_group_bfs_plan(&group, self->game, &moves, &self->budget, most_table_bytes(self));
        is_complete = is_group && count_group(self, &group, method);
        se_group_bfs_clear(&group);
    }
    se_permutations_clear(&moves, &self->budget);
    return is_group ? is_complete : count_positions(self, method);
}

void se_drop_refused(const se_game *game, se_census *census, se_farthest_maker *make) {
    se_error refusal;
    size_t kept = 0;
    for (size_t i = 0; i < census->farthest_count; i++) {
        se_error error;
        se_game *farthest = make(game, census, i, &error);
        if (farthest != NULL) {
            memmove(se_farthest_position(game, census, kept++),
                    se_farthest_position(game, census, i), game->puzzle.position_size);
        } else {
            refusal = error;
        }
        se_game_free(farthest);
    }
    if (kept < census->farthest_count) {
        se_notify(&game->engine->resources,
                  "left out %zu of the farthest positions, as no puzzles: %.400s",
                  census->farthest_count - kept, refusal.message);
    }
    census->farthest_count = kept;
}

/* Keys may leave out what a partial goal does not ask for, but a census does not depend on the
 * goal. So it is taken of a game whose goal is the whole start. NULL if the game itself will do. */
static se_game *with_whole_goal(const se_game *game) {
    const se_plugin *plugin = game->plugin;
    se_error ignored;
    se_game *whole = !game->has_listed_goals && plugin->pack && plugin->encode && !plugin->extent
                         ? se_restate(game, game->start, game->start, &ignored)
                         : NULL;
    if (whole != NULL && (!se_keeps_floor(game, whole) ||
                          whole->puzzle.position_size != game->puzzle.position_size)) {
        se_game_free(whole);
        return NULL;
    }
    return whole;
}

/* Makes the farthest positions of `whole` into those of `game`, by way of their boards. */
static void translate_farthest(const se_game *whole, const se_game *game, se_census *census) {
    se_board board = game->puzzle.start;
    se_label *cells = calloc(se_cell_count(&board), sizeof *cells);
    census->farthest_count = cells != NULL ? census->farthest_count : 0;
    for (size_t i = 0; i < census->farthest_count; i++) {
        void *position = se_farthest_position(game, census, i);
        board.cells = se_cells_of(whole, position, se_start_frame(whole), cells);
        game->plugin->encode(&game->puzzle, &board, position);
    }
    free(cells);
}

void se_take_census(const se_game *game, se_direction direction, const se_solve_options *limits,
                    size_t most_farthest, se_result *result) {
    census_taker self = {.game = game,
                         .direction = direction,
                         .depth.upper = SE_NEVER,
                         .census = &result->census,
                         .most_farthest = most_farthest,
                         .most_depth = se_search_options_of(limits).most_depth};
    se_reporter reporter;
    *result = (se_result){.status = SE_STATUS_EXPLORED, .strategy = "hashed"};
    se_budget_begin(&self.budget, &game->engine->resources, limits ? limits->seconds : 0,
                    limits ? limits->memory : 0);
    se_reporter_begin(&reporter, &self.budget, &self.depth, true);
    if (!(direction == SE_FORWARD ? count_all : count_positions)(&self, &result->strategy)) {
        result->status = SE_STATUS_UNKNOWN;
        se_budget_explain(&self.budget, &result->reason);
        if (layers_left(&self) == 0) {
            se_fail(&result->reason, SE_NOWHERE,
                    "the census stops at depth %u, as asked, so there may be more positions",
                    self.most_depth);
        }
    }
    se_sharded_bfs_clear(&self.hashed);
    result->census.taken = true;
    result->nodes = atomic_load(&self.budget.nodes);
    se_reporter_end(&reporter);
    se_budget_end(&self.budget);
}

void se_explore(const se_game *game, const se_solve_options *limits, size_t most_farthest,
                se_result *result) {
    const double started = se_now();
    const se_game *own = se_unwrapped_game(game);
    se_game *whole = with_whole_goal(own);
    se_take_census(whole != NULL ? whole : own, SE_FORWARD, limits, most_farthest, result);
    if (whole != NULL) {
        translate_farthest(whole, game, &result->census);
        se_game_free(whole);
    }
    se_drop_refused(game, &result->census, se_farthest_game);
    se_measure_group(game, limits != NULL ? limits->seconds * MEASURING_SHARE : 0, result);
    result->seconds = se_now() - started;
}

se_game *se_farthest_game(const se_game *game, const se_census *census, size_t index,
                          se_error *error) {
    const void *farthest = se_farthest_position(game, census, index);
    se_game *restated = game->puzzle.traits & SE_REVERSIBLE
                            ? se_restate(game, farthest, game->start, error)
                            : se_restate(game, game->start, farthest, error);
    /* A game that has lost a floor mark may have a shorter way, so its goal is not vouched for. */
    if (restated != NULL && !se_keeps_floor(game, restated)) {
        restated->has_listed_goals = false;
    }
    return restated;
}

const se_board *se_farthest_board(const se_game *farthest) {
    const se_puzzle *puzzle = &farthest->puzzle;
    return puzzle->traits & SE_REVERSIBLE ? &puzzle->start : &puzzle->goal;
}

/* The goal must be known to be one position. Goals that are not listed may be any number. */
bool se_farthest_length_holds(const se_game *farthest) {
    void *room = malloc(farthest->puzzle.position_size);
    const bool holds =
        room != NULL && farthest->has_listed_goals && !se_list_goal(farthest, 1, room);
    free(room);
    return holds;
}
