/* slidengine plugins check: audits a plugin in a child process, and reports any fault. */
#include "cli/commands/plugins/actions.h"
#include "cli/commands/plugins/child.h"
#include "cli/commands/plugins/test_puzzles.h"
#include "cli/report/text.h"
#include "cli/system/results.h"
#include "cli/system/terminal.h"
#include "formats/commands/plugins.h"

#include <slidengine/audit.h>

#include <inttypes.h>

static checked_plugin as_checked(const child_task *task, const child_state *last) {
    return (checked_plugin){last->name[0] != '\0' ? last->name : task->plugin, last->path,
                            last->position, last->puzzle};
}

/* A search is one long call, so it gets only this share of the time that counts as a hang. */
static const double SOLVER_SHARE = 0.2;

/* Appends as much as fits before `limit`, and "..." if that is not all. */
static char *append(char *end, const char *limit, const char *text) {
    for (; *text != '\0' && end < limit; text++) {
        *end++ = *text;
    }
    stpcpy(end, *text != '\0' ? "..." : "");
    return end;
}

static void draw_position(char text[BOARD_TEXT_SIZE], const se_game *game, const se_board *board) {
    const char *const *labels = se_game_puzzle(game)->labels;
    const char *limit = text + BOARD_TEXT_SIZE - sizeof "...";
    char *end = append(text, limit, "");
    for (uint32_t cell = 0; board != NULL && cell < se_cell_count(board); cell++) {
        end = append(end, limit, labels[board->cells[cell]]);
        end = append(end, limit, (cell + 1) % board->width == 0 ? "\n" : " ");
    }
}

static void draw_puzzle(char text[BOARD_TEXT_SIZE], const se_game *game) {
    FILE *stream = fmemopen(text, BOARD_TEXT_SIZE, "w");
    text[0] = '\0';
    if (stream != NULL) {
        (void)se_write_yaml(stream, &(se_report){.game = game});
        (void)fclose(stream);
    }
}

static void note_call(void *state, const char *member) {
    if (member != NULL) {
        enter_plugin(state, member);
    } else {
        leave_plugin(state);
    }
}

static void note_puzzle(void *state, const se_game *game) {
    draw_puzzle(((child_state *)state)->puzzle, game);
    ((child_state *)state)->position[0] = '\0';
}

static void note_position(void *state, const se_game *game, const se_board *position) {
    draw_position(((child_state *)state)->position, game, position);
}

static exit_code report_fault(const child_task *task, const char *fault, const child_state *last) {
    if (task->chosen->format == FORMAT_JSON) {
        return se_write_failed(task->chosen, as_checked(task, last), fault);
    }
    put_text(results, last->name[0] != '\0' ? last->name : task->plugin);
    fputs(" fails: ", results);
    put_text(results, fault);
    fprintf(results, "%s\n", last->position[0] != '\0' ? "\nposition" : "");
    put_indented(last->position);
    fputs(last->puzzle[0] != '\0' ? "puzzle\n" : "", results);
    put_indented(last->puzzle + (strncmp(last->puzzle, "---\n", 4) == 0 ? 4 : 0));
    return EXIT_NO;
}

static void report_success(const se_plugin *plugin, const se_audit_report *report) {
    fprintf(results,
            "%s passes: %" PRIu64 " position%s of %" PRIu64 " puzzle%s, %" PRIu64
            " of them searched whole\n  moves, notation",
            plugin->name, report->positions, plural(report->positions), report->puzzles,
            plural(report->puzzles), report->whole_puzzles);
    const bool is_blind = plugin->traits & SE_BLIND_TO_LABELS;
    const struct {
        bool is_there;
        const char *name;
    } parts[] = {{plugin->unmove || plugin->traits & SE_REVERSIBLE, "predecessors"},
                 {plugin->encode || plugin->pack, "packing"},
                 {plugin->describe_label || plugin->list_motions || plugin->bind_move, "looks"},
                 {is_blind, "traits"},
                 {is_blind && plugin->shortcuts->symmetry, "symmetries"},
                 {plugin->bound || plugin->bound_from_start, "bounds"},
                 {plugin->shortcuts->estimate != NULL, "estimate"}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        fprintf(results, "%s%s", parts[i].is_there ? ", " : "",
                parts[i].is_there ? parts[i].name : "");
    }
    if (plugin->law != NULL) {
        fprintf(results, ", %" PRIu64 " verdict%s of the law", report->verdicts,
                plural(report->verdicts));
    }
    fprintf(results, ", %" PRIu64 " solution%s\n", report->solutions, plural(report->solutions));
}

/* An `expect` is the only independent evidence that the plugin has the intended rules. */
static bool meets_expect(const se_game *model, const se_expectation *expect, double seconds,
                         child_state *state, se_error *fault) {
    se_result result;
    note_puzzle(state, model);
    enter_plugin(state, "the search for an example's solution");
    se_solve(model, &(se_solve_options){.seconds = seconds}, &result);
    leave_plugin(state);
    const bool is_refuted = se_judge(expect, &result) == SE_REFUTED;
    if (is_refuted && result.status == SE_STATUS_SOLVED) {
        complain(fault,
                 "a solution of %zu move%s, and none under %" PRIu32 ", refutes this "
                 "puzzle's `expect`; mend that or the rules",
                 result.length, plural(result.length), result.lower_bound);
    } else if (is_refuted) {
        complain(fault,
                 "the search refutes this puzzle's `expect`; mend that or the rules (%.400s)",
                 result.reason.message);
    }
    se_result_clear(&result);
    return !is_refuted;
}

static exit_code audit(const child_task *task, const se_plugin *plugin, const test_puzzles *found,
                       child_state *state) {
    const options *chosen = task->chosen;
    const se_audit_options how = {.seed = chosen->numbers[FLAG_SEED],
                                  .most_positions = chosen->numbers[FLAG_COUNT],
                                  .seconds = SOLVER_SHARE * call_timeout(chosen),
                                  .opening = note_puzzle,
                                  .visiting = note_position,
                                  .calling = note_call,
                                  .context = state};
    se_audit_report report;
    const se_status status =
        se_audit((const se_game *const *)found->games, found->count, &how, &report);
    leave_plugin(state);
    if (status == SE_STATUS_ERROR) {
        return fail(chosen, NULL, &report.reason);
    }
    bool passes = status == SE_STATUS_VALID;
    for (size_t i = 0; passes && i < found->count; i++) {
        const se_expectation *expect = &found->expectations[i];
        passes = !expect->given ||
                 meets_expect(found->games[i], expect, how.seconds, state, &report.reason);
    }
    if (!passes) {
        return report_fault(task, report.reason.message, state);
    }
    if (chosen->format == FORMAT_JSON) {
        return se_write_passed(chosen, as_checked(task, state), &report);
    }
    report_success(plugin, &report);
    return EXIT_YES;
}

static exit_code check(const child_task *task, child_state *state) {
    se_error error;
    const se_plugin *plugin = load_task_plugin(task, state, &error);
    if (plugin == NULL) {
        return fail(task->chosen, NULL, &error);
    }
    test_puzzles found;
    const exit_code code = collect_test_puzzles(&found, task, plugin, state)
                               ? audit(task, plugin, &found, state)
                               : EXIT_ERROR;
    enter_plugin(state, "release");
    clear_test_puzzles(&found);
    leave_plugin(state);
    return code;
}

exit_code check_plugin(se_engine *engine, const options *chosen) {
    return run_in_child(&(child_task){check, engine, chosen, chosen->arguments[1],
                                      .on_fault = report_fault, .forbids_output = true});
}
