/* The rules of fifteen, and its table. */
#include "fifteen.h"

static bool validate(const se_puzzle *puzzle, se_message *why) {
    const se_board *board = &puzzle->start;
    bool has_blank = false;
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        if (board->cells[cell] == SE_WALL) {
            return se_say(se_at(why, board, cell), "fifteen has no walls; put a tile here");
        }
        if (board->cells[cell] == SE_EMPTY && has_blank) {
            return se_say(se_at(why, board, cell),
                          "this is a second blank ('.', '_' and '0' all are); keep just one");
        }
        has_blank |= board->cells[cell] == SE_EMPTY;
    }
    return has_blank || se_say(why, "the board has no blank; write it as '.' or '0'");
}

static bool prepare(se_puzzle *puzzle, se_message *why) {
    /* Few shuffles of a long line can be solved, and some are refused as flattened squares. */
    if (is_one_line(&puzzle->start) &&
        se_cell_count(&puzzle->start) >= LEAST_SQUARE_SIDE * LEAST_SQUARE_SIDE) {
        puzzle->traits &= ~(uint32_t)SE_SHUFFLES;
    }
    puzzle->position_size =
        sizeof(tile_position) + se_cell_count(&puzzle->start) * sizeof(se_label);
    if (!assign_tiles(puzzle)) {
        return se_say(why, "out of memory");
    }
    return ((const assignment *)puzzle->data)->solvable || is_not_flattened(puzzle, why);
}

static void encode(const se_puzzle *puzzle, const se_board *board, void *position) {
    tile_position *at = position;
    at->blank = find_blank(board->cells);
    memcpy(at->cells, board->cells, se_cell_count(&puzzle->start) * sizeof(se_label));
}

static void decode(const se_puzzle *puzzle, const void *position, se_frame frame, se_label *cells) {
    const tile_position *at = position;
    (void)frame;
    memcpy(cells, at->cells, se_cell_count(&puzzle->start) * sizeof *cells);
}

static void list_moves(const se_puzzle *puzzle, const void *position, se_move_list *list) {
    for (direction going = UP; going <= RIGHT; going++) {
        const uint32_t most = longest_move(puzzle, position, going);
        for (uint32_t tiles = 1; tiles <= most; tiles++) {
            se_add_move(list, push(going, tiles));
        }
    }
}

static void slide(const se_puzzle *puzzle, void *position, se_move move) {
    tile_position *at = position;
    for (uint32_t tiles = tiles_of(move); tiles > 0; tiles--) {
        const uint32_t from = next_blank(puzzle->start.width, at->blank, direction_of(move));
        at->cells[at->blank] = at->cells[from];
        at->blank = from;
    }
    at->cells[at->blank] = SE_EMPTY;
}

static bool check_move(const se_puzzle *puzzle, const void *position, se_move move,
                       se_message *why) {
    static const char *const sides[] = {"below", "above", "right of", "left of"};
    static const char *const directions[] = {"up", "down", "left", "right"};
    const direction going = direction_of(move);
    const tile_position *at = position;
    const uint32_t behind =
        tiles_behind(puzzle->start.width, puzzle->start.height, at->blank, going);
    if (move >> 2 > behind) {
        return behind == 0 ? se_say(why, "there is no tile %s the blank to slide %s", sides[going],
                                    directions[going])
                           : se_say(why, "only %u can slide %s", behind, directions[going]);
    }
    return (tiles_of(move) > 0 && (tiles_of(move) == 1 || metric_of(puzzle) == METRIC_LINE)) ||
           se_say(why, "a move cannot take %u tiles", tiles_of(move));
}

static const char *const metrics[] = {[METRIC_TILE] = "tile", [METRIC_LINE] = "line", NULL};

static const se_rule rules[] = {
    [RULE_METRIC] = {.name = "metric",
                     .help = "whether each tile, or each push of a line of tiles, is one move",
                     .type = SE_RULE_CHOICE,
                     .choices = metrics},
    {0}};

static const se_strategy strategies[] = {
    {"perelman", "the hand method, a row at a time, with its stages named", solve_perelman}, {0}};

static void describe(const se_puzzle *puzzle, se_look *look) {
    (void)puzzle;
    look->slides = true;
}

static void measure(const se_puzzle *puzzle, se_shortcut_sizes *sizes) {
    sizes->rank_count = count_ranks(puzzle);
}

static const se_shortcuts shortcuts = {
    .size = sizeof shortcuts,
    .measure = measure,
    .rank = rank_position,
    .unrank = unrank_position,
    .approximate = approximate,
    .tuned = &tuned_search,
    .estimate_nodes = estimate_nodes,
    .node_seconds = node_seconds,
};

static const char *const examples[] = {
    "start: 4 1 3/7 2 6/. 5 8",
    "rules: {metric: line}\nstart: 5 4 3/2 1 .\ngoal: blank-first",
    "start: aab/b.c\ngoal: cba/ab.",
    NULL,
};

static const se_plugin table = {
    .version = SE_PLUGIN_VERSION,
    .size = sizeof table,
    .name = "fifteen",
    .summary = "slide tiles into the one blank of a rectangle",
    .notation = "U, D, L or R, the way that the tile goes; R2 pushes two tiles",
    .examples = examples,
    .traits = SE_ZERO_IS_EMPTY | SE_REVERSIBLE | SE_SHUFFLES | SE_SLIDE_NOTATION,
    .list_moves = list_moves,
    .move = slide,
    .check_move = check_move,
    .rules = rules,
    .validate = validate,
    .goals = goal_names,
    .make_goal = make_goal,
    .prepare = prepare,
    .release = se_free_data,
    .encode = encode,
    .decode = decode,
    .read_move = read_move,
    .write_move = write_move,
    .law = test_solvability,
    .bound = heuristic_to_goal,
    .bound_from_start = heuristic_from_start,
    .solve = solve_fast,
    .strategies = strategies,
    .radius = tiles_radius,
    .describe = describe,
    .refine_partial = refine_partial,
    .shortcuts = &shortcuts,
    .heuristics = named_heuristics,
};

const se_plugin *slidengine_plugin(void) {
    return &table;
}
