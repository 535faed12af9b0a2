/* The labels 0, o, x and -, which other programs use for an empty cell or a wall. */
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/game/restate.h"
#include "formats/record/doubts.h"

#include <slidengine/view.h>
#include <stdlib.h>

/* The likeliest to be an empty cell comes first. */
static const char MARKS[SE_MARKS + 1] = "0o-OxX";

static bool is_mark(const char *label) {
    return label[1] == '\0' && strchr(MARKS, label[0]) != NULL;
}

static int character_class(char first) {
    if (se_is_letter(first)) {
        return se_lower(first) == first ? 'a' : 'A';
    }
    return se_is_digit(first) ? '0' : first;
}

/* Whether the mark is unlike the other labels: of another class of characters, or more frequent. */
static bool stands_out(const se_puzzle *puzzle, const uint32_t *counts, se_label mark) {
    uint32_t most = 0;
    bool has_like = false;
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        const char *text = puzzle->labels[label];
        if (!is_mark(text) && counts[label] > 0) {
            most = se_larger(most, counts[label]);
            has_like |= character_class(text[0]) == character_class(puzzle->labels[mark][0]);
        }
    }
    return most > 0 && (!has_like || counts[mark] > most);
}

/* Whether the mark is on several cells, of which one touches no other. No rigid piece is drawn so.
 */
static bool is_scattered(const se_board *board, const uint32_t *counts, se_label mark) {
    const uint32_t width = board->width;
    for (uint32_t cell = 0; counts[mark] > 1 && cell < se_cell_count(board); cell++) {
        const se_label *at = &board->cells[cell];
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a board with cells has a width */
        if (*at == mark && (cell % width == 0 || at[-1] != mark) &&
            ((cell + 1) % width == 0 || at[1] != mark) && (cell < width || *(at - width) != mark) &&
            (cell + width >= se_cell_count(board) || at[width] != mark)) {
            return true;
        }
    }
    return false;
}

/* Whether the plugin takes the boards with `meaning` in the mark's cells. */
static bool can_mean(const se_game *game, se_label mark, se_label meaning) {
    se_board boards[] = {game->puzzle.start, game->puzzle.goal};
    se_label *cells =
        calloc((size_t)se_cell_count(&boards[0]) + se_cell_count(&boards[1]), sizeof *cells);
    if (cells == NULL) {
        return false;
    }
    for (size_t i = 0, used = 0; i < 2; used += se_cell_count(&boards[i++])) {
        for (uint32_t cell = 0; cell < se_cell_count(&boards[i]); cell++) {
            cells[used + cell] = boards[i].cells[cell] == mark ? meaning : boards[i].cells[cell];
        }
        boards[i].cells = cells + used;
    }
    se_error ignored;
    se_game *redrawn = se_redraw_unpadded(game, &boards[0], &boards[1], &ignored);
    const bool is_taken = redrawn != NULL;
    se_game_free(redrawn);
    free(cells);
    return is_taken;
}

/* Finds each mark's label, or SE_EMPTY. The hero, the plugin's own labels, and coins drawn as
 * letters are meant as pieces. Returns whether there is any. */
static bool find_marks(const se_game *game, se_label marks[SE_MARKS]) {
    bool has_mark = false;
    for (uint32_t label = SE_FIRST_LABEL; label < game->puzzle.label_count; label++) {
        const char *text = game->puzzle.labels[label];
        if (!is_mark(text) || label < game->rules.label_end) {
            continue;
        }
        const se_look look = se_game_look(game);
        if (label != look.hero && !(look.pieces == SE_COINS && se_is_letter(*text))) {
            marks[strchr(MARKS, *text) - MARKS] = (se_label)label;
            has_mark = true;
        }
    }
    return has_mark;
}

/* Adds a sentence if the mark can be a wall or an empty cell. A board with no room needs the
 * latter. */
static bool doubt_mark(se_stored_record *stored, const se_game *game, se_label mark,
                       bool may_be_wall) {
    const char text = game->puzzle.labels[mark][0];
    const char *read = mark == se_game_look(game).gate ? "a gate" : "a piece";
    if (may_be_wall && strchr("xX-", text) != NULL && can_mean(game, mark, SE_WALL)) {
        return se_record_assume(stored,
                                "'%c' is read as %s; if it is a wall, write it as '#', and if an "
                                "empty cell, give --blank %c",
                                text, read, text);
    }
    return can_mean(game, mark, SE_EMPTY) &&
           se_record_assume(
               stored,
               "'%c' is read as %s; if it is an empty cell, write it as '.' or give --blank %c",
               text, read, text);
}

size_t se_doubt_marks(se_stored_record *stored, const se_game *game, se_label doubted[SE_MARKS]) {
    const se_puzzle *puzzle = &game->puzzle;
    se_label marks[SE_MARKS] = {SE_EMPTY};
    uint32_t *counts = find_marks(game, marks)
                           ? se_record_alloc(stored, puzzle->label_count, sizeof *counts)
                           : NULL;
    if (counts == NULL) {
        return 0;
    }
    for (uint32_t cell = 0; cell < se_cell_count(&puzzle->start); cell++) {
        counts[puzzle->start.cells[cell]]++;
    }
    const se_look look = se_game_look(game);
    size_t count = 0;
    for (size_t i = 0; i < SE_MARKS; i++) {
        const se_label mark = marks[i];
        if (mark == SE_EMPTY || counts[mark] == 0) {
            continue;
        }
        const bool has_room = counts[SE_EMPTY] > 0 || count > 0;
        /* Whoever writes o for an empty cell is likely to write x for a wall. */
        const bool is_odd =
            (count > 0 && MARKS[i] == 'x') || stands_out(puzzle, counts, mark) ||
            (look.pieces == SE_BLOCKS && is_scattered(&puzzle->start, counts, mark));
        if ((!has_room || (is_odd && mark != look.gate)) &&
            doubt_mark(stored, game, mark, has_room && counts[SE_WALL] == 0)) {
            doubted[count++] = mark;
        }
    }
    return count;
}
