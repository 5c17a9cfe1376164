/* Data: X, the target and the weights, where the engine computes. */
#include "api/handles.h"

#include <inttypes.h>
#include <math.h>

static bool place(const we_data *data, const we_array *x, we_precision precision, void **memory,
                  we_error *error) {
    we_engine *engine = data->engine;
    packing values = {x, data->panels, data->stride, precision,
                      precision == data->precision ? NULL : engine->backend->row_of_target};
    int64_t bytes = packed_count(&values) * (int64_t)size_of(precision);
    return engine->backend->allocate(engine, bytes, memory, error) &&
           engine->backend->upload(engine, &values, *memory, error);
}

static bool fill_data(we_data *data, const we_array *x, const we_array *target, we_error *error) {
    const observer *watcher = &data->engine->watcher;
    double start = enter_phase(watcher, WE_PHASE_UPLOAD);
    void *placed_target = NULL;
    bool ok = place(data, x, data->precision, &data->values, error) &&
              (!target || place(data, target, WE_FLOAT64, &placed_target, error));
    data->target = placed_target;
    leave_phase(watcher, WE_PHASE_UPLOAD, start);
    return ok;
}

static bool join_tallies(we_data *data, const weight_tally *tallies, we_error *error) {
    const weight_tally *first_bad = NULL;
    long double sum = 0;
    data->weighted_rows = 0;
    for (const weight_tally *each = tallies; each < tallies + WEIGHT_TALLIES; each++) {
        if (each->bad_row && (!first_bad || each->bad_row < first_bad->bad_row))
            first_bad = each;
        sum += each->sum;
        data->weighted_rows += each->positive;
    }
    if (first_bad)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "weights must be finite and not negative, and that of row %" PRId64 " is %g",
                    first_bad->bad_row, first_bad->bad_weight);
    data->weight_sum = (double)sum;
    return data->rows == 0 || (data->weight_sum > 0 && data->weight_sum < INFINITY) ||
           FAIL(error, WE_ERROR_ARGUMENT, "the weights add up to %g", data->weight_sum);
}

static bool add_up_weights(we_data *data, const we_array *weights, we_error *error) {
    we_engine *engine = data->engine;
    weight_tally *tallies = calloc(WEIGHT_TALLIES, sizeof *tallies);
    if (!tallies)
        return OUT_OF_MEMORY(error);
    for (int64_t row = 0; !weights->on_device && row < data->rows; row++)
        tally_weight(&tallies[row % WEIGHT_TALLIES], row, array_at(weights, row, 0));
    bool ok = (!weights->on_device || engine->backend->tally(engine, weights, tallies, error)) &&
              join_tallies(data, tallies, error);
    free(tallies);
    return ok;
}

/* A failure leaves the data as it was. */
static bool replace_weights(we_data *data, const we_array *weights, we_error *error) {
    we_data changed = *data;
    void *placed = NULL;
    double start = enter_phase(&data->engine->watcher, WE_PHASE_UPLOAD);
    bool ok = !weights || (add_up_weights(&changed, weights, error) &&
                           place(data, weights, WE_FLOAT64, &placed, error));
    data->engine->backend->release(data->engine, ok ? data->weights : placed);
    leave_phase(&data->engine->watcher, WE_PHASE_UPLOAD, start);
    changed.weights = placed;
    if (ok)
        *data = changed;
    return ok;
}

static bool check_input(const we_engine *engine, const we_array *input, we_error *error) {
    return check_array(input, error) &&
           (!input->on_device || engine->backend->on_gpu ||
            FAIL(error, WE_ERROR_ARGUMENT, "the CPU evaluator cannot read device memory"));
}

static bool check_column(const we_engine *engine, const we_array *column, int64_t rows,
                         const char *name, we_error *error) {
    return !column ||
           (check_input(engine, column, error) &&
            ((column->rows == rows && column->columns == 1) ||
             FAIL(error, WE_ERROR_ARGUMENT,
                  "the %s must be %" PRId64 " x 1, to match X, not %" PRId64 " x %" PRId64, name,
                  rows, column->rows, column->columns)));
}

we_status we_data_create(we_engine *engine, const we_matrix *x, const double *target,
                         we_precision precision, we_data **data, we_error *error) {
    we_error failure;
    if (data)
        *data = NULL;
    if (!check_matrix(x, &failure))
        return conclude(false, &failure, error);
    we_array values = array_of_matrix(x), column = array_of_vector(target, x->rows);
    return we_data_from_arrays(engine, &values, target ? &column : NULL, NULL, precision, data,
                               error);
}

we_status we_data_from_arrays(we_engine *engine, const we_array *x, const we_array *target,
                              const we_array *weights, we_precision precision, we_data **data,
                              we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    if (data)
        *data = NULL;
    if (!(engine && data && x))
        return conclude(null_argument(&failure), &failure, error);
    if (!check_input(engine, x, &failure) || !check_precision(precision, &failure) ||
        !check_column(engine, target, x->rows, "target", &failure) ||
        !check_column(engine, weights, x->rows, "weights", &failure))
        return conclude(false, &failure, error);
    we_data *made = malloc(sizeof *made);
    int64_t stride = engine->backend->choose_stride(x, precision);
    if (made)
        *made = (we_data){engine,
                          precision,
                          x->rows,
                          x->columns,
                          larger(divide_up(x->rows, stride), 1),
                          stride,
                          .columns = x->columns};
    bool ok = (made || OUT_OF_MEMORY(&failure)) && fill_data(made, x, target, &failure) &&
              (!weights || replace_weights(made, weights, &failure));
    if (ok)
        *data = made;
    else
        we_data_destroy(made);
    return conclude(ok, &failure, error);
}

we_status we_data_set_weights(we_data *data, const double *weights, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    if (!data)
        return conclude(null_argument(&failure), &failure, error);
    we_array column = array_of_vector(weights, data->rows);
    return conclude(replace_weights(data, weights ? &column : NULL, &failure), &failure, error);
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
