/* slidengine plugins: chooses the subcommand and checks its arguments. */
#include "cli/commands/plugins/actions.h"

enum { MANY = INT32_MAX };

#define LOADING_FLAGS (TAKES(TIME) | TAKES(PLUGIN) | TAKES(FORMAT))
#define CHECK_FLAGS (TAKES_READING | TAKES(GOAL) | TAKES(SEED) | TAKES(COUNT) | TAKES(MEMORY))

static const struct action {
    const char *name;
    exit_code (*run)(se_engine *engine, const options *chosen);
    size_t fewest_arguments;
    size_t most_arguments;
    flag_set flags;
    const char *usage;
} actions[] = {
    {"list", list_plugins, 0, 0, LOADING_FLAGS, "plugins"},
    {"show", show_plugin, 1, 1, LOADING_FLAGS, "plugins show NAME"},
    {"new", create_plugin, 1, 1, 0, "plugins new NAME"},
    {"check", check_plugin, 1, MANY, LOADING_FLAGS | CHECK_FLAGS, "plugins check NAME [FILE...]"},
};

static const struct action short_for_show = {"show", show_plugin,   0,
                                             0,      LOADING_FLAGS, "plugins NAME"};

static exit_code act(const struct action *action, se_engine *engine, const options *chosen) {
    const size_t count = chosen->argument_count > 0 ? chosen->argument_count - 1 : 0;
    const flag_set stray = chosen->given & ~action->flags;
    if (stray != 0) {
        return se_refuse(chosen, NULL, "plugins %s takes no --%s; see slidengine plugins --help",
                         action->name, se_flag_name((flag)__builtin_ctzll(stray)));
    }
    if (chosen->format != FORMAT_TEXT && chosen->format != FORMAT_JSON) {
        return se_refuse(chosen, NULL,
                         "plugins writes only text or json; give one of those to --format");
    }
    if (count < action->fewest_arguments || count > action->most_arguments) {
        return se_refuse(chosen, NULL, "write it as: slidengine %s", action->usage);
    }
    return action->run(engine, chosen);
}

static exit_code plugins(se_engine *engine, const options *chosen) {
    const char *name = chosen->argument_count > 0 ? chosen->arguments[0] : "list";
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        if (strcmp(name, actions[i].name) == 0) {
            return act(&actions[i], engine, chosen);
        }
    }
    if (chosen->argument_count == 1) {
        return act(&short_for_show, engine, chosen);
    }
    return se_refuse(chosen, NULL,
                     "plugins takes list, show, new or check; see slidengine plugins --help");
}

const command plugins_command = {
    .name = "plugins",
    .summary = "list, describe, start and check plugins",
    .bit = PLUGINS,
    .isolates_plugins = true,
    .run = plugins,
    .help =
        "usage: slidengine plugins [list]\n"
        "       slidengine plugins [show] NAME\n"
        "       slidengine plugins new NAME\n"
        "       slidengine plugins check NAME [FILE...]\n"
        "\n"
        "`show` gives a plugin's rules, notation, strategies, heuristics and an example.\n"
        "`new` writes a folder NAME/ with a small plugin to start from. `check` tests a\n"
        "plugin against exhaustive search, on its own examples or the puzzles in the\n"
        "files, and on small boards cut from them. `show` and `check` take FILE.so for\n"
        "NAME too.\n"
        "\n"
        "Plugins are looked for in the folders of $SLIDENGINE_PLUGIN_PATH, then in the\n"
        "installed one.\n"
        "\n" PLUGIN_HELP "  --time SECONDS    a call that takes this long has hung (default: 5)\n"
        "  --format FORMAT   text or json, for list, show and check\n"
        "\n"
        "flags of check:\n"
        "  --count N         positions to try in each puzzle (default: up to 20000)\n"
        "  --seed N          for the walks and the small boards (default: 0)\n"
        "  --size WxH        try a board of this size, for a plugin with named goals\n"
        "  --goal NAME       that board's goal\n"
        "  --rule NAME=VALUE a rule of that board, or of the puzzles in the files\n"
        "\n"
        "examples:\n"
        "  slidengine plugins show coin-gap\n"
        "  slidengine plugins new frogs\n"
        "  slidengine plugins check twiddle --size 3x2\n"};
