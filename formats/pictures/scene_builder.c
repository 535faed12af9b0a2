#include "formats/pictures/scene_builder.h"

#include "core/base/vector.h"
#include "formats/text/unicode.h"

#include <math.h>

bool se_scene_reserve(se_scene *scene, void *items, size_t *capacity, size_t wanted,
                      size_t item_size) {
    scene->failed = scene->failed || !se_reserve(items, capacity, wanted, item_size);
    return !scene->failed;
}

void *se_scene_alloc(se_scene *scene, size_t count, size_t size) {
    void *memory = se_arena_take(&scene->arena, count, size);
    scene->failed |= memory == NULL;
    return memory;
}

/* XML forbids some of these; the rest are line breaks and bidirectional controls. */
static bool needs_replacing(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069) ||
           (character >= 0xFDD0 && character <= 0xFDEF) || (character & 0xFFFE) == 0xFFFE;
}

const char *se_scene_text(se_scene *scene, const char *text) {
    static const char replacement[] = "\uFFFD";
    char *copy = se_scene_alloc(scene, strlen(text) + 1, sizeof replacement - 1);
    for (char *end = copy; copy != NULL && *text != '\0';) {
        uint32_t character = 0;
        const size_t length = se_read_character(text, &character);
        end = length == 0 || needs_replacing(character) ? stpcpy(end, replacement)
                                                        : mempcpy(end, text, length);
        text += length > 0 ? length : 1;
    }
    return copy != NULL ? copy : "";
}

double se_estimate_width(const char *text) {
    enum { FIRST_WIDE = 0x1100 };
    double width = 0;
    while (*text != '\0') {
        uint32_t character = 0;
        (void)se_read_character(text, &character);
        const bool is_wide = character >= FIRST_WIDE || se_grapheme_columns(text) > 1;
        width += is_wide || strchr("MWmw@%<>+", *text) != NULL ? 1 : 0.7;
        text += se_grapheme_bytes(text);
    }
    return width;
}

size_t se_begin_figure(se_scene *scene) {
    SE_APPEND(scene, scene->figures, (se_slice){scene->shapes.count, 0});
    return scene->figures.count - 1;
}

void se_add_shape(se_scene *scene, se_shape shape) {
    if (shape.kind == SE_SHAPE_PATH && shape.segments.count == 0) {
        return;
    }
    SE_APPEND(scene, scene->shapes, shape);
    if (!scene->failed) {
        scene->figures.items[scene->figures.count - 1].count++;
    }
}

void se_path_add(se_scene *scene, se_path_verb verb, se_point to) {
    SE_APPEND(scene, scene->segments, (se_segment){.verb = verb, .to = to});
}

void se_path_curve(se_scene *scene, se_point control, se_point to) {
    SE_APPEND(scene, scene->segments, (se_segment){SE_CURVE_TO, to, control});
}

void se_path_box(se_scene *scene, se_area box, double radius) {
    const se_point corners[] = {
        {box.most.x, box.least.y}, box.most, {box.least.x, box.most.y}, box.least};
    const se_point ways[] = {{radius, 0}, {0, radius}, {-radius, 0}, {0, -radius}};
    for (unsigned i = 0; i < 4; i++) {
        se_path_add(scene, i == 0 ? SE_MOVE_TO : SE_LINE_TO, se_point_minus(corners[i], ways[i]));
        se_path_curve(scene, corners[i], se_point_plus(corners[i], ways[(i + 1) % 4]));
    }
    se_path_add(scene, SE_CLOSE_PATH, box.least);
}

se_slice se_path_end(se_scene *scene) {
    const size_t first = scene->path_start;
    scene->path_start = scene->segments.count;
    return (se_slice){first, scene->segments.count - first};
}

void se_draw_path(se_scene *scene, se_shape paint) {
    paint.segments = se_path_end(scene);
    se_add_shape(scene, paint);
}

se_colour se_mix(se_colour from, se_colour to, double share) {
    se_colour mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const double level = (from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share;
        mixed |= (se_colour)lround(level) << shift;
    }
    return mixed;
}

void se_scene_free(se_scene *scene) {
    if (scene != NULL) {
        free(scene->segments.items);
        free(scene->shapes.items);
        free(scene->figures.items);
        free(scene->placements.items);
        free(scene->page_breaks.items);
        free(scene->points.items);
        free(scene->animation.moves.items);
        free(scene->animation.tracks.items);
        free(scene->animation.keyframes.items);
        free(scene->animation.choices.items);
        free(scene->animation.handles.items);
        se_arena_clear(&scene->arena);
        free(scene);
    }
}
