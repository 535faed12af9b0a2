/* A search that is stopped or killed goes on from its checkpoint, and repeats no saved work. */
#include "core/search/ida/workers.h"
#include "tests/support/boards.h"
#include "tests/support/files.h"
#include "tests/support/spy.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_UNITS = 1 << 15, MOST_DEPTH = 24, MOST_RUNS = 200, MICROSECONDS_APART = 5000 };

typedef struct finished_unit {
    se_distance bound;
    se_distance depth;
    se_move path[MOST_DEPTH];
} finished_unit;

/* It outlives the processes that are killed. */
typedef struct unit_log {
    finished_unit units[MOST_UNITS];
    atomic_size_t count;
    size_t saved; /* so many are sure to be in the checkpoint */
    atomic_size_t repeats;
    size_t length; /* of a solution that was proved shortest */
} unit_log;

static unit_log *history;
static se_engine *running;
static atomic_long until_save;
static atomic_long until_end;
static _Thread_local bool is_in_subunit; /* which is saved only with the rest of its unit */

/* The linker's --wrap gives these their names, and sends the search's calls here. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(se_search_subunit) __real_se_search_subunit, __wrap_se_search_subunit;
se_outcome __wrap_se_search_subunit(const se_workers *workers, se_worker *own, se_distance depth,
                                    se_distance bound, se_subunit subunit) {
    is_in_subunit = subunit.count > 1;
    return __real_se_search_subunit(workers, own, depth, bound, subunit);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void note_unit(const se_unit *unit) {
    if (is_in_subunit) {
        return;
    }
    finished_unit *entry = &history->units[atomic_fetch_add(&history->count, 1) % MOST_UNITS];
    *entry = (finished_unit){.bound = unit->bound, .depth = unit->depth};
    for (se_distance i = 0; i < unit->depth && i < MOST_DEPTH; i++) {
        entry->path[i] = unit->path[i];
    }
}

/* A part of a saved unit is a repeat too, and so is an earlier iteration. */
static void look_for_repeat(const se_unit *unit) {
    for (size_t i = 0; i < history->saved; i++) {
        const finished_unit *old = &history->units[i];
        const se_distance depth = old->depth < unit->depth ? old->depth : unit->depth;
        history->repeats +=
            unit->bound < old->bound ||
            (unit->bound == old->bound &&
             (depth == 0 || !memcmp(old->path, unit->path, depth * sizeof(se_move))));
    }
}

/* So that most iterations have many units, however the runs happen to fall. */
static void hasten_split(const se_unit *unit, se_host *host) {
    if (unit->depth == 0) {
        (void)host->keep_going(host, 100000);
    }
}

static bool save_or_die(const se_unit *unit, se_host *host) {
    hasten_split(unit, host);
    look_for_repeat(unit);
    if (--until_save == 0) {
        usleep(2 * MICROSECONDS_APART);
        (void)host->keep_going(host, 0);
        history->saved = history->count;
    }
    return --until_end > 0 || raise(SIGKILL) != 0;
}

static bool interrupt_in_time(const se_unit *unit, se_host *host) {
    hasten_split(unit, host);
    look_for_repeat(unit);
    if (--until_end == 0) {
        se_engine_interrupt(running);
    }
    return true;
}

static se_result run_once(const char *file, se_engine_options options, spy watcher) {
    char *path = format_text("%s/%s", scratch_folder(), file);
    se_result result;
    running = new_engine(options);
    spy_on(running, SPY_ON_COORDINATOR, watcher);
    se_game *game = new_game(running, SPY_PUZZLE);
    se_solve(
        game,
        &(se_solve_options){.checkpoint = path, .checkpoint_seconds = MICROSECONDS_APART / 1e6},
        &result);
    history->length = result.optimal ? result.length : 0;
    se_game_free(game);
    se_engine_free(running);
    free(path);
    return result;
}

static void open_unit_log(void) {
    history =
        mmap(NULL, sizeof *history, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    required(history == MAP_FAILED ? NULL : history);
}

static void close_unit_log(int stops) {
    CHECK_NUMBER(history->length, SPY_LENGTH);
    CHECK_NUMBER(history->repeats, 0);
    CHECK(stops >= 5 && history->saved > 500 && history->count < MOST_UNITS);
    munmap(history, sizeof *history);
}

static void a_killed_search_repeats_nothing_that_was_saved(void) {
    int kills = 0;
    open_unit_log();
    for (int status = -1; status != 0 && kills < MOST_RUNS; kills += status != 0) {
        history->count = history->saved;
        until_save = 1 + random_below(kills == 0 ? 3 : 400);
        until_end = until_save + random_below(40);
        const pid_t child = fork();
        if (child == 0) {
            (void)run_once("killed", (se_engine_options){.jobs = 1, .memory = SPY_MEMORY},
                           (spy){.begins = save_or_die, .exhausts = note_unit});
            _exit(0);
        }
        CHECK(waitpid(child, &status, 0) == child &&
              (status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)));
    }
    close_unit_log(kills);
    CHECK(read_file("killed.lock", NULL) == NULL && read_file("killed.part", NULL) == NULL);
}

static void a_stopped_search_loses_no_unit_whatever_the_threads_and_tables(void) {
    int stops = 0;
    open_unit_log();
    for (se_distance bound = 0; history->length == 0 && stops < MOST_RUNS;
         stops += !history->length) {
        const se_engine_options options = {.jobs = 1 + random_below(3),
                                           .memory = SPY_MEMORY - random_below(3) * (1U << 20)};
        history->saved = history->count;
        until_end = 1 + random_below(stops == 0 ? 3 : 400);
        se_result result =
            run_once("stopped", options, (spy){.begins = interrupt_in_time, .exhausts = note_unit});
        CHECK(result.status == SE_STATUS_UNKNOWN || result.optimal);
        CHECK(result.lower_bound >= bound && result.lower_bound <= SPY_LENGTH);
        bound = result.lower_bound;
        se_result_clear(&result);
    }
    close_unit_log(stops);
}

/* The start stands for a unit that would take years. */
static bool never_finish_the_start(const se_unit *unit, se_host *host) {
    for (int polls = 0; unit->depth == 0 && polls < 1000 && host->keep_going(host, 1000000);) {
        polls++;
    }
    return unit->depth > 0;
}

static void an_iteration_that_outgrows_its_units_is_split_at_once(void) {
    se_engine *engine = new_engine((se_engine_options){.jobs = 1, .memory = SPY_MEMORY});
    spy_on(engine, SPY_ON_COORDINATOR, (spy){.begins = never_finish_the_start});
    se_game *game = new_game(engine, "{puzzle: fifteen, start: 867/254/3.1}");
    se_result result = solve_with(game, "idastar");
    CHECK(result.optimal && result.length == 31);
    se_result_clear(&result);
    se_game_free(game);
    se_engine_free(engine);
}

static atomic_uint highest_bound;

/* Every iteration seems to take so many nodes that it buys a beam which holds every position. */
static bool inflate_iterations(const se_unit *unit, se_host *host) {
    const bool is_first = unit->bound > highest_bound;
    highest_bound = unit->bound;
    return !is_first || host->keep_going(host, 700000000);
}

static void a_short_enough_approximation_spares_the_last_iteration(void) {
    se_engine *engine = new_engine((se_engine_options){.jobs = 1, .memory = SPY_MEMORY});
    spy_on(engine, SPY_ON_COORDINATOR, (spy){.begins = inflate_iterations});
    se_game *game = new_game(engine, "{puzzle: fifteen, start: 867/254/3.1}");
    se_result result = solve_with(game, "optimal");
    CHECK(result.optimal && result.length == 31 && highest_bound < 31);
    se_result_clear(&result);
    se_game_free(game);
    se_engine_free(engine);
}

static bool is_split;

static bool interrupt_once_split(const se_unit *unit, se_host *host) {
    enum { LATEST_BOUND = 103 };
    (void)host;
    is_split = unit->depth > 0;
    if (is_split || unit->bound >= LATEST_BOUND) {
        se_engine_interrupt(running);
    }
    return true;
}

/* In the first two sizes, the searcher takes nearly all that is free. The last, with the tables
 * that they have cached, has no room for the units that are due. */
static void a_search_is_split_in_scarce_memory(void) {
    static const size_t megabytes[] = {20, 6, 2};
    for (size_t i = 0; i < sizeof megabytes / sizeof *megabytes; i++) {
        running = new_engine((se_engine_options){.jobs = 1, .memory = megabytes[i] << 20});
        spy_on(running, SPY_ON_COORDINATOR, (spy){.begins = interrupt_once_split});
        se_game *game = new_game(running, HARD_5X5);
        describe_case("%zu MB", megabytes[i]);
        se_result result = solve_with(game, "optimal");
        CHECK(is_split);
        se_result_clear(&result);
        se_game_free(game);
        se_engine_free(running);
    }
}

const test tests[] = {TEST(a_killed_search_repeats_nothing_that_was_saved),
                      TEST(a_stopped_search_loses_no_unit_whatever_the_threads_and_tables),
                      TEST(an_iteration_that_outgrows_its_units_is_split_at_once),
                      TEST(a_short_enough_approximation_spares_the_last_iteration),
                      LONG_TEST(a_search_is_split_in_scarce_memory),
                      {0}};
