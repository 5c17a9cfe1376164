/* Seeded data. Random rows do not depend on how many are asked for, or on the number of threads. */
#ifndef SUITE_DATA_RECIPE_H
#define SUITE_DATA_RECIPE_H

#include "suite/ranges.h"

#include <stdint.h>

typedef enum { DATA_UNIFORM, DATA_NORMAL, DATA_GRID } data_distribution;

typedef struct {
    int64_t distribution;
    double low, high;       /* uniform and grid */
    double mean, deviation; /* normal, cut off at six deviations */
    int64_t variables, seed;
    double target; /* the same for every row; NaN draws it from the standard normal */
} data_recipe;

/* Every value lies within it. */
value_range data_recipe_range(const data_recipe *recipe);

/* Fills values[rows * variables], row-major. A grid is the midpoints of equal cells, the first
 * variable changing fastest; it is whole when `rows` is a whole number to the power `variables`. */
void generate_variables(const data_recipe *recipe, int64_t rows, double *values);

void generate_target(const data_recipe *recipe, int64_t rows, double *target);

#endif
