/* Fits: where they end, what they report, and that they keep their promises on any batch. */
#include "fitting.h"

#include <string.h>

typedef we_fit_result fitted;

static void fitted_clear(fitted *result) {
    g_free(result->parameters);
    g_free(result->losses);
    g_free(result->statuses);
    g_free(result->iterations);
    g_free(result->standard_errors);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fitted, fitted_clear)

/* Fits from the job's parameters, and checks each loss against plain evaluation: it is the loss at
 * the returned parameters, and no higher than the start's. */
static fitted fit_job(test_job *job, we_fit_options options) {
    we_error error;
    int64_t count = job_count(job), values = job->parameters->len;
    fitted result = {poisoned(values), poisoned(count), g_new(we_fit_status, count),
                     g_new(int32_t, count), poisoned(values)};
    OK(we_fit(job->batch, job->data, job_parameters(job), &options, &result, &error));
    g_autofree double *before = job_evaluate(job, WE_OUTPUT_LOSS), *after = poisoned(count);
    OK(we_evaluate(job->batch, job->data, result.parameters, WE_OUTPUT_LOSS, after, &error));
    int cap = options.iterations ? options.iterations : 100;
    for (int64_t i = 0; i < count; i++) {
        assert_close(result.losses[i], after[i], 1e-13 * after[i]);
        assert_false(after[i] > before[i] * (1 + 1e-13));
        assert_int_equal(result.statuses[i] == WE_FIT_NOT_FINITE, !isfinite(after[i]));
        assert_in_range(result.iterations[i], result.statuses[i] == WE_FIT_ITERATIONS ? cap : 0,
                        cap);
    }
    return result;
}

static test_job *job_on(const double *x, const double *y, int rows, we_precision precision) {
    test_job *job = job_new(rows, 1, precision);
    memcpy(job->x, x, rows * sizeof *x);
    memcpy(job->target, y, rows * sizeof *y);
    return job;
}

static void awkward_formulas_reach_their_parameters(void **state) {
    const struct {
        const char *text;
        int parameters, rows;
        double x[4], y[4], start[2], right[2];
    } cases[] = {
        {"p1 * x1^p2", 2, 4, {0, 1, 4, 9}, {0, 2, 4, 6}, {1, 1}, {2, 0.5}},
        {"sqrt(p1 * x1)", 1, 4, {0, 1, 4, 9}, {0, 2, 4, 6}, {1}, {4}},
        {"(x1 - p1)^2.0", 1, 4, {1, -1, 2, -2}, {0.25, 2.25, 2.25, 6.25}, {0}, {0.5}},
        {"p1 / abs(log(x1))^p2", 2, 3, {0, M_E, M_E * M_E}, {0, 3, 0.75}, {1, 1}, {3, 2}},
        {"abs(x1 - p1)", 1, 3, {1, 2, 4}, {0.5, 0.5, 2.5}, {1}, {1.5}},
        {"log(x1 - p1)", 1, 3, {1, 2, 3}, {log(0.1), log(1.1), log(2.1)}, {0}, {0.9}},
        {"p1 + p2 * x1", 2, 3, {1e6, 2e6, 3e6}, {3, 5, 7}, {1e3, 1e3}, {1, 2e-6}},
        {"p1 * x1", 1, 3, {1, 2, 3}, {3, 6, 9}, {1}, {3}},
        {"exp(p1 * x1)", 1, 2, {1e-6, 2e-6}, {M_E, M_E * M_E}, {1e3}, {1e6}},
        {"p1 * exp(p2 * x1)", 2, 3, {0, 1, 2}, {5, 5 / M_E, 5 / M_E / M_E}, {0, 0}, {5, -1}},
    };
    we_precision precision = PRECISION_IN(state);
    for (int i = 0; i < COUNT(cases); i++) {
        g_autoptr(test_job) job = job_on(cases[i].x, cases[i].y, cases[i].rows, precision);
        job_add(job, cases[i].text, cases[i].parameters, cases[i].start);
        job_prepare_derivatives(job);
        g_auto(fitted) result = fit_job(job, (we_fit_options){0});
        for (int j = 0; j < cases[i].parameters; j++)
            if (!(fabs(result.parameters[j] / cases[i].right[j] - 1) <
                  (precision == WE_FLOAT64 ? 1e-9 : 1e-5)) ||
                result.statuses[0] != WE_FIT_CONVERGED)
                fail_msg("%s: p%d is %.17g, %s", cases[i].text, j + 1, result.parameters[j],
                         we_fit_status_name(result.statuses[0]));
    }
}

static void each_expression_has_its_own_status(void **state) {
    g_autoptr(test_job) job =
        job_on((double[]){1, 2, 3}, (double[]){6, 12, 18}, 3, PRECISION_IN(state));
    job_add(job, "p1 * p2 * x1", 2, (double[]){1, 1});
    job_add(job, "p1 * x1^3 + sqrt(x1) / p1", 1, (double[]){0});
    job_add(job, "x1", 1, (double[]){42});
    job_add(job, "x1 +", 0, NULL);
    job_add(job, "exp(p1 * x1)", 1, (double[]){12});
    job_add(job, "sqrt(p1)", 1, (double[]){0});
    job->options.skip_invalid = true;
    job_prepare_derivatives(job);
    g_auto(fitted) result = fit_job(job, (we_fit_options){.iterations = 4});
    const we_fit_status expected[] = {WE_FIT_CONVERGED,  WE_FIT_NOT_FINITE, WE_FIT_NO_PARAMETERS,
                                      WE_FIT_NOT_FINITE, WE_FIT_ITERATIONS, WE_FIT_STALLED};
    assert_memory_equal(result.statuses, expected, sizeof expected);
    assert_close(result.parameters[0] * result.parameters[1], 6, 1e-5);
    assert_true(isinf(result.standard_errors[0]) && isinf(result.standard_errors[1]));
    assert_true(result.parameters[3] == 42 && isnan(result.standard_errors[3]));
}

/* A weighted straight line has a closed form. */
static void weights_and_standard_errors_match_a_line(void **state) {
    (void)state;
    we_error error;
    const double x[] = {0, 1, 2, 3, NAN}, y[] = {1, 3, 4, 8, 100}, weights[] = {1, 2, 2, 1, 0};
    g_autoptr(test_job) job = job_on(x, y, 5, WE_FLOAT64);
    job_add(job, "p1 + p2 * x1", 2, (double[]){0, 0});
    job_add(job, "exp(p1) * x1 + p2", 2, (double[]){0, 0});
    job_prepare_derivatives(job);
    OK(we_data_set_weights(job->data, weights, &error));
    EXPECT(WE_ERROR_ARGUMENT, we_data_set_weights(job->data, (double[]){1, -1, 1, 1, 1}, &error));
    EXPECT(WE_ERROR_ARGUMENT, we_data_set_weights(job->data, (double[5]){0}, &error));
    g_auto(fitted) result = fit_job(job, (we_fit_options){.tolerance = 1e-15});
    /* The weighted sums of 1, x, x^2, y, xy and y^2 are 6, 9, 19, 23, 46 and 115. */
    double slope = (6 * 46 - 9 * 23) / 33.0, intercept = (23 - 9 * slope) / 6;
    double squares = 115 - 23 * intercept - 46 * slope, variance = squares / (4 - 2);
    const double parameters[] = {intercept, slope, log(slope), intercept};
    const double errors[] = {sqrt(variance * 19 / 33), sqrt(variance * 6 / 33),
                             sqrt(variance * 6 / 33) / slope, sqrt(variance * 19 / 33)};
    for (int i = 0; i < 4; i++) {
        assert_close(result.parameters[i], parameters[i], 1e-7);
        assert_close(result.standard_errors[i], errors[i], 1e-7);
        assert_close(result.losses[i / 2], squares / 6, 1e-13);
    }
    OK(we_data_set_weights(job->data, NULL, &error));
    g_auto(fitted) unweighted = fit_job(job, (we_fit_options){0});
    assert_int_equal(unweighted.statuses[0], WE_FIT_NOT_FINITE);
}

static void several_starts_keep_the_best(void **state) {
    (void)state;
    we_error error;
    g_autoptr(test_job) job =
        job_on((double[]){1, 4, 9}, (double[]){2.5, 129, 1459.5}, 3, WE_FLOAT64);
    for (int i = 0; i < 3; i++)
        job_add(job, "p1 * x1^3 + sqrt(x1) / p1", 1, (double[]){0});
    job_prepare_derivatives(job);
    g_auto(fitted) result = fit_job(job, (we_fit_options){.starts = 6, .seed = 1});
    for (int i = 0; i < 3; i++)
        assert_close(result.parameters[i], 2, 1e-9);

    double drawn[3][3], losses[3];
    const we_fit_options options[] = {
        {1, .seed = 1}, {1, .seed = 2}, {1, .seed = 1, .first_expression = 1}};
    for (int i = 0; i < 3; i++)
        OK(we_fit(job->batch, job->data, NULL, &options[i], &(fitted){drawn[i], .losses = losses},
                  &error));
    assert_true(drawn[0][0] != drawn[0][1] && drawn[0][0] != drawn[1][0]);
    assert_true(drawn[0][1] == drawn[2][0] && drawn[0][2] == drawn[2][1]);
}

static void random_batches_repeat_bit_for_bit(void **state) {
    g_autoptr(test_job) job = job_new(1, 3, PRECISION_IN(state));
    add_random_trees(job, COMPILES ? 40 : 300, 30, CORE);
    add_random_trees(job, 10, 12, EVERY_OPERATOR);
    add_sum_of_terms(job, 12);
    job->options.derivatives = true;
    job_prepare_for_many_rows(job);
    for (int rows = 362; rows < 3000; rows *= 7) {
        job_resize(job, rows);
        job_upload(job);
        g_auto(fitted) first = fit_job(job, (we_fit_options){.iterations = 8, .starts = 2});
        g_auto(fitted) again = fit_job(job, (we_fit_options){.iterations = 8, .starts = 2});
        assert_memory_equal(first.parameters, again.parameters,
                            job->parameters->len * sizeof(double));
        assert_memory_equal(first.iterations, again.iterations, job_count(job) * sizeof(int32_t));
    }
}

/* The target is the expression's own values, and the start is a tenth off. */
static void recover(we_precision precision, int rows, int parameters) {
    g_autoptr(test_job) job = job_new(rows, 1, precision);
    add_sum_of_terms(job, parameters);
    job_prepare_derivatives(job);
    g_free(job->target);
    job->target = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *right = g_memdup2(job_parameters(job), parameters * sizeof(double));
    for (int i = 0; i < parameters; i++)
        job_parameters(job)[i] *= i % 2 ? 1.1 : 0.9;
    job_upload(job);
    g_auto(fitted) result = fit_job(job, (we_fit_options){0});
    assert_int_equal(result.statuses[0], WE_FIT_CONVERGED);
    for (int i = 0; i < parameters; i++)
        assert_close(result.parameters[i], right[i], precision == WE_FLOAT64 ? 1e-10 : 1e-4);
}

static void any_number_of_parameters_and_rows(void **state) {
    recover(PRECISION_IN(state), 200001, 3);
    recover(PRECISION_IN(state), 5000, 8);
    recover(PRECISION_IN(state), 700, 23);
    recover(PRECISION_IN(state), 3000, WE_MAX_FIT_PARAMETERS);
}

static void threads_change_no_bit(void **state) {
    (void)state;
    we_error error;
    g_autoptr(test_job) job = job_new(30000, 2, WE_FLOAT64);
    job_add(job, "p1 * exp(p2 * x1) + p3 * x2", 3, NULL);
    double ends[2][3];
    for (int i = 0; i < 2; i++) {
        we_engine_options options = subject.options;
        options.threads = 1 + 2 * i;
        OK(we_engine_create(&options, &job->engine, &error));
        job_prepare_derivatives(job);
        g_auto(fitted) result = fit_job(job, (we_fit_options){0});
        memcpy(ends[i], result.parameters, sizeof ends[i]);
        job_release(job);
        we_engine_destroy(job->engine);
    }
    assert_memory_equal(ends[0], ends[1], sizeof ends[0]);
}

static void what_cannot_be_fitted_is_refused(void **state) {
    (void)state;
    we_error error;
    double parameter = 1, loss = 0;
    fitted result = {&parameter, .losses = &loss};
    g_autoptr(test_job) job = job_new(0, 1, WE_FLOAT64);
    job_add(job, "p1 * x1", 1, NULL);
    job_prepare(job);
    EXPECT(WE_ERROR_ARGUMENT, we_fit(job->batch, job->data, NULL, NULL, &result, &error));
    job_prepare_derivatives(job);
    EXPECT(WE_ERROR_ARGUMENT, we_fit(job->batch, job->data, NULL, NULL, NULL, &error));
    EXPECT(WE_ERROR_ARGUMENT, we_fit(job->batch, job->data, NULL,
                                     &(we_fit_options){.tolerance = NAN}, &result, &error));
    OK(we_fit(job->batch, job->data, NULL, NULL, &result, &error));
    assert_true(isnan(loss));

    add_sum_of_terms(job, WE_MAX_FIT_PARAMETERS + 1);
    we_expressions expressions = job_expressions(job);
    we_batch *batch;
    EXPECT(WE_ERROR_LIMIT, we_batch_create(job->data, &expressions, &job->options, &batch, &error));
    assert_int_equal(error.expression, 1);
    job->options.skip_invalid = true;
    job_prepare(job);
    assert_int_equal(we_batch_status(job->batch, 1), WE_ERROR_LIMIT);
}

TEST_GROUP(fits, IN_BOTH_PRECISIONS(awkward_formulas_reach_their_parameters),
           IN_BOTH_PRECISIONS(each_expression_has_its_own_status),
           cmocka_unit_test(weights_and_standard_errors_match_a_line),
           cmocka_unit_test(several_starts_keep_the_best),
           IN_BOTH_PRECISIONS(random_batches_repeat_bit_for_bit),
           IN_BOTH_PRECISIONS(any_number_of_parameters_and_rows),
           cmocka_unit_test(threads_change_no_bit),
           cmocka_unit_test(what_cannot_be_fitted_is_refused))
