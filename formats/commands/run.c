/* The command run: solves puzzles. */
#include "core/base/atomic_file.h"
#include "core/base/links.h"
#include "formats/commands/commands.h"
#include "formats/commands/options/filename.h"

#include <stdlib.h>
#include <string.h>

static void continue_or_shorten(const options *chosen, const se_record *record, const se_game *game,
                                const se_solve_options *limits, se_result *result) {
    size_t count = 0;
    se_text *words = se_split_words(record->moves, &count);
    if (words == NULL) {
        complain(&result->reason, "out of memory");
    } else {
        (has_flag(chosen, FLAG_CONTINUE) ? se_continue : se_shorten)(game, words, count, limits,
                                                                     result);
    }
    free(words);
}

/* A batch's first puzzle has the file itself, and the others FILE.2, FILE.3 and so on. */
static char *name_checkpoint(const char *file, size_t position) {
    char *name = NULL;
    return position == 1                                   ? strdup(file)
           : asprintf(&name, "%s.%zu", file, position) < 0 ? NULL
                                                           : name;
}

/* The record's heuristic and weight, with what the flags override. */
static se_search_options search_for(const options *chosen, const se_search_options *written) {
    se_search_options merged = written ? *written : (se_search_options){.size = sizeof merged};
    if (has_flag(chosen, FLAG_HEURISTIC)) {
        merged.heuristic = (se_text){.text = chosen->values[FLAG_HEURISTIC]};
    }
    if (has_flag(chosen, FLAG_WEIGHT)) {
        merged.weight = chosen->weight;
    }
    return merged;
}

static void solve(const options *chosen, const se_record *record, const se_game *game,
                  se_result *result) {
    const char *file = chosen->values[FLAG_CHECKPOINT];
    char *checkpoint = file != NULL ? name_checkpoint(file, record->position) : NULL;
    se_solve_options limits = se_limits_for(chosen, record);
    const se_search_options search = search_for(chosen, limits.reserved);
    limits.reserved = &search;
    limits.checkpoint = checkpoint;
    limits.checkpoint_seconds = chosen->solve.checkpoint_seconds;
    if (file != NULL && checkpoint == NULL) {
        complain(&result->reason, "out of memory");
    } else if (has_flag(chosen, FLAG_SHORTEN) && record->moves.text == NULL) {
        complain(&result->reason, "there are no moves to shorten; add them, or drop --shorten");
    } else if (has_flag(chosen, FLAG_SHORTEN) || has_flag(chosen, FLAG_CONTINUE)) {
        continue_or_shorten(chosen, record, game, &limits, result);
    } else if (asks_for_all_solutions(chosen)) {
        /* A file's strategy is for finding one solution. */
        limits.strategy = chosen->solve.strategy;
        se_solve_all(game, &limits, has_flag(chosen, FLAG_COUNT_SOLUTIONS),
                     chosen->numbers[FLAG_LIST] < SIZE_MAX ? (size_t)chosen->numbers[FLAG_LIST]
                                                           : SIZE_MAX,
                     result);
    } else {
        se_solve(game, &limits, result);
    }
    free(checkpoint);
}

/* What follows the checkpoint's name and any number in `path`, or NULL if it does not start so. */
static const char *ending_after(const char *checkpoint, const char *path, char target[PATH_MAX]) {
    char stem[PATH_MAX];
    if (!se_follow_links(checkpoint, stem) || !se_follow_links(path, target) ||
        strncmp(target, stem, strlen(stem)) != 0) {
        return NULL;
    }
    const char *rest = target + strlen(stem);
    const size_t digits = rest[0] == '.' ? strspn(rest + 1, "0123456789") : 0;
    return digits > 0 ? rest + 1 + digits : rest;
}

/* A checkpoint that is an input is refused when it is read, but its draft is replaced unread. */
static bool has_own_files(const options *chosen, const char *checkpoint) {
    char target[PATH_MAX];
    const char *ending =
        se_names_file(chosen->output) ? ending_after(checkpoint, chosen->output, target) : NULL;
    bool is_shared = ending != NULL && (ending[0] == '\0' || strcmp(ending, SE_DRAFT_ENDING) == 0);
    for (size_t i = 0; i < chosen->argument_count; i++) {
        ending = ending_after(checkpoint, chosen->arguments[i], target);
        is_shared |= ending != NULL && strcmp(ending, SE_DRAFT_ENDING) == 0;
    }
    return !is_shared && !se_is_dash(checkpoint);
}

static bool check_flags(const options *chosen, se_error *error) {
    static const flag conflicts[][2] = {
        {FLAG_SHORTEN, FLAG_CHECKPOINT},   {FLAG_SHORTEN, FLAG_HEURISTIC},
        {FLAG_SHORTEN, FLAG_WEIGHT},       {FLAG_LIST, FLAG_WEIGHT},
        {FLAG_CHECKPOINT, FLAG_HEURISTIC}, {FLAG_CHECKPOINT, FLAG_WEIGHT},
        {FLAG_RESUME, FLAG_SHORTEN},       {FLAG_RESUME, FLAG_CONTINUE},
        {FLAG_RESUME, FLAG_FORCE}};
    const char *checkpoint = chosen->values[FLAG_CHECKPOINT];
    if (has_flag(chosen, FLAG_SHORTEN) &&
        (has_flag(chosen, FLAG_CONTINUE) || has_flag(chosen, FLAG_STRATEGY))) {
        return complain(error, "--shorten goes with neither --continue nor --strategy; drop one");
    }
    for (size_t i = 0; i < sizeof conflicts / sizeof *conflicts; i++) {
        if (has_flag(chosen, conflicts[i][0]) && has_flag(chosen, conflicts[i][1])) {
            return complain(error, "--%s does not go with --%s; drop one",
                            se_flag_name(conflicts[i][0]), se_flag_name(conflicts[i][1]));
        }
    }
    const flag_set for_one =
        chosen->given & (TAKES(CONTINUE) | TAKES(SHORTEN) | TAKES(CHECKPOINT) | TAKES(RESUME));
    if (asks_for_all_solutions(chosen) && for_one != 0) {
        return complain(error, "--count and --list do not go with --%s; drop one",
                        se_flag_name((flag)__builtin_ctzll(for_one)));
    }
    if (has_flag(chosen, FLAG_CHECKPOINT_EVERY) && checkpoint == NULL) {
        return complain(error, "--checkpoint-every needs a checkpoint; give --checkpoint FILE");
    }
    if (checkpoint != NULL && !has_own_files(chosen, checkpoint)) {
        return complain(error, "--checkpoint needs a file of its own; name another");
    }
    return !has_flag(chosen, FLAG_RESUME) || se_names_file(chosen->output) ||
           complain(error, "--resume needs a log to add to; give -o FILE");
}

exit_code se_run_puzzles(se_engine *engine, const options *chosen, const report_sink *sink) {
    se_error error;
    if (!check_flags(chosen, &error)) {
        return refuse_with(chosen, NULL, &error);
    }
    return se_run_pipeline(engine, chosen, (pipeline){.examine = solve, .in_full = true}, sink);
}
