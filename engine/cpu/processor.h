#ifndef CPU_PROCESSOR_H
#define CPU_PROCESSOR_H

#include "api/backend.h"
#include "cpu/kernels.h"

we_simd best_simd(void);
const cpu_kernels *kernels_for(we_simd simd, we_precision precision);
bool measure_processor(we_engine *engine, we_ceilings *ceilings, we_error *error);

#endif
