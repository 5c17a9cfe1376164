/* What a pass over the rows gives a fit, and the memory in which a fit works.
 *
 * A pass yields the sums: the weighted products of every two columns of [J r], where J holds the
 * slopes and r the residuals. Their lower triangle is stored by rows, so for P parameters row P
 * holds half the gradient and then the sum of squares.
 */
#ifndef FIT_LAYOUT_H
#define FIT_LAYOUT_H

#include "include/warpeval.h"
#include "program/code.h"

#define TRIANGLE(rows) ((rows) * ((rows) + 1) / 2)
#define SUM_COUNT(parameters) TRIANGLE((parameters) + 1)

/* A workspace is two triangles, the first of which receives each pass's sums, and five vectors. */
#define WORKSPACE_DOUBLES(parameters) (2 * SUM_COUNT(parameters) + 5 * (parameters))

typedef struct {
    double tolerance;
    double total_weight; /* of the rows: a loss is a sum of squares over this */
    double rows;         /* those that have weight */
    int32_t iterations;
    bool single; /* the slopes were computed in Float32 */
} fit_rule;

/* Where the results go; any may be NULL. Those of parameters are laid out like the batch's. */
typedef struct {
    double *losses;
    we_fit_status *statuses;
    int32_t *iterations;
    double *gradients, *standard_errors;
} fit_outputs;

/* Zeros start a fit. A loss here is a sum of squares. */
typedef struct {
    double least;     /* the least loss that a pass has found */
    double centre;    /* where steps start from, the loss once the linear parameters are solved */
    double unsolved;  /* how much higher it is before that */
    double radius;    /* of the trust region */
    double damping;   /* that the last step needed */
    double length;    /* of the last step; 0 if it moved only linear parameters */
    double predicted; /* the fall in the loss that it promised */
    int32_t passes;
    bool shrinking; /* the last step in the trust region fell short of its promise */
    bool frozen;    /* a slope at the centre is not finite, so its parameter cannot move */
    bool finished;
} fit_progress;

#endif
