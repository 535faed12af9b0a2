/* How -o reaches the disk: links, owners, descriptors, full disks and signals. */
#include "tests/support/shell.h"

#include <stdlib.h>
#include <sys/xattr.h>

/* `each FUNCTION` calls it with the name that a command is to write, and then the command.
 * `plainly` runs a command without any privileges of root. */
#define EACH                                                                                       \
    "echo '{puzzle: fifteen, start: 12/.3}' >in.yaml\n"                                            \
    "each() { for how in run explore 'convert --to yaml' 'generate --like' render play; do\n"      \
    "  $1 out.svg slidengine $how in.yaml -o; done | uniq -c | xargs; }\n"                         \
    "plainly() { if [ $(id -u) = 0 ]; then setpriv --bounding-set=-all --inh-caps=-all \"$@\"\n"   \
    "  else \"$@\"; fi; }\n"                                                                       \
    "quietly() { echo L | \"$@\" >shown; }\n"

static void a_file_keeps_its_mode_owner_and_links(void) {
    check_script(EACH "try() { out=$1; shift; rm -f $out real twin; ln -s real $out\n"
                      "  quietly \"$@\" $out; test -L $out; test -s real\n"
                      "  echo old >real; chown 12:34 real || :; chmod 2640 real\n"
                      "  before=$(stat -c '%a %u %g' real); quietly \"$@\" $out\n"
                      "  [ \"$(stat -c '%a %u %g' real)\" = \"$before\" ]\n"
                      "  seq 9999 >real; ln real twin; quietly \"$@\" $out; test real -ef twin\n"
                      "  grep -cx 9999 twin || :; }\n"
                      "each try",
                 "6 0\n");
}

/* An access control list is one. Not every file system has them. */
static void a_file_keeps_its_extended_attributes(void) {
    char *path = format_text("%s/noted.yaml", scratch_folder());
    write_text(path, "old\n");
    const bool is_set = setxattr(path, "user.note", "x", 1, 0) == 0;
    CHECK_TEXT(
        shell("slidengine run --board '1 2/0 3' -o noted.yaml >shown; grep ^moves noted.yaml"),
        "moves: L\nexit 0\n");
    CHECK(!is_set || getxattr(path, "user.note", NULL, 0) == 1);
    free(path);
}

static void only_the_files_own_permission_counts(void) {
    check_script(EACH
                 "try() { out=d/$1; shift; mkdir d; echo old >$out; chmod 555 d\n"
                 "  quietly plainly \"$@\" $out; grep -cx old $out || :\n"
                 "  exits 2 quietly plainly \"$@\" d/new.svg; chmod 755 d\n"
                 "  echo old >$out; chmod 444 $out; exits 2 quietly plainly \"$@\" $out\n"
                 "  chmod 666 $out; chown 12:34 $out || :; before=$(stat -c '%u %g' $out)\n"
                 "  quietly plainly \"$@\" $out; [ \"$(stat -c '%u %g' $out)\" = \"$before\" ]\n"
                 "  grep -cx old $out || :; rm $out; rmdir d; }\n"
                 "each try",
                 "12 0\n");
}

static void descriptors_and_pipes_are_written_directly(void) {
    check_script(EACH "has() { grep -c -m 1 -e '^slidengine: 1' -e '<svg' \"$@\"; }\n"
                      "try() { out=$1; shift; ln -sf /dev/stdout $out; echo earlier >got\n"
                      "  echo L | \"$@\" $out >>got; grep -c earlier got; has got\n"
                      "  echo L | \"$@\" $out | cat >got; has got\n"
                      "  ln -sf /dev/fd/7 $out; echo earlier >got\n"
                      "  quietly \"$@\" $out 7>>got; grep -c earlier got; has got\n"
                      "  exits 2 quietly \"$@\" $out 7>&-\n"
                      "  rm $out; mkfifo $out; cat $out >got & quietly \"$@\" $out; wait $!\n"
                      "  has got; test -p $out; rm $out; }\n"
                      "each try; mkdir d; cp in.yaml d\n"
                      "slidengine convert d --to slidy -o /dev/stdout\n"
                      "slidengine run d -o /dev/stdout | slidengine validate -",
                 "36 1\n1 2/0 3\n-:2: solved in 1 move\n");
}

static void closed_streams_do_no_harm(void) {
    check_script(
        EACH "for resume in '' --resume; do rm -f log\n"
             "  slidengine run batch.yaml $resume -o log <&- >&- 2>&-\n"
             "  slidengine validate log | tail -n 1; done\n"
             "echo L | slidengine play in.yaml -o game >&- 2>&-; grep ^moves game\n"
             "slidengine convert in.yaml --to yaml >&- || echo $?",
        "7 puzzles: 7 solved; 1 duplicate\n7 puzzles: 7 solved; 1 duplicate\nmoves: L\n2\n");
}

static void a_csv_name_gets_csv_or_an_error(void) {
    check_script(
        EACH "slidengine run in.yaml -o a.CSV >shown; slidengine explore in.yaml -o b.csv >shown\n"
             "cut -d, -f5 a.CSV b.csv | xargs\n"
             "for how in 'generate --like' play 'run --resume' convert; do\n"
             "  exits 2 slidengine $how in.yaml -o c.Csv; done; test ! -e c.Csv",
        "status solved status explored\n");
}

static void nothing_is_left_behind(void) {
    check_script(EACH
                 "mkdir d; echo old >d/log\n"
                 "for signal in 1 10 13 15 9; do : >shown\n"
                 "  env --default-signal slidengine run in.yaml endless.yaml $SMALL \\\n"
                 "    --strategy optimal -o d/log >shown &\n"
                 "  await grep -q solved shown; kill -$signal $!; exits $((128 + signal)) wait $!\n"
                 "done; (ulimit -f 1; exits 2 slidengine run batch.yaml -o d/log >/dev/null)\n"
                 "ls -A d; cat d/log\n"
                 "echo mine >d/log.part; for input in typo.yaml in.yaml; do\n"
                 "  echo killed >d/log.slidengine.part\n"
                 "  slidengine run $input -o d/log >shown || :; ls -A d | xargs; done",
                 "log\nold\nlog log.part\nlog log.part\n");
}

static void a_signal_waits_while_a_file_is_replaced(void) {
    check_script("mkdir d; echo old >d/log\n"
                 "export ASAN_OPTIONS=verify_asan_link_order=0\n"
                 "exits 143 env LD_PRELOAD='" BUILD_FOLDER "/tests/cli/.libs/late_signal.so' \\\n"
                 "  slidengine run batch.yaml -o d/log >shown\n"
                 "grep ^exit shown || :; ls -A d; grep -c ^moves d/log",
                 "log\n7\n");
}

const test tests[] = {TEST(a_file_keeps_its_mode_owner_and_links),
                      TEST(a_file_keeps_its_extended_attributes),
                      TEST(only_the_files_own_permission_counts),
                      TEST(descriptors_and_pipes_are_written_directly),
                      TEST(closed_streams_do_no_harm),
                      TEST(a_csv_name_gets_csv_or_an_error),
                      TEST(nothing_is_left_behind),
                      TEST(a_signal_waits_while_a_file_is_replaced),
                      {0}};
