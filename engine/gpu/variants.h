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

/* For programs of slopes: precision, rows a thread and the largest block, and for the transpiler
 * the registers that its calls keep. The interpreter has fewer rows for programs with many slots,
 * which would otherwise leave room for few warps. */
#define INTERPRETED_SLOPES(X) X(64, 4, 768) X(64, 2, 1024) X(32, 8, 768) X(32, 4, 1024)
#define TRANSPILED_SLOPES(X) X(64, 2, 768, 48) X(32, 4, 768, 48)

typedef struct {
    int largest_block[WE_TRANSPILER + 1]; /* by evaluator */
    int registers, kept_registers;        /* of the transpiler */
} variant;

#define REGISTERS_FOR(block) (65536 / (block) / 8 * 8)

/* Zeros if there is no such variant. */
static inline variant find_variant(we_precision precision, int rows_per_thread) {
#define CHOOSE(bits, rows, interpreter, transpiler, kept)                                          \
    if (precision == WE_FLOAT##bits && rows_per_thread == (rows))                                  \
        return (variant){{[WE_INTERPRETER] = (interpreter), [WE_TRANSPILER] = (transpiler)},       \
                         REGISTERS_FOR(transpiler),                                                \
                         kept};
    VARIANTS(CHOOSE)
#undef CHOOSE
    return (variant){0};
}

static inline variant find_slopes_variant(we_precision precision, int rows_per_thread) {
    variant found = {0};
#define INTERPRETED(bits, rows, block)                                                             \
    if (precision == WE_FLOAT##bits && rows_per_thread == (rows))                                  \
        found.largest_block[WE_INTERPRETER] = block;
#define TRANSPILED(bits, rows, block, kept)                                                        \
    if (precision == WE_FLOAT##bits && rows_per_thread == (rows))                                  \
        found = (variant){{[WE_TRANSPILER] = (block)}, REGISTERS_FOR(block), kept};
    TRANSPILED_SLOPES(TRANSPILED)
    INTERPRETED_SLOPES(INTERPRETED)
#undef INTERPRETED
#undef TRANSPILED
    return found;
}

#endif
