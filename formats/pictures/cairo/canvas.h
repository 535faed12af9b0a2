/* Drawing a scene's parts on a cairo surface. */
#ifndef SE_FORMATS_PICTURES_CAIRO_CANVAS_H
#define SE_FORMATS_PICTURES_CAIRO_CANVAS_H

#include "formats/pictures/scene.h"

#include <cairo.h>

void paint_background(cairo_t *canvas);
void paint_shape(cairo_t *canvas, const se_scene *scene, const se_shape *shape, double angle);

/* `angle` turns the figure's paths, each about its own origin. */
void paint_figure(cairo_t *canvas, const se_scene *scene, se_placement placement, double angle);

void paint_placements(cairo_t *canvas, const se_scene *scene, size_t first, size_t end);

/* A canvas of pixels, `zoom` to each of the scene's unless that has a size to be shown at. NULL,
 * and the reason, if it is too large. */
cairo_t *new_image(const se_scene *scene, int zoom, se_message *why);
bool image_fits(const se_scene *scene, int zoom);

bool check_status(cairo_status_t status, se_message *why);

/* gif.c */
bool write_gif(FILE *stream, const se_scene *scene, se_message *why);

#endif
