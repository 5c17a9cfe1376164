/* Runs one expression over a range of rows, eight vectors at a time. The accumulator stays in
 * registers, and repeating one program lets the processor predict its dispatch. */
#include "cpu/block.h"

#include <string.h>

INLINE sums squared_errors(const scalar *results, const double *target) {
    sums total[2] = {{0}, {0}};
    UNROLLED for (int i = 0; i < BLOCK_SUMS; i++) {
        sums error = widened(results, i) - ((const sums *)target)[i];
        total[i % 2] += error * error;
    }
    return total[0] + total[1];
}

INLINE sums weighted_errors(const scalar *results, const cpu_task *task, int64_t row) {
    sums total = {0};
    UNROLLED for (int i = 0; i < BLOCK_SUMS; i++) {
        sums error = widened(results, i) - ((const sums *)(task->target + row))[i];
        sums weight = weights_at(task, row + i * SUMS);
        total += where_weighted(weight, weight * error * error);
    }
    return total;
}

/* A streaming store saves reading the memory first. It needs only the 16 bytes that malloc aligns
 * to. */
INLINE void store_block(scalar *to, rows block, __attribute__((unused)) bool streams) {
#ifdef __AVX2__
    if (streams && (uintptr_t)to % sizeof(__m128i) == 0) {
        __m128i pieces[sizeof(rows) / sizeof(__m128i)];
        EACH_ROW (i)
            memcpy((char *)pieces + i * sizeof(real), &block.row[i], sizeof(real));
        for (size_t i = 0; i < sizeof(rows) / sizeof(__m128i); i++)
            _mm_stream_si128((__m128i *)to + i, pieces[i]);
        return;
    }
#endif
    EACH_ROW (i)
        memcpy(to + i * LANES, &block.row[i], sizeof(real));
}

static double evaluate(const cpu_task *task) {
    memory at = {task->words, task->columns, task->stride, task->slots};
    scalar *result = task->result;
    sums total = {0};
    for (int64_t row = task->first_row; row < task->end_row; row += BLOCK_ROWS) {
        at.columns = (const scalar *)task->columns + row;
        rows block = run_instructions(&at, task->instructions);
        int64_t left = task->end_row - row;
        if (result && left >= BLOCK_ROWS) {
            store_block(result + row, block, task->streams);
            continue;
        }
        scalar values[BLOCK_ROWS];
        EACH_ROW (i)
            memcpy(values + i * LANES, &block.row[i], sizeof(real));
        if (result)
            memcpy(result + row, values, (size_t)left * sizeof(scalar));
        else if (task->weights)
            total += weighted_errors(values, task, row);
        else if (left >= BLOCK_ROWS)
            total += squared_errors(values, task->target + row);
        else
            for (int i = 0; i < left; i++)
                total[0] +=
                    (values[i] - task->target[row + i]) * (values[i] - task->target[row + i]);
    }
#ifdef __AVX2__
    _mm_sfence(); /* streaming stores are not ordered with others */
#endif
    return sum_of_lanes(total);
}

static double saturate(int64_t repeats, double *sink) {
    enum { CHAINS = 12 }; /* latency times ports, on every processor so far */
    real chains[CHAINS], factor = splat((scalar)*sink);
    UNROLLED for (int i = 0; i < CHAINS; i++) chains[i] = splat((scalar)i);
    for (int64_t repeat = 0; repeat < repeats; repeat++)
        UNROLLED for (int i = 0; i < CHAINS; i++) chains[i] = fused(chains[i], factor, factor);
    UNROLLED for (int i = 1; i < CHAINS; i++) chains[0] += chains[i];
    *sink = first_lane(chains[0]);
    return (double)repeats * CHAINS * LANES;
}

static void fill(void *to, int64_t bytes) {
    for (int64_t row = 0; row < bytes / (int64_t)sizeof(scalar); row += BLOCK_ROWS)
        store_block((scalar *)to + row, on_every_row(splat((scalar)row)), true);
}

const cpu_kernels JOIN(kernels_, VARIANT) = {
    JOIN(hoist_, VARIANT),        evaluate, JOIN(sum_slopes_, VARIANT),
    JOIN(store_slopes_, VARIANT), saturate, fill};
