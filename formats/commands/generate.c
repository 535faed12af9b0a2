/* The command generate: writes random solvable puzzles, or a game's levels. */
#include "formats/commands/commands.h"
#include "formats/commands/input/model.h"
#include "formats/commands/packing.h"
#include "formats/dispatch/joiner.h"
#include "formats/record/record.h"

#include <errno.h>
#include <inttypes.h>
#include <slidengine/levels.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { NUMBER_SIZE = 24 };

typedef struct generation_run {
    generation *to;
    const options *chosen;
    se_engine *engine;
    uint64_t seed;
    uint64_t unsolved; /* levels of a pack that have no solution in it */
    uint64_t count;
    const char *solution; /* of the level in hand, or NULL */
    se_distance longest;  /* of the levels so far */
    uint64_t unmeasured;  /* levels whose difficulty a limit has cut short */
    bool has_failed;
    se_error failure;
} generation_run;

static void note(const generation_run *self, const char *text) {
    self->chosen->front->guards->erase_line(self->engine);
    se_put_remark(self->chosen->front->errors, "%s", text);
}

/* A random seed of 32 bits, which is short enough to type. */
static uint64_t pick_seed(const options *chosen) {
    uint32_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0) {
        seed = (uint32_t)time(NULL) ^ (uint32_t)getpid() << 16;
    }
    se_put_remark(chosen->front->errors, "--seed %" PRIu32 " makes these puzzles again", seed);
    return seed;
}

static const char *describe(se_dealing method, bool has_length) {
    switch (method) {
    case SE_BY_SHUFFLE:
        return "shuffled: uniform over all solvable positions";
    case SE_BY_CENSUS:
        return has_length ? "drawn from a census: uniform over its positions of each length"
                          : "drawn from a census: uniform over its solvable, unsolved positions";
    case SE_BY_WALK:
        return "scrambled by a long walk back from a solvable position: not uniform";
    default:
        return "found by walking until the solver proved the length: not uniform";
    }
}

static void expect_puzzle(const options *chosen) {
    enum { DEFAULT_SECONDS = 30 };
    chosen->front->guards->expect_work(chosen->solve.seconds > 0 ? chosen->solve.seconds
                                                                 : DEFAULT_SECONDS);
}

static bool put_puzzle(generation_run *self, se_record *record, const se_game *game,
                       unsigned *lost) {
    const generation *to = self->to;
    se_report report = {.record = record, .game = game};
    if (!se_format_holds_solutions(to->format)) {
        return to->write(to->format, to->stream, &report, lost, &self->failure);
    }
    se_result solution = {.status = SE_STATUS_VALID};
    if (self->solution != NULL) {
        se_replay_text(game, (se_text){.text = self->solution}, &solution);
    }
    const exit_code code = se_complete_level(record, game, &solution, &self->failure);
    report.result = &solution;
    const bool is_written =
        code != EXIT_ERROR &&
        se_write_joined(to->format, to->stream, to->written, &report, lost, &self->failure);
    self->unsolved += code != EXIT_YES;
    se_result_clear(&solution);
    return is_written;
}

static se_record *make_record(const generation_run *self, const char *method, se_distance length) {
    char seed[NUMBER_SIZE];
    char number[NUMBER_SIZE];
    (void)snprintf(seed, sizeof seed, "%" PRIu64, self->seed);
    (void)snprintf(number, sizeof number, "%" PRIu64, self->to->written + 1);
    const se_setting meta[] = {{.name.text = "method", .value.text = method},
                               {.name.text = "seed", .value.text = seed},
                               {.name.text = "number", .value.text = number}};
    se_record *record = se_record_made(meta, sizeof meta / sizeof *meta);
    if (record != NULL) {
        record->expect = (se_expectation){length != SE_NEVER, SE_STATUS_SOLVED, length};
    }
    return record;
}

/* Frees the record, which is NULL if there was no memory for it. */
static bool write_record(generation_run *self, se_record *record, const se_game *game) {
    expect_puzzle(self->chosen);
    if (record == NULL) {
        self->has_failed = true;
        return complain(&self->failure, "out of memory");
    }
    record->solve.seconds = self->chosen->solve.seconds;
    unsigned lost = 0;
    self->has_failed = !put_puzzle(self, record, game, &lost);
    if (ferror(self->to->stream)) {
        self->has_failed = true;
        complain(&self->failure, "cannot write the puzzles: %s", strerror(errno));
    }
    if (self->to->written == 0 && (lost & SE_PART_EXPECT) != 0) {
        note(self, "this format has no room for the lengths; YAML and JSON keep them");
    }
    self->to->written += !self->has_failed;
    se_record_free(record);
    return !self->has_failed;
}

static bool write_puzzle(void *context, const se_deal *deal) {
    generation_run *self = context;
    if (deal->number == 0) {
        note(self, describe(deal->method, has_flag(self->chosen, FLAG_LENGTH)));
    }
    return write_record(self, make_record(self, se_dealing_name(deal->method), deal->length),
                        deal->game);
}

static void make_puzzles(generation_run *self, const se_game *model, se_result *result) {
    const options *chosen = self->chosen;
    const se_order order = {.seed = self->seed,
                            .count = self->count,
                            .has_length = has_flag(chosen, FLAG_LENGTH),
                            .shortest = chosen->shortest,
                            .longest = chosen->longest,
                            .seconds = chosen->solve.seconds,
                            .take = write_puzzle,
                            .context = self};
    se_generate(model, &order, result);
    if (result->status == SE_STATUS_UNKNOWN) {
        const se_error limit = result->reason;
        complain(&result->reason, "%" PRIu64 " of %" PRIu64 " puzzles were made: %.500s",
                 self->to->written, self->count, limit.message);
    }
}

/* ---- Levels ---- */

static bool makes_levels(const options *chosen) {
    return (chosen->given &
            (TAKES(NEW_LAYOUTS) | TAKES(SPARE_PIECES) | TAKES(GRADED) | TAKES(HARDEST))) != 0;
}

static bool add_difficulty(se_record *record, const se_level *level) {
    char positions[NUMBER_SIZE];
    char pieces[NUMBER_SIZE];
    char setbacks[NUMBER_SIZE];
    (void)snprintf(positions, sizeof positions, "%" PRIu64, level->positions);
    (void)snprintf(pieces, sizeof pieces, "%u", level->pieces);
    (void)snprintf(setbacks, sizeof setbacks, "%u", level->setbacks);
    se_setting figures[] = {
        {.name.text = "positions", .value.text = level->positions > 0 ? positions : NULL},
        {.name.text = "solutions", .value.text = level->solutions},
        {.name.text = "pieces", .value.text = level->pieces != SE_NEVER ? pieces : NULL},
        {.name.text = "setbacks", .value.text = level->setbacks != SE_NEVER ? setbacks : NULL}};
    size_t known = 0;
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        figures[known] = figures[i];
        known += figures[known].value.text != NULL;
    }
    return known == 0 ||
           se_record_add_meta_map((se_stored_record *)record, "difficulty", figures, known);
}

static bool write_level(void *context, const se_level *level) {
    generation_run *self = context;
    se_record *record = make_record(self, level->method, level->length);
    if (record != NULL && !add_difficulty(record, level)) {
        se_record_free(record);
        record = NULL;
    }
    self->longest = se_larger(self->longest, level->length);
    self->solution = level->solution;
    self->unmeasured += level->solutions == NULL;
    return write_record(self, record, level->game);
}

static void make_levels(generation_run *self, const se_game *model, se_result *result) {
    const options *chosen = self->chosen;
    const se_level_order order = {.size = sizeof order,
                                  .seed = self->seed,
                                  .count = self->count,
                                  .has_new_layouts = has_flag(chosen, FLAG_NEW_LAYOUTS),
                                  .allows_spare_pieces = has_flag(chosen, FLAG_SPARE_PIECES),
                                  .has_length = has_flag(chosen, FLAG_LENGTH),
                                  .shortest = chosen->shortest,
                                  .longest = chosen->longest,
                                  .is_graded = has_flag(chosen, FLAG_GRADED),
                                  .is_hardest = has_flag(chosen, FLAG_HARDEST),
                                  .seconds = chosen->solve.seconds,
                                  .take = write_level,
                                  .context = self};
    chosen->front->guards->expect_work(order.seconds);
    se_make_levels(model, &order, result);
    const uint64_t made = self->to->written;
    se_message tally = {0};
    se_say(&tally, "made %" PRIu64 " level%s", made, plural(made));
    if (made > 0) {
        se_say(&tally, " of %s%u move%s", made > 1 ? "up to " : "", self->longest,
               plural(self->longest));
    }
    if (self->unmeasured > 0) {
        se_say(&tally, "; a limit came before the difficulty of %" PRIu64, self->unmeasured);
    }
    if (result->status == SE_STATUS_UNKNOWN) {
        const se_error shortage = result->reason;
        complain(&result->reason, "%.120s; %.500s", tally.text, shortage.message);
    } else if (result->status == SE_STATUS_VALID && !self->has_failed) {
        note(self, tally.text);
    }
}

/* ---- The command ---- */

/* Graded levels are by default one of each length. */
static uint64_t count_wanted(const options *chosen) {
    if (has_flag(chosen, FLAG_COUNT)) {
        return chosen->numbers[FLAG_COUNT];
    }
    return has_flag(chosen, FLAG_GRADED) ? (uint64_t)chosen->longest - chosen->shortest + 1 : 1;
}

static exit_code report_limit(const generation_run *self, const se_result *result) {
    note(self, result->reason.message);
    if (self->chosen->format == FORMAT_JSON) {
        (void)se_write_json(self->chosen->front->results, &(se_report){.result = result});
    }
    return EXIT_UNDECIDED;
}

se_game *se_generation_model(se_engine *engine, const options *chosen) {
    if (chosen->to != NULL && count_wanted(chosen) > 1 && !se_format_holds_many(chosen->to)) {
        se_refuse(chosen, NULL, "a %s file holds one puzzle; leave out --count",
                  se_format_name(chosen->to));
        return NULL;
    }
    return se_model_from_arguments(engine, chosen);
}

exit_code se_generate_puzzles(generation *self, se_engine *engine, const se_game *model) {
    const options *chosen = self->chosen;
    const front_end *front = chosen->front;
    const guards *guard = front->guards;
    generation_run run = {self, chosen, engine,
                          .seed = has_flag(chosen, FLAG_SEED) ? chosen->numbers[FLAG_SEED]
                                                              : pick_seed(chosen),
                          .count = count_wanted(chosen)};
    se_result result = {.status = SE_STATUS_ERROR};
    guard->interrupt_on_signal(engine);
    expect_puzzle(chosen);
    if (guard->vet_game(engine, model, 0, false, &result.reason)) {
        (makes_levels(chosen) ? make_levels : make_puzzles)(&run, model, &result);
    }
    guard->interrupt_on_signal(NULL);
    guard->erase_line(engine);
    se_end_joined(self->format, self->stream, self->written);
    if (run.unsolved > 0 && !run.has_failed) {
        se_put_remark(front->errors,
                      "a limit came before the solutions of %" PRIu64
                      "; a convert --to pack adds them",
                      run.unsolved);
    }
    exit_code code = run.unsolved > 0 ? EXIT_UNDECIDED : EXIT_YES;
    if (run.has_failed) {
        put_message(front->errors, AN_ERROR, self->stream != front->results ? chosen->output : NULL,
                    &run.failure);
        clearerr(front->results);
        code = EXIT_ERROR;
    } else if (result.status == SE_STATUS_UNKNOWN) {
        code = report_limit(&run, &result);
    } else if (result.status == SE_STATUS_ERROR) {
        code = refuse_with(chosen, NULL, &result.reason);
    }
    se_result_clear(&result);
    return code;
}
