/* A view is one way to look a position up in a pattern database: under a symmetry, and perhaps as
 * its inverse. So one table serves all the patterns of its shape. */
#ifndef SE_CORE_PERMUTATION_VIEWS_H
#define SE_CORE_PERMUTATION_VIEWS_H

#include "core/permutation/database.h"
#include "core/permutation/symmetries.h"

enum { SE_MOST_VIEWS = 64 };

typedef struct se_view {
    const se_piece_pattern *pattern;
    const se_point_map *symmetry;
    uint8_t pieces[SE_MOST_TRACKED]; /* that the symmetry maps to the pattern's */
    bool is_inverse;
    uint8_t table; /* the number of its pattern */
} se_view;

typedef struct se_views {
    unsigned count;
    se_view views[SE_MOST_VIEWS]; /* each shares as few pieces as it can with those before it */
} se_views;

/* The views point at the symmetries and the patterns. */
void se_choose_views(se_views *chosen, const se_model *model, const se_symmetries *symmetries,
                     const se_piece_pattern *patterns, unsigned pattern_count);

#endif
