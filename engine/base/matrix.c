#include "base/matrix.h"

#include "base/array.h"
#include "base/parallel.h"

/* Keeps every size in bytes well inside 64 bits. */
#define MAX_MATRIX_VALUES ((int64_t)1 << 48)

bool check_precision(we_precision precision, we_error *error) {
    return precision == WE_FLOAT64 || precision == WE_FLOAT32 ||
           FAIL(error, WE_ERROR_ARGUMENT, "unknown precision %d", (int)precision);
}

static bool is_within(int64_t count, int64_t stride) {
    int64_t most = MAX_MATRIX_VALUES / larger(count - 1, 1);
    return stride >= -most && stride <= most;
}

bool check_array(const we_array *x, we_error *error) {
    if (x->rows < 0 || x->columns < 0 || (!x->values && x->rows > 0 && x->columns > 0))
        return FAIL(error, WE_ERROR_ARGUMENT, "the matrix is NULL, or has a negative size");
    if (x->columns > WE_MAX_VARIABLES || x->rows > MAX_MATRIX_VALUES / larger(x->columns, 1))
        return FAIL(error, WE_ERROR_LIMIT, "a matrix may have at most %d variables and 2^48 values",
                    WE_MAX_VARIABLES);
    if (!is_within(x->rows, x->row_stride) || !is_within(x->columns, x->column_stride))
        return FAIL(error, WE_ERROR_LIMIT, "an array's strides may reach over at most 2^48 values");
    return check_precision(x->type, error);
}

bool check_matrix(const we_matrix *x, we_error *error) {
    if (!x)
        return FAIL(error, WE_ERROR_ARGUMENT, "the matrix is NULL");
    if (x->layout != WE_ROW_MAJOR && x->layout != WE_COLUMN_MAJOR)
        return FAIL(error, WE_ERROR_ARGUMENT, "unknown layout %d", (int)x->layout);
    we_array values = array_of_matrix(x);
    return check_array(&values, error);
}

enum { SHARE_VALUES = 8192, MIN_PARALLEL_VALUES = 8 * SHARE_VALUES };

typedef struct {
    const packing *values;
    int64_t first, count;
    void *out;
} packing_job;

static void pack_share(void *context, int64_t share, int thread) {
    (void)thread;
    const packing_job *job = context;
    const packing values = *job->values;
    const we_array x = *values.x;
    int64_t end = smaller((share + 1) * SHARE_VALUES, job->count);
    for (int64_t i = share * SHARE_VALUES; i < end;) {
        int64_t strip = (job->first + i) / values.stride, place = (job->first + i) % values.stride;
        int64_t variable = strip % x.columns;
        int64_t row = strip / x.columns * values.stride + place;
        for (int64_t stop = smaller(end, i + values.stride - place); i < stop; i++, row++) {
            int64_t from = values.row_at ? values.row_at(row) : row;
            double value = x.rows ? array_at(&x, smaller(from, x.rows - 1), variable) : 1;
            if (values.precision == WE_FLOAT32)
                ((float *)job->out)[i] = (float)value;
            else
                ((double *)job->out)[i] = value;
        }
    }
}

void pack_columns(const packing *values, int64_t first, int64_t count, void *out, int threads) {
    run_in_parallel(divide_up(count, SHARE_VALUES), count > MIN_PARALLEL_VALUES ? threads : 1,
                    pack_share, &(packing_job){values, first, count, out});
}
