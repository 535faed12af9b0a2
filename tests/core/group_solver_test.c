/* Deciding, counting, dealing and solving by the group, against exhaustive search. */
#include "core/permutation/solver.h"
#include "tests/support/generated.h"

#include <slidengine/questions.h>
#include <stdlib.h>

enum { MOST_CELLS = 8, MOST_MOVES = 3, MOST_BOARDS = 40320, CODES = 1 << 3 * MOST_CELLS };

/* A board has a digit from 0 to 7 for each cell. */
typedef struct small_group {
    unsigned cells;
    unsigned count;
    unsigned char to[MOST_MOVES][MOST_CELLS];
} small_group;

typedef char board[MOST_CELLS + 1];

static void shuffle_bytes(void *bytes, unsigned count) {
    unsigned char *items = bytes;
    for (; count > 1; count--) {
        const unsigned other = random_below(count);
        const unsigned char held = items[other];
        items[other] = items[count - 1];
        items[count - 1] = held;
    }
}

/* Two random permutations nearly always give a giant, so most moves keep blocks of cells together.
 */
static small_group draw_group(void) {
    const unsigned size = 1 + random_below(4);
    const unsigned blocks = MOST_CELLS / size - (size == 1 ? random_below(4) : 0);
    small_group group = {.cells = size * blocks, .count = 1 + random_below(MOST_MOVES)};
    for (unsigned move = 0; move < group.count; move++) {
        unsigned char order[MOST_CELLS] = {0, 1, 2, 3, 4, 5, 6, 7};
        const unsigned first = random_below(blocks - 1);
        shuffle_bytes(order + first, 2 + random_below(blocks - first - 1));
        for (unsigned block = 0; block < blocks; block++) {
            const unsigned twist = random_below(size);
            for (unsigned i = 0; i < size; i++) {
                group.to[move][block * size + i] =
                    (unsigned char)(order[block] * size + (i + twist) % size);
            }
        }
    }
    return group;
}

static void write_cycles(FILE *stream, const unsigned char *to, unsigned cells) {
    unsigned seen = 0;
    for (unsigned first = 0; first < cells; first++) {
        fputc('(', stream);
        for (unsigned at = first; !(seen >> at & 1); at = to[at]) {
            fprintf(stream, " %u", at + 1);
            seen |= 1U << at;
        }
        fputc(')', stream);
    }
}

static se_game *game_of(const small_group *group, const char *start, const char *goal) {
    static const char *const turns[] = {"both", "forward", "any"};
    char *moves = NULL;
    size_t size = 0;
    FILE *stream = required(open_memstream(&moves, &size));
    for (unsigned move = 0; move < group->count; move++) {
        fprintf(stream, "%c: ", 'A' + move);
        write_cycles(stream, group->to[move], group->cells);
        fputs(", ", stream);
    }
    fclose(stream);
    se_game *game =
        new_game(shared_engine(),
                 "{puzzle: cycles, rules: {turns: %s, moves: {%s}}, start: '%s', goal: '%s'}",
                 turns[random_below(3)], moves, start, goal);
    free(moves);
    return game;
}

static uint32_t code_of(const char *cells) {
    uint32_t code = 0;
    for (; *cells != '\0'; cells++) {
        code = code * 8 + (uint32_t)(*cells - '0');
    }
    return code;
}

static board reached[MOST_BOARDS];

/* Fills `reached`, and returns the count. */
static size_t search_all(const small_group *group, const char *start) {
    static unsigned char seen[CODES / 8];
    size_t count = 1;
    (void)snprintf(reached[0], sizeof(board), "%s", start);
    seen[code_of(start) / 8] = (unsigned char)(1 << code_of(start) % 8);
    for (size_t next = 0; next < count * group->count; next++) {
        board child = "";
        for (unsigned cell = 0; cell < group->cells; cell++) {
            child[group->to[next % group->count][cell]] = reached[next / group->count][cell];
        }
        const uint32_t code = code_of(child);
        if (!(seen[code / 8] >> code % 8 & 1)) {
            seen[code / 8] |= (unsigned char)(1 << code % 8);
            memcpy(reached[count++], child, sizeof child);
        }
    }
    for (size_t i = 0; i < count; i++) {
        seen[code_of(reached[i]) / 8] = 0;
    }
    return count;
}

static bool reaches(size_t count, const char *goal) {
    for (size_t i = 0; i < count; i++) {
        size_t cell = 0;
        while (goal[cell] != '\0' && (goal[cell] == '?' || goal[cell] == reached[i][cell])) {
            cell++;
        }
        if (goal[cell] == '\0') {
            return true;
        }
    }
    return false;
}

static void draw_start(const small_group *group, board start) {
    const unsigned kinds = random_below(4);
    memset(start, 0, sizeof(board));
    for (unsigned cell = 0; cell < group->cells; cell++) {
        start[cell] = (char)('0' + (kinds == 0 ? cell : random_below(kinds + 1)));
    }
}

static void orders_and_positions_are_those_of_a_full_search(void) {
    for (int trial = 0; trial < 300; trial++) {
        const small_group group = draw_group();
        board start;
        board numbered = "01234567";
        numbered[group.cells] = '\0';
        draw_start(&group, start);
        se_game *game = game_of(&group, start, start);
        se_result result;
        se_check(game, &result);
        if (CHECK(se_group_order(&result) != NULL && se_group_positions(&result) != NULL)) {
            CHECK_NUMBER(strtol(se_group_order(&result), NULL, 10), search_all(&group, numbered));
            CHECK_NUMBER(strtol(se_group_positions(&result), NULL, 10), search_all(&group, start));
        }
        se_result_clear(&result);
        se_game_free(game);
    }
}

/* Asks the group itself, since a strategy would settle so small a puzzle by search. Returns the
 * length of its solution, or SE_NEVER if it proves that there is none. */
static se_distance solve_by_group(const se_game *game, uint32_t effort) {
    se_budget budget;
    se_budget_begin(&budget, &game->engine->resources, 0, 0);
    se_group_solver *solver = NULL;
    se_solution solution = {.budget = &budget};
    se_message why = {0};
    const se_verdict verdict = se_group_decide(&solver, game, &budget, &why);
    CHECK(verdict != SE_UNDECIDED || se_has_no_moves(game));
    CHECK((verdict == SE_UNSOLVABLE) == (why.text[0] != '\0'));
    if (verdict == SE_SOLVABLE && !se_is_goal(game, game->start) &&
        CHECK_NUMBER(se_group_solve(solver, effort, &solution), SE_FOUND)) {
        se_result played;
        se_replay_moves(game, solution.moves, solution.length, budget.deadline, &played);
        CHECK_NUMBER(played.status, SE_STATUS_SOLVED);
        se_result_clear(&played);
    }
    const se_distance length = verdict == SE_UNSOLVABLE ? SE_NEVER : (se_distance)solution.length;
    se_solution_clear(&solution);
    se_group_solver_free(solver);
    CHECK_NUMBER(atomic_load(&budget.memory_used), 0);
    se_budget_end(&budget);
    return length;
}

static void verdicts_are_exact_and_solvable_boards_are_solved(void) {
    unsigned counts[2] = {0};
    for (int trial = 0; trial < 150; trial++) {
        const small_group group = draw_group();
        board start;
        draw_start(&group, start);
        const size_t count = search_all(&group, start);
        for (unsigned i = 0; i < 4; i++) {
            board goal;
            memcpy(goal, reached[random_below((uint32_t)count)], sizeof goal);
            shuffle_bytes(goal, i == 0 ? 0 : 2 + random_below(group.cells - 1));
            for (unsigned wild = i == 3 ? 4 : 0; wild > 0; wild--) {
                goal[random_below(group.cells)] = '?';
            }
            se_game *game = game_of(&group, start, goal);
            const bool is_solvable = reaches(count, goal);
            CHECK_NUMBER(solve_by_group(game, 0) != SE_NEVER, is_solvable);
            counts[is_solvable]++;
            se_game_free(game);
        }
    }
    CHECK(counts[false] > 100 && counts[true] > 200);
}

static se_game *open_example(const char *name) {
    char *path = format_text("%s/examples/cycles-%s.yaml", SOURCE_FOLDER, name);
    char text[4096] = "";
    FILE *file = required(fopen(path, "r"));
    CHECK(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    free(path);
    return new_game(shared_engine(), "%s", text);
}

static bool solve_deal(void *most, const se_deal *deal) {
    return CHECK(solve_by_group(deal->game, 20) <= *(se_distance *)most);
}

static void classics_have_their_known_sizes_and_short_solutions(void) {
    static const struct {
        const char *name, *order, *positions;
        se_distance most;
    } cases[] = {{"cube", "43252003274489856000", "43252003274489856000", 48},
                 {"topspin", "2432902008176640000", "2432902008176640000", 120},
                 {"hungarian-rings", "523022617466601111760007224100074291200000000",
                  "301625696863690399200", 200}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_game *game = open_example(cases[i].name);
        se_result result;
        se_check(game, &result);
        CHECK_TEXT(se_group_order(&result), cases[i].order);
        CHECK_TEXT(se_group_positions(&result), cases[i].positions);
        se_result_clear(&result);
        se_distance most = cases[i].most;
        se_generate(game, &(se_order){.seed = 1, .count = 2, .take = solve_deal, .context = &most},
                    &result);
        CHECK_NUMBER(result.status, SE_STATUS_VALID);
        se_result_clear(&result);
        se_game_free(game);
    }
}

/* Fourteen pieces of two cells each, all alike, of which every move flips an even number. A search
 * of all their orders would never end. */
static void like_pieces_do_not_hide_a_flip(void) {
    se_game *game = new_game(
        shared_engine(),
        "{puzzle: cycles, start: ba%s, goal: ab%s, rules: {moves: {F: (1 4)(2 3), G: (1 3)(2 4), "
        "T: (1 3 5 7 9 11 13 15 17 19 21 23 25 27)(2 4 6 8 10 12 14 16 18 20 22 24 26 28)}}}",
        "ababababababababababababab", "ababababababababababababab");
    CHECK_NUMBER(solve_by_group(game, 0), SE_NEVER);
    se_game_free(game);
}

/* There are 60 boards, so 6000 draws give a chi-squared of 59, with a deviation of 11. */
static void deals_are_uniform_over_the_solvable_boards(void) {
    generated got = gather(
        new_game(shared_engine(),
                 "{puzzle: cycles, rules: {moves: {A: (1 2 3), B: (3 4 5)}}, start: '21345'}"),
        (se_order){.seed = 1, .count = 6000}, false);
    double squares = 0;
    CHECK_NUMBER(got.method, SE_BY_SHUFFLE);
    CHECK_NUMBER(count_distinct(&got, &squares), 60);
    CHECK(squares / 100 - 6000 < 100);
    CHECK_TEXT(got.starts[0], "1 2 3 4 5");
    clear_generated(&got);
}

const test tests[] = {TEST(orders_and_positions_are_those_of_a_full_search),
                      TEST(verdicts_are_exact_and_solvable_boards_are_solved),
                      TEST(classics_have_their_known_sizes_and_short_solutions),
                      TEST(like_pieces_do_not_hide_a_flip),
                      TEST(deals_are_uniform_over_the_solvable_boards),
                      {0}};
