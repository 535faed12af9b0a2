#include "core/permutation/factorise.h"

#include "core/base/random.h"
#include "core/permutation/pieces.h"
#include "core/permutation/signs.h"

#include <stdlib.h>

enum { MOST_BEAM_BYTES = 128 << 20, NO_WORD = UINT32_MAX, SCALE = 16, NODES_PER_POLL = 64 };

/* The time of one candidate: so much, and so much for each point that is left. */
static const double CANDIDATE_NANOSECONDS = 20;
static const double POINT_NANOSECONDS = 0.4;

/* A way from a node of one level to a node of the next. */
typedef struct step {
    int64_t score; /* in moves times SCALE; lower is better */
    uint32_t cost; /* of all the words so far */
    uint32_t parent;
    uint32_t word; /* or NO_WORD if the piece is home */
    uint32_t like; /* the point whose piece is brought to the level's */
} step;

typedef struct link {
    uint32_t parent;
    uint32_t word;
} link;

typedef struct node {
    uint32_t cost;
    uint32_t last_word;
    se_sign sign; /* of what is left to do */
} node;

typedef struct beam {
    const se_factoring *problem;
    const se_word_table *table;
    se_budget *budget;
    unsigned degree;
    unsigned depth; /* the levels that have words */
    se_point levels[SE_MOST_CHAIN_POINTS + 1];
    uint32_t kinds[SE_MOST_CHAIN_POINTS]; /* the stabiliser's orbits */
    int32_t *bonuses; /* by depth and point: what having the right piece there is likely to save */
    se_signs signs;

    size_t width;
    size_t count;
    node *nodes[2];       /* by the parity of the depth */
    se_point *sources[2]; /* of each node */
    link *links;          /* by depth and node */
    step *steps;
    size_t step_count;
    int64_t threshold; /* a step must score less */
    uint64_t *seen;    /* 2 * width hashes */
} beam;

static const uint32_t *slot_at(const beam *self, unsigned level, unsigned point) {
    return self->table->starts + (size_t)level * self->degree + point;
}

/* ---- Estimates ---- */

/* The mean cost of a level's best words, and the share of them that leave each point alone. */
static double measure_level(const beam *self, unsigned level, double *spared) {
    const unsigned likes = self->problem->stabiliser->levels[level].size;
    double cost = 0;
    double slots = 1;
    for (unsigned point = 0; point < self->degree; point++) {
        spared[point] = 1;
    }
    for (unsigned from = level + 1; from < self->degree; from++) {
        const uint32_t *slot = slot_at(self, level, from);
        for (unsigned point = level; slot[0] < slot[1] && point < self->degree; point++) {
            spared[point] += se_table_image(self->table, *slot)[point] == point;
        }
        cost += slot[0] < slot[1] ? self->table->words[*slot].cost : 0;
        slots += slot[0] < slot[1];
    }
    for (unsigned point = 0; point < self->degree; point++) {
        spared[point] /= slots;
    }
    return cost / slots * (1 - likes / slots);
}

/* A piece that is right early saves its level's word, if the words before that spare it. */
static void find_bonuses(beam *self) {
    double savings[SE_MOST_CHAIN_POINTS] = {0};
    double spared[SE_MOST_CHAIN_POINTS] = {0};
    for (unsigned depth = self->depth; depth-- > 0;) {
        const unsigned next = self->levels[depth + 1];
        const double cost = next < self->degree ? measure_level(self, next, spared) : 0;
        for (unsigned point = 0; point < self->degree; point++) {
            savings[point] *= point > next ? spared[point] : 0;
            self->bonuses[depth * self->degree + point] = (int32_t)(SCALE * savings[point]);
        }
        if (next < self->degree) {
            savings[next] = cost;
        }
    }
}

static void find_kinds(beam *self) {
    const se_stabiliser_chain *stabiliser = self->problem->stabiliser;
    for (unsigned point = 0; point < self->degree; point++) {
        self->kinds[point] = point;
    }
    for (unsigned level = 0; level < self->degree; level++) {
        for (unsigned i = 1; i < stabiliser->levels[level].size; i++) {
            se_unite(self->kinds, level, stabiliser->levels[level].orbit[i]);
        }
    }
    se_flatten(self->kinds, self->degree);
}

/* ---- Choosing steps ---- */

static int compare_steps(const void *first, const void *second) {
    const step *a = first;
    const step *b = second;
    if (a->score != b->score) {
        return a->score < b->score ? -1 : 1;
    }
    return a->parent != b->parent ? (a->parent > b->parent) - (a->parent < b->parent)
                                  : (a->word > b->word) - (a->word < b->word);
}

/* Some of the best steps lead to one position, so twice the width are kept. */
static void keep_best_steps(beam *self) {
    qsort(self->steps, self->step_count, sizeof(step), compare_steps);
    if (self->step_count >= 2 * self->width) {
        self->step_count = 2 * self->width;
        self->threshold = self->steps[self->step_count - 1].score;
    }
}

/* What the steps from one node share. */
typedef struct expansion {
    unsigned depth;
    uint32_t parent;
    node own;
    const se_point *sources;
    const se_point *renaming; /* by the stabiliser, for the piece that is brought home */
    uint32_t holds[SE_MOST_CHAIN_POINTS]; /* the kind of piece on each point */
} expansion;

/* The cheapest word that the next level would then have. */
static uint32_t look_ahead(const beam *self, const expansion *from, const se_point *image) {
    const unsigned next = self->levels[from->depth + 1];
    if (next == self->degree) {
        return 0;
    }
    const se_chain_level *likes = &self->problem->stabiliser->levels[next];
    uint32_t least = SE_TOO_COSTLY;
    for (unsigned i = 0; i < likes->size && least > 0; i++) {
        const unsigned point = image[from->sources[from->renaming[likes->orbit[i]]]];
        const uint32_t *slot = slot_at(self, next, point);
        if (point == next || slot[0] < slot[1]) {
            least = point == next ? 0 : se_smaller(least, self->table->words[*slot].cost);
        }
    }
    return least;
}

static int64_t sum_bonuses(const beam *self, const expansion *from, const se_point *image) {
    const int32_t *bonuses = self->bonuses + (size_t)from->depth * self->degree;
    int64_t sum = 0;
    for (unsigned point = self->levels[from->depth]; point < self->degree; point++) {
        sum += from->holds[point] == self->kinds[image[point]] ? bonuses[image[point]] : 0;
    }
    return sum;
}

static se_sign sign_after(const beam *self, node before, uint32_t word) {
    return before.sign ^ (word != NO_WORD ? self->signs.of_words[word] : 0);
}

/* The next level's word may be the one that mends a sign. */
static void offer_step(beam *self, const expansion *from, const se_point *image, step next) {
    const uint32_t mending = se_price_of_sign(&self->signs, self->levels[from->depth],
                                              sign_after(self, from->own, next.word));
    next.score = SCALE * ((int64_t)next.cost + se_larger(mending, look_ahead(self, from, image))) -
                 sum_bonuses(self, from, image);
    if (next.score < self->threshold) {
        self->steps[self->step_count++] = next;
    }
    if (self->step_count == 4 * self->width) {
        keep_best_steps(self);
    }
}

static void offer_words(beam *self, const expansion *from, unsigned like) {
    const se_word_table *table = self->table;
    const uint32_t *slot = slot_at(self, self->levels[from->depth], from->sources[like]);
    const se_phrase last = from->own.last_word != NO_WORD
                               ? se_table_phrase(table, from->own.last_word)
                               : (se_phrase){0};
    for (uint32_t word = slot[0]; word < slot[1]; word++) {
        const uint32_t sum = from->own.cost + table->words[word].cost;
        const uint32_t saved =
            se_count_cancelled(self->problem->alphabet, last, se_table_phrase(table, word));
        const uint32_t cost = se_smaller(sum - se_smaller(sum, saved), SE_TOO_COSTLY);
        offer_step(self, from, se_table_image(table, word),
                   (step){0, cost, from->parent, word, like});
    }
}

static void expand(beam *self, unsigned depth, uint32_t parent) {
    const se_stabiliser_chain *stabiliser = self->problem->stabiliser;
    const unsigned level = self->levels[depth];
    expansion from;
    from.depth = depth;
    from.parent = parent;
    from.own = self->nodes[depth % 2][parent];
    from.sources = self->sources[depth % 2] + (size_t)parent * self->degree;
    for (unsigned point = level; point < self->degree; point++) {
        from.holds[from.sources[point]] = self->kinds[point];
    }
    for (unsigned i = 0; i < stabiliser->levels[level].size; i++) {
        const unsigned like = stabiliser->levels[level].orbit[i];
        from.renaming = se_transversal(stabiliser, level, like);
        if (from.sources[like] != level) {
            offer_words(self, &from, like);
        } else {
            offer_step(self, &from, se_transversal(stabiliser, level, level),
                       (step){0, from.own.cost, parent, NO_WORD, like});
        }
    }
}

/* Adds the step's node, unless it looks like one that the level has. */
static void take_step(beam *self, unsigned depth, const step *taken) {
    const unsigned degree = self->degree;
    const se_point *before = self->sources[depth % 2] + (size_t)taken->parent * degree;
    se_point *after = self->sources[(depth + 1) % 2] + self->count * degree;
    se_multiply(after, se_transversal(self->problem->stabiliser, self->levels[depth], taken->like),
                before, degree);
    if (taken->word != NO_WORD) {
        se_follow(after, se_table_image(self->table, taken->word), degree);
    }
    uint64_t hash = 0;
    for (unsigned point = self->levels[depth]; point < degree; point++) {
        hash += se_random_next(&(se_random){(uint64_t)self->kinds[point] << 16 | after[point]});
    }
    uint64_t *seen = &self->seen[hash % (2 * self->width)];
    if (*seen != (hash | 1)) {
        const node parent = self->nodes[depth % 2][taken->parent];
        *seen = hash | 1;
        self->nodes[(depth + 1) % 2][self->count] =
            (node){taken->cost, taken->word != NO_WORD ? taken->word : parent.last_word,
                   sign_after(self, parent, taken->word)};
        self->links[depth * self->width + self->count++] = (link){taken->parent, taken->word};
    }
}

static bool descend(beam *self, unsigned depth) {
    self->step_count = 0;
    self->threshold = INT64_MAX;
    for (uint32_t parent = 0; parent < self->count; parent++) {
        if (parent % NODES_PER_POLL == 0 && !se_budget_lasts(self->budget)) {
            return false;
        }
        expand(self, depth, parent);
    }
    se_budget_count(self->budget, self->count);
    keep_best_steps(self);
    memset(self->seen, 0, 2 * self->width * sizeof *self->seen);
    self->count = 0;
    for (size_t i = 0; i < self->step_count && self->count < self->width; i++) {
        take_step(self, depth, &self->steps[i]);
    }
    return true;
}

/* ---- The whole search ---- */

static bool emit_best(const beam *self, se_solution *solution) {
    uint32_t words[SE_MOST_CHAIN_POINTS];
    se_word word = {0};
    for (uint32_t depth = self->depth, at = 0; depth-- > 0;) {
        const link back = self->links[depth * self->width + at];
        words[depth] = back.word;
        word.capacity += back.word != NO_WORD ? self->table->words[back.word].length : 0;
        at = back.parent;
    }
    word.letters = se_allocate(self->budget, word.capacity * sizeof *word.letters);
    for (unsigned depth = 0; word.letters != NULL && depth < self->depth; depth++) {
        if (words[depth] != NO_WORD) {
            se_word_append(self->problem->alphabet, &word,
                           se_table_phrase(self->table, words[depth]));
        }
    }
    const bool is_emitted =
        word.letters != NULL && se_word_emit(self->problem->alphabet, &word, solution);
    se_release(self->budget, word.letters);
    return is_emitted;
}

/* Lists the levels, and gives the time that one node of each takes. */
static double list_levels(beam *self) {
    double nanoseconds = 0;
    for (unsigned level = 0; level < self->degree; level++) {
        const uint32_t *slots = slot_at(self, level, 0);
        const unsigned likes = self->problem->stabiliser->levels[level].size;
        unsigned used = 0;
        for (unsigned point = 0; point < self->degree; point++) {
            used += slots[point] < slots[point + 1];
        }
        if (used > 0) {
            self->levels[self->depth++] = (se_point)level;
            nanoseconds +=
                (CANDIDATE_NANOSECONDS * likes + POINT_NANOSECONDS * (self->degree - level)) *
                (likes * (double)(slots[self->degree] - *slots) / used + SCALE);
        }
    }
    self->levels[self->depth] = (se_point)self->degree;
    return nanoseconds;
}

static size_t node_bytes(const beam *self) {
    return 2 * (sizeof(node) + self->degree * sizeof(se_point) + sizeof(uint64_t)) +
           self->depth * sizeof(link) + 4 * sizeof(step);
}

/* The arrays are one block, which begins with the steps. */
static bool make_room(beam *self) {
    const size_t width = self->width;
    const size_t bonuses = (size_t)self->depth * self->degree;
    self->steps = se_allocate(self->budget, width * node_bytes(self) + bonuses * sizeof(int32_t));
    if (self->steps == NULL) {
        return false;
    }
    self->seen = (uint64_t *)(self->steps + 4 * width);
    self->links = (link *)(self->seen + 2 * width);
    self->nodes[0] = (node *)(self->links + self->depth * width);
    self->nodes[1] = self->nodes[0] + width;
    self->bonuses = (int32_t *)(self->nodes[1] + width);
    self->sources[0] = (se_point *)(self->bonuses + bonuses);
    self->sources[1] = self->sources[0] + width * self->degree;
    return true;
}

se_outcome se_factorise(const se_factoring *problem, uint32_t effort, se_solution *solution) {
    beam self = {.problem = problem,
                 .table = problem->table,
                 .budget = solution->budget,
                 .degree = problem->table->degree,
                 .count = 1};
    const double wanted = 1 + 1e6 * effort / list_levels(&self);
    const size_t spare = self.budget->memory_limit / 4;
    const size_t most = 1 + (spare < MOST_BEAM_BYTES ? spare : MOST_BEAM_BYTES) / node_bytes(&self);
    if (wanted > 10.0 * (double)most) {
        return SE_DECLINED;
    }
    self.width = wanted < (double)most ? (size_t)wanted : most;
    bool going = se_signs_init(&self.signs, problem->alphabet, self.table, problem->stabiliser) &&
                 make_room(&self);
    if (going) {
        find_kinds(&self);
        find_bonuses(&self);
        self.nodes[0][0] = (node){0, NO_WORD, se_sign_of(&self.signs, problem->sources)};
        memcpy(self.sources[0], problem->sources, self.degree * sizeof(se_point));
    }
    for (unsigned depth = 0; going && depth < self.depth; depth++) {
        going = descend(&self, depth);
    }
    going = going && (self.count == 0 || emit_best(&self, solution));
    se_release(self.budget, self.steps);
    se_release(self.budget, self.signs.of_words);
    return !going ? SE_STOPPED : self.count > 0 ? SE_FOUND : SE_DECLINED;
}
