/* No option changes a bit of the result, and nor does the rest of the batch. Each setting is
 * compared with the defaults on a batch of every operator. For the transpiler that baseline comes
 * from the interpreter, so the two GPU evaluators are held to the same bits. */
#include "trees.h"

enum { PER_FAMILY = 12, VARIABLES = 3, WIDTHS = 5 };

static const int rows_per_thread[2][WIDTHS] = {{1, 2, 4, 6, 8}, {1, 4, 8, 12, 16}};

/* The seed is fixed, so a job of fewer families is the start of one with more. */
static test_job *job_up_to(operator_family last, int64_t rows, we_precision precision) {
    test_job *job = job_new(rows, VARIABLES, precision);
    job_add_special_values(job, 200);
    add_tree_of_repeats(job, 3);
    for (operator_family family = POLYNOMIAL; family <= last; family++)
        add_random_trees(job, PER_FAMILY * (family == EVERY_OPERATOR ? 3 : 1), 30, family);
    return job;
}

static double *result_on(we_engine_options options, test_job *job) {
    we_error error;
    we_engine *engine;
    OK(we_engine_create(&options, &engine, &error));
    job->engine = engine;
    job_prepare(job);
    double *result = job_evaluate(job, WE_OUTPUT_HOST);
    job_release(job);
    job->engine = subject.engine;
    we_engine_destroy(engine);
    return result;
}

static double *baseline_of(test_job *job) {
    we_engine_options options = subject.options;
    options.evaluator = ON_GPU ? WE_INTERPRETER : WE_CPU;
    options.threads = 3;
    double *baseline = result_on(options, job);
    assert_true(job_agrees(job, baseline));
    return baseline;
}

static void check_setting(test_job *job, const double *baseline, we_batch_options options) {
    job->options = options;
    job_prepare(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    job_assert_same(job, baseline, result);
    job_check_losses(job);
    if (!ON_GPU)
        return;
    we_batch_options settings = we_batch_settings(job->batch);
    assert_true(settings.rows_per_thread > 0 && settings.block_size > 0);
    assert_int_equal(settings.launch, options.launch);
    assert_int_equal(settings.optimise, options.optimise);
}

static void check_interpreter_settings(test_job *job, const double *baseline) {
    static const int block_sizes[] = {0, 32, 96, 512};
    for (int i = 0; i < COUNT(block_sizes) * (WIDTHS + 1); i++) {
        int width = i / COUNT(block_sizes);
        for (we_optimise level = WE_OPTIMISE_BATCH; level <= WE_OPTIMISE_NONE; level++)
            check_setting(
                job, baseline,
                (we_batch_options){
                    .optimise = level,
                    .block_size = block_sizes[i % COUNT(block_sizes)],
                    .rows_per_thread = width < WIDTHS ? rows_per_thread[job->precision][width] : 0,
                    .mapping = width < WIDTHS ? WE_WARP_PER_EXPRESSION : WE_THREAD_PER_EXPRESSION,
                    .launch = (i + level) % 3 ? WE_LAUNCH_PER_BATCH : WE_LAUNCH_PER_EXPRESSION});
    }
}

/* Every value of every option occurs, though not every combination. */
static void check_transpiler_settings(test_job *job, const double *baseline, operator_family last) {
    static const struct {
        operator_family last;
        int width;
        we_batch_options options;
    } settings[] = {
        {POLYNOMIAL, 4, {.block_size = 512, .expressions_per_module = 1}},
        {ARITHMETIC, 3, {.optimise = WE_OPTIMISE_FUSE, .jit_threads = 1, .jit_cache = true}},
        {CORE, 1, {.block_size = 96, .jit = WE_JIT_DRIVER, .expressions_per_module = 1000}},
        {EVERY_OPERATOR, 0, {.optimise = WE_OPTIMISE_NONE, .launch = WE_LAUNCH_PER_EXPRESSION}},
        {EVERY_OPERATOR,
         2,
         {.optimise = WE_OPTIMISE_EXPRESSION, .block_size = 32, .expressions_per_module = 7}},
    };
    for (int i = 0; i < COUNT(settings); i++) {
        we_batch_options options = settings[i].options;
        options.rows_per_thread = rows_per_thread[job->precision][settings[i].width];
        if (settings[i].last == last)
            check_setting(job, baseline, options);
    }
}

static void no_option_changes_a_bit(void **state) {
    enum { ROWS = 601 };
    g_autoptr(test_job) whole = job_up_to(EVERY_OPERATOR, ROWS, PRECISION_IN(state));
    g_autofree double *baseline = baseline_of(whole);
    for (operator_family last = POLYNOMIAL; last < FAMILY_COUNT; last++) {
        g_autoptr(test_job) job = job_up_to(last, ROWS, PRECISION_IN(state));
        if (COMPILES)
            check_transpiler_settings(job, baseline, last);
        else if (ON_GPU)
            check_interpreter_settings(job, baseline);
        else
            for (we_optimise level = WE_OPTIMISE_BATCH; level <= WE_OPTIMISE_NONE; level++)
                check_setting(job, baseline, (we_batch_options){.optimise = level});
    }
}

static void tuning_for_many_rows_changes_no_bit(void **state) {
    g_autoptr(test_job) job = job_up_to(EVERY_OPERATOR, 362, PRECISION_IN(state));
    add_random_trees(job, 400, 16, CORE);
    job->options.optimise = WE_OPTIMISE_NONE;
    g_autofree double *baseline = baseline_of(job);
    job->options.optimise = WE_OPTIMISE_BATCH;
    job_prepare_for_many_rows(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    job_assert_same(job, baseline, result);
}

/* A row's result may not depend on whether its neighbours sent their vector down a slow path. */
static void other_rows_change_no_bit(void **state) {
    g_autoptr(test_job) job = job_new(2048, VARIABLES, PRECISION_IN(state));
    add_random_trees(job, 60, 6, CORE);
    add_random_trees(job, 100, 6, EVERY_OPERATOR);
    for (int64_t i = 0; i < VARIABLES * job->rows; i++)
        job->x[i] = fabs(job->x[i]);
    job_prepare(job);
    g_autofree double *expected = job_evaluate(job, WE_OUTPUT_HOST);

    const double unusual[] = {NAN, -1, 0, INFINITY, 1e-310, 1e30};
    for (int64_t i = 0; i < VARIABLES * job->rows; i++)
        if (i % job->rows % 3 == 0)
            job->x[i] = unusual[g_rand_int_range(job->random, 0, COUNT(unusual))];
    job_upload(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    for (int64_t i = 0; i < job_count(job) * job->rows; i++)
        if (i % job->rows % 3 == 0)
            expected[i] = result[i];
    job_assert_same(job, expected, result);
}

static void options_out_of_range_are_refused(void **state) {
    static const we_batch_options wrong[] = {{.optimise = WE_OPTIMISE_NONE + 1},
                                             {.rows_per_thread = 3},
                                             {.rows_per_thread = -1},
                                             {.rows_per_thread = 32},
                                             {.block_size = 48},
                                             {.block_size = 1056},
                                             {.block_size = 544, .rows_per_thread = 16},
                                             {.block_size = -32},
                                             {.launch = 2}};
    g_autoptr(test_job) job = job_up_to(POLYNOMIAL, 1, PRECISION_IN(state));
    job_upload(job);
    we_error error;
    we_expressions expressions = job_expressions(job);
    for (int i = 0; i < COUNT(wrong); i++) /* in any build */
        EXPECT(WE_ERROR_ARGUMENT,
               we_check_options(WE_TRANSPILER, job->precision, &wrong[i], &error));
    OK(we_check_options(WE_INTERPRETER, job->precision, &(we_batch_options){.block_size = 896},
                        &error));
    OK(we_check_options(WE_CPU, job->precision, &wrong[1], &error));
    for (int i = 0; i < (ON_GPU ? COUNT(wrong) : 1); i++)
        EXPECT(WE_ERROR_ARGUMENT,
               we_batch_create(job->data, &expressions, &wrong[i], &job->batch, &error));
}

TEST_GROUP(options, IN_BOTH_PRECISIONS(no_option_changes_a_bit),
           IN_BOTH_PRECISIONS(tuning_for_many_rows_changes_no_bit),
           IN_BOTH_PRECISIONS(other_rows_change_no_bit),
           IN_BOTH_PRECISIONS(options_out_of_range_are_refused))
