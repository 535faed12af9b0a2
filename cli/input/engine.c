#include "cli/input/engine.h"

#include "cli/system/paths.h"

se_engine *new_engine(const options *chosen, mpi_world world, se_listener listener) {
    char folder[SE_PATH_SIZE];
    /* The engine would take a ':' for the start of another folder. */
    const bool is_plain = strchr(find_folder(FOLDER_PLUGINS, folder), ':') == NULL;
    return se_engine_new(&(se_engine_options){.plugin_path = is_plain ? folder : NULL,
                                              .memory = chosen->solve.memory,
                                              .jobs = chosen->jobs > 0 ? chosen->jobs : world.jobs,
                                              .listener = listener,
                                              .network = world.network});
}
