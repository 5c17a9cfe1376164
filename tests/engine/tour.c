/* A short way through every kind of kernel and output, for tools that run code a hundred times
 * slower, such as compute-sanitizer's memcheck and racecheck. */
#include "fitting.h"

static void check_every_output(test_job *job) {
    job_check(job, WE_OUTPUT_HOST);
    job_check_losses(job);
    if (ON_GPU)
        job_check(job, WE_OUTPUT_DEVICE);
}

static void tuned_for_tall_data(void **state) {
    g_autoptr(test_job) job = job_new(1061, 3, PRECISION_IN(state));
    job_add_special_values(job, 100);
    job->result_offset = 1;
    add_random_trees(job, 16, 12, CORE);
    add_sharing_expressions(job, "exp(x3)");
    add_tree_of_repeats(job, 3);
    job_prepare_for_many_rows(job);
    check_every_output(job);
}

static void with_every_operator_and_many_spills(void **state) {
    g_autoptr(test_job) job = job_new(33, 3, PRECISION_IN(state));
    add_random_trees(job, 20, 16, EVERY_OPERATOR);
    add_tree_of_repeats(job, COMPILES ? 4 : 8);
    job_add(job, "x1 +", 0, NULL);
    job->options.skip_invalid = true;
    check_every_output(job);
}

static void in_the_textbook_settings(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(70, 3, WE_FLOAT64);
    add_random_trees(job, 5, 16, ARITHMETIC);
    job->options = (we_batch_options){.rows_per_thread = 1, .launch = WE_LAUNCH_PER_EXPRESSION};
    check_every_output(job);
    job->options = (we_batch_options){.mapping = WE_THREAD_PER_EXPRESSION, .jit = WE_JIT_DRIVER};
    job_prepare(job);
    check_every_output(job);
}

static void fitted_in_one_chunk_and_in_several(void **state) {
    we_error error;
    g_autoptr(test_job) job = job_new(1, 3, PRECISION_IN(state));
    add_random_trees(job, 6, 12, CORE);
    add_sum_of_terms(job, 17);
    job_prepare_derivatives(job);
    for (int rows = 150; rows < 2000; rows *= 7) {
        job_resize(job, rows);
        job_upload(job);
        g_autofree double *before = job_evaluate(job, WE_OUTPUT_LOSS),
                          *after = poisoned(job_count(job));
        g_autofree double *fitted = poisoned(job->parameters->len),
                          *slopes = poisoned(job->parameters->len * rows);
        OK(we_jacobian(job->batch, job->data, job_parameters(job), WE_OUTPUT_HOST, slopes, &error));
        we_fit_result result = {fitted, after, .standard_errors = slopes};
        OK(we_fit(job->batch, job->data, job_parameters(job), &(we_fit_options){.iterations = 2},
                  &result, &error));
        assert_true(after[job_count(job) - 1] < before[job_count(job) - 1]);
    }
}

TEST_GROUP(tour, IN_BOTH_PRECISIONS(fitted_in_one_chunk_and_in_several),
           IN_BOTH_PRECISIONS(tuned_for_tall_data),
           IN_BOTH_PRECISIONS(with_every_operator_and_many_spills),
           cmocka_unit_test(in_the_textbook_settings))
