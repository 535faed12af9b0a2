/* A position's heuristics and exact distance. */
#include "core/base/error.h"
#include "core/compare/heuristics.h"
#include "formats/call/replies.h"
#include "formats/native/json/write.h"
#include "formats/native/schema/builder.h"
#include "formats/position/family.h"

#include <strings.h>
#include <unistd.h>

typedef struct question {
    const se_position *position;
    const char *heuristic; /* to prepare; NULL asks for the distance */
    double seconds;

    se_status status;
    se_error reason;
    se_distance distance;
    se_move move;
} question;

static const se_evaluator *find_prepared(const se_family *family, const char *name) {
    const prepared_heuristic *known = family->heuristics;
    while (known != NULL && strcasecmp(known->evaluator.heuristic->name, name) != 0) {
        known = known->next;
    }
    return known != NULL ? &known->evaluator : NULL;
}

bool se_position_estimate(const se_position *position, const char *name, se_distance *value) {
    if (name == NULL) {
        *value = se_bound(position->family->game, SE_FORWARD, position->bytes);
        return true;
    }
    const se_evaluator *evaluator = find_prepared(position->family, name);
    if (evaluator != NULL) {
        *value = se_evaluate(evaluator, position->bytes, &(se_memo){{0}});
    }
    return evaluator != NULL;
}

bool se_position_recall(const se_position *position, se_distance *distance) {
    se_family *family = position->family;
    if (pthread_mutex_trylock(&family->searching) != 0) {
        return false;
    }
    const bool is_known = se_recall_distance(&family->distances, position->bytes, distance);
    pthread_mutex_unlock(&family->searching);
    return is_known;
}

static se_status prepare(se_family *family, const char *name, se_error *reason) {
    if (find_prepared(family, name) != NULL) {
        return SE_STATUS_VALID;
    }
    const se_heuristic *heuristic =
        se_choose_heuristic(family->game, (se_text){.text = name}, reason);
    if (heuristic == NULL) {
        return SE_STATUS_ERROR;
    }
    prepared_heuristic *made = malloc(sizeof *made);
    if (made == NULL) {
        se_fail_memory(reason);
        return SE_STATUS_ERROR;
    }
    if (!se_evaluator_open(&made->evaluator, family->game, &family->budget, heuristic)) {
        se_budget_explain(&family->budget, reason);
        se_evaluator_close(&made->evaluator);
        free(made);
        return SE_STATUS_UNKNOWN;
    }
    made->next = family->heuristics;
    family->heuristics = made;
    return SE_STATUS_VALID;
}

/* Threads take turns. Waiting counts against the time limit, and can be cancelled. */
static bool await_turn(se_family *family, se_budget *budget) {
    enum { PAUSE_MICROSECONDS = 200 };
    while (pthread_mutex_trylock(&family->searching) != 0) {
        if (!se_budget_lasts(budget)) {
            return false;
        }
        (void)usleep(PAUSE_MICROSECONDS);
    }
    return true;
}

/* The family's budget keeps its count of memory from turn to turn, and takes each one's limits. */
static void renew(se_budget *kept, const se_budget *turn) {
    const size_t used = kept->memory_used;
    *kept = *turn;
    kept->memory_used = used;
}

static void answer(question *asked) {
    se_family *family = asked->position->family;
    se_budget turn;
    se_budget_begin(&turn, &family->game->engine->resources, asked->seconds, 0);
    if (await_turn(family, &turn)) {
        renew(&family->budget, &turn);
        asked->status = asked->heuristic != NULL
                            ? prepare(family, asked->heuristic, &asked->reason)
                            : se_seek_distance(&family->distances, asked->position->bytes,
                                               &asked->distance, &asked->move, &asked->reason);
        pthread_mutex_unlock(&family->searching);
    } else {
        asked->status = SE_STATUS_UNKNOWN;
        se_budget_explain(&turn, &asked->reason);
    }
    se_budget_end(&turn);
}

static exit_code write_answer(FILE *stream, const question *asked) {
    static const exit_code codes[] = {[SE_STATUS_UNSOLVABLE] = EXIT_NO,
                                      [SE_STATUS_ERROR] = EXIT_ERROR,
                                      [SE_STATUS_UNKNOWN] = EXIT_UNDECIDED};
    const se_position *position = asked->position;
    char word[SE_WORD_SIZE];
    se_arena arena = {0};
    se_builder builder = {.arena = &arena, .style = SE_JSON_STYLE};
    se_value *root = se_make(&builder, SE_MAP, NULL);
    se_put_text(&builder, root, "status", se_status_name(asked->status));
    if (asked->status == SE_STATUS_ERROR || asked->status == SE_STATUS_UNKNOWN) {
        se_put_text(&builder, root, "reason", asked->reason.message);
    } else if (asked->status == SE_STATUS_SOLVED) {
        se_put_number(&builder, root, "distance", asked->distance);
    }
    if (asked->status == SE_STATUS_SOLVED && asked->distance > 0) {
        se_write_move(position->family->game, position->bytes, asked->move, word);
        se_put_text(&builder, root, "move", word);
    }
    if (!builder.failed) {
        se_write_json_line(stream, root);
    }
    se_arena_clear(&arena);
    return builder.failed ? EXIT_ERROR : codes[asked->status];
}

static int ask(question asked, se_client *client) {
    replies to_client;
    exit_code code = EXIT_ERROR;
    if (se_replies_open(&to_client, client)) {
        atomic_int spare_threads = (int)se_engine_jobs(asked.position->family->game->engine) - 1;
        se_scope scope = se_replies_scope(&to_client);
        scope.spare_threads = &spare_threads;
        const se_scope *outer = se_enter_scope(&scope);
        answer(&asked);
        (void)se_enter_scope(outer);
        code = write_answer(to_client.records.stream, &asked);
    }
    se_replies_close(&to_client);
    return (int)code;
}

int se_position_prepare(const se_position *position, const char *name, se_client *client) {
    return ask((question){.position = position, .heuristic = name}, client);
}

int se_position_search(const se_position *position, double seconds, se_client *client) {
    return ask((question){.position = position, .seconds = seconds}, client);
}
