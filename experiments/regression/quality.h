/* How well a cell's fits fitted. Equal code gives equal figures, so they need no interval. */
#ifndef REGRESSION_QUALITY_H
#define REGRESSION_QUALITY_H

#include "store/results.h"

/* As in cell_record; both are NaN unless the cell fits. */
typedef struct {
    double loss_ratio, reached;
} fit_quality;

fit_quality quality_of(const cell_record *cell);

/* Whether the losses rose by more than the threshold, or clearly fewer fits reached their best. */
bool quality_fell(fit_quality before, fit_quality after, double threshold);

/* "loss ratio 0.12 to 0.31, reached 55.0% to 41.2%". The caller frees it. */
char *word_qualities(fit_quality before, fit_quality after);

#endif
