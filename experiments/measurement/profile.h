/* Passes that look inside the kernels, apart from the timed ones. */
#ifndef MEASUREMENT_PROFILE_H
#define MEASUREMENT_PROFILE_H

#include "measurement/workbench.h"

/* The cell's CUPTI pass, in a process that has not yet started CUDA except through this function.
 * What CUPTI cannot give is left missing, and cell->profile says why. */
void profile_cell(workbench *bench, cell_record *cell);

/* For ncu and nsys, without CUPTI: a checked first call in the NVTX range "first", then one
 * evaluation in "steady". False if the cell's status says what went wrong. */
bool run_cell_once(workbench *bench, cell_record *cell);

#endif
