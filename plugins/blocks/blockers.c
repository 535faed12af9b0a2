/* The blocking heuristic: a move for each piece that is sure to need one.
 *
 * Those are the target, unless it is home, and the pieces in its way: on its place in the goal, or
 * anywhere on the way there if it is on a rail. Also, a move fills at most one place of the goal.
 */
#include "blocks.h"

bool blocks_is_filled(const model *self, const cell_number *anchors, piece wanted) {
    const kind *shape = &self->kinds[wanted.kind];
    for (uint32_t i = 0; i < shape->piece_count; i++) {
        if (anchors[shape->first_piece + i] == wanted.anchor) {
            return true;
        }
    }
    return false;
}

static void mark_way_home(const model *self, uint32_t anchor, bool *is_on_way) {
    const kind *shape = &self->kinds[self->target->kind];
    const bool has_rail = (shape->directions >> UP & 1) != (shape->directions >> LEFT & 1);
    memset(is_on_way, false, self->cell_count * sizeof *is_on_way);
    for (anchor = has_rail ? anchor : self->target->anchor;;
         anchor = beside(self, anchor, (unsigned)__builtin_ctz(self->ways_home[anchor]))) {
        for (uint32_t i = 0; i < shape->size; i++) {
            is_on_way[anchor + shape->offsets[i]] = true;
        }
        if (self->ways_home[anchor] == 0) {
            return;
        }
    }
}

static se_distance count_blockers(const model *self, const cell_number *anchors) {
    const uint32_t target = self->kinds[self->target->kind].first_piece;
    bool is_on_way[MOST_CELLS];
    se_distance count = anchors[target] != self->target->anchor;
    mark_way_home(self, anchors[target], is_on_way);
    for (uint32_t number = 0; number < self->piece_count; number++) {
        const kind *shape = kind_of(self, number);
        bool blocks = false;
        for (uint32_t i = 0; i < shape->size; i++) {
            blocks |= is_on_way[anchors[number] + shape->offsets[i]];
        }
        count += blocks && number != target;
    }
    return count;
}

static se_distance bound(const se_puzzle *puzzle, const void *data, const void *position,
                         void *memo) {
    const model *self = model_of(puzzle);
    const se_distance blockers = self->target != NULL ? count_blockers(self, position) : 0;
    se_distance unfilled = 0;
    (void)data;
    (void)memo;
    for (uint32_t i = 0; i < self->wanted_count; i++) {
        unfilled += !blocks_is_filled(self, position, self->wanted[i]);
    }
    return blockers > unfilled ? blockers : unfilled;
}

const se_heuristic blocks_heuristics[] = {
    {.name = "blocking",
     .help = "the hero and the pieces in its way, or the goal's empty places if they are more",
     .bound = bound},
    {0}};
