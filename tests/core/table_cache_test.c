/* The table cache: whatever is done to it, the answer stays right. */
#include "tests/support/files.h"
#include "tests/support/spy.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Hard enough to want tables, and it takes 53 moves. */
#define BOARD "{puzzle: fifteen, start: . 3 2 1/8 7 6 5/4 11 10 9}"

enum { OPTIMUM = 53 };

static char notes[4096];

/* How a network disk may treat flock(). */
static enum { LOCKS_WORK, LOCKS_ARE_LOCAL, LOCKS_FAIL } locks;

/* It is called once, with the new name, before the next rename(). */
static void (*before_renaming)(const char *path);

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to) {
    void (*const hook)(const char *) = before_renaming;
    before_renaming = NULL;
    if (hook != NULL) {
        hook(to);
    }
    return __real_rename(from, to);
}

int __real_flock(int file, int operation);
int __wrap_flock(int file, int operation);
int __wrap_flock(int file, int operation) {
    errno = ENOLCK;
    return locks == LOCKS_WORK ? __real_flock(file, operation) : locks == LOCKS_FAIL ? -1 : 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void take_note(void *context, const char *text) {
    (void)context;
    (void)snprintf(notes + strlen(notes), sizeof notes - strlen(notes), "%s\n", text);
}

static se_engine *engine_for(const char *cache, size_t memory) {
    char *folder = format_text("%s/%s", scratch_folder(), cache);
    se_engine *engine = new_engine((se_engine_options){
        .cache_folder = folder, .memory = memory, .jobs = 1, .listener.note = take_note});
    free(folder);
    notes[0] = '\0';
    return engine;
}

static bool solves_with(const char *cache) {
    se_engine *engine = engine_for(cache, 0);
    se_game *game = new_game(engine, BOARD);
    se_result result = solve_with(game, "optimal");
    const bool right = result.optimal && result.length == OPTIMUM;
    se_result_clear(&result);
    se_game_free(game);
    se_engine_free(engine);
    return right;
}

/* The caller frees the list. */
static se_table_file *list_tables(const char *cache, size_t *count, size_t *sound) {
    se_engine *engine = engine_for(cache, 0);
    se_table_file *files = NULL;
    se_error error;
    CHECK(se_tables_list(engine, &files, count, &error));
    *sound = 0;
    for (size_t i = 0; i < *count; i++) {
        *sound += se_tables_verify(engine, files[i].name, &error);
    }
    se_engine_free(engine);
    return files;
}

static void check_all_sound(const char *cache) {
    size_t count = 0;
    size_t sound = 0;
    free(list_tables(cache, &count, &sound));
    CHECK(count > 0);
    CHECK_NUMBER(sound, count);
    CHECK_NUMBER(count_files(cache), count);
}

typedef enum damage { FLIPPED, ZEROED, CUT, EMPTIED, LENGTHENED, DAMAGES } damage;

static void spoil(const char *cache, const char *name, damage kind) {
    char *path = format_text("%s/%s.table", cache, name);
    size_t length = 0;
    char *bytes = required(read_file(path, &length));
    bytes[length / 3] = (char)(bytes[length / 3] ^ (kind == FLIPPED));
    memset(bytes, 0, kind == ZEROED ? length / 2 : 0);
    const size_t lengths[DAMAGES] = {length, length, length / 2, 0, length + 1};
    write_file(path, bytes, lengths[kind]);
    free(bytes);
    free(path);
}

static void damaged_tables_are_refused_and_built_again(void) {
    CHECK(solves_with("a/b"));
    CHECK_TEXT(notes, "");
    for (damage kind = 0; kind < DAMAGES; kind++) {
        size_t count = 0;
        size_t sound = 0;
        se_table_file *files = list_tables("a/b", &count, &sound);
        for (size_t i = 0; i < count; i++) {
            spoil("a/b", files[i].name, kind);
        }
        free(files);
        free(list_tables("a/b", &count, &sound));
        CHECK_NUMBER(sound, 0);
        CHECK(solves_with("a/b"));
        CHECK(kind > ZEROED || strstr(notes, "is damaged") != NULL);
        check_all_sound("a/b");
    }
}

static void a_table_under_another_name_is_refused(void) {
    size_t count = 0;
    size_t sound = 0;
    CHECK(solves_with("renamed"));
    se_table_file *files = required(list_tables("renamed", &count, &sound));
    char *path = format_text("renamed/%s.table", files[0].name);
    size_t length = 0;
    char *bytes = required(read_file(path, &length));
    write_file("renamed/other.table", bytes, length);
    free(bytes);
    free(path);
    free(files);
    free(list_tables("renamed", &count, &sound));
    CHECK_NUMBER(sound, count - 1);
}

static void an_unwritable_cache_costs_only_a_note(void) {
    write_file("plain-file", "", 0);
    CHECK(solves_with("plain-file/cache"));
    CHECK_CONTAINS(notes, "tables will not be kept");
    CHECK(strchr(notes, '\n') == strrchr(notes, '\n'));
}

static void a_full_disk_leaves_no_part_of_a_table(void) {
    struct rlimit usual;
    CHECK(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    const bool limited = setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}) == 0;
    const bool solved = solves_with("full");
    CHECK(setrlimit(RLIMIT_FSIZE, &usual) == 0 && limited && solved);
    CHECK_CONTAINS(notes, "File too large");
    CHECK_NUMBER(count_files("full"), 0);
}

static void processes_can_build_at_once(void) {
    enum { PROCESSES = 4 };
    (void)fflush(NULL);
    for (int i = 0; i < PROCESSES; i++) {
        if (fork() == 0) {
            _exit(solves_with("busy") ? EXIT_SUCCESS : EXIT_FAILURE);
        }
    }
    for (int i = 0; i < PROCESSES; i++) {
        int status = -1;
        CHECK(wait(&status) > 0 && status == 0);
    }
    check_all_sound("busy");
}

static char *contested_path;
static struct stat contested;

/* Once the first host has taken a lock and begun to build, another does all the same work. */
static void let_another_host_finish_first(const se_table_spec *spec) {
    if (contested_path == NULL && spec->build_seconds > 0.001) {
        contested_path = format_text("%s/hosts/fifteen-%s.table", scratch_folder(), spec->name);
        CHECK(solves_with("hosts"));
        CHECK(stat(contested_path, &contested) == 0);
    }
}

static void two_hosts_leave_each_others_tables_alone(void) {
    se_engine *engine = engine_for("hosts", 0);
    se_game *game = new_game(engine, BOARD);
    struct stat after;
    spy_on(engine, SPY_ON_COORDINATOR, (spy){.builds = let_another_host_finish_first});
    locks = LOCKS_ARE_LOCAL;
    se_result result = solve_with(game, "optimal");
    locks = LOCKS_WORK;
    CHECK_NUMBER(result.length, OPTIMUM);
    CHECK_TEXT(notes, "");
    CHECK(stat(required(contested_path), &after) == 0 && after.st_ino == contested.st_ino &&
          after.st_mtim.tv_nsec == contested.st_mtim.tv_nsec);
    check_all_sound("hosts");
    free(contested_path);
    se_result_clear(&result);
    se_game_free(game);
    se_engine_free(engine);
}

static void let_another_host_save_too(const char *path) {
    CHECK(access(path, F_OK) != 0);
    CHECK(solves_with("drafts"));
    CHECK_TEXT(notes, "");
}

/* Both even have the same process id. */
static void two_hosts_write_drafts_of_their_own_and_rename_them(void) {
    locks = LOCKS_ARE_LOCAL;
    before_renaming = let_another_host_save_too;
    CHECK(solves_with("drafts"));
    CHECK(before_renaming == NULL);
    before_renaming = NULL;
    locks = LOCKS_WORK;
    CHECK_TEXT(notes, "");
    check_all_sound("drafts");
}

static void tables_are_kept_where_there_are_no_locks(void) {
    locks = LOCKS_FAIL;
    CHECK(solves_with("lockless"));
    CHECK_TEXT(notes, "");
    check_all_sound("lockless");
    write_file("lockless/killed.table.1-0.part", "x", 1);
    se_engine *engine = engine_for("lockless", 0);
    se_tables_sweep(engine);
    se_engine_free(engine);
    check_all_sound("lockless");
    locks = LOCKS_WORK;
}

static void what_a_killed_builder_left_is_reused_or_deleted(void) {
    size_t count = 0;
    size_t sound = 0;
    CHECK(solves_with("model"));
    se_table_file *files = list_tables("model", &count, &sound);
    make_folder("killed");
    for (size_t i = 0; i < count; i++) {
        char *path = format_text("killed/%s.part", files[i].name);
        write_file(path, notes, sizeof notes);
        free(path);
    }
    free(files);
    CHECK(solves_with("killed"));
    check_all_sound("killed");

    write_file("killed/stale.part", "x", 1);
    write_file("killed/live.part", "x", 1);
    char *live_path = format_text("%s/killed/live.part", scratch_folder());
    const int live = open(live_path, O_RDONLY | O_CLOEXEC);
    CHECK(flock(live, LOCK_EX) == 0);
    se_engine *engine = engine_for("killed", 0);
    se_tables_sweep(engine);
    CHECK_NUMBER(count_files("killed"), count + 1);
    CHECK(access(live_path, F_OK) == 0);
    se_engine_free(engine);
    close(live);
    free(live_path);
}

static void building_ahead_stops_at_the_memory_limit(void) {
    enum { LIMIT = 12 << 20 };
    se_error error;
    se_engine *engine = engine_for("ahead", LIMIT);
    se_game *game = new_game(engine, BOARD);
    CHECK(se_tables_build(game, &error));
    CHECK_CONTAINS(notes, "the limit of 12 MB leaves too little");
    se_game_free(game);

    game = new_game(engine, "{puzzle: fifteen, start: 1 2/3 .}");
    CHECK(!se_tables_build(game, &error));
    CHECK_CONTAINS(error.message, "no tables");
    CHECK(!se_tables_delete(engine, "../ahead", &error));
    se_game_free(game);
    se_engine_free(engine);
    check_all_sound("ahead");
}

static void a_board_near_its_goal_needs_no_tables(void) {
    se_engine *engine = engine_for("near", 0);
    se_game *game = new_game(engine, "{puzzle: fifteen, start: 3 8 2 4 5/1 6 . 9 14/19 7 12 10 13/"
                                     "11 21 22 23 15/17 16 18 24 20}");
    make_folder("near");
    se_result result = solve_with(game, "optimal");
    CHECK_NUMBER(result.length, 41);
    CHECK_NUMBER(count_files("near"), 0);
    se_result_clear(&result);
    se_game_free(game);
    se_engine_free(engine);
}

static char *folder_under(const char *xdg_cache_home) {
    CHECK(unsetenv("SLIDENGINE_CACHE") == 0 && setenv("HOME", "/home/a", 1) == 0 &&
          setenv("XDG_CACHE_HOME", xdg_cache_home, 1) == 0);
    se_engine *engine = required(se_engine_new(NULL));
    char *folder = format_text("%s", se_tables_folder(engine));
    se_engine_free(engine);
    return folder;
}

static void a_relative_cache_home_is_ignored(void) {
    char *absolute = folder_under("/var/cache");
    char *relative = folder_under("cache");
    CHECK_TEXT(absolute, "/var/cache/slidengine");
    CHECK_TEXT(relative, "/home/a/.cache/slidengine");
    free(absolute);
    free(relative);
}

const test tests[] = {TEST(damaged_tables_are_refused_and_built_again),
                      TEST(a_table_under_another_name_is_refused),
                      TEST(an_unwritable_cache_costs_only_a_note),
                      TEST(a_full_disk_leaves_no_part_of_a_table),
                      TEST(processes_can_build_at_once),
                      TEST(what_a_killed_builder_left_is_reused_or_deleted),
                      TEST(building_ahead_stops_at_the_memory_limit),
                      TEST(a_board_near_its_goal_needs_no_tables),
                      TEST(two_hosts_leave_each_others_tables_alone),
                      TEST(two_hosts_write_drafts_of_their_own_and_rename_them),
                      TEST(tables_are_kept_where_there_are_no_locks),
                      TEST(a_relative_cache_home_is_ignored),
                      {0}};
