/* Queues a pass: every program of slopes over all the rows. */
#ifndef GPU_FITTING_PASSES_H
#define GPU_FITTING_PASSES_H

#include "gpu/fitting/plan.h"

/* The arguments that every launch of the pass shares, but for where the results go. */
pass_arguments describe_pass(const we_batch *batch, const we_data *data);

/* With the card entered: makes room for far regions, and fills the common subtrees' columns. */
bool begin_passes(const we_batch *batch, const we_data *data, we_error *error);

/* Later work on the first queue's stream follows it. */
bool launch_pass(const we_batch *batch, const pass_arguments *pass, we_error *error);

#endif
