#include "core/audit/shared_state.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>

enum { WORDS_PER_CALL = 512, PAGE_BYTES = 4096 };

/* A sanitizer must not see these reads, which cross its red zones and race with other threads. */
#define UNSEEN __attribute__((no_sanitize("address", "thread")))

UNSEEN bool se_watched_compare(se_watched_memory *watched) {
    bool is_forbidden = false;
    for (size_t i = 0; i < watched->count; i++) {
        const uint32_t word = watched->words[i];
        if (word != watched->copy[i]) {
            watched->copy[i] = word;
            watched->last_changed = i;
            is_forbidden |= watched->has_changed == NULL || watched->has_changed[i];
            if (watched->has_changed != NULL) {
                watched->has_changed[i] = true;
            }
        }
    }
    return is_forbidden;
}

UNSEEN bool se_watched_poll(se_watched_memory *watched) {
    const size_t last = watched->last_changed;
    if (watched->count == 0) {
        return false;
    }
    watched->is_prompt = watched->period == 1 || watched->words[last] != watched->copy[last];
    return (watched->is_prompt || ++watched->calls % watched->period == 0) &&
           se_watched_compare(watched);
}

static void watch(se_watched_memory *watched, const void *memory, size_t bytes, bool allows_one) {
    const size_t count = bytes / sizeof(uint32_t);
    *watched = (se_watched_memory){.words = memory,
                                   .count = count,
                                   .copy = calloc(count + 1, sizeof(uint32_t)),
                                   .period = 1 + count / WORDS_PER_CALL};
    if (watched->copy != NULL) {
        (void)se_watched_compare(watched);
    }
    watched->has_changed = allows_one ? calloc(count + 1, sizeof(bool)) : NULL;
    if (watched->copy == NULL || (allows_one && watched->has_changed == NULL)) {
        se_watched_clear(watched);
    }
}

void se_watch_globals(se_watched_memory *watched, const se_game *game) {
    const se_module *module =
        se_loader_module(&game->engine->loader, se_unwrapped_game(game)->plugin);
    *watched = (se_watched_memory){0};
    /* The counters of a build for gcov are no state of the plugin's. */
    if (module != NULL && dlsym(module->handle, "__gcov_master") == NULL) {
        const se_addresses globals = module->globals;
        const uintptr_t start = globals.start + -globals.start % sizeof(uint32_t);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the dynamic linker gives numbers */
        watch(watched, (const void *)start, globals.end > start ? globals.end - start : 0, true);
    }
}

/* The readable bytes from `address` to the end of its mapping. */
static size_t mapped_after(uintptr_t address) {
    FILE *maps = fopen("/proc/self/maps", "re");
    char *line = NULL;
    size_t capacity = 0;
    size_t bytes = 0;
    while (maps != NULL && bytes == 0 && getline(&line, &capacity, maps) > 0) {
        char *rest = NULL;
        const uintptr_t start = strtoul(line, &rest, 16);
        const uintptr_t end = strtoul(rest + 1, &rest, 16);
        bytes = start <= address && address < end && rest[1] == 'r' ? end - address : 0;
    }
    free(line);
    if (maps != NULL) {
        (void)fclose(maps);
    }
    return bytes;
}

/* A sanitizer's allocator defines it. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
extern int __sanitizer_get_ownership(const volatile void *pointer) __attribute__((weak));

/* Whether malloc_usable_size() may be asked. glibc keeps a block's size, with three flags, in the
 * word before it, and reads the word at that distance too. Before the inside of a block or of a
 * plugin's own pool, there may be anything. */
static bool may_be_block(const void *data) {
    enum { FLAGS = 7, IS_MAPPED = 2, ALIGNMENT = _Alignof(max_align_t) };
    const uintptr_t address = (uintptr_t)data;
    if (__sanitizer_get_ownership != NULL) {
        return __sanitizer_get_ownership(data) != 0;
    }
    const size_t room = address % ALIGNMENT == 0 ? mapped_after(address - sizeof(size_t)) : 0;
    const size_t word = room >= ALIGNMENT ? ((const size_t *)data)[-1] : 0;
    const size_t size = word & ~(size_t)FLAGS;
    if (size < ALIGNMENT || size % ALIGNMENT != 0) {
        return false;
    }
    return word & IS_MAPPED ? address % PAGE_BYTES == ALIGNMENT && size - sizeof word <= room
                            : size <= room - sizeof word;
}

/* Only malloc() knows the size of `data`, so memory from elsewhere is not watched. */
void se_watch_data(se_watched_memory *watched, const se_game *game) {
    game = se_unwrapped_game(game);
    void *data = game->puzzle.data;
    Dl_info owner;
    *watched = (se_watched_memory){0};
    if (game->plugin->release != NULL && data != NULL && dladdr(data, &owner) == 0 &&
        may_be_block(data)) {
        watch(watched, data, malloc_usable_size(data), false);
    }
}

void se_watched_clear(se_watched_memory *watched) {
    free(watched->copy);
    free(watched->has_changed);
    *watched = (se_watched_memory){0};
}
