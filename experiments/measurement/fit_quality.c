#include "measurement/fit_quality.h"

#include "measurement/witness.h"

#include <float.h>
#include <math.h>

/* A fit has reached a known loss if its own is at most this many times that. */
#define REACH 1.01

/* Below this a loss is rounding, which must not tell two exact fits apart. */
static double least_loss(const data_block *data) {
    double sum = 0;
    for (int64_t row = 0; row < data->x.rows; row++)
        sum += data->target[row] * data->target[row];
    return fmax(DBL_EPSILON * sum / (double)data->x.rows, DBL_MIN);
}

static double share_reached(const double *losses, const double *best, int64_t count, double least) {
    int64_t known = 0, reached = 0;
    for (int64_t i = 0; best && i < count; i++) {
        known += !isnan(best[i]);
        reached += !isnan(best[i]) && losses[i] <= fmax(REACH * best[i], least);
    }
    return known > 0 ? (double)reached / (double)known : NAN;
}

/* Over the fits whose start is finite. One that ends worse, or not finite, counts as unchanged. */
static double mean_ratio(const double *losses, const double *starts, int64_t count, double least) {
    double logarithms = 0;
    int64_t counted = 0;
    for (int64_t i = 0; i < count; i++) {
        counted += isfinite(starts[i]) != 0;
        if (isfinite(starts[i]) && losses[i] < starts[i])
            logarithms += log(fmax(losses[i], least)) - log(fmax(starts[i], least));
    }
    return counted > 0 ? exp(logarithms / (double)counted) : 1;
}

static double mean_iterations(const int32_t *taken, int64_t count) {
    int32_t unwritten;
    memset(&unwritten, POISON_BYTE, sizeof unwritten);
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += taken[i] == unwritten ? NAN : (double)taken[i];
    return sum / (double)count;
}

bool grade_fits(const check_request *request, const we_entrant_job *job, cell_record *cell,
                GError **error) {
    int64_t count = job->expressions;
    g_autofree int64_t *all = g_new(int64_t, count);
    for (int64_t i = 0; i < count; i++)
        all[i] = i;
    g_autofree double *starts = g_new(double, count), *losses = g_new(double, count);
    g_autoptr(witness_batch) witness = witness_new(request, all, count, WE_FLOAT64, error);
    if (!witness ||
        !witness_evaluate(witness, request->parameters, WE_OUTPUT_LOSS, starts, error) ||
        !witness_evaluate(witness, job->vectors, WE_OUTPUT_LOSS, losses, error))
        return false;
    double least = least_loss(request->data);
    cell->reached = share_reached(losses, request->list->best, count, least);
    cell->loss_ratio = mean_ratio(losses, starts, count, least);
    cell->mean_iterations = mean_iterations(job->taken, count);
    return true;
}
