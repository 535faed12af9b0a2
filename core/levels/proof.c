#include "core/levels/proof.h"

#include "core/base/error.h"
#include "core/levels/canonical.h"
#include "core/levels/difficulty.h"

/* Without its spare pieces, a layout has more positions than it had in the search. */
enum { MOST_PROVED = 8 * SE_MOST_MAPPED };

/* The work of setting up a game, and of searching one position. */
enum { GAME_WORK = 512, POSITION_WORK = 2 };

static se_proof_end end_of(se_mapping mapping) {
    static const se_proof_end ends[] = {[SE_MAPPED] = SE_PROVED,
                                        [SE_PASSED_OVER] = SE_NOT_WANTED,
                                        [SE_MAPPING_AT_LIMIT] = SE_PROOF_AT_LIMIT};
    return ends[mapping];
}

/* ---- Breadth-first search, limited by counts alone ---- */

typedef struct search {
    se_distance farthest; /* the depth at which it ends; with SE_NEVER, goals do not end it */
    se_distance length;   /* of the shortest solution, or SE_NEVER if that is longer */
    uint64_t count;
} search;

static bool has_goal(const se_expander *expander) {
    size_t child = 0;
    while (child < expander->count && !expander->children[child].is_goal) {
        child++;
    }
    return child < expander->count;
}

static se_mapping grow(search *self, se_expander *expander, se_visited *set) {
    const size_t most = (size_t)MOST_PROVED * SE_BYTES_PER_MAPPED / (set->visit_size + 64);
    se_index next = 0;
    for (se_distance depth = 0; depth < self->farthest && next < set->count; depth++) {
        for (const se_index end = set->count; next < end;) {
            if (!se_expand_some(expander, SE_FORWARD, set, &next, end) ||
                !se_visited_merge(set, se_children(expander), depth + 1)) {
                return SE_MAPPING_AT_LIMIT;
            }
            if (self->farthest != SE_NEVER && has_goal(expander)) {
                self->length = depth + 1;
                return SE_MAPPED;
            }
            if (set->count > most) {
                return SE_PASSED_OVER;
            }
        }
    }
    return SE_MAPPED;
}

static se_mapping search_game(search *self, const se_game *game, se_budget *budget) {
    self->length = se_is_goal(game, game->start) ? 0 : SE_NEVER;
    if (self->length == 0 && self->farthest != SE_NEVER) {
        return SE_MAPPED;
    }
    se_expander expander;
    se_visited set = {.budget = budget};
    const se_mapping outcome = se_expander_init(&expander, game, budget, false) &&
                                       se_start_set(&expander, &set, SE_FORWARD)
                                   ? grow(self, &expander, &set)
                                   : SE_MAPPING_AT_LIMIT;
    self->count = set.count;
    se_visited_clear(&set);
    se_expander_clear(&expander);
    return outcome;
}

se_mapping se_count_reach(const se_game *game, se_budget *budget, uint64_t *count) {
    search whole = {.farthest = SE_NEVER};
    const se_mapping outcome = search_game(&whole, game, budget);
    *count = outcome == SE_MAPPED ? whole.count : 0;
    return outcome;
}

/* ---- The start ---- */

/* Draws any of the layout's positions of that length. */
static se_proof_end choose_start(se_level_proof *proof, se_label *layout, se_distance length) {
    se_layout_map map = se_plain_map(SE_MOST_MAPPED);
    const se_mapping outcome = se_map_layout(proof->mapper, layout, &map);
    proof->work += se_mapping_work(proof->mapper, &map);
    if (outcome == SE_MAPPED) {
        se_draw_mapped(proof->mapper, se_pick_position(&map, length, proof->random), layout);
    }
    return end_of(outcome);
}

/* Removes the piece if that leaves the length as it is. */
static se_mapping remove_if_spare(se_level_proof *proof, se_label *layout, uint32_t cell,
                                  se_distance length, bool *is_removed) {
    const se_piece_set *pieces = proof->mapper->pieces;
    se_label fewer[SE_MOST_LAYOUT_CELLS];
    se_error refusal;
    memcpy(fewer, layout, pieces->layout_size);
    se_remove_piece(pieces, fewer, cell);
    se_game *game = se_layout_game(pieces, fewer, &refusal);
    search bounded = {.farthest = length, .length = SE_NEVER};
    const se_mapping outcome =
        game != NULL ? search_game(&bounded, game, proof->mapper->budget) : SE_MAPPED;
    se_game_free(game);
    proof->work += GAME_WORK + POSITION_WORK * bounded.count;
    if (bounded.length == length) {
        memcpy(layout, fewer, pieces->layout_size);
        *is_removed = true;
    }
    return outcome;
}

/* Under some rules, removing one piece makes another spare that was needed before. */
static se_proof_end remove_spare_pieces(se_level_proof *proof, se_label *layout,
                                        se_distance length) {
    uint32_t cells[SE_MOST_LAYOUT_CELLS];
    se_mapping outcome = SE_MAPPED;
    for (bool is_removed = true; is_removed;) {
        is_removed = false;
        for (uint32_t left = se_list_free_pieces(proof->mapper->pieces, layout, cells);
             left > 0 && outcome == SE_MAPPED; left--) {
            uint32_t *drawn = &cells[se_random_below(proof->random, left)];
            outcome = remove_if_spare(proof, layout, *drawn, length, &is_removed);
            *drawn = cells[left - 1];
        }
    }
    return end_of(outcome);
}

/* ---- What it can reach ---- */

static se_distance radius_of(const se_distance_map *map) {
    return se_distance_map_distance(map, map->solvable[map->solvable_count - 1]);
}

/* Where moves can be undone, the positions that reach each other have the same farthest ones. */
static bool read_least_form(se_canonizer *forms, se_distance_map *map, se_found_level *level) {
    level->form = UINT64_MAX;
    for (size_t i = map->solvable_count;
         i-- > 0 && se_distance_map_distance(map, map->solvable[i]) == radius_of(map);) {
        uint64_t form = 0;
        if (!se_canonical_form(forms, se_distance_map_position(map, map->solvable[i]), &form)) {
            return false;
        }
        level->form = form < level->form ? form : level->form;
    }
    return true;
}

/* Only a solvable position can be another level. */
static bool read_all_forms(se_canonizer *forms, se_distance_map *map, se_found_level *level) {
    level->reach = calloc(map->solvable_count, sizeof *level->reach);
    bool going = level->reach != NULL && se_canonical_form(forms, forms->game->start, &level->form);
    for (size_t i = 0; going && i < map->solvable_count; i++) {
        going = se_canonical_form(forms, se_distance_map_position(map, map->solvable[i]),
                                  &level->reach[level->reach_count++]);
    }
    if (going) {
        qsort(level->reach, level->reach_count, sizeof *level->reach, se_compare_forms);
    }
    return going;
}

static se_proof_end finish(se_level_proof *proof, const se_game *game, se_distance_map *map) {
    se_found_level *level = &proof->level;
    se_budget *budget = proof->mapper->budget;
    se_canonizer forms;
    level->facts = (se_level){.method = "anneal",
                              .length = se_distance_map_distance(map, 0),
                              .positions = map->set.count};
    const bool has_forms = se_canonizer_init(&forms, game, budget) &&
                           (game->puzzle.traits & SE_REVERSIBLE ? read_least_form : read_all_forms)(
                               &forms, map, level);
    se_canonizer_clear(&forms);
    if (!has_forms) {
        return SE_PROOF_AT_LIMIT;
    }
    if (!se_takes_level(proof->set, level)) {
        return SE_NOT_WANTED;
    }
    const se_status status = se_measure_difficulty(game, budget, &level->facts, &proof->error);
    if (status != SE_STATUS_VALID) {
        return status == SE_STATUS_ERROR ? SE_PROOF_FAILED : SE_PROOF_AT_LIMIT;
    }
    level->description = se_describe(game);
    return level->description != NULL ? SE_PROVED : SE_PROOF_AT_LIMIT;
}

/* If the hardest are wanted and the layout reaches a longer start, it sets the layout and the
 * length to that one instead. */
static se_proof_end prove_start(se_level_proof *proof, se_label *layout, se_distance *length) {
    const se_piece_set *pieces = proof->mapper->pieces;
    se_relabel_layout(pieces, layout);
    se_game *game = se_layout_game(pieces, layout, &proof->error);
    if (game == NULL) {
        return SE_NOT_WANTED;
    }
    se_distance_map map;
    se_proof_end end = end_of(se_map_game(&map, game, proof->mapper->budget, MOST_PROVED));
    proof->work += GAME_WORK + (uint64_t)POSITION_WORK * map.set.count;
    if (end == SE_PROVED && se_distance_map_distance(&map, 0) != *length) {
        se_blame_plugin(game, &proof->error, "a layout does not take the %u moves of its map",
                        *length);
        end = SE_PROOF_FAILED;
    } else if (end == SE_PROVED && proof->set->order.is_hardest && radius_of(&map) > *length) {
        se_label before[SE_MOST_LAYOUT_CELLS];
        *length = radius_of(&map);
        se_draw_layout(pieces, memcpy(before, layout, pieces->layout_size), game,
                       se_distance_map_position(&map, map.solvable[map.solvable_count - 1]),
                       layout);
    } else if (end == SE_PROVED) {
        end = finish(proof, game, &map);
    }
    se_distance_map_clear(&map);
    se_game_free(game);
    return end;
}

se_proof_end se_prove_level(se_level_proof *proof, const se_label *layout, se_distance length) {
    se_label start[SE_MOST_LAYOUT_CELLS];
    memcpy(start, layout, proof->mapper->pieces->layout_size);
    se_proof_end end = choose_start(proof, start, length);
    while (end == SE_PROVED && proof->level.description == NULL) {
        if (!proof->set->order.allows_spare_pieces) {
            end = remove_spare_pieces(proof, start, length);
        }
        end = end == SE_PROVED ? prove_start(proof, start, &length) : end;
    }
    if (end != SE_PROVED) {
        se_found_level_clear(&proof->level);
    }
    return end;
}
