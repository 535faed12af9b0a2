/* A position's board, by which it is also hashed and compared. */
#include "core/base/error.h"
#include "formats/position/family.h"
#include "formats/text/buffer.h"

#include <slidengine/view.h>
#include <xxhash.h>

typedef struct drawing {
    se_frame frame;
    const se_label *cells; /* NULL without memory */
    se_label *room;        /* to be freed */
} drawing;

static drawing draw(const se_position *position) {
    const se_game *game = position->family->game;
    drawing drawn = {.frame = se_frame_around(game, se_start_frame(game), position->bytes)};
    if (game->plugin->decode != NULL &&
        (drawn.room = calloc(se_frame_cells(drawn.frame), sizeof *drawn.room)) == NULL) {
        return drawn;
    }
    drawn.cells = se_cells_of(game, position->bytes, drawn.frame, drawn.room);
    return drawn;
}

/* An extent may have empty margins, which are left out. */
static se_frame occupied_frame(const se_game *game, const drawing *drawn) {
    se_frame frame = se_start_frame(game);
    const size_t count = game->plugin->extent != NULL ? se_frame_cells(drawn->frame) : 0;
    for (uint32_t cell = 0; cell < count; cell++) {
        if (drawn->cells[cell] != SE_EMPTY) {
            frame = se_frame_with(frame, se_spot_of(drawn->frame, cell));
        }
    }
    return frame;
}

static void write_board(se_buffer *text, const se_game *game, const drawing *drawn) {
    const se_frame frame = occupied_frame(game, drawn);
    for (uint32_t cell = 0; cell < se_frame_cells(frame); cell++) {
        const se_spot spot = se_spot_of(frame, cell);
        const char *label = game->puzzle.labels[drawn->cells[se_cell_at(drawn->frame, spot)]];
        if (cell > 0) {
            se_buffer_add_byte(text, spot.x == frame.left ? '/' : ' ');
        }
        se_buffer_add(text, label, strlen(label));
    }
}

char *se_position_board(const se_position *position, se_error *error) {
    const drawing drawn = draw(position);
    se_buffer text = {0};
    if (drawn.cells != NULL) {
        write_board(&text, position->family->game, &drawn);
    }
    free(drawn.room);
    if (text.text == NULL || text.failed) {
        se_buffer_clear(&text);
        se_fail_memory(error);
        return NULL;
    }
    return text.text;
}

/* A sum over the cells that are not empty, so it does not depend on the frame. */
uint64_t se_position_hash(const se_position *position) {
    const se_family *family = position->family;
    const drawing drawn = draw(position);
    if (drawn.cells == NULL) {
        return 0;
    }
    uint64_t hash = family->fingerprint;
    for (uint32_t cell = 0; cell < se_frame_cells(drawn.frame); cell++) {
        const se_label label = drawn.cells[cell];
        /* Restored bytes may hold anything. */
        if (label != SE_EMPTY && label < family->game->puzzle.label_count) {
            const se_spot spot = se_spot_of(drawn.frame, cell);
            hash += XXH3_64bits_withSeed(&spot, sizeof spot, family->label_hashes[label]);
        }
    }
    free(drawn.room);
    return hash;
}

bool se_position_equals(const se_position *one, const se_position *other) {
    if (one->family == other->family) {
        return memcmp(one->bytes, other->bytes, one->family->game->puzzle.position_size) == 0;
    }
    if (one->family->fingerprint != other->family->fingerprint ||
        se_position_hash(one) != se_position_hash(other)) {
        return false;
    }
    se_error ignored;
    char *first = se_position_board(one, &ignored);
    char *second = se_position_board(other, &ignored);
    const bool is_same = first != NULL && second != NULL && strcmp(first, second) == 0;
    free(first);
    free(second);
    return is_same;
}
