/* A scene as one HTML page: its picture, and the player that takes the picture's place. */
#include "formats/pictures/scene.h"

/* The lines of the files in player/, which the build turns into C. The last of each is NULL. */
extern const char *const se_page_lines[], *const se_style_lines[], *const se_view_lines[],
                                                                       *const se_player_lines[];

/* The player's modules share one script, so they need no imports there. */
static void put_lines(FILE *stream, const char *const *lines) {
    for (; *lines != NULL; lines++) {
        if (strncmp(*lines, "import ", strlen("import ")) != 0) {
            fprintf(stream, "%s\n", *lines);
        }
    }
}

/* If the line has the placeholder, writes what comes before it and skips past it. */
static bool reach(FILE *stream, const char **line, const char *placeholder) {
    const char *found = strstr(*line, placeholder);
    if (found != NULL) {
        fwrite(*line, 1, (size_t)(found - *line), stream);
        *line = found + strlen(placeholder);
    }
    return found != NULL;
}

/* A line of the template has at most one placeholder. */
void se_write_html(FILE *stream, const se_scene *scene) {
    for (const char *const *line = se_page_lines; *line != NULL; line++) {
        const char *rest = *line;
        if (reach(stream, &rest, "{{title}}")) {
            se_put_markup_text(stream, scene->title);
        } else if (reach(stream, &rest, "{{subtitle}}")) {
            se_put_markup_text(stream, scene->subtitle);
        } else if (reach(stream, &rest, "{{picture}}")) {
            se_put_svg_element(stream, scene, true);
        } else if (reach(stream, &rest, "/* {{style}} */")) {
            put_lines(stream, se_style_lines);
        } else if (reach(stream, &rest, "/* {{script}} */")) {
            put_lines(stream, se_view_lines);
            put_lines(stream, se_player_lines);
        } else if (reach(stream, &rest, "{{scene}}") && se_is_animated(scene)) {
            (void)se_write_scene_json(stream, scene);
        }
        fprintf(stream, "%s\n", rest);
    }
}
