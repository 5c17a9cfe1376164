/* Finds planted steps in seeded noise, and none where there is only noise. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "statistics/steps.h"

enum { ROUNDS = 5, TRIALS = 200 };

typedef struct {
    size_t points;
    size_t start, end; /* the points that are slower */
    double factor;
    double round_noise, point_noise;
} scenario;

static GArray *steps_in(scenario series, unsigned long seed) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed + 1);
    g_autoptr(GPtrArray) points = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < series.points; i++) {
        double level = gsl_ran_lognormal(random, -7, series.point_noise) *
                       (i >= series.start && i < series.end ? series.factor : 1);
        GArray *rounds = g_array_new(FALSE, FALSE, sizeof(double));
        for (int round = 0; round < ROUNDS; round++) {
            double seconds = level * gsl_ran_lognormal(random, 0, series.round_noise);
            g_array_append_val(rounds, seconds);
        }
        g_ptr_array_add(points, rounds);
    }
    gsl_rng_free(random);
    return find_steps(points, 0.05, 0.01);
}

static void expect_step(const GArray *steps, guint index, size_t point, double ratio) {
    const step_found *step = &g_array_index(steps, step_found, index);
    assert_int_equal(step->earliest, point);
    assert_int_equal(step->latest, point);
    assert_true(step->ratio.low < ratio && ratio < step->ratio.high);
}

static void a_step_is_found_wherever_it_is(G_GNUC_UNUSED void **state) {
    for (size_t start = 1; start < 20; start++) {
        g_autoptr(GArray) steps = steps_in((scenario){20, start, 20, 1.1, 0.01, 0}, start);
        assert_int_equal(steps->len, 1);
        expect_step(steps, 0, start, 1.1);
    }
    g_autoptr(GArray) of_two = steps_in((scenario){2, 1, 2, 0.5, 0.01, 0}, 0);
    assert_int_equal(of_two->len, 1);
    expect_step(of_two, 0, 1, 0.5);
}

static void a_slow_commit_and_its_revert_are_two_steps(G_GNUC_UNUSED void **state) {
    g_autoptr(GArray) steps = steps_in((scenario){500, 300, 301, 1.2, 0.01, 0}, 0);
    assert_int_equal(steps->len, 2);
    expect_step(steps, 0, 300, 1.2);
    expect_step(steps, 1, 301, 1 / 1.2);
}

static void a_step_below_the_threshold_is_not_reported(G_GNUC_UNUSED void **state) {
    g_autoptr(GArray) steps = steps_in((scenario){20, 10, 20, 1.03, 0.001, 0}, 0);
    assert_int_equal(steps->len, 0);
}

/* The second kind of noise moves all rounds of a commit together, as a day's load does. */
static void noise_is_no_step(G_GNUC_UNUSED void **state) {
    int alarms = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(GArray) within = steps_in((scenario){20, 0, 0, 1, 0.15, 0}, trial);
        g_autoptr(GArray) between = steps_in((scenario){60, 0, 0, 1, 0.005, 0.03}, trial);
        alarms += (within->len > 0) + (between->len > 0);
    }
    assert_in_range(alarms, 0, 2 * TRIALS / 25);
}

static void an_unclear_place_becomes_a_range(G_GNUC_UNUSED void **state) {
    int found = 0, ranges = 0, covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(GArray) steps = steps_in((scenario){40, 23, 40, 1.1, 0.1, 0}, trial);
        if (steps->len != 1)
            continue;
        const step_found *step = &g_array_index(steps, step_found, 0);
        found++;
        ranges += step->earliest < step->latest;
        covered += step->earliest <= 23 && 23 <= step->latest;
    }
    assert_true(found > 0.9 * TRIALS && ranges > found / 2 && covered > 0.95 * found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_is_found_wherever_it_is),
        cmocka_unit_test(a_slow_commit_and_its_revert_are_two_steps),
        cmocka_unit_test(a_step_below_the_threshold_is_not_reported),
        cmocka_unit_test(noise_is_no_step),
        cmocka_unit_test(an_unclear_place_becomes_a_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
