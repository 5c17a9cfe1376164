/* What the tests of derivatives and fits share. */
#ifndef TESTS_ENGINE_FITTING_H
#define TESTS_ENGINE_FITTING_H

#include "trees.h"

static inline void job_prepare_derivatives(test_job *job) {
    job->options.derivatives = true;
    job_prepare(job);
}

/* A sum of bumps along x1, with parameters from 1 to 2. Those of the first half are linear. */
static inline void add_sum_of_terms(test_job *job, int parameters) {
    g_autoptr(GString) text = g_string_new("0");
    g_autofree double *values = g_new(double, parameters);
    for (int i = 0; i < parameters; i++) {
        g_string_append_printf(text, i < parameters / 2 ? " + p%d" : " + p%d^2", i + 1);
        g_string_append_printf(text, " / (1 + (x1 * %d - %d)^2)", parameters, 2 * i);
        values[i] = g_rand_double_range(job->random, 1, 2);
    }
    job_add(job, text->str, parameters, values);
}

/* For g_free. */
static inline double *poisoned(int64_t count) {
    double *values = g_new0(double, count + 1);
    for (int64_t i = 0; i < count; i++)
        values[i] = -12345;
    return values;
}

#define assert_close(actual, expected, tolerance)                                                  \
    do {                                                                                           \
        double seen = (actual), wanted = (expected);                                               \
        if (!(same_bits(seen, wanted) || fabs(seen - wanted) <= (tolerance)))                      \
            fail_msg("%s is %.17g, not %.17g", #actual, seen, wanted);                             \
    } while (0)

#endif
