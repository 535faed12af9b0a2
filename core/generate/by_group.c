/* Generating from the group of the moves. Each board that the goal can reach is made by equally
 * many members, so a uniform member gives a uniform board. */
#include "core/generate/methods.h"
#include "core/permutation/solver.h"

/* A partial goal is filled in as a solution of the model fills it, if there is one. */
static bool find_goal(const se_game *model, se_label *cells, se_budget *budget) {
    se_group_solver *solver = NULL;
    se_message ignored = {.is_unheard = true};
    const bool is_solved = model->wildcard != SE_EMPTY &&
                           se_group_decide(&solver, model, budget, &ignored) == SE_SOLVABLE;
    memcpy(cells, model->start, model->puzzle.position_size);
    for (unsigned point = 0; is_solved && point < solver->stabiliser.degree; point++) {
        const uint32_t *moved = solver->stabiliser.cells;
        cells[moved[point]] = ((const se_label *)model->start)[moved[solver->sources[point]]];
    }
    se_group_solver_free(solver);
    return is_solved || se_find_goal(model, cells);
}

bool se_generate_by_group(se_generator *generator) {
    const se_game *model = generator->model;
    const size_t size = model->puzzle.position_size;
    se_budget *budget = &generator->budget;
    if (!(model->puzzle.traits & SE_PERMUTES_CELLS)) {
        return false;
    }
    se_group group;
    se_label *goal = se_allocate(budget, size);
    se_label *cells = se_allocate(budget, size);
    const bool is_known = se_group_init(&group, model, &model->puzzle.start, true, budget);
    const bool has_room = goal != NULL && cells != NULL;
    const bool is_at_limit =
        !has_room || !se_budget_lasts(budget) ||
        (!is_known && group.chain.degree > 0 && !se_is_overworked(&group.chain));
    bool going = !is_at_limit && is_known && find_goal(model, goal, budget);
    const bool applies = going || is_at_limit;
    if (is_at_limit) {
        se_generator_stop_at_limit(generator);
    }
    while (going && generator->delivered < generator->order.count) {
        se_random random = se_generator_random(generator);
        se_group_scramble(&group, memcpy(cells, goal, size), &random);
        going = se_generator_deliver(generator, cells, SE_BY_SHUFFLE, SE_NEVER);
    }
    se_group_clear(&group);
    se_release(budget, goal);
    se_release(budget, cells);
    return applies;
}
