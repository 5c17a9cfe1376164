#include "suite/sampling.h"

#define RULE(member, type, unit, choices)                                                          \
    { #member, type, offsetof(sampling_rule, member), unit, choices }

const field_info sampling_fields[SAMPLING_FIELD_COUNT] = {
    RULE(rounds, FIELD_INTEGER, NULL, NULL),        RULE(first_seconds, FIELD_REAL, "s", NULL),
    RULE(warmup_seconds, FIELD_REAL, "s", NULL),    RULE(seconds, FIELD_REAL, "s", NULL),
    RULE(timeout_seconds, FIELD_REAL, "s", NULL),   RULE(tolerance, FIELD_REAL, NULL, NULL),
    RULE(min_samples, FIELD_INTEGER, NULL, NULL),   RULE(max_samples, FIELD_INTEGER, NULL, NULL),
    RULE(check_nodes, FIELD_INTEGER, NULL, NULL),   RULE(phases, FIELD_CHOICE, NULL, flag_names),
    RULE(counters, FIELD_CHOICE, NULL, flag_names),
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
