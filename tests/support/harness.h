/* What every test program shares: its main(), checks that show their values, and an engine.
 *
 * A program defines `tests`. It runs with a scratch folder of its own, which holds the table cache
 * and is removed at the end. */
#ifndef TESTS_SUPPORT_HARNESS_H
#define TESTS_SUPPORT_HARNESS_H

#include <slidengine/formats.h>

typedef struct test {
    const char *name;
    void (*run)(void);
    bool is_long;
} test;

#define TEST(function)                                                                             \
    { #function, function, false }

/* One that takes seconds, on code that shorter tests also run. With SLIDENGINE_TEST_LONG=skip it is
 * left out, as CI does under the sanitizers. */
#define LONG_TEST(function)                                                                        \
    { #function, function, true }

/* Ends with a test that has no name. A test that checks nothing fails. */
extern const test tests[];

/* Each check gives whether it passed. */
#define CHECK(condition) check_that((condition), __FILE__, __LINE__, "%s", #condition)
#define CHECK_NUMBER(got, wanted)                                                                  \
    check_number((int64_t)(got), (int64_t)(wanted), __FILE__, __LINE__, #got)
#define CHECK_TEXT(got, wanted) check_text((got), (wanted), true, __FILE__, __LINE__)
#define CHECK_CONTAINS(got, wanted) check_text((got), (wanted), false, __FILE__, __LINE__)

bool check_that(bool passed, const char *file, int line, const char *format, ...) SE_PRINTF(4, 5);
bool check_number(int64_t got, int64_t wanted, const char *file, int line, const char *what);
bool check_text(const char *got, const char *wanted, bool whole, const char *file, int line);

/* Says what the following checks are about, for their failure messages. */
void describe_case(const char *format, ...) SE_PRINTF(1, 2);

/* These end the program if the test cannot go on. */
void *required(void *pointer);
char *format_text(const char *format, ...) SE_PRINTF(1, 2); /* the caller frees it */

/* From 0 to `bound` - 1. Each test starts from the same seed. */
uint32_t random_below(uint32_t bound);

const char *scratch_folder(void);

/* An engine that finds the built plugins and those of the tests. Without a cache folder in the
 * options, it uses the scratch folder's. */
se_engine *new_engine(se_engine_options options);

/* One such engine, with two jobs, that lasts as long as the program. */
se_engine *shared_engine(void);

/* The first record of a YAML text. */
se_record *read_record(const char *yaml);

/* The game of a YAML text, or NULL and the error. */
se_game *try_game(se_engine *engine, const char *yaml, se_error *error);

/* The same, for a text that must be a puzzle. It also describes the case. */
se_game *new_game(se_engine *engine, const char *format, ...) SE_PRINTF(2, 3);

se_result solve_with(const se_game *game, const char *strategy);

/* Solves a YAML text's puzzle on an engine, which it then frees. */
se_result solve_on(se_engine *engine, const char *yaml, se_solve_options options);

#endif
