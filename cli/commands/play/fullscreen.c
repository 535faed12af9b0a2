#include "cli/commands/play/fullscreen.h"

#include "cli/commands/play/ui.h"
#include "cli/faults/fatal.h"
#include "cli/system/modules.h"
#include "cli/system/results.h"
#include "cli/system/signals.h"

#include <signal.h>

static void close_screen(void *terminal) {
    ((const screen *)terminal)->close();
}

static void run_loop(ui *self) {
    enum { BUSY_MILLISECONDS = 30, IDLE_MILLISECONDS = 500 };
    bool is_stale = true;
    score_level(self->session);
    while (!self->has_quit && self->next_level == NO_LEVEL && !is_stopping()) {
        if (update_solver(self) || is_stale) {
            draw_screen(self);
        }
        const event happened =
            self->screen->wait(self->solver.is_busy ? BUSY_MILLISECONDS : IDLE_MILLISECONDS);
        handle_event(self, happened);
        score_level(self->session);
        is_stale = happened.kind != EVENT_NONE;
    }
    solver_cancel(&self->solver);
}

/* Sets `*next_level` to the level to go on with, or NO_LEVEL. */
static bool play_game(session *current, const screen *terminal, int colour_count,
                      size_t *next_level, se_error *error) {
    const se_game *puzzle = current->puzzle->game;
    ui self = {.session = current,
               .puzzle = puzzle,
               .play = current->play,
               .look = se_game_look(puzzle),
               .label_width = label_width(puzzle),
               .screen = terminal,
               .colour_count = colour_count,
               .next_level = NO_LEVEL};
    const bool is_ready = ui_init(&self, error);
    if (is_ready) {
        run_loop(&self);
    }
    *next_level = self.next_level;
    clear_choices(&self.choices);
    clear_board(&self.board);
    clear_board(&self.goal);
    free(self.colours);
    free(self.looks);
    return is_ready && (!self.has_failed || complain(error, "%s", self.message.text));
}

bool play_on_screen(session *current, se_error *error) {
    const char *no_colour = getenv("NO_COLOR");
    const screen *terminal = load_module("screen", "slidengine_screen",
                                         "play on the screen, unlike play through a pipe,",
                                         "ncursesw (libncurses-dev)", error);
    if (terminal == NULL) {
        return false;
    }
    const int colour_count = terminal->open(results, no_colour == NULL || no_colour[0] == '\0');
    if (colour_count < 0) {
        return complain(error,
                        "ncurses does not know the terminal '%.60s'; set TERM to xterm, or "
                        "to dumb to play by lines",
                        getenv("TERM"));
    }
    add_rescue(&(rescue){close_screen, .context = (void *)terminal});
    size_t next = NO_LEVEL;
    bool was_played = play_game(current, terminal, colour_count, &next, error);
    while (was_played && next != NO_LEVEL) {
        was_played = enter_level(current, next)
                         ? play_game(current, terminal, colour_count, &next, error)
                         : complain(error, "out of memory");
    }
    drop_rescue();
    terminal->close();
    return was_played;
}
