/* The caller's matrices, of any layout and either precision. */
#ifndef BASE_MATRIX_H
#define BASE_MATRIX_H

#include "base/error.h"

#include <stddef.h>

static inline size_t size_of(we_precision precision) {
    return precision == WE_FLOAT32 ? sizeof(float) : sizeof(double);
}

static inline we_array array_of_matrix(const we_matrix *x) {
    bool by_rows = x->layout == WE_ROW_MAJOR;
    return (we_array){
        x->values, x->rows, x->variables, by_rows ? x->variables : 1, by_rows ? 1 : x->rows,
        x->type,   false};
}

static inline we_array array_of_vector(const double *values, int64_t rows) {
    return (we_array){values, rows, 1, 1, rows, WE_FLOAT64, false};
}

/* Of an array on the host. */
static inline double array_at(const we_array *x, int64_t row, int64_t column) {
    int64_t at = row * x->row_stride + column * x->column_stride;
    return x->type == WE_FLOAT32 ? ((const float *)x->values)[at] : ((const double *)x->values)[at];
}

static inline double matrix_at(const we_matrix *x, int64_t row, int64_t variable) {
    we_array values = array_of_matrix(x);
    return array_at(&values, row, variable);
}

bool check_precision(we_precision precision, we_error *error);
bool check_array(const we_array *x, we_error *error);
bool check_matrix(const we_matrix *x, we_error *error);

/* X as an engine holds it: [panels][variables][stride]. Rows past the last repeat it, so that the
 * padding takes no path that the data does not. */
typedef struct {
    const we_array *x;
    int64_t panels, stride;
    we_precision precision;
    int64_t (*row_at)(int64_t place); /* NULL if the rows are in order */
} packing;

static inline int64_t packed_count(const packing *values) {
    return values->panels * values->x->columns * values->stride;
}

/* Writes the values [first, first + count). */
void pack_columns(const packing *values, int64_t first, int64_t count, void *out, int threads);

#endif
