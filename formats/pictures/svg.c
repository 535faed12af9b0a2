/* A scene as SVG. It is written directly, because cairo would turn text into outlines. */
#include "formats/pictures/scene.h"

#include <inttypes.h>
#include <math.h>

void se_put_markup_text(FILE *stream, const char *text) {
    for (; *text != '\0'; text++) {
        if (strchr("&<>\"'", *text) != NULL) {
            fprintf(stream, "&#%d;", *text);
        } else {
            fputc(*text, stream);
        }
    }
}

/* Most of a picture is numbers, and fprintf() would take most of its time. */
void se_put_decimal(FILE *stream, const char *before, double number) {
    const long long hundredths = llround(fabs(number) * 100);
    char text[24] = {0};
    char *first = text + sizeof text - 1;
    if (hundredths % 10 != 0) {
        *--first = (char)('0' + hundredths % 10);
    }
    if (hundredths % 100 != 0) {
        *--first = (char)('0' + hundredths / 10 % 10);
        *--first = '.';
    }
    long long whole = hundredths / 100;
    do {
        *--first = (char)('0' + whole % 10);
    } while ((whole /= 10) > 0);
    if (number < 0 && hundredths > 0) {
        *--first = '-';
    }
    fputs(before, stream);
    fputs(first, stream);
}

static void put_point(FILE *stream, const char *before, se_point point) {
    se_put_decimal(stream, before, point.x);
    se_put_decimal(stream, " ", point.y);
}

static void put_attribute(FILE *stream, const char *name, double value) {
    fprintf(stream, " %s=", name);
    se_put_decimal(stream, "\"", value);
    fputc('"', stream);
}

static void put_paint(FILE *stream, const se_shape *shape) {
    if (shape->role != NULL) {
        fprintf(stream, " class=\"%s\"", shape->role);
    }
    if (shape->fill != SE_UNPAINTED) {
        fprintf(stream, " fill=\"#%06" PRIx32 "\"", shape->fill);
    }
    if (shape->line != SE_UNPAINTED) {
        fprintf(stream, " stroke=\"#%06" PRIx32 "\"", shape->line);
        put_attribute(stream, "stroke-width", shape->line_width);
    }
    if (shape->dash > 0) {
        put_attribute(stream, "stroke-dasharray", shape->dash);
        fputs(" stroke-linecap=\"butt\"", stream);
    }
}

static void put_path(FILE *stream, const se_scene *scene, const se_shape *shape) {
    const se_segment *segment = scene->segments.items + shape->segments.first;
    fputs("<path d=\"", stream);
    for (size_t left = shape->segments.count; left > 0; left--, segment++) {
        const se_point to = se_point_plus(shape->at, segment->to);
        if (segment->verb == SE_CLOSE_PATH) {
            fputc('Z', stream);
        } else if (segment->verb == SE_CURVE_TO) {
            put_point(stream, "Q", se_point_plus(shape->at, segment->control));
            put_point(stream, " ", to);
        } else {
            put_point(stream, segment->verb == SE_MOVE_TO ? "M" : "L", to);
        }
    }
    fputc('"', stream);
}

static void put_shape(FILE *stream, const se_scene *scene, const se_shape *shape) {
    const bool is_text = shape->kind == SE_SHAPE_TEXT;
    if (shape->kind == SE_SHAPE_PATH) {
        put_path(stream, scene, shape);
    } else {
        fputs(is_text ? "<text" : "<circle", stream);
        put_attribute(stream, is_text ? "x" : "cx", shape->at.x);
        put_attribute(stream, is_text ? "y" : "cy", shape->at.y);
        put_attribute(stream, is_text ? "font-size" : "r", shape->size);
    }
    put_paint(stream, shape);
    if (!is_text) {
        fputs("/>", stream);
        return;
    }
    fputs(shape->is_bold ? " font-weight=\"bold\"" : "", stream);
    fputs(shape->is_centred ? " text-anchor=\"middle\">" : ">", stream);
    se_put_markup_text(stream, shape->text);
    fputs("</text>", stream);
}

void se_put_figure(FILE *stream, const se_scene *scene, size_t figure) {
    const se_slice shapes = scene->figures.items[figure];
    for (size_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        put_shape(stream, scene, &scene->shapes.items[i]);
    }
}

static void put_definitions(FILE *stream, const se_scene *scene, size_t first_figure) {
    fputs("<defs>\n", stream);
    for (size_t number = first_figure; number < scene->figures.count; number++) {
        fprintf(stream, "<g id=\"f%zu\">", number);
        se_put_figure(stream, scene, number);
        fputs("</g>\n", stream);
    }
    fputs("</defs>\n", stream);
}

static void put_transform(FILE *stream, se_point at, double scale) {
    put_point(stream, " transform=\"translate(", at);
    se_put_decimal(stream, ")scale(", scale);
    fputs(")\"", stream);
}

static void put_placements(FILE *stream, const se_scene *scene, size_t first) {
    for (size_t i = first; i < scene->placements.count; i++) {
        const se_placement *placement = &scene->placements.items[i];
        fprintf(stream, "<use xlink:href=\"#f%zu\"", placement->figure);
        put_transform(stream, placement->at, placement->scale);
        fputs("/>\n", stream);
    }
}

/* Ends an <svg> tag. */
static void put_view(FILE *stream, se_area shown) {
    put_point(stream, " viewBox=\"", shown.least);
    put_point(stream, " ", se_point_minus(shown.most, shown.least));
    fputs("\" role=\"img\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\""
          " font-family=\"Helvetica, Arial, sans-serif\">",
          stream);
}

/* It is in figure units, as the animation is. */
void se_put_goal_element(FILE *stream, const se_scene *scene) {
    const se_placement *floor = scene->placements.items + scene->animation.goal.first;
    fputs("<svg xmlns=\"http://www.w3.org/2000/svg\" aria-label=\"Goal\"", stream);
    put_view(stream, scene->animation.goal_bounds);
    se_put_figure(stream, scene, floor->figure);
    for (const se_placement *piece = floor + 1; piece < floor + scene->animation.goal.count;
         piece++) {
        fputs("<g", stream);
        put_transform(stream,
                      se_point_times(se_point_minus(piece->at, floor->at), 1 / floor->scale),
                      piece->scale / floor->scale);
        fputc('>', stream);
        se_put_figure(stream, scene, piece->figure);
        fputs("</g>", stream);
    }
    fputs("</svg>", stream);
}

static void put_background(FILE *stream, se_area shown) {
    fputs("<rect", stream);
    if (shown.least.x < 0 || shown.least.y < 0) {
        put_attribute(stream, "x", shown.least.x);
        put_attribute(stream, "y", shown.least.y);
    }
    fprintf(stream, " width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n", SE_BACKGROUND);
}

void se_put_svg_element(FILE *stream, const se_scene *scene, bool for_page) {
    const int top = for_page ? (int)scene->heading_height : 0;
    const size_t first = for_page ? 1 : 0;
    const bool is_scaled = scene->shown_width > 0;
    se_area shown = se_shown_area(scene);
    shown.least.y += top;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
            " width=\"%d\" height=\"%d\"",
            is_scaled ? scene->shown_width : scene->width,
            is_scaled ? scene->shown_height : scene->height - top);
    put_view(stream, shown);
    fputs("\n<title>", stream);
    se_put_markup_text(stream, scene->title);
    fputs("</title>\n", stream);
    put_definitions(stream, scene, first);
    if (!for_page && !scene->is_bare) {
        put_background(stream, shown);
    }
    put_placements(stream, scene, first);
    fputs("</svg>\n", stream);
}

void se_write_svg(FILE *stream, const se_scene *scene) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
    se_put_svg_element(stream, scene, false);
}
