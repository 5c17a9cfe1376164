/* All that the harness asks of CUPTI. Its state belongs to the process, as CUPTI's own does.
 * A failure of CUPTI sets the error, and one of the engine sets the cell's status. */
#ifndef MEASUREMENT_CUPTI_CUPTI_PASS_H
#define MEASUREMENT_CUPTI_CUPTI_PASS_H

#include "measurement/trial.h"

/* Loads CUPTI. The first call must come before CUDA starts. */
bool activity_start(GError **error);

/* Between these two calls, the driver's compiles are matched with the modules that it loads. */
void activity_watch_compiles(void);
void activity_take_compiles(GArray *modules);

/* Appends a kernel_record for each kernel of one evaluation of a prepared trial. */
void activity_trace_kernels(cell_trial *trial, GError **error);

/* Fills the cell's counters and the config's further metrics, evaluating as often as that takes.
 * A metric that the card lacks stays missing, and the error names it. */
void count_evaluation(cell_trial *trial, GError **error);

/* The first of these metrics that the card lacks; NULL if there is none, or CUPTI cannot tell. */
const char *find_unknown_metric(const GPtrArray *metrics);

#endif
