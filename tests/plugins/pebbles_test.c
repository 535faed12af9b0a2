/* Pebble motion, the solver of tile-graph. */
#include "tests/support/host.h"
#include "tests/support/random_puzzles.h"

/* A host that checks each move and makes it. */
typedef struct player {
    test_host base;
    const se_game *game;
    se_label *position;
    size_t length;
    size_t allocations; /* that will still be granted */
    size_t blocks;      /* not yet released */
} player;

static bool play(se_host *host, se_move move) {
    player *self = (player *)host;
    const se_plugin *plugin = se_game_plugin(self->game);
    const se_puzzle *puzzle = se_game_puzzle(self->game);
    if (!CHECK(plugin->check_move(puzzle, self->position, move, &(se_message){0}))) {
        return false;
    }
    plugin->move(puzzle, self->position, move);
    self->length++;
    return true;
}

static void *allocate(se_host *host, size_t bytes) {
    player *self = (player *)host;
    if (self->allocations == 0) {
        return NULL;
    }
    self->allocations--;
    self->blocks++;
    return required(malloc(bytes));
}

static void release(se_host *host, void *memory) {
    ((player *)host)->blocks -= memory != NULL;
    free(memory);
}

enum { BY_SOLVE = -1 };

/* The length of a solution by `approximate` or BY_SOLVE, or SE_NEVER. */
static size_t solve_within(const se_game *game, int effort, size_t allocations) {
    const se_plugin *plugin = se_game_plugin(game);
    const se_puzzle *puzzle = se_game_puzzle(game);
    player self = {new_host(), game, required(malloc(puzzle->position_size)), 0, allocations, 0};
    se_host *host = &self.base.host;
    host->emit = play;
    host->allocate = allocate;
    host->release = release;
    memcpy(self.position, puzzle->start.cells, puzzle->position_size);
    const se_outcome outcome = effort == BY_SOLVE
                                   ? plugin->solve(puzzle, host, &(se_message){0})
                                   : plugin->shortcuts->approximate(puzzle, (uint32_t)effort, host);
    if (outcome == SE_FOUND) {
        CHECK(memcmp(self.position, puzzle->goal.cells, puzzle->position_size) == 0);
    } else {
        CHECK_NUMBER(outcome, self.allocations == 0 ? SE_STOPPED : SE_DECLINED);
    }
    CHECK_NUMBER(self.blocks, 0);
    free(self.position);
    return outcome == SE_FOUND ? self.length : SE_NEVER;
}

static size_t solve(const se_game *game, int effort) {
    return solve_within(game, effort, SIZE_MAX);
}

static bool is_ruled_out(const se_game *game) {
    return se_game_plugin(game)->law(se_game_puzzle(game), &(se_message){0}) == SE_UNSOLVABLE;
}

/* A tree, mostly of long corridors, with `extra` more edges. */
static se_game *random_graph(const char *tiles, uint32_t extra) {
    char *start = format_text("%s", tiles);
    char *goal = format_text("%s", tiles);
    const uint32_t cells = (uint32_t)strlen(tiles);
    char edges[256] = "";
    for (uint32_t cell = 1; cell < cells + extra; cell++) {
        const uint32_t a = cell < cells ? cell : 1 + random_below(cells - 1);
        const uint32_t b = cell < cells && random_below(3) > 0 ? a - 1 : random_below(a);
        (void)sprintf(edges + strlen(edges), " %u-%u", a + 1, b + 1);
    }
    shuffle_text(start);
    shuffle_text(goal);
    se_game *game = new_game(shared_engine(),
                             "{puzzle: tile-graph, rules: {edges: %s}, start: '%s', goal: '%s'}",
                             edges, start, goal);
    free(start);
    free(goal);
    return game;
}

static void two_blanks_solve_all_that_search_solves(void) {
    static const char *const tiles[] = {"abc..",    "abcd..",      "abcde..",     "abcde...",
                                        "aabbc..",  "aabbcc...",   "aaaabbb..",   "abcd.....",
                                        "ab......", "aaaabbc....", "aaaaaaabc..."};
    size_t counts[2] = {0};
    for (uint32_t trial = 0; trial < 750; trial++) {
        se_game *game = random_graph(tiles[trial % (sizeof tiles / sizeof *tiles)], trial % 3);
        if (!is_ruled_out(game)) {
            se_result truth = solve_with(game, "two-ended");
            const bool is_solved = solve(game, BY_SOLVE) != SE_NEVER;
            CHECK_NUMBER(truth.status, is_solved ? SE_STATUS_SOLVED : SE_STATUS_UNSOLVABLE);
            counts[is_solved]++;
            se_result_clear(&truth);
        }
        se_game_free(game);
    }
    CHECK(counts[false] > 25 && counts[true] > 250);
}

static void one_blank_gives_a_solution_or_declines(void) {
    static const char *const tiles[] = {"abcd.", "aabbc.", "abcdef.", "aaabbbc."};
    size_t solved = 0;
    for (uint32_t trial = 0; trial < 600; trial++) {
        se_game *game = random_graph(tiles[trial % 4], trial % 7);
        solved += !is_ruled_out(game) && solve(game, BY_SOLVE) != SE_NEVER;
        se_game_free(game);
    }
    CHECK(solved > 100);
}

/* `kinds` of tile, shuffled among the cells that `walls`, if any, does not mark with '#'. */
static char *random_board(uint32_t side, uint32_t blanks, uint32_t kinds, const char *walls) {
    uint32_t *tiles = required(calloc(side * side, sizeof *tiles));
    char *text = required(calloc(side * side, 8));
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        if (walls == NULL || walls[cell] != '#') {
            const uint32_t other = random_below(count + 1);
            tiles[count] = tiles[other];
            tiles[other] = count < blanks ? 0 : 1 + (count - blanks) % kinds;
            count++;
        }
    }
    char *end = text;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        end = stpcpy(end, cell > 0 && cell % side == 0 ? "/" : " ");
        if (walls != NULL && walls[cell] == '#') {
            end = stpcpy(end, "#");
        } else {
            count--;
            end += tiles[count] == 0 ? sprintf(end, ".") : sprintf(end, "%u", tiles[count]);
        }
    }
    free(tiles);
    return text;
}

static se_game *random_grid(uint32_t side, uint32_t blanks, uint32_t kinds, const char *walls,
                            bool wraps) {
    char *start = random_board(side, blanks, kinds, walls);
    char *goal = random_board(side, blanks, kinds, walls);
    se_game *game = new_game(shared_engine(),
                             "{puzzle: tile-graph, rules: {wrap: %s}, start: '%s', goal: '%s'}",
                             wraps ? "true" : "false", start, goal);
    free(start);
    free(goal);
    return game;
}

static void grids_are_solved_with_any_blanks_walls_and_labels(void) {
    static const char *const walls[] = {NULL, "      #  # ##      #     ",
                                        "           ###           "};
    static const uint32_t blanks[] = {1, 1, 2, 3, 12};
    static const uint32_t kinds[] = {25, 18, 3};
    for (uint32_t i = 0; i < 3 * 5 * 3 * 2; i++) {
        se_game *game = random_grid(5, blanks[i % 5], kinds[i / 5 % 3], walls[i / 15 % 3], i >= 45);
        CHECK(is_ruled_out(game) || solve(game, BY_SOLVE) != SE_NEVER);
        se_game_free(game);
    }
}

static void a_ring_turns_to_the_right_one_of_like_tiles(void) {
    se_game *game = new_game(shared_engine(), "{puzzle: tile-graph, rules: {wrap: true},"
                                              " start: 'aab.a.c..', goal: '..ba.caa.'}");
    CHECK(solve(game, BY_SOLVE) != SE_NEVER);
    se_game_free(game);
}

static void a_roomy_board_comes_near_its_lower_bound(void) {
    se_game *game = random_grid(16, 128, 128, NULL, false);
    const se_puzzle *puzzle = se_game_puzzle(game);
    const size_t bound = se_game_plugin(game)->bound(puzzle, puzzle->start.cells);
    const size_t length = solve(game, BY_SOLVE);
    CHECK(length <= bound + bound / 20);
    CHECK(length < solve(game, 10));
    CHECK(solve(game, 10) < solve(game, 0));
    se_game_free(game);
}

static void any_allocation_may_be_refused(void) {
    se_game *game = random_grid(3, 2, 7, NULL, false);
    size_t allocations = 0;
    while (allocations < 100000 && solve_within(game, 1, allocations) == SE_NEVER) {
        allocations++;
    }
    CHECK(allocations > 0 && allocations < 100000);
    se_game_free(game);
}

const test tests[] = {LONG_TEST(two_blanks_solve_all_that_search_solves),
                      TEST(one_blank_gives_a_solution_or_declines),
                      TEST(grids_are_solved_with_any_blanks_walls_and_labels),
                      TEST(a_ring_turns_to_the_right_one_of_like_tiles),
                      TEST(a_roomy_board_comes_near_its_lower_bound),
                      TEST(any_allocation_may_be_refused),
                      {0}};
