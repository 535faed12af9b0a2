/* slidengine plugins new: copies examples/hop.c and the files of starter/ under a new name. */
#include "cli/commands/plugins/actions.h"
#include "cli/system/paths.h"
#include "cli/system/results.h"
#include "cli/system/signals.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* The lines of those files, which the build generates. Each array ends with NULL. */
extern const char *const hop_source_lines[];
extern const char *const hop_makefile_lines[];
extern const char *const hop_example_lines[];

static const struct file {
    const char *name; /* NULL for NAME.c */
    const char *const *lines;
} files[] = {{NULL, hop_source_lines},
             {"Makefile", hop_makefile_lines},
             {"example.yaml", hop_example_lines}};

enum { FILES = sizeof files / sizeof *files, PATH_SIZE = 2 * SE_NAME_SIZE + sizeof "example.yaml" };

static void put_line(FILE *stream, const char *line, const char *name) {
    static const char *const before_name[] = {".name = \"", "NAME = ", "puzzle: "};
    for (size_t i = 0; i < sizeof before_name / sizeof *before_name; i++) {
        const char *found = strstr(line, before_name[i]);
        if (found != NULL) {
            const size_t head = (size_t)(found - line) + strlen(before_name[i]);
            fprintf(stream, "%.*s%s%s\n", (int)head, line, name, line + head + strlen("hop"));
            return;
        }
    }
    char folder[SE_PATH_SIZE];
    /* A folder that make or the shell would misread is left to PKG_CONFIG_PATH. */
    const bool takes_folder = strcmp(line, "PC_FOLDER =") == 0 &&
                              strpbrk(find_folder(FOLDER_PKG_CONFIG, folder), "\"#$\\`\n") == NULL;
    fprintf(stream, "%s%s%s\n", line, takes_folder ? " " : "", takes_folder ? folder : "");
}

static const char *path_of(const struct file *file, const char *name, char path[PATH_SIZE]) {
    (void)snprintf(path, PATH_SIZE, "%s/%s%s", name, file->name ? file->name : name,
                   file->name ? "" : ".c");
    return path;
}

static bool write_file(const struct file *file, const char *name, se_error *error) {
    char path[PATH_SIZE];
    FILE *stream = fopen(path_of(file, name, path), "wxe");
    if (stream != NULL) {
        for (const char *const *line = file->lines; *line != NULL; line++) {
            put_line(stream, *line, name);
        }
        const bool has_failed = ferror(stream);
        if (fclose(stream) == 0 && !has_failed) {
            return true;
        }
    }
    return complain(error, "cannot write %s: %s", path, strerror(errno));
}

static bool write_folder(const char *name, se_error *error) {
    if (mkdir(name, S_IRWXU | S_IRWXG | S_IRWXO) != 0) {
        return errno == EEXIST
                   ? complain(error, "%s is there already; choose another name, or move it", name)
                   : complain(error, "cannot make the folder %s: %s", name, strerror(errno));
    }
    size_t written = 0;
    while (written < FILES && write_file(&files[written], name, error)) {
        written++;
    }
    if (written == FILES) {
        return true;
    }
    for (size_t i = 0; i <= written; i++) {
        char path[PATH_SIZE];
        unlink(path_of(&files[i], name, path));
    }
    rmdir(name);
    return false;
}

static bool check_name(const char *name, se_error *error) {
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return (name[0] >= 'a' && name[length] == '\0' && length < SE_NAME_SIZE) ||
           complain(
               error,
               "'%.70s' cannot be a plugin's name; use a lower-case letter, then up to %d more "
               "or digits, '-' and '_'",
               name, SE_NAME_SIZE - 2);
}

static void note_shadowed(se_engine *engine, const char *name) {
    se_plugin_file *known = NULL;
    size_t count = 0;
    se_error ignored;
    (void)se_engine_list_plugins(engine, &known, &count, &ignored);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(known[i].name, name) == 0) {
            se_put_note(STANDARD_ERROR, NULL, SE_NOWHERE, "the new plugin will hide %.500s",
                        known[i].path);
        }
    }
    free(known);
}

exit_code create_plugin(se_engine *engine, const options *chosen) {
    const char *name = chosen->arguments[1];
    se_error error;
    hold_signals(NULL);
    const bool is_written = check_name(name, &error) && write_folder(name, &error);
    release_signals();
    if (!is_written) {
        return fail(chosen, NULL, &error);
    }
    note_shadowed(engine, name);
    fprintf(results, "wrote %s/%s.c, Makefile and example.yaml; next:\n  cd %s\n  make\n", name,
            name, name);
    fprintf(results,
            "  slidengine run example.yaml --plugin %s.so\n  slidengine plugins check %s.so\n",
            name, name);
    return EXIT_YES;
}
