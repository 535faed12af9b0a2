#include "formats/commands/input/model.h"

#include "formats/commands/input/inputs.h"

enum { USUAL_SIDE = 4 };

se_game *se_model_of_size(se_engine *engine, const options *chosen, const char *plugin,
                          se_error *error) {
    se_draft outline = {.plugin.text = plugin,
                        .start = {.width = chosen->width, .height = chosen->height},
                        .goal_name.text = chosen->goal,
                        .rules = chosen->rules,
                        .rule_count = chosen->rule_count};
    if (has_flag(chosen, FLAG_SIZE)) {
        return se_solved_game(engine, &outline, error);
    }
    outline.start = (se_grid){.width = USUAL_SIDE, .height = USUAL_SIDE};
    se_game *game = se_solved_game(engine, &outline, error);
    outline.start = (se_grid){.width = USUAL_SIDE * USUAL_SIDE, .height = 1};
    return game != NULL ? game : se_solved_game(engine, &outline, error);
}

/* Reports its own errors. */
static se_game *model_like_file(se_engine *engine, const options *chosen) {
    inputs source;
    se_record *record = NULL;
    se_game *game = NULL;
    se_error error;
    if (!(has_flag(chosen, FLAG_LIKE)
              ? se_inputs_open_one(&source, chosen, chosen->files[FLAG_LIKE], &error)
              : se_inputs_open(&source, chosen, NULL, 0, &error))) {
        se_inputs_close(&source);
        refuse_with(chosen, NULL, &error);
        return NULL;
    }
    if (!se_inputs_next(&source, &record)) {
        complain(&error, "out of memory");
    } else if (record == NULL) {
        complain(&error, "it holds no puzzle; give --like a puzzle file");
    } else if (record->error != NULL) {
        error = *record->error;
    } else {
        se_put_reader_notes(chosen->front->errors, record);
        se_put_assumptions(chosen->front->errors, record, 0);
        game = se_record_game(engine, record, chosen->goal, &error);
    }
    if (game == NULL) {
        refuse_with(chosen, record != NULL ? record->file : chosen->files[FLAG_LIKE].path, &error);
    }
    se_record_free(record);
    se_inputs_close(&source);
    return game;
}

/* A text of --board, or a request's puzzle, stands for the file of --like. */
static size_t count_model_files(const options *chosen) {
    return has_flag(chosen, FLAG_LIKE) + count_given_puzzles(chosen);
}

static bool check_arguments(se_engine *engine, const options *chosen, const se_plugin **plugin,
                            se_error *error) {
    const size_t files = count_model_files(chosen);
    if (files > 1) {
        return complain(error, "puzzles are made like one other; give one --like or --board");
    }
    if (chosen->argument_count > 1 || (chosen->argument_count == 0 && files == 0)) {
        return complain(error, "name one plugin, as in: slidengine generate fifteen --size 4x4, or "
                               "give --like FILE");
    }
    if (files > 0 && has_flag(chosen, FLAG_SIZE) && !has_flag(chosen, FLAG_SCRAMBLE)) {
        return complain(error, "--like takes the size from its puzzle; leave out --size");
    }
    if (chosen->argument_count == 0) {
        return true;
    }
    *plugin = se_engine_plugin(engine, chosen->arguments[0], error);
    return *plugin != NULL &&
           (files > 0 || (*plugin)->goals != NULL ||
            complain(error,
                     "%s has no default goal; give --like FILE, with a puzzle whose pieces, rules "
                     "and goal are to be used",
                     (*plugin)->name));
}

se_game *se_model_from_arguments(se_engine *engine, const options *chosen) {
    const se_plugin *plugin = NULL;
    se_error error;
    const bool is_valid = check_arguments(engine, chosen, &plugin, &error);
    if (!is_valid || count_model_files(chosen) == 0) {
        se_game *model =
            is_valid ? se_model_of_size(engine, chosen, chosen->arguments[0], &error) : NULL;
        if (model == NULL) {
            refuse_with(chosen, NULL, &error);
        }
        return model;
    }
    se_game *model = model_like_file(engine, chosen);
    if (model != NULL && plugin != NULL && strcmp(se_game_plugin(model)->name, plugin->name) != 0) {
        se_refuse(chosen, chosen->files[FLAG_LIKE].path,
                  "this is a puzzle of %s, not of %s; leave out the plugin's name",
                  se_game_plugin(model)->name, plugin->name);
        se_game_free(model);
        return NULL;
    }
    return model;
}
