/* libslidengine: loads plugins, and checks, replays and solves their puzzles.
 *
 * The library never prints or exits, and keeps all its state in an se_engine. An engine and its
 * games may be shared between threads.
 *
 * A pointer may be NULL only where its comment says so; an `se_error *` never may.
 *
 * No structure here or in the library's other headers changes within a version. Those that may have
 * more to say end in `reserved`, which is for a later release: leave it NULL. Enumerations may gain
 * values. */
#ifndef SLIDENGINE_ENGINE_H
#define SLIDENGINE_ENGINE_H

#include <slidengine/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The release, such as "1.1.0". */
SE_EXPORT const char *se_version(void);

/* ---- Errors ---- */

/* Counted from 1, columns in characters. Line 0 means that there is no place. */
typedef struct se_place {
    uint32_t line;
    uint32_t column;
} se_place;

/* The message may quote the user's text: escape it before showing it. */
typedef struct se_error {
    se_place place;
    char message[SE_MESSAGE_SIZE];
} se_error;

/* ---- The engine ---- */

typedef struct se_engine se_engine;

/* The state of a running search. */
typedef struct se_standing {
    bool is_census;          /* `lower_bound` is then the distance reached */
    se_distance lower_bound; /* on the moves */
    se_distance best;        /* SE_NEVER until there is a solution */
    uint64_t nodes;
    double seconds;
    double seconds_left; /* infinite without a limit */
} se_standing;

/* Callbacks for notes and progress, from any thread. Any function may be NULL. */
typedef struct se_listener {
    void (*note)(void *context, const char *text);
    /* A long task's share done, 0 to 1. Its last call has `task` NULL. */
    void (*progress)(void *context, const char *task, double share);
    /* A few times a second, once a search has lasted one. Its last call has `standing` NULL. */
    void (*searching)(void *context, const se_standing *standing);
    void *context;
} se_listener;

/* Zero means the default for each member. */
typedef struct se_engine_options {
    /* Folders apart by ':', searched after $SLIDENGINE_PLUGIN_PATH and before the installed one. */
    const char *plugin_path;
    const char *cache_folder; /* default: $SLIDENGINE_CACHE, else $XDG_CACHE_HOME/slidengine */
    size_t memory;            /* default: half of what the machine or its cgroup allows */
    unsigned jobs;            /* default: all cores; fewer under a CPU quota or in small memory */
    se_listener listener;
    const struct se_network *network; /* see cluster.h; it must outlive the engine */
    const void *reserved;
} se_engine_options;

enum { SE_MOST_JOBS = 1024 };

/* `options` may be NULL. Returns NULL without memory. */
SE_EXPORT se_engine *se_engine_new(const se_engine_options *options);

/* Free the engine's games first. Takes NULL too, as do all functions named free. */
SE_EXPORT void se_engine_free(se_engine *engine);

SE_EXPORT unsigned se_engine_jobs(const se_engine *engine);

/* Ends every search, now and later, as its time limit would. Safe in a signal handler. */
SE_EXPORT void se_engine_interrupt(se_engine *engine);
SE_EXPORT bool se_engine_is_interrupted(const se_engine *engine);

/* ---- Plugins ---- */

/* Loads a plugin by its plain name, in any letter case. The table lives as long as the engine. It
 * has all of this release's members, and its `shortcuts` is never NULL. */
SE_EXPORT const se_plugin *se_engine_plugin(se_engine *engine, const char *name, se_error *error);

/* Loads the module in a file, NAME.so, which then hides any of that name in the folders. It fails
 * if another of the name is already loaded. Loading runs a module's code, so the path must be the
 * user's own choice. */
SE_EXPORT const se_plugin *se_engine_add_plugin(se_engine *engine, const char *path,
                                                se_error *error);

enum { SE_NAME_SIZE = 64, SE_PATH_SIZE = 4096 };

typedef struct se_plugin_file {
    char name[SE_NAME_SIZE];
    char path[SE_PATH_SIZE];
} se_plugin_file;

/* Lists, by name, the file that each name would load, and opens none. The caller passes `*files` to
 * free(). */
SE_EXPORT bool se_engine_list_plugins(se_engine *engine, se_plugin_file **files, size_t *count,
                                      se_error *error);

/* ---- Drafts: puzzles as text, before any plugin has seen them ---- */

typedef struct se_text {
    const char *text; /* UTF-8; NULL if absent */
    se_place place;
} se_text;

typedef struct se_grid {
    uint32_t width;
    uint32_t height;
    const se_text *cells; /* row by row; NULL if absent */
} se_grid;

/* A map, since 1.1, is given by a setting for each entry, in order: the name "moves.A" is the entry
 * A of the rule `moves`. Or one setting gives it whole, as "{A: text, B: text}", where the braces
 * are optional, or as a line "A: text" for each entry. A plugin's `rules` have it in that form. */
typedef struct se_setting {
    se_text name;
    se_text value;
    bool is_list; /* `value` then has its items, with spaces between */
} se_setting;

typedef struct se_draft {
    se_text plugin;
    se_grid start;
    /* A word such as `xxoo` may be a name or a board, so both may be set: a name that the plugin
     * knows wins. With neither, the goal is the plugin's default. */
    se_text goal_name;
    se_grid goal;
    const se_setting *rules;
    size_t rule_count;
    const void *reserved; /* a reader's notes on places; NULL in a draft that a program fills */
} se_draft;

enum { SE_MOST_CELLS = 1 << 20 };

/* ---- Games: checked puzzles, bound to their plugins ---- */

typedef struct se_game se_game;

/* Checks a draft, and copies what it needs. Returns NULL and the error if it is no puzzle. */
SE_EXPORT se_game *se_game_new(se_engine *engine, const se_draft *draft, se_error *error);
SE_EXPORT void se_game_free(se_game *game);

SE_EXPORT const se_plugin *se_game_plugin(const se_game *game);
SE_EXPORT const se_puzzle *se_game_puzzle(const se_game *game);

/* The label `?` of a partial goal, whose cells may hold anything; SE_EMPTY for any other goal. Such
 * a game has a table of its own, which lasts as long as it does. Since 1.1. */
SE_EXPORT se_label se_game_wildcard(const se_game *game);

/* ---- Results ---- */

typedef enum se_status {
    SE_STATUS_SOLVED,
    SE_STATUS_VALID,
    SE_STATUS_UNSOLVABLE,
    SE_STATUS_ILLEGAL,
    SE_STATUS_INCOMPLETE,
    SE_STATUS_ERROR,
    SE_STATUS_UNKNOWN,
    SE_STATUS_EXPLORED
} se_status;

/* "solved", "valid" and so on. */
SE_EXPORT const char *se_status_name(se_status status);

/* A named part of a solution. It lasts until the next stage. */
typedef struct se_stage {
    char name[SE_WORD_SIZE];
    size_t first_move; /* from 0 */
} se_stage;

/* The positions that a start can reach. After a limit, it has the layers that were finished. */
typedef struct se_census {
    bool taken;
    uint64_t states;
    uint64_t *histogram; /* the count at each distance from 0 */
    size_t layer_count;
    void *farthest; /* some of the last layer, for se_farthest_game() */
    size_t farthest_count;
} se_census;

/* What se_continue() proved of the moves that it added. */
typedef struct se_sequel {
    bool given;
    size_t first_move; /* the number of moves that were there before */
    bool optimal;
    se_distance lower_bound;
} se_sequel;

typedef struct se_result {
    se_status status;
    se_error reason; /* unless solved or valid */

    /* The legal moves, all replayed, and the same as words with a space after each. */
    se_move *moves;
    size_t length;
    char *words;
    size_t step; /* if illegal: the written move at fault, from 1 */

    se_census census; /* from se_explore() */

    /* From se_solve(); the strategy and its costs from se_explore() too. */
    const char *strategy; /* lives as long as the engine; NULL if nothing was tried */
    bool optimal;
    bool lacked_tables; /* se_tables_build() would give the proof a better chance */
    se_distance lower_bound;
    uint64_t nodes;
    double seconds;
    se_stage *stages;
    size_t stage_count;
    se_sequel sequel;
    size_t shortened_from; /* from se_shorten(): the length that it was given */
    void *reserved;        /* the library's own; NULL in a result that a program fills */
} se_result;

/* Frees what a result holds. Every result that was filled needs this. */
SE_EXPORT void se_result_clear(se_result *result);

/* Zero means the default for each member. */
typedef struct se_solve_options {
    se_text strategy; /* default: "auto", but "optimal" with a checkpoint or a network */
    double seconds;   /* default: 10 for "auto", otherwise no limit */
    size_t memory;    /* a limit for this puzzle, within the engine's */

    /* A file to resume from, if it exists, and to save the proof's progress in: now and then, and
     * at the end. One that is damaged or another puzzle's is an error, and is left as it is. */
    const char *checkpoint;
    double checkpoint_seconds; /* between saves; default: 60 */
    const void *reserved;      /* NULL or, since 1.1, an se_search_options */
} se_solve_options;

/* More options for se_solve() and se_continue(); other functions ignore them. Later releases add to
 * its end. Zero means the default for each member but `size`. */
typedef struct se_search_options {
    size_t size; /* sizeof(se_search_options) */

    /* Either of these asks for plain A* or IDA*, on one thread, whose result has se_result_stats().
     * The strategy is "astar" or "idastar"; with none, "auto" or "optimal", the engine picks one.
     */
    se_text heuristic; /* default: the first of se_plugin_heuristic() that applies */
    /* From 1 to SE_MOST_WEIGHT, and rounded down to three decimals. The search goes by
     * g + weight * h, and a solution has at most `weight` times the result's `lower_bound` moves.
     */
    double weight;

    /* For a census: it stops once it has counted the positions at this distance, with the status
     * unknown. Default: no limit. */
    se_distance most_depth;
} se_search_options;

enum { SE_MOST_WEIGHT = 1000000 };

/* Gives solved, unsolvable, unknown or error. `options` may be NULL. */
SE_EXPORT void se_solve(const se_game *game, const se_solve_options *options, se_result *result);

/* Gives valid or unsolvable, without search: by `law`, or by the group of fixed permutations. */
SE_EXPORT void se_check(const se_game *game, se_result *result);

/* Plays written moves from the start. Gives solved, incomplete, illegal or error. */
SE_EXPORT void se_replay(const se_game *game, const se_text *words, size_t count,
                         se_result *result);

/* The same for moves in one text, apart by spaces, commas or line breaks. Its lines after the first
 * start at column 1. It needs no memory for each word, so it suits a log of any length. */
SE_EXPORT void se_replay_text(const se_game *game, se_text text, se_result *result);

/* The words of such a text. The caller passes them to free(). NULL without memory. */
SE_EXPORT se_text *se_split_words(se_text text, size_t *count);

/* The puzzle that is left after the first `count` of a result's moves. The caller frees it. */
SE_EXPORT se_game *se_game_after(const se_game *game, const se_result *result, size_t count,
                                 se_error *error);

/* Plays written moves, and solves from where they stop. The result has all the moves, and its
 * `optimal` and `lower_bound` speak of the whole puzzle. It is illegal if a written move is, and
 * incomplete if they lead to a dead end. */
SE_EXPORT void se_continue(const se_game *game, const se_text *words, size_t count,
                           const se_solve_options *options, se_result *result);

/* Shortens a written solution by cutting its loops and solving stretches of it again. Moves that
 * are no solution get se_replay()'s result. The options' strategy is ignored. */
SE_EXPORT void se_shorten(const se_game *game, const se_text *words, size_t count,
                          const se_solve_options *options, se_result *result);

/* ---- Comparing searches. Since 1.1 ---- */

/* The heuristics that a plugin and the engine offer for its puzzles, from 0, and NULL after the
 * last. Read only their `name` and `help`. One may still refuse a particular puzzle. */
SE_EXPORT const se_heuristic *se_plugin_heuristic(const se_plugin *plugin, size_t index);

/* An iteration of IDA*, or what A* did until the f of the node that it chose first passed `bound`.
 */
typedef struct se_iteration_stats {
    double bound; /* on f = g + weight * h */
    uint64_t expanded;
    uint64_t generated;
    bool is_finished; /* neither a goal nor a limit cut it short */
} se_iteration_stats;

/* Only the library makes one, so later releases may add to its end. */
typedef struct se_search_stats {
    const char *heuristic; /* lives as long as the engine */
    double weight;
    se_distance estimate; /* h of the start, not weighted */
    uint64_t expanded;    /* nodes whose moves were listed */
    uint64_t generated;   /* their children, but for a node's own parent */
    size_t peak_memory;   /* in bytes, with the heuristic's tables */
    double setup_seconds; /* the part of the result's `seconds` that came before the search */
    se_iteration_stats *iterations;
    size_t iteration_count;
} se_search_stats;

/* They last as long as the result. NULL unless the options had a heuristic or a weight; NULL too if
 * a law settled the puzzle, or a limit came before the heuristic was ready. */
SE_EXPORT const se_search_stats *se_result_stats(const se_result *result);

/* ---- Exploring ---- */

/* Gives explored or unknown, and keeps up to `most_farthest` of the farthest positions. `limits`
 * may be NULL; its strategy is ignored, and there is no default time limit. */
SE_EXPORT void se_explore(const se_game *game, const se_solve_options *limits, size_t most_farthest,
                          se_result *result);

/* A puzzle that leads from one of the farthest positions back to the start or, if moves cannot be
 * undone, from the start to that position. The caller frees it. */
SE_EXPORT se_game *se_farthest_game(const se_game *game, const se_census *census, size_t index,
                                    se_error *error);

/* Which of that puzzle's two boards is the farthest position. */
SE_EXPORT const se_board *se_farthest_board(const se_game *farthest);

/* Whether such a puzzle takes as many moves as the census's greatest distance. It may take fewer
 * where the rules let other positions pass for the goal. */
SE_EXPORT bool se_farthest_length_holds(const se_game *farthest);

/* ---- Making puzzles ---- */

/* A game that starts at its goal, for a plugin that has named goals. `outline` gives the plugin,
 * the start's width and height, and any goal's name and rules; it needs no cells. */
SE_EXPORT se_game *se_solved_game(se_engine *engine, const se_draft *outline, se_error *error);

/* The methods of generating. */
typedef enum se_dealing {
    SE_BY_SHUFFLE, /* uniform over all solvable positions */
    SE_BY_CENSUS,  /* uniform over the unsolved positions of a census, or over those of a length */
    SE_BY_WALK,    /* the end of a long random walk; not uniform */
    SE_BY_CLIMB    /* walked until the solver proved the length; not uniform */
} se_dealing;

/* "shuffle", "census" and so on. */
SE_EXPORT const char *se_dealing_name(se_dealing method);

/* A generated puzzle, proved to be solvable. */
typedef struct se_deal {
    const se_game *game; /* lasts only during the call that gets it */
    uint64_t number;     /* from 0 */
    se_dealing method;   /* the same for a whole order */
    se_distance length;  /* the proved optimum, or SE_NEVER */
} se_deal;

/* What se_generate() is to make. */
typedef struct se_order {
    uint64_t seed;
    uint64_t count;

    /* With a length the puzzles all differ, and each optimum is from `shortest` to `longest`. */
    bool has_length;
    se_distance shortest;
    se_distance longest;

    double seconds; /* for each puzzle; default: 30 */

    /* Gets the puzzles in order, on the caller's thread. Returning false ends the work. */
    bool (*take)(void *context, const se_deal *deal);
    void *context;
    const void *reserved;
} se_order;

/* Makes puzzles with the model's pieces, rules and goal: the same ones on any machine, with any
 * number of threads. Gives valid, error if the order cannot be filled, or unknown at a limit, after
 * the puzzles that were made in time. */
SE_EXPORT void se_generate(const se_game *model, const se_order *order, se_result *result);

/* ---- Expectations ---- */

typedef struct se_expectation {
    bool given;
    se_status status;   /* solved or unsolvable */
    se_distance length; /* of the shortest solution; SE_NEVER if not given */
} se_expectation;

typedef enum se_judgement { SE_NOT_JUDGED, SE_MET, SE_REFUTED } se_judgement;

SE_EXPORT se_judgement se_judge(const se_expectation *expectation, const se_result *result);

/* ---- Grading a result's moves ---- */

typedef struct se_waste {
    size_t move;      /* from 0 */
    se_distance cost; /* the moves that it adds to the best solution; SE_NEVER if it leaves none */
} se_waste;

typedef struct se_grading {
    se_result best;   /* of a search from the start */
    se_waste *wastes; /* in the order of the moves */
    size_t waste_count;
    bool has_all_wastes; /* every move has been judged */
    bool is_complete;    /* no limit came first */
} se_grading;

/* Finds the optimum and, unless `played` is NULL, each of its moves that did not bring the goal one
 * move nearer. The time limit, by default 10 s, is for all of it; the strategy is ignored. */
SE_EXPORT void se_grade(const se_game *game, const se_result *played,
                        const se_solve_options *options, se_grading *grading);
SE_EXPORT void se_grading_clear(se_grading *grading);

/* ---- Watching a result's moves ---- */

/* Sees each position from the start on. `word` is the move about to be made, and `marks` holds a
 * character to draw under each cell, or a space. Both are NULL at the last position. */
typedef void se_watcher(void *context, const se_board *board, const char *word, const char *marks);

/* Returns false without memory. */
SE_EXPORT bool se_watch(const se_game *game, const se_result *result, se_watcher *watcher,
                        void *context);

/* ---- The table cache ---- */

typedef struct se_table_file {
    char name[2 * SE_TABLE_NAME_SIZE]; /* the plugin's name, '-', the table's */
    uint64_t bytes;
} se_table_file;

/* NULL if the environment names none; tables then last only as long as the engine. */
SE_EXPORT const char *se_tables_folder(const se_engine *engine);

/* Lists the cached tables by name. The caller passes `*files` to free(). */
SE_EXPORT bool se_tables_list(const se_engine *engine, se_table_file **files, size_t *count,
                              se_error *error);

/* Reads a cached table and checks its checksum. */
SE_EXPORT bool se_tables_verify(const se_engine *engine, const char *name, se_error *error);

SE_EXPORT bool se_tables_delete(const se_engine *engine, const char *name, se_error *error);

/* Removes what builders left when they were killed. A table that is being built is left alone. */
SE_EXPORT void se_tables_sweep(const se_engine *engine);

/* Builds and caches every table that a search of this game could use, as far as memory and disk
 * allow. Only the game's size, goal and rules matter. */
SE_EXPORT bool se_tables_build(const se_game *game, se_error *error);

/* The same within the time and memory of `limits`, which may be NULL. Gives valid or error, or
 * unknown if the time limit or an interrupt came first; finished tables are kept. Since 1.1. */
SE_EXPORT se_status se_tables_build_within(const se_game *game, const se_solve_options *limits,
                                           se_error *error);

#ifdef __cplusplus
}
#endif

#endif
