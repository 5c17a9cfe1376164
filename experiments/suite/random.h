/* Many independent, repeatable streams from one seed, so that work can be split among threads or
 * cut short without changing a value. */
#ifndef SUITE_RANDOM_H
#define SUITE_RANDOM_H

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

typedef enum {
    STREAM_EXPRESSION,
    STREAM_VARIABLES,
    STREAM_TARGET,
    STREAM_PERTURBATION,
    STREAM_CHECK,
    STREAM_ORDER
} random_purpose;

gsl_rng *random_stream(int64_t seed, random_purpose purpose, int64_t index);

/* From 0 to `limit` - 1. */
int64_t random_below(gsl_rng *random, int64_t limit);

#endif
