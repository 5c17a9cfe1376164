/* Random expressions of a chosen size and operator mix that are finite on all of their data. */
#ifndef SUITE_GENERATOR_H
#define SUITE_GENERATOR_H

#include "suite/ranges.h"
#include "support/failure.h"

#include <stdint.h>

typedef struct {
    const char *name;
    double weights[OPERATOR_COUNT]; /* how often each is drawn, relative to the others */
} operator_mix;

/* Appends the mixes that every config knows to a list of operator_mix. */
void add_standard_mixes(GArray *mixes);

typedef struct {
    int64_t seed, min_nodes, max_nodes;
    const operator_mix *mix;
    int64_t variables;
    const value_range *ranges; /* [variables] */
    double perturbation;       /* the share by which a parameter may later move */
} expression_recipe;

/* One allocation, released with g_free. */
typedef struct {
    const char *text;
    int64_t parameter_count;
    double parameters[];
} generated_expression;

/* The same recipe and index always give the same expression. NULL if memory runs out, or if the
 * mix seems unable to stay finite at this size. Safe to call from many threads. */
generated_expression *generate_expression(const expression_recipe *recipe, int64_t index);

#endif
