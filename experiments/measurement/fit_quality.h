/* How good a batch of fits is. A fit's time means little without it. */
#ifndef MEASUREMENT_FIT_QUALITY_H
#define MEASUREMENT_FIT_QUALITY_H

#include "measurement/check.h"

/* Sets the cell's `reached`, `loss_ratio` and `mean_iterations`. The losses are the witness's, in
 * Float64, at the request's parameters and at those that the job returned. */
bool grade_fits(const check_request *request, const we_entrant_job *job, cell_record *cell,
                GError **error);

#endif
