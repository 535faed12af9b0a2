#include "core/permutation/fsm.h"

#include <xxhash.h>

enum { SLOTS = 2 * SE_FSM_TRANSITIONS };

/* Sequences are numbered as they are met. The first so many are the states, and a path's state is
 * the longest of those that it ends with. */
typedef struct learner {
    uint16_t slots[SLOTS];               /* a hash set of sequences: their numbers, plus one */
    uint16_t suffix[SE_FSM_TRANSITIONS]; /* of a state: the state without its first move */
    uint16_t count;
    uint8_t effects[]; /* the permutation of each sequence */
} learner;

size_t se_fsm_scratch_bytes(const se_model *model) {
    return sizeof(learner) + ((size_t)SE_FSM_TRANSITIONS + 1) * model->degree;
}

/* Keeps the sequence whose effect has been written after the last, unless another has it. */
static bool keep_if_new(learner *self, size_t degree) {
    const uint8_t *effect = self->effects + self->count * degree;
    size_t slot = (size_t)(XXH3_64bits(effect, degree) % SLOTS);
    for (; self->slots[slot] != 0; slot = (slot + 1) % SLOTS) {
        if (memcmp(self->effects + (self->slots[slot] - 1U) * degree, effect, degree) == 0) {
            return false;
        }
    }
    self->slots[slot] = ++self->count;
    return true;
}

static void list_allowed(se_fsm *fsm, size_t moves) {
    memset(fsm->allowed, SE_FSM_END, sizeof fsm->allowed);
    for (size_t state = 0; state < fsm->state_count; state++) {
        uint8_t *allowed = fsm->allowed + state * moves;
        for (size_t move = 0; move < moves; move++) {
            if (fsm->next[state * moves + move] != SE_FSM_REJECTED) {
                *allowed++ = (uint8_t)move;
            }
        }
    }
}

bool se_learn_fsm(const se_model *model, se_budget *budget, se_fsm *fsm) {
    const size_t degree = model->degree;
    const size_t moves = model->move_count;
    const size_t most_states = (SE_FSM_TRANSITIONS - 1) / moves;
    learner *self = se_allocate(budget, se_fsm_scratch_bytes(model));
    if (self == NULL) {
        return false;
    }
    memset(self, 0, sizeof *self);
    for (size_t point = 0; point < degree; point++) {
        self->effects[point] = (uint8_t)point;
    }
    (void)keep_if_new(self, degree);
    for (size_t state = 0; state < self->count && state < most_states; state++) {
        for (size_t move = 0; move < moves; move++) {
            const uint16_t shorter = state == 0 ? 0 : fsm->next[self->suffix[state] * moves + move];
            const size_t number = self->count;
            uint16_t *next = &fsm->next[state * moves + move];
            for (size_t point = 0; point < degree; point++) {
                self->effects[number * degree + point] =
                    model->to[move].of[self->effects[state * degree + point]];
            }
            if (shorter == SE_FSM_REJECTED || !keep_if_new(self, degree)) {
                *next = SE_FSM_REJECTED;
            } else if (number < most_states) {
                self->suffix[number] = shorter;
                *next = (uint16_t)number;
            } else {
                *next = shorter;
            }
        }
    }
    fsm->state_count = self->count < most_states ? self->count : most_states;
    list_allowed(fsm, moves);
    se_release(budget, self);
    return true;
}
