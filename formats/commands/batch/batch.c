#include "formats/commands/batch/batch.h"

#include "core/base/machine.h"
#include "core/base/signal_stack.h"
#include "core/run/scope.h"
#include "formats/record/record.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Quick records are taken in chunks, to amortise locks, buffers and system calls. Output waits in a
 * reorder buffer, which holds BACKLOG_PER_JOB records for each thread. Reading also waits while
 * the records in hand weigh more than their share of the memory. */
enum { BACKLOG_PER_JOB = 256, BACKLOG_SHARE = 16, QUICK_CHUNK = 64, FILL_NANOSECONDS = 2000000 };

typedef struct item {
    se_record *record;
    size_t file;
    outcome result;
    size_t ends[CHANNELS]; /* of its output, in the chunk's texts */
} item;

typedef struct chunk {
    size_t number;
    size_t first_record;
    size_t weight; /* of its records */
    bool lacks_memory;
    char *texts[CHANNELS];
    size_t count;
    item items[];
} chunk;

typedef struct thread_pool {
    batch *work;
    const front_end *front;
    const se_scope *scope; /* may be NULL */
    size_t chunk_size;

    pthread_mutex_t reading; /* guards the source, and these */
    size_t chunks_taken;
    size_t records_taken;
    pthread_t *threads;
    unsigned thread_count;
    se_record *pending; /* read ahead */
    bool exhausted;
    bool was_interrupted;
    bool lacks_memory;

    pthread_mutex_t writing; /* guards the streams, the summary, and these */
    pthread_cond_t wrote;
    chunk **finished; /* the reorder buffer, a ring */
    size_t ring_size;
    size_t chunks_written;
    atomic_size_t weight; /* of the chunks taken and not yet written */
    int failure;          /* an errno, which stops the batch */
} thread_pool;

static bool write_item(batch *work, const chunk *done, item *next, const size_t starts[CHANNELS]) {
    const front_end *front = work->source->chosen->front;
    const size_t error_bytes = next->ends[TO_ERRORS] - starts[TO_ERRORS];
    const size_t output_bytes = next->ends[TO_OUTPUT] - starts[TO_OUTPUT];
    if (error_bytes > 0) {
        if (fflush(front->results) != 0) {
            return false;
        }
        (void)fwrite(done->texts[TO_ERRORS] + starts[TO_ERRORS], 1, error_bytes,
                     front->errors.stream);
    }
    if (fwrite(done->texts[TO_OUTPUT] + starts[TO_OUTPUT], 1, output_bytes, front->results) !=
            output_bytes ||
        (work->keep != NULL && !work->keep(work->keeper, next->record, &next->result,
                                           done->texts[TO_FILE] + starts[TO_FILE],
                                           next->ends[TO_FILE] - starts[TO_FILE]))) {
        return false;
    }
    se_inputs_count(work->source, next->file, next->record, next->result.status == SE_STATUS_ERROR);
    se_summary_add(&work->counts, work->source, next->file, next->record, &next->result);
    return true;
}

static void write_chunk(thread_pool *pool, chunk *done) {
    static const size_t at_start[CHANNELS];
    pool->front->guards->erase_line(pool->work->engine);
    pool->failure = pool->failure == 0 && done->lacks_memory ? ENOMEM : pool->failure;
    for (size_t i = 0; i < done->count; i++) {
        se_summary_prefetch(&pool->work->counts, &done->items[i].result);
    }
    for (size_t i = 0; i < done->count; i++) {
        if (pool->failure == 0 && !write_item(pool->work, done, &done->items[i],
                                              i > 0 ? done->items[i - 1].ends : at_start)) {
            pool->failure = errno;
        }
        se_record_free(done->items[i].record);
    }
    if (pool->failure == 0 && fflush(pool->front->results) != 0) {
        pool->failure = errno;
    }
    for (channel to = 0; to < CHANNELS; to++) {
        free(done->texts[to]);
    }
    pool->weight -= done->weight;
    free(done);
}

static void write_in_order(thread_pool *pool, chunk *done) {
    pthread_mutex_lock(&pool->writing);
    pool->finished[done->number % pool->ring_size] = done;
    for (chunk **next = NULL;
         *(next = &pool->finished[pool->chunks_written % pool->ring_size]) != NULL;
         pool->chunks_written++) {
        write_chunk(pool, *next);
        *next = NULL;
    }
    pthread_cond_broadcast(&pool->wrote);
    pthread_mutex_unlock(&pool->writing);
}

static outcome handle_in_scope(const batch *work, se_record *record, size_t number,
                               FILE *const streams[CHANNELS]) {
    const se_scope *outer = se_current_scope();
    se_scope own;
    if (outer != NULL) {
        own = *outer;
        own.puzzle = record->position;
        (void)se_enter_scope(&own);
        own.poll(own.listener.context, se_now());
    }
    const outcome done = work->handle(work->context, record, number, streams);
    (void)se_enter_scope(outer);
    return done;
}

static void handle(const batch *work, chunk *taken) {
    FILE *streams[CHANNELS] = {NULL};
    size_t lengths[CHANNELS];
    for (channel to = 0; to < CHANNELS; to++) {
        streams[to] = open_memstream(&taken->texts[to], &lengths[to]);
        taken->lacks_memory |= streams[to] == NULL;
    }
    for (size_t i = 0; i < taken->count && !taken->lacks_memory; i++) {
        item *next = &taken->items[i];
        next->result = handle_in_scope(work, next->record, taken->first_record + i, streams);
        for (channel to = 0; to < CHANNELS; to++) {
            next->ends[to] = (size_t)ftell(streams[to]);
        }
    }
    for (channel to = 0; to < CHANNELS; to++) {
        if (streams[to] != NULL) {
            taken->lacks_memory |= ferror(streams[to]) != 0;
            taken->lacks_memory |= fclose(streams[to]) != 0 || taken->texts[to] == NULL;
        }
    }
}

static bool is_too_heavy(const thread_pool *pool, size_t more) {
    return pool->weight + more > pool->work->source->memory / BACKLOG_SHARE;
}

/* Blocks while the reorder buffer is full. False if the batch has failed. */
static bool wait_for_room(thread_pool *pool) {
    pthread_mutex_lock(&pool->writing);
    while (pool->failure == 0 && (pool->chunks_taken - pool->chunks_written == pool->ring_size ||
                                  is_too_heavy(pool, 0))) {
        pthread_cond_wait(&pool->wrote, &pool->writing);
    }
    const bool going = pool->failure == 0;
    pthread_mutex_unlock(&pool->writing);
    return going;
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static bool next_record(const batch *work, se_record **record) {
    return work->select != NULL ? work->select(work->selector, record)
                                : se_inputs_next(work->source, record);
}

/* Stops short of a full chunk if reading would block, or has taken long (large records). */
static void fill_chunk(thread_pool *pool, chunk *taken) {
    enum { LIGHT_BYTES = 1 << 17 };
    inputs *source = pool->work->source;
    const int64_t deadline = nanoseconds() + FILL_NANOSECONDS;
    do {
        se_record *record = pool->pending;
        pool->pending = NULL;
        pool->lacks_memory |= record == NULL && !next_record(pool->work, &record);
        if (record != NULL && se_is_stopped(pool->work->engine)) {
            se_record_free(record);
            record = NULL;
            pool->was_interrupted = true;
        }
        pool->exhausted = record == NULL;
        if (record != NULL) {
            taken->items[taken->count++] = (item){.record = record, .file = source->next - 1};
            taken->weight += se_record_weight(record);
        }
    } while (!pool->exhausted && taken->count < pool->chunk_size &&
             (taken->weight < LIGHT_BYTES || nanoseconds() < deadline) &&
             !is_too_heavy(pool, taken->weight) && !se_inputs_may_wait(source));
    pool->weight += taken->weight;
    /* Looking ahead spares a call with one puzzle the start of a thread. */
    if (pool->scope != NULL && pool->chunks_taken == 0 && !pool->exhausted &&
        taken->weight < LIGHT_BYTES && se_inputs_are_in_last_text(source)) {
        pool->lacks_memory |= !next_record(pool->work, &pool->pending);
        pool->exhausted = pool->pending == NULL;
    }
}

/* NULL at the end. */
static chunk *take_chunk(thread_pool *pool) {
    if (pool->exhausted || !wait_for_room(pool)) {
        pool->exhausted = true;
        return NULL;
    }
    chunk *taken = calloc(1, sizeof *taken + pool->chunk_size * sizeof(item));
    if (taken != NULL) {
        fill_chunk(pool, taken);
    }
    if (taken == NULL || taken->count == 0) {
        pool->lacks_memory |= taken == NULL;
        pool->exhausted = true;
        free(taken);
        return NULL;
    }
    taken->number = pool->chunks_taken++;
    taken->first_record = pool->records_taken;
    pool->records_taken += taken->count;
    return taken;
}

static void *start_thread(void *argument);

/* Failing to start one is no error. */
static void add_thread(thread_pool *pool) {
    if (pool->exhausted || pool->thread_count + 1 >= se_engine_jobs(pool->work->engine) ||
        !se_claim_thread()) {
        return;
    }
    if (pthread_create(&pool->threads[pool->thread_count], NULL, start_thread, pool) == 0) {
        pool->thread_count++;
    } else {
        se_release_thread();
    }
}

/* Each chunk taken starts one more thread, up to `jobs`. */
static void *run_thread(void *argument) {
    thread_pool *pool = argument;
    (void)se_enter_scope(pool->scope);
    for (;;) {
        pthread_mutex_lock(&pool->reading);
        chunk *taken = take_chunk(pool);
        add_thread(pool);
        pthread_mutex_unlock(&pool->reading);
        if (taken == NULL) {
            se_release_thread();
            return NULL;
        }
        handle(pool->work, taken);
        write_in_order(pool, taken);
    }
}

static void *start_thread(void *argument) {
    return se_with_signal_stack(run_thread, argument);
}

static void run_threads(void *argument) {
    thread_pool *pool = argument;
    run_thread(pool);
    for (unsigned i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
}

/* The other threads get a moment to finish the puzzles that come before the one at fault. */
static void rescue_batch(void *argument) {
    enum { MOMENT_MICROSECONDS = 300000 };
    thread_pool *pool = argument;
    (void)usleep(MOMENT_MICROSECONDS);
    pthread_mutex_lock(&pool->writing);
    if (pool->work->rescue != NULL) {
        pool->work->rescue(pool->work->keeper);
    }
}

exit_code se_run_batch(batch *work) {
    const unsigned jobs = se_engine_jobs(work->engine);
    const size_t chunk_size = work->is_quick ? QUICK_CHUNK : 1;
    const size_t ring_size = jobs * (BACKLOG_PER_JOB / chunk_size);
    thread_pool pool = {.work = work,
                        .front = work->source->chosen->front,
                        .scope = se_current_scope(),
                        .chunk_size = chunk_size,
                        .reading = PTHREAD_MUTEX_INITIALIZER,
                        .threads = calloc(jobs, sizeof(pthread_t)),
                        .writing = PTHREAD_MUTEX_INITIALIZER,
                        .wrote = PTHREAD_COND_INITIALIZER,
                        .finished = calloc(ring_size, sizeof(chunk *)),
                        .ring_size = ring_size};
    if (pool.threads == NULL || pool.finished == NULL) {
        pool.lacks_memory = true;
    } else {
        pool.front->guards->with_rescue(run_threads, rescue_batch, &pool);
    }
    se_record_free(pool.pending);
    free(pool.threads);
    free((void *)pool.finished);
    exit_code code = work->counts.code;
    if (pool.was_interrupted) {
        pool.front->guards->erase_line(work->engine);
        se_put_remark(pool.front->errors, "interrupted after %zu puzzle%s; the rest were not begun",
                      pool.records_taken, plural(pool.records_taken));
        code = se_worse_exit_code(code, EXIT_UNDECIDED);
    } else if (work->source->record_count == 0 && work->source->count > 0 && !pool.lacks_memory) {
        put_message(
            pool.front->errors, AN_ERROR, NULL,
            &(se_error){.message = "none of the files holds a puzzle; name one to see why"});
        code = EXIT_ERROR;
    }
    errno = pool.failure == 0 && pool.lacks_memory ? ENOMEM : pool.failure;
    work->finished = errno == 0;
    return work->finished ? code : EXIT_ERROR;
}
