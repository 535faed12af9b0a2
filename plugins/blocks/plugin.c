/* Sliding blocks: positions, the goal, the solvability test and the plugin's table. */
#include "places.h"

/* A piece other than the hero that starts on a gate can leave it, but not come back. */
static bool is_reversible(const model *self) {
    for (uint32_t number = 0; number < self->piece_count; number++) {
        const kind *shape = kind_of(self, number);
        for (uint32_t i = 0; i < shape->size && !shape->is_hero; i++) {
            if (self->is_gate[self->pieces[number].anchor + shape->offsets[i]]) {
                return false;
            }
        }
    }
    return true;
}

static bool prepare(se_puzzle *puzzle, se_message *why) {
    model *self = calloc(1, sizeof *self);
    puzzle->data = self;
    if (self == NULL) {
        return se_say(why, "out of memory");
    }
    if (!blocks_read_model(puzzle, self, why)) {
        return false;
    }
    if (!blocks_find_places(self)) {
        return se_say(why, "out of memory");
    }
    blocks_plan_routes(self);
    puzzle->traits = is_reversible(self) ? SE_REVERSIBLE : 0;
    puzzle->position_size = self->piece_count * sizeof(cell_number);
    puzzle->key_size =
        self->places != NULL ? self->places->words * sizeof(uint64_t) : puzzle->position_size;
    return true;
}

static void release(se_puzzle *puzzle) {
    model *self = puzzle->data;
    if (self != NULL && self->places != NULL) {
        free(self->places->numbers);
        free(self->places->sets);
        free(self->places);
    }
    free(self);
}

/* A piece that the board does not show stays where the start has it. */
static void encode(const se_puzzle *puzzle, const se_board *board, void *position) {
    const model *self = model_of(puzzle);
    cell_number *anchors = position;
    for (uint32_t number = 0; number < self->piece_count; number++) {
        cell_number cell = 0;
        while (cell < self->cell_count && board->cells[cell] != self->pieces[number].label) {
            cell++;
        }
        anchors[number] = cell < self->cell_count ? cell : self->pieces[number].anchor;
    }
}

static void decode(const se_puzzle *puzzle, const void *position, se_frame frame, se_label *cells) {
    const model *self = model_of(puzzle);
    (void)frame;
    blocks_draw(self, position, cells);
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        if (self->is_gate[cell] && cells[cell] == SE_EMPTY) {
            cells[cell] = self->gate_label;
        }
    }
}

static void move(const se_puzzle *puzzle, void *position, se_move made) {
    cell_number *anchors = position;
    (void)puzzle;
    anchors[piece_of(made)] = (cell_number)target_of(made);
}

static bool is_goal(const se_puzzle *puzzle, const void *position) {
    const model *self = model_of(puzzle);
    for (uint32_t i = 0; i < self->wanted_count; i++) {
        if (!blocks_is_filled(self, position, self->wanted[i])) {
            return false;
        }
    }
    return true;
}

/* A goal that leaves pieces out stands for too many positions to list. */
static bool list_goal(const se_puzzle *puzzle, size_t index, void *position) {
    const model *self = model_of(puzzle);
    cell_number *anchors = position;
    if (index > 0 || self->wanted_count < self->piece_count || self->unreachable != NULL) {
        return false;
    }
    for (uint32_t number = 0; number < self->piece_count; number++) {
        anchors[number] = self->wanted[number].anchor;
    }
    return true;
}

/* An empty cell of the goal already asks for nothing. */
static bool refine_partial(se_puzzle *puzzle, se_partial_goal *goal, se_message *why) {
    (void)why;
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->goal); cell++) {
        goal->cells[cell] = goal->cells[cell] == se_wildcard(puzzle) ? SE_EMPTY : goal->cells[cell];
    }
    return true;
}

static se_verdict test_solvability(const se_puzzle *puzzle, se_message *why) {
    const model *self = model_of(puzzle);
    if (self->unreachable == NULL) {
        return SE_UNDECIDED;
    }
    const kind *shape = &self->kinds[self->unreachable->kind];
    se_say(why,
           shape->is_hero ? "the hero '%s' could not get to its place in the goal"
           : shape->role != SE_EMPTY
               ? "no piece that counts as '%s' could get to its place in the goal"
               : "no piece shaped like '%s' could get to its place in the goal",
           puzzle->labels[self->unreachable->label]);
    se_say(why, "%s, even with all other pieces off the board",
           puzzle->rules[RULE_RAILS].number ? " on its rail" : "");
    return SE_UNSOLVABLE;
}

static const char *const metrics[] = {
    [METRIC_PIECE] = "piece", [METRIC_LINE] = "line", [METRIC_STEP] = "step", NULL};

static const char *const matches[] = {[MATCH_SHAPE] = "shape", [MATCH_LABEL] = "label", NULL};

static const se_rule rules[] = {
    [RULE_METRIC] = {.name = "metric",
                     .help = "what one move is: a piece's whole path, a straight line or a step",
                     .type = SE_RULE_CHOICE,
                     .choices = metrics},
    [RULE_RAILS] = {.name = "rails",
                    .help = "a piece slides only along its length",
                    .type = SE_RULE_SWITCH},
    [RULE_HERO] = {.name = "hero",
                   .help = "the piece that may enter gates, and that no other can stand in for",
                   .type = SE_RULE_TEXT,
                   .fallback.text = DEFAULT_HERO},
    [RULE_MATCH] = {.name = "match",
                    .help =
                        "whether a piece of the goal is met by any of its shape, or only by itself",
                    .type = SE_RULE_CHOICE,
                    .choices = matches},
    [RULE_ALIKE] = {.name = "alike",
                    .help =
                        "under match: label, pieces that still stand in for each other: a=b=c d=e",
                    .type = SE_RULE_LIST},
    {0}};

static se_label floor_mark(const se_puzzle *puzzle, uint32_t cell) {
    const model *self = model_of(puzzle);
    return self->is_gate[cell] ? self->gate_label : (se_label)SE_EMPTY;
}

static void describe(const se_puzzle *puzzle, se_look *look) {
    const model *self = model_of(puzzle);
    look->pieces = SE_BLOCKS;
    look->slides = true;
    look->gate = self->gate_label;
    for (uint32_t number = 0; number < self->piece_count; number++) {
        look->hero = kind_of(self, number)->is_hero ? self->pieces[number].label : look->hero;
    }
}

static void measure(const se_puzzle *puzzle, se_shortcut_sizes *sizes) {
    sizes->most_children = blocks_most_children(puzzle);
    sizes->guide_after = blocks_pdb_threshold(puzzle);
}

static const se_shortcuts shortcuts = {
    .size = sizeof shortcuts,
    .measure = measure,
    .list_children = blocks_list_children,
    .find_goal = blocks_find_goal,
    .make_guide = blocks_build_pdb,
    .bound_key = blocks_heuristic,
    .estimate = blocks_estimate,
    .mapper = &blocks_mapper,
};

static const char *const examples[] = {
    "start: a*b/a*b/.cd/...\ngoal: .../.../.*./.*.",
    ("rules: {metric: line, rails: true, hero: A}\nstart: ..bc/AAbc/.dd./....\ngoal: "
     "..../..AA/..../...."),
    "rules: {metric: step}\nstart: \"#*a./#bb./#-##/....\"\ngoal: ..../..../..../...*",
    "rules: {match: label, alike: a=b}\nstart: abc/d..\ngoal: c.a/...",
    NULL,
};

static const se_plugin table = {
    .version = SE_PLUGIN_VERSION,
    .size = sizeof table,
    .name = "blocks",
    .summary = "slide rigid pieces of any shape, as in Klotski and Rush Hour",
    .notation = "the piece's label, a colon and its steps, as in a:RRD",
    .examples = examples,
    .list_moves = blocks_list_moves,
    .move = move,
    .check_move = blocks_check_move,
    .is_goal = is_goal,
    .list_goal = list_goal,
    .rules = rules,
    .validate = blocks_validate,
    .validate_goal = blocks_validate_goal,
    .prepare = prepare,
    .release = release,
    .encode = encode,
    .decode = decode,
    .pack = blocks_pack,
    .unpack = blocks_unpack,
    .read_move = blocks_read_move,
    .write_move = blocks_write_move,
    .mark_move = blocks_mark_move,
    .law = test_solvability,
    .describe = describe,
    .shortcuts = &shortcuts,
    .floor_mark = floor_mark,
    .doubt = blocks_doubt,
    .later_rules = 2,
    .heuristics = blocks_heuristics,
    .refine_partial = refine_partial,
    .role = blocks_role,
};

const se_plugin *slidengine_plugin(void) {
    return &table;
}
