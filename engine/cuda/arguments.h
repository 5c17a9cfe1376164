/* What the host passes to the kernels. */
#ifndef CUDA_ARGUMENTS_H
#define CUDA_ARGUMENTS_H

#include "program/code.h"

enum {
    WARP_SIZE = 32,
    MAX_BLOCK_SIZE = 512,
    MAX_ROWS_PER_THREAD = 16,
    PACK_BYTES = 16,
    LINE_BYTES = 128,
    STATIC_SHARED_BYTES = 1024, /* at most: the tables and the item counter */
    SATURATING_STEPS = 256
};

/* One launch covers some expressions over some rows, and every pointer is to the first of those.
 * Its work is cut into items: one expression over one chunk of rows. */
typedef struct {
    const word *words;     /* the whole batch's */
    const entry *entries;  /* [expressions + 1] */
    const char *columns;   /* [columns][column_lines * LINE_BYTES] */
    uint32_t column_lines; /* not bytes, so that one 32-bit multiplication finds any column */
    const double *target;  /* NULL unless the result is a loss */
    char *result;          /* [expressions][result_bytes]: values, or each chunk's squared errors */
    int64_t result_bytes;
    uint32_t rows, chunk_rows;
    uint32_t expressions, items;  /* fewer than 2^30 */
    uint64_t inverse_expressions; /* multiplying by it and shifting divides by `expressions` */
    uint32_t inverse_shift;
    uint32_t first_case; /* transpiler: the first expression's place in its module */
    uint32_t near_slots, far_slots;
    char *far_memory; /* [warps][far_slots] */
} sweep_arguments;

typedef struct {
    word *words;
    const entry *entries;
    double *parameters;              /* the whole batch's */
    const double *pinned_parameters; /* NULL, or a copy on the host to fetch them from */
    uint32_t expressions;
    uint32_t spacing; /* threads for each expression, of which one works */
} hoist_arguments;

typedef struct {
    const double *partial_sums; /* [expressions][chunks] */
    double *totals;             /* [expressions] */
    uint32_t expressions, chunks;
} total_arguments;

typedef struct {
    double *sink;
    double factor;
    int repeats;
} saturate_arguments;

#endif
