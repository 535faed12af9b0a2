#include "core/permutation/words.h"

/* An axis of a greater order uses only the powers up to GREATEST_POWER either way. The gap between
 * those is too wide for the sum of two to cross. */
enum { MOST_MODULUS = 4096, GREATEST_POWER = 1024, MOST_MOVES = 4096, NO_AXIS = UINT16_MAX };

/* ---- The alphabet ---- */

static bool commute(const se_point *a, const se_point *b, unsigned degree) {
    unsigned point = 0;
    while (point < degree && a[b[point]] == b[a[point]]) {
        point++;
    }
    return point == degree;
}

/* The order, or MOST_MODULUS + 1 for any greater. */
static uint32_t find_order(const se_point *image, unsigned degree) {
    uint32_t order = 1;
    for (unsigned point = 0; point < degree && order <= MOST_MODULUS; point++) {
        uint32_t length = 1;
        for (unsigned at = image[point]; at != point; at = image[at]) {
            length++;
        }
        for (const uint32_t step = order; order % length != 0;) {
            order += step;
        }
    }
    return se_smaller(order, MOST_MODULUS + 1);
}

/* Gives the letter to those of some moves that are this permutation. */
static void claim(se_alphabet *self, const uint16_t *moves, size_t count, const se_point *image,
                  se_letter letter) {
    for (size_t i = 0; i < count; i++) {
        if (memcmp(se_permutation(self->moves, moves[i]), image,
                   self->moves->degree * sizeof *image) == 0) {
            self->letters[moves[i]] = letter;
        }
    }
}

/* Finds the later moves that are powers of the axis's first. */
static void claim_powers(se_alphabet *self, size_t first, uint16_t axis) {
    const unsigned degree = self->moves->degree;
    const se_point *base = se_permutation(self->moves, first);
    uint16_t kin[MOST_MOVES];
    size_t count = 0;
    for (size_t move = first; move < self->moves->count; move++) {
        kin[count] = (uint16_t)move;
        count += self->letters[move].axis == NO_AXIS &&
                 commute(base, se_permutation(self->moves, move), degree);
    }
    se_point image[SE_MOST_CHAIN_POINTS];
    se_point inverse[SE_MOST_CHAIN_POINTS];
    se_set_identity(image, degree);
    for (uint32_t power = 1; power <= se_smaller(self->axes[axis].modulus / 2, GREATEST_POWER);
         power++) {
        const se_letter letter = {axis, (uint16_t)power};
        se_follow(image, base, degree);
        se_invert(inverse, image, degree);
        claim(self, kin, count, inverse, se_inverse_letter(self, letter));
        claim(self, kin, count, image, letter);
    }
}

/* Breadth-first search of the powers. */
static void price_powers(se_alphabet *self, uint16_t axis, bool is_cyclic) {
    const se_axis *own = &self->axes[axis];
    uint16_t queue[MOST_MODULUS] = {0};
    for (uint32_t power = 0; power < own->modulus; power++) {
        own->powers[power].cost = power == 0 ? 0 : SE_TOO_COSTLY;
    }
    for (size_t next = 0, count = 1; next < count && count < own->modulus; next++) {
        const se_letter from = {axis, queue[next]};
        for (size_t move = 0; move < self->moves->count; move++) {
            if (self->letters[move].axis != axis) {
                continue;
            }
            const uint16_t to = se_merge_letters(self, from, self->letters[move]).power;
            if (own->powers[to].cost == SE_TOO_COSTLY &&
                (is_cyclic || se_smaller(to, MOST_MODULUS - to) <= GREATEST_POWER)) {
                own->powers[to] = (se_power){se_letter_cost(self, from) + 1, (uint32_t)move};
                queue[count++] = to;
            }
        }
    }
}

static bool add_axis(se_alphabet *self, size_t first) {
    const unsigned degree = self->moves->degree;
    const se_point *image = se_permutation(self->moves, first);
    const uint32_t order = find_order(image, degree);
    const uint32_t modulus = se_smaller(order, MOST_MODULUS);
    const uint16_t axis = (uint16_t)self->axis_count++;
    self->axes[axis] = (se_axis){modulus, se_allocate(self->budget, modulus * sizeof(se_power))};
    if (self->axes[axis].powers == NULL) {
        return false;
    }
    self->letters[first] = (se_letter){axis, order > 1};
    claim_powers(self, first, axis);
    price_powers(self, axis, order == modulus);
    return true;
}

bool se_alphabet_init(se_alphabet *alphabet, const se_permutations *moves, se_budget *budget) {
    *alphabet = (se_alphabet){.moves = moves,
                              .budget = budget,
                              .axes = se_allocate(budget, moves->count * sizeof(se_axis)),
                              .letters = se_allocate(budget, moves->count * sizeof(se_letter))};
    uint16_t firsts[MOST_MOVES];
    bool going = moves->count <= MOST_MOVES && alphabet->axes != NULL && alphabet->letters != NULL;
    for (size_t move = 0; going && move < moves->count; move++) {
        alphabet->letters[move] = (se_letter){NO_AXIS, 0};
    }
    size_t count = 0;
    for (size_t move = 0; going && move < moves->count; move++) {
        if (alphabet->letters[move].axis == NO_AXIS) {
            firsts[count++] = (uint16_t)move;
            going = add_axis(alphabet, move);
        }
    }
    alphabet->commutes = going ? se_allocate(budget, count * count) : NULL;
    for (size_t pair = 0; alphabet->commutes != NULL && pair < count * count; pair++) {
        alphabet->commutes[pair] =
            commute(se_permutation(moves, firsts[pair / count]),
                    se_permutation(moves, firsts[pair % count]), moves->degree);
    }
    return alphabet->commutes != NULL;
}

void se_alphabet_clear(se_alphabet *alphabet) {
    for (size_t axis = 0; axis < alphabet->axis_count; axis++) {
        se_release(alphabet->budget, alphabet->axes[axis].powers);
    }
    se_release(alphabet->budget, alphabet->axes);
    se_release(alphabet->budget, alphabet->letters);
    se_release(alphabet->budget, alphabet->commutes);
}

/* ---- Words ---- */

uint32_t se_phrase_cost(const se_alphabet *alphabet, se_phrase phrase) {
    uint32_t cost = 0;
    for (uint32_t i = 0; i < phrase.length && cost < SE_TOO_COSTLY; i++) {
        cost += se_letter_cost(alphabet, se_letter_at(alphabet, phrase, i));
    }
    return se_smaller(cost, SE_TOO_COSTLY);
}

static void append_letter(const se_alphabet *alphabet, se_word *word, se_letter letter) {
    const bool *commutes = alphabet->commutes + letter.axis * alphabet->axis_count;
    se_letter *end = word->letters + word->length;
    se_letter *at = end;
    while (at > word->letters && at[-1].axis != letter.axis && commutes[at[-1].axis]) {
        at--;
    }
    if (at > word->letters && at[-1].axis == letter.axis) {
        const se_letter merged = se_merge_letters(alphabet, at[-1], letter);
        if (merged.power == 0) {
            memmove(at - 1, at, (size_t)(end - at) * sizeof *at);
            word->length--;
            return;
        }
        if (se_letter_cost(alphabet, merged) < SE_TOO_COSTLY) {
            at[-1] = merged;
            return;
        }
    }
    word->is_spoiled |=
        word->length == word->capacity || se_letter_cost(alphabet, letter) == SE_TOO_COSTLY;
    if (!word->is_spoiled) {
        word->letters[word->length++] = letter;
    }
}

void se_word_append(const se_alphabet *alphabet, se_word *word, se_phrase phrase) {
    for (uint32_t i = 0; i < phrase.length && !word->is_spoiled; i++) {
        append_letter(alphabet, word, se_letter_at(alphabet, phrase, i));
    }
}

bool se_word_emit(const se_alphabet *alphabet, const se_word *word, se_solution *solution) {
    bool going = true;
    for (uint32_t i = 0; i < word->length; i++) {
        for (se_letter left = word->letters[i]; going && left.power != 0;) {
            const uint32_t move = alphabet->axes[left.axis].powers[left.power].move;
            going = se_solution_add(solution, alphabet->moves->moves[move]);
            left = se_merge_letters(alphabet, left,
                                    se_inverse_letter(alphabet, alphabet->letters[move]));
        }
    }
    return going;
}

/* ---- Members ---- */

se_member *se_member_new(const se_alphabet *alphabet, const se_point *image, se_phrase phrase) {
    const unsigned degree = alphabet->moves->degree;
    const size_t letter_bytes = phrase.length * sizeof(se_letter);
    se_member *member =
        se_allocate(alphabet->budget, sizeof *member + letter_bytes + 2 * sizeof *image * degree);
    if (member == NULL) {
        return NULL;
    }
    se_letter *letters = memcpy(member + 1, phrase.letters, letter_bytes);
    se_point *images = memcpy(letters + phrase.length, image, degree * sizeof *image);
    se_invert(images + degree, image, degree);
    *member =
        (se_member){.costs = {se_phrase_cost(alphabet, phrase),
                              se_phrase_cost(alphabet, (se_phrase){letters, phrase.length, true})},
                    .length = phrase.length,
                    .letters = letters,
                    .images = {images, images + degree}};
    return member;
}

void se_product_begin(const se_alphabet *alphabet, se_product *product) {
    product->word = (se_word){.letters = product->room, .capacity = SE_MOST_LETTERS};
    se_set_identity(product->image, alphabet->moves->degree);
}

void se_product_multiply(const se_alphabet *alphabet, se_product *product, se_factor factor) {
    se_follow(product->image, se_factor_image(factor), alphabet->moves->degree);
    se_word_append(alphabet, &product->word, se_factor_phrase(factor));
}
