/* A libFuzzer target for every reader. An input's first byte picks the format, or detection, and
 * the options; the rest is the file. Whatever can be read is also replayed and written in each
 * format, and must then read back as the same puzzle. */
#include "formats/dispatch/table.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

enum { WITH_OPTIONS = 0x40 };

static se_engine *engine;

static void require(bool holds, const char *what, const char *text) {
    if (!holds) {
        fprintf(stderr, "%s\n%s\n", what, text);
        abort();
    }
}

static bool is_same_board(const se_puzzle *a, const se_board *one, const se_puzzle *b,
                          const se_board *other) {
    bool is_same = one->width == other->width && one->height == other->height;
    for (uint32_t cell = 0; is_same && cell < se_cell_count(one); cell++) {
        /* A pack lists the gates, and does not say which board drew them. */
        const char *before = a->labels[one->cells[cell]];
        const char *after = b->labels[other->cells[cell]];
        is_same =
            strcmp(before, after) == 0 || (strcmp(before, ".") == 0 && strcmp(after, "-") == 0);
    }
    return is_same;
}

/* tws numbers the cells and labels afresh, so there a second writing must repeat the first. */
static bool writes_again(const se_format *format, const se_report *report, const char *text) {
    char *again = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&again, &length);
    (void)se_write_as(format, stream, report, &(unsigned){0}, &(se_error){0});
    (void)fclose(stream);
    const bool is_same = strcmp(again, text) == 0;
    free(again);
    return is_same;
}

static void read_back(const se_format *format, char *text, size_t length, const se_report *written,
                      unsigned lost) {
    FILE *stream = fmemopen(text, length, "r");
    se_reader *reader = se_reader_new(stream, "written", NULL);
    se_record *record = NULL;
    se_error error = {0};
    require(se_reader_next(reader, &record) && record != NULL, "nothing reads back", text);
    se_game *game = se_record_game(engine, record, NULL, &error);
    require(game != NULL, error.message, text);
    const se_puzzle *before = se_game_puzzle(written->game);
    const se_puzzle *after = se_game_puzzle(game);
    require(strcmp(se_format_name(format), "tws") == 0
                ? writes_again(format, &(se_report){.record = record, .game = game}, text)
                : is_same_board(before, &before->start, after, &after->start),
            "another start", text);
    if (written->result != NULL && written->result->length > 0 && !(lost & SE_PART_MOVES)) {
        se_result result;
        require(record->moves.text != NULL, "no moves", text);
        se_record_replay(record, game, &result);
        require(result.status == written->result->status &&
                    strcmp(result.words, written->result->words) == 0,
                "other moves", text);
        se_result_clear(&result);
    }
    se_game_free(game);
    se_record_free(record);
    se_reader_free(reader);
    (void)fclose(stream);
}

static void write_each(const se_report *report) {
    for (size_t i = 0; se_formats[i] != NULL; i++) {
        char *text = NULL;
        size_t length = 0;
        unsigned lost = 0;
        se_error error;
        FILE *stream = open_memstream(&text, &length);
        const bool is_written = se_write_as(se_formats[i], stream, report, &lost, &error);
        (void)fclose(stream);
        require(is_written == (length > 0), "a writer failed halfway", text);
        if (is_written) {
            read_back(se_formats[i], text, length, report, lost);
        }
        free(text);
    }
}

static void use(se_record *record) {
    se_error error;
    se_game *game = se_record_game(engine, record, NULL, &error);
    se_result result = {0};
    if (game != NULL && record->moves.text != NULL) {
        se_record_replay(record, game, &result);
    }
    if (game != NULL) {
        /* Writing a scramble takes a search. */
        record->solve = (se_solve_options){.strategy.text = "fast", .seconds = 0.01};
        write_each(
            &(se_report){.record = record, .game = game, .result = result.words ? &result : NULL});
        se_game_free(se_record_restate(engine, record, game, "snail", &error));
    }
    se_result_clear(&result);
    se_game_free(game);
}

/* A first line such as "# hero=2,wall=1" is also the legend, good or bad. */
static void use_legend(se_reader *reader, const uint8_t *bytes, size_t length) {
    const uint8_t *end = memchr(bytes, '\n', length);
    if (end != NULL && bytes[0] == '#') {
        char *legend = strndup((const char *)bytes + 1, (size_t)(end - bytes) - 1);
        (void)se_reader_set_legend(reader, legend, &(se_error){0});
        free(legend);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    engine = engine != NULL ? engine : se_engine_new(&(se_engine_options){.jobs = 1});
    if (length < 2) {
        return 0;
    }
    const se_read_options unusual = {.blank = "9", .moves_blank = true, .width = 3, .height = 3};
    se_read_options options = bytes[0] & WITH_OPTIONS ? unusual : (se_read_options){0};
    for (size_t i = 0; se_formats[i] != NULL; i++) {
        options.format = i + 1 == bytes[0] % 16 ? se_formats[i] : options.format;
    }

    FILE *stream = fmemopen((void *)(bytes + 1), length - 1, "r");
    se_reader *reader = se_reader_new(stream, "fuzz", &options);
    use_legend(reader, bytes + 1, length - 1);
    for (se_record *record = NULL; se_reader_next(reader, &record) && record != NULL;) {
        require(record->number <= length, "the reader makes no progress", "");
        use(record);
        se_record_free(record);
    }
    se_reader_free(reader);
    (void)fclose(stream);
    return 0;
}
