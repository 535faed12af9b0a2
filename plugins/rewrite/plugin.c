/* Setting up rewrite, and its table. */
#include "heuristic.h"

static bool validate(const se_puzzle *puzzle, se_message *why) {
    if (puzzle->rules[RULE_MOVES].number == 0) {
        return se_say(se_at_rule(why, &puzzle->rules[RULE_MOVES]),
                      "this puzzle has no moves; add some, as in rules: {moves: {jump: o o . > . . "
                      "o}}");
    }
    return se_cell_count(&puzzle->start) <= MOST_CELLS ||
           se_say(why, "the board has %u cells; use at most %d", se_cell_count(&puzzle->start),
                  MOST_CELLS);
}

static bool set_up(se_puzzle *puzzle, token wildcard, se_message *why) {
    if (!rewrite_compile(puzzle, wildcard, why)) {
        return false;
    }
    puzzle->traits = model_of(puzzle)->traits;
    return rewrite_make_heuristic(puzzle) || se_say(why, "out of memory");
}

static bool prepare(se_puzzle *puzzle, se_message *why) {
    return set_up(puzzle, ANY, why);
}

static void release(se_puzzle *puzzle) {
    model *self = puzzle->data;
    if (self != NULL) {
        rewrite_free_heuristic(self->heuristic);
        rewrite_free_model(self);
    }
}

/* The engine refuses a goal of another size after this. Its completions keep the start's walls. */
static bool refine_partial(se_puzzle *puzzle, se_partial_goal *goal, se_message *why) {
    if (puzzle->goal.width != puzzle->start.width || puzzle->goal.height != puzzle->start.height) {
        return true;
    }
    goal->release = release;
    goal->law = rewrite_solvability;
    goal->bound = rewrite_heuristic;
    return set_up(puzzle, se_wildcard(puzzle), why) &&
           (!model_of(puzzle)->moves_walls ||
            se_say(se_at(why, &puzzle->goal, 0),
                   "a goal with '?' needs walls that stay, but a move can put up or overwrite a "
                   "'#'; draw such walls with another label"));
}

static void describe(const se_puzzle *puzzle, se_look *look) {
    const model *self = model_of(puzzle);
    look->hero = self->hero;
    look->pieces =
        self->hero == SE_EMPTY && self->label_count <= SE_FIRST_LABEL + 2 ? SE_COINS : SE_TILES;
}

static const se_rule rules[] = {
    [RULE_MOVES] = {.name = "moves",
                    .help = "each is BEFORE > AFTER, with spaces between cells and / between rows; "
                            "? is any cell and $a any piece; a suffix such as '; RL' keeps those "
                            "ways",
                    .type = SE_RULE_MAP,
                    .maximum = MOST_MOVES},
    {0}};

static const char *const examples[] = {
    "rules:\n  moves:\n    jump: o o . > . . o\nstart: .o../oo.o/..o.\ngoal: ..../..../...o",
    "rules: {moves: {toad: T . > . T; R, leap: T F . > . F T; R, frog: F . > . F; L, jump: F T . > "
    ". T F; L}}\nstart: TT.FF\ngoal: FF.TT\nexpect: {length: 8}",
    "rules: {moves: {slide: $a . > . $a}}\nstart: 4 5 ./1 2 3\ngoal: 1 2 3/4 5 .",
    "rules: {moves: {walk: m . > . m, push: m b . > . m b}}\nstart: 'm..#/.b../....'\n"
    "goal: '..m#/..../...b'",
    "rules: {moves: {merge: $a $a > . c, eat: 'c ? > . c; R'}}\nstart: aab/bab\ngoal: .../..c",
    NULL,
};

static const se_shortcuts shortcuts = {.size = sizeof shortcuts, .estimate = rewrite_estimate};

static const se_plugin table = {
    .version = SE_PLUGIN_VERSION,
    .size = sizeof table,
    .name = "rewrite",
    .summary = "replace a pattern of cells, as the file says",
    .notation = "a move's name, the cell on which its first cell lies, and the way that it is "
                "turned, R, D, L or U: jump:r4c2R",
    .examples = examples,
    .traits = SE_CHANGES_PIECES,
    .list_moves = rewrite_list_moves,
    .move = rewrite_move,
    .check_move = rewrite_check_move,
    .list_unmoves = rewrite_list_unmoves,
    .unmove = rewrite_unmove,
    .rules = rules,
    .list_labels = rewrite_list_labels,
    .validate = validate,
    .prepare = prepare,
    .release = release,
    .refine_partial = refine_partial,
    .read_move = rewrite_read_move,
    .write_move = rewrite_write_move,
    .law = rewrite_solvability,
    .doubt = rewrite_doubt,
    .bound = rewrite_heuristic,
    .shortcuts = &shortcuts,
    .describe = describe,
    .list_motions = rewrite_list_motions,
    .bind_move = rewrite_bind_move,
};

const se_plugin *slidengine_plugin(void) {
    return &table;
}
