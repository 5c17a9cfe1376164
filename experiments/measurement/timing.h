#ifndef MEASUREMENT_TIMING_H
#define MEASUREMENT_TIMING_H

#include "measurement/workbench.h"

/* Adds one round to the cell or, if it cannot, sets its status and reason. */
void time_cell(workbench *bench, cell_record *cell, int64_t number);

#endif
