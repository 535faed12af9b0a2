/* Making a level of a layout: choosing its start, removing spare pieces, and proving the rest by
 * the engine's own searches. */
#ifndef SE_CORE_LEVELS_PROOF_H
#define SE_CORE_LEVELS_PROOF_H

#include "core/levels/level_set.h"
#include "core/levels/mapper.h"

typedef enum se_proof_end {
    SE_PROVED,
    SE_NOT_WANTED, /* the set has one like it, or it has too many positions to prove */
    SE_PROOF_AT_LIMIT,
    SE_PROOF_FAILED
} se_proof_end;

typedef struct se_level_proof {
    se_mapper *mapper;
    const se_level_set *set;
    se_random *random;
    uint64_t work; /* as se_mapping_work() */
    se_found_level level;
    se_error error; /* if it failed */
} se_level_proof;

/* The layout must reach a position of this length. The hardest may come out longer. */
se_proof_end se_prove_level(se_level_proof *proof, const se_label *layout, se_distance length);

/* The number of positions that a game's start can reach. */
se_mapping se_count_reach(const se_game *game, se_budget *budget, uint64_t *count);

#endif
