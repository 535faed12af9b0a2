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
} se_shape;

typedef struct se_placement {
    size_t figure;
    se_point at; /* in pixels, as is all that follows */
    double scale;
} se_placement;

/* One piece's motion during a move. */
typedef struct se_track {
    size_t placement;
    se_slice points; /* a polyline, followed at constant speed */
    se_point jump;   /* the offset of a second copy, where it ends: a wrap round a torus */
    int turns;       /* clockwise quarter turns; its text stays upright */
    bool is_lifted;  /* it is enlarged while it moves */
} se_track;

typedef struct se_scene_move {
    const char *word;
    se_slice tracks; /* the last is on top */
    double seconds;
} se_scene_move;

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

    /* An animation's pieces are the last placements. They are clipped to `window`. */
    size_t first_piece;
    se_area window;
    se_point caption; /* where a format that has no controls writes the move */
    SE_ARRAY(se_scene_move) moves;
    SE_ARRAY(se_track) tracks;
    SE_ARRAY(se_point) points;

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

/* Sets the size of its image. With no `height`, `width` is the longer side; with neither, the scene
 * keeps its own size. */
void se_scene_show_at(se_scene *scene, uint32_t width, uint32_t height);

/* svg.c: what the HTML page shares with SVG files */
/* Writes text escaped for XML content and attributes. */
void se_put_markup_text(FILE *stream, const char *text);

/* Writes a number to two places at most, the same in every locale. */
void se_put_decimal(FILE *stream, const char *before, double number);

/* The <svg> element. In a page it has no heading or background, which the HTML supplies. */
void se_put_svg_element(FILE *stream, const se_scene *scene, bool for_page);

#endif
