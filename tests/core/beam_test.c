/* The generic beam search, which picks positions by their hashes and then stores them by those. */
#include "core/search/satisficing.h"
#include "core/space/visited.h"
#include "tests/support/boards.h"

/* A fair table, three quarters full, has runs of a few hundred slots at most. */
enum { WIDTH = 512, LONGEST_FAIR_RUN = 1000, ENOUGH_POSITIONS = 40000 };

static size_t longest_run;
static size_t most_positions;

/* The linker's --wrap gives these their names, and sends the search's calls here. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __real_se_visited_clear(se_visited *set);
void __wrap_se_visited_clear(se_visited *set);
void __wrap_se_visited_clear(se_visited *set) {
    for (size_t slot = 0, run = 0; slot < (size_t)1 << set->slot_bits; slot++) {
        run = set->slots[slot] != 0 ? run + 1 : 0;
        longest_run = run > longest_run ? run : longest_run;
    }
    most_positions = set->count > most_positions ? set->count : most_positions;
    __real_se_visited_clear(set);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* The heuristic of this puzzle is weak, so most choices are ties. */
static void kept_positions_do_not_cluster_in_the_hash_table(void) {
    se_game *game = new_game(shared_engine(), HARD_TILE_GRAPH);
    se_budget budget;
    se_search_result result = se_empty_result(&budget);
    size_t width = WIDTH;
    se_budget_begin(&budget, &game->engine->resources, 0, 0);
    CHECK_NUMBER(se_search_beam(&(se_problem){.game = game, .budget = &budget}, &result, &width),
                 SE_FOUND);
    CHECK(most_positions > ENOUGH_POSITIONS);
    CHECK(longest_run < LONGEST_FAIR_RUN);
    se_solution_clear(&result.solution);
    se_budget_end(&budget);
    se_game_free(game);
}

const test tests[] = {TEST(kept_positions_do_not_cluster_in_the_hash_table), {0}};
