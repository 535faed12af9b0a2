/* New layouts, checked against the naive rules of sliding blocks. */
#include "core/game/game.h"
#include "tests/plugins/blocks_model.h"

#include <search.h>
#include <slidengine/audit.h>
#include <slidengine/levels.h>

enum { MOST = 40, MOST_REACHED = 100000 };

typedef struct card {
    int width;
    bool rails;
    const char *metric;
    const char *start; /* '-' is a gate */
    const char *goal;
} card;

static const card RUSH = {5, true, "line", "aa......b.**.bc....cddd.c",
                          ".............**.........."};
static const card SMALL_RUSH = {4, true, "line", "aa.b**.b........", "......**........"};

typedef struct level_pack {
    naive_puzzle rules;
    picture starts[MOST];
    se_distance lengths[MOST];
    uint64_t positions[MOST];
    size_t count;
    se_result result;
} level_pack;

static naive_puzzle read_card(card given) {
    naive_puzzle puzzle = {given.width, (int)strlen(given.start) / given.width, given.metric,
                           .rails = given.rails};
    for (size_t cell = 0; given.start[cell] != '\0'; cell++) {
        puzzle.gates[cell] = given.start[cell] == '-';
        puzzle.start.cells[cell] = (char)(puzzle.gates[cell] ? '.' : given.start[cell]);
        puzzle.goal.cells[cell] = given.goal[cell];
    }
    return puzzle;
}

/* Letters the pieces in reading order. */
static picture relabelled(const char *cells) {
    picture board = {{0}};
    char next = 'a';
    for (size_t cell = 0; cells[cell] != '\0'; cell++) {
        const size_t first = (size_t)(strchr(cells, cells[cell]) - cells);
        if (strchr(".#*", cells[cell]) != NULL) {
            board.cells[cell] = cells[cell];
        } else {
            board.cells[cell] = (char)(first == cell ? next++ : board.cells[first]);
        }
    }
    return board;
}

static bool take(void *context, const se_level *level) {
    level_pack *got = context;
    const se_puzzle *puzzle = se_game_puzzle(level->game);
    picture board = {{0}};
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->start); cell++) {
        const char label = puzzle->labels[puzzle->start.cells[cell]][0];
        board.cells[cell] = (char)(label == '-' ? '.' : label);
        CHECK((label == '#') == (got->rules.start.cells[cell] == '#'));
        CHECK((se_floor_mark(level->game, cell) != SE_EMPTY) == got->rules.gates[cell]);
    }
    CHECK_NUMBER(level->number, got->count);
    got->starts[got->count] = relabelled(board.cells);
    got->lengths[got->count] = level->length;
    got->positions[got->count++] = level->positions;
    return true;
}

static void make_on(se_engine *engine, card given, se_level_order order, level_pack *got) {
    *got = (level_pack){.rules = read_card(given)};
    se_game *shared = blocks_game(&got->rules);
    char *text = required(se_describe(shared));
    se_game *model = required(se_described_game(engine, text, strlen(text), &(se_error){0}));
    order.size = sizeof order;
    order.has_new_layouts = true;
    order.has_length = order.longest > 0;
    order.take = take;
    order.context = got;
    se_make_levels(model, &order, &got->result);
    se_game_free(model);
    se_game_free(shared);
    free(text);
}

static const level_pack *make(card given, se_level_order order) {
    static level_pack got;
    make_on(shared_engine(), given, order, &got);
    return &got;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Fills a tree with all that a picture can reach, relabelled, and counts them. */
static size_t list_reach(const naive_puzzle *rules, const picture *start, void **tree) {
    static picture next[MOST_NEXT];
    static const char *queue[MOST_REACHED];
    size_t count = 1;
    queue[0] = required(strdup(start->cells));
    required(tsearch(queue[0], tree, compare_texts));
    for (size_t i = 0; i < count; i++) {
        const picture board = relabelled(queue[i]);
        for (size_t child = naive_next(rules, &board, next); child-- > 0;) {
            const picture found = relabelled(next[child].cells);
            if (tfind(found.cells, tree, compare_texts) == NULL) {
                (void)required(count < MOST_REACHED ? tree : NULL);
                queue[count] = required(strdup(found.cells));
                required(tsearch(queue[count++], tree, compare_texts));
            }
        }
    }
    return count;
}

/* Only a square board is transposed. */
static picture turned(const naive_puzzle *rules, const picture *board, int symmetry) {
    picture image = {{0}};
    for (int cell = 0; board->cells[cell] != '\0'; cell++) {
        const int x = symmetry & 1 ? rules->width - 1 - cell % rules->width : cell % rules->width;
        const int y = symmetry & 2 ? rules->height - 1 - cell / rules->width : cell / rules->width;
        const bool transposes = symmetry & 4 && rules->width == rules->height;
        image.cells[transposes ? x * rules->width + y : y * rules->width + x] = board->cells[cell];
    }
    return relabelled(image.cells);
}

static void check_distinct(const level_pack *got, size_t level) {
    void *tree = NULL;
    CHECK_NUMBER(list_reach(&got->rules, &got->starts[level], &tree), got->positions[level]);
    for (int symmetry = 0; symmetry < 8; symmetry++) {
        const bool keeps_goal = strcmp(turned(&got->rules, &got->rules.goal, symmetry).cells,
                                       got->rules.goal.cells) == 0;
        for (size_t other = 0; keeps_goal && other < got->count; other++) {
            CHECK(other == level || tfind(turned(&got->rules, &got->starts[other], symmetry).cells,
                                          &tree, compare_texts) == NULL);
        }
    }
    tdestroy(tree, free);
}

/* A piece's cells, as offsets from its first. */
static uint64_t shape_of(const naive_puzzle *rules, const char *cells, char label) {
    const int first = (int)(strchr(cells, label) - cells);
    uint64_t shape = 0;
    for (int cell = first; cells[cell] != '\0'; cell++) {
        const int down = cell / rules->width - first / rules->width;
        const int across = cell % rules->width - first % rules->width;
        shape |= cells[cell] == label ? UINT64_C(1) << (down * 10 + across) : 0;
    }
    return shape;
}

static size_t count_spare_pieces(const level_pack *got, size_t level) {
    const char *cells = got->starts[level].cells;
    const char *shown = got->rules.start.cells;
    naive_puzzle fewer = got->rules;
    size_t spare = 0;
    for (char label = 'a'; strchr(cells, label) != NULL; label++) {
        bool is_shown = false;
        for (char sample = 'a'; strchr(shown, sample) != NULL; sample++) {
            is_shown |= shape_of(&fewer, shown, sample) == shape_of(&fewer, cells, label);
        }
        CHECK(is_shown);
        for (size_t cell = 0; cells[cell] != '\0'; cell++) {
            fewer.start.cells[cell] = (char)(cells[cell] == label ? '.' : cells[cell]);
        }
        spare += naive_distance(&fewer) == got->lengths[level];
    }
    return spare;
}

/* Checks every other promise, and returns the number of spare pieces. */
static size_t check_pack(const level_pack *got) {
    naive_puzzle puzzle = got->rules;
    size_t spare = 0;
    for (size_t level = 0; level < got->count; level++) {
        describe_case("%s", got->starts[level].cells);
        puzzle.start = got->starts[level];
        CHECK_NUMBER(naive_distance(&puzzle), got->lengths[level]);
        check_distinct(got, level);
        spare += count_spare_pieces(got, level);
    }
    return spare;
}

static void graded_levels_rise_evenly_and_keep_every_promise(void) {
    const level_pack *got =
        make(RUSH, (se_level_order){.count = 12, .shortest = 5, .longest = 10, .is_graded = true});
    CHECK_NUMBER(got->result.status, SE_STATUS_VALID);
    CHECK_NUMBER(got->count, 12);
    for (size_t level = 0; level < got->count; level++) {
        CHECK_NUMBER(got->lengths[level], 5 + level / 2);
    }
    CHECK_NUMBER(check_pack(got), 0);
}

static void so_do_those_of_other_cards(void) {
    static const card cards[] = {
        {3, false, "piece", "a*ba.b.c....", "..........*."},        /* has a mirror image */
        {3, false, "step", "*aab.....", "........*"},               /* has a diagonal one */
        {4, false, "line", "*.#.aa..a.b.....", "...............*"}, /* a wall, and an L */
        {3, false, "piece", "*aab.....#-##.#", ".............*."},  /* a gate */
        {3, false, "piece", "*aa..c.b.", "......b.*"}};             /* another piece in the goal */
    for (size_t i = 0; i < sizeof cards / sizeof *cards; i++) {
        const se_distance shortest = strcmp(cards[i].metric, "step") == 0 ? 7 : 3;
        const level_pack *got = make(
            cards[i], (se_level_order){.count = 6, .shortest = shortest, .longest = shortest + 1});
        CHECK_NUMBER(got->count, 6);
        CHECK_NUMBER(check_pack(got), 0);
    }
}

static void spare_pieces_stay_if_they_are_allowed(void) {
    const se_level_order order = {
        .count = 6, .allows_spare_pieces = true, .shortest = 2, .longest = 2};
    const level_pack *got = make(SMALL_RUSH, order);
    CHECK_NUMBER(got->count, 6);
    CHECK(check_pack(got) > 0);
}

/* A car in the hero's way has two places, which reach each other. On the second card, a spare car
 * can stand in either of two pockets, which are mirror images, or in both or none. */
static void positions_of_one_layout_and_mirror_images_count_once(void) {
    static const card column = {3, true, "line", "##.##a**a##.##.", ".......**......"};
    static const card pockets = {3, true, "line", "aa####**.###bb#", ".......**......"};
    const level_pack *got = make(column, (se_level_order){.count = 2, .shortest = 2, .longest = 2});
    CHECK_NUMBER(got->count, 1);
    CHECK_CONTAINS(got->result.reason.message, "1 of 2 is missing: the search has long found no");
    got = make(pockets, (se_level_order){
                            .count = 4, .allows_spare_pieces = true, .shortest = 1, .longest = 1});
    CHECK_NUMBER(got->count, 3);
    CHECK_NUMBER(check_pack(got), 3);
}

/* The longest over every way to put dominoes on the cells from this one on. */
static se_distance longest_of_all(naive_puzzle *puzzle, int cell, char label) {
    char *cells = puzzle->start.cells;
    if (cells[cell] == '\0') {
        const se_distance length = naive_distance(puzzle);
        return length == SE_NEVER ? 0 : length;
    }
    se_distance longest = longest_of_all(puzzle, cell + 1, label);
    const int others[] = {(cell + 1) % puzzle->width != 0 ? cell + 1 : 0, cell + puzzle->width};
    for (size_t i = 0; cells[cell] == '.' && i < 2; i++) {
        if (others[i] > 0 && cells[others[i]] == '.') {
            cells[cell] = cells[others[i]] = label;
            longest = se_larger(longest, longest_of_all(puzzle, cell + 1, (char)(label + 1)));
            cells[cell] = cells[others[i]] = '.';
        }
    }
    return longest;
}

static void the_hardest_of_a_small_board_is_found(void) {
    se_distance longest = 0;
    for (int left = 0; left < 2; left++) {
        naive_puzzle bare = read_card(SMALL_RUSH);
        memset(bare.start.cells, '.', strlen(bare.start.cells));
        memset(bare.start.cells + 4 + left, '*', 2);
        longest = se_larger(longest, longest_of_all(&bare, 0, 'a'));
    }
    const level_pack *got = make(SMALL_RUSH, (se_level_order){.count = 4, .is_hardest = true});
    CHECK_NUMBER(got->result.status, SE_STATUS_VALID);
    CHECK_NUMBER(got->count, 4);
    CHECK_NUMBER(got->lengths[0], longest);
    CHECK(got->lengths[0] >= got->lengths[1] && got->lengths[1] >= got->lengths[2] &&
          got->lengths[2] >= got->lengths[3]);
    CHECK_NUMBER(check_pack(got), 0);
}

static void a_seed_gives_the_same_levels_with_any_number_of_threads(void) {
    static level_pack packs[3];
    se_level_order order = {.count = 20, .shortest = 4, .longest = 13, .is_graded = true};
    for (unsigned i = 0; i < 3; i++) {
        se_engine *engine = new_engine((se_engine_options){.jobs = 1 + 4 * i});
        order.seed = i / 2;
        make_on(engine, RUSH, order, &packs[i]);
        CHECK_NUMBER(packs[i].count, 20);
        se_engine_free(engine);
    }
    CHECK(memcmp(packs[0].starts, packs[1].starts, sizeof packs->starts) == 0);
    CHECK(memcmp(packs[0].starts, packs[2].starts, sizeof packs->starts) != 0);
}

static void interrupt_after_two(void *context, const char *task, double share) {
    (void)share;
    if (task != NULL && strstr(task, "(2 of 3; the longest so far takes 18 moves)") != NULL) {
        se_engine_interrupt(*(se_engine **)context);
    }
}

static void an_interrupt_leaves_what_was_found(void) {
    static level_pack got;
    se_engine *engine = NULL;
    engine = new_engine((se_engine_options){
        .jobs = 1, .listener = {.progress = interrupt_after_two, .context = (void *)&engine}});
    make_on(engine, RUSH,
            (se_level_order){
                .count = 3, .shortest = 6, .longest = 30, .is_graded = true, .seconds = 1e6},
            &got);
    CHECK_NUMBER(got.count, 2);
    CHECK_NUMBER(got.result.status, SE_STATUS_UNKNOWN);
    CHECK_CONTAINS(got.result.reason.message, "1 of 3 is missing (of length 30), and the longest");
    CHECK_CONTAINS(got.result.reason.message, "it was interrupted");
    CHECK_NUMBER(check_pack(&got), 0);
    se_engine_free(engine);
}

/* ---- The audit ---- */

static const se_layout_mapper *sound;

static bool map_too_few(void *memory, const se_label *cells, se_layout_map *map) {
    return sound->map(memory, cells, map) && map->count-- > 0;
}

static bool map_too_far(void *memory, const se_label *cells, se_layout_map *map) {
    return sound->map(memory, cells, map) && ((se_distance *)map->distances)[0]++ > 0;
}

static void draw_first(const void *memory, size_t index, se_label *cells) {
    (void)index;
    sound->draw(memory, 0, cells);
}

static se_label no_role(const se_puzzle *puzzle, se_label label) {
    (void)puzzle, (void)label;
    return SE_EMPTY;
}

static void the_audit_catches_a_wrong_role_or_mapper(void) {
    static const char *const faults[] = {"its mapper finds", "gives a wrong distance",
                                         "draws the wrong position", "have one role"};
    se_game *game = new_game(shared_engine(), "{puzzle: blocks, start: '*a/b.', goal: '../.*'}");
    const se_plugin *own = game->plugin;
    sound = own->shortcuts->mapper;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        se_layout_mapper mapper = *sound;
        se_shortcuts shortcuts = *own->shortcuts;
        se_plugin table = *own;
        mapper.map = i == 0 ? map_too_few : mapper.map;
        mapper.map = i == 1 ? map_too_far : mapper.map;
        mapper.draw = i == 2 ? draw_first : mapper.draw;
        table.role = i == 3 ? no_role : table.role;
        shortcuts.mapper = &mapper;
        table.shortcuts = &shortcuts;
        game->plugin = &table;
        se_audit_report report;
        CHECK_NUMBER(se_audit((const se_game *[]){game}, 1,
                              &(se_audit_options){.cuts_nothing = true}, &report),
                     SE_STATUS_ILLEGAL);
        CHECK_CONTAINS(report.reason.message, faults[i]);
        game->plugin = own;
    }
    se_game_free(game);
}

/* That covers the blocking heuristic too. */
static void random_blocks_pass_the_audit(void) {
    for (int tried = 0; tried < 30; tried++) {
        const naive_puzzle puzzle = random_blocks(3 + tried % 2, 3 + tried % 3, 3);
        se_game *game = blocks_game(&puzzle);
        se_audit_report report;
        const se_audit_options options = {.most_positions = 60, .cuts_nothing = true};
        (void)se_audit((const se_game *[]){game}, 1, &options, &report);
        CHECK_TEXT(report.reason.message, "");
        se_game_free(game);
    }
}

const test tests[] = {TEST(graded_levels_rise_evenly_and_keep_every_promise),
                      TEST(so_do_those_of_other_cards),
                      TEST(spare_pieces_stay_if_they_are_allowed),
                      TEST(positions_of_one_layout_and_mirror_images_count_once),
                      TEST(the_hardest_of_a_small_board_is_found),
                      TEST(a_seed_gives_the_same_levels_with_any_number_of_threads),
                      TEST(an_interrupt_leaves_what_was_found),
                      TEST(the_audit_catches_a_wrong_role_or_mapper),
                      TEST(random_blocks_pass_the_audit),
                      {0}};
