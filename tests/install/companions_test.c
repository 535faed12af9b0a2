/* The installed files that other programs read: headers, manual page, completion and schema. */
#include "tests/support/stage.h"

#define VALIDATOR "/usr/bin/python3 -m jsonschema"

__attribute__((constructor)) static void find_tools(void) {
    skip_unless(HAS_BUILD_TOOLS
                " && command -v c++ && command -v groff && command -v bash && " VALIDATOR
                " --version");
}

static void each_header_compiles_alone_as_c99_and_as_cxx(void) {
    check_staged(
        "flags=$(pkg-config --cflags slidengine)\n"
        "for header in \"$SOURCE\"/*/include/slidengine/*.h; do\n"
        "  echo \"#include <slidengine/${header##*/}>\" >\"${header##*/}.c\"\n"
        "done\n"
        "for compiler in 'cc -std=c99' 'c++ -x c++ -std=c++11' 'c++ -x c++ -std=c++20'; do\n"
        "  $compiler -pedantic -Wall -Wextra -Wconversion -Werror -fsyntax-only $flags *.c\n"
        "done\n"
        "{ cat *.c; echo 'int main() { puts(se_version()); }'; } >main.cc\n"
        "c++ main.cc $flags $(pkg-config --libs slidengine); ./a.out",
        PACKAGE_VERSION "\n");
}

static void the_manual_page_has_every_command_and_flag(void) {
    check_staged(
        "groff -man -ww -Tascii -P-cbou -rHY=0 \"$DATA/man/man1/slidengine.1\" >page 2>said\n"
        "cat said; slidengine --help >help\n"
        "for command in $(sed -n '/^  run /,/^$/p' help | cut -c3-11); do\n"
        "  grep -q \"^       $command \" page; slidengine $command --help >>help\n"
        "done\n"
        "flags() { grep -o -- '--[a-z][a-z-]*' $1 | sort -u; }\n"
        "flags page >in-page; flags help | diff - in-page; grep -c resume in-page",
        "1\n");
}

static void the_manual_page_has_examples_that_work(void) {
    check_staged(
        "sed -n 's/\\\\-/-/g; /^.SH EXAMPLES/,${/^slidengine /p}' \"$DATA/man/man1/slidengine.1\" |"
        " sh -e >out; ls *.html",
        "solution.html\n");
}

static void bash_completes_commands_flags_and_values(void) {
    check_staged(
        "try() { bash -c '. \"$0\"; COMP_WORDS=(slidengine \"$@\"); COMP_CWORD=$#\n"
        "  _slidengine slidengine \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
        "  echo \"${COMPREPLY[*]}\"' \"$DATA/bash-completion/completions/slidengine\" \"$@\"; }\n"
        "try p; try run --sh; try plugins show coin-; try convert --to t; try run fi\n"
        "try run --strategy = o; try generate --seed 1 fif",
        "play plugins\n--shard --shorten\ncoin-ends coin-gap coin-lattice\ntatham "
        "trace tws\n\noptimal\nfifteen\n");
}

/* The error for an unknown strategy lists the engine's table. */
static void help_the_manual_page_and_completion_name_every_strategy(void) {
    check_staged(
        "exits 2 slidengine run \"$EXAMPLES/sixteen-swap.yaml\" --strategy '?' >said 2>&1\n"
        "slidengine run --help | sed -n '/^  --strategy/,/^  --time/p' >help\n"
        "sed -n '/^.BI .-.-strategy/,/^.TP/p' \"$DATA/man/man1/slidengine.1\" >page\n"
        "grep -e --strategy \"$DATA/bash-completion/completions/slidengine\" >completion\n"
        "sed -n 's/.* auto,/auto/p' said | sed 's/,//g; s/ or / /' | tr ' ' '\\n' >names\n"
        "for name in $(cat names); do\n"
        "  for list in help page completion; do grep -qw $name $list || echo $list $name; done\n"
        "done; grep -cx idastar names",
        "1\n");
}

static void the_schema_takes_examples_and_logs_and_refuses_mistakes(void) {
    check_staged(
        "fits() { " VALIDATOR
        " $(printf ' -i %s' \"$@\") \"$DATA/slidengine/puzzle.schema.json\"; }\n"
        "slidengine run \"$EXAMPLES\" --time 1ms --format json >records || :\n"
        "/usr/bin/python3 -c 'import json, sys, yaml\n"
        "for path in sys.argv[1:]:\n"
        "    for puzzle in yaml.safe_load_all(open(path)): print(json.dumps(puzzle))'"
        " \"$EXAMPLES\"/*.yaml >>records\n"
        "split -l 1 records record-; fits record-*; grep -o '\"puzzle\":\"[^\"]*' records | sort "
        "-u | wc -l\n"
        "for wrong in '\"gaol\": 1' '\"rules\": {\"metric\": \"step\"}' '\"expect\": {\"length\": "
        "-1}'\n"
        "do echo \"{\\\"puzzle\\\": \\\"fifteen\\\", \\\"start\\\": \\\"1.\\\", $wrong}\" >wrong\n"
        "  exits 1 fits wrong; exits 2 slidengine validate wrong\n"
        "done",
        "10\n");
}

const test tests[] = {TEST(each_header_compiles_alone_as_c99_and_as_cxx),
                      TEST(the_manual_page_has_every_command_and_flag),
                      TEST(the_manual_page_has_examples_that_work),
                      TEST(bash_completes_commands_flags_and_values),
                      TEST(help_the_manual_page_and_completion_name_every_strategy),
                      TEST(the_schema_takes_examples_and_logs_and_refuses_mistakes),
                      {0}};
