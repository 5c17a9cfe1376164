/* Each expression's parameters move along one random direction, in which every one of them takes
 * part. Five Float64 losses on that line give the slope twice, and the curvature. Where those show
 * a smooth loss, the gradient's component along the line must equal the slope. Near a pole or a
 * kink they do not, and the expression is passed over. */
#include "measurement/gradient_check.h"

#include "measurement/witness.h"
#include "suite/random.h"

#include <math.h>

/* Differences can be smooth and still wrong, as where adding 1e20 absorbs a parameter's move, and
 * an exact slope can overflow where the loss does not. So one in this many may disagree. In
 * Float32 about one in 2,000 does, so there one is excused in a small sample too. */
enum { EXCUSED_ONE_IN = 32, POINTS = 5, CENTRE = 2 };

#define STEP 1e-6 /* between two points, as a share of each parameter */

typedef struct {
    double losses[POINTS];
    double slope, size; /* by the gradient: the sum of its terms, and of their magnitudes */
} line_probe;

static bool probe_losses(witness_batch *witness, int64_t count, const double *direction,
                         line_probe *probes, GError **error) {
    int64_t parameters = witness->offsets[count];
    g_autofree double *moved = g_new(double, parameters + 1), *losses = g_new(double, count);
    for (int point = 0; point < POINTS; point++) {
        for (int64_t i = 0; i < parameters; i++)
            moved[i] = witness->parameters[i] + (point - CENTRE) * STEP * direction[i];
        if (!witness_evaluate(witness, moved, WE_OUTPUT_LOSS, losses, error))
            return false;
        for (int64_t i = 0; i < count; i++)
            probes[i].losses[point] = losses[i];
    }
    return true;
}

static double difference(const line_probe *probe, int reach) {
    return (probe->losses[CENTRE + reach] - probe->losses[CENTRE - reach]) / (2 * reach * STEP);
}

/* How far the slope may be from the differences; NaN if they cannot judge it. `loss` is the
 * evaluator's own, and shows how much its precision costs this expression. */
static double allowance(const line_probe *probe, double loss, double tolerance) {
    const double *at = probe->losses + CENTRE;
    double slope = difference(probe, 1);
    double size = isfinite(probe->size) ? fmin(probe->size, 100 * fabs(slope)) : 0;
    double allowed = tolerance * (fabs(slope) + size + at[0] / 10);
    double doubt =
        10 * fabs(slope - difference(probe, 2)) + fabs(at[1] - 2 * at[0] + at[-1]) / STEP;
    bool judges = doubt < allowed && fabs(loss - at[0]) <= tolerance / 100 * at[0];
    return judges ? allowed : NAN;
}

static double *draw_direction(const check_request *request, const double *parameters,
                              int64_t count) {
    g_autoptr(gsl_rng) random = random_stream(request->seed, STREAM_CHECK, request->round);
    double *direction = g_new0(double, count + 1);
    for (int64_t i = 0; i < count; i++) {
        double drawn = gsl_ran_flat(random, -0.5, 0.5);
        direction[i] = (drawn + copysign(0.5, drawn)) * (parameters[i] == 0 ? 1 : parameters[i]);
    }
    return direction;
}

bool compare_gradients(const check_request *request, const int64_t *indices, int64_t count,
                       const we_entrant_job *job, check_outcome *outcome, GError **error) {
    g_autoptr(witness_batch) witness = witness_new(request, indices, count, WE_FLOAT64, error);
    if (!witness)
        return false;
    const int64_t *offsets = witness->offsets;
    g_autofree double *direction = draw_direction(request, witness->parameters, offsets[count]);
    g_autofree line_probe *probes = g_new0(line_probe, count);
    if (!probe_losses(witness, count, direction, probes, error))
        return false;
    double tolerance = fmax(job->precision == WE_FLOAT64 ? 1e-4 : 1e-2, 1000 * request->accuracy);
    int64_t judged = 0, disagreeing = 0, last = 0;
    for (int64_t i = 0; i < count; i++) {
        const double *gradient = job->vectors + job->parameter_starts[indices[i]];
        for (int64_t j = 0; j < offsets[i + 1] - offsets[i]; j++) {
            probes[i].slope += gradient[j] * direction[offsets[i] + j];
            probes[i].size += fabs(gradient[j] * direction[offsets[i] + j]);
        }
        double allowed = allowance(&probes[i], job->losses[indices[i]], tolerance);
        judged += !isnan(allowed);
        if (!isnan(allowed) && !(fabs(probes[i].slope - difference(&probes[i], 1)) <= allowed)) {
            disagreeing++;
            last = i;
        }
    }
    if (disagreeing <= MAX(judged / EXCUSED_ONE_IN, job->precision == WE_FLOAT32 && judged > 2))
        return true;
    g_autofree char *fault = g_strdup_printf(
        "%" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " gradients are off: that of expression "
        "%" G_GINT64_FORMAT " gives a slope of %.9g along a line, and differences give %.9g",
        disagreeing, judged, indices[last] + 1, probes[last].slope, difference(&probes[last], 1));
    outcome->fault = g_intern_string(fault);
    outcome->expression = indices[last];
    return true;
}
