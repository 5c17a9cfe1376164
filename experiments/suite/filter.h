/* --only: KEY=VALUE, where a key is an axis or `sweep`. A cell must match one filter of each key.
 */
#ifndef SUITE_FILTER_H
#define SUITE_FILTER_H

#include "suite/axes.h"

/* That a cell belongs to a named sweep. */
typedef struct {
    const char *name;
    int64_t step; /* in the sweep's ablation, from 0; else ABSENT */
} sweep_record;

/* One filter a line. Release the list with g_array_unref. */
GArray *filters_parse(const char *lines, GError **error);

/* Whether any cell of this evaluator could match. */
bool filters_admit_evaluator(const GArray *filters, int64_t evaluator);

/* `sweeps` holds the cell's sweep_records. */
bool filters_match(const GArray *filters, const cell_axes *axes, const GArray *sweeps);

#endif
