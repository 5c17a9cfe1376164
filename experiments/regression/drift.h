/* How much of a change between two files the machine could have caused, going by the yardstick
 * (measurement/yardstick.h) and the card's clocks. */
#ifndef REGRESSION_DRIFT_H
#define REGRESSION_DRIFT_H

#include "store/results.h"

/* The ratios, new over base, that the same code could show. 1 is always among them. */
typedef struct {
    double low, high;
} drift_range;

drift_range machine_drift(const cell_record *base, const cell_record *new, sample_kind kind);

/* Cells from older builds have none: their host is then taken not to have drifted. */
bool cell_has_yardstick(const cell_record *cell);

#endif
