/* An attempt on one puzzle: it runs methods in turn under one budget, and keeps the best solution
 * and the greatest lower bound that any of them finds. */
#ifndef SE_CORE_SOLVE_ATTEMPT_H
#define SE_CORE_SOLVE_ATTEMPT_H

#include "core/cluster/coordinator.h"

/* The time that a strategy gets if it must end and the user sets no limit. */
enum { SE_DEFAULT_SECONDS = 10 };

typedef struct se_attempt {
    se_budget budget;
    se_problem problem;
    se_search_result found; /* the bounds so far, and the running method's solution */
    se_reporter reporter;
    se_coordinator coordinator;
    struct se_group_solver *group; /* NULL unless the group has shown the game to be solvable */
    se_result *best;               /* unknown until a method has an answer */
    se_message why;                /* from the last method */
    size_t held_bytes;
    double replay_seconds; /* that the best solution took */
} se_attempt;

/* A way to a solution. One of the first three is set. */
typedef struct se_method {
    se_search *search; /* an optimal one */
    se_solver *solver;
    se_outcome (*other)(const se_problem *problem, se_search_result *result, void *context);
    void *context;
} se_method;

/* Settles what needs no search. The attempt must stay where it is, and be ended either way. */
void se_attempt_begin(se_attempt *attempt, const se_game *game, se_solve_options limits,
                      se_result *result);

/* The two halves of that, for a search that should come before the test of solvability. */
void se_attempt_open(se_attempt *attempt, const se_game *game, se_solve_options limits,
                     se_result *result);
void se_attempt_decide(se_attempt *attempt);

void se_attempt_end(se_attempt *attempt, const char *strategy);

static inline bool se_attempt_has_solution(const se_attempt *attempt) {
    return attempt->best->status == SE_STATUS_SOLVED;
}

/* The time that methods may still take, less what checking and writing their answer will. */
double se_attempt_seconds_left(const se_attempt *attempt);

/* Runs a method for `seconds` at most, and keeps its answer if that is better. Gives SE_STOPPED at
 * once if no more work could change the result. */
se_outcome se_attempt_run(se_attempt *attempt, se_method method, double seconds);

/* Keeps a solution that was found beside a method, if it is better. It has `seconds` to be checked
 * in, even where that method has overrun the deadline. */
void se_attempt_offer(se_attempt *attempt, const se_solution *solution, double seconds);

/* Notes that a complete search has found no solution. */
void se_attempt_rule_out(se_attempt *attempt);

/* Takes over a replayed solution that no method found. */
void se_attempt_adopt(se_attempt *attempt, se_result *solved);

#endif
