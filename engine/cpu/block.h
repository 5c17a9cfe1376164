/* The machine on a block of eight vectors of rows, and what it takes to add its results up. */
#ifndef CPU_BLOCK_H
#define CPU_BLOCK_H

#define ROWS 8
#include "cpu/lanes.h"

#include "cpu/kernels.h"
#include "kernel/rows.h"

enum { BLOCK_ROWS = ROWS * LANES };
_Static_assert(MAX_BLOCK_ROWS % BLOCK_ROWS == 0 && sizeof(rows) <= MAX_SLOT_BYTES, "a block fits");

typedef struct {
    const word *words;
    const scalar *columns; /* at the block's first row */
    int64_t stride;
    rows *slots;
} memory;

INLINE instruction load_instruction(const word *address) {
    return address->code;
}
INLINE instruction opaque(instruction code) {
    return code;
}
INLINE real load_constant(const memory *at, uint32_t index) {
    return splat(at->words[index].BY_PRECISION(float64, float32));
}
INLINE rows load_rows(const real *from) {
    rows loaded;
    EACH_ROW (i)
        loaded.row[i] = from[i];
    return loaded;
}
INLINE rows load_column(const memory *at, uint32_t index) {
    return load_rows((const real *)(at->columns + index * at->stride));
}
INLINE rows load_slot(const memory *at, uint32_t index) {
    return load_rows(at->slots[index].row);
}
INLINE void store_slot(const memory *at, uint32_t index, rows values) {
    EACH_ROW (i)
        at->slots[index].row[i] = values.row[i];
}
#define load_far_slot load_slot /* every slot is near */
#define store_far_slot store_slot

#include "kernel/machine.h"

/* As many Float64s as fill a register, and the results that widen to them. */
enum { SUMS = LANES > 1 ? LANES *PRECISION / 64 : 1, BLOCK_SUMS = BLOCK_ROWS / SUMS };
typedef double sums __attribute__((vector_size(SUMS * sizeof(double)), aligned(sizeof(double))));
typedef scalar narrow __attribute__((vector_size(SUMS * sizeof(scalar)), aligned(sizeof(scalar))));

typedef int64_t sum_mask __attribute__((vector_size(sizeof(sums))));

INLINE sums widened(const scalar *results, int index) {
    return __builtin_convertvector(((const narrow *)results)[index], sums);
}

/* The weights from this row on: ones if the data has none, and zeros past the task's end. */
INLINE sums weights_at(const cpu_task *task, int64_t row) {
    sums places = {0}, weights = task->weights ? *(const sums *)(task->weights + row) : places + 1;
    UNROLLED for (int i = 0; i < SUMS; i++) places[i] = i;
    return (sums)((sum_mask)weights & (sum_mask)(places < (double)(task->end_row - row)));
}

/* A row without weight counts for nothing, even if it is NaN. */
INLINE sums where_weighted(sums weights, sums values) {
    return (sums)((sum_mask)values & (sum_mask)(weights > 0));
}

INLINE double sum_of_lanes(sums total) {
    double sum = 0;
    for (int i = 0; i < SUMS; i++)
        sum += total[i];
    return sum;
}

#endif
