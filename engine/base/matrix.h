/* The caller's matrices, of either layout and precision. */
#ifndef BASE_MATRIX_H
#define BASE_MATRIX_H

#include "base/error.h"

#include <stddef.h>

static inline size_t size_of(we_precision precision) {
    return precision == WE_FLOAT32 ? sizeof(float) : sizeof(double);
}

static inline double matrix_at(const we_matrix *x, int64_t row, int64_t variable) {
    int64_t at =
        x->layout == WE_ROW_MAJOR ? row * x->variables + variable : variable * x->rows + row;
    return x->type == WE_FLOAT32 ? ((const float *)x->values)[at] : ((const double *)x->values)[at];
}

bool check_precision(we_precision precision, we_error *error);
bool check_matrix(const we_matrix *x, we_error *error);

/* Writes values [first, first + count) of X laid out as columns of `stride` rows. Rows past the
 * last repeat it, so that the padding takes no path that the data does not. */
void pack_columns(const we_matrix *x, int64_t stride, int64_t first, int64_t count,
                  we_precision precision, void *out, int threads);

#endif
