/* The one table of options. The program's flags and the keys of a request both follow it, so a new
 * option needs only a line here. Its command then finds it with has_flag(), and its value in the
 * options' `values` or `numbers`. */
#ifndef SE_FORMATS_COMMANDS_OPTIONS_TABLE_H
#define SE_FORMATS_COMMANDS_OPTIONS_TABLE_H

typedef enum command_bit {
    RUN = 1 << 0,
    VALIDATE = 1 << 1,
    CONVERT = 1 << 2,
    EXPLORE = 1 << 3,
    GENERATE = 1 << 4,
    RENDER = 1 << 5,
    PLAY = 1 << 6,
    PLUGINS = 1 << 7,
    TABLES = 1 << 8,
    ANY_COMMAND = (1 << 9) - 1
} command_bit;

/* X(ID, name, the commands that take it, other members of flag_entry) */
/* clang-format off */
#define EACH_FLAG(X) \
    X(FORMAT, "format", ANY_COMMAND & ~(RENDER | PLAY | TABLES), "text, yaml, json or csv", \
      .read = read_format, .only = IN_PROGRAM) \
    X(GOAL, "goal", ANY_COMMAND, .wanted = "a goal's name") \
    X(STRATEGY, "strategy", RUN | VALIDATE | CONVERT | RENDER, .wanted = "a strategy's name") \
    X(HEURISTIC, "heuristic", RUN, .wanted = "a heuristic's name") \
    X(WEIGHT, "weight", RUN, "a number from 1 to 1000000, like 1.5", .read = read_weight) \
    X(TIME, "time", ANY_COMMAND, "a time like 30, 1.5s or 5m", .read = read_time) \
    X(MEMORY, "memory", ANY_COMMAND, "a size like 512M or 2G", .read = read_memory) \
    X(JOBS, "jobs", ANY_COMMAND & ~PLUGINS, "a number from 1 to 1024", .read = read_jobs, \
      .letter = 'j') \
    X(OUTPUT, "output", RUN | CONVERT | EXPLORE | GENERATE | RENDER | PLAY, "a file's name", \
      .letter = 'o', .only = IN_PROGRAM) \
    X(FORCE, "force", RUN | CONVERT | EXPLORE | GENERATE | RENDER | PLAY, .only = IN_PROGRAM) \
    X(STEPS, "steps", RUN | VALIDATE | RENDER, .wanted = NULL) \
    X(CONTINUE, "continue", RUN, .wanted = NULL) \
    X(SHORTEN, "shorten", RUN, .wanted = NULL) \
    X(CHECKPOINT, "checkpoint", RUN, .wanted = "a file's name") \
    X(CHECKPOINT_EVERY, "checkpoint-every", RUN, "a time like 30, 1.5s or 5m", \
      .read = read_checkpoint_every) \
    X(SHARD, "shard", RUN, "I/N with I from 1 to N, like 2/8", .read = read_shard) \
    X(RESUME, "resume", RUN, .only = IN_PROGRAM) \
    X(SIZE, "size", ANY_COMMAND, "a width and a height, like 4x4", .read = read_size) \
    X(RULE, "rule", ANY_COMMAND, "NAME=VALUE", .read = read_rule, .kind = SETTINGS) \
    X(LIKE, "like", GENERATE, "a file's name", .kind = PUZZLE_FILE) \
    X(COUNT, "count", CONVERT | GENERATE | PLUGINS, "a number from 1 up", .kind = POSITIVE_NUMBER) \
    X(SEED, "seed", CONVERT | GENERATE | PLUGINS, "a number from 0 to 2^64 - 1", \
      .kind = WHOLE_NUMBER) \
    X(LENGTH, "length", CONVERT | GENERATE, "a number of moves, or a range like 20..30", \
      .read = read_lengths) \
    X(ALL, "all", TABLES, .wanted = NULL) \
    X(FROM, "from", ANY_COMMAND, SE_FORMAT_NAMES, .read = read_from) \
    X(BLANK, "blank", ANY_COMMAND, "a label", .read = read_blank) \
    X(LEGEND, "legend", ANY_COMMAND, .wanted = "ROLE=MARK,..., like hero=2,wall=1,empty=0,exit=-1") \
    X(MOVES, "moves", ANY_COMMAND, "tile or blank", .read = read_moves) \
    X(TO, "to", CONVERT | GENERATE, SE_FORMAT_NAMES, .read = read_to) \
    X(RESTATE, "restate", CONVERT, .wanted = "a goal's name") \
    X(JOIN, "join", CONVERT, .wanted = NULL) \
    X(SPLIT, "split", CONVERT, .only = IN_PROGRAM) \
    X(SOLVE, "solve", VALIDATE | RENDER, .wanted = NULL) \
    X(GRADE, "grade", VALIDATE, .wanted = NULL) \
    X(PICK, "pick", VALIDATE | RENDER | PLAY, "a number from 1 up", .kind = POSITIVE_NUMBER) \
    X(PLUGIN, "plugin", ANY_COMMAND, "the paths of 1 to 16 modules, one a flag", \
      .read = read_plugin, .kind = TEXTS) \
    X(BOARD, "board", ANY_COMMAND, "the texts of 1 to 1024 files, one a flag", \
      .read = read_board, .kind = TEXTS) \
    X(SCRAMBLE, "scramble", ANY_COMMAND, .wanted = NULL) \
    X(PUZZLE, "puzzle", ANY_COMMAND, .wanted = "a plugin's name") \
    X(COUNT_SOLUTIONS, "count", RUN, .wanted = NULL) \
    X(LIST, "list", RUN, "a number from 1 up", .kind = POSITIVE_NUMBER) \
    X(DEPTH, "depth", EXPLORE, "a number from 1 up", .kind = POSITIVE_NUMBER) \
    X(HARDEST, "hardest", EXPLORE | GENERATE, .wanted = NULL) \
    X(NEW_LAYOUTS, "new-layouts", GENERATE, .wanted = NULL) \
    X(SPARE_PIECES, "spare-pieces", GENERATE, .wanted = NULL) \
    X(AGAINST, "against", VALIDATE, "a puzzle file's name", .kind = PUZZLE_FILE) \
    X(PICTURE, "picture", RENDER, "svg, png, pdf, gif or html; in a request, scene or position", \
      .read = read_picture) \
    X(GRADED, "graded", CONVERT | GENERATE, .wanted = NULL) \
    X(SORT, "sort", CONVERT, .wanted = NULL) \
    X(WALLS, "walls", CONVERT, "a number of cells, or a range like 0..2", .read = read_walls) \
    X(BARE, "bare", RENDER, .wanted = NULL) \
    X(PIXELS, "pixels", RENDER, "a side like 256, or a size like 320x240, from 16 to 8192", \
      .read = read_pixels) \
    X(EACH, "each", RENDER, .only = IN_REQUESTS) \
    X(HELP, "help", 0, .letter = 'h', .only = IN_PROGRAM) \
    X(VERSION, "version", 0, .only = IN_PROGRAM)
/* clang-format on */

#endif
