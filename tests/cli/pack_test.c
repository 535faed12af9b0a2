/* Game packs: writing and reading them, and sorting, filtering and thinning a collection. */
#include "tests/support/shell.h"

#define LEVELS "cp \"$SOURCE\"/tests/version1.1/files/levels.yaml .\n"

/* 200 lines, named by `meta.positions`. Line N has the length N % 10 and N % 3 walls. */
#define DATABASE                                                                                   \
    "awk 'BEGIN { for (n = 1; n <= 200; n++) printf \"%02d %soooooooooAAoBoooooBoooooooooooooo "   \
    "%d\\n\","                                                                                     \
    " n % 10, substr(\"xxooo\", 3 - n % 3, 3), n }' >db\n"                                         \
    "take() { slidengine convert db --to rush \"$@\" 2>said; }\n"                                  \
    "column() { cut -d ' ' -f $1 | xargs; }\n"

#define OPEN "{\"levels\": [\n{\"puzzle\": \"blocks\", \"width\": 3, \"height\": 1,\n"
#define HERO "\"pieces\": [{\"id\": \"*\", \"cells\": [[0, 0]]}],\n"
#define EXIT "\"exit\": {\"piece\": \"*\", \"cells\": [[2, 0]]}"

static void a_pack_reads_back_whole(void) {
    check_script(LEVELS "exits 1 slidengine convert levels.yaml --to pack -o pack.json 2>said\n"
                        "grep -c '^levels.yaml:2[0-9]:1: warning: .*it is unsolvable' said\n"
                        "kept() { sed -E 's/,\"expect\":[^}]*\\}//; s/,\"moves\":.*/}/'; }\n"
                        "slidengine convert levels.yaml --to json 2>said | kept >wanted\n"
                        "slidengine convert pack.json --to json 2>said | kept | diff wanted -\n"
                        "slidengine convert pack.json --to yaml 2>said |"
                        " exits 1 slidengine convert - --to pack 2>said | diff pack.json -\n"
                        "slidengine run pack.json --from pack 2>said | grep -c 'as expected'",
                 "1\n5\n");
}

static void mistakes_in_a_pack_have_their_place(void) {
    static const char *const cases[][2] = {
        {OPEN HERO EXIT ", \"solution\": [{\"piece\": \"*\", \"steps\": \"RR\"}]}]}", "exit 0"},
        {OPEN HERO EXIT ", \"solution\": [\n {\"piece\": \"*\", \"steps\": \"L\"}]}]}",
         "in.json:5:2: "},
        {OPEN HERO EXIT ", \"solution\": [\n {\"piece\": \"*\"}]}]}",
         "5:2: a move has a piece and"},
        {OPEN HERO EXIT ",\n\"walls\": [[3, 0]]}]}", "5:11: this cell is off the board"},
        {OPEN HERO EXIT ",\n\"walls\": [[0]]}]}", "5:11: a cell is [x, y]"},
        {OPEN HERO EXIT ",\n\"walls\": [[0, 0]]}]}", "3:34: '#' is in this cell already, by 5:11"},
        {OPEN HERO EXIT ",\n\"lenght\": 1}]}", "5:2: unknown key 'lenght'"},
        {OPEN HERO EXIT ", \"goal\": \".*.\"}]}", "4:9: the goal does not show '*' in these cells"},
        {OPEN HERO "\"exit\": {\"piece\": \"a\", \"cells\": [[2, 0]]}}]}",
         "4:20: the exit is the hero's"},
        {OPEN HERO "\"exit\": {\"piece\": \"*\", \"cells\": [[2, 0]], \"side\": \"left\"}}]}",
         "are at the right side"},
        {OPEN "\"pieces\": [{\"id\": \"*\", \"cells\": [[0, 0]], \"axis\": \"both\"}]}]}",
         "only a piece on rails"},
        {OPEN "\"rules\": {\"rails\": true}, \"pieces\": [{\"id\": \"*\", \"cells\": [[0, 0], [1, "
              "0]], \"axis\": \"vertical\"}]}]}",
         "give the axis \"horizontal\""},
        {OPEN "\"pieces\": [{\"id\": \"*\", \"cells\": [[0, 0]]},\n{\"id\": \"*\", \"cells\": [[1, "
              "0]]}]}]}",
         "4:9: another piece has this id"},
        {OPEN EXIT "}]}", "2:1: the key 'pieces' is missing"},
        {OPEN HERO EXIT "},", "never closed"},
        {OPEN HERO EXIT "}],\n\"slidengine\": 2}", "5:15: this slidengine reads format version 1"},
        {OPEN HERO EXIT "}], \"meta\": 1}", "belongs to the pack and to no level"},
        {"{\"levels\": []}", "holds no puzzle"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        describe_case("%s", cases[i][0]);
        write_text("in.json", cases[i][0]);
        CHECK_CONTAINS(shell("slidengine validate in.json"), cases[i][1]);
    }
}

static void a_broken_level_costs_only_itself(void) {
    check_script(LEVELS "exits 1 slidengine convert levels.yaml --to pack -o pack.json 2>said\n"
                        "sed '3s/]}],/],/; 3s/},$/,/' pack.json >cut.json\n"
                        "exits 2 slidengine convert cut.json --to json 2>said | grep -c start",
                 "4\n");
}

static void a_wrong_length_is_not_packed(void) {
    check_script(
        "for moves in '' ', moves: L L'; do\n"
        "  echo \"{puzzle: fifteen, start: 123/456/.78, expect: {length: 4}$moves}\" |"
        " exits 2 slidengine convert - --to pack 2>&1 | grep -o 'wrong: it is solved in 2'\n"
        "done\n"
        "slidengine convert endless.yaml --to pack --strategy fast |"
        " grep -o '\"length\":null,\"solution\":.{'",
        "wrong: it is solved in 2\nwrong: it is solved in 2\n\"length\":null,\"solution\":[{\n");
}

static void generate_and_calls_write_one_document(void) {
    check_script("slidengine generate fifteen --size 3x2 --length 7 --count 3 --seed 1 --to pack "
                 "-o pack.json 2>said\n"
                 "grep -c '\"length\":7,\"solution\":.{' pack.json; slidengine validate pack.json "
                 "| tail -n 1\n"
                 "se_call '{\"command\": \"convert\", \"arguments\": [\"pack.json\"], \"options\": "
                 "{\"to\": \"pack\", \"count\": 2}}' 2>said >reply\n"
                 "wc -l <reply; grep -o 'levels\\|solution' reply | xargs",
                 "3\n3 puzzles: 3 solved\n1\nlevels solution solution\n");
}

static void a_collection_is_filtered_and_sorted(void) {
    check_script(
        DATABASE
        "take --length 3 --walls 2 | column 3; grep -o 'took.*' said\n"
        "take --length 8..9 --walls 0 --sort | column 3\n"
        "take --sort | sort -c -s -k 1,1\n"
        "sed -i '1s/^...//' db; take --sort | tail -n 1 | column 2; grep -o '1 with no known "
        "length' said\n"
        "take --length 0..9 | wc -l; grep -o 'left out 1 with' said\n"
        "echo kept >out; exits 1 take --length 20 -o out; cat out\n"
        "exits 2 take --sort -o folder/; exits 2 take --graded; exits 2 take --sort --memory 4K",
        "23 53 83 113 143 173\ntook 6 of 200 puzzles\n"
        "18 48 78 108 138 168 198 9 39 69 99 129 159 189\n"
        "1\n1 with no known length\n199\nleft out 1 with\nkept\n");
}

static void a_collection_is_thinned(void) {
    check_script(
        DATABASE
        "take --graded --length 2..5 | column 1\n"
        "take --graded --length 1..9 --count 3 | column 1\n"
        "take --graded --length 1..3 --count 6 --walls 1 | column 1\n"
        "exits 1 take --graded --length 9..10 --count 4 | column 1; grep -o '2 of the 4.*' said\n"
        "take --count 20 >one; take --count 20 -j 1 | cmp one -; sort -c -u -n -k 3 one\n"
        "wc -l <one; take --count 20 --seed 1 | exits 1 cmp -s one -\n"
        "[ $(tail -n 1 one | column 3) -gt 100 ]",
        "02 03 04 05\n01 05 09\n01 01 02 02 03 03\n09 09\n2 of the 4 wanted are missing: 2 of "
        "length 10\n20\n");
}

static void a_selection_does_not_replace_its_input(void) {
    check_script(DATABASE "cp db before; exits 2 take --count 3 -o db --force; cmp db before\n"
                          "take --sort -o db --force; wc -l <db; head -n 1 db | column 1",
                 "200\n00\n");
}

const test tests[] = {TEST(a_pack_reads_back_whole),
                      TEST(mistakes_in_a_pack_have_their_place),
                      TEST(a_broken_level_costs_only_itself),
                      TEST(a_wrong_length_is_not_packed),
                      TEST(generate_and_calls_write_one_document),
                      TEST(a_collection_is_filtered_and_sorted),
                      TEST(a_collection_is_thinned),
                      TEST(a_selection_does_not_replace_its_input),
                      {0}};
