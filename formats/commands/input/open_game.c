#include "formats/commands/input/open_game.h"

#include "formats/record/record.h"

#include <string.h>
#include <strings.h>

static bool has_own_goal(se_engine *engine, se_record *record, const se_game *game) {
    se_error ignored;
    se_game *as_written = se_record_game(engine, record, NULL, &ignored);
    const se_board *one = &se_game_puzzle(game)->goal;
    const se_board *other = as_written != NULL ? &se_game_puzzle(as_written)->goal : NULL;
    const bool is_same =
        other != NULL && one->width == other->width && one->height == other->height &&
        memcmp(one->cells, other->cells, se_cell_count(one) * sizeof *one->cells) == 0;
    se_game_free(as_written);
    return is_same;
}

static bool has_named_goal(const se_record *record, const se_game *game) {
    const char *name = record->draft.goal_name.text;
    for (const char *const *known = game ? se_game_plugin(game)->goals : NULL;
         name && known && *known; known++) {
        if (strcasecmp(name, *known) == 0) {
            return true;
        }
    }
    return false;
}

void se_put_remarks(messages errors, const se_record *record, const se_game *game) {
    se_put_reader_notes(errors, record);
    if (record->start_warning != NULL) {
        put_message(errors, A_WARNING, record->file, record->start_warning);
    }
    if (record->goal_warning != NULL && !has_named_goal(record, game)) {
        put_message(errors, A_WARNING, record->file, record->goal_warning);
    }
}

opened_puzzle se_open_puzzle(se_engine *engine, const options *chosen, se_record *record,
                             bool ignores_goal, const messages *errors, se_error *error) {
    opened_puzzle puzzle = {.game = se_record_game(engine, record, chosen->goal, error)};
    if (ignores_goal && puzzle.game == NULL && record->draft.goal.cells == NULL) {
        record->draft.goal = record->draft.start;
        record->draft.goal_name.text = NULL;
        puzzle.game = se_record_game(engine, record, NULL, error);
    }
    puzzle.dropped_expect = puzzle.game != NULL && chosen->goal != NULL && record->expect.given &&
                            !has_own_goal(engine, record, puzzle.game);
    puzzle.dropped_expect |= !ignores_goal && ((se_stored_record *)record)->has_dropped_expect;
    record->expect.given &= !ignores_goal && !puzzle.dropped_expect;
    if (errors != NULL) {
        se_put_remarks(*errors, record, puzzle.game);
    }
    return puzzle;
}
