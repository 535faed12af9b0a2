/* The layout of the screen: a heading, the board and the goal, a message and the keys. */
#include "cli/commands/play/ui.h"

#include "cli/commands/play/legible.h"
#include "cli/system/terminal.h"

#include <inttypes.h>

enum { MARGIN = 1, GAP = 4, ROWS_ABOVE = 2, ROWS_BELOW = 2 };

static const char *const help_lines[] = {
    "arrows         move the cursor, or choose where the held piece goes",
    "               (with one blank among tiles, or one piece to steer: move)",
    "Enter, Space   pick a piece up, or put it down; Esc lets go",
    "Shift+arrow    push the piece under the cursor",
    "Tab            the next piece that can move, or the held piece's next move",
    "mouse          click a piece and then its place, or drag it",
    ":              type moves, as in a log",
    "u  r  n        undo, redo, back to the start",
    "h              show a hint; again to make it",
    "g              show the goal",
    "s  q           save as a move log, quit",
    "[  ]  =        in a collection: the level before, the next, a list of all"};

/* Returns the width. */
static int put_line(const ui *self, se_spot at, int columns, const char *text, text_style style) {
    const legible line = make_legible(text, columns - at.x - MARGIN);
    if (at.y >= 0 && at.x >= 0 && line.width > 0) {
        self->screen->put(at, line.text, style);
    }
    return line.width;
}

static void say_score(const ui *self, se_message *line) {
    const solver_answer *best = &self->optimum;
    se_say(line, "moves %zu   ", se_play_history(self->play).played);
    if (!self->knows_optimum) {
        se_say(line, "optimum ...");
    } else if (best->status == SE_STATUS_UNSOLVABLE) {
        se_say(line, "unsolvable");
    } else if (best->status == SE_STATUS_SOLVED && best->lower_bound == best->left) {
        se_say(line, "optimum %zu", best->left);
    } else if (best->status == SE_STATUS_SOLVED) {
        se_say(line, "optimum %" PRIu32 " to %zu", best->lower_bound, best->left);
    } else if (best->status == SE_STATUS_UNKNOWN) {
        se_say(line, "optimum %" PRIu32 " or more", best->lower_bound);
    } else {
        se_say(line, "optimum unknown");
    }
}

static void draw_heading(const ui *self, int columns) {
    const char *name = self->session->puzzle->record->name;
    const level_list *levels = self->session->levels;
    se_message title = {0};
    se_message score = {0};
    if (levels != NULL) {
        se_say(&title, "%zu/%zu  ", levels->current + 1, levels->puzzles->count);
    }
    se_say(&title, "%s",
           name != NULL && name[0] != '\0' ? name : se_game_plugin(self->puzzle)->name);
    if (levels != NULL && is_level_done(levels, levels->current)) {
        se_say(&score, "your best %" PRIu32 "   ", levels->scores[levels->current].moves);
    }
    say_score(self, &score);
    const int left = columns - MARGIN - (int)strlen(score.text);
    put_line(self, (se_spot){MARGIN, 0}, left - 1, title.text, (text_style){.is_bold = true});
    put_line(self, (se_spot){left > 0 ? left : 0, 0}, columns, score.text, (text_style){0});
}

static void say_keys(const ui *self, se_message *line) {
    for (size_t i = 0; i < self->choices.count; i++) {
        const uint32_t key = self->choices.items[i].binding.key;
        if (key != SE_NO_KEY && key < SE_KEY_UP) {
            se_say(line, "%s %c", line->text[0] == '\0' ? "keys that move:" : "", (char)key);
        }
    }
}

static void say_what_follows(const level_list *levels, se_message *line) {
    if (levels->store_error.message[0] != '\0') {
        se_say(line, " But %s", levels->store_error.message);
    } else {
        se_say(line, following_level(levels) != NO_LEVEL ? " Enter goes to the next level."
                                                         : " All the levels are done.");
    }
}

static void say_state(const ui *self, se_message *line) {
    const size_t played = se_play_history(self->play).played;
    const solver_answer *best = &self->optimum;
    char word[SE_WORD_SIZE];
    if (self->is_typing) {
        se_say(line, ":%s_", self->typed);
    } else if (self->overlay == LEVELS_OVERLAY) {
        say_progress(self->session->levels, line);
    } else if (self->message.text[0] != '\0') {
        se_say(line, "%s", self->message.text);
    } else if (self->awaits_hint) {
        se_say(line, "looking for a hint; you can play on");
    } else if (self->selected != NULL) {
        se_play_spell(self->play, self->selected->move, word);
        se_say(line, "%s: Enter makes it, Tab shows the next", word);
    } else if (self->is_holding) {
        se_say(line, "choose a * with the arrows, Tab or the mouse");
    } else if (se_play_is_solved(self->play)) {
        const bool is_fewest =
            best->status == SE_STATUS_SOLVED && self->knows_optimum && played == best->lower_bound;
        se_say(line, "Solved in %zu move%s%s!", played, plural(played),
               is_fewest ? ", the fewest possible" : "");
        if (self->session->levels != NULL) {
            say_what_follows(self->session->levels, line);
        }
    } else if (self->knows_optimum && best->status == SE_STATUS_UNSOLVABLE) {
        se_say(line, "%s", best->reason.message);
    } else if (!self->arrows_slide) {
        say_keys(self, line);
    }
}

static void draw_footer(const ui *self, se_spot size) {
    se_message state = {0};
    se_message keys = {0};
    say_state(self, &state);
    if (self->overlay == LEVELS_OVERLAY) {
        se_say(&keys, "arrows choose a level  Enter plays it  any other key goes back");
    } else if (self->overlay != NO_OVERLAY) {
        se_say(&keys, "any key goes back to the game");
    } else {
        se_say(&keys, "? help  q quit  u undo  r redo  h hint  s save  %s%s",
               self->session->levels != NULL ? "= levels  " : "",
               self->arrows_are_bound ? "arrows move"
               : self->arrows_slide   ? "arrows slide"
                                      : "Enter picks up");
    }
    if (size.y > ROWS_BELOW) {
        put_line(self, (se_spot){MARGIN, size.y - 2}, size.x, state.text,
                 (text_style){.is_bold = true});
        put_line(self, (se_spot){MARGIN, size.y - 1}, size.x, keys.text,
                 (text_style){.is_faint = true});
    }
}

static bool fits(se_frame inner, se_frame outer) {
    return inner.width <= outer.width && inner.height <= outer.height;
}

/* One axis: centres what fits, and otherwise scrolls only when the focus nears an edge. */
static int32_t scroll(int32_t origin, int32_t first, uint32_t room, uint32_t length, int32_t focus,
                      int32_t box) {
    const int32_t spare = (int32_t)room - (int32_t)length;
    const int32_t reserve = (int32_t)room >= 3 * box ? box : 0;
    if (spare >= 0) {
        return first + spare / 2;
    }
    const int32_t latest = first + (int32_t)room - box - reserve - focus;
    origin = origin > latest ? latest : origin;
    origin = origin < first + reserve - focus ? first + reserve - focus : origin;
    origin = origin > first ? first : origin;
    return origin < first + spare ? first + spare : origin;
}

static viewport place_in_room(const ui *self, const terminal_board *board, viewport where,
                              se_frame room) {
    const se_spot focus =
        se_frame_holds(board->frame, self->cursor)
            ? corner_of_cell(&where, board, se_cell_at(board->frame, self->cursor))
            : (se_spot){0, 0};
    const se_spot earlier = self->viewport.origin;
    where.origin.x =
        scroll(earlier.x, room.left, room.width, where.area.width, focus.x, where.box.x);
    where.origin.y =
        scroll(earlier.y, room.top, room.height, where.area.height, focus.y, where.box.y);
    where.area = room;
    return where;
}

/* Splits `room` between the board and, beside or below it, the goal. False if both do not fit. */
static bool share_room(se_frame board, se_frame goal, se_frame *room, se_frame *part) {
    goal.width = se_larger(goal.width, sizeof "goal");
    const se_frame beside = {0, 0, board.width + GAP + goal.width,
                             se_larger(board.height, goal.height + 1)};
    const se_frame below = {0, 0, se_larger(board.width, goal.width),
                            board.height + 2 + goal.height};
    if (fits(beside, *room) && (board.height > 3 || !fits(below, *room))) {
        room->left += (int32_t)(room->width - beside.width) / 2;
        room->width = board.width;
        *part = (se_frame){room->left + (int32_t)board.width + GAP,
                           room->top + 1 + (int32_t)(room->height - goal.height - 1) / 2,
                           goal.width, goal.height};
        return true;
    }
    if (fits(below, *room)) {
        room->top += (int32_t)(room->height - below.height) / 2;
        room->height = board.height;
        *part = (se_frame){room->left + (int32_t)(room->width - goal.width) / 2,
                           room->top + (int32_t)board.height + 2, goal.width, goal.height};
        return true;
    }
    return false;
}

static viewport measure_to_fit(const ui *self, const terminal_board *board, se_frame room) {
    const viewport large = measure_board(self, board, true);
    return fits(large.area, room) ? large : measure_board(self, board, false);
}

static void draw_goal(const ui *self, viewport where, se_frame room, int columns) {
    where = place_in_room(self, &self->goal, where, room);
    const se_spot corner = {where.origin.x > room.left ? where.origin.x : room.left,
                            where.origin.y > room.top ? where.origin.y : room.top};
    put_line(self, (se_spot){corner.x + 1, corner.y - 1}, columns, "goal",
             (text_style){.is_faint = true});
    draw_board(self, &self->goal, &where);
}

static void draw_boards(ui *self, se_frame room, int columns) {
    if (self->overlay == GOAL_OVERLAY) {
        draw_goal(self, measure_to_fit(self, &self->goal, room), room, columns);
        return;
    }
    const viewport board = measure_to_fit(self, &self->board, room);
    const viewport goal = measure_board(self, &self->goal, false);
    se_frame part;
    if (share_room(board.area, goal.area, &room, &part)) {
        draw_goal(self, goal, part, columns);
    }
    self->viewport = place_in_room(self, &self->board, board, room);
    draw_board(self, &self->board, &self->viewport);
}

void draw_screen(ui *self) {
    const se_spot size = self->screen->begin();
    const int rows = size.y - ROWS_ABOVE - ROWS_BELOW;
    const int columns = size.x - 2 * MARGIN;
    draw_heading(self, size.x);
    draw_footer(self, size);
    self->viewport.area = (se_frame){0};
    if (self->overlay == HELP_OVERLAY) {
        for (int i = 0; i < rows && i < (int)(sizeof help_lines / sizeof *help_lines); i++) {
            put_line(self, (se_spot){MARGIN, ROWS_ABOVE + i}, size.x, help_lines[i],
                     (text_style){0});
        }
    } else if (rows > 0 && columns > 0) {
        const se_frame room = {MARGIN, ROWS_ABOVE, (uint32_t)columns, (uint32_t)rows};
        if (self->overlay == LEVELS_OVERLAY) {
            draw_level_list(self, room);
        } else {
            draw_boards(self, room, size.x);
        }
    }
    self->screen->finish();
}
