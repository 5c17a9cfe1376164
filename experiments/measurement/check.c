/* A sample is some expressions, spread evenly from the first to the last, on three windows of
 * rows: the first, the last, and one at random. The reference gives each result an interval, which
 * is what bears ill-conditioning and Float32.
 *
 * A loss needs every row, which is too much for the reference. So a witness engine evaluates the
 * sampled expressions as a matrix; that matrix is checked like any other, and its mean squared
 * errors, summed here, are what the losses must be. An entrant's values may differ from the
 * witness's: only where its loss then does too is the reference run over every row. */
#include "measurement/check.h"

#include "measurement/gradient_check.h"
#include "measurement/loss_range.h"
#include "measurement/witness.h"
#include "suite/random.h"
#include "support/parallel.h"

#include <float.h>
#include <math.h>
#include <stdatomic.h>

enum {
    MAX_RESULTS = 1 << 18,
    MAX_EXPRESSIONS = 256, /* of a sample: each window on a card costs a transfer */
    MIN_ROWS = 96,
    WINDOWS = 3,
    PIECE_RESULTS = 1024, /* that a thread computes at a time */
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

/* A matrix in host memory or, if that is NULL, the job's on the card. */
typedef struct {
    const void *memory;
    entrant_job *job;
} result_place;

static result_place place_of(entrant_job *job) {
    return (result_place){job->public.output == WE_ENTRANT_HOST ? job->public.matrix : NULL, job};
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

typedef struct {
    expected_results *expected;
    const check_request *request;
    const we_matrix *x; /* the windows' rows */
    atomic_bool has_failed;
    we_error failure;
} reference_work;

static void walk_expressions(void *context, int64_t first, int64_t end) {
    reference_work *work = context;
    const check_request *request = work->request;
    for (int64_t i = first; i < end; i++) {
        int64_t index = work->expected->expressions[i];
        we_error failure;
        we_status status = we_reference_within(&request->list->expressions, index, work->x,
                                               request->parameters + request->list->offsets[index],
                                               work->x->type, request->accuracy,
                                               work->expected->cells + i * work->x->rows, &failure);
        if (status != WE_OK && !atomic_exchange(&work->has_failed, true))
            work->failure = failure;
    }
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
    reference_work work = {expected, request, &x, .failure = {0}};
    parallel_for(expected->count, PIECE_RESULTS / x.rows + 1, walk_expressions, &work);
    return engine_succeeded(work.failure.status, &work.failure, error);
}

static double value_at(const void *values, we_precision precision, int64_t index) {
    return precision == WE_FLOAT64 ? ((const double *)values)[index]
                                   : ((const float *)values)[index];
}

/* Where `bytes` of a result can be read: in place, or in `scratch`. NULL on failure. */
static const void *fetch(result_place result, int64_t offset, int64_t bytes, void *scratch,
                         GError **error) {
    if (result.memory)
        return (const char *)result.memory + offset;
    return job_read(result.job, scratch, offset, bytes, error) ? scratch : NULL;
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
    bool read_whole = !result.memory && all_bytes <= WHOLE_READ_BYTES;
    g_autofree void *scratch = g_malloc(read_whole ? all_bytes : window_bytes);
    if (read_whole && !fetch(result, 0, all_bytes, scratch, error))
        return false;
    if (read_whole)
        result = (result_place){scratch, NULL};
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

static bool compute_losses(expected_results *expected, const check_request *request,
                           GError **error) {
    int64_t rows = expected->all_rows;
    g_autofree void *matrix =
        g_try_malloc0_n(expected->count * rows, precision_bytes(expected->precision));
    if (!matrix)
        return out_of_memory(error);
    g_autoptr(witness_batch) witness =
        witness_new(request, expected->expressions, expected->count, expected->precision, error);
    if (!witness || !witness_evaluate(witness, witness->parameters, WE_OUTPUT_HOST, matrix, error))
        return false;
    expected->losses = g_new(double, expected->count);
    for (int64_t i = 0; i < expected->count; i++) {
        long double sum = 0;
        for (int64_t row = 0; row < rows; row++) {
            double residual =
                value_at(matrix, expected->precision, i * rows + row) - request->data->target[row];
            sum += residual * residual;
        }
        expected->losses[i] = (double)sum / (double)rows;
    }
    return compare_matrix(expected, (result_place){matrix, NULL}, true, &expected->witness, error);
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

bool expected_poison(const expected_results *expected, entrant_job *job, GError **error) {
    const we_entrant_job *outputs = &job->public;
    if (outputs->output == WE_ENTRANT_DEVICE)
        return job_fill(job, POISON_BYTE, error);
    for (int64_t i = 0; i < expected->count; i++)
        for (int64_t window = 0; window < expected->windows; window++)
            memset((char *)outputs->matrix +
                       window_offset(expected, expected->expressions[i], window),
                   POISON_BYTE, expected->window_rows * precision_bytes(expected->precision));
    return true;
}

void poison_losses(const we_entrant_job *job) {
    memset(job->losses, POISON_BYTE, job->expressions * sizeof *job->losses);
    if (job->vectors)
        memset(job->vectors, POISON_BYTE,
               job->parameter_starts[job->expressions] * sizeof *job->vectors);
    if (job->taken)
        memset(job->taken, POISON_BYTE, job->expressions * sizeof *job->taken);
}

static bool loss_agrees(double loss, double expected, double tolerance) {
    if (!isfinite(expected))
        return loss == expected || (isnan(loss) && isnan(expected));
    return fabs(loss - expected) <= expected * tolerance + DBL_MIN;
}

static bool compare_losses(const expected_results *expected, const check_request *request,
                           const double *losses, check_outcome *outcome, GError **error) {
    for (int64_t i = 0; i < expected->count && !outcome->fault; i++) {
        int64_t index = expected->expressions[i];
        bool allowed = loss_agrees(losses[index], expected->losses[i], summing_error(request));
        if (!allowed && !request->has_witness_bits &&
            !reference_allows_loss(request, index, losses[index], &allowed, error))
            return false;
        if (allowed)
            continue;
        g_autofree char *fault = g_strdup_printf("the loss of expression %" G_GINT64_FORMAT
                                                 " is %.17g, and its checked results give %.17g",
                                                 index + 1, losses[index], expected->losses[i]);
        outcome->fault = g_intern_string(fault);
        outcome->expression = index;
    }
    int64_t nonfinite = 0;
    for (int64_t i = 0; i < expected->all_expressions; i++)
        nonfinite += !isfinite(losses[i]);
    outcome->nonfinite_share = (double)nonfinite / (double)expected->all_expressions;
    return true;
}

bool expected_compare(const expected_results *expected, const check_request *request,
                      entrant_job *job, check_outcome *outcome, GError **error) {
    *outcome = expected->witness;
    if (expected->losses)
        return compare_losses(expected, request, job->public.losses, outcome, error) &&
               (outcome->fault || job->public.output != WE_ENTRANT_GRADIENT ||
                compare_gradients(request, expected->expressions, expected->count, &job->public,
                                  outcome, error));
    bool compared = compare_matrix(expected, place_of(job), false, outcome, error);
    outcome->nonfinite_share = (double)outcome->nonfinite / (double)outcome->checked;
    return compared;
}

bool first_column_mean(entrant_job *job, double *mean, GError **error) {
    we_precision precision = job->public.precision;
    int64_t size = precision_bytes(precision), piece = WHOLE_READ_BYTES / size;
    g_autofree void *scratch = g_malloc(WHOLE_READ_BYTES);
    long double sum = 0;
    for (int64_t first = 0; first < job->public.rows; first += piece) {
        int64_t rows = MIN(piece, job->public.rows - first);
        const void *values = fetch(place_of(job), first * size, rows * size, scratch, error);
        if (!values)
            return false;
        for (int64_t row = 0; row < rows; row++)
            sum += value_at(values, precision, row);
    }
    *mean = (double)(sum / job->public.rows);
    return true;
}
