/* A comparison for other programs; docs/regression-checks.md describes the keys. */
#ifndef REGRESSION_JSON_H
#define REGRESSION_JSON_H

#include "regression/comparison.h"

void print_json(const comparison *compared, const char *const names[SIDES]);

#endif
