/* What the host passes to the kernels. */
#ifndef GPU_DEVICE_ARGUMENTS_H
#define GPU_DEVICE_ARGUMENTS_H

#include "base/weights.h"
#include "program/code.h"

enum {
    WARP_SIZE = 32,
    SAFE_BLOCK_SIZE = 512, /* every kernel allows this many threads */
    MAX_ROWS_PER_THREAD = 16,
    PACK_BYTES = 16,
    /* A panel of X has a strip of each column. So a column is a constant away from the first, and
     * every number of rows a thread divides the strip into whole passes. */
    STRIP_BYTES = 6144,
    STATIC_SHARED_BYTES = 1024, /* at most: the tables and the item counter */
    SATURATING_INSTRUCTIONS = 256
};

/* A lane's four Float32 rows have 32 bytes of targets, and loads that skip half of each 32 take
 * twice as long. So in each 128 rows, the targets of all the lanes' first pairs come first. */
#define PLACE_OF_TARGET(row) (((row) & ~126) | ((row)&2) << 5 | ((row)&124) >> 1)
#define ROW_OF_TARGET(place) (((place) & ~126) | ((place)&64) >> 5 | ((place)&62) << 1)

/* Dividing by `value` is multiplying by `inverse` and shifting, for dividends below 2^31. */
typedef struct {
    uint32_t value, inverse, shift;
} divisor;

/* One launch covers some expressions over some rows, and every pointer is to the first of those.
 * Its work is cut into items, one expression over one chunk of rows. No chunk crosses two panels.
 */
typedef struct {
    const word *words;        /* the whole batch's, or the module's */
    const entry *entries;     /* [expressions + 1] */
    const char *columns;      /* in the first column */
    char *row_values;         /* the results, or for a loss the target */
    double *sums;             /* [expressions][sums_per_expression]: each chunk's squared errors */
    int64_t expression_bytes; /* from one expression's row values to the next one's */
    int64_t weight_distance;  /* bytes from a target to its weight; 0 without weights */
    uint32_t row_bytes;       /* from one row's value to the next one's */
    uint32_t strip_bytes;     /* 0, unless the results are columns of X and so lie in panels */
    uint32_t sums_per_expression; /* 0 unless the result is a loss */
    uint32_t other_columns;       /* in a panel, beside the first */
    uint32_t skipped_rows;        /* of the first panel */
    uint32_t rows, chunk_rows;
    uint32_t chunks, items;
    divisor expressions, band_chunks, run_items;

    uint32_t first_case; /* transpiler: the first expression's place in its module */
    uint32_t near_slots, far_slots;
    char *far_memory; /* [warps][far_slots] */
} traversal_arguments;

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
    double total_weight;
    uint32_t expressions, chunks;
    uint32_t spacing; /* threads for each expression: a warp or the block */
} total_arguments;

typedef struct {
    const void *values;
    int64_t rows, row_stride, column_stride;
    uint32_t is_float32;
} strided_array;

typedef struct {
    strided_array from;
    void *to;       /* [panels][columns][panel_rows] */
    int64_t places; /* rows, with the padding */
    uint32_t columns, panel_rows;
    uint32_t as_targets; /* the rows go in the order of ROW_OF_TARGET */
} gather_arguments;

typedef struct {
    strided_array weights;
    weight_tally *tallies; /* one for each thread */
} tally_arguments;

typedef struct {
    double *sink;
    double factor;
    int repeats;
} saturate_arguments;

#endif
