#include "formats/commands/options/filename.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

bool se_is_dash(const char *path) {
    return path != NULL && strcmp(path, "-") == 0;
}

bool se_names_file(const char *path) {
    return path != NULL && !se_is_dash(path);
}

bool se_is_folder(const char *path) {
    struct stat status;
    return !se_is_dash(path) && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool se_has_extension(const char *path, const char *const *extensions) {
    const char *extension = strrchr(path, '.');
    while (extension != NULL && *extensions != NULL && strcasecmp(extension, *extensions) != 0) {
        extensions++;
    }
    return extension != NULL && *extensions != NULL;
}

bool se_has_csv_extension(const char *path) {
    return se_has_extension(path, (const char *[]){".csv", NULL});
}

bool se_has_json_extension(const char *path) {
    return se_has_extension(path, (const char *[]){".json", ".jsonl", NULL});
}

bool se_has_yaml_extension(const char *path) {
    return se_has_extension(path, (const char *[]){".yaml", ".yml", NULL});
}

const char *se_separator_after(const char *folder) {
    return folder[strlen(folder) - 1] == '/' ? "" : "/";
}

const char *se_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *se_folder_of(const char *path, char folder[PATH_MAX]) {
    (void)snprintf(folder, PATH_MAX, "%.*s.", (int)(se_base_name(path) - path), path);
    return folder;
}

bool se_is_same_file(const struct stat *one, const struct stat *other) {
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}
