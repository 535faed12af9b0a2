/* A batch of a search's nodes at one depth, and the steps that take nearly all of its time. */
#ifndef SE_CORE_PERMUTATION_BATCH_H
#define SE_CORE_PERMUTATION_BATCH_H

#include "core/permutation/fsm.h"
#include "core/permutation/views.h"

enum { SE_BATCH_NODES = 512, SE_BATCH_LANES = 4 /* nodes that are looked up at once */ };

typedef struct se_batch_node {
    uint16_t state;  /* of the FSM */
    uint16_t parent; /* in the batch above */
    uint16_t move;
} se_batch_node;

typedef struct se_node_batch {
    size_t width;      /* the degree, in whole chunks */
    unsigned count;    /* of the nodes that are alive */
    unsigned expanded; /* of those */
    uint16_t alive[SE_BATCH_NODES + SE_BATCH_LANES];
    se_batch_node nodes[SE_BATCH_NODES];
    _Alignas(SE_MODEL_POINTS) uint8_t positions[];
} se_node_batch;

static inline size_t se_node_batch_bytes(const se_model *model) {
    return sizeof(se_node_batch) +
           (size_t)2 * se_count_chunks(model->degree) * SE_CHUNK * SE_BATCH_NODES;
}

/* An empty one, for se_release(). NULL without memory. */
se_node_batch *se_node_batch_new(const se_model *model, se_budget *budget);

/* The point of each piece and, `width` later, its inverse. */
static inline uint8_t *se_batch_position(se_node_batch *batch, size_t node) {
    return batch->positions + 2 * node * batch->width;
}

/* Makes a position, in that state of the FSM, the batch's only node. */
void se_start_batch(se_node_batch *batch, const se_model *model, const se_point_map *position,
                    uint16_t state);

typedef struct se_batch_kernels {
    /* Fills `children` from the next parents that are not yet expanded. */
    void (*expand)(const se_model *model, const se_fsm *fsm, se_node_batch *parents,
                   se_node_batch *children);

    /* Sets the view's entry for each node that is alive, and prefetches it. `entries` has room for
     * as many as `alive`. */
    void (*look_up)(const se_view *view, const se_piece_database *database, se_node_batch *batch,
                    const uint8_t **entries);

    /* Sets a hash of the board of each node that is alive. It is the same whichever of two like
     * pieces stands where, and with either set of kernels. Cached balls depend on it. */
    void (*hash)(const se_model *model, se_node_batch *batch, uint64_t *hashes);
} se_batch_kernels;

/* The fastest that this processor runs. */
se_batch_kernels se_choose_batch_kernels(void);

#endif
