/* A first solution from the rules alone, and its shortening. Time here is that of
 * tests/support/ticks.c. */
#include "core/search/novelty.h"
#include "core/search/satisficing.h"
#include "tests/support/boards.h"

#include <limits.h>
#include <stdlib.h>

/* Each has far too many positions for a proof. */
#define ROOMY                                                                                      \
    "{puzzle: blocks, start: '**a.bb..c/**a.dde.c/ff..g.ehh/.iiig.j../k..ll.jmm/k.n..oo.p/"        \
    "..nqq.r.p/ss.t..ruu/.v.t.ww.x', goal: '........./........./........./........./........./"    \
    "........./........./.......**/.......**'}"
#define TWO_COLOURS                                                                                \
    "{puzzle: fifteen, start: abbaab/baabba/ab.bab/bbaaab/ababba/aabbab,"                          \
    " goal: aaaaaa/aaaaaa/aaaaab/bbbbbb/bbbbbb/bbbbb.}"

static se_engine *engine_of(unsigned jobs) {
    return new_engine((se_engine_options){.jobs = jobs});
}

/* Its `fifteen` has only the rules. */
static se_engine *bare_engine(void) {
    static const se_shortcuts none = {.size = sizeof none};
    se_error error;
    se_engine *engine = engine_of(1);
    se_plugin *plugin = required((void *)se_engine_plugin(engine, "fifteen", &error));
    plugin->shortcuts = &none;
    plugin->bound = plugin->bound_from_start = NULL;
    plugin->solve = NULL;
    plugin->law = NULL;
    return engine;
}

static void a_roomy_board_gets_a_shorter_answer_for_more_time(void) {
    se_result hasty = solve_on(engine_of(1), ROOMY, (se_solve_options){.seconds = 0.25});
    se_result result = solve_on(engine_of(1), ROOMY, (se_solve_options){.seconds = 2});
    CHECK(hasty.status == SE_STATUS_SOLVED && result.status == SE_STATUS_SOLVED);
    CHECK(!result.optimal && result.length < hasty.length);
    CHECK(result.seconds > 1.8 && result.seconds < 2.2);
    se_result_clear(&hasty);
    se_result_clear(&result);
}

static void fast_ends_soon_after_its_first_answer(void) {
    se_result result = solve_on(engine_of(1), ROOMY, (se_solve_options){.strategy.text = "fast"});
    CHECK(result.status == SE_STATUS_SOLVED && !result.optimal && result.seconds < 1);
    se_result_clear(&result);
}

static void little_memory_is_enough(void) {
    se_result result =
        solve_on(engine_of(1), ROOMY, (se_solve_options){.seconds = 0.5, .memory = 4 << 20});
    CHECK_NUMBER(result.status, SE_STATUS_SOLVED);
    se_result_clear(&result);
}

static void misplaced_cells_serve_a_plugin_with_no_heuristic(void) {
    se_result result =
        solve_on(bare_engine(), TWO_COLOURS, (se_solve_options){.strategy.text = "fast"});
    CHECK(result.status == SE_STATUS_SOLVED && !result.optimal);
    se_result_clear(&result);
}

static void a_search_that_finds_nothing_proves_nothing(void) {
    se_result result =
        solve_on(bare_engine(), "{puzzle: fifteen, start: 2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 .}",
                 (se_solve_options){.seconds = 0.1});
    CHECK_NUMBER(result.status, SE_STATUS_UNKNOWN);
    CHECK_CONTAINS(result.reason.message, "time limit");
    se_result_clear(&result);
}

/* Both proofs outlast the first trial. On this clock the readings of one thread use up another's
 * time, so there is plenty. */
static void proofs_still_come_with_one_job_or_two(void) {
    static const char *const long_way =
        "{puzzle: blocks, start: 'a**b/a**b/cdde/cfge/h..i', goal: 'b..a/b..a/e..c/e**c/.**.',"
        " rules: {match: label, metric: step}}";
    static const char *const no_way =
        "{puzzle: blocks, start: abcde/fghi., goal: bacde/fghi., rules: {match: label}}";
    const se_solve_options plenty = {.seconds = 1e6};
    se_result best = solve_on(engine_of(1), long_way, (se_solve_options){.strategy.text = "bfs"});
    for (unsigned jobs = 1; jobs <= 2; jobs++) {
        se_result result = solve_on(engine_of(jobs), long_way, plenty);
        CHECK(result.optimal && result.seconds > 0.1);
        CHECK_NUMBER(result.length, best.length);
        se_result_clear(&result);
        result =
            solve_on(engine_of(jobs), no_way, (se_solve_options){.seconds = jobs == 1 ? 2 : 1e6});
        CHECK(result.status == SE_STATUS_UNSOLVABLE && result.seconds > 0.1);
        se_result_clear(&result);
    }
    se_result_clear(&best);
}

typedef struct bench {
    se_game *game;
    se_budget budget;
    se_problem problem;
    se_solution path;
} bench;

static void begin(bench *self, const char *yaml, const char *moves) {
    enum { MOST_WORDS = 16 };
    char *text = format_text("%s", moves);
    se_text words[MOST_WORDS] = {0};
    size_t count = 0;
    for (char *rest = text; rest != NULL;) {
        words[count++].text = strsep(&rest, " ");
    }
    se_result played;
    self->game = new_game(shared_engine(), "%s", yaml);
    se_budget_begin(&self->budget, &self->game->engine->resources, 0, 0);
    self->problem = (se_problem){.game = self->game, .budget = &self->budget};
    self->path = (se_solution){.budget = &self->budget};
    se_replay(self->game, words, count, &played);
    free(text);
    CHECK_NUMBER(played.status, SE_STATUS_SOLVED);
    for (size_t i = 0; i < played.length; i++) {
        CHECK(se_solution_add(&self->path, played.moves[i]));
    }
    se_result_clear(&played);
}

static void end_with(bench *self, size_t length) {
    se_result played;
    se_replay_moves(self->game, self->path.moves, self->path.length, 1e9, &played);
    CHECK_NUMBER(played.status, SE_STATUS_SOLVED);
    CHECK_NUMBER(played.length, length);
    se_result_clear(&played);
    se_solution_clear(&self->path);
    CHECK_NUMBER(atomic_load(&self->budget.memory_used), 0);
    se_budget_end(&self->budget);
    se_game_free(self->game);
}

/* `b` is never in the way, and `a` gets out of it in two moves where one would do. */
static void needless_moves_are_dropped(void) {
    bench self;
    begin(&self, "{puzzle: blocks, start: '*a./#.#/#.#/b..', goal: '..*/#.#/#.#/...'}",
          "b:R a:D b:R a:D *:RR");
    CHECK(se_eliminate_moves(&self.problem, &self.path));
    end_with(&self, 2);
}

/* The hero goes round `a`. The shortcut moves `a`, which the path never does. */
static void a_shortcut_must_lie_in_the_neighbourhood(void) {
    static const struct {
        se_neighbourhood near;
        size_t length;
    } cases[] = {{{0, 0}, 8}, {{1000, 0}, 8}, {{1000, UINT_MAX}, 5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bench self;
        begin(&self,
              "{puzzle: blocks, start: '##.##/*.a../.###./.....', goal: '##.##/....*/.###./.....',"
              " rules: {metric: step}}",
              "*:D *:D *:R *:R *:R *:R *:U *:U");
        CHECK(se_search_neighbourhood(&self.problem, &self.path, cases[i].near, &(se_random){1}));
        end_with(&self, cases[i].length);
    }
}

static unsigned novelty_of(se_novelty_table *table, uint64_t group, uint64_t one, uint64_t other) {
    return se_judge_novelty(table, group, (se_atoms){0}, (se_atoms){(uint64_t[]){one, other}, 2});
}

static void novelty_counts_atoms_and_then_pairs_within_a_group(void) {
    se_budget budget;
    se_novelty_table table;
    se_budget_begin(&budget, &shared_engine()->resources, 0, 0);
    CHECK(se_novelty_init(&table, &budget, 1000, 0));
    CHECK_NUMBER(novelty_of(&table, 0, 1, 2), 1);
    CHECK_NUMBER(novelty_of(&table, 0, 3, 4), 1);
    CHECK_NUMBER(novelty_of(&table, 0, 1, 4), 2);
    CHECK_NUMBER(novelty_of(&table, 0, 1, 4), SE_NOT_NOVEL);
    CHECK_NUMBER(novelty_of(&table, 1, 1, 4), 1);
    se_novelty_clear(&table, &budget);
    se_budget_end(&budget);
}

const test tests[] = {TEST(a_roomy_board_gets_a_shorter_answer_for_more_time),
                      TEST(fast_ends_soon_after_its_first_answer),
                      TEST(little_memory_is_enough),
                      TEST(misplaced_cells_serve_a_plugin_with_no_heuristic),
                      TEST(a_search_that_finds_nothing_proves_nothing),
                      LONG_TEST(proofs_still_come_with_one_job_or_two),
                      TEST(needless_moves_are_dropped),
                      TEST(a_shortcut_must_lie_in_the_neighbourhood),
                      TEST(novelty_counts_atoms_and_then_pairs_within_a_group),
                      {0}};
