/* Choosing the puzzles of an audit, the smallest first. */
#include "core/audit/checks.h"
#include "core/audit/graph_checks.h"
#include "core/audit/sample.h"
#include "core/game/restate.h"

enum {
    USUAL_POSITIONS = 20000,
    MOST_CUT_CELLS = 6,
    CUT_POSITIONS = 1000, /* more than the arrangements of so many cells */
    PARTIAL_GOALS = 3,    /* made of each model */
    PARTIAL_POSITIONS = 400,
    MOST_CUTS = 6,     /* of one shape from one model */
    STARTS_PER_CUT = 8 /* where a graph does not take in every arrangement by itself */
};

/* It waits for a model, so that a wrong answer on a small board, which says more, comes first. */
static bool check_sharing(se_probe *probe) {
    se_auditor_visit(probe->auditor, probe->game, NULL);
    return se_auditor_check_sharing(probe->auditor);
}

static bool audit_game(se_auditor *auditor, const se_game *game, se_sample_size size, bool is_model,
                       bool *is_whole) {
    se_probe probe;
    *is_whole = false;
    se_watch_data(&auditor->data, game);
    bool going = se_probe_open(&probe, auditor, game);
    if (going) {
        se_state_graph graph;
        going = se_graph_init(&graph, &probe) && se_check_declarations(&probe) &&
                se_sample(&graph, size, is_whole) && se_graph_measure(&graph) &&
                se_check_refinement(&graph) && se_check_distances(&graph) && se_check_law(&graph) &&
                se_check_doubts(&graph) && se_check_layouts(&graph) &&
                (!is_model || (check_sharing(&probe) && se_check_threads(&graph))) &&
                se_check_solvers(&graph) && (!is_model || check_sharing(&probe));
        se_auditor_call(auditor, NULL);
        se_graph_clear(&graph);
    }
    se_probe_close(&probe);
    se_watched_clear(&auditor->data);
    auditor->report->puzzles++;
    auditor->report->whole_puzzles += *is_whole;
    return going;
}

/* ---- Small boards, cut from a model's start ---- */

typedef struct cut {
    uint32_t width;
    uint32_t height;
    se_label cells[MOST_CUT_CELLS];
} cut;

static void fill_cut(cut *part, const se_board *whole, uint32_t left, uint32_t top) {
    for (uint32_t cell = 0; cell < part->width * part->height; cell++) {
        part->cells[cell] =
            whole->cells[(top + cell / part->width) * whole->width + left + cell % part->width];
    }
}

/* Cuts with as many gaps, walls and kinds of piece make much the same puzzles. */
static uint32_t sort_of(const cut *part) {
    uint32_t tallies[SE_FIRST_LABEL + 1] = {0};
    for (uint32_t cell = 0; cell < part->width * part->height; cell++) {
        const se_label label = part->cells[cell];
        bool is_counted = false;
        for (uint32_t earlier = 0; label >= SE_FIRST_LABEL && earlier < cell; earlier++) {
            is_counted |= part->cells[earlier] == label;
        }
        tallies[se_smaller(label, SE_FIRST_LABEL)] += !is_counted;
    }
    return tallies[SE_EMPTY] << 16 | tallies[SE_WALL] << 8 | tallies[SE_FIRST_LABEL];
}

/* The cut is the goal, and shuffles of it are the starts. The plugin may refuse any of them. */
static bool audit_cut(se_auditor *auditor, const se_game *model, const cut *part) {
    const se_board goal = {part->width, part->height, part->cells};
    cut shuffled = *part;
    const se_board start = {part->width, part->height, shuffled.cells};
    bool going = true;
    bool wants_more = true;
    for (int tried = 0; going && wants_more && tried < STARTS_PER_CUT; tried++) {
        se_error refusal;
        se_shuffle_cells(shuffled.cells, se_cell_count(&start), &auditor->random);
        se_auditor_open(auditor, model);
        se_auditor_visit(auditor, model, &start);
        se_auditor_call(auditor, SE_SETTING_UP);
        se_game *game = se_redraw(model, &start, &goal, &refusal);
        if (game != NULL) {
            going = audit_game(auditor, game, (se_sample_size){CUT_POSITIONS, true}, false,
                               &wants_more);
            wants_more &= !se_shuffles(game);
            se_auditor_call(auditor, "release");
        }
        se_game_free(game);
    }
    return going;
}

static bool audit_cuts(se_auditor *auditor, const se_game *model, uint32_t width, uint32_t height) {
    const se_board *whole = &model->puzzle.start;
    uint32_t sorts[MOST_CUTS];
    size_t count = 0;
    for (uint32_t cell = 0; whole->width > 0 && cell < se_cell_count(whole) && count < MOST_CUTS;
         cell++) {
        const uint32_t left = cell % whole->width;
        const uint32_t top = cell / whole->width;
        cut part = {.width = width, .height = height};
        if (left + width > whole->width || top + height > whole->height) {
            continue;
        }
        fill_cut(&part, whole, left, top);
        sorts[count] = sort_of(&part);
        size_t same = 0;
        while (sorts[same] != sorts[count]) {
            same++;
        }
        if (same < count) {
            continue;
        }
        count++;
        if (!audit_cut(auditor, model, &part)) {
            return false;
        }
    }
    return true;
}

/* ---- Partial goals, made from a model's ---- */

/* Each has more wildcards than the last. The plugin may refuse any of them. */
static bool audit_partial_goals(se_auditor *auditor, const se_game *model) {
    const se_board *whole = &model->puzzle.goal;
    bool *is_wild = calloc(se_cell_count(whole), sizeof *is_wild);
    if (is_wild == NULL) {
        return se_auditor_out_of_memory(auditor);
    }
    bool going = true;
    for (int tried = 0; going && tried < PARTIAL_GOALS; tried++) {
        for (uint32_t cell = 0; cell < se_cell_count(whole); cell++) {
            is_wild[cell] |= se_random_below(&auditor->random, 3) == 0;
        }
        se_error refusal;
        bool is_whole = false;
        se_auditor_open(auditor, model);
        se_auditor_visit(auditor, model, NULL);
        se_auditor_call(auditor, "refine_partial, or " SE_SETTING_UP);
        se_game *game = se_with_wildcards(model, is_wild, &refusal);
        going = game == NULL || audit_game(auditor, game, (se_sample_size){PARTIAL_POSITIONS, true},
                                           false, &is_whole);
        se_auditor_call(auditor, "release");
        se_game_free(game);
    }
    free(is_wild);
    return going;
}

/* ---- All the puzzles ---- */

static bool audit_size(se_auditor *auditor, const se_game *model, uint32_t cells) {
    const bool is_cut = cells <= MOST_CUT_CELLS && !auditor->options.cuts_nothing;
    for (uint32_t height = 1; is_cut && height <= cells; height++) {
        if (cells % height == 0 && !audit_cuts(auditor, model, cells / height, height)) {
            return false;
        }
    }
    const uint64_t wanted = auditor->options.most_positions;
    const se_sample_size size = {wanted > 0 ? wanted : USUAL_POSITIONS, .counts_cost = wanted == 0};
    bool is_whole = false;
    const bool is_refined = model->plugin->refine_partial != NULL && !auditor->options.cuts_nothing;
    return cells != se_cell_count(&model->puzzle.start) ||
           (audit_game(auditor, model, size, true, &is_whole) &&
            (!is_refined || audit_partial_goals(auditor, model)));
}

se_status se_audit(const se_game *const *models, size_t count, const se_audit_options *options,
                   se_audit_report *report) {
    se_auditor auditor = {.options = options != NULL ? *options : (se_audit_options){0},
                          .report = report,
                          .status = SE_STATUS_VALID};
    se_audit_options *chosen = &auditor.options;
    chosen->seconds = chosen->seconds > 0 ? chosen->seconds : 1;
    auditor.random = se_random_stream(chosen->seed, 0);
    *report = (se_audit_report){0};
    if (count > 0) {
        se_watch_globals(&auditor.globals, models[0]);
    }
    for (uint32_t cells = 1; cells != UINT32_MAX && auditor.status == SE_STATUS_VALID;) {
        uint32_t next = cells < MOST_CUT_CELLS ? cells + 1 : UINT32_MAX;
        for (size_t i = 0; i < count; i++) {
            const uint32_t own = se_cell_count(&models[i]->puzzle.start);
            if (!audit_size(&auditor, models[i], cells)) {
                break;
            }
            next = own > cells ? se_smaller(next, own) : next;
        }
        cells = next;
    }
    se_watched_clear(&auditor.globals);
    return auditor.status;
}
