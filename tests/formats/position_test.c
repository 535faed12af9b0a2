/* se_position. The Python package's tests compare its distances with exhaustive search. */
#include "tests/support/harness.h"

#include <slidengine/position.h>
#include <stdlib.h>
#include <string.h>

enum { RECORD_SIZE = 256 };

static se_error error;

static se_position *read_position(const char *text) {
    return se_position_read(shared_engine(), text, &error);
}

static void check_and_free(char *text, const char *wanted) {
    CHECK(text != NULL && strstr(text, wanted) != NULL);
    free(text);
}

static bool keep_record(void *record, const char *json) {
    return snprintf(record, RECORD_SIZE, "%s", json) > 0;
}

static void it_steps_and_outlives_its_start(void) {
    se_position *start = read_position("1 2 3/. 4 6/7 5 8");
    se_position *next = se_position_apply(start, "L U", &error);
    CHECK(se_position_apply(start, "L X", &error) == NULL && error.place.column == 3);
    se_position_free(start);
    check_and_free(se_position_moves(next, &error), "D L R");
    check_and_free(se_position_board(next, &error), "1 2 3/4 5 6/7 . 8");
    check_and_free(se_position_puzzle(next, &error), "[\"7\",\".\",\"8\"]],\"goal\"");
    se_position *end = se_position_apply(next, "L", &error);
    CHECK(se_position_is_goal(end) && !se_position_is_goal(next));
    CHECK(read_position("1 2/3") == NULL && error.place.column == 5);
    se_position_free(next);
    se_position_free(end);
}

static void it_is_compared_and_restored_by_value(void) {
    se_position *start = read_position("{puzzle: coin-ends, start: oxxox, goal: xxxoo}");
    se_position *walked = se_position_apply(start, "1>>", &error);
    se_position *drawn = read_position("{puzzle: coin-ends, start: xoxox, goal: xxxoo}");
    CHECK(se_position_equals(walked, drawn) && !se_position_equals(start, drawn));
    size_t size = 0;
    const void *bytes = se_position_bytes(walked, &size);
    se_position *restored =
        se_position_restore(start, bytes, size, se_position_hash(drawn), &error);
    CHECK(restored != NULL && se_position_equals(restored, walked));
    CHECK(se_position_restore(start, bytes, size, se_position_hash(start), &error) == NULL);
    se_position_free(restored);
    se_position_free(drawn);
    se_position_free(walked);
    se_position_free(start);
}

static void its_distance_is_remembered_and_can_be_cancelled(void) {
    char record[RECORD_SIZE] = "";
    se_client client = {.size = sizeof client, .record = keep_record, .context = record};
    se_client cancelled = client;
    se_position *start = read_position("8 6 7/2 5 4/3 . 1");
    se_distance value = 0;
    se_call_cancel(&cancelled);
    CHECK(se_position_search(start, 0, &cancelled) == 3 && strstr(record, "interrupted") != NULL);
    CHECK(!se_position_recall(start, &value));
    CHECK(se_position_search(start, 0, &client) == 0);
    CHECK(strstr(record, "{\"status\":\"solved\",\"distance\":31,\"move\":") != NULL);
    CHECK(se_position_recall(start, &value) && value == 31);
    CHECK(!se_position_estimate(start, "manhattan", &value));
    CHECK(se_position_prepare(start, "euclid", &client) == 2);
    CHECK(se_position_prepare(start, "manhattan", &client) == 0);
    CHECK(se_position_estimate(start, "manhattan", &value) && value == 21);
    se_position_free(start);
}

const test tests[] = {TEST(it_steps_and_outlives_its_start),
                      TEST(it_is_compared_and_restored_by_value),
                      TEST(its_distance_is_remembered_and_can_be_cancelled),
                      {0}};
