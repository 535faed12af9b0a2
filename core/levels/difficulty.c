/* What holds of the shortest solutions as far as a position follows from what holds of those to its
 * parents, so they are gone through a layer at a time. */
#include "core/levels/difficulty.h"

#include "core/generate/generator.h"
#include "core/questions/count.h"
#include "core/questions/list.h"

#include <math.h>
#include <slidengine/view.h>

#define NO_PIECE UINT32_MAX

/* The positions at one depth. A visit's `depth` is the fewest setbacks on the way to it. */
typedef struct layer {
    se_visited positions;
    bool *unmoved; /* for each position and piece: whether some way there leaves it in its place */
    size_t capacity;
} layer;

typedef struct tracer {
    const se_game *game;
    se_budget *budget;
    se_distances *distances;
    const se_heuristic *heuristic; /* in place of the plugin's `bound`, or NULL */
    se_arena arena;
    se_label_look *looks;
    uint32_t *owners; /* by cell of the start */
    uint32_t piece_count;
    bool *unmoved; /* on the way in hand */
    void *parent;
    se_label *cells;
    size_t cell_capacity;
} tracer;

/* One that has to be set up may differ with the tables that are at hand. */
static const se_heuristic *find_heuristic(const se_game *game) {
    const se_heuristic *next = game->plugin->bound == NULL ? game->plugin->heuristics : NULL;
    for (; next != NULL && next->name != NULL; next++) {
        se_message why = {.is_unheard = true};
        if (next->open == NULL && (next->applies == NULL || next->applies(&game->puzzle, &why))) {
            return next;
        }
    }
    return NULL;
}

static se_distance evaluate(const tracer *self, const void *position) {
    _Alignas(max_align_t) unsigned char memo[SE_MEMO_SIZE];
    return self->heuristic != NULL
               ? self->heuristic->bound(&self->game->puzzle, NULL, position, memo)
               : se_bound(self->game, SE_FORWARD, position);
}

static bool number_pieces(tracer *self) {
    const se_puzzle *puzzle = &self->game->puzzle;
    const uint32_t cells = se_cell_count(&puzzle->start);
    const bool has_blocks = se_game_look(self->game).pieces == SE_BLOCKS;
    uint32_t *numbers = se_arena_take(&self->arena, puzzle->label_count, sizeof *numbers);
    self->looks = se_arena_take(&self->arena, puzzle->label_count, sizeof *self->looks);
    self->owners = se_arena_take(&self->arena, cells, sizeof *self->owners);
    self->unmoved = se_arena_take(&self->arena, cells, sizeof *self->unmoved);
    self->parent = se_arena_take(&self->arena, 1, puzzle->position_size);
    if (!numbers || !self->looks || !self->owners || !self->unmoved || !self->parent ||
        !se_describe_labels(self->game, self->looks)) {
        return false;
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        const se_label piece = self->looks[puzzle->start.cells[cell]].piece;
        if (piece >= SE_FIRST_LABEL && (!has_blocks || numbers[piece] == 0)) {
            numbers[piece] = ++self->piece_count;
        }
        self->owners[cell] = piece >= SE_FIRST_LABEL ? numbers[piece] - 1 : NO_PIECE;
    }
    return true;
}

/* Takes out of `unmoved` the pieces that a position does not show where the start does. */
static bool strike_moved(tracer *self, const void *position) {
    const se_board *start = &self->game->puzzle.start;
    const se_frame frame = se_frame_around(self->game, se_board_frame(start), position);
    if (!se_grow(self->budget, &self->cells, &self->cell_capacity, se_frame_cells(frame),
                 sizeof(se_label))) {
        return false;
    }
    const se_label *cells = se_cells_of(self->game, position, frame, self->cells);
    for (uint32_t cell = 0; cell < se_cell_count(start); cell++) {
        const se_label now = cells[se_cell_at(frame, se_spot_of(se_board_frame(start), cell))];
        if (self->owners[cell] != NO_PIECE &&
            self->looks[now].piece != self->looks[start->cells[cell]].piece) {
            self->unmoved[self->owners[cell]] = false;
        }
    }
    return true;
}

static bool *unmoved_at(const tracer *self, const layer *at, se_index index) {
    return at->unmoved + (size_t)index * self->piece_count;
}

static bool add_way(tracer *self, layer *to, const void *position, se_distance setbacks) {
    const se_index known = to->positions.count;
    const se_index index = se_visited_find_or_add(
        &to->positions, position, se_hash_key(position, to->positions.key_size), setbacks);
    if (index == SE_NO_INDEX || !strike_moved(self, position) ||
        !se_grow(self->budget, &to->unmoved, &to->capacity, to->positions.count,
                 self->piece_count + 1)) {
        return false;
    }
    se_visit *visit = se_visited_at(&to->positions, index);
    bool *unmoved = unmoved_at(self, to, index);
    visit->depth = se_smaller(visit->depth, setbacks);
    for (uint32_t piece = 0; piece < self->piece_count; piece++) {
        unmoved[piece] = self->unmoved[piece] || (index < known && unmoved[piece]);
    }
    return true;
}

static bool fill_layer(tracer *self, const layer *from, se_distance depth, layer *to) {
    for (se_index index = 0; index < from->positions.count; index++) {
        const se_visit *visit = se_visited_at(&from->positions, index);
        memcpy(self->parent, visit->key, from->positions.key_size);
        if (!se_list_nearer_moves(self->distances, self->parent, depth)) {
            return false;
        }
        const se_distance before = evaluate(self, self->parent);
        for (size_t i = 0; i < self->distances->nearer.count; i++) {
            const void *child = se_nearer_child(self->distances, i);
            memcpy(self->unmoved, unmoved_at(self, from, index), self->piece_count);
            if (!add_way(self, to, child, visit->depth + (evaluate(self, child) > before))) {
                return false;
            }
        }
    }
    return true;
}

static bool begin_layer(const tracer *self, layer *next) {
    *next = (layer){0};
    return se_visited_init(&next->positions, self->budget, self->game->puzzle.position_size);
}

static void end_layer(const tracer *self, layer *old) {
    se_visited_clear(&old->positions);
    se_release(self->budget, old->unmoved);
}

static void read_goals(const tracer *self, const layer *goals, se_level *level) {
    level->pieces = 0;
    for (uint32_t piece = 0; piece < self->piece_count; piece++) {
        bool may_stay = false;
        for (se_index index = 0; index < goals->positions.count; index++) {
            may_stay |= unmoved_at(self, goals, index)[piece];
        }
        level->pieces += !may_stay;
    }
    const bool has_heuristic = self->heuristic != NULL || self->game->plugin->bound != NULL;
    for (se_index index = 0; has_heuristic && index < goals->positions.count; index++) {
        level->setbacks =
            se_smaller(level->setbacks, se_visited_at(&goals->positions, index)->depth);
    }
}

static bool trace_solutions(se_distances *distances, se_level *level) {
    const se_game *game = distances->game;
    tracer self = {game, distances->budget, distances, .heuristic = find_heuristic(game)};
    layer newest;
    bool going = begin_layer(&self, &newest) && number_pieces(&self);
    if (going) {
        memset(self.unmoved, true, self.piece_count);
        going = add_way(&self, &newest, game->start, 0);
    }
    for (se_distance depth = 0; going && depth < distances->optimum; depth++) {
        layer next;
        going = begin_layer(&self, &next) && fill_layer(&self, &newest, depth, &next);
        end_layer(&self, &newest);
        newest = next;
    }
    if (going) {
        read_goals(&self, &newest, level);
    }
    end_layer(&self, &newest);
    se_release(self.budget, self.cells);
    se_arena_clear(&self.arena);
    return going;
}

static se_status measure(const se_game *game, se_budget *budget, const se_result *best,
                         se_level *level, se_error *error) {
    se_distances distances;
    se_texts first = {0};
    char *count = NULL;
    se_status status = SE_STATUS_VALID;
    if (se_distances_init(&distances, game, budget, best) &&
        (count = se_count_shortest(&distances)) != NULL &&
        se_list_shortest(&distances, 1, &first) && trace_solutions(&distances, level) &&
        (level->solution = strdup(se_text_at(&first, 0))) != NULL) {
        level->solutions = count;
    } else {
        free(count);
        *error = distances.fault;
        status = error->message[0] != '\0' ? SE_STATUS_ERROR : SE_STATUS_UNKNOWN;
    }
    se_texts_clear(&first);
    se_distances_clear(&distances);
    return status;
}

se_status se_measure_difficulty(const se_game *game, se_budget *budget, se_level *level,
                                se_error *error) {
    level->solution = level->solutions = NULL;
    level->pieces = level->setbacks = SE_NEVER;
    se_result best;
    se_solve_by_deadline(game, "optimal", budget->deadline, &best);
    se_status status = SE_STATUS_ERROR;
    if (best.status == SE_STATUS_SOLVED && best.length == level->length) {
        se_budget own;
        se_budget_branch(&own, budget, HUGE_VAL, SIZE_MAX);
        status = measure(game, &own, &best, level, error);
        se_budget_end(&own);
    } else if (best.status == SE_STATUS_UNKNOWN || best.status == SE_STATUS_ERROR) {
        status = best.status;
        *error = best.reason;
    } else {
        se_blame_plugin(game, error, "two searches disagree on a length of %u", level->length);
    }
    se_result_clear(&best);
    return status;
}
