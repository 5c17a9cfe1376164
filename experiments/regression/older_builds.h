/* A suite grows sweeps that older builds cannot read. They are measured on the others. */
#ifndef REGRESSION_OLDER_BUILDS_H
#define REGRESSION_OLDER_BUILDS_H

#include "measurement/runner.h"

/* As runner_open, but without each sweep that the program refuses; standard error names those. */
suite_runner *open_readable_sweeps(run_options run, GError **error);

#endif
