/* A thread's way through an item: where it reads X, and what becomes of the values. */
#ifndef GPU_DEVICE_CURSOR_CUH
#define GPU_DEVICE_CURSOR_CUH

#include "gpu/device/packs.cuh"

/* Generated code keeps this across its calls, so it is small. */
typedef struct {
    const char *columns;
    char *row_values; /* the results, or for a loss the target */
    int left;         /* rows from the pass's first to the end of the chunk */
    uint32_t sum;     /* the place of the chunk's squared errors among the sums */
} cursor;

/* `offset` is the thread's first row in the chunk. */
INLINE cursor start_item(const traversal_arguments *job, uint32_t expression, uint32_t chunk,
                         uint32_t offset) {
    uint32_t first = chunk * job->chunk_rows, row = first + offset;
    uint32_t strips = (first + job->skipped_rows) / STRIP_ROWS * job->other_columns;
    cursor at = {job->columns + (size_t)row * sizeof(scalar) + (size_t)strips * STRIP_BYTES,
                 job->row_values + expression * job->expression_bytes +
                     (size_t)first * job->row_bytes +
                     offset * (ROWS == 1 ? job->row_bytes : sizeof(scalar)) +
                     (size_t)strips * job->strip_bytes,
                 (int)min(job->rows - first, job->chunk_rows),
                 opaque_number(expression * job->sums_per_expression + chunk)};
    return at;
}

INLINE cursor after_pass(const traversal_arguments *job, cursor at) {
    at.columns += PASS_ROWS * sizeof(scalar);
    at.row_values = opaque_address(at.row_values + (size_t)job->row_bytes * PASS_ROWS);
    at.left = (int)opaque_number(at.left - PASS_ROWS);
    return at;
}

/* Streaming stores, which leave the caches to X. */
INLINE void stream_pack(scalar *to, pack each) {
#if ROWS == 1
    __stcs(to, each.row[0]);
#elif PRECISION == 64
    __stcs((double2 *)to, make_double2(each.row[0], each.row[1]));
#else
    __stcs((float4 *)to, make_float4(each.row[0], each.row[1], each.row[2], each.row[3]));
#endif
}

/* `left` counts the rows from this lane's first to the end. */
RARE void store_each(scalar *to, rows values, int left) {
    __builtin_assume(__isGlobal(to));
    EACH_ROW (i)
        if (row_offset(i) < left)
            to[row_offset(i)] = values.row[i];
}

INLINE void store_results(cursor at, rows values) {
    scalar *to = (scalar *)at.row_values;
    if (USUALLY((uintptr_t)to % sizeof(pack) == 0 && at.left >= PASS_ROWS))
        UNROLLED for (int i = 0; i < PACKS; i++)
            stream_pack(to + row_offset(i * PACK_ROWS), pack_of(values, i));
    else
        store_each(to, values, at.left - (int)first_row_of_lane());
}

/* With one row a thread, the cursor moves as if the targets were in order. */
INLINE const double *target_at(const traversal_arguments *job, const char *row_values) {
    if (ROWS > 1 || PRECISION == 64)
        return (const double *)row_values;
    int row = (int)((row_values - job->row_values) / sizeof(double) + job->skipped_rows);
    return (const double *)row_values + (PLACE_OF_TARGET(row) - row);
}

enum { PAIR = ROWS == 1 ? 1 : 2 };

/* The targets or the weights of the lane's row i and, unless it has only one, the next. */
INLINE double2 load_pair(const double *first, int i) {
    const double *next = first + BY_PRECISION(row_offset(i), PLACE_OF_TARGET(row_offset(i)));
    return PAIR == 1 ? make_double2(__ldg(next), 0) : __ldg((const double2 *)next);
}

INLINE double add_squared_errors(double sum, const double *target, int64_t weight_distance,
                                 rows values, int left) {
    UNROLLED for (int i = 0; i < ROWS; i += PAIR) {
        double2 pair = load_pair(target, i), weights = make_double2(1, 1);
        if (weight_distance)
            weights = load_pair((const double *)((const char *)target + weight_distance), i);
        UNROLLED for (int j = i; j < i + PAIR; j++) {
            double error = values.row[j] - (j == i ? pair.x : pair.y);
            double weight = j == i ? weights.x : weights.y;
            if (row_offset(j) < left && weight > 0)
                sum = fma(weight * error, error, sum);
        }
    }
    return sum;
}

/* For the last rows of a chunk, and for weighted ones. */
RARE double any_squared_errors(const double *target, int64_t weight_distance, rows values,
                               int left) {
    return add_squared_errors(0, target, weight_distance, values, left);
}

/* `left` counts the rows from the pass's first to the end of the chunk. */
INLINE double add_to_loss(const double *target, int64_t weight_distance, int left, rows values,
                          double sum) {
    return USUALLY(left >= PASS_ROWS && !weight_distance)
               ? add_squared_errors(sum, target, 0, values, INT32_MAX)
               : sum + any_squared_errors(target, weight_distance, values,
                                          left - (int)first_row_of_lane());
}

#endif
