/* The plugin's `role` and `mapper`, on which new layouts rest. */
#include "core/audit/graph_checks.h"
#include "core/game/restate.h"
#include "core/space/distance_map.h"

#include <slidengine/view.h>

enum { MOST_MAPPED = 4096, MAP_BYTES = 4 << 20, MOST_SWAPPED_LABELS = 32 };

/* ---- Roles ---- */

/* Exchanges two labels on a board, and tells whether their cells have one shape. */
static bool swap_pieces(const se_board *board, se_label one, se_label other, se_label *swapped) {
    const se_frame frame = se_board_frame(board);
    se_spot firsts[2] = {{-1, -1}, {-1, -1}};
    for (uint32_t cell = se_cell_count(board); cell-- > 0;) {
        const se_label label = board->cells[cell];
        swapped[cell] = label == one ? other : label;
        swapped[cell] = label == other ? one : swapped[cell];
        if (label == one || label == other) {
            firsts[label == other] = se_spot_of(frame, cell);
        }
    }
    bool are_alike = firsts[0].x >= 0 && firsts[1].x >= 0;
    for (uint32_t cell = 0; are_alike && cell < se_cell_count(board); cell++) {
        const bool is_other = board->cells[cell] == other;
        const se_spot shift = {firsts[!is_other].x - firsts[is_other].x,
                               firsts[!is_other].y - firsts[is_other].y};
        const se_spot twin = se_spot_plus(se_spot_of(frame, cell), shift);
        are_alike =
            swapped[cell] == board->cells[cell] ||
            (se_frame_holds(frame, twin) && board->cells[se_cell_at(frame, twin)] == swapped[cell]);
    }
    return are_alike;
}

static bool check_swaps(se_probe *probe, const se_board *goal, se_label *swapped) {
    const se_puzzle *puzzle = probe->puzzle;
    const se_look look = se_game_look(probe->game);
    const se_label end = (se_label)se_smaller(puzzle->label_count, MOST_SWAPPED_LABELS);
    for (se_label one = SE_FIRST_LABEL; one < end; one++) {
        for (se_label other = SE_FIRST_LABEL; other < one; other++) {
            se_probe_call(probe, "role");
            if (!se_is_piece(&look, one) || !se_is_piece(&look, other) ||
                probe->plugin->role(puzzle, one) != probe->plugin->role(puzzle, other) ||
                !swap_pieces(goal, one, other, swapped)) {
                continue;
            }
            const void *position = swapped;
            if (probe->plugin->encode != NULL) {
                probe->plugin->encode(puzzle, &(se_board){goal->width, goal->height, swapped},
                                      probe->near);
                position = probe->near;
            }
            if (!se_is_goal(probe->game, position)) {
                return se_auditor_fault(probe->auditor,
                                        "'%.60s' and '%.60s' have one role, but this is no goal "
                                        "once they have changed places",
                                        puzzle->labels[other], puzzle->labels[one]);
            }
        }
    }
    return true;
}

static bool check_roles(const se_state_graph *graph, se_label *room) {
    se_probe *probe = graph->probe;
    const se_puzzle *puzzle = probe->puzzle;
    se_probe_call(probe, "role");
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        if (probe->plugin->role(puzzle, (se_label)label) >= puzzle->label_count) {
            return se_auditor_fault(probe->auditor, "role gives a label that does not exist");
        }
    }
    se_index node = 0;
    while (node < se_graph_count(graph) && !graph->nodes[node].is_goal) {
        node++;
    }
    se_board goal;
    return node == se_graph_count(graph) ||
           (se_graph_visit(graph, node) && se_probe_draw(probe, probe->here, &goal) &&
            check_swaps(probe, &goal, room));
}

/* ---- Maps ---- */

static bool pass_landmark(se_layout_map *map, uint64_t hash) {
    (void)map;
    return hash % SE_LANDMARK_SPACING == 0;
}

/* The index of a layout in the engine's map of a game, or SE_NO_INDEX. */
static se_index find_layout(const se_probe *probe, se_distance_map *truth, const se_label *layout) {
    se_expander *expander = &truth->expander;
    const se_board board = probe->puzzle->start;
    const se_game *game = expander->packer.game;
    se_label *cells = calloc(se_cell_count(&board) + 1, sizeof *cells);
    if (cells == NULL) {
        return SE_NO_INDEX;
    }
    for (uint32_t cell = 0; cell < se_cell_count(&board); cell++) {
        while (cells[cell] + 1U < game->puzzle.label_count &&
               strcmp(game->puzzle.labels[cells[cell]], probe->puzzle->labels[layout[cell]]) != 0) {
            cells[cell]++;
        }
    }
    if (game->plugin->encode != NULL) {
        game->plugin->encode(&game->puzzle, &(se_board){board.width, board.height, cells},
                             expander->child);
    }
    se_pack(&expander->packer, game->plugin->encode != NULL ? expander->child : cells,
            expander->keys);
    free(cells);
    return se_visited_find(&truth->set, expander->keys,
                           se_hash_key(expander->keys, truth->set.key_size));
}

/* The layout itself, and some of the others. */
static bool compare_maps(se_probe *probe, const void *memory, const se_layout_map *map,
                         se_distance_map *truth, se_label *room) {
    enum { DRAWN = 16 };
    if (map->count != truth->set.count) {
        return se_auditor_fault(probe->auditor,
                                "its mapper finds %zu positions of a layout that has %u",
                                map->count, truth->set.count);
    }
    for (size_t index = 0; index < map->count; index += 1 + map->count / DRAWN) {
        se_probe_call(probe, "its mapper's draw");
        probe->plugin->shortcuts->mapper->draw(memory, index, room);
        bool has_labels = true;
        for (uint32_t cell = 0; cell < se_cell_count(&probe->puzzle->start); cell++) {
            has_labels &= room[cell] < probe->puzzle->label_count;
        }
        const se_index found = has_labels ? find_layout(probe, truth, room) : SE_NO_INDEX;
        if (found == SE_NO_INDEX || (found == 0) != (index == 0)) {
            return se_auditor_fault(probe->auditor, "its mapper draws the wrong position");
        }
        if (se_distance_map_distance(truth, found) != map->distances[index]) {
            return se_auditor_fault(probe->auditor, "its mapper gives a wrong distance");
        }
    }
    return true;
}

/* `layout` is spoiled. The plugin may refuse it, and either map may be too large. */
static bool check_map(se_probe *probe, void *memory, se_label *layout) {
    se_error refusal;
    se_game *game = se_redraw_start(probe->game, probe->puzzle->labels, layout, &refusal);
    bool going = true;
    if (game != NULL && se_keeps_floor(probe->game, game)) {
        se_layout_map map = {.most_positions = MOST_MAPPED, .pass_landmark = pass_landmark};
        se_distance_map truth;
        const bool is_known = se_distance_map_init(&truth, game, &probe->budget, MAP_BYTES) &&
                              se_distance_map_add_root(&truth, game->start) &&
                              se_distance_map_forward(&truth);
        se_probe_call(probe, "its mapper's map");
        going = !is_known || !probe->plugin->shortcuts->mapper->map(memory, layout, &map) ||
                compare_maps(probe, memory, &map, &truth, layout);
        se_distance_map_clear(&truth);
    }
    se_game_free(game);
    return going;
}

static void remove_last_piece(const se_probe *probe, se_label *layout) {
    const se_puzzle *puzzle = probe->puzzle;
    const se_look look = se_game_look(probe->game);
    se_label removed = SE_EMPTY;
    for (uint32_t cell = se_cell_count(&puzzle->start); cell-- > 0;) {
        const se_label label = puzzle->start.cells[cell];
        const bool is_first = removed == SE_EMPTY && se_is_piece(&look, label) &&
                              se_role(probe->game, label) == SE_EMPTY;
        removed = is_first ? label : removed;
        const bool goes = is_first || (look.pieces == SE_BLOCKS && label == removed && label);
        layout[cell] = goes ? se_floor_mark(probe->game, cell) : label;
    }
}

/* The start, and the start with one piece less. */
static bool check_mapper(const se_state_graph *graph, se_label *layout) {
    se_probe *probe = graph->probe;
    const se_layout_mapper *mapper = probe->plugin->shortcuts->mapper;
    se_probe_call(probe, "its mapper's measure or open");
    const size_t bytes = mapper->measure(probe->puzzle, MOST_MAPPED);
    if (bytes == 0) {
        return true;
    }
    void *memory = malloc(bytes);
    if (memory == NULL) {
        return se_auditor_out_of_memory(probe->auditor);
    }
    mapper->open(probe->puzzle, MOST_MAPPED, memory);
    memcpy(layout, probe->puzzle->start.cells,
           se_cell_count(&probe->puzzle->start) * sizeof *layout);
    bool going = se_graph_visit(graph, 0) && check_map(probe, memory, layout);
    remove_last_piece(probe, layout);
    going = going && check_map(probe, memory, layout);
    free(memory);
    return going;
}

bool se_check_layouts(const se_state_graph *graph) {
    const se_probe *probe = graph->probe;
    if (probe->plugin->extent != NULL) {
        return true;
    }
    se_label *room = calloc(se_cell_count(&probe->puzzle->start), sizeof *room);
    if (room == NULL) {
        return se_auditor_out_of_memory(probe->auditor);
    }
    const bool going = (probe->plugin->role == NULL || check_roles(graph, room)) &&
                       (probe->plugin->shortcuts->mapper == NULL || check_mapper(graph, room));
    free(room);
    return going;
}
