#include "tests/support/harness.h"

#include <CUnit/Basic.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FAILURES_SHOWN = 20 };

static char case_text[1024];
static char scratch[] = "/tmp/slidengine-test-XXXXXX";
static se_engine *engine_in_common;
static uint64_t random_state;
static unsigned checks_before;
static unsigned failures_before;

bool check_that(bool passed, const char *file, int line, const char *format, ...) {
    char text[4096] = "";
    if (!passed && CU_get_number_of_failure_records() - failures_before >= MOST_FAILURES_SHOWN) {
        return false;
    }
    if (!passed) {
        const int used = snprintf(text, sizeof text, "[%s] ", case_text);
        va_list values;
        va_start(values, format);
        (void)vsnprintf(text + used, sizeof text - (size_t)used, format, values);
        va_end(values);
    }
    CU_assertImplementation(passed, (unsigned)line, text, file, "", CU_FALSE);
    return passed;
}

bool check_number(int64_t got, int64_t wanted, const char *file, int line, const char *what) {
    return check_that(got == wanted, file, line, "%s is %" PRId64 ", not %" PRId64, what, got,
                      wanted);
}

bool check_text(const char *got, const char *wanted, bool whole, const char *file, int line) {
    const bool passed =
        got != NULL && (whole ? strcmp(got, wanted) == 0 : strstr(got, wanted) != NULL);
    return check_that(passed, file, line, "\"%s\" should %s \"%s\"", got ? got : "(null)",
                      whole ? "be" : "contain", wanted);
}

void describe_case(const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(case_text, sizeof case_text, format, values);
    va_end(values);
}

void *required(void *pointer) {
    if (pointer == NULL) {
        fprintf(stderr, "a test could not be set up [%s]\n", case_text);
        abort();
    }
    return pointer;
}

static char *format_values(const char *format, va_list values) SE_PRINTF(1, 0);
static char *format_values(const char *format, va_list values) {
    char *text = NULL;
    return required(vasprintf(&text, format, values) < 0 ? NULL : text);
}

char *format_text(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = format_values(format, values);
    va_end(values);
    return text;
}

uint32_t random_below(uint32_t bound) {
    random_state = random_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((random_state >> 32) * bound >> 32);
}

const char *scratch_folder(void) {
    return scratch;
}

se_engine *new_engine(se_engine_options options) {
    char *cache = format_text("%s/cache", scratch);
    options.plugin_path = options.plugin_path ? options.plugin_path
                                              : BUILD_FOLDER "/plugins/.libs:" BUILD_FOLDER
                                                             "/tests/fixtures/.libs";
    options.cache_folder = options.cache_folder ? options.cache_folder : cache;
    se_engine *engine = required(se_engine_new(&options));
    free(cache);
    return engine;
}

se_engine *shared_engine(void) {
    if (engine_in_common == NULL) {
        engine_in_common = new_engine((se_engine_options){.jobs = 2});
    }
    return engine_in_common;
}

se_record *read_record(const char *yaml) {
    FILE *stream = required(fmemopen((void *)yaml, strlen(yaml), "r"));
    se_reader *reader = required(se_reader_new(stream, "test", NULL));
    se_record *record = NULL;
    (void)se_reader_next(reader, &record);
    se_reader_free(reader);
    (void)fclose(stream);
    return required(record);
}

se_game *try_game(se_engine *engine, const char *yaml, se_error *error) {
    se_record *record = read_record(yaml);
    se_game *game = se_record_game(engine, record, NULL, error);
    se_record_free(record);
    return game;
}

se_game *new_game(se_engine *engine, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *yaml = format_values(format, values);
    va_end(values);
    se_error error = {0};
    se_game *game = try_game(engine, yaml, &error);
    describe_case("%s%s", game == NULL ? error.message : "", yaml);
    free(yaml);
    return required(game);
}

se_result solve_with(const se_game *game, const char *strategy) {
    se_result result;
    se_solve(game, &(se_solve_options){.strategy.text = strategy}, &result);
    return result;
}

se_result solve_on(se_engine *engine, const char *yaml, se_solve_options options) {
    se_game *game = new_game(engine, "%s", yaml);
    se_result result;
    se_solve(game, &options, &result);
    se_game_free(game);
    se_engine_free(engine);
    return result;
}

static void begin_test(void) {
    case_text[0] = '\0';
    random_state = 1;
    checks_before = CU_get_number_of_asserts();
    failures_before = CU_get_number_of_failure_records();
}

static void end_test(void) {
    if (CU_get_number_of_asserts() == checks_before) {
        (void)check_that(false, __FILE__, __LINE__, "the test checked nothing");
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

/* CUnit's own status says nothing of failed checks, so this works it out. An argument picks the
 * tests whose names contain it. */
int main(int count, char **words) {
    enum { OPEN_FOLDERS = 8 };
    if (mkdtemp(scratch) == NULL || CU_initialize_registry() != CUE_SUCCESS) {
        return EXIT_FAILURE;
    }
    unsetenv("SLIDENGINE_PLUGIN_PATH");
    unsetenv("SLIDENGINE_PLAIN");
    setenv("XDG_STATE_HOME", scratch, true);
    CU_pSuite suite =
        required(CU_add_suite_with_setup_and_teardown(words[0], NULL, NULL, begin_test, end_test));
    const char *wish = getenv("SLIDENGINE_TEST_LONG");
    const bool skips_long = wish != NULL && strcmp(wish, "skip") == 0;
    for (const test *next = tests; next->name != NULL; next++) {
        if (count < 2 ? !(next->is_long && skips_long) : strstr(next->name, words[1]) != NULL) {
            required(CU_add_test(suite, next->name, next->run));
        }
    }
    CU_basic_set_mode(CU_BRM_VERBOSE);
    const bool passed = CU_basic_run_tests() == CUE_SUCCESS && CU_get_number_of_tests_run() > 0 &&
                        CU_get_number_of_failure_records() == 0;
    CU_cleanup_registry();
    se_engine_free(engine_in_common);
    (void)nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
