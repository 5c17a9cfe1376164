/* What other GPU code needs of the interpreter, which computes every batch's common subtrees. */
#ifndef GPU_INTERPRETER_HOST_H
#define GPU_INTERPRETER_HOST_H

#include "gpu/gpu.h"

/* Before lowering: sets batch->near_slots. */
void plan_slots(we_batch *batch);

/* After it: the largest block for whose near slots the card has shared memory. */
int64_t threads_with_slots(const we_batch *batch, int rows_per_thread);

bool load_interpreter(we_batch *batch, we_error *error);
bool reserve_far_slots(const we_batch *batch, queue *on, we_error *error);

/* Queues the common subtrees on the first queue, for the rows up to a multiple of `pass_rows`. */
bool launch_common(const we_batch *batch, const we_data *data, int64_t pass_rows, we_error *error);

bool group_interpreted_fits(we_batch *batch, int64_t rows, fit_plan *plan, we_error *error);

#endif
