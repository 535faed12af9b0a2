/* Breadth-first search through hashed positions, on all cores.
 *
 * The positions are partitioned by their hashes into shards. In each round the shards first list
 * the children of some of their positions, and then each takes in the children that are its own. So
 * no two threads write to one set, and the order of the positions never depends on the threads. */
#ifndef SE_CORE_SPACE_SHARDED_BFS_H
#define SE_CORE_SPACE_SHARDED_BFS_H

#include "core/space/key_moves.h"

typedef struct se_sharded_bfs {
    se_budget *budget;
    struct se_shard *shards;
    uint64_t width; /* of the newest layer */
    uint64_t reached;
    se_key_moves key_moves; /* `count` is 0 until a layer is wide, and unless they apply */
    se_direction direction;
    bool has_tried_key_moves;
    bool is_complete; /* the newest layer is the last */
} se_sharded_bfs;

/* Starts at the game's start or, backward, its goals. Returns false at a limit; clear it either
 * way, which may be done twice. */
bool se_sharded_bfs_init(se_sharded_bfs *bfs, const se_game *game, se_budget *budget,
                         se_direction direction);
void se_sharded_bfs_clear(se_sharded_bfs *bfs);

/* As se_ranked_bfs_advance(). */
bool se_sharded_bfs_advance(se_sharded_bfs *bfs);

/* Gives a position of the newest layer. `index` is below `width`. */
void se_sharded_bfs_position(const se_sharded_bfs *bfs, uint64_t index, void *position);

typedef void se_position_taker(void *context, const void *position, bool is_newest);

/* Gives all that another search must know to go on from the newest layer: the positions seen or,
 * where moves can be undone, just those of the last two layers. False at a limit. */
bool se_sharded_bfs_hand_over(const se_sharded_bfs *bfs, se_position_taker *take, void *context);

#endif
