/* Turning a draft, which is text, into a game that its plugin has checked and prepared. */
#include "core/base/error.h"
#include "core/game/labels.h"
#include "core/game/partial.h"
#include "core/game/rule_map.h"

#include <stdlib.h>

/* A game under construction. */
typedef struct builder {
    se_game *game;
    const se_draft *draft;
    se_labels labels;
    bool goal_is_drawn; /* in the draft, rather than named */
    se_message why;
    se_error *error;
} builder;

static size_t grid_cells(const se_grid *grid) {
    return grid->cells == NULL ? 0 : (size_t)grid->width * grid->height;
}

/* Turns the plugin's message into an error at the cell that it points to. */
static bool fail_with_plugins_message(const builder *build) {
    const se_message *why = &build->why;
    const bool in_goal = why->board == &build->game->puzzle.goal && build->goal_is_drawn;
    const se_grid *grid = in_goal ? &build->draft->goal : &build->draft->start;
    const size_t cell = why->cell < grid_cells(grid) ? why->cell : 0;
    const se_rules *rules = &build->game->rules;
    const se_place rule = why->rule ? rules->places[why->rule - rules->values] : SE_NOWHERE;
    se_fail(build->error, rule.line > 0 ? rule : grid->cells[cell].place, "%s",
            why->text[0] != '\0' ? why->text : "the plugin refuses this puzzle");
    if (why->rule != NULL && why->board == NULL) {
        const se_rule *declared = &build->game->plugin->rules[why->rule - rules->values];
        if (declared->type == SE_RULE_MAP) {
            se_place_in_map(declared, build->draft, why->rule, why->cell, build->error);
        }
    }
    return false;
}

static bool blame_plugin(const builder *build, const char *fault) {
    return se_fail(build->error, build->draft->plugin.place, "a bug in the plugin %s: %s",
                   build->game->plugin->name, fault);
}

static bool make_named_goal(builder *build, unsigned goal) {
    se_game *game = build->game;
    const se_board *start = &game->puzzle.start;
    se_label *cells = se_arena_take(&game->arena, se_cell_count(start), sizeof *cells);
    if (cells == NULL) {
        return se_fail_memory(build->error);
    }
    if (!game->plugin->make_goal(&game->puzzle, goal, cells, &build->why)) {
        return fail_with_plugins_message(build);
    }
    game->puzzle.goal = (se_board){start->width, start->height, cells};
    return true;
}

static bool read_goal(builder *build) {
    se_puzzle *puzzle = &build->game->puzzle;
    const se_plugin *plugin = build->game->plugin;
    const se_draft *draft = build->draft;
    const char *name = draft->goal_name.text;
    const int named = name == NULL ? -1 : se_find_name(plugin->goals, name);
    if (named >= 0) {
        return make_named_goal(build, (unsigned)named);
    }
    if (draft->goal.cells == NULL) {
        if (name != NULL) {
            return se_fail_unknown(build->error, "goal", draft->goal_name, plugin->goals);
        }
        return plugin->goals != NULL
                   ? make_named_goal(build, 0)
                   : se_fail(build->error, draft->plugin.place,
                             "%s has no default goal; add a goal board", plugin->name);
    }
    build->goal_is_drawn = true;
    const uint32_t start_labels = puzzle->label_count;
    if (!se_labels_read_goal(&build->labels, &draft->goal, &puzzle->goal, build->error)) {
        return false;
    }
    puzzle->label_count = build->labels.count;
    build->game->wildcard = build->labels.wildcard;
    /* A word with several letters that are not on the board was meant as a name. */
    if (name != NULL && plugin->goals != NULL && puzzle->label_count > start_labels + 2) {
        return se_fail_unknown(build->error, "goal", draft->goal_name, plugin->goals);
    }
    return true;
}

/* Counts the labels of a plugin's `list_labels` or, with `build`, numbers them. */
typedef struct label_collector {
    se_label_list list;
    builder *build;
    size_t count;
    bool has_failed;
} label_collector;

static void collect_label(se_label_list *list, const char *text, size_t length) {
    label_collector *self = (label_collector *)list;
    if (self->build == NULL) {
        self->count++;
    } else if (!self->has_failed && self->count > 0) {
        char word[SE_WORD_SIZE] = "";
        se_label label = SE_EMPTY;
        memcpy(word, text, length < sizeof word ? length : sizeof word - 1);
        self->count--;
        self->has_failed =
            !se_labels_add(&self->build->labels, (se_text){word, self->build->draft->plugin.place},
                           &label, self->build->error);
    }
}

static bool collect_labels(const se_game *game, label_collector *collector) {
    if (game->plugin->list_labels != NULL) {
        game->plugin->list_labels(game->rules.values, &collector->list);
    }
    return !collector->has_failed;
}

/* Numbers the plugin's own labels, and makes room for those of so many cells. */
static bool declare_labels(builder *build, size_t cells) {
    const se_plugin *plugin = build->game->plugin;
    uint32_t count = 0;
    while (plugin->labels != NULL && plugin->labels[count] != NULL) {
        count++;
    }
    label_collector named = {.list.add = collect_label};
    (void)collect_labels(build->game, &named);
    if (!se_labels_init(&build->labels, &build->game->arena, count + named.count + cells,
                        plugin->traits & SE_ZERO_IS_EMPTY)) {
        return se_fail_memory(build->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        se_label label = SE_EMPTY;
        if (!se_labels_add(&build->labels, (se_text){plugin->labels[i], build->draft->plugin.place},
                           &label, build->error)) {
            return false;
        }
        if (label != SE_FIRST_LABEL + i) {
            return blame_plugin(build, "its labels must differ, and be no gap or wall");
        }
    }
    named.build = build;
    const bool is_good = collect_labels(build->game, &named);
    build->game->rules.label_end = build->labels.count;
    return is_good;
}

static bool read_start(builder *build) {
    se_game *game = build->game;
    const se_draft *draft = build->draft;
    const size_t cells = grid_cells(&draft->start);
    const size_t goal_cells = grid_cells(&draft->goal);
    if (cells == 0 || cells > SE_MOST_CELLS || goal_cells > SE_MOST_CELLS) {
        return se_fail(build->error, draft->plugin.place, "a board must have 1 to %d cells",
                       SE_MOST_CELLS);
    }
    if (!declare_labels(build, cells + goal_cells) ||
        !se_labels_read(&build->labels, &draft->start, &game->puzzle.start, build->error)) {
        return false;
    }
    game->puzzle.labels = build->labels.texts;
    game->puzzle.label_count = build->labels.count;
    game->puzzle.rules = game->rules.values;
    game->puzzle.traits = game->plugin->traits;
    game->puzzle.position_size = cells * sizeof(se_label);
    return game->plugin->validate == NULL || game->plugin->validate(&game->puzzle, &build->why) ||
           fail_with_plugins_message(build);
}

/* What follows once both boards are there. */
static bool finish(builder *build) {
    se_game *game = build->game;
    switch (game->wildcard != SE_EMPTY ? se_prepare_partial(game, &build->why)
                                       : se_prepare_game(game, build->goal_is_drawn, &build->why)) {
    case SE_PREPARED:
        return true;
    case SE_REFUSED:
        return fail_with_plugins_message(build);
    case SE_PLUGIN_AT_FAULT:
        return blame_plugin(build, build->why.text);
    default:
        return se_fail_memory(build->error);
    }
}

static bool set_up(builder *build) {
    se_game *game = build->game;
    return se_read_rules(game->plugin, build->draft, &game->arena, &game->rules, build->error) &&
           read_start(build) && read_goal(build) && finish(build);
}

se_game *se_game_new(se_engine *engine, const se_draft *draft, se_error *error) {
    if (draft->plugin.text == NULL) {
        se_fail(error, draft->plugin.place, "the puzzle names no plugin");
        return NULL;
    }
    const se_plugin *plugin = se_loader_find(&engine->loader, draft->plugin, error);
    if (plugin == NULL) {
        return NULL;
    }
    se_game *game = calloc(1, sizeof *game);
    if (game == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    game->engine = engine;
    game->plugin = plugin;
    builder build = {.game = game, .draft = draft, .error = error};
    if (!set_up(&build)) {
        se_game_free(game);
        return NULL;
    }
    return game;
}
