#include "formats/commands/options/front_end.h"

#include "core/engine/engine.h"
#include "core/run/scope.h"

#include <string.h>

static void ignore_seconds(double seconds) {
    (void)seconds;
}

static void do_nothing(void) {
}

static bool trust_game(se_engine *engine, const se_game *game, size_t number, bool ignores_goal,
                       se_error *error) {
    (void)engine, (void)game, (void)number, (void)ignores_goal, (void)error;
    return true;
}

static void trust_result(const se_game *game, se_result *result) {
    (void)game, (void)result;
}

static void leave_signals(se_engine *engine) {
    (void)engine;
}

static void run_without_rescue(void (*body)(void *), void (*rescue)(void *), void *context) {
    (void)rescue;
    body(context);
}

static void leave_terminal(const se_engine *engine) {
    (void)engine;
}

const guards se_no_guards = {ignore_seconds, do_nothing,    ignore_seconds,     trust_game,
                             trust_result,   leave_signals, run_without_rescue, leave_terminal};

/* For a function whose last parameters are `format` and `...`. */
#define COMPOSE(error)                                                                             \
    va_list values;                                                                                \
    va_start(values, format);                                                                      \
    (void)vsnprintf((error).message, sizeof(error).message, format, values);                       \
    va_end(values)

exit_code se_refuse(const options *chosen, const char *file, const char *format, ...) {
    se_error error = {0};
    COMPOSE(error);
    return refuse_with(chosen, file, &error);
}

bool se_is_stopped(const se_engine *engine) {
    return se_is_interrupted(&engine->resources);
}

void se_put_record_error(messages to, const se_record *record, se_error *error) {
    error->place = error->place.line > 0 ? error->place : record->place;
    put_message(to, AN_ERROR, record->file, error);
}

void se_put_note(messages to, const char *file, se_place place, const char *format, ...) {
    se_error note = {.place = place};
    COMPOSE(note);
    put_message(to, A_NOTE, file, &note);
}

void se_put_remark(messages to, const char *format, ...) {
    se_error remark = {0};
    COMPOSE(remark);
    put_message(to, A_REMARK, NULL, &remark);
}

void se_put_reader_notes(messages to, const se_record *record) {
    for (const se_note *note = record->notes; note != NULL; note = note->next) {
        /* These only name the format, and what all its files mean. */
        const bool is_routine = strncmp(note->remark.message, "read as ", strlen("read as ")) == 0;
        put_message(to, is_routine ? A_NOTE : AN_ASSUMPTION, record->file, &note->remark);
    }
}

void se_put_assumptions(messages to, const se_record *record, size_t first) {
    for (const char *sentence = NULL; (sentence = se_record_assumed(record, first)) != NULL;
         first++) {
        se_error note;
        se_fail(&note, record->place, "%s", sentence);
        put_message(to, AN_ASSUMPTION, record->file, &note);
    }
}
