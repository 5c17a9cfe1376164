/* The numbers of rows a thread that the kernels are built for. This needs no CUDA, so that any
 * build can check options. gpu/Kernels.cmake reads the table too. */
#ifndef GPU_VARIANTS_H
#define GPU_VARIANTS_H

#include "warpeval.h"

/* Precision, rows a thread, the interpreter's and the transpiler's largest block, and the registers
 * that the transpiler's calls keep (see gpu/transpiler/convention.h).
 *
 * The largest block fills a multiprocessor's 65,536 registers, and so limits a thread's: fewer rows
 * need fewer, and more warps then hide more latency. Two smaller blocks would do worse, as each
 * would bring its own code and rows into the caches. */
#define VARIANTS(X)                                                                                \
    X(64, 1, 1024, 1024, 24)                                                                       \
    X(64, 2, 1024, 1024, 24)                                                                       \
    X(64, 4, 896, 640, 40)                                                                         \
    X(64, 6, 512, 512, 56)                                                                         \
    X(64, 8, 512, 512, 48)                                                                         \
    X(32, 1, 1024, 1024, 32)                                                                       \
    X(32, 4, 1024, 1024, 32)                                                                       \
    X(32, 8, 1024, 768, 32)                                                                        \
    X(32, 12, 512, 512, 56)                                                                        \
    X(32, 16, 512, 512, 48)

typedef struct {
    int largest_block[WE_TRANSPILER + 1]; /* by evaluator */
    int registers, kept_registers;        /* of the transpiler */
} variant;

/* Zeros if there is no such variant. */
static inline variant find_variant(we_precision precision, int rows_per_thread) {
#define CHOOSE(bits, rows, interpreter, transpiler, kept)                                          \
    if (precision == WE_FLOAT##bits && rows_per_thread == (rows))                                  \
        return (variant){{[WE_INTERPRETER] = (interpreter), [WE_TRANSPILER] = (transpiler)},       \
                         65536 / (transpiler) / 8 * 8,                                             \
                         kept};
    VARIANTS(CHOOSE)
#undef CHOOSE
    return (variant){0};
}

#endif
