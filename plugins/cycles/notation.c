/* Moves as text: a name, then perhaps a power, then perhaps a prime. A word is one move. */
#include "cycles.h"

/* Longer lists of names are cut short in a message. */
enum { MOST_NAMES_SAID = 12 };

typedef struct suffix {
    bool has_power;
    bool has_prime;
    uint32_t power;
} suffix;

/* False if the text is anything more. Word processors curl the prime. */
static bool read_suffix(const char *text, suffix *found) {
    const size_t digits = *text != '0' ? se_read_number(text, &found->power) : 0;
    const char *rest = text + digits;
    found->has_power = digits > 0;
    found->power = digits > 0 ? found->power : 1;
    found->has_prime =
        strcmp(rest, "'") == 0 || strcmp(rest, "\u2019") == 0 || strcmp(rest, "\u2032") == 0;
    return found->has_prime || *rest == '\0';
}

/* The generator with the longest name that fits, or NULL. */
static const generator *find_generator(const move_set *set, const char *text, suffix *found) {
    const generator *best = NULL;
    for (const generator *each = set->generators; each < set->generators + set->count; each++) {
        const size_t length = strlen(each->name);
        suffix rest = {0};
        if (strncmp(text, each->name, length) == 0 && read_suffix(text + length, &rest) &&
            (best == NULL || length > strlen(best->name))) {
            best = each;
            *found = rest;
        }
    }
    return best;
}

static void say_names(const move_set *set, se_message *why) {
    se_say(why, "there is no such move; write");
    for (uint32_t i = 0; i < se_smaller(set->count, MOST_NAMES_SAID); i++) {
        const char *joint = i == 0 ? "" : i + 1 == set->count ? " or" : ",";
        se_say(why, "%s %s", joint, set->generators[i].name);
    }
    se_say(why, "%s, with a space between moves", set->count > MOST_NAMES_SAID ? " and so on" : "");
}

static bool is_allowed(const se_puzzle *puzzle, const generator *base, suffix rest,
                       se_message *why) {
    const int32_t turns = puzzle->rules[RULE_TURNS].number;
    if (rest.has_prime && turns == TURNS_FORWARD) {
        return se_say(why, "under turns: forward, %s cannot be made backward; set turns: both",
                      base->name);
    }
    if (rest.has_power && turns != TURNS_ANY) {
        return se_say(why, "a power is a move only under turns: any; write each %s by itself",
                      base->name);
    }
    return !rest.has_power || rest.power < base->order ||
           se_say(why, "%u turns of %s bring every piece back; write a power below that",
                  base->order, base->name);
}

size_t cycles_read_move(const se_puzzle *puzzle, const void *position, const char *text,
                        se_move_list *list, se_message *why) {
    const move_set *set = puzzle->data;
    suffix rest = {0};
    const generator *base = find_generator(set, text, &rest);
    (void)position;
    if (base == NULL) {
        say_names(set, why);
        return 0;
    }
    if (!is_allowed(puzzle, base, rest, why)) {
        return 0;
    }
    const uint32_t power = rest.has_prime ? base->order - rest.power : rest.power;
    const bool is_inverse = power > 1 && power == base->order - 1;
    if (base->order > 1) {
        se_add_move(list, turn((uint32_t)(base - set->generators), is_inverse ? INVERSE : power));
    }
    return strlen(text);
}

void cycles_write_move(const se_puzzle *puzzle, const void *position, se_move move,
                       char word[SE_WORD_SIZE]) {
    const uint32_t power = power_of(move);
    (void)position;
    /* With no precision, 0 is written as nothing. */
    (void)snprintf(word, SE_WORD_SIZE, "%s%.0u%s", generator_of(puzzle, move)->name,
                   power > 1 ? power : 0, power == INVERSE ? "'" : "");
}
