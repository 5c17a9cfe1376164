/* From a config's sweeps to the list of distinct cells, and its division into shards. */
#ifndef SUITE_SWEEP_H
#define SUITE_SWEEP_H

#include "suite/filter.h"
#include "suite/workload.h"

typedef struct {
    cell_axes axes;
    int64_t position;       /* before filtering */
    sampling_rule sampling; /* of the first sweep that holds it; counters if any asks */
    GArray *sweeps;         /* sweep_record */
    const char *absence;    /* why its optional set cannot be read; else NULL */
} planned_cell;

#define PLANNED_AT(cells, index) (&g_array_index(cells, planned_cell, index))

/* A list of planned_cell in the config's order: those that match `only`, which filters_parse
 * reads, or all if it is NULL. Reads the sets' files. */
GArray *expand_sweeps(const suite_config *config, const char *only, workload_cache *cache,
                      GError **error);

/* Whether each cell belongs to the shard "I/N". The caller frees the array. */
bool *select_shard(const GArray *cells, const char *shard, GError **error);

#endif
