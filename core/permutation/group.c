#include "core/permutation/group.h"

#include "core/base/decimal.h"
#include "core/game/result.h"
#include "core/permutation/pieces.h"

#include <math.h>
#include <stdlib.h>

/* Work is counted in images, of which a second takes about a billion. */
enum { MOST_SEARCH_WORK = 1 << 29, WORK_PER_POLL = 1 << 20, ENDS_ORBIT = 1 << 15 };

static se_label label_on(const se_group *self, const se_label *cells, unsigned point) {
    return cells[self->moves.cells[point]];
}

/* ---- The base ---- */

/* Points with few choices come first, so that the search has no choice to undo when they fail. */
typedef struct rank {
    uint32_t keys[5];
} rank;

enum { KEY_IS_WILD, KEY_MOST_ALIKE, KEY_ORBIT, KEY_ALIKE, KEY_POINT };

static int compare_ranks(const void *first, const void *second) {
    const uint32_t *a = ((const rank *)first)->keys;
    const uint32_t *b = ((const rank *)second)->keys;
    size_t key = 0;
    while (key < KEY_POINT && a[key] == b[key]) {
        key++;
    }
    return (a[key] > b[key]) - (a[key] < b[key]);
}

static void rank_points(const se_group *self, const se_permutations *moved, const uint32_t *orbits,
                        rank *ranks) {
    const se_label *cells = self->board->cells;
    uint32_t most_alike[SE_MOST_CHAIN_POINTS] = {0};
    for (unsigned point = 0; point < moved->degree; point++) {
        const se_label label = cells[moved->cells[point]];
        uint32_t alike = 0;
        for (unsigned other = 0; label != self->wildcard && other < moved->degree; other++) {
            alike += orbits[other] == orbits[point] && cells[moved->cells[other]] == label;
        }
        ranks[point] = (rank){{label == self->wildcard, 0, orbits[point], alike, point}};
        most_alike[orbits[point]] = se_larger(most_alike[orbits[point]], alike);
    }
    for (unsigned point = 0; point < moved->degree; point++) {
        ranks[point].keys[KEY_MOST_ALIKE] = most_alike[orbits[point]];
    }
}

static bool choose_base(se_group *self, const se_permutations *moved) {
    rank ranks[SE_MOST_CHAIN_POINTS];
    uint32_t cells[SE_MOST_CHAIN_POINTS];
    se_structure structure;
    const bool has_orbits = se_structure_init(&structure, moved, self->budget);
    if (has_orbits) {
        rank_points(self, moved, structure.orbits, ranks);
        qsort(ranks, moved->degree, sizeof *ranks, compare_ranks);
    }
    for (unsigned i = 0; has_orbits && i < moved->degree; i++) {
        cells[i] = moved->cells[ranks[i].keys[KEY_POINT]];
    }
    se_structure_clear(&structure);
    return has_orbits &&
           se_permutations_renumber(&self->moves, moved, cells, moved->degree, self->budget);
}

bool se_group_init(se_group *group, const se_game *game, const se_board *board, bool must_prove,
                   se_budget *budget) {
    const bool is_partial = game->wildcard != SE_EMPTY && board == &game->puzzle.goal;
    *group = (se_group){.budget = budget,
                        .board = board,
                        .wildcard = is_partial ? game->wildcard : (se_label)SE_WALL,
                        .chain.budget = budget,
                        .is_proved = must_prove};
    se_permutations moved;
    const bool has_base = se_permutations_of_moved(&moved, game, budget) &&
                          moved.degree <= SE_MOST_CHAIN_POINTS && choose_base(group, &moved);
    se_permutations_clear(&moved, budget);
    if (!has_base) {
        return false;
    }
    const size_t degree = group->moves.degree;
    const size_t count_bytes = game->puzzle.label_count * sizeof *group->counts;
    group->stabiliser.degree = group->moves.degree;
    group->like_counts = se_allocate(budget, degree * sizeof *group->like_counts);
    group->leaders = se_allocate(budget, degree * sizeof(se_point));
    group->orbits = se_allocate(budget, (degree + 1) * degree * sizeof(se_point));
    group->stack = se_allocate(budget, 2 * (degree + 1) * degree * sizeof(se_point));
    group->counts = se_allocate(budget, count_bytes);
    if (!group->like_counts || !group->leaders || !group->orbits || !group->stack ||
        !group->counts) {
        return false;
    }
    memset(group->counts, 0, count_bytes);
    return must_prove ? se_stabiliser_chain_prove(&group->chain, &group->moves, budget)
                      : se_stabiliser_chain_sample(&group->chain, &group->moves, HUGE_VAL, budget);
}

void se_group_clear(se_group *group) {
    se_budget *budget = group->budget;
    se_stabiliser_chain_clear(&group->chain);
    se_permutations_clear(&group->moves, budget);
    se_permutations_clear(&group->stabiliser, budget);
    se_release(budget, group->like_counts);
    se_release(budget, group->leaders);
    se_release(budget, group->orbits);
    se_release(budget, group->stack);
    se_release(budget, group->counts);
}

/* ---- Backtrack search ---- */

static void join_orbits(uint32_t *classes, const se_point *member, unsigned first,
                        unsigned degree) {
    for (unsigned point = first; point < degree; point++) {
        if (classes[point] != classes[member[point]]) {
            se_unite(classes, point, member[point]);
        }
    }
}

/* Each level's group is generated by its transversal and the levels after it. */
static void list_orbits(se_group *self) {
    const unsigned degree = self->moves.degree;
    uint32_t classes[SE_MOST_CHAIN_POINTS];
    for (unsigned point = 0; point < degree; point++) {
        classes[point] = point;
    }
    for (unsigned level = degree + 1; level-- > 0;) {
        for (unsigned i = 1; level < degree && i < self->chain.levels[level].size; i++) {
            const unsigned point = self->chain.levels[level].orbit[i];
            join_orbits(classes, se_transversal(&self->chain, level, point), level, degree);
        }
        unsigned ends[SE_MOST_CHAIN_POINTS + 1] = {0};
        se_flatten(classes, degree);
        for (unsigned point = 0; point < degree; point++) {
            ends[classes[point] + 1]++;
        }
        for (unsigned point = 0; point < degree; point++) {
            ends[point + 1] += ends[point];
        }
        se_point *listed = self->orbits + (size_t)level * degree;
        for (unsigned point = degree; point-- > 0;) {
            listed[ends[classes[point]]++] =
                (se_point)(point | (classes[point] == point ? ENDS_ORBIT : 0));
        }
    }
}

/* A member is sought that has, for each point, a source with the label that the board has there. */
typedef struct search {
    se_group *group;
    se_label found[SE_MOST_CHAIN_POINTS];  /* on each source */
    se_label wanted[SE_MOST_CHAIN_POINTS]; /* SE_WALL for any */
    const se_point *member;                /* once one is found */
    bool is_stopped;
} search;

static search begin_search(se_group *group, const se_label *cells, se_label wildcard) {
    search self = {.group = group};
    for (unsigned point = 0; point < group->moves.degree; point++) {
        const se_label wanted = label_on(group, group->board->cells, point);
        self.found[point] = label_on(group, cells, point);
        self.wanted[point] = wanted == wildcard ? (se_label)SE_WALL : wanted;
    }
    group->work = 0;
    return self;
}

static bool is_match(const search *self, const se_point *sources) {
    unsigned point = 0;
    while (point < self->group->moves.degree &&
           (self->wanted[point] == SE_WALL || self->wanted[point] == self->found[sources[point]])) {
        point++;
    }
    return point == self->group->moves.degree;
}

/* Whether each orbit of the level has the labels that it wants. */
static bool orbits_fit(const search *self, unsigned level, const se_point *sources) {
    const unsigned degree = self->group->moves.degree;
    const se_point *listed = self->group->orbits + (size_t)level * degree;
    uint32_t *counts = self->group->counts;
    bool fits = true;
    for (unsigned first = 0, end = 0; fits && first < degree; first = end) {
        do {
            counts[self->found[sources[listed[end] % ENDS_ORBIT]]]++;
        } while (listed[end++] < ENDS_ORBIT);
        for (unsigned i = first; fits && i < end; i++) {
            const se_label wanted = self->wanted[listed[i] % ENDS_ORBIT];
            fits = wanted == SE_WALL || counts[wanted] > 0;
            counts[wanted] -= fits && wanted != SE_WALL;
        }
        for (unsigned i = first; i < end; i++) {
            counts[self->found[sources[listed[i] % ENDS_ORBIT]]] = 0;
        }
    }
    return fits;
}

static bool spend(search *self) {
    se_group *group = self->group;
    const uint64_t polls = group->work / WORK_PER_POLL;
    group->work += 8 * (uint64_t)group->moves.degree;
    self->is_stopped |= group->work > MOST_SEARCH_WORK ||
                        (group->work / WORK_PER_POLL != polls && !se_budget_lasts(group->budget));
    return !self->is_stopped;
}

/* Lists the points of a level's orbit whose sources may go to the level's point, by rising source.
 * The least member of a coset takes the least source of the stabiliser's orbit, so enough greater
 * ones must be left. */
static unsigned list_choices(const search *self, unsigned level, const se_point *sources,
                             se_point *choices) {
    const se_group *group = self->group;
    const unsigned leader = group->leaders[level];
    unsigned count = 0;
    se_invert(choices, sources, group->moves.degree);
    for (unsigned source = leader == level ? 0 : sources[leader]; source < group->moves.degree;
         source++) {
        if (self->found[source] == self->wanted[level] &&
            se_transversal(&group->chain, level, choices[source]) != NULL) {
            choices[count++] = choices[source];
        }
    }
    return count - se_smaller(count, group->like_counts[level] - 1);
}

/* Searches the coset of a level's group that holds `sources`. */
static bool extend(search *self, unsigned level, const se_point *sources) {
    const se_group *group = self->group;
    const unsigned degree = group->moves.degree;
    if (is_match(self, sources)) {
        self->member = sources;
        return true;
    }
    for (; level < degree && group->chain.levels[level].size == 1; level++) {
        if (sources[level] < sources[group->leaders[level]]) {
            return false;
        }
    }
    if (!spend(self) || !orbits_fit(self, level, sources)) {
        return false;
    }
    se_point *choices = group->stack + 2 * (size_t)level * degree;
    se_point *next = choices + degree;
    const unsigned count = list_choices(self, level, sources, choices);
    for (unsigned i = 0; i < count && !self->is_stopped; i++) {
        se_multiply(next, se_transversal(&group->chain, level, choices[i]), sources, degree);
        if (extend(self, level + 1, next)) {
            return true;
        }
    }
    return false;
}

/* ---- The stabiliser ---- */

static bool add_to_stabiliser(se_group *self, const se_point *member) {
    se_permutations *known = &self->stabiliser;
    const size_t bytes = known->degree * sizeof *member;
    if (!se_grow(self->budget, &known->images, &self->stabiliser_capacity, known->count + 1,
                 bytes)) {
        return false;
    }
    memcpy(known->images + known->count++ * known->degree, member, bytes);
    return true;
}

/* `classes` are the orbits of the members found so far, which all fix the points before the level.
 */
static bool stabilise_level(search *self, unsigned level, uint32_t *classes) {
    se_group *group = self->group;
    const unsigned degree = group->moves.degree;
    for (unsigned point = level + 1; point < degree && !self->is_stopped; point++) {
        const se_point *member = se_transversal(&group->chain, level, point);
        if (member != NULL && classes[point] != level && self->found[point] == self->found[level] &&
            extend(self, level + 1, member)) {
            if (!add_to_stabiliser(group, self->member)) {
                return false;
            }
            join_orbits(classes, self->member, level, degree);
            se_flatten(classes, degree);
        }
    }
    for (unsigned point = level + 1; point < degree; point++) {
        if (classes[point] == level) {
            group->like_counts[level]++;
            group->leaders[point] =
                group->leaders[point] == point ? (se_point)level : group->leaders[point];
        }
    }
    return true;
}

bool se_group_find_stabiliser(se_group *group) {
    search self = begin_search(group, group->board->cells, SE_WALL);
    uint32_t classes[SE_MOST_CHAIN_POINTS];
    list_orbits(group);
    for (unsigned point = 0; point < group->moves.degree; point++) {
        classes[point] = group->leaders[point] = (se_point)point;
        group->like_counts[point] = 1;
    }
    bool going = true;
    for (unsigned level = group->moves.degree; going && level-- > 0;) {
        going = stabilise_level(&self, level, classes);
    }
    group->has_whole_stabiliser = !self.is_stopped;
    return going && se_budget_lasts(group->budget);
}

/* ---- Questions ---- */

static bool agrees_where_fixed(const se_group *self, const se_label *start) {
    const se_label *goal = self->board->cells;
    const se_label wildcard = self->wildcard;
    size_t wrong = 0;
    for (uint32_t cell = 0; cell < se_cell_count(self->board); cell++) {
        wrong += start[cell] != goal[cell] && (wildcard == SE_WALL || goal[cell] != wildcard);
    }
    for (unsigned point = 0; point < self->moves.degree; point++) {
        const se_label wanted = label_on(self, goal, point);
        wrong -= label_on(self, start, point) != wanted && wanted != SE_WALL && wanted != wildcard;
    }
    return wrong == 0;
}

se_verdict se_group_match(se_group *group, const se_label *start, se_point *sources) {
    if (!agrees_where_fixed(group, start)) {
        return SE_UNSOLVABLE;
    }
    search self = begin_search(group, start, group->wildcard);
    se_set_identity(sources, group->moves.degree);
    if (extend(&self, 0, sources)) {
        memmove(sources, self.member, group->moves.degree * sizeof *sources);
        return SE_SOLVABLE;
    }
    return self.is_stopped || !group->is_proved ? SE_UNDECIDED : SE_UNSOLVABLE;
}

/* Each point in turn takes one of the sources that are still possible, counted in rising order. */
void se_group_scramble(se_group *group, se_label *cells, se_random *random) {
    const unsigned degree = group->moves.degree;
    se_point sources[SE_MOST_CHAIN_POINTS];
    se_point scratch[SE_MOST_CHAIN_POINTS];
    se_label labels[SE_MOST_CHAIN_POINTS];
    se_set_identity(sources, degree);
    for (unsigned level = 0; level < degree; level++) {
        uint64_t left = se_random_below(random, group->chain.levels[level].size) + 1;
        const se_point *member = NULL;
        se_invert(scratch, sources, degree);
        for (unsigned source = 0; source < degree && left > 0; source++) {
            member = se_transversal(&group->chain, level, scratch[source]);
            left -= member != NULL;
        }
        if (member != NULL) {
            se_multiply(scratch, member, sources, degree);
            memcpy(sources, scratch, degree * sizeof *sources);
        }
        labels[level] = label_on(group, cells, sources[level]);
    }
    for (unsigned point = 0; point < degree; point++) {
        cells[group->moves.cells[point]] = labels[point];
    }
}

/* The order, or the stabiliser's index. From the last level up, that is always whole. */
static char *count_members(const se_group *group, bool is_index) {
    enum { LIMBS = SE_MOST_CHAIN_POINTS / 3 }; /* 512! has 1,167 digits */
    se_limb number[LIMBS] = {1};
    for (unsigned level = group->moves.degree; level-- > 0;) {
        se_decimal_scale(number, LIMBS, group->chain.levels[level].size,
                         is_index ? group->like_counts[level] : 1);
    }
    return se_decimal_text(number, LIMBS);
}

void se_measure_group(const se_game *game, double seconds, se_result *result) {
    se_result_extras *extras =
        game->puzzle.traits & SE_PERMUTES_CELLS ? se_extras_of(result) : NULL;
    if (extras == NULL) {
        return;
    }
    if (se_has_no_moves(game)) {
        extras->group_order = strdup("1");
        extras->group_positions = strdup("1");
        return;
    }
    se_budget budget;
    se_group group;
    se_budget_begin(&budget, &game->engine->resources, seconds, 0);
    if (se_group_init(&group, game, &game->puzzle.start, true, &budget)) {
        extras->group_order = count_members(&group, false);
        if (se_group_find_stabiliser(&group) && group.has_whole_stabiliser) {
            extras->group_positions = count_members(&group, true);
        }
    }
    se_group_clear(&group);
    se_budget_end(&budget);
}
