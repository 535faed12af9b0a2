/* se_call(): runs the command of a request, with every result as a JSON record. */
#include "core/engine/engine.h"
#include "formats/call/replies.h"
#include "formats/call/request.h"
#include "formats/commands/commands.h"
#include "formats/commands/plugins.h"
#include "formats/dispatch/joiner.h"
#include "formats/native/json/write.h"
#include "formats/native/schema/report.h"
#include "formats/pictures/scene.h"

#include <stdlib.h>
#include <string.h>

/* A file's contents, as they are being written. */
typedef struct file_text {
    FILE *stream; /* NULL without memory */
    char *text;
    size_t length;
} file_text;

static FILE *begin_text(file_text *self) {
    *self = (file_text){0};
    return self->stream = open_memstream(&self->text, &self->length);
}

/* Frees the text, after writing the report with it under the key `text`, unless `report` is NULL.
 */
static bool end_text(file_text *self, FILE *stream, const se_report *report, se_error *error) {
    se_arena arena = {0};
    se_builder builder = {.arena = &arena, .style = SE_JSON_STYLE};
    bool is_whole = self->stream != NULL && !ferror(self->stream);
    is_whole &= self->stream != NULL && fclose(self->stream) == 0;
    se_value *root = is_whole && report != NULL
                         ? (se_value *)se_report_tree(report, SE_JSON_STYLE, &arena)
                         : NULL;
    if (root != NULL) {
        se_put(&builder, root, "text", se_make(&builder, SE_STRING, self->text));
    }
    const bool is_written = root != NULL && !builder.failed;
    if (is_written) {
        se_write_json_line(stream, root);
    } else if (!is_whole || report != NULL) {
        se_fail_memory(error);
    }
    se_arena_clear(&arena);
    free(self->text);
    return is_written;
}

/* A puzzle_writer that writes the puzzle as JSON, with its text in the format. */
static bool write_with_text(const se_format *format, FILE *stream, const se_report *report,
                            unsigned *lost, se_error *error) {
    file_text file;
    se_record record = *report->record;
    se_report sourceless = *report;
    record.file = NULL;
    sourceless.record = &record;
    const bool is_held = begin_text(&file) && se_write_as(format, file.stream, report, lost, error);
    return end_text(&file, stream, is_held ? &sourceless : NULL, error);
}

static const se_format *format_for(const options *chosen) {
    return chosen->to != NULL ? chosen->to : se_format_named("json", &(se_error){0});
}

/* A format that is one document gets one record, with nothing but its text. */
static bool gets_one_text(const options *chosen) {
    return se_format_is_one_document(format_for(chosen));
}

static puzzle_writer *writer_for(const options *chosen) {
    return chosen->to != NULL && !gets_one_text(chosen) ? write_with_text : se_write_as;
}

static exit_code end_one_text(file_text *file, const options *chosen, uint64_t count,
                              exit_code code) {
    se_error error = {0};
    (void)end_text(file, chosen->front->results, count > 0 ? &(se_report){0} : NULL, &error);
    return error.message[0] == '\0' ? code : refuse_with(chosen, NULL, &error);
}

static bool write_record(void *context, const se_report *report, se_record *record, size_t number,
                         FILE *const streams[CHANNELS]) {
    (void)context, (void)record, (void)number;
    return se_write_json(streams[TO_OUTPUT], report);
}

static exit_code end_batch(void *context, const batch *records, exit_code code) {
    (void)context;
    return records->finished ? code : se_refuse(records->source->chosen, NULL, "out of memory");
}

typedef struct joined_texts {
    const se_format *format;
    FILE *stream;
    uint64_t count;
} joined_texts;

static bool pass_on(void *context, const se_record *record, outcome *result, const char *text,
                    size_t length) {
    joined_texts *self = context;
    (void)record, (void)result;
    if (length > 0) {
        se_join_text(self->format, self->stream, self->count++, text, length);
    }
    return !ferror(self->stream);
}

static exit_code convert_into(joined_texts *texts, se_engine *engine, const options *chosen) {
    conversion self = {engine,        chosen,
                       texts->format, writer_for(chosen),
                       se_write_json, .reports_only_errors = true};
    se_error error;
    inputs source;
    batch records = {.source = &source, .keep = pass_on, .keeper = texts};
    const bool is_open =
        se_inputs_open(&source, chosen, chosen->arguments, chosen->argument_count, &error);
    exit_code code =
        is_open ? se_convert_puzzles(&self, &records) : refuse_with(chosen, NULL, &error);
    code = is_open && !self.is_refused ? end_batch(NULL, &records, code) : code;
    se_end_joined(texts->format, texts->stream, texts->count);
    se_summary_clear(&records.counts);
    se_inputs_close(&source);
    return code;
}

static exit_code convert(se_engine *engine, const options *chosen) {
    file_text file;
    joined_texts texts = {format_for(chosen), .stream = gets_one_text(chosen)
                                                            ? begin_text(&file)
                                                            : chosen->front->results};
    const exit_code code = texts.stream != NULL ? convert_into(&texts, engine, chosen) : EXIT_ERROR;
    return gets_one_text(chosen) ? end_one_text(&file, chosen, texts.count, code) : code;
}

static exit_code generate(se_engine *engine, const options *chosen) {
    file_text file;
    generation self = {chosen, gets_one_text(chosen) ? begin_text(&file) : chosen->front->results,
                       format_for(chosen), .write = writer_for(chosen)};
    se_game *model = self.stream != NULL ? se_generation_model(engine, chosen) : NULL;
    const exit_code code = model != NULL ? se_generate_puzzles(&self, engine, model) : EXIT_ERROR;
    se_game_free(model);
    return gets_one_text(chosen) ? end_one_text(&file, chosen, self.written, code) : code;
}

/* The report, with one more key. A long game's scene is too large to build a tree of. */
static bool write_with_scene(FILE *stream, const picture *drawn) {
    se_arena arena = {0};
    const se_value *root = se_report_tree(drawn->report, SE_JSON_STYLE, &arena);
    const char *record = root != NULL ? se_json_text(root, &arena) : NULL;
    bool is_written = record != NULL;
    if (is_written) {
        fprintf(stream, "%.*s,\"scene\":", (int)strlen(record) - 1, record);
        is_written = se_write_scene_json(stream, drawn->scene);
        fputs("}\n", stream);
    }
    se_arena_clear(&arena);
    return is_written;
}

static bool write_picture(void *context, const picture *drawn, se_error *error) {
    const options *chosen = context;
    if (drawn->scene == NULL) {
        return se_write_json(chosen->front->results, drawn->report) || se_fail_memory(error);
    }
    if (chosen->picture >= AS_SCENE) {
        return write_with_scene(chosen->front->results, drawn) || se_fail_memory(error);
    }
    file_text file;
    if (begin_text(&file) != NULL) {
        (chosen->picture == AS_HTML ? se_write_html : se_write_svg)(file.stream, drawn->scene);
    }
    return end_text(&file, chosen->front->results,
                    drawn->report != NULL ? drawn->report : &(se_report){0}, error);
}

static exit_code render(se_engine *engine, options *chosen) {
    if (chosen->picture != AS_SVG && chosen->picture < AS_HTML) {
        return se_refuse(chosen, NULL, "only the program draws %s; give svg or html",
                         se_picture_names[chosen->picture]);
    }
    return se_render_puzzles(
        engine, chosen,
        &(picture_sink){chosen->picture, has_flag(chosen, FLAG_EACH), write_picture, chosen});
}

static exit_code list_plugins(se_engine *engine, const options *chosen) {
    se_plugin_file *files = NULL;
    size_t count = 0;
    se_error error;
    if (!se_engine_list_plugins(engine, &files, &count, &error)) {
        return refuse_with(chosen, NULL, &error);
    }
    exit_code code = count > 0 ? EXIT_YES : se_refuse(chosen, NULL, SE_NO_PLUGINS);
    for (size_t i = 0; code == EXIT_YES && i < count; i++) {
        const se_plugin *plugin = se_engine_plugin(engine, files[i].name, &error);
        code = plugin != NULL ? se_write_listed(chosen, &files[i], plugin->summary, NULL)
                              : se_write_listed(chosen, &files[i], NULL, se_broken_reason(&error));
    }
    free(files);
    return code;
}

static exit_code describe_plugin(se_engine *engine, const options *chosen) {
    se_error error;
    if (chosen->argument_count > 1) {
        return se_refuse(chosen, NULL, "name one plugin to describe, or none to list them all");
    }
    const se_plugin *plugin = se_engine_plugin(engine, chosen->arguments[0], &error);
    return plugin != NULL ? se_write_shown(engine, chosen, plugin)
                          : refuse_with(chosen, NULL, &error);
}

static exit_code run_command(command_bit command, se_engine *engine, options *chosen) {
    static const report_sink as_records = {.write = write_record, .close = end_batch};
    switch (command) {
    case RUN:
        return se_run_puzzles(engine, chosen, &as_records);
    case VALIDATE:
        return se_validate_puzzles(engine, chosen, &as_records);
    case EXPLORE:
        return se_explore_puzzles(engine, chosen, &as_records);
    case CONVERT:
        return convert(engine, chosen);
    case GENERATE:
        return generate(engine, chosen);
    case RENDER:
        return render(engine, chosen);
    default:
        return (chosen->argument_count > 0 ? describe_plugin : list_plugins)(engine, chosen);
    }
}

static exit_code run_in_scope(command_bit command, se_engine *engine, options *chosen,
                              replies *client) {
    se_error error;
    atomic_int spare_threads = (int)(chosen->jobs > 0 ? chosen->jobs : se_engine_jobs(engine)) - 1;
    se_scope scope = se_replies_scope(client);
    scope.memory = chosen->solve.memory;
    scope.spare_threads = &spare_threads;
    const se_scope *outer = se_enter_scope(&scope);
    const exit_code code = se_add_plugins(engine, chosen, &error)
                               ? run_command(command, engine, chosen)
                               : refuse_with(chosen, NULL, &error);
    (void)se_enter_scope(outer);
    return code;
}

static exit_code answer(se_engine *engine, const char *request, replies *client) {
    front_end front = se_replies_front_end(client);
    options chosen = {.front = &front, .format = FORMAT_JSON};
    se_arena arena = {0};
    se_error error;
    command_bit command = RUN;
    exit_code code = EXIT_ERROR;
    if (se_read_request(request, &arena, &command, &chosen, &error)) {
        const bool is_batch = command & (RUN | VALIDATE | CONVERT | EXPLORE);
        front.feed = is_batch && client->functions.next_puzzle != NULL ? se_replies_feed : NULL;
        front.memory = engine->resources.memory_limit;
        const bool has_input =
            chosen.argument_count + count_given_puzzles(&chosen) > 0 || front.feed != NULL;
        code = has_input || command & (GENERATE | PLUGINS)
                   ? run_in_scope(command, engine, &chosen, client)
                   : se_refuse(&chosen, NULL, "no puzzle is given; put one in \"puzzles\"");
    } else {
        refuse_with(&chosen, SE_REQUEST_NAME, &error);
    }
    se_arena_clear(&arena);
    if (client->lacks_memory) {
        return se_refuse(&chosen, NULL, "out of memory");
    }
    return se_worse_exit_code(code, client->is_cut_short ? EXIT_UNDECIDED : EXIT_YES);
}

int se_call(se_engine *engine, const char *request, se_client *client) {
    replies to_client;
    const exit_code code =
        se_replies_open(&to_client, client) ? answer(engine, request, &to_client) : EXIT_ERROR;
    se_replies_close(&to_client);
    return (int)code;
}
