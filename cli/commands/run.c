/* slidengine run: solves puzzles. */
#include "cli/commands/commands.h"
#include "cli/commands/examine.h"
#include "cli/system/signals.h"

static exit_code run(se_engine *engine, const options *chosen) {
    if (has_flag(chosen, FLAG_CHECKPOINT)) {
        save_on_signal();
    }
    return examine_and_report(se_run_puzzles, engine, chosen);
}

const command run_command = {
    .name = "run",
    .summary = "solve puzzles",
    .bit = RUN,
    .uses_workers = true,
    .run = run,
    .help =
        "usage: slidengine run [FLAGS] FILE...\n"
        "\n"
        "Solves each puzzle. A folder stands for its files, and - for standard input.\n"
        "Ctrl-C stops, and gives the best result so far.\n"
        "\n"
        "  --strategy NAME   auto (the default): the best solution that 10 s can find\n"
        "                    optimal: the shortest, proved, with no time limit\n"
        "                    fast: a short one at once, without proof\n"
        "                    bfs, two-ended, astar, idastar: one search in particular\n"
        "                    or a plugin's own, such as greedy or perelman\n"
        "  --time SECONDS    for each puzzle; also 500ms, 5m, 2h\n"
        "  --memory SIZE     such as 512M (default: half of the machine's)\n"
        "  -j, --jobs N      threads (default: all cores)\n"
        "  --goal NAME       use this named goal instead of the file's\n" READING_HELP
        "  --count           count the shortest solutions, exactly; the strategy is optimal\n"
        "  --list N          show N different shortest solutions, or all if there are fewer\n"
        "  --continue        solve from where each log's moves stop\n"
        "  --shorten         shorten each log's solution\n"
        "  --steps           show every position\n"
        "  -o, --output LOG  write a move log; with --force, even over an input. A name in\n"
        "                    .json gets JSON, and one in .csv a table\n"
        "  --format FORMAT   text, yaml, json or csv, for standard output\n"
        "\n"
        "to compare searches, with plain astar or idastar and their counts of nodes:\n"
        "  --heuristic NAME  this one alone; slidengine plugins NAME lists them\n"
        "  --weight W        go by g + W * h, for at most W times the fewest moves\n"
        "\n"
        "for long work:\n"
        "  --checkpoint FILE save the search here, and resume it; the strategy is then optimal\n"
        "  --checkpoint-every SECONDS  (default: 60)\n"
        "  --shard I/N       take only every Nth puzzle, starting with number I\n"
        "  --resume          add to the log of -o, and skip the puzzles that it answers\n"
        "\n"
        "examples:\n"
        "  slidengine run examples/fifteen.yaml -o log.yaml\n"
        "  slidengine run examples/coins.yaml --strategy greedy --steps\n"
        "  slidengine run boards.yaml --strategy optimal --format json\n"
        "  slidengine run examples/eight.yaml --strategy idastar --heuristic manhattan\n"
        "  slidengine run examples/eight.yaml --count --list 3\n"
        "  slidengine run hard.yaml --checkpoint hard.checkpoint\n"
        "  slidengine run --shorten log.yaml --time 2 -o shorter.yaml\n"};
