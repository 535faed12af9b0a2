#include "core/generate/generator.h"

#include "core/base/machine.h"
#include "core/game/restate.h"

#include <math.h>

void se_generator_restart_clock(se_generator *generator) {
    generator->budget.deadline = se_now() + generator->order.seconds;
}

bool se_generator_fail(se_generator *generator, se_status status, const se_error *reason) {
    generator->result->status = status;
    generator->result->reason = *reason;
    return false;
}

bool se_generator_stop_at_limit(se_generator *generator) {
    se_error reason;
    se_budget_explain(&generator->budget, &reason);
    return se_generator_fail(generator, SE_STATUS_UNKNOWN, &reason);
}

bool se_generator_deliver_game(se_generator *generator, se_game *game, se_dealing method,
                               se_distance length) {
    const se_deal deal = {game, generator->delivered++, method, length};
    const bool is_taken = generator->order.take(generator->order.context, &deal);
    se_game_free(game);
    se_generator_restart_clock(generator);
    return is_taken;
}

bool se_generator_deliver(se_generator *generator, const void *position, se_dealing method,
                          se_distance length) {
    se_error error;
    se_game *game = se_restate(generator->model, position, NULL, &error);
    return game != NULL ? se_generator_deliver_game(generator, game, method, length)
                        : se_generator_fail(generator, SE_STATUS_ERROR, &error);
}

void se_solve_by_deadline(const se_game *game, const char *strategy, double deadline,
                          se_result *result) {
    /* A limit of zero is none. */
    static const double MOMENT = 1e-9;
    const se_solve_options limits = {
        .strategy.text = strategy,
        .seconds = isfinite(deadline) ? fmax(deadline - se_now(), MOMENT) : 0};
    /* The solver counts this thread as busy too. */
    atomic_fetch_sub(&game->engine->resources.busy_threads, 1);
    se_solve(game, &limits, result);
    atomic_fetch_add(&game->engine->resources.busy_threads, 1);
}

void se_generator_solve(const se_generator *generator, const void *position, const char *strategy,
                        double deadline, se_result *result) {
    *result = (se_result){.status = SE_STATUS_ERROR};
    se_game *game = se_restate(generator->model, position, NULL, &result->reason);
    if (game != NULL) {
        se_solve_by_deadline(game, strategy, deadline, result);
    }
    se_game_free(game);
}

static uint32_t count_pieces(const se_board *board) {
    uint32_t filled = 0;
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        filled += board->cells[cell] >= SE_FIRST_LABEL;
    }
    return filled;
}

bool se_find_goal(const se_game *model, void *position) {
    const se_puzzle *puzzle = &model->puzzle;
    if (model->has_listed_goals) {
        return se_list_goal(model, 0, position);
    }
    if (model->wrapped != NULL) {
        return se_find_goal(model->wrapped, position) && se_is_goal(model, position);
    }
    const bool has_same_size =
        puzzle->goal.width == puzzle->start.width && puzzle->goal.height == puzzle->start.height;
    if (count_pieces(&puzzle->goal) != count_pieces(&puzzle->start) ||
        (!has_same_size && model->plugin->extent == NULL)) {
        return false;
    }
    if (model->plugin->encode != NULL) {
        model->plugin->encode(puzzle, &puzzle->goal, position);
    } else {
        memcpy(position, puzzle->goal.cells, puzzle->position_size);
    }
    return se_is_goal(model, position);
}

/* A mark that only the goal shows needs no test, since the goal is copied. */
bool se_can_be_drawn(const se_game *model, const void *position, se_label *room) {
    const se_board *start = &model->puzzle.start;
    if (!se_may_have_floor_marks(model) || model->plugin->extent != NULL) {
        return true;
    }
    const se_label *cells = se_cells_of(model, position, se_start_frame(model), room);
    for (uint32_t cell = 0; cell < se_cell_count(start); cell++) {
        const se_label mark = se_floor_mark(model, cell);
        if (mark != SE_EMPTY && start->cells[cell] == mark && cells[cell] != mark) {
            return false;
        }
    }
    return true;
}
