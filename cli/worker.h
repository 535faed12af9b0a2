/* What slidengine-mpi does on every rank but the coordinator's. */
#ifndef CLI_WORKER_H
#define CLI_WORKER_H

#include "cli/mpi/world.h"
#include "formats/commands/options/options.h"

/* Searches units until the coordinator has finished. Errors in the arguments are left for the
 * coordinator to report. */
exit_code run_worker(int count, char **words, mpi_world world);

#endif
