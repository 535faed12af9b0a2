/* What `make install` gives. */
#include "tests/support/stage.h"

__attribute__((constructor)) static void find_tools(void) {
    skip_unless(HAS_BUILD_TOOLS);
}

static void the_program_finds_its_plugins_wherever_the_prefix_is_moved(void) {
    check_staged("cp -R \"$STAGE\" moved; program=$PWD/moved${BIN#\"$STAGE\"}/slidengine\n"
                 "\"$program\" plugins | grep -c \" $PWD/moved/.*so$\"\n"
                 "\"$program\" run \"$DATA/doc/slidengine/examples/coins.yaml\" | tail -n 1",
                 "10\nsolved in 20 moves, proved shortest; as expected\n");
}

static void the_library_exports_just_what_its_headers_declare(void) {
    check_staged(
        "readelf -d \"$LIB/libslidengine.so\" | grep -o '\\[libslid.*'\n"
        "nm -D --defined-only \"$LIB/libslidengine.so\" | sed -n 's/.* [^A] //p' >symbols\n"
        "! grep -v '^se_.*@@SLIDENGINE_' symbols\n"
        "include=$(pkg-config --cflags-only-I slidengine | cut -c3- | xargs)\n"
        "sed -n 's/^SE_EXPORT .*[ *]\\(se_[a-z_]*\\)(.*/\\1/p' \"$include\"/slidengine/*.h |"
        " sort >declared\n"
        "sed 's/@.*//' symbols | sort | diff - declared; grep -c '^se_solve$' declared",
        "[libslidengine.so.1]\n1\n");
}

static void a_plugin_exports_one_symbol_and_needs_none_of_ours(void) {
    check_staged("for module in \"$LIB\"/slidengine/*.so; do nm -D \"$module\"; done |"
                 " awk '$2 ~ /^[A-Z]$/ || $2 ~ /^se_/ {print $NF}' | sort | uniq -c | xargs",
                 "10 slidengine_plugin\n");
}

static void a_new_plugin_builds_runs_and_installs(void) {
    check_staged("slidengine plugins new my-frogs >out; cd my-frogs; ls | LC_ALL=C sort | xargs\n"
                 "make -s CFLAGS='-std=c99 -pedantic -Wall -Wextra -Werror'\n"
                 "exits 2 slidengine validate example.yaml 2>&1 | grep -c 'unknown puzzle'\n"
                 "slidengine plugins check my-frogs.so | grep -o '.* passes'\n"
                 "slidengine plugins show my-frogs --plugin my-frogs.so | grep puzzle:\n"
                 "cp -R \"$STAGE\" ../own; own=$PWD/../own\n"
                 "PKG_CONFIG_SYSROOT_DIR= make -s install DESTDIR=\"$own\"\n"
                 "\"$own${BIN#\"$STAGE\"}/slidengine\" run example.yaml | tail -n 1",
                 "Makefile example.yaml my-frogs.c\n1\nmy-frogs passes\n  puzzle: my-frogs\n"
                 "solved in 21 moves, proved shortest; as expected\n");
}

static void a_new_plugin_builds_beside_a_program_that_is_not_installed(void) {
    check_script("unset MAKEFLAGS CFLAGS; slidengine plugins new toad >out; make -s -C toad\n"
                 "SLIDENGINE_PLUGIN_PATH=toad slidengine validate toad/example.yaml",
                 "toad/example.yaml:1: Dudeney's six frogs: valid\n");
}

static void no_libtool_archive_is_installed(void) {
    check_staged("find \"$STAGE\" -name '*.la' -o -name fifteen.so | sed 's|.*/||'",
                 "fifteen.so\n");
}

static void uninstall_leaves_no_file(void) {
    check_staged("cp -R \"$STAGE\" own\n"
                 "make -C '" BUILD_FOLDER "' uninstall DESTDIR=\"$PWD/own\" >out\n"
                 "find own ! -type d",
                 "");
}

const test tests[] = {TEST(the_program_finds_its_plugins_wherever_the_prefix_is_moved),
                      TEST(the_library_exports_just_what_its_headers_declare),
                      TEST(a_plugin_exports_one_symbol_and_needs_none_of_ours),
                      TEST(a_new_plugin_builds_runs_and_installs),
                      TEST(a_new_plugin_builds_beside_a_program_that_is_not_installed),
                      TEST(no_libtool_archive_is_installed),
                      TEST(uninstall_leaves_no_file),
                      {0}};
