#include "cli/commands/play/line_mode.h"

#include "cli/commands/play/legible.h"
#include "cli/commands/play/levels.h"
#include "cli/commands/play/saving.h"
#include "cli/commands/play/terminal_board.h"
#include "cli/system/results.h"
#include "cli/system/signals.h"
#include "core/base/vector.h"
#include "formats/text/noise.h"

#include <errno.h>
#include <strings.h>

static const char SEPARATORS[] = " \t\r\n,[]";

typedef struct reader {
    session *session;
    terminal_board board;
    int label_width;
    bool has_changed; /* since the board was printed */
    bool has_failed;
    bool has_quit;
    char *line;
    size_t capacity;
    se_noise noise; /* since the last move */
} reader;

static void put_board(const reader *self, const terminal_board *board) {
    const se_puzzle *puzzle = se_game_puzzle(self->session->puzzle->game);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const legible label = make_legible(puzzle->labels[board->cells[cell]], self->label_width);
        fprintf(results, "%s %*s%s%s", cell % board->frame.width == 0 ? " " : "",
                self->label_width - label.width, "", label.text,
                (cell + 1) % board->frame.width == 0 ? "\n" : "");
    }
}

/* A board that is too large to show can still be played. */
static void put_position(reader *self) {
    se_error error;
    const session *current = self->session;
    const size_t played = se_play_history(current->play).played;
    if (load_position(&self->board, current->puzzle->game, current->play, self->board.frame,
                      &error)) {
        fprintf(results, played == 0 ? "start\n" : "after move %zu\n", played);
        put_board(self, &self->board);
    }
    self->has_changed = false;
}

static void put_line(const char *text) {
    fprintf(results, "%s\n", make_legible(text, INT32_MAX).text);
}

static void put_input_error(se_place place, const char *text) {
    (void)fflush(results);
    fprintf(stderr, "-:%u:%u: %s\n", place.line, place.column, make_legible(text, INT32_MAX).text);
}

static void give_hint(const session *current) {
    const size_t played = se_play_history(current->play).played;
    const se_solve_options limits = hint_limits(current);
    se_message hint = {0};
    se_result result;
    se_play_solve(current->play, &limits, &result);
    if (result.status != SE_STATUS_SOLVED) {
        se_say(&hint, "no hint: %s", result.reason.message);
    } else if (result.length == played) {
        se_say(&hint, "no hint: it is solved");
    } else {
        char word[SE_WORD_SIZE];
        se_play_spell(current->play, result.moves[played], word);
        say_hint(&hint, word, result.length - played, result.optimal || result.sequel.optimal);
    }
    put_line(hint.text);
    se_result_clear(&result);
}

static void put_level(const level_list *levels, size_t index) {
    const char *name = levels->puzzles->records[index]->name;
    const se_distance best = levels->scores[index].moves;
    se_message line = {0};
    se_say(&line, "level %zu of %zu%s%.400s", index + 1, levels->puzzles->count,
           name != NULL ? ": " : "", name != NULL ? name : "");
    if (is_level_done(levels, index)) {
        se_say(&line, ", done in %u move%s", best, plural(best));
    }
    put_line(line.text);
}

static void begin_game(reader *self) {
    const session *current = self->session;
    const se_game *game = current->puzzle->game;
    se_error error;
    terminal_board goal = {0};
    clear_board(&self->board);
    self->board = (terminal_board){0};
    self->label_width = label_width(game);
    if (current->levels != NULL) {
        put_level(current->levels, current->levels->current);
    }
    if (se_cell_count(&se_game_puzzle(game)->goal) <= SE_MOST_CELLS_SHOWN &&
        load_goal(&goal, game, &error)) {
        fputs("goal\n", results);
        put_board(self, &goal);
    }
    clear_board(&goal);
    put_position(self);
}

static void turn_to(reader *self, size_t level) {
    if (enter_level(self->session, level)) {
        begin_game(self);
    } else {
        put_input_error((se_place){1, 1}, "out of memory");
        self->has_failed = self->has_quit = true;
    }
}

/* Goes on from a level that stands solved. */
static void settle_level(reader *self) {
    session *current = self->session;
    while (current->levels != NULL && !self->has_quit) {
        score_level(current);
        const size_t following = following_level(current->levels);
        if (!se_play_is_solved(current->play) || following == NO_LEVEL) {
            return;
        }
        if (self->has_changed) {
            se_noise_reset(&self->noise);
            put_position(self);
        }
        put_outcome(current);
        turn_to(self, following);
    }
}

/* False if it is none of the words for a collection. */
static bool run_level_word(reader *self, se_text word) {
    const level_list *levels = self->session->levels;
    const bool is_next = strcasecmp(word.text, "next") == 0;
    if (is_next || strcasecmp(word.text, "previous") == 0) {
        if (adjacent_level(levels, is_next) != NO_LEVEL) {
            turn_to(self, adjacent_level(levels, is_next));
        } else {
            put_input_error(word.place,
                            is_next ? "this is the last level" : "this is the first level");
        }
        return true;
    }
    const bool lists = strcasecmp(word.text, "levels") == 0;
    for (size_t i = 0; lists && i < levels->puzzles->count; i++) {
        put_level(levels, i);
    }
    return lists;
}

/* Runs a command or makes a move. False if the rest of the line must be dropped. */
static bool run_word(reader *self, se_text word) {
    se_message report = {0};
    se_error error;
    if (self->session->levels != NULL && run_level_word(self, word)) {
        settle_level(self);
        return !self->has_quit;
    }
    if (strcasecmp(word.text, "undo") == 0 || strcasecmp(word.text, "redo") == 0) {
        const char *refusal = undo_or_redo(self->session, strcasecmp(word.text, "undo") == 0);
        self->has_changed |= refusal == NULL;
        if (refusal != NULL) {
            put_input_error(word.place, refusal);
        }
    } else if (strcasecmp(word.text, "hint") == 0) {
        give_hint(self->session);
    } else if (strcasecmp(word.text, "quit") == 0) {
        self->has_quit = true;
    } else if (strcasecmp(word.text, "save") == 0) {
        if (save_session(self->session, &report)) {
            put_line(report.text);
        } else {
            put_input_error(word.place, report.text);
            self->has_failed = true;
        }
    } else if (se_play_words(self->session->play, &word, 1, &error)) {
        self->has_changed = true;
    } else {
        put_input_error(error.place.line > 0 ? error.place : word.place, error.message);
        return false;
    }
    settle_level(self);
    return !self->has_quit;
}

static void run_line(reader *self, uint32_t number) {
    char *line = self->line;
    char *rest = NULL;
    for (const char *word = strtok_r(line, SEPARATORS, &rest);
         word != NULL && run_word(self, (se_text){word, {number, (uint32_t)(word - line) + 1}});) {
        word = strtok_r(NULL, SEPARATORS, &rest);
    }
    if (self->has_changed) {
        se_noise_reset(&self->noise);
        put_position(self);
    }
}

static bool is_endless(const se_noise *noise) {
    enum { MOST_LINES = 100000 };
    return noise->is_limited && (noise->lines > MOST_LINES || se_noise_excess(noise) != NULL);
}

/* False at the end of the input, or after reporting why the rest is not read. */
static bool read_line(reader *self, uint32_t number) {
    const char *failure = NULL;
    size_t length = 0;
    self->noise.lines++;
    for (int byte = 0; failure == NULL && byte != '\n' && (byte = getc(stdin)) != EOF;) {
        self->noise.bytes++;
        self->noise.nuls += byte == '\0';
        if (is_endless(&self->noise)) {
            failure = "too much of this input makes no move, so the rest is not read; check what "
                      "writes it";
        } else if (!se_reserve(&self->line, &self->capacity, length + 2, 1)) {
            failure = "out of memory";
        } else {
            self->line[length++] = (char)byte;
            self->line[length] = '\0';
        }
    }
    failure = ferror(stdin) && !is_stopping() ? strerror(errno) : failure;
    if (failure != NULL) {
        put_input_error((se_place){number, 1}, failure);
        self->has_failed = true;
    }
    return failure == NULL && length > 0;
}

bool play_by_lines(session *current) {
    reader self = {.session = current};
    begin_game(&self);
    settle_level(&self);
    self.noise.is_limited = se_may_be_endless(stdin);
    for (uint32_t number = 1;
         !self.has_quit && !is_stopping() && fflush(results) == 0 && read_line(&self, number);
         number++) {
        run_line(&self, number);
    }
    free(self.line);
    clear_board(&self.board);
    return !self.has_failed && !ferror(stdin);
}
