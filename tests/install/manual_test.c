/* The commands of the README and the manual, run as they are printed. */
#include "tests/support/stage.h"

/* `follow PAGE` runs a page in a folder that looks like the checkout. */
#define FOLLOW                                                                                     \
    "cp -R \"$DATA/doc/slidengine/examples\" .; ln -s \"$BIN\" build\n"                            \
    "follow() { awk -f \"$SOURCE/tests/install/manual.awk\" \"$1\" >page.sh; sh -e page.sh >out; " \
    "}\n"

__attribute__((constructor)) static void find_tools(void) {
    skip_unless(HAS_BUILD_TOOLS " && grep -qs EGif '" BUILD_FOLDER "/modules/.libs/painter.so'");
}

/* The library does not know that it has been staged. */
static void every_page_works(void) {
    check_staged(
        FOLLOW
        "for page in $(find \"$DATA/doc/\" -name '*.md'); do\n"
        "  case $page in */library.md) found=$LIB/slidengine;; *) found=;; esac\n"
        "  SLIDENGINE_PLUGIN_PATH=$found follow \"$page\"\n"
        "  [ ! -s page.sh ] || basename \"$page\" .md\n"
        "done >pages; LC_ALL=C sort pages | xargs; ls hop/hop.html solve picture.gif | xargs",
        "README cluster commands comparing files formats levels library pictures plugins puzzles "
        "questions writing\n"
        "hop/hop.html picture.gif solve\n");
}

static void a_wrong_page_fails(void) {
    check_staged(FOLLOW "block() { printf '```%s\\n%b\\n```\\n' \"$1\" \"$2\" >page.md; }\n"
                        "block console '$ echo 1\\n1'; follow page.md\n"
                        "block console '$ echo 1\\n2'; exits 1 follow page.md\n"
                        "block sh 'slidengine walk\\ntrue'; exits 2 follow page.md\n"
                        "block yaml 'puzle: fifteen'; exits 2 follow page.md",
                 "");
}

static void the_manual_is_installed_whole_and_its_links_hold(void) {
    check_staged(
        "cd \"$SOURCE\"; for page in README.md docs/*.md; do\n"
        "  cd \"$DATA/doc/slidengine\"; ls $page >/dev/null\n"
        "  grep -o ']([^)]*)' $page | tr -d '])(' | while IFS='#' read -r file anchor; do\n"
        "    target=$(dirname $page)/${file:-${page##*/}}; ls $target >/dev/null\n"
        "    [ -z \"$anchor\" ] || tr 'A-Z ' a-z- <$target | grep -qx \"##*-$anchor\" ||\n"
        "      echo \"$page: $anchor\"\n"
        "  done\n"
        "done",
        "");
}

const test tests[] = {TEST(every_page_works),
                      TEST(a_wrong_page_fails),
                      TEST(the_manual_is_installed_whole_and_its_links_hold),
                      {0}};
