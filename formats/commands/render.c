/* The command render: draws a puzzle, its solution, or a collection. */
#include "core/base/ascii.h"
#include "formats/commands/commands.h"
#include "formats/commands/input/collection.h"
#include "formats/commands/input/single_puzzle.h"
#include "formats/commands/options/filename.h"
#include "formats/pictures/album.h"

#include <slidengine/helpers.h>
#include <string.h>

static se_scene_kind kind_of(const options *chosen, const picture_sink *sink) {
    if (sink->format >= AS_GIF) {
        return SE_SCENE_FILM;
    }
    return has_flag(chosen, FLAG_STEPS) ? SE_SCENE_SHEET : SE_SCENE_ENDS;
}

static bool is_drawable(const se_result *result) {
    return result->status != SE_STATUS_ERROR && result->status != SE_STATUS_ILLEGAL;
}

static se_scene *new_scene(const options *chosen, const picture_sink *sink, const se_report *report,
                           se_error *error) {
    se_scene *scene = NULL;
    if (has_flag(chosen, FLAG_BARE)) {
        scene = se_bare_scene(report, error);
    } else if (sink->format == AS_POSITION) {
        scene = se_position_scene(report, error);
    } else if (sink->format == AS_HTML || sink->format == AS_SCENE) {
        scene = se_replay_scene(report, error);
    } else {
        scene = se_scene_new(report, kind_of(chosen, sink), error);
    }
    if (scene != NULL) {
        se_scene_show_at(scene, chosen->pixels_wide, chosen->pixels_high);
    }
    return scene;
}

static void check_size(const options *chosen, const single_puzzle *puzzle) {
    const se_board *start = &se_game_puzzle(puzzle->game)->start;
    if (has_flag(chosen, FLAG_SIZE) &&
        (start->width != chosen->width || start->height != chosen->height)) {
        se_error warning;
        complain(&warning, "--size is for a file that does not show its board's size, and has no "
                           "effect here; --pixels sets the size of the picture");
        put_message(chosen->front->errors, A_WARNING, puzzle->record->file, &warning);
    }
}

/* For work that solves nothing. */
static bool check_limits_are_used(const options *chosen) {
    const bool has_limits = (chosen->given & (TAKES(STRATEGY) | TAKES(TIME))) != 0;
    if (has_limits) {
        se_refuse(chosen, chosen->output, "--strategy and --time are for solving; add --solve");
    }
    return !has_limits;
}

static exit_code refuse_own_input(const options *chosen) {
    return se_refuse(chosen, chosen->output,
                     "the picture would replace this input; give -o another name");
}

static exit_code solve(se_engine *engine, const options *chosen, const single_puzzle *puzzle,
                       se_result *result) {
    const guards *guard = chosen->front->guards;
    const se_solve_options limits = se_limits_for(chosen, puzzle->record);
    guard->interrupt_on_signal(engine);
    se_solve(puzzle->game, &limits, result);
    guard->interrupt_on_signal(NULL);
    guard->erase_line(engine);
    if (result->status == SE_STATUS_SOLVED) {
        return EXIT_YES;
    }
    se_error report = result->reason;
    if (result->status != SE_STATUS_ERROR) {
        complain(&report, "%s, so only the start and the goal are drawn: %s",
                 se_status_name(result->status), result->reason.message);
    }
    se_put_record_error(chosen->front->errors, puzzle->record, &report);
    if (result->status == SE_STATUS_UNKNOWN) {
        return EXIT_UNDECIDED;
    }
    return result->status == SE_STATUS_ERROR ? EXIT_ERROR : EXIT_NO;
}

/* ---- One puzzle ---- */

static bool draw(const options *chosen, const picture_sink *sink, const se_report *report,
                 se_error *error) {
    se_scene *scene = is_drawable(report->result) ? new_scene(chosen, sink, report, error) : NULL;
    const bool is_taken = (scene != NULL || !is_drawable(report->result)) &&
                          sink->take(sink->context, &(picture){report, .scene = scene}, error);
    se_scene_free(scene);
    return is_taken;
}

/* If it has no game, that has been reported. */
static exit_code render_puzzle(se_engine *engine, const options *chosen, const picture_sink *sink,
                               const single_puzzle *puzzle) {
    se_error error;
    if (puzzle->game == NULL) {
        const se_result failed = {.status = SE_STATUS_ERROR, .reason = puzzle->error};
        if (puzzle->error.message[0] != '\0') {
            (void)draw(chosen, sink, &(se_report){.record = puzzle->record, .result = &failed},
                       &error);
        }
        return EXIT_ERROR;
    }
    if (!has_flag(chosen, FLAG_SOLVE) && !check_limits_are_used(chosen)) {
        return EXIT_ERROR;
    }
    if (puzzle->is_output) {
        return refuse_own_input(chosen);
    }
    check_size(chosen, puzzle);
    se_result result;
    const bool solves = has_flag(chosen, FLAG_SOLVE);
    exit_code code = solves ? solve(engine, chosen, puzzle, &result)
                            : se_replay_single_puzzle(puzzle, chosen, &result);
    size_t shown = 0;
    while (se_record_assumed(puzzle->record, shown) != NULL) {
        shown++;
    }
    (void)se_record_review(puzzle->record, puzzle->game, &result, 0);
    se_put_assumptions(chosen->front->errors, puzzle->record, shown);
    if (!solves && !puzzle->is_log && kind_of(chosen, sink) != SE_SCENE_ENDS &&
        sink->format < AS_SCENE && !has_flag(chosen, FLAG_BARE)) {
        se_put_note(chosen->front->errors, puzzle->record->file, SE_NOWHERE,
                    "it has no moves, so only the start and the goal are drawn; add --solve");
    }
    const se_report report = {.record = puzzle->record, .game = puzzle->game, .result = &result};
    if (!draw(chosen, sink, &report, &error)) {
        code = refuse_with(chosen, chosen->output, &error);
    }
    se_result_clear(&result);
    return code;
}

/* ---- A collection ---- */

typedef struct rendering {
    se_engine *engine;
    const options *chosen;
    const picture_sink *sink;
    const collection *puzzles;
    se_album *album; /* NULL for a picture each */
    bool solves;
    size_t drawn;
    bool has_failed; /* so the rest is not drawn */
} rendering;

enum { LONGEST_SLUG = 40, FILE_NAME_SIZE = 32 + LONGEST_SLUG };

/* Its number, padded so that the names sort in order, and its name's letters and digits of ASCII.
 */
static void name_picture(const collection *puzzles, size_t index, char name[FILE_NAME_SIZE]) {
    enum { FEWEST_DIGITS = 3 };
    const int digits = snprintf(name, FILE_NAME_SIZE, "%0*zu", FEWEST_DIGITS, puzzles->count);
    char *end = name + snprintf(name, FILE_NAME_SIZE, "%0*zu", digits, index + 1);
    const char *last = end + LONGEST_SLUG;
    bool starts_word = true;
    for (const char *at = puzzles->records[index]->name;
         at != NULL && *at != '\0' && end + 1 < last; at++) {
        const bool is_kept = se_is_letter(*at) || se_is_digit(*at);
        if (is_kept && starts_word) {
            *end++ = '-';
        }
        if (is_kept) {
            *end++ = (char)se_lower(*at);
        }
        starts_word = !is_kept;
    }
    *end = '\0';
}

/* A booklet needs a solution for each puzzle, and takes a log's own. */
static exit_code find_moves(const rendering *self, const single_puzzle *puzzle, se_result *result) {
    if (!self->solves) {
        return se_replay_single_puzzle(puzzle, self->chosen, result);
    }
    if (!has_flag(self->chosen, FLAG_SOLVE) && puzzle->is_log) {
        const exit_code code = se_replay_single_puzzle(puzzle, self->chosen, result);
        if (result->status != SE_STATUS_INCOMPLETE) {
            return code;
        }
        se_result_clear(result);
    }
    return solve(self->engine, self->chosen, puzzle, result);
}

static bool draw_member(rendering *self, size_t index, const se_report *report, se_error *error) {
    const picture_sink *sink = self->sink;
    char name[FILE_NAME_SIZE];
    name_picture(self->puzzles, index, name);
    picture drawn = {report, .name = self->album == NULL ? name : NULL,
                     .source = &self->puzzles->source};
    bool is_drawn = is_drawable(report->result);
    if (is_drawn) {
        is_drawn = self->album != NULL
                       ? se_album_add(self->album, index, report, error)
                       : (drawn.scene = new_scene(self->chosen, sink, report, error)) != NULL;
        self->has_failed = !is_drawn && self->album != NULL;
        if (!is_drawn) {
            se_put_record_error(self->chosen->front->errors, report->record, error);
        }
    }
    if ((drawn.scene != NULL || !is_drawable(report->result)) &&
        !sink->take(sink->context, &drawn, error)) {
        self->has_failed = true;
        is_drawn = false;
        refuse_with(self->chosen, self->chosen->output, error);
    }
    se_scene_free((se_scene *)drawn.scene);
    self->drawn += is_drawn;
    return !self->has_failed && (is_drawn || !is_drawable(report->result));
}

static exit_code render_member(rendering *self, size_t index) {
    single_puzzle puzzle = {.record = self->puzzles->records[index]};
    se_result result = {.status = SE_STATUS_ERROR};
    exit_code code = EXIT_ERROR;
    if (se_open_single_game(&puzzle, self->engine, self->chosen)) {
        code = find_moves(self, &puzzle, &result);
        if (index == 0) {
            check_size(self->chosen, &puzzle);
        }
    } else {
        result.reason = puzzle.error;
    }
    const se_report report = {.record = puzzle.record, .game = puzzle.game, .result = &result};
    code = draw_member(self, index, &report, &puzzle.error) ? code : EXIT_ERROR;
    se_result_clear(&result);
    se_game_free(puzzle.game);
    return code;
}

static exit_code render_members(rendering *self) {
    exit_code code = EXIT_YES;
    for (size_t i = 0; i < self->puzzles->count && !self->has_failed; i++) {
        if (se_is_stopped(self->engine)) {
            se_put_remark(self->chosen->front->errors, "interrupted after %zu of %zu puzzles", i,
                          self->puzzles->count);
            self->has_failed = true;
            return se_worse_exit_code(code, EXIT_UNDECIDED);
        }
        code = se_worse_exit_code(code, render_member(self, i));
    }
    return code;
}

/* The name of its file or folder, less any extension. */
static void name_collection(const options *chosen, se_message *title) {
    const char *path = chosen->argument_count == 1 ? chosen->arguments[0] : "-";
    const char *name = se_is_dash(path) ? "" : se_base_name(path);
    const char *dot = strrchr(name, '.');
    const int length = (int)(dot != NULL ? (size_t)(dot - name) : strlen(name));
    se_say(title, "%.*s%s", length, name, length == 0 ? "Collection" : "");
}

static exit_code render_album(rendering *self, se_album_kind kind) {
    const options *chosen = self->chosen;
    se_album album;
    se_error error;
    se_message title = {0};
    name_collection(chosen, &title);
    self->album = &album;
    bool is_good = se_album_begin(&album, kind, title.text, self->puzzles->count, &error);
    const exit_code code = is_good ? render_members(self) : EXIT_ERROR;
    if (is_good && !self->has_failed && self->drawn > 0 &&
        (is_good = se_album_end(&album, &error))) {
        se_scene_show_at(album.scene, chosen->pixels_wide, chosen->pixels_high);
        is_good = self->sink->take(self->sink->context, &(picture){.scene = album.scene}, &error);
    }
    se_scene_free(album.scene);
    self->album = NULL;
    return is_good ? code : refuse_with(chosen, chosen->output, &error);
}

static exit_code render_collection(se_engine *engine, const options *chosen,
                                   const picture_sink *sink, const collection *puzzles) {
    const bool is_bare = has_flag(chosen, FLAG_BARE);
    const bool is_booklet = !sink->takes_each && sink->format == AS_PDF && !is_bare;
    rendering self = {engine, chosen, sink, puzzles,
                      .solves = is_booklet || has_flag(chosen, FLAG_SOLVE)};
    if (puzzles->is_cut) {
        return se_refuse(chosen, puzzles->records[0]->file,
                         "there are more puzzles than the %zu that can be drawn at once; thin them "
                         "with convert --count, or give --pick N",
                         puzzles->count);
    }
    if (!self.solves && !check_limits_are_used(chosen)) {
        return EXIT_ERROR;
    }
    if (sink->takes_each) {
        return render_members(&self);
    }
    if (puzzles->is_output) {
        return refuse_own_input(chosen);
    }
    return render_album(&self, is_booklet ? SE_BOOKLET
                               : is_bare  ? SE_BARE_SHEET
                                          : SE_CONTACT_SHEET);
}

/* ---- The command ---- */

static bool check_flags(const options *chosen, const picture_sink *sink, se_error *error) {
    if (has_flag(chosen, FLAG_BARE) && chosen->given & (TAKES(STEPS) | TAKES(SOLVE))) {
        return complain(error, "--bare draws the start alone; leave out --steps and --solve");
    }
    if (has_flag(chosen, FLAG_BARE) && sink->format >= AS_SCENE) {
        return complain(error, "--bare is for pictures, not for a player's data; leave it out");
    }
    if (has_flag(chosen, FLAG_PIXELS) && sink->format != AS_SVG && sink->format != AS_PNG) {
        return complain(error, "--pixels is for .svg and .png; leave it out, or draw one of those");
    }
    return !sink->takes_each || !has_flag(chosen, FLAG_PICK) ||
           complain(error,
                    "--pick makes one picture, not one for each puzzle; give -o a file's name");
}

static exit_code render_picked(se_engine *engine, const options *chosen, const picture_sink *sink) {
    single_puzzle puzzle;
    (void)se_open_single_puzzle(&puzzle, engine, chosen, NULL);
    const exit_code code = render_puzzle(engine, chosen, sink, &puzzle);
    se_close_single_puzzle(&puzzle);
    return code;
}

exit_code se_render_puzzles(se_engine *engine, const options *chosen, const picture_sink *sink) {
    se_error error;
    if (!check_flags(chosen, sink, &error)) {
        return refuse_with(chosen, chosen->output, &error);
    }
    if (!sink->takes_each &&
        (has_flag(chosen, FLAG_PICK) || kind_of(chosen, sink) != SE_SCENE_ENDS)) {
        return render_picked(engine, chosen, sink);
    }
    collection puzzles;
    exit_code code = EXIT_ERROR;
    const bool is_open = se_open_collection(&puzzles, chosen, sink->takes_each);
    if (is_open && (sink->takes_each || puzzles.count > 1 || puzzles.is_cut)) {
        code = render_collection(engine, chosen, sink, &puzzles);
    } else if (is_open) {
        single_puzzle only = {.record = puzzles.records[0], .is_output = puzzles.is_output};
        (void)se_open_single_game(&only, engine, chosen);
        code = render_puzzle(engine, chosen, sink, &only);
        se_game_free(only.game);
    }
    se_close_collection(&puzzles);
    return code;
}
