/* What the keys and the mouse do. */
#include "cli/commands/play/saving.h"
#include "cli/commands/play/ui.h"

#include <math.h>

/* Makes the move that a key or a click is bound to, if there is one. */
static bool make_bound(ui *self, const choice *option) {
    if (option != NULL) {
        release_piece(self);
        make_choice(self, option);
    }
    return option != NULL;
}

/* ---- Arrows ---- */

/* If the metric counts a push of several tiles as one move, a repeated arrow extends the last
 * move. */
static bool extend_slide(ui *self, se_spot direction) {
    const size_t tiles = self->tiles_slid + 1;
    const size_t played = se_play_history(self->play).played;
    if (tiles == 1 || !se_same_spot(direction, self->last_slide)) {
        return false;
    }
    se_frame frame = self->board.frame;
    choices earlier = {0};
    se_play_seek(self->play, played - 1);
    const choice *longer = list_choices(&earlier, self->play, &frame)
                               ? choice_sliding(&earlier, direction, tiles)
                               : NULL;
    if (longer != NULL) {
        track_hint(self, NULL);
        make_choice(self, longer);
        self->tiles_slid = tiles;
    } else {
        se_play_seek(self->play, played);
    }
    clear_choices(&earlier);
    return longer != NULL;
}

static void slide(ui *self, se_spot direction) {
    const choice *option = choice_sliding(&self->choices, direction, 1);
    release_piece(self);
    if (option != NULL && !extend_slide(self, direction)) {
        make_choice(self, option);
        self->last_slide = direction;
        self->tiles_slid = 1;
    }
}

static void move_cursor(ui *self, se_spot direction) {
    const terminal_board *board = &self->board;
    const se_point from = board->sites[se_cell_at(board->frame, self->cursor)].at;
    double least = HUGE_VAL;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const se_site site = board->sites[cell];
        const double cost = directed_distance(from, site.at, direction);
        if (site.floor != SE_NO_SITE && site.floor != SE_WALLED_FLOOR && cost < least) {
            least = cost;
            self->cursor = se_spot_of(board->frame, cell);
        }
    }
}

static void press_arrow(ui *self, se_spot direction, bool is_shifted) {
    if (self->arrows_are_bound && !self->is_holding && !is_shifted) {
        const uint32_t across = direction.x < 0 ? SE_KEY_LEFT : SE_KEY_RIGHT;
        const uint32_t down = direction.y < 0 ? SE_KEY_UP : SE_KEY_DOWN;
        make_bound(self, choice_by_key(&self->choices, direction.x != 0 ? across : down));
        return;
    }
    if (self->arrows_slide) {
        slide(self, direction);
        return;
    }
    if (!self->is_holding && !is_shifted) {
        move_cursor(self, direction);
        return;
    }
    const se_spot held = self->is_holding ? self->held : self->cursor;
    const choice *option = choice_toward(&self->choices, &self->board, held,
                                         is_shifted ? NULL : self->selected, direction);
    if (option != NULL) {
        select_move(self, held, option);
    }
    if (option != NULL && is_shifted) {
        make_choice(self, option);
    }
}

/* ---- Picking up and putting down ---- */

/* A cell that is bound to a move, and a piece that has just one, make it at once. */
static void pick_up(ui *self, se_spot spot) {
    const uint32_t cell = se_cell_at(self->board.frame, spot);
    if (make_bound(self, choice_by_click(&self->choices, cell))) {
        return;
    }
    const size_t count = count_choices_from(&self->choices, spot);
    release_piece(self);
    self->cursor = spot;
    if (count > 0) {
        select_move(self, spot, NULL);
    } else if (self->looks[self->board.cells[cell]].piece >= SE_FIRST_LABEL) {
        set_message(self, self->choices.are_too_many
                              ? "there are too many moves to point at; type one after :"
                              : "that piece cannot move");
    }
    if (count == 1) {
        make_choice(self, next_choice(&self->choices, spot, NULL));
    }
}

static void press_enter(ui *self) {
    if (self->selected != NULL) {
        make_choice(self, self->selected);
    } else if (self->is_holding) {
        release_piece(self);
    } else if (!self->arrows_slide) {
        pick_up(self, self->cursor);
    }
}

/* The held piece's next move, or the next piece that has one. */
static void press_tab(ui *self) {
    const terminal_board *board = &self->board;
    if (self->is_holding) {
        select_move(self, self->held, next_choice(&self->choices, self->held, self->selected));
        return;
    }
    const uint32_t here = se_cell_at(board->frame, self->cursor);
    for (uint32_t i = 1; i < board->cell_count; i++) {
        const uint32_t cell = (here + i) % board->cell_count;
        const bool is_same =
            self->look.pieces == SE_BLOCKS && board->cells[cell] == board->cells[here];
        if (!is_same && count_choices_from(&self->choices, se_spot_of(board->frame, cell)) > 0) {
            self->cursor = se_spot_of(board->frame, cell);
            return;
        }
    }
}

static bool find_cell(const ui *self, se_spot mouse, se_spot *spot) {
    const viewport *where = &self->viewport;
    for (uint32_t cell = 0; se_frame_holds(where->area, mouse) && cell < self->board.cell_count;
         cell++) {
        const se_spot corner = corner_of_cell(where, &self->board, cell);
        const se_frame box = {corner.x, corner.y, (uint32_t)where->box.x, (uint32_t)where->box.y};
        if (self->board.sites[cell].floor != SE_NO_SITE && se_frame_holds(box, mouse)) {
            *spot = se_spot_of(self->board.frame, cell);
            return true;
        }
    }
    return false;
}

/* A drag is a press on a piece and a release where it goes; two clicks do the same. */
static void use_mouse(ui *self, event happened) {
    const bool is_press = happened.kind == EVENT_PRESS;
    se_spot spot;
    if (!find_cell(self, happened.spot, &spot)) {
        release_piece(self);
        return;
    }
    const choice *option = NULL;
    if (self->is_holding && !se_same_spot(spot, self->held)) {
        option =
            self->selected != NULL && se_same_spot(spot, self->cursor)
                ? self->selected
                : choice_onto(&self->choices, self->held, spot, self->look.pieces == SE_BLOCKS);
    }
    if (option != NULL) {
        make_choice(self, option);
    } else if (is_press && self->is_holding && se_same_spot(spot, self->held)) {
        release_piece(self);
    } else if (is_press) {
        pick_up(self, spot);
    }
}

/* ---- Letters ---- */

static void enter_typed(ui *self) {
    char *rest = NULL;
    se_error error;
    self->is_typing = false;
    for (const char *word = strtok_r(self->typed, " ,", &rest); word != NULL;
         word = strtok_r(NULL, " ,", &rest)) {
        if (!se_play_words(self->play, &(se_text){.text = word}, 1, &error)) {
            set_message(self, "%s", error.message);
            break;
        }
    }
    refresh_position(self, NULL);
}

static void type(ui *self, int character) {
    size_t length = strlen(self->typed);
    if (character == ENTER) {
        enter_typed(self);
    } else if (character == ESCAPE || (character == BACKSPACE && length == 0)) {
        self->is_typing = false;
    } else if (character == BACKSPACE) {
        while (--length > 0 && ((unsigned char)self->typed[length] & 0xC0) == 0x80) {
        }
        self->typed[length] = '\0';
    } else if (character >= ' ' && length + 1 < sizeof self->typed) {
        self->typed[length] = (char)character;
        self->typed[length + 1] = '\0';
    }
}

static void step_through_history(ui *self, bool is_back) {
    const char *refusal = undo_or_redo(self->session, is_back);
    if (refusal != NULL) {
        set_message(self, "%s", refusal);
    } else {
        refresh_position(self, NULL);
    }
}

static void press_letter(ui *self, int character) {
    switch (character) {
    case ENTER:
    case ' ':
        press_enter(self);
        break;
    case TAB:
        press_tab(self);
        break;
    case ESCAPE:
        release_piece(self);
        break;
    case 'u':
    case BACKSPACE:
    case 'r':
        step_through_history(self, character != 'r');
        break;
    case 'n':
        se_play_seek(self->play, 0);
        refresh_position(self, NULL);
        break;
    case 'h':
        request_hint(self);
        break;
    case ':':
        self->is_typing = true;
        self->typed[0] = '\0';
        break;
    case 's':
        save_session(self->session, &self->message);
        break;
    case 'g':
    case '?':
        self->overlay = character == 'g' ? GOAL_OVERLAY : HELP_OVERLAY;
        break;
    default:
        self->has_quit |= character == 'q';
        make_bound(self, choice_by_key(&self->choices, (uint32_t)character));
    }
}

void handle_event(ui *self, event happened) {
    const bool is_letter = happened.kind == EVENT_CHARACTER;
    self->has_quit |= happened.kind == EVENT_HANGUP;
    if (happened.kind == EVENT_NONE || happened.kind == EVENT_RESIZE || self->has_quit) {
        return;
    }
    if (happened.kind == EVENT_RELEASE) {
        use_mouse(self, happened);
        return;
    }
    self->message.text[0] = '\0';
    self->shows_hint &= is_letter && happened.character == 'h';
    if (handle_level_event(self, happened)) {
        return;
    }
    if (self->overlay != NO_OVERLAY) {
        self->overlay = NO_OVERLAY;
    } else if (self->is_typing) {
        type(self, happened.character);
    } else if (is_letter) {
        press_letter(self, happened.character);
    } else if (happened.kind == EVENT_PRESS) {
        use_mouse(self, happened);
    } else {
        press_arrow(self, happened.spot, happened.kind == EVENT_SHIFTED_ARROW);
    }
}
