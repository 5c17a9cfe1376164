/* The losses that the reference allows an entrant, whose values need not be the engine's. */
#ifndef MEASUREMENT_LOSS_RANGE_H
#define MEASUREMENT_LOSS_RANGE_H

#include "measurement/check.h"

/* The relative error allowed for summing the squares. */
double summing_error(const check_request *request);

/* Whether `loss` is the mean squared error of some column that the reference allows this
 * expression. It walks every row. False only if it cannot tell. */
bool reference_allows_loss(const check_request *request, int64_t expression, double loss,
                           bool *allowed, GError **error);

#endif
