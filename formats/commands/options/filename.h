/* Tests on the paths that a user gives. Extensions match in any letter case. */
#ifndef SE_FORMATS_COMMANDS_OPTIONS_FILENAME_H
#define SE_FORMATS_COMMANDS_OPTIONS_FILENAME_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

/* Whether it is "-", for standard input or output. `path` may be NULL. */
bool se_is_dash(const char *path);

/* Whether it is neither NULL nor "-". */
bool se_names_file(const char *path);

bool se_is_folder(const char *path);

/* `extensions` ends with NULL. */
bool se_has_extension(const char *path, const char *const *extensions);
bool se_has_csv_extension(const char *path);
bool se_has_json_extension(const char *path);
bool se_has_yaml_extension(const char *path);

/* What follows the last slash. */
const char *se_base_name(const char *path);

/* What to put between a folder and a name in it: "/" or "". */
const char *se_separator_after(const char *folder);

/* The folder that a path is in. */
const char *se_folder_of(const char *path, char folder[PATH_MAX]);

bool se_is_same_file(const struct stat *one, const struct stat *other);

#endif
