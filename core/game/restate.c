#include "core/game/restate.h"

#include "core/base/error.h"
#include "core/game/labels.h"

#include <slidengine/view.h>

se_frame se_restated_frame(const se_game *game, const void *from, const void *to) {
    const se_frame frame = se_frame_around(game, se_start_frame(game), from);
    return to != NULL ? se_frame_around(game, frame, to) : frame;
}

/* The goal is padded as the start has been. NULL without memory. */
static se_label *copy_goal(const se_game *game, se_frame *frame, se_arena *arena) {
    const se_board *goal = &game->puzzle.goal;
    const se_frame own = se_board_frame(goal);
    *frame = game->plugin->extent != NULL ? se_frame_union(*frame, own) : own;
    se_label *cells = se_arena_take(arena, se_frame_cells(*frame), sizeof *cells);
    for (uint32_t cell = 0; cells != NULL && cell < se_cell_count(goal); cell++) {
        cells[se_cell_at(*frame, se_spot_of(own, cell))] = goal->cells[cell];
    }
    return cells;
}

static uint32_t count_floor_marks(const se_game *game) {
    uint32_t marks = 0;
    const uint32_t cells = se_may_have_floor_marks(game) ? se_cell_count(&game->puzzle.start) : 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        marks += se_floor_mark(game, cell) != SE_EMPTY;
    }
    return marks;
}

/* Draws in the goal, where it has room, each floor mark that a piece hides in the new start. */
static void show_floor(const se_game *game, const se_label *start, se_label *goal) {
    const uint32_t count = se_cell_count(&game->puzzle.start);
    if (game->plugin->extent != NULL || se_cell_count(&game->puzzle.goal) != count ||
        !se_may_have_floor_marks(game)) {
        return;
    }
    for (uint32_t cell = 0; cell < count; cell++) {
        const se_label mark = se_floor_mark(game, cell);
        if (goal[cell] == SE_EMPTY && start[cell] != mark) {
            goal[cell] = mark;
        }
    }
}

se_game *se_restate(const se_game *game, const void *from, const void *to, se_error *error) {
    const se_frame frame = se_restated_frame(game, from, to);
    se_frame goal_frame = frame;
    se_arena arena = {0};
    const se_label *start = se_copy_cells(game, from, frame, &arena);
    se_label *goal =
        to != NULL ? se_copy_cells(game, to, frame, &arena) : copy_goal(game, &goal_frame, &arena);
    se_game *restated = NULL;
    if (start != NULL && goal != NULL) {
        show_floor(game, start, goal);
        restated = se_redraw(game, &(se_board){frame.width, frame.height, start},
                             &(se_board){goal_frame.width, goal_frame.height, goal}, error);
    } else {
        se_fail_memory(error);
    }
    se_arena_clear(&arena);
    return restated;
}

static se_grid write_out(const se_game *game, const se_board *board, se_text *texts) {
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        texts[cell].text = game->puzzle.labels[board->cells[cell]];
    }
    return (se_grid){board->width, board->height, texts};
}

/* `is_wild` may be NULL. */
static se_game *redraw(const se_game *game, const se_board *start, const se_board *goal,
                       bool is_padded, const bool *is_wild, se_error *error) {
    se_setting settings[SE_MOST_RULES];
    char numbers[SE_MOST_RULES][SE_NUMBER_TEXT];
    se_text *texts = calloc((size_t)se_cell_count(start) + se_cell_count(goal), sizeof *texts);
    if (texts == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    se_draft draft = {.plugin.text = game->plugin->name,
                      .rules = settings,
                      .start = write_out(game, start, texts),
                      .goal = write_out(game, goal, texts + se_cell_count(start))};
    for (uint32_t cell = 0; is_wild != NULL && cell < se_cell_count(goal); cell++) {
        const char **text = &texts[se_cell_count(start) + cell].text;
        *text = is_wild[cell] ? SE_WILDCARD_TEXT : *text;
    }
    for (const se_rule *rule = game->plugin->rules; rule && rule->name; rule++) {
        const size_t i = draft.rule_count++;
        const bool is_drawn = is_padded && rule->pads_board && rule->type == SE_RULE_NUMBER;
        const char *value = is_drawn ? "0" : se_rule_text(rule, game->puzzle.rules[i], numbers[i]);
        settings[i] = (se_setting){.name.text = rule->name, .value.text = value};
    }
    se_game *redrawn = se_game_new(game->engine, &draft, error);
    free(texts);
    if (redrawn != NULL && redrawn->wildcard != SE_EMPTY && game->wildcard == SE_EMPTY &&
        is_wild == NULL) {
        se_fail(error, SE_NOWHERE,
                "no '?' is left on the board, so the goal's would be wildcards; use another label");
        se_game_free(redrawn);
        return NULL;
    }
    return redrawn;
}

se_game *se_redraw(const se_game *game, const se_board *start, const se_board *goal,
                   se_error *error) {
    return redraw(game, start, goal, true, NULL, error);
}

se_game *se_redraw_unpadded(const se_game *game, const se_board *start, const se_board *goal,
                            se_error *error) {
    return redraw(game, start, goal, false, NULL, error);
}

se_game *se_redraw_start(const se_game *game, const char *const *labels, const se_label *start,
                         se_error *error) {
    se_frame frame = se_start_frame(game);
    const se_board board = {frame.width, frame.height, start};
    se_arena arena = {0};
    se_label *goal = copy_goal(game, &frame, &arena);
    if (goal == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    show_floor(game, start, goal);
    se_game relabelled = *game;
    relabelled.puzzle.labels = labels;
    se_game *redrawn =
        se_redraw(&relabelled, &board, &(se_board){frame.width, frame.height, goal}, error);
    se_arena_clear(&arena);
    return redrawn;
}

se_game *se_with_wildcards(const se_game *game, const bool *is_wild, se_error *error) {
    return redraw(game, &game->puzzle.start, &game->puzzle.goal, false, is_wild, error);
}

bool se_keeps_floor(const se_game *game, const se_game *restated) {
    return count_floor_marks(restated) == count_floor_marks(game);
}

/* Whether the plugin has a method that reads the start from the board. */
static bool needs_drawn_start(const se_plugin *plugin) {
    return plugin->bound_from_start || plugin->solve || plugin->strategies ||
           plugin->shortcuts->tuned || plugin->shortcuts->approximate || plugin->shortcuts->proxy ||
           plugin->extent;
}

se_game *se_game_from(const se_game *game, const void *from, se_error *error) {
    if (count_floor_marks(game) == 0 || needs_drawn_start(game->plugin)) {
        return se_restate(game, from, NULL, error);
    }
    const size_t size = game->puzzle.position_size;
    se_game *resumed = se_restate(game, game->start, NULL, error);
    void *start = resumed != NULL ? se_arena_take(&resumed->arena, 1, size) : NULL;
    if (start != NULL) {
        resumed->start = memcpy(start, from, size);
    } else if (resumed != NULL) {
        se_fail_memory(error);
        se_game_free(resumed);
    }
    return start != NULL ? resumed : NULL;
}
