/* Finding the legal moves that only carry on the last one. Where a whole line or route is one move,
 * a player who gets there in two pushes should still be charged for one. */
#include "core/view/view.h"
#include "formats/pictures/timeline.h"

/* The position before the last move, and those that each of its moves leads to. */
typedef struct earlier {
    const se_play *play;
    size_t stride;
    void *position;
    se_move_list moves;
    unsigned char *results;
    se_action action;
} earlier;

static void make_result(const earlier *self, const void *position, se_move move, void *result) {
    memcpy(result, position, self->play->game->puzzle.position_size);
    se_make_move(self->play->game, SE_FORWARD, result, move);
}

/* The cells that its pieces travel in all. */
static long distance_of(earlier *self, se_scene *scene, se_move move) {
    const se_motion *motion = &self->action.motion;
    long distance = 0;
    scene->failed |=
        !se_trace_action(self->play->game, self->play->looks, self->position, move, &self->action);
    for (size_t i = 0; i < motion->shift_count; i++) {
        distance += abs(motion->shifts[i].step.x) + abs(motion->shifts[i].step.y);
    }
    return distance;
}

/* Two steps round a ring of three equal one step back, but are not one push; so the joined move
 * must go a different distance from the last. */
static void join_each(earlier *self, se_scene *scene, const se_move *moves) {
    const se_play *play = self->play;
    const long last_distance = distance_of(self, scene, play->moves[play->played - 1]);
    unsigned char *result = self->results + self->moves.count * self->stride;
    for (size_t i = 0; i < scene->animation.choices.count; i++) {
        se_choice *choice = &scene->animation.choices.items[i];
        make_result(self, play->position, moves[i], result);
        for (size_t j = 0; choice->move.tracks.count > 0 && j < self->moves.count; j++) {
            if (memcmp(result, self->results + j * self->stride,
                       play->game->puzzle.position_size) == 0 &&
                distance_of(self, scene, self->moves.moves[j]) != last_distance) {
                char word[SE_WORD_SIZE];
                se_write_move(play->game, self->position, self->moves.moves[j], word);
                choice->joined = se_scene_text(scene, word);
                break;
            }
        }
    }
}

void se_join_choices(se_timeline *timeline, const se_move *moves) {
    se_scene *scene = timeline->scene;
    const size_t size = timeline->game->puzzle.position_size;
    const size_t stride = (size / sizeof(max_align_t) + 1) * sizeof(max_align_t);
    earlier self = {timeline->play, stride, .position = se_scene_alloc(scene, 1, stride)};
    if (self.position == NULL) {
        return;
    }
    se_play_seek(timeline->play, timeline->length - 1);
    memcpy(self.position, timeline->play->position, size);
    se_play_seek(timeline->play, timeline->length);
    scene->failed |= !se_list_moves(NULL, timeline->game, SE_FORWARD, self.position, &self.moves);
    self.results = se_scene_alloc(scene, self.moves.count + 1, stride);
    if (!scene->failed) {
        for (size_t i = 0; i < self.moves.count; i++) {
            make_result(&self, self.position, self.moves.moves[i], self.results + i * stride);
        }
        join_each(&self, scene, moves);
    }
    se_action_clear(&self.action);
    free(self.moves.moves);
}
