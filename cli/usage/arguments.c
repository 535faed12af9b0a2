#include "cli/usage/arguments.h"

#include <getopt.h>
#include <string.h>

/* getopt_long() gives a long flag as FIRST_CODE + its number. */
enum { FIRST_CODE = 256 };

static bool take_flag(int code, char **words, options *chosen, se_error *error) {
    if (code == ':') {
        return complain(error, "%s needs a value", words[optind - 1]);
    }
    for (flag named = 0; named < FLAGS; named++) {
        if (code == FIRST_CODE + (int)named || code == se_flags[named].letter) {
            return se_take_flag(chosen, named, optarg, error);
        }
    }
    if (optopt > 0 && optopt < FIRST_CODE) {
        return complain(error, "unknown flag '-%c'; see slidengine --help", optopt);
    }
    return complain(error, "unknown flag '%.60s'; see slidengine --help", words[optind - 1]);
}

/* The flags of release 1.0. A prefix of only one of them keeps naming it. */
static const char FIRST_FLAGS[] =
    " format goal strategy time memory jobs output force steps continue shorten checkpoint"
    " checkpoint-every shard resume size rule like count seed length all from blank moves to"
    " restate join split solve grade pick plugin help version ";

enum { LONGEST_FLAG = 24 };

static bool is_first_flag(const char *name) {
    char spaced[LONGEST_FLAG + 3] = " ";
    stpcpy(stpcpy(spaced + 1, name), " ");
    return strstr(FIRST_FLAGS, spaced) != NULL;
}

/* The only flag of release 1.0 that starts with this prefix, or FLAGS. */
static flag find_first_flag(const char *prefix, size_t length) {
    flag found = FLAGS;
    size_t matches = 0;
    for (flag named = 0; named < FLAGS; named++) {
        if (named != FLAG_COUNT_SOLUTIONS && strncmp(se_flags[named].name, prefix, length) == 0 &&
            is_first_flag(se_flags[named].name)) {
            found = named;
            matches++;
        }
    }
    return matches == 1 ? found : FLAGS;
}

/* getopt_long() has just refused a word. If it is such a prefix, reads it again with that flag
 * alone. Returns the flag's code, or the refusal. */
static int retry_prefix(int count, char **words, const char *letters,
                        const struct option *long_flags) {
    const char *word = words[optind - 1];
    const flag named = optopt == 0 && strncmp(word, "--", 2) == 0
                           ? find_first_flag(word + 2, strcspn(word + 2, "="))
                           : FLAGS;
    if (named == FLAGS) {
        return '?';
    }
    optind--;
    return getopt_long(count, words, letters, (struct option[]){long_flags[named], {0}}, NULL);
}

/* Under run, --count is a switch, and elsewhere it takes a number. So the words are first read up
 * to the command's name, in their order. Afterwards both entries stand for the one that is meant.
 */
static void settle_count(int count, char **words, const char *letters, struct option *long_flags) {
    enum { NO_FLAG = 1 };
    const struct option valued = long_flags[FLAG_COUNT];
    char in_order[2 * FLAGS + 3] = "-";
    stpcpy(in_order + 1, letters);
    long_flags[FLAG_COUNT] = long_flags[FLAG_COUNT_SOLUTIONS];
    int code = 0;
    while (code != -1 && code != NO_FLAG) {
        code = getopt_long(count, words, in_order, long_flags, NULL);
    }
    if (code != NO_FLAG || strcmp(optarg, "run") != 0) {
        long_flags[FLAG_COUNT] = long_flags[FLAG_COUNT_SOLUTIONS] = valued;
    }
    optind = 0;
}

bool parse_options(int count, char **words, options *chosen, se_error *error) {
    struct option long_flags[FLAGS + 1] = {{0}};
    char letters[2 * FLAGS + 2] = ":";
    for (flag named = 0; named < FLAGS; named++) {
        const bool has_value = se_flags[named].wanted != NULL;
        /* No word matches a name with a '=' in it. */
        const char *name = se_flags[named].only == IN_REQUESTS ? "=" : se_flags[named].name;
        long_flags[named] = (struct option){name, has_value ? required_argument : no_argument, NULL,
                                            FIRST_CODE + (int)named};
        stpcpy(letters + strlen(letters),
               (char[]){se_flags[named].letter, has_value ? ':' : '\0', '\0'});
    }
    settle_count(count, words, letters, long_flags);
    bool good = true;
    *chosen = (options){0};
    for (int code = 0; (code = getopt_long(count, words, letters, long_flags, NULL)) != -1;) {
        se_error later;
        code = code == '?' ? retry_prefix(count, words, letters, long_flags) : code;
        good = take_flag(code, words, chosen, good ? error : &later) && good;
    }
    chosen->arguments = words + optind;
    chosen->argument_count = (size_t)(count - optind);
    se_error later;
    return se_finish_options(chosen, good ? error : &later) && good;
}
