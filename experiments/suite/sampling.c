#include "suite/sampling.h"

const field_info sampling_fields[SAMPLING_FIELD_COUNT] = {
    INTEGER_FIELD(sampling_rule, rounds, NULL),
    REAL_FIELD(sampling_rule, first_seconds, "s"),
    REAL_FIELD(sampling_rule, warmup_seconds, "s"),
    REAL_FIELD(sampling_rule, seconds, "s"),
    REAL_FIELD(sampling_rule, timeout_seconds, "s"),
    REAL_FIELD(sampling_rule, tolerance, NULL),
    INTEGER_FIELD(sampling_rule, min_samples, NULL),
    INTEGER_FIELD(sampling_rule, max_samples, NULL),
    INTEGER_FIELD(sampling_rule, check_nodes, NULL),
    CHOICE_FIELD(sampling_rule, phases, flag_names),
    [SAMPLING_COUNTERS] = CHOICE_FIELD(sampling_rule, counters, flag_names),
};

const sampling_rule default_sampling = {.rounds = 5,
                                        .first_seconds = 0.05,
                                        .warmup_seconds = 0.02,
                                        .seconds = 0.2,
                                        .timeout_seconds = 3600,
                                        .tolerance = 0.01,
                                        .min_samples = 3,
                                        .max_samples = 1000,
                                        .check_nodes = 4000000,
                                        .phases = true,
                                        .counters = true};
