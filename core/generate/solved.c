/* A solved game from nothing but a plugin, a size, a goal's name and rules. */
#include "core/base/error.h"
#include "core/game/game.h"

#include <stdlib.h>

/* Shares the cells among the kinds, in runs. The first kinds get any that are left over. */
static void lay_kinds(const char *const *kinds, se_text *cells, uint32_t count) {
    uint64_t kind_count = 0;
    while (kinds[kind_count] != NULL) {
        kind_count++;
    }
    for (uint32_t cell = 0; cell < count; cell++) {
        cells[cell].text = kinds[cell * kind_count / count];
    }
}

static void lay_numbers(se_text *cells, uint32_t count, char (*numbers)[SE_NUMBER_TEXT]) {
    for (uint32_t cell = 0; cell < count; cell++) {
        (void)snprintf(numbers[cell], SE_NUMBER_TEXT, "%u", cell + 1);
        cells[cell].text = numbers[cell];
    }
}

static bool takes_start(se_engine *engine, se_draft draft) {
    se_error ignored;
    draft.goal_name.text = NULL;
    draft.rule_count = 0;
    se_game *game = se_game_new(engine, &draft, &ignored);
    se_game_free(game);
    return game != NULL;
}

/* The plugin draws its goal for the pieces, and that becomes the start too. */
static se_game *start_at_goal(se_engine *engine, const se_draft *draft, se_text *cells,
                              se_error *error) {
    se_game *laid = se_game_new(engine, draft, error);
    if (laid == NULL) {
        return NULL;
    }
    for (uint32_t cell = 0; cell < se_cell_count(&laid->puzzle.goal); cell++) {
        cells[cell].text = laid->puzzle.labels[laid->puzzle.goal.cells[cell]];
    }
    se_game *solved = se_game_new(engine, draft, error);
    se_game_free(laid);
    return solved;
}

se_game *se_solved_game(se_engine *engine, const se_draft *outline, se_error *error) {
    const se_plugin *plugin = se_engine_plugin(engine, outline->plugin.text, error);
    const uint64_t count = (uint64_t)outline->start.width * outline->start.height;
    if (plugin == NULL) {
        return NULL;
    }
    if (plugin->goals == NULL) {
        se_fail(error, SE_NOWHERE, "%s has no default goal, so a size is not enough; give a puzzle",
                plugin->name);
        return NULL;
    }
    if (count == 0 || count > SE_MOST_CELLS) {
        se_fail(error, SE_NOWHERE, "a board must have 1 to %d cells", SE_MOST_CELLS);
        return NULL;
    }
    se_text *cells = calloc((size_t)count, sizeof *cells + SE_NUMBER_TEXT);
    if (cells == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    se_draft draft = *outline;
    draft.start.cells = cells;
    draft.goal = (se_grid){0};
    if (plugin->kinds != NULL) {
        lay_kinds(plugin->kinds, cells, (uint32_t)count);
    } else {
        lay_numbers(cells, (uint32_t)count, (void *)(cells + count));
        if (!(plugin->traits & SE_PERMUTES_CELLS) && !takes_start(engine, draft)) {
            cells[count - 1].text = ".";
        }
    }
    se_game *solved = start_at_goal(engine, &draft, cells, error);
    free(cells);
    return solved;
}
