/* Results, and how they bear on a file's `expect`. */
#include "core/game/result.h"

#include "core/base/error.h"
#include "core/game/game.h"

#include <stdlib.h>

const char *se_status_name(se_status status) {
    static const char *const names[] = {
        [SE_STATUS_SOLVED] = "solved",         [SE_STATUS_VALID] = "valid",
        [SE_STATUS_UNSOLVABLE] = "unsolvable", [SE_STATUS_ILLEGAL] = "illegal",
        [SE_STATUS_INCOMPLETE] = "incomplete", [SE_STATUS_ERROR] = "error",
        [SE_STATUS_UNKNOWN] = "unknown",       [SE_STATUS_EXPLORED] = "explored"};
    return names[status];
}

se_result_extras *se_extras_of(se_result *result) {
    if (result->reserved == NULL) {
        result->reserved = calloc(1, sizeof(se_result_extras));
    }
    return result->reserved;
}

const se_search_stats *se_result_stats(const se_result *result) {
    const se_result_extras *extras = result->reserved;
    return extras != NULL && extras->stats.heuristic != NULL ? &extras->stats : NULL;
}

const char *se_group_order(const se_result *result) {
    const se_result_extras *extras = result->reserved;
    return extras != NULL ? extras->group_order : NULL;
}

const char *se_group_positions(const se_result *result) {
    const se_result_extras *extras = result->reserved;
    return extras != NULL ? extras->group_positions : NULL;
}

void se_result_clear(se_result *result) {
    se_result_extras *extras = result->reserved;
    if (extras != NULL) {
        free(extras->stats.iterations);
        free(extras->count);
        free(extras->group_order);
        free(extras->group_positions);
        se_texts_clear(&extras->solutions);
        se_texts_clear(&extras->better_moves);
        free(extras);
    }
    free(result->moves);
    free(result->words);
    free(result->stages);
    free(result->census.histogram);
    free(result->census.farthest);
    *result = (se_result){.status = SE_STATUS_ERROR};
}

bool se_blame_plugin(const se_game *game, se_error *error, const char *format, ...) {
    char fault[SE_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(fault, sizeof fault, format, values);
    va_end(values);
    const char *name = game->plugin->name;
    return se_fail(
        error, SE_NOWHERE,
        "a bug in the plugin %s: %.400s; find it with `slidengine plugins check %s FILE`", name,
        fault, name);
}

se_judgement se_judge(const se_expectation *expectation, const se_result *result) {
    if (!expectation->given) {
        return SE_NOT_JUDGED;
    }
    const bool solved = result->status == SE_STATUS_SOLVED;
    const bool decided = solved || result->status == SE_STATUS_UNSOLVABLE;
    if (decided && result->status != expectation->status) {
        return SE_REFUTED;
    }
    if (expectation->length == SE_NEVER) {
        return decided ? SE_MET : SE_NOT_JUDGED;
    }
    if (result->lower_bound > expectation->length ||
        (solved && result->length < expectation->length)) {
        return SE_REFUTED;
    }
    return solved && result->length == expectation->length ? SE_MET : SE_NOT_JUDGED;
}
