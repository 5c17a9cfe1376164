/* Holds the statistics to values from SciPy 1.10. Each comment names the call that gave them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>

#include "statistics/median.h"

static const double before[] = {10.2, 9.8, 10.5, 10.1,  9.9,  14.7, 10.0,
                                10.3, 9.7, 10.4, 10.15, 22.0, 9.95};
static const double after[] = {11.4, 10.6, 11.9, 11.1, 10.2, 11.25, 12.3, 30.5, 10.9, 11.6, 11.0};

static void expect_close(double actual, double expected) {
    if (isnan(expected) ? !isnan(actual) : !(fabs(actual - expected) <= 1e-8 * fabs(expected)))
        fail_msg("%.12g is not %.12g", actual, expected);
}

static void expect(estimate actual, double value, double low, double high) {
    expect_close(actual.value, value);
    expect_close(actual.low, low);
    expect_close(actual.high, high);
}

/* numpy.quantile */
static void quantiles(G_GNUC_UNUSED void **state) {
    expect_close(quantile(before, 13, 0), 9.7);
    expect_close(quantile(before, 13, 0.1), 9.82);
    expect_close(quantile(before, 13, 0.99), 21.124);
    expect_close(quantile(before, 13, 1), 22);
    expect_close(median(before, 13), 10.15);
    expect_close(median(before, 4), 10.15);
    expect_close(median((double[]){NAN, 3, 1, NAN, 2}, 5), 2);
    expect_close(median(NULL, 0), NAN);
}

/* On the values 1 to `count`, a bound is its own rank. */
static void expect_rank(size_t count, double confidence, double rank) {
    g_autofree double *values = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (double)(i * 7919 % count + 1);
    double mirror = (double)count + 1;
    expect(estimate_median(values, count, confidence), mirror / 2, rank, mirror - rank);
}

/* binom.ppf((1 - confidence) / 2, count, 0.5) */
static void median_intervals(G_GNUC_UNUSED void **state) {
    expect_rank(5, 0.95, NAN);
    expect_rank(6, 0.95, 1);
    expect_rank(13, 0.95, 3);
    expect_rank(100, 0.95, 40);
    expect_rank(101, 0.99, 38);
    expect_rank(2000001, 0.95, 998615);
    expect_close(relative_half_width((estimate){10, 9, 12}), 0.15);
    assert_true(isinf(relative_half_width(estimate_median(before, 5, 0.95))));
}

/* gmean, and ttest_1samp(log(values), 0).confidence_interval() */
static void few_rounds(G_GNUC_UNUSED void **state) {
    expect(estimate_over_rounds(before, 5, 0.95), 10.0970480497, 9.76424600981, 10.4411932285);
    expect(estimate_over_rounds((double[]){10.2, NAN, 0, 9.8, INFINITY}, 5, 0.95), 9.99799979996,
           7.75414133856, 12.8911759066);
    expect(estimate_over_rounds(before, 1, 0.95), 10.2, NAN, NAN);
    expect(estimate_over_rounds(NULL, 0, 0.95), NAN, NAN, NAN);
}

/* The shifts at which ttest_ind(equal_var=False) on the logarithms has p = 1 - confidence */
static void ratios_of_few_rounds(G_GNUC_UNUSED void **state) {
    expect(estimate_ratio(after, 4, before, 5, 0.95), 1.11320651975, 1.0356870446, 1.19652820036);
    expect(estimate_ratio(after, 4, before, 5, 0.9999), 1.11320651975, 0.781817458095,
           1.58506150352);
    expect(estimate_ratio(after, 1, before, 5, 0.95), 11.4 / 10.0970480497, NAN, NAN);
    expect(estimate_ratio(after, 4, before, 0, 0.95), NAN, NAN, NAN);
    expect(estimate_ratio((double[]){2, 2}, 2, (double[]){1, 1}, 2, 0.95), 2, 2, 2);
}

/* The same with trim=0.2; for one sample, against a constant */
static void many_rounds_are_trimmed(G_GNUC_UNUSED void **state) {
    expect(estimate_over_rounds(before, 13, 0.95), 10.1648420888, 9.94100713377, 10.3937169846);
    expect(estimate_ratio(after, 11, before, 13, 0.999), 1.11191460115, 1.00989146992,
           1.22424450258);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles),
        cmocka_unit_test(median_intervals),
        cmocka_unit_test(few_rounds),
        cmocka_unit_test(ratios_of_few_rounds),
        cmocka_unit_test(many_rounds_are_trimmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
