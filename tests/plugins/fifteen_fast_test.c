/* fifteen's `fast` and `approximate`. */
#include "tests/support/boards.h"
#include "tests/support/oracle.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64, GARBAGE = 0xA5 };

/* A host that plays the moves as they come, and can refuse memory or stop the work. */
typedef struct replaying_host {
    se_host host;
    size_t largest_block; /* that it grants; 0 for any */
    unsigned refused;     /* the number, from 1, of one request that it refuses */
    unsigned last_poll;   /* the number, from 1, of the poll from which it says to stop */
    bool backwards;       /* the order in which it runs tasks */

    const se_game *game;
    void *position;
    unsigned requests;
    unsigned polls;
    unsigned shared_runs;
    int blocks;
    uint64_t nodes;
    uint64_t length;
    uint64_t digest;
    bool saw_illegal;
    se_outcome outcome;
} replaying_host;

static bool keep_going(se_host *host, uint64_t nodes) {
    replaying_host *self = (replaying_host *)host;
    self->nodes += nodes;
    return ++self->polls < self->last_poll || self->last_poll == 0;
}

static void *allocate(se_host *host, size_t bytes) {
    replaying_host *self = (replaying_host *)host;
    void *memory = NULL;
    if (++self->requests == self->refused ||
        (self->largest_block > 0 && bytes > self->largest_block) ||
        posix_memalign(&memory, ALIGNMENT, bytes) != 0) {
        return NULL;
    }
    self->blocks++;
    return memset(memory, GARBAGE, bytes);
}

static void release(se_host *host, void *memory) {
    ((replaying_host *)host)->blocks -= memory != NULL;
    free(memory);
}

static bool emit(se_host *host, se_move move) {
    replaying_host *self = (replaying_host *)host;
    const se_plugin *plugin = se_game_plugin(self->game);
    static se_message ignored;
    if (!plugin->check_move(se_game_puzzle(self->game), self->position, move, &ignored)) {
        self->saw_illegal = true;
        return false;
    }
    plugin->move(se_game_puzzle(self->game), self->position, move);
    self->digest = self->digest * 1000003 + move;
    self->length++;
    return true;
}

static bool parallel(se_host *host, size_t count, void (*task)(void *context, size_t index),
                     void *context) {
    replaying_host *self = (replaying_host *)host;
    self->shared_runs++;
    for (size_t i = 0; i < count; i++) {
        task(context, self->backwards ? count - 1 - i : i);
    }
    return true;
}

/* Checks that the moves are legal, that a solution reaches the goal, and that nothing leaks. */
static replaying_host approximate_under(replaying_host self, const se_game *game, uint32_t effort) {
    const se_plugin *plugin = se_game_plugin(game);
    const se_puzzle *puzzle = se_game_puzzle(game);
    self.host = (se_host){.size = sizeof(se_host),
                          .keep_going = keep_going,
                          .allocate = allocate,
                          .release = release,
                          .emit = emit,
                          .parallel = parallel};
    self.game = game;
    self.position = required(malloc(puzzle->position_size));
    plugin->encode(puzzle, &puzzle->start, self.position);
    self.outcome = plugin->shortcuts->approximate(puzzle, effort, &self.host);
    CHECK(!self.saw_illegal);
    CHECK_NUMBER(self.blocks, 0);
    if (self.outcome == SE_FOUND) {
        void *goal = required(malloc(puzzle->position_size));
        plugin->encode(puzzle, &puzzle->goal, goal);
        CHECK(memcmp(self.position, goal, puzzle->position_size) == 0);
        free(goal);
    }
    free(self.position);
    self.position = NULL;
    return self;
}

static uint64_t length_at(const se_game *game, uint32_t effort) {
    const replaying_host run = approximate_under((replaying_host){0}, game, effort);
    CHECK_NUMBER(run.outcome, SE_FOUND);
    return run.length;
}

static unsigned longer_side(scramble recipe) {
    return recipe.width > recipe.height ? recipe.width : recipe.height;
}

/* Without `steps`, it walks for long enough to mix the board well. */
static se_game *scrambled_game(scramble recipe) {
    if (recipe.steps == 0) {
        recipe.steps = 4 * recipe.width * recipe.height * longer_side(recipe) * longer_side(recipe);
    }
    char *yaml = scrambled_yaml(recipe);
    se_game *game = new_game(shared_engine(), "%s", yaml);
    free(yaml);
    return game;
}

static void small_boards_are_solved_from_every_position(void) {
    static const small_puzzle boards[] = {
        {.goal = "12.34", .width = 5},    {.goal = "1.23", .width = 1},
        {.goal = ".123", .width = 2},     {.goal = "aa.b", .width = 2},
        {.goal = "12345.", .width = 3},   {.goal = "12.345", .width = 2},
        {.goal = "ab.caabc", .width = 4}, {.goal = "1.2345", .width = 3, .line_metric = true}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        oracle truth = oracle_new(boards[i]);
        for (size_t at = 0; at < truth.count; at++) {
            if (truth.distances[at] == UNREACHABLE) {
                continue;
            }
            se_game *game = small_game(shared_engine(), boards[i], truth.positions[at]);
            CHECK(length_at(game, 0) >= (uint64_t)truth.distances[at]);
            /* The beam is wide enough here to hold every board. */
            if (se_all_differ(se_game_puzzle(game)) && !boards[i].line_metric) {
                CHECK_NUMBER(length_at(game, 1), truth.distances[at]);
            }
            se_game_free(game);
        }
        oracle_free(&truth);
    }
}

static void any_shape_goal_labels_and_metric_are_solved(void) {
    for (unsigned round = 0; round < 400; round++) {
        const scramble recipe = {.width = 2 + random_below(round % 7 == 0 ? 20 : 7),
                                 .height = 2 + random_below(round % 11 == 0 ? 20 : 7),
                                 .steps = 1 + random_below(round % 2 == 0 ? 60 : 9000),
                                 .labels = round % 3 == 0 ? 2 + random_below(6) : 0,
                                 .line_metric = round % 5 == 0};
        se_game *game = scrambled_game(recipe);
        length_at(game, 0);
        if (round % 13 == 0) {
            length_at(game, 1);
        }
        se_game_free(game);
    }
}

static void fast_keeps_its_bounds(void) {
    static const unsigned sizes[][2] = {{3, 3},  {4, 4},  {2, 8},   {5, 3},  {6, 6},
                                        {50, 2}, {3, 33}, {10, 10}, {30, 30}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const scramble recipe = {.width = sizes[i][0], .height = sizes[i][1]};
        const unsigned cells = recipe.width * recipe.height;
        se_game *game = scrambled_game(recipe);
        se_result result = solve_with(game, "fast");
        CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
        /* Beyond 100 cells the promise is 2.6, but only a working sweep comes under 1.6. */
        CHECK(result.length <= 16 * longer_side(recipe) * cells / 10);
        se_result_clear(&result);
        se_game_free(game);
    }
}

static void a_short_scramble_of_a_large_board_is_undone(void) {
    se_game *game = scrambled_game((scramble){.width = 40, .height = 30, .steps = 3});
    CHECK_NUMBER(length_at(game, 0), 3);
    se_game_free(game);
}

static void like_tiles_go_to_the_nearest_homes(void) {
    se_game *game = new_game(shared_engine(), "{puzzle: fifteen, start: aaaa/aaa./aaaa/aaaa,"
                                              " goal: aaaa/aaaa/aaa./aaaa}");
    CHECK_NUMBER(length_at(game, 1), 1);
    se_game_free(game);
}

/* Number 1 of Korf and Felner (2002), whose shortest solution has 95 moves. */
static se_game *hard_game(void) {
    return new_game(shared_engine(),
                    "{puzzle: fifteen, goal: blank-first, start: 14 5 9 2 18/8 23 19 12 17/"
                    "15 0 10 20 4/6 11 21 1 7/24 3 16 22 13}");
}

static void more_effort_gives_more_nodes_and_fewer_moves_in_any_task_order(void) {
    se_game *game = hard_game();
    const replaying_host narrow = approximate_under((replaying_host){0}, game, 15);
    const replaying_host wide = approximate_under((replaying_host){0}, game, 150);
    const replaying_host reordered =
        approximate_under((replaying_host){.backwards = true}, game, 150);
    CHECK(wide.nodes > 7 * narrow.nodes && wide.nodes < 12 * narrow.nodes);
    CHECK(wide.length <= 101 && wide.length <= narrow.length);
    CHECK(narrow.length < length_at(game, 0));
    CHECK(wide.shared_runs > 0);
    CHECK_NUMBER(reordered.digest, wide.digest);
    se_game_free(game);
}

static void short_memory_narrows_the_search(void) {
    se_game *game = hard_game();
    const replaying_host narrowed =
        approximate_under((replaying_host){.largest_block = 500000}, game, 100000);
    CHECK_NUMBER(narrowed.outcome, SE_FOUND);
    CHECK(narrowed.length <= 115);
    CHECK_NUMBER(approximate_under((replaying_host){.largest_block = 1000}, game, 100).outcome,
                 SE_FOUND);
    se_game_free(game);
}

static void any_refusal_or_stop_is_survived(void) {
    se_game *game = scrambled_game((scramble){.width = 3, .height = 18, .labels = 30});
    const replaying_host whole = approximate_under((replaying_host){0}, game, 1);
    for (unsigned request = 1; request <= whole.requests; request++) {
        /* Only the homes and the router are needed. */
        CHECK_NUMBER(approximate_under((replaying_host){.refused = request}, game, 1).outcome,
                     request <= 2 ? SE_STOPPED : SE_FOUND);
    }
    for (unsigned poll = 1; poll <= whole.polls; poll += 1 + poll / 4) {
        CHECK_NUMBER(approximate_under((replaying_host){.last_poll = poll}, game, 1).outcome,
                     SE_STOPPED);
    }
    se_game_free(game);
}

static void a_stop_in_the_inverse_search_keeps_the_first_solution(void) {
    se_game *game = hard_game();
    const replaying_host whole = approximate_under((replaying_host){0}, game, 30);
    const replaying_host early = {.last_poll = whole.polls / 4};
    const replaying_host late = {.last_poll = whole.polls * 3 / 4};
    CHECK_NUMBER(approximate_under(early, game, 30).outcome, SE_STOPPED);
    const replaying_host kept = approximate_under(late, game, 30);
    CHECK_NUMBER(kept.outcome, SE_FOUND);
    CHECK_NUMBER(kept.polls, late.last_poll);
    se_game_free(game);
}

const test tests[] = {TEST(small_boards_are_solved_from_every_position),
                      TEST(any_shape_goal_labels_and_metric_are_solved),
                      LONG_TEST(fast_keeps_its_bounds),
                      TEST(a_short_scramble_of_a_large_board_is_undone),
                      TEST(like_tiles_go_to_the_nearest_homes),
                      TEST(more_effort_gives_more_nodes_and_fewer_moves_in_any_task_order),
                      TEST(short_memory_narrows_the_search),
                      TEST(any_refusal_or_stop_is_survived),
                      TEST(a_stop_in_the_inverse_search_keeps_the_first_solution),
                      {0}};
