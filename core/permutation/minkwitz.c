#include "core/permutation/minkwitz.h"

#include "core/base/random.h"
#include "core/permutation/macros.h"
#include "core/permutation/pieces.h"

#include <math.h>

enum {
    TABLE_BYTES = 8 << 20, /* roughly; it sets the words for each slot */
    MOST_WORDS_PER_SLOT = 64,
    TRIALS_PER_WORD = 12,
    LEAST_TRIALS_PER_SLOT = 48,
    TRIALS_PER_POLL = 1 << 10,
    PASSES_BEFORE_SIFTING = 2,
    PASSES_WHEN_WHOLE = 3,
    MOST_PASSES = 40,
    CHEAP_PER_LEVEL = 4,
    DRAWS_FOR_A_MOVER = 16,
    MOST_FACTORS = 3
};

/* The words that bring one level's piece home from one point, the cheapest first. */
typedef struct slot {
    unsigned count;
    uint32_t limit; /* a word must be cheaper to get in */
    se_member **words;
} slot;

typedef struct table_level {
    unsigned count; /* of the slots that have words */
    se_point points[SE_MOST_CHAIN_POINTS];
} table_level;

struct se_minkwitz {
    const se_alphabet *alphabet;
    se_budget *budget;
    unsigned degree;
    unsigned room; /* in a slot */
    bool has_memory;
    se_random random;
    double log_order; /* of the products of one word for each level */
    se_point base[SE_MOST_CHAIN_POINTS];
    slot *slots;
    table_level *levels;
    se_member **moves; /* on the renumbered points */
    size_t move_count;

    /* The levels that have words, in order, and the slots with the cheapest of each. */
    unsigned used_count;
    se_point used[SE_MOST_CHAIN_POINTS];
    const slot *cheap[SE_MOST_CHAIN_POINTS * CHEAP_PER_LEVEL];

    se_product product;
};

static slot *slot_at(const se_minkwitz *self, unsigned level, unsigned point) {
    return &self->slots[level * self->degree + point];
}

/* ---- Storing words ---- */

static bool open_slot(se_minkwitz *self, unsigned level, unsigned point) {
    table_level *own = &self->levels[level];
    slot *empty = slot_at(self, level, point);
    empty->words = se_allocate(self->budget, self->room * sizeof(se_member *));
    if (empty->words != NULL) {
        own->points[own->count++] = (se_point)point;
        self->log_order += log((own->count + 1.0) / own->count);
    }
    return empty->words != NULL;
}

static void drop_word(se_minkwitz *self, slot *own, unsigned index) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a slot with a word is open */
    se_release(self->budget, own->words[index]);
    own->count--;
    memmove((void *)(own->words + index), (void *)(own->words + index + 1),
            (own->count - index) * sizeof(se_member *));
}

/* Stores the product, which fixes the points before the level, if its slot has room for it. */
static void store(se_minkwitz *self, unsigned level, unsigned point) {
    const uint32_t cost = se_product_cost(self->alphabet, &self->product);
    const size_t bytes = (self->degree - level) * sizeof(se_point);
    slot *own = slot_at(self, level, point);
    unsigned twin = 0;
    if (cost >= own->limit) {
        return;
    }
    while (twin < own->count &&
           memcmp(own->words[twin]->images[0] + level, self->product.image + level, bytes) != 0) {
        twin++;
    }
    if (twin < own->count && own->words[twin]->costs[0] <= cost) {
        return;
    }
    se_member *member =
        se_member_new(self->alphabet, self->product.image, se_phrase_of(&self->product.word));
    if (member == NULL || (own->words == NULL && !open_slot(self, level, point))) {
        se_release(self->budget, member);
        self->has_memory = false;
        return;
    }
    if (twin < own->count || own->count == self->room) {
        drop_word(self, own, se_smaller(twin, own->count - 1));
    }
    unsigned place = own->count++;
    for (; place > 0 && own->words[place - 1]->costs[0] > cost; place--) {
        own->words[place] = own->words[place - 1];
    }
    own->words[place] = member;
    own->limit = own->count == self->room ? own->words[own->count - 1]->costs[0] : SE_TOO_COSTLY;
}

static unsigned first_moved(const se_minkwitz *self, unsigned level) {
    while (level < self->degree && self->product.image[level] == level) {
        level++;
    }
    return level;
}

static void store_product(se_minkwitz *self, unsigned level) {
    unsigned point = level;
    while (self->product.image[point] != level) {
        point++;
    }
    store(self, level, point);
}

static void multiply(se_minkwitz *self, const se_factor *factors, size_t count) {
    se_product_begin(self->alphabet, &self->product);
    for (size_t i = 0; i < count; i++) {
        se_product_multiply(self->alphabet, &self->product, factors[i]);
    }
}

static unsigned image_under(const se_factor *factors, size_t count, unsigned point) {
    for (size_t i = 0; i < count; i++) {
        point = se_factor_image(factors[i])[point];
    }
    return point;
}

/* Most products are no gain, so the slot and the cost are found before anything is multiplied. The
 * product must fix the points before the level. */
static void try_product(se_minkwitz *self, unsigned level, const se_factor *factors, size_t count) {
    while (level < self->degree && image_under(factors, count, level) == level) {
        level++;
    }
    if (level == self->degree) {
        return;
    }
    unsigned point = level;
    int64_t cost = 0;
    for (size_t i = count; i-- > 0;) {
        point = factors[i].member->images[!factors[i].is_inverted][point];
        cost += factors[i].member->costs[factors[i].is_inverted];
    }
    const uint32_t limit = slot_at(self, level, point)->limit;
    for (size_t i = 1; i < count && cost >= limit; i++) {
        cost -= se_count_cancelled(self->alphabet, se_factor_phrase(factors[i - 1]),
                                   se_factor_phrase(factors[i]));
    }
    if (cost < limit) {
        multiply(self, factors, count);
        store(self, level, point);
    }
}

/* ---- Macros ---- */

static void store_macro(se_minkwitz *self, const se_macros *macros, size_t index,
                        const se_point *numbers) {
    const se_macro *macro = &macros->macros[index];
    const se_arrow *arrows = macros->arrows + macro->first;
    const se_arrow *first = arrows;
    for (const se_arrow *arrow = arrows; arrow < arrows + macro->support; arrow++) {
        first = numbers[arrow->to] < numbers[first->to] ? arrow : first;
    }
    /* Its true cost is less where powers merge. */
    if (macro->cost - macro->cost / 4 <
        slot_at(self, numbers[first->to], numbers[first->from])->limit) {
        se_product_begin(self->alphabet, &self->product);
        se_spell_macro(macros, index, &self->product.word);
        for (const se_arrow *arrow = arrows; arrow < arrows + macro->support; arrow++) {
            self->product.image[numbers[arrow->from]] = numbers[arrow->to];
        }
        store(self, numbers[first->to], numbers[first->from]);
    }
}

static bool renumber_moves(se_minkwitz *self, const se_macros *macros, const se_point *numbers) {
    const size_t count = self->alphabet->moves->count;
    self->moves = se_allocate(self->budget, count * sizeof(se_member *));
    bool going = self->moves != NULL;
    while (going && self->move_count < count) {
        const se_factor move = {macros->members[self->move_count], false};
        for (unsigned point = 0; point < self->degree; point++) {
            self->product.image[point] = numbers[se_factor_image(move)[self->base[point]]];
        }
        self->moves[self->move_count] =
            se_member_new(self->alphabet, self->product.image, se_factor_phrase(move));
        going = self->moves[self->move_count++] != NULL;
    }
    return going;
}

static bool goes_on(const se_minkwitz *self, size_t trial) {
    return self->has_memory && (trial % TRIALS_PER_POLL > 0 || se_budget_lasts(self->budget));
}

/* It chooses the base too. */
static bool store_macros(se_minkwitz *self, const bool *is_last) {
    se_macros macros;
    se_point numbers[SE_MOST_CHAIN_POINTS];
    bool going =
        se_macros_init(&macros, self->alphabet) && se_choose_base(&macros, is_last, self->base);
    if (going) {
        se_invert(numbers, self->base, self->degree);
        going = renumber_moves(self, &macros, numbers);
    }
    for (size_t i = 0; going && i < macros.count; i++) {
        store_macro(self, &macros, i, numbers);
        going = goes_on(self, i);
    }
    se_macros_clear(&macros);
    return going;
}

/* ---- Drawing words. Levels are given by their places in `used` ---- */

static unsigned draw(se_minkwitz *self, size_t bound) {
    return (unsigned)((se_random_next(&self->random) >> 32) * bound >> 32);
}

/* The cheaper are the likelier. */
static se_factor word_in(se_minkwitz *self, const slot *own) {
    return (se_factor){own->words[draw(self, 1 + draw(self, own->count))], false};
}

static const slot *any_slot(se_minkwitz *self, unsigned place) {
    const table_level *level = &self->levels[self->used[place]];
    return slot_at(self, self->used[place], level->points[draw(self, level->count)]);
}

static se_factor any_move(se_minkwitz *self) {
    return (se_factor){self->moves[draw(self, self->move_count)], false};
}

/* A word of this level or a later one; if need be, and if a few draws find one, it moves `point`.
 */
static se_factor later_word(se_minkwitz *self, unsigned place, unsigned point) {
    const bool is_cheap = draw(self, 2) == 0;
    se_factor word = {0};
    for (unsigned i = 0; i < DRAWS_FOR_A_MOVER; i++) {
        const unsigned later = place + draw(self, self->used_count - place);
        word = is_cheap
                   ? (se_factor){self->cheap[later * CHEAP_PER_LEVEL + draw(self, CHEAP_PER_LEVEL)]
                                     ->words[0],
                                 false}
                   : word_in(self, any_slot(self, later));
        if (point >= self->degree || se_factor_image(word)[point] != point) {
            break;
        }
    }
    return word;
}

static void note_cheap_slots(const se_minkwitz *self, unsigned level, const slot **cheap) {
    const table_level *own = &self->levels[level];
    unsigned count = 0;
    for (unsigned i = 0; i < own->count; i++) {
        const slot *next = slot_at(self, level, own->points[i]);
        for (unsigned place = 0; place < count; place++) {
            if (next->words[0]->costs[0] < cheap[place]->words[0]->costs[0]) {
                const slot *held = cheap[place];
                cheap[place] = next;
                next = held;
            }
        }
        if (count < CHEAP_PER_LEVEL) {
            cheap[count++] = next;
        }
    }
    for (; count < CHEAP_PER_LEVEL; count++) {
        cheap[count] = cheap[0];
    }
}

static void list_used_levels(se_minkwitz *self) {
    self->used_count = 0;
    for (unsigned level = 0; level < self->degree; level++) {
        if (self->levels[level].count > 0) {
            note_cheap_slots(self, level, self->cheap + (size_t)self->used_count * CHEAP_PER_LEVEL);
            self->used[self->used_count++] = (se_point)level;
        }
    }
}

/* ---- Improving ---- */

static se_factor inverse(se_factor factor) {
    return (se_factor){factor.member, !factor.is_inverted};
}

enum { SIBLINGS, RETURN, BEFORE, AFTER, BY_MOVE, BY_WORD, INVERSE, WAYS };

static void try_at_random(se_minkwitz *self, unsigned place) {
    const unsigned level = self->used[place];
    const slot *own = any_slot(self, place);
    const se_factor word = word_in(self, own);
    const unsigned way = draw(self, WAYS + 1);
    if (way == SIBLINGS) {
        try_product(self, level, (se_factor[]){inverse(word), word_in(self, own)}, 2);
    } else if (way == RETURN) {
        const slot *back = slot_at(self, level, se_factor_image(word)[level]);
        try_product(self, level, (se_factor[]){word, back->count > 0 ? word_in(self, back) : word},
                    2);
    } else if (way == AFTER) {
        try_product(self, level, (se_factor[]){word, later_word(self, place, self->degree)}, 2);
    } else if (way == INVERSE) {
        try_product(self, level, (se_factor[]){inverse(word)}, 1);
    } else if (way == BY_MOVE) {
        const se_factor move = any_move(self);
        try_product(self, 0, (se_factor[]){move, word, inverse(move)}, 3);
    } else {
        const se_factor first = later_word(self, place, se_factor_image(inverse(word))[level]);
        try_product(self, level, (se_factor[]){first, word, inverse(first)},
                    way == BY_WORD ? 3 : 2);
    }
}

static bool improve(se_minkwitz *self) {
    const unsigned trials = se_larger(TRIALS_PER_WORD * self->room, LEAST_TRIALS_PER_SLOT);
    bool going = true;
    list_used_levels(self);
    for (unsigned place = 0; going && place < self->used_count; place++) {
        for (unsigned i = 0; going && i < trials * self->levels[self->used[place]].count; i++) {
            try_at_random(self, place);
            going = goes_on(self, i);
        }
    }
    return going;
}

/* ---- Completing ---- */

/* Sifts a product for as long as it costs less than the limit. Some Schreier generator of a table
 * that is not whole ends in an empty slot. */
static void sift(se_minkwitz *self, se_factor first, se_factor second, uint32_t limit) {
    multiply(self, (se_factor[]){first, second}, 2);
    for (unsigned level = first_moved(self, 0);
         level < self->degree && se_product_cost(self->alphabet, &self->product) < limit;
         level = first_moved(self, level)) {
        store_product(self, level);
        const slot *back = slot_at(self, level, self->product.image[level]);
        if (back->count == 0) {
            return;
        }
        se_product_multiply(self->alphabet, &self->product, (se_factor){back->words[0], false});
    }
}

static bool sift_products(se_minkwitz *self, uint32_t limit, double log_order) {
    enum { SIFTS_PER_LEVEL = 32 };
    bool going = true;
    list_used_levels(self);
    for (unsigned place = self->used_count; going && place-- > 0;) {
        for (unsigned i = 0; i < SIFTS_PER_LEVEL && !se_reaches_order(self->log_order, log_order);
             i++) {
            const se_factor word = word_in(self, any_slot(self, place));
            sift(self, word, i % 4 == 0 ? any_move(self) : later_word(self, place, self->degree),
                 limit);
        }
        going = goes_on(self, 0);
    }
    return going;
}

static se_outcome complete(se_minkwitz *self, double log_order) {
    uint32_t limit = 2 * self->degree;
    unsigned passes_left = PASSES_WHEN_WHOLE;
    for (unsigned pass = 1; pass <= MOST_PASSES && passes_left > 0; pass++) {
        if (!improve(self)) {
            return SE_STOPPED;
        }
        if (se_reaches_order(self->log_order, log_order)) {
            passes_left--;
        } else if (pass >= PASSES_BEFORE_SIFTING) {
            limit = se_smaller(2 * limit, SE_TOO_COSTLY);
            if (!sift_products(self, limit, log_order)) {
                return SE_STOPPED;
            }
        }
    }
    return se_reaches_order(self->log_order, log_order) ? SE_FOUND : SE_DECLINED;
}

/* An orbit of n points has at most n * n / 2 slots with words. */
static unsigned choose_room(const se_alphabet *alphabet) {
    const unsigned degree = alphabet->moves->degree;
    se_structure structure;
    uint32_t pairs = 0;
    if (se_structure_init(&structure, alphabet->moves, alphabet->budget)) {
        for (unsigned pair = 0; pair < degree * degree; pair++) {
            pairs += structure.orbits[pair / degree] == structure.orbits[pair % degree];
        }
    }
    se_structure_clear(&structure);
    const uint32_t room = TABLE_BYTES / (pairs / 2 + 1) / (2 * degree + 64);
    return pairs == 0 ? 0 : se_smaller(se_larger(room, 1), MOST_WORDS_PER_SLOT);
}

se_outcome se_minkwitz_fill(se_minkwitz **filled, const se_alphabet *alphabet, double log_order,
                            const bool *is_last) {
    const size_t degree = alphabet->moves->degree;
    se_minkwitz *self = se_allocate(alphabet->budget, sizeof *self);
    if (self == NULL) {
        return SE_STOPPED;
    }
    memset(self, 0, offsetof(se_minkwitz, product));
    self->alphabet = alphabet;
    self->budget = alphabet->budget;
    self->degree = alphabet->moves->degree;
    self->room = choose_room(alphabet);
    self->slots = se_allocate(self->budget, degree * degree * sizeof(slot));
    self->levels = se_allocate(self->budget, degree * sizeof(table_level));
    self->has_memory = self->room > 0 && self->slots != NULL && self->levels != NULL;
    for (size_t i = 0; self->slots != NULL && i < degree * degree; i++) {
        self->slots[i] = (slot){.limit = SE_TOO_COSTLY};
    }
    for (size_t level = 0; self->levels != NULL && level < degree; level++) {
        self->levels[level].count = 0;
    }
    const se_outcome outcome =
        self->has_memory && store_macros(self, is_last) ? complete(self, log_order) : SE_STOPPED;
    if (outcome == SE_FOUND) {
        *filled = self;
    } else {
        se_minkwitz_free(self);
    }
    return outcome;
}

void se_minkwitz_free(se_minkwitz *filled) {
    if (filled == NULL) {
        return;
    }
    se_budget *budget = filled->budget;
    for (size_t i = 0; filled->slots != NULL && i < (size_t)filled->degree * filled->degree; i++) {
        for (unsigned word = 0; word < filled->slots[i].count; word++) {
            se_release(budget, filled->slots[i].words[word]);
        }
        se_release(budget, (void *)filled->slots[i].words);
    }
    for (size_t i = 0; i < filled->move_count; i++) {
        se_release(budget, filled->moves[i]);
    }
    se_release(budget, (void *)filled->moves);
    se_release(budget, filled->slots);
    se_release(budget, filled->levels);
    se_release(budget, filled);
}

const se_member *se_minkwitz_word(const se_minkwitz *filled, unsigned level, unsigned point,
                                  unsigned index) {
    const slot *own = slot_at(filled, level, point);
    return index < own->count ? own->words[index] : NULL;
}

const se_point *se_minkwitz_base(const se_minkwitz *filled) {
    return filled->base;
}
