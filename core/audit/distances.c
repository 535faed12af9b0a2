/* What a plugin says of distances, against those in the graph. */
#include "core/audit/checks.h"
#include "core/audit/graph_checks.h"
#include "core/game/law.h"
#include "core/game/partial.h"

#include <inttypes.h>

enum { MOST_GOALS_LISTED = 10000, MOST_VERDICTS = 5040, MOST_ESTIMATES = 5040, MOST_WALKS = 200 };

typedef struct checker {
    se_state_graph *graph;
    se_probe *probe;
    const void *guide;
    const se_evaluator *evaluator;
} checker;

typedef bool node_check(const checker *self, const se_node *node);

typedef struct ranked_node {
    se_distance distance;
    se_index node;
} ranked_node;

static int compare_ranked_nodes(const void *a, const void *b) {
    const ranked_node *first = a;
    const ranked_node *second = b;
    if (first->distance != second->distance) {
        return first->distance < second->distance ? -1 : 1;
    }
    return first->node < second->node ? -1 : 1;
}

/* Checks up to `most` nodes, evenly spread. The least distance comes first, so that a fault is
 * shown where it is easiest to see. */
static bool check_nodes(const checker *self, se_measure measure, size_t most, node_check *check) {
    const se_state_graph *graph = self->graph;
    const size_t count = se_graph_count(graph);
    se_auditor_call(self->probe->auditor, NULL);
    ranked_node *order = malloc(count * sizeof *order);
    if (order == NULL) {
        return se_auditor_out_of_memory(self->probe->auditor);
    }
    size_t taken = 0;
    for (se_index node = 0; node < count; node++) {
        if (graph->nodes[node].is_expanded || graph->nodes[node].is_goal) {
            order[taken++] = (ranked_node){graph->nodes[node].distances[measure], node};
        }
    }
    qsort(order, taken, sizeof *order, compare_ranked_nodes);
    const size_t stride = taken <= most ? 1 : 1 + taken / most;
    bool going = true;
    for (size_t i = 0; going && i < taken; i += stride) {
        going = se_graph_visit(graph, order[i].node) && check(self, &graph->nodes[order[i].node]);
    }
    free(order);
    return going;
}

static bool check_claim(const checker *self, const char *member, se_distance claim,
                        se_distance known, const char *what) {
    char number[sizeof "4294967295"] = "SE_NEVER";
    if (claim <= known) {
        return true;
    }
    if (claim != SE_NEVER) {
        (void)snprintf(number, sizeof number, "%" PRIu32, claim);
    }
    return se_auditor_fault(self->probe->auditor, "%s gives %s, but %s in %" PRIu32 " move%s",
                            member, number, what, known, known == 1 ? "" : "s");
}

static const char REACHES_GOAL[] = "the goal can be reached";

static bool check_bound(const checker *self, const se_node *node) {
    se_probe *probe = self->probe;
    se_probe_call(probe, "bound");
    return check_claim(self, "bound", se_bound(probe->game, SE_FORWARD, probe->here),
                       node->distances[SE_TO_GOAL], REACHES_GOAL);
}

static bool check_bound_from_start(const checker *self, const se_node *node) {
    se_probe *probe = self->probe;
    se_probe_call(probe, "bound_from_start");
    return check_claim(self, "bound_from_start", se_bound(probe->game, SE_BACKWARD, probe->here),
                       node->distances[SE_FROM_START], "the start leads here");
}

static bool check_guide(const checker *self, const se_node *node) {
    se_probe *probe = self->probe;
    if (!se_probe_pack(probe, probe->here, probe->key)) {
        return false;
    }
    se_probe_call(probe, "bound_key");
    return check_claim(self, "bound_key",
                       probe->plugin->shortcuts->bound_key(probe->puzzle, self->guide, probe->key),
                       node->distances[SE_TO_GOAL], REACHES_GOAL);
}

static bool make_and_check_guide(checker self) {
    se_budget budget;
    const se_game *game = self.probe->game;
    se_plugin_host host = se_make_host(game, &budget, NULL);
    se_budget_begin(&budget, &game->engine->resources, self.probe->auditor->options.seconds, 0);
    se_probe_call(self.probe, "make_guide");
    void *guide = self.probe->plugin->shortcuts->make_guide(self.probe->puzzle, &host.table);
    self.guide = guide;
    const bool going = guide == NULL || check_nodes(&self, SE_TO_GOAL, SIZE_MAX, check_guide);
    se_release(&budget, guide);
    se_budget_end(&budget);
    return going;
}

static bool check_heuristic(const checker *self, const se_node *node) {
    char name[sizeof "the heuristic " + SE_NAME_SIZE];
    se_distance value = 0;
    (void)snprintf(name, sizeof name, "the heuristic %s", self->evaluator->heuristic->name);
    return node->distances[SE_FROM_START] == SE_NEVER ||
           (se_check_estimate(self->probe, self->evaluator, &value) &&
            check_claim(self, name, value, node->distances[SE_TO_GOAL], REACHES_GOAL));
}

static bool check_updates(const checker *self, const se_node *node) {
    return node->distances[SE_FROM_START] == SE_NEVER ||
           se_check_updates(self->probe, self->evaluator);
}

/* One whose tables take too long to build is passed over. */
static bool open_and_check_heuristic(checker self, const se_heuristic *heuristic) {
    const se_game *game = self.probe->game;
    se_probe_call(self.probe, "a heuristic's applies");
    const se_puzzle *puzzle = se_puzzle_for_heuristic(game, heuristic);
    if (heuristic->applies != NULL && !heuristic->applies(puzzle, &(se_message){0})) {
        return true;
    }
    se_budget budget;
    se_evaluator evaluator;
    se_budget_begin(&budget, &game->engine->resources, self.probe->auditor->options.seconds, 0);
    se_probe_call(self.probe, "a heuristic's open");
    self.evaluator = &evaluator;
    const bool going =
        !se_evaluator_open(&evaluator, game, &budget, heuristic) ||
        (check_nodes(&self, SE_TO_GOAL, MOST_ESTIMATES, check_heuristic) &&
         (heuristic->update == NULL || check_nodes(&self, SE_TO_GOAL, MOST_WALKS, check_updates)));
    se_evaluator_close(&evaluator);
    se_budget_end(&budget);
    return going;
}

static bool check_heuristics(checker self) {
    const se_heuristic *own = self.probe->plugin->heuristics;
    for (; own != NULL && own->name != NULL; own++) {
        if (!open_and_check_heuristic(self, own)) {
            return false;
        }
    }
    return true;
}

static bool check_radius(const checker *self, const se_node *node) {
    const se_distance distance = node->distances[SE_TO_GOAL];
    se_probe_call(self->probe, "radius");
    const se_distance radius = self->probe->plugin->radius(self->probe->puzzle);
    return !se_node_is_settled(node) || distance == SE_NEVER || distance <= radius ||
           se_auditor_fault(self->probe->auditor,
                            "radius gives %" PRIu32 ", but this takes %" PRIu32 " moves", radius,
                            distance);
}

static bool check_rank(const checker *self, const se_node *node) {
    se_probe *probe = self->probe;
    const se_shortcuts *shortcuts = probe->plugin->shortcuts;
    bool is_same = false;
    if (node->distances[SE_FROM_START] == SE_NEVER) {
        return true;
    }
    se_probe_call(probe, "rank");
    const uint64_t rank = shortcuts->rank(probe->puzzle, probe->here);
    if (rank >= probe->game->sizes.rank_count) {
        return se_auditor_fault(probe->auditor, "rank gives %" PRIu64 ", which is past rank_count",
                                rank);
    }
    se_probe_call(probe, "unrank");
    shortcuts->unrank(probe->puzzle, rank, probe->near);
    se_probe_poison(probe, probe->far, probe->near);
    shortcuts->unrank(probe->puzzle, rank, probe->far);
    return se_probe_check_written(probe, "unrank") &&
           se_probe_pack(probe, probe->here, probe->key) &&
           se_probe_compare(probe, probe->near, probe->key, &is_same) &&
           (is_same ||
            se_auditor_fault(probe->auditor, "rank and then unrank give another position"));
}

static bool check_listed_goals(se_probe *probe) {
    for (size_t index = 0; index < MOST_GOALS_LISTED; index++) {
        se_probe_call(probe, "list_goal");
        if (!se_list_goal(probe->game, index, probe->near)) {
            break;
        }
        se_probe_poison(probe, probe->far, probe->near);
        (void)se_list_goal(probe->game, index, probe->far);
        if (!se_probe_check_written(probe, "list_goal")) {
            return false;
        }
        se_probe_call(probe, "is_goal");
        if (!se_is_goal(probe->game, probe->near)) {
            return se_probe_visit(probe, probe->near) &&
                   se_auditor_fault(probe->auditor, "list_goal gives this, but is_goal refuses it");
        }
    }
    return true;
}

static bool check_goal_is_listed(const checker *self, const se_node *node) {
    se_probe *probe = self->probe;
    bool going = se_probe_pack(probe, probe->here, probe->key);
    bool is_listed = !node->is_goal;
    for (size_t index = 0; going && !is_listed && index < MOST_GOALS_LISTED; index++) {
        se_probe_call(probe, "list_goal");
        if (!se_list_goal(probe->game, index, probe->near)) {
            return se_auditor_fault(probe->auditor, "this is a goal, but list_goal leaves it out");
        }
        going = se_probe_compare(probe, probe->near, probe->key, &is_listed);
    }
    return going;
}

bool se_check_bounds(se_state_graph *graph) {
    const checker self = {.graph = graph, .probe = graph->probe};
    const se_plugin *plugin = graph->probe->plugin;
    return (plugin->bound == NULL || check_nodes(&self, SE_TO_GOAL, SIZE_MAX, check_bound)) &&
           (plugin->bound_from_start == NULL ||
            check_nodes(&self, SE_FROM_START, SIZE_MAX, check_bound_from_start));
}

bool se_check_distances(se_state_graph *graph) {
    const checker self = {.graph = graph, .probe = graph->probe};
    const se_game *game = graph->probe->game;
    const se_plugin *plugin = game->plugin;
    const struct {
        bool applies;
        se_measure order;
        node_check *check;
    } checks[] = {
        {plugin->list_goal != NULL && game->has_listed_goals, SE_TO_GOAL, check_goal_is_listed},
        {plugin->radius != NULL, SE_TO_GOAL, check_radius},
        {game->sizes.rank_count > 0, SE_FROM_START, check_rank},
    };
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        if (checks[i].applies && !check_nodes(&self, checks[i].order, SIZE_MAX, checks[i].check)) {
            return false;
        }
    }
    return se_check_bounds(graph) && check_heuristics(self) &&
           (plugin->list_goal == NULL || check_listed_goals(graph->probe)) &&
           (game->sizes.guide_after == 0 || make_and_check_guide(self));
}

/* ---- The law ---- */

static bool check_verdict(const checker *self, const se_node *node, se_verdict verdict,
                          const se_message *why) {
    se_auditor *auditor = self->probe->auditor;
    const se_distance distance = node->distances[SE_TO_GOAL];
    if (verdict == SE_UNSOLVABLE && distance != SE_NEVER) {
        return se_auditor_fault(auditor,
                                "law calls this unsolvable, but %s in %" PRIu32 " move%s (it says: "
                                "%.300s)",
                                REACHES_GOAL, distance, distance == 1 ? "" : "s", why->text);
    }
    if (verdict == SE_UNSOLVABLE && why->text[0] == '\0') {
        return se_auditor_fault(auditor, "law calls this unsolvable, but gives no reason");
    }
    if (verdict == SE_UNDECIDED && why->text[0] != '\0') {
        return se_auditor_fault(auditor, "law gives a reason, but returns SE_UNDECIDED, as "
                                         "`return se_say(...)` does; return SE_UNSOLVABLE");
    }
    const bool is_known = distance != SE_NEVER || se_node_is_settled(node);
    if (verdict == SE_SOLVABLE && is_known && distance == SE_NEVER) {
        return se_auditor_fault(auditor, "law calls this solvable, but no moves reach the goal");
    }
    auditor->report->verdicts += is_known && verdict != SE_UNDECIDED;
    return true;
}

static bool check_law(const checker *self, const se_node *node) {
    se_game *game = NULL;
    se_message why = {0};
    if (!se_probe_restate(self->probe, SE_IS_IN_REACH, &game)) {
        return false;
    }
    se_probe_call(self->probe, "law");
    const se_verdict verdict = game != NULL ? se_ask_law(game, &why) : SE_UNDECIDED;
    se_probe_call(self->probe, "release");
    se_game_free(game);
    return check_verdict(self, node, verdict, &why);
}

bool se_check_law(se_state_graph *graph) {
    const checker self = {.graph = graph, .probe = graph->probe};
    return check_nodes(&self, SE_TO_GOAL, MOST_VERDICTS, check_law);
}
