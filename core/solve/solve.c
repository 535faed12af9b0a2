/* Choosing a strategy, and running it. */
#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/search/search.h"
#include "core/solve/compare.h"
#include "core/solve/methods.h"

#include <math.h>

/* A plan of several methods, or just one. */
typedef struct choice {
    const char *name;
    void (*plan)(se_attempt *attempt);
    se_method method;
    se_place place; /* where the user named it */
} choice;

/* The engine's own strategies, the default first. */
static const choice choices[] = {{"auto", .plan = se_solve_auto},
                                 {"fast", .plan = se_solve_fast},
                                 {"optimal", .method.search = se_search_optimal},
                                 {"bfs", .method.search = se_search_bfs},
                                 {"two-ended", .method.search = se_search_bidirectional},
                                 {"astar", .method.search = se_search_astar},
                                 {"idastar", .method.search = se_search_ida}};

enum { CHOICES = sizeof choices / sizeof *choices };

static bool choose(const se_plugin *plugin, se_text name, choice *chosen, se_error *error) {
    choice all[CHOICES + SE_MOST_STRATEGIES];
    const char *names[CHOICES + SE_MOST_STRATEGIES + 1] = {NULL};
    size_t count = 0;
    for (; count < CHOICES; count++) {
        all[count] = choices[count];
        names[count] = choices[count].name;
    }
    for (const se_strategy *own = plugin->strategies; own != NULL && own->name != NULL; own++) {
        const int namesake = se_find_name(names, own->name);
        const size_t slot = namesake < 0 ? count++ : (size_t)namesake;
        all[slot] = (choice){own->name, .method.solver = own->solve};
        names[slot] = own->name;
    }
    const int index = name.text == NULL ? 0 : se_find_name(names, name.text);
    *chosen = all[index < 0 ? 0 : index];
    chosen->place = name.place;
    return index >= 0 || se_fail_unknown(error, "strategy", name, names);
}

static void follow(se_attempt *attempt, const void *context) {
    const choice *chosen = context;
    const se_ida_progress *progress = attempt->problem.progress;
    if (chosen->plan != NULL) {
        chosen->plan(attempt);
    } else if (progress != NULL && progress->units.count > 0) {
        /* The searches that come before IDA* have had their turn. */
        const bool is_tuned = chosen->method.search == se_search_optimal &&
                              se_has_tuned_search(attempt->problem.game);
        se_attempt_run(attempt, (se_method){.search = is_tuned ? se_search_tuned : se_search_ida},
                       HUGE_VAL);
    } else if (se_attempt_run(attempt, chosen->method, HUGE_VAL) == SE_DECLINED) {
        const char *why = attempt->why.text;
        if (chosen->method.search == se_search_bidirectional) {
            why = "two-ended does not apply, since this puzzle cannot be searched back from its "
                  "goal; use optimal";
        }
        attempt->best->status = SE_STATUS_ERROR;
        se_fail(&attempt->best->reason, chosen->place, "%s",
                why[0] != '\0' ? why : "the strategy does not apply to this puzzle; use optimal");
    }
}

static bool can_be_saved(const choice *chosen) {
    return chosen->plan == se_solve_auto || chosen->method.search == se_search_optimal ||
           chosen->method.search == se_search_ida;
}

static bool solves_with_batch_tables(se_attempt *attempt, const choice *chosen) {
    const se_game *game = attempt->problem.game;
    return (chosen->plan == se_solve_auto || chosen->method.search == se_search_optimal) &&
           game->engine->network == NULL && se_has_batch_tables(game) &&
           !se_is_goal(game, game->start) &&
           se_attempt_run(attempt, (se_method){.search = se_search_with_batch_tables}, HUGE_VAL) ==
               SE_FOUND;
}

void se_solve(const se_game *game, const se_solve_options *options, se_result *result) {
    se_solve_options limits = options ? *options : (se_solve_options){0};
    const se_search_options search = se_search_options_of(&limits);
    const bool is_plain = search.heuristic.text != NULL || search.weight != 0;
    choice chosen;
    *result = (se_result){.status = SE_STATUS_ERROR};
    if (limits.strategy.text == NULL && !is_plain && (limits.checkpoint || game->engine->network)) {
        limits.strategy.text = "optimal";
    }
    if (!choose(se_unwrapped_game(game)->plugin, limits.strategy, &chosen, &result->reason)) {
        return;
    }
    if (is_plain) {
        se_solve_plainly(game, limits, &search, result);
        return;
    }
    if (limits.checkpoint != NULL && !can_be_saved(&chosen)) {
        se_fail(&result->reason, limits.strategy.place,
                "the strategy %s cannot keep a checkpoint; use optimal, idastar or auto",
                chosen.name);
        return;
    }
    if (limits.seconds <= 0 && chosen.plan == se_solve_auto) {
        limits.seconds = SE_DEFAULT_SECONDS;
    }
    se_attempt attempt;
    se_attempt_open(&attempt, game, limits, result);
    if (limits.checkpoint != NULL) {
        se_attempt_decide(&attempt);
        se_solve_resuming(&attempt, &limits, follow, &chosen);
    } else if (!solves_with_batch_tables(&attempt, &chosen)) {
        se_attempt_decide(&attempt);
        follow(&attempt, &chosen);
    }
    se_attempt_end(&attempt, chosen.name);
}

void se_shorten(const se_game *game, const se_text *words, size_t count,
                const se_solve_options *options, se_result *result) {
    se_solve_options limits = options ? *options : (se_solve_options){0};
    limits.seconds = limits.seconds > 0 ? limits.seconds : SE_DEFAULT_SECONDS;
    const double started = se_now();
    se_replay(game, words, count, result);
    const double replay_seconds = se_now() - started;
    if (result->status != SE_STATUS_SOLVED) {
        return;
    }
    se_result given = *result;
    const size_t length = given.length;
    se_attempt attempt;
    se_attempt_begin(&attempt, game, limits, result);
    se_attempt_adopt(&attempt, &given);
    attempt.replay_seconds = replay_seconds;
    attempt.budget.deadline -= replay_seconds;
    se_solve_shorter(&attempt);
    se_attempt_end(&attempt, "shorten");
    result->shortened_from = length;
}
