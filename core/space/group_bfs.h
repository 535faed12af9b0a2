/* Breadth-first search of a game whose positions are the members of a permutation group, on all
 * cores. It takes about two bits for each, and moves a word of them at a time. */
#ifndef SE_CORE_SPACE_GROUP_BFS_H
#define SE_CORE_SPACE_GROUP_BFS_H

#include "core/permutation/cosets.h"

typedef struct se_group_bfs {
    const se_game *game;
    se_budget *budget;
    const se_permutations *moves;
    se_stabiliser_chain chain;
    se_cosets cosets;

    /* A bit for each member. `newest` holds only for the rows of the newest layer. */
    unsigned char *seen;
    unsigned char *newest;
    struct se_bit_shuffle *shuffles; /* by factor; NULL where the processor has none */
    struct se_group_row *rows;
    uint32_t *layer; /* the rows that have some of the newest layer */
    size_t layer_size;
    uint32_t *targets; /* those that a move leads to from them, unless they are full */
    size_t target_count;

    se_distance depth;
    uint64_t width; /* the positions at `depth` */
    uint64_t reached;
    bool is_complete; /* the newest layer is the last */
} se_group_bfs;

/* Whether the search applies to the game and fits in `most_bytes`. It takes little time or memory,
 * and sets `cosets.order`. `moves` must outlive the search, which must stay where it is. Clear it
 * either way. */
bool se_group_bfs_plan(se_group_bfs *bfs, const se_game *game, const se_permutations *moves,
                       se_budget *budget, size_t most_bytes);
void se_group_bfs_clear(se_group_bfs *bfs);

/* Starts at the game's start. False at a limit. */
bool se_group_bfs_start(se_group_bfs *bfs);

/* As se_ranked_bfs_advance(). */
bool se_group_bfs_advance(se_group_bfs *bfs);

/* Writes the first position of the newest layer from `rank` on, which must exist, and returns its
 * rank. `position` must hold one of the game's positions already, for its walls. */
uint64_t se_group_bfs_next(const se_group_bfs *bfs, uint64_t rank, void *position);

#endif
