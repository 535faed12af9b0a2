#include "core/permutation/word_table.h"

#include "core/permutation/minkwitz.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

/* A table is worth a file from this degree on. */
enum { LEAST_SAVED_DEGREE = 16 };
static const double SECONDS_PER_POINT = 0.01;

/* A table's size is not known until it is built, so the cache has this as a table of its own. With
 * no words, it says that the group is beyond the method. */
typedef struct table_shape {
    uint32_t words;
    uint32_t letters;
} table_shape;

/* What both of those tables are built from. */
typedef struct order {
    const se_alphabet *alphabet;
    double log_order;
    const bool *is_last;
    se_minkwitz *filled; /* NULL until it is needed */
    table_shape shape;
} order;

static size_t count_bytes(table_shape shape, size_t degree) {
    return (degree * degree + 1) * sizeof(uint32_t) + shape.words * sizeof(se_table_word) +
           shape.letters * sizeof(se_letter) +
           ((size_t)shape.words + 1) * degree * sizeof(se_point);
}

static se_word_table view(const void *block, table_shape shape, unsigned degree) {
    se_word_table table = {.block = block, .degree = degree, .starts = block};
    table.words = (const se_table_word *)(table.starts + (size_t)degree * degree + 1);
    table.letters = (const se_letter *)(table.words + shape.words);
    table.images = (const se_point *)(table.letters + shape.letters);
    table.base = se_table_image(&table, shape.words);
    return table;
}

/* Counts the words and, if there is a block, writes them. */
static table_shape copy_words(const order *self, void *block) {
    const unsigned degree = self->alphabet->moves->degree;
    const se_word_table table =
        block != NULL ? view(block, self->shape, degree) : (se_word_table){0};
    table_shape used = {0};
    for (unsigned slot = 0; slot < degree * degree; slot++) {
        const se_member *member = NULL;
        for (unsigned i = 0;
             (member = se_minkwitz_word(self->filled, slot / degree, slot % degree, i)); i++) {
            if (block != NULL) {
                *(se_table_word *)&table.words[used.words] =
                    (se_table_word){member->costs[0], member->length, used.letters};
                memcpy((void *)(table.letters + used.letters), member->letters,
                       member->length * sizeof(se_letter));
                memcpy((void *)se_table_image(&table, used.words), member->images[0],
                       degree * sizeof(se_point));
            }
            used.words++;
            used.letters += member->length;
        }
        if (block != NULL) {
            ((uint32_t *)block)[slot + 1] = used.words;
        }
    }
    if (block != NULL) {
        memcpy((void *)table.base, se_minkwitz_base(self->filled), degree * sizeof(se_point));
    }
    return used;
}

static order *order_of(const se_table_spec *spec) {
    order *self = NULL;
    memcpy((void *)&self, spec->recipe, sizeof(order *));
    return self;
}

static se_outcome fill(order *self) {
    return self->filled != NULL
               ? SE_FOUND
               : se_minkwitz_fill(&self->filled, self->alphabet, self->log_order, self->is_last);
}

static bool build_shape(const se_table_spec *spec, void *table, se_host *host) {
    order *self = order_of(spec);
    const se_outcome outcome = fill(self);
    (void)host;
    if (outcome == SE_FOUND) {
        *(table_shape *)table = copy_words(self, NULL);
    }
    return outcome != SE_STOPPED;
}

/* Filling is deterministic, but the shape may have come from another kind of machine. */
static bool build_words(const se_table_spec *spec, void *table, se_host *host) {
    order *self = order_of(spec);
    (void)host;
    if (fill(self) != SE_FOUND) {
        return false;
    }
    const table_shape shape = copy_words(self, NULL);
    if (memcmp(&shape, &self->shape, sizeof shape) != 0) {
        return false;
    }
    (void)copy_words(self, table);
    return true;
}

static const void *borrow(const se_game *game, order *self, const char *kind, size_t bytes,
                          se_table_builder *build) {
    const se_permutations *moves = self->alphabet->moves;
    uint64_t hash = XXH3_64bits(self->is_last, moves->degree * sizeof(bool));
    hash =
        XXH3_64bits_withSeed(moves->images, moves->count * moves->degree * sizeof(se_point), hash);
    se_table_spec spec = {.bytes = bytes,
                          .build_seconds = moves->degree >= LEAST_SAVED_DEGREE
                                               ? SECONDS_PER_POINT * moves->degree
                                               : 0};
    (void)snprintf(spec.name, sizeof spec.name, "v1-%s-%016" PRIx64, kind, hash);
    memcpy(spec.recipe, (const void *)&self, sizeof(order *));
    se_plugin_host host = se_make_host(game, self->alphabet->budget, NULL);
    return host.table.borrow_table(&host.table, &spec, build);
}

se_outcome se_borrow_word_table(se_word_table *table, const se_game *game,
                                const se_alphabet *alphabet, double log_order,
                                const bool *is_last) {
    const unsigned degree = alphabet->moves->degree;
    order self = {.alphabet = alphabet, .log_order = log_order, .is_last = is_last};
    const table_shape *shape = borrow(game, &self, "word-count", sizeof *shape, build_shape);
    if (shape != NULL) {
        self.shape = *shape;
        se_cache_return(&game->engine->tables, shape);
    }
    const void *block = self.shape.words > 0 ? borrow(game, &self, "words",
                                                      count_bytes(self.shape, degree), build_words)
                                             : NULL;
    se_minkwitz_free(self.filled);
    if (block == NULL) {
        return shape != NULL && self.shape.words == 0 ? SE_DECLINED : SE_STOPPED;
    }
    *table = view(block, self.shape, degree);
    return SE_FOUND;
}

void se_return_word_table(const se_word_table *table, const se_game *game) {
    se_cache_return(&game->engine->tables, table->block);
}
