/* How much measuring a cell gets. docs/configs.md gives the defaults. */
#ifndef SUITE_SAMPLING_H
#define SUITE_SAMPLING_H

#include "suite/field.h"

typedef struct {
    int64_t rounds;
    /* Budgets of one round */
    double first_seconds; /* for repeating the first call, which is made at least once */
    double warmup_seconds;
    double seconds; /* for steady samples */
    double timeout_seconds;
    double tolerance; /* of the median's interval: half its width, as a share of the median */
    int64_t min_samples, max_samples;
    int64_t check_nodes; /* nodes x rows that the reference may compute for one check */
    int64_t phases;      /* 0: steady samples hold wall time alone, free of the observer's cost */
    int64_t counters;    /* 1: the cell also gets a CUPTI pass */
} sampling_rule;

/* `counters` comes last: a config gives it beside `sampling`, not inside. */
enum { SAMPLING_COUNTERS = 10, SAMPLING_FIELD_COUNT };
extern const field_info sampling_fields[SAMPLING_FIELD_COUNT];
extern const sampling_rule default_sampling;

#endif
