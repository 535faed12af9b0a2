#include "formats/commands/options/options.h"

#include "formats/text/legend.h"
#include "formats/text/quantity.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

static bool read_format(const char *text, options *chosen) {
    static const char *const names[] = {[FORMAT_TEXT] = "text",
                                        [FORMAT_YAML] = "yaml",
                                        [FORMAT_JSON] = "json",
                                        [FORMAT_CSV] = "csv"};
    for (output_format known = FORMAT_TEXT; known <= FORMAT_CSV; known++) {
        if (strcasecmp(text, names[known]) == 0) {
            chosen->format = known;
            return true;
        }
    }
    return false;
}

static bool read_time(const char *text, options *chosen) {
    return se_parse_seconds(text, &chosen->solve.seconds);
}

static bool read_checkpoint_every(const char *text, options *chosen) {
    return se_parse_seconds(text, &chosen->solve.checkpoint_seconds);
}

static bool read_weight(const char *text, options *chosen) {
    return se_parse_weight(text, &chosen->weight);
}

static bool read_shard(const char *text, options *chosen) {
    text += se_read_number(text, &chosen->shard);
    return *text == '/' && text[1 + se_read_number(text + 1, &chosen->shard_count)] == '\0' &&
           chosen->shard >= 1 && chosen->shard <= chosen->shard_count &&
           chosen->shard_count < UINT32_MAX;
}

static bool read_memory(const char *text, options *chosen) {
    return se_parse_size(text, &chosen->solve.memory);
}

static bool read_jobs(const char *text, options *chosen) {
    uint32_t number = 0;
    const size_t digits = se_read_number(text, &number);
    chosen->jobs = number;
    return text[digits] == '\0' && number >= 1 && number <= SE_MOST_JOBS;
}

static bool read_size(const char *text, options *chosen) {
    return se_parse_dimensions(text, &chosen->width, &chosen->height);
}

/* se_take_flag() may change the text, so it is split in place. */
static bool read_rule(const char *text, options *chosen) {
    char *equals = strchr(text, '=');
    if (equals == NULL || chosen->rule_count == MOST_RULE_FLAGS) {
        return false;
    }
    *equals = '\0';
    chosen->rules[chosen->rule_count++] = (se_setting){.name.text = text, .value.text = equals + 1};
    return true;
}

static bool read_plugin(const char *text, options *chosen) {
    if (chosen->plugin_count == MOST_PLUGIN_FLAGS) {
        return false;
    }
    chosen->plugins[chosen->plugin_count++] = text;
    return true;
}

static bool read_board(const char *text, options *chosen) {
    if (chosen->board_count == MOST_BOARD_FLAGS) {
        return false;
    }
    chosen->boards[chosen->board_count++] = text;
    return true;
}

static bool read_whole_number(const char *text, uint64_t *number) {
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return text[0] != '\0' && text[strspn(text, "0123456789")] == '\0' && errno == 0;
}

/* N, or A..B. */
static bool read_range(const char *text, uint32_t *least, uint32_t *most) {
    size_t digits = se_read_number(text, least);
    *most = *least;
    if (digits > 0 && strncmp(text + digits, "..", 2) == 0) {
        text += digits + 2;
        digits = se_read_number(text, most);
    }
    return digits > 0 && text[digits] == '\0' && *least <= *most && *most < SE_NEVER;
}

static bool read_lengths(const char *text, options *chosen) {
    return read_range(text, &chosen->shortest, &chosen->longest);
}

static bool read_walls(const char *text, options *chosen) {
    return read_range(text, &chosen->fewest_walls, &chosen->most_walls);
}

static bool is_side_in_pixels(uint32_t side) {
    enum { FEWEST = 16, MOST = 8192 };
    return side >= FEWEST && side <= MOST;
}

static bool read_pixels(const char *text, options *chosen) {
    text += se_read_number(text, &chosen->pixels_wide);
    chosen->pixels_high = 0;
    if (*text == 'x' || *text == 'X') {
        text += 1 + se_read_number(text + 1, &chosen->pixels_high);
        if (!is_side_in_pixels(chosen->pixels_high)) {
            return false;
        }
    }
    return *text == '\0' && is_side_in_pixels(chosen->pixels_wide);
}

static bool read_from(const char *text, options *chosen) {
    se_error ignored;
    return (chosen->reading.format = se_format_named(text, &ignored)) != NULL;
}

static bool read_to(const char *text, options *chosen) {
    se_error ignored;
    return (chosen->to = se_format_named(text, &ignored)) != NULL;
}

static bool read_moves(const char *text, options *chosen) {
    chosen->reading.moves_blank = strcasecmp(text, "blank") == 0;
    return chosen->reading.moves_blank || strcasecmp(text, "tile") == 0;
}

static bool read_blank(const char *text, options *chosen) {
    chosen->reading.blank = text;
    return true;
}

const char *const se_picture_names[] = {"svg",  "png",   "pdf",      "gif",
                                        "html", "scene", "position", NULL};

static bool read_picture(const char *text, options *chosen) {
    const int found = se_find_name(se_picture_names, text);
    chosen->picture = found < 0 ? AS_SVG : (picture_format)found;
    return found >= 0;
}

#define FLAG_ENTRY(id, ...) [FLAG_##id] = {__VA_ARGS__},
const flag_entry se_flags[FLAGS] = {EACH_FLAG(FLAG_ENTRY)};

flag_set se_flags_of(command_bit command) {
    flag_set taken = 0;
    for (flag named = 0; named < FLAGS; named++) {
        taken |= (flag_set)((se_flags[named].commands & command) != 0) << named;
    }
    return taken;
}

static bool read_value(options *chosen, flag named, const char *text) {
    const flag_entry *entry = &se_flags[named];
    if (entry->kind == WHOLE_NUMBER || entry->kind == POSITIVE_NUMBER) {
        return read_whole_number(text, &chosen->numbers[named]) &&
               (entry->kind == WHOLE_NUMBER || chosen->numbers[named] > 0);
    }
    if (entry->kind == PUZZLE_FILE) {
        chosen->files[named] = (given_file){.path = text};
    }
    return entry->read == NULL || entry->read(text, chosen);
}

bool se_take_flag(options *chosen, flag named, char *value, se_error *error) {
    const flag_entry *entry = &se_flags[named];
    chosen->given |= (flag_set)1 << named;
    chosen->values[named] = entry->wanted != NULL ? value : NULL;
    return entry->wanted == NULL || (value[0] != '\0' && read_value(chosen, named, value)) ||
           complain(error, "--%s cannot be '%.60s'; give %s", entry->name, value, entry->wanted);
}

/* --scramble is short for --from scramble. */
static bool take_scramble(options *chosen, se_error *error) {
    const se_format *scramble = se_format_named("scramble", error);
    if (has_flag(chosen, FLAG_SCRAMBLE)) {
        if (has_flag(chosen, FLAG_FROM) && chosen->reading.format != scramble) {
            return complain(error, "--scramble does not go with --from; drop one");
        }
        chosen->reading.format = scramble;
    }
    return !has_flag(chosen, FLAG_PUZZLE) || chosen->reading.format == scramble ||
           complain(error,
                    "--puzzle names the plugin of bare scrambles; add --scramble, or drop it");
}

bool se_finish_options(options *chosen, se_error *error) {
    const char *legend = chosen->values[FLAG_LEGEND];
    chosen->goal = chosen->values[FLAG_GOAL];
    chosen->output = chosen->values[FLAG_OUTPUT];
    chosen->solve.strategy.text = chosen->values[FLAG_STRATEGY];
    chosen->reading.has_goal = chosen->goal != NULL;
    chosen->reading.width = chosen->width;
    chosen->reading.height = chosen->height;
    return (legend == NULL || se_parse_legend(legend, &(se_legend){0}, error)) &&
           take_scramble(chosen, error);
}

bool se_add_plugins(se_engine *engine, const options *chosen, se_error *error) {
    for (size_t i = 0; i < chosen->plugin_count; i++) {
        if (se_engine_add_plugin(engine, chosen->plugins[i], error) == NULL) {
            return false;
        }
    }
    return true;
}

se_solve_options se_limits_for(const options *chosen, const se_record *record) {
    se_solve_options merged = record->solve;
    if (has_flag(chosen, FLAG_STRATEGY)) {
        merged.strategy = chosen->solve.strategy;
        /* The file's heuristic and weight were meant for one of these. */
        if (strcasecmp(merged.strategy.text, "astar") != 0 &&
            strcasecmp(merged.strategy.text, "idastar") != 0) {
            merged.reserved = NULL;
        }
    }
    if (has_flag(chosen, FLAG_TIME)) {
        merged.seconds = chosen->solve.seconds;
    }
    if (has_flag(chosen, FLAG_MEMORY)) {
        merged.memory = chosen->solve.memory;
    }
    return merged;
}
