/* Answers without proof: auto, fast, continuing and shortening a log, and generating. Time here is
 * that of tests/support/ticks.c. */
#include "core/base/machine.h"
#include "core/game/game.h"
#include "tests/support/boards.h"
#include "tests/support/generated.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 4096, WALKS = 6, WALK_LENGTH = 7 };

typedef struct script {
    size_t count;
    se_text words[MOST_WORDS];
    char texts[MOST_WORDS][SE_WORD_SIZE];
} script;

/* Small enough to solve from anywhere. Some have like pieces, some no edge, some dead ends. */
static const char *const small_puzzles[] = {
    "{puzzle: fifteen, start: 413/726/.58}",
    "{puzzle: fifteen, start: 413/726/.58, rules: {metric: line}}",
    "{puzzle: coin-ends, start: xoxoxoxox}",
    "{puzzle: twiddle, start: 456/123}",
    "{puzzle: coin-gap, start: ABABA, goal: AAABB, rules: {anywhere: true, margin: 4}}",
    "{puzzle: coin-gap, start: BABABA, goal: AAABBB, rules: {margin: 2}}",
    "{puzzle: hop, start: .1234, goal: .4321}",
    "{puzzle: blocks, start: '**a/**b/c../d.e', goal: '.../.../.**/.**'}",
    ("{puzzle: coin-lattice, start: o.o.o./.o.o.o, goal: o.o../.o.o./..o.o,"
     " rules: {lattice: triangular}}"),
    ("{puzzle: coin-lattice, start: o.o.o./.o.o.o, goal: .o.o./o...o/.o.o.,"
     " rules: {lattice: triangular, anywhere: true}}")};

static void add_words(script *log, const char *words) {
    for (size_t length = 0; *words != '\0'; words += length + 1) {
        length = strcspn(words, " ");
        (void)required(log->count < MOST_WORDS ? log : NULL);
        (void)snprintf(log->texts[log->count], SE_WORD_SIZE, "%.*s", (int)length, words);
        log->words[log->count] = (se_text){.text = log->texts[log->count]};
        log->count++;
    }
}

static script *walk_at_random(const se_game *game, size_t steps) {
    const se_plugin *plugin = se_game_plugin(game);
    const se_puzzle *puzzle = se_game_puzzle(game);
    script *log = required(calloc(1, sizeof *log));
    void *position = required(calloc(1, puzzle->position_size));
    if (plugin->encode != NULL) {
        plugin->encode(puzzle, &puzzle->start, position);
    } else {
        memcpy(position, puzzle->start.cells, puzzle->position_size);
    }
    for (se_move moves[MOST_WORDS]; log->count < steps; log->count++) {
        se_move_list list = {moves, 0, MOST_WORDS};
        plugin->list_moves(puzzle, position, &list);
        if (list.count == 0) {
            break;
        }
        const se_move move = moves[random_below((uint32_t)list.count)];
        char *word = log->texts[log->count];
        (void)snprintf(word, SE_WORD_SIZE, "%u>%u", se_step_from(move) + 1, se_step_to(move) + 1);
        if (plugin->write_move != NULL) {
            plugin->write_move(puzzle, position, move, word);
        }
        log->words[log->count].text = word;
        plugin->move(puzzle, position, move);
    }
    free(position);
    return log;
}

static void check_detour(const se_game *game, size_t optimum, size_t steps) {
    script *log = walk_at_random(game, steps);
    se_result whole;
    se_continue(game, log->words, log->count, NULL, &whole);
    if (CHECK_NUMBER(whole.status, SE_STATUS_SOLVED)) {
        CHECK(whole.sequel.optimal && whole.sequel.first_move == log->count);
        CHECK_NUMBER(whole.length, log->count + whole.sequel.lower_bound);
        CHECK(whole.lower_bound <= optimum && whole.optimal == (whole.length == whole.lower_bound));
        CHECK(steps > 0 || (whole.optimal && whole.length == optimum));

        se_result shorter;
        log->count = 0;
        add_words(log, whole.words);
        se_shorten(game, log->words, log->count, NULL, &shorter);
        CHECK(shorter.optimal && shorter.shortened_from == whole.length);
        CHECK_NUMBER(shorter.length, optimum);
        se_result_clear(&shorter);
    }
    se_result_clear(&whole);
    free(log);
}

static void a_detour_is_continued_and_then_shortened(void) {
    for (size_t i = 0; i < sizeof small_puzzles / sizeof *small_puzzles; i++) {
        se_game *game = new_game(shared_engine(), "%s", small_puzzles[i]);
        se_result best = solve_with(game, "optimal");
        for (size_t walk = 0; CHECK(best.optimal) && walk < WALKS; walk++) {
            check_detour(game, best.length, walk * WALK_LENGTH / 2);
        }
        se_result_clear(&best);
        se_game_free(game);
    }
}

static void a_dead_end_in_a_log_is_not_called_unsolvable(void) {
    se_game *game =
        new_game(shared_engine(), "{puzzle: coin-lattice, start: oo./o../..o, goal: .o./oo./..o}");
    se_result result;
    se_continue(game, &(se_text){.text = "r3c3>r2c2"}, 1, NULL, &result);
    CHECK_NUMBER(result.status, SE_STATUS_INCOMPLETE);
    CHECK_CONTAINS(result.reason.message, "no way leads on");
    se_result_clear(&result);
    se_game_free(game);
}

static void the_law_still_gives_unsolvable_after_irreversible_moves(void) {
    se_game *game = new_game(shared_engine(), "{puzzle: coin-ends, start: abcde, goal: bacde}");
    se_result result;
    se_continue(game, &(se_text){.text = "1>>"}, 1, NULL, &result);
    CHECK_NUMBER(result.status, SE_STATUS_UNSOLVABLE);
    se_result_clear(&result);
    se_game_free(game);
}

/* The hero steps on to the gate, which `a` must go round. The first goal hides the gate too. */
static void check_hidden_gate(se_engine *engine) {
    static const char *const goals[] = {".../.*a/.../...", ".../..a/.../..."};
    for (size_t i = 0; i < sizeof goals / sizeof *goals; i++) {
        se_game *game = new_game(engine,
                                 "{puzzle: blocks, start: '#*#/a-./.#./...', goal: '%s',"
                                 " rules: {metric: step}}",
                                 goals[i]);
        se_result result;
        se_continue(game, &(se_text){.text = "*:D"}, 1, NULL, &result);
        CHECK(result.status == SE_STATUS_SOLVED && result.sequel.optimal);
        CHECK_NUMBER(result.length, 1 + 6);

        se_grading grading;
        se_grade(game, &result, NULL, &grading);
        CHECK(grading.has_all_wastes);
        CHECK_NUMBER(grading.waste_count, i);
        se_grading_clear(&grading);

        se_error error;
        se_game *drawn = required(se_game_after(game, &result, 1, &error));
        const se_puzzle *puzzle = se_game_puzzle(drawn);
        CHECK_TEXT(puzzle->labels[puzzle->goal.cells[4]], i == 0 ? "*" : "-");
        se_game_free(drawn);
        se_result_clear(&result);
        se_game_free(game);
    }
}

/* A plugin may declare its gate by `floor_mark`, in its look, or both. */
static void a_hidden_gate_still_admits_only_the_hero(void) {
    se_error error;
    se_engine *engine = new_engine((se_engine_options){0});
    se_plugin *blocks = required((void *)se_engine_plugin(engine, "blocks", &error));
    const se_plugin whole = *blocks;
    check_hidden_gate(engine);
    blocks->floor_mark = NULL;
    check_hidden_gate(engine);
    *blocks = whole;
    blocks->describe = NULL;
    check_hidden_gate(engine);
    se_engine_free(engine);
}

/* Each position has half a million moves, far too many to try for each move of the answer. */
static void a_long_row_with_margins_is_continued(void) {
    enum { PAIRS = 120, COINS = 2 * PAIRS };
    char mixed[COINS + 1] = {0};
    char sorted[COINS + 1] = {0};
    for (size_t i = 0; i < COINS; i++) {
        mixed[i] = "BA"[i % 2];
        sorted[i] = "AB"[i / PAIRS];
    }
    se_game *game = new_game(shared_engine(),
                             "{puzzle: coin-gap, start: ..%s, goal: %s.., rules: {margin: 1000}}",
                             mixed, sorted);
    se_result result;
    se_continue(game, NULL, 0, &(se_solve_options){.strategy.text = "fast"}, &result);
    CHECK(result.optimal);
    CHECK_NUMBER(result.length, PAIRS);
    se_result_clear(&result);
    se_game_free(game);
}

/* With one thread, the ticks fall the same way in every run. */
static se_engine *lone_engine(void) {
    return new_engine((se_engine_options){.jobs = 1});
}

static se_result solve_alone(const char *yaml, se_solve_options options) {
    return solve_on(lone_engine(), yaml, options);
}

static void check_solved_at_limit(const se_result *result, double seconds) {
    CHECK(result->status == SE_STATUS_SOLVED && !result->optimal);
    CHECK(result->seconds > 0.9 * seconds && result->seconds < 1.1 * seconds);
}

/* No proof is in reach here, so every gain comes from the loops and the windows. */
static void windows_shorten_a_long_solution(void) {
    char *yaml = scrambled_yaml((scramble){7, 7, 3000, 0, false});
    se_engine *engine = lone_engine();
    se_game *game = new_game(engine, "%s", yaml);
    se_result by_hand = solve_with(game, "perelman");
    script *log = required(calloc(1, sizeof *log));
    se_result result;
    add_words(log, by_hand.words);
    se_shorten(game, log->words, log->count, &(se_solve_options){.seconds = 0.5}, &result);
    check_solved_at_limit(&result, 0.5);
    CHECK(result.length < by_hand.length && result.lower_bound < result.length);
    se_result_clear(&result);
    se_result_clear(&by_hand);
    se_game_free(game);
    se_engine_free(engine);
    free(log);
    free(yaml);
}

static void auto_answers_what_it_cannot_prove(void) {
    se_result result = solve_alone(HARD_5X5, (se_solve_options){.seconds = 0.5});
    check_solved_at_limit(&result, 0.5);
    CHECK(result.length >= 113 && result.lower_bound > 70 && result.lower_bound <= 113);
    se_result_clear(&result);
}

static const se_shortcuts *timed_shortcuts;
static double approximating_seconds;

static se_outcome approximate_timed(const se_puzzle *puzzle, uint32_t effort, se_host *host) {
    const double started = se_now();
    const se_outcome outcome = timed_shortcuts->approximate(puzzle, effort, host);
    approximating_seconds += se_now() - started;
    return outcome;
}

static void a_proof_that_stays_far_off_leaves_the_time_to_approximations(void) {
    se_engine *engine = lone_engine();
    se_game *game = new_game(engine, HARD_5X5);
    se_plugin timed = *game->plugin;
    se_shortcuts shortcuts = *timed.shortcuts;
    timed_shortcuts = timed.shortcuts;
    shortcuts.approximate = approximate_timed;
    timed.shortcuts = &shortcuts;
    game->plugin = &timed;
    se_result result;
    se_solve(game, &(se_solve_options){.seconds = 1}, &result);
    CHECK(approximating_seconds > 0.55);
    se_result_clear(&result);
    se_game_free(game);
    se_engine_free(engine);
}

/* Pebble motion's answer is several times too long, and the proof needs a third of the limit. */
static void a_rough_first_answer_leaves_the_proof_its_time(void) {
    se_result result =
        solve_alone("{puzzle: tile-graph, start: 5 14 1 10/6 3 8 7/12 13 11 4/9 15 . 2,"
                    " goal: 1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 .}",
                    (se_solve_options){.seconds = 0.5});
    CHECK(result.optimal);
    CHECK_NUMBER(result.length, 45);
    se_result_clear(&result);
}

/* The plugin's own method spends more than this limit on a board of this size. */
static void fast_answers_within_a_short_limit(void) {
    char *yaml = scrambled_yaml((scramble){3, 33, 50000, 0, true});
    se_result result =
        solve_alone(yaml, (se_solve_options){.strategy.text = "fast", .seconds = 0.2});
    check_solved_at_limit(&result, 0.2);
    se_result_clear(&result);
    free(yaml);
}

/* This is too large to prove at a glance, and the plugin's own methods are taken away. */
static void a_beam_serves_a_plugin_with_only_a_heuristic(void) {
    se_engine *engine = new_engine((se_engine_options){.jobs = 1});
    se_game *game = new_game(engine, HARD_TILE_GRAPH);
    se_plugin bare = *game->plugin;
    bare.solve = NULL;
    bare.shortcuts = &(se_shortcuts){.size = sizeof(se_shortcuts)};
    game->plugin = &bare;
    se_result result = solve_with(game, "fast");
    se_game_free(game);
    CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
    CHECK(result.lower_bound <= result.length && result.lower_bound > 50);
    se_result_clear(&result);
    se_engine_free(engine);
}

static void an_interrupt_keeps_the_solution_so_far(void) {
    se_engine *engine = new_engine((se_engine_options){0});
    se_game *game = new_game(engine, "{puzzle: fifteen, start: 12/.3}");
    se_result result;
    se_engine_interrupt(engine);
    se_shorten(game, &(se_text){.text = "LRL"}, 1, NULL, &result);
    CHECK(result.status == SE_STATUS_SOLVED && result.length == 3 && !result.optimal);
    se_result_clear(&result);
    result = solve_with(game, "auto");
    CHECK_NUMBER(result.status, SE_STATUS_UNKNOWN);
    CHECK_TEXT(result.reason.message, "it was interrupted");
    se_result_clear(&result);
    se_game_free(game);
    se_engine_free(engine);
}

/* Each of these tries several methods, which must share the time. */
static void generating_keeps_to_its_time(void) {
    static const struct {
        const char *model;
        se_distance length;
    } cases[] = {
        {"{puzzle: coin-lattice, rules: {lattice: triangular, motion: slide, anywhere: true},"
         " start: ...o.../..o.o../.o.o.o./o.o.o.o, goal: o.o.o.o/.o.o.o./..o.o../...o...}",
         30},
        {"{puzzle: coin-ends, start: xoxoxoxoxoxoxoxoxoxoxoxoxo}", 40},
        {"{puzzle: twiddle, start: 1 2 3 4/5 6 7 8/9 10 12 11}", 40}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (unsigned quarters = 1; quarters <= 4; quarters *= 2) {
            const double seconds = quarters / 4.0;
            const se_order order = {.count = 1,
                                    .has_length = true,
                                    .shortest = cases[i].length,
                                    .longest = cases[i].length,
                                    .seconds = seconds};
            generated got = gather(new_game(shared_engine(), "%s", cases[i].model), order, false);
            CHECK_NUMBER(got.result.status, SE_STATUS_UNKNOWN);
            check_that(got.result.seconds < 1.1 * seconds, __FILE__, __LINE__, "%g s for %g",
                       got.result.seconds, seconds);
            clear_generated(&got);
        }
    }
}

const test tests[] = {LONG_TEST(generating_keeps_to_its_time),
                      TEST(a_detour_is_continued_and_then_shortened),
                      TEST(a_dead_end_in_a_log_is_not_called_unsolvable),
                      TEST(the_law_still_gives_unsolvable_after_irreversible_moves),
                      TEST(a_hidden_gate_still_admits_only_the_hero),
                      TEST(a_long_row_with_margins_is_continued),
                      TEST(windows_shorten_a_long_solution),
                      TEST(auto_answers_what_it_cannot_prove),
                      TEST(a_rough_first_answer_leaves_the_proof_its_time),
                      TEST(a_proof_that_stays_far_off_leaves_the_time_to_approximations),
                      TEST(fast_answers_within_a_short_limit),
                      TEST(a_beam_serves_a_plugin_with_only_a_heuristic),
                      TEST(an_interrupt_keeps_the_solution_so_far),
                      {0}};
