/* A picture as plain data, which each file format draws in its own way.
 *
 * A figure is a list of shapes, and the picture is a list of placed figures. Nothing is
 * transparent and nothing is shaded, which keeps a GIF small and true to the others. */
#ifndef SE_FORMATS_PICTURES_SCENE_H
#define SE_FORMATS_PICTURES_SCENE_H

#include "core/base/arena.h"

#include <slidengine/pictures.h>
#include <slidengine/view.h>

#include <math.h>

enum {
    SE_UNPAINTED = 0,
    SE_BACKGROUND = 0xFFFFFF,
    SE_FOREGROUND = 0x1B2230,
    SE_FAINT_FOREGROUND = 0x5F6B7C
};

/* An array on the heap. */
#define SE_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* A range of one of the scene's arrays. */
typedef struct se_slice {
    size_t first;
    size_t count;
} se_slice;

typedef struct se_area {
    se_point least;
    se_point most;
} se_area;

typedef enum se_path_verb { SE_MOVE_TO, SE_LINE_TO, SE_CURVE_TO, SE_CLOSE_PATH } se_path_verb;

typedef struct se_segment {
    se_path_verb verb;
    se_point to;
    se_point control; /* of a curve, which is quadratic */
} se_segment;

typedef enum se_shape_kind { SE_SHAPE_PATH, SE_SHAPE_DISC, SE_SHAPE_TEXT } se_shape_kind;

typedef struct se_shape {
    se_shape_kind kind;
    se_point at; /* a path's origin, a disc's centre, or a point on a text's baseline */
    double size; /* a disc's radius, or a text's height */
    se_colour fill;
    se_colour line;
    double line_width;
    double dash; /* the length of the dashes and of the gaps; 0 for a solid line */
    se_slice segments;
    const char *text; /* UTF-8, with no control characters */
    bool is_centred;  /* otherwise the text begins at `at` */
    bool is_bold;
    const char *role; /* or NULL: its class in SVG, by which a dark theme recolours it */
} se_shape;

typedef struct se_placement {
    size_t figure;
    se_point at; /* in pixels, as is all that follows */
    double scale;
} se_placement;

/* Maps figure units to pixels. */
typedef struct se_transform {
    se_point origin;
    double scale;
} se_transform;

/* ---- Animations. Lengths are in figure units, and a piece is known by its label ---- */

/* Between two keyframes, every member changes at a constant rate. */
typedef struct se_keyframe {
    double time; /* from 0 to 1 */
    se_point at;
    double scale;
    double turn; /* in clockwise quarter turns; text stays upright */
} se_keyframe;

/* One piece's motion during a move. A piece that wraps round a torus, or that shrinks away and
 * reappears, has one track by which it leaves and another by which it arrives. */
typedef struct se_track {
    se_label piece;
    se_label becomes; /* what it is once it has arrived */
    uint32_t from;    /* the cell that it is taken from, or SE_NO_CELL */
    uint32_t to;      /* the cell that it is put in, or SE_NO_CELL */
    bool is_held;     /* so it is marked */
    se_slice keyframes;
} se_track;

typedef struct se_scene_move {
    const char *word;
    const char *name;      /* for people, such as "3 right" */
    const char *undo_name; /* of taking it back */
    se_slice tracks;
    double seconds;
} se_scene_move;

/* A cell by which a player can take hold of a move, and where that cell's piece goes. */
typedef struct se_handle {
    uint32_t from;
    uint32_t to;
} se_handle;

/* A legal move. It has no tracks if its pieces are carried freely, or the moves are very many. */
typedef struct se_choice {
    se_scene_move move;
    se_slice handles;
    se_binding binding;
    const char *joined; /* or NULL: the one move that does the work of the last and this */
} se_choice;

typedef struct se_piece_look {
    const char *label; /* NULL if it is never drawn */
    size_t figure;
    size_t mark; /* the figure that is drawn over it when it is held */
} se_piece_look;

typedef struct se_animation {
    se_transform view;
    se_point caption; /* in pixels: where a format that has no controls writes the move */
    size_t backdrop;  /* the number of placements that come before the start's pieces */
    size_t floor_figure;
    se_area bounds;
    se_area window; /* pieces are clipped to it, which shows only on a torus */
    bool is_row;    /* a player may break it into lines */
    double piece_scale;
    se_piece_look *looks; /* by label */
    uint32_t label_count;
    uint32_t cell_count;
    const se_site *sites;
    se_label *start; /* by cell: the piece that begins there, before the first of `moves` */
    size_t skipped;  /* the moves of the game that come before those */
    SE_ARRAY(se_scene_move) moves;
    SE_ARRAY(se_track) tracks;
    SE_ARRAY(se_keyframe) keyframes;

    se_slice goal; /* of placements: its floor, and then its pieces */
    se_area goal_bounds;

    /* Only for playing, and of the position after the moves. */
    const char **places;   /* by cell: its name, or NULL if no piece can stand there */
    const se_label *board; /* by cell: the piece that covers it */
    SE_ARRAY(se_choice) choices;
    SE_ARRAY(se_handle) handles;
} se_animation;

struct se_scene {
    const char *title;
    const char *subtitle;
    int width;
    int height;
    int shown_width; /* of an image that it is scaled to fit; 0 for its own size */
    int shown_height;
    bool is_bare;   /* it has no heading and no background, and does not show the goal */
    bool omits_ids; /* of blocks that the goal does not tell apart */
    SE_ARRAY(se_segment) segments;
    size_t path_start; /* the first segment of the path being built */
    SE_ARRAY(se_shape) shapes;
    SE_ARRAY(se_slice) figures; /* of shapes */
    SE_ARRAY(se_placement) placements;

    /* The first placement is the heading, which fills the picture down to here. */
    double heading_height;
    SE_ARRAY(double) page_breaks; /* heights at which a sheet may break across pages */
    double page_height;           /* or, unless it is 0, that of every page */

    SE_ARRAY(se_point) points; /* of the arrow being built */
    se_animation animation;    /* all zero in a still picture */

    /* Set when an allocation fails. Nothing more is added, so one check at the end is enough. */
    bool failed;
    se_arena arena;
};

static inline se_point se_point_plus(se_point a, se_point b) {
    return (se_point){a.x + b.x, a.y + b.y};
}

static inline se_point se_point_minus(se_point a, se_point b) {
    return (se_point){a.x - b.x, a.y - b.y};
}

static inline se_point se_point_times(se_point a, double factor) {
    return (se_point){a.x * factor, a.y * factor};
}

static inline se_point se_point_between(se_point a, se_point b, double share) {
    return se_point_plus(a, se_point_times(se_point_minus(b, a), share));
}

static inline double se_norm(se_point vector) {
    return hypot(vector.x, vector.y);
}

/* The point at `distance` along a polyline, or its last. */
static inline se_point se_point_along(const se_scene *scene, se_slice polyline, double distance) {
    const se_point *point = scene->points.items + polyline.first;
    for (size_t left = polyline.count; left > 1; left--, point++) {
        const double leg = se_norm(se_point_minus(point[1], point[0]));
        if (distance < leg) {
            return se_point_between(point[0], point[1], distance / leg);
        }
        distance -= leg;
    }
    return *point;
}

static inline se_point se_in_pixels(se_transform view, se_point at) {
    return se_point_plus(view.origin, se_point_times(at, view.scale));
}

static inline se_area se_area_grown(se_area area, double by) {
    return (se_area){{area.least.x - by, area.least.y - by}, {area.most.x + by, area.most.y + by}};
}

static inline se_area se_area_with(se_area area, se_point at) {
    return (se_area){{fmin(area.least.x, at.x), fmin(area.least.y, at.y)},
                     {fmax(area.most.x, at.x), fmax(area.most.y, at.y)}};
}

static inline bool se_is_animated(const se_scene *scene) {
    return scene->animation.start != NULL;
}

static inline se_keyframe se_keyframe_between(se_keyframe a, se_keyframe b, double time) {
    const double share = (time - a.time) / (b.time - a.time);
    return (se_keyframe){time, se_point_between(a.at, b.at, share),
                         a.scale + (b.scale - a.scale) * share, a.turn + (b.turn - a.turn) * share};
}

/* Where a track has its piece at a time from 0 to 1. */
static inline se_keyframe se_track_at(const se_animation *animation, const se_track *track,
                                      double time) {
    const se_keyframe *next = animation->keyframes.items + track->keyframes.first + 1;
    while (next->time < time) {
        next++;
    }
    return se_keyframe_between(next[-1], next[0], time);
}

/* The part of the plane that an image shows: the scene, centred in the proportions of the image. */
static inline se_area se_shown_area(const se_scene *scene) {
    se_point spare = {0, 0};
    if (scene->shown_width > 0) {
        const double ratio = (double)scene->shown_width / scene->shown_height;
        spare = (se_point){fmax(0, scene->height * ratio - scene->width) / 2,
                           fmax(0, scene->width / ratio - scene->height) / 2};
    }
    return (se_area){{-spare.x, -spare.y}, {scene->width + spare.x, scene->height + spare.y}};
}

/* compose.c */
/* The start alone. As se_scene_new() otherwise. */
se_scene *se_bare_scene(const se_report *report, se_error *error);

/* An animation, even of no moves. As se_scene_new() otherwise. */
se_scene *se_replay_scene(const se_report *report, se_error *error);

/* An animation of only the last move, with the legal moves after it. */
se_scene *se_position_scene(const se_report *report, se_error *error);

/* Sets the size of its image. With no `height`, `width` is the longer side; with neither, the scene
 * keeps its own size. */
void se_scene_show_at(se_scene *scene, uint32_t width, uint32_t height);

/* svg.c: what the HTML page shares with SVG files */
/* Writes text escaped for XML content and attributes. */
void se_put_markup_text(FILE *stream, const char *text);

/* Writes a number to two places at most, the same in every locale. */
void se_put_decimal(FILE *stream, const char *before, double number);

/* The elements of a figure's shapes. */
void se_put_figure(FILE *stream, const se_scene *scene, size_t figure);

/* An <svg> element of an animation's goal. It has no ids, so a page may hold several. */
void se_put_goal_element(FILE *stream, const se_scene *scene);

/* The <svg> element. In a page it has no heading or background, which the HTML supplies. */
void se_put_svg_element(FILE *stream, const se_scene *scene, bool for_page);

/* scene_json.c */
/* Writes an animation on one line, with no '<'; player/scene.js describes it. Without memory it
 * writes null, and returns false. */
bool se_write_scene_json(FILE *stream, const se_scene *scene);

#endif
