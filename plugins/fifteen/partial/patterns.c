/* Pattern databases for a partial goal. Additive ones would count only the wanted tiles' moves, a
 * third of a solution or so. These count every move, and the heuristic is the greatest of them. */
#include "partial.h"

#include <inttypes.h>

/* Part of every table's name. Raise it when any table's contents change. */
#define TABLE_VERSION "v1"

/* The most entries of one pattern in each tier, and in all of them. */
static const struct {
    uint32_t each;
    uint32_t all;
} tier_sizes[] = {
    {0, 0}, {1 << 16, 1 << 18}, {1 << 20, 4 << 20}, {16 << 20, 48 << 20}, {256 << 20, 768 << 20}};

enum { TIERS = sizeof tier_sizes / sizeof *tier_sizes, UNSEEN = UINT8_MAX };

/* With fewer tiles left out, searching each whole goal with additive tables is faster. */
enum { FEWEST_LEFT_OUT = 5 };

static const double SECONDS_PER_ENTRY = 20e-9;

typedef struct recipe {
    uint64_t homes; /* a bit for each cell */
    uint64_t blank_ends;
    uint8_t width;
    uint8_t height;
    uint8_t metric;
    uint8_t tier;
} recipe;

_Static_assert(sizeof(recipe) <= SE_RECIPE_WORDS * sizeof(uint64_t), "a recipe fits its spec");

/* ---- Choosing ---- */

/* Any few tiles may be the ones that are farthest from home, so the patterns are spread over them:
 * each takes the tiles that have least often been in one, or together. */
static uint32_t choose_set(uint32_t count, unsigned size, uint8_t together[][MOST_TRACKED]) {
    uint32_t set = 0;
    for (unsigned taken = 0; taken < size; taken++) {
        uint32_t best = 0;
        uint32_t least = UINT32_MAX;
        for (uint32_t tile = 0; tile < count; tile++) {
            uint32_t cost = together[tile][tile];
            for (uint32_t other = 0; other < count; other++) {
                cost += (set >> other & 1) * together[tile][other];
            }
            if ((set >> tile & 1) == 0 && cost < least) {
                least = cost;
                best = tile;
            }
        }
        set |= 1U << best;
    }
    for (uint32_t pair = 0; pair < count * count; pair++) {
        together[pair / count][pair % count] += set >> pair / count & set >> pair % count & 1;
    }
    return set;
}

static partial_patterns choose_patterns(const recipe *notes) {
    const uint32_t cells = (uint32_t)notes->width * notes->height;
    uint8_t homes[MOST_TRACKED];
    uint32_t count = 0;
    for (uint64_t left = notes->homes; left != 0; left &= left - 1) {
        homes[count++] = (uint8_t)__builtin_ctzll(left);
    }
    partial_patterns chosen = {.entries = cells};
    for (; chosen.size < se_smaller(count, LARGEST_PATTERN) &&
           (uint64_t)chosen.entries * cells <= tier_sizes[notes->tier].each;
         chosen.size++) {
        chosen.entries *= cells;
    }
    const uint32_t most =
        se_smaller(tier_sizes[notes->tier].all / chosen.entries, MOST_PARTIAL_PATTERNS);
    uint8_t together[MOST_TRACKED][MOST_TRACKED] = {{0}};
    uint32_t sets[MOST_PARTIAL_PATTERNS];
    for (uint32_t tried = 0; tried < most; tried++) {
        const uint32_t set = sets[chosen.count] = choose_set(count, chosen.size, together);
        unsigned same = 0;
        while (sets[same] != set) {
            same++;
        }
        uint8_t *next = chosen.homes[chosen.count];
        for (uint32_t left = set; left != 0; left &= left - 1) {
            *next++ = homes[__builtin_ctz(left)];
        }
        chosen.count += same == chosen.count;
    }
    return chosen;
}

static recipe recipe_for(const se_puzzle *puzzle, unsigned tier) {
    const se_board *goal = &puzzle->goal;
    recipe notes = {.blank_ends = find_blank_ends(puzzle),
                    .width = (uint8_t)goal->width,
                    .height = (uint8_t)goal->height,
                    .metric = (uint8_t)metric_of(puzzle),
                    .tier = (uint8_t)tier};
    for (uint32_t cell = 0; cell < se_cell_count(goal); cell++) {
        notes.homes |= (uint64_t)is_wanted_cell(puzzle, cell) << cell;
    }
    return notes;
}

partial_patterns choose_partial_patterns(const se_puzzle *puzzle, unsigned tier) {
    const recipe notes = recipe_for(puzzle, tier);
    return choose_patterns(&notes);
}

unsigned count_partial_tiers(const se_puzzle *puzzle) {
    const wanted_tiles *wanted = wanted_of(puzzle);
    const bool applies = can_track_tiles(puzzle) && wanted->count <= MOST_TRACKED &&
                         count_left_out(puzzle) >= FEWEST_LEFT_OUT;
    unsigned tiers = 1;
    while (applies && tiers < TIERS &&
           choose_partial_patterns(puzzle, tiers - 1).size < wanted->count) {
        tiers++;
    }
    return applies ? tiers : 0;
}

void plan_partial_tier(const se_puzzle *puzzle, unsigned tier, se_table_plan *plan) {
    const recipe notes = recipe_for(puzzle, tier);
    const partial_patterns chosen = choose_patterns(&notes);
    const size_t bytes = (size_t)chosen.count * chosen.entries;
    se_table_spec *spec = &plan->tables[plan->count++];
    *spec = (se_table_spec){.bytes = bytes, .build_seconds = (double)bytes * SECONDS_PER_ENTRY};
    memcpy(spec->recipe, &notes, sizeof notes);
    (void)snprintf(spec->name, sizeof spec->name,
                   TABLE_VERSION "-%ux%u-%s-partial-%u-%" PRIx64 "-%" PRIx64, notes.width,
                   notes.height, notes.metric == METRIC_LINE ? "line" : "tile", tier, notes.homes,
                   notes.blank_ends);
}

/* ---- Building, by breadth-first search from the goals ---- */

typedef struct builder {
    recipe notes;
    partial_patterns patterns;
    uint32_t cells;
    uint8_t *entries;                                /* of one pattern */
    uint8_t longest[MOST_TRACKED_CELLS][DIRECTIONS]; /* push, by the blank's cell */
    size_t weights[MOST_TRACKED_CELLS]; /* of the digit of the tile on each cell; 0 for none */
} builder;

static void put_tiles(builder *self, uint32_t arrangement) {
    size_t weight = self->cells;
    memset(self->weights, 0, self->cells * sizeof *self->weights);
    for (unsigned i = 0; i < self->patterns.size; i++, weight *= self->cells) {
        self->weights[arrangement % self->cells] = weight;
        arrangement /= self->cells;
    }
}

static inline void expand(builder *self, size_t entry, uint32_t blank, uint8_t depth) {
#pragma GCC unroll 4
    for (direction going = UP; going <= RIGHT; going++) {
        const size_t step = (size_t)(int32_t)next_blank(self->notes.width, 0, going);
        size_t cell = blank;
        size_t next = entry;
        for (unsigned left = self->longest[blank][going]; left > 0; left--) {
            cell += step;
            next += step - step * self->weights[cell];
            self->entries[next] = self->entries[next] < depth ? self->entries[next] : depth;
        }
    }
}

/* Expands the entries at `depth`, and returns their number, or SIZE_MAX if the host says to stop.
 */
static size_t expand_layer(builder *self, uint8_t depth, se_host *host) {
    enum { ARRANGEMENTS_PER_POLL = 1 << 14 };
    const uint8_t *end = self->entries + self->patterns.entries;
    size_t expanded = 0;
    size_t arrangements = 0;
    for (const uint8_t *at = self->entries; (at = memchr(at, depth, (size_t)(end - at))) != NULL;) {
        const uint32_t arrangement = (uint32_t)(at - self->entries) / self->cells;
        const uint8_t *row = self->entries + (size_t)arrangement * self->cells;
        uint64_t blanks = 0;
        for (; at < row + self->cells; at++) {
            blanks |= (uint64_t)(*at == depth) << (at - row);
        }
        put_tiles(self, arrangement);
        for (; blanks != 0; blanks &= blanks - 1, expanded++) {
            const uint32_t blank = (uint32_t)__builtin_ctzll(blanks);
            expand(self, (size_t)(row - self->entries) + blank, blank, (uint8_t)(depth + 1));
        }
        if (++arrangements % ARRANGEMENTS_PER_POLL == 0 && !host->keep_going(host, 0)) {
            return SIZE_MAX;
        }
    }
    return expanded;
}

/* An entry that stays UNSEEN is at least that far, so it needs no special case. */
static bool build_pattern(builder *self, const uint8_t *homes, se_host *host) {
    size_t home = 0;
    for (unsigned i = self->patterns.size; i-- > 0;) {
        home = (home + homes[i]) * self->cells;
    }
    memset(self->entries, UNSEEN, self->patterns.entries);
    for (uint64_t left = self->notes.blank_ends; left != 0; left &= left - 1) {
        self->entries[home + (size_t)__builtin_ctzll(left)] = 0;
    }
    size_t width = 1;
    for (uint8_t depth = 0; width > 0 && width != SIZE_MAX && depth + 1 < UNSEEN; depth++) {
        width = expand_layer(self, depth, host);
    }
    return width != SIZE_MAX;
}

bool build_partial_table(const se_table_spec *spec, void *table, se_host *host) {
    builder self = {.entries = table};
    const recipe *notes = memcpy(&self.notes, spec->recipe, sizeof self.notes);
    self.patterns = choose_patterns(notes);
    self.cells = (uint32_t)notes->width * notes->height;
    for (uint32_t i = 0; i < self.cells * DIRECTIONS; i++) {
        const uint32_t behind =
            tiles_behind(notes->width, notes->height, i / DIRECTIONS, (direction)(i % DIRECTIONS));
        self.longest[i / DIRECTIONS][i % DIRECTIONS] =
            (uint8_t)(notes->metric == METRIC_LINE ? behind : behind > 0);
    }
    for (unsigned pattern = 0; pattern < self.patterns.count; pattern++) {
        if (!build_pattern(&self, self.patterns.homes[pattern], host)) {
            return false;
        }
        self.entries += self.patterns.entries;
        host->progress(host, (pattern + 1.0) / self.patterns.count);
    }
    return true;
}
