/* Order statistics by selection on a copy. The number of values below the true median is binomial,
 * which gives the ranks that bound it. */
#include "statistics/median.h"

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Updates *count. If memory runs out no values are left, and the result is "unknown". */
static double *copy_numbers(const double *values, size_t *count) {
    double *copy = g_try_new(double, *count);
    size_t kept = 0;
    for (size_t i = 0; copy && i < *count; i++)
        if (!isnan(values[i]))
            copy[kept++] = values[i];
    *count = kept;
    return copy;
}

static double select_quantile(double *values, size_t count, double fraction) {
    if (count == 0)
        return NAN;
    double position = fraction * (double)(count - 1);
    size_t rank = (size_t)position;
    double weight = position - (double)rank;
    double below = gsl_stats_select(values, 1, count, rank);
    if (weight == 0)
        return below;
    return (1 - weight) * below + weight * gsl_stats_select(values, 1, count, rank + 1);
}

double quantile(const double *values, size_t count, double fraction) {
    g_autofree double *copy = copy_numbers(values, &count);
    return select_quantile(copy, count, fraction);
}

double median(const double *values, size_t count) {
    return quantile(values, count, 0.5);
}

/* The highest 1-based rank that, with its mirror image, encloses the true median often enough; 0
 * if none does. Summed outwards, because GSL's binomial distribution fails on millions of values.
 */
static size_t lower_rank(size_t count, double confidence) {
    double coverage = 0;
    for (size_t rank = count / 2; rank > 0; rank--) {
        coverage += (2 * rank == count ? 1 : 2) * gsl_ran_binomial_pdf(rank, 0.5, count);
        if (coverage >= confidence)
            return rank;
    }
    return 0;
}

estimate estimate_median(const double *values, size_t count, double confidence) {
    g_autofree double *copy = copy_numbers(values, &count);
    estimate result = {select_quantile(copy, count, 0.5), NAN, NAN};
    size_t rank = lower_rank(count, confidence);
    if (rank > 0) {
        result.low = gsl_stats_select(copy, 1, count, rank - 1);
        result.high = gsl_stats_select(copy, 1, count, count - rank);
    }
    return result;
}

double relative_half_width(estimate interval) {
    if (isnan(interval.low))
        return INFINITY;
    return interval.high == interval.low ? 0 : (interval.high - interval.low) / 2 / interval.value;
}
