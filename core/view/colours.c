/* Choosing the pieces' colours. The hues follow Okabe and Ito's palette for colour-blind readers,
 * and neighbours in a list differ in lightness too. Colour never says what the labels do not. */
#include "core/view/view.h"

enum {
    HUES = 7,
    HERO_COLOUR = 0xC23812,
    WHITE = 0xFFFFFF,
    NEARLY_BLACK = 0x010101,
    GREY = 0xC3CAD4
};

static const se_colour tile_hues[HUES] = {0x0072B2, 0xF0A81E, 0x00916A, 0x8CCDF2,
                                          0xD55E00, 0xF0E45C, 0xCC79A7};

/* Gold, silver and copper come first. */
static const se_colour coin_hues[HUES] = {0xF2BC3B, 0xBCC9D8, 0xB5561B, 0x0072B2,
                                          0x00916A, 0xCC79A7, 0x4A5261};

/* All are far lighter than the hero, so that it stands out with no hue at all. The first six are
 * for the shapes of usual_shapes. */
static const se_colour block_hues[] = {0xF3D467, 0x7CC4F2, 0x74D3B0, 0xBDB0F2, 0xF0AFD0,
                                       0xB4BFCD, 0xC4DD7C, 0x7EDDE6, 0xE4CBA4, 0xDDB8F5};

/* Where labels are many, each has the colour of its row in the goal, so that progress shows. Those
 * that a partial goal leaves out are grey. */
static void colour_by_kind_or_row(const se_game *game, const se_colour *hues, bool by_row,
                                  se_colour *colours) {
    const se_puzzle *puzzle = &game->puzzle;
    const se_board *goal = &puzzle->goal;
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        colours[label] =
            by_row && game->wildcard != SE_EMPTY ? GREY : hues[(label - SE_FIRST_LABEL) % HUES];
    }
    for (uint32_t cell = se_cell_count(goal); by_row && cell-- > 0;) {
        colours[goal->cells[cell]] = hues[(goal->height > 1 ? cell / goal->width : cell) % HUES];
    }
}

/* Tiles that are all named for colours would be confusing in any others. */
static void colour_by_name(const se_puzzle *puzzle, se_colour *colours) {
    static const char initials[] = "BOGCRYPW"; /* of the tiles' hues, and of white */
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        const char *text = puzzle->labels[label];
        if (strlen(text) != 1 || strchr(initials, text[0]) == NULL) {
            return;
        }
    }
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        const size_t hue = (size_t)(strchr(initials, puzzle->labels[label][0]) - initials);
        colours[label] = hue < HUES ? tile_hues[hue] : WHITE;
    }
}

typedef struct block {
    se_frame box;
    uint32_t size;
} block;

/* It depends on nothing else of the puzzle, so a shape has one colour in all levels. */
static se_colour colour_of_shape(block piece) {
    static const uint32_t usual_shapes[][2] = {{1, 1}, {2, 1}, {1, 2}, {3, 1}, {1, 3}, {2, 2}};
    enum {
        USUAL = sizeof usual_shapes / sizeof *usual_shapes,
        OTHERS = sizeof block_hues / sizeof *block_hues - USUAL
    };
    const se_frame box = piece.box;
    for (size_t i = 0; i < USUAL && piece.size == box.width * box.height; i++) {
        if (box.width == usual_shapes[i][0] && box.height == usual_shapes[i][1]) {
            return block_hues[i];
        }
    }
    return block_hues[USUAL + (piece.size + 2 * box.width + 3 * box.height) % OTHERS];
}

/* A label that only the goal has is measured there. */
static void measure_blocks(const se_board *board, uint32_t first_label, block *blocks) {
    for (uint32_t cell = 0; cell < se_cell_count(board); cell++) {
        const se_spot spot = se_spot_of(se_board_frame(board), cell);
        block *piece = &blocks[board->cells[cell]];
        if (board->cells[cell] >= first_label) {
            piece->box = piece->size++ == 0 ? (se_frame){spot.x, spot.y, 1, 1}
                                            : se_frame_with(piece->box, spot);
        }
    }
}

/* Blocks of one shape can stand in for each other, so they share a colour. */
static bool colour_by_shape(const se_puzzle *puzzle, se_colour *colours) {
    block *blocks = calloc(puzzle->label_count, sizeof *blocks);
    if (blocks == NULL) {
        return false;
    }
    uint32_t goal_label = SE_FIRST_LABEL;
    measure_blocks(&puzzle->start, SE_FIRST_LABEL, blocks);
    while (goal_label < puzzle->label_count && blocks[goal_label].size > 0) {
        goal_label++;
    }
    measure_blocks(&puzzle->goal, goal_label, blocks);
    for (uint32_t label = SE_FIRST_LABEL; label < puzzle->label_count; label++) {
        colours[label] = colour_of_shape(blocks[label]);
    }
    free(blocks);
    return true;
}

/* A piece on a mark has the piece's colour, unless it is given its own. */
static bool colour_as_stated(const se_game *game, se_colour *colours) {
    const uint32_t count = game->puzzle.label_count;
    se_label_look *looks = calloc(count, sizeof *looks);
    const bool is_described = looks != NULL && se_describe_labels(game, looks);
    for (uint32_t label = 0; is_described && label < count; label++) {
        if (looks[label].colour != SE_ANY_COLOUR) {
            /* To those who draw, 0 means no colour. */
            colours[label] = looks[label].colour != 0 ? looks[label].colour : NEARLY_BLACK;
        }
    }
    for (uint32_t label = 0; is_described && label < count; label++) {
        if (looks[label].colour == SE_ANY_COLOUR && looks[label].piece != SE_EMPTY) {
            colours[label] = colours[looks[label].piece];
        }
    }
    free(looks);
    return is_described;
}

bool se_colour_labels(const se_game *game, se_colour *colours) {
    const se_puzzle *puzzle = &se_unwrapped_game(game)->puzzle;
    const se_look look = se_game_look(game);
    const bool by_row = puzzle->label_count - SE_FIRST_LABEL > HUES || se_all_differ(puzzle);
    if (look.pieces != SE_BLOCKS) {
        colour_by_kind_or_row(game, look.pieces == SE_COINS ? coin_hues : tile_hues, by_row,
                              colours);
    } else if (!colour_by_shape(puzzle, colours)) {
        return false;
    }
    if (look.pieces == SE_TILES) {
        colour_by_name(puzzle, colours);
    }
    colours[game->wildcard] = GREY;
    colours[look.hero] = colours[look.gate] = HERO_COLOUR;
    colours[SE_EMPTY] = 0xEDF0F4;
    colours[SE_WALL] = 0x465062;
    return colour_as_stated(game, colours);
}

bool se_is_dark(se_colour colour) {
    return 299 * (colour >> 16) + 587 * (colour >> 8 & 0xFF) + 114 * (colour & 0xFF) < 135000;
}
