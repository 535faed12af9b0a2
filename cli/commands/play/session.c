#include "cli/commands/play/session.h"

#include "cli/system/results.h"
#include "cli/system/terminal.h"
#include "formats/record/record.h"

bool is_saved_game(const se_record *record) {
    return record->moves.text != NULL && !((const se_stored_record *)record)->is_level;
}

se_solve_options hint_limits(const session *self) {
    enum { USUAL_SECONDS = 2 };
    return (se_solve_options){
        .seconds = has_flag(self->chosen, FLAG_TIME) ? self->chosen->solve.seconds : USUAL_SECONDS};
}

void say_hint(se_message *hint, const char *word, size_t left, bool is_fewest) {
    se_say(hint, "hint: %s (%zu move%s to go%s)", word, left, plural(left),
           is_fewest ? "" : ", or fewer");
}

void put_outcome(const session *self) {
    const size_t played = se_play_history(self->play).played;
    fprintf(results,
            se_play_is_solved(self->play) ? "solved in %zu move%s\n"
                                          : "unsolved after %zu move%s\n",
            played, plural(played));
}

const char *undo_or_redo(const session *self, bool is_undo) {
    const se_history history = se_play_history(self->play);
    if (history.played == (is_undo ? 0 : history.count)) {
        return is_undo ? "there is nothing to undo" : "there is nothing to redo";
    }
    se_play_seek(self->play, is_undo ? history.played - 1 : history.played + 1);
    return NULL;
}
