/* The state of full-screen play, and what the files that change or draw it share. */
#ifndef CLI_COMMANDS_PLAY_UI_H
#define CLI_COMMANDS_PLAY_UI_H

#include "cli/commands/play/background_solver.h"
#include "cli/commands/play/choices.h"
#include "cli/commands/play/levels.h"
#include "cli/commands/play/screen.h"

/* Where a board is on the screen, in columns and rows. */
typedef struct viewport {
    se_frame area;  /* nothing is drawn outside it */
    se_spot origin; /* of the cell at `least` */
    se_point least;
    se_point pitch; /* columns and rows for each unit of distance between sites */
    se_spot box;    /* the size of a cell */
} viewport;

typedef enum overlay { NO_OVERLAY, GOAL_OVERLAY, HELP_OVERLAY, LEVELS_OVERLAY } overlay;

typedef struct ui {
    session *session;
    const se_game *puzzle;
    se_play *play;
    se_look look;
    se_colour *colours;
    se_label_look *looks;
    int label_width;

    const screen *screen;
    int colour_count;
    viewport viewport; /* of the board, in the last frame */
    overlay overlay;
    se_message message;
    size_t next_level;   /* to leave this one for, or NO_LEVEL */
    size_t listed_level; /* under the cursor, in the list of levels */
    size_t list_columns; /* in the last frame */
    bool has_quit;
    bool has_failed; /* the message says why */

    terminal_board board;
    terminal_board goal;
    choices choices;
    se_spot last_slide; /* the arrow that made the last move */
    size_t tiles_slid;  /* by it; 0 if no arrow did */
    se_spot cursor;
    se_spot held;
    const choice *selected; /* with a piece held: the move that Enter would make, or NULL */
    bool arrows_slide;      /* rather than move the cursor */
    bool arrows_are_bound;  /* to moves, in this position or an earlier one */
    bool is_holding;
    bool is_typing;
    char typed[SE_WORD_SIZE];

    background_solver solver;
    bool awaits_hint; /* otherwise a busy solver is searching for the optimum */
    bool shows_hint;
    bool knows_optimum;
    solver_answer optimum;
    solver_answer hint;
    size_t hint_used; /* moves of the hinted solution that have been made */
} ui;

/* Finishes a `ui` whose members up to `screen` are set, except for `colours` and `looks`. */
bool ui_init(ui *self, se_error *error);

void set_message(ui *self, const char *format, ...) SE_PRINTF(2, 3);

/* Holds the piece at `held`, with `option`, which may be NULL, as its selected move. */
void select_move(ui *self, se_spot held, const choice *option);
void release_piece(ui *self);
void make_choice(ui *self, const choice *option);

/* Call after any change of position. `made` is the move, or NULL for any other change. */
void refresh_position(ui *self, const se_move *made);

/* The part of that which follows or drops the hint. */
void track_hint(ui *self, const se_move *made);
bool has_hint(const ui *self);

/* hints.c */
/* The `h` key: asks for a hint, shows it, or makes the move that is shown. */
void request_hint(ui *self);

/* Collects the solver's answer and gives it its next job. True if the screen needs redrawing. */
bool update_solver(ui *self);

/* controls.c */
void handle_event(ui *self, event happened);

/* level_menu.c */
/* Takes the keys that change the level, and any while the levels are listed. */
bool handle_level_event(ui *self, event happened);
void draw_level_list(ui *self, se_frame room);

/* draw_board.c */
/* The viewport that just holds the board, with its corner at 0, 0. */
viewport measure_board(const ui *self, const terminal_board *board, bool is_large);

se_spot corner_of_cell(const viewport *where, const terminal_board *board, uint32_t cell);
void draw_board(const ui *self, const terminal_board *board, const viewport *where);

/* layout.c */
void draw_screen(ui *self);

#endif
