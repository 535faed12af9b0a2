/* A move is written as its name, the cell on which its pattern's first cell lies, and its way. */
#include "rewrite.h"

const char *rewrite_name_cell(const se_board *board, uint32_t cell, char name[CELL_NAME_SIZE]) {
    if (board->height == 1) {
        (void)snprintf(name, CELL_NAME_SIZE, "%u", cell + 1);
    } else {
        (void)snprintf(name, CELL_NAME_SIZE, "r%uc%u", cell / board->width + 1,
                       cell % board->width + 1);
    }
    return name;
}

void rewrite_write_move(const se_puzzle *puzzle, const void *position, se_move move,
                        char word[SE_WORD_SIZE]) {
    const shape *turned = shape_of(puzzle, move);
    const uint32_t first =
        anchor_of(move) + turned->first_row * puzzle->start.width + turned->first_column;
    char name[CELL_NAME_SIZE];
    (void)position;
    (void)snprintf(word, SE_WORD_SIZE, "%.*s:%s%c", turned->name_length, turned->name,
                   rewrite_name_cell(&puzzle->start, first, name), WAY_LETTERS[turned->way]);
}

/* The move's first shape, or NULL. */
static const shape *find_move(const model *self, const char *name, size_t length, se_message *why) {
    const shape *end = self->shapes + self->shape_count;
    for (const shape *first = self->shapes; first < end; first += WAYS) {
        if ((size_t)first->name_length == length && memcmp(first->name, name, length) == 0) {
            return first;
        }
    }
    se_say(why, "there is no such move; use");
    for (const shape *first = self->shapes; first < end; first += WAYS) {
        se_say(why, "%s %.*s",
               first == self->shapes ? ""
               : first + WAYS == end ? " or"
                                     : ",",
               first->name_length, first->name);
    }
    return NULL;
}

static bool find_anchor(const se_board *board, const shape *turned, uint32_t first,
                        uint32_t *anchor, se_message *why) {
    if (!turned->is_allowed) {
        return se_say(why, "the rules do not let %.*s go the way %c", turned->name_length,
                      turned->name, WAY_LETTERS[turned->way]);
    }
    const int64_t column = (int64_t)(first % board->width) - turned->first_column;
    const int64_t row = (int64_t)(first / board->width) - turned->first_row;
    *anchor = (uint32_t)(row * board->width + column);
    return (column >= 0 && row >= 0 && column + turned->width <= board->width &&
            row + turned->height <= board->height) ||
           se_say(why, "the pattern of %.*s does not lie on the board there", turned->name_length,
                  turned->name);
}

size_t rewrite_read_move(const se_puzzle *puzzle, const void *position, const char *text,
                         se_move_list *list, se_message *why) {
    static const char letters[] = WAY_LETTERS "rdlu";
    const model *self = model_of(puzzle);
    const size_t name_length = strcspn(text, ":");
    const char *cell_name = text + name_length + (text[name_length] == ':');
    uint32_t first = 0;
    uint32_t anchor = 0;
    const size_t cell_length = se_read_cell(&puzzle->start, cell_name, &first);
    const char *letter = memchr(letters, cell_name[cell_length], sizeof letters - 1);
    (void)position;
    if (cell_length == 0 || letter == NULL) {
        return se_say(why,
                      "write a move's name, where its first cell lies, and R, D, L or U, as in "
                      "%.*s:%sR",
                      self->shapes->name_length, self->shapes->name,
                      puzzle->start.height == 1 ? "2" : "r4c2");
    }
    const shape *ways = find_move(self, text, name_length, why);
    const shape *turned = ways != NULL ? ways + (letter - letters) % WAYS : NULL;
    if (turned == NULL || !find_anchor(&puzzle->start, turned, first, &anchor, why)) {
        return 0;
    }
    se_add_move(list, placement((uint32_t)(turned - self->shapes), anchor));
    return (size_t)(cell_name - text) + cell_length + 1;
}
