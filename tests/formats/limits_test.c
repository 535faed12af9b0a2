/* Input past a limit is refused, and input below it is read: --memory, and noise on a pipe. */
#include "tests/support/shell.h"

#include <sys/resource.h>

/* `many N TEXT` writes lines, and `wide N TEXT` one line. `refused WORDS FLAGS...` validates
 * standard input, and wants an error with those words. */
#define TOOLS                                                                                      \
    "many() { yes -- \"$2\" | head -n \"$1\"; }; wide() { many \"$@\" | tr -d '\\n'; }\n"          \
    "refused() { words=$1; shift; exits 2 slidengine validate - \"$@\" >out 2>said\n"              \
    "  grep -q -e \"$words\" said || { echo \"no '$words' under $*:\"; tail -n 1 said; }; }\n"     \
    "small() { printf 'puzzle: fifteen\\nstart: 1 2/3 .\\n'; }\n"

/* A sanitizer's own memory would hide the program's. Its runtime defines this function. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern void __sanitizer_print_stack_trace(void) __attribute__((weak));

static void check_peak(long megabytes) {
    struct rusage usage;
    CHECK(getrusage(RUSAGE_CHILDREN, &usage) == 0);
    describe_case("a peak of %ld KB", usage.ru_maxrss);
    CHECK(usage.ru_maxrss < megabytes * 1024 || __sanitizer_print_stack_trace != NULL);
}

static void a_record_too_large_for_the_memory_is_refused(void) {
    check_script(
        TOOLS
        "big() { refused 'larger --memory' --memory 32M \"$@\"; }\n"
        "{ small; printf 'meta: ['; wide 500000 '[a,b],'; echo ']'; } | big\n"
        "{ small; printf 'name: '; wide 4000000 0123456789; } | big\n"
        "{ small; echo 'moves: |'; many 5000000 '  R L R L'; } | big\n"
        "{ small; printf 'moves: '; wide 700000 'R L '; } | big\n"
        "{ small; printf 'moves: '; wide 400000 'R L '; echo X; } |\n"
        "  exits 1 slidengine validate - --memory 32M | grep -c 'move 800001 '\n"
        "{ printf '{\"meta\": ['; many 700000 1,; echo ']}'; } | big\n"
        "{ printf 'puzzle: coin-ends\\nstart: '; wide 500000 xo; } | big\n"
        "{ seq -s ' ' 999 | tr '\\n' ' '; printf '0/ '; wide 9000 R999L999; } | big --from slidy\n"
        "many 1000 \"$(seq -s ' ' 1000)\" | big --from grid\n"
        "for format in korf burns; do seq -s ' ' 0 999999 | big --from $format; done\n"
        "seq -s / 0 999999 | big --from slidy\n"
        "for format in tatham rush trace; do wide 4000000 xoxoxoxoxo | big --from $format; done\n"
        "{ printf 'SAVEFILE:1:x\\nGAME:7:Sixteen\\nPARAMS:6:1000x1\\nDESC:3892:'; seq -s , 1000\n"
        "  echo STATEPOS:5:20001; many 20000 MOVE:6:R0,999; } | big",
        "1\n");
    check_peak(32);
}

static void the_records_after_a_large_one_are_read(void) {
    check_script(TOOLS "{ small; printf 'meta: ['; wide 200000 '[a,b],'; printf ']\\n---\\n'\n"
                       "  small; } | refused 'larger --memory' --memory 32M; tail -n 1 out",
                 "2 puzzles: 1 valid, 1 error\n");
}

/* The reports wait behind the first, which takes a second. */
static void a_batch_keeps_to_the_memory(void) {
    check_script(
        TOOLS "{ small; printf 'meta: ['; wide 20000 '[a,b],'; printf ']\\n---\\n'; } >one\n"
              "{ cat endless.yaml; echo ---; for i in $(seq 30); do cat one; done; } |\n"
              "  slidengine run - --memory 32M --jobs 2 --time 1 2>said | tail -n 1\n"
              "{ printf 'puzzle: coin-ends\\nstart: %064d' 1 | tr 0 y; wide 150000 ' x'; } |\n"
              "  slidengine convert - --to yaml --memory 32M >out\n"
              "[ $(wc -c <out) -lt 1000000 ]\n"
              "seq 100000 | sed 's/.*/{\"puzzle\": \"coin-ends\", \"start\": \"a& b\"}/' |\n"
              "  slidengine validate - --memory 6M 2>said | tail -n 1; grep -c 'larger --m' said",
        "31 puzzles: 31 solved\n100000 puzzles: 100000 valid\n1\n");
    check_peak(32);
}

/* The first log is larger than the memory, and is still resumed. */
static void a_resumed_log_is_read_within_the_memory(void) {
    check_script(TOOLS "small >in.yaml; slidengine run in.yaml -o own >out\n"
                       "resume() { slidengine run in.yaml --resume -o log --memory 32M 2>&1; }\n"
                       "with() { sed '/^rules/q' own; cat; sed '1,/^rules/d' own; }\n"
                       "{ printf 'name: '; wide 40000 0123456789; echo x; } | with >named\n"
                       "cat $(many 90 named) own >log; resume\n"
                       "{ printf 'meta: ['; wide 500000 '[a,b],'; echo ']'; } | with >log\n"
                       "cp log before; exits 2 resume; cmp log before",
                 "slidengine: skipped 1 puzzle that the log already answers\n"
                 "log: this log is too large to resume in this memory; give a larger --memory\n");
    check_peak(32);
}

static void endless_noise_is_refused(void) {
    check_script(TOOLS
                 "for format in yaml json grid korf burns slidy tatham rush trace; do\n"
                 "  yes 'hello there' | refused 'million skipped lines' --from $format; done\n"
                 "yes hello | refused 'million skipped lines'\n"
                 "yes -- --- | refused 'million skipped lines'\n"
                 "yes \"$(wide 1000 'so on ')\" | refused '32 MB of skipped' --from rush\n"
                 "yes '' | refused 'ten million lines'\n"
                 "{ small; yes '# x'; } | refused 'ten million lines'\n"
                 "{ echo 1 2/3 0; cat /dev/zero; } | refused 'NUL bytes'\n"
                 "tr '\\0' a </dev/zero | refused '250 MB' --memory 4G\n"
                 "yes '{\"puzzle\": 1}' | refused 'too many records in a row'\n"
                 "yes '1 1/1 0' | refused 'too many records in a row'",
                 "");
}

static void a_file_or_a_stream_of_puzzles_has_no_such_limit(void) {
    check_script(TOOLS "{ many 1100000 prose; echo 1 2/3 0; many 110000 '1 1/1 0'; } >file\n"
                       "slidengine validate file --from slidy 2>said | tail -n 1\n"
                       "for i in 1 2; do echo 1 2/3 0; many 60000 '1 1/1 0'; many 600000 prose\n"
                       "done | slidengine validate - 2>said | tail -n 1",
                 "110001 puzzles: 1 valid, 110000 errors; 1100000 lines skipped\n"
                 "120002 puzzles: 2 valid, 120000 errors; 1 duplicate, 1200000 lines skipped\n");
}

/* The peak is that of all scripts so far, so the tests that check it come first. */
const test tests[] = {TEST(a_record_too_large_for_the_memory_is_refused),
                      TEST(the_records_after_a_large_one_are_read),
                      LONG_TEST(a_batch_keeps_to_the_memory),
                      TEST(a_resumed_log_is_read_within_the_memory),
                      LONG_TEST(endless_noise_is_refused),
                      LONG_TEST(a_file_or_a_stream_of_puzzles_has_no_such_limit),
                      {0}};
