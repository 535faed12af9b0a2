/* What a plugin states for pictures and play, what is worked out where it states nothing, and the
 * audit of the first. Each test changes a copy of a plugin's table. */
#include "core/game/game.h"
#include "formats/pictures/album.h"
#include "tests/support/harness.h"

#include <slidengine/audit.h>

#define YARD "{puzzle: crates, start: '@$x./..../.*..'}"

enum { PORTER = SE_FIRST_LABEL, CRATE, TARGET, PORTER_ON_TARGET, CRATE_ON_TARGET, LABELS };

static se_plugin table;
static const se_plugin *original;

static se_game *open_game(const char *puzzle) {
    se_game *game = new_game(shared_engine(), "%s", puzzle);
    original = game->plugin;
    table = *original;
    game->plugin = &table;
    return game;
}

static se_game *open_silent_game(const char *puzzle) {
    se_game *game = open_game(puzzle);
    table.describe_label = NULL;
    table.list_motions = NULL;
    table.bind_move = NULL;
    return game;
}

/* `wanted` gives each piece's cells, in brackets if it is not held, and then each replacement. */
static void check_action(const se_game *game, const char *word, const char *wanted) {
    se_play *play = required(se_play_new(game));
    se_action action = {0};
    se_message got = {0};
    se_error error;
    if (CHECK(se_play_words(play, &(se_text){.text = word}, 1, &error))) {
        se_play_seek(play, 0);
        CHECK(se_play_trace_action(play, se_play_history(play).moves[0], &action));
    }
    for (size_t i = 0; i < action.motion.shift_count; i++) {
        const se_shift shift = action.motion.shifts[i];
        se_say(&got, "%s%d,%d", shift.is_held ? "" : "(", shift.from.x, shift.from.y);
        for (size_t j = 0; j < action.paths[i].count; j++) {
            se_say(&got, ">%d,%d", action.paths[i].spots[j].x, action.paths[i].spots[j].y);
        }
        se_say(&got, ">%d,%d%s ", shift.to.x, shift.to.y, shift.is_held ? "" : ")");
    }
    for (size_t i = 0; i < action.replacement_count; i++) {
        const se_replacement swap = action.replacements[i];
        se_say(&got, "%d,%d:%s%s ", swap.at.x, swap.at.y, game->puzzle.labels[swap.before],
               game->puzzle.labels[swap.after]);
    }
    CHECK_TEXT(got.text, wanted);
    se_action_clear(&action);
    se_play_free(play);
}

static void describe_porter(const se_puzzle *puzzle, se_look *look) {
    (void)puzzle;
    look->hero = PORTER;
}

static void check_yard(const se_game *game) {
    se_label_look looks[LABELS];
    CHECK(se_describe_labels(game, looks));
    CHECK(looks[TARGET].piece == SE_EMPTY && looks[TARGET].floor == TARGET);
    CHECK(looks[CRATE].piece == CRATE && looks[CRATE].floor == SE_EMPTY);
    CHECK(looks[CRATE_ON_TARGET].piece == CRATE && looks[CRATE_ON_TARGET].floor == TARGET);
    CHECK(looks[PORTER_ON_TARGET].piece == PORTER && looks[PORTER_ON_TARGET].floor == TARGET);
    CHECK_NUMBER(se_mark_at(game, looks, (se_spot){1, 2}), TARGET);
    CHECK_NUMBER(se_mark_at(game, looks, (se_spot){1, 0}), SE_EMPTY);
    check_action(game, "R", "0,0>1,0 (1,0>2,0) ");

    se_play *play = required(se_play_new(game));
    se_binding bindings[2];
    const se_move_list *choices = se_play_choices(play);
    if (CHECK_NUMBER(choices->count, 2)) {
        se_play_bind(play, choices, se_start_frame(game), bindings);
        CHECK(bindings[0].key == SE_KEY_DOWN && bindings[0].click == 4);
        CHECK(bindings[1].key == SE_KEY_RIGHT && bindings[1].click == 1);
    }
    se_play_free(play);
}

static void a_push_is_the_same_whether_stated_or_worked_out(void) {
    se_game *game = open_game(YARD);
    se_colour colours[LABELS];
    check_yard(game);
    CHECK(se_colour_labels(game, colours));
    CHECK(colours[CRATE] == 0xD9A55B && colours[CRATE_ON_TARGET] == 0xD9A55B);
    se_game_free(game);

    game = open_silent_game(YARD);
    check_yard(game);
    table.describe = describe_porter;
    check_yard(game);
    se_game_free(game);
}

/* ---- Pegs on three rows of five. A move is its stops, as letters, with the first lowest ---- */

static size_t read_stops(const se_puzzle *puzzle, const void *position, const char *text,
                         se_move_list *list, se_message *why) {
    se_move move = 0;
    (void)puzzle, (void)position, (void)why;
    for (size_t i = strlen(text); i-- > 0;) {
        move = move << 8 | (unsigned char)text[i];
    }
    se_add_move(list, move);
    return strlen(text);
}

static void write_stops(const se_puzzle *puzzle, const void *position, se_move move,
                        char word[SE_WORD_SIZE]) {
    (void)puzzle, (void)position;
    for (int i = 0; i <= 8; i++, move >>= 8) {
        word[i] = (char)(move & 0xFF);
    }
}

static bool has_a_jump(const se_puzzle *puzzle, const void *position, se_move move,
                       se_message *why) {
    (void)puzzle, (void)position, (void)why;
    return move > 0xFF;
}

static void jump(const se_puzzle *puzzle, void *position, se_move move) {
    se_label *cells = position;
    (void)puzzle;
    for (; move > 0xFF; move >>= 8) {
        const size_t from = (size_t)(move & 0xFF) - 'a';
        const size_t to = (size_t)(move >> 8 & 0xFF) - 'a';
        cells[to] = cells[from];
        cells[from] = cells[(from + to) / 2] = SE_EMPTY;
    }
}

static void jumps_are_found_with_their_order(void) {
    se_game *game = open_game("{puzzle: lights, start: oo.o./..o.o/...o.}");
    table.move = jump;
    table.check_move = has_a_jump;
    table.read_move = read_stops;
    table.write_move = write_stops;
    check_action(game, "ac", "0,0>2,0 1,0:o. ");
    check_action(game, "aceomc", "0,0>2,0>4,0>4,2>2,2>2,0 1,0:o. 3,0:o. 2,1:o. 4,1:o. 3,2:o. ");
    check_action(game, "acmoec", "0,0>2,0>2,2>4,2>4,0>2,0 1,0:o. 3,0:o. 2,1:o. 4,1:o. 3,2:o. ");
    se_game_free(game);
}

static void like_pieces_are_told_apart_without_the_trait(void) {
    se_game *game = open_game("{puzzle: twiddle, start: aab/aab/bba, goal: aaa/aab/bbb}");
    game->puzzle.traits &= ~(uint32_t)SE_BLIND_TO_LABELS;
    check_action(game, "r1c1-", "0,0>0,1 1,0>0,0 0,1>1,1 1,1>1,0 ");
    se_game_free(game);
}

static void a_press_lists_what_it_switches(void) {
    se_game *game = open_game("{puzzle: lights, start: o..}");
    check_action(game, "1", "0,0>0,0 0,0:o. 1,0:.o ");
    se_game_free(game);
}

/* The porter goes by way of the row below, and arrives as a crate. */
static void transform(const se_puzzle *puzzle, void *position, se_move move) {
    (void)puzzle, (void)move;
    memcpy(position, (const se_label[]){SE_EMPTY, CRATE, PORTER}, 3 * sizeof(se_label));
}

static void list_transform(const se_puzzle *puzzle, const void *position, se_move move,
                           se_frame frame, se_motion_list *list) {
    (void)puzzle, (void)position, (void)move, (void)frame;
    se_add_travel(list, SE_JUMPS, 0, 3);
    se_add_travel(list, SE_GOES_ON, 3, 1);
    se_add_change(list, SE_BECOMES, 1, CRATE);
    se_add_change(list, SE_VANISHES, 1, SE_EMPTY);
    se_add_change(list, SE_APPEARS, 2, PORTER);
}

static void every_kind_of_motion_is_animated(void) {
    se_game *game = open_game("{puzzle: crates, start: '@$./...'}");
    table.move = transform;
    table.list_motions = list_transform;
    check_action(game, "R", "0,0>0,1>1,0 1,0:$. 1,0:@$ 2,0:.@ ");

    se_result result;
    se_error error;
    se_replay(game, &(se_text){.text = "R"}, 1, &result);
    se_scene *scene = required(
        se_scene_new(&(se_report){.game = game, .result = &result}, SE_SCENE_FILM, &error));
    const se_track *tracks = scene->animation.tracks.items;
    if (CHECK_NUMBER(scene->animation.tracks.count, 3)) {
        CHECK(tracks[0].piece == PORTER && tracks[0].becomes == CRATE);
        CHECK(tracks[0].from == 0 && tracks[0].to == 1);
        CHECK(se_track_at(&scene->animation, &tracks[0], 0.5).at.y ==
              scene->animation.sites[3].at.y);
        CHECK(tracks[1].piece == CRATE && tracks[1].from == 1 && tracks[1].to == SE_NO_CELL);
        CHECK(tracks[2].piece == PORTER && tracks[2].from == SE_NO_CELL && tracks[2].to == 2);
    }
    se_scene_free(scene);
    se_result_clear(&result);
    se_game_free(game);
}

/* ---- Planted faults ---- */

static const char *fault;

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}

static void faulty_label(const se_puzzle *puzzle, se_label label, se_label_look *look) {
    original->describe_label(puzzle, label, look);
    look->colour = has("colour") ? 0x1000000 : look->colour;
    look->floor = has("floor") && label == CRATE_ON_TARGET ? CRATE : look->floor;
}

static void faulty_motions(const se_puzzle *puzzle, const void *position, se_move move,
                           se_frame frame, se_motion_list *list) {
    original->list_motions(puzzle, position, move, frame, list);
    if (list->count == 2 && list->capacity >= 2) {
        se_piece_motion *push = &list->motions[1];
        push->kind = has("lost") ? SE_VANISHES : has("leg") ? SE_GOES_ON : push->kind;
        push->from = has("ghost") || has("leg") ? push->to : push->from;
        push->to = has("outside") ? frame.width * frame.height : push->to;
        list->count -= has("crash");
    }
}

static void faulty_binding(const se_puzzle *puzzle, const void *position, se_move move,
                           se_frame frame, se_binding *binding) {
    original->bind_move(puzzle, position, move, frame, binding);
    binding->key = has("quit") ? 'q' : has("key") ? 'K' : binding->key;
    binding->click = has("click") ? 0 : binding->click;
}

static void the_audit_finds_each_fault(void) {
    static const char *const findings[][2] = {
        {"none", ""},
        {"colour", "describe_label gives a label or a colour that does not exist"},
        {"floor", "describe_label must make '*' of a label that is only a piece"},
        {"lost", "for R, list_motions and move give boards that differ in r1c3"},
        {"leg", "an SE_GOES_ON that does not begin where a piece has gone"},
        {"ghost", "takes a piece that is not there from r1c3"},
        {"outside", "gives a kind or a cell that does not exist"},
        {"crash", "puts a piece on what is in r1c2"},
        {"quit", "bind_move gives a key that a plugin may not have"},
        {"key", "the same key or the same click"},
        {"click", "the same key or the same click"}};
    for (size_t i = 0; i < sizeof findings / sizeof *findings; i++) {
        se_game *game = open_game("{puzzle: crates, start: '@$x/...'}");
        se_audit_report report;
        fault = findings[i][0];
        describe_case("%s", fault);
        table.describe_label = faulty_label;
        table.list_motions = faulty_motions;
        table.bind_move = faulty_binding;
        const se_status status = se_audit((const se_game *[]){game}, 1,
                                          &(se_audit_options){.cuts_nothing = true}, &report);
        CHECK((status == SE_STATUS_VALID) == has("none"));
        CHECK_CONTAINS(report.reason.message, findings[i][1]);
        if (strstr("lost leg ghost outside crash", fault) != NULL) {
            table.describe = describe_porter;
            check_action(game, "R", "0,0>1,0 (1,0>2,0) ");
        }
        se_game_free(game);
    }
}

static se_colour colour_in(const char *start, const char *label) {
    se_game *game =
        new_game(shared_engine(), "{puzzle: blocks, start: '%s', goal: '%s'}", start, start);
    const se_puzzle *puzzle = se_game_puzzle(game);
    se_colour colours[UINT8_MAX];
    se_colour found = 0;
    CHECK(se_colour_labels(game, colours));
    for (uint32_t i = SE_FIRST_LABEL; i < puzzle->label_count; i++) {
        found = strcmp(puzzle->labels[i], label) == 0 ? colours[i] : found;
    }
    se_game_free(game);
    return found;
}

/* WCAG's contrast, with the weights that an eye gives to red, green and blue light. */
static double contrast(se_colour light, se_colour dark, const double weights[3]) {
    double sums[] = {0.05, 0.05};
    for (unsigned i = 0; i < 6; i++) {
        const double level = ((i < 3 ? light : dark) >> (16 - 8 * (i % 3)) & 0xFF) / 255.0;
        sums[i / 3] +=
            weights[i % 3] * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sums[0] / sums[1];
}

static void shapes_keep_their_colours_and_the_hero_is_darkest_to_any_eye(void) {
    /* Normal sight; and, roughly, sight without the red cones and without the green. */
    static const double eyes[][3] = {{0.21, 0.72, 0.07}, {0.11, 0.79, 0.10}, {0.28, 0.68, 0.04}};
    static const char all[] = "abbcddd/effcgg*/eff.g../e.hhhh./iiiii../jjj.kkk/jjj.k.k";
    CHECK_NUMBER(colour_in("*zz/y../y..", "z"), colour_in(all, "b"));
    CHECK_NUMBER(colour_in("y../y.*/.zz", "y"), colour_in(all, "c"));
    CHECK_NUMBER(colour_in("*zz/.z.", "z"), colour_in(all, "g"));
    for (char label[] = "a"; label[0] <= 'k'; label[0]++) {
        const se_colour colour = colour_in(all, label);
        const se_colour hero = colour_in(all, "*");
        describe_case("%s", label);
        for (size_t eye = 0; eye < sizeof eyes / sizeof *eyes; eye++) {
            CHECK(contrast(colour, hero, eyes[eye]) >= 2);
        }
        for (char other[] = "a"; other[0] < label[0] && label[0] <= 'f'; other[0]++) {
            CHECK(colour_in(all, other) != colour);
        }
    }
}

/* The last page, from 1, that has this text. */
static int page_of(const se_scene *scene, const char *text) {
    int page = 0;
    for (size_t i = 0; i < scene->placements.count; i++) {
        const se_placement placement = scene->placements.items[i];
        const se_slice shapes = scene->figures.items[placement.figure];
        for (size_t j = shapes.first; j < shapes.first + shapes.count; j++) {
            const char *shown = scene->shapes.items[j].text;
            page = shown != NULL && strcmp(shown, text) == 0
                       ? 1 + (int)(placement.at.y / scene->page_height)
                       : page;
        }
    }
    return page;
}

static void a_booklet_has_its_solutions_behind(void) {
    se_game *game = new_game(shared_engine(), "{puzzle: blocks, start: '*../...', goal: .../..*}");
    se_result result = solve_with(game, "optimal");
    se_album album;
    se_error error;
    CHECK(se_album_begin(&album, SE_BOOKLET, "Seven", 7, &error));
    for (size_t i = 0; i < 7; i++) {
        CHECK(se_album_add(&album, i, &(se_report){&(se_record){0}, game, .result = &result},
                           &error));
    }
    CHECK(se_album_end(&album, &error));
    CHECK_NUMBER(page_of(album.scene, "6"), 1);
    CHECK_NUMBER(page_of(album.scene, "7"), 2);
    CHECK_NUMBER(page_of(album.scene, "goal"), 2);
    CHECK_NUMBER(page_of(album.scene, "1 \u00B7 1 move"), 3);
    CHECK_NUMBER(page_of(album.scene, strtok(result.words, " ")), 3);
    se_scene_free(album.scene);
    se_result_clear(&result);
    se_game_free(game);
}

const test tests[] = {TEST(a_booklet_has_its_solutions_behind),
                      TEST(shapes_keep_their_colours_and_the_hero_is_darkest_to_any_eye),
                      TEST(a_push_is_the_same_whether_stated_or_worked_out),
                      TEST(jumps_are_found_with_their_order),
                      TEST(like_pieces_are_told_apart_without_the_trait),
                      TEST(a_press_lists_what_it_switches),
                      TEST(every_kind_of_motion_is_animated),
                      TEST(the_audit_finds_each_fault),
                      {0}};
