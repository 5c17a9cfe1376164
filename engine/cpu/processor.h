#ifndef CPU_PROCESSOR_H
#define CPU_PROCESSOR_H

#include "api/backend.h"
#include "cpu/kernels.h"

we_simd best_simd(void);
const cpu_kernels *kernels_for(we_simd simd, we_precision precision);
bool measure_processor(we_engine *engine, we_ceilings *ceilings, we_error *error);

/* Fills the columns of the batch's common subtrees. */
bool compute_common_on_cpu(const we_batch *batch, const we_data *data, we_error *error);

/* The backend's functions of the same names. */
bool jacobian_on_cpu(we_batch *batch, const we_data *data, const request *job, we_error *error);
bool fit_on_cpu(we_batch *batch, const we_data *data, const fit_request *job, we_error *error);

#endif
