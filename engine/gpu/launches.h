/* The kernels' launches: their arguments and shapes. */
#ifndef GPU_LAUNCHES_H
#define GPU_LAUNCHES_H

#include "gpu/gpu.h"

typedef struct {
    int64_t first, count;
} range;

typedef struct {
    const we_data *data;
    const resident_programs *code;
    range expressions, rows;
    int64_t chunk_rows;
    char *result; /* of the first expression and row */
    int64_t result_bytes;
    bool loss;
} sweep_plan;

bool reserve_far_slots(const we_batch *batch, queue *on, we_error *error);

/* Unless `pinned_parameters` is NULL the kernel fetches them from there itself. */
bool launch_hoist(const we_batch *batch, const resident_programs *code, range expressions,
                  const double *pinned_parameters, const queue *on, we_error *error);
bool launch_sweep(const we_batch *batch, const sweep_plan *plan, const queue *on, we_error *error);
bool launch_total(const we_batch *batch, total_arguments *arguments, const queue *on,
                  we_error *error);

#endif
