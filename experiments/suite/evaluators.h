/* The values of the `evaluator` axis. The built-in three have the numbers of we_evaluator. An
 * entrant gets the next free number when this process first meets its name, in a config or in a
 * results file, so a number means nothing outside the process: files hold the name. */
#ifndef SUITE_EVALUATORS_H
#define SUITE_EVALUATORS_H

#include "support/failure.h"

#include <stdint.h>
#include <warpeval.h>

enum { BUILT_IN_EVALUATORS = WE_TRANSPILER + 1, MAX_EVALUATORS = 256 };

/* Where an evaluator computes. */
typedef enum { DEVICE_CPU, DEVICE_GPU } device_kind;
extern const char *const device_names[];

/* The names met so far, by number; ends with NULL. */
extern const char *known_evaluators[MAX_EVALUATORS + 1];

/* Adds the name unless it is known, in any letter case. */
bool evaluator_admit(const char *name, GError **error);

bool evaluator_is_built_in(int64_t evaluator);

/* A device_kind; ABSENT for an entrant, which must be asked. */
int64_t built_in_device(int64_t evaluator);

#endif
