#include "formats/call/replies.h"

#include "core/base/machine.h"
#include "formats/call/request.h"
#include "formats/native/json/write.h"
#include "formats/native/schema/builder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Other threads report progress only once the calling one has missed its turn a few times. */
enum { PERIODS_PER_SECOND = 100, MISSED_PERIODS = 3 };

void se_call_cancel(se_client *client) {
    __atomic_store_n(&client->is_cancelled, 1, __ATOMIC_RELAXED);
}

static bool is_cancelled(void *context) {
    const replies *self = context;
    return __atomic_load_n(&self->client->is_cancelled, __ATOMIC_RELAXED) != 0;
}

/* The client's code runs outside the scope, since any work that it starts is its own. */
static bool tell(replies *self, se_reply *reply, const char *json) {
    const se_scope *scope = se_enter_scope(NULL);
    const bool goes_on = reply == NULL || reply(self->functions.context, json);
    (void)se_enter_scope(scope);
    if (!goes_on) {
        se_call_cancel(self->client);
    }
    return goes_on;
}

bool se_replies_feed(const options *chosen, given_file *file) {
    replies *self = chosen->front->context;
    if (is_cancelled(self)) {
        self->is_cut_short = true;
        return false;
    }
    const se_scope *scope = se_enter_scope(NULL);
    const char *json = self->functions.next_puzzle(self->functions.context);
    (void)se_enter_scope(scope);
    se_arena_clear(&self->fed);
    if (json == NULL) {
        return false;
    }
    if (!se_read_item(json, chosen->puzzle_count + ++self->fed_count, &self->fed, file)) {
        self->lacks_memory = true;
        return false;
    }
    return true;
}

static void end_line(line_stream *lines) {
    replies *self = lines->owner;
    pthread_mutex_lock(&self->replying);
    if (lines->line.failed) {
        self->lacks_memory = true;
    } else if (lines != &self->records) {
        (void)tell(self, lines->reply, lines->line.text);
    } else if (self->refuses_records) {
        self->is_cut_short = true;
    } else {
        self->refuses_records = !tell(self, lines->reply, lines->line.text);
    }
    pthread_mutex_unlock(&self->replying);
    se_buffer_reset(&lines->line);
}

static ssize_t write_lines(void *context, const char *bytes, size_t count) {
    line_stream *lines = context;
    const char *end = bytes + count;
    /* A forked child's exit() flushes its copy of the stream, whose locks nobody will release. */
    if (getpid() != lines->owner->process) {
        return (ssize_t)count;
    }
    for (const char *stop = NULL; (stop = memchr(bytes, '\n', (size_t)(end - bytes))) != NULL;
         bytes = stop + 1) {
        se_buffer_add(&lines->line, bytes, (size_t)(stop - bytes));
        end_line(lines);
    }
    se_buffer_add(&lines->line, bytes, (size_t)(end - bytes));
    return (ssize_t)count;
}

static bool open_lines(line_stream *lines, replies *owner, se_reply *reply) {
    *lines = (line_stream){.owner = owner, .reply = reply};
    lines->stream = fopencookie(lines, "w", (cookie_io_functions_t){.write = write_lines});
    return lines->stream != NULL && setvbuf(lines->stream, NULL, _IOLBF, BUFSIZ) == 0;
}

static void close_lines(line_stream *lines) {
    if (lines->stream != NULL) {
        (void)fclose(lines->stream);
    }
    se_buffer_clear(&lines->line);
}

bool se_replies_open(replies *self, se_client *client) {
    *self = (replies){.client = client,
                      .thread = pthread_self(),
                      .process = getpid(),
                      .started = se_now(),
                      .replying = PTHREAD_MUTEX_INITIALIZER,
                      .hearing = PTHREAD_MUTEX_INITIALIZER};
    if (client->size < offsetof(se_client, next_puzzle) + sizeof client->next_puzzle) {
        return false;
    }
    /* `is_cancelled` is left out, since another thread may be setting it. */
    const size_t first = offsetof(se_client, context);
    const size_t size = client->size < sizeof *client ? client->size : sizeof *client;
    memcpy((char *)&self->functions + first, (char *)client + first, size - first);
    return open_lines(&self->records, self, self->functions.record) &&
           open_lines(&self->notes, self, self->functions.note);
}

void se_replies_close(replies *self) {
    close_lines(&self->records);
    close_lines(&self->notes);
    se_arena_clear(&self->fed);
}

/* ---- Notes and errors ---- */

static void write_note(FILE *stream, message_kind kind, const char *file, const se_error *message) {
    static const char *const kinds[] = {[AN_ERROR] = "error",
                                        [A_WARNING] = "warning",
                                        [A_NOTE] = "note",
                                        [A_REMARK] = "note",
                                        [AN_ASSUMPTION] = "assumed"};
    se_arena arena = {0};
    se_builder builder = {.arena = &arena, .style = SE_JSON_STYLE};
    se_value *root = se_make(&builder, SE_MAP, NULL);
    se_put_text(&builder, root, "kind", kinds[kind]);
    se_put_text(&builder, root, "message", message->message);
    if (file != NULL) {
        se_put_text(&builder, root, "file", file);
    }
    if (message->place.line > 0) {
        se_put_number(&builder, root, "line", message->place.line);
        se_put_number(&builder, root, "column", message->place.column);
    }
    if (!builder.failed) {
        se_write_json_line(stream, root);
    }
    se_arena_clear(&arena);
}

static void hear_note(void *context, const char *text) {
    const replies *self = context;
    se_put_remark((messages){self->notes.stream, write_note}, "%s", text);
}

static exit_code fail(const options *chosen, const char *file, const se_error *error) {
    const se_result result = {.status = SE_STATUS_ERROR, .reason = *error};
    const se_record source = {.file = error->place.line > 0 ? file : NULL};
    put_message(chosen->front->errors, AN_ERROR, file, error);
    (void)se_write_json(chosen->front->results, &(se_report){.record = &source, .result = &result});
    return EXIT_ERROR;
}

static FILE *open_input(const char *path) {
    return fopen(path, "re");
}

front_end se_replies_front_end(replies *self) {
    return (front_end){.results = self->records.stream,
                       .errors = {self->notes.stream, write_note},
                       .guards = &se_no_guards,
                       .fail = fail,
                       .open_input = open_input,
                       .context = self};
}

/* ---- Progress ---- */

static void hear_task(void *context, const char *task, double share) {
    replies *self = context;
    pthread_mutex_lock(&self->hearing);
    (void)snprintf(self->latest.task, sizeof self->latest.task, "%s", task != NULL ? task : "");
    self->latest.share = share;
    pthread_mutex_unlock(&self->hearing);
}

static void hear_search(void *context, const se_standing *standing) {
    replies *self = context;
    const size_t puzzle = se_current_scope()->puzzle;
    pthread_mutex_lock(&self->hearing);
    if (standing != NULL) {
        self->latest.standing = *standing;
        self->latest.puzzle = puzzle;
    }
    if (puzzle == self->latest.puzzle) {
        self->latest.is_searching = standing != NULL;
    }
    pthread_mutex_unlock(&self->hearing);
}

static void put_standing(se_builder *builder, se_value *root, const latest_progress *latest) {
    const se_standing *standing = &latest->standing;
    if (latest->puzzle > 0) {
        se_put_number(builder, root, "puzzle", latest->puzzle);
    }
    if (standing->best != SE_NEVER && !standing->is_census) {
        se_put_number(builder, root, "best", standing->best);
    }
    se_put_number(builder, root, standing->is_census ? "distance" : "lower_bound",
                  standing->lower_bound);
    se_put_number(builder, root, "nodes", standing->nodes);
    if (isfinite(standing->seconds_left)) {
        se_put(builder, root, "seconds_left",
               se_make_decimal(builder, fmax(standing->seconds_left, 0)));
    }
}

static void tell_progress(replies *self, double seconds) {
    pthread_mutex_lock(&self->hearing);
    const latest_progress latest = self->latest;
    pthread_mutex_unlock(&self->hearing);
    se_arena arena = {0};
    se_builder builder = {.arena = &arena, .style = SE_JSON_STYLE};
    se_value *root = se_make(&builder, SE_MAP, NULL);
    se_put(&builder, root, "seconds", se_make_decimal(&builder, seconds));
    if (latest.is_searching) {
        put_standing(&builder, root, &latest);
    }
    if (latest.task[0] != '\0') {
        se_put_text(&builder, root, "task", latest.task);
        se_put(&builder, root, "share", se_make_decimal(&builder, fmax(latest.share, 0)));
    }
    const char *json = builder.failed ? NULL : se_json_text(root, &arena);
    (void)tell(self, self->functions.progress, json != NULL ? json : "{}");
    se_arena_clear(&arena);
}

static void poll_client(void *context, double now) {
    replies *self = context;
    if (self->functions.progress == NULL) {
        return;
    }
    const unsigned period = (unsigned)((now - self->started) * PERIODS_PER_SECOND);
    const unsigned patience = pthread_equal(pthread_self(), self->thread) ? 0 : MISSED_PERIODS;
    if (period > self->last_period + patience && !is_cancelled(self) &&
        pthread_mutex_trylock(&self->replying) == 0) {
        tell_progress(self, now - self->started);
        /* A slow client still leaves time for the work. */
        self->last_period = (unsigned)((se_now() - self->started) * PERIODS_PER_SECOND);
        pthread_mutex_unlock(&self->replying);
    }
}

se_scope se_replies_scope(replies *self) {
    return (se_scope){.listener = {hear_note, hear_task, hear_search, self},
                      .poll = poll_client,
                      .is_cancelled = is_cancelled};
}
