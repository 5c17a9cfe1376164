/* What a worker keeps from one cell to the next, because making it is slow and is no part of any
 * cell's time: started engines and entrants, workloads, references, and touched memory for results.
 */
#ifndef MEASUREMENT_WORKBENCH_H
#define MEASUREMENT_WORKBENCH_H

#include "measurement/check.h"
#include "measurement/timeline.h"

/* A prime, so that stepping through the factors takes long to repeat. */
enum { PERTURBATION_FACTORS = 4093 };

struct workbench {
    suite_config *config;
    workload_cache *workloads;
    GHashTable *engines, *rehearsed, *expectations;
    int64_t expectation_bytes;
    void *host_memory;
    int64_t host_bytes;
    double factors[PERTURBATION_FACTORS];
    event_timeline timeline;
    entrant *entrants[MAX_EVALUATORS]; /* those loaded so far */
};

/* For the config that the run holds. It does not touch CUDA. */
workbench *workbench_new(const run_record *run, GError **error);
void workbench_free(workbench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workbench, workbench_free)

/* Call between cells: it may free what the functions below have given out. */
void workbench_trim(workbench *bench);

/* The cell's evaluator, loaded or started if this is its first cell. */
const entrant *workbench_entrant(workbench *bench, const cell_record *cell, GError **error);

/* By the evaluator, threads and simd of `axes`. */
we_engine *workbench_engine(workbench *bench, const cell_axes *axes, GError **error);

/* Memory whose pages are all present. The next call may move it. */
void *workbench_host_memory(workbench *bench, int64_t bytes, GError **error);

/* The parameters of a step. Step 0 has the set's own, and each later step moves every one. */
void workbench_perturb(const workbench *bench, const expression_list *list, int64_t step,
                       double *parameters);

#endif
