/* More results than a 32-bit index counts. Expression e gives row + e * 4, which is exact in both
 * precisions, so a cell tells where it belongs. */
#include "job.h"

enum { EXPRESSIONS = 2200, ROWS = 1000000, SPACING = 4 };

static test_job *numbered_job(we_precision precision) {
    test_job *job = job_new(ROWS, 1, precision);
    for (int row = 0; row < ROWS; row++)
        job->x[row] = job->target[row] = row;
    for (int i = 0; i < EXPRESSIONS; i++)
        job_add(job, "x1 + p1", 1, (double[]){i * SPACING});
    job_prepare(job);
    return job;
}

static void on_the_card(void **state) {
    (void)state;
    g_autoptr(test_job) job = numbered_job(WE_FLOAT64);
    g_autofree double *losses = job_evaluate(job, WE_OUTPUT_LOSS);
    for (int i = 0; i < EXPRESSIONS; i++)
        assert_true(losses[i] == (double)i * i * SPACING * SPACING);

    we_error error;
    void *memory;
    int64_t column_bytes = ROWS * sizeof(double);
    if (we_device_allocate(job->engine, EXPRESSIONS * column_bytes, &memory, &error) != WE_OK)
        skip();
    OK(we_device_fill(job->engine, memory, 0xff, EXPRESSIONS * column_bytes, &error));
    OK(we_evaluate(job->batch, job->data, job_parameters(job), WE_OUTPUT_DEVICE, memory, &error));
    /* The columns in which 2^31 and 2^32 bytes, and 2^31 cells, are passed. */
    static const int columns[] = {0, 268, 536, 2147, 2148, EXPRESSIONS - 1};
    g_autofree double *column = g_malloc(column_bytes);
    for (int i = 0; i < COUNT(columns); i++) {
        OK(we_device_read(job->engine, column, (char *)memory + columns[i] * column_bytes,
                          column_bytes, &error));
        for (int row = 0; row < ROWS; row++)
            assert_true(column[row] == row + columns[i] * SPACING);
    }
    we_device_free(job->engine, memory);
}

static void on_the_host(void **state) {
    (void)state;
    we_cpu_info cpu;
    we_describe_cpu(&cpu);
    int64_t cells = (int64_t)EXPRESSIONS * ROWS;
    if (cpu.memory_bytes < 2 * cells * value_bytes(WE_FLOAT32))
        skip();
    g_autoptr(test_job) job = numbered_job(WE_FLOAT32);
    g_autofree float *result = g_new0(float, cells);
    we_error error;
    OK(we_evaluate(job->batch, job->data, job_parameters(job), WE_OUTPUT_HOST, result, &error));
    int64_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong)
    for (int64_t i = 0; i < EXPRESSIONS; i++)
        for (int row = 0; row < ROWS; row++)
            wrong += result[i * ROWS + row] != row + i * SPACING;
    assert_int_equal(wrong, 0);
}

TEST_GROUP(huge, cmocka_unit_test(on_the_card), cmocka_unit_test(on_the_host))
