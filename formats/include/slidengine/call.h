/* libslidengine: the program's commands as one call, with JSON in and out. Since 1.1. The manual's
 * library.md describes the requests and replies. */
#ifndef SLIDENGINE_CALL_H
#define SLIDENGINE_CALL_H

#include <slidengine/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Gets one JSON object, in ASCII and with no line break, which lasts until it returns. Returning
 * false cancels the call. */
typedef bool se_reply(void *context, const char *json);

/* The caller's side of one call. Zero it and set `size`; any function may be NULL. Later releases
 * add to its end.
 *
 * The functions run on any of the call's threads. `record`, `note` and `progress` never run at the
 * same time, but `next_puzzle` may run beside them. Only `record` and `next_puzzle` may use the
 * engine. */
typedef struct se_client {
    size_t size;      /* sizeof(se_client) */
    int is_cancelled; /* only the library changes it; a client that has it set cancels any call */
    void *context;

    /* The records of `--format json`, in the order of the input. After it returns false, no more
     * come. While it blocks, the call reads only a bounded way ahead. */
    se_reply *record;

    /* What the program writes on standard error: errors, warnings and notes. */
    se_reply *note;

    /* Up to 100 times a second while the call works, on the calling thread unless that is idle. */
    se_reply *progress;

    /* For run, validate, convert and explore: the JSON of one more item of `puzzles`, after the
     * request's own, or NULL after the last. It may block, and a cancelled call waits for it. The
     * text must last until this is called again, or the call ends. */
    const char *(*next_puzzle)(void *context);
} se_client;

/* Carries out a request, and returns the program's exit code: 0 yes, 1 no, 2 an error, 3 a limit or
 * a cancellation came first. No thread of the call outlasts it, and calls on several threads may
 * share the engine.
 *
 * A request can name files to read or write and modules to load, as a command line can. So build it
 * yourself, and take only the texts of its puzzles from strangers. */
SE_EXPORT int se_call(se_engine *engine, const char *request, se_client *client);

/* Ends that client's call as Ctrl-C ends the program: each puzzle in hand gets the best result so
 * far, and no other is begun. Safe on any thread, and in a signal handler. */
SE_EXPORT void se_call_cancel(se_client *client);

#ifdef __cplusplus
}
#endif

#endif
