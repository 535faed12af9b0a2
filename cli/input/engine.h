/* The engine that the flags describe. */
#ifndef CLI_INPUT_ENGINE_H
#define CLI_INPUT_ENGINE_H

#include "cli/mpi/world.h"
#include "formats/commands/options/options.h"

/* NULL if out of memory. */
se_engine *new_engine(const options *chosen, mpi_world world, se_listener listener);

#endif
