/* slidengine render: draws a puzzle or its solution. */
#include "cli/commands/commands.h"
#include "cli/output/output.h"
#include "cli/system/modules.h"
#include "formats/commands/commands.h"
#include "formats/pictures/cairo/module.h"

#include <string.h>
#include <strings.h>

typedef enum picture_format { SVG, PNG, PDF, GIF, HTML, PICTURE_FORMATS } picture_format;

static const char *const extensions[PICTURE_FORMATS] = {".svg", ".png", ".pdf", ".gif", ".html"};

typedef struct picture_file {
    const char *path;
    bool is_film;
    se_scene_writer *write;
    const se_engine *engine;
} picture_file;

static bool write_svg(FILE *stream, const se_scene *scene, se_message *why) {
    (void)why;
    se_write_svg(stream, scene);
    return true;
}

static bool write_html(FILE *stream, const se_scene *scene, se_message *why) {
    (void)why;
    se_write_html(stream, scene);
    return true;
}

static se_scene_writer *find_writer(picture_format wanted, se_error *error) {
    if (wanted == SVG || wanted == HTML) {
        return wanted == SVG ? write_svg : write_html;
    }
    const se_cairo_writers *module =
        load_module("painter", "slidengine_cairo", "this kind of picture, unlike .svg and .html,",
                    "cairo (libcairo2-dev)", error);
    if (module == NULL) {
        return NULL;
    }
    if (wanted == GIF && module->gif == NULL) {
        complain(error, "a GIF needs giflib (libgif-dev), and slidengine was built without it; "
                        "install it and build again, or draw .html");
    }
    se_scene_writer *const writers[] = {
        [PNG] = module->png, [PDF] = module->pdf, [GIF] = module->gif};
    return writers[wanted];
}

/* Chooses the format by the extension of -o. On failure `write` is NULL. */
static picture_file choose_picture(const options *chosen, se_error *error) {
    const char *extension = chosen->output != NULL ? strrchr(chosen->output, '.') : NULL;
    picture_format wanted = SVG;
    while (wanted < PICTURE_FORMATS &&
           (extension == NULL || strcasecmp(extension, extensions[wanted]) != 0)) {
        wanted++;
    }
    if (wanted == PICTURE_FORMATS) {
        complain(error, "%s; give -o a name that ends with .svg, .png, .pdf, .gif or .html",
                 chosen->output == NULL ? "no picture is named"
                                        : "its name tells no kind of picture");
        return (picture_file){0};
    }
    return (picture_file){chosen->output, wanted >= GIF, .write = find_writer(wanted, error)};
}

/* The file is written whole or not at all. */
static bool save(void *context, const se_report *report, const se_scene *scene, se_error *error) {
    const picture_file *self = context;
    output file = {.path = self->path};
    se_message why = {0};
    (void)report;
    if (scene == NULL || !output_open(&file, error)) {
        return scene == NULL;
    }
    if (!self->write(file.stream, scene, &why)) {
        output_abandon(&file);
        return complain(error, "%s", why.text);
    }
    output_count(&file, NULL, true);
    file.is_interrupted = se_engine_is_interrupted(self->engine);
    return output_close(&file, EXIT_YES, error) == EXIT_YES;
}

static exit_code render(se_engine *engine, const options *chosen) {
    se_error error;
    picture_file picture = choose_picture(chosen, &error);
    if (picture.write == NULL) {
        return fail(chosen, chosen->output, &error);
    }
    picture.engine = engine;
    return se_render_puzzle(engine, chosen, &(picture_sink){picture.is_film, save, &picture});
}

const command render_command = {
    .name = "render",
    .summary = "draw a puzzle or its solution",
    .bit = RENDER,
    .run = render,
    .help = "usage: slidengine render [FLAGS] FILE -o PICTURE\n"
            "\n"
            "Draws a puzzle as its start and goal, and a log with its moves. The picture's name\n"
            "chooses its kind:\n"
            "\n"
            "  .svg .png .pdf    the first and the last position\n"
            "  .gif              an animation\n"
            "  .html             a page with play, pause, step and a slider\n"
            "\n"
            "  --steps           make .svg, .png or .pdf a sheet of every position\n"
            "  --solve           solve the puzzle first; --strategy, --time, --memory and\n"
            "                    --jobs then work as for run\n"
            "  --pick N          take the file's Nth puzzle (default: the first)\n"
            "  --goal NAME       use this named goal instead of the file's\n" READING_HELP "\n"
            "examples:\n"
            "  slidengine render examples/klotski.yaml --solve -o klotski.html\n"
            "  slidengine render log.yaml --steps -o sheet.pdf\n"};
