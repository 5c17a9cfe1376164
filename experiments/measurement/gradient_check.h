/* Holds gradients to differences of the witness's losses, which owe nothing to any rule for
 * derivatives. */
#ifndef MEASUREMENT_GRADIENT_CHECK_H
#define MEASUREMENT_GRADIENT_CHECK_H

#include "measurement/check.h"

/* For the expressions at indices[count]. False only if the comparison cannot be made. */
bool compare_gradients(const check_request *request, const int64_t *indices, int64_t count,
                       const we_entrant_job *job, check_outcome *outcome, GError **error);

#endif
