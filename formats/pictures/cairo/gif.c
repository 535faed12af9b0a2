/* Drawing an animation frame by frame, as player/view.js does in a browser. */
#include "formats/pictures/cairo/canvas.h"

#include "formats/pictures/cairo/gif_encoder.h"

#include <math.h>

/* Times are in hundredths of a second. */
enum { FRAME_TIME = 4, START_TIME = 100, END_TIME = 250, MOST_MOVES = 2000, CAPTION_SIZE = 14 };

static const double MOST_PIXELS_BY_MOVES = 1e9;

typedef struct animation_player {
    const se_scene *scene;
    cairo_t *canvas;
    cairo_t *backdrop; /* all that stands still during a move */
    se_label *pieces;  /* by cell: those that stand */
    gif_encoder *encoder;
} animation_player;

static void paint_piece(cairo_t *canvas, const se_scene *scene, size_t figure, se_keyframe pose) {
    const se_animation *animation = &scene->animation;
    const double scale = animation->view.scale * animation->piece_scale * pose.scale;
    /* cairo cannot invert a scale of 0. */
    if (pose.scale > 0.01) {
        paint_figure(canvas, scene,
                     (se_placement){figure, se_in_pixels(animation->view, pose.at), scale},
                     pose.turn * M_PI_2);
    }
}

/* `number` counts from 1; 0 is the start. */
static void paint_backdrop(const animation_player *self, size_t number) {
    const se_scene *scene = self->scene;
    const se_animation *animation = &scene->animation;
    se_message caption = {0};
    se_say(&caption, "%zu / %zu\u2003%s", number, animation->moves.count,
           number > 0 ? animation->moves.items[number - 1].name : "");
    paint_background(self->backdrop);
    paint_placements(self->backdrop, scene, 0, animation->backdrop);
    paint_shape(self->backdrop, scene,
                &(se_shape){.kind = SE_SHAPE_TEXT,
                            .at = animation->caption,
                            .size = CAPTION_SIZE,
                            .fill = SE_FAINT_FOREGROUND,
                            .text = caption.text},
                0);
    for (uint32_t cell = 0; cell < animation->cell_count; cell++) {
        if (self->pieces[cell] != SE_EMPTY) {
            paint_piece(self->backdrop, scene, animation->looks[self->pieces[cell]].figure,
                        (se_keyframe){.at = animation->sites[cell].at, .scale = 1});
        }
    }
}

static void paint_frame(const animation_player *self, se_slice tracks, double time) {
    const se_animation *animation = &self->scene->animation;
    const se_point least = se_in_pixels(animation->view, animation->window.least);
    const se_point size =
        se_point_minus(se_in_pixels(animation->view, animation->window.most), least);
    cairo_set_source_surface(self->canvas, cairo_get_target(self->backdrop), 0, 0);
    cairo_paint(self->canvas);
    cairo_save(self->canvas);
    cairo_rectangle(self->canvas, round(least.x), round(least.y), round(size.x), round(size.y));
    cairo_clip(self->canvas);
    for (size_t i = tracks.first; i < tracks.first + tracks.count; i++) {
        const se_track *track = &animation->tracks.items[i];
        const se_piece_look *look = &animation->looks[time < 1 ? track->piece : track->becomes];
        se_keyframe pose = se_track_at(animation, track, time);
        pose.turn = time < 1 ? pose.turn : 0;
        if (time < 1 || track->to != SE_NO_CELL) {
            paint_piece(self->canvas, self->scene, look->figure, pose);
            if (track->is_held) {
                paint_piece(self->canvas, self->scene, look->mark, pose);
            }
        }
    }
    cairo_restore(self->canvas);
}

static void play_move(const animation_player *self, size_t number) {
    const se_animation *animation = &self->scene->animation;
    const se_scene_move *move = &animation->moves.items[number];
    const se_track *tracks = animation->tracks.items;
    const size_t end = move->tracks.first + move->tracks.count;
    const int frames = (int)lround(100 * move->seconds / FRAME_TIME);
    const int rest = number + 1 < animation->moves.count ? 2 * frames + FRAME_TIME : END_TIME;
    for (size_t i = move->tracks.first; i < end; i++) {
        if (tracks[i].from != SE_NO_CELL) {
            self->pieces[tracks[i].from] = SE_EMPTY;
        }
    }
    paint_backdrop(self, number + 1);
    for (int frame = 1; frame <= frames; frame++) {
        const double share = (double)frame / frames;
        paint_frame(self, move->tracks, share * share * (3 - 2 * share));
        gif_encoder_add(self->encoder, frame < frames ? FRAME_TIME : rest);
    }
    for (size_t i = move->tracks.first; i < end; i++) {
        if (tracks[i].to != SE_NO_CELL) {
            self->pieces[tracks[i].to] = tracks[i].becomes;
        }
    }
}

static bool write_frames(animation_player *self, FILE *stream, se_message *why) {
    const se_scene *scene = self->scene;
    const se_animation *animation = &scene->animation;
    if (self->pieces == NULL) {
        return se_say(why, "out of memory");
    }
    if (se_is_animated(scene)) {
        memcpy(self->pieces, animation->start, animation->cell_count * sizeof *self->pieces);
        paint_backdrop(self, 0);
        paint_frame(self, (se_slice){0, 0}, 0);
    } else {
        paint_background(self->canvas);
        paint_placements(self->canvas, scene, 0, scene->placements.count);
    }
    self->encoder = gif_encoder_open(stream, cairo_get_target(self->canvas), se_is_animated(scene));
    if (self->encoder == NULL) {
        return se_say(why, "out of memory");
    }
    gif_encoder_add(self->encoder, START_TIME);
    for (size_t number = 0; number < animation->moves.count && !ferror(stream); number++) {
        play_move(self, number);
    }
    return gif_encoder_close(self->encoder, why) &&
           check_status(cairo_status(self->backdrop), why) &&
           check_status(cairo_status(self->canvas), why);
}

bool write_gif(FILE *stream, const se_scene *scene, se_message *why) {
    const size_t most =
        (size_t)fmin(MOST_MOVES, MOST_PIXELS_BY_MOVES / scene->width / scene->height);
    if (scene->animation.moves.count > most) {
        return se_say(
            why, "%zu moves are too many for a GIF of this size, which takes %zu; draw it as .html",
            scene->animation.moves.count, most);
    }
    animation_player self = {.scene = scene,
                             .canvas = new_image(scene, 1, why),
                             .pieces =
                                 calloc(scene->animation.cell_count + 1, sizeof *self.pieces)};
    self.backdrop = self.canvas != NULL ? new_image(scene, 1, why) : NULL;
    const bool painted = self.backdrop != NULL && write_frames(&self, stream, why);
    cairo_destroy(self.backdrop);
    cairo_destroy(self.canvas);
    free(self.pieces);
    return painted;
}
