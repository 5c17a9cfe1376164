/* From a config's sweeps to the list of distinct cells, and the ways to take a part of it. */
#ifndef SUITE_SWEEP_H
#define SUITE_SWEEP_H

#include "suite/workload.h"

typedef struct {
    cell_axes axes;
    sampling_rule sampling; /* of the first sweep that holds it; counters if any asks */
    GPtrArray *sweeps;      /* their names */
} planned_cell;

/* A list of planned_cell in the config's order. Reads the sets' files. */
GArray *expand_sweeps(const suite_config *config, workload_cache *cache, GError **error);

/* Keeps the cells that pass the filters: KEY=VALUE, one a line. A cell must match one filter of
 * each key. A key is an axis or `sweep`. It is an error if no cell is left. */
bool filter_cells(GArray *cells, const char *filters, GError **error);

/* Whether each cell belongs to the shard "I/N". The caller frees the array. */
bool *select_shard(const GArray *cells, const char *shard, GError **error);

#endif
