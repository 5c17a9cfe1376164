/* What the host passes to the kernels. */
#ifndef CUDA_ARGUMENTS_H
#define CUDA_ARGUMENTS_H

#include "program/code.h"

enum {
    WARP_SIZE = 32,
    SAFE_BLOCK_SIZE = 512, /* every kernel allows this many threads */
    MAX_ROWS_PER_THREAD = 16,
    PACK_BYTES = 16,
    LINE_BYTES = 128,
    STATIC_SHARED_BYTES = 1024, /* at most: the tables and the item counter */
    SATURATING_STEPS = 256
};

/* The largest block of each kernel. One fills a multiprocessor's 65,536 registers, so this also
 * limits a thread's: fewer rows need fewer, and more warps then hide more latency. Two smaller
 * blocks would do worse, as each would bring its own code and rows into the caches. */
#define INTERPRETER_BLOCK(precision, rows)                                                         \
    ((precision) * (rows) > 256 ? 512 : (precision) == 64 && (rows) == 4 ? 896 : 1024)
#define TRANSPILED_BLOCK(precision, rows)                                                          \
    ((precision) * (rows) <= 128 ? 1024 : (precision) == 32 && (rows) == 8 ? 768 : 512)
#define REGISTER_LIMIT(block_size) (65536 / (block_size) / 8 * 8)

/* Dividing by `value` is multiplying by `inverse` and shifting, for dividends below 2^31. */
typedef struct {
    uint32_t value, inverse, shift;
} divisor;

/* One launch covers some expressions over some rows, and every pointer is to the first of those.
 * Its work is cut into items, one expression over one chunk of rows, and those form tiles: a group
 * of expressions over a span of chunks. */
typedef struct {
    const word *words;     /* the whole batch's */
    const entry *entries;  /* [expressions + 1] */
    const char *columns;   /* [columns][column_lines * LINE_BYTES] */
    uint32_t column_lines; /* not bytes, so that one 32-bit multiplication finds any column */
    const double *target;  /* NULL unless the result is a loss */
    char *result;          /* [expressions][result_bytes]: values, or each chunk's squared errors */
    int64_t result_bytes;
    uint32_t rows, chunk_rows;
    uint32_t expressions, chunks;
    divisor group_size, groups, tile_items; /* tiles times tile_items is below 2^31 */
    uint32_t span_chunks, tiles;

    uint32_t first_case; /* transpiler: the first expression's place in its module */
    uint32_t near_slots, far_slots;
    char *far_memory; /* [warps][far_slots] */
} sweep_arguments;

typedef struct {
    word *words;
    const entry *entries;
    const double *parameters; /* the whole batch's */
    uint32_t expressions;
    uint32_t spacing; /* threads for each expression */
} hoist_arguments;

typedef struct {
    const double *partial_sums; /* [expressions][chunks] */
    double *means;              /* [expressions] */
    double rows;
    uint32_t expressions, chunks;
} total_arguments;

typedef struct {
    double *sink;
    double factor;
    int repeats;
} saturate_arguments;

#endif
