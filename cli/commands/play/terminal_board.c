#include "cli/commands/play/terminal_board.h"

#include "cli/commands/play/legible.h"
#include "formats/commands/options/options.h"

void clear_board(terminal_board *self) {
    free(self->cells);
    free(self->sites);
    *self = (terminal_board){0};
}

/* On failure the board is unchanged. */
static bool resize(terminal_board *self, se_frame frame, se_error *error) {
    const uint32_t count = frame.width * frame.height;
    se_label *cells = calloc(count, sizeof *cells);
    se_site *sites = calloc(count, sizeof *sites);
    if (cells == NULL || sites == NULL) {
        free(cells);
        free(sites);
        complain(error, "out of memory");
        return false;
    }
    clear_board(self);
    self->frame = frame;
    self->cell_count = count;
    self->cells = cells;
    self->sites = sites;
    return true;
}

bool load_position(terminal_board *self, const se_game *game, se_play *play, se_frame least,
                   se_error *error) {
    if (!se_play_widen(play, &least, error)) {
        return false;
    }
    const bool is_new = self->cells == NULL || memcmp(&least, &self->frame, sizeof least) != 0;
    if (is_new && !resize(self, least, error)) {
        return false;
    }
    se_play_draw(play, self->frame, self->cells);
    if (is_new) {
        se_lay_out(game, self->frame, self->cells, self->sites);
    }
    return true;
}

bool load_goal(terminal_board *self, const se_game *game, se_error *error) {
    const se_board *goal = &se_game_puzzle(game)->goal;
    if (!resize(self, (se_frame){0, 0, goal->width, goal->height}, error)) {
        return false;
    }
    memcpy(self->cells, goal->cells, self->cell_count * sizeof *self->cells);
    se_lay_out(game, self->frame, self->cells, self->sites);
    return true;
}

int label_width(const se_game *game) {
    enum { WIDEST = 20 };
    const se_puzzle *puzzle = se_game_puzzle(game);
    int widest = 1;
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        const int width = make_legible(puzzle->labels[label], WIDEST).width;
        widest = width > widest ? width : widest;
    }
    return widest;
}
