/* slidengine validate: checks puzzles, replays and grades logs, and marks answers. */
#include "cli/commands/commands.h"
#include "cli/commands/examine.h"

static exit_code validate(se_engine *engine, const options *chosen) {
    return examine_and_report(se_validate_puzzles, engine, chosen);
}

const command validate_command = {
    .name = "validate",
    .summary = "check puzzles, and replay and grade move logs",
    .bit = VALIDATE,
    .run = validate,
    .help = "usage: slidengine validate [FLAGS] PATH...\n"
            "\n"
            "Checks that each puzzle is well-formed and that no law rules it out, replays each\n"
            "log, and notes duplicates. A folder stands for its files, and - for standard input.\n"
            "\n"
            "  --solve           also solve each puzzle, and so check its expect\n"
            "  --grade           also give each log's optimum, the moves that wasted distance,\n"
            "                    and a better move for each\n"
            "  --against PUZZLE  mark each file, bare moves or a log, as an answer to this: its\n"
            "                    status, length, the optimum and the first wasteful move\n"
            "  --pick N          with --against, take that file's Nth puzzle\n"
            "  --time SECONDS    for those, for each puzzle (default: 10)\n"
            "  --strategy NAME   for puzzles with no moves (default: auto)\n"
            "  --goal NAME       use this named goal instead of the file's\n" READING_HELP
            "  --steps           show every position\n"
            "  --memory SIZE     such as 512M (default: half of the machine's)\n"
            "  -j, --jobs N      threads (default: all cores)\n"
            "  --format FORMAT   text, yaml, json or csv, for standard output\n"
            "\n"
            "examples:\n"
            "  slidengine validate log.yaml --grade\n"
            "  slidengine validate korf100.txt --solve\n"
            "  slidengine validate --against set.yaml homework/ --format csv >marks.csv\n"};
