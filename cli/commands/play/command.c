/* slidengine play: sets up a session, and plays it on the full screen or by lines. */
#include "cli/commands/commands.h"
#include "cli/commands/play/fullscreen.h"
#include "cli/commands/play/legible.h"
#include "cli/commands/play/levels.h"
#include "cli/commands/play/line_mode.h"
#include "cli/commands/play/saving.h"
#include "cli/faults/fatal.h"
#include "cli/system/results.h"
#include "cli/system/signals.h"
#include "cli/system/terminal.h"
#include "formats/commands/options/filename.h"
#include "formats/record/record.h"

#include <unistd.h>

static bool has_screen(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDIN_FILENO) && isatty(fileno(results)) && terminal != NULL &&
           strcmp(terminal, "dumb") != 0;
}

static exit_code resume(session *self) {
    se_result result;
    exit_code code = se_replay_single_puzzle(self->puzzle, self->chosen, &result);
    if (code == EXIT_YES && !se_play_make_moves(self->play, result.moves, result.length)) {
        code = se_refuse(self->chosen, NULL, "out of memory");
    }
    se_result_clear(&result);
    return code;
}

/* False if a level was broken, or progress was not kept. */
static bool finish_levels(const level_list *levels) {
    se_message line = {0};
    say_progress(levels, &line);
    fprintf(results, "%s\n", line.text);
    const bool is_kept = levels->store_error.message[0] == '\0';
    if (!is_kept) {
        put_error(stderr, NULL, "", &levels->store_error);
    }
    return is_kept && !levels->has_broken;
}

/* Saves to -o, or what a signal would lose, and prints the result. False unless it is saved where
 * that was asked for. */
static bool finish_session(session *self) {
    const size_t played = se_play_history(self->play).played;
    se_message report = {0};
    const bool has_output = self->chosen->output != NULL;
    const bool saves = has_output || (is_stopping() && has_unsaved_moves(self));
    const bool is_kept =
        !saves || (save_session(self, &report) && !(has_output && self->is_diverted));
    if (report.text[0] != '\0') {
        fprintf(is_kept ? results : stderr, "%s\n", make_legible(report.text, INT32_MAX).text);
    }
    if (self->levels == NULL || played > 0) {
        put_outcome(self);
    }
    return (self->levels == NULL || finish_levels(self->levels)) && is_kept;
}

static exit_code play_and_save(session *self) {
    if (!has_screen()) {
        stop_on_signal(self->engine, true);
        const bool was_read = play_by_lines(self);
        if (!finish_session(self) || !was_read) {
            return EXIT_ERROR;
        }
        return (self->levels != NULL ? self->levels->solved_last : se_play_is_solved(self->play))
                   ? EXIT_YES
                   : EXIT_NO;
    }
    se_error error;
    stop_on_signal(self->engine, false);
    if (play_on_screen(self, &error)) {
        return finish_session(self) ? EXIT_YES : EXIT_ERROR;
    }
    if (has_unsaved_moves(self)) {
        (void)finish_session(self);
    }
    return fail(self->chosen, NULL, &error);
}

static void rescue_game(void *self) {
    se_message report = {0};
    if (has_unsaved_moves(self)) {
        (void)save_session(self, &report);
        put_text(stderr, report.text);
        fputc('\n', stderr);
    }
}

/* Its saving has begun. */
static exit_code run_session(session *self) {
    add_rescue(&(rescue){rescue_game, .context = self});
    const exit_code code = play_and_save(self);
    drop_rescue();
    if (is_stopping()) {
        (void)fflush(results);
    }
    finish_stopping();
    return code;
}

static exit_code play_puzzle(se_engine *engine, const options *chosen, single_puzzle *puzzle) {
    puzzle->is_log = is_saved_game(puzzle->record);
    if (puzzle->is_output && (!puzzle->is_log || puzzle->has_others)) {
        return se_refuse(chosen, chosen->output,
                         "the log would replace this input; give -o another name");
    }
    se_error error;
    session self = {
        .engine = engine, .chosen = chosen, .puzzle = puzzle, .play = se_play_new(puzzle->game)};
    exit_code code = self.play != NULL ? resume(&self) : se_refuse(chosen, NULL, "out of memory");
    if (code == EXIT_YES) {
        code =
            begin_saving(&self, &error) ? run_session(&self) : fail(chosen, chosen->output, &error);
    }
    end_saving(&self);
    se_play_free(self.play);
    return code;
}

static exit_code play_levels(se_engine *engine, const options *chosen, const collection *puzzles) {
    session self = {.engine = engine, .chosen = chosen};
    level_list levels;
    const exit_code code = open_levels(&self, &levels, puzzles) ? run_session(&self) : EXIT_ERROR;
    close_levels(&self);
    return code;
}

static exit_code play_picked(se_engine *engine, const options *chosen) {
    single_puzzle puzzle;
    const exit_code code = se_open_single_puzzle(&puzzle, engine, chosen, NULL)
                               ? play_puzzle(engine, chosen, &puzzle)
                               : EXIT_ERROR;
    se_close_single_puzzle(&puzzle);
    return code;
}

/* A lone puzzle, and a log that --pick names, is a single game. */
static exit_code play_collection(se_engine *engine, const options *chosen,
                                 const collection *puzzles) {
    const bool picks = has_flag(chosen, FLAG_PICK);
    const uint64_t index = picks ? chosen->numbers[FLAG_PICK] - 1 : 0;
    if (index >= puzzles->count) {
        return play_picked(engine, chosen);
    }
    single_puzzle one = {.record = puzzles->records[index], .has_others = puzzles->count > 1};
    if (((se_stored_record *)one.record)->is_level ||
        (one.has_others && !(picks && is_saved_game(one.record)))) {
        return play_levels(engine, chosen, puzzles);
    }
    const exit_code code =
        se_open_single_game(&one, engine, chosen) ? play_puzzle(engine, chosen, &one) : EXIT_ERROR;
    se_game_free(one.game);
    return code;
}

static exit_code play(se_engine *engine, const options *chosen) {
    if ((chosen->argument_count == 1 && se_is_dash(chosen->arguments[0])) ||
        se_is_dash(chosen->output)) {
        return se_refuse(chosen, NULL,
                         "the game itself needs standard input and output; name a file, not -");
    }
    if (chosen->output != NULL || chosen->numbers[FLAG_PICK] > MOST_COLLECTED) {
        return play_picked(engine, chosen);
    }
    collection puzzles;
    const exit_code code = se_open_collection(&puzzles, chosen, false)
                               ? play_collection(engine, chosen, &puzzles)
                               : EXIT_ERROR;
    se_close_collection(&puzzles);
    return code;
}

const command play_command = {
    .name = "play",
    .summary = "play a puzzle, or a pack of levels, in the terminal",
    .bit = PLAY,
    .run = play,
    .help = "usage: slidengine play [FLAGS] FILE\n"
            "\n"
            "Plays a puzzle with the arrow keys or the mouse; ? lists the keys. A log resumes\n"
            "where its moves stop. Where input is not a terminal, it reads moves as text, and\n"
            "the words undo, redo, hint, save and quit.\n"
            "\n"
            "A pack or any other collection is played level after level, from the first that is\n"
            "not done. Progress is kept in $XDG_STATE_HOME/slidengine. As text, the words next,\n"
            "previous and levels change the level, and list them all.\n"
            "\n"
            "  -o, --output LOG  play one game, and save it here, at the end too\n"
            "                    (default: NAME.saved.yaml, on request)\n"
            "  --force           let -o replace another saved game\n"
            "  --pick N          begin at the file's Nth puzzle\n"
            "  --goal NAME       use this named goal instead of the file's\n"
            "  --time SECONDS    for a hint (default: 2) and for the optimum (default: 10)\n"
            "  --memory SIZE     for the solver (default: half of the machine's)\n"
            "  -j, --jobs N      threads for the solver (default: all cores)\n" READING_HELP "\n"
            "examples:\n"
            "  slidengine play examples/klotski.yaml\n"
            "  echo 'R1+ undo hint' | slidengine play examples/sixteen-swap.yaml -o game.yaml\n"};
