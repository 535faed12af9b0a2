#include "core/questions/distances.h"

#include "core/base/machine.h"
#include "core/game/law.h"
#include "core/game/restate.h"
#include "core/search/ida/ida.h"
#include "core/search/ida/tiers.h"
#include "core/solve/methods.h"

#include <math.h>

/* At first a search or the sweep may take this many times what the optimum did, and a moment. */
static const double FIRST_TURN = 2;
static const double MOMENT_SECONDS = 0.002;

/* A plugin's tuned search nearly always wins, so beside one the sweep gets less time. */
static const double SHARE_BESIDE_TUNED = 1.0 / 8;

/* It asks for a position's distance, or for `range.most` if that is less. */
typedef struct query {
    const void *position;
    se_distance_range range;
    bool suits_sweep; /* the position is `range.least` moves short of the optimum from the start */
} query;

/* ---- What is known ---- */

/* Leaves the position's key in `key`, and gives its hash. */
static uint32_t pack(se_distances *self, const void *position) {
    se_pack(&self->packer, position, self->key);
    return se_hash_key(self->key, self->packer.key_size);
}

static se_distance_range recall(se_distances *self, const void *position) {
    const uint32_t hash = pack(self, position);
    const se_index index = se_visited_find(&self->known, self->key, hash);
    if (index == SE_NO_INDEX) {
        return (se_distance_range){0, SE_NEVER};
    }
    const se_visit *visit = se_visited_at(&self->known, index);
    return (se_distance_range){visit->depth, visit->parent};
}

static bool remember(se_distances *self, const void *position, se_distance_range range) {
    const uint32_t hash = pack(self, position);
    const se_index index = se_visited_find_or_add(&self->known, self->key, hash, 0);
    if (index != SE_NO_INDEX) {
        se_visit *visit = se_visited_at(&self->known, index);
        visit->depth = se_larger(visit->depth, range.least);
        visit->parent = se_smaller(visit->parent, range.most);
    }
    return index != SE_NO_INDEX;
}

static bool remember_shortest(se_distances *self, const void *from, const se_move *moves,
                              size_t length) {
    memcpy(self->followed, from, self->game->puzzle.position_size);
    for (size_t i = 0; i < length; i++) {
        const se_distance left = (se_distance)(length - i);
        if (!remember(self, self->followed, (se_distance_range){left, left})) {
            return false;
        }
        se_make_move(self->game, SE_FORWARD, self->followed, moves[i]);
    }
    return true;
}

/* Narrows the range without search. Returns whether that answers the query. */
static bool narrow(se_distances *self, query *asked) {
    se_distance_range *range = &asked->range;
    if (se_is_goal(self->game, asked->position)) {
        *range = (se_distance_range){0, 0};
        return true;
    }
    if (asked->suits_sweep && range->least > 0 && se_sweep_covers(&self->sweep, range->least)) {
        const uint32_t hash = pack(self, asked->position);
        range->least += !se_sweep_has(&self->sweep, self->key, hash, range->least);
        range->most = range->least;
        return true;
    }
    const se_distance_range known = recall(self, asked->position);
    range->least = se_larger(se_larger(range->least, known.least), 1);
    range->most = se_smaller(range->most, known.most);
    if (range->least < range->most) {
        range->least = se_larger(range->least, se_bound(self->game, SE_FORWARD, asked->position));
    }
    return range->least >= range->most;
}

/* ---- Searching from one position ---- */

/* The solution is that of `rest`, the game that starts at the position. */
static bool remember_found(se_distances *self, const query *asked, const se_game *rest,
                           const se_solution *found) {
    const se_game *game = self->game;
    if (found->length < asked->range.least) {
        return se_blame_plugin(game, &self->fault, "%s",
                               "a solution is shorter than the lower bound, so `bound` is not "
                               "admissible or a trait is untrue");
    }
    se_solution own = {.budget = self->budget};
    memcpy(self->followed, asked->position, game->puzzle.position_size);
    const bool is_kept = se_transfer_moves(&own, game, self->followed, rest,
                                           se_restated_frame(game, asked->position, NULL),
                                           found->moves, found->length) &&
                         se_is_goal(game, self->followed) &&
                         remember_shortest(self, asked->position, own.moves, own.length);
    se_solution_clear(&own);
    return is_kept;
}

/* Moves that can be undone never lead from a solvable start to an unsolvable position. */
static bool is_ruled_out(const se_game *rest) {
    return !(rest->puzzle.traits & SE_REVERSIBLE) && se_ask_law(rest, NULL) == SE_UNSOLVABLE;
}

/* Remembers what the search proves. Returns whether that answers the query. */
static bool run_search(se_distances *self, const query *asked, se_budget *turn) {
    se_error refusal;
    se_game *rest = se_game_from(self->game, asked->position, &refusal);
    if (rest == NULL) {
        return false;
    }
    se_search_result found = se_empty_result(turn);
    found.bounds.lower = asked->range.least;
    found.bounds.upper = asked->range.most;
    const se_problem problem = {.game = se_searched_game(rest), .budget = turn};
    const se_outcome outcome =
        is_ruled_out(rest) ? SE_EXHAUSTED : self->searches[0](&problem, &found);
    const se_distance proved = outcome == SE_EXHAUSTED ? asked->range.most : found.bounds.lower;
    const bool is_answered =
        outcome == SE_FOUND
            ? remember_found(self, asked, rest, &found.solution)
            : remember(self, asked->position, (se_distance_range){proved, SE_NEVER}) &&
                  proved >= asked->range.most;
    se_solution_clear(&found.solution);
    se_game_free(rest);
    return is_answered;
}

static bool can_search(const se_distances *self) {
    return self->lacked_memory < 2;
}

/* A search that does not finish gives way to the other, and both get longer turns. */
static void take_search_turn(se_distances *self, const query *asked) {
    const double started = se_now();
    se_budget turn;
    se_budget_branch(&turn, self->budget, self->search_seconds, SIZE_MAX);
    if (run_search(self, asked, &turn)) {
        self->lacked_memory = 0;
    } else {
        se_search *tried = self->searches[0];
        self->searches[0] = self->searches[1];
        self->searches[1] = tried;
        self->search_seconds *= 2;
        self->lacked_memory = se_now() >= turn.deadline ? 0 : self->lacked_memory + 1;
    }
    se_budget_end(&turn);
    if (asked->suits_sweep) {
        self->sweep_seconds +=
            (se_now() - started) *
            (se_has_tuned_search(se_searched_game(self->game)) ? SHARE_BESIDE_TUNED : 1);
    }
}

/* ---- Sharing the time ---- */

static bool can_sweep(const se_distances *self) {
    return !self->has_tried_sweep || self->sweep.stage == SE_SWEEP_GROWING ||
           self->sweep.stage == SE_SWEEP_MARKING;
}

/* A sweep that runs out of memory leaves it to the searches for good. */
static void take_sweep_turn(se_distances *self) {
    const double until = can_search(self) ? se_now() + self->sweep_seconds : HUGE_VAL;
    bool going = self->has_tried_sweep ||
                 se_sweep_begin(&self->sweep, self->game, self->budget, self->optimum);
    self->has_tried_sweep = true;
    while (going && can_sweep(self) && se_now() < until) {
        going = se_sweep_step(&self->sweep);
    }
    self->sweep_seconds = can_search(self) ? fmin(until - se_now(), 0) : 0;
    if (!going) {
        se_sweep_clear(&self->sweep);
        self->has_tried_sweep = se_budget_lasts(self->budget);
        self->lacked_memory = 0;
    }
}

static bool answer(se_distances *self, query asked, se_distance *distance) {
    self->lacked_memory = 0;
    while (!narrow(self, &asked)) {
        if (self->fault.message[0] != '\0' || !se_budget_lasts(self->budget)) {
            return false;
        }
        if (asked.suits_sweep && can_sweep(self) &&
            (self->sweep_seconds > 0 || !can_search(self))) {
            take_sweep_turn(self);
        } else if (can_search(self)) {
            take_search_turn(self, &asked);
        } else {
            return false;
        }
    }
    *distance = asked.range.most;
    return true;
}

/* IDA* takes up tables that are already built at once, where the portfolio first tries the other
 * searches. */
static void choose_searches(se_distances *self, double optimum_seconds) {
    const se_game *searched = se_searched_game(self->game);
    const bool is_tuned = se_has_tuned_search(searched);
    se_tiers tiers;
    se_tiers_init(&tiers, &(se_problem){.game = searched, .budget = self->budget});
    self->searches[0] = tiers.count > 1 ? se_search_ida : se_search_optimal;
    self->searches[1] = se_search_optimal;
    se_tiers_clear(&tiers);
    self->search_seconds = is_tuned ? HUGE_VAL : FIRST_TURN * optimum_seconds + MOMENT_SECONDS;
    self->sweep_seconds = is_tuned ? 0 : self->search_seconds;
}

bool se_distances_init(se_distances *self, const se_game *game, se_budget *budget,
                       const se_result *best) {
    *self = (se_distances){.game = game,
                           .budget = budget,
                           .optimum = (se_distance)best->length,
                           .followed = se_allocate(budget, game->puzzle.position_size)};
    choose_searches(self, best->seconds);
    return se_packer_init(&self->packer, game, budget) && self->followed != NULL &&
           (self->key = se_allocate(budget, self->packer.key_size)) != NULL &&
           se_visited_init(&self->known, budget, self->packer.key_size) &&
           remember_shortest(self, game->start, best->moves, best->length);
}

void se_distances_clear(se_distances *self) {
    se_sweep_clear(&self->sweep);
    se_visited_clear(&self->known);
    se_packer_clear(&self->packer, self->budget);
    se_release(self->budget, self->key);
    se_release(self->budget, self->followed);
    se_release(self->budget, self->nearer.moves);
    se_release(self->budget, self->children);
}

/* ---- Queries ---- */

bool se_has_distance(se_distances *self, const void *position, se_distance *distance) {
    const se_distance_range known = recall(self, position);
    *distance = known.most;
    return known.least >= known.most;
}

bool se_find_distance(se_distances *self, const void *position, se_distance_range range,
                      se_distance *distance) {
    return answer(self, (query){.position = position, .range = range}, distance);
}

bool se_is_on_shortest(se_distances *self, const void *position, se_distance depth, bool *is_on) {
    const se_distance left = self->optimum - depth;
    se_distance distance = SE_NEVER;
    const bool is_known =
        depth > self->optimum || answer(self, (query){position, {left, left + 1}, true}, &distance);
    *is_on = depth <= self->optimum && distance == left;
    return is_known;
}

/* Makes child number `index`. NULL without memory. */
static void *make_child(se_distances *self, size_t index, const void *position, se_move move) {
    const se_game *game = self->game;
    if (!se_grow(self->budget, &self->children, &self->child_capacity, index + 1,
                 se_position_stride(game))) {
        return NULL;
    }
    void *child = memcpy(se_nearer_child(self, index), position, game->puzzle.position_size);
    se_make_move(game, SE_FORWARD, child, move);
    return child;
}

static bool repeats_earlier_child(const se_distances *self, size_t index) {
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (memcmp(se_nearer_child(self, earlier), se_nearer_child(self, index),
                   self->game->puzzle.position_size) == 0) {
            return true;
        }
    }
    return false;
}

bool se_list_nearer_moves(se_distances *self, const void *position, se_distance depth) {
    se_move_list *list = &self->nearer;
    if (!se_list_moves(self->budget, self->game, SE_FORWARD, position, list) ||
        !se_budget_spend(self->budget, list->count)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const void *child = make_child(self, kept, position, list->moves[i]);
        bool is_on = false;
        if (child == NULL || !se_is_on_shortest(self, child, depth + 1, &is_on)) {
            return false;
        }
        if (is_on && !repeats_earlier_child(self, kept)) {
            list->moves[kept++] = list->moves[i];
        }
    }
    list->count = kept;
    return kept > 0 || se_blame_plugin(self->game, &self->fault, "%s",
                                       "a shortest solution breaks off, so a trait, `bound`, "
                                       "`unmove` or `pack` is wrong");
}

/* The first in the plugin's order, so that it does not depend on what is remembered. */
bool se_find_nearer_move(se_distances *self, const void *position, se_distance distance,
                         bool is_on_shortest, se_move *move) {
    se_move_list *list = &self->nearer;
    if (!se_list_moves(self->budget, self->game, SE_FORWARD, position, list)) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        const query asked = {make_child(self, 0, position, list->moves[i]),
                             {distance - 1, distance},
                             is_on_shortest};
        se_distance after = SE_NEVER;
        if (asked.position == NULL || !answer(self, asked, &after)) {
            return false;
        }
        if (after < distance) {
            *move = list->moves[i];
            return true;
        }
    }
    return false;
}
