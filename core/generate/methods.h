/* The methods of generating puzzles. One that returns false does not apply, and has delivered
 * nothing. Otherwise it has delivered all the puzzles asked for, or its result says why not. */
#ifndef SE_CORE_GENERATE_METHODS_H
#define SE_CORE_GENERATE_METHODS_H

#include "core/generate/generator.h"
#include "core/space/distance_map.h"

/* Shuffles the pieces until the plugin's `law` accepts them. It ignores lengths. */
bool se_generate_by_shuffle(se_generator *generator);

/* Moves the goal's pieces by random members of the group of a game with SE_PERMUTES_CELLS. It
 * ignores lengths. */
bool se_generate_by_group(se_generator *generator);

/* Draws from a census, unless that would take more than about `bytes`. */
bool se_generate_by_census(se_generator *generator, size_t bytes);

/* Takes that census, as far as the order's longest length. Clear the map either way. */
bool se_map_solvable(se_distance_map *map, se_generator *generator, size_t bytes);

/* Walks away from the goal. It ignores lengths. */
void se_generate_by_walk(se_generator *generator);

/* Walks until the solver proves a length asked for; if that is rare, it takes a census instead. */
void se_generate_by_climb(se_generator *generator, size_t census_bytes);

#endif
