/* The ways in which X goes in and results come out. */
#include <string.h>

#include "trees.h"

/* An odd number of rows puts every other column off its alignment, whatever the offset. */
static void every_output_at_every_alignment(void **state) {
    g_autoptr(test_job) job = job_new(1024, 3, PRECISION_IN(state));
    add_random_trees(job, 30, 20, CORE);
    job_prepare(job);
    for (int rows = 1024; rows < 1028; rows++) {
        job_resize(job, rows);
        job_upload(job);
        g_autofree double *expected = job_evaluate(job, WE_OUTPUT_HOST);
        assert_true(job_agrees(job, expected));
        for (job->result_offset = 3; job->result_offset >= 0; job->result_offset--) {
            job_check_losses(job);
            for (we_output output = WE_OUTPUT_HOST; output <= (we_output)ON_GPU; output++) {
                g_autofree double *result = job_evaluate(job, output);
                job_assert_same(job, expected, result);
            }
        }
        job->result_offset = 0;
    }
}

static void losses_repeat(void **state) {
    g_autoptr(test_job) job = job_new(100003, 3, PRECISION_IN(state));
    add_random_trees(job, 20, 20, ARITHMETIC);
    job_prepare(job);
    job_check_losses(job);
    g_autofree double *first = job_evaluate(job, WE_OUTPUT_LOSS);
    for (int repeat = 0; repeat < 10; repeat++) {
        g_autofree double *again = job_evaluate(job, WE_OUTPUT_LOSS);
        for (int i = 0; i < job_count(job); i++)
            assert_true(same_bits(first[i], again[i]));
    }
}

/* A Float32 sum would stall at 2^24, 1e30 squared would overflow, and 0.1 would be rounded. */
static void losses_are_squared_and_summed_in_float64(void **state) {
    (void)state;
    enum { ROWS = 20000000 };
    g_autoptr(test_job) job = job_new(1, 0, WE_FLOAT32);
    job_add(job, "1", 0, NULL);
    job_add(job, "p1", 1, (double[]){0x1p100});
    job->rows = ROWS;
    g_free(job->target);
    job->target = g_new0(double, ROWS);
    job_prepare(job);
    g_autofree double *losses = job_evaluate(job, WE_OUTPUT_LOSS);
    assert_true(losses[0] == 1);
    assert_true(losses[1] == 0x1p200);

    job_resize(job, 1);
    job->target[0] = 0.1;
    job_upload(job);
    g_autofree double *single = job_evaluate(job, WE_OUTPUT_LOSS);
    assert_true(single[0] == (1 - 0.1) * (1 - 0.1));
}

/* Rows past the end of the data would give NaN here, if they reached the sum. */
static void losses_count_only_real_rows(void **state) {
    g_autoptr(test_job) job = job_new(33, 1, PRECISION_IN(state));
    job_add(job, "x1/x1", 0, NULL);
    job_add(job, "1/(x1 - 1)", 0, NULL);
    job_add(job, "log(x1 - 2)", 0, NULL);
    job_add(job, "1/0", 0, NULL);
    job_prepare(job);
    job_check_losses(job);
}

static void results_come_in_pieces(void **state) {
    /* Less than a column, then a few columns. */
    static const int64_t piece_bytes[] = {4096, 100000};
    for (int i = 0; i < COUNT(piece_bytes); i++) {
        we_error error;
        we_engine_options options = subject.options;
        options.piece_bytes = piece_bytes[i];
        test_job *job = job_new(2501, 3, PRECISION_IN(state));
        OK(we_engine_create(&options, &job->engine, &error));
        add_random_trees(job, 21, 12, CORE);
        add_sharing_expressions(job, "sqrt(x3)");
        job_prepare_for_many_rows(job);
        job_check(job, WE_OUTPUT_HOST);
        we_engine *engine = job->engine;
        job_free(job);
        we_engine_destroy(engine);
    }
}

/* The heights leave a card of 100 or so multiprocessors with fewer spans than blocks, about as
 * many, and several each. A cell tells where it belongs, and the quotient is a common subtree. */
static void every_cell_of_a_tall_job_is_in_its_place(void **state) {
    static const int heights[] = {1000003, 270001, 150001, 20001};
    enum { EXPRESSIONS = 19 };
    g_autoptr(test_job) job = job_new(1, 2, PRECISION_IN(state));
    for (int i = 0; i < EXPRESSIONS; i++) {
        g_autofree char *text = g_strdup_printf("x1 / x2 + %d", i);
        job_add(job, text, 0, NULL);
    }
    job_prepare_for_many_rows(job);
    for (int h = 0; h < COUNT(heights); h++) {
        job_resize(job, heights[h]);
        for (int row = 0; row < job->rows; row++) {
            job->x[job->rows + row] = 1 + row % 2;
            job->x[row] = row * job->x[job->rows + row];
            job->target[row] = row;
        }
        job_upload(job);
        g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
        g_autofree double *losses = job_evaluate(job, WE_OUTPUT_LOSS);
        int64_t wrong = 0;
        for (int i = 0; i < EXPRESSIONS; i++) {
            wrong += losses[i] != i * i;
            for (int row = 0; row < job->rows; row++)
                wrong += result[i * job->rows + row] != row + i;
        }
        assert_int_equal(wrong, 0);
    }
}

/* The job's X in another layout and type, for g_free. */
static we_matrix converted(const test_job *job, we_layout layout, we_precision type) {
    void *values = g_malloc(job->rows * job->variables * value_bytes(type));
    for (int64_t i = 0; i < job->rows * job->variables; i++) {
        int64_t to = layout == WE_ROW_MAJOR ? i % job->rows * job->variables + i / job->rows : i;
        if (type == WE_FLOAT32)
            ((float *)values)[to] = job->x[i];
        else
            ((double *)values)[to] = job->x[i];
    }
    return (we_matrix){values, job->rows, job->variables, layout, type};
}

static test_job *job_on_floats(int64_t rows, we_precision precision) {
    test_job *job = job_new(rows, 7, precision);
    for (int64_t i = 0; i < job->rows * job->variables; i++)
        job->x[i] = (float)job->x[i];
    add_random_trees(job, 12, 20, CORE);
    job_add(job, "x1 - x2 + x3 - x4 + x5 - x6 + x7", 0, NULL);
    return job;
}

static void x_comes_in_either_layout_and_type(void **state) {
    g_autoptr(test_job) job = job_on_floats(20011, PRECISION_IN(state));
    job_prepare(job);
    g_autofree double *expected = job_evaluate(job, WE_OUTPUT_HOST);
    for (int form = 0; form < 4; form++) {
        we_error error;
        we_matrix x = converted(job, form % 2, form / 2);
        we_data *original = job->data;
        OK(we_data_create(job->engine, &x, NULL, job->precision, &job->data, &error));
        g_free((void *)x.values);
        g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
        job_assert_same(job, expected, result);
        we_data_destroy(job->data);
        job->data = original;
    }
}

typedef we_status one_shot(we_engine *, const we_expressions *, const we_matrix *, const double *,
                           void *, we_error *);
static one_shot *const calls[] = {we_evaluate_cpu, we_interpret_gpu, we_evaluate_gpu};

static void one_shot_calls(void **state) {
    g_autoptr(test_job) job = job_on_floats(362, PRECISION_IN(state));
    we_error error;
    we_expressions expressions = job_expressions(job);
    we_matrix x = converted(job, WE_ROW_MAJOR, job->precision);
    g_autofree void *result = g_malloc0(job_count(job) * job->rows * sizeof(double));

    we_engine *engine = job->precision == WE_FLOAT64 ? NULL : subject.engine;
    one_shot *call = calls[subject.options.evaluator];
    OK(call(engine, &expressions, &x, job_parameters(job), result, &error));
    g_autofree double *wide = job_widen(job, result);
    assert_true(job_agrees(job, wide));

    one_shot *other = calls[(subject.options.evaluator + 1) % COUNT(calls)];
    EXPECT(WE_ERROR_ARGUMENT,
           other(subject.engine, &expressions, &x, job_parameters(job), result, &error));
    x.variables = 6;
    EXPECT(WE_ERROR_MISSING_INPUT,
           call(subject.engine, &expressions, &x, job_parameters(job), result, &error));
    assert_non_null(strstr(error.message, "x7"));
    g_free((void *)x.values);
}

static void count_parses(const we_event *event, void *parses) {
    *(int *)parses += event->kind == WE_EVENT_ENTER && event->phase == WE_PHASE_PARSE;
}

/* Checks the result of a one-shot call, and returns whether it parsed the expressions. */
static bool parses_again(const test_job *job) {
    we_error error;
    int parses = 0;
    we_expressions expressions = job_expressions(job);
    we_matrix x = converted(job, WE_COLUMN_MAJOR, job->precision);
    g_autofree void *result = g_malloc0(job_count(job) * job->rows * sizeof(double));
    we_engine_observe(job->engine, count_parses, &parses);
    we_status status = calls[subject.options.evaluator](job->engine, &expressions, &x,
                                                        job_parameters(job), result, &error);
    we_engine_observe(job->engine, NULL, NULL);
    g_free((void *)x.values);
    OK(status);
    g_autofree double *wide = job_widen(job, result);
    assert_true(job_agrees(job, wide));
    return parses > 0;
}

static void a_repeated_one_shot_call_keeps_its_batch(void **state) {
    (void)state;
    static const char *const names[] = {"a", "b"}, *const swapped[] = {"b", "a"};
    g_autoptr(test_job) job = job_new(100, 2, WE_FLOAT64);
    job->variable_names = names;
    job_add(job, "a * p1 - b", 1, NULL);
    assert_true(parses_again(job));
    job_draw_parameters(job);
    job_resize(job, 150);
    assert_false(parses_again(job));
    ((char *)job->texts->pdata[0])[2] = '+';
    assert_true(parses_again(job));
    job->variable_names = swapped;
    assert_true(parses_again(job));
    job->precision = WE_FLOAT32;
    assert_true(parses_again(job));
    assert_false(parses_again(job));
}

TEST_GROUP(outputs, IN_BOTH_PRECISIONS(every_output_at_every_alignment),
           IN_BOTH_PRECISIONS(losses_repeat),
           cmocka_unit_test(losses_are_squared_and_summed_in_float64),
           IN_BOTH_PRECISIONS(losses_count_only_real_rows),
           IN_BOTH_PRECISIONS(results_come_in_pieces),
           IN_BOTH_PRECISIONS(every_cell_of_a_tall_job_is_in_its_place),
           IN_BOTH_PRECISIONS(x_comes_in_either_layout_and_type),
           IN_BOTH_PRECISIONS(one_shot_calls),
           cmocka_unit_test(a_repeated_one_shot_call_keeps_its_batch))
