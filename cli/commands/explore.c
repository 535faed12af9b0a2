/* slidengine explore: counts the reachable positions by distance. */
#include "cli/commands/commands.h"
#include "cli/commands/examine.h"

static exit_code run(se_engine *engine, const options *chosen) {
    return examine_and_report(se_explore_puzzles, engine, chosen);
}

const command explore_command = {
    .name = "explore",
    .summary = "count the positions that a start can reach, by distance",
    .bit = EXPLORE,
    .run = run,
    .help =
        "usage: slidengine explore [FLAGS] FILE...\n"
        "\n"
        "Counts the positions that each start can reach, charts them by distance, and shows\n"
        "the farthest. The puzzle needs no goal.\n"
        "\n"
        "  --hardest         count by distance to the goal instead: the farthest positions\n"
        "                    are then the hardest starts\n"
        "  --goal NAME       with --hardest, use this named goal instead of the file's\n"
        "  --depth N         stop after the positions at this distance, with a partial count\n"
        "  --time SECONDS    for each puzzle (default: no limit)\n"
        "  --memory SIZE     such as 512M (default: half of the machine's)\n"
        "  -j, --jobs N      threads (default: all cores)\n" READING_HELP
        "  -o FILE           write all the farthest positions as puzzles\n"
        "  --format FORMAT   text, yaml, json or csv, for standard output\n"
        "\n"
        "examples:\n"
        "  echo '{puzzle: fifteen, start: 123/456/78.}' | slidengine explore - -o farthest.yaml\n"
        "  slidengine explore examples/klotski.yaml --hardest -o hardest.yaml\n"};
