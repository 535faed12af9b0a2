#include "tests/support/shell.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SKIPPED = 77 };

/* The two hard boards are Korf and Felner's number 50 (2002) and Korf's number 3 (1985). */
static const char prelude[] =
    "set -e; SMALL='--memory 6M --jobs 1'\n"
    "echo '{puzzle: fifteen, goal: blank-first, start: 23 1 12 6 16/2 20 10 21 18/"
    "14 13 17 19 22/. 15 24 3 7/4 8 5 9 11}' >endless.yaml\n"
    "echo '{puzzle: fifteen, goal: blank-first, start: 14 7 8 2/13 11 10 4/9 12 5 ./3 6 1 15}'"
    " >long.yaml\n"
    "n=0; for board in 867/254/3.1 123/456/7.8 123/485/76. 123/456/7.8 647/85./321 1.3/425/786"
    " 413/.25/786\n"
    "do n=$((n + 1)); printf -- '---\\n{puzzle: fifteen, name: p%d, start: %s}\\n' $n $board\n"
    "done >batch.yaml\n"
    "await() { tries=0; until \"$@\" 2>/dev/null; do\n"
    "  [ $((tries += 1)) -lt 6000 ] || { echo \"never: $*\"; return 1; }; sleep 0.01; done; }\n"
    "exits() { wanted=$1; shift; code=0; \"$@\" || code=$?\n"
    "  [ $code = $wanted ] || echo \"exit $code, not $wanted: $*\"; }\n"
    "se_call() { SLIDENGINE_PLUGIN_PATH='" BUILD_FOLDER "/plugins/.libs'"
    " '" BUILD_FOLDER "/tests/version1.1/call' \"$1\"; }\n"
    "trap '[ $? = 0 ] || [ -z \"$!\" ] || kill $!' EXIT\n";

typedef struct transcript {
    int code;
    char *output;
    char *errors;
} transcript;

/* Gives -1 if the shell does not start, or is killed. */
static int run_shell(const char *script) {
    pid_t child = 0;
    int status = -1;
    char *const words[] = {"sh", "-c", (char *)script, NULL};
    const bool has_exited = posix_spawn(&child, "/bin/sh", NULL, NULL, words, environ) == 0 &&
                            waitpid(child, &status, 0) == child && WIFEXITED(status);
    return has_exited ? WEXITSTATUS(status) : -1;
}

/* Both outputs go to files in the scratch folder. fontconfig's settings look like a leak. */
static transcript run_in(const char *folder, const char *setup, const char *script) {
    write_text("leaks", "leak:libfontconfig\n");
    char *whole =
        format_text("cd '%s' && exec >out 2>errors </dev/null || exit\n"
                    "export PATH='" BUILD_FOLDER "':\"$PATH\" SOURCE='" SOURCE_FOLDER "'\n"
                    "export EXAMPLES=\"$SOURCE/examples\" SLIDENGINE_CACHE=\"$PWD/cache\"\n"
                    "export LSAN_OPTIONS=\"suppressions=$PWD/leaks:print_suppressions=0\"\n"
                    "cd '%s' || exit\n%s%s",
                    scratch_folder(), folder, setup, script);
    const int code = run_shell(whole);
    free(whole);
    return (transcript){code, required(read_file("out", NULL)),
                        required(read_file("errors", NULL))};
}

/* Without `input`, there is no in.yaml. */
static transcript run_in_new_folder(const char *setup, const char *script, const char *input) {
    static unsigned count;
    char *folder = format_text("%u", ++count);
    char *input_path = format_text("%s/in.yaml", folder);
    make_folder(folder);
    if (input != NULL) {
        write_text(input_path, input);
    }
    const transcript seen = run_in(folder, setup, script);
    free(input_path);
    free(folder);
    return seen;
}

const char *shell(const char *format, ...) {
    static const char setup[] =
        "export SLIDENGINE_PLUGIN_PATH='" BUILD_FOLDER "/tests/fixtures/.libs' LC_ALL=C.UTF-8\n"
        "unset NO_COLOR TMUX; exec 2>&1\n";
    static char *output;
    char script[4096];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(script, sizeof script, format, values);
    va_end(values);
    const transcript seen = run_in(".", setup, script);
    free(output);
    output = format_text("%sexit %d\n", seen.output, seen.code);
    free(seen.errors);
    free(seen.output);
    return output;
}

void check_session(session wanted) {
    describe_case("%s", wanted.script);
    const transcript seen = run_in_new_folder("", wanted.script, wanted.input);
    CHECK_NUMBER(seen.code, wanted.code);
    CHECK_CONTAINS(seen.output, wanted.output);
    check_text(seen.errors, wanted.errors ? wanted.errors : "", wanted.errors == NULL, __FILE__,
               __LINE__);
    CHECK(strchr(seen.output, '\033') == NULL && strchr(seen.errors, '\033') == NULL);
    free(seen.errors);
    free(seen.output);
}

void check_script(const char *script, const char *wanted) {
    const transcript seen = run_in_new_folder(prelude, script, NULL);
    describe_case("%s", seen.errors);
    CHECK_NUMBER(seen.code, 0);
    CHECK_TEXT(seen.output, wanted);
    free(seen.errors);
    free(seen.output);
}

void skip_unless(const char *command) {
    const char *wish = getenv("SLIDENGINE_TEST_TOOLS");
    wish = wish != NULL ? wish : "";
    char *quiet = format_text("{ %s; } >/dev/null 2>&1", command);
    const bool is_met = strcmp(wish, "skip") != 0 && run_shell(quiet) == 0;
    free(quiet);
    if (!is_met) {
        printf("not run; it needs: %s\n", command);
        exit(strcmp(wish, "require") == 0 ? EXIT_FAILURE : SKIPPED);
    }
}

bool has_module(const char *name) {
    char *path = format_text(BUILD_FOLDER "/modules/.libs/%s.so", name);
    const bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}
