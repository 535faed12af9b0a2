#include "core/compare/evaluator.h"

#include "core/game/partial.h"

/* The evaluator keeps each table once, until it is closed. */
static const void *borrow_and_keep(se_host *host, const se_table_spec *spec,
                                   se_table_builder *build) {
    se_evaluator *self = (se_evaluator *)host;
    se_plugin_host lender = se_make_host(self->host.game, self->host.budget, NULL);
    const void *table = lender.table.borrow_table(&lender.table, spec, build);
    size_t known = 0;
    while (known < self->table_count && self->tables[known] != table) {
        known++;
    }
    if (table == NULL || known < self->table_count || known == SE_MOST_TABLES) {
        lender.table.return_table(&lender.table, table);
        return known < self->table_count ? table : NULL;
    }
    self->tables[self->table_count++] = table;
    self->table_bytes += spec->bytes;
    return table;
}

static void keep_table(se_host *host, const void *table) {
    (void)host, (void)table;
}

bool se_evaluator_open(se_evaluator *self, const se_game *game, se_budget *budget,
                       const se_heuristic *heuristic) {
    *self = (se_evaluator){.host = se_make_host(game, budget, NULL),
                           .puzzle = se_puzzle_for_heuristic(game, heuristic),
                           .heuristic = heuristic};
    self->host.table.borrow_table = borrow_and_keep;
    self->host.table.return_table = keep_table;
    if (heuristic->open == NULL) {
        return true;
    }
    self->data = heuristic->open(self->puzzle, &self->host.table);
    return self->data != NULL;
}

void se_evaluator_close(se_evaluator *self) {
    se_release(self->host.budget, self->data);
    while (self->table_count > 0) {
        se_cache_return(&self->host.game->engine->tables, self->tables[--self->table_count]);
    }
}
