/* Changing the level on the full screen, and the list of levels. */
#include "cli/commands/play/ui.h"

static void turn_to(ui *self, size_t level, const char *refusal) {
    self->next_level = level;
    if (level == NO_LEVEL) {
        set_message(self, "%s", refusal);
    }
}

static void use_list(ui *self, event happened) {
    const level_list *levels = self->session->levels;
    if (happened.kind == EVENT_ARROW) {
        const int64_t moved = (int64_t)self->listed_level + happened.spot.x +
                              happened.spot.y * (int64_t)self->list_columns;
        self->listed_level =
            moved < 0 ? 0 : se_smaller((uint32_t)moved, (uint32_t)levels->puzzles->count - 1);
        return;
    }
    self->overlay = NO_OVERLAY;
    if (happened.kind == EVENT_CHARACTER && happened.character == ENTER &&
        self->listed_level != levels->current) {
        turn_to(self, levels->scores[self->listed_level].key != 0 ? self->listed_level : NO_LEVEL,
                "that level is broken");
    }
}

bool handle_level_event(ui *self, event happened) {
    const level_list *levels = self->session->levels;
    if (self->overlay == LEVELS_OVERLAY) {
        use_list(self, happened);
        return true;
    }
    if (levels == NULL || self->overlay != NO_OVERLAY || self->is_typing ||
        happened.kind != EVENT_CHARACTER) {
        return false;
    }
    const int key = happened.character;
    if (key == ']' || key == '[') {
        turn_to(self, adjacent_level(levels, key == ']'),
                key == ']' ? "this is the last level" : "this is the first level");
    } else if (key == ENTER && se_play_is_solved(self->play)) {
        turn_to(self, following_level(levels), "all the levels are done");
    } else if (key == '=') {
        self->overlay = LEVELS_OVERLAY;
        self->listed_level = levels->current;
    } else {
        return false;
    }
    return true;
}

/* A page at a time: each level's number and, if it is done, its fewest moves. */
void draw_level_list(ui *self, se_frame room) {
    enum { ENTRY_WIDTH = 15 };
    const level_list *levels = self->session->levels;
    self->list_columns = se_larger(1, room.width / ENTRY_WIDTH);
    const size_t per_page = self->list_columns * room.height;
    const size_t first = self->listed_level / per_page * per_page;
    for (size_t i = first; i < first + per_page && i < levels->puzzles->count; i++) {
        const bool is_listed = i == self->listed_level;
        se_message entry = {0};
        se_say(&entry, "%c%5zu", is_listed ? '[' : ' ', i + 1);
        if (is_level_done(levels, i)) {
            se_say(&entry, " in %-4u", levels->scores[i].moves);
        } else {
            se_say(&entry, " %-7s", levels->scores[i].key != 0 ? "-" : "broken");
        }
        se_say(&entry, "%s", is_listed ? "]" : "");
        entry.text[se_smaller(ENTRY_WIDTH, room.width)] = '\0';
        const se_spot at = {room.left + (int32_t)((i - first) % self->list_columns * ENTRY_WIDTH),
                            room.top + (int32_t)((i - first) / self->list_columns)};
        self->screen->put(at, entry.text,
                          (text_style){.is_bold = is_listed,
                                       .is_faint = !is_listed && !is_level_done(levels, i)});
    }
}
