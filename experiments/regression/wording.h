/* How comparisons and histories word cells, commits and ratios. The caller frees each text. */
#ifndef REGRESSION_WORDING_H
#define REGRESSION_WORDING_H

#include "store/results.h"

/* Which axes tell a group of cells apart. Starts as all zeros. */
typedef struct {
    const char *seen[AXIS_COUNT];
    bool varies[AXIS_COUNT];
} cell_namer;

void namer_add(cell_namer *namer, const cell_axes *axes);

/* "gp cpu f32 rows=1000": the set, the evaluator, and the axes that vary in the group. */
char *namer_name(const cell_namer *namer, const cell_axes *axes);

enum { SHORT_COMMIT = 10 }; /* digits */

/* "1.103 [1.081, 1.126]" */
char *word_ratio(estimate ratio);

/* "12.3 ms" */
char *word_seconds(double seconds);

#endif
