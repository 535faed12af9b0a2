#include "formats/position/family.h"

#include "core/base/error.h"

#include <xxhash.h>

static uint64_t add_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

static uint64_t take_fingerprint(const se_game *game) {
    const se_puzzle *puzzle = &game->puzzle;
    const se_rule *rules = game->plugin->rules;
    const uint64_t widths = (uint64_t)puzzle->start.width << 32 | puzzle->goal.width;
    uint64_t hash = add_text(widths, game->plugin->name) + puzzle->start.height;
    for (size_t i = 0; rules != NULL && rules[i].name != NULL; i++) {
        char number[SE_NUMBER_TEXT];
        hash = add_text(hash, se_rule_text(&rules[i], puzzle->rules[i], number));
    }
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->goal); cell++) {
        hash = add_text(hash, puzzle->labels[puzzle->goal.cells[cell]]);
    }
    const uint32_t floor = se_may_have_floor_marks(game) ? se_cell_count(&puzzle->start) : 0;
    for (uint32_t cell = 0; cell < floor; cell++) {
        hash = add_text(hash, puzzle->labels[se_floor_mark(game, cell)]);
    }
    return hash;
}

se_family *se_family_new(se_game *game) {
    const se_puzzle *puzzle = &game->puzzle;
    se_family *self = malloc(sizeof *self);
    uint64_t *hashes = se_arena_take(&game->arena, puzzle->label_count, sizeof *hashes);
    if (self == NULL || hashes == NULL) {
        free(self);
        se_game_free(game);
        return NULL;
    }
    for (uint32_t label = 0; label < puzzle->label_count; label++) {
        hashes[label] = add_text(0, puzzle->labels[label]);
    }
    *self = (se_family){.references = 1,
                        .game = game,
                        .fingerprint = take_fingerprint(game),
                        .label_hashes = hashes,
                        .searching = PTHREAD_MUTEX_INITIALIZER,
                        .distances = {.game = game, .budget = &self->budget}};
    return self;
}

void se_family_release(se_family *self) {
    if (--self->references > 0) {
        return;
    }
    while (self->heuristics != NULL) {
        prepared_heuristic *first = self->heuristics;
        self->heuristics = first->next;
        se_evaluator_close(&first->evaluator);
        free(first);
    }
    se_distance_cache_clear(&self->distances);
    se_game_free(self->game);
    free(self);
}

se_position *se_family_member(se_family *self, const void *bytes, se_error *error) {
    const size_t size = self->game->puzzle.position_size;
    se_position *position = malloc(sizeof *position + size);
    if (position == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    self->references++;
    position->family = self;
    memcpy(position->bytes, bytes, size);
    return position;
}
