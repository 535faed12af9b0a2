/* The interface between slidengine and a puzzle plugin, and the one header that a plugin includes.
 *
 * A plugin is a shared module NAME.so that links against nothing of the engine's, and exports one
 * function, slidengine_plugin(), which returns its table.
 *
 * Threads: several puzzles may be set up at once, and once `prepare` has returned, any member may
 * be called for a puzzle from several threads at once. So a plugin keeps no mutable globals, and
 * treats a prepared puzzle and its `data` as read-only. No member may exit, print to standard
 * output or let an exception out.
 *
 * Ownership: the table, and all that it points to, must last as long as the module. Whatever a
 * member is given stays the engine's and is valid only during the call, except that a puzzle's
 * boards, labels and rules last until `release`. A position or key to be written arrives
 * uninitialised, so set every byte of it, padding too.
 *
 * Boards: the engine makes new puzzles from old ones by drawing a position as the start, with the
 * same goal and rules. So a board must show all that bears on the moves, and no position that moves
 * can reach may be refused: an unsolvable one is for `law`.
 *
 * Growth: se_plugin, se_shortcuts, se_host and se_partial_goal state their size, and later releases
 * add to their ends. No other structure changes, though `reserved`, which must be NULL, may get a
 * use. Enumerations may gain values. */
#ifndef SLIDENGINE_PLUGIN_H
#define SLIDENGINE_PLUGIN_H

#include <slidengine/helpers.h>
#include <slidengine/measures.h>
#include <slidengine/motions.h>
#include <slidengine/partial.h>
#include <slidengine/puzzle.h>
#include <slidengine/shortcuts.h>
#include <slidengine/solver.h>
#include <slidengine/sorter.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SE_PLUGIN_VERSION 1

typedef struct se_plugin {
    uint32_t version; /* SE_PLUGIN_VERSION */
    uint32_t size;    /* sizeof(se_plugin) */
    const char *name; /* the module's file name without ".so": lower case, digits, '-' and '_' */

    /* Adds every legal move once, always in the same order. */
    void (*list_moves)(const se_puzzle *puzzle, const void *position, se_move_list *list);

    /* Makes a legal move in place. */
    void (*move)(const se_puzzle *puzzle, void *position, se_move move);

    /* All the rest is optional: a member left zero gets the default that its comment gives. */

    /* -- For `slidengine plugins` -- */

    const char *summary;  /* of the moves, in a few words */
    const char *notation; /* how a move is written, in a line or two */

    /* Puzzle files without their `puzzle` key, ending with NULL. The first is shown to users, and
     * all are tried by `plugins check`, so keep them small and let them differ in their rules. */
    const char *const *examples;

    /* -- Setting up a puzzle, in the order of the calls. False refuses it, and `why` says why -- */

    uint32_t traits;      /* SE_REVERSIBLE and so on */
    const se_rule *rules; /* ends with a rule that has no name */

    /* Labels that every puzzle has, whether or not its boards show them, ending with NULL. They are
     * numbered from SE_FIRST_LABEL in this order. Boards may show others too. */
    const char *const *labels;

    /* Refuses a start that is no puzzle of this kind. The goal is not there yet. No other member
     * ever sees a start that it refused. Default: any board will do. */
    bool (*validate)(const se_puzzle *puzzle, se_message *why);

    /* Named goals, the default first, ending with NULL. `make_goal` draws number `goal` on a board
     * of the start's size. With none, every puzzle must give a goal board. */
    const char *const *goals;
    bool (*make_goal)(const se_puzzle *puzzle, unsigned goal, se_label *cells, se_message *why);

    /* Refuses a goal that does not fit the start. Without `encode` or `is_goal` it must be of the
     * start's size. Default: a board of that size, with the same pieces unless SE_CHANGES_PIECES;
     * and, without `is_goal`, one that `validate` takes. */
    bool (*validate_goal)(const se_puzzle *puzzle, se_message *why);

    /* Sets the puzzle's `data`, `traits`, `position_size` and `key_size`, as needed. `release`
     * frees `data` at the end, and is called even if `prepare` fails. */
    bool (*prepare)(se_puzzle *puzzle, se_message *why);
    void (*release)(se_puzzle *puzzle);

    /* -- Moves and goals -- */

    /* Checks any move that `read_move` can give, and says why not. Default: it must be among
     * `list_moves`. */
    bool (*check_move)(const se_puzzle *puzzle, const void *position, se_move move,
                       se_message *why);

    /* Default: the position equals the goal board. */
    bool (*is_goal)(const se_puzzle *puzzle, const void *position);

    /* With `is_goal`: writes goal number `index`, from 0, or returns false after the last. Goals
     * that pack alike need be given only once. With none, nothing searches from the goal's end, and
     * `list_unmoves` is not called. */
    bool (*list_goal)(const se_puzzle *puzzle, size_t index, void *position);

    /* As `list_moves` and `move`, but to the positions that are one move before this one. They
     * allow bidirectional BFS. Not needed with SE_REVERSIBLE. */
    void (*list_unmoves)(const se_puzzle *puzzle, const void *position, se_move_list *list);
    void (*unmove)(const se_puzzle *puzzle, void *position, se_move move);

    /* -- Notation. Both or neither; by default a move is made with se_step() and written as its
     * cells, `r1c2>r1c3`, or with se_press() -- */

    /* Reads one written move from the front of `text`, a word with no spaces, and adds the moves
     * that it stands for. Returns the bytes read, or 0 and the reason. */
    size_t (*read_move)(const se_puzzle *puzzle, const void *position, const char *text,
                        se_move_list *list, se_message *why);

    /* Writes a legal move, not yet made, as one word with no space or comma. */
    void (*write_move)(const se_puzzle *puzzle, const void *position, se_move move,
                       char word[SE_WORD_SIZE]);

    /* Sets characters to draw under the cells that a move will take. `marks` has a space for each
     * cell of the frame. Default: as `list_motions` has it. */
    void (*mark_move)(const se_puzzle *puzzle, const void *position, se_move move, se_frame frame,
                      char *marks);

    /* -- Solving -- */

    /* The solvability test: decides the start without search, where that can be proved.
     * SE_UNSOLVABLE needs a reason that a person can follow, and the other verdicts have none.
     * Default: SE_UNDECIDED. */
    se_verdict (*law)(const se_puzzle *puzzle, se_message *why);

    /* Admissible heuristics: never more than the moves from `position` to the goal, and from the
     * start to `position`. SE_NEVER if there is no path. Default: 0. */
    se_distance (*bound)(const se_puzzle *puzzle, const void *position);
    se_distance (*bound_from_start)(const se_puzzle *puzzle, const void *position);

    /* A solution at once, however large the puzzle: the strategy `fast`, and, without
     * `approximate`, the first answer of `auto`. Default, and if it declines: the engine's
     * searches. */
    se_solver *solve;

    const se_strategy *strategies; /* more of them; ends with a strategy that has no name */

    /* -- Positions. Each pair is set together or not at all -- */

    /* Between a board and a position, for a plugin with positions of its own. Equal boards must
     * give equal bytes, and `move` must keep that so. `decode` fills every cell of the frame, which
     * is the start's unless there is an `extent`. */
    void (*encode)(const se_puzzle *puzzle, const se_board *board, void *position);
    void (*decode)(const se_puzzle *puzzle, const void *position, se_frame frame, se_label *cells);

    /* Where pieces can leave the drawing: a frame that holds the position. It needs `pack`. */
    se_frame (*extent)(const se_puzzle *puzzle, const void *position);

    /* Between a position and the `key_size` bytes, not aligned, that a search stores for it.
     * Positions that play alike, as when like pieces have changed places, may share a key; `unpack`
     * then gives any of them. Default: the board's cells, each in as few bits as it needs. */
    void (*pack)(const se_puzzle *puzzle, const void *position, void *key);
    void (*unpack)(const se_puzzle *puzzle, const void *key, void *position);

    /* -- Making and showing puzzles -- */

    /* The labels that share a board of which only the size is given, ending with NULL. Default:
     * tiles numbered from 1, with the last cell empty if a full board is refused. */
    const char *const *kinds;

    /* No solvable position needs more moves than this. Default: SE_NEVER. */
    se_distance (*radius)(const se_puzzle *puzzle);

    /* Sets what differs from a zeroed look, which is tiles on a square grid. */
    void (*describe)(const se_puzzle *puzzle, se_look *look);

    /* -- Speed -- */

    const se_shortcuts *shortcuts;

    /* -- The floor -- */

    /* The mark on the floor of a cell of the start, such as a gate, or SE_EMPTY. A board shows a
     * mark only where no piece stands. So when the engine draws a new start in which a piece hides
     * one, it draws the mark in the goal, and the plugin must read it there too. Default: the
     * look's `gate`, wherever the start or the goal shows it. */
    se_label (*floor_mark)(const se_puzzle *puzzle, uint32_t cell);

    /* -- Doubts -- */

    /* Sentences for `result.assumed`: how the answer rests on something that the user may not have
     * meant, and what settles it. `end` is the goal position in which a solution ends, or NULL if
     * the puzzle is unsolvable. Writes doubt number `index`, from 0, and returns true; or returns
     * false after the last. The engine asks for up to SE_MOST_DOUBTS. It leaves out one that points
     * at a rule which the user has stated, or at a label of which it has a doubt of its own. */
    bool (*doubt)(const se_puzzle *puzzle, const void *end, size_t index, se_message *why);

    /* -- Growth -- */

    /* How many of the last `rules` were added after the plugin's first release. A written file
     * states every other rule, but one of these only if the puzzle stated it or it is not at its
     * default, which must therefore never change. So an old file is rewritten as it was. */
    size_t later_rules;

    /* -- Pictures and play. Cells are those of the frame: the start's, unless there is an `extent`
     * -- */

    /* Sets what differs from the look that it is given, in which the `gate` and the labels of
     * `floor_mark` are floor, and any other is a piece. SE_EMPTY and SE_WALL may only be given a
     * colour. Without `floor_mark`, a cell has the mark that the start or else the goal shows. */
    void (*describe_label)(const se_puzzle *puzzle, se_label label, se_label_look *look);

    /* Adds what a legal move, not yet made, does to the pieces. That must turn the one board into
     * the next, marks on the floor aside. Default, and if it adds none: the engine's guess. */
    void (*list_motions)(const se_puzzle *puzzle, const void *position, se_move move,
                         se_frame frame, se_motion_list *list);

    /* Sets the key, the click or both that make a legal move; it is given neither. No two moves of
     * a position may share one. Default: see se_play_bind() in <slidengine/view.h>. */
    void (*bind_move)(const se_puzzle *puzzle, const void *position, se_move move, se_frame frame,
                      se_binding *binding);

    /* -- Comparing searches -- */

    /* Ends with a heuristic that has no name. The first that applies is the one that `--weight`
     * takes by default, unless a guide does. The engine adds "bound", "none" and, unless it is
     * here, "pdb". */
    const se_heuristic *heuristics;

    /* -- Partial goals -- */

    /* Improves on what the engine derives for a goal with wildcards; see partial.h. It is called
     * after `validate`, on a copy of the puzzle whose `data` it may set. It may also clear
     * SE_CHANGES_PIECES there, if the rules keep the pieces. False refuses the goal. Without it, a
     * plugin that has `is_goal` gets no law, bound or solver for such a goal. */
    bool (*refine_partial)(se_puzzle *puzzle, se_partial_goal *goal, se_message *why);

    /* -- Labels that the rules name -- */

    /* Adds labels that a puzzle with these rules has, whether or not its boards show them. They are
     * numbered after `labels`, and repeats are passed over. It is called before `validate`, and
     * perhaps twice. */
    void (*list_labels)(const se_rule_value *rules, se_label_list *list);

    /* -- Levels -- */

    /* What sets a label's piece apart from others of its shape. Pieces of one shape and role stand
     * in for each other, and SE_EMPTY is the role of those that the goal does not tell apart: new
     * layouts vary these. Default: the label itself if the goal shows it, or else SE_EMPTY. */
    se_label (*role)(const se_puzzle *puzzle, se_label label);
} se_plugin;

enum { SE_MOST_DOUBTS = 8 };

/* The one symbol that a plugin exports. It may be called more than once. */
SE_EXPORT const se_plugin *slidengine_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
