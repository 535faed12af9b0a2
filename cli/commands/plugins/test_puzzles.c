#include "cli/commands/plugins/test_puzzles.h"

#include "cli/report/errors.h"
#include "formats/commands/examples.h"
#include "formats/commands/input/inputs.h"
#include "formats/commands/input/model.h"
#include "formats/commands/input/open_game.h"

#include <slidengine/audit.h>

typedef struct collector {
    test_puzzles *found;
    const child_task *task;
    const se_plugin *plugin;
    child_state *state;
} collector;

static bool refuse(const collector *self, const char *message) {
    se_refuse(self->task->chosen, NULL, "%s", message);
    return false;
}

/* Frees the record. */
static bool take_record(const collector *self, se_record *record) {
    se_error error;
    (void)snprintf(self->state->puzzle, BOARD_TEXT_SIZE, "%s:%u", record->file, record->place.line);
    enter_plugin(self->state, SE_SETTING_UP);
    se_game *game = se_open_puzzle(self->task->engine, self->task->chosen, record, false,
                                   &STANDARD_ERROR, &error)
                        .game;
    leave_plugin(self->state);
    bool is_taken = game != NULL;
    if (is_taken && se_game_plugin(game) != self->plugin) {
        is_taken = complain(&error, "this is a puzzle of %s, not of %s; leave it out",
                            se_game_plugin(game)->name, self->plugin->name);
    } else if (is_taken && self->found->count == MOST_TEST_PUZZLES) {
        is_taken = complain(&error, "there are over %d puzzles; give fewer", MOST_TEST_PUZZLES);
    }
    if (is_taken) {
        self->found->expectations[self->found->count] = record->expect;
        self->found->games[self->found->count++] = game;
    } else {
        se_put_record_error(STANDARD_ERROR, record, &error);
        if (strstr(error.message, "the same pieces") != NULL) {
            refuse(self, "if moves add, remove or relabel pieces, set the trait SE_CHANGES_PIECES");
        }
        se_game_free(game);
    }
    se_record_free(record);
    return is_taken;
}

static bool take_files(const collector *self) {
    const options *chosen = self->task->chosen;
    inputs source;
    se_error error;
    bool going = se_inputs_open(&source, chosen, chosen->arguments + 2, chosen->argument_count - 2,
                                &error) ||
                 refuse(self, error.message);
    for (bool has_more = true; going && has_more;) {
        se_record *record = NULL;
        going = se_inputs_next(&source, &record) || refuse(self, "out of memory");
        has_more = record != NULL;
        going = going && (!has_more || take_record(self, record));
    }
    se_inputs_close(&source);
    return going;
}

static bool take_text(const collector *self, char *text, const char *name) {
    FILE *stream = fmemopen(text, strlen(text), "r");
    se_reader *reader = stream != NULL ? se_reader_new(stream, name, NULL) : NULL;
    bool going = true;
    for (bool has_more = true; going && has_more;) {
        se_record *record = NULL;
        going =
            (reader != NULL && se_reader_next(reader, &record)) || refuse(self, "out of memory");
        has_more = record != NULL;
        going = going && (!has_more || take_record(self, record));
    }
    se_reader_free(reader);
    if (stream != NULL) {
        (void)fclose(stream);
    }
    return going;
}

static bool take_examples(const collector *self) {
    bool going = true;
    char *text = NULL;
    for (size_t i = 0; going && (text = se_find_example(self->task->engine, self->plugin, i));
         i++) {
        char name[sizeof "examples[18446744073709551615]"] = "example.yaml";
        if (self->plugin->examples != NULL) {
            (void)snprintf(name, sizeof name, "examples[%zu]", i);
        }
        going = take_text(self, text, name);
        free(text);
    }
    return going;
}

static bool take_size(const collector *self, se_error *error) {
    (void)snprintf(self->state->puzzle, BOARD_TEXT_SIZE, "a solved board of numbered tiles");
    enter_plugin(self->state, SE_SETTING_UP);
    se_game *game =
        se_model_of_size(self->task->engine, self->task->chosen, self->plugin->name, error);
    leave_plugin(self->state);
    if (game != NULL) {
        self->found->games[self->found->count++] = game;
    }
    return game != NULL;
}

bool collect_test_puzzles(test_puzzles *self, const child_task *task, const se_plugin *plugin,
                          child_state *state) {
    const collector work = {self, task, plugin, state};
    const options *chosen = task->chosen;
    se_error error;
    *self = (test_puzzles){0};
    if (chosen->argument_count > 2 || chosen->board_count > 0) {
        return take_files(&work) && (self->count > 0 || refuse(&work, "the files hold no puzzle"));
    }
    if (chosen->given & (TAKES(SIZE) | TAKES(GOAL) | TAKES(RULE))) {
        return take_size(&work, &error) || refuse(&work, error.message);
    }
    if (!take_examples(&work)) {
        return false;
    }
    if (plugin->goals != NULL && self->count < MOST_TEST_PUZZLES) {
        (void)take_size(&work, &error);
    }
    return self->count > 0 ||
           refuse(&work, "the plugin has no examples; name a file of small puzzles after it, put "
                         "beside it an example.yaml whose `puzzle` is its name, or set `examples` "
                         "in its table");
}

void clear_test_puzzles(test_puzzles *self) {
    while (self->count > 0) {
        se_game_free(self->games[--self->count]);
    }
}
