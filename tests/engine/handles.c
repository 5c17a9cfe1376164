/* What the header promises of engines, data and batches. */
#include <string.h>

#include "trees.h"

static void batches_and_data_mix_freely(void **state) {
    (void)state;
    g_autoptr(test_job) first = job_new(100, 3, WE_FLOAT64);
    g_autoptr(test_job) second = job_new(777, 2, WE_FLOAT32);
    test_job *jobs[] = {first, second};
    for (int i = 0; i < COUNT(jobs); i++)
        add_random_trees(jobs[i], 25, 20, CORE);
    for (int step = 0; step < 8; step++) {
        test_job *job = jobs[step % 2];
        job_check(job, WE_OUTPUT_HOST);
        job_draw_parameters(job);
        job_check_losses(job);
        if (step % 3 == 0) {
            job_resize(job, job->rows + step);
            job_upload(job);
        }
    }
}

/* Each batch has its own common subtrees, and the second needs room for more of them. */
static void batches_take_turns_on_one_data(void **state) {
    (void)state;
    g_autoptr(test_job) first = job_new(300, 2, WE_FLOAT64);
    g_autoptr(test_job) second = job_new(300, 2, WE_FLOAT64);
    add_sharing_expressions(first, "log(x1)");
    add_sharing_expressions(second, "exp(x2)");
    add_sharing_expressions(second, "x1 / x2");
    job_prepare_for_many_rows(first);
    job_prepare_for_many_rows(second);
    for (int turn = 0; turn < 4; turn++) {
        test_job borrower = turn % 2 ? *second : *first;
        borrower.data = first->data;
        job_check(&borrower, WE_OUTPUT_HOST);
        job_check_losses(&borrower);
    }
}

static void no_input_is_kept(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(50, 2, WE_FLOAT64);
    add_random_trees(job, 10, 20, ARITHMETIC);
    g_autofree double *expected = job_reference_values(job);
    job_prepare(job);
    for (int i = 0; i < job_count(job); i++) {
        memset(job->texts->pdata[i], '?', strlen(job->texts->pdata[i]));
        g_array_index(job->parameter_counts, int64_t, i) = 0;
    }
    job_resize(job, job->rows);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    job_assert_same(job, expected, result);
}

static void parameter_counts_may_be_left_out(void **state) {
    (void)state;
    const char *texts[] = {"p3", "x1", "p1 - p2"};
    we_expressions expressions = {.count = COUNT(texts), .texts = texts};
    g_autoptr(test_job) job = job_new(1, 1, WE_FLOAT64);
    job_upload(job);
    we_error error;
    double result[COUNT(texts)];
    OK(we_batch_create(job->data, &expressions, NULL, &job->batch, &error));
    assert_int_equal(we_batch_parameters(job->batch), 5);
    OK(we_evaluate(job->batch, job->data, (double[]){1, 2, 3, 40, 5}, WE_OUTPUT_HOST, result,
                   &error));
    assert_true(result[0] == 3 && result[1] == job->x[0] && result[2] == 35);
}

static void invalid_expressions_fail_or_are_skipped(void **state) {
    static const struct {
        const char *text;
        we_status status;
    } cases[] = {
        {"x1 + p1", WE_OK},   {"x1 +", WE_ERROR_SYNTAX},      {"x3", WE_ERROR_MISSING_INPUT},
        {"p2 / x2", WE_OK},   {"p3", WE_ERROR_MISSING_INPUT}, {"exp(p1 * x1)", WE_OK},
        {"", WE_ERROR_SYNTAX}};
    g_autoptr(test_job) job = job_new(70, 2, PRECISION_IN(state));
    for (int i = 0; i < 20 * COUNT(cases); i++)
        job_add(job, cases[i % COUNT(cases)].text, 2, NULL);
    job_upload(job);
    we_error error;
    we_expressions expressions = job_expressions(job);
    EXPECT(WE_ERROR_SYNTAX, we_batch_create(job->data, &expressions, NULL, &job->batch, &error));
    assert_int_equal(error.expression, 1);

    job->options.skip_invalid = true;
    job_check(job, WE_OUTPUT_HOST);
    job_check_losses(job);
    for (int i = 0; i < job_count(job); i++)
        assert_int_equal(we_batch_status(job->batch, i), cases[i % COUNT(cases)].status);
}

static void a_batch_of_only_invalid_expressions(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(3, 1, WE_FLOAT64);
    job_add(job, ")", 0, NULL);
    job->options.skip_invalid = true;
    job_check(job, WE_OUTPUT_HOST);
    job_check_losses(job);
}

static void bad_evaluations_are_refused(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(4, 2, WE_FLOAT64);
    job_add(job, "x2 + p1", 1, NULL);
    job_prepare(job);
    we_error error;
    double result[4], *parameters = job_parameters(job);
    we_batch *batch = job->batch;
    EXPECT(WE_ERROR_ARGUMENT, we_evaluate(NULL, job->data, parameters, 0, result, &error));
    EXPECT(WE_ERROR_ARGUMENT, we_evaluate(batch, NULL, parameters, 0, result, &error));
    assert_int_not_equal(we_evaluate(batch, job->data, NULL, 0, result, &error), WE_OK);
    EXPECT(WE_ERROR_ARGUMENT, we_evaluate(batch, job->data, parameters, 0, NULL, &error));
    EXPECT(WE_ERROR_ARGUMENT, we_evaluate(batch, job->data, parameters, 3, result, &error));
    assert_int_equal(we_evaluate(batch, NULL, parameters, 0, result, NULL), WE_ERROR_ARGUMENT);
    if (!ON_GPU)
        EXPECT(WE_ERROR_ARGUMENT,
               we_evaluate(batch, job->data, parameters, WE_OUTPUT_DEVICE, result, &error));

    /* Each of these is unfit for a loss of the batch in one way. */
    we_engine *other;
    OK(we_engine_create(NULL, &other, &error));
    enum { ENGINE, PRECISION, VARIABLES, TARGET };
    for (int fault = ENGINE; fault <= TARGET; fault++) {
        we_data *data;
        we_matrix x = job_matrix(job);
        x.variables -= fault == VARIABLES;
        OK(we_data_create(fault == ENGINE ? other : job->engine, &x,
                          fault == TARGET ? NULL : job->target,
                          fault == PRECISION ? WE_FLOAT32 : WE_FLOAT64, &data, &error));
        EXPECT(WE_ERROR_ARGUMENT,
               we_evaluate(batch, data, parameters, WE_OUTPUT_LOSS, result, &error));
        we_data_destroy(data);
    }
    we_engine_destroy(other);
    job_check(job, WE_OUTPUT_HOST);
}

static void bad_handles_are_refused(void **state) {
    (void)state;
    we_error error;
    g_autoptr(test_job) job = job_new(1, 1, WE_FLOAT64);
    const we_matrix matrices[] = {{.rows = 1, .variables = 1},
                                  {.values = job->x, .rows = -1, .variables = 1},
                                  {.values = job->x, .rows = 1, .variables = -1},
                                  {.values = job->x, .layout = 2},
                                  {.values = job->x, .type = 2}};
    for (int i = 0; i < COUNT(matrices); i++)
        EXPECT(WE_ERROR_ARGUMENT,
               we_data_create(job->engine, &matrices[i], NULL, WE_FLOAT64, &job->data, &error));
    we_matrix vast = {.values = job->x, .rows = INT64_MAX / 4, .variables = 8};
    assert_int_not_equal(we_data_create(job->engine, &vast, NULL, 0, &job->data, NULL), WE_OK);

    job_upload(job);
    const char *texts[] = {"x1"};
    const we_expressions lists[] = {{.count = 1},
                                    {.count = -1, .texts = texts},
                                    {1, texts, .parameter_counts = (int64_t[]){-1}},
                                    {1, texts, .dialect = "fortran"}};
    for (int i = 0; i < COUNT(lists); i++)
        EXPECT(WE_ERROR_ARGUMENT, we_batch_create(job->data, &lists[i], NULL, &job->batch, &error));
    EXPECT(WE_ERROR_ARGUMENT, we_batch_create(job->data, NULL, NULL, &job->batch, &error));

    we_engine *engine;
    const we_engine_options options[] = {{.evaluator = 3}, {.threads = -1}, {.simd = 4}};
    for (int i = 0; i < COUNT(options); i++)
        EXPECT(WE_ERROR_ARGUMENT, we_engine_create(&options[i], &engine, &error));
    we_engine_options absent = {.evaluator = WE_INTERPRETER, .device = 1000};
    EXPECT(WE_ERROR_NO_GPU, we_engine_create(&absent, &engine, &error));
    we_batch_destroy(NULL);
    we_data_destroy(NULL);
    we_engine_destroy(NULL);
}

TEST_GROUP(handles, cmocka_unit_test(batches_and_data_mix_freely),
           cmocka_unit_test(batches_take_turns_on_one_data), cmocka_unit_test(no_input_is_kept),
           cmocka_unit_test(parameter_counts_may_be_left_out),
           IN_BOTH_PRECISIONS(invalid_expressions_fail_or_are_skipped),
           cmocka_unit_test(a_batch_of_only_invalid_expressions),
           cmocka_unit_test(bad_evaluations_are_refused), cmocka_unit_test(bad_handles_are_refused))
