#include "formats/pictures/cairo/canvas.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

static void set_colour(cairo_t *canvas, se_colour colour) {
    cairo_set_source_rgb(canvas, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                         (colour & 0xFF) / 255.0);
}

void paint_background(cairo_t *canvas) {
    set_colour(canvas, SE_BACKGROUND);
    cairo_paint(canvas);
}

/* cairo's curves are cubic. */
static void trace_curve(cairo_t *canvas, const se_segment *segment) {
    se_point from;
    cairo_get_current_point(canvas, &from.x, &from.y);
    const se_point first = se_point_between(from, segment->control, 2.0 / 3);
    const se_point second = se_point_between(segment->to, segment->control, 2.0 / 3);
    cairo_curve_to(canvas, first.x, first.y, second.x, second.y, segment->to.x, segment->to.y);
}

static void trace_path(cairo_t *canvas, const se_segment *segment, size_t count) {
    for (; count > 0; count--, segment++) {
        if (segment->verb == SE_CLOSE_PATH) {
            cairo_close_path(canvas);
        } else if (segment->verb == SE_CURVE_TO) {
            trace_curve(canvas, segment);
        } else {
            (segment->verb == SE_MOVE_TO ? cairo_move_to : cairo_line_to)(canvas, segment->to.x,
                                                                          segment->to.y);
        }
    }
}

/* The characters that a plain sans-serif font may lack; NULL if there are none. */
static FcCharSet *find_rare_characters(const char *text) {
    FcCharSet *rare = NULL;
    FcChar32 character = 0;
    for (int length = 0; *text != '\0'; text += length > 0 ? length : 1) {
        length = FcUtf8ToUcs4((const FcChar8 *)text, &character, (int)strnlen(text, 4));
        const bool is_common = character < 0x180 || (character >= 0x2000 && character <= 0x2026);
        if (!is_common && (rare != NULL || (rare = FcCharSetCreate()) != NULL)) {
            FcCharSetAddChar(rare, character);
        }
    }
    return rare;
}

/* cairo does not fall back on other fonts, so fontconfig is asked for one that has the text. */
static void choose_font(cairo_t *canvas, const se_shape *shape) {
    FcChar8 *family = (FcChar8 *)"sans-serif";
    FcCharSet *rare = find_rare_characters(shape->text);
    FcPattern *match = NULL;
    FcPattern *wanted = rare == NULL ? NULL
                                     : FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family,
                                                      FC_CHARSET, FcTypeCharSet, rare, NULL);
    if (wanted != NULL) {
        FcResult result = FcResultMatch;
        FcConfigSubstitute(NULL, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        match = FcFontMatch(NULL, wanted, &result);
        FcPatternDestroy(wanted);
    }
    if (match != NULL) {
        FcPatternGetString(match, FC_FAMILY, 0, &family);
    }
    cairo_select_font_face(canvas, (const char *)family, CAIRO_FONT_SLANT_NORMAL,
                           shape->is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(canvas, shape->size);
    if (match != NULL) {
        FcPatternDestroy(match);
    }
    if (rare != NULL) {
        FcCharSetDestroy(rare);
    }
}

static void paint_text(cairo_t *canvas, const se_shape *shape) {
    cairo_text_extents_t extents;
    choose_font(canvas, shape);
    cairo_text_extents(canvas, shape->text, &extents);
    cairo_move_to(canvas, shape->is_centred ? -extents.x_advance / 2 : 0, 0);
    set_colour(canvas, shape->fill);
    cairo_show_text(canvas, shape->text);
}

static void fill_and_stroke(cairo_t *canvas, const se_shape *shape) {
    if (shape->fill != SE_UNPAINTED) {
        set_colour(canvas, shape->fill);
        cairo_fill_preserve(canvas);
    }
    if (shape->line != SE_UNPAINTED) {
        set_colour(canvas, shape->line);
        cairo_set_line_width(canvas, shape->line_width);
        cairo_set_line_join(canvas, CAIRO_LINE_JOIN_ROUND);
        cairo_set_line_cap(canvas, shape->dash > 0 ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
        cairo_set_dash(canvas, &shape->dash, shape->dash > 0, 0);
        cairo_stroke(canvas);
    }
}

void paint_shape(cairo_t *canvas, const se_scene *scene, const se_shape *shape, double angle) {
    cairo_save(canvas);
    cairo_new_path(canvas);
    cairo_translate(canvas, shape->at.x, shape->at.y);
    if (shape->kind == SE_SHAPE_TEXT) {
        paint_text(canvas, shape);
    } else if (shape->kind == SE_SHAPE_DISC) {
        cairo_arc(canvas, 0, 0, shape->size, 0, 2 * M_PI);
        fill_and_stroke(canvas, shape);
    } else {
        cairo_rotate(canvas, angle);
        trace_path(canvas, scene->segments.items + shape->segments.first, shape->segments.count);
        fill_and_stroke(canvas, shape);
    }
    cairo_new_path(canvas);
    cairo_restore(canvas);
}

void paint_figure(cairo_t *canvas, const se_scene *scene, se_placement placement, double angle) {
    const se_slice shapes = scene->figures.items[placement.figure];
    cairo_save(canvas);
    cairo_translate(canvas, placement.at.x, placement.at.y);
    cairo_scale(canvas, placement.scale, placement.scale);
    for (size_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        paint_shape(canvas, scene, &scene->shapes.items[i], angle);
    }
    cairo_restore(canvas);
}

void paint_placements(cairo_t *canvas, const se_scene *scene, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        paint_figure(canvas, scene, scene->placements.items[i], 0);
    }
}

bool image_fits(const se_scene *scene, int zoom) {
    enum { LONGEST_SIDE = 32767, MOST_PIXELS = 1 << 26 };
    return scene->width <= LONGEST_SIDE / zoom && scene->height <= LONGEST_SIDE / zoom &&
           scene->width * scene->height <= MOST_PIXELS / (zoom * zoom);
}

cairo_t *new_image(const se_scene *scene, int zoom, se_message *why) {
    const bool is_scaled = scene->shown_width > 0;
    if (!is_scaled && !image_fits(scene, zoom)) {
        se_say(why, "a picture of %dx%d pixels is too large; draw it as .svg, .pdf or .html",
               scene->width, scene->height);
        return NULL;
    }
    const int width = is_scaled ? scene->shown_width : scene->width * zoom;
    const int height = is_scaled ? scene->shown_height : scene->height * zoom;
    const se_area shown = se_shown_area(scene);
    const double scale = width / (shown.most.x - shown.least.x);
    cairo_surface_t *surface = cairo_image_surface_create(
        scene->is_bare ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, width, height);
    cairo_t *canvas = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(canvas, scale, scale);
    cairo_translate(canvas, -shown.least.x, -shown.least.y);

    /* No subpixel antialiasing or hinting, which suit only one screen. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(canvas, options);
    cairo_font_options_destroy(options);
    if (!check_status(cairo_status(canvas), why)) {
        cairo_destroy(canvas);
        return NULL;
    }
    return canvas;
}

bool check_status(cairo_status_t status, se_message *why) {
    return status == CAIRO_STATUS_SUCCESS ||
           se_say(why, "cairo cannot draw it: %s", cairo_status_to_string(status));
}
