/* The kernels' launches: their arguments and shapes. */
#ifndef GPU_LAUNCHES_H
#define GPU_LAUNCHES_H

#include "gpu/bands.h"

/* Up to this many expressions get a warp each for their hoisted operations. */
enum { MAX_SPREAD_EXPRESSIONS = 4096 };

/* `parameters` is the whole batch's, on the card or pinned. */
bool launch_hoist(const we_batch *batch, const resident_programs *code, range expressions,
                  const double *parameters, const queue *on, we_error *error);
bool launch_total(const we_batch *batch, total_arguments *arguments, const queue *on,
                  we_error *error);

/* Some of a plan's expressions, over rows of it that start at a chunk. Columns of X keep all rows.
 */
traversal_plan part_of(const traversal_plan *plan, range expressions, range rows);

/* Leaves out what only one evaluator has, and what choose_blocks adds. */
traversal_arguments arguments_for(const traversal_plan *plan);

/* Lowers shape->blocks to what the traversal can use, and completes its arguments for them. */
bool choose_blocks(const we_batch *batch, const kernel *code, launch_shape *shape, band_shape band,
                   traversal_arguments *arguments, we_error *error);

/* The same, and launches it. */
bool launch_blocks(const we_batch *batch, const kernel *code, launch_shape shape, band_shape band,
                   CUstream stream, traversal_arguments *arguments, we_error *error);

#endif
