/* Canonical forms: a hash that puzzles share if they differ only by relabelling, turning or
 * mirroring. The rules need not allow such a symmetry, so puzzles with one form may yet differ. */
#ifndef SE_CORE_LEVELS_CANONICAL_H
#define SE_CORE_LEVELS_CANONICAL_H

#include "core/game/game.h"

/* For the starts of one game. It belongs to one thread. */
typedef struct se_canonizer {
    const se_game *game;
    se_budget *budget;
    se_label *roles;
    se_label *role_numbers; /* these two are by label, in the order of appearance; 0 until then */
    se_label *label_numbers;
    se_label *cells;
    size_t cell_capacity;
} se_canonizer;

/* Returns false without memory; clear it either way. */
bool se_canonizer_init(se_canonizer *self, const se_game *game, se_budget *budget);
void se_canonizer_clear(se_canonizer *self);

/* The form of the puzzle that starts at a position of the game. False without memory. */
bool se_canonical_form(se_canonizer *self, const void *position, uint64_t *form);

#endif
