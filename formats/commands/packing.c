#include "formats/commands/packing.h"

#include "formats/common/format.h"

bool se_format_holds_solutions(const se_format *format) {
    return format->holds_solutions;
}

static bool is_refuted(const se_record *record, const se_result *result, se_error *why) {
    if (se_judge(&record->expect, result) != SE_REFUTED) {
        return false;
    }
    complain(why, "its length or expect is wrong: ");
    if (result->status == SE_STATUS_UNSOLVABLE) {
        se_add(why, "it is unsolvable");
    } else if (result->optimal || result->lower_bound <= record->expect.length) {
        se_add(why, "it is solved in %zu move%s%s", result->length, plural(result->length),
               result->optimal ? ", and no fewer" : "");
    } else {
        se_add(why, "it takes %u moves or more", result->lower_bound);
    }
    se_add(why, "; mend it, or leave it out");
    return true;
}

static exit_code explain(const se_result *found, se_error *why) {
    if (found->status == SE_STATUS_ERROR) {
        *why = found->reason;
        return EXIT_ERROR;
    }
    const bool is_unsolvable = found->status == SE_STATUS_UNSOLVABLE;
    complain(why, "this level has no solution in the pack, since %s: %.500s",
             is_unsolvable ? "it is unsolvable" : "none was found", found->reason.message);
    return is_unsolvable ? EXIT_NO : EXIT_UNDECIDED;
}

exit_code se_complete_level(se_record *record, const se_game *game, se_result *result,
                            se_error *why) {
    se_expectation *expect = &record->expect;
    const bool has_length = expect->given && expect->length != SE_NEVER;
    const bool is_solved = result->status == SE_STATUS_SOLVED;
    if (result->status == SE_STATUS_ILLEGAL || result->status == SE_STATUS_ERROR) {
        *why = result->reason;
        return EXIT_ERROR;
    }
    if (is_solved && has_length) {
        return is_refuted(record, result, why) ? EXIT_ERROR : EXIT_YES;
    }
    se_result found;
    se_solve(game, &record->solve, &found);
    exit_code code = EXIT_YES;
    if (is_refuted(record, &found, why)) {
        code = EXIT_ERROR;
    } else if (found.status == SE_STATUS_UNSOLVABLE) {
        *expect = (se_expectation){true, SE_STATUS_UNSOLVABLE, SE_NEVER};
    } else if (found.status == SE_STATUS_SOLVED && found.optimal) {
        *expect = (se_expectation){true, SE_STATUS_SOLVED, (se_distance)found.length};
    }
    if (is_solved) {
        se_result_clear(&found);
        return code;
    }
    se_result_clear(result);
    *result = found;
    return code == EXIT_YES && found.status != SE_STATUS_SOLVED ? explain(&found, why) : code;
}
