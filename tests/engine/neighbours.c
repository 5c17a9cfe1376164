/* The engine beside others in one process: more engines, a host program's OpenMP region, and a
 * host program's own use of CUDA. */
#include <dlfcn.h>

#include "trees.h"

enum { THREADS = 3, STEPS = 20 };

typedef struct {
    test_job *job;
    double *result;
    we_status status;
    we_error error;
} worker;

/* A thread cannot fail a test, so it keeps its status for the caller. */
static void *work(void *context) {
    worker *self = context;
    const test_job *job = self->job;
    we_expressions expressions = job_expressions(job);
    we_matrix x = job_matrix(job);
    we_engine *engine = NULL;
    we_data *data = NULL;
    we_batch *batch = NULL;
    we_status status = we_engine_create(&subject.options, &engine, &self->error);
    if (status == WE_OK)
        status = we_data_create(engine, &x, NULL, WE_FLOAT64, &data, &self->error);
    if (status == WE_OK)
        status = we_batch_create(data, &expressions, NULL, &batch, &self->error);
    for (int step = 0; step < STEPS && status == WE_OK; step++)
        status = we_evaluate(batch, data, job_parameters(job), WE_OUTPUT_HOST, self->result,
                             &self->error);
    we_batch_destroy(batch);
    we_data_destroy(data);
    we_engine_destroy(engine);
    self->status = status;
    return NULL;
}

static void hire(worker *workers) {
    for (int i = 0; i < THREADS; i++) {
        test_job *job = job_new(500 + i, 3, WE_FLOAT64);
        add_random_trees(job, 20, 20, CORE);
        workers[i] = (worker){.job = job, .result = g_new0(double, job_count(job) * job->rows)};
    }
}

static void dismiss(worker *workers) {
    for (int i = 0; i < THREADS; i++) {
        we_error error = workers[i].error;
        OK(workers[i].status);
        assert_true(job_agrees(workers[i].job, workers[i].result));
        g_free(workers[i].result);
        job_free(workers[i].job);
    }
}

static void separate_engines_work_on_separate_threads(void **state) {
    (void)state;
    worker workers[THREADS];
    GThread *threads[THREADS];
    hire(workers);
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("engine", work, &workers[i]);
    for (int i = 0; i < THREADS; i++)
        g_thread_join(threads[i]);
    dismiss(workers);
}

static void engines_work_inside_a_parallel_region(void **state) {
    (void)state;
    worker workers[THREADS];
    hire(workers);
#pragma omp parallel for num_threads(THREADS)
    for (int i = 0; i < THREADS; i++)
        work(&workers[i]);
    dismiss(workers);
}

/* The driver's functions take and return only integers and pointers, so this needs no toolkit. */
#define DRIVER(driver, name, parameters, ...)                                                      \
    assert_int_equal(((int(*) parameters)dlsym(driver, name))(__VA_ARGS__), 0)

static void *current_context(void *driver) {
    void *context = NULL;
    DRIVER(driver, "cuCtxGetCurrent", (void **), &context);
    return context;
}

static void the_host_programs_cuda_context_is_left_alone(void **state) {
    (void)state;
    if (!ON_GPU) {
        assert_null(we_engine_context(subject.engine));
        return;
    }
    void *driver = dlopen("libcuda.so.1", RTLD_NOW), *own = NULL, *memory = NULL;
    assert_non_null(driver);
    assert_null(current_context(driver));
    double written = 1.5, read = 0;
    DRIVER(driver, "cuCtxCreate_v2", (void **, unsigned, int), &own, 0, 0);
    DRIVER(driver, "cuMemAlloc_v2", (void **, size_t), &memory, sizeof written);
    DRIVER(driver, "cuMemcpyHtoD_v2", (void *, void *, size_t), memory, &written, sizeof written);

    we_error error;
    we_engine *engine;
    OK(we_engine_create(&subject.options, &engine, &error));
    assert_ptr_equal(current_context(driver), own);
    assert_ptr_not_equal(we_engine_context(engine), own);
    test_job *job = job_new(1000, 2, WE_FLOAT64);
    job->engine = engine;
    add_random_trees(job, 20, 20, CORE);
    job_check(job, WE_OUTPUT_HOST);
    job_check(job, WE_OUTPUT_DEVICE);
    job_check_losses(job);
    assert_ptr_equal(current_context(driver), own);
    job_free(job);
    we_engine_destroy(engine);
    assert_ptr_equal(current_context(driver), own);

    DRIVER(driver, "cuMemcpyDtoH_v2", (void *, void *, size_t), &read, memory, sizeof read);
    assert_true(read == written);
    DRIVER(driver, "cuCtxDestroy_v2", (void *), own);
    dlclose(driver);
}

TEST_GROUP(neighbours, cmocka_unit_test(separate_engines_work_on_separate_threads),
           cmocka_unit_test(engines_work_inside_a_parallel_region),
           cmocka_unit_test(the_host_programs_cuda_context_is_left_alone))
