/* Jobs keep their inputs as doubles and widen what comes back, so one test serves both
 * precisions. A result is poisoned beforehand and lies between margins that must stay so. */
#include "job.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

enum { MARGIN_BYTES = 256, POISON = 0x7b, SEED = 20240229 };

static void draw(test_job *job, double *values, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        values[i] = g_rand_double_range(job->random, -0.25, 2.5);
}

test_job *job_new(int64_t rows, int64_t variables, we_precision precision) {
    test_job *job = g_new(test_job, 1);
    *job = (test_job){.random = g_rand_new_with_seed(SEED + rows + variables),
                      .texts = g_ptr_array_new_with_free_func(g_free),
                      .parameter_counts = g_array_new(false, false, sizeof(int64_t)),
                      .parameters = g_array_new(false, false, sizeof(double)),
                      .variables = variables,
                      .precision = precision,
                      .engine = subject.engine};
    job_resize(job, rows);
    return job;
}

void job_release(test_job *job) {
    g_clear_pointer(&job->batch, we_batch_destroy);
    g_clear_pointer(&job->data, we_data_destroy);
}

void job_free(test_job *job) {
    job_release(job);
    g_rand_free(job->random);
    g_ptr_array_unref(job->texts);
    g_array_unref(job->parameter_counts);
    g_array_unref(job->parameters);
    g_free(job->x);
    g_free(job->target);
    g_free(job);
}

void job_resize(test_job *job, int64_t rows) {
    job->rows = rows;
    job->x = g_renew(double, job->x, MAX(rows * job->variables, 1));
    job->target = g_renew(double, job->target, MAX(rows, 1));
    draw(job, job->x, rows * job->variables);
    draw(job, job->target, rows);
}

void job_add_special_values(test_job *job, int period) {
    static const double values[] = {0.0,  -0.0, INFINITY, -INFINITY, NAN,   5e-324, 1e-42,
                                    -1.0, 1.0,  DBL_MAX,  -FLT_MAX,  710.0, -100.0, 1e15};
    for (int64_t i = 0; i < job->rows * job->variables; i++)
        if (g_rand_int_range(job->random, 0, period) == 0)
            job->x[i] = values[g_rand_int_range(job->random, 0, COUNT(values))];
}

void job_add(test_job *job, const char *text, int64_t parameter_count, const double *parameters) {
    g_ptr_array_add(job->texts, g_strdup(text));
    g_array_append_val(job->parameter_counts, parameter_count);
    for (int64_t i = 0; i < parameter_count; i++) {
        double value = parameters ? parameters[i] : g_rand_double_range(job->random, -0.25, 2.5);
        g_array_append_val(job->parameters, value);
    }
}

void job_draw_parameters(test_job *job) {
    draw(job, job_parameters(job), job->parameters->len);
}

int64_t job_count(const test_job *job) {
    return job->texts->len;
}

double *job_parameters(const test_job *job) {
    return (double *)job->parameters->data;
}

we_expressions job_expressions(const test_job *job) {
    return (we_expressions){job_count(job), (const char *const *)job->texts->pdata,
                            (const int64_t *)job->parameter_counts->data, job->dialect,
                            .variable_names = job->variable_names};
}

we_matrix job_matrix(const test_job *job) {
    return (we_matrix){job->x, job->rows, job->variables, WE_COLUMN_MAJOR, WE_FLOAT64};
}

static void upload(test_job *job, we_matrix x, const double *target) {
    we_error error;
    g_clear_pointer(&job->data, we_data_destroy);
    OK(we_data_create(job->engine, &x, target, job->precision, &job->data, &error));
}

static void create_batch(test_job *job) {
    we_error error;
    we_expressions expressions = job_expressions(job);
    g_clear_pointer(&job->batch, we_batch_destroy);
    OK(we_batch_create(job->data, &expressions, &job->options, &job->batch, &error));
    assert_int_equal(we_batch_parameters(job->batch), job->parameters->len);
}

void job_upload(test_job *job) {
    upload(job, job_matrix(job), job->target);
}

void job_prepare(test_job *job) {
    job_upload(job);
    create_batch(job);
}

void job_prepare_for_many_rows(test_job *job) {
    g_autofree float *zeros = g_new0(float, MANY_ROWS * job->variables);
    upload(job, (we_matrix){zeros, MANY_ROWS, job->variables, WE_COLUMN_MAJOR, WE_FLOAT32}, NULL);
    create_batch(job);
    job_upload(job);
}

double *job_widen(const test_job *job, const void *result) {
    int64_t cells = job_count(job) * job->rows;
    double *wide = g_new(double, MAX(cells, 1));
    for (int64_t i = 0; i < cells; i++)
        wide[i] = job->precision == WE_FLOAT32 ? ((float *)result)[i] : ((double *)result)[i];
    return wide;
}

static void evaluate_on_device(test_job *job, uint8_t *buffer, int64_t start, int64_t bytes) {
    we_error error;
    void *memory;
    OK(we_device_allocate(job->engine, bytes, &memory, &error));
    OK(we_device_fill(job->engine, memory, POISON, bytes, &error));
    OK(we_evaluate(job->batch, job->data, job_parameters(job), WE_OUTPUT_DEVICE,
                   (uint8_t *)memory + start, &error));
    OK(we_device_read(job->engine, buffer, memory, bytes, &error));
    we_device_free(job->engine, memory);
}

double *job_evaluate(test_job *job, we_output output) {
    bool loss = output == WE_OUTPUT_LOSS;
    int64_t size = value_bytes(loss ? WE_FLOAT64 : job->precision);
    int64_t start = MARGIN_BYTES + job->result_offset * size;
    int64_t end = start + job_count(job) * (loss ? 1 : job->rows) * size;
    g_autofree uint8_t *buffer = g_malloc(end + MARGIN_BYTES);
    memset(buffer, POISON, end + MARGIN_BYTES);

    we_error error;
    if (output == WE_OUTPUT_DEVICE)
        evaluate_on_device(job, buffer, start, end + MARGIN_BYTES);
    else
        OK(we_evaluate(job->batch, job->data, job_parameters(job), output, buffer + start, &error));
    for (int i = 0; i < MARGIN_BYTES; i++)
        if (buffer[start - 1 - i] != POISON || buffer[end + i] != POISON)
            fail_msg("output %d was written outside its %" PRId64 " bytes", output, end - start);
    return loss ? g_memdup2(buffer + start, end - start) : job_widen(job, buffer + start);
}

static void print_cell(const test_job *job, int64_t expression, int64_t row) {
    print_error("expression %" PRId64 " of %" PRId64 ", row %" PRId64 " of %" PRId64
                ", f%d: %.300s\nx =",
                expression, job_count(job), row, job->rows, (int)value_bytes(job->precision) * 8,
                (char *)job->texts->pdata[expression]);
    for (int64_t variable = 0; variable < MIN(job->variables, 8); variable++)
        print_error(" %.17g", job->x[variable * job->rows + row]);
    int64_t start = 0, *counts = (int64_t *)job->parameter_counts->data;
    for (int64_t i = 0; i < expression; i++)
        start += counts[i];
    print_error("\np =");
    for (int64_t i = 0; i < MIN(counts[expression], 8); i++)
        print_error(" %.17g", job_parameters(job)[start + i]);
    print_error("\n");
}

/* An invalid expression may be NaN only if the job skips such. */
we_reference_cell *job_reference_cells(const test_job *job) {
    int64_t count = job_count(job);
    g_autofree int64_t *starts = g_new0(int64_t, count + 1);
    for (int64_t i = 0; i < count; i++)
        starts[i + 1] = starts[i] + g_array_index(job->parameter_counts, int64_t, i);

    we_expressions expressions = job_expressions(job);
    we_matrix x = job_matrix(job);
    we_reference_cell *cells = g_new(we_reference_cell, MAX(count * job->rows, 1));
#pragma omp parallel for schedule(dynamic)
    for (int64_t i = 0; i < count; i++) {
        const double *parameters = starts[count] ? job_parameters(job) + starts[i] : NULL;
        we_reference_cell *column = cells + i * job->rows;
        if (we_reference(&expressions, i, &x, parameters, job->precision, column, NULL) != WE_OK)
            for (int64_t row = 0; row < job->rows; row++)
                column[row] = (we_reference_cell){NAN, NAN, NAN, job->options.skip_invalid};
    }
    return cells;
}

double *job_reference_values(const test_job *job) {
    g_autofree we_reference_cell *cells = job_reference_cells(job);
    double *values = g_new(double, job_count(job) * job->rows);
    for (int64_t i = 0; i < job_count(job) * job->rows; i++)
        values[i] = cells[i].value;
    return values;
}

bool job_agrees(const test_job *job, const double *result) {
    g_autofree we_reference_cell *cells = job_reference_cells(job);
    for (int64_t i = 0; i < job_count(job) * job->rows; i++) {
        if (we_reference_allows(&cells[i], result[i]))
            continue;
        print_cell(job, i / job->rows, i % job->rows);
        print_error("gave %.17g; the reference has %.17g and allows [%.17g, %.17g]%s\n", result[i],
                    cells[i].value, cells[i].low, cells[i].high,
                    cells[i].may_be_nan ? " or NaN" : "");
        return false;
    }
    return true;
}

void job_check(test_job *job, we_output output) {
    if (!job->batch)
        job_prepare(job);
    g_autofree double *result = job_evaluate(job, output);
    assert_true(job_agrees(job, result));
}

void job_check_losses(test_job *job) {
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *losses = job_evaluate(job, WE_OUTPUT_LOSS);
    for (int64_t i = 0; i < job_count(job); i++) {
        long double sum = 0;
        for (int64_t row = 0; row < job->rows; row++) {
            double difference = result[i * job->rows + row] - job->target[row];
            sum += difference * difference;
        }
        /* Any order of summing in Float64 stays within this; summing in Float32 does not. */
        double expected = (double)sum / job->rows;
        double tolerance = isfinite(expected) ? expected * (job->rows + 4) * DBL_EPSILON : 0;
        if (!same_bits(losses[i], expected) && !(fabs(losses[i] - expected) <= tolerance))
            fail_msg("the loss of %.300s on %" PRId64 " rows is %.17g, not %.17g",
                     (char *)job->texts->pdata[i], job->rows, losses[i], expected);
    }
}

void job_assert_same(const test_job *job, const double *expected, const double *result) {
    for (int64_t i = 0; i < job_count(job) * job->rows; i++) {
        if (same_bits(expected[i], result[i]))
            continue;
        const we_batch_options *options = &job->options;
        print_cell(job, i / job->rows, i % job->rows);
        fail_msg("%.17g, not %.17g, with optimise %d, rows_per_thread %d, block_size %d, launch "
                 "%d, mapping %d, expressions_per_module %d, jit %d",
                 result[i], expected[i], options->optimise, options->rows_per_thread,
                 options->block_size, options->launch, options->mapping,
                 options->expressions_per_module, options->jit);
    }
}
