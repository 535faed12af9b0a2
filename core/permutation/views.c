#include "core/permutation/views.h"

typedef struct candidate {
    se_point_set pieces;
    uint32_t overlap; /* with the views chosen so far */
    uint16_t symmetry;
    uint8_t pattern;
} candidate;

static se_view make_view(const se_model *model, const se_point_map *symmetry,
                         const se_piece_pattern *pattern) {
    const se_point_map inverse = se_inverse_map(symmetry, model->degree);
    se_view view = {.pattern = pattern, .symmetry = symmetry};
    for (unsigned i = 0; i < pattern->count; i++) {
        view.pieces[i] = inverse.of[pattern->pieces[i]];
    }
    return view;
}

/* Drops the candidates that would repeat a view of those pieces, and returns how many are left. */
static size_t note_choice(candidate *candidates, size_t count, se_point_set pieces) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t shared = se_set_size(candidates[i].pieces & pieces);
        candidates[i].overlap += shared * shared * shared;
        candidates[kept] = candidates[i];
        kept += candidates[i].pieces != pieces;
    }
    return kept;
}

void se_choose_views(se_views *chosen, const se_model *model, const se_symmetries *symmetries,
                     const se_piece_pattern *patterns, unsigned pattern_count) {
    candidate candidates[SE_MOST_BOARD_SYMMETRIES * SE_MOST_PIECE_PATTERNS];
    size_t count = 0;
    for (unsigned symmetry = 0; symmetry < symmetries->count; symmetry++) {
        for (unsigned pattern = 0; pattern < pattern_count; pattern++) {
            const se_view view = make_view(model, &symmetries->maps[symmetry], &patterns[pattern]);
            candidate *added = &candidates[count++];
            *added = (candidate){.symmetry = (uint16_t)symmetry, .pattern = (uint8_t)pattern};
            for (unsigned i = 0; i < patterns[pattern].count; i++) {
                added->pieces |= model->ties[view.pieces[i]];
            }
        }
    }
    for (chosen->count = 0; count > 0 && chosen->count < SE_MOST_VIEWS;) {
        candidate best = candidates[0];
        for (size_t i = 1; i < count; i++) {
            best = candidates[i].overlap < best.overlap ? candidates[i] : best;
        }
        se_view view = make_view(model, &symmetries->maps[best.symmetry], &patterns[best.pattern]);
        view.table = best.pattern;
        chosen->views[chosen->count++] = view;
        /* The last piece has no choice of point, so this view alone is exact. */
        if (se_set_size(best.pieces) + 1 >= model->degree && model->has_inverses) {
            return;
        }
        if (model->has_inverses) {
            view.is_inverse = true;
            chosen->views[chosen->count++] = view;
        }
        count = note_choice(candidates, count, best.pieces);
    }
}
