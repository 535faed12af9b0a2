/* The goal test of a partial goal, and the members of its table that do not depend on the goal. */
#include "core/game/partial_parts.h"

enum { STACK_CELLS = 2048 };

static const se_plugin *own(const se_puzzle *puzzle) {
    return se_partial_of(puzzle)->wrapped->plugin;
}

static const se_puzzle *inner(const se_puzzle *puzzle) {
    return &se_partial_of(puzzle)->wrapped->puzzle;
}

/* ---- The goal ---- */

static bool matches(const se_label *goal, se_label wildcard, const se_label *cells, size_t count) {
    size_t cell = 0;
    while (cell < count && (goal[cell] == wildcard || goal[cell] == cells[cell])) {
        cell++;
    }
    return cell == count;
}

static bool is_bare(const se_label *cells, size_t count) {
    return count == 0 ||
           (*cells == SE_EMPTY && se_same_labels(cells, cells + 1, (uint32_t)count - 1));
}

/* The frame holds the goal's. */
static bool matches_in_frame(const se_completions *goal, se_frame frame, const se_label *cells) {
    const se_board *board = &goal->goal;
    size_t done = 0;
    for (uint32_t row = 0; row < board->height; row++) {
        const size_t first = (size_t)((int32_t)row - frame.top) * frame.width + (size_t)-frame.left;
        if (!matches(board->cells + (size_t)row * board->width, goal->wildcard, cells + first,
                     board->width) ||
            !is_bare(cells + done, first - done)) {
            return false;
        }
        done = first + board->width;
    }
    return is_bare(cells + done, se_frame_cells(frame) - done);
}

static bool is_plain_goal(const se_puzzle *puzzle, const void *position) {
    const se_completions *goal = &se_partial_of(puzzle)->completions;
    return matches(goal->goal.cells, goal->wildcard, position, se_cell_count(&goal->goal));
}

static bool is_drawn_goal(const se_puzzle *puzzle, const void *position) {
    const se_partial *self = se_partial_of(puzzle);
    const se_frame frame = se_frame_around(self->wrapped, se_board_frame(&puzzle->goal), position);
    const size_t count = se_frame_cells(frame);
    se_label on_stack[STACK_CELLS];
    se_label *room = count <= STACK_CELLS ? on_stack : malloc(count * sizeof *room);
    const bool is_goal =
        room != NULL && matches_in_frame(&self->completions, frame,
                                         se_cells_of(self->wrapped, position, frame, room));
    if (room != on_stack) {
        free(room);
    }
    return is_goal;
}

static bool is_refined_goal(const se_puzzle *puzzle, const void *position) {
    const se_partial *self = se_partial_of(puzzle);
    return self->refinement.is_goal(&self->refined, position);
}

static bool list_goal(const se_puzzle *puzzle, size_t index, void *position) {
    const se_partial *self = se_partial_of(puzzle);
    if (self->listed == NULL) {
        const bool is_written = self->searched != NULL;
        return is_written ? self->names == NULL && se_list_goal(self->searched, index, position)
                          : own(puzzle)->is_goal == NULL && index < self->kept_count &&
                                se_list_goal(self->kept[index], 0, position);
    }
    const se_plugin *plugin = own(puzzle);
    const se_board *goal = &puzzle->goal;
    se_label cells[STACK_CELLS];
    if (index >= self->listed->count || (plugin->encode && se_cell_count(goal) > STACK_CELLS)) {
        return false;
    }
    se_draw_completion(self->listed, (uint32_t)index, plugin->encode != NULL ? cells : position);
    if (plugin->encode != NULL) {
        plugin->encode(inner(puzzle), &(se_board){goal->width, goal->height, cells}, position);
    }
    return true;
}

/* A plugin's keys may take positions as alike that only its whole goal does. */
static void copy_position(const se_puzzle *puzzle, const void *from, void *to) {
    memcpy(to, from, puzzle->position_size);
}

/* ---- What is passed on ---- */

static void list_moves(const se_puzzle *puzzle, const void *position, se_move_list *list) {
    own(puzzle)->list_moves(inner(puzzle), position, list);
}

static void move(const se_puzzle *puzzle, void *position, se_move made) {
    own(puzzle)->move(inner(puzzle), position, made);
}

static void list_unmoves(const se_puzzle *puzzle, const void *position, se_move_list *list) {
    own(puzzle)->list_unmoves(inner(puzzle), position, list);
}

static void unmove(const se_puzzle *puzzle, void *position, se_move made) {
    own(puzzle)->unmove(inner(puzzle), position, made);
}

static bool check_move(const se_puzzle *puzzle, const void *position, se_move made,
                       se_message *why) {
    return own(puzzle)->check_move(inner(puzzle), position, made, why);
}

static bool make_goal(const se_puzzle *puzzle, unsigned goal, se_label *cells, se_message *why) {
    return own(puzzle)->make_goal(inner(puzzle), goal, cells, why);
}

static size_t read_move(const se_puzzle *puzzle, const void *position, const char *text,
                        se_move_list *list, se_message *why) {
    return own(puzzle)->read_move(inner(puzzle), position, text, list, why);
}

static void write_move(const se_puzzle *puzzle, const void *position, se_move made,
                       char word[SE_WORD_SIZE]) {
    own(puzzle)->write_move(inner(puzzle), position, made, word);
}

static void mark_move(const se_puzzle *puzzle, const void *position, se_move made, se_frame frame,
                      char *marks) {
    own(puzzle)->mark_move(inner(puzzle), position, made, frame, marks);
}

static se_distance bound_from_start(const se_puzzle *puzzle, const void *position) {
    return own(puzzle)->bound_from_start(inner(puzzle), position);
}

static void encode(const se_puzzle *puzzle, const se_board *board, void *position) {
    own(puzzle)->encode(inner(puzzle), board, position);
}

static void decode(const se_puzzle *puzzle, const void *position, se_frame frame, se_label *cells) {
    own(puzzle)->decode(inner(puzzle), position, frame, cells);
}

static se_frame extent(const se_puzzle *puzzle, const void *position) {
    return own(puzzle)->extent(inner(puzzle), position);
}

static void pack(const se_puzzle *puzzle, const void *position, void *key) {
    own(puzzle)->pack(inner(puzzle), position, key);
}

static void unpack(const se_puzzle *puzzle, const void *key, void *position) {
    own(puzzle)->unpack(inner(puzzle), key, position);
}

static void describe(const se_puzzle *puzzle, se_look *look) {
    own(puzzle)->describe(inner(puzzle), look);
}

static se_label floor_mark(const se_puzzle *puzzle, uint32_t cell) {
    return own(puzzle)->floor_mark(inner(puzzle), cell);
}

static void describe_label(const se_puzzle *puzzle, se_label label, se_label_look *look) {
    if (label < inner(puzzle)->label_count) {
        own(puzzle)->describe_label(inner(puzzle), label, look);
    }
}

static void list_motions(const se_puzzle *puzzle, const void *position, se_move made,
                         se_frame frame, se_motion_list *list) {
    own(puzzle)->list_motions(inner(puzzle), position, made, frame, list);
}

static void bind_move(const se_puzzle *puzzle, const void *position, se_move made, se_frame frame,
                      se_binding *binding) {
    own(puzzle)->bind_move(inner(puzzle), position, made, frame, binding);
}

static void make_moves(const se_puzzle *puzzle, void *position, const se_move *moves,
                       size_t count) {
    own(puzzle)->shortcuts->make_moves(inner(puzzle), position, moves, count);
}

static bool symmetry(const se_puzzle *puzzle, size_t index, uint32_t *images) {
    return own(puzzle)->shortcuts->symmetry(inner(puzzle), index, images);
}

#define PASS_ON(from, member) .member = (from)->member != NULL ? (member) : NULL

/* Each `?:` of the macro counts as a branch. */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity) */
void se_wrap_plugin(se_partial *self) {
    const se_plugin *plugin = self->wrapped->plugin;
    self->tables.shortcuts = (se_shortcuts){.size = sizeof(se_shortcuts),
                                            PASS_ON(plugin->shortcuts, make_moves),
                                            PASS_ON(plugin->shortcuts, symmetry)};
    self->tables.plugin = (se_plugin){.version = SE_PLUGIN_VERSION,
                                      .size = sizeof(se_plugin),
                                      .name = plugin->name,
                                      .summary = plugin->summary,
                                      .notation = plugin->notation,
                                      .examples = plugin->examples,
                                      .traits = plugin->traits,
                                      .rules = plugin->rules,
                                      .later_rules = plugin->later_rules,
                                      .labels = plugin->labels,
                                      .kinds = plugin->kinds,
                                      .goals = plugin->goals,
                                      .heuristics = self->refinement.heuristics,
                                      .shortcuts = &self->tables.shortcuts,
                                      .list_moves = list_moves,
                                      .move = move,
                                      .is_goal = plugin->decode ? is_drawn_goal : is_plain_goal,
                                      .list_goal = list_goal,
                                      PASS_ON(plugin, make_goal),
                                      PASS_ON(plugin, check_move),
                                      PASS_ON(plugin, list_unmoves),
                                      PASS_ON(plugin, unmove),
                                      PASS_ON(plugin, read_move),
                                      PASS_ON(plugin, write_move),
                                      PASS_ON(plugin, mark_move),
                                      PASS_ON(plugin, bound_from_start),
                                      PASS_ON(plugin, encode),
                                      PASS_ON(plugin, decode),
                                      PASS_ON(plugin, extent),
                                      PASS_ON(plugin, pack),
                                      PASS_ON(plugin, unpack),
                                      PASS_ON(plugin, describe),
                                      PASS_ON(plugin, floor_mark),
                                      PASS_ON(plugin, describe_label),
                                      PASS_ON(plugin, list_motions),
                                      PASS_ON(plugin, bind_move)};
    if (self->refinement.is_goal != NULL) {
        self->tables.plugin.is_goal = is_refined_goal;
    }
    if (plugin->pack != NULL && !self->refinement.keeps_keys) {
        self->tables.plugin.pack = self->tables.plugin.unpack = copy_position;
    }
}
