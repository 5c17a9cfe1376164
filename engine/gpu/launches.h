/* The kernels' launches: their arguments and shapes. */
#ifndef GPU_LAUNCHES_H
#define GPU_LAUNCHES_H

#include "gpu/gpu.h"

/* Up to this many expressions get a warp each for their steps. */
enum { MAX_SPREAD_EXPRESSIONS = 4096 };

typedef struct {
    int64_t first, count;
} range;

typedef enum { VALUES, LOSSES, COLUMNS_OF_X } sweep_output;

typedef struct {
    const we_data *data;
    const resident_programs *code;
    range expressions, rows;
    int64_t chunk_rows;
    char *result; /* of the first expression and row */
    int64_t result_bytes;
    sweep_output output;
} sweep_plan;

bool reserve_far_slots(const we_batch *batch, queue *on, we_error *error);

/* `parameters` is the whole batch's, on the card or pinned. */
bool launch_hoist(const we_batch *batch, const resident_programs *code, range expressions,
                  const double *parameters, const queue *on, we_error *error);
bool launch_sweep(const we_batch *batch, const sweep_plan *plan, const queue *on, we_error *error);
bool launch_total(const we_batch *batch, total_arguments *arguments, const queue *on,
                  we_error *error);

#endif
