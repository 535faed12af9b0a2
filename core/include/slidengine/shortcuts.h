/* Ways for a plugin to be faster. None changes a verdict or a proved length, and most need none.
 * <slidengine/plugin.h> includes this, and its rules on threads and ownership hold here. */
#ifndef SLIDENGINE_SHORTCUTS_H
#define SLIDENGINE_SHORTCUTS_H

#include <slidengine/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Tuned optimal search ----
 *
 * The engine runs IDA*: it owns the iterations, the units of work, the threads and the table
 * cache. A plugin that can do better than the generic loop supplies the search of one unit. */

/* The solutions that begin with `path` and have `bound` moves in all, which is the iteration's
 * threshold. It is known that none is shorter. Of all shortest solutions, the first in the order of
 * `list_moves` is sure to be in some unit, so a searcher may prune any sequence, even within
 * `path`, that an earlier or shorter one can replace. */
typedef struct se_unit {
    const se_move *path;
    se_distance depth; /* the length of `path`, less than `bound` */
    se_distance bound;
} se_unit;

/* What an exhausted unit tells the next iteration. Both start at SE_NEVER. */
typedef struct se_unit_report {
    se_distance next_bound; /* no solution in this unit is shorter */
    se_distance nearest;    /* the least heuristic value met; units that came nearest go first */
} se_unit_report;

enum { SE_TABLE_NAME_SIZE = 96, SE_RECIPE_WORDS = 4, SE_MOST_TABLES = 64 };

/* A block of bytes that is built once and cached. */
typedef struct se_table_spec {
    /* Letters, digits and '-'. The name must determine the contents: change it when they change. */
    char name[SE_TABLE_NAME_SIZE];
    size_t bytes;
    size_t scratch_bytes;             /* what building it allocates besides */
    double build_seconds;             /* roughly, on one core */
    uint64_t recipe[SE_RECIPE_WORDS]; /* the plugin's own notes for `build` */
} se_table_spec;

typedef struct se_table_plan {
    size_t count;
    se_table_spec tables[SE_MOST_TABLES];
} se_table_plan;

/* Tables, such as pattern databases, come in tiers. Tier 0 needs none, and each tier above costs
 * more and searches faster. The engine moves up once searching has cost as much as the next tier.
 */
typedef struct se_tuned_search {
    /* Counts the tiers. 0 leaves this puzzle to the generic searches. */
    unsigned (*count_rungs)(const se_puzzle *puzzle);

    /* Lists the tables of a tier above 0. `plan->count` starts at 0. With only tier 0, this and
     * `build` may be left out. */
    void (*plan)(const se_puzzle *puzzle, unsigned tier, se_table_plan *plan);

    /* Fills `table`, which starts zeroed. False if the host stopped it or refused memory. */
    bool (*build)(const se_table_spec *spec, void *table, se_host *host);

    /* Makes one thread's searcher, or NULL without memory. `tables` are in the plan's order; they,
     * the puzzle and the host outlive the searcher. */
    void *(*open)(const se_puzzle *puzzle, unsigned tier, const void *const *tables, se_host *host);

    /* Searches a unit. On SE_FOUND it has emitted the moves that follow the unit's path. */
    se_outcome (*search)(void *searcher, const se_unit *unit, se_unit_report *report);

    void (*close)(void *searcher);
} se_tuned_search;

/* ---- Proxies ---- */

/* A puzzle whose shortest solutions are exactly as long as the real one's, and easier to find. It
 * may run from the goal, say, and leave out of its positions whatever does not matter. */
typedef struct se_proxy {
    /* Only for searching forward. It needs `prepare`, `encode`, `pack`, `unpack` and `is_goal`.
     * Its `prepare` sets `data`, `traits` and the two sizes anew, in a copy of the prepared puzzle.
     * If that fails, the real puzzle is searched instead, and `release` is not called. */
    const struct se_plugin *table;

    /* Emits the real moves for a solution of the proxy. False if the host said to stop. */
    bool (*translate)(const se_puzzle *proxy, const se_move *moves, size_t count, se_host *host);
} se_proxy;

/* ---- Mapping layouts. Since 1.1 ----
 *
 * A layout is a start with the puzzle's walls, floor, goal and rules, but with more or fewer pieces
 * of the role SE_EMPTY, in shapes that the puzzle's have. A label from `label_count` up is such a
 * piece too. The search for new levels maps thousands a second, so a plugin may spare it the making
 * of a puzzle for each. The engine proves each level again by itself. */

/* A position is a landmark if its hash is a multiple of this. */
enum { SE_LANDMARK_SPACING = 32 };

typedef struct se_layout_map {
    size_t most_positions;

    /* May be called with the hash of each landmark that is found, once. A position must have the
     * same hash in every map. False means stop now: the engine has met this layout before. */
    bool (*pass_landmark)(struct se_layout_map *map, uint64_t hash);

    /* `map` sets these: the number of positions found and, for each, the moves to the goal or
     * SE_NEVER. The layout itself is the first. The array lasts until the next map. */
    size_t count;
    const se_distance *distances;
} se_layout_map;

/* `memory` is one thread's, and aligned for any type. */
typedef struct se_layout_mapper {
    /* The bytes that it needs for maps of up to so many positions. 0 leaves this puzzle to the
     * engine. */
    size_t (*measure)(const se_puzzle *puzzle, size_t most_positions);

    /* Sets up that memory, which arrives uninitialised. The puzzle outlives it. */
    void (*open)(const se_puzzle *puzzle, size_t most_positions, void *memory);

    /* Finds all that a layout can reach. False, with only `count` set, if there is too much or it
     * was stopped. The outcome must not depend on earlier maps. */
    bool (*map)(void *memory, const se_label *cells, se_layout_map *map);

    /* Draws a position of the last map, with the layout's labels. */
    void (*draw)(const void *memory, size_t index, se_label *cells);
} se_layout_mapper;

/* ---- The table of shortcuts ---- */

/* Each starts at 0, which leaves its members unused for this puzzle. */
typedef struct se_shortcut_sizes {
    uint64_t rank_count;  /* for `rank` and `unrank` */
    size_t most_children; /* for `list_children` and `find_goal` */
    size_t guide_after;   /* for `make_guide` and `bound_key` */
} se_shortcut_sizes;

/* It grows as se_plugin does, and any member but `size` may be zero. */
typedef struct se_shortcuts {
    size_t size; /* sizeof(se_shortcuts) */

    /* Called once for a puzzle, after `prepare`. */
    void (*measure)(const se_puzzle *puzzle, se_shortcut_sizes *sizes);

    /* Numbers the positions that the start can reach, each with a number of its own below
     * `rank_count`. A census then takes two bits for each number. `unrank` sets every byte. */
    uint64_t (*rank)(const se_puzzle *puzzle, const void *position);
    void (*unrank)(const se_puzzle *puzzle, uint64_t rank, void *position);

    /* Emits a solution, not proved shortest, in about `effort` milliseconds of one core: the more
     * effort, the shorter. With effort 0 it is as quick as it can be. `auto` calls it again and
     * again, and keeps the best. SE_DECLINED says that it does not apply, or that more effort would
     * be no use. Default: the plugin's `solve`, then the engine's beam search. */
    se_outcome (*approximate)(const se_puzzle *puzzle, uint32_t effort, se_host *host);

    /* The plugin's own inner loop for IDA*. */
    const se_tuned_search *tuned;

    /* Another puzzle that A* searches in this one's place. */
    const se_proxy *proxy;

    /* -- For searches that store keys, which then unpack nothing. These need `pack` -- */

    /* Writes the keys that are one move from `key`, end to end, and returns their number, at most
     * `most_children`. Their order is always the same; with `tuned`, it is that of `list_moves`. */
    size_t (*list_children)(const se_puzzle *puzzle, const void *key, void *children);

    /* The index of the first goal among `count` keys laid end to end, or `count`. */
    size_t (*find_goal)(const se_puzzle *puzzle, const void *keys, size_t count);

    /* An admissible heuristic that takes time to set up, such as a pattern database. A
     * breadth-first search that has stored `guide_after` positions asks for its data, the guide,
     * and goes on as A*. It is one block from the host's `allocate`, which the engine releases;
     * NULL if the host stopped the work or refused memory. */
    void *(*make_guide)(const se_puzzle *puzzle, se_host *host);

    /* As `bound`, for a key. */
    se_distance (*bound_key)(const se_puzzle *puzzle, const void *guide, const void *key);

    /* -- For replaying long solutions -- */

    /* Makes `count` legal moves, in less time than `move` would take for them. It is only for a
     * plugin whose `read_move`, `check_move` and `write_move` ignore the position: a replay gives
     * them an earlier one, and makes its moves in bulk. It needs `check_move`. */
    void (*make_moves)(const se_puzzle *puzzle, void *position, const se_move *moves, size_t count);

    /* -- For answers without proof -- */

    /* How far the goal seems, in any unit: lower is nearer. It may be too high, since it only
     * orders the searches of `auto` and `fast`. Each search passes a `variant` of its own, counted
     * from 0 without limit, so that a plugin can take several ways in turn; nothing else may vary
     * it. Default: `bound`, or else the number of cells that differ from the goal board. */
    se_distance (*estimate)(const se_puzzle *puzzle, const void *position, uint32_t variant);

    /* -- For pattern databases. This is used only with SE_BLIND_TO_LABELS -- */

    /* Writes symmetry number `index`, from 0, or returns false after the last. A symmetry gives
     * each cell an image, so that boards which are one move apart still are when every piece is put
     * on its cell's image. List them all, not just generators; the engine asks for up to
     * SE_MOST_BOARD_SYMMETRIES. It passes over any that takes an open cell to a wall, or that does
     * not keep the goal up to a renaming of the pieces. Where no cell is empty and most pieces
     * differ, it finds the symmetries by itself. */
    bool (*symmetry)(const se_puzzle *puzzle, size_t index, uint32_t *images);

    /* -- For searches that use `bound` -- */

    /* Exactly what `bound` would give after a legal move, which is not made. `before` is what it
     * gives for `position`, and is never SE_NEVER. A move that is cut off then costs this call
     * alone. It needs `bound`. */
    se_distance (*bound_after)(const se_puzzle *puzzle, const void *position, se_distance before,
                               se_move move);

    /* -- For `tuned` -- */

    /* Roughly the nodes that one of its searchers would count in a whole iteration with this
     * threshold, or 0 if it cannot tell. With this and SE_REVERSIBLE, the engine also opens a
     * searcher for the inverse puzzle, whose start and goal are exchanged, and searches whichever
     * is cheaper. It asks only before an iteration of many millions of nodes. */
    double (*estimate_nodes)(void *searcher, se_distance threshold);

    /* Roughly the time of one node in a tier, which says when the next is worth its tables.
     * Default, and with 0: 45 ns. */
    double (*node_seconds)(const se_puzzle *puzzle, unsigned tier);

    /* -- For `generate --new-layouts` -- */

    const se_layout_mapper *mapper;
} se_shortcuts;

enum { SE_MOST_BOARD_SYMMETRIES = 512 };

#ifdef __cplusplus
}
#endif

#endif
