/* Runs one program of slopes over a range of rows. A block's slopes are multiplied together while
 * they are still in the L1 cache, so a fit never stores its Jacobian. */
#define RUNS_SLOPES
#include "cpu/block.h"

#include <string.h>

/* Leaves the block's slopes and values in the first slots. */
static __attribute__((noinline)) void run_block(const cpu_task *task, int64_t row) {
    memory at = {task->words, (const scalar *)task->columns + row, task->stride, task->slots};
    run_instructions(&at, task->instructions);
}

void JOIN(store_slopes_, VARIANT)(const cpu_task *task) {
    for (int64_t row = task->first_row; row < task->end_row; row += BLOCK_ROWS) {
        run_block(task, row);
        size_t count = task->end_row - row < BLOCK_ROWS ? task->end_row - row : BLOCK_ROWS;
        for (int i = 0; i < task->shape.parameters; i++)
            memcpy((scalar *)task->result + i * task->result_stride + row,
                   (const rows *)task->slots + COLUMN_OF(task->shape.linear, i),
                   count * sizeof(scalar));
    }
}

/* Turns the slots into the Float64 columns of [J r]. In Float64 they stay where they are. */
INLINE sums *make_columns(const cpu_task *task, int64_t row, sums *spare) {
    int last = task->shape.parameters;
    sums *columns = BY_PRECISION((sums *)task->slots, spare),
         *residuals = columns + last * BLOCK_SUMS;
    (void)spare;
    for (int i = 0; PRECISION == 32 && i < (last + 1) * BLOCK_SUMS; i++)
        columns[i] = widened(task->slots, i);
    UNROLLED for (int i = 0; i < BLOCK_SUMS; i++) residuals[i] -=
        ((const sums *)(task->target + row))[i];
    return columns;
}

INLINE sums multiply_add(sums a, sums b, sums c) {
#ifdef __AVX512F__
    return _mm512_fmadd_pd(a, b, c);
#elif defined __AVX2__
    return _mm256_fmadd_pd(a, b, c);
#else
    return a * b + c;
#endif
}

/* Holds eight vectors of one column in registers while it goes through the columns before it.
 * `weights` is NULL if they are all 1. */
INLINE void add_products(const sums *columns, int first, int count, const sums *weights,
                         sums *totals) {
    totals += TRIANGLE(first);
    for (int i = first; i < count; i++, totals += i)
        for (int part = 0; part < BLOCK_SUMS; part += ROWS) {
            sums own[ROWS];
            EACH_ROW (k) {
                own[k] = columns[i * BLOCK_SUMS + part + k];
                if (weights)
                    own[k] *= weights[part + k];
            }
            for (int j = 0; j <= i; j++) {
                const sums *other = columns + j * BLOCK_SUMS + part;
                sums even = multiply_add(own[0], other[0], totals[j]), odd = own[1] * other[1];
                UNROLLED for (int k = 2; k < ROWS; k += 2) {
                    even = multiply_add(own[k], other[k], even);
                    odd = multiply_add(own[k + 1], other[k + 1], odd);
                }
                totals[j] = even + odd;
            }
        }
}

void JOIN(sum_slopes_, VARIANT)(const cpu_task *task, double *totals) {
    int count = task->shape.parameters + 1, first = task->only_gradient ? count - 1 : 0;
    sums *partial = task->scratch;
    memset(partial, 0, TRIANGLE(count) * sizeof *partial);
    for (int64_t row = task->first_row; row < task->end_row; row += BLOCK_ROWS) {
        run_block(task, row);
        sums *columns = make_columns(task, row, partial + TRIANGLE(count));
        if (!task->weights && task->end_row - row >= BLOCK_ROWS) {
            add_products(columns, first, count, NULL, partial);
            continue;
        }
        sums weights[BLOCK_SUMS];
        for (int k = 0; k < BLOCK_SUMS; k++) {
            weights[k] = weights_at(task, row + k * SUMS);
            for (int i = k; i < count * BLOCK_SUMS; i += BLOCK_SUMS)
                columns[i] = where_weighted(weights[k], columns[i]);
        }
        add_products(columns, first, count, weights, partial);
    }
    for (int i = TRIANGLE(first); i < TRIANGLE(count); i++)
        totals[i] += sum_of_lanes(partial[i]);
}
