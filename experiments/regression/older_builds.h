/* A suite grows sets and sweeps that older builds cannot read. They are measured on the others. */
#ifndef REGRESSION_OLDER_BUILDS_H
#define REGRESSION_OLDER_BUILDS_H

#include "measurement/runner.h"

/* As runner_open, but without the sets and sweeps that the program refuses, which it names on
 * standard error. */
suite_runner *open_readable_sweeps(run_options run, GError **error);

#endif
