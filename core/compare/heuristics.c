#include "core/compare/heuristics.h"

#include "core/base/error.h"
#include "core/game/partial.h"
#include "core/pdb/pdb.h"

/* ---- none ---- */

static se_distance zero(const se_puzzle *puzzle, const void *data, const void *position,
                        void *memo) {
    (void)puzzle, (void)data, (void)position, (void)memo;
    return 0;
}

static const se_heuristic no_heuristic = {
    .name = "none", .help = "zero everywhere, for a blind search", .bound = zero};

/* ---- bound. The memo is its value ---- */

static bool has_bound(const se_puzzle *puzzle, se_message *why) {
    return se_game_of(puzzle)->plugin->bound != NULL ||
           se_say(why, "the plugin has no heuristic of its own for it");
}

static se_distance plugin_bound(const se_puzzle *puzzle, const void *data, const void *position,
                                void *memo) {
    (void)data;
    return *(se_distance *)memo = se_bound(se_game_of(puzzle), SE_FORWARD, position);
}

static se_distance update_plugin_bound(const se_puzzle *puzzle, const void *data,
                                       const void *parent, se_move move, const void *child,
                                       void *memo) {
    const se_shortcuts *shortcuts = se_game_of(puzzle)->plugin->shortcuts;
    se_distance *value = memo;
    if (shortcuts->bound_after == NULL) {
        return plugin_bound(puzzle, data, child, memo);
    }
    return *value = shortcuts->bound_after(puzzle, parent, *value, move);
}

static const se_heuristic own_bound = {.name = "bound",
                                       .help = "the one that the plugin gives to any search",
                                       .bound = plugin_bound,
                                       .applies = has_bound,
                                       .update = update_plugin_bound};

/* ---- guide ---- */

static bool has_guide(const se_puzzle *puzzle, se_message *why) {
    const se_game *game = se_game_of(puzzle);
    return (game->plugin->shortcuts->make_guide != NULL && game->sizes.guide_after > 0 &&
            puzzle->key_size > 0) ||
           se_say(why, "the plugin makes no guide for it");
}

static void *open_guide(const se_puzzle *puzzle, se_host *host) {
    return se_game_of(puzzle)->plugin->shortcuts->make_guide(puzzle, host);
}

static se_distance ask_guide(const se_puzzle *puzzle, const void *data, const void *position,
                             void *memo) {
    const se_plugin *plugin = se_game_of(puzzle)->plugin;
    unsigned char key[puzzle->key_size];
    (void)memo;
    plugin->pack(puzzle, position, key);
    return plugin->shortcuts->bound_key(puzzle, data, key);
}

static const se_heuristic own_guide = {.name = "guide",
                                       .help = "the plugin's own, which takes time to set up",
                                       .bound = ask_guide,
                                       .applies = has_guide,
                                       .open = open_guide};

/* ---- pdb ---- */

/* The same tables whatever the time and the cache allow, so that counts repeat. Those of this tier
 * are built in about a second; a higher one serves only where no pattern is so small. */
enum { USUAL_TIER = 2 };

typedef struct databases {
    se_pattern_set chosen;
    const void *tables[SE_MOST_TABLES];
} databases;

/* 0 if there are none. */
static unsigned plan_databases(const se_puzzle *puzzle, se_table_plan *plan) {
    const unsigned tiers = se_pdb_count_tiers(puzzle);
    for (unsigned tier = USUAL_TIER; tier < tiers; tier++) {
        se_pdb_plan(puzzle, tier, plan);
        if (plan->count > 0) {
            return tier;
        }
    }
    return 0;
}

static bool has_databases(const se_puzzle *puzzle, se_message *why) {
    se_table_plan plan;
    return plan_databases(puzzle, &plan) > 0 ||
           se_say(why, "the engine's pattern databases need a small board with several kinds of "
                       "piece, and moves that ignore labels");
}

static void *open_databases(const se_puzzle *puzzle, se_host *host) {
    se_table_plan plan = {0};
    databases *self = host->allocate(host, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    se_pdb_choose_pattern_set(se_game_of(puzzle), plan_databases(puzzle, &plan), &self->chosen);
    for (size_t i = 0; i < plan.count; i++) {
        self->tables[i] = host->borrow_table(host, &plan.tables[i], se_pdb_build);
        if (self->tables[i] == NULL) {
            host->release(host, self);
            return NULL;
        }
    }
    return self;
}

static se_distance look_up(const se_puzzle *puzzle, const void *data, const void *position,
                           void *memo) {
    const databases *self = data;
    (void)puzzle, (void)memo;
    return se_pdb_estimate(&self->chosen, self->tables, position);
}

static const se_heuristic generic_databases = {
    .name = "pdb",
    .help = "pattern databases that the engine derives from the moves",
    .bound = look_up,
    .applies = has_databases,
    .open = open_databases};

/* ---- The list ---- */

enum { MOST_OFFERED = SE_MOST_HEURISTICS + 4 };

/* Both arrays end with NULL. */
typedef struct offer {
    const se_heuristic *heuristics[MOST_OFFERED + 1];
    const char *names[MOST_OFFERED + 1];
    size_t count;
} offer;

static void add(offer *list, const se_heuristic *heuristic) {
    if (list->count < MOST_OFFERED && se_find_name(list->names, heuristic->name) < 0) {
        list->heuristics[list->count] = heuristic;
        list->names[list->count++] = heuristic->name;
    }
}

/* With `is_whole`, it has those too that the plugin's table does not promise. A puzzle's own traits
 * may yet allow one, and the others can say why they do not apply. */
static offer list_offer(const se_plugin *plugin, bool is_whole) {
    offer list = {0};
    if (plugin->shortcuts->make_guide != NULL) {
        add(&list, &own_guide);
    }
    for (const se_heuristic *own = plugin->heuristics; own != NULL && own->name != NULL; own++) {
        add(&list, own);
    }
    if (is_whole || plugin->bound != NULL) {
        add(&list, &own_bound);
    }
    if (is_whole) {
        add(&list, &own_guide);
    }
    if (is_whole || plugin->traits & SE_BLIND_TO_LABELS) {
        add(&list, &generic_databases);
    }
    add(&list, &no_heuristic);
    return list;
}

const se_heuristic *se_plugin_heuristic(const se_plugin *plugin, size_t index) {
    const offer list = list_offer(plugin, false);
    return index < list.count ? list.heuristics[index] : NULL;
}

static bool applies(const se_game *game, const se_heuristic *heuristic, se_message *why) {
    return heuristic->applies == NULL ||
           heuristic->applies(se_puzzle_for_heuristic(game, heuristic), why);
}

static bool applies_quietly(const se_game *game, const se_heuristic *heuristic) {
    return applies(game, heuristic, &(se_message){.is_unheard = true});
}

static void add_alternatives(const se_game *game, const offer *all, se_error *error) {
    offer usable = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (applies_quietly(game, all->heuristics[i])) {
            add(&usable, all->heuristics[i]);
        }
    }
    for (size_t i = 0; i < usable.count; i++) {
        const char *joint = i + 1 < usable.count ? ", " : " or ";
        se_add(error, "%s%s", i == 0 ? "; use " : joint, usable.names[i]);
    }
}

const se_heuristic *se_choose_heuristic(const se_game *game, se_text name, se_error *error) {
    const offer all = list_offer(game->plugin, true);
    if (name.text == NULL && game->partial != NULL && applies_quietly(game, &own_bound)) {
        return &own_bound;
    }
    if (name.text == NULL) {
        const se_heuristic *const *first = all.heuristics;
        while (!applies_quietly(game, *first)) {
            first++;
        }
        return *first;
    }
    se_message why = {0};
    const int index = se_find_name(all.names, name.text);
    const offer whole_goal = list_offer(se_unwrapped_game(game)->plugin, false);
    if (game->wrapped != NULL && se_find_name(whole_goal.names, name.text) >= 0 &&
        (index < 0 || !applies_quietly(game, all.heuristics[index]))) {
        se_fail(error, name.place, "the heuristic %s does not apply to this partial goal",
                name.text);
    } else if (index < 0) {
        se_fail(error, name.place, "%s has no heuristic '%.60s'", game->plugin->name, name.text);
    } else if (applies(game, all.heuristics[index], &why)) {
        return all.heuristics[index];
    } else {
        se_fail(error, name.place, "the heuristic %s does not apply to this puzzle%s%.300s",
                all.names[index], why.text[0] != '\0' ? ": " : "", why.text);
    }
    add_alternatives(game, &all, error);
    return NULL;
}
