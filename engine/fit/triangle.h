/* Symmetric matrices, stored as their lower triangles, and Cholesky's elimination on them.
 *
 * The includer may define FIT_STRIDE, the distance between a vector's or a triangle's neighbouring
 * numbers. The GPU interleaves the fits of a warp's lanes, so that they read memory together. */
#ifndef FIT_TRIANGLE_H
#define FIT_TRIANGLE_H

#include "fit/layout.h"

#include <math.h>
#include <stdbool.h>

#ifndef FIT_STRIDE
#define FIT_STRIDE 1
#endif
#define AT(vector, index) (vector)[(index)*FIT_STRIDE]
#define ROW(triangle, row) (&AT(triangle, TRIANGLE(row)))

#ifdef __CUDACC__
#define FIT_FUNCTION static __device__ inline __attribute__((unused))
#else
#define FIT_FUNCTION static inline __attribute__((unused))
#endif

/* Eliminates the columns from `first` to before `end`, in the rows from `first` to `last`. */
typedef struct {
    int first, end, last;
    /* A column whose pivot is not above its floor depends on those before it, as far as rounding
     * lets one tell. It is dropped, or else gets the floor as its pivot. */
    const double *floors;
    bool drops;
    double damping; /* times the scales, is added to the diagonal */
    const double *scales;
} elimination;

FIT_FUNCTION double reciprocal_root(double pivot, double floor, bool drops) {
    if (!(pivot > floor))
        pivot = drops ? 0 : floor;
    return pivot > 0 ? 1 / sqrt(pivot) : 0;
}

/* Writes the factor in the eliminated columns, with the reciprocal of each root on the diagonal,
 * and what remains of the matrix to their right. A dropped column becomes zeros, so that solving
 * leaves its unknown at zero. `to` may be `from`. */
FIT_FUNCTION void eliminate(const double *from, double *to, elimination how) {
    for (int i = how.first; i <= how.last; i++) {
        const double *given = ROW(from, i);
        double *row = ROW(to, i);
        for (int j = how.first; j <= i; j++) {
            const double *above = ROW(to, j);
            double rest = AT(given, j);
            for (int k = how.first; k < j && k < how.end; k++)
                rest -= AT(row, k) * AT(above, k);
            if (j < how.end && j < i) {
                rest *= AT(above, j);
            } else if (j < how.end) {
                rest += how.scales && how.damping > 0 ? how.damping * AT(how.scales, j) : 0;
                rest = reciprocal_root(rest, AT(how.floors, j), how.drops);
            }
            AT(row, j) = rest;
        }
    }
}

/* With a factor's row `last` as the gradient, finds the unknowns from `first` to before `end` that
 * minimise the quadratic, given the later ones. */
FIT_FUNCTION void substitute_back(const double *factor, int first, int end, int last,
                                  double *unknowns) {
    for (int j = end - 1; j >= first; j--) {
        double sum = AT(ROW(factor, last), j);
        for (int i = j + 1; i < last; i++)
            sum += AT(ROW(factor, i), j) * AT(unknowns, i);
        AT(unknowns, j) = -sum * AT(ROW(factor, j), j);
    }
}

/* Multiplies that part of the vector by the factor's inverse, and returns its squared length. */
FIT_FUNCTION double substitute_forward(const double *factor, int first, int end, double *vector) {
    double length = 0;
    for (int i = first; i < end; i++) {
        const double *row = ROW(factor, i);
        double rest = AT(vector, i);
        for (int j = first; j < i; j++)
            rest -= AT(row, j) * AT(vector, j);
        rest *= AT(row, i);
        AT(vector, i) = rest;
        length += rest * rest;
    }
    return length;
}

#endif
