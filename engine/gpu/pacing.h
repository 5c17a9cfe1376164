/* A kernel cannot be interrupted, and a display's watchdog kills one that runs for two seconds. So
 * where either matters, work is queued a tenth of a second at a time. No result depends on it. */
#ifndef GPU_PACING_H
#define GPU_PACING_H

#include "gpu/gpu.h"

/* The most word-rows (words of programs, times the rows that they run on) to put in one launch.
 * Infinite if there is neither a watchdog nor an interrupter. */
double launch_allowance(const we_batch *batch);

/* Call after queueing that much work. Once an allowance has built up, waits for the stream and asks
 * the interrupter. */
bool pace(const we_batch *batch, double word_rows, CUstream stream, we_error *error);

/* Queues the traversal through the batch's evaluator, in as many launches as it needs. */
bool launch_traversal(const we_batch *batch, const traversal_plan *plan, const queue *on,
                      we_error *error);

#endif
