/* The search is depth first over batches, so that the reads of a table overlap. Each view in turn
 * prunes the nodes that the earlier ones let through, and the plugin's bound comes last. Within the
 * radius of a ball, that prunes alone. */
#include "core/permutation/searcher.h"

#include "core/permutation/batch.h"
#include "core/permutation/tables.h"

enum { NODES_PER_POLL = 1 << 15 };

/* A call of the plugin's bound earns one credit less than it costs, unless it prunes. Without
 * credit it is called for one batch in so many. */
enum { BOUND_REWARD = 32, BOUND_CREDIT = 4096, BOUND_RETRY = 64 };

/* What belongs to the nodes that have a certain number of moves left. */
typedef struct level {
    se_node_batch *batch;
    int credit;
    unsigned batches;
} level;

typedef struct searcher {
    se_plugin_host *host;
    const se_model *model;
    se_model_start start;
    const se_permutation_tier *tier;
    const void *const *databases;
    const uint64_t *ball; /* NULL if there is none */
    const se_fsm *fsm;
    se_batch_kernels kernels;
    level *levels; /* by the moves that are left */
    size_t level_count;
    size_t level_capacity;
    bool has_pruned;
    const uint8_t *entries[SE_BATCH_NODES + SE_BATCH_LANES];
    uint64_t hashes[SE_BATCH_NODES];
    _Alignas(max_align_t) se_label board[];
} searcher;

static void close_searcher(void *opened) {
    searcher *self = opened;
    se_budget *budget = self->host->budget;
    for (size_t i = 0; i < self->level_count; i++) {
        se_release(budget, self->levels[i].batch);
    }
    se_release(budget, self->levels);
    se_release(budget, self);
}

static void *open_searcher(const se_puzzle *puzzle, unsigned tier, const void *const *tables,
                           se_host *host) {
    const se_move_analysis *analysis = tables[0];
    searcher *self = host->allocate(host, sizeof *self + puzzle->position_size);
    if (self == NULL) {
        return NULL;
    }
    memset(self, 0, offsetof(searcher, entries));
    self->host = se_host_of(host);
    self->fsm = &analysis->fsm;
    self->kernels = se_choose_batch_kernels();
    memcpy(self->board, puzzle->goal.cells, puzzle->position_size);
    self->model = &analysis->model;
    self->tier = &analysis->tiers[tier];
    self->databases = tables + 1;
    self->ball = self->tier->ball.radius > 0 ? tables[1 + self->tier->pattern_count] : NULL;
    if (!se_find_start(self->model, puzzle, &self->start)) {
        close_searcher(self);
        return NULL;
    }
    return self;
}

static bool reach_level(searcher *self, se_distance left) {
    se_budget *budget = self->host->budget;
    if (!se_grow(budget, &self->levels, &self->level_capacity, (size_t)left + 1, sizeof(level))) {
        return false;
    }
    while (self->level_count <= left) {
        se_node_batch *batch = se_node_batch_new(self->model, budget);
        if (batch == NULL) {
            return false;
        }
        self->levels[self->level_count++] = (level){.batch = batch, .credit = BOUND_CREDIT};
    }
    return true;
}

static se_distance ask_plugin(searcher *self, const uint8_t *position) {
    const se_game *game = self->host->game;
    const uint32_t *cells = self->model->cells;
    for (unsigned piece = 0; piece < self->model->degree; piece++) {
        self->board[cells[position[piece]]] = game->puzzle.goal.cells[cells[piece]];
    }
    return se_bound(game, SE_FORWARD, self->board);
}

static void prune_by_bound(searcher *self, se_distance left) {
    level *at = &self->levels[left];
    se_node_batch *batch = at->batch;
    if (self->host->game->plugin->bound == NULL || batch->count == 0 ||
        (at->credit <= 0 && ++at->batches % BOUND_RETRY != 0)) {
        return;
    }
    unsigned kept = 0;
    for (unsigned i = 0; i < batch->count; i++) {
        batch->alive[kept] = batch->alive[i];
        kept += ask_plugin(self, se_batch_position(batch, batch->alive[i])) <= left;
    }
    const int credit = at->credit + (int)(batch->count - kept) * BOUND_REWARD - (int)batch->count;
    at->credit = credit < 0 ? 0 : credit < BOUND_CREDIT ? credit : BOUND_CREDIT;
    batch->count = kept;
}

static void prune_by_view(searcher *self, const se_view *view, se_node_batch *batch,
                          se_distance left) {
    const unsigned count = batch->count;
    unsigned kept = 0;
    self->kernels.look_up(view, self->databases[view->table], batch, self->entries);
    for (unsigned i = 0; i < count; i++) {
        batch->alive[kept] = batch->alive[i];
        kept += *self->entries[i] <= left;
    }
    batch->count = kept;
}

static void prune_by_ball(searcher *self, se_node_batch *batch, se_distance left) {
    const se_ball_filter filter = se_filter_at(&self->tier->ball, self->ball, left);
    const unsigned count = batch->count;
    unsigned kept = 0;
    self->kernels.hash(self->model, batch, self->hashes);
    se_filter_prefetch(filter, self->hashes, count);
    for (unsigned i = 0; i < count; i++) {
        batch->alive[kept] = batch->alive[i];
        kept += se_filter_has(filter, self->hashes[i]);
    }
    batch->count = kept;
}

static void prune_by_views(searcher *self, se_node_batch *batch, se_distance left) {
    const se_views *views = &self->tier->views;
    for (unsigned i = 0; i < views->count && batch->count > 0; i++) {
        const se_piece_database *database = self->databases[views->views[i].table];
        if (left < database->usual_most || left == 0) {
            prune_by_view(self, &views->views[i], batch, left);
        }
    }
}

static void prune(searcher *self, se_distance left) {
    se_node_batch *batch = self->levels[left].batch;
    const unsigned count = batch->count;
    if (self->ball != NULL && left <= self->tier->ball.radius) {
        prune_by_ball(self, batch, left);
    } else {
        prune_by_views(self, batch, left);
        prune_by_bound(self, left);
    }
    self->has_pruned |= batch->count < count;
}

/* The heuristic of a batch's only node. */
static se_distance estimate(searcher *self, se_node_batch *batch) {
    const se_permutation_tier *tier = self->tier;
    se_distance most = ask_plugin(self, se_batch_position(batch, 0));
    for (const se_view *view = tier->views.views; view < tier->views.views + tier->views.count;
         view++) {
        self->kernels.look_up(view, self->databases[view->table], batch, self->entries);
        most = se_larger(most, *self->entries[0] == SE_NO_WAY_HOME ? SE_NEVER : *self->entries[0]);
    }
    if (self->ball != NULL) {
        self->kernels.hash(self->model, batch, self->hashes);
        while (most <= tier->ball.radius &&
               !se_filter_has(se_filter_at(&tier->ball, self->ball, most), self->hashes[0])) {
            most++;
        }
    }
    return most;
}

/* Makes the end of the unit's path the batch's only node. False if the FSM rejects the path. */
static bool follow_path(const searcher *self, const se_unit *unit, se_node_batch *batch) {
    const se_model *model = self->model;
    se_point_map position = self->start.position;
    uint16_t state = 0;
    for (se_distance depth = 0; depth < unit->depth; depth++) {
        unsigned move = 0;
        while (move + 1 < model->move_count && model->moves[move] != unit->path[depth]) {
            move++;
        }
        state = self->fsm->next[state * model->move_count + move];
        if (state == SE_FSM_REJECTED) {
            return false;
        }
        for (unsigned piece = 0; piece < model->degree; piece++) {
            position.of[piece] = model->to[move].of[position.of[piece]];
        }
    }
    se_start_batch(batch, model, &position, state);
    return true;
}

static bool is_solved(const se_model *model, const uint8_t *position) {
    for (unsigned piece = 0; piece < model->degree; piece++) {
        if (model->kind.of[position[piece]] != model->kind.of[piece]) {
            return false;
        }
    }
    return true;
}

/* Emits the moves from the unit's root, which has `length` left, to a node that has none. */
static se_outcome emit_path(const searcher *self, unsigned node, se_distance length) {
    se_solution *solution = self->host->solution;
    for (se_distance i = 0; i < length; i++) {
        if (!se_solution_add(solution, 0)) {
            return SE_STOPPED;
        }
    }
    for (se_distance left = 0; left < length; left++) {
        const se_batch_node step = self->levels[left].batch->nodes[node];
        solution->moves[solution->length - 1 - left] = self->model->moves[step.move];
        node = step.parent;
    }
    return SE_FOUND;
}

static se_outcome look_for_goal(searcher *self, se_distance length) {
    se_node_batch *batch = self->levels[0].batch;
    for (; batch->expanded < batch->count; batch->expanded++) {
        const unsigned node = batch->alive[batch->expanded];
        if (is_solved(self->model, se_batch_position(batch, node))) {
            return emit_path(self, node, length);
        }
        self->has_pruned = true;
    }
    return SE_EXHAUSTED;
}

static se_outcome descend(searcher *self, se_distance length, se_unit_report *report) {
    se_host *host = &self->host->table;
    se_outcome outcome = SE_EXHAUSTED;
    uint64_t nodes = 1;
    for (se_distance left = length; left <= length && outcome == SE_EXHAUSTED;) {
        se_node_batch *parents = self->levels[left].batch;
        if (parents->expanded == parents->count) {
            left++;
            continue;
        }
        report->nearest = se_smaller(report->nearest, left);
        if (left == 0) {
            outcome = look_for_goal(self, length);
            continue;
        }
        se_node_batch *children = self->levels[--left].batch;
        self->kernels.expand(self->model, self->fsm, parents, children);
        nodes += children->count;
        prune(self, left);
        if (nodes >= NODES_PER_POLL) {
            outcome = host->keep_going(host, nodes) ? outcome : SE_STOPPED;
            nodes = 0;
        }
    }
    (void)host->keep_going(host, nodes);
    return outcome;
}

/* The least length from this on that a solution can have. */
static se_distance round_to_parity(const se_model_start *start, se_distance length) {
    return length + (start->parity != SE_NO_PARITY && length % 2 != start->parity);
}

static se_outcome search_unit(void *opened, const se_unit *unit, se_unit_report *report) {
    searcher *self = opened;
    const se_distance length = unit->bound - unit->depth;
    if (!reach_level(self, length)) {
        return SE_STOPPED;
    }
    se_node_batch *root = self->levels[length].batch;
    const se_distance least = follow_path(self, unit, root) ? estimate(self, root) : SE_NEVER;
    if (least == SE_NEVER) {
        return SE_EXHAUSTED;
    }
    const se_distance first =
        round_to_parity(&self->start, se_larger(unit->depth + least, unit->bound));
    if (first > unit->bound) {
        report->next_bound = first;
        return SE_EXHAUSTED;
    }
    self->has_pruned = false;
    const se_outcome outcome = descend(self, length, report);
    if (self->has_pruned) {
        report->next_bound = round_to_parity(&self->start, unit->bound + 1);
    }
    return outcome;
}

const se_tuned_search se_permutation_search = {.count_rungs = se_permutation_count_tiers,
                                               .plan = se_permutation_plan,
                                               .build = se_permutation_build,
                                               .open = open_searcher,
                                               .search = search_unit,
                                               .close = close_searcher};
