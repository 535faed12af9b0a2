/* A call of the library on a thread of its own, with queues to and from its owner.
 *
 * The library's threads never touch the interpreter, so none can hang or crash it as it exits. The
 * owner only waits, so it is always free to take a signal. */
#ifndef SE_BINDINGS_PYTHON_NATIVE_WORKER_H
#define SE_BINDINGS_PYTHON_NATIVE_WORKER_H

#include <slidengine/position.h>

typedef struct worker worker;

typedef struct job {
    se_engine *engine;
    se_position *position; /* NULL for se_call(); the worker frees it */
    const char *text;      /* the request; or the heuristic to prepare; or NULL for the distance */
    double seconds;
    bool is_fed;
    bool wants_progress;
} job;

typedef enum message_kind { A_RECORD, A_NOTE, A_PROGRESS, AN_ITEM } message_kind;

typedef struct message {
    struct message *next;
    message_kind kind;
    char json[];
} message;

typedef struct news {
    message *replies; /* in order; the owner frees them */
    size_t room;      /* for items to be fed */
    bool has_ended;
    bool lacked_memory;
} news;

/* These four keep a list of all workers, so one thread at a time may call them: the GIL's holder.
 */

/* NULL, with errno, on failure. */
worker *start_worker(job wanted);

/* Cancels it, and frees it once it has ended, now or later. */
void abandon_worker(worker *self);

/* Cancels them all, and gives them a moment to end. */
void stop_workers(void);

/* In a forked child, where their threads are gone. Returns whether any was at work. */
bool disown_workers(void);

/* The rest is for any thread. */

/* Whether it is a parent process's, and must not be used. */
bool is_disowned(const worker *self);

/* Waits until there are replies, the worker wants more items or has ended, or the time is up. After
 * some replies, it lets the next ones gather for a few milliseconds. */
news await_news(worker *self, double seconds);

/* NULL says that there are no more. False without memory. */
bool feed_worker(worker *self, const char *item);

/* Cancels it, and waits for up to that time for it to end. */
void stop_worker(worker *self, double seconds);

void free_messages(message *first);

#endif
