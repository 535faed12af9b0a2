#include "cli/worker.h"

#include "cli/faults/guard.h"
#include "cli/input/engine.h"
#include "cli/system/signals.h"
#include "cli/system/terminal.h"
#include "cli/usage/arguments.h"

exit_code run_worker(int count, char **words, mpi_world world) {
    options chosen;
    se_error ignored;
    const options *usable =
        parse_options(count, words, &chosen, &ignored) ? &chosen : &(options){0};
    se_engine *engine = new_engine(usable, world, (se_listener){.note = terminal_listener().note});
    if (engine == NULL) {
        fputs("slidengine: out of memory\n", stderr);
        return EXIT_ERROR;
    }
    guard_engine(engine, false);
    (void)se_add_plugins(engine, usable, &ignored);
    /* Dying of a signal would end the MPI job before the coordinator had saved. */
    interrupt_on_signal(engine);
    if (has_flag(usable, FLAG_CHECKPOINT)) {
        save_on_signal();
    }
    se_serve(engine);
    interrupt_on_signal(NULL);
    free_guarded_engine(engine);
    return EXIT_YES;
}
