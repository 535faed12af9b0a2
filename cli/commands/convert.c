/* slidengine convert: rewrites puzzles and logs in another format. */
#include "cli/commands/commands.h"
#include "cli/output/destination.h"
#include "cli/report/csv.h"
#include "cli/report/writers.h"
#include "cli/system/results.h"
#include "formats/commands/commands.h"
#include "formats/commands/options/filename.h"

static bool keep(void *context, const se_record *record, outcome *result, const char *text,
                 size_t length) {
    destination *files = context;
    const bool is_converted = result->status != SE_STATUS_ERROR;
    if (!destination_add(files, record, text, is_converted ? length : 0, result->lost)) {
        *result = (outcome){.code = EXIT_ERROR, .status = SE_STATUS_ERROR};
    }
    return !ferror(results);
}

static const se_format *choose_format(const options *chosen, se_error *error) {
    const char *path = chosen->output != NULL ? chosen->output : "";
    if (chosen->to == NULL && (se_has_yaml_extension(path) || se_has_json_extension(path))) {
        return se_format_named(se_has_yaml_extension(path) ? "yaml" : "json", error);
    }
    complain(error, "no format is given; name one, as in --to yaml");
    return chosen->to;
}

static exit_code convert_all(conversion *self, destination *files, inputs *source) {
    batch records = {.source = source, .keep = keep, .keeper = files};
    const bool to_file = se_names_file(self->chosen->output) && files->file.stream != results;
    self->report = to_file ? writer_for(self->chosen->format) : NULL;
    if (self->report == write_csv) {
        write_csv_header(results, 0);
    }
    const exit_code code = se_convert_puzzles(self, &records);
    if (!records.finished && !self->is_refused) {
        fail_to_print();
    }
    const bool is_written = destination_close(files, records.finished && !self->is_refused);
    if (records.finished) {
        se_summary_show(&records.counts, source, "converted", stderr);
    }
    se_summary_clear(&records.counts);
    return is_written ? code : EXIT_ERROR;
}

static exit_code convert_to_files(conversion *self, destination *files, inputs *source) {
    se_error error;
    if (destination_open(files, self->chosen, self->format, source, &error)) {
        return convert_all(self, files, source);
    }
    /* destination_open() has already reported a file that it could not open. */
    return destination_close(files, false) ? fail(self->chosen, NULL, &error) : EXIT_ERROR;
}

static exit_code convert(se_engine *engine, const options *chosen) {
    conversion self = {.engine = engine, .chosen = chosen, .write = se_write_as};
    destination files = {0};
    se_error error;
    inputs source;
    if (se_inputs_open(&source, chosen, chosen->arguments, chosen->argument_count, &error)) {
        self.format = choose_format(chosen, &error);
    }
    const exit_code code =
        self.format != NULL ? convert_to_files(&self, &files, &source) : fail(chosen, NULL, &error);
    se_inputs_close(&source);
    return code;
}

const command convert_command = {
    .name = "convert",
    .summary = "rewrite puzzles and logs in another format",
    .bit = CONVERT,
    .run = convert,
    .help =
        "usage: slidengine convert [FLAGS] PATH... --to FORMAT [-o PATH]\n"
        "\n"
        "Rewrites each puzzle or log. A folder stands for its files, and - for standard input.\n"
        "If the format has no room for a name, meta, expect or moves, that is noted; if it\n"
        "cannot hold the puzzle itself, that is an error.\n"
        "\n"
        "  --to FORMAT       " SE_FORMAT_NAMES "\n"
        "  -o FILE           join everything into one file (default: standard output)\n"
        "  -o FOLDER/        write a file for each input, in folders of the same shape\n"
        "  --split           write a file for each puzzle\n"
        "  --join            take -o for a file, whatever its name\n"
        "  --force           allow replacing an input, or an output of this run\n"
        "  --length N, A..B  take only puzzles whose shortest solutions are known to be this long\n"
        "  --walls N, A..B   take only puzzles with so many cells of wall\n"
        "  --count N         take so many of them, at random; --seed N makes another draw\n"
        "  --graded          with --length A..B: the lengths rise evenly from A to B, in order\n"
        "  --sort            put the shortest first, and those of no known length last\n"
        "  --strategy NAME, --time SECONDS\n"
        "                    for --to pack and scramble, which solve each puzzle (default: auto, "
        "10)\n"
        "  --goal NAME       declare the input's goal\n"
        "  --restate NAME    relabel and turn each board for this goal, keeping its "
        "optimum\n" READING_HELP "  -j, --jobs N      threads (default: all cores)\n"
        "  --format FORMAT   with -o: report on each puzzle in yaml, json or csv\n"
        "\n"
        "examples:\n"
        "  slidengine convert korf100.txt -o korf100.yaml\n"
        "  slidengine convert homework --to yaml -o converted/\n"
        "  slidengine convert korf100.txt --restate blank-last --to tatham\n"
        "  slidengine convert rush.txt --length 5..50 --graded --count 100 --to pack -o pack.json\n"
        "  slidengine convert log.yaml --to tatham -o game.sav\n"};
