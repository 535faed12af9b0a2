#include "core/permutation/macros.h"

#include "core/base/random.h"
#include "core/permutation/pieces.h"

#include <stdlib.h>

enum {
    TRIALS_PER_POINT = 400,
    TRIALS_PER_POLL = 256,
    WORDS_TO_DRAW_FROM = 20000, /* which sets the greatest length of a random word */
    LONGEST_RANDOM_WORD = 16,
    MOST_MACROS = 1 << 20,
    MOST_ARROWS = 1 << 23,
    CONJUGATES_PER_SEED = 1 << 10 /* that bear on the choice of a base */
};

static uint64_t scramble(uint64_t value) {
    return se_random_next(&(se_random){value});
}

/* ---- Seeds ---- */

typedef struct seed {
    se_member *member;
    uint64_t type;
    uint64_t score; /* lower is better */
} seed;

typedef struct seeder {
    se_macros *macros;
    const se_alphabet *alphabet;
    unsigned degree;
    se_structure structure;
    se_random random;
    unsigned longest_word;
    seed seeds[SE_MOST_SEEDS];
    size_t count;
    uint16_t cycle_lengths[SE_MOST_CHAIN_POINTS]; /* by point */
    se_product word;
    se_product product;
} seeder;

static void measure_cycles(seeder *self, const se_point *image) {
    memset(self->cycle_lengths, 0, self->degree * sizeof *self->cycle_lengths);
    for (unsigned first = 0; first < self->degree; first++) {
        uint16_t length = 1;
        if (self->cycle_lengths[first] != 0) {
            continue;
        }
        for (unsigned at = image[first]; at != first; at = image[at]) {
            length++;
        }
        for (unsigned at = first; self->cycle_lengths[at] == 0; at = image[at]) {
            self->cycle_lengths[at] = length;
        }
    }
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

/* The slot that a power of the measured permutation would take, or NULL if it is no gain. */
static seed *find_slot(seeder *self, uint32_t power, uint64_t cost, seed *rated) {
    uint64_t support = 0;
    *rated = (seed){0};
    for (unsigned point = 0; point < self->degree; point++) {
        uint32_t length = self->cycle_lengths[point];
        length /= power > 1 && length > 1 ? common_divisor(power, length) : 1;
        if (length > 1) {
            support++;
            rated->type += scramble((uint64_t)self->structure.orbits[point] << 32 | length);
        }
    }
    rated->score = support * support * cost;
    if (support == 0 || cost >= SE_TOO_COSTLY) {
        return NULL;
    }
    seed *slot = self->seeds;
    for (seed *each = self->seeds; each < self->seeds + SE_MOST_SEEDS; each++) {
        if (each->member == NULL || each->type == rated->type) {
            slot = each;
            break;
        }
        slot = each->score > slot->score ? each : slot;
    }
    return slot->member == NULL || rated->score < slot->score ? slot : NULL;
}

/* False without memory. */
static bool offer_product(seeder *self) {
    seed rated;
    measure_cycles(self, self->product.image);
    seed *slot = find_slot(self, 1, se_product_cost(self->alphabet, &self->product), &rated);
    if (slot == NULL) {
        return true;
    }
    self->count += slot->member == NULL;
    se_release(self->alphabet->budget, slot->member);
    *slot = rated;
    slot->member =
        se_member_new(self->alphabet, self->product.image, se_phrase_of(&self->product.word));
    return slot->member != NULL;
}

static se_factor any_move(seeder *self) {
    const uint64_t move = se_random_below(&self->random, self->alphabet->moves->count);
    return (se_factor){self->macros->members[move], false};
}

static void draw_word(seeder *self) {
    se_product_begin(self->alphabet, &self->word);
    for (uint64_t left = 1 + se_random_below(&self->random, self->longest_word); left > 0; left--) {
        se_product_multiply(self->alphabet, &self->word, any_move(self));
    }
}

static void multiply_by_word(seeder *self, const se_point *image, bool is_inverted) {
    se_follow(self->product.image, image, self->degree);
    se_word_append(self->alphabet, &self->product.word,
                   (se_phrase){self->word.room, self->word.word.length, is_inverted});
}

static bool try_commutator(seeder *self, se_factor first) {
    se_point inverse[SE_MOST_CHAIN_POINTS];
    se_invert(inverse, self->word.image, self->degree);
    se_product_begin(self->alphabet, &self->product);
    se_product_multiply(self->alphabet, &self->product, first);
    multiply_by_word(self, self->word.image, false);
    se_product_multiply(self->alphabet, &self->product, (se_factor){first.member, true});
    multiply_by_word(self, inverse, true);
    return offer_product(self);
}

/* The least power of the word that leaves only cycles of the length of one point's. */
static bool try_power(seeder *self) {
    seed rated;
    uint32_t power = 1;
    measure_cycles(self, self->word.image);
    const uint32_t kept = self->cycle_lengths[se_random_below(&self->random, self->degree)];
    for (unsigned point = 0; point < self->degree && power <= 4 * self->degree; point++) {
        const uint32_t length = self->cycle_lengths[point];
        power *= length > 1 && length != kept ? length / common_divisor(power, length) : 1;
    }
    const uint64_t cost = (uint64_t)power * se_product_cost(self->alphabet, &self->word);
    if (power > 4 * self->degree || find_slot(self, power, cost, &rated) == NULL) {
        return true;
    }
    se_product_begin(self->alphabet, &self->product);
    for (; power > 0; power--) {
        multiply_by_word(self, self->word.image, false);
    }
    return offer_product(self);
}

static bool try_seed(seeder *self) {
    const uint64_t way = se_random_below(&self->random, 4);
    const se_factor first =
        way % 2 == 0 || self->count == 0
            ? any_move(self)
            : (se_factor){self->seeds[se_random_below(&self->random, self->count)].member, false};
    draw_word(self);
    if (way < 2) {
        return try_commutator(self, first);
    }
    se_product_multiply(self->alphabet, &self->word, first);
    return try_power(self);
}

static int compare_seeds(const void *first, const void *second) {
    const seed *a = first;
    const seed *b = second;
    return a->score != b->score ? (a->score > b->score) - (a->score < b->score)
                                : (a->type > b->type) - (a->type < b->type);
}

/* Adds the seeds to the members, the best first. */
static bool find_seeds(se_macros *macros) {
    const se_alphabet *alphabet = macros->alphabet;
    seeder *self = se_allocate(alphabet->budget, sizeof *self);
    if (self == NULL) {
        return false;
    }
    memset(self, 0, offsetof(seeder, word));
    self->macros = macros;
    self->alphabet = alphabet;
    self->degree = alphabet->moves->degree;
    for (uint64_t words = 1; words < WORDS_TO_DRAW_FROM && self->longest_word < LONGEST_RANDOM_WORD;
         self->longest_word++) {
        words *= (alphabet->moves->count + 1) * 2 / 3;
    }
    bool going = se_structure_init(&self->structure, alphabet->moves, alphabet->budget);
    for (unsigned trial = 0; going && trial < TRIALS_PER_POINT * self->degree; trial++) {
        going =
            try_seed(self) && (trial % TRIALS_PER_POLL > 0 || se_budget_lasts(alphabet->budget));
    }
    qsort(self->seeds, self->count, sizeof(seed), compare_seeds);
    for (size_t i = 0; i < self->count; i++) {
        macros->members[macros->member_count++] = self->seeds[i].member;
    }
    se_structure_clear(&self->structure);
    se_release(alphabet->budget, self);
    return going;
}

/* ---- Conjugates ---- */

/* The hashes of the macros listed, by open addressing. A false match would only lose a macro. */
typedef struct hash_set {
    uint32_t *slots;
    size_t mask;
} hash_set;

static bool is_new(hash_set *seen, const se_arrow *arrows, uint32_t count) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++) {
        hash += scramble((uint64_t)arrows[i].from << 16 | arrows[i].to);
    }
    const uint32_t tag = (uint32_t)(hash >> 32) | 1;
    size_t slot = (size_t)hash & seen->mask;
    while (seen->slots[slot] != 0 && seen->slots[slot] != tag) {
        slot = (slot + 1) & seen->mask;
    }
    const bool is_free = seen->slots[slot] == 0;
    seen->slots[slot] = tag;
    return is_free;
}

static bool make_room(se_macros *self) {
    se_budget *budget = self->alphabet->budget;
    return se_grow(budget, &self->macros, &self->capacity, self->count + 1, sizeof(se_macro)) &&
           se_grow(budget, &self->arrows, &self->arrow_capacity,
                   self->arrow_count + self->alphabet->moves->degree, sizeof(se_arrow));
}

/* Keeps the macro whose arrows have been written after the last, if it is new. */
static void add_macro(se_macros *self, hash_set *seen, se_macro macro) {
    macro.first = (uint32_t)self->arrow_count;
    if (macro.support > 0 && is_new(seen, self->arrows + macro.first, macro.support)) {
        self->macros[self->count++] = macro;
        self->arrow_count += macro.support;
    }
}

static bool add_seed(se_macros *self, hash_set *seen, size_t index) {
    const se_member *member = self->members[index];
    se_macro macro = {member->costs[0], (uint32_t)self->count, (uint32_t)index, 0, 0};
    if (!make_room(self)) {
        return false;
    }
    for (se_point point = 0; point < self->alphabet->moves->degree; point++) {
        self->arrows[self->arrow_count + macro.support] =
            (se_arrow){point, member->images[0][point]};
        macro.support += member->images[0][point] != point;
    }
    add_macro(self, seen, macro);
    return true;
}

/* The conjugate makes the move, then the parent, and then undoes the move. */
static bool add_conjugate(se_macros *self, hash_set *seen, size_t parent, size_t move) {
    if (!make_room(self)) {
        return false;
    }
    const se_macro *inner = &self->macros[parent];
    const se_member *outer = self->members[move];
    const se_point *back = outer->images[1];
    const uint32_t cost = inner->cost + outer->costs[0] + outer->costs[1];
    for (uint32_t i = 0; i < inner->support; i++) {
        const se_arrow arrow = self->arrows[inner->first + i];
        self->arrows[self->arrow_count + i] = (se_arrow){back[arrow.from], back[arrow.to]};
    }
    if (cost < SE_TOO_COSTLY) {
        add_macro(self, seen,
                  (se_macro){cost, (uint32_t)parent, (uint32_t)move, 0, inner->support});
    }
    return true;
}

/* Lists conjugates of the macros from `first` on, until there are so many more arrows. */
static bool add_conjugates(se_macros *self, hash_set *seen, size_t first, size_t arrows) {
    const size_t moves = self->alphabet->moves->count;
    const size_t end = self->arrow_count + arrows;
    bool going = true;
    for (size_t next = first * moves;
         going && next < self->count * moves && self->arrow_count < end &&
         self->count < seen->mask / 2 && next - first * moves < 4 * arrows;
         next++) {
        going = add_conjugate(self, seen, next / moves, next % moves) &&
                (next % (1 << 14) > 0 || se_budget_lasts(self->alphabet->budget));
    }
    return going;
}

/* The best seed gets enough arrows for every 3-cycle, and the others less and less. */
static bool list_conjugates(se_macros *self) {
    const size_t moves = self->alphabet->moves->count;
    const uint32_t degree = self->alphabet->moves->degree;
    const uint32_t arrows = se_smaller(degree * degree * degree, MOST_ARROWS / 4);
    hash_set seen = {.mask = 1};
    while (seen.mask < 4 * (se_smaller(2 * arrows, MOST_MACROS) + self->member_count)) {
        seen.mask = 2 * seen.mask + 1;
    }
    seen.slots = se_allocate(self->alphabet->budget, (seen.mask + 1) * sizeof *seen.slots);
    bool going = seen.slots != NULL;
    if (going) {
        memset(seen.slots, 0, (seen.mask + 1) * sizeof *seen.slots);
    }
    for (size_t i = 0; going && i < moves; i++) {
        going = add_seed(self, &seen, i);
    }
    going = going && add_conjugates(self, &seen, 0, arrows / 4);
    for (size_t i = moves; going && i < self->member_count; i++) {
        const size_t first = self->count;
        going = add_seed(self, &seen, i) &&
                add_conjugates(self, &seen, first, arrows / (i - moves + 1));
    }
    se_release(self->alphabet->budget, seen.slots);
    return going;
}

bool se_macros_init(se_macros *macros, const se_alphabet *alphabet) {
    const se_permutations *moves = alphabet->moves;
    *macros = (se_macros){.alphabet = alphabet,
                          .members = se_allocate(alphabet->budget, (moves->count + SE_MOST_SEEDS) *
                                                                       sizeof(se_member *))};
    bool going = macros->members != NULL;
    for (size_t i = 0; going && i < moves->count; i++) {
        const se_phrase phrase = {&alphabet->letters[i], alphabet->letters[i].power > 0, false};
        macros->members[macros->member_count++] =
            se_member_new(alphabet, se_permutation(moves, i), phrase);
        going = macros->members[i] != NULL;
    }
    return going && find_seeds(macros) && list_conjugates(macros);
}

void se_macros_clear(se_macros *macros) {
    se_budget *budget = macros->alphabet->budget;
    for (size_t i = 0; i < macros->member_count; i++) {
        se_release(budget, macros->members[i]);
    }
    se_release(budget, macros->members);
    se_release(budget, macros->macros);
    se_release(budget, macros->arrows);
}

/* The letters that undo the moves are written backward at the end of the word's room meanwhile. */
void se_spell_macro(const se_macros *macros, size_t index, se_word *word) {
    const se_alphabet *alphabet = macros->alphabet;
    const uint32_t capacity = word->capacity;
    se_word_empty(word);
    for (; macros->macros[index].parent != index; index = macros->macros[index].parent) {
        const se_letter letter = alphabet->letters[macros->macros[index].source];
        if (word->capacity <= word->length + 1) {
            word->is_spoiled = true;
            break;
        }
        word->letters[--word->capacity] = se_inverse_letter(alphabet, letter);
        se_word_append(alphabet, word, (se_phrase){&letter, 1, false});
    }
    if (!word->is_spoiled) {
        const se_factor inner = {macros->members[macros->macros[index].source], false};
        se_word_append(alphabet, word, se_factor_phrase(inner));
    }
    se_word_append(alphabet, word,
                   (se_phrase){word->letters + word->capacity, capacity - word->capacity, false});
    word->capacity = capacity;
}

/* ---- The base ---- */

/* The weight of the macros that move each point, and that the base so far has left. */
static void weigh_points(const se_macros *self, const uint32_t *left, size_t count,
                         double *weights) {
    uint32_t least = UINT32_MAX;
    memset(weights, 0, self->alphabet->moves->degree * sizeof *weights);
    for (size_t i = 0; i < count; i++) {
        least = se_smaller(least, self->macros[left[i]].cost);
    }
    for (size_t i = 0; i < count; i++) {
        const se_macro *macro = &self->macros[left[i]];
        const double share = (double)least / macro->cost;
        const double weight = share * share * share * share * share * share;
        for (uint32_t arrow = 0; arrow < macro->support; arrow++) {
            weights[self->arrows[macro->first + arrow].from] += weight;
        }
    }
}

static size_t drop_movers(const se_macros *self, uint32_t *left, size_t count, unsigned point) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const se_macro *macro = &self->macros[left[i]];
        uint32_t arrow = 0;
        while (arrow < macro->support && self->arrows[macro->first + arrow].from != point) {
            arrow++;
        }
        left[kept] = left[i];
        kept += arrow == macro->support;
    }
    return kept;
}

/* The first conjugates of each seed, and of the moves. */
static size_t list_cheap_macros(const se_macros *self, uint32_t *cheap) {
    size_t count = 0;
    for (size_t i = 0, since_seed = 0; i < self->count; i++, since_seed++) {
        since_seed = self->macros[i].parent == i ? 0 : since_seed;
        cheap[count] = (uint32_t)i;
        count += since_seed < CONJUGATES_PER_SEED;
    }
    return count;
}

bool se_choose_base(const se_macros *macros, const bool *is_last, se_point *base) {
    const unsigned degree = macros->alphabet->moves->degree;
    uint32_t *left = se_allocate(macros->alphabet->budget, macros->count * sizeof *left);
    double weights[SE_MOST_CHAIN_POINTS];
    if (left == NULL) {
        return false;
    }
    size_t count = list_cheap_macros(macros, left);
    se_set_identity(base, degree);
    for (unsigned level = 0; level < degree; level++) {
        weigh_points(macros, left, count, weights);
        for (unsigned other = level + 1; other < degree; other++) {
            const se_point best = base[level];
            const se_point rival = base[other];
            if (is_last[rival] != is_last[best] ? is_last[best] : weights[rival] < weights[best]) {
                base[level] = rival;
                base[other] = best;
            }
        }
        count = drop_movers(macros, left, count, base[level]);
    }
    se_release(macros->alphabet->budget, left);
    return true;
}
