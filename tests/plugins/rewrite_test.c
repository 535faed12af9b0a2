/* rewrite, against a search with rules of its own on random puzzles; and its messages. */
#include "tests/support/conform.h"
#include "tests/support/random_puzzles.h"
#include "tests/support/reading.h"

#include <stdlib.h>
#include <string.h>

/* ---- Random puzzles, with a character for each cell: x and y are variables ---- */

enum { WIDTH = 3, HEIGHT = 2, CELLS = WIDTH * HEIGHT, MOST_RULES = 3, BOARDS = 15625 };
static const char LABELS[] = ".abc#";

typedef struct rule {
    int width;
    int height;
    char sides[2][5];
    unsigned ways;
} rule;

typedef struct puzzle {
    rule rules[MOST_RULES];
    size_t count;
    char start[CELLS + 1];
    char goal[CELLS + 1];
} puzzle;

static char pick(const char *characters) {
    return characters[random_below((uint32_t)strlen(characters))];
}

static rule random_rule(const char *cells, bool only_permutes) {
    static const int sizes[][2] = {{2, 1}, {2, 1}, {3, 1}, {2, 2}, {1, 1}};
    const int *size = sizes[random_below(only_permutes ? 4 : 5)];
    rule made = {size[0], size[1], .ways = random_below(2) ? 15 : 1 + random_below(15)};
    for (int i = 0; i < size[0] * size[1]; i++) {
        made.sides[0][i] = made.sides[1][i] = pick(cells);
        if (only_permutes && strchr(made.sides[0], made.sides[0][i]) < made.sides[0] + i) {
            made.sides[0][i] = made.sides[1][i] = '.';
        }
    }
    shuffle_text(made.sides[1]);
    for (int i = 0; !only_permutes && i < size[0] * size[1]; i++) {
        made.sides[1][i] = (char)(random_below(2) ? made.sides[1][i] : pick("..ab?"));
    }
    return made;
}

/* Each turn takes a step right to a step down. */
static bool apply(const rule *move, int way, int first, const char *board, char *next) {
    static const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int *step = steps[way];
    char held[2] = "";
    int cells[4];
    for (int i = 0; i < move->width * move->height; i++) {
        const int x = first % WIDTH + i % move->width * step[0] - i / move->width * step[1];
        const int y = first / WIDTH + i % move->width * step[1] + i / move->width * step[0];
        if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) {
            return false;
        }
        cells[i] = y * WIDTH + x;
        char wanted = move->sides[0][i];
        if (wanted >= 'x' && board[cells[i]] >= 'a') {
            char *variable = &held[wanted - 'x'];
            wanted = *variable = (char)(*variable != '\0' ? *variable : board[cells[i]]);
        }
        if (wanted != '?' && wanted != board[cells[i]]) {
            return false;
        }
    }
    memcpy(next, board, CELLS + 1);
    for (int i = 0; i < move->width * move->height; i++) {
        const char put = move->sides[1][i];
        next[cells[i]] = (char)(put == '?' ? board[cells[i]] : put >= 'x' ? held[put - 'x'] : put);
    }
    return true;
}

static size_t number_board(const char *board) {
    size_t number = 0;
    for (; *board != '\0'; board++) {
        number = number * strlen(LABELS) + (size_t)(strchr(LABELS, *board) - LABELS);
    }
    return number;
}

typedef struct search {
    char boards[BOARDS][CELLS + 1];
    se_distance depths[BOARDS];
    bool is_seen[BOARDS];
    size_t count;
} search;

static void visit(search *all, const char *board, se_distance depth) {
    if (!all->is_seen[number_board(board)]) {
        all->is_seen[number_board(board)] = true;
        memcpy(all->boards[all->count], board, CELLS + 1);
        all->depths[all->count++] = depth;
    }
}

static void explore(const puzzle *made, search *all) {
    memset(all->is_seen, false, sizeof all->is_seen);
    all->count = 0;
    visit(all, made->start, 0);
    for (size_t i = 0; i < all->count; i++) {
        for (int move = 0; move < (int)made->count * 4 * CELLS; move++) {
            const rule *used = &made->rules[move / (4 * CELLS)];
            char next[CELLS + 1];
            if (used->ways >> move % 4 & 1 &&
                apply(used, move % 4, move / 4 % CELLS, all->boards[i], next)) {
                visit(all, next, all->depths[i] + 1);
            }
        }
    }
}

static se_distance find_distance(const search *all, const char *goal) {
    for (size_t i = 0; i < all->count; i++) {
        size_t cell = 0;
        while (cell < CELLS && (goal[cell] == '?' || goal[cell] == all->boards[i][cell])) {
            cell++;
        }
        if (cell == CELLS) {
            return all->depths[i];
        }
    }
    return SE_NEVER;
}

static void put_cells(FILE *text, const char *cells, int width) {
    for (int i = 0; cells[i] != '\0'; i++) {
        fprintf(text, "%s%s%c", i > 0 && i % width == 0 ? "/" : " ", cells[i] >= 'x' ? "$" : "",
                cells[i]);
    }
}

static char *write_puzzle(const puzzle *made) {
    char *yaml = NULL;
    size_t length = 0;
    FILE *text = required(open_memstream(&yaml, &length));
    fputs("puzzle: rewrite\nrules:\n  moves:", text);
    for (const rule *move = made->rules; move < made->rules + made->count; move++) {
        fprintf(text, "\n    %c: '", 'A' + (int)(move - made->rules));
        put_cells(text, move->sides[0], move->width);
        fputs(" >", text);
        put_cells(text, move->sides[1], move->width);
        fprintf(text, "; %.*s%.*s%.*s%.*s'", (int)move->ways & 1, "R", (int)move->ways & 2, "D",
                (int)move->ways & 4, "L", (int)move->ways & 8, "U");
    }
    fputs("\nstart: '", text);
    put_cells(text, made->start, WIDTH);
    fputs("'\ngoal: '", text);
    put_cells(text, made->goal, WIDTH);
    fputs("'\n", text);
    (void)fclose(text);
    return required(yaml);
}

/* The goal is in reach, or has two cells swapped or one changed. */
static void make_puzzle(unsigned kind, puzzle *made, search *all) {
    static const char *const cells[] = {"xy.", "ab.x", "aab..", "ab..xxy?", "ab..x?#"};
    *made = (puzzle){.count = 1 + random_below(MOST_RULES)};
    for (size_t i = 0; i < made->count; i++) {
        made->rules[i] = random_rule(cells[kind], kind < 2);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        made->start[cell] = pick(kind % 4 == 0 ? "...aabbc#" : "..aabbc");
    }
    explore(made, all);
    memcpy(made->goal, all->boards[random_below((uint32_t)all->count)], CELLS);
    char *one = &made->goal[random_below(CELLS)];
    char *other = &made->goal[random_below(CELLS)];
    const char held = *one;
    if (random_below(2)) {
        *one = *other;
        *other = (char)(random_below(3) ? held : pick(".abc"));
    }
    for (uint32_t open = random_below(3) ? 0 : 3; open > 0; open--) {
        made->goal[random_below(CELLS)] = '?';
    }
}

static void laws_bounds_and_searches_agree_with_exhaustive_search(void) {
    enum { PUZZLES = 300 };
    search *all = required(malloc(sizeof *all));
    unsigned solvable = 0;
    unsigned ruled_out = 0;
    for (unsigned i = 0; i < PUZZLES; i++) {
        puzzle made;
        make_puzzle(i % 5, &made, all);
        char *yaml = write_puzzle(&made);
        se_error error;
        describe_case("%s", yaml);
        se_game *game = try_game(shared_engine(), yaml, &error);
        if (game == NULL) {
            CHECK_CONTAINS(error.message, "a goal with '?' needs walls that stay");
        } else {
            const se_distance distance = find_distance(all, made.goal);
            CHECK_NUMBER(check_conformance(game), distance);
            solvable += distance != SE_NEVER && distance > 0;
            ruled_out += check_law(game) == SE_UNSOLVABLE;
        }
        se_game_free(game);
        free(yaml);
    }
    CHECK(solvable > PUZZLES / 8 && ruled_out > PUZZLES / 8);
    free(all);
}

/* ---- Classics ---- */

#define PUZZLE(moves, start, goal)                                                                 \
    "{puzzle: rewrite, rules: {moves: {" moves "}}, start: '" start "', goal: '" goal "'}"
#define JUMP "jump: o o . > . . o"
#define SOKOBAN "walk: m . > . m, push: m b . > . m b"
#define SLIDE "slide: $a . > . $a"

static void each_law_gives_its_reason(void) {
    static const char *const cases[][2] = {
        {PUZZLE(JUMP, "oo..", "ooo."),
         "count 1 for each 'o': no move raises that total, but it is 2 in the start and 3"},
        {PUZZLE("A: a a > . b, B: . b > a a", "aaaa..", "bbb..."),
         "count 1 for each 'a', and 2 for each 'b': no move raises"},
        {PUZZLE(SOKOBAN, "b../.m./...", "? ? ?/? b ?/? ? ?"),
         "no moves can take the 'b' on cell r1c1"},
        {PUZZLE(SLIDE, "2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 .",
                "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 ."),
         "count 1 for each swap of two cells"},
        {PUZZLE(JUMP, "##ooo##/#ooooo#/ooooooo/ooo.ooo/ooooooo/#ooooo#/##ooo##",
                "##...##/#.....#/......./...o.../......./#.....#/##...##"),
         "no move changes whether that total is odd or even"},
        {PUZZLE("A: a a a > b b b, B: a b > b a", "aaaab", "bbbbb"), "only by multiples of 3"},
        {PUZZLE(JUMP, "oo.....", ".....o."), "no move raises that total"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        check_ruled_out(cases[i][0], cases[i][1]);
    }
}

static void traits_follow_from_the_moves(void) {
    enum { BLIND = SE_SHUFFLES | SE_BLIND_TO_LABELS };
    static const struct {
        const char *yaml;
        uint32_t traits;
    } cases[] = {{PUZZLE(SLIDE, "ab.", ".ab"), SE_REVERSIBLE | BLIND | SE_MOVES_ONE_PIECE},
                 {PUZZLE(SLIDE, "ab.", "??b"), SE_REVERSIBLE | BLIND | SE_MOVES_ONE_PIECE},
                 {PUZZLE(SLIDE "; R", "ab.", ".ab"), BLIND | SE_MOVES_ONE_PIECE},
                 {PUZZLE("hop: $a $b . > . $b $a", "ab.", ".ba"), SE_REVERSIBLE | BLIND},
                 {PUZZLE("A: $a $a . > . $a $a", "aa.", ".aa"), SE_REVERSIBLE | SE_SHUFFLES},
                 {PUZZLE(SOKOBAN, "mb.", ".mb"), SE_SHUFFLES},
                 {PUZZLE("A: a > b, B: b > a", "a", "b"), SE_REVERSIBLE | SE_CHANGES_PIECES},
                 {PUZZLE(JUMP, "oo.", "..o"), SE_CHANGES_PIECES}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        se_game *game = new_game(shared_engine(), "%s", cases[i].yaml);
        CHECK_NUMBER(se_game_puzzle(game)->traits, cases[i].traits);
        se_game_free(game);
    }
}

static void moves_are_read_and_marked(void) {
    check_one_move(PUZZLE(JUMP, ".oo", "o.."), "jump:3L", " x^");
    check_one_move(PUZZLE(SOKOBAN, "./b/m", "b/m/."), "push:r3c1U", "  ^");
    check_one_move(PUZZLE("A: x x > o o", "xx", "oo"), "A:2L", "~~");
    check_one_move(PUZZLE("A: '> . > . >'", ">.", ".>"), "A:1R", "^ ");
    check_illegal(PUZZLE(JUMP, "ooo", "o.."), "jump:1R", "cell 3 has 'o', but jump needs '.'");
    check_illegal(PUZZLE(JUMP, "oo.", "o.."), "jump:2R", "does not lie on the board");
    check_illegal(PUZZLE(JUMP "; L", "oo.", "o.."), "jump:1R", "do not let jump go the way R");
    check_illegal(PUZZLE(JUMP, "oo.", "o.."), "hop:1R", "there is no such move; use jump");
}

/* A bit set's words end within rows, and `c` is on neither board. */
static void a_large_board_has_the_same_moves(void) {
    char start[131] = "";
    char goal[131] = "";
    memset(start, '.', 130);
    start[0] = 'a';
    memset(goal, '.', 130);
    goal[129] = 'b';
    se_game *game =
        new_game(shared_engine(), PUZZLE("A: a . . > . . c, B: c . > . a, C: a > b", "%s", "%s"),
                 start, goal);
    CHECK_NUMBER(check_conformance(game), 87);
    se_game_free(game);
}

/* ---- Mistakes ---- */

static void say_nothing(FILE *text, const se_record *record, const se_game *game) {
    (void)text, (void)record, (void)game;
}

static void check_mistake(const char *line, const char *wanted) {
    char *file = format_text("puzzle: rewrite\nstart: oo.\ngoal: ..o\nrules:\n moves:\n  %s", line);
    check_records(file, (reading){.say_game = say_nothing}, wanted);
    free(file);
}

static void a_mistake_has_its_place_and_its_mend(void) {
    static const char *const cases[][2] = {
        {"a: o .", "6:9: the move a has no arrow; write BEFORE > AFTER"},
        {"a: o . -> . o", "6:11: the move a has no arrow; write a plain >"},
        {"a: o . > o", "6:13: the move a has 1 row of 2 cells before its arrow, but 1 row of 1"},
        {"a: o . > # o", "6:11: the move a has nothing on one side of its arrow; write BEFORE > "
                         "AFTER, as in o o . > . . o; a # after a space starts a comment"},
        {"a: o ./o > . o/o", "6:12: the move a has a row of 1 cell below one of 2"},
        {"a: o . > . o > o . o", "6:16: the move a has a second arrow"},
        {"a: oo. > ..o", "6:6: the move a has the cell 'oo.', which is on no board; put spaces"},
        {"a: o . > . $b", "6:14: the move a has $b only after its arrow"},
        {"a: $A . > . $A", "6:6: the move a has '$A', which is no variable"},
        {"a: o . > . o; RX", "6:18: the move a has something after its ';' that is no way"},
        {"a2: o . > . o", "6:4: the move a2 has a name with more than letters"},
        {"a: |\n    o .\n    . o\n    >\n    . o\n    $z .", "11:5: the move a has $z only"},
        {"{}", "this puzzle has no moves"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        check_mistake(cases[i][0], cases[i][1]);
    }
}

static void check_repeated(const char *first, int count, const char *item, const char *last,
                           const char *wanted) {
    char line[8192];
    char *end = stpcpy(line, first);
    for (int i = 0; i < count; i++) {
        end =
            stpcpy(stpcpy(end, (char[]){' ', (char)('a' + i / 26), (char)('a' + i % 26), 0}), item);
    }
    stpcpy(end, last);
    check_mistake(line, wanted);
}

static void the_limits_are_kept(void) {
    check_repeated("a:", 257, "", " > o", "6:774: the move a is too large; use at most 256 cells");
    check_repeated("a: o > o\n ", 256, ": o > .\n ", "", "262:3: moves has too many entries");
}

const test tests[] = {TEST(laws_bounds_and_searches_agree_with_exhaustive_search),
                      TEST(each_law_gives_its_reason),
                      TEST(traits_follow_from_the_moves),
                      TEST(moves_are_read_and_marked),
                      TEST(a_large_board_has_the_same_moves),
                      TEST(a_mistake_has_its_place_and_its_mend),
                      TEST(the_limits_are_kept),
                      {0}};
