/* Levels of every plugin, and their difficulty, against a walk through each shortest solution. */
#include "core/game/game.h"
#include "tests/support/graph.h"
#include "tests/support/small_games.h"

#include <inttypes.h>
#include <slidengine/levels.h>
#include <slidengine/view.h>

enum { MOST_MOVES = 256, MOST_CELLS = 1024, MOST_SOLUTIONS = 5000 };

typedef struct walker {
    const se_game *game;
    graph truth;
    se_label_look looks[64];
    uint64_t solutions;
    uint64_t always_changed; /* a bit for each piece */
    se_distance setbacks;
} walker;

/* A block goes by its label, and any other piece by its cell. */
static uint64_t find_changed(const walker *self, const void *position) {
    const se_board *start = &self->game->puzzle.start;
    const se_frame frame = se_frame_around(self->game, se_board_frame(start), position);
    const bool has_blocks = se_game_look(self->game).pieces == SE_BLOCKS;
    se_label room[MOST_CELLS];
    const se_label *cells = se_cells_of(self->game, position, frame, room);
    uint64_t changed = 0;
    for (uint32_t cell = 0; cell < se_cell_count(start); cell++) {
        const se_label piece = self->looks[start->cells[cell]].piece;
        const se_label now = cells[se_cell_at(frame, se_spot_of(se_board_frame(start), cell))];
        if (piece >= SE_FIRST_LABEL && self->looks[now].piece != piece) {
            changed |= UINT64_C(1) << (has_blocks ? piece : cell);
        }
    }
    return changed;
}

static se_distance heuristic_of(const se_game *game, const void *position) {
    const se_plugin *plugin = game->plugin;
    return plugin->bound == NULL && plugin->heuristics != NULL
               ? plugin->heuristics->bound(&game->puzzle, NULL, position, NULL)
               : se_bound(game, SE_FORWARD, position);
}

static void walk(walker *self, const void *position, uint64_t changed, se_distance setbacks) {
    const se_game *game = self->game;
    const size_t size = game->puzzle.position_size;
    const size_t stride = se_position_stride(game);
    const se_distance left = find_node(&self->truth, position)->to_goal;
    changed |= find_changed(self, position);
    if (left == 0) {
        self->solutions++;
        self->always_changed &= changed;
        self->setbacks = se_smaller(self->setbacks, setbacks);
        return;
    }
    se_move moves[MOST_MOVES];
    se_move_list list = {moves, 0, MOST_MOVES};
    game->plugin->list_moves(&game->puzzle, position, &list);
    unsigned char *children = required(calloc(list.count, stride));
    for (size_t i = 0; i < list.count; i++) {
        void *child = memcpy(children + i * stride, position, size);
        game->plugin->move(&game->puzzle, child, moves[i]);
        size_t same = 0;
        while (memcmp(children + same * stride, child, size) != 0) {
            same++;
        }
        if (same == i && find_node(&self->truth, child)->to_goal == left - 1) {
            walk(self, child, changed,
                 setbacks + (heuristic_of(game, child) > heuristic_of(game, position)));
        }
    }
    free(children);
}

typedef struct tally {
    size_t count;
    size_t walked;
    se_distance lengths[8];
    se_distance radius; /* of what the first level can reach */
    se_distance setbacks;
} tally;

static bool check_level(void *context, const se_level *level) {
    tally *seen = context;
    const se_plugin *plugin = level->game->plugin;
    walker self = {level->game, build_graph(level->game), .always_changed = UINT64_MAX,
                   .setbacks = SE_NEVER};
    for (size_t i = 0; seen->count == 0 && i < self.truth.count; i++) {
        seen->radius = se_larger(seen->radius + 1, self.truth.nodes[i]->to_goal + 1) - 1;
    }
    seen->lengths[seen->count++] = level->length;
    CHECK_NUMBER(level->length, self.truth.nodes[0]->to_goal);
    se_result replay;
    se_replay_text(level->game, (se_text){.text = level->solution}, &replay);
    CHECK(replay.status == SE_STATUS_SOLVED && replay.length == level->length);
    se_result_clear(&replay);
    CHECK_NUMBER(level->positions, self.truth.count);
    if (CHECK(level->solutions != NULL) && strtod(level->solutions, NULL) <= MOST_SOLUTIONS &&
        se_describe_labels(level->game, self.looks)) {
        walk(&self, level->game->start, 0, 0);
        CHECK_NUMBER(strtoull(level->solutions, NULL, 10), self.solutions);
        CHECK_NUMBER(level->pieces, __builtin_popcountll(self.always_changed));
        CHECK_NUMBER(level->setbacks,
                     plugin->bound || plugin->heuristics ? self.setbacks : SE_NEVER);
        seen->walked++;
        seen->setbacks += self.setbacks;
    }
    free_graph(&self.truth);
    return true;
}

static tally make(const char *yaml, se_level_order order, se_status wanted) {
    tally seen = {0};
    se_game *model = new_game(shared_engine(), "%s", yaml);
    se_result result;
    order.size = sizeof order;
    order.has_length = order.longest > 0;
    order.take = check_level;
    order.context = &seen;
    se_make_levels(model, &order, &result);
    check_that(result.status == wanted, __FILE__, __LINE__, "%s", result.reason.message);
    se_game_free(model);
    return seen;
}

static void every_plugin_has_its_hardest_and_graded_levels(void) {
    size_t walked = 0;
    se_distance setbacks = 0;
    for (const char *const *yaml = small_games; *yaml != NULL; yaml++) {
        const tally hardest =
            make(*yaml, (se_level_order){.count = 1, .is_hardest = true}, SE_STATUS_VALID);
        CHECK_NUMBER(hardest.lengths[0], hardest.radius);
        const se_distance half = (hardest.radius + 1) / 2;
        const tally graded =
            make(*yaml,
                 (se_level_order){.count = 1, .shortest = half, .longest = half, .is_graded = true},
                 SE_STATUS_VALID);
        CHECK_NUMBER(graded.lengths[0], half);
        walked += hardest.walked + graded.walked;
        setbacks += hardest.setbacks + graded.setbacks;
    }
    CHECK(walked > 50 && setbacks > 10);
}

/* The 2x2 board has two positions at each distance from 1 to 5, and each is the other's mirror
 * image with 2 and 3 exchanged. */
static void a_mirror_image_with_other_labels_is_the_same_level(void) {
    static const char board[] = "{puzzle: fifteen, start: 12/3.}";
    se_level_order order = {.count = 6, .shortest = 1, .longest = 6, .is_graded = true};
    CHECK_NUMBER(make(board, order, SE_STATUS_VALID).count, 6);
    order.count = 7;
    CHECK_NUMBER(make(board, order, SE_STATUS_ERROR).count, 0);
}

static void other_plugins_have_new_layouts_too(void) {
    static const char *const cards[] = {
        "{puzzle: tile-graph, start: 'ax./.../..x', goal: '? ? ?/? ? ?/? ? a'}",
        "{puzzle: lights, start: ooo/ooo/ooo}",
        "{puzzle: blocks, start: '*aa/.b./...', goal: '? ? ?/? ? ?/? ? *'}"};
    for (size_t i = 0; i < sizeof cards / sizeof *cards; i++) {
        const se_distance length = i == 0 ? 6 : 3;
        const se_level_order order = {
            .count = 1, .has_new_layouts = true, .shortest = length, .longest = length};
        CHECK_NUMBER(make(cards[i], order, SE_STATUS_VALID).lengths[0], length);
    }
}

const test tests[] = {TEST(every_plugin_has_its_hardest_and_graded_levels),
                      TEST(a_mirror_image_with_other_labels_is_the_same_level),
                      TEST(other_plugins_have_new_layouts_too),
                      {0}};
