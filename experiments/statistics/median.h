/* The median of the samples in one round, and how well it is known. Inputs are left as they are,
 * and NaNs among them are left out. */
#ifndef STATISTICS_MEDIAN_H
#define STATISTICS_MEDIAN_H

#include "statistics/estimate.h"

/* NaN if there are no values. */
double median(const double *values, size_t count);

/* Interpolated as in R and NumPy by default; `fraction` is from 0 to 1. */
double quantile(const double *values, size_t count, double fraction);

/* The median between two order statistics, which assumes no distribution. At 95% it takes six
 * values to have bounds. This suits a stopping rule; published intervals come from rounds. The
 * cost is linear in `count`, so a loop over many samples should ask at growing intervals. */
estimate estimate_median(const double *values, size_t count, double confidence);

/* Half the interval's width as a share of the value; infinite if it has no bounds. */
double relative_half_width(estimate interval);

#endif
