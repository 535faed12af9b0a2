/* The legal moves of a position, with all that a player needs to offer them. */
#include "formats/pictures/timeline.h"

/* With more legal moves than these, or more of them times cells, none has tracks. */
enum { MOST_TRACKED = 400, MOST_TRACKED_CELLS = 200000 };

static uint32_t cell_of(const se_timeline *timeline, se_spot spot) {
    return se_cell_at(timeline->layout.frame, spot);
}

/* Whether every piece is held and takes the place of another, as in a ring that turns. */
static bool is_permutation(const se_timeline *timeline) {
    const se_motion *motion = &timeline->action.motion;
    bool is = timeline->action.replacement_count == 0;
    for (const se_shift *shift = motion->shifts; shift < motion->shifts + motion->shift_count;
         shift++) {
        is &= shift->is_held && timeline->cells[cell_of(timeline, shift->to)] != SE_EMPTY;
    }
    return is;
}

/* A line of tiles that slides is taken by its last, which pushes the others. */
static bool is_pushed(const se_timeline *timeline, const se_shift *shift) {
    const se_motion *motion = &timeline->action.motion;
    const se_look *look = &timeline->layout.look;
    bool is = false;
    for (size_t i = 0; look->slides && look->pieces == SE_TILES && i < motion->shift_count; i++) {
        is |= motion->shifts[i].is_held && se_same_spot(motion->shifts[i].to, shift->from);
    }
    return is && !is_permutation(timeline);
}

static se_slice add_handles(const se_timeline *timeline) {
    se_animation *animation = &timeline->scene->animation;
    const se_motion *motion = &timeline->action.motion;
    const size_t first = animation->handles.count;
    for (const se_shift *shift = motion->shifts; shift < motion->shifts + motion->shift_count;
         shift++) {
        if (shift->is_held && !is_pushed(timeline, shift)) {
            SE_APPEND(timeline->scene, animation->handles,
                      (se_handle){cell_of(timeline, shift->from), cell_of(timeline, shift->to)});
        }
    }
    return (se_slice){first, animation->handles.count - first};
}

/* With one blank among tiles, an arrow can mean only one tile's step. */
static uint32_t arrow_of(const se_timeline *timeline) {
    const se_motion *motion = &timeline->action.motion;
    if (motion->shift_count != 1 || timeline->layout.look.pieces != SE_TILES ||
        timeline->layout.look.geometry == SE_GRAPH) {
        return SE_NO_KEY;
    }
    const se_spot step = motion->shifts[0].step;
    if (abs(step.x) + abs(step.y) != 1) {
        return SE_NO_KEY;
    }
    if (step.x == 0) {
        return step.y < 0 ? SE_KEY_UP : SE_KEY_DOWN;
    }
    return step.x < 0 ? SE_KEY_LEFT : SE_KEY_RIGHT;
}

/* Returns how many are empty. */
static uint32_t name_places(const se_timeline *timeline, const char **places) {
    const se_board_layout *layout = &timeline->layout;
    uint32_t empty = 0;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        const se_floor floor = layout->sites[cell].floor;
        if (floor == SE_OPEN_FLOOR || floor == SE_GATE_FLOOR) {
            se_message name = {0};
            se_say_place(&name, layout->frame, se_spot_of(layout->frame, cell));
            places[cell] = se_scene_text(timeline->scene, name.text);
            empty += timeline->cells[cell] == SE_EMPTY;
        }
    }
    return empty;
}

static void add_choice(se_timeline *timeline, se_move move, se_choice choice, bool has_one_blank,
                       bool is_tracked) {
    se_scene *scene = timeline->scene;
    char word[SE_WORD_SIZE];
    if (!se_play_trace_action(timeline->play, move, &timeline->action)) {
        scene->failed = true;
        return;
    }
    se_play_spell(timeline->play, move, word);
    choice.move.word = se_scene_text(scene, word);
    se_name_move(timeline, &choice.move);
    choice.handles = add_handles(timeline);
    if (has_one_blank && arrow_of(timeline) != SE_NO_KEY) {
        choice.binding.key = arrow_of(timeline);
    }
    if (is_tracked &&
        (timeline->action.motion.gait != SE_GAIT_LIFTED || is_permutation(timeline))) {
        se_add_tracks(timeline, &choice.move);
    }
    SE_APPEND(scene, scene->animation.choices, choice);
}

void se_add_choices(se_timeline *timeline) {
    se_scene *scene = timeline->scene;
    const uint32_t cells = timeline->layout.cell_count;
    const se_move_list *moves = se_play_choices(timeline->play);
    scene->failed |= moves == NULL;
    se_binding *bindings =
        moves != NULL ? se_scene_alloc(scene, moves->count + 1, sizeof *bindings) : NULL;
    scene->animation.places = se_scene_alloc(scene, cells, sizeof *scene->animation.places);
    if (bindings == NULL || scene->failed) {
        return;
    }
    scene->animation.board = timeline->cells;
    const bool has_one_blank = name_places(timeline, scene->animation.places) == 1;
    const bool is_tracked =
        moves->count <= MOST_TRACKED && moves->count * cells <= MOST_TRACKED_CELLS;
    se_play_bind(timeline->play, moves, timeline->layout.frame, bindings);
    for (size_t i = 0; i < moves->count && !scene->failed; i++) {
        add_choice(timeline, moves->moves[i], (se_choice){.binding = bindings[i]}, has_one_blank,
                   is_tracked);
    }
    if (is_tracked && timeline->length > 0 && !scene->failed) {
        se_join_choices(timeline, moves->moves);
    }
}
