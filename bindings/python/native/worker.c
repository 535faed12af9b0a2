#include "bindings/python/native/worker.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_ITEMS = 128, FEW_ITEMS = MOST_ITEMS / 2, MOST_REPLY_BYTES = 1 << 17 };

/* Waking the interpreter for every record of a quick batch would cost a tenth of its time. */
static const double GATHER_SECONDS = 0.01;

typedef struct queue {
    message *first;
    message *last;
    size_t count;
    size_t bytes;
} queue;

struct worker {
    job job;
    se_client client;
    pthread_t thread;
    message *item;             /* that the library is reading */
    struct timespec gathering; /* until then, the owner lets replies gather */

    worker *next; /* these three belong to the list */
    bool is_abandoned;
    bool is_disowned;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t for_owner;
    pthread_cond_t for_library;
    queue replies;
    queue items;
    bool expects_items;
    bool is_cancelled;
    bool lacked_memory;
    atomic_bool has_ended;

    char text[];
};

static worker *workers;

static bool push(queue *to, message_kind kind, const char *json) {
    const size_t size = strlen(json) + 1;
    message *added = malloc(sizeof *added + size);
    if (added == NULL) {
        return false;
    }
    *added = (message){.kind = kind};
    memcpy(added->json, json, size);
    *(to->first != NULL ? &to->last->next : &to->first) = added;
    to->last = added;
    to->count++;
    to->bytes += size;
    return true;
}

void free_messages(message *first) {
    while (first != NULL) {
        message *next = first->next;
        free(first);
        first = next;
    }
}

static bool wants_items(const worker *self) {
    return self->expects_items && self->items.count <= FEW_ITEMS;
}

/* Whether the library has ended, or will soon wait for the owner. */
static bool needs_owner(const worker *self) {
    return self->has_ended || wants_items(self) || self->replies.bytes > MOST_REPLY_BYTES / 2;
}

/* ---- The library's side ---- */

/* Progress is dropped while other replies wait, since it would be stale. */
static bool reply(worker *self, message_kind kind, const char *json) {
    pthread_mutex_lock(&self->lock);
    while (kind != A_PROGRESS && self->replies.bytes > MOST_REPLY_BYTES && !self->is_cancelled) {
        pthread_cond_wait(&self->for_library, &self->lock);
    }
    if (!self->is_cancelled && (kind != A_PROGRESS || self->replies.count == 0)) {
        self->lacked_memory |= !push(&self->replies, kind, json);
    }
    const bool goes_on = !self->is_cancelled && !self->lacked_memory;
    const bool is_news = self->replies.count == 1 || needs_owner(self);
    pthread_mutex_unlock(&self->lock);
    if (is_news) {
        pthread_cond_broadcast(&self->for_owner);
    }
    return goes_on;
}

static bool take_record(void *self, const char *json) {
    return reply(self, A_RECORD, json);
}

static bool take_note(void *self, const char *json) {
    return reply(self, A_NOTE, json);
}

static bool take_progress(void *self, const char *json) {
    return reply(self, A_PROGRESS, json);
}

static const char *give_item(void *context) {
    worker *self = context;
    free(self->item);
    pthread_mutex_lock(&self->lock);
    while (self->items.count == 0 && self->expects_items && !self->is_cancelled) {
        pthread_cond_wait(&self->for_library, &self->lock);
    }
    self->item = self->is_cancelled ? NULL : self->items.first;
    if (self->item != NULL) {
        self->items.first = self->item->next;
        if (--self->items.count == FEW_ITEMS) {
            pthread_cond_broadcast(&self->for_owner);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return self->item != NULL ? self->item->json : NULL;
}

static void *work(void *context) {
    worker *self = context;
    const job *wanted = &self->job;
    if (wanted->position == NULL) {
        (void)se_call(wanted->engine, wanted->text, &self->client);
    } else if (wanted->text != NULL) {
        (void)se_position_prepare(wanted->position, wanted->text, &self->client);
    } else {
        (void)se_position_search(wanted->position, wanted->seconds, &self->client);
    }
    se_position_free(wanted->position);
    pthread_mutex_lock(&self->lock);
    self->has_ended = true;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->for_owner);
    return NULL;
}

/* ---- The owner's side ---- */

static struct timespec time_after(double seconds) {
    enum { BILLION = 1000000000 };
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const int64_t nanoseconds = time.tv_nsec + (int64_t)(seconds * BILLION);
    time.tv_sec += (time_t)(nanoseconds / BILLION);
    time.tv_nsec = (long)(nanoseconds % BILLION);
    return time;
}

news await_news(worker *self, double seconds) {
    const struct timespec deadline = time_after(seconds);
    pthread_mutex_lock(&self->lock);
    while (!needs_owner(self) &&
           pthread_cond_timedwait(&self->for_owner, &self->lock,
                                  self->replies.count > 0 ? &self->gathering : &deadline) == 0) {
    }
    if (self->replies.count > 0) {
        self->gathering = time_after(GATHER_SECONDS);
    }
    const news latest = {self->replies.first,
                         wants_items(self) ? MOST_ITEMS - self->items.count : 0, self->has_ended,
                         self->lacked_memory};
    self->replies = (queue){0};
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->for_library);
    return latest;
}

bool feed_worker(worker *self, const char *item) {
    pthread_mutex_lock(&self->lock);
    self->expects_items = item != NULL;
    const bool is_taken = item == NULL || push(&self->items, AN_ITEM, item);
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->for_library);
    return is_taken;
}

static void cancel(worker *self) {
    se_call_cancel(&self->client);
    pthread_mutex_lock(&self->lock);
    self->is_cancelled = true;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->for_library);
}

static void await_end(worker *self, const struct timespec *deadline) {
    pthread_mutex_lock(&self->lock);
    while (!self->has_ended &&
           pthread_cond_timedwait(&self->for_owner, &self->lock, deadline) == 0) {
    }
    pthread_mutex_unlock(&self->lock);
}

void stop_worker(worker *self, double seconds) {
    const struct timespec deadline = time_after(seconds);
    cancel(self);
    await_end(self, &deadline);
}

bool is_disowned(const worker *self) {
    return self->is_disowned;
}

/* ---- The list ---- */

static void free_worker(worker *self) {
    free_messages(self->replies.first);
    free_messages(self->items.first);
    free(self->item);
    pthread_cond_destroy(&self->for_owner);
    pthread_cond_destroy(&self->for_library);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static void reap(void) {
    for (worker **link = &workers; *link != NULL;) {
        worker *next = *link;
        if (next->is_abandoned && next->has_ended) {
            *link = next->next;
            pthread_join(next->thread, NULL);
            free_worker(next);
        } else {
            link = &next->next;
        }
    }
}

/* Signals from outside are left to the interpreter's threads. Gives an errno, or 0. */
static int start_thread(worker *self) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const int failure = pthread_create(&self->thread, NULL, work, self);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure;
}

static worker *make_worker(job wanted) {
    const size_t size = wanted.text != NULL ? strlen(wanted.text) + 1 : 0;
    worker *self = malloc(sizeof *self + size);
    if (self == NULL) {
        return NULL;
    }
    *self = (worker){.job = wanted,
                     .client = {.size = sizeof(se_client),
                                .context = self,
                                .record = take_record,
                                .note = take_note,
                                .progress = wanted.wants_progress ? take_progress : NULL,
                                .next_puzzle = wanted.is_fed ? give_item : NULL},
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .for_library = PTHREAD_COND_INITIALIZER,
                     .expects_items = wanted.is_fed};
    if (wanted.text != NULL) {
        self->job.text = memcpy(self->text, wanted.text, size);
    }
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&self->for_owner, &monotonic);
    pthread_condattr_destroy(&monotonic);
    return self;
}

worker *start_worker(job wanted) {
    worker *self = make_worker(wanted);
    const int failure = self != NULL ? start_thread(self) : ENOMEM;
    if (failure != 0) {
        if (self != NULL) {
            free_worker(self);
        }
        se_position_free(wanted.position);
        errno = failure;
        return NULL;
    }
    self->next = workers;
    workers = self;
    return self;
}

void abandon_worker(worker *self) {
    if (!self->is_disowned) {
        cancel(self);
        self->is_abandoned = true;
        reap();
    }
}

void stop_workers(void) {
    enum { MOST_SECONDS = 2 };
    const struct timespec deadline = time_after(MOST_SECONDS);
    for (worker *next = workers; next != NULL; next = next->next) {
        cancel(next);
    }
    for (worker *next = workers; next != NULL; next = next->next) {
        await_end(next, &deadline);
    }
}

bool disown_workers(void) {
    bool was_busy = false;
    for (; workers != NULL; workers = workers->next) {
        workers->is_disowned = true;
        was_busy |= !workers->has_ended;
    }
    return was_busy;
}
