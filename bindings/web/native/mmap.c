/* mmap() on the heap. Emscripten's clears every page, which makes the system supply them all. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

/* Only for anonymous memory. What the heap has just grown by is zero already, and takes no real
 * memory until it is written. */
void *mmap(void *address, size_t bytes, int protection, int flags, int file, off_t offset) {
    enum { PAGE = 4096 };
    (void)address, (void)protection, (void)file, (void)offset;
    const uintptr_t untouched = (uintptr_t)sbrk(0) + PAGE;
    void *pages = NULL;
    if (!(flags & MAP_ANONYMOUS) || posix_memalign(&pages, PAGE, bytes) != 0) {
        errno = ENOMEM;
        return MAP_FAILED;
    }
    const size_t used = untouched > (uintptr_t)pages ? untouched - (uintptr_t)pages : 0;
    return memset(pages, 0, used < bytes ? used : bytes);
}

int munmap(void *pages, size_t bytes) {
    (void)bytes;
    free(pages);
    return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
