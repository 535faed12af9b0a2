#include "formats/commands/input/single_puzzle.h"

#include "formats/commands/input/inputs.h"
#include "formats/commands/input/open_game.h"

static bool pick(single_puzzle *self, inputs *source, uint64_t wanted, se_error *error) {
    size_t count = 0;
    for (; count < wanted; count++) {
        se_record_free(self->record);
        if (!se_inputs_next(source, &self->record)) {
            return complain(error, "out of memory");
        }
        if (self->record == NULL) {
            return complain(error, "there %s only %zu puzzle%s here; give --pick a smaller number",
                            count == 1 ? "is" : "are", count, plural(count));
        }
    }
    se_record *next = NULL;
    self->has_others = !se_inputs_next(source, &next) || next != NULL || count > 1;
    se_record_free(next);
    return true;
}

bool se_names_one_input(const options *chosen) {
    const size_t count = chosen->argument_count + count_given_puzzles(chosen);
    if (count != 1) {
        se_refuse(chosen, NULL, "name one puzzle file%s", count > 1 ? ", not several" : "");
    }
    return count == 1;
}

static bool read_record(single_puzzle *self, const options *chosen, const given_file *file) {
    se_error error;
    inputs source;
    if (file == NULL && !se_names_one_input(chosen)) {
        return false;
    }
    const char *name = file != NULL                 ? file->path
                       : chosen->argument_count > 0 ? chosen->arguments[0]
                                                    : NULL;
    bool read = file != NULL ? se_inputs_open_one(&source, chosen, *file, &error)
                             : se_inputs_open(&source, chosen, chosen->arguments,
                                              chosen->argument_count, &error);
    self->is_output = read && chosen->output != NULL && se_inputs_include(&source, chosen->output);
    read = read && pick(self, &source, has_flag(chosen, FLAG_PICK) ? chosen->numbers[FLAG_PICK] : 1,
                        &error);
    se_inputs_close(&source);
    if (!read) {
        refuse_with(chosen, name, &error);
    } else if (self->has_others && !has_flag(chosen, FLAG_PICK)) {
        se_put_note(chosen->front->errors, self->record->file, SE_NOWHERE,
                    "this is the first of several puzzles; --pick N takes another");
    }
    return read;
}

bool se_open_single_puzzle(single_puzzle *self, se_engine *engine, const options *chosen,
                           const given_file *file) {
    *self = (single_puzzle){0};
    return read_record(self, chosen, file) && se_open_single_game(self, engine, chosen);
}

bool se_open_single_game(single_puzzle *self, se_engine *engine, const options *chosen) {
    self->game =
        se_open_puzzle(engine, chosen, self->record, false, &chosen->front->errors, &self->error)
            .game;
    se_put_assumptions(chosen->front->errors, self->record, 0);
    self->is_log = self->record->moves.text != NULL;
    if (self->game == NULL) {
        se_put_record_error(chosen->front->errors, self->record, &self->error);
    }
    return self->game != NULL;
}

void se_close_single_puzzle(single_puzzle *self) {
    se_game_free(self->game);
    se_record_free(self->record);
}

exit_code se_replay_single_puzzle(const single_puzzle *self, const options *chosen,
                                  se_result *result) {
    if (self->is_log) {
        se_record_replay(self->record, self->game, result);
    } else {
        se_check(self->game, result);
    }
    if (result->status != SE_STATUS_ILLEGAL && result->status != SE_STATUS_ERROR) {
        return EXIT_YES;
    }
    se_put_record_error(chosen->front->errors, self->record, &result->reason);
    return result->status == SE_STATUS_ILLEGAL ? EXIT_NO : EXIT_ERROR;
}
