/* FSM pruning (Taylor and Korf, 1993) for fixed permutations. A shallow breadth-first search finds
 * the sequences of moves that do what a shorter or earlier one does, and the machine rejects any
 * path that holds one. The first shortest path to each position is never rejected. */
#ifndef SE_CORE_PERMUTATION_FSM_H
#define SE_CORE_PERMUTATION_FSM_H

#include "core/permutation/model.h"

enum { SE_FSM_TRANSITIONS = 1 << 14, SE_FSM_REJECTED = UINT16_MAX, SE_FSM_END = UINT8_MAX };

/* The empty path is in state 0. */
typedef struct se_fsm {
    size_t state_count;
    uint16_t next[SE_FSM_TRANSITIONS]; /* by state, then move */
    /* In the same layout: each state's moves that are not rejected, and then any SE_FSM_END. */
    uint8_t allowed[SE_FSM_TRANSITIONS];
} se_fsm;

/* What learning allocates. */
size_t se_fsm_scratch_bytes(const se_model *model);

/* False without memory. */
bool se_learn_fsm(const se_model *model, se_budget *budget, se_fsm *fsm);

#endif
