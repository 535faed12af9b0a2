/* The way from a call's work to its client: records, notes, progress and cancelling. */
#ifndef SE_FORMATS_CALL_REPLIES_H
#define SE_FORMATS_CALL_REPLIES_H

#include "core/base/arena.h"
#include "core/run/scope.h"
#include "formats/commands/options/front_end.h"
#include "formats/text/buffer.h"

#include <pthread.h>
#include <slidengine/call.h>

/* A stream whose lines go to one of the client's functions. */
typedef struct line_stream {
    struct replies *owner;
    se_reply *reply;
    se_buffer line;
    FILE *stream;
} line_stream;

/* What the engine last told of its work. */
typedef struct latest_progress {
    size_t puzzle; /* whose search `standing` is of; 0 if it has no position */
    bool is_searching;
    se_standing standing;
    char task[2 * SE_TABLE_NAME_SIZE]; /* empty if there is none */
    double share;
} latest_progress;

typedef struct replies {
    se_client *client;
    se_client functions; /* its copy, with all of this release's members */
    pthread_t thread;    /* that made the call */
    pid_t process;
    double started;

    size_t fed_count;
    se_arena fed; /* holds the last item */

    pthread_mutex_t replying; /* held while the client has a reply; guards `refuses_records` */
    line_stream records;
    line_stream notes;
    bool refuses_records;
    atomic_bool is_cut_short; /* a cancellation has left records out */
    atomic_bool lacks_memory;

    pthread_mutex_t hearing; /* guards `latest` */
    latest_progress latest;
    atomic_uint last_period; /* in which the client heard of progress */
} replies;

/* False without memory, or for a client of no known size. Close it either way. */
bool se_replies_open(replies *self, se_client *client);
void se_replies_close(replies *self);

/* These lead to the client. The scope lacks its limits, and the front end its `feed`. */
se_scope se_replies_scope(replies *self);
front_end se_replies_front_end(replies *self);

/* A front end's `feed`. */
bool se_replies_feed(const options *chosen, given_file *file);

#endif
