/* Measuring two builds in turn until their cells are decided. */
#ifndef REGRESSION_CONTEST_H
#define REGRESSION_CONTEST_H

#include "regression/comparison.h"

/* Whatever adds rounds to a set of results: a runner, or a replay of recorded rounds. */
typedef struct {
    const result_set *results;
    bool (*add_round)(void *source, const bool *wanted, GError **error); /* as runner_round */
    void *source;
} contender;

typedef struct {
    thresholds smallest;
    int64_t first_look, max_rounds; /* in rounds of each side */
    double max_seconds;             /* the first look is reached however long it takes */
    bool quiet;
} contest_plan;

/* Sets *rule to the one that the results are to be judged by. */
bool hold_contest(const contender sides[SIDES], const contest_plan *plan, comparison_rule *rule,
                  GError **error);

#endif
