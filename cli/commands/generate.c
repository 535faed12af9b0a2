/* slidengine generate: writes random solvable puzzles. */
#include "cli/commands/commands.h"
#include "cli/output/output.h"
#include "cli/system/results.h"
#include "cli/system/terminal.h"
#include "formats/commands/commands.h"
#include "formats/commands/options/filename.h"

/* If a limit ends the work, the puzzles made so far are still written. */
static exit_code fill_file(generation *self, se_engine *engine, const se_game *model,
                           output *file) {
    se_error error;
    self->stream = file->stream;
    exit_code code = se_generate_puzzles(self, engine, model);
    if (code == EXIT_ERROR || self->written == 0) {
        output_abandon(file);
        return code;
    }
    output_count(file, NULL, true);
    file->is_partial = code != EXIT_YES;
    file->is_interrupted = file->is_partial && se_engine_is_interrupted(engine);
    code = output_close(file, code, &error);
    if (code == EXIT_ERROR) {
        fail(self->chosen, file->path, &error);
    } else if (error.message[0] != '\0') {
        put_error(stderr, file->path, "", &error);
    }
    return code;
}

static exit_code generate_to_file(generation *self, se_engine *engine, const se_game *model) {
    const options *chosen = self->chosen;
    se_error error;
    inputs source = {0};
    output file = {.path = chosen->output,
                   .chosen = chosen,
                   .source = has_flag(chosen, FLAG_LIKE) ? &source : NULL,
                   .is_costly = true};
    const bool is_open = (file.source == NULL ||
                          se_inputs_open_one(&source, chosen, chosen->files[FLAG_LIKE], &error)) &&
                         output_open(&file, &error);
    const exit_code code =
        is_open ? fill_file(self, engine, model, &file) : fail(chosen, file.path, &error);
    se_inputs_close(&source);
    return code;
}

static const se_format *choose_format(const options *chosen, bool to_file, se_error *error) {
    if (chosen->format == FORMAT_CSV ||
        (to_file && chosen->to == NULL && se_has_csv_extension(chosen->output))) {
        complain(error,
                 "puzzles cannot be written as csv; for one on each line, give --to slidy or "
                 "--format json");
        return NULL;
    }
    if (chosen->to == NULL) {
        const bool in_json =
            to_file ? se_has_json_extension(chosen->output) : chosen->format == FORMAT_JSON;
        return se_format_named(in_json ? "json" : "yaml", error);
    }
    return chosen->to;
}

static exit_code generate(se_engine *engine, const options *chosen) {
    const bool to_file = se_names_file(chosen->output);
    se_error error;
    generation self = {.chosen = chosen,
                       .stream = results,
                       .write = se_write_as,
                       .format = choose_format(chosen, to_file, &error)};
    if (self.format == NULL) {
        return fail(chosen, NULL, &error);
    }
    se_game *model = se_generation_model(engine, chosen);
    if (model == NULL) {
        return EXIT_ERROR;
    }
    const exit_code code = (to_file ? generate_to_file : se_generate_puzzles)(&self, engine, model);
    se_game_free(model);
    return code;
}

const command generate_command = {
    .name = "generate",
    .summary = "make solvable puzzles, at random or of a chosen length",
    .bit = GENERATE,
    .run = generate,
    .help = "usage: slidengine generate PLUGIN [--size WxH] [FLAGS]\n"
            "       slidengine generate --like FILE [FLAGS]\n"
            "\n"
            "Writes solvable puzzles, and says whether they were dealt uniformly. A seed gives\n"
            "the same puzzles on every machine.\n"
            "\n"
            "  --size WxH         the board (default: 4x4, or a row of 16)\n"
            "  --like FILE        take the pieces, rules and goal from the file's first puzzle\n"
            "  --board TEXT       the same, from a file that holds this text\n"
            "  --count N          how many (default: 1)\n"
            "  --seed N           default: a new one, which is reported\n"
            "  --length N, A..B   different puzzles whose shortest solutions are this long\n"
            "  --new-layouts      levels: vary the pieces that the goal does not ask for\n"
            "  --spare-pieces     with that, allow pieces that do not change the length\n"
            "  --graded           levels whose lengths rise evenly through --length A..B\n"
            "  --hardest          the longest levels that can be found\n"
            "  --goal NAME        a goal that the plugin knows\n"
            "  --rule NAME=VALUE  one of the plugin's rules\n"
            "  --time SECONDS     for each puzzle (default: 30), or for all the levels\n"
            "  --memory SIZE      such as 512M (default: half of the machine's)\n"
            "  -j, --jobs N       threads (default: all cores)\n"
            "  -o, --output FILE  write the puzzles here\n"
            "  --to FORMAT        any that convert writes, such as pack (default: yaml)\n"
            "  --format FORMAT    yaml or json, for standard output\n"
            "  --plugin FILE.so   load this plugin too\n"
            "\n"
            "examples:\n"
            "  slidengine generate fifteen --size 4x4 --length 40 --count 10 -o ten.yaml\n"
            "  slidengine generate coin-ends --size 9x1 | slidengine run -\n"
            "  slidengine generate --like examples/klotski.yaml --length 20..30\n"
            "  slidengine generate --like examples/rush-hour.yaml --new-layouts --length 12\n"};
