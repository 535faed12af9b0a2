/* Choosing how to make puzzles. */
#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/generate/methods.h"

enum { DEFAULT_SECONDS = 30 };

/* A small census takes about a tenth of a second, and a large one a few. Their sizes are fixed, and
 * not a share of the memory, since they decide which puzzles a seed gives. */
enum { SMALL_CENSUS_BYTES = 16 << 20, LARGE_CENSUS_BYTES = 256 << 20 };

const char *se_dealing_name(se_dealing method) {
    static const char *const names[] = {[SE_BY_SHUFFLE] = "shuffle",
                                        [SE_BY_CENSUS] = "census",
                                        [SE_BY_WALK] = "walk",
                                        [SE_BY_CLIMB] = "climb"};
    return names[method];
}

static void generate_any(se_generator *generator) {
    if (!se_generate_by_group(generator) && !se_generate_by_shuffle(generator) &&
        !se_generate_by_census(generator, SMALL_CENSUS_BYTES)) {
        se_generate_by_walk(generator);
    }
}

static void generate_by_length(se_generator *generator) {
    const se_game *model = generator->model;
    se_order *order = &generator->order;
    const se_distance radius =
        model->plugin->radius != NULL ? model->plugin->radius(&model->puzzle) : SE_NEVER;
    se_error error;
    if (order->shortest > order->longest) {
        se_fail(&error, SE_NOWHERE, "the lengths %u..%u are out of order; give the shorter first",
                order->shortest, order->longest);
        se_generator_fail(generator, SE_STATUS_ERROR, &error);
    } else if (order->shortest > radius) {
        se_fail(&error, SE_NOWHERE,
                "no puzzle like this has the length %u: it is known that none takes more than %u "
                "moves; ask for no more than that",
                order->shortest, radius);
        se_generator_fail(generator, SE_STATUS_ERROR, &error);
    } else {
        order->longest = se_smaller(order->longest, radius);
        if (!se_generate_by_census(generator, SMALL_CENSUS_BYTES)) {
            se_generate_by_climb(generator, LARGE_CENSUS_BYTES);
        }
    }
}

void se_generate(const se_game *model, const se_order *order, se_result *result) {
    se_generator generator = {.model = model, .order = *order, .result = result};
    generator.order.seconds = order->seconds > 0 ? order->seconds : DEFAULT_SECONDS;
    *result = (se_result){.status = SE_STATUS_VALID};
    se_budget_begin(&generator.budget, &model->engine->resources, generator.order.seconds, 0);
    if (order->count > 0) {
        (order->has_length ? generate_by_length : generate_any)(&generator);
    }
    se_budget_end(&generator.budget);
    result->seconds = se_now() - generator.budget.started;
}
