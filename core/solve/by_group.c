#include "core/solve/by_group.h"

#include "core/base/machine.h"
#include "core/game/law.h"
#include "core/permutation/solvability.h"
#include "core/space/group_bfs.h"

enum { MOST_CHECKED_BYTES = 16 << 20, POSITIONS_PER_POLL = 1 << 10 };

static const double TIME_SHARE = 0.9;

typedef struct checker {
    se_group_bfs bfs;
    se_label *board;
    se_label *child;
    uint32_t *sources; /* for each move and cell, where its label should come from */
    se_move_list list;
} checker;

static uint32_t *list_sources(const se_permutations *moves, uint32_t cells, se_budget *budget) {
    uint32_t *sources = se_allocate(budget, moves->count * cells * sizeof *sources);
    for (size_t i = 0; sources != NULL && i < moves->count; i++) {
        for (uint32_t cell = 0; cell < cells; cell++) {
            sources[i * cells + cell] = cell;
        }
        for (unsigned point = 0; point < moves->degree; point++) {
            sources[i * cells + moves->cells[se_permutation(moves, i)[point]]] =
                moves->cells[point];
        }
    }
    return sources;
}

/* Whether the plugin's moves from the board are the permutations. */
static bool check_board(checker *self) {
    const se_game *game = self->bfs.game;
    const se_permutations *moves = self->bfs.moves;
    const size_t cells = se_cell_count(&game->puzzle.start);
    if (!se_list_moves(self->bfs.budget, game, SE_FORWARD, self->board, &self->list) ||
        !se_lists_same_moves(moves, &self->list)) {
        return false;
    }
    unsigned differences = 0;
    for (size_t i = 0; i < moves->count; i++) {
        const uint32_t *sources = self->sources + i * cells;
        memcpy(self->child, self->board, game->puzzle.position_size);
        se_make_move(game, SE_FORWARD, self->child, moves->moves[i]);
#pragma GCC unroll 8
        for (size_t cell = 0; cell < cells; cell++) {
            differences |= self->child[cell] ^ self->board[sources[cell]];
        }
    }
    return differences == 0;
}

static bool check_layer(checker *self) {
    uint64_t rank = 0;
    for (uint64_t i = 1; i <= self->bfs.width; i++, rank++) {
        rank = se_group_bfs_next(&self->bfs, rank, self->board);
        if (!check_board(self) ||
            (i % POSITIONS_PER_POLL == 0 && !se_budget_lasts(self->bfs.budget))) {
            return false;
        }
    }
    return true;
}

/* Layer by layer, so that the plugin is given only positions that its own moves have reached. */
static bool confirm_guess(const se_game *game, const se_permutations *moves, se_budget *parent) {
    const size_t size = game->puzzle.position_size;
    se_budget budget;
    se_budget_branch(&budget, parent, TIME_SHARE * (parent->deadline - se_now()),
                     MOST_CHECKED_BYTES);
    checker self = {.board = se_allocate(&budget, size),
                    .child = se_allocate(&budget, size),
                    .sources = list_sources(moves, se_cell_count(&game->puzzle.start), &budget)};
    bool going = se_group_bfs_plan(&self.bfs, game, moves, &budget, budget.memory_limit) &&
                 self.board != NULL && self.child != NULL && self.sources != NULL &&
                 se_group_bfs_start(&self.bfs);
    if (going) {
        memcpy(self.board, game->start, size);
    }
    while (going) {
        going = check_layer(&self) && se_group_bfs_advance(&self.bfs);
    }
    se_group_bfs_clear(&self.bfs);
    se_release(&budget, self.list.moves);
    se_release(&budget, self.sources);
    se_release(&budget, self.child);
    se_release(&budget, self.board);
    se_budget_end(&budget);
    return self.bfs.is_complete;
}

bool se_rule_out_by_group(const se_game *game, se_budget *budget, se_message *why) {
    if (game->goal == NULL || se_count_points(game) == 0) {
        return false;
    }
    const bool is_blind = game->puzzle.traits & SE_BLIND_TO_LABELS;
    se_permutations moves;
    se_message reason = {0};
    const bool rules_out =
        (is_blind ? se_permutations_init : se_permutations_guess)(&moves, game, budget) &&
        se_group_rules_out(game, &moves, budget, &reason) &&
        (is_blind || confirm_guess(game, &moves, budget));
    se_permutations_clear(&moves, budget);
    if (rules_out) {
        *why = reason;
    }
    return rules_out;
}

se_verdict se_decide(const se_game *game, se_group_solver **group, se_budget *budget,
                     se_message *why) {
    const se_verdict verdict = se_ask_law(game, why);
    if (verdict != SE_UNDECIDED) {
        return verdict;
    }
    if (game->puzzle.traits & SE_PERMUTES_CELLS) {
        return se_group_decide(group, se_written_game(game), budget, why);
    }
    return se_rule_out_by_group(game, budget, why) ? SE_UNSOLVABLE : SE_UNDECIDED;
}
