/* A ball is filled by a depth-first search back from the goal, which remembers nothing. */
#include "core/permutation/ball.h"

enum {
    BITS_PER_PATH = 10, /* a filter then passes about one stranger in fifty */
    LEAST_WORDS = 8,
    NODES_PER_POLL = 1 << 16
};

/* Most of it is the wait for memory. */
static const double SECONDS_PER_PATH = 25e-9;

typedef struct builder {
    se_model model; /* with each move reversed */
    se_fsm fsm;
    se_batch_kernels kernels;
    const se_ball_layout *layout;
    uint64_t *words;
    se_node_batch *batches[SE_MOST_RADIUS + 1]; /* by depth */
    uint64_t hashes[SE_BATCH_NODES];
} builder;

/* There may be far fewer positions than this, but not more. Tied pieces count once. */
static double count_arrangements(const se_model *model) {
    double count = 1;
    se_point_set placed = 0;
    uint8_t alike[SE_MODEL_POINTS] = {0};
    for (unsigned piece = 0; piece < model->degree; piece++) {
        if (!(placed & se_only(piece))) {
            count *= se_set_size(se_orbit_of(model, piece) & ~placed);
            count /= ++alike[model->kind.of[piece]];
            placed |= model->ties[piece];
        }
    }
    return count;
}

/* Lengthens the paths that end in each of the FSM's states by a move, and counts them. */
static double lengthen_paths(const se_model *model, const se_fsm *fsm, double *ends, double *room) {
    double paths = 0;
    memset(room, 0, fsm->state_count * sizeof *room);
    for (size_t state = 0; state < fsm->state_count; state++) {
        for (size_t move = 0; ends[state] > 0 && move < model->move_count; move++) {
            const uint16_t next = fsm->next[state * model->move_count + move];
            if (next != SE_FSM_REJECTED) {
                room[next] += ends[state];
                paths += ends[state];
            }
        }
    }
    memcpy(ends, room, fsm->state_count * sizeof *room);
    return paths;
}

/* The paths forward are counted, since about as many lead back. */
se_ball_layout se_lay_out_ball(const se_model *model, const se_fsm *fsm, double most_paths,
                               se_budget *budget) {
    const double arrangements = count_arrangements(model);
    se_ball_layout layout = {.paths = 1, .first_word = {0, LEAST_WORDS}};
    double *ends = se_allocate(budget, 2 * sizeof *ends * fsm->state_count);
    if (ends == NULL) {
        return layout;
    }
    memset(ends, 0, fsm->state_count * sizeof *ends);
    ends[0] = 1;
    while (layout.radius < SE_MOST_RADIUS && layout.paths < arrangements) {
        const double added = lengthen_paths(model, fsm, ends, ends + fsm->state_count);
        const double paths = layout.paths + added;
        const double words =
            layout.first_word[layout.radius + 1] + paths * BITS_PER_PATH / 64 + LEAST_WORDS;
        if (added == 0 || paths > most_paths || words * 64 > 2 * most_paths * BITS_PER_PATH) {
            break;
        }
        layout.paths = paths;
        layout.first_word[++layout.radius + 1] = (uint32_t)words;
    }
    se_release(budget, ends);
    return layout;
}

double se_ball_seconds(const se_ball_layout *layout) {
    return layout->paths * SECONDS_PER_PATH;
}

size_t se_ball_scratch_bytes(const se_model *model, const se_ball_layout *layout) {
    return sizeof(builder) + se_fsm_scratch_bytes(model) +
           (layout->radius + 1) * se_node_batch_bytes(model);
}

static void add_batch(builder *self, se_distance depth) {
    const unsigned count = self->batches[depth]->count;
    self->kernels.hash(&self->model, self->batches[depth], self->hashes);
    for (se_distance radius = depth; radius <= self->layout->radius; radius++) {
        const se_ball_filter filter = se_filter_at(self->layout, self->words, radius);
        uint64_t *words = self->words + self->layout->first_word[radius];
        se_filter_prefetch(filter, self->hashes, count);
        for (unsigned i = 0; i < count; i++) {
            words[se_filter_word(filter, self->hashes[i])] |= se_filter_bits(self->hashes[i]);
        }
    }
}

static bool fill(builder *self, se_host *host) {
    se_point_map goal = {0};
    for (unsigned piece = 0; piece < self->model.degree; piece++) {
        goal.of[piece] = (uint8_t)piece;
    }
    se_start_batch(self->batches[0], &self->model, &goal, 0);
    add_batch(self, 0);
    double done = 0;
    unsigned unpolled = 0;
    for (se_distance depth = 0;;) {
        se_node_batch *parents = self->batches[depth];
        if (depth == self->layout->radius || parents->expanded == parents->count) {
            if (depth-- == 0) {
                return true;
            }
            continue;
        }
        self->kernels.expand(&self->model, &self->fsm, parents, self->batches[++depth]);
        add_batch(self, depth);
        unpolled += self->batches[depth]->count;
        if (unpolled >= NODES_PER_POLL) {
            done += unpolled;
            unpolled = 0;
            host->progress(host, done < self->layout->paths ? done / self->layout->paths : 1);
            if (!host->keep_going(host, 0)) {
                return false;
            }
        }
    }
}

bool se_build_ball(const se_model *model, const se_ball_layout *layout, uint64_t *words,
                   se_plugin_host *host) {
    builder *self = se_allocate(host->budget, sizeof *self);
    if (self == NULL) {
        return false;
    }
    self->model = *model;
    memcpy(self->model.to, model->from, sizeof model->from);
    memcpy(self->model.from, model->to, sizeof model->to);
    self->kernels = se_choose_batch_kernels();
    self->layout = layout;
    self->words = words;
    bool going = se_learn_fsm(&self->model, host->budget, &self->fsm);
    for (se_distance depth = 0; depth <= layout->radius; depth++) {
        self->batches[depth] = se_node_batch_new(model, host->budget);
        going &= self->batches[depth] != NULL;
    }
    going = going && fill(self, &host->table);
    for (se_distance depth = 0; depth <= layout->radius; depth++) {
        se_release(host->budget, self->batches[depth]);
    }
    se_release(host->budget, self);
    return going;
}
