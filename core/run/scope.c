#include "core/run/scope.h"

static _Thread_local const se_scope *current;

const se_scope *se_current_scope(void) {
    return current;
}

const se_scope *se_enter_scope(const se_scope *scope) {
    const se_scope *outer = current;
    current = scope;
    return outer;
}

bool se_is_interrupted(const se_resources *resources) {
    return atomic_load(&resources->interrupted) ||
           (current != NULL && current->is_cancelled(current->listener.context));
}

const se_listener *se_listener_of(const se_resources *resources) {
    return current != NULL ? &current->listener : &resources->listener;
}

bool se_claim_thread(void) {
    if (current == NULL) {
        return true;
    }
    int spare = atomic_load(current->spare_threads);
    return spare > 0 && atomic_compare_exchange_strong(current->spare_threads, &spare, spare - 1);
}

void se_release_thread(void) {
    if (current != NULL) {
        atomic_fetch_add(current->spare_threads, 1);
    }
}

void se_notify(const se_resources *resources, const char *format, ...) {
    const se_listener *listener = se_listener_of(resources);
    if (listener->note != NULL) {
        char text[SE_MESSAGE_SIZE];
        va_list values;
        va_start(values, format);
        (void)vsnprintf(text, sizeof text, format, values);
        va_end(values);
        listener->note(listener->context, text);
    }
}

void se_notify_progress(const se_resources *resources, const char *task, double share) {
    const se_listener *listener = se_listener_of(resources);
    if (listener->progress != NULL) {
        listener->progress(listener->context, task, share);
    }
}
