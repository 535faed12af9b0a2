/* Carries out the request in its argument. Build it with `pkg-config slidengine`. */
#include <slidengine/call.h>

static bool print(void *stream, const char *json) {
    return fprintf(stream, "%s\n", json) > 0;
}

int main(int count, char **words) {
    se_engine *engine = se_engine_new(NULL);
    se_client client = {.size = sizeof client, .record = print, .context = stdout};
    const int code = engine != NULL && count == 2 ? se_call(engine, words[1], &client) : 2;
    se_engine_free(engine);
    return code;
}
