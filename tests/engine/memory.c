/* A failed allocation gives an error and leaks nothing. On the host each allocation of a whole
 * session fails in turn; on the card the test takes the free memory away. The group `faults` runs
 * on the stand-in driver, where each of the driver's allocations can fail in turn too. */
#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>

#include "allocator.h"
#include "trees.h"

typedef we_status session(const test_job *job, double *result, we_error *error);

static we_status evaluation_session(const test_job *job, double *result, we_error *error) {
    we_expressions expressions = job_expressions(job);
    we_matrix x = job_matrix(job);
    we_engine *engine = NULL;
    we_data *data = NULL;
    we_batch *batch = NULL;
    we_status status = we_engine_create(&subject.options, &engine, error);
    if (status == WE_OK)
        status = we_data_create(engine, &x, job->target, WE_FLOAT64, &data, error);
    if (status == WE_OK)
        status = we_batch_create(data, &expressions, &job->options, &batch, error);
    if (status == WE_OK)
        status = we_evaluate(batch, data, job_parameters(job), WE_OUTPUT_LOSS, result, error);
    if (status == WE_OK)
        status = we_evaluate(batch, data, job_parameters(job), WE_OUTPUT_HOST, result, error);
    we_batch_destroy(batch);
    we_data_destroy(data);
    we_engine_destroy(engine);
    return status;
}

static we_status fitting_session(const test_job *job, double *result, we_error *error) {
    we_expressions expressions = job_expressions(job);
    we_matrix x = job_matrix(job);
    we_batch_options options = job->options;
    options.derivatives = true;
    g_autofree double *jacobian = g_new(double, job->parameters->len * job->rows);
    g_autofree double *weights = g_new0(double, job->rows);
    weights[0] = weights[1] = weights[2] = 1;
    we_fit_result fitted = {result + job_count(job), result, .standard_errors = jacobian};
    we_engine *engine = NULL;
    we_data *data = NULL;
    we_batch *batch = NULL;
    we_status status = we_engine_create(&subject.options, &engine, error);
    if (status == WE_OK)
        status = we_data_create(engine, &x, job->target, WE_FLOAT64, &data, error);
    if (status == WE_OK)
        status = we_data_set_weights(data, weights, error);
    if (status == WE_OK)
        status = we_batch_create(data, &expressions, &options, &batch, error);
    if (status == WE_OK)
        status = we_jacobian(batch, data, job_parameters(job), WE_OUTPUT_HOST, jacobian, error);
    if (status == WE_OK)
        status = we_fit(batch, data, NULL, &(we_fit_options){2, .starts = 2}, &fitted, error);
    we_batch_destroy(batch);
    we_data_destroy(data);
    we_engine_destroy(engine);
    return status;
}

static we_status inspection_session(const test_job *job, double *result, we_error *error) {
    we_expressions expressions = job_expressions(job);
    we_matrix x = job_matrix(job);
    g_autofree we_expression_info *infos = g_new0(we_expression_info, job_count(job));
    g_autofree we_reference_cell *cells = g_new0(we_reference_cell, job->rows);
    we_status status = we_inspect(&expressions, job->variables, infos, NULL, error);
    if (status == WE_OK)
        status = we_reference(&expressions, 0, &x, job_parameters(job), WE_FLOAT64, cells, error);
    we_view last = we_toolkit_version() ? WE_SHOW_PTX : WE_SHOW_PROGRAM;
    for (we_view view = WE_SHOW_POSTFIX; view <= last && status == WE_OK; view++) {
        char *text = NULL;
        status = we_show(&expressions, job->variables, 0, WE_FLOAT64, view, &text, error);
        free(text);
    }
    for (int64_t i = 0; i < MIN(job_count(job), job->rows); i++)
        result[i] = infos[i].nodes + cells[i].value;
    return status;
}

typedef struct {
    void (*watch)(int64_t failing);
    allocation_count (*stop)(void);
    we_status refusal;
} allocator;

static const allocator host = {watch_allocations, stop_watching_allocations, WE_ERROR_MEMORY};

enum { EVERY_ONE = 1000000 };

/* Fails at most about `attempts` of the session's allocations, evenly spread. A session may get
 * by without one, but must then give the same result. */
static void fail_each_allocation(allocator source, session *run, const test_job *job,
                                 int attempts) {
    we_error error;
    g_autofree double *expected = g_new0(double, job_count(job) * job->rows);
    source.watch(-1);
    we_status status = run(job, expected, &error);
    allocation_count whole = source.stop();
    OK(status);
    assert_int_equal(whole.leaked, 0);

    int refusals = 0;
    for (int64_t failing = 0; failing < whole.calls; failing += 1 + whole.calls / attempts) {
        g_autofree double *result = g_new0(double, job_count(job) * job->rows);
        source.watch(failing);
        status = run(job, result, &error);
        if (source.stop().leaked)
            fail_msg("a leak when allocation %" PRId64 " fails", failing);
        if (status == WE_OK)
            job_assert_same(job, expected, result);
        else
            EXPECT(source.refusal, status);
        refusals += status != WE_OK;
    }
    assert_true(refusals > 0);
}

static test_job *varied_job(int64_t rows) {
    static const char *const names[] = {"X1", "X2"};
    test_job *job = job_new(rows, COUNT(names), WE_FLOAT64);
    job->variable_names = names;
    add_tree_of_repeats(job, COMPILES || rows >= MANY_ROWS ? 2 : 6);
    add_sharing_expressions(job, "x1 / x2");
    return job;
}

/* With skip_invalid, so that a lack of memory cannot pass for an invalid expression. */
static void host_allocations_fail_in_an_evaluation(void **state) {
    (void)state;
    const int rows[] = {40, MANY_ROWS};
    for (int i = 0; i < COUNT(rows); i++) {
        g_autoptr(test_job) job = varied_job(rows[i]);
        job->options.skip_invalid = true;
        fail_each_allocation(host, evaluation_session, job, COMPILES ? 7 : ON_GPU ? 20 : EVERY_ONE);
    }
}

static test_job *job_to_fit(void) {
    test_job *job = job_new(9000, 2, WE_FLOAT64);
    job_add(job, "p1 * exp(p2 * x1) + p3 / x2", 3, NULL);
    job_add(job, "x1", 0, NULL);
    job->options.skip_invalid = true;
    return job;
}

static void host_allocations_fail_in_a_fit(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_to_fit();
    fail_each_allocation(host, fitting_session, job, COMPILES ? 5 : ON_GPU ? 20 : EVERY_ONE);
}

static void host_allocations_fail_in_an_inspection(void **state) {
    (void)state;
    g_autoptr(test_job) job = varied_job(5);
    fail_each_allocation(host, inspection_session, job, EVERY_ONE);
}

static int64_t free_device_bytes(void) {
    we_error error;
    int64_t bytes;
    OK(we_device_free_bytes(subject.engine, &bytes, &error));
    return bytes;
}

static void device_allocations_fail(void **state) {
    (void)state;
    if (!ON_GPU)
        skip();
    enum { GRAIN = 2 << 20, MOST_BLOCKS = 256 };
    g_autoptr(test_job) job = varied_job(MANY_ROWS * 2);
    g_autofree double *expected = g_new(double, job_count(job) * job->rows);
    g_autofree double *result = g_new(double, job_count(job) * job->rows);
    we_error error;
    OK(evaluation_session(job, expected, &error));
    int64_t free_at_first = free_device_bytes();

    /* Take everything, ending with small blocks, and hand those back until the session fits. */
    void *blocks[MOST_BLOCKS];
    int taken = 0;
    EXPECT(WE_ERROR_DEVICE_MEMORY, we_device_allocate(job->engine, 1LL << 50, blocks, &error));
    for (int64_t bytes = free_at_first; bytes >= GRAIN && taken < MOST_BLOCKS; bytes /= 2)
        while (taken < MOST_BLOCKS && (free_device_bytes() > 2 * bytes || bytes < 2 * GRAIN) &&
               we_device_allocate(job->engine, bytes, &blocks[taken], NULL) == WE_OK)
            taken++;
    int refusals = 0;
    we_status status;
    while ((status = evaluation_session(job, result, &error)) == WE_ERROR_DEVICE_MEMORY && taken) {
        refusals++;
        we_device_free(job->engine, blocks[--taken]);
    }
    while (taken)
        we_device_free(job->engine, blocks[--taken]);
    OK(status);
    assert_true(refusals > 0);
    job_assert_same(job, expected, result);
    assert_true(free_device_bytes() >= free_at_first);
}

TEST_GROUP(memory, cmocka_unit_test(host_allocations_fail_in_an_evaluation),
           cmocka_unit_test(host_allocations_fail_in_an_inspection),
           cmocka_unit_test(host_allocations_fail_in_a_fit),
           cmocka_unit_test(device_allocations_fail))

static void every_allocation_fails_in_turn(void **state) {
    (void)state;
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    allocator driver = {dlsym(library, "watch_driver"), dlsym(library, "stop_watching_driver"),
                        WE_ERROR_DEVICE_MEMORY};
    if (!driver.watch) {
        fail_msg("this test needs the stand-in driver first on LD_LIBRARY_PATH");
        return;
    }
    /* nvJitLink really compiles, so it gets the smaller job only. */
    for (we_jit jit = WE_JIT_NVJITLINK; jit <= WE_JIT_DRIVER; jit++) {
        g_autoptr(test_job) job = varied_job(jit == WE_JIT_DRIVER ? MANY_ROWS : 40);
        job->options = (we_batch_options){
            .skip_invalid = true, .rows_per_thread = 1, .expressions_per_module = 10, .jit = jit};
        fail_each_allocation(host, evaluation_session, job, EVERY_ONE);
        fail_each_allocation(driver, evaluation_session, job, EVERY_ONE);
    }
    g_autoptr(test_job) job = job_to_fit();
    job->options.jit = WE_JIT_DRIVER;
    fail_each_allocation(host, fitting_session, job, EVERY_ONE);
    fail_each_allocation(driver, fitting_session, job, EVERY_ONE);
    dlclose(library);
}

/* The stand-in counts what is taken from it. */
static void later_generations_take_nothing_from_the_driver(void **state) {
    (void)state;
    if (COMPILES)
        skip();
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    allocator driver = {dlsym(library, "watch_driver"),
                        .stop = dlsym(library, "stop_watching_driver")};
    g_autoptr(test_job) job = varied_job(362);
    for (int generation = 0; driver.watch && generation < 4; generation++) {
        driver.watch(-1);
        add_random_trees(job, 1, 10, CORE);
        job_prepare(job);
        g_free(job_evaluate(job, WE_OUTPUT_LOSS));
        job_release(job);
        assert_int_equal(driver.stop().calls > 0, generation == 0);
    }
    dlclose(library);
}

TEST_GROUP(faults, cmocka_unit_test(every_allocation_fails_in_turn),
           cmocka_unit_test(later_generations_take_nothing_from_the_driver))
