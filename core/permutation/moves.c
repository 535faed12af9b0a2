#include "core/permutation/moves.h"

#include "core/base/random.h"

enum { MOST_GUESSED_POINTS = 64, MOST_GUESSED_MOVES = 256, WALK_LENGTH = 128 };

size_t se_count_points(const se_game *game) {
    const se_board *board = &game->puzzle.start;
    const size_t size = se_cell_count(board) * sizeof(se_label);
    size_t points = 0;
    if (game->puzzle.position_size != size || memcmp(game->start, board->cells, size) != 0) {
        return 0;
    }
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        if (board->cells[cell] == SE_EMPTY && !(game->puzzle.traits & SE_PERMUTES_CELLS)) {
            return 0;
        }
        points += board->cells[cell] != SE_WALL;
    }
    return points;
}

/* Sets all but the images, for which it makes room. */
static bool list_points_and_moves(se_permutations *self, const se_game *game, size_t most_points,
                                  se_budget *budget) {
    const uint32_t cells = se_cell_count(&game->puzzle.start);
    const size_t degree = se_count_points(game);
    if (degree == 0 || degree > most_points) {
        return false;
    }
    se_move_list list = {0};
    const bool listed = se_list_moves(budget, game, SE_FORWARD, game->start, &list);
    self->moves = list.moves;
    if (!listed || list.count == 0 || list.count > SE_MOST_IMAGES / cells) {
        return false;
    }
    self->count = list.count;
    self->cells = se_allocate(budget, degree * sizeof(uint32_t));
    self->images = se_allocate(budget, list.count * degree * sizeof(se_point));
    for (uint32_t cell = 0; self->cells != NULL && cell < cells; cell++) {
        if (game->puzzle.start.cells[cell] != SE_WALL) {
            self->cells[self->degree++] = cell;
        }
    }
    return self->cells != NULL && self->images != NULL;
}

/* False if the move loses a piece, against the plugin's word. */
static bool learn_move(se_permutations *self, const se_game *game, size_t index, se_label *board) {
    se_point *image = self->images + index * self->degree;
    memcpy(board, game->start, game->puzzle.position_size);
    for (unsigned point = 0; point < self->degree; point++) {
        board[self->cells[point]] = (se_label)(SE_FIRST_LABEL + point);
        image[point] = SE_MOST_POINTS;
    }
    se_make_move(game, SE_FORWARD, board, self->moves[index]);
    for (unsigned point = 0; point < self->degree; point++) {
        const unsigned source = board[self->cells[point]] - (unsigned)SE_FIRST_LABEL;
        if (source >= self->degree || image[source] != SE_MOST_POINTS) {
            return false;
        }
        image[source] = (se_point)point;
    }
    return true;
}

bool se_permutations_init(se_permutations *permutations, const se_game *game, se_budget *budget) {
    *permutations = (se_permutations){0};
    if (!(game->puzzle.traits & SE_BLIND_TO_LABELS) ||
        !list_points_and_moves(permutations, game, SE_MOST_POINTS, budget)) {
        return false;
    }
    se_label *board = se_allocate(budget, game->puzzle.position_size);
    bool going = board != NULL;
    for (size_t i = 0; going && i < permutations->count; i++) {
        going = learn_move(permutations, game, i, board);
    }
    se_release(budget, board);
    return going;
}

bool se_permutations_renumber(se_permutations *copy, const se_permutations *original,
                              const uint32_t *cells, unsigned count, se_budget *budget) {
    se_point numbers[SE_MOST_POINTS] = {0};
    *copy = (se_permutations){.degree = count,
                              .cells = se_allocate(budget, count * sizeof *cells),
                              .count = original->count,
                              .moves = se_allocate(budget, original->count * sizeof(se_move)),
                              .images =
                                  se_allocate(budget, original->count * count * sizeof(se_point))};
    if (copy->cells == NULL || copy->moves == NULL || copy->images == NULL) {
        return false;
    }
    memcpy(copy->cells, cells, count * sizeof *cells);
    for (unsigned point = 0; point < original->degree; point++) {
        for (numbers[point] = 0;
             numbers[point] < count && cells[numbers[point]] != original->cells[point];) {
            numbers[point]++;
        }
    }
    for (size_t i = 0; i < original->count; i++) {
        copy->moves[i] = original->moves != NULL ? original->moves[i] : 0;
        for (unsigned point = 0; point < original->degree; point++) {
            if (numbers[point] < count) {
                copy->images[i * count + numbers[point]] =
                    numbers[se_permutation(original, i)[point]];
            }
        }
    }
    return true;
}

bool se_permutations_of_moved(se_permutations *permutations, const se_game *game,
                              se_budget *budget) {
    se_permutations all;
    uint32_t cells[SE_MOST_POINTS];
    unsigned count = 0;
    *permutations = (se_permutations){0};
    const bool is_known = se_permutations_init(&all, game, budget);
    for (unsigned point = 0; is_known && point < all.degree; point++) {
        size_t move = 0;
        while (move < all.count && se_permutation(&all, move)[point] == point) {
            move++;
        }
        cells[count] = all.cells[point];
        count += move < all.count;
    }
    const bool is_made =
        count > 0 && se_permutations_renumber(permutations, &all, cells, count, budget);
    se_permutations_clear(&all, budget);
    return is_made;
}

/* `targets` has, for each move and point, a bit for each point that its label may go to. */
static bool narrow_targets(const se_permutations *self, const se_game *game, const se_label *board,
                           se_label *child, uint64_t *targets) {
    for (size_t i = 0; i < self->count; i++) {
        uint64_t where[MOST_GUESSED_POINTS + SE_FIRST_LABEL] = {0};
        const uint32_t last = sizeof where / sizeof *where - 1;
        memcpy(child, board, game->puzzle.position_size);
        se_make_move(game, SE_FORWARD, child, self->moves[i]);
        for (unsigned point = 0; point < self->degree; point++) {
            where[se_smaller(child[self->cells[point]], last)] |= UINT64_C(1) << point;
        }
        for (unsigned point = 0; point < self->degree; point++) {
            if ((*targets++ &= where[se_smaller(board[self->cells[point]], last)]) == 0) {
                return false;
            }
        }
    }
    return true;
}

/* A label stays where it is if it may, and otherwise takes the first target that is free. */
static bool choose_targets(const uint64_t *targets, unsigned degree, se_point *image) {
    uint64_t staying = 0;
    for (unsigned point = 0; point < degree; point++) {
        staying |= targets[point] & UINT64_C(1) << point;
    }
    uint64_t taken = staying;
    for (unsigned point = 0; point < degree; point++) {
        const uint64_t left = staying >> point & 1 ? UINT64_C(1) << point : targets[point] & ~taken;
        if (left == 0) {
            return false;
        }
        image[point] = (se_point)__builtin_ctzll(left);
        taken |= left & -left;
    }
    return true;
}

bool se_permutations_guess(se_permutations *permutations, const se_game *game, se_budget *budget) {
    *permutations = (se_permutations){0};
    if (!list_points_and_moves(permutations, game, MOST_GUESSED_POINTS, budget) ||
        permutations->count > MOST_GUESSED_MOVES) {
        return false;
    }
    const unsigned degree = permutations->degree;
    const size_t target_bytes = permutations->count * degree * sizeof(uint64_t);
    uint64_t *targets = se_allocate(budget, target_bytes);
    se_label *board = se_allocate(budget, game->puzzle.position_size);
    se_label *child = se_allocate(budget, game->puzzle.position_size);
    se_move_list list = {0};
    se_random random = {0};
    bool going = targets != NULL && board != NULL && child != NULL;
    if (going) {
        memset(targets, UINT8_MAX, target_bytes);
        memcpy(board, game->start, game->puzzle.position_size);
    }
    for (unsigned step = 0; going && step < WALK_LENGTH; step++) {
        going = se_list_moves(budget, game, SE_FORWARD, board, &list) &&
                se_lists_same_moves(permutations, &list) &&
                narrow_targets(permutations, game, board, child, targets) &&
                se_budget_lasts(budget);
        if (going) {
            se_make_move(game, SE_FORWARD, board, list.moves[se_random_below(&random, list.count)]);
        }
    }
    for (size_t i = 0; going && i < permutations->count; i++) {
        going = choose_targets(targets + i * degree, degree, permutations->images + i * degree);
    }
    se_release(budget, list.moves);
    se_release(budget, child);
    se_release(budget, board);
    se_release(budget, targets);
    return going;
}

void se_permutations_clear(se_permutations *permutations, se_budget *budget) {
    se_release(budget, permutations->cells);
    se_release(budget, permutations->moves);
    se_release(budget, permutations->images);
}
