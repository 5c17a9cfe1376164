/* What a cell evaluates: a set's expressions and data, read or generated, then cut or cycled to
 * the cell's size. Cells that need the same share it through a cache. */
#ifndef SUITE_WORKLOAD_H
#define SUITE_WORKLOAD_H

#include "inputs/problem.h"
#include "suite/config.h"

typedef struct {
    const char *hash; /* of the expressions, parameters and data */
    int64_t nodes;    /* as written, summed over the expressions, like `work` and `parameters` */
    double work;      /* estimated floating-point instructions a row */
    int64_t parameters, variables;
    /* How many the files hold; they are cut or cycled to the cell's. ABSENT if generated. */
    int64_t source_expressions, source_rows;
    int64_t expression_seed, data_seed; /* ABSENT if the files hold it all, a target included */
} workload_record;

typedef struct {
    we_expressions expressions;
    double *parameters;
    int64_t *offsets; /* [count + 1], of each expression's vector in `parameters` */
    double *best;     /* [count], the set's known losses, NaN where it has none; or NULL */
    int64_t nodes;
    double work;
    const char *hash;
} expression_list;

typedef struct {
    we_matrix x;    /* row-major, in the cell's precision */
    double *target; /* [rows] */
} data_block;

typedef struct workload_cache workload_cache;

/* The config must outlive the cache. */
workload_cache *workload_cache_new(const suite_config *config);
void workload_cache_free(workload_cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workload_cache, workload_cache_free)

/* Frees the lists and blocks if they have grown large. Until then, those given out are valid. */
void workload_cache_trim(workload_cache *cache);

/* Replaces what the config left to the set (count, mix, rows) and drops what does not apply. */
bool workload_resolve(workload_cache *cache, cell_axes *axes, GError **error);

/* Needs the expressions but does not make the data, so it suits cells too large to run. */
bool workload_describe(workload_cache *cache, const cell_axes *axes, workload_record *record,
                       GError **error);

const expression_list *workload_expressions(workload_cache *cache, const cell_axes *axes,
                                            GError **error);
const data_block *workload_data(workload_cache *cache, const cell_axes *axes, GError **error);

/* Whole lines for standard error about the files read so far, such as the lines skipped. */
const char *workload_notes(const workload_cache *cache);

#endif
