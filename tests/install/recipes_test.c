/* The recipes for batches in docs/cluster.md, run as they are printed. */
#include "tests/support/shell.h"

/* `recipe HEADING` prints the first block of code under a heading. */
#define RECIPE                                                                                     \
    "export PARALLEL_HOME=\"$PWD/parallel\"; mv batch.yaml boards.yaml\n"                          \
    "recipe() { awk -v heading=\"### $1\" '$0 == heading {found = 1}"                              \
    " found && /^```/ {if (inside++) exit; next} inside' \"$SOURCE/docs/cluster.md\"; }\n"         \
    "answered() { sed -n 's/.*\"name\":\"\\([^\"]*\\).*\"optimal\":true.*/\\1/p' \"$@\" |"         \
    " sort | xargs; }\n"

__attribute__((constructor)) static void find_tools(void) {
    skip_unless("parallel --version | grep -q 'GNU parallel'");
}

static void gnu_parallel_answers_each_puzzle_once_however_often_it_runs(void) {
    check_script(RECIPE
                 "recipe 'GNU parallel' >recipe.sh; sh -e recipe.sh >out; answered all.jsonl\n"
                 "rm logs/2.jsonl; truncate -s -9 logs/3.jsonl; cp logs/1.jsonl first\n"
                 "sh -e recipe.sh >out; answered all.jsonl; cmp first logs/1.jsonl",
                 "p1 p2 p3 p4 p5 p6 p7\np1 p2 p3 p4 p5 p6 p7\n");
}

/* To a script, a job array is just these variables. */
static void a_job_array_answers_each_puzzle_once(void) {
    check_script(RECIPE
                 "recipe 'A Slurm job array' >job.sh\n"
                 "export SLURM_CPUS_PER_TASK=2\n"
                 "for task in $(seq 16) 1; do SLURM_ARRAY_TASK_ID=$task sh job.sh >out; done\n"
                 "answered logs/*.jsonl",
                 "p1 p2 p3 p4 p5 p6 p7\n");
}

/* With B:, Slurm signals the script's own process and no other. */
static void the_signal_before_the_time_limit_saves_a_task(void) {
    check_script(RECIPE "recipe 'A Slurm job array' >job.sh; grep -o -e '--signal=B:TERM' job.sh\n"
                        "sed 's/}$/, solve: {memory: 6M, time: 10m}}/' endless.yaml >boards.yaml\n"
                        "SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=1 sh job.sh >out &\n"
                        "await test -e logs/checkpoint.lock; kill -TERM $!; exits 3 wait $!\n"
                        "grep -c ^checksum logs/checkpoint",
                 "--signal=B:TERM\n1\n");
}

const test tests[] = {TEST(gnu_parallel_answers_each_puzzle_once_however_often_it_runs),
                      TEST(a_job_array_answers_each_puzzle_once),
                      TEST(the_signal_before_the_time_limit_saves_a_task),
                      {0}};
