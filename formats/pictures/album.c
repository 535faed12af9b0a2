#include "formats/pictures/album.h"

#include "core/base/error.h"
#include "formats/pictures/panel.h"
#include "formats/pictures/timeline.h"

/* In pixels. */
enum {
    SQUARE = 160,
    SQUARE_PADDING = 6,
    PAGE_WIDTH = 794, /* A4 */
    PAGE_HEIGHT = 1123,
    PAGE_MARGIN = 60,
    PAGE_TOP = 104, /* of what is below its heading */
    LINE_HEIGHT = 20
};

enum { MOST_COLUMNS = 40, PAGE_COLUMNS = 2, PAGE_ROWS = 3, PER_PAGE = PAGE_COLUMNS * PAGE_ROWS };

enum { MOST_CELLS = 1000000, MOST_PRINTED_MOVES = 5000 };

static const double LARGEST_SCALE = 0.56;
static const double GOAL_SHARE = 0.55;

/* A font is narrower than se_estimate_width() allows for, unless it has only capitals. */
static const double USUAL_WIDTH = 0.62 * TEXT_SIZE;

typedef struct se_answer {
    const char *heading; /* NULL if the puzzle is missing */
    const char *words;   /* with a space after each */
} se_answer;

bool se_album_begin(se_album *self, se_album_kind kind, const char *title, size_t count,
                    se_error *error) {
    se_scene *scene = calloc(1, sizeof *scene);
    *self = (se_album){scene, kind, count,
                       .columns = (size_t)fmin(MOST_COLUMNS, ceil(sqrt((double)count)))};
    if (scene == NULL) {
        return se_fail_memory(error);
    }
    se_message line = {0};
    se_say(&line, "%zu puzzle%s", count, count == 1 ? "" : "s");
    scene->is_bare = kind == SE_BARE_SHEET;
    scene->omits_ids = kind != SE_BOOKLET;
    if (kind == SE_BOOKLET) {
        scene->title = se_shortened(scene, title, LONGEST_TITLE / 3);
        scene->page_height = PAGE_HEIGHT;
        self->answers = se_scene_alloc(scene, count, sizeof *self->answers);
    } else {
        se_add_heading(scene, title, line.text);
    }
    return !scene->failed || se_fail_memory(error);
}

static void place_text(se_scene *scene, const char *text, se_point at, double size, bool is_bold) {
    const size_t figure = se_begin_figure(scene);
    se_add_text(scene, text, (se_point){0, 0}, size, is_bold);
    SE_APPEND(scene, scene->placements, (se_placement){figure, at, 1});
}

/* In hundredths, as SVG has it. */
static double rounded_scale(double scale) {
    return fmax(1, floor(100 * fmin(scale, LARGEST_SCALE))) / 100;
}

static double scale_to_fit(se_point size, se_point room) {
    return fmin(room.x / size.x, room.y / size.y);
}

/* "12. Name", cut to a width. */
static const char *name_puzzle(se_scene *scene, size_t index, const se_report *report,
                               double width) {
    const char *name = report->record->name;
    se_message line = {0};
    se_say(&line, name != NULL && name[0] != '\0' ? "%zu. %.400s" : "%zu", index + 1, name);
    size_t characters = (size_t)(width / USUAL_WIDTH);
    const char *text = se_shortened(scene, line.text, characters);
    while (characters > 4 && 0.9 * TEXT_SIZE * se_estimate_width(text) > width) {
        characters -= 2;
        text = se_shortened(scene, line.text, characters);
    }
    return text;
}

static const char *say_length(se_scene *scene, const se_report *report) {
    const se_expectation *expect = &report->record->expect;
    const se_result *result = report->result;
    const bool has_length = expect->given && expect->length != SE_NEVER;
    se_message line = {0};
    if (result->status == SE_STATUS_UNSOLVABLE) {
        se_say(&line, "unsolvable");
    } else if (has_length || result->status == SE_STATUS_SOLVED) {
        const size_t length = has_length ? expect->length : result->length;
        se_say(&line, "%zu move%s%s", length, length == 1 ? "" : "s",
               has_length || result->optimal ? "" : " or fewer");
    }
    return se_scene_text(scene, line.text);
}

/* ---- Sheets ---- */

static se_point sheet_pitch(const se_album *self) {
    return self->kind == SE_BARE_SHEET
               ? (se_point){SQUARE, SQUARE}
               : (se_point){SQUARE + GAP / 2.0, SQUARE + 2 * LINE_HEIGHT + GAP / 2.0};
}

static se_point sheet_origin(const se_album *self) {
    return self->kind == SE_BARE_SHEET ? (se_point){0, 0}
                                       : (se_point){MARGIN - SQUARE_PADDING, HEADING_HEIGHT};
}

static void add_to_sheet(const se_album *self, size_t index, const se_report *report,
                         se_timeline *start) {
    const se_point pitch = sheet_pitch(self);
    const size_t row = index / self->columns;
    const se_point square =
        se_point_plus(sheet_origin(self),
                      (se_point){(double)(index % self->columns) * pitch.x, (double)row * pitch.y});
    const double room = SQUARE - 2 * SQUARE_PADDING;
    const double scale =
        rounded_scale(scale_to_fit(se_panel_size(&start->layout, 1), (se_point){room, room}));
    const se_point size = se_panel_size(&start->layout, scale);
    const se_point corner = {square.x + (SQUARE - size.x) / 2, square.y + (SQUARE - size.y) / 2};
    se_place_pieces(&start->layout, start->cells, NULL,
                    se_place_floor(&start->layout, corner, scale));
    if (self->kind == SE_CONTACT_SHEET) {
        se_scene *scene = self->scene;
        const se_point below = {square.x + SQUARE_PADDING + 2, square.y + SQUARE + TEXT_SIZE};
        place_text(scene, name_puzzle(scene, index, report, room), below, TEXT_SIZE, true);
        place_text(scene, say_length(scene, report), (se_point){below.x, below.y + LINE_HEIGHT - 2},
                   TEXT_SIZE, false);
    }
}

static void end_sheet(const se_album *self) {
    const se_point pitch = sheet_pitch(self);
    const se_point origin = sheet_origin(self);
    const size_t rows = (self->count + self->columns - 1) / self->columns;
    const double width = 2 * origin.x + (double)(self->columns - 1) * pitch.x + SQUARE;
    self->scene->width = (int)fmax(self->scene->width, width);
    self->scene->height = (int)(origin.y + (double)rows * pitch.y);
}

/* ---- Booklets ---- */

/* Gives the height at which its contents begin. */
static double begin_page(se_album *self, const char *part) {
    se_scene *scene = self->scene;
    const double top = (double)self->pages++ * PAGE_HEIGHT;
    se_message line = {0};
    se_say(&line, "%s \u00B7 %s", scene->title, part);
    place_text(scene, se_scene_text(scene, line.text), (se_point){PAGE_MARGIN, top + 76},
               TITLE_SIZE, true);
    line = (se_message){0};
    se_say(&line, "%zu", self->pages);
    place_text(scene, se_scene_text(scene, line.text),
               (se_point){PAGE_WIDTH / 2.0, top + PAGE_HEIGHT - 44}, TEXT_SIZE - 3, false);
    return top + PAGE_TOP;
}

/* The goal is drawn small, beside the start or below it, unless the exit shows it. */
static void add_boards(se_timeline *start, se_point corner, se_point room) {
    const se_exit exit = start->layout.exit;
    const se_point size = se_panel_size(&start->layout, 1);
    double scale = rounded_scale(scale_to_fit(size, room));
    se_board_layout layout;
    const se_label *goal = exit.is_whole_goal && exit.side != SE_NO_SIDE
                               ? NULL
                               : se_lay_out_goal(&layout, start->scene, start->game);
    if (goal != NULL) {
        const se_point small = se_panel_size(&layout, GOAL_SHARE);
        const double beside = scale_to_fit((se_point){size.x + small.x, fmax(size.y, small.y)},
                                           (se_point){room.x - GAP / 2.0, room.y});
        const double below = scale_to_fit((se_point){fmax(size.x, small.x), size.y + small.y},
                                          (se_point){room.x, room.y - GAP});
        scale = rounded_scale(fmax(beside, below));
        const se_point offset = beside >= below ? (se_point){size.x * scale + GAP / 2.0, 0}
                                                : (se_point){0, size.y * scale + 4};
        se_place_pieces(&layout, goal, NULL,
                        se_add_panel(&layout, "goal", se_point_plus(corner, offset),
                                     rounded_scale(GOAL_SHARE * scale)));
    }
    se_place_pieces(&start->layout, start->cells, NULL,
                    se_place_floor(&start->layout, corner, scale));
}

static se_answer make_answer(se_scene *scene, const char *name, const se_result *result) {
    se_message line = {0};
    const bool is_solved = result->status == SE_STATUS_SOLVED;
    se_say(&line, "%s \u00B7 ", name);
    if (!is_solved) {
        se_say(&line, "%s",
               result->status == SE_STATUS_UNSOLVABLE ? "unsolvable" : "no solution was found");
    } else {
        se_say(&line, "%zu move%s%s", result->length, result->length == 1 ? "" : "s",
               result->length > MOST_PRINTED_MOVES ? ", too many to print" : "");
    }
    const bool is_printed = is_solved && result->length > 0 && result->length <= MOST_PRINTED_MOVES;
    return (se_answer){se_scene_text(scene, line.text),
                       se_scene_text(scene, is_printed ? result->words : "")};
}

static void add_to_booklet(se_album *self, size_t index, const se_report *report,
                           se_timeline *start) {
    se_scene *scene = self->scene;
    const se_point pitch = {(PAGE_WIDTH - 2.0 * PAGE_MARGIN + GAP) / PAGE_COLUMNS,
                            (PAGE_HEIGHT - 1.0 * PAGE_TOP - PAGE_MARGIN) / PAGE_ROWS};
    while (self->pages <= index / PER_PAGE) {
        (void)begin_page(self, "puzzles");
    }
    const size_t row = index % PER_PAGE / PAGE_COLUMNS;
    const se_point corner = {PAGE_MARGIN + (double)(index % PAGE_COLUMNS) * pitch.x,
                             (double)(self->pages - 1) * PAGE_HEIGHT + PAGE_TOP +
                                 (double)row * pitch.y};
    const se_point room = {pitch.x - GAP, pitch.y - 2 * LINE_HEIGHT - GAP};
    const char *name = name_puzzle(scene, index, report, room.x);
    place_text(scene, name, (se_point){corner.x + 2, corner.y + TEXT_SIZE}, TEXT_SIZE, true);
    place_text(scene, say_length(scene, report),
               (se_point){corner.x + 2, corner.y + TEXT_SIZE + LINE_HEIGHT - 2}, TEXT_SIZE, false);
    add_boards(start, (se_point){corner.x, corner.y + 2 * LINE_HEIGHT}, room);
    self->answers[index] = make_answer(scene, name, report->result);
}

/* Moves `*y` to the next baseline, on a new page unless that many lines fit on this one. */
static void next_line(se_album *self, double *y, unsigned lines) {
    if (*y + lines * LINE_HEIGHT > (double)self->pages * PAGE_HEIGHT - PAGE_MARGIN - LINE_HEIGHT) {
        *y = begin_page(self, "solutions");
    }
    *y += LINE_HEIGHT;
}

/* The moves stand in columns as wide as the widest, ten to a line if they fit, or more tens if
 * they are many. */
static void add_answer(se_album *self, se_answer answer, double *y) {
    enum { USUAL_COLUMNS = 10, ROOM = PAGE_WIDTH - 2 * PAGE_MARGIN };
    se_scene *scene = self->scene;
    char *words = (char *)answer.words;
    size_t count = 0;
    double widest = 0;
    for (char *word = words, *space = NULL; (space = strchr(word, ' ')) != NULL; word = space + 1) {
        *space = '\0';
        widest = fmax(widest, se_estimate_width(word) + 0.6);
        count++;
    }
    const double size = fmax(1, fmin(TEXT_SIZE - 2, floor(ROOM / fmax(widest, 1))));
    size_t columns = (size_t)fmax(1, ROOM / (fmax(widest, 1) * size));
    columns -= columns > USUAL_COLUMNS ? columns % USUAL_COLUMNS : 0;
    columns = count <= (size_t)USUAL_COLUMNS * USUAL_COLUMNS && columns > USUAL_COLUMNS
                  ? USUAL_COLUMNS
                  : columns;
    next_line(self, y, 3);
    place_text(scene, answer.heading, (se_point){PAGE_MARGIN, *y}, TEXT_SIZE, true);
    for (size_t i = 0; i < count; i++, words += strlen(words) + 1) {
        if (i % columns == 0) {
            next_line(self, y, 1);
            SE_APPEND(scene, scene->placements,
                      (se_placement){se_begin_figure(scene), {PAGE_MARGIN, *y}, 1});
        }
        se_add_shape(scene, (se_shape){.kind = SE_SHAPE_TEXT,
                                       .at.x = (double)(i % columns) * ROOM / (double)columns,
                                       .size = size,
                                       .fill = SE_FOREGROUND,
                                       .text = words});
    }
    *y += LINE_HEIGHT / 2.0;
}

static void end_booklet(se_album *self) {
    double y = begin_page(self, "solutions");
    for (size_t i = 0; i < self->count && !self->scene->failed; i++) {
        if (self->answers[i].heading != NULL) {
            add_answer(self, self->answers[i], &y);
        }
    }
    self->scene->width = PAGE_WIDTH;
    self->scene->height = (int)self->pages * PAGE_HEIGHT;
}

/* ---- Any album ---- */

bool se_album_add(se_album *self, size_t index, const se_report *report, se_error *error) {
    if (!se_check_board_size(report->game, error)) {
        return false;
    }
    self->cells += se_cell_count(&se_game_puzzle(report->game)->start);
    if (self->cells > MOST_CELLS) {
        return se_fail(
            error, SE_NOWHERE,
            "one picture holds boards of %d cells in all; give -o FOLDER/ for a picture each",
            MOST_CELLS);
    }
    se_timeline start;
    const bool is_open =
        se_timeline_open(&start, self->scene, &(se_report){.game = report->game}, false, error);
    if (is_open) {
        se_timeline_seek(&start, 0);
        if (self->kind == SE_BOOKLET) {
            add_to_booklet(self, index, report, &start);
        } else {
            add_to_sheet(self, index, report, &start);
        }
    }
    se_timeline_close(&start);
    return is_open && (!self->scene->failed || se_fail_memory(error));
}

bool se_album_end(se_album *self, se_error *error) {
    if (self->kind == SE_BOOKLET) {
        end_booklet(self);
    } else {
        end_sheet(self);
    }
    return !self->scene->failed || se_fail_memory(error);
}
