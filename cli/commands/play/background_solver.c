#include "cli/commands/play/background_solver.h"

#include "cli/faults/crash.h"
#include "cli/faults/fatal.h"
#include "cli/system/results.h"
#include "formats/commands/options/options.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CLEANUP_SECONDS = 30 };

typedef struct cancel_watch {
    se_engine *engine;
    int socket;
} cancel_watch;

/* Interrupts the search when the parent closes the socket or dies, so that it can clean up. */
static void *await_cancel(void *context) {
    const cancel_watch *self = context;
    char byte = 0;
    while (recv(self->socket, &byte, 1, 0) < 0 && errno == EINTR) {
    }
    se_engine_interrupt(self->engine);
    /* A plugin that hangs must not outlive the game. */
    alarm(CLEANUP_SECONDS);
    return NULL;
}

/* Detaches the child from the terminal and from the signals that its keys send. */
static void leave_terminal(void) {
    for (int number = 1; number < SIGRTMIN; number++) {
        const bool is_ignored = number == SIGINT || number == SIGQUIT || number == SIGHUP ||
                                number == SIGXFSZ || number == SIGPIPE;
        (void)signal(number, is_ignored ? SIG_IGN : SIG_DFL);
    }
    const int nothing = open("/dev/null", O_RDWR);
    for (int file = STDIN_FILENO; nothing >= 0 && file <= STDERR_FILENO; file++) {
        dup2(nothing, file);
    }
}

static _Noreturn void run_child(cancel_watch watch, const se_play *play, se_solve_options limits) {
    pthread_t thread;
    leave_terminal();
    (void)close(fileno(results));
    report_faults_to(watch.socket);
    catch_crashes();
    if (pthread_create(&thread, NULL, await_cancel, &watch) != 0) {
        _exit(EXIT_ERROR);
    }
    const size_t played = se_play_history(play).played;
    se_result result;
    se_play_solve(play, &limits, &result);
    solver_answer answer = {.status = result.status,
                            .reason = result.reason,
                            .left = result.status == SE_STATUS_SOLVED ? result.length - played : 0,
                            .lower_bound =
                                played > 0 ? result.sequel.lower_bound : result.lower_bound};
    for (size_t i = 0; i < answer.left && i < MOST_ANSWER_MOVES; i++) {
        answer.moves[i] = result.moves[played + i];
    }
    (void)send(watch.socket, &answer, sizeof answer, MSG_NOSIGNAL);
    _exit(EXIT_YES);
}

bool solver_start(background_solver *self, se_engine *engine, const se_play *play,
                  se_solve_options limits) {
    int ends[2];
    solver_cancel(self);
    /* The child is never waited for; ignoring SIGCHLD avoids a zombie. */
    (void)signal(SIGCHLD, SIG_IGN);
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0) {
        return false;
    }
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child((cancel_watch){engine, ends[1]}, play, limits);
    }
    close(ends[1]);
    *self = (background_solver){.is_busy = true, .socket = ends[0]};
    if (child < 0) {
        solver_cancel(self);
    }
    return child > 0;
}

bool solver_poll(background_solver *self, solver_answer *answer) {
    if (!self->is_busy) {
        return false;
    }
    const ssize_t length = recv(self->socket, answer, sizeof *answer, MSG_DONTWAIT);
    if (length < 0 && (errno == EAGAIN || errno == EINTR)) {
        return false;
    }
    if (length != sizeof *answer) {
        /* A shorter message is the report of a crash. */
        se_error cause;
        if (length > 0) {
            complain(&cause, "%.*s", (int)length, (const char *)answer);
        } else {
            complain(&cause, "the solver died; try less --memory");
        }
        *answer = (solver_answer){.status = SE_STATUS_ERROR, .reason = cause};
    }
    solver_cancel(self);
    return true;
}

void solver_cancel(background_solver *self) {
    if (self->is_busy) {
        close(self->socket);
    }
    *self = (background_solver){0};
}
