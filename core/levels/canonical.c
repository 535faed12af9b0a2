#include "core/levels/canonical.h"

#include "core/base/random.h"

enum { FLIPS_COLUMNS = 1, FLIPS_ROWS = 2, TRANSPOSES = 4, SYMMETRIES = 8 };

bool se_canonizer_init(se_canonizer *self, const se_game *game, se_budget *budget) {
    const size_t labels = game->puzzle.label_count;
    *self =
        (se_canonizer){game, budget, .roles = se_allocate(budget, 3 * labels * sizeof(se_label))};
    if (self->roles == NULL) {
        return false;
    }
    self->role_numbers = self->roles + labels;
    self->label_numbers = self->role_numbers + labels;
    for (size_t label = SE_FIRST_LABEL; label < labels; label++) {
        self->roles[label] = se_role(game, (se_label)label);
    }
    return true;
}

void se_canonizer_clear(se_canonizer *self) {
    se_release(self->budget, self->roles);
    se_release(self->budget, self->cells);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    return se_random_next(&(se_random){hash ^ value});
}

static se_label number_of(se_label *numbers, se_label label, se_label *count) {
    numbers[label] = numbers[label] != 0 ? numbers[label] : ++*count;
    return numbers[label];
}

/* Roles keep their numbers from board to board. Labels do not, since they only show which cells go
 * together. */
static uint64_t hash_board(const se_canonizer *self, const se_board *board, unsigned symmetry,
                           se_label *role_count) {
    const uint32_t width = symmetry & TRANSPOSES ? board->height : board->width;
    const uint32_t height = symmetry & TRANSPOSES ? board->width : board->height;
    uint64_t hash = mix(0, width);
    se_label label_count = 0;
    memset(self->label_numbers, 0, self->game->puzzle.label_count * sizeof(se_label));
    for (uint32_t cell = 0; cell < width * height; cell++) {
        const uint32_t x = symmetry & FLIPS_COLUMNS ? width - 1 - cell % width : cell % width;
        const uint32_t y = symmetry & FLIPS_ROWS ? height - 1 - cell / width : cell / width;
        const se_label label = board->cells[symmetry & TRANSPOSES ? x * height + y : y * width + x];
        uint64_t code = label;
        if (label >= SE_FIRST_LABEL && label != self->game->wildcard) {
            const se_label role = self->roles[label];
            code = role != SE_EMPTY ? number_of(self->role_numbers, role, role_count) : 0;
            code = code << 32 | (uint64_t)number_of(self->label_numbers, label, &label_count) << 16;
        }
        hash = mix(hash, code);
    }
    return hash;
}

bool se_canonical_form(se_canonizer *self, const void *position, uint64_t *form) {
    const se_game *game = self->game;
    const se_frame frame = se_frame_around(game, se_start_frame(game), position);
    if (!se_grow(self->budget, &self->cells, &self->cell_capacity, se_frame_cells(frame),
                 sizeof(se_label))) {
        return false;
    }
    const se_board start = {frame.width, frame.height,
                            se_cells_of(game, position, frame, self->cells)};
    *form = UINT64_MAX;
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        se_label role_count = 0;
        memset(self->role_numbers, 0, game->puzzle.label_count * sizeof(se_label));
        const uint64_t goal = hash_board(self, &game->puzzle.goal, symmetry, &role_count);
        const uint64_t both = mix(mix(0, goal), hash_board(self, &start, symmetry, &role_count));
        *form = both < *form ? both : *form;
    }
    return true;
}
