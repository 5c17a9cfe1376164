/* The CPU's inner loops, compiled for each instruction set and precision. */
#ifndef CPU_KERNELS_H
#define CPU_KERNELS_H

#include "fit/layout.h"

#include <stdbool.h>

/* The most rows that the machine takes at once, and the most bytes of a slot. */
enum { MAX_BLOCK_ROWS = 128, MAX_SLOT_BYTES = 512 };

typedef struct {
    const word *words;
    const word *instructions;
    const void *columns; /* [columns][stride], aligned; whole blocks can be read */
    int64_t stride;
    int64_t first_row, end_row; /* the first is a multiple of MAX_BLOCK_ROWS */
    void *slots;
    void *result;          /* the expression's column, or NULL for a loss */
    bool streams;          /* the result is too large for the caches */
    const double *target;  /* [stride] */
    const double *weights; /* [stride], or NULL */
    slope_shape shape;     /* of a program of slopes */
    bool only_gradient;    /* of the sums, only the last row is wanted */
    int64_t result_stride; /* values between the columns of its Jacobian */
    void *scratch;         /* SCRATCH_BYTES(shape.parameters), aligned */
} cpu_task;

typedef void cpu_hoister(word *words, const entry *program, const double *parameters);

/* For a program of slopes: one adds to the sums of fit/layout.h, and one writes the Jacobian. */
typedef void cpu_slope_adder(const cpu_task *task, double *totals);
typedef void cpu_slope_writer(const cpu_task *task);

/* A vector for each sum, and a block of Float64s for each column. */
#define SCRATCH_BYTES(parameters)                                                                  \
    (64 * SUM_COUNT(parameters) + ((parameters) + 1) * MAX_BLOCK_ROWS * (int)sizeof(double))

typedef struct {
    cpu_hoister *hoist;
    /* Returns the sum of squared errors, if that was asked for. */
    double (*evaluate)(const cpu_task *task);
    cpu_slope_adder *sum_slopes;
    cpu_slope_writer *store_slopes;
    /* Loops that use the arithmetic units fully. Returns the instructions done, by lane. */
    double (*saturate)(int64_t repeats, double *sink);
    /* Writes whole blocks as a large result is written, with nothing to compute. */
    void (*fill)(void *to, int64_t bytes);
} cpu_kernels;

#define DECLARE_VARIANT(variant)                                                                   \
    extern const cpu_kernels kernels_##variant;                                                    \
    cpu_hoister hoist_##variant;                                                                   \
    cpu_slope_adder sum_slopes_##variant;                                                          \
    cpu_slope_writer store_slopes_##variant;
DECLARE_VARIANT(none_64)
DECLARE_VARIANT(none_32)
DECLARE_VARIANT(avx2_64)
DECLARE_VARIANT(avx2_32)
DECLARE_VARIANT(avx512_64)
DECLARE_VARIANT(avx512_32)

#endif
