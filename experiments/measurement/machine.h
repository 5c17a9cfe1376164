/* What a run records of the build and the machine. */
#ifndef MEASUREMENT_MACHINE_H
#define MEASUREMENT_MACHINE_H

#include "store/results.h"

/* Of the program's and the engine library's files. Interned. */
const char *build_hash(void);

void describe_build(run_record *run);

/* Without `with_gpu` CUDA is left alone. Returns NULL if a GPU is described, or else why not. */
const char *describe_machine(run_record *run, bool with_gpu);

/* The host's memory or, if a container or a batch system allows less (cgroup v2), that. */
int64_t allowed_host_bytes(const run_record *run);

/* Of the CPU, and of the GPU if the run has one. */
bool measure_ceilings(run_record *run, GError **error);

#endif
