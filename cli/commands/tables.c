/* slidengine tables: manages the table cache. */
#include "cli/commands/commands.h"
#include "cli/faults/watchdog.h"
#include "cli/system/results.h"
#include "cli/system/terminal.h"
#include "formats/commands/batch/summary.h"
#include "formats/commands/input/inputs.h"
#include "formats/commands/input/model.h"
#include "formats/commands/input/open_game.h"

#include <stdlib.h>
#include <string.h>

static const flag_set BUILD_FLAGS =
    TAKES(SIZE) | TAKES(GOAL) | TAKES(RULE) | TAKES(BOARD) | TAKES(TIME);
static const double MEGABYTE = 1 << 20;

typedef bool table_action(const se_engine *engine, const char *name, se_error *error);

static exit_code list_tables(se_engine *engine, const options *chosen) {
    se_table_file *files = NULL;
    size_t count = 0;
    se_error error;
    if (!se_tables_list(engine, &files, &count, &error)) {
        return fail(chosen, NULL, &error);
    }
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        fprintf(results, "%8.1f MB  ", (double)files[i].bytes / MEGABYTE);
        put_text(results, files[i].name);
        fputc('\n', results);
        total += (double)files[i].bytes / MEGABYTE;
    }
    fprintf(results, "%8.1f MB  in %zu table%s, in ", total, count, plural(count));
    put_text(results, se_tables_folder(engine) != NULL ? se_tables_folder(engine) : "no folder");
    fputc('\n', results);
    free(files);
    return EXIT_YES;
}

/* Selects the tables whose names start with an argument, or all if there is none. */
static bool select_tables(const options *chosen, const se_table_file *files, size_t count,
                          bool *selected, se_error *error) {
    for (size_t i = 0; i < count; i++) {
        selected[i] = chosen->argument_count == 1;
    }
    for (size_t word = 1; word < chosen->argument_count; word++) {
        const char *start = chosen->arguments[word];
        bool matched = false;
        for (size_t i = 0; i < count && start[0] != '\0'; i++) {
            if (strncmp(files[i].name, start, strlen(start)) == 0) {
                matched = selected[i] = true;
            }
        }
        if (!matched) {
            return complain(error, "no table's name starts with '%.200s'; see slidengine tables",
                            start);
        }
    }
    return true;
}

static exit_code act_on_tables(se_engine *engine, const options *chosen, table_action *action,
                               const char *done, exit_code failure) {
    se_table_file *files = NULL;
    size_t count = 0;
    se_error error;
    if (!se_tables_list(engine, &files, &count, &error)) {
        return fail(chosen, NULL, &error);
    }
    bool *selected = calloc(count + 1, sizeof *selected);
    const bool ready = selected != NULL ? select_tables(chosen, files, count, selected, &error)
                                        : complain(&error, "out of memory");
    exit_code code = ready ? EXIT_YES : fail(chosen, NULL, &error);
    for (size_t i = 0; ready && selected != NULL && i < count; i++) {
        if (selected[i] && action(engine, files[i].name, &error)) {
            put_text(results, files[i].name);
            fprintf(results, ": %s\n", done);
        } else if (selected[i]) {
            put_error(stderr, NULL, "", &error);
            code = failure;
        }
    }
    free(selected);
    free(files);
    return code;
}

/* `game` is NULL after an error. Frees it. */
static exit_code build_for(se_game *game, const options *chosen, const char *file,
                           se_error *error) {
    expect_work(chosen->solve.seconds);
    const se_status status =
        game != NULL ? se_tables_build_within(game, &chosen->solve, error) : SE_STATUS_ERROR;
    se_game_free(game);
    if (status == SE_STATUS_UNKNOWN) {
        se_add(error, " (the finished tables are kept)");
        put_error(stderr, file, "", error);
        return EXIT_UNDECIDED;
    }
    return status == SE_STATUS_VALID ? EXIT_YES : fail(chosen, file, error);
}

static exit_code build_for_files(se_engine *engine, const options *chosen) {
    inputs source;
    se_record *record = NULL;
    se_error error;
    exit_code code = EXIT_YES;
    bool has_memory =
        se_inputs_open(&source, chosen, chosen->arguments + 1, chosen->argument_count - 1, &error);
    while (code != EXIT_ERROR && has_memory && (has_memory = se_inputs_next(&source, &record)) &&
           record != NULL) {
        se_game *game = se_open_puzzle(engine, chosen, record, false, &STANDARD_ERROR, &error).game;
        code = se_worse_exit_code(code, build_for(game, chosen, record->file, &error));
        se_record_free(record);
    }
    se_inputs_close(&source);
    if (!has_memory) {
        return se_refuse(chosen, NULL, "out of memory");
    }
    return code;
}

static exit_code build_tables(se_engine *engine, const options *chosen) {
    se_error error;
    const bool names_files = chosen->board_count > 0 ||
                             (chosen->argument_count > 1 &&
                              (!has_flag(chosen, FLAG_SIZE) || has_flag(chosen, FLAG_SCRAMBLE)) &&
                              se_engine_plugin(engine, chosen->arguments[1], &error) == NULL);
    if (names_files) {
        return build_for_files(engine, chosen);
    }
    if (chosen->argument_count != 2 || !has_flag(chosen, FLAG_SIZE)) {
        return se_refuse(chosen, NULL,
                         "name a plugin and a size, as in: slidengine tables build fifteen --size "
                         "4x4, or a puzzle file");
    }
    se_game *game = se_model_of_size(engine, chosen, chosen->arguments[1], &error);
    return build_for(game, chosen, NULL, &error);
}

static exit_code tables(se_engine *engine, const options *chosen) {
    const char *action = chosen->argument_count > 0 ? chosen->arguments[0] : "list";
    se_error error;
    if (strcmp(action, "build") == 0) {
        const exit_code code = build_tables(engine, chosen);
        return code == EXIT_ERROR ? code : se_worse_exit_code(code, list_tables(engine, chosen));
    }
    if (chosen->given & BUILD_FLAGS) {
        complain(&error, "--size, --goal, --rule, --board and --time go with tables build");
    } else if (strcmp(action, "list") == 0 && chosen->argument_count <= 1) {
        return list_tables(engine, chosen);
    } else if (strcmp(action, "verify") == 0) {
        return act_on_tables(engine, chosen, se_tables_verify, "sound", EXIT_NO);
    } else if (strcmp(action, "delete") != 0) {
        complain(&error,
                 "tables takes list, build, verify or delete; see slidengine tables --help");
    } else if ((chosen->argument_count > 1) == has_flag(chosen, FLAG_ALL)) {
        complain(&error, "either name the tables to delete, or give --all");
    } else {
        if (has_flag(chosen, FLAG_ALL)) {
            se_tables_sweep(engine);
        }
        return act_on_tables(engine, chosen, se_tables_delete, "deleted", EXIT_ERROR);
    }
    return fail(chosen, NULL, &error);
}

const command tables_command = {
    .name = "tables",
    .summary = "list, build, verify and delete the cached tables",
    .bit = TABLES,
    .run = tables,
    .help = "usage: slidengine tables [list]\n"
            "       slidengine tables build PLUGIN --size WxH [--goal NAME] [--rule NAME=VALUE]\n"
            "       slidengine tables build FILE... [--goal NAME] [--rule NAME=VALUE]\n"
            "       slidengine tables verify [NAME...]\n"
            "       slidengine tables delete NAME... | --all\n"
            "\n"
            "A search builds tables once it has spent about as long as they take. `build`\n"
            "prepares the best ones ahead of time. A NAME may be just the start of a name.\n"
            "Tables are kept in $SLIDENGINE_CACHE, or else $XDG_CACHE_HOME/slidengine.\n"
            "\n"
            "  --time SECONDS    for each puzzle; the finished tables are kept (default: none)\n"
            "  --memory SIZE     build only what fits (default: half of the machine's)\n"
            "  -j, --jobs N      threads (default: all cores)\n" PLUGIN_HELP "\n"
            "examples:\n"
            "  slidengine tables build fifteen --size 4x4\n"
            "  slidengine tables build fifteen --size 4x4 --rule metric=line\n"
            "  slidengine tables delete fifteen-v1-5x5\n"};
