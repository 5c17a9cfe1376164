/* Jacobians, gradients and fits. A backend fits from one start; the others are drawn here. */
#include "api/handles.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_ITERATIONS = 100, EXPRESSIONS_TOGETHER = 2048 };

const char *we_fit_status_name(we_fit_status status) {
    static const char *const names[] = {"converged", "iterations", "stalled", "not-finite",
                                        "no-parameters"};
    return (unsigned)status < COUNT_OF(names) ? names[status] : NULL;
}

static bool begin(we_batch *batch, we_data *data, bool needs_target, we_error *error) {
    if (!check_pairing(batch, data, needs_target, error))
        return false;
    if (!batch->options.derivatives)
        return FAIL(error, WE_ERROR_ARGUMENT, "the batch was made without `derivatives`");
    return data->rows == 0 || reserve_columns(data, data->variables + batch->common.count, error);
}

static bool is_given(const void *array, int64_t length, we_error *error) {
    return array || length == 0 || null_argument(error);
}

we_status we_jacobian(we_batch *batch, we_data *data, const double *parameters, we_output output,
                      void *jacobian, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    bool ok = begin(batch, data, false, &failure) &&
              (output == WE_OUTPUT_HOST || output == WE_OUTPUT_DEVICE ||
               FAIL(&failure, WE_ERROR_ARGUMENT, "a Jacobian goes to the host or the device"));
    if (ok && data->rows > 0 && we_batch_parameters(batch) > 0)
        ok = is_given(parameters, 1, &failure) && is_given(jacobian, 1, &failure) &&
             batch->engine->backend->jacobian(batch, data, &(request){parameters, output, jacobian},
                                              &failure);
    return conclude(ok, &failure, error);
}

static void fill_with_nan(double *values, int64_t count) {
    for (int64_t i = 0; values && i < count; i++)
        values[i] = NAN;
}

/* Without rows a loss is NaN, and so is all that follows from it. */
static void report_no_rows(const we_batch *batch, const fit_outputs *out) {
    fill_with_nan(out->losses, batch->slopes.count);
    fill_with_nan(out->gradients, we_batch_parameters(batch));
    fill_with_nan(out->standard_errors, we_batch_parameters(batch));
    for (int64_t i = 0; i < batch->slopes.count; i++) {
        if (out->statuses)
            out->statuses[i] = WE_FIT_NOT_FINITE;
        if (out->iterations)
            out->iterations[i] = 0;
    }
}

static bool run(we_batch *batch, const we_data *data, fit_request job, we_error *error) {
    static const double no_parameters[1];
    if (data->rows == 0 || batch->slopes.count == 0) {
        report_no_rows(batch, &job.out);
        return true;
    }
    job.starts = job.starts ? job.starts : no_parameters;
    job.rule.total_weight = total_weight(data);
    job.rule.rows = (double)(data->weights ? data->weighted_rows : data->rows);
    job.rule.single = data->precision == WE_FLOAT32;
    return batch->engine->backend->fit(batch, data, &job, error);
}

we_status we_gradient(we_batch *batch, we_data *data, const double *parameters, double *losses,
                      double *gradients, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    fit_request job = {.starts = parameters, .out = {.losses = losses, .gradients = gradients}};
    bool ok = begin(batch, data, true, &failure) &&
              is_given(parameters, we_batch_parameters(batch), &failure) &&
              is_given(gradients, we_batch_parameters(batch), &failure) &&
              is_given(losses, batch->slopes.count, &failure) && run(batch, data, job, &failure);
    return conclude(ok, &failure, error);
}

/* ---- Starts --------------------------------------------------------------------------------- */

typedef struct {
    const programs *all;
    const we_fit_options *options;
    const double *given; /* or NULL */
    int start;           /* from 0 */
    double *drawn;
} drawing;

/* SplitMix64's step. */
static uint64_t mixed(uint64_t state, uint64_t number) {
    uint64_t z = state + (number + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* From a quarter to four times the given value, or of 1 if that says nothing. One in four changes
 * its sign, except in the first start, since logarithms and roots want positive numbers. */
static double draw(const drawing *job, int64_t expression, int64_t parameter, double given) {
    uint64_t bits = mixed(mixed(mixed(job->options->seed, (uint64_t)job->start),
                                (uint64_t)(job->options->first_expression + expression)),
                          (uint64_t)parameter);
    double factor = ldexp(1 + (double)(bits >> 11) * 0x1p-53, (int)(bits & 3) - 2);
    double size = isfinite(given) && given != 0 ? given : 1;
    return (job->start > 0 && (bits & 12) == 0 ? -factor : factor) * size;
}

static void draw_share(void *context, int64_t share, int thread) {
    (void)thread;
    const drawing *job = context;
    const entry *entries = job->all->entries;
    int64_t end = smaller((share + 1) * EXPRESSIONS_TOGETHER, job->all->count);
    for (int64_t i = share * EXPRESSIONS_TOGETHER; i < end; i++)
        for (int64_t at = entries[i].parameters; at < entries[i + 1].parameters; at++) {
            int64_t parameter = at - entries[i].parameters;
            double given = job->given ? job->given[at] : NAN;
            bool kept =
                (job->start == 0 && !isnan(given)) || parameter >= job->all->shapes[i].parameters;
            job->drawn[at] = kept ? given : draw(job, i, parameter, given);
        }
}

static bool fit_from(we_batch *batch, const we_data *data, drawing starts,
                     const we_fit_result *result, we_error *error) {
    starts.drawn = result->parameters;
    run_in_parallel(divide_up(batch->slopes.count, EXPRESSIONS_TOGETHER),
                    batch->engine->options.threads, draw_share, &starts);
    fit_request job = {
        {.tolerance = starts.options->tolerance, .iterations = starts.options->iterations},
        result->parameters,
        result->parameters,
        {.losses = result->losses, .statuses = result->statuses, .iterations = result->iterations}};
    return run(batch, data, job, error);
}

static void keep_better(const programs *all, const we_fit_result *other,
                        const we_fit_result *best) {
    for (int64_t i = 0; i < all->count; i++) {
        if (!isfinite(other->losses[i]) || other->losses[i] >= best->losses[i])
            continue;
        for (int64_t at = all->entries[i].parameters; at < all->entries[i + 1].parameters; at++)
            best->parameters[at] = other->parameters[at];
        best->losses[i] = other->losses[i];
        if (best->statuses)
            best->statuses[i] = other->statuses[i];
        if (best->iterations)
            best->iterations[i] = other->iterations[i];
    }
}

static bool fit_from_several(we_batch *batch, const we_data *data, drawing starts,
                             const we_fit_result *result, we_error *error) {
    size_t count = (size_t)batch->slopes.count + 1, values = (size_t)we_batch_parameters(batch);
    double *given = malloc((values + 1) * sizeof *given); /* as the results may overwrite them */
    we_fit_result other = {.parameters = malloc((values + 1) * sizeof(double)),
                           .losses = malloc(count * sizeof(double)),
                           .statuses = malloc(count * sizeof(we_fit_status)),
                           .iterations = malloc(count * sizeof(int32_t))};
    bool ok = (given && other.parameters && other.losses && other.statuses && other.iterations) ||
              OUT_OF_MEMORY(error);
    if (ok && starts.given)
        starts.given = memcpy(given, starts.given, values * sizeof *given);
    ok = ok && fit_from(batch, data, starts, result, error);
    for (starts.start = 1; ok && starts.start < starts.options->starts; starts.start++)
        if ((ok = fit_from(batch, data, starts, &other, error)))
            keep_better(&batch->slopes, &other, result);
    free(given);
    free(other.parameters);
    free(other.losses);
    free(other.statuses);
    free(other.iterations);
    return ok;
}

static bool complete_options(we_fit_options *options, we_precision precision, we_error *error) {
    if (options->iterations < 0 || options->iterations == INT32_MAX || options->starts < 0)
        return FAIL(error, WE_ERROR_ARGUMENT, "iterations or starts is out of range");
    if (!(options->tolerance >= 0 && options->tolerance < 1))
        return FAIL(error, WE_ERROR_ARGUMENT, "the tolerance must be between 0 and 1");
    if (options->iterations == 0)
        options->iterations = DEFAULT_ITERATIONS;
    if (options->tolerance == 0)
        options->tolerance = precision == WE_FLOAT32 ? 1e-6 : 1e-10;
    return true;
}

we_status we_fit(we_batch *batch, we_data *data, const double *starts,
                 const we_fit_options *options, const we_fit_result *result, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    we_fit_options chosen = options ? *options : (we_fit_options){0};
    bool ok =
        begin(batch, data, true, &failure) && is_given(result, 1, &failure) &&
        is_given(result->parameters, we_batch_parameters(batch), &failure) &&
        is_given(result->losses, batch->slopes.count, &failure) &&
        complete_options(&chosen, data->precision, &failure) &&
        (chosen.starts > 1 ? fit_from_several : fit_from)(
            batch, data, (drawing){&batch->slopes, &chosen, .given = starts}, result, &failure);
    if (ok && result->standard_errors)
        ok = run(batch, data,
                 (fit_request){.starts = result->parameters,
                               .out.standard_errors = result->standard_errors},
                 &failure);
    return conclude(ok, &failure, error);
}
