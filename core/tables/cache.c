#include "core/tables/cache.h"

#include "core/base/machine.h"
#include "core/tables/file.h"

#include <time.h>

enum { POLL_NANOSECONDS = 20000000, NANOSECONDS = 1000000000 };

/* Quicker builds finish before anyone could read a progress line. */
static const double QUIET_SECONDS = 1;

typedef struct se_cache_entry {
    struct se_cache_entry *next;
    se_table_file key;
    void *table; /* NULL unless in memory, where it counts against the engine's limit */
    unsigned borrowers;
    bool being_fetched;
    bool on_disk;
    uint64_t charged_nodes;
} entry;

/* One call of se_cache_borrow(). */
typedef struct request {
    se_table_cache *cache;
    const char *name;
    const se_table_spec *spec;
    se_table_builder *build;
    se_plugin_host host;
} request;

static size_t evict(void *context) {
    se_table_cache *cache = context;
    size_t freed = 0;
    pthread_mutex_lock(&cache->lock);
    for (entry *idle = cache->entries; idle != NULL && freed == 0; idle = idle->next) {
        if (idle->table != NULL && idle->borrowers == 0) {
            freed = (size_t)idle->key.bytes;
            se_unmap_pages(idle->table, freed);
            idle->table = NULL;
        }
    }
    pthread_mutex_unlock(&cache->lock);
    return freed;
}

void se_cache_init(se_table_cache *cache, se_resources *resources) {
    *cache =
        (se_table_cache){.lock = PTHREAD_MUTEX_INITIALIZER, .fetched = PTHREAD_COND_INITIALIZER};
    resources->evict = evict;
    resources->cache = cache;
}

void se_cache_clear(se_table_cache *cache) {
    while (evict(cache) > 0) {
    }
    while (cache->entries != NULL) {
        entry *next = cache->entries->next;
        free(cache->entries);
        cache->entries = next;
    }
    free(cache->folder);
}

se_table_file se_table_key(const se_plugin *plugin, const se_table_spec *spec) {
    se_table_file key = {.bytes = spec->bytes};
    (void)snprintf(key.name, sizeof key.name, "%s-%.*s", plugin->name, SE_TABLE_NAME_SIZE,
                   spec->name);
    return key;
}

/* Locks the cache, and finds or adds the table's entry, which is NULL without memory. */
static entry *lock_entry(se_table_cache *cache, const se_table_file *key) {
    pthread_mutex_lock(&cache->lock);
    for (entry *known = cache->entries; known != NULL; known = known->next) {
        if (known->key.bytes == key->bytes && strcmp(known->key.name, key->name) == 0) {
            return known;
        }
    }
    entry *added = malloc(sizeof *added);
    if (added != NULL) {
        *added =
            (entry){.next = cache->entries,
                    .key = *key,
                    .on_disk = se_table_file_exists(cache->folder, key->name, (size_t)key->bytes)};
        cache->entries = added;
    }
    return added;
}

se_table_place se_cache_locate(se_table_cache *cache, se_table_file key) {
    const entry *found = lock_entry(cache, &key);
    se_table_place place = SE_UNBUILT;
    if (found != NULL && (found->table != NULL || found->on_disk)) {
        place = found->table != NULL ? SE_IN_MEMORY : SE_ON_DISK;
    }
    pthread_mutex_unlock(&cache->lock);
    return place;
}

uint64_t se_cache_charge(se_table_cache *cache, se_table_file key, uint64_t nodes) {
    entry *found = lock_entry(cache, &key);
    const uint64_t total = found == NULL ? nodes : (found->charged_nodes += nodes);
    pthread_mutex_unlock(&cache->lock);
    return total;
}

static void *build_table(request *self) {
    se_resources *resources = self->host.budget->resources;
    const bool shows_progress = self->spec->build_seconds > QUIET_SECONDS;
    void *table = se_map_pages(self->spec->bytes);
    if (table == NULL) {
        return NULL;
    }
    self->host.task = shows_progress ? self->name : NULL;
    atomic_fetch_add(&resources->tables_in_progress, shows_progress);
    const bool built = self->build(self->spec, table, &self->host.table);
    if (shows_progress) {
        se_notify_progress(resources, NULL, 1);
        atomic_fetch_sub(&resources->tables_in_progress, 1);
    }
    if (!built) {
        se_unmap_pages(table, self->spec->bytes);
        return NULL;
    }
    return table;
}

static void *map_file(const request *self) {
    return se_table_file_map(self->cache->folder, self->name, self->spec->bytes, self->host.budget);
}

/* Waits while another process builds the same table. */
static int wait_for_lock(const request *self) {
    int lock = se_table_file_lock(self->cache->folder, self->name);
    while (lock == SE_LOCK_BUSY && se_budget_lasts(self->host.budget)) {
        se_sleep((double)POLL_NANOSECONDS / NANOSECONDS);
        lock = se_table_file_lock(self->cache->folder, self->name);
    }
    return lock;
}

static bool write_file(const request *self, const void *table) {
    se_error error;
    if (se_table_file_save(self->cache->folder, self->name, table, self->spec->bytes, &error)) {
        return true;
    }
    if (!atomic_exchange(&self->cache->has_warned, true)) {
        se_notify(self->host.budget->resources,
                  "%s; tables will not be kept (SLIDENGINE_CACHE moves them)", error.message);
    }
    return false;
}

/* Saves a table that has just been built. It may replace `*table` with a mapping of the file.
 * A sound file that another host has saved meanwhile stays: on NFS, a replaced file is lost to the
 * hosts that have mapped it. */
static bool save(const request *self, void **table) {
    const char *folder = self->cache->folder;
    void *mapped = se_table_file_map(folder, self->name, self->spec->bytes, NULL);
    if (mapped == NULL && !write_file(self, *table)) {
        return false;
    }
    if (mapped == NULL && self->cache->shares_pages) {
        mapped = map_file(self);
    }
    if (mapped != NULL) {
        se_unmap_pages(*table, self->spec->bytes);
        *table = mapped;
    }
    return true;
}

static void *load_or_build(request *self, bool *on_disk) {
    const char *folder = self->cache->folder;
    const bool was_there = se_table_file_exists(folder, self->name, self->spec->bytes);
    void *table = map_file(self);
    *on_disk = table != NULL || (was_there && !se_budget_lasts(self->host.budget));
    if (*on_disk) {
        return table;
    }
    if (was_there) {
        se_notify(self->host.budget->resources, "the cached table %s is damaged; building it again",
                  self->name);
    }
    const int lock = wait_for_lock(self);
    if (lock == SE_LOCK_BUSY) {
        return NULL;
    }
    table = map_file(self);
    *on_disk = table != NULL || ((table = build_table(self)) != NULL && save(self, &table));
    if (lock >= 0) {
        se_table_file_unlock(folder, self->name, lock);
    }
    return table;
}

/* A poll may run a caller's code, which must not hold up the cache. */
static bool poll_unlocked(se_table_cache *cache, se_budget *budget) {
    pthread_mutex_unlock(&cache->lock);
    const bool lasts = se_budget_lasts(budget);
    pthread_mutex_lock(&cache->lock);
    return lasts;
}

/* While this thread waits, its core is free for the one that is building. */
static bool wait_for_fetch(se_table_cache *cache, se_budget *budget, const entry *wanted) {
    if (!wanted->being_fetched) {
        return true;
    }
    atomic_fetch_sub(&budget->resources->busy_threads, 1);
    while (wanted->being_fetched && poll_unlocked(cache, budget) && wanted->being_fetched) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + POLL_NANOSECONDS) / NANOSECONDS;
        until.tv_nsec = (until.tv_nsec + POLL_NANOSECONDS) % NANOSECONDS;
        pthread_cond_timedwait(&cache->fetched, &cache->lock, &until);
    }
    atomic_fetch_add(&budget->resources->busy_threads, 1);
    return !wanted->being_fetched;
}

/* Called with the cache locked. It unlocks it for the slow part. */
static void fetch(request *self, entry *wanted) {
    se_resources *resources = self->host.budget->resources;
    bool on_disk = wanted->on_disk;
    void *table = NULL;
    wanted->being_fetched = true;
    pthread_mutex_unlock(&self->cache->lock);
    if (se_resources_reserve(resources, self->spec->bytes)) {
        table = se_is_worth_a_file(self->spec) ? load_or_build(self, &on_disk) : build_table(self);
        if (table == NULL) {
            se_resources_unreserve(resources, self->spec->bytes);
        }
    }
    pthread_mutex_lock(&self->cache->lock);
    wanted->table = table;
    wanted->on_disk = on_disk;
    wanted->being_fetched = false;
    pthread_cond_broadcast(&self->cache->fetched);
}

const void *se_cache_borrow(se_table_cache *cache, se_table_file key, const se_table_spec *spec,
                            se_table_builder *build, se_plugin_host host) {
    entry *wanted = lock_entry(cache, &key);
    const void *table = NULL;
    if (wanted != NULL && wait_for_fetch(cache, host.budget, wanted)) {
        if (wanted->table == NULL) {
            fetch(&(request){cache, key.name, spec, build, host}, wanted);
        }
        table = wanted->table;
        wanted->borrowers += table != NULL;
    }
    pthread_mutex_unlock(&cache->lock);
    return table;
}

void se_cache_return(se_table_cache *cache, const void *table) {
    pthread_mutex_lock(&cache->lock);
    for (entry *known = cache->entries; known != NULL; known = known->next) {
        known->borrowers -= known->table == table;
    }
    pthread_mutex_unlock(&cache->lock);
}
