/* What a command is asked to do, by the program's flags or by a request. */
#ifndef SE_FORMATS_COMMANDS_OPTIONS_OPTIONS_H
#define SE_FORMATS_COMMANDS_OPTIONS_OPTIONS_H

#include "core/base/error.h"
#include "formats/commands/options/table.h"
#include "formats/dispatch/table.h"

/* A batch exits with the first of ERROR, NO, UNDECIDED and YES that occurred. */
typedef enum exit_code { EXIT_YES = 0, EXIT_NO = 1, EXIT_ERROR = 2, EXIT_UNDECIDED = 3 } exit_code;

typedef enum output_format { FORMAT_TEXT, FORMAT_YAML, FORMAT_JSON, FORMAT_CSV } output_format;

/* The last two are data for a player, which only requests get. */
typedef enum picture_format {
    AS_SVG,
    AS_PNG,
    AS_PDF,
    AS_GIF,
    AS_HTML,
    AS_SCENE,
    AS_POSITION
} picture_format;

/* By picture_format. Ends with NULL. */
extern const char *const se_picture_names[];

#define FLAG_ID(id, ...) FLAG_##id,
typedef enum flag { EACH_FLAG(FLAG_ID) FLAGS } flag;

typedef uint64_t flag_set;
_Static_assert(FLAGS <= 64, "a flag_set has a bit for each flag");

#define TAKES(name) ((flag_set)1 << FLAG_##name)

/* The flags that say how puzzles are read. */
#define TAKES_READING                                                                              \
    (TAKES(BOARD) | TAKES(RULE) | TAKES(SCRAMBLE) | TAKES(PUZZLE) | TAKES(FROM) | TAKES(BLANK) |   \
     TAKES(LEGEND) | TAKES(MOVES) | TAKES(SIZE))

enum { MOST_RULE_FLAGS = 16, MOST_PLUGIN_FLAGS = 16, MOST_BOARD_FLAGS = 1024 };

/* A path, or a text that stands for a file. */
typedef struct given_file {
    const char *path; /* with a text, only its name */
    const char *text;
    bool is_json;        /* whatever --from says */
    const char *refusal; /* with a text: why it gives only an error; or NULL */
} given_file;

typedef struct options {
    const struct front_end *front; /* who asks */

    flag_set given;
    const char *values[FLAGS]; /* as they were typed; NULL for a flag that is absent or has none */
    uint64_t numbers[FLAGS];   /* of the kinds WHOLE_NUMBER and POSITIVE_NUMBER */
    given_file files[FLAGS];   /* of the kind PUZZLE_FILE */

    output_format format;
    const char *goal;
    se_solve_options solve;
    double weight;
    unsigned jobs;
    const char *output;
    uint32_t shard; /* from 1 */
    uint32_t shard_count;
    uint32_t width;
    uint32_t height;
    se_setting rules[MOST_RULE_FLAGS];
    size_t rule_count;
    const char *plugins[MOST_PLUGIN_FLAGS];
    size_t plugin_count;
    const char *boards[MOST_BOARD_FLAGS];
    size_t board_count;
    se_distance shortest;
    se_distance longest;
    se_read_options reading;
    const se_format *to;
    uint32_t fewest_walls;
    uint32_t most_walls;
    picture_format picture;
    uint32_t pixels_wide;
    uint32_t pixels_high; /* 0 if `pixels_wide` is the longer side */

    char **arguments; /* what is left once the flags are taken out */
    size_t argument_count;
    const given_file *puzzles; /* a request's */
    size_t puzzle_count;
} options;

typedef enum value_kind {
    ONE_VALUE,
    WHOLE_NUMBER,
    POSITIVE_NUMBER,
    PUZZLE_FILE,
    TEXTS,   /* the flag may be repeated, and a request may give a list */
    SETTINGS /* the same, or a map */
} value_kind;

typedef struct flag_entry {
    const char *name;
    uint64_t commands;  /* a command_bit for each */
    const char *wanted; /* what its value must be; NULL if it takes none */
    /* Optional: checks the value and stores it. */
    bool (*read)(const char *text, options *chosen);
    value_kind kind;
    char letter;
    enum { ANYWHERE, IN_PROGRAM, IN_REQUESTS } only;
} flag_entry;

extern const flag_entry se_flags[FLAGS];

static inline bool has_flag(const options *chosen, flag wanted) {
    return chosen->given >> wanted & 1;
}

static inline const char *se_flag_name(flag named) {
    return se_flags[named].name;
}

flag_set se_flags_of(command_bit command);

/* Sets a flag in options that were zeroed at first. `value` is NULL for a flag that takes none;
 * otherwise it may be changed, and must outlive the options. */
bool se_take_flag(options *chosen, flag named, char *value, se_error *error);

/* Call it after the last flag, even if one was wrong. */
bool se_finish_options(options *chosen, se_error *error);

/* Loads the modules of --plugin. */
bool se_add_plugins(se_engine *engine, const options *chosen, se_error *error);

/* A record's `solve`, with what the flags override. */
se_solve_options se_limits_for(const options *chosen, const se_record *record);

/* The texts and paths that are given otherwise than as arguments. */
static inline size_t count_given_puzzles(const options *chosen) {
    return chosen->board_count + chosen->puzzle_count;
}

static inline bool asks_for_all_solutions(const options *chosen) {
    return has_flag(chosen, FLAG_COUNT_SOLUTIONS) || has_flag(chosen, FLAG_LIST);
}

/* Whether a flag asks for plain A* or IDA*, and their statistics. */
static inline bool compares_searches(const options *chosen) {
    return has_flag(chosen, FLAG_HEURISTIC) || has_flag(chosen, FLAG_WEIGHT);
}

/* Sets an error that has no place. Gives false. */
#define complain(error, ...) se_fail(error, SE_NOWHERE, __VA_ARGS__)

#endif
