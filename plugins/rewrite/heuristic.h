/* The admissible heuristic, and an estimate for the searches that prove nothing. */
#ifndef PLUGINS_REWRITE_HEURISTIC_H
#define PLUGINS_REWRITE_HEURISTIC_H

#include "rewrite.h"

/* The first sets the model's `heuristic`, and is false without memory. */
bool rewrite_make_heuristic(se_puzzle *puzzle);
void rewrite_free_heuristic(struct heuristic *self);
se_distance rewrite_heuristic(const se_puzzle *puzzle, const void *position);
se_distance rewrite_estimate(const se_puzzle *puzzle, const void *position, uint32_t variant);

/* Whether the tables rule the start out. */
bool rewrite_find_dead_cell(const se_puzzle *puzzle, se_message *why);

#endif
