#include "core/permutation/signs.h"

#include "core/permutation/pieces.h"

se_sign se_sign_of(const se_signs *signs, const se_point *permutation) {
    bool seen[SE_MOST_CHAIN_POINTS];
    se_sign sign = 0;
    memset(seen, false, signs->degree);
    for (unsigned first = 0; first < signs->degree; first++) {
        if (signs->bits[first] == 0 || seen[first]) {
            continue;
        }
        for (unsigned at = permutation[first]; at != first; at = permutation[at]) {
            seen[at] = true;
            sign ^= signs->bits[first];
        }
    }
    return sign;
}

static void drop_free_signs(se_signs *self, const se_stabiliser_chain *stabiliser) {
    se_sign free_signs = 0;
    for (unsigned level = 0; level < self->degree; level++) {
        const se_chain_level *own = &stabiliser->levels[level];
        for (unsigned i = 1; i < own->size; i++) {
            free_signs |= se_sign_of(self, se_transversal(stabiliser, level, own->orbit[i]));
        }
    }
    for (unsigned point = 0; point < self->degree; point++) {
        self->bits[point] &= ~free_signs;
    }
}

static bool number_orbits(se_signs *self, const se_alphabet *alphabet, const se_point *base) {
    se_structure structure;
    se_sign by_orbit[SE_MOST_CHAIN_POINTS] = {0};
    se_sign next = 1;
    const bool has_orbits = se_structure_init(&structure, alphabet->moves, alphabet->budget);
    for (unsigned point = 0; has_orbits && point < self->degree; point++) {
        se_sign *bit = &by_orbit[structure.orbits[base[point]]];
        if (*bit == 0) {
            *bit = next;
            next *= 2;
        }
        self->bits[point] = *bit;
    }
    se_structure_clear(&structure);
    return has_orbits;
}

bool se_signs_init(se_signs *signs, const se_alphabet *alphabet, const se_word_table *table,
                   const se_stabiliser_chain *stabiliser) {
    const size_t degree = table->degree;
    const size_t words = table->starts[degree * degree];
    signs->degree = table->degree;
    signs->of_words =
        se_allocate(alphabet->budget, (words + degree * SE_SIGNED_ORBITS) * sizeof(uint32_t));
    if (signs->of_words == NULL || !number_orbits(signs, alphabet, table->base)) {
        return false;
    }
    drop_free_signs(signs, stabiliser);
    signs->prices = signs->of_words + words;
    uint32_t least[SE_SIGNED_ORBITS];
    for (unsigned bit = 0; bit < SE_SIGNED_ORBITS; bit++) {
        least[bit] = SE_TOO_COSTLY;
    }
    for (size_t level = degree; level-- > 0;) {
        memcpy(signs->prices + level * SE_SIGNED_ORBITS, least, sizeof least);
        for (uint32_t word = table->starts[level * degree];
             word < table->starts[(level + 1) * degree]; word++) {
            signs->of_words[word] = se_sign_of(signs, se_table_image(table, word));
            for (se_sign left = signs->of_words[word]; left != 0; left &= left - 1) {
                uint32_t *price = &least[__builtin_ctz(left)];
                *price = se_smaller(*price, table->words[word].cost);
            }
        }
    }
    return true;
}
