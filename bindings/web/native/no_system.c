/* There are no files and no environment. Saying so in C lets the linker drop the code that
 * would use them. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* NOLINTBEGIN */
#define REFUSE(declaration, failure)                                                               \
    __attribute__((always_inline)) declaration {                                                   \
        errno = ENOTSUP;                                                                           \
        return failure;                                                                            \
    }

REFUSE(int access(const char *path, int mode), -1)
REFUSE(FILE *fopen(const char *path, const char *mode), NULL)
REFUSE(char *getenv(const char *name), NULL)
REFUSE(int lstat(const char *path, struct stat *status), -1)
REFUSE(int mkdir(const char *path, mode_t mode), -1)
REFUSE(int open(const char *path, int flags, ...), -1)
REFUSE(DIR *opendir(const char *path), NULL)
REFUSE(char *realpath(const char *path, char *resolved), NULL)
REFUSE(int sched_getaffinity(pid_t process, size_t size, cpu_set_t *set), -1)
REFUSE(int stat(const char *path, struct stat *status), -1)
/* NOLINTEND */
