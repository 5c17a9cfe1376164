#ifndef API_PLANNING_H
#define API_PLANNING_H

#include "warpeval.h"

/* The cost model's estimate for one row of a batch, on a card that is kept full. */
double interpreter_row_seconds(const we_gpu_info *card, we_precision precision, double work,
                               double nodes);

#endif
