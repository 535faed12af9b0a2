/* A checked puzzle, and the defaults behind its plugin's optional members. */
#ifndef SE_CORE_GAME_GAME_H
#define SE_CORE_GAME_GAME_H

#include "core/base/arena.h"
#include "core/engine/engine.h"

#include <string.h>

typedef struct se_rules {
    se_rule_value values[SE_MOST_RULES];
    se_place places[SE_MOST_RULES]; /* line 0 for a rule that the draft leaves out */
    uint32_t label_end;             /* after the last label that the plugin declares */
} se_rules;

struct se_game {
    se_engine *engine;
    const se_plugin *plugin;
    se_puzzle puzzle;
    se_rules rules;
    se_shortcut_sizes sizes;
    const void *start; /* positions */
    const void *goal;  /* NULL if the plugin has its own goal test */
    bool has_listed_goals;
    bool prepared;
    size_t held_bytes; /* see se_game_hold() */
    se_arena arena;

    /* With a partial goal, `plugin` is a table of the engine's (see partial.h). Its `list_goal`
     * gives every position that meets the goal, if `has_listed_goals`. */
    se_label wildcard;
    struct se_partial *partial;
    const se_game *wrapped; /* the plugin's own game, which has some whole goal */
    const se_game *searched;
    const se_game *written;
};

/* The game in which to seek one solution, with the same moves. For a partial goal it may take the
 * pieces that the goal leaves out as alike, so it has fewer positions. */
static inline const se_game *se_searched_game(const se_game *game) {
    return game->searched != NULL ? game->searched : game;
}

/* The reverse: the game in which to replay and describe what was found. */
static inline const se_game *se_written_game(const se_game *game) {
    return game->written != NULL ? game->written : game;
}

/* The game whose table and `data` are the module's. */
static inline const se_game *se_unwrapped_game(const se_game *game) {
    return game->wrapped != NULL ? game->wrapped : game;
}

/* The puzzle must be a game's own. */
static inline const se_game *se_game_of(const se_puzzle *puzzle) {
    return (const se_game *)((const char *)puzzle - offsetof(se_game, puzzle));
}

se_plugin_host se_make_host(const se_game *game, se_budget *budget, se_solution *solution);

typedef enum se_direction { SE_FORWARD, SE_BACKWARD } se_direction;

static inline bool se_is_goal(const se_game *game, const void *position) {
    return game->goal == NULL ? game->plugin->is_goal(&game->puzzle, position)
                              : memcmp(position, game->goal, game->puzzle.position_size) == 0;
}

/* The plugin's admissible heuristic: the moves to the goal or, backward, from the start. */
static inline se_distance se_bound(const se_game *game, se_direction direction,
                                   const void *position) {
    const se_plugin *plugin = game->plugin;
    se_distance (*bound)(const se_puzzle *, const void *) =
        direction == SE_FORWARD ? plugin->bound : plugin->bound_from_start;
    return bound == NULL ? 0 : bound(&game->puzzle, position);
}

static inline bool se_shuffles(const se_game *game) {
    return game->puzzle.traits & (SE_SHUFFLES | SE_BLIND_TO_LABELS);
}

static inline bool se_is_press(const se_game *game, se_move move) {
    return game->puzzle.traits & SE_CHANGES_PIECES && move == se_press(se_step_to(move));
}

static inline bool se_can_search_backward(const se_game *game) {
    return game->has_listed_goals && (game->plugin->unmove || game->puzzle.traits & SE_REVERSIBLE);
}

/* These make a game with another's start and rules, without reading them again. It borrows from
 * `game`, and can only be freed unless it has taken a goal, which its plugin may refuse. */
se_game *se_game_without_goal(const se_game *game);
bool se_game_take_goal(se_game *game, se_board goal);

/* Counts bytes against the engine's memory while the game lasts, if they fit. */
void se_game_hold(se_game *game, size_t bytes);

/* Sets an error that names the plugin, its fault and the way to find it. Returns false. */
bool se_blame_plugin(const se_game *game, se_error *error, const char *format, ...) SE_PRINTF(3, 4);

/* Whether two games' boards have the same size, and the same text in each cell. */
bool se_is_same_board(const se_game *one, const se_board *a, const se_game *other,
                      const se_board *b);

/* If not, se_floor_mark() gives SE_EMPTY for every cell. */
bool se_may_have_floor_marks(const se_game *game);

/* As se_plugin's `floor_mark`. */
se_label se_floor_mark(const se_game *game, uint32_t cell);

/* As se_plugin's `role`. The hero always has its own. */
se_label se_role(const se_game *game, se_label label);

bool se_board_shows(const se_board *board, se_label label);

/* As se_plugin's `list_goal`. */
bool se_list_goal(const se_game *game, size_t index, void *position);

static inline size_t se_frame_cells(se_frame frame) {
    return (size_t)frame.width * frame.height;
}

static inline se_frame se_board_frame(const se_board *board) {
    return (se_frame){0, 0, board->width, board->height};
}

static inline se_frame se_start_frame(const se_game *game) {
    return se_board_frame(&game->puzzle.start);
}

/* The size of a position in an array of them. */
static inline size_t se_position_stride(const se_game *game) {
    return game->puzzle.position_size + -game->puzzle.position_size % _Alignof(max_align_t);
}

/* The least frame that holds both. */
se_frame se_frame_union(se_frame frame, se_frame other);

/* Widens a frame until it holds a position. */
se_frame se_frame_around(const se_game *game, se_frame frame, const void *position);

bool se_enlarge_move_list(se_budget *budget, se_move_list *list);

/* Replaces what `list` holds, or returns false without memory. On a large board a list can be
 * megabytes, so it grows within the budget, for se_release(); with none, on the heap. */
static inline bool se_list_moves(se_budget *budget, const se_game *game, se_direction direction,
                                 const void *position, se_move_list *list) {
    const se_plugin *plugin = game->plugin;
    const bool unmoving = direction == SE_BACKWARD && plugin->list_unmoves != NULL;
    do {
        list->count = 0;
        (unmoving ? plugin->list_unmoves : plugin->list_moves)(&game->puzzle, position, list);
        if (list->count <= list->capacity) {
            return true;
        }
    } while (se_enlarge_move_list(budget, list));
    return false;
}

typedef enum se_legality { SE_LEGAL, SE_ILLEGAL, SE_NO_MEMORY } se_legality;

/* Judges any move at all. `scratch` is a list on the heap. */
se_legality se_judge_move(const se_game *game, const void *position, se_move move,
                          se_move_list *scratch, se_message *why);

static inline void se_make_move(const se_game *game, se_direction direction, void *position,
                                se_move move) {
    const se_plugin *plugin = game->plugin;
    const bool unmoving = direction == SE_BACKWARD && plugin->unmove != NULL;
    (unmoving ? plugin->unmove : plugin->move)(&game->puzzle, position, move);
}

void se_make_moves(const se_game *game, void *position, const se_move *moves, size_t count);

/* Sets `position` to where the moves lead from the start, and returns it. */
void *se_position_after(const se_game *game, const se_move *moves, size_t count, void *position);

/* A position's cells: the position itself, or `room` with the cells decoded into it. */
static inline const se_label *se_cells_of(const se_game *game, const void *position, se_frame frame,
                                          se_label *room) {
    if (game->plugin->decode == NULL) {
        return position;
    }
    game->plugin->decode(&game->puzzle, position, frame, room);
    return room;
}

/* The same in the arena; NULL without memory. */
static inline se_label *se_copy_cells(const se_game *game, const void *position, se_frame frame,
                                      se_arena *arena) {
    const size_t bytes = se_frame_cells(frame) * sizeof(se_label);
    se_label *cells = se_arena_take(arena, 1, bytes);
    return cells != NULL ? memmove(cells, se_cells_of(game, position, frame, cells), bytes) : NULL;
}

/* Gives every declared rule a value. Texts are copied to the arena. */
bool se_read_rules(const se_plugin *plugin, const se_draft *draft, se_arena *arena, se_rules *rules,
                   se_error *error);

/* Whether the draft gives the rule a value of its own. */
bool se_states_rule(const se_draft *draft, const se_rule *rule);

bool se_is_default(const se_rule *rule, se_rule_value value);

enum { SE_NUMBER_TEXT = 12 };

/* A value as a draft would give it. The text may be in `number`. */
const char *se_rule_text(const se_rule *rule, se_rule_value value, char number[SE_NUMBER_TEXT]);

/* As se_plugin's `read_move`. */
size_t se_read_move(const se_game *game, const void *position, const char *text, se_move_list *list,
                    se_message *why);

/* As se_plugin's `write_move`. */
void se_write_move(const se_game *game, const void *position, se_move move,
                   char word[SE_WORD_SIZE]);

/* The game as plain text, which the caller frees. NULL without memory. */
char *se_describe(const se_game *game);

/* The game of a description. A rule that it leaves out has its default. Returns NULL and the error
 * if the text is no puzzle to this engine. */
se_game *se_described_game(se_engine *engine, const char *text, size_t length, se_error *error);

/* As se_replay(), for moves that are not text. Past `deadline` it gives up, with unknown. */
void se_replay_moves(const se_game *game, const se_move *moves, size_t count, double deadline,
                     se_result *result);

/* As the text of a setting's value, this very string leaves the rule at its default. */
extern const char se_default_rule[];

#endif
