/* se_call(): requests, replies, feeding, progress and cancelling. */
#include "formats/text/buffer.h"
#include "tests/support/shell.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <slidengine/call.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define EIGHT "\"8 6 7/2 5 4/3 0 1\""
/* Korf and Felner's number 50, which takes hours. */
#define ENDLESS_RUN                                                                                \
    "{\"command\": \"run\", \"options\": {\"strategy\": \"idastar\", \"heuristic\": "              \
    "\"manhattan\", \"goal\": \"blank-first\"}, \"puzzles\": "                                     \
    "[\"23 1 12 6 16/2 20 10 21 18/14 13 17 19 22/0 15 24 3 7/4 8 5 9 11\"]}"

static atomic_uint threads_started;
static atomic_bool refuses_threads;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument) {
    threads_started++;
    return refuses_threads ? ENOSYS : __real_pthread_create(thread, attributes, body, argument);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct caller {
    se_client client;
    se_engine *engine; /* default: the shared one */
    const char *request;
    int code;
    se_buffer records;
    se_buffer notes;
    size_t record_count;
    size_t most_records; /* 0 for any number */
    size_t fed;
    size_t most_fed;
    char puzzle[96];
    atomic_size_t searches_heard;
    bool stops_at_search;
} caller;

static bool take_record(void *context, const char *json) {
    caller *self = context;
    se_buffer_add(&self->records, json, strlen(json));
    return ++self->record_count != self->most_records;
}

static bool take_note(void *context, const char *json) {
    caller *self = context;
    se_buffer_add(&self->notes, json, strlen(json));
    return true;
}

static bool take_progress(void *context, const char *json) {
    caller *self = context;
    const bool is_search =
        strstr(json, "\"puzzle\":1,\"lower_bound\":") && strstr(json, "\"nodes\":");
    self->searches_heard += is_search;
    return !(is_search && self->stops_at_search);
}

static const char *give_puzzle(void *context) {
    caller *self = context;
    if (self->fed == self->most_fed) {
        return NULL;
    }
    self->fed++;
    (void)snprintf(self->puzzle, sizeof self->puzzle,
                   "\"{puzzle: fifteen, name: p%zu, start: %s}\"", self->fed,
                   self->fed % 3 == 0 ? "867/254/3.1" : "123/456/7.8");
    return self->puzzle;
}

static caller *prepare(caller *self) {
    self->engine = self->engine != NULL ? self->engine : shared_engine();
    self->client = (se_client){sizeof self->client,
                               0,
                               self,
                               take_record,
                               take_note,
                               take_progress,
                               self->most_fed > 0 ? give_puzzle : NULL};
    se_buffer_add(&self->records, "", 0);
    se_buffer_add(&self->notes, "", 0);
    return self;
}

static void *make_call(void *context) {
    caller *self = context;
    self->code = se_call(self->engine, self->request, &self->client);
    return self;
}

static void clear(caller *self) {
    se_buffer_clear(&self->records);
    se_buffer_clear(&self->notes);
}

static void check_call(caller self, int code, const char *record, const char *note) {
    describe_case("%s", self.request);
    make_call(prepare(&self));
    CHECK_NUMBER(self.code, code);
    CHECK_CONTAINS(self.records.text, record);
    CHECK_CONTAINS(self.notes.text, note);
    clear(&self);
}

/* The texts are written with ' for ", and ` for '. */
static void check_request(const char *request, int code, const char *record, const char *note) {
    char *texts[] = {required(strdup(request)), required(strdup(record)), required(strdup(note))};
    for (size_t i = 0; i < 3; i++) {
        for (char *at = texts[i]; *at != '\0'; at++) {
            *at = (char)(*at == '\'' ? '"' : *at == '`' ? '\'' : *at);
        }
    }
    check_call((caller){.request = texts[0]}, code, texts[1], texts[2]);
    for (size_t i = 0; i < 3; i++) {
        free(texts[i]);
    }
}

static void it_gives_the_records_of_the_program(void) {
    check_script(
        "mkdir all; cp \"$EXAMPLES\"/*.yaml all\n"
        "call() { se_call \"$(echo \"$1\" | tr \\' \\\")\"; }\n"
        "timeless() { sed -E 's/\"(nodes|seconds|setup_seconds|peak_memory)\":[0-9.]+//g'; }\n"
        "same() { request=$1; shift; a=0; b=0\n"
        "  slidengine \"$@\" --format json >wanted 2>err || a=$?\n"
        "  call \"{'command': '$1', $request}\" >got || b=$?\n"
        "  timeless <wanted >kept; timeless <got | diff kept -; echo $a$b $(wc -l <got); }\n"
        /* Which shortest solution the default strategy finds depends on the clock. */
        "e=\"'arguments': ['all/eight.yaml']\"; run='run -j1 --strategy optimal'\n"
        "one=\"'options': {'jobs': 1, 'strategy': 'optimal'\"\n"
        "same \"$one}, 'puzzles': [{'path': 'batch.yaml'}, {'path': 'none'}]\" $run batch.yaml "
        "none\n"
        "same \"$e, $one, 'count': true, 'list': 2}\" $run all/eight.yaml --count --list 2\n"
        "same \"'arguments': ['batch.yaml'], 'options': {'heuristic': 'manhattan', 'weight': 1.5}\""
        " run batch.yaml --heuristic manhattan --weight 1.5\n"
        "echo '{puzzle: fifteen, start: 123/.46/758, moves: L R L U L}' >log; l=\"'arguments': "
        "['log']\"\n"
        "same \"$l, 'options': {'jobs': 1, 'shorten': true}\" run -j1 log --shorten\n"
        "same \"$l, $one, 'continue': true}\" $run log --continue\n"
        "same \"$l, 'options': {'grade': true}\" validate log --grade\n"
        "same \"$l, 'options': {'against': {'path': 'log'}}\" validate log --against log\n"
        "same \"'arguments': ['all/coins.yaml'], 'options': {'pick': 1}\" validate all/coins.yaml "
        "--pick 1\n"
        "same \"'options': {'hardest': true, 'board': '1 2 3/4 5 0'}\" explore --hardest --board "
        "'1 2 3/4 5 0'\n"
        "same \"'arguments': ['fifteen'], 'options': {'size': '3x2', 'count': 3, 'seed': 7, "
        "'length': 9}\""
        " generate fifteen --size 3x2 --count 3 --seed 7 --length 9\n"
        "same \"'arguments': ['coin-gap']\" plugins coin-gap\n"
        "{ same \"'arguments': []\" plugins; same \"'arguments': ['all']\" validate all\n"
        "  same \"'arguments': ['all']\" convert all --to json; } | cut -d ' ' -f 1\n"
        "slidengine render log -o log.svg; ascii() { LC_ALL=C tr -cd ' -~\\n'; }\n"
        "ascii <log.svg >wanted; call \"{'command': 'render', $l}\" |\n"
        "  sed 's/.*\"text\":\"//; s/\\\\n\"}$//; s/\\\\n/\\n/g; s/\\\\\"/\"/g; s/\\\\u....//g' |"
        " diff wanted -",
        "22 8\n00 2\n00 7\n00 1\n00 1\n00 1\n00 1\n22 1\n00 1\n00 3\n00 1\n00\n00\n00\n");
}

static void a_puzzle_may_be_a_text_an_object_or_rows(void) {
    check_request("{'command': 'run', 'puzzles': [[[8, 6, 7], [2, 5, 4], [3, 0, 1]]]}", 0,
                  "'length':31,'optimal':true", "");
    check_request("{'command': 'run', 'options': {'rule': {'metric': 'line'}, 'time': null},\n"
                  "'puzzles': [\n{'puzzle': 'fifteen', 'start': '1 4 7/2 . 8/3 6 5'}\n]}",
                  0, "'length':24,", "");
    check_request("{'command': 'validate', 'options': {'from': 'slidy', 'grade': false},"
                  " 'puzzles': ['1 2/0 3', {'puzzle': 'fifteen', 'name': '\\ud83d\\ude00',"
                  " 'start': [[1, 2], [0, 3]], 'moves': ['L']}]}",
                  0, "'name':'\\uD83D\\uDE00'", "");
    check_request("{'command': 'validate', 'options': {'against': '1 2 3/0 4 6/7 5 8'},"
                  " 'puzzles': ['L R L U L']}",
                  0, "'first_wasted':{'move':2,", "");
    check_request("{'command': 'run', 'puzzles': ['1 2/3 0', 'puzzle: fifteen\\nstrat: 1']}", 2,
                  "'source':{'file':'<puzzle 2>','line':2,'column':1}",
                  "'file':'<puzzle 2>','line':2,'column':1}");
}

static void texts_and_notes_reach_the_caller(void) {
    check_request("{'command': 'convert', 'options': {'to': 'slidy'},"
                  " 'puzzles': [{'puzzle': 'fifteen', 'name': 'n', 'start': '12/.3'}]}",
                  0, "'text':'1 2/0 3\\n'}", "{'kind':'note','message':'left out, since");
    check_request("{'command': 'convert', 'options': {'to': 'rush'}, 'puzzles': ['1 2/0 3']}", 2,
                  "'status':'error'", "{'kind':'error'");
    check_request("{'command': 'generate', 'options': {'like': '1 2/0 3', 'to': 'slidy'}}", 0,
                  "'text':'", "makes these puzzles again");
    check_request("{'command': 'render', 'options': {'picture': 'html', 'solve': true},"
                  " 'puzzles': ['1 2/0 3']}",
                  0, "<script", "");
    check_request("{'command': 'render', 'options': {'picture': 'scene', 'solve': true},"
                  " 'puzzles': ['1 2/0 3']}",
                  0, "},'scene':{'version':1,", "");
    check_request(
        "{'command': 'render', 'options': {'picture': 'position'}, 'puzzles': ['1 2/0 3']}", 0,
        "'choices':[{'word':", "");
    check_request("{'command': 'render', 'options': {'picture': 'position', 'bare': true},"
                  " 'puzzles': ['1 2/0 3']}",
                  2, "--bare is for pictures", "{'kind':'error'");
    check_request("{'command': 'render', 'puzzles': ['{puzzle: fifteen, start: 12/.3, moves: U}']}",
                  1, "'status':'illegal'", "{'kind':'error'");
    check_request("{'command': 'render', 'puzzles': ['puzzle: fiften\\nstart: 12/.3']}", 2,
                  "'line':1,'column':9}", "fiften");
}

static void a_bad_request_gets_an_error_at_its_place(void) {
    static const struct {
        const char *request;
        const char *reason;
        unsigned column;
    } cases[] = {
        {"", "no JSON object", 1},
        {"run", "no JSON object", 1},
        {"[1]", "no JSON object", 1},
        {"{'command': 'run'", "never closed", 1},
        {"{'command': 'run'} {}", "follows the end", 20},
        {"{}", "needs a command", 1},
        {"{'command': 7}", "needs a command", 13},
        {"{'command': 'rnu'}", "did you mean `run`", 14},
        {"{'command': 'run', 'puzzle': []}", "did you mean `puzzles`", 21},
        {"{'command': 'run', 'puzzles': '1'}", "must be an array", 32},
        {"{'command': 'run', 'puzzles': [7]}", "must be a string", 32},
        {"{'command': 'run', 'puzzles': [{'path': 7}]}", "write a file as", 41},
        {"{'command': 'run', 'arguments': [[]]}", "array of strings", 34},
        {"{'command': 'run', 'options': []}", "must be an object", 31},
        {"{'command': 'run', 'options': {'tiem': 1}}", "did you mean `time`", 33},
        {"{'command': 'run', 'options': {'grade': true}}", "run takes no option", 33},
        {"{'command': 'run', 'options': {'output': 'x'}}", "a request takes no option", 33},
        {"{'command': 'run', 'options': {'count': 3}}", "must be true or false", 41},
        {"{'command': 'run', 'options': {'time': true}}", "a string or a number", 40},
        {"{'command': 'run', 'options': {'time': -1}}", "cannot be `-1`", 40},
        {"{'command': 'run', 'options': {'goal': 1}}", "must be a string", 40},
        {"{'command': 'run', 'options': {'rule': {'a': [{}]}}}", "must be one value", 47},
        {"{'command': 'plugins', 'puzzles': []}", "takes no puzzles", 35}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *place = format_text("'file':'<request>','line':1,'column':%u}", cases[i].column);
        check_request(cases[i].request, 2, place, cases[i].reason);
        check_request(cases[i].request, 2, cases[i].reason, place);
        free(place);
    }
    check_request("{'command': 'run', 'options': {'list': 1, 'weight': 2}, 'puzzles': ['']}", 2,
                  "does not go", "");
    check_request("{'command': 'run', 'puzzles': []}", 2, "no puzzle is given", "");
    CHECK_NUMBER(se_call(shared_engine(), "{\"command\": \"plugins\"}", &(se_client){0}), 2);
}

static void an_endless_feed_is_answered_in_order_and_read_only_so_far(void) {
    caller self = {.request = "{\"command\": \"run\"}", .most_fed = SIZE_MAX, .most_records = 200};
    make_call(prepare(&self));
    CHECK_NUMBER(self.record_count, 200);
    CHECK(self.fed <= 200 + 2 * 256 + 1);
    CHECK_NUMBER(self.code, 3);
    const char *at = self.records.text;
    for (size_t number = 1; at != NULL && number <= 200; number++) {
        char *name = format_text("\"name\":\"p%zu\"", number);
        CHECK((at = strstr(at, name)) != NULL);
        free(name);
    }
    clear(&self);
    check_call((caller){.request = "{\"command\": \"validate\"}", .most_fed = 3}, 0,
               "\"file\":\"<puzzle 3>\"", "this is a duplicate of <puzzle 1>:1");
}

static void cancelling_one_call_leaves_the_others(void) {
    caller calls[2] = {{.request = ENDLESS_RUN}, {.request = ENDLESS_RUN}};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++) {
        CHECK(pthread_create(&threads[i], NULL, make_call, prepare(&calls[i])) == 0);
    }
    for (size_t i = 0; i < 2; i++) {
        /* The second must go on searching after the first has ended. */
        for (const size_t heard = calls[i].searches_heard; calls[i].searches_heard < heard + 3;) {
            sched_yield();
        }
        se_call_cancel(&calls[i].client);
        pthread_join(threads[i], NULL);
        CHECK_NUMBER(calls[i].code, 3);
        CHECK_CONTAINS(calls[i].records.text, "it was interrupted");
        clear(&calls[i]);
    }
    check_request("{'command': 'run', 'puzzles': [" EIGHT "]}", 0, "'length':31,'optimal':true",
                  "");
}

static void one_small_puzzle_or_one_job_starts_no_thread(void) {
    se_engine *engine = new_engine((se_engine_options){.jobs = 2});
    const caller one = {.engine = engine,
                        .request = "{\"command\": \"run\", \"puzzles\": [" EIGHT "]}"};
    caller many = {.engine = engine, .most_fed = 9};
    check_call(one, 0, "\"length\":31", "");
    threads_started = 0;
    check_call(one, 0, "\"length\":31", "");
    many.request = "{\"command\": \"run\", \"options\": {\"jobs\": 1}}";
    check_call(many, 0, "<puzzle 9>", "");
    CHECK_NUMBER(threads_started, 0);
    many.request = "{\"command\": \"run\"}";
    check_call(many, 0, "<puzzle 9>", "");
    CHECK(threads_started > 0);
    se_engine_free(engine);
}

static void it_needs_neither_threads_nor_a_cache(void) {
    se_engine *engine =
        new_engine((se_engine_options){.jobs = 2, .cache_folder = "/dev/null/none"});
    refuses_threads = true;
    check_call((caller){.engine = engine, .request = "{\"command\": \"run\"}", .most_fed = 9}, 0,
               "<puzzle 9>", "");
    check_call((caller){.engine = engine, .request = ENDLESS_RUN, .stops_at_search = true}, 3,
               "it was interrupted", "");
    refuses_threads = false;
    se_engine_free(engine);
}

static void a_forked_child_can_use_an_idle_engine(void) {
    caller self = {.request = "{\"command\": \"run\", \"options\": {\"jobs\": 2}}", .most_fed = 9};
    check_call(self, 0, "<puzzle 9>", "");
    const pid_t child = fork();
    if (child == 0) {
        make_call(prepare(&self));
        _exit(self.code == 0 && self.record_count == 9 ? 0 : 1);
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static const char *give_odd_item(void *context) {
    static const char *const items[] = {"[1, 2, 0, 3]", "[[1,", "7", "{\"path\": \"/nowhere\"}",
                                        EIGHT,          NULL};
    return items[((caller *)context)->fed++];
}

static void any_item_can_be_fed_and_a_bad_one_stops_no_other(void) {
    caller self = {.request = "{\"command\": \"convert\"}"};
    prepare(&self)->client.next_puzzle = give_odd_item;
    make_call(&self);
    CHECK(self.code == 2 && self.record_count == 5);
    CHECK(strstr(self.notes.text, "{\"kind\":\"assumed\",\"message\":\"4 cells") != NULL);
    CHECK(strstr(self.records.text, "\"file\":\"<puzzle 3>\"") != NULL);
    CHECK(strstr(self.records.text, "\"file\":\"/nowhere\"") != NULL);
    CHECK(strstr(self.records.text, "\"start\":[[\"8\"") != NULL);
    clear(&self);
}

const test tests[] = {TEST(any_item_can_be_fed_and_a_bad_one_stops_no_other),
                      TEST(it_gives_the_records_of_the_program),
                      TEST(a_puzzle_may_be_a_text_an_object_or_rows),
                      TEST(texts_and_notes_reach_the_caller),
                      TEST(a_bad_request_gets_an_error_at_its_place),
                      TEST(an_endless_feed_is_answered_in_order_and_read_only_so_far),
                      TEST(cancelling_one_call_leaves_the_others),
                      TEST(one_small_puzzle_or_one_job_starts_no_thread),
                      TEST(it_needs_neither_threads_nor_a_cache),
                      TEST(a_forked_child_can_use_an_idle_engine),
                      {0}};
