/* Data from arrays of any strides, on the host and on the card, and after a caller's stream. */
#include <dlfcn.h>
#include <string.h>

#include "trees.h"

enum { VARIABLES = 3 };

/* The driver's functions take and return only integers and pointers, so this needs no toolkit. */
#define DRIVER(name, parameters, ...)                                                              \
    assert_int_equal(((int(*) parameters)driver_function(name))(__VA_ARGS__), 0)

static void *driver_function(const char *name) {
    return dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
}

/* An array with the memory that it lies in, whose other values are NaN. */
typedef struct {
    we_array array;
    char *host, *device;
    int64_t bytes;
} held_array;

static void free_held(held_array *held) {
    we_device_free(subject.engine, held->device);
    g_free(held->host);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(held_array, free_held)

static held_array lay_out(const double *columns, we_array shape) {
    int64_t size = value_bytes(shape.type);
    int64_t down = (shape.rows - 1) * shape.row_stride;
    int64_t across = (shape.columns - 1) * shape.column_stride;
    int64_t origin = -MIN(down, 0) - MIN(across, 0);
    held_array held = {shape, .bytes = (ABS(down) + ABS(across) + 1) * size};
    held.host = memset(g_malloc(held.bytes), 0xff, held.bytes);
    held.array.values = held.host + origin * size;
    for (int64_t i = 0; i < shape.rows * shape.columns; i++) {
        int64_t at =
            origin + i % shape.rows * shape.row_stride + i / shape.rows * shape.column_stride;
        if (shape.type == WE_FLOAT32)
            ((float *)held.host)[at] = (float)columns[i];
        else
            ((double *)held.host)[at] = columns[i];
    }
    if (shape.on_device) {
        we_error error;
        OK(we_device_allocate(subject.engine, held.bytes, (void **)&held.device, &error));
        DRIVER("cuCtxPushCurrent_v2", (void *), we_engine_context(subject.engine));
        DRIVER("cuMemcpyHtoD_v2", (void *, void *, size_t), held.device, held.host, held.bytes);
        DRIVER("cuCtxPopCurrent_v2", (void **), &(void *){NULL});
        held.array.values = held.device + origin * size;
    }
    return held;
}

/* Float32 holds every one of its inputs, so an array's type changes nothing. */
static test_job *job_of_floats(int64_t rows, we_precision precision) {
    test_job *job = job_new(rows, VARIABLES, precision);
    add_random_trees(job, 8, 12, POLYNOMIAL);
    for (int64_t i = 0; i < rows * VARIABLES; i++)
        job->x[i] = (float)job->x[i];
    for (int64_t i = 0; i < rows; i++)
        job->target[i] = (float)job->target[i];
    job_prepare(job);
    return job;
}

static void assert_same_data(test_job *job, we_data *data) {
    g_autofree double *expected = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *expected_losses = job_evaluate(job, WE_OUTPUT_LOSS);
    we_data *usual = job->data;
    job->data = data;
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *losses = job_evaluate(job, WE_OUTPUT_LOSS);
    job->data = usual;
    we_data_destroy(data);
    job_assert_same(job, expected, result);
    for (int64_t i = 0; i < job_count(job); i++)
        assert_true(same_bits(expected_losses[i], losses[i]));
}

static void strides_types_and_places_change_no_bit(void **state) {
    static const int heights[] = {1, 362, 5003};
    we_error error;
    for (int i = 0; i < COUNT(heights); i++) {
        int64_t rows = heights[i];
        g_autoptr(test_job) job = job_of_floats(rows, PRECISION_IN(state));
        g_autofree double *weights = g_new(double, rows);
        for (int64_t row = 0; row < rows; row++)
            weights[row] = row % 5 == 1 ? 0 : (float)g_rand_double_range(job->random, 1e-6, 3);
        const int64_t strides[][2] = {{VARIABLES, 1}, {1, rows}, {-7, 2}, {2, -2 * rows - 1}};
        for (int j = 0; j < COUNT(strides) * (ON_GPU ? 4 : 2); j++) {
            const int64_t *stride = strides[j % COUNT(strides)];
            we_precision type = j / COUNT(strides) % 2;
            bool on_device = j / COUNT(strides) >= 2;
            we_array shape = {NULL, rows, VARIABLES, stride[0], stride[1], type, on_device};
            g_auto(held_array) x = lay_out(job->x, shape);
            shape.columns = 1;
            g_auto(held_array) target = lay_out(job->target, shape);
            g_auto(held_array) weighting = lay_out(weights, shape);
            we_data *data;
            OK(we_data_set_weights(job->data, j % 3 ? weights : NULL, &error));
            OK(we_data_from_arrays(job->engine, &x.array, &target.array,
                                   j % 3 ? &weighting.array : NULL, job->precision, &data, &error));
            assert_same_data(job, data);
        }
    }
}

static void bad_arrays_are_refused(void **state) {
    (void)state;
    we_error error;
    we_data *data;
    double values[6] = {0};
    const we_array x = {values, 3, 2, 2, 1, WE_FLOAT64, false};
    const we_array wrong[] = {{NULL, 3, 1, 1, 1, WE_FLOAT64, false},
                              {values, 2, 1, 1, 1, WE_FLOAT64, false},
                              {values, 3, 2, 2, 1, WE_FLOAT64, false},
                              {values, 3, 1, 1, 1, 2, false},
                              {values, 3, 1, 1, 1, WE_FLOAT64, true}};
    for (int i = 0; i < COUNT(wrong); i++) {
        EXPECT(WE_ERROR_ARGUMENT,
               we_data_from_arrays(subject.engine, &x, &wrong[i], NULL, WE_FLOAT64, &data, &error));
        assert_null(data);
    }
    we_array far = {values, 3, 1, INT64_MIN, 1, WE_FLOAT64, false};
    EXPECT(WE_ERROR_LIMIT,
           we_data_from_arrays(subject.engine, &far, NULL, NULL, WE_FLOAT64, &data, &error));
    if (!ON_GPU)
        return;
    g_auto(held_array) held = lay_out(values, (we_array){NULL, 6, 1, 1, 1, WE_FLOAT64, true});
    held.array.row_stride = 1 << 30;
    EXPECT(WE_ERROR_ARGUMENT,
           we_data_from_arrays(subject.engine, &held.array, NULL, NULL, WE_FLOAT64, &data, &error));
}

static void the_first_bad_weight_is_named(void **state) {
    (void)state;
    enum { ROWS = 3000 };
    g_autofree double *weights = g_new0(double, ROWS);
    weights[1500] = -2;
    weights[2050] = NAN;
    g_auto(held_array) held = lay_out(weights, (we_array){NULL, ROWS, 1, 1, 1, WE_FLOAT64, ON_GPU});
    we_error error;
    we_data *data;
    EXPECT(WE_ERROR_ARGUMENT, we_data_from_arrays(subject.engine, &held.array, NULL, &held.array,
                                                  WE_FLOAT64, &data, &error));
    assert_non_null(strstr(error.message, "row 1501 is -2"));
}

static void dawdle(void *unused) {
    (void)unused;
    g_usleep(100000);
}

/* X reaches its place only after a pause on a stream that nothing else waits for. */
static void work_follows_the_callers_stream(void **state) {
    (void)state;
    enum { NON_BLOCKING = 1, ROWS = 1000 };
    we_error error;
    if (!ON_GPU) {
        OK(we_engine_follow_stream(subject.engine, NULL, &error));
        return;
    }
    g_autoptr(test_job) job = job_of_floats(ROWS, WE_FLOAT64);
    we_array shape = {NULL, ROWS, VARIABLES, 1, ROWS, WE_FLOAT64, true};
    g_auto(held_array) ready = lay_out(job->x, shape);
    g_auto(held_array) late = lay_out(job->x, shape);
    we_array target = {job->target, ROWS, 1, 1, 0, WE_FLOAT64, false};
    OK(we_device_fill(job->engine, late.device, 0, late.bytes, &error));
    void *stream;
    DRIVER("cuCtxPushCurrent_v2", (void *), we_engine_context(job->engine));
    DRIVER("cuStreamCreate", (void **, unsigned), &stream, NON_BLOCKING);
    DRIVER("cuLaunchHostFunc", (void *, void (*)(void *), void *), stream, dawdle, NULL);
    DRIVER("cuMemcpyDtoDAsync_v2", (void *, void *, size_t, void *), late.device, ready.device,
           late.bytes, stream);
    we_data *data;
    OK(we_engine_follow_stream(job->engine, stream, &error));
    OK(we_data_from_arrays(job->engine, &late.array, &target, NULL, WE_FLOAT64, &data, &error));
    DRIVER("cuStreamDestroy_v2", (void *), stream);
    DRIVER("cuCtxPopCurrent_v2", (void **), &(void *){NULL});
    assert_same_data(job, data);
}

TEST_GROUP(strides, IN_BOTH_PRECISIONS(strides_types_and_places_change_no_bit),
           cmocka_unit_test(bad_arrays_are_refused),
           cmocka_unit_test(the_first_bad_weight_is_named),
           cmocka_unit_test(work_follows_the_callers_stream))
