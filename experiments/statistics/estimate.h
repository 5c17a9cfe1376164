/* A cell's time, and the ratio of two, with confidence intervals over rounds.
 *
 * The samples of one process share its memory layout and its moment, so they are not independent.
 * Each round therefore gives one value, the median of its samples. Times vary by factors, so the
 * estimate is their geometric mean, with Student's interval on the logarithms. From ten rounds on,
 * the fastest and the slowest fifth are trimmed (Tukey and McLaughlin; Yuen for two samples), which
 * keeps a few disturbed rounds from moving the estimate or widening the interval. */
#ifndef STATISTICS_ESTIMATE_H
#define STATISTICS_ESTIMATE_H

#include <stddef.h>

/* Of every interval in a report or an export. */
#define DEFAULT_CONFIDENCE 0.95

/* What the data cannot support is NaN: the bounds with too few values, and all three with none. */
typedef struct {
    double value, low, high;
} estimate;

/* One value a round. Values that are not positive and finite are left out, so a round that lacks
 * the cell may be given as NaN. One round gives no interval. */
estimate estimate_over_rounds(const double *values, size_t count, double confidence);

/* The ratio of two such estimates, with Welch's interval, which allows unequal spreads. */
estimate estimate_ratio(const double *numerators, size_t numerator_count,
                        const double *denominators, size_t denominator_count, double confidence);

#endif
