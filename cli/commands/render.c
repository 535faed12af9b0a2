/* slidengine render: draws a puzzle, its solution, or a collection. */
#include "cli/commands/commands.h"
#include "cli/output/output.h"
#include "cli/system/modules.h"
#include "formats/commands/commands.h"
#include "formats/commands/options/filename.h"
#include "formats/pictures/cairo/module.h"

#include <stdlib.h>
#include <string.h>

typedef struct picture_files {
    const options *chosen;
    const se_engine *engine;
    picture_format format;
    se_scene_writer *write;
} picture_files;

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
    if (wanted == AS_SVG || wanted == AS_HTML) {
        return wanted == AS_SVG ? write_svg : write_html;
    }
    const se_cairo_writers *module =
        load_module("painter", "slidengine_cairo", "this kind of picture, unlike .svg and .html,",
                    "cairo (libcairo2-dev)", error);
    if (module == NULL) {
        return NULL;
    }
    if (wanted == AS_GIF && module->gif == NULL) {
        complain(error, "a GIF needs giflib (libgif-dev), and slidengine was built without it; "
                        "install it and build again, or draw .html");
    }
    se_scene_writer *const writers[] = {
        [AS_PNG] = module->png, [AS_PDF] = module->pdf, [AS_GIF] = module->gif};
    return writers[wanted];
}

static bool names_folder(const char *path) {
    return path != NULL && (path[strlen(path) - 1] == '/' || se_is_folder(path));
}

/* By the extension of -o or, for a folder, by --picture. */
static bool choose_format(const options *chosen, picture_format *format, se_error *error) {
    *format = chosen->picture;
    if (*format >= AS_SCENE) {
        return complain(error,
                        "only a request gets a player's data; give svg, png, pdf, gif or html");
    }
    if (names_folder(chosen->output)) {
        return true;
    }
    const char *dot = chosen->output != NULL ? strrchr(chosen->output, '.') : NULL;
    const int found = dot != NULL ? se_find_name(se_picture_names, dot + 1) : -1;
    if (found < 0 || found >= AS_SCENE) {
        return complain(
            error,
            "%s; give -o a FOLDER/, or a name that ends with .svg, .png, .pdf, .gif or .html",
            chosen->output == NULL ? "no picture is named" : "its name tells no kind of picture");
    }
    *format = (picture_format)found;
    return !has_flag(chosen, FLAG_PICTURE) || *format == chosen->picture ||
           complain(error, "its name and --picture tell different kinds; leave out --picture");
}

/* The file is written whole or not at all. */
static bool write_file(const picture_files *self, output *file, const se_scene *scene,
                       se_error *error) {
    se_message why = {0};
    if (!output_open(file, error)) {
        return false;
    }
    if (!self->write(file->stream, scene, &why)) {
        output_abandon(file);
        return complain(error, "%s", why.text);
    }
    output_count(file, NULL, true);
    file->is_interrupted = se_engine_is_interrupted(self->engine);
    return output_close(file, EXIT_YES, error) == EXIT_YES;
}

static bool save_in_folder(const picture_files *self, const picture *drawn, se_error *error) {
    const char *folder = self->chosen->output;
    char *path = NULL;
    if (asprintf(&path, "%s%s%s.%s", folder, se_separator_after(folder), drawn->name,
                 se_picture_names[self->format]) < 0) {
        return se_fail_memory(error);
    }
    make_folders(path);
    output file = {
        .path = path, .chosen = self->chosen, .source = drawn->source, .is_unnamed = true};
    se_error why;
    const bool is_saved = write_file(self, &file, drawn->scene, &why) ||
                          complain(error, "%s: %.500s", se_base_name(path), why.message);
    free(path);
    return is_saved;
}

static bool save(void *context, const picture *drawn, se_error *error) {
    const picture_files *self = context;
    if (drawn->scene == NULL) {
        return true;
    }
    output file = {.path = self->chosen->output, .chosen = self->chosen};
    return drawn->name != NULL ? save_in_folder(self, drawn, error)
                               : write_file(self, &file, drawn->scene, error);
}

static exit_code render(se_engine *engine, const options *chosen) {
    se_error error;
    picture_files files = {chosen, .engine = engine};
    if (!choose_format(chosen, &files.format, &error) ||
        (files.write = find_writer(files.format, &error)) == NULL) {
        return fail(chosen, chosen->output, &error);
    }
    return se_render_puzzles(
        engine, chosen, &(picture_sink){files.format, names_folder(chosen->output), save, &files});
}

const command render_command = {
    .name = "render",
    .summary = "draw a puzzle, its solution, or a collection",
    .bit = RENDER,
    .run = render,
    .help =
        "usage: slidengine render [FLAGS] FILE -o PICTURE\n"
        "       slidengine render [FLAGS] PATH... -o FOLDER/\n"
        "\n"
        "Draws a puzzle as its start and goal, and a log with its moves. The picture's name\n"
        "chooses its kind:\n"
        "\n"
        "  .svg .png         the first and the last position; of a collection, a contact sheet\n"
        "  .pdf              the same; of a collection, pages of puzzles, and then solutions\n"
        "  .gif              an animation\n"
        "  .html             a page with play, pause, step and a slider\n"
        "  FOLDER/           a picture for each puzzle, as 001-NAME.svg and so on\n"
        "\n"
        "  --picture KIND    in a folder: svg (default), png, pdf, gif or html\n"
        "  --force           in a folder: replace files that hold something else\n"
        "  --bare            draw the start alone, with no captions, goal or background\n"
        "  --pixels N, WxH   the longer side of .svg or .png, or its exact size\n"
        "  --steps           make .svg, .png or .pdf a sheet of every position\n"
        "  --solve           solve the puzzle first; --strategy, --time, --memory and\n"
        "                    --jobs then work as for run\n"
        "  --pick N          take only the file's Nth puzzle\n"
        "  --goal NAME       use this named goal instead of the file's\n" READING_HELP "\n"
        "examples:\n"
        "  slidengine render examples/klotski.yaml --solve -o klotski.html\n"
        "  slidengine render log.yaml --steps -o sheet.pdf\n"
        "  slidengine render pack.json --bare --picture png --pixels 256 -o thumbnails/\n"};
