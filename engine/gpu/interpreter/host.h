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
bool launch_interpreter(const we_batch *batch, const traversal_plan *plan, const queue *on,
                        we_error *error);

#endif
