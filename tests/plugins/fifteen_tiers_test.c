/* Each tier of the tuned search by itself, with each kernel. The engine would pick among them. */
#include "plugins/fifteen/optimal/ida.h"
#include "tests/support/boards.h"
#include "tests/support/host.h"
#include "tests/support/oracle.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_KEPT = 1024 };

static const double LONGEST_BUILD_SECONDS = 0.25;

/* Tables by name, kept for the length of a test. */
static struct kept {
    char name[SE_TABLE_NAME_SIZE];
    void *table;
} kept[MOST_KEPT];
static size_t kept_count;

static const void *table_for(const se_tuned_search *tuned, const se_table_spec *spec) {
    for (size_t i = 0; i < kept_count; i++) {
        if (strcmp(kept[i].name, spec->name) == 0) {
            return kept[i].table;
        }
    }
    test_host host = new_host();
    struct kept *added = required(kept_count < MOST_KEPT ? &kept[kept_count++] : NULL);
    memcpy(added->name, spec->name, sizeof added->name);
    added->table = required(calloc(1, spec->bytes));
    CHECK(tuned->build(spec, added->table, &host.host));
    return added->table;
}

static void forget_tables(void) {
    while (kept_count > 0) {
        free(kept[--kept_count].table);
    }
}

/* False if the tier is too costly for a test. */
static bool get_tables(const se_game *game, unsigned tier, const void **tables) {
    const se_tuned_search *tuned = se_game_plugin(game)->shortcuts->tuned;
    se_table_plan plan = {0};
    if (tier > 0) {
        tuned->plan(se_game_puzzle(game), tier, &plan);
    }
    for (size_t i = 0; i < plan.count; i++) {
        if (plan.tables[i].build_seconds > LONGEST_BUILD_SECONDS) {
            return false;
        }
    }
    for (size_t i = 0; i < plan.count; i++) {
        tables[i] = table_for(tuned, &plan.tables[i]);
    }
    return true;
}

static void *start_position(const se_game *game) {
    const se_puzzle *puzzle = se_game_puzzle(game);
    void *position = required(malloc(puzzle->position_size));
    se_game_plugin(game)->encode(puzzle, &puzzle->start, position);
    return position;
}

static bool reaches_goal(const se_game *game, const test_host *host) {
    const se_plugin *plugin = se_game_plugin(game);
    const se_puzzle *puzzle = se_game_puzzle(game);
    void *position = start_position(game);
    bool legal = true;
    for (size_t i = 0; legal && i < host->length; i++) {
        legal = plugin->check_move(puzzle, position, host->moves[i], &(se_message){0});
        if (legal) {
            plugin->move(puzzle, position, host->moves[i]);
        }
    }
    se_label cells[64];
    plugin->decode(puzzle, position, (se_frame){0, 0, puzzle->start.width, puzzle->start.height},
                   cells);
    free(position);
    return legal &&
           memcmp(cells, puzzle->goal.cells, se_cell_count(&puzzle->goal) * sizeof *cells) == 0;
}

/* IDA*, with the start as its one unit or, if `split`, a unit for each first move. */
static test_host run_ida(const se_game *game, const se_tuned_search *tuned, unsigned tier,
                         const void *const *tables, bool split) {
    const se_plugin *plugin = se_game_plugin(game);
    test_host host = new_host();
    se_move first_moves[32];
    se_move_list units = {first_moves, !split, sizeof first_moves / sizeof *first_moves};
    void *start = start_position(game);
    if (split) {
        plugin->list_moves(se_game_puzzle(game), start, &units);
    }
    se_distance threshold = plugin->bound(se_game_puzzle(game), start);
    threshold = threshold > split ? threshold : 1U + split;
    free(start);

    void *searcher = required(tuned->open(se_game_puzzle(game), tier, tables, &host.host));
    for (se_outcome outcome = SE_EXHAUSTED;
         outcome == SE_EXHAUSTED && CHECK(threshold < HOST_MOVES);) {
        se_unit_report report = {SE_NEVER, SE_NEVER};
        for (size_t i = 0; i < units.count && outcome == SE_EXHAUSTED; i++) {
            host.moves[0] = split ? first_moves[i] : 0;
            host.length = split;
            outcome =
                tuned->search(searcher, &(se_unit){&first_moves[i], split, threshold}, &report);
        }
        threshold = report.next_bound;
    }
    tuned->close(searcher);
    return host;
}

static void check_kernels(const se_game *game, const se_tuned_search *tuned, unsigned tier,
                          const void *const *tables, size_t length) {
    for (int split = 0; split < 2 && length > (size_t)split; split++) {
        const test_host chosen = run_ida(game, tuned, tier, tables, split);
        CHECK_NUMBER(chosen.length, length);
        CHECK(reaches_goal(game, &chosen));
        if (tier > 0) {
            setenv("SLIDENGINE_PLAIN", "1", true);
            const test_host plain = run_ida(game, tuned, tier, tables, split);
            unsetenv("SLIDENGINE_PLAIN");
            CHECK_NUMBER(plain.nodes, chosen.nodes);
            CHECK(memcmp(plain.moves, chosen.moves, sizeof plain.moves) == 0);
        }
    }
}

/* Returns the number of tiers tried. */
static unsigned check_tiers(const se_game *game, size_t length) {
    const se_tuned_search *tuned = se_game_plugin(game)->shortcuts->tuned;
    const unsigned tiers = tuned->count_rungs(se_game_puzzle(game));
    const void *tables[SE_MOST_TABLES];
    unsigned tier = 0;
    for (; tier < tiers && get_tables(game, tier, tables); tier++) {
        check_kernels(game, tuned, tier, tables, length);
    }
    return tier;
}

static void every_tier_agrees_with_exhaustive_search(void) {
    static const small_puzzle boards[] = {
        {.goal = "1234567.", .width = 4},  {.goal = "12.34567", .width = 2},
        {.goal = "12345678.", .width = 3}, {.goal = "123.45678", .width = 3},
        {.goal = "1238.4765", .width = 3}, {.goal = "abcab.def", .width = 3}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards * 2; i++) {
        small_puzzle puzzle = boards[i / 2];
        puzzle.line_metric = i % 2;
        oracle truth = oracle_new(puzzle);
        for (int round = 0; round < 12; round++) {
            const size_t index = oracle_pick(&truth);
            se_game *game = small_game(shared_engine(), puzzle, truth.positions[index]);
            CHECK(check_tiers(game, (size_t)truth.distances[index]) >= 5);
            se_game_free(game);
        }
        oracle_free(&truth);
    }
    forget_tables();
}

static void every_cheap_tier_agrees_with_bidirectional_bfs(void) {
    static const scramble recipes[] = {
        {4, 4, 30, 0, false},  {5, 3, 30, 0, false}, {2, 8, 30, 0, false}, {5, 4, 28, 0, false},
        {5, 5, 26, 0, false},  {4, 8, 26, 0, false}, {6, 6, 24, 0, false}, {18, 2, 24, 0, false},
        {4, 4, 24, 13, false}, {4, 4, 2, 0, false},  {4, 4, 12, 0, true},  {3, 5, 12, 0, true},
        {5, 4, 10, 0, true},   {4, 4, 1, 0, true},   {4, 4, 10, 13, true}};
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes * 3; i++) {
        char *yaml = scrambled_yaml(recipes[i / 3]);
        se_game *game = new_game(shared_engine(), "%s", yaml);
        se_result plain = solve_with(game, "two-ended");
        CHECK(check_tiers(game, plain.length) >= 2);
        se_result_clear(&plain);
        se_game_free(game);
        free(yaml);
    }
    forget_tables();
}

/* With the weakest tables, this board outgrows the fringe and needs nodes collected. */
static void a_search_goes_on_after_dropping_its_fringe(void) {
    se_game *game = new_game(shared_engine(), "{puzzle: fifteen, goal: blank-first, start: "
                                              "13 5 4 10/9 12 8 14/2 3 7 1/. 15 11 6}");
    const void *tables[SE_MOST_TABLES];
    if (CHECK(get_tables(game, 1, tables))) {
        const test_host host =
            run_ida(game, se_game_plugin(game)->shortcuts->tuned, 1, tables, false);
        CHECK_NUMBER(host.length, 55);
        CHECK(host.nodes > 300000 && reaches_goal(game, &host));
    }
    se_game_free(game);
    forget_tables();
}

/* `tables` is a loaded_tables. */
static void *open_move_search(const se_puzzle *puzzle, unsigned tier, const void *const *tables,
                              se_host *host) {
    catalogue chosen;
    make_catalogue(puzzle, tier, &chosen);
    return ida_move_table_open(puzzle, &chosen, tables[0], host);
}

static void check_move_tables(const se_game *game, unsigned tier, size_t length) {
    static const se_tuned_search move_search = {
        .open = open_move_search, .search = ida_move_table_search, .close = ida_move_table_close};
    test_host host = new_host();
    catalogue chosen;
    make_catalogue(se_game_puzzle(game), tier, &chosen);
    fsm_state *fsm = required(calloc(1, fsm_bytes(chosen.fsm)));
    loaded_tables loaded = {.fsm = fsm};
    CHECK(fsm_build(chosen.fsm, fsm, &host.host));
    for (unsigned i = 0; i < chosen.pattern_count; i++) {
        void *table = required(calloc(1, move_table_bytes(chosen.patterns[i].pdb.shape)));
        CHECK(move_table_build(&chosen.patterns[i].pdb, table, &host.host));
        loaded.tables[i] = table;
    }
    if (CHECK(chosen.partition_count == TILE_PARTITIONS && chosen.pattern_count <= 8)) {
        check_kernels(game, &move_search, tier, (const void *[]){&loaded}, length);
    }
    for (unsigned i = 0; i < chosen.pattern_count; i++) {
        free((void *)loaded.tables[i]);
    }
    free(fsm);
}

/* The boards that get move tables need gigabytes of them, so smaller boards are given them here. */
static void the_search_with_move_tables_agrees_with_the_others(void) {
    static const struct {
        scramble recipe;
        unsigned tier;
    } cases[] = {{{3, 3, 99, 0, false}, 3}, {{3, 4, 99, 0, false}, 2}, {{4, 3, 99, 9, false}, 2},
                 {{2, 6, 99, 0, false}, 1}, {{4, 4, 70, 0, false}, 2}, {{4, 4, 3, 0, false}, 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases * 5; i++) {
        char *yaml = scrambled_yaml(cases[i / 5].recipe);
        se_game *game = new_game(shared_engine(), "%s", yaml);
        se_result usual = solve_with(game, "optimal");
        check_move_tables(game, cases[i / 5].tier, usual.length);
        se_result_clear(&usual);
        se_game_free(game);
        free(yaml);
    }
}

const test tests[] = {TEST(every_tier_agrees_with_exhaustive_search),
                      LONG_TEST(every_cheap_tier_agrees_with_bidirectional_bfs),
                      TEST(a_search_goes_on_after_dropping_its_fringe),
                      TEST(the_search_with_move_tables_agrees_with_the_others),
                      {0}};
