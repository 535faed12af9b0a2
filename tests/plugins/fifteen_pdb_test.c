/* The PDBs and the FSM pruning of fifteen, against exhaustive search. */
#include "plugins/fifteen/optimal/fsm.h"
#include "plugins/fifteen/optimal/move_table.h"
#include "plugins/fifteen/optimal/pdb_build.h"
#include "tests/support/host.h"
#include "tests/support/oracle.h"

#include <stdlib.h>

static const char *const WORDS[DIRECTIONS] = {"U ", "D ", "L ", "R "};

/* In these boards the digits, from 0 in reading order, are the pattern; x is any other tile. */
static const small_puzzle patterns[] = {{.goal = "01x.", .width = 2},
                                        {.goal = "01234.", .width = 2},
                                        {.goal = ".01x2x", .width = 2},
                                        {.goal = "0x1.2x3x", .width = 2},
                                        {.goal = "0123456.", .width = 2},
                                        {.goal = ".0x1xxx2x", .width = 3},
                                        {.goal = "x0x1.2x3x", .width = 3},
                                        {.goal = "xx.012xx3xxx", .width = 3},
                                        {.goal = ".0xx1xxxxxxxxx2x", .width = 4}};

typedef struct built {
    pdb_spec chosen;
    pdb_index index;
    void *index_bytes;
    void *table;
} built;

static pdb_state state_of(const char *position, bool vertical) {
    pdb_state at = {.blank = (uint8_t)strcspn(position, "."), .vertical = vertical};
    for (int tile = 0; tile < MOST_TILES; tile++) {
        const char *found = strchr(position, '0' + tile);
        at.cells[tile] = found != NULL ? (uint8_t)(found - position) : NO_CELL;
    }
    return at;
}

static built build(small_puzzle puzzle, bool ends_vertical) {
    test_host host = new_host();
    built made = {.chosen = {.shape = {.width = (uint8_t)puzzle.width,
                                       .height = (uint8_t)(strlen(puzzle.goal) / puzzle.width),
                                       .line_metric = puzzle.line_metric},
                             .goal = state_of(puzzle.goal, ends_vertical)}};
    pdb_shape *shape = &made.chosen.shape;
    while (shape->tiles < MOST_TILES && made.chosen.goal.cells[shape->tiles] != NO_CELL) {
        shape->tiles++;
    }
    made.index_bytes = required(calloc(1, pdb_index_open(*shape, NULL).bytes));
    pdb_index_build(*shape, made.index_bytes);
    made.index = pdb_index_open(*shape, made.index_bytes);
    made.table = required(calloc(1, pdb_bytes(&made.index)));
    CHECK(pdb_build(&made.chosen, made.table, &host.host));
    return made;
}

static void discard(built *made) {
    free(made->table);
    free(made->index_bytes);
}

static se_distance look_up(const built *made, const char *position, bool vertical) {
    return pdb_distance(&made->index, &made->chosen, made->table, state_of(position, vertical));
}

/* Lowers the oracle's distances until they count only the moves of the pattern's tiles. */
static void discount_other_tiles(oracle *truth) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < truth->count * DIRECTIONS; i++) {
            int *distance = &truth->distances[i / DIRECTIONS];
            char next[ORACLE_CELLS + 1];
            memcpy(next, truth->positions[i / DIRECTIONS], sizeof next);
            const size_t blank = strcspn(next, ".");
            if (*distance != UNREACHABLE &&
                oracle_play(truth->puzzle, next, WORDS[i % DIRECTIONS])) {
                const int by_next = oracle_distance(truth, next) + (next[blank] != 'x');
                changed |= by_next < *distance;
                *distance = by_next < *distance ? by_next : *distance;
            }
        }
    }
}

static void pdbs_and_move_tables_hold_the_exact_distances(void) {
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        oracle truth = oracle_new(patterns[i]);
        built made = build(patterns[i], false);
        const pdb_shape shape = made.chosen.shape;
        test_host host = new_host();
        uint8_t *moves =
            shape.tiles <= MOVE_TILES ? required(calloc(1, move_table_bytes(shape))) : NULL;
        CHECK(moves == NULL || move_table_build(&made.chosen, moves, &host.host));
        discount_other_tiles(&truth);
        for (size_t at = 0; at < truth.count; at++) {
            describe_case("%s to %s", truth.positions[at], patterns[i].goal);
            if (truth.distances[at] != UNREACHABLE) {
                CHECK_NUMBER(look_up(&made, truth.positions[at], false), truth.distances[at]);
                CHECK(moves == NULL || (int)move_table_distance(
                                           shape, moves, state_of(truth.positions[at], false)) ==
                                           truth.distances[at]);
            }
        }
        free(moves);
        discard(&made);
        oracle_free(&truth);
    }
}

static void line_pdbs_hold_the_exact_distances(void) {
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        small_puzzle puzzle = patterns[i];
        puzzle.line_metric = true;
        oracle truth = oracle_new(puzzle);
        built by_last_axis[2] = {build(puzzle, false), build(puzzle, true)};
        for (size_t at = 0; at < truth.count; at++) {
            if (truth.distances[at] <= 0) {
                continue;
            }
            se_distance least = SE_NEVER;
            for (int axes = 0; axes < 4; axes++) {
                const se_distance moves =
                    1 + look_up(&by_last_axis[axes / 2], truth.positions[at], axes % 2);
                least = moves < least ? moves : least;
            }
            describe_case("%s to %s", truth.positions[at], puzzle.goal);
            CHECK_NUMBER(least, truth.distances[at]);
        }
        discard(&by_last_axis[0]);
        discard(&by_last_axis[1]);
        oracle_free(&truth);
    }
}

static void every_shape_has_room_for_its_blocks(void) {
    enum { MOST_SETS = 60000 };
    for (uint8_t width = 2; width * width <= MOST_CELLS; width++) {
        for (pdb_shape shape = {width, width, 0, false}; width * shape.height <= MOST_CELLS;
             shape.height++) {
            for (shape.tiles = 1; shape.tiles <= MOST_TILES && shape.tiles < width * shape.height &&
                                  pdb_index_open(shape, NULL).sets <= MOST_SETS;
                 shape.tiles++) {
                void *bytes = required(calloc(1, pdb_index_open(shape, NULL).bytes));
                pdb_index_build(shape, bytes);
                const pdb_index index = pdb_index_open(shape, bytes);
                describe_case("%u tiles on %ux%u", shape.tiles, width, shape.height);
                /* The last set fills the last cells, and leaves one region. */
                CHECK(first_block(regions_of(&index, index.sets - 1)) < index.most_blocks);
                free(bytes);
            }
        }
    }
}

static fsm_state *build_fsm(unsigned width, unsigned height) {
    const fsm_spec recipe = {(uint8_t)width, (uint8_t)height, 16};
    test_host host = new_host();
    fsm_state *machine = required(calloc(1, fsm_bytes(recipe)));
    CHECK(fsm_build(recipe, machine, &host.host));
    return machine;
}

/* Breadth-first in the order of the directions, which reaches each position by its first shortest
 * path. */
static void check_first_paths(small_puzzle puzzle) {
    oracle truth = oracle_new(puzzle);
    fsm_state *machine = build_fsm(puzzle.width, (unsigned)strlen(puzzle.goal) / puzzle.width);
    uint32_t *states = required(calloc(truth.count, sizeof *states));
    size_t *queue = required(calloc(truth.count, sizeof *queue));
    size_t queued = 1;
    queue[0] = oracle_index(&truth, puzzle.goal);
    states[queue[0]] = FSM_START;
    for (size_t i = 0; i < queued * DIRECTIONS; i++) {
        char next[ORACLE_CELLS + 1];
        memcpy(next, truth.positions[queue[i / DIRECTIONS]], sizeof next);
        if (oracle_play(puzzle, next, WORDS[i % DIRECTIONS]) &&
            states[oracle_index(&truth, next)] == 0) {
            queue[queued] = oracle_index(&truth, next);
            states[queue[queued]] = machine[states[queue[i / DIRECTIONS]]].next[i % DIRECTIONS];
            queued += states[queue[queued]] != FSM_PRUNED;
            describe_case("%s to %s", puzzle.goal, next);
            CHECK(states[oracle_index(&truth, next)] != FSM_PRUNED);
        }
    }
    CHECK_NUMBER(queued, truth.count / 2);
    free(queue);
    free(states);
    free(machine);
    oracle_free(&truth);
}

static void the_fsm_keeps_the_first_shortest_path_to_every_position(void) {
    static const small_puzzle boards[] = {
        {.goal = "123.", .width = 2},      {.goal = "1.2345", .width = 3},
        {.goal = "12.34567", .width = 2},  {.goal = ".1234567", .width = 4},
        {.goal = "1234.5678", .width = 3}, {.goal = "1234567.8", .width = 3}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        check_first_paths(boards[i]);
    }
}

static bool accepts(const fsm_state *machine, const char *letters) {
    uint32_t state = FSM_START;
    for (; *letters != '\0' && state != FSM_PRUNED; letters++) {
        state = machine[state].next[strcspn("UDLR", (char[]){*letters, '\0'})];
    }
    return state != FSM_PRUNED;
}

static void the_fsm_prunes_duplicates(void) {
    fsm_state *machine = build_fsm(4, 4);
    CHECK(!accepts(machine, "LUD"));
    CHECK(accepts(machine, "ULDRUL"));
    CHECK(!accepts(machine, "LURDLU"));
    CHECK(!accepts(machine, "LLURDLU"));
    CHECK(!accepts(machine, "ULDRULD"));
    free(machine);
}

const test tests[] = {TEST(pdbs_and_move_tables_hold_the_exact_distances),
                      LONG_TEST(line_pdbs_hold_the_exact_distances),
                      TEST(every_shape_has_room_for_its_blocks),
                      LONG_TEST(the_fsm_keeps_the_first_shortest_path_to_every_position),
                      TEST(the_fsm_prunes_duplicates),
                      {0}};
