/* A position, and what it shares with all that stem from the same text. */
#ifndef SE_FORMATS_POSITION_FAMILY_H
#define SE_FORMATS_POSITION_FAMILY_H

#include "core/compare/evaluator.h"
#include "core/questions/distance_cache.h"

#include <pthread.h>
#include <slidengine/position.h>

typedef struct prepared_heuristic {
    se_evaluator evaluator;
    struct prepared_heuristic *next;
} prepared_heuristic;

typedef struct se_family {
    atomic_size_t references;
    se_game *game;
    uint64_t fingerprint;   /* of all that equal positions share, other than the board */
    uint64_t *label_hashes; /* of their texts, since their numbers depend on the start */

    pthread_mutex_t searching; /* guards the rest, though the list may be read without it */
    se_budget budget;          /* holds the memory of the two below */
    se_distance_cache distances;
    prepared_heuristic *_Atomic heuristics;
} se_family;

struct se_position {
    se_family *family;
    _Alignas(max_align_t) unsigned char bytes[];
};

/* Takes over the game, even if it gives NULL for lack of memory. The caller has one reference. */
se_family *se_family_new(se_game *game);
void se_family_release(se_family *self);

/* A position with a copy of the bytes, or NULL and the error. */
se_position *se_family_member(se_family *self, const void *bytes, se_error *error);

#endif
