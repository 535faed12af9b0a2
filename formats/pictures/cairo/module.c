/* PNG and PDF, and the module's table. */
#include "formats/pictures/cairo/module.h"

#include "formats/pictures/cairo/canvas.h"

#include <cairo-pdf.h>
#include <math.h>

static cairo_status_t put_bytes(void *stream, const unsigned char *bytes, unsigned count) {
    fwrite(bytes, 1, count, stream);
    return CAIRO_STATUS_SUCCESS;
}

/* At twice the size, for high-density screens, unless that would be huge. */
static bool write_png(FILE *stream, const se_scene *scene, se_message *why) {
    cairo_t *canvas = new_image(scene, image_fits(scene, 4) ? 2 : 1, why);
    if (canvas == NULL) {
        return false;
    }
    if (!scene->is_bare) {
        paint_background(canvas);
    }
    paint_placements(canvas, scene, 0, scene->placements.count);
    const bool painted =
        check_status(cairo_status(canvas), why) &&
        check_status(cairo_surface_write_to_png_stream(cairo_get_target(canvas), put_bytes, stream),
                     why);
    cairo_destroy(canvas);
    return painted;
}

/* The end of the page that begins at `top`: the last page break that keeps A4's proportions. */
static double page_end(const se_scene *scene, double top) {
    if (scene->page_height > 0) {
        return top + scene->page_height;
    }
    const double limit = top + M_SQRT2 * fmax(scene->width, 800);
    double end = scene->height;
    for (size_t i = scene->page_breaks.count;
         i-- > 0 && end > limit && scene->page_breaks.items[i] > top;) {
        end = scene->page_breaks.items[i];
    }
    return end;
}

static bool write_pdf(FILE *stream, const se_scene *scene, se_message *why) {
    const double margin = scene->page_height > 0 ? 0 : 18;
    const double points_per_pixel = 0.75;
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(put_bytes, stream, 1, 1);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, scene->title);
    cairo_t *canvas = cairo_create(surface);
    double top = 0;
    for (size_t first = 0; top < scene->height;) {
        const double end = page_end(scene, top);
        const double above = top > 0 ? margin : 0;
        const double height = above + end - top + (end < scene->height ? margin : 0);
        size_t last = first;
        while (last < scene->placements.count && scene->placements.items[last].at.y < end) {
            last++;
        }
        last = end < scene->height ? last : scene->placements.count;
        cairo_pdf_surface_set_size(surface, scene->width * points_per_pixel,
                                   height * points_per_pixel);
        cairo_identity_matrix(canvas);
        cairo_scale(canvas, points_per_pixel, points_per_pixel);
        cairo_translate(canvas, 0, above - top);
        paint_placements(canvas, scene, first, last);
        cairo_show_page(canvas);
        first = last;
        top = end;
    }
    cairo_surface_finish(surface);
    const bool painted =
        check_status(cairo_status(canvas), why) && check_status(cairo_surface_status(surface), why);
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
    return painted;
}

const se_cairo_writers slidengine_cairo = {
    .png = write_png,
    .pdf = write_pdf,
#ifdef HAVE_GIFLIB
    .gif = write_gif,
#endif
};
