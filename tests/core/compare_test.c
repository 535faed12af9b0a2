/* Named heuristics against exact distances, and plain A* and IDA* against searches written here. */
#include "core/compare/evaluator.h"
#include "core/compare/heuristics.h"
#include "tests/support/graph.h"

#include <stdlib.h>

static const char *const searches[] = {"astar", "idastar"};

static se_result compare(const se_game *game, const char *strategy, const char *heuristic,
                         double weight) {
    const se_search_options search = {
        .size = sizeof search, .heuristic.text = heuristic, .weight = weight};
    se_result result;
    se_solve(game, &(se_solve_options){.strategy.text = strategy, .reserved = &search}, &result);
    return result;
}

static const se_search_stats *stats_of(const se_result *result) {
    return required((void *)se_result_stats(result));
}

/* ---- Admissibility ---- */

/* Every position, and every move from it. Returns the sum of the estimates. */
static uint64_t check_heuristic(const se_game *game, const graph *all,
                                const se_heuristic *heuristic) {
    se_budget budget;
    se_evaluator evaluator;
    se_budget_begin(&budget, &game->engine->resources, 0, 0);
    required(se_evaluator_open(&evaluator, game, &budget, heuristic) ? &evaluator : NULL);
    se_move_list moves = {0};
    uint64_t sum = 0;
    size_t too_high = 0;
    size_t wrong_updates = 0;
    for (size_t i = 0; i < all->count; i++) {
        const node *at = all->nodes[i];
        se_memo memo;
        const se_distance value = se_evaluate(&evaluator, at->position, &memo);
        sum += value;
        too_high += value > at->to_goal;
        if (value == SE_NEVER || i % (1 + all->count / 1000) != 0) {
            continue;
        }
        required(se_list_moves(NULL, game, SE_FORWARD, at->position, &moves) ? &moves : NULL);
        for (size_t j = 0; j < moves.count; j++) {
            se_memo copy = memo;
            void *child = required(malloc(game->puzzle.position_size));
            se_make_move(game, SE_FORWARD, memcpy(child, at->position, game->puzzle.position_size),
                         moves.moves[j]);
            const se_distance updated =
                se_evaluate_child(&evaluator, at->position, moves.moves[j], child, &copy);
            wrong_updates += updated != se_evaluate(&evaluator, child, &copy);
            free(child);
        }
    }
    check_that(too_high == 0 && wrong_updates == 0, __FILE__, __LINE__,
               "%s is too high %zu times, and updated wrongly %zu", heuristic->name, too_high,
               wrong_updates);
    free(moves.moves);
    se_evaluator_close(&evaluator);
    se_budget_end(&budget);
    return sum;
}

/* `wanted` names the heuristics that must apply, each followed by a space. */
static void check_all_heuristics(const char *puzzle, const char *wanted) {
    se_game *written = new_game(shared_engine(), "%s", puzzle);
    const se_game *game = se_searched_game(written);
    const se_plugin *plugin = se_unwrapped_game(game)->plugin;
    graph all = build_graph(game);
    CHECK(all.nodes[0]->to_goal != SE_NEVER);
    char applied[SE_MESSAGE_SIZE] = "";
    const se_heuristic *offered = NULL;
    for (size_t i = 0; (offered = se_plugin_heuristic(plugin, i)) != NULL; i++) {
        se_error error;
        const se_heuristic *chosen =
            se_choose_heuristic(game, (se_text){.text = offered->name}, &error);
        if (chosen == NULL) {
            CHECK_CONTAINS(error.message, "; use ");
            continue;
        }
        const uint64_t sum = check_heuristic(game, &all, chosen);
        CHECK((sum == 0) == (strcmp(chosen->name, "none") == 0));
        stpcpy(stpcpy(applied + strlen(applied), chosen->name), " ");
    }
    CHECK_TEXT(applied, wanted);
    free_graph(&all);
    se_game_free(written);
}

#define COUNTING "manhattan misplaced linear-conflict "

static void fifteen_s_heuristics_are_admissible_or_refuse(void) {
    static const char *const cases[][2] = {
        {"start: 1234/567., goal: 1234/.567", COUNTING "walking-distance pdb bound none "},
        {"start: 12/34/56/7., goal: 12/3./54/76", COUNTING "walking-distance pdb bound none "},
        {"start: 123/45., goal: 1.2/453", COUNTING "walking-distance bound none "},
        {"start: 12/3., goal: 3./21", COUNTING "walking-distance bound none "},
        {"start: 1234., goal: 1.234", COUNTING "walking-distance bound none "},
        {"start: 1234567., goal: .1234567", COUNTING "bound none "},
        {"start: aab/bcd/aa., goal: dca/a.a/bab", COUNTING "bound none "},
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        char *puzzle = format_text("{puzzle: fifteen, %s, rules: {metric: %s}}", cases[i / 2][0],
                                   i % 2 == 0 ? "tile" : "line");
        check_all_heuristics(puzzle, cases[i / 2][1]);
        free(puzzle);
    }
}

static void the_engine_s_heuristics_are_admissible_or_refuse(void) {
    check_all_heuristics("{puzzle: sixteen, start: 312/456}", "bound pdb none ");
    check_all_heuristics("{puzzle: twiddle, start: 413/526}", "bound pdb none ");
    check_all_heuristics("{puzzle: tile-graph, start: ab./cd., goal: .dc/.ba}", "bound pdb none ");
    check_all_heuristics("{puzzle: coin-ends, start: xoxoxoxox}", "bound pdb none ");
    check_all_heuristics("{puzzle: blocks, start: aab/c../..., goal: .../.../.aa}",
                         "guide blocking none ");
    check_all_heuristics("{puzzle: updater, start: caebd, goal: abcde}", "half bound none ");
}

static void with_a_partial_goal_they_are_admissible_or_refuse(void) {
    check_all_heuristics("{puzzle: fifteen, start: '4321/567.', goal: '1234/???\?'}",
                         COUNTING "bound none ");
    check_all_heuristics(
        "{puzzle: fifteen, start: 'aab/bc.', goal: '?.a/b?\?', rules: {metric: line}}",
        COUNTING "bound none ");
    check_all_heuristics("{puzzle: sixteen, start: '615/423', goal: '123/??\?'}",
                         "bound pdb none ");
    check_all_heuristics("{puzzle: tile-graph, start: 'ab./cd.', goal: '??c/?.a'}",
                         "bound pdb none ");
    check_all_heuristics("{puzzle: updater, start: caebd, goal: 'abc?\?'}", "bound none ");
}

/* ---- Values ---- */

static se_distance estimate(const char *start, const char *heuristic) {
    se_game *game =
        new_game(shared_engine(), "{puzzle: fifteen, goal: blank-first, start: %s}", start);
    se_error error;
    se_budget budget;
    se_evaluator evaluator;
    se_memo memo;
    se_budget_begin(&budget, &game->engine->resources, 0, 0);
    CHECK(se_evaluator_open(&evaluator, game, &budget,
                            se_choose_heuristic(game, (se_text){.text = heuristic}, &error)));
    const se_distance value = se_evaluate(&evaluator, game->start, &memo);
    se_evaluator_close(&evaluator);
    se_budget_end(&budget);
    se_game_free(game);
    return value;
}

#define KORF_12 "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"

static void estimates_are_the_published_ones(void) {
    /* Korf (1985), numbers 1, 2, 12, 16 and 53: the last two have the least and the greatest. */
    CHECK_NUMBER(estimate("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", "manhattan"), 41);
    CHECK_NUMBER(estimate("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", "manhattan"), 43);
    CHECK_NUMBER(estimate(KORF_12, "manhattan"), 35);
    CHECK_NUMBER(estimate("1 3 2 5/10 9 15 6/8 14 13 11/12 4 7 0", "manhattan"), 24);
    CHECK_NUMBER(estimate("14 9 12 13/15 4 8 10/0 2 1 7/3 11 5 6", "manhattan"), 50);
    /* Russell and Norvig's board. */
    CHECK_NUMBER(estimate("7 2 4/5 0 6/8 3 1", "misplaced"), 8);
    CHECK_NUMBER(estimate("7 2 4/5 0 6/8 3 1", "manhattan"), 18);
}

static void estimates_follow_their_definitions(void) {
    /* Three reversed tiles are three pairs in conflict, but only two need to leave their row. */
    CHECK_NUMBER(estimate("0 2 1/5 4 3/6 7 8", "manhattan"), 6);
    CHECK_NUMBER(estimate("0 2 1/5 4 3/6 7 8", "linear-conflict"), 6 + 2 + 4);
    /* 3 and 6 change rows, for which the blank goes to the last row and back; 1 and 2 change
     * columns likewise. */
    CHECK_NUMBER(estimate("0 2 1/6 4 5/3 7 8", "walking-distance"), 4 + 4);
}

/* ---- Counts of nodes ---- */

enum { MOST_ITERATIONS = 64, NO_CELL = -1 };

/* Korf's IDA* for the goal blank-first. The cost is 2g + `twice_weight` h. */
typedef struct reference {
    int tiles[16];
    int width;
    int cells;
    int twice_weight;
    int bound;
    int next_bound;
    uint64_t expanded;
    uint64_t generated;
} reference;

static int manhattan(const reference *self) {
    int sum = 0;
    for (int cell = 0; cell < self->cells; cell++) {
        const int home = self->tiles[cell] != 0 ? self->tiles[cell] : cell;
        sum += abs(cell / self->width - home / self->width) +
               abs(cell % self->width - home % self->width);
    }
    return sum;
}

/* NOLINTNEXTLINE(misc-no-recursion): as the paper has it */
static bool descend(reference *self, int blank, int came_from, int g) {
    const int h = manhattan(self);
    const int f = 2 * g + self->twice_weight * h;
    if (f > self->bound) {
        self->next_bound = f < self->next_bound ? f : self->next_bound;
        return false;
    }
    if (h == 0) {
        return true;
    }
    self->expanded++;
    const int column = blank % self->width;
    const int beside[] = {blank + self->width, blank - self->width,
                          column + 1 < self->width ? blank + 1 : NO_CELL,
                          column > 0 ? blank - 1 : NO_CELL};
    bool is_found = false;
    for (int i = 0; i < 4 && !is_found; i++) {
        const int cell = beside[i];
        if (cell >= 0 && cell < self->cells && cell != came_from) {
            self->generated++;
            self->tiles[blank] = self->tiles[cell];
            self->tiles[cell] = 0;
            is_found = descend(self, cell, blank, g + 1);
            self->tiles[cell] = self->tiles[blank];
            self->tiles[blank] = 0;
        }
    }
    return is_found;
}

static void check_iterations(const char *start, int twice_weight) {
    se_game *game =
        new_game(shared_engine(), "{puzzle: fifteen, goal: blank-first, start: %s}", start);
    const se_puzzle *puzzle = se_game_puzzle(game);
    reference truth = {.width = (int)se_larger(puzzle->start.width, 1),
                       .cells = (int)se_cell_count(&puzzle->start),
                       .twice_weight = twice_weight};
    int blank = 0;
    for (int cell = 0; cell < truth.cells; cell++) {
        truth.tiles[cell] = (int)strtol(puzzle->labels[puzzle->start.cells[cell]], NULL, 10);
        blank = truth.tiles[cell] == 0 ? cell : blank;
    }
    se_result result = compare(game, "idastar", "manhattan", twice_weight / 2.0);
    const se_search_stats *stats = stats_of(&result);
    uint64_t generated = 0;
    bool is_found = false;
    truth.next_bound = twice_weight * manhattan(&truth);
    for (size_t i = 0; !is_found && CHECK(i < stats->iteration_count); i++) {
        truth.bound = truth.next_bound;
        truth.next_bound = INT32_MAX;
        truth.expanded = truth.generated = 0;
        is_found = descend(&truth, blank, NO_CELL, 0);
        generated += truth.generated;
        CHECK_NUMBER(2 * stats->iterations[i].bound, truth.bound);
        CHECK_NUMBER(stats->iterations[i].expanded, truth.expanded);
        CHECK_NUMBER(stats->iterations[i].generated, truth.generated);
        CHECK(stats->iterations[i].is_finished == !is_found);
    }
    CHECK_NUMBER(stats->generated, generated);
    CHECK_NUMBER(result.nodes, generated);
    se_result_clear(&result);
    se_game_free(game);
}

static void iterations_are_those_of_a_plain_ida(void) {
    for (int twice_weight = 2; twice_weight <= 4; twice_weight++) {
        check_iterations(KORF_12, twice_weight);
        check_iterations("7 2 4/5 0 6/8 3 1", twice_weight);
        check_iterations("7 6 5 4/3 2 1 0", twice_weight);
    }
}

/* With a consistent heuristic, A* expands each position whose g + h is below the optimum once, in
 * the iteration of that f. The puzzle is the way back, so its distances to the goal are the g. */
static void astar_expands_what_it_must(void) {
    se_game *back = new_game(shared_engine(), "{puzzle: fifteen, start: .12/345, goal: 345/.12}");
    se_game *game = new_game(shared_engine(), "{puzzle: fifteen, start: 345/.12, goal: .12/345}");
    graph all = build_graph(back);
    const se_puzzle *puzzle = se_game_puzzle(back);
    uint64_t by_f[MOST_ITERATIONS] = {0};
    for (size_t i = 0; i < all.count; i++) {
        reference board = {.width = 3, .cells = 6};
        se_label cells[6] = {0};
        se_cells_of(back, all.nodes[i]->position, se_start_frame(back), cells);
        for (int cell = 0; cell < board.cells; cell++) {
            board.tiles[cell] = (int)strtol(puzzle->labels[cells[cell]], NULL, 10);
        }
        by_f[all.nodes[i]->to_goal + (se_distance)manhattan(&board)]++;
    }
    se_result result = compare(game, "astar", "manhattan", 0);
    const se_search_stats *stats = stats_of(&result);
    CHECK(stats->iteration_count > 3 && result.optimal);
    for (size_t i = 0; i + 1 < stats->iteration_count; i++) {
        CHECK_NUMBER(stats->iterations[i].expanded, by_f[(size_t)stats->iterations[i].bound]);
    }
    CHECK_NUMBER(stats->iterations[stats->iteration_count - 1].bound, result.length);
    se_result_clear(&result);
    free_graph(&all);
    se_game_free(game);
    se_game_free(back);
}

/* ---- Answers ---- */

static void check_answer(const se_game *game, const char *search, const char *heuristic,
                         double weight, se_distance optimum) {
    se_result result = compare(game, search, heuristic, weight);
    if (result.status == SE_STATUS_ERROR) {
        CHECK_CONTAINS(result.reason.message, "does not apply");
    } else if (CHECK_NUMBER(result.status, SE_STATUS_SOLVED)) {
        CHECK(result.lower_bound <= optimum);
        CHECK((double)result.length <= weight * result.lower_bound);
        CHECK(result.optimal == (result.length == result.lower_bound));
        CHECK(stats_of(&result)->estimate <= result.lower_bound);
        CHECK(stats_of(&result)->peak_memory > 0);
    }
    se_result_clear(&result);
}

static void a_weight_keeps_its_guarantee(void) {
    static const double weights[] = {1, 1.001, 1.25, 2, 3.5};
    static const char *const puzzles[] = {
        "{puzzle: fifteen, start: 413/726/.58}",
        "{puzzle: fifteen, start: 45./123}",
        "{puzzle: fifteen, start: 1234/567., goal: 2.36/1574, rules: {metric: line}}",
        "{puzzle: fifteen, start: '45./123', goal: '12?/??\?'}",
        "{puzzle: sixteen, start: 615/423}",
        "{puzzle: sixteen, start: '615/423', goal: '123/??\?'}",
        "{puzzle: twiddle, start: 413/526}",
        "{puzzle: coin-ends, start: xoxoxoxox}",
        "{puzzle: tile-graph, start: ab./c.., goal: .ca/..b}",
        "{puzzle: blocks, start: aab/c../..., goal: .../.../.aa}",
        "{puzzle: updater, start: caebd, goal: abcde}"};
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++) {
        se_game *game = new_game(shared_engine(), "%s", puzzles[i]);
        graph all = build_graph(game);
        const se_heuristic *offered = NULL;
        for (size_t j = 0; (offered = se_plugin_heuristic(se_game_plugin(game), j)) != NULL; j++) {
            for (size_t k = 0; k < 2 * sizeof weights / sizeof *weights; k++) {
                describe_case("%s, %s, %s, %g", puzzles[i], searches[k % 2], offered->name,
                              weights[k / 2]);
                check_answer(game, searches[k % 2], offered->name, weights[k / 2],
                             all.nodes[0]->to_goal);
            }
        }
        free_graph(&all);
        se_game_free(game);
    }
}

static void a_limit_leaves_a_sound_bound_and_the_counts_so_far(void) {
    enum { LIMIT = 1 << 20 };
    se_game *game =
        new_game(shared_engine(), "{puzzle: fifteen, goal: blank-first, start: " KORF_12 "}");
    const se_search_options search = {
        .size = sizeof search, .heuristic.text = "misplaced", .weight = 1.5};
    se_result result;
    se_solve(game,
             &(se_solve_options){.strategy.text = "astar", .memory = LIMIT, .reserved = &search},
             &result);
    const se_search_stats *stats = stats_of(&result);
    CHECK_NUMBER(result.status, SE_STATUS_UNKNOWN);
    CHECK(result.lower_bound <= 45);
    CHECK(stats->peak_memory > LIMIT / 2 && stats->peak_memory <= LIMIT);
    CHECK(!stats->iterations[stats->iteration_count - 1].is_finished);
    se_result_clear(&result);
    se_game_free(game);
}

static void a_search_that_runs_dry_proves_there_is_no_solution(void) {
    se_game *game =
        new_game(shared_engine(), "{puzzle: mixer, start: a.b, goal: b.a, rules: {game: step}}");
    for (size_t i = 0; i < 2; i++) {
        se_result result = compare(game, searches[i], "none", 0);
        CHECK_NUMBER(result.status, SE_STATUS_UNSOLVABLE);
        CHECK_NUMBER(stats_of(&result)->iteration_count, 2);
        CHECK(stats_of(&result)->iterations[1].is_finished);
        se_result_clear(&result);
    }
    se_game_free(game);
}

static void options_are_checked_and_may_come_from_an_older_program(void) {
    se_game *game = new_game(shared_engine(), "{puzzle: fifteen, start: 413/726/.58}");
    se_result result = compare(game, NULL, NULL, 0.5);
    CHECK_CONTAINS(result.reason.message, "the weight cannot be 0.5");
    result = compare(game, NULL, NULL, 0);
    CHECK(result.optimal && se_result_stats(&result) == NULL);
    se_result_clear(&result);
    const se_search_options shorter = {
        .size = offsetof(se_search_options, weight), .heuristic.text = "none", .weight = 0.5};
    se_solve(game, &(se_solve_options){.reserved = &shorter}, &result);
    CHECK(result.optimal && stats_of(&result)->weight == 1);
    se_result_clear(&result);
    se_game_free(game);
}

const test tests[] = {TEST(fifteen_s_heuristics_are_admissible_or_refuse),
                      TEST(the_engine_s_heuristics_are_admissible_or_refuse),
                      TEST(with_a_partial_goal_they_are_admissible_or_refuse),
                      TEST(estimates_are_the_published_ones),
                      TEST(estimates_follow_their_definitions),
                      TEST(iterations_are_those_of_a_plain_ida),
                      TEST(astar_expands_what_it_must),
                      TEST(a_weight_keeps_its_guarantee),
                      TEST(a_limit_leaves_a_sound_bound_and_the_counts_so_far),
                      TEST(a_search_that_runs_dry_proves_there_is_no_solution),
                      TEST(options_are_checked_and_may_come_from_an_older_program),
                      {0}};
