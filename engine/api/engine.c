/* Engines and data. */
#include "api/handles.h"

#include <inttypes.h>
#include <math.h>

const char *we_version(void) {
    return WARPEVAL_VERSION;
}

static bool choose_backend(we_engine *engine, we_error *error) {
    we_engine_options *options = &engine->options;
    if (!check_evaluator(options->evaluator, error))
        return false;
    if (options->threads < 0 || options->threads > WE_MAX_THREADS || options->piece_bytes < 0)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "threads must be from 0 to %d, and piece_bytes not negative", WE_MAX_THREADS);
    if (options->threads == 0)
        options->threads = default_threads();
    if (options->piece_bytes == 0)
        options->piece_bytes = DEFAULT_PIECE_BYTES;
    engine->backend = options->evaluator == WE_CPU ? &cpu_backend : gpu_backend(options->evaluator);
    return engine->backend || FAIL(error, WE_ERROR_NO_GPU, NO_CUDA_MESSAGE);
}

we_status we_engine_create(const we_engine_options *options, we_engine **engine, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    if (!engine)
        return conclude(null_argument(&failure), &failure, error);
    we_engine *made = *engine = calloc(1, sizeof *made);
    if (made) {
        made->options = options ? *options : (we_engine_options){0};
        made->watcher.interrupt = &made->interrupt;
    }
    bool ok = (made || OUT_OF_MEMORY(&failure)) && choose_backend(made, &failure) &&
              made->backend->start(made, &failure);
    if (!ok) {
        we_engine_destroy(made);
        *engine = NULL;
    }
    return conclude(ok, &failure, error);
}

void we_engine_destroy(we_engine *engine) {
    if (engine && engine->backend)
        engine->backend->stop(engine);
    free(engine);
}

void we_engine_observe(we_engine *engine, we_observer *callback, void *context) {
    if (engine)
        engine->watcher = (observer){callback, context, &engine->interrupt};
}

void we_engine_set_interrupter(we_engine *engine, we_interrupter *callback, void *context) {
    if (engine)
        engine->interrupt = (interruption){.callback = callback, .context = context};
}

we_status we_measure_ceilings(we_engine *engine, we_ceilings *ceilings, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    bool ok = engine && ceilings ? engine->backend->measure(engine, ceilings, &failure)
                                 : null_argument(&failure);
    return conclude(ok, &failure, error);
}

static bool place(const we_data *data, const we_matrix *x, we_precision precision, void **memory,
                  we_error *error) {
    we_engine *engine = data->engine;
    packing values = {x, data->panels, data->stride, precision,
                      precision == data->precision ? NULL : engine->backend->row_of_target};
    int64_t bytes = packed_count(&values) * (int64_t)size_of(precision);
    return engine->backend->allocate(engine, bytes, memory, error) &&
           engine->backend->upload(engine, &values, *memory, error);
}

static bool fill_data(we_data *data, const we_matrix *x, const double *target, we_error *error) {
    const observer *watcher = &data->engine->watcher;
    double start = enter_phase(watcher, WE_PHASE_UPLOAD);
    we_matrix y = {target, x->rows, 1, WE_COLUMN_MAJOR, WE_FLOAT64};
    void *placed_target = NULL;
    bool ok = place(data, x, data->precision, &data->values, error) &&
              (!target || place(data, &y, WE_FLOAT64, &placed_target, error));
    data->target = placed_target;
    leave_phase(watcher, WE_PHASE_UPLOAD, start);
    return ok;
}

we_status we_data_create(we_engine *engine, const we_matrix *x, const double *target,
                         we_precision precision, we_data **data, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    if (data)
        *data = NULL;
    if (!(engine && data ? check_matrix(x, &failure) && check_precision(precision, &failure)
                         : null_argument(&failure)))
        return conclude(false, &failure, error);
    we_data *made = malloc(sizeof *made);
    int64_t stride = engine->backend->choose_stride(x->rows, precision);
    if (made)
        *made = (we_data){engine,
                          precision,
                          x->rows,
                          x->variables,
                          larger(divide_up(x->rows, stride), 1),
                          stride,
                          .columns = x->variables};
    bool ok = (made || OUT_OF_MEMORY(&failure)) && fill_data(made, x, target, &failure);
    if (ok)
        *data = made;
    else
        we_data_destroy(made);
    return conclude(ok, &failure, error);
}

static bool add_up_weights(we_data *data, const double *weights, we_error *error) {
    long double sum = 0;
    data->weighted_rows = 0;
    for (int64_t row = 0; row < data->rows; row++) {
        if (!(weights[row] >= 0 && weights[row] < INFINITY))
            return FAIL(error, WE_ERROR_ARGUMENT,
                        "weights must be finite and not negative, and that of row %" PRId64
                        " is %g",
                        row + 1, weights[row]);
        sum += weights[row];
        data->weighted_rows += weights[row] > 0;
    }
    data->weight_sum = (double)sum;
    return data->rows == 0 || (data->weight_sum > 0 && data->weight_sum < INFINITY) ||
           FAIL(error, WE_ERROR_ARGUMENT, "the weights add up to %g", data->weight_sum);
}

we_status we_data_set_weights(we_data *data, const double *weights, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    if (!data)
        return conclude(null_argument(&failure), &failure, error);
    we_data changed = *data;
    we_matrix column = {weights, data->rows, 1, WE_COLUMN_MAJOR, WE_FLOAT64};
    void *placed = NULL;
    double start = enter_phase(&data->engine->watcher, WE_PHASE_UPLOAD);
    bool ok = !weights || (add_up_weights(&changed, weights, &failure) &&
                           place(data, &column, WE_FLOAT64, &placed, &failure));
    data->engine->backend->release(data->engine, ok ? data->weights : placed);
    leave_phase(&data->engine->watcher, WE_PHASE_UPLOAD, start);
    changed.weights = placed;
    if (ok)
        *data = changed;
    return conclude(ok, &failure, error);
}

bool reserve_columns(we_data *data, int64_t columns, we_error *error) {
    if (columns <= data->columns)
        return true;
    we_engine *engine = data->engine;
    double start = enter_phase(&engine->watcher, WE_PHASE_UPLOAD);
    void *values = NULL;
    bool ok = engine->backend->allocate(engine, columns * column_bytes(data), &values, error) &&
              engine->backend->copy(data, values, columns, error);
    engine->backend->release(engine, ok ? data->values : values);
    if (ok) {
        data->values = values;
        data->columns = columns;
    }
    leave_phase(&engine->watcher, WE_PHASE_UPLOAD, start);
    return ok;
}

void we_data_destroy(we_data *data) {
    if (!data)
        return;
    data->engine->backend->release(data->engine, data->values);
    data->engine->backend->release(data->engine, data->target);
    data->engine->backend->release(data->engine, data->weights);
    free(data);
}
