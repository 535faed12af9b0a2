/* The program's entry point: parses the command line and dispatches to a command. */
#include "cli/commands/commands.h"
#include "cli/faults/guard.h"
#include "cli/faults/watchdog.h"
#include "cli/front_end.h"
#include "cli/input/engine.h"
#include "cli/system/descriptors.h"
#include "cli/system/results.h"
#include "cli/system/signals.h"
#include "cli/system/terminal.h"
#include "cli/worker.h"
#include "core/base/signal_stack.h"

#include <locale.h>
#include <string.h>

#define ADDRESS(name) &name##_command,
static const command *const commands[] = {EACH_COMMAND(ADDRESS)};

enum { COMMANDS = sizeof commands / sizeof commands[0] };

static void show_help(FILE *stream) {
    fputs("usage: slidengine COMMAND [FLAGS] [ARGUMENTS]\n"
          "\n"
          "Solves coin puzzles and fifteen puzzles in the fewest moves.\n"
          "\n",
          stream);
    for (size_t i = 0; i < COMMANDS; i++) {
        fprintf(stream, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\n"
          "a puzzle file:\n"
          "  puzzle: fifteen\n"
          "  start: 8 6 7/2 5 4/3 . 1\n"
          "\n"
          "examples:\n"
          "  slidengine run puzzle.yaml -o log.yaml\n"
          "  slidengine validate log.yaml --steps\n"
          "  echo '{puzzle: coin-ends, start: xoxoxox}' | slidengine run - --steps\n"
          "\n"
          "exit codes: 0 solved or valid; 1 unsolvable, illegal or incomplete; 2 error;\n"
          "3 a limit came first. `slidengine COMMAND --help` lists a command's flags, and\n"
          "`slidengine --version` gives the version.\n",
          stream);
}

static const command *find_command(const char *name) {
    for (size_t i = 0; i < COMMANDS; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
    }
    return NULL;
}

static exit_code run(const command *chosen_command, options *chosen, mpi_world world) {
    se_error error;
    const flag_set stray = chosen->given & ~se_flags_of(chosen_command->bit);
    if (stray != 0) {
        return se_refuse(chosen, NULL, "%s takes no --%s; see slidengine %s --help",
                         chosen_command->name, se_flag_name((flag)__builtin_ctzll(stray)),
                         chosen_command->name);
    }
    world.network = chosen_command->uses_workers ? world.network : NULL;
    se_engine *engine = new_engine(chosen, world, terminal_listener());
    if (engine == NULL) {
        return se_refuse(chosen, NULL, "out of memory");
    }
    chosen->arguments++;
    chosen->argument_count--;
    guard_engine(engine, chosen_command->isolates_plugins);
    begin_setup(chosen->solve.seconds);
    const bool is_ready =
        chosen_command->isolates_plugins || se_add_plugins(engine, chosen, &error);
    end_setup();
    const exit_code code =
        is_ready ? chosen_command->run(engine, chosen) : fail(chosen, NULL, &error);
    free_guarded_engine(engine);
    return code;
}

static exit_code dispatch(int count, char **words, mpi_world world) {
    options chosen;
    se_error error;
    const front_end front = program_front_end();
    const bool is_parsed = parse_options(count, words, &chosen, &error);
    chosen.front = &front;
    if (!is_parsed) {
        return fail(&chosen, NULL, &error);
    }
    const char *name = chosen.argument_count > 0 ? chosen.arguments[0] : "";
    const command *found = find_command(name);
    if (has_flag(&chosen, FLAG_VERSION)) {
        fprintf(results, "slidengine %s\n", se_version());
        return EXIT_YES;
    }
    if (found != NULL && has_flag(&chosen, FLAG_HELP)) {
        fputs(found->help, results);
        return EXIT_YES;
    }
    if (found != NULL) {
        return run(found, &chosen, world);
    }
    if (has_flag(&chosen, FLAG_HELP) || strcmp(name, "help") == 0) {
        show_help(results);
        return EXIT_YES;
    }
    if (chosen.argument_count == 0) {
        show_help(stderr);
        return EXIT_ERROR;
    }
    return se_refuse(&chosen, NULL, "unknown command '%.60s'; see slidengine --help", name);
}

static exit_code run_coordinator(int count, char **words, mpi_world world) {
    exit_code code = dispatch(count, words, world);
    if (fflush(results) != 0 || ferror(results)) {
        code = fail_to_print();
    }
    if (world.network != NULL) {
        se_dismiss(world.network);
    }
    return code;
}

typedef struct invocation {
    int count;
    char **words;
    exit_code code;
} invocation;

static void *run_rank(void *argument) {
    invocation *call = argument;
    const mpi_world world = join_world();
    const bool is_coordinator = world.network == NULL || world.network->rank == 0;
    call->code = (is_coordinator ? run_coordinator : run_worker)(call->count, call->words, world);
    leave_world(world);
    return NULL;
}

int main(int count, char **words) {
    reserve_standard_streams();
    /* For the widths of characters only: numbers and messages are the same everywhere. */
    (void)setlocale(LC_CTYPE, "");
    /* A message is written in many pieces, and a batch may have a million. */
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    open_results();
    catch_signals();
    invocation call = {count, words, EXIT_ERROR};
    (void)se_with_signal_stack(run_rank, &call);
    return (int)call.code;
}
