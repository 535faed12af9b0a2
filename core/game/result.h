/* What a result holds beyond the members of release 1.0. */
#ifndef SE_CORE_GAME_RESULT_H
#define SE_CORE_GAME_RESULT_H

#include "core/base/texts.h"

#include <slidengine/questions.h>

/* It hangs from the result's `reserved`, and se_result_clear() frees all that it holds. */
typedef struct se_result_extras {
    se_search_stats stats; /* absent if it names no heuristic */
    char *count;           /* of the shortest solutions, in decimal */
    char *group_order;     /* in decimal too */
    char *group_positions;
    se_texts solutions;
    se_coverage coverage;
    se_texts better_moves; /* in a grading's `best`: one for each waste, empty if it has none */
} se_result_extras;

/* Adds zeroed ones if the result has none. NULL without memory. */
se_result_extras *se_extras_of(se_result *result);

#endif
