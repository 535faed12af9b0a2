#include "formats/commands/input/selection.h"

#include "core/levels/grades.h"
#include "formats/commands/input/open_game.h"
#include "formats/record/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DRAWN = 1000000 };

/* The places get the lengths that generate gives its levels. */
static void grade(selection *self) {
    const options *chosen = self->chosen;
    for (size_t place = 0; place < self->place_count; place++) {
        const se_distance length =
            se_length_at(chosen->shortest, chosen->longest, self->place_count, place);
        if (place == 0 || self->strata[self->stratum_count - 1].length != length) {
            self->strata[self->stratum_count++] = (stratum){length, .first = place};
        }
        self->strata[self->stratum_count - 1].places++;
    }
}

bool se_selection_open(selection *self, se_engine *engine, inputs *source, se_error *error) {
    const options *chosen = source->chosen;
    const bool is_graded = has_flag(chosen, FLAG_GRADED);
    *self = (selection){engine, chosen, source,
                        .random = se_random_stream(chosen->numbers[FLAG_SEED], 0)};
    if (is_graded && !has_flag(chosen, FLAG_LENGTH)) {
        return complain(error, "--graded needs a range; add one, as in --length 5..35");
    }
    if (!is_graded && !has_flag(chosen, FLAG_COUNT)) {
        return !has_flag(chosen, FLAG_SEED) ||
               complain(error, "--seed is for a random draw; add --count or --graded");
    }
    const uint64_t count = has_flag(chosen, FLAG_COUNT)
                               ? chosen->numbers[FLAG_COUNT]
                               : (uint64_t)chosen->longest - chosen->shortest + 1;
    if (count > MOST_DRAWN) {
        return complain(error, "at most %d puzzles can be drawn; give a smaller --count",
                        MOST_DRAWN);
    }
    self->drawn = calloc((size_t)count, sizeof(se_record *));
    self->strata = calloc(is_graded ? (size_t)count : 1, sizeof *self->strata);
    if (self->drawn == NULL || self->strata == NULL) {
        return se_fail_memory(error);
    }
    self->place_count = (size_t)count;
    if (is_graded) {
        grade(self);
    } else {
        self->strata[self->stratum_count++].places = self->place_count;
    }
    return true;
}

void se_selection_close(selection *self) {
    for (size_t place = self->given; place < self->place_count; place++) {
        se_record_free(self->drawn[place]);
    }
    free((void *)self->drawn);
    free(self->strata);
}

static uint32_t count_walls(const se_record *record) {
    /* A scramble has the walls of its goal. */
    const se_grid *board =
        record->draft.start.cells != NULL ? &record->draft.start : &record->draft.goal;
    uint32_t walls = 0;
    for (size_t cell = 0; board->cells != NULL && cell < (size_t)board->width * board->height;
         cell++) {
        walls += strcmp(board->cells[cell].text, "#") == 0;
    }
    return walls;
}

static bool passes(selection *self, se_record *record) {
    const options *chosen = self->chosen;
    if (has_flag(chosen, FLAG_WALLS)) {
        const uint32_t walls = count_walls(record);
        if (walls < chosen->fewest_walls || walls > chosen->most_walls) {
            return false;
        }
    }
    if (!has_flag(chosen, FLAG_LENGTH)) {
        return true;
    }
    /* Only the game shows whether another goal or rule voids the length. */
    if (chosen->given & (TAKES(GOAL) | TAKES(RULE))) {
        se_game_free(
            se_open_puzzle(self->engine, chosen, record, false, NULL, &(se_error){0}).game);
    }
    const se_distance length = known_length(record);
    self->unmeasured += length == SE_NEVER;
    return length >= chosen->shortest && length <= chosen->longest;
}

/* A file's notes come with one record, and apply to all. */
static void drop(const selection *self, se_record *record) {
    if (record != NULL) {
        se_put_reader_notes(self->chosen->front->errors, record);
        se_record_free(record);
    }
}

static int compare_lengths(const void *length, const void *item) {
    const se_distance a = *(const se_distance *)length;
    const se_distance b = ((const stratum *)item)->length;
    return (a > b) - (a < b);
}

/* Reservoir sampling, within the record's stratum. It takes the record. */
static void offer(selection *self, se_record *record) {
    const se_distance length = known_length(record);
    stratum *own =
        has_flag(self->chosen, FLAG_GRADED)
            ? bsearch(&length, self->strata, self->stratum_count, sizeof *own, compare_lengths)
            : self->strata;
    if (own == NULL) {
        drop(self, record);
        return;
    }
    own->seen++;
    const uint64_t place =
        own->seen <= own->places ? own->seen - 1 : se_random_below(&self->random, own->seen);
    if (place < own->places) {
        se_record *replaced = self->drawn[own->first + place];
        self->drawn[own->first + place] = record;
        self->weight += se_record_weight(record);
        self->weight -= replaced != NULL ? se_record_weight(replaced) : 0;
        self->is_too_heavy = self->weight > self->source->memory / 2;
        record = replaced;
    }
    drop(self, record);
}

/* Free places come last. */
static int compare_positions(const void *left, const void *right) {
    const se_record *a = *(se_record *const *)left;
    const se_record *b = *(se_record *const *)right;
    return a == NULL || b == NULL ? (a == NULL) - (b == NULL)
                                  : (a->position > b->position) - (a->position < b->position);
}

bool se_selection_next(void *context, se_record **record) {
    selection *self = context;
    while (!self->is_drawn) {
        if (!se_inputs_next(self->source, record)) {
            return false;
        }
        if (*record == NULL && self->place_count > 0) {
            qsort((void *)self->drawn, self->place_count, sizeof(se_record *), compare_positions);
            self->is_drawn = true;
            break;
        }
        if (*record == NULL || (*record)->error != NULL || se_is_stopped(self->engine)) {
            return true;
        }
        self->seen++;
        if (!passes(self, *record)) {
            drop(self, *record);
        } else if (self->place_count == 0) {
            self->taken++;
            return true;
        } else {
            offer(self, *record);
            self->is_drawn = self->is_too_heavy;
        }
    }
    const bool has_more = self->given < self->place_count && !self->is_too_heavy;
    *record = has_more ? self->drawn[self->given++] : NULL;
    self->taken += *record != NULL;
    return true;
}

static void say_shortage(const selection *self, se_message *line) {
    enum { MOST_NAMED = 12 };
    size_t named = 0;
    se_say(line, "; %" PRIu64 " of the %zu wanted are missing", self->place_count - self->taken,
           self->place_count);
    for (size_t i = 0; has_flag(self->chosen, FLAG_GRADED) && i < self->stratum_count; i++) {
        const stratum *own = &self->strata[i];
        if (own->seen < own->places && ++named <= MOST_NAMED) {
            se_say(line, "%s %" PRIu64 " of length %u", named == 1 ? ":" : ",",
                   own->places - own->seen, own->length);
        }
    }
    se_say(line, "%s", named > MOST_NAMED ? ", and more" : "");
}

exit_code se_selection_report(const selection *self) {
    if (self->is_too_heavy) {
        return se_refuse(self->chosen, NULL,
                         "so many puzzles do not fit in this memory; give a smaller --count, or a "
                         "larger --memory");
    }
    se_message line = {0};
    se_say(&line, "took %" PRIu64 " of %" PRIu64 " puzzle%s", self->taken, self->seen,
           plural(self->seen));
    if (self->taken < self->place_count) {
        say_shortage(self, &line);
    }
    if (self->unmeasured > 0) {
        se_say(&line,
               "; left out %" PRIu64
               " with no known length, which a convert --to pack of all finds first",
               self->unmeasured);
    }
    se_put_remark(self->chosen->front->errors, "%s", line.text);
    return self->taken == 0 || self->taken < self->place_count ? EXIT_NO : EXIT_YES;
}
