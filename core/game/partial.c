#include "core/game/partial.h"

#include "core/game/labels.h"
#include "core/game/partial_solve.h"

/* The games of all completions are kept if they have no more cells than this together. */
enum { MOST_KEPT_CELLS = 1 << 13 };

/* Searching back from more goals than this costs more than it saves. */
enum { MOST_SEARCHED_GOALS = 1 << 12 };

static void drop_completions(se_partial *self) {
    while (self->kept_count > 0) {
        se_game_free(self->kept[--self->kept_count]);
    }
}

static void release_refined(se_partial *self) {
    (self->refinement.release != NULL ? self->refinement.release : se_free_data)(&self->refined);
}

static void release(se_puzzle *puzzle) {
    se_partial *self = puzzle->data;
    se_game_free(self->searched);
    drop_completions(self);
    se_game_free(self->wrapped);
    release_refined(self);
}

static bool has_label(const se_board *board, se_label label) {
    uint32_t cell = 0;
    while (cell < se_cell_count(board) && board->cells[cell] != label) {
        cell++;
    }
    return cell < se_cell_count(board);
}

/* ---- Wrapping a game ---- */

/* The game's goal becomes the refined one. */
static se_readiness refine(se_game *game, se_partial *self, se_message *why) {
    se_board *goal = &game->puzzle.goal;
    const size_t bytes = se_cell_count(goal) * sizeof(se_label);
    se_label *cells = se_arena_take(&game->arena, 1, bytes);
    if (cells == NULL) {
        return SE_OUT_OF_ROOM;
    }
    goal->cells = memcpy(cells, goal->cells, bytes);
    self->refined = game->puzzle;
    self->refinement = (se_partial_goal){.size = sizeof self->refinement, .cells = cells};
    if (game->plugin->refine_partial != NULL &&
        !game->plugin->refine_partial(&self->refined, &self->refinement, why)) {
        se_repoint(why, &self->refined, &game->puzzle);
        return SE_REFUSED;
    }
    game->puzzle.traits &= self->refined.traits | ~(uint32_t)SE_CHANGES_PIECES;
    return SE_PREPARED;
}

static se_readiness try_goal(se_game *game, se_partial *self, se_board goal, se_message *why) {
    se_game_free(self->wrapped);
    self->wrapped = se_game_without_goal(game);
    if (self->wrapped == NULL) {
        return SE_OUT_OF_ROOM;
    }
    self->wrapped->puzzle.label_count--;
    self->wrapped->puzzle.goal = goal;
    const se_readiness readiness = se_prepare_game(self->wrapped, true, why);
    se_repoint(why, &self->wrapped->puzzle, &game->puzzle);
    return readiness;
}

/* A plugin with a refinement means its refusal, unless it has just withdrawn SE_SHUFFLES. */
static bool may_refuse_completions(const se_game *game, const se_partial *self) {
    return game->plugin->refine_partial == NULL ? !se_shuffles(game)
                                                : se_shuffles(game) && !se_shuffles(self->wrapped);
}

/* A completion may be no position, as when it leaves a disc of Hanoi in the air. The moves do not
 * depend on the goal, so the start will then do for one, unless the goal may show floor marks. */
static se_readiness make_wrapped_game(se_game *game, se_partial *self, se_message *why) {
    const se_board *goal = &game->puzzle.goal;
    se_label *cells = se_arena_take(&game->arena, se_cell_count(goal), sizeof *cells);
    if (cells == NULL || !se_draw_near_completion(&self->completions, cells)) {
        return SE_OUT_OF_ROOM;
    }
    const se_readiness first =
        try_goal(game, self, (se_board){goal->width, goal->height, cells}, why);
    se_message ignored = {0};
    if (first == SE_REFUSED && may_refuse_completions(game, self) &&
        try_goal(game, self, game->puzzle.start, &ignored) == SE_PREPARED &&
        !se_may_have_floor_marks(self->wrapped)) {
        *why = ignored;
        return SE_PREPARED;
    }
    return first;
}

static se_readiness wrap_refined(se_game *game, se_partial *self, se_message *why) {
    se_puzzle *puzzle = &game->puzzle;
    const bool may_differ = game->plugin->extent != NULL && game->plugin->refine_partial != NULL;
    if ((!may_differ && !se_has_same_size(puzzle, why)) ||
        !se_completions_init(&self->completions, game, why)) {
        return SE_REFUSED;
    }
    const se_readiness readiness = make_wrapped_game(game, self, why);
    if (readiness != SE_PREPARED) {
        return readiness;
    }
    const se_puzzle *inner = &self->wrapped->puzzle;
    self->refined.position_size = puzzle->position_size = inner->position_size;
    self->refined.traits = puzzle->traits = inner->traits;
    if (self->refinement.keeps_keys) {
        puzzle->key_size = inner->key_size;
    } else if (inner->key_size > 0 && game->plugin->encode != NULL) {
        puzzle->key_size = inner->position_size;
    }
    se_wrap_plugin(self);
    se_derive_solvers(self);
    return SE_PREPARED;
}

/* Gives the game its table and all that belongs to it; or, if the plugin leaves no wildcard,
 * prepares it as any other. */
static se_readiness wrap(se_game *game, se_message *why) {
    se_partial *self = se_arena_take(&game->arena, 1, sizeof *self);
    if (self == NULL) {
        return SE_OUT_OF_ROOM;
    }
    se_readiness readiness = refine(game, self, why);
    if (readiness == SE_PREPARED && !has_label(&game->puzzle.goal, game->wildcard)) {
        release_refined(self);
        game->wildcard = SE_EMPTY;
        game->puzzle.label_count--;
        return se_prepare_game(game, true, why);
    }
    readiness = readiness == SE_PREPARED ? wrap_refined(game, self, why) : readiness;
    if (readiness != SE_PREPARED) {
        release(&(se_puzzle){.data = self});
        return readiness;
    }
    self->tables.plugin.release = release;
    game->plugin = &self->tables.plugin;
    game->puzzle.data = game->partial = self;
    game->wrapped = self->wrapped;
    game->prepared = true;
    return SE_PREPARED;
}

/* Whether every completion is a position, and they are all the goals. */
static bool can_list_goals(const se_game *game) {
    const se_partial *self = game->partial;
    return se_shuffles(game) && self->completions.spare != NULL &&
           self->refinement.is_goal == NULL &&
           se_cell_count(&game->puzzle.goal) == se_cell_count(&game->puzzle.start);
}

/* ---- Merging the labels that the goal leaves out ---- */

/* Gives each such piece the first of their labels, and any other label its own. Returns whether
 * that changes one. */
static bool merge_labels(const se_game *game, se_label *names) {
    const se_partial *self = game->partial;
    const se_completions *all = &self->completions;
    if (!(game->puzzle.traits & SE_BLIND_TO_LABELS || self->refinement.ignores_labels) ||
        all->spare == NULL || se_may_have_floor_marks(game)) {
        return false;
    }
    for (uint32_t cell = 0; cell < se_cell_count(&all->goal); cell++) {
        names[all->goal.cells[cell]] = all->goal.cells[cell];
    }
    se_label first = SE_EMPTY;
    bool has_merged = false;
    for (uint32_t i = 0; i < all->open_count; i++) {
        const se_label label = all->spare[i];
        if (label != SE_EMPTY && names[label] == SE_EMPTY) {
            has_merged |= first != SE_EMPTY;
            first = first != SE_EMPTY ? first : label;
            names[label] = first;
        }
    }
    for (uint32_t label = 0; label < game->puzzle.label_count; label++) {
        names[label] = names[label] != SE_EMPTY ? names[label] : (se_label)label;
    }
    return has_merged;
}

/* Numbers the labels that are left as reading the boards would: the plugin's own keep theirs. */
static bool close_up_labels(se_game *copy, const se_game *game, se_label *names) {
    const se_puzzle *puzzle = &game->puzzle;
    const char **texts = se_arena_take(&copy->arena, puzzle->label_count, sizeof *texts);
    se_label *numbers = se_arena_take(&copy->arena, puzzle->label_count, sizeof *numbers);
    uint32_t count = 0;
    if (texts == NULL || numbers == NULL) {
        return false;
    }
    for (uint32_t label = 0; label < puzzle->label_count; label++) {
        if (label < game->rules.label_end || names[label] == label) {
            texts[count] = puzzle->labels[label];
            numbers[label] = (se_label)count++;
        }
        names[label] = numbers[names[label]];
    }
    copy->puzzle.labels = texts;
    copy->puzzle.label_count = count;
    return true;
}

static bool rename_board(se_game *game, se_board *board, const se_label *names) {
    se_label *cells = se_arena_take(&game->arena, se_cell_count(board), sizeof *cells);
    for (uint32_t cell = 0; cells != NULL && cell < se_cell_count(board); cell++) {
        cells[cell] = names[board->cells[cell]];
    }
    board->cells = cells;
    return cells != NULL;
}

static bool is_valid(const se_game *game) {
    se_message ignored = {.is_unheard = true};
    se_puzzle bare = game->puzzle;
    bare.goal = (se_board){0};
    bare.label_count--;
    return game->plugin->validate == NULL || game->plugin->validate(&bare, &ignored);
}

/* A second wrapped game, whose labels are merged by `names` unless that is NULL. It renumbers them.
 * NULL if the plugin refuses that, and without memory. */
static se_game *copy_game(const se_game *game, se_label *names) {
    se_game *copy = se_game_without_goal(game);
    se_message ignored = {.is_unheard = true};
    if (copy == NULL) {
        return NULL;
    }
    se_puzzle *puzzle = &copy->puzzle;
    puzzle->goal = game->puzzle.goal;
    puzzle->label_count = game->puzzle.label_count;
    const bool is_drawn =
        names == NULL ||
        (close_up_labels(copy, game, names) && rename_board(copy, &puzzle->start, names) &&
         rename_board(copy, &puzzle->goal, names) && is_valid(copy));
    copy->wildcard = se_wildcard(puzzle);
    copy->written = game;
    if (!is_drawn || wrap(copy, &ignored) != SE_PREPARED || copy->partial == NULL) {
        se_game_free(copy);
        return NULL;
    }
    return copy;
}

/* ---- The searched game ---- */

static void keep_completions(se_game *game) {
    se_partial *self = game->partial;
    const uint32_t count = self->completions.count;
    const uint32_t cell_count = se_cell_count(&game->puzzle.goal);
    const bool are_few =
        count <= SE_MOST_KEPT && (count == 1 || count * cell_count <= MOST_KEPT_CELLS);
    se_label *cells =
        are_few && se_trusts_completions(self) ? malloc(cell_count * sizeof *cells) : NULL;
    for (; cells != NULL && self->kept_count < count; self->kept_count++) {
        se_draw_completion(&self->completions, (uint32_t)self->kept_count, cells);
        self->kept[self->kept_count] = se_completed_game(self, cells);
        if (self->kept[self->kept_count] == NULL) {
            drop_completions(self);
            break;
        }
    }
    free(cells);
}

/* With SE_BLIND_TO_LABELS the plugin must move like pieces even if it refuses them as a start. Its
 * heuristics need not cope with them. */
static bool merge_unasked(se_game *searched, const se_label *names) {
    se_partial *self = searched->partial;
    se_message ignored = {0};
    drop_completions(self);
    self->tables.plugin.bound_from_start = NULL;
    self->listed = &self->merged;
    return rename_board(searched, &searched->puzzle.start, names) &&
           se_completions_init(&self->merged, searched, &ignored);
}

static bool can_merge_unasked(const se_game *searched) {
    const se_partial *self = searched->partial;
    return searched->puzzle.traits & SE_BLIND_TO_LABELS && can_list_goals(searched) &&
           searched->plugin->encode == NULL && searched->plugin->pack == NULL &&
           self->refinement.bound == NULL && self->refinement.tuned == NULL &&
           self->refinement.prove == NULL && self->refinement.heuristics == NULL &&
           (self->kept_count == 0 || self->wrapped->plugin->bound == NULL);
}

/* One goal is drawn whole, as the searches of fixed permutations need. A label that only wildcards
 * hold is then shown as `?`. */
static bool draw_only_goal(se_game *searched) {
    se_puzzle *puzzle = &searched->puzzle;
    const se_completions *only = searched->partial->listed;
    se_label *cells = se_arena_take(&searched->arena, se_cell_count(&puzzle->goal), sizeof *cells);
    const char **texts = se_arena_take(&searched->arena, puzzle->label_count, sizeof *texts);
    if (cells == NULL || texts == NULL) {
        return false;
    }
    memcpy(texts, puzzle->labels, puzzle->label_count * sizeof *texts);
    if (only->open_count > 1 && *only->spare != SE_EMPTY &&
        !has_label(&puzzle->goal, *only->spare)) {
        texts[*only->spare] = SE_WILDCARD_TEXT;
    }
    se_draw_completion(only, 0, cells);
    puzzle->goal.cells = cells;
    puzzle->labels = texts;
    puzzle->label_count--;
    searched->wildcard = SE_EMPTY;
    searched->goal = se_encode(searched, &puzzle->goal);
    searched->has_listed_goals = true;
    return searched->goal != NULL;
}

static bool finish_searched(se_game *searched) {
    se_partial *self = searched->partial;
    if (self->listed == NULL && can_list_goals(searched)) {
        self->listed = &self->completions;
    }
    if (!se_derive_bound(searched) || !se_encode_start_and_goal(searched)) {
        return false;
    }
    se_derive_tuned_search(searched);
    if (self->listed == NULL) {
        return true;
    }
    searched->has_listed_goals &= self->listed->count <= MOST_SEARCHED_GOALS;
    return self->listed->count != 1 || draw_only_goal(searched);
}

static bool make_searched_game(se_game *game) {
    se_partial *self = game->partial;
    const size_t bytes = game->puzzle.label_count * sizeof(se_label);
    se_label *names = se_arena_take(&game->arena, 1, bytes);
    se_label *closed = se_arena_take(&game->arena, 1, bytes);
    if (names == NULL || closed == NULL) {
        return false;
    }
    const bool merges = merge_labels(game, names);
    self->searched = merges ? copy_game(game, memcpy(closed, names, bytes)) : NULL;
    self->names = self->searched != NULL ? closed : NULL;
    self->searched = self->searched != NULL ? self->searched : copy_game(game, NULL);
    game->searched = self->searched;
    if (self->searched == NULL) {
        return false;
    }
    keep_completions(self->searched);
    if (merges && self->names == NULL && can_merge_unasked(self->searched)) {
        self->names = names;
        return merge_unasked(self->searched, names) && finish_searched(self->searched);
    }
    return finish_searched(self->searched);
}

se_readiness se_prepare_partial(se_game *game, se_message *why) {
    const se_readiness readiness = wrap(game, why);
    if (readiness != SE_PREPARED || game->partial == NULL) {
        return readiness;
    }
    game->partial->listed = can_list_goals(game) ? &game->partial->completions : NULL;
    if (!make_searched_game(game)) {
        return SE_OUT_OF_ROOM;
    }
    se_borrow_bound(game);
    return se_encode_start_and_goal(game) ? SE_PREPARED : SE_OUT_OF_ROOM;
}

/* ---- What only the refinement has ---- */

const se_puzzle *se_puzzle_for_heuristic(const se_game *game, const se_heuristic *heuristic) {
    const se_heuristic *own = game->partial != NULL ? game->partial->refinement.heuristics : NULL;
    while (own != NULL && own->name != NULL && own != heuristic) {
        own++;
    }
    return own == heuristic ? &game->partial->refined : &game->puzzle;
}

se_outcome se_prove_partial(const se_game *game, se_host *host, se_proof *proof) {
    const se_partial *self = game->partial;
    return self != NULL && self->refinement.prove != NULL
               ? self->refinement.prove(&self->refined, host, proof)
               : SE_DECLINED;
}
