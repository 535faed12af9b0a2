#include "cli/front_end.h"

#include "cli/faults/fatal.h"
#include "cli/faults/guard.h"
#include "cli/faults/watchdog.h"
#include "cli/report/errors.h"
#include "cli/system/results.h"
#include "cli/system/signals.h"
#include "cli/system/terminal.h"
#include "formats/commands/options/filename.h"

static void with_rescue(void (*body)(void *), void (*save)(void *), void *context) {
    add_rescue(&(rescue){save, .context = context});
    body(context);
    drop_rescue();
}

static void erase_line(const se_engine *engine) {
    erase_progress();
    erase_interruption(engine);
}

static FILE *open_input(const char *path) {
    return without_results(se_is_dash(path) ? stdin : fopen(path, "re"));
}

front_end program_front_end(void) {
    static const guards all = {begin_setup, end_setup,           expect_work, vet_game,
                               vet_result,  interrupt_on_signal, with_rescue, erase_line};
    return (front_end){.results = results,
                       .errors = STANDARD_ERROR,
                       .guards = &all,
                       .fail = fail,
                       .open_input = open_input};
}
