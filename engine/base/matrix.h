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

/* X as an engine holds it: [panels][variables][stride]. Rows past the last repeat it, so that the
 * padding takes no path that the data does not. */
typedef struct {
    const we_matrix *x;
    int64_t panels, stride;
    we_precision precision;
    int64_t (*row_at)(int64_t place); /* NULL if the rows are in order */
} packing;

static inline int64_t packed_count(const packing *values) {
    return values->panels * values->x->variables * values->stride;
}

/* Writes the values [first, first + count). */
void pack_columns(const packing *values, int64_t first, int64_t count, void *out, int threads);

#endif
