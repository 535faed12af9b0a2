/* The two ways to fill a set of levels. Each gives valid if it has filled the set or can find no
 * more, unknown at a limit, or error and the reason. */
#ifndef SE_CORE_LEVELS_METHODS_H
#define SE_CORE_LEVELS_METHODS_H

#include "core/levels/level_set.h"

/* Searches among the layouts that the model allows. */
se_status se_find_new_layouts(se_level_set *set, const se_game *model, se_error *error);

/* Searches among the positions of the model's own pieces. */
se_status se_find_new_starts(se_level_set *set, const se_game *model, se_error *error);

#endif
