/* Optimal partitioning (Jackson and others, 2005) of the points' logarithms: the levels with the
 * least weighted squared error, plus a penalty for each step. A point is never trusted more than
 * its own rounds allow, nor more than neighbouring points agree, so drift between runs counts as
 * noise. Each step is then checked on the pooled rounds of its two levels. The time is quadratic in
 * the points. */
#include "statistics/steps.h"

#include "statistics/median.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#define ONE_SIGMA 0.6826894921370859 /* the confidence of an interval of one standard error */
#define FINEST_DEVIATION 1e-4
/* Places whose cost is within this of the best form a 95% set (Siegmund, 1988). */
#define PLAUSIBLE_COST 7.35

/* With fewer points, the median difference between neighbours may be a step itself. */
enum { FEWEST_POINTS_FOR_SCATTER = 6 };

/* Weighted sums over all the points before one. */
typedef struct {
    double weight, sum, squares;
} running_sums;

/* The standard deviation that the differences between neighbours suggest. */
static double scatter(const double *logarithms, size_t count) {
    if (count < FEWEST_POINTS_FOR_SCATTER)
        return 0;
    g_autofree double *differences = g_new(double, count - 1);
    for (size_t i = 0; i + 1 < count; i++)
        differences[i] = fabs(logarithms[i + 1] - logarithms[i]);
    return median(differences, count - 1) / (M_SQRT2 * gsl_cdf_ugaussian_Pinv(0.75));
}

/* [points->len + 1] */
static running_sums *accumulate(const GPtrArray *points) {
    size_t count = points->len;
    g_autofree double *logarithms = g_new(double, count), *errors = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        const GArray *rounds = points->pdata[i];
        estimate level = estimate_over_rounds((double *)rounds->data, rounds->len, ONE_SIGMA);
        logarithms[i] = log(level.value);
        errors[i] = log(level.high / level.value);
    }
    double least = fmax(fmax(scatter(logarithms, count), median(errors, count)), FINEST_DEVIATION);
    running_sums *sums = g_new0(running_sums, count + 1);
    for (size_t i = 0; i < count; i++) {
        double weight = pow(fmax(errors[i], least), -2), value = logarithms[i] - logarithms[0];
        sums[i + 1] = (running_sums){sums[i].weight + weight, sums[i].sum + weight * value,
                                     sums[i].squares + weight * value * value};
    }
    return sums;
}

/* Of giving the points from `start` up to `end` one level. */
static double cost(const running_sums *sums, size_t start, size_t end) {
    double sum = sums[end].sum - sums[start].sum;
    return sums[end].squares - sums[start].squares -
           sum * sum / (sums[end].weight - sums[start].weight);
}

/* starts[end] is where the last level begins in the best partition of the points up to `end`. */
static size_t *partition(const running_sums *sums, size_t count, double penalty) {
    g_autofree double *best = g_new0(double, count + 1);
    size_t *starts = g_new0(size_t, count + 1);
    for (size_t end = 1; end <= count; end++) {
        best[end] = INFINITY;
        for (size_t start = 0; start < end; start++) {
            double total = best[start] + cost(sums, start, end) + penalty;
            if (total < best[end]) {
                best[end] = total;
                starts[end] = start;
            }
        }
    }
    return starts;
}

GArray *pool_rounds(const GPtrArray *points, size_t start, size_t end) {
    GArray *pool = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = start; i < end; i++) {
        const GArray *rounds = points->pdata[i];
        g_array_append_vals(pool, rounds->data, rounds->len);
    }
    return pool;
}

static void bound_place(step_found *step, const running_sums *sums, size_t start, size_t end) {
    double limit = cost(sums, start, step->point) + cost(sums, step->point, end) + PLAUSIBLE_COST;
    step->earliest = step->latest = step->point;
    for (size_t place = start + 1; place < end; place++)
        if (cost(sums, start, place) + cost(sums, place, end) <= limit) {
            step->earliest = MIN(step->earliest, place);
            step->latest = MAX(step->latest, place);
        }
}

GArray *find_steps(const GPtrArray *points, double threshold, double error_rate) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(step_found));
    if (points->len < 2)
        return steps;
    double error_per_place = error_rate / (points->len - 1);
    g_autofree running_sums *sums = accumulate(points);
    g_autofree size_t *starts =
        partition(sums, points->len, pow(gsl_cdf_ugaussian_Qinv(error_per_place / 2), 2));
    for (size_t end = points->len; starts[end] > 0; end = starts[end]) {
        step_found step = {.point = starts[end]};
        g_autoptr(GArray) before = pool_rounds(points, starts[step.point], step.point);
        g_autoptr(GArray) after = pool_rounds(points, step.point, end);
        step.ratio = estimate_ratio((double *)after->data, after->len, (double *)before->data,
                                    before->len, 1 - error_per_place);
        if (fabs(log(step.ratio.value)) > log1p(threshold) &&
            (step.ratio.low > 1 || step.ratio.high < 1)) {
            bound_place(&step, sums, starts[step.point], end);
            g_array_prepend_val(steps, step);
        }
    }
    return steps;
}
