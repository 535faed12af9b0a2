#include "formats/pictures/timeline.h"

#include "core/base/error.h"
#include "core/game/game.h"

enum { MOST_CELLS_BY_CHOICES = 10000000, LONGEST_WHOLE_ROW = 64 };

/* Widens the frame to hold a move's route, which may leave the area of all the positions. */
static bool make_room_for(se_timeline *timeline, se_move move, se_frame *frame) {
    const se_action *action = &timeline->action;
    if (!se_play_trace_action(timeline->play, move, &timeline->action)) {
        return false;
    }
    timeline->lifts_out_of_row |= se_lifts_out_of_row(&action->motion, *frame);
    for (size_t shift = 0; shift < action->motion.shift_count; shift++) {
        *frame = se_frame_with(*frame, action->motion.shifts[shift].to);
        for (size_t i = 0; i < action->paths[shift].count; i++) {
            *frame = se_frame_with(*frame, action->paths[shift].spots[i]);
        }
    }
    return true;
}

static se_frame padded(se_frame frame, const se_game *game, uint32_t by) {
    const uint32_t across = se_game_look(game).geometry == SE_TRIANGULAR ? 2 * by : by;
    return (se_frame){frame.left - (int32_t)across, frame.top - (int32_t)by,
                      frame.width + 2 * across, frame.height + 2 * by};
}

/* Where pieces can leave the drawing, the frame gets more room than the legal moves need, so that
 * it seldom grows during a game. */
static bool make_room_for_choices(se_timeline *timeline, se_frame *frame, se_error *error) {
    const se_game *game = timeline->game;
    const se_frame used = *frame;
    const se_move_list *choices = se_play_choices(timeline->play);
    if (choices == NULL) {
        return se_fail_memory(error);
    }
    if (choices->count > MOST_CELLS_BY_CHOICES / se_frame_cells(used)) {
        return se_fail(error, SE_NOWHERE,
                       "%zu legal moves are too many to play on this board, which takes %zu",
                       choices->count, (size_t)(MOST_CELLS_BY_CHOICES / se_frame_cells(used)));
    }
    if (game->plugin->extent == NULL) {
        return true;
    }
    for (size_t i = 0; i < choices->count; i++) {
        if (!make_room_for(timeline, choices->moves[i], frame)) {
            return se_fail_memory(error);
        }
    }
    const se_frame whole = se_frame_around(game, *frame, game->start);
    if (frame->height > 1) {
        *frame = se_frame_union(*frame, padded(used, game, 1));
        *frame = se_frame_union(*frame, padded(se_start_frame(game), game, 2));
    } else if (whole.width <= LONGEST_WHOLE_ROW) {
        *frame = whole;
    }
    return true;
}

static bool play_through(se_timeline *timeline, const se_result *result, se_timeline_use use,
                         se_frame *frame, se_error *error) {
    se_frame routes = se_start_frame(timeline->game);
    if (!se_play_widen(timeline->play, frame, error)) {
        return false;
    }
    for (size_t i = 0; i < result->length; i++) {
        const bool is_last = i + 1 == result->length;
        const bool is_shown = use == SE_FOR_PLAY ? is_last : use != SE_FOR_ENDS;
        if ((is_shown && !make_room_for(timeline, result->moves[i], &routes)) ||
            !se_play_make(timeline->play, result->moves[i])) {
            return se_fail_memory(error);
        }
        if ((use != SE_FOR_ENDS || is_last) && !se_play_widen(timeline->play, frame, error)) {
            return false;
        }
    }
    if (use == SE_FOR_PLAY && !make_room_for_choices(timeline, frame, error)) {
        return false;
    }
    *frame = se_frame_union(*frame, routes);
    timeline->lifts_out_of_row &= frame->height == 1;
    return true;
}

bool se_timeline_open(se_timeline *timeline, se_scene *scene, const se_report *report,
                      se_timeline_use use, se_error *error) {
    const se_result *result = report->result != NULL ? report->result : &(se_result){0};
    *timeline = (se_timeline){.scene = scene,
                              .game = report->game,
                              .play = se_play_new(report->game),
                              .length = result->length};
    se_frame frame = {0};
    if (timeline->play == NULL) {
        return se_fail_memory(error);
    }
    if (!play_through(timeline, result, use, &frame, error)) {
        return false;
    }
    timeline->cells =
        se_scene_alloc(scene, (size_t)frame.width * frame.height, sizeof *timeline->cells);
    if (timeline->cells == NULL) {
        return se_fail_memory(error);
    }
    se_play_seek(timeline->play, 0);
    se_play_draw(timeline->play, frame, timeline->cells);
    return se_draw_floor(&timeline->layout, scene, timeline->game, frame, timeline->cells,
                         use >= SE_FOR_ANIMATION) ||
           se_fail_memory(error);
}

void se_timeline_close(se_timeline *timeline) {
    se_action_clear(&timeline->action);
    se_play_free(timeline->play);
}

void se_timeline_seek(se_timeline *timeline, size_t played) {
    se_play_seek(timeline->play, played);
    se_play_draw(timeline->play, timeline->layout.frame, timeline->cells);
    se_keep_pieces(&timeline->layout, timeline->cells);
}

const char *se_timeline_peek(se_timeline *timeline) {
    const se_history history = se_play_history(timeline->play);
    char word[SE_WORD_SIZE];
    se_play_spell(timeline->play, history.moves[history.played], word);
    timeline->scene->failed |=
        !se_play_trace_action(timeline->play, history.moves[history.played], &timeline->action);
    return se_scene_text(timeline->scene, word);
}
