/* The CPU's inner loops, compiled for each instruction set and precision. */
#ifndef CPU_KERNELS_H
#define CPU_KERNELS_H

#include "program/code.h"

#include <stdbool.h>

/* The most rows that the machine takes at once, and the most bytes of a slot. */
enum { MAX_BLOCK_ROWS = 128, MAX_SLOT_BYTES = 512 };

typedef struct {
    const word *words;
    const word *instructions;
    const void *columns; /* [columns][stride], aligned, padded to whole blocks */
    int64_t stride;
    int64_t first_row, end_row; /* the first is a multiple of MAX_BLOCK_ROWS */
    void *slots;
    void *result;         /* the expression's column, or NULL for a loss */
    bool streams;         /* the result is too large for the caches */
    const double *target; /* [stride] */
} cpu_task;

typedef void cpu_hoister(word *words, const entry *program, const double *parameters);

typedef struct {
    cpu_hoister *hoist;
    /* Returns the sum of squared errors, if that was asked for. */
    double (*evaluate)(const cpu_task *task);
    /* Loops that use the arithmetic units fully. Returns the instructions done, by lane. */
    double (*saturate)(int64_t repeats, double *sink);
    /* Writes whole blocks as a large result is written, with nothing to compute. */
    void (*fill)(void *to, int64_t bytes);
} cpu_kernels;

extern const cpu_kernels kernels_none_64, kernels_none_32, kernels_avx2_64, kernels_avx2_32,
    kernels_avx512_64, kernels_avx512_32;
cpu_hoister hoist_none_64, hoist_none_32, hoist_avx2_64, hoist_avx2_32, hoist_avx512_64,
    hoist_avx512_32;

#endif
