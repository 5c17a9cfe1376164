/* Everything that is known before measuring: the run's description, and each cell with its
 * workload, the memory that it needs, and whether this machine can run it. */
#ifndef MEASUREMENT_PLAN_H
#define MEASUREMENT_PLAN_H

#include "measurement/runner.h"

/* The options as a result_set of one run, which is how they reach a worker. */
result_set *plan_request(const run_options *options, GError **error);

/* Checks the config and every file that it names. Their notes go to standard error. */
result_set *plan_suite(const run_record *request, bool with_ceilings, GError **error);

/* Whether earlier results came from the same plan, build and machine; the error says what has
 * changed. If so, their cells that were skipped or failed get another chance. */
bool plan_resume(const result_set *plan, result_set *earlier, GError **error);

#endif
