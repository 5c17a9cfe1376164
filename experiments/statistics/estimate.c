/* Each set of rounds is reduced to the centre of its logarithms and that centre's variance. An
 * interval is Student's around one centre, or Welch's around the difference of two. */
#include "statistics/estimate.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* With fewer rounds, trimming costs more degrees of freedom than it is worth. */
enum { FEWEST_ROUNDS_TO_TRIM = 10 };

typedef struct {
    double centre, variance, freedom;
} summary;

static summary summarise(const double *values, size_t given) {
    g_autofree double *logarithms = g_try_new(double, given);
    size_t count = 0;
    for (size_t i = 0; logarithms && i < given; i++)
        if (values[i] > 0 && isfinite(values[i]))
            logarithms[count++] = log(values[i]);
    if (count < 2)
        return (summary){count ? logarithms[0] : NAN, NAN, 0};

    gsl_sort(logarithms, 1, count);
    size_t trimmed = count < FEWEST_ROUNDS_TO_TRIM ? 0 : count / 5, kept = count - 2 * trimmed;
    double centre = gsl_stats_mean(logarithms + trimmed, 1, kept);
    /* The variance of a trimmed mean comes from the Winsorised values. */
    for (size_t i = 0; i < trimmed; i++) {
        logarithms[i] = logarithms[trimmed];
        logarithms[count - 1 - i] = logarithms[count - 1 - trimmed];
    }
    double freedom = (double)(kept - 1);
    return (summary){centre, gsl_stats_tss(logarithms, 1, count) / (double)kept / freedom, freedom};
}

static estimate interval_around(summary logarithm, double confidence) {
    double margin = sqrt(logarithm.variance);
    if (margin > 0)
        margin *= gsl_cdf_tdist_Qinv((1 - confidence) / 2, logarithm.freedom);
    return (estimate){exp(logarithm.centre), exp(logarithm.centre - margin),
                      exp(logarithm.centre + margin)};
}

estimate estimate_over_rounds(const double *values, size_t count, double confidence) {
    return interval_around(summarise(values, count), confidence);
}

estimate estimate_ratio(const double *numerators, size_t numerator_count,
                        const double *denominators, size_t denominator_count, double confidence) {
    summary top = summarise(numerators, numerator_count);
    summary bottom = summarise(denominators, denominator_count);
    double variance = top.variance + bottom.variance;
    double freedom = variance * variance /
                     (top.variance * top.variance / top.freedom +
                      bottom.variance * bottom.variance / bottom.freedom);
    return interval_around((summary){top.centre - bottom.centre, variance, freedom}, confidence);
}
