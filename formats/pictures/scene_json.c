/* An animation as JSON, for the player. player/scene.js describes the keys. */
#include "formats/pictures/layout.h"

#include <inttypes.h>

typedef struct writer {
    FILE *stream;
    FILE *quoted; /* leads to `stream`, escaped for a string */
    const se_scene *scene;
    const se_animation *animation;
} writer;

/* A scene's texts have no control characters. '<' is escaped, so that none can end a script. */
static ssize_t write_escaped(void *stream, const char *bytes, size_t count) {
    const char *plain = bytes;
    for (const char *byte = bytes; byte < bytes + count; byte++) {
        if (*byte == '<' || *byte == '"' || *byte == '\\') {
            fwrite(plain, 1, (size_t)(byte - plain), stream);
            fputs(*byte == '<' ? "\\u003c" : "\\", stream);
            plain = byte + (*byte == '<');
        }
    }
    fwrite(plain, 1, (size_t)(bytes + count - plain), stream);
    return (ssize_t)count;
}

static FILE *begin_string(const writer *self, const char *before) {
    fprintf(self->stream, "%s\"", before);
    return self->quoted;
}

static void end_string(const writer *self) {
    (void)fflush(self->quoted);
    fputc('"', self->stream);
}

static void put_string(const writer *self, const char *before, const char *text) {
    fputs(text, begin_string(self, before));
    end_string(self);
}

static void put_figure(const writer *self, const char *before, size_t figure) {
    se_put_figure(begin_string(self, before), self->scene, figure);
    end_string(self);
}

static const char *comma(size_t index) {
    return index > 0 ? "," : "";
}

static void put_area(const writer *self, const char *key, se_area area) {
    fprintf(self->stream, ",\"%s\":", key);
    se_put_decimal(self->stream, "[", area.least.x);
    se_put_decimal(self->stream, ",", area.least.y);
    se_put_decimal(self->stream, ",", area.most.x - area.least.x);
    se_put_decimal(self->stream, ",", area.most.y - area.least.y);
    fputc(']', self->stream);
}

static void put_cell(const writer *self, const char *key, uint32_t cell) {
    if (cell != SE_NO_CELL) {
        fprintf(self->stream, ",\"%s\":%" PRIu32, key, cell);
    }
}

static void put_pieces(const writer *self, const char *key, const se_label *cells) {
    fprintf(self->stream, ",\"%s\":[", key);
    for (uint32_t cell = 0; cell < self->animation->cell_count; cell++) {
        fprintf(self->stream, "%s%u", comma(cell),
                cells[cell] >= SE_FIRST_LABEL ? cells[cell] : 0U);
    }
    fputc(']', self->stream);
}

/* Time needs more places than lengths do, since a piece may cross a long row in one move. */
static void put_keyframe(const writer *self, const se_keyframe *keyframe) {
    const long time = lround(keyframe->time * 10000);
    if (time % 10000 == 0) {
        fprintf(self->stream, "[%ld", time / 10000);
    } else {
        fprintf(self->stream, "[0.%04ld", time);
    }
    se_put_decimal(self->stream, ",", keyframe->at.x);
    se_put_decimal(self->stream, ",", keyframe->at.y);
    se_put_decimal(self->stream, ",", keyframe->scale);
    se_put_decimal(self->stream, ",", keyframe->turn);
    fputc(']', self->stream);
}

static void put_track(const writer *self, const se_track *track) {
    fprintf(self->stream, "{\"piece\":%u", (unsigned)track->piece);
    if (track->becomes != track->piece) {
        fprintf(self->stream, ",\"becomes\":%u", (unsigned)track->becomes);
    }
    put_cell(self, "from", track->from);
    put_cell(self, "to", track->to);
    fprintf(self->stream, "%s,\"keyframes\":[", track->is_held ? ",\"held\":true" : "");
    for (size_t i = 0; i < track->keyframes.count; i++) {
        fputs(comma(i), self->stream);
        put_keyframe(self, &self->animation->keyframes.items[track->keyframes.first + i]);
    }
    fputs("]}", self->stream);
}

static void put_tracks(const writer *self, se_slice tracks) {
    fputs(",\"tracks\":[", self->stream);
    for (size_t i = 0; i < tracks.count; i++) {
        fputs(comma(i), self->stream);
        put_track(self, &self->animation->tracks.items[tracks.first + i]);
    }
    fputc(']', self->stream);
}

static void put_moves(const writer *self) {
    fprintf(self->stream, ",\"skipped\":%zu,\"moves\":[", self->animation->skipped);
    for (size_t i = 0; i < self->animation->moves.count; i++) {
        const se_scene_move *move = &self->animation->moves.items[i];
        fputs(comma(i), self->stream);
        put_string(self, "{\"word\":", move->word);
        put_string(self, ",\"name\":", move->name);
        put_string(self, ",\"undo\":", move->undo_name);
        se_put_decimal(self->stream, ",\"seconds\":", move->seconds);
        put_tracks(self, move->tracks);
        fputc('}', self->stream);
    }
    fputc(']', self->stream);
}

static void put_choice(const writer *self, const se_choice *choice) {
    static const char *const arrows[] = {"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"};
    const uint32_t key = choice->binding.key;
    put_string(self, "{\"word\":", choice->move.word);
    put_string(self, ",\"name\":", choice->move.name);
    fputs(",\"handles\":[", self->stream);
    for (size_t i = 0; i < choice->handles.count; i++) {
        const se_handle handle = self->animation->handles.items[choice->handles.first + i];
        fprintf(self->stream, "%s[%" PRIu32 ",%" PRIu32 "]", comma(i), handle.from, handle.to);
    }
    fputc(']', self->stream);
    if (key != SE_NO_KEY) {
        const char character[] = {(char)key, '\0'};
        put_string(self, ",\"key\":", key >= SE_KEY_UP ? arrows[key - SE_KEY_UP] : character);
    }
    put_cell(self, "click", choice->binding.click);
    if (choice->joined != NULL) {
        put_string(self, ",\"joined\":", choice->joined);
    }
    if (choice->move.tracks.count > 0) {
        se_put_decimal(self->stream, ",\"seconds\":", choice->move.seconds);
        put_tracks(self, choice->move.tracks);
    }
    fputc('}', self->stream);
}

static void put_position(const writer *self) {
    const se_animation *animation = self->animation;
    put_pieces(self, "board", animation->board);
    fputs(",\"places\":[", self->stream);
    for (uint32_t cell = 0; cell < animation->cell_count; cell++) {
        if (animation->places[cell] != NULL) {
            put_string(self, comma(cell), animation->places[cell]);
        } else {
            fprintf(self->stream, "%snull", comma(cell));
        }
    }
    fputs("],\"choices\":[", self->stream);
    for (size_t i = 0; i < animation->choices.count; i++) {
        fputs(comma(i), self->stream);
        put_choice(self, &animation->choices.items[i]);
    }
    fputc(']', self->stream);
}

static void put_drawing(const writer *self) {
    const se_animation *animation = self->animation;
    put_area(self, "bounds", animation->bounds);
    put_area(self, "window", animation->window);
    se_put_decimal(self->stream, ",\"pitch\":", SE_PITCH);
    se_put_decimal(self->stream, ",\"piece_scale\":", animation->piece_scale);
    fprintf(self->stream, ",\"row\":%s", animation->is_row ? "true" : "false");
    put_figure(self, ",\"floor\":", animation->floor_figure);
    se_put_goal_element(begin_string(self, ",\"goal\":"), self->scene);
    end_string(self);
    fputs(",\"pieces\":[", self->stream);
    for (uint32_t label = 0; label < animation->label_count; label++) {
        const se_piece_look *look = &animation->looks[label];
        fprintf(self->stream, "%s%s", comma(label), look->label == NULL ? "null" : "");
        if (look->label != NULL) {
            put_string(self, "{\"label\":", look->label);
            put_figure(self, ",\"svg\":", look->figure);
            put_figure(self, ",\"mark\":", look->mark);
            fputc('}', self->stream);
        }
    }
    fputs("],\"cells\":[", self->stream);
    for (uint32_t cell = 0; cell < animation->cell_count; cell++) {
        se_put_decimal(self->stream, cell > 0 ? ",[" : "[", animation->sites[cell].at.x);
        se_put_decimal(self->stream, ",", animation->sites[cell].at.y);
        fputc(']', self->stream);
    }
    fputc(']', self->stream);
}

bool se_write_scene_json(FILE *stream, const se_scene *scene) {
    const writer self = {stream,
                         fopencookie(stream, "w", (cookie_io_functions_t){.write = write_escaped}),
                         scene, &scene->animation};
    if (self.quoted == NULL) {
        fputs("null", stream);
        return false;
    }
    put_string(&self, "{\"version\":1,\"title\":", scene->title);
    put_string(&self, ",\"subtitle\":", scene->subtitle);
    put_drawing(&self);
    put_pieces(&self, "start", scene->animation.start);
    put_moves(&self);
    if (scene->animation.board != NULL) {
        put_position(&self);
    }
    fputc('}', stream);
    return fclose(self.quoted) == 0;
}
