#include "measurement/loss_range.h"

#include "support/parallel.h"

#include <float.h>
#include <math.h>

enum { PIECE_ROWS = 1024, SUMMING_OPERATORS = 16 };

typedef struct {
    const check_request *request;
    int64_t expression;
    GMutex lock;      /* of what follows */
    double low, high; /* sums of squares; NaN if some row allows no number */
    bool may_be_nan;
    we_error failure;
} loss_range;

/* An entrant with an `accuracy` may also round the target, and sum in the cell's own precision. */
static double rounding_error(const check_request *request) {
    double epsilon = request->data->x.type == WE_FLOAT32 ? FLT_EPSILON : DBL_EPSILON;
    return request->accuracy > 0 ? fmax(request->accuracy, epsilon) : 0;
}

/* A sum of squares has no cancellation, so in Float64 any order is within rows x epsilon. */
double summing_error(const check_request *request) {
    return (double)(request->data->x.rows + 4) * DBL_EPSILON +
           SUMMING_OPERATORS * rounding_error(request);
}

static void add_row(loss_range *range, const we_reference_cell *cell, double target) {
    double slack = fabs(target) * rounding_error(range->request);
    double below = cell->low - target - slack, above = cell->high - target + slack;
    double nearest = below <= 0 && above >= 0 ? 0 : fmin(fabs(below), fabs(above));
    range->low += nearest * nearest;
    range->high += fmax(below * below, above * above);
    range->may_be_nan |= cell->may_be_nan || isnan(target);
}

static void add_rows(void *context, int64_t first, int64_t end) {
    loss_range *range = context;
    const check_request *request = range->request;
    we_matrix x = request->data->x;
    x.values = (const char *)x.values + first * x.variables * precision_bytes(x.type);
    x.rows = end - first;
    g_autofree we_reference_cell *cells = g_new(we_reference_cell, x.rows);
    we_error failure;
    we_status status =
        we_reference_within(&request->list->expressions, range->expression, &x,
                            request->parameters + request->list->offsets[range->expression], x.type,
                            request->accuracy, cells, &failure);
    g_mutex_lock(&range->lock);
    if (status != WE_OK)
        range->failure = failure;
    for (int64_t row = 0; status == WE_OK && row < x.rows; row++)
        add_row(range, &cells[row], request->data->target[first + row]);
    g_mutex_unlock(&range->lock);
}

bool reference_allows_loss(const check_request *request, int64_t expression, double loss,
                           bool *allowed, GError **error) {
    int64_t rows = request->data->x.rows;
    loss_range all = {.request = request, .expression = expression};
    g_mutex_init(&all.lock);
    parallel_for(rows, PIECE_ROWS, add_rows, &all);
    g_mutex_clear(&all.lock);
    bool sums_in_float32 = request->accuracy > 0 && request->data->x.type == WE_FLOAT32;
    double smallest = sums_in_float32 ? FLT_MIN : DBL_MIN, margin = summing_error(request);
    double low = all.low * (1 - margin), high = all.high * (1 + margin);
    if (isnan(loss))
        *allowed = all.may_be_nan;
    else if (loss == INFINITY)
        *allowed = high >= (sums_in_float32 ? FLT_MAX : DBL_MAX);
    else
        *allowed = loss >= low / (double)rows - smallest && loss <= high / (double)rows + smallest;
    return engine_succeeded(all.failure.status, &all.failure, error);
}
