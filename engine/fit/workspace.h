/* One fit's memory, by name. */
#ifndef FIT_WORKSPACE_H
#define FIT_WORKSPACE_H

#include "fit/triangle.h"

/* The vectors are in the order of the columns, which has the linear parameters first. */
typedef struct {
    uint64_t linear_set;
    int count, linear; /* parameters in all, and linear ones */
    double *sums;      /* of the last pass; then the factor that gives the next step */
    double *model;     /* the sums at the centre, with the linear columns eliminated */
    double *centre;    /* the point that steps start from */
    double *floors;    /* for its pivots */
    double *scales;    /* a step's squared length is the sum of scale * step^2 */
    double *step, *spare;
} fit;

FIT_FUNCTION fit fit_in(double *workspace, slope_shape shape) {
    int count = shape.parameters, sums = SUM_COUNT(count);
    double *vectors = &AT(workspace, 2 * sums);
    fit named = {shape.linear,
                 count,
                 SET_SIZE(shape.linear),
                 workspace,
                 &AT(workspace, sums),
                 vectors,
                 &AT(vectors, count),
                 &AT(vectors, 2 * count),
                 &AT(vectors, 3 * count),
                 &AT(vectors, 4 * count)};
    return named;
}

FIT_FUNCTION double sum_of_squares(const fit *f) {
    return AT(ROW(f->sums, f->count), f->count);
}

/* A column's floor over its squared length. The sums cannot show a smaller angle between columns.
 */
FIT_FUNCTION double floor_share(const fit_rule *rule) {
    return rule->single ? 1e-12 : 1e-13;
}

#endif
