/* A set with its files read. */
#ifndef SUITE_SET_SOURCE_H
#define SUITE_SET_SOURCE_H

#include "inputs/problem.h"
#include "suite/config.h"

typedef struct {
    const set_config *set;
    problem *files;        /* NULL if expressions and data are both generated */
    data_recipe data;      /* with `variables` filled in, also for a data file */
    value_range *ranges;   /* of each variable that generated expressions use */
    double *best;          /* for each of the files' expressions, NaN if unknown; or NULL */
    const char *data_hash; /* of the file's values, or of the recipe and its first rows */
} set_source;

set_source *set_source_read(const set_config *set, GError **error);
void set_source_free(set_source *source);

/* The checksum's text, interned. */
const char *finish_hash(GChecksum *checksum);

#endif
