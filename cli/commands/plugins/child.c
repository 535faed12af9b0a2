#include "cli/commands/plugins/child.h"

#include "cli/input/engine.h"
#include "cli/report/errors.h"
#include "cli/system/results.h"
#include "core/engine/engine.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_TIMEOUT_SECONDS = 5, POLL_MILLISECONDS = 50 };

double call_timeout(const options *chosen) {
    return has_flag(chosen, FLAG_TIME) ? chosen->solve.seconds : DEFAULT_TIMEOUT_SECONDS;
}

void enter_plugin(child_state *state, const char *member) {
    const size_t length = strnlen(member, sizeof state->called - 1);
    memcpy(state->called, member, length);
    state->called[length] = '\0';
    atomic_store_explicit(&state->calls, state->calls + 1, memory_order_relaxed);
    atomic_store_explicit(&state->is_in_plugin, true, memory_order_relaxed);
}

void leave_plugin(child_state *state) {
    state->is_in_plugin = false;
}

static const char LOADING[] = "its loading";

static bool is_path(const char *plugin) {
    return strchr(plugin, '/') != NULL || strchr(plugin, '.') != NULL;
}

bool load_flag_plugins(const child_task *task, child_state *state, se_error *error) {
    enter_plugin(state, LOADING);
    const bool are_loaded = se_add_plugins(task->engine, task->chosen, error);
    leave_plugin(state);
    return are_loaded;
}

const se_plugin *load_task_plugin(const child_task *task, child_state *state, se_error *error) {
    if (!load_flag_plugins(task, state, error)) {
        return NULL;
    }
    enter_plugin(state, LOADING);
    const se_plugin *plugin = is_path(task->plugin)
                                  ? se_engine_add_plugin(task->engine, task->plugin, error)
                                  : se_engine_plugin(task->engine, task->plugin, error);
    leave_plugin(state);
    if (plugin != NULL) {
        (void)snprintf(state->name, sizeof state->name, "%s", plugin->name);
        (void)snprintf(state->path, sizeof state->path, "%s", path_of(task, plugin));
    }
    return plugin;
}

const char *path_of(const child_task *task, const se_plugin *plugin) {
    return se_loader_module(&task->engine->loader, plugin)->path;
}

/* A write to a pipe with no reader ends the child at once, within the member that made it. */
static void forbid_output(void) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) == 0) {
        (void)signal(SIGPIPE, SIG_DFL);
        divert_standard_output(ends[1]);
        close(ends[0]);
        close(ends[1]);
    }
}

static _Noreturn void work(const child_task *task, child_state *state) {
    /* A hung child must not outlive its parent. */
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
    divert_standard_output(STDERR_FILENO);
    if (task->forbids_output) {
        forbid_output();
    }
    state->code = task->work(task, state);
    if (fflush(results) != 0 || ferror(results)) {
        state->code = fail_to_print();
    }
    state->is_finished = true;
    _exit(0);
}

/* True if one call into the plugin exceeds the timeout before the child closes the pipe. Polls are
 * counted rather than timed, so a suspended job is not taken for hung. */
static bool times_out(int exit_pipe, const child_state *state, double timeout) {
    struct pollfd watched = {.fd = exit_pipe, .events = POLLIN};
    uint64_t seen = 0;
    for (double waited = 0; waited < timeout;) {
        if (poll(&watched, 1, POLL_MILLISECONDS) > 0) {
            return false;
        }
        const uint64_t calls = state->calls;
        waited = calls == seen && state->is_in_plugin ? waited + POLL_MILLISECONDS / 1e3 : 0;
        seen = calls;
    }
    return true;
}

static bool await(pid_t child, int exit_pipe, child_state *state, double timeout, se_error *cause) {
    const bool hangs = times_out(exit_pipe, state, timeout);
    int status = 0;
    if (hangs) {
        kill(child, SIGKILL);
    }
    waitpid(child, &status, 0);
    if (state->is_finished) {
        return true;
    }
    /* A closed standard output is no fault of the plugin's, so die of the same signal. */
    const bool broke_pipe = WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE;
    if (broke_pipe && !state->is_in_plugin) {
        (void)raise(SIGPIPE);
    }
    state->code = EXIT_NO;
    const int most = CALLED_SIZE - 1;
    if (broke_pipe) {
        return complain(cause, "it writes to standard output in %.*s; use stderr", most,
                        state->called);
    }
    if (hangs) {
        return complain(cause, "it hangs in %.*s, which has not returned after %g s", most,
                        state->called, timeout);
    }
    return WIFSIGNALED(status) ? complain(cause, "it crashes in %.*s (%s)", most, state->called,
                                          strsignal(WTERMSIG(status)))
                               : complain(cause, "it ends the program in %.*s, with exit code %d",
                                          most, state->called, WEXITSTATUS(status));
}

static bool fail_to_start(se_error *cause) {
    return complain(cause, "cannot start a process for the plugin: %s", strerror(errno));
}

static bool run_with(const child_task *task, child_state *state, se_error *cause) {
    int exit_pipe[2];
    if (pipe2(exit_pipe, O_CLOEXEC) != 0) {
        return fail_to_start(cause);
    }
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        work(task, state);
    }
    const bool has_started = child > 0 || fail_to_start(cause);
    close(exit_pipe[1]);
    const bool has_finished =
        has_started && await(child, exit_pipe[0], state, call_timeout(task->chosen), cause);
    close(exit_pipe[0]);
    return has_finished;
}

exit_code run_in_child(const child_task *task) {
    se_error cause;
    child_state *state =
        mmap(NULL, sizeof *state, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (state == MAP_FAILED) {
        fail_to_start(&cause);
        return fail(task->chosen, task->on_fault == NULL ? task->plugin : NULL, &cause);
    }
    state->code = EXIT_ERROR;
    const bool has_finished = run_with(task, state, &cause);
    state->position[BOARD_TEXT_SIZE - 1] = state->puzzle[BOARD_TEXT_SIZE - 1] = '\0';
    state->name[SE_NAME_SIZE - 1] = state->path[SE_PATH_SIZE - 1] = '\0';
    exit_code code = state->code;
    if (!has_finished && task->on_fault != NULL && code == EXIT_NO) {
        code = task->on_fault(task, cause.message, state);
    } else if (!has_finished) {
        code = fail(task->chosen, task->on_fault == NULL ? task->plugin : NULL, &cause);
    }
    munmap(state, sizeof *state);
    return code;
}
