/* A sample is some expressions, spread evenly from the first to the last, on three windows of
 * rows: the first, the last, and one at random. The reference gives each result an interval, which
 * is what bears ill-conditioning and Float32.
 *
 * A loss needs every row, which is too much for the reference. So a witness engine evaluates the
 * sampled expressions as a matrix; that matrix is checked like any other, and its mean squared
 * errors, summed here, are what the losses must be. */
#include "measurement/check.h"

#include "suite/random.h"

#include <float.h>
#include <math.h>

enum {
    MAX_RESULTS = 1 << 18,
    MAX_EXPRESSIONS = 256, /* of a sample: each window on a card costs a transfer */
    MIN_ROWS = 96,
    WINDOWS = 3,
    WITNESS_RESULTS = 1 << 23,
    WHOLE_READ_BYTES = 1 << 24
};

struct expected_results {
    int64_t all_expressions, all_rows;
    we_precision precision;
    int64_t count, *expressions;
    int64_t windows, window_rows, window_starts[WINDOWS];
    we_reference_cell *cells; /* [count][windows][window_rows] */
    double *losses;           /* [count], for a loss */
    check_outcome witness;
};
G_DEFINE_AUTOPTR_CLEANUP_FUNC(expected_results, expected_free)

bool engine_succeeded(we_status status, const we_error *failure, GError **error) {
    if (status != WE_OK)
        g_set_error_literal(error, g_quark_from_static_string("engine"), (int)status,
                            failure->message);
    return status == WE_OK;
}

static bool out_of_memory(GError **error) {
    return engine_succeeded(WE_ERROR_MEMORY, &(we_error){.message = "out of memory for the check"},
                            error);
}

static void choose_sample(expected_results *expected, const check_request *request) {
    int64_t total = expected->all_expressions, rows = expected->all_rows;
    int64_t results = (int64_t)fmin(MAX_RESULTS, (double)request->budget * (double)total /
                                                     (double)request->list->nodes);
    int64_t count =
        total * rows <= results ? total : CLAMP(results / MIN(rows, MIN_ROWS), 2, MAX_EXPRESSIONS);
    if (request->witness)
        count = MIN(count, MAX(2, WITNESS_RESULTS / rows));
    expected->count = count = MIN(count, total);

    g_autoptr(gsl_rng) random = random_stream(request->seed, STREAM_CHECK, request->round);
    expected->expressions = g_new(int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        int64_t first = i * total / count, next = (i + 1) * total / count;
        expected->expressions[i] = i == 0           ? 0
                                   : i == count - 1 ? total - 1
                                                    : first + random_below(random, next - first);
    }
    int64_t share = MAX(WINDOWS, results / count);
    expected->windows = share >= rows ? 1 : WINDOWS;
    int64_t width = expected->window_rows = share >= rows ? rows : share / WINDOWS;
    expected->window_starts[1] = width + random_below(random, MAX(1, rows - WINDOWS * width + 1));
    expected->window_starts[2] = rows - width;
}

static bool compute_reference(expected_results *expected, const check_request *request,
                              GError **error) {
    we_matrix x = request->data->x;
    int64_t row_bytes = x.variables * precision_bytes(x.type),
            window_bytes = expected->window_rows * row_bytes;
    g_autofree char *values = g_try_malloc(expected->windows * window_bytes + 1);
    x.rows = expected->windows * expected->window_rows;
    expected->cells = g_try_new(we_reference_cell, expected->count * x.rows);
    if (!values || !expected->cells)
        return out_of_memory(error);
    for (int64_t window = 0; window < expected->windows; window++)
        memcpy(values + window * window_bytes,
               (const char *)x.values + expected->window_starts[window] * row_bytes, window_bytes);
    x.values = values;
    we_error first_failure = {0};
#pragma omp parallel for schedule(dynamic) if (expected->count * x.rows > 256)
    for (int64_t i = 0; i < expected->count; i++) {
        int64_t index = expected->expressions[i];
        we_error failure;
        if (we_reference(&request->list->expressions, index, &x,
                         request->parameters + request->list->offsets[index], x.type,
                         expected->cells + i * x.rows, &failure) != WE_OK) {
#pragma omp critical
            first_failure = failure;
        }
    }
    return engine_succeeded(first_failure.status, &first_failure, error);
}

static double value_at(const void *values, we_precision precision, int64_t index) {
    return precision == WE_FLOAT64 ? ((const double *)values)[index]
                                   : ((const float *)values)[index];
}

/* Where `bytes` of a result can be read: in place, or in `scratch`. NULL on failure. */
static const void *fetch(result_place result, int64_t offset, int64_t bytes, void *scratch,
                         GError **error) {
    const char *source = (const char *)result.memory + offset;
    if (!result.device)
        return source;
    we_error failure;
    return engine_succeeded(we_device_read(result.device, scratch, source, bytes, &failure),
                            &failure, error)
               ? scratch
               : NULL;
}

static void compare_window(const expected_results *expected, int64_t sampled, int64_t window,
                           const void *values, check_outcome *outcome) {
    const we_reference_cell *cells =
        expected->cells + (sampled * expected->windows + window) * expected->window_rows;
    for (int64_t row = 0; row < expected->window_rows; row++) {
        double value = value_at(values, expected->precision, row);
        outcome->checked++;
        outcome->nonfinite += !isfinite(value);
        if (outcome->fault || we_reference_allows(&cells[row], value))
            continue;
        g_autofree char *fault = g_strdup_printf(
            "expression %" G_GINT64_FORMAT ", row %" G_GINT64_FORMAT
            " is %.17g, and the reference is %.17g (from %.17g to %.17g)",
            expected->expressions[sampled] + 1, expected->window_starts[window] + row + 1, value,
            cells[row].value, cells[row].low, cells[row].high);
        outcome->fault = g_intern_string(fault);
        outcome->expression = expected->expressions[sampled];
    }
}

static int64_t window_offset(const expected_results *expected, int64_t column, int64_t window) {
    return (column * expected->all_rows + expected->window_starts[window]) *
           precision_bytes(expected->precision);
}

/* A witness's matrix has a column for each sampled expression alone. */
static bool compare_matrix(const expected_results *expected, result_place result, bool is_witness,
                           check_outcome *outcome, GError **error) {
    int64_t window_bytes = expected->window_rows * precision_bytes(expected->precision);
    int64_t all_bytes = window_offset(expected, expected->all_expressions, 0);
    bool read_whole = result.device && all_bytes <= WHOLE_READ_BYTES;
    g_autofree void *scratch = g_malloc(read_whole ? all_bytes : window_bytes);
    if (read_whole && !fetch(result, 0, all_bytes, scratch, error))
        return false;
    if (read_whole)
        result = (result_place){NULL, scratch};
    for (int64_t i = 0; i < expected->count; i++)
        for (int64_t window = 0; window < expected->windows; window++) {
            int64_t offset =
                window_offset(expected, is_witness ? i : expected->expressions[i], window);
            const void *values = fetch(result, offset, window_bytes, scratch, error);
            if (!values)
                return false;
            compare_window(expected, i, window, values, outcome);
        }
    return true;
}

static bool evaluate_witness(const expected_results *expected, const check_request *request,
                             void *matrix, GError **error) {
    const expression_list *list = request->list;
    g_autofree const char **texts = g_new(const char *, expected->count);
    g_autofree int64_t *counts = g_new(int64_t, expected->count);
    g_autoptr(GArray) parameters = g_array_sized_new(false, false, sizeof(double), 1);
    for (int64_t i = 0; i < expected->count; i++) {
        int64_t index = expected->expressions[i];
        texts[i] = list->expressions.texts[index];
        counts[i] = list->expressions.parameter_counts[index];
        g_array_append_vals(parameters, request->parameters + list->offsets[index], counts[i]);
    }
    we_expressions sampled = list->expressions;
    sampled.count = expected->count;
    sampled.texts = texts;
    sampled.parameter_counts = counts;
    we_data *data = NULL;
    we_batch *batch = NULL;
    we_error failure;
    we_status status = we_data_create(request->witness, &request->data->x, NULL,
                                      expected->precision, &data, &failure);
    if (status == WE_OK)
        status = we_batch_create(data, &sampled, NULL, &batch, &failure);
    if (status == WE_OK)
        status = we_evaluate(batch, data, (const void *)parameters->data, WE_OUTPUT_HOST, matrix,
                             &failure);
    we_batch_destroy(batch);
    we_data_destroy(data);
    return engine_succeeded(status, &failure, error);
}

static bool compute_losses(expected_results *expected, const check_request *request,
                           GError **error) {
    int64_t rows = expected->all_rows;
    g_autofree void *matrix =
        g_try_malloc0_n(expected->count * rows, precision_bytes(expected->precision));
    if (!matrix)
        return out_of_memory(error);
    if (!evaluate_witness(expected, request, matrix, error))
        return false;
    expected->losses = g_new(double, expected->count);
#pragma omp parallel for if (expected->count * rows > 65536)
    for (int64_t i = 0; i < expected->count; i++) {
        long double sum = 0;
        for (int64_t row = 0; row < rows; row++) {
            double residual =
                value_at(matrix, expected->precision, i * rows + row) - request->data->target[row];
            sum += residual * residual;
        }
        expected->losses[i] = (double)sum / (double)rows;
    }
    return compare_matrix(expected, (result_place){NULL, matrix}, true, &expected->witness, error);
}

expected_results *expected_new(const check_request *request, GError **error) {
    g_autoptr(expected_results) expected = g_new(expected_results, 1);
    *expected = (expected_results){.all_expressions = request->list->expressions.count,
                                   .all_rows = request->data->x.rows,
                                   .precision = request->data->x.type};
    choose_sample(expected, request);
    if (!compute_reference(expected, request, error) ||
        (request->witness && !compute_losses(expected, request, error)))
        return NULL;
    return g_steal_pointer(&expected);
}

void expected_free(expected_results *expected) {
    if (!expected)
        return;
    g_free(expected->expressions);
    g_free(expected->cells);
    g_free(expected->losses);
    g_free(expected);
}

int64_t expected_bytes(const expected_results *expected) {
    return expected->count * expected->windows * expected->window_rows *
           (int64_t)sizeof(we_reference_cell);
}

bool expected_poison(const expected_results *expected, result_place result, GError **error) {
    we_error failure;
    if (result.device)
        return engine_succeeded(
            we_device_fill(result.device, result.memory, POISON_BYTE,
                           window_offset(expected, expected->all_expressions, 0), &failure),
            &failure, error);
    if (expected->losses)
        memset(result.memory, POISON_BYTE, expected->all_expressions * sizeof(double));
    for (int64_t i = 0; !expected->losses && i < expected->count; i++)
        for (int64_t window = 0; window < expected->windows; window++)
            memset((char *)result.memory +
                       window_offset(expected, expected->expressions[i], window),
                   POISON_BYTE, expected->window_rows * precision_bytes(expected->precision));
    return true;
}

/* A sum of squares has no cancellation, so any order of summing is within rows x epsilon. */
static bool loss_agrees(double loss, double expected, int64_t rows) {
    if (!isfinite(expected))
        return loss == expected || (isnan(loss) && isnan(expected));
    return fabs(loss - expected) <= expected * (double)(rows + 4) * DBL_EPSILON + DBL_MIN;
}

bool expected_compare(const expected_results *expected, result_place result, check_outcome *outcome,
                      GError **error) {
    *outcome = expected->witness;
    if (!expected->losses)
        return compare_matrix(expected, result, false, outcome, error);
    for (int64_t i = 0; i < expected->count && !outcome->fault; i++) {
        double loss = ((const double *)result.memory)[expected->expressions[i]];
        if (loss_agrees(loss, expected->losses[i], expected->all_rows))
            continue;
        g_autofree char *fault =
            g_strdup_printf("the loss of expression %" G_GINT64_FORMAT
                            " is %.17g, and its checked results give %.17g",
                            expected->expressions[i] + 1, loss, expected->losses[i]);
        outcome->fault = g_intern_string(fault);
        outcome->expression = expected->expressions[i];
    }
    return true;
}

bool first_column_mean(result_place result, const we_matrix *x, double *mean, GError **error) {
    int64_t size = precision_bytes(x->type), piece = WHOLE_READ_BYTES / size;
    g_autofree void *scratch = g_malloc(WHOLE_READ_BYTES);
    long double sum = 0;
    for (int64_t first = 0; first < x->rows; first += piece) {
        int64_t rows = MIN(piece, x->rows - first);
        const void *values = fetch(result, first * size, rows * size, scratch, error);
        if (!values)
            return false;
        for (int64_t row = 0; row < rows; row++)
            sum += value_at(values, x->type, row);
    }
    *mean = (double)(sum / x->rows);
    return true;
}
