/* Making positions, and their moves. */
#include "core/base/error.h"
#include "core/game/restate.h"
#include "formats/position/family.h"
#include "formats/text/buffer.h"

#include <slidengine/formats.h>

static se_game *read_game(se_engine *engine, const char *text, se_error *error) {
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    se_reader *reader = stream != NULL ? se_reader_new(stream, "", NULL) : NULL;
    se_record *record = NULL;
    se_game *game = NULL;
    if (reader != NULL && se_reader_next(reader, &record) && record != NULL) {
        game = se_record_game(engine, record, NULL, error);
    } else {
        se_fail_memory(error);
    }
    se_record_free(record);
    se_reader_free(reader);
    if (stream != NULL) {
        (void)fclose(stream);
    }
    return game;
}

se_position *se_position_read(se_engine *engine, const char *text, se_error *error) {
    se_game *game = read_game(engine, text, error);
    if (game == NULL) {
        return NULL;
    }
    se_family *family = se_family_new(game);
    if (family == NULL) {
        se_fail_memory(error);
        return NULL;
    }
    se_position *start = se_family_member(family, family->game->start, error);
    se_family_release(family);
    return start;
}

se_position *se_position_apply(const se_position *position, const char *moves, se_error *error) {
    const se_game *game = position->family->game;
    se_game from_here = *game;
    from_here.start = position->bytes;
    se_result result;
    se_position *next = NULL;
    se_replay_text(&from_here, (se_text){moves, {1, 1}}, &result);
    if (result.status == SE_STATUS_SOLVED || result.status == SE_STATUS_INCOMPLETE) {
        next = se_family_member(position->family, position->bytes, error);
    } else {
        *error = result.reason;
    }
    if (next != NULL) {
        se_make_moves(game, next->bytes, result.moves, result.length);
    }
    se_result_clear(&result);
    return next;
}

se_position *se_position_restore(const se_position *relative, const void *bytes, size_t size,
                                 uint64_t hash, se_error *error) {
    const se_game *game = relative->family->game;
    if (size == game->puzzle.position_size) {
        se_position *restored = se_family_member(relative->family, bytes, error);
        if (restored == NULL || se_position_hash(restored) == hash) {
            return restored;
        }
        se_position_free(restored);
    }
    se_fail(error, SE_NOWHERE,
            "this position was saved by another release of %s; save its puzzle there instead",
            game->plugin->name);
    return NULL;
}

void se_position_free(se_position *position) {
    if (position != NULL) {
        se_family_release(position->family);
        free(position);
    }
}

const void *se_position_bytes(const se_position *position, size_t *size) {
    *size = position->family->game->puzzle.position_size;
    return position->bytes;
}

bool se_position_is_goal(const se_position *position) {
    return se_is_goal(position->family->game, position->bytes);
}

char *se_position_moves(const se_position *position, se_error *error) {
    const se_game *game = position->family->game;
    se_move_list list = {0};
    se_buffer text = {0};
    const bool is_listed = se_enlarge_move_list(NULL, &list) &&
                           se_list_moves(NULL, game, SE_FORWARD, position->bytes, &list);
    se_buffer_add(&text, "", 0);
    for (size_t i = 0; is_listed && i < list.count; i++) {
        char word[SE_WORD_SIZE];
        se_write_move(game, position->bytes, list.moves[i], word);
        se_buffer_repeat(&text, ' ', i > 0);
        se_buffer_add(&text, word, strlen(word));
    }
    free(list.moves);
    if (!is_listed || text.failed) {
        se_buffer_clear(&text);
        se_fail_memory(error);
        return NULL;
    }
    return text.text;
}

static char *write_puzzle(const se_game *game, se_error *error) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    bool is_whole = stream != NULL && se_write_json(stream, &(se_report){.game = game});
    is_whole &= stream != NULL && fclose(stream) == 0;
    if (!is_whole) {
        free(text);
        se_fail_memory(error);
        return NULL;
    }
    return text;
}

char *se_position_puzzle(const se_position *position, se_error *error) {
    const se_game *game = position->family->game;
    if (memcmp(position->bytes, game->start, game->puzzle.position_size) == 0) {
        return write_puzzle(game, error);
    }
    se_game *restated = se_restate(game, position->bytes, NULL, error);
    char *text = NULL;
    if (restated != NULL && se_keeps_floor(game, restated)) {
        text = write_puzzle(restated, error);
    } else if (restated != NULL) {
        se_fail(error, SE_NOWHERE,
                "pieces hide a mark on the floor both here and in the goal, so no puzzle can start "
                "here; move one off it");
    }
    se_game_free(restated);
    return text;
}
