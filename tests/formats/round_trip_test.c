/* Random puzzles and logs through every format: what is written reads back the same, but for the
 * parts that the writer said it left out. */
#include "formats/dispatch/table.h"
#include "tests/support/harness.h"

#include <stdlib.h>
#include <string.h>

#define NAME(format) #format,
static const char *const formats[] = {SE_FORMATS(NAME, NAME, NAME)};

enum { FORMATS = sizeof formats / sizeof *formats, MOST_CELLS = 144 };

typedef struct loaded {
    se_record *record;
    se_game *game;
    se_result result;
} loaded;

static loaded load(const char *text) {
    se_error error = {0};
    loaded log = {.record = read_record(text)};
    log.game = se_record_game(shared_engine(), log.record, NULL, &error);
    describe_case("%s%s", log.game == NULL ? error.message : "", text);
    required(log.game);
    se_replay_text(log.game,
                   log.record->moves.text != NULL ? log.record->moves : (se_text){.text = ""},
                   &log.result);
    return log;
}

static void unload(loaded *log) {
    se_result_clear(&log->result);
    se_game_free(log->game);
    se_record_free(log->record);
}

/* NULL if the format refuses it. */
static char *write_as(const char *format, const se_report *report, unsigned *lost) {
    char *text = NULL;
    size_t length = 0;
    se_error error;
    FILE *stream = required(open_memstream(&text, &length));
    const bool is_written =
        se_write_as(se_format_named(format, &error), stream, report, lost, &error);
    (void)fclose(stream);
    if (!is_written) {
        CHECK_NUMBER(length, 0);
        CHECK_CONTAINS(error.message, " cannot hold ");
        free(text);
    }
    return is_written ? text : NULL;
}

/* All that it holds, less some parts, as JSON. */
static char *spell_out(const loaded *log, unsigned without) {
    se_record record = *log->record;
    unsigned lost = 0;
    record.name = without & SE_PART_NAME ? NULL : record.name;
    record.written_meta = without & SE_PART_META ? NULL : record.written_meta;
    record.expect.given &= !(without & SE_PART_EXPECT);
    const bool has_moves = log->result.length > 0 && !(without & SE_PART_MOVES);
    return required(write_as("json",
                             &(se_report){.record = &record,
                                          .game = log->game,
                                          .result = has_moves ? &log->result : NULL},
                             &lost));
}

/* Tries random words, and keeps those that are legal. */
static char *add_moves(const char *yaml, char *(*pick_word)(void)) {
    char *log = format_text("%s\nmoves: ", yaml);
    for (uint32_t tries = random_below(3) * 6; tries > 0; tries--) {
        char *word = pick_word();
        char *longer = format_text("%s %s", log, word);
        loaded tried = load(longer);
        free(tried.result.status == SE_STATUS_ILLEGAL ? longer : log);
        log = tried.result.status == SE_STATUS_ILLEGAL ? log : longer;
        unload(&tried);
        free(word);
    }
    return log;
}

/* Takes the puzzle, and counts the formats that could hold it. */
static void check_trips(char *puzzle, char *(*pick_word)(void), unsigned held[FORMATS]) {
    static const char *const extras[] = {"",
                                         "name: 7",
                                         "name: korf7",
                                         "name: Two words",
                                         "expect: {length: 3}",
                                         "expect: {status: unsolvable}",
                                         "meta: {positions: 12}"};
    char *yaml =
        format_text("%s\n%s", puzzle, extras[random_below(sizeof extras / sizeof *extras)]);
    char *log = add_moves(yaml, pick_word);
    loaded before = load(log);
    for (size_t i = 0; i < FORMATS; i++) {
        /* Writing a scramble takes a search, so it has a test of its own, on small puzzles. */
        if (strcmp(formats[i], "scramble") == 0) {
            continue;
        }
        unsigned lost = 0;
        char *text = write_as(
            formats[i],
            &(se_report){.record = before.record, .game = before.game, .result = &before.result},
            &lost);
        if (text != NULL) {
            loaded after = load(text);
            char *wanted = spell_out(&before, lost);
            char *got = spell_out(&after, 0);
            CHECK_TEXT(got, wanted);
            CHECK(i > 1 || lost == 0);
            held[i]++;
            free(got);
            free(wanted);
            unload(&after);
        }
        free(text);
    }
    unload(&before);
    free(log);
    free(yaml);
    free(puzzle);
}

static void check_held(const unsigned held[FORMATS], const char *wanted) {
    for (size_t i = 0; i < FORMATS; i++) {
        describe_case("%s", formats[i]);
        CHECK_NUMBER(held[i] > 0, strstr(wanted, formats[i]) != NULL);
    }
}

static char *shuffled(const char *plugin, uint32_t width, uint32_t height, uint32_t first,
                      const char *more) {
    uint32_t tiles[MOST_CELLS] = {0};
    char rows[8 * MOST_CELLS] = "";
    for (uint32_t i = 0; i < width * height; i++) {
        const uint32_t other = random_below(i + 1);
        tiles[i] = tiles[other];
        tiles[other] = first + i;
    }
    for (uint32_t i = 0; i < width * height; i++) {
        (void)sprintf(rows + strlen(rows), "%s%u%s", i % width == 0 ? "[" : "", tiles[i],
                      (i + 1) % width == 0 ? "]," : ",");
    }
    return format_text("puzzle: %s\nstart: [%s]\n%s", plugin, rows, more);
}

static char *pick_slide(void) {
    return format_text("%c", "UDLR"[random_below(4)]);
}

static char *pick_shift(void) {
    const uint32_t pick = random_below(12);
    return format_text("%c%u%c", "RC"[pick % 2], 1 + pick / 4, "+-"[pick / 2 % 2]);
}

static char *pick_turn(void) {
    const uint32_t pick = random_below(8);
    return format_text("r%uc%u%c", 1 + pick % 2, 1 + pick / 4, "+-"[pick / 2 % 2]);
}

static char *pick_send(void) {
    const uint32_t pick = random_below(24);
    return format_text("%u%s", 1 + pick / 2, pick % 2 == 0 ? ">>" : "<<");
}

static char *pick_drive(void) {
    const uint32_t pick = random_below(12);
    return format_text("%c:%c", 'A' + pick / 4, "UDLR"[pick % 4]);
}

static void fifteen_survives(void) {
    static const char *const goals[] = {"", "goal: blank-first", "goal: snail",
                                        "rules: {metric: line}"};
    unsigned held[FORMATS] = {0};
    for (unsigned round = 0; round < 300; round++) {
        const uint32_t width = 1 + random_below(round % 16 == 0 ? 12 : 4);
        const uint32_t height = round % 2 == 0 ? width : 1 + random_below(4);
        check_trips(shuffled("fifteen", width, height, 0, goals[random_below(4)]), pick_slide,
                    held);
    }
    check_held(held, "yaml json pack grid korf burns slidy slidysim tatham");
}

static void sixteen_and_twiddle_survive(void) {
    unsigned held[FORMATS] = {0};
    for (unsigned round = 0; round < 40; round++) {
        const uint32_t width = 3 + random_below(3);
        check_trips(shuffled("sixteen", width, 1 + random_below(4), 1, ""), pick_shift, held);
        check_trips(shuffled("twiddle", width, 3, 1, round % 2 ? "rules: {block: 3}" : ""),
                    pick_turn, held);
    }
    check_trips(format_text("puzzle: twiddle\nstart: 212/121\ngoal: 111/222"), pick_turn, held);
    check_held(held, "yaml json pack tatham");
}

static void coins_survive(void) {
    static const char *const coins[] = {"x", "o", "0", "1", "\u25cf", "L", "R"};
    unsigned held[FORMATS] = {0};
    for (unsigned round = 0; round < 100; round++) {
        char row[128] = "";
        const uint32_t first = random_below(5);
        for (uint32_t count = 3 + random_below(round % 8 == 0 ? 36 : 9); count > 0; count--) {
            stpcpy(row + strlen(row), coins[first + random_below(3)]);
        }
        check_trips(format_text("puzzle: coin-ends\nstart: %s\nrules: {group: %u}", row,
                                1 + random_below(3)),
                    pick_send, held);
    }
    check_held(held, "yaml json pack trace");
}

static void rush_hour_survives(void) {
    unsigned held[FORMATS] = {0};
    for (unsigned round = 0; round < 60; round++) {
        char start[] = "....../....../....../....../....../......";
        char goal[] = "....../....../....../....../....../......";
        const uint32_t row = 7 * random_below(6);
        memset(start + row + random_below(5), 'A', 2);
        memset(goal + row + 4, 'A', 2);
        for (unsigned car = 1; car < 12; car++) {
            const uint32_t step = random_below(2) == 0 ? 1 : 7;
            char *first = start + random_below(41 - step);
            if (first[0] == '.' && first[step] == '.') {
                first[0] = first[step] = (char)(car % 5 == 0 ? '#' : 'A' + car);
            }
        }
        check_trips(
            format_text(
                "puzzle: blocks\nstart: '%s'\ngoal: %s\nrules: {hero: A, rails: true, metric: %s}",
                start, goal, round % 8 == 0 ? "step" : "line"),
            pick_drive, held);
    }
    check_held(held, "yaml json pack rush");
}

static void check_restated(const char *yaml, const char *goal) {
    se_game *game = new_game(shared_engine(), "%s", yaml);
    se_result best = solve_with(game, "optimal");
    char *text = format_text("%s\nmoves: %s", yaml, best.words != NULL ? best.words : "");
    loaded log = load(text);
    se_error error;
    se_game *restated = se_record_restate(shared_engine(), log.record, log.game, goal, &error);
    if (CHECK(restated != NULL)) {
        se_result again = solve_with(restated, "optimal");
        se_result replayed;
        se_record_replay(log.record, restated, &replayed);
        CHECK(again.status == best.status && again.length == best.length);
        CHECK_NUMBER(replayed.status == SE_STATUS_SOLVED, best.status == SE_STATUS_SOLVED);
        se_result_clear(&replayed);
        se_result_clear(&again);
    }
    se_game_free(restated);
    unload(&log);
    free(text);
    se_result_clear(&best);
    se_game_free(game);
}

static void restating_keeps_the_optimum_and_the_moves(void) {
    static const char *const goals[] = {"goal: .12/345", "goal: 12./345", "goal: 531/.24",
                                        "goal: 321/54."};
    for (unsigned round = 0; round < 48; round++) {
        char *yaml = round % 3 == 0
                         ? shuffled("fifteen", 2, 2, 0, round % 2 ? "goal: 1./32" : "goal: snail")
                         : shuffled("fifteen", 3, 2, 0, goals[round / 3 % 4]);
        check_restated(yaml, round / 12 % 2 == 0 ? "blank-first" : "blank-last");
        free(yaml);
    }
    check_restated("puzzle: sixteen\nstart: abc/def\ngoal: cab/fed", "ordered");
}

const test tests[] = {TEST(fifteen_survives),
                      TEST(sixteen_and_twiddle_survive),
                      TEST(coins_survive),
                      TEST(rush_hour_survives),
                      TEST(restating_keeps_the_optimum_and_the_moves),
                      {0}};
