/* Writing a puzzle of `cycles` as a definition. Each cell that is no wall is a slot, in reading
 * order, and there is one set unless they are too many. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/permutation/pieces.h"
#include "formats/foreign/tws/tws.h"
#include "formats/foreign/writing.h"

/* twsearch takes the piece 255 for `?`. */
enum { MOST_SLOTS = SE_TWS_MOST_SLOTS - 1, NAME_SIZE = SE_TWS_LONGEST_NAME + 1 };

/* What a point becomes. All count from 1. */
typedef struct slot {
    uint16_t set;
    uint16_t number;
    uint16_t goal;
    uint16_t start;
} slot;

typedef struct writer {
    FILE *stream;
    const se_game *game;
    se_permutations moves;
    unsigned set_count;
    slot slots[SE_MOST_POINTS];
} writer;

/* Moves keep each piece in its set, so a set is made of whole orbits. */
static bool choose_sets(writer *self, const uint32_t *orbits, se_error *error) {
    uint16_t sizes[SE_MOST_POINTS] = {0}; /* of each orbit, and then of each set so far */
    unsigned room = 0;
    for (unsigned point = 0; point < self->moves.degree; point++) {
        sizes[orbits[point]]++;
    }
    for (unsigned point = 0; point < self->moves.degree; point++) {
        if (sizes[point] > MOST_SLOTS) {
            return se_cannot_hold(error, "tws", "a piece that can reach %u cells, only %d",
                                  sizes[point], MOST_SLOTS);
        }
        if (sizes[point] > room) {
            self->set_count++;
            room = MOST_SLOTS;
        }
        room -= sizes[point];
        self->slots[point].set =
            orbits[point] == point ? (uint16_t)self->set_count : self->slots[orbits[point]].set;
    }
    return true;
}

/* Numbers a set's slots, and its pieces as they come in the goal. */
static bool number_set(writer *self, unsigned set, se_error *error) {
    const se_puzzle *puzzle = &self->game->puzzle;
    se_label labels[MOST_SLOTS + 1];
    uint16_t unused[MOST_SLOTS + 1] = {0};
    uint16_t kinds = 0;
    uint16_t count = 0;
    for (unsigned turn = 0; turn < 2 * self->moves.degree; turn++) {
        const bool is_goal = turn < self->moves.degree;
        const unsigned point = is_goal ? turn : turn - self->moves.degree;
        slot *own = &self->slots[point];
        if (own->set != set) {
            continue;
        }
        uint16_t kind = 0;
        labels[kinds] = (is_goal ? &puzzle->goal : &puzzle->start)->cells[self->moves.cells[point]];
        while (labels[kind] != labels[kinds]) {
            kind++;
        }
        if (is_goal) {
            kinds = (uint16_t)(kinds + (kind == kinds));
            unused[kind]++;
            own->number = ++count;
            own->goal = kind + 1U;
        } else if (unused[kind]-- > 0) {
            own->start = kind + 1U;
        } else {
            return se_cannot_hold(error, "tws", "a start with a piece that cannot reach its home");
        }
    }
    return true;
}

static bool number_slots(writer *self, se_budget *budget, se_error *error) {
    se_structure structure;
    bool is_good = (se_structure_init(&structure, &self->moves, budget) || se_fail_memory(error)) &&
                   choose_sets(self, structure.orbits, error);
    se_structure_clear(&structure);
    for (unsigned set = 1; is_good && set <= self->set_count; set++) {
        is_good = number_set(self, set, error);
    }
    return is_good;
}

/* twsearch always has inverses. */
static bool check_turns(const se_game *game, se_error *error) {
    return game->puzzle.traits & SE_REVERSIBLE ||
           se_cannot_hold(error, "tws", "turns: forward, only both or any");
}

/* Writes a value for each point, and End. Each line begins with `mark`. */
static void put_block(const writer *self, const char *mark, const uint16_t *values) {
    for (unsigned set = 1; set <= self->set_count; set++) {
        fprintf(self->stream, "%sCELLS%.0u\n%s", mark, self->set_count > 1 ? set : 0, mark);
        for (unsigned point = 0; point < self->moves.degree; point++) {
            if (self->slots[point].set == set) {
                fprintf(self->stream, "%s%u", self->slots[point].number > 1 ? " " : "",
                        values[point]);
            }
        }
        fputc('\n', self->stream);
    }
    fprintf(self->stream, "%sEnd\n", mark);
}

static bool is_named(const se_rule_value *map, const char *word) {
    for (se_entry entry = {0}; se_next_entry(map, &entry);) {
        if (strncmp(entry.name, word, entry.name_length) == 0 && word[entry.name_length] == '\0') {
            return true;
        }
    }
    return false;
}

/* A name that twsearch would take for a rotation, and never search, gets underscores after it. */
static void put_moves(const writer *self) {
    const se_rule_value map = se_rule_named(self->game, "moves");
    uint16_t values[SE_MOST_POINTS];
    for (size_t move = 0; move < self->moves.count; move++) {
        char word[SE_WORD_SIZE];
        se_write_move(self->game, self->game->start, self->moves.moves[move], word);
        if (!is_named(&map, word)) {
            continue;
        }
        for (bool is_taken = se_tws_is_rotation(word); is_taken; is_taken = is_named(&map, word)) {
            memcpy(word + strlen(word), "_", sizeof "_");
        }
        for (unsigned point = 0; point < self->moves.degree; point++) {
            values[se_permutation(&self->moves, move)[point]] = self->slots[point].number;
        }
        fprintf(self->stream, "\nMove %s\n", word);
        put_block(self, "", values);
    }
}

/* Makes one word of a title, and returns whether that is all of it. */
static bool make_name(const char *title, char name[NAME_SIZE]) {
    (void)snprintf(name, NAME_SIZE, "%s", title != NULL && *title != '\0' ? title : "Puzzle");
    for (char *at = name; *at != '\0'; at++) {
        *at = (char)(se_is_letter(*at) || se_is_digit(*at) || strchr("-.+", *at) ? *at : '_');
    }
    return title != NULL && strcmp(name, title) == 0;
}

static void put_puzzle(const writer *self, const char *name) {
    const bool is_quarter_turn = strcmp(se_rule_named(self->game, "turns").text, "both") == 0;
    const unsigned degree = self->moves.degree;
    uint16_t values[SE_MOST_POINTS];
    uint16_t sizes[SE_MOST_POINTS + 1] = {0};
    bool is_solved = true;
    for (unsigned point = 0; point < degree; point++) {
        values[point] = self->slots[point].goal;
        sizes[self->slots[point].set]++;
        is_solved &= self->slots[point].start == values[point];
    }
    if (is_quarter_turn) {
        fputs("#" SE_TWS_QUARTER_MARK ", so give twsearch -q\n", self->stream);
    }
    fprintf(self->stream, "Name %s\n", name);
    for (unsigned set = 1; set <= self->set_count; set++) {
        fprintf(self->stream, "Set CELLS%.0u %u 1\n", self->set_count > 1 ? set : 0, sizes[set]);
    }
    fputs("\nSolved\n", self->stream);
    put_block(self, "", values);
    put_moves(self);
    for (unsigned point = 0; point < degree; point++) {
        values[point] = self->slots[point].start;
    }
    if (!is_solved) {
        fprintf(self->stream,
                "\n# For twsearch, make this a file: sed -n 's/^#" SE_TWS_SCRAMBLE_MARK "//p'\n"
                "#" SE_TWS_SCRAMBLE_MARK "Scramble %s\n",
                name);
        put_block(self, "#" SE_TWS_SCRAMBLE_MARK, values);
    }
}

bool se_tws_write(FILE *stream, const se_report *report, unsigned *kept, se_error *error) {
    const se_game *game = report->game;
    if (!se_require_plugin(game, "tws", "cycles", error) || !check_turns(game, error)) {
        return false;
    }
    se_budget budget = {.resources = &game->engine->resources, .memory_limit = SIZE_MAX};
    writer self = {.stream = stream, .game = game};
    char name[NAME_SIZE];
    *kept = make_name(report->record->name, name) ? SE_PART_NAME : 0;
    const bool is_good =
        (se_permutations_init(&self.moves, game, &budget) ||
         se_cannot_hold(error, "tws", "a puzzle in which no move shifts a piece")) &&
        number_slots(&self, &budget, error);
    if (is_good) {
        put_puzzle(&self, name);
    }
    se_permutations_clear(&self.moves, &budget);
    return is_good;
}
