#include "core/game/game.h"

#include "core/base/vector.h"

#include <slidengine/view.h>

const se_plugin *se_game_plugin(const se_game *game) {
    return game->plugin;
}

const se_puzzle *se_game_puzzle(const se_game *game) {
    return &game->puzzle;
}

se_label se_game_wildcard(const se_game *game) {
    return game->wildcard;
}

se_look se_game_look(const se_game *game) {
    se_look look = {0};
    if (game->plugin->describe != NULL) {
        game->plugin->describe(&game->puzzle, &look);
    }
    return look;
}

bool se_is_same_board(const se_game *one, const se_board *a, const se_game *other,
                      const se_board *b) {
    bool is_same = a->width == b->width && a->height == b->height;
    for (uint32_t cell = 0; is_same && cell < se_cell_count(a); cell++) {
        is_same =
            strcmp(one->puzzle.labels[a->cells[cell]], other->puzzle.labels[b->cells[cell]]) == 0;
    }
    return is_same;
}

bool se_may_have_floor_marks(const se_game *game) {
    return game->plugin->floor_mark != NULL || se_game_look(game).gate != SE_EMPTY;
}

se_label se_floor_mark(const se_game *game, uint32_t cell) {
    const se_board *start = &game->puzzle.start;
    const se_board *goal = &game->puzzle.goal;
    if (game->plugin->floor_mark != NULL) {
        return game->plugin->floor_mark(&game->puzzle, cell);
    }
    const se_label gate = se_game_look(game).gate;
    const uint32_t x = cell % start->width;
    const uint32_t y = cell / start->width;
    const bool in_goal =
        x < goal->width && y < goal->height && goal->cells[y * goal->width + x] == gate;
    return start->cells[cell] == gate || (in_goal && start->cells[cell] != SE_WALL)
               ? gate
               : (se_label)SE_EMPTY;
}

void se_make_moves(const se_game *game, void *position, const se_move *moves, size_t count) {
    const se_plugin *plugin = game->plugin;
    if (plugin->shortcuts->make_moves != NULL && count > 0) {
        plugin->shortcuts->make_moves(&game->puzzle, position, moves, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        plugin->move(&game->puzzle, position, moves[i]);
    }
}

void *se_position_after(const se_game *game, const se_move *moves, size_t count, void *position) {
    se_make_moves(game, memcpy(position, game->start, game->puzzle.position_size), moves, count);
    return position;
}

bool se_list_goal(const se_game *game, size_t index, void *position) {
    if (game->goal == NULL) {
        return game->plugin->list_goal && game->plugin->list_goal(&game->puzzle, index, position);
    }
    memcpy(position, game->goal, game->puzzle.position_size);
    return index == 0;
}

static void widen(int32_t *first, uint32_t *length, int32_t other_first, uint32_t other_length) {
    const int64_t end = (int64_t)*first + *length;
    const int64_t other_end = (int64_t)other_first + other_length;
    *first = other_first < *first ? other_first : *first;
    *length = (uint32_t)((other_end > end ? other_end : end) - *first);
}

se_frame se_frame_union(se_frame frame, se_frame other) {
    widen(&frame.left, &frame.width, other.left, other.width);
    widen(&frame.top, &frame.height, other.top, other.height);
    return frame;
}

se_frame se_frame_around(const se_game *game, se_frame frame, const void *position) {
    const se_plugin *plugin = game->plugin;
    return plugin->extent ? se_frame_union(frame, plugin->extent(&game->puzzle, position)) : frame;
}

/* Neighbouring positions have about as many moves, so a little slack saves most enlargements. */
bool se_enlarge_move_list(se_budget *budget, se_move_list *list) {
    enum { SPARE_MOVES = 8, SPARE_SHARE = 4 };
    const size_t wanted = list->count + list->count / SPARE_SHARE + SPARE_MOVES;
    if (budget == NULL) {
        return se_reserve(&list->moves, &list->capacity, wanted, sizeof *list->moves);
    }
    se_release(budget, list->moves);
    *list = (se_move_list){0};
    return se_grow(budget, &list->moves, &list->capacity, wanted, sizeof *list->moves);
}

se_legality se_judge_move(const se_game *game, const void *position, se_move move,
                          se_move_list *scratch, se_message *why) {
    if (game->plugin->check_move != NULL) {
        return game->plugin->check_move(&game->puzzle, position, move, why) ? SE_LEGAL : SE_ILLEGAL;
    }
    if (!se_list_moves(NULL, game, SE_FORWARD, position, scratch)) {
        return SE_NO_MEMORY;
    }
    for (size_t i = 0; i < scratch->count; i++) {
        if (scratch->moves[i] == move) {
            return SE_LEGAL;
        }
    }
    return SE_ILLEGAL;
}

bool se_board_shows(const se_board *board, se_label label) {
    uint32_t cell = 0;
    while (cell < se_cell_count(board) && board->cells[cell] != label) {
        cell++;
    }
    return cell < se_cell_count(board);
}

/* A partial goal stands on a whole one, which may tell more pieces apart than it does itself. */
se_label se_role(const se_game *game, se_label label) {
    const se_game *own = se_unwrapped_game(game);
    if (label == se_game_look(game).hero) {
        return label;
    }
    const bool is_shown = se_board_shows(&game->puzzle.goal, label);
    if (own->plugin->role != NULL && label < own->puzzle.label_count && (is_shown || own == game)) {
        return own->plugin->role(&own->puzzle, label);
    }
    return is_shown ? label : (se_label)SE_EMPTY;
}
