/* The verdict that needs no search. */
#include "core/base/error.h"
#include "core/game/law.h"
#include "core/solve/by_group.h"

/* Without the trait, the group's proof would take a search. */
static se_verdict decide(const se_game *game, se_message *why) {
    if (!(game->puzzle.traits & SE_BLIND_TO_LABELS)) {
        return se_ask_law(game, why);
    }
    se_budget budget;
    se_group_solver *group = NULL;
    se_budget_begin(&budget, &game->engine->resources, 0, 0);
    const se_verdict verdict = se_decide(game, &group, &budget, why);
    se_group_solver_free(group);
    se_budget_end(&budget);
    return verdict;
}

void se_check(const se_game *game, se_result *result) {
    se_message why = {0};
    *result = (se_result){.status = SE_STATUS_VALID};
    if (decide(se_searched_game(game), &why) == SE_UNSOLVABLE) {
        result->status = SE_STATUS_UNSOLVABLE;
        se_fail(&result->reason, SE_NOWHERE, "%s", why.text);
    }
    se_measure_group(game, 0, result);
}
