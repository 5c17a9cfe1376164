/* Estimates of the machine code that a batch runs. They decide most of the tuning, since a
 * multiprocessor that misses its instruction cache runs several times slower. */
#ifndef GPU_FOOTPRINT_H
#define GPU_FOOTPRINT_H

#include "api/backend.h"

/* Of this many floating-point instructions a row. */
int64_t code_bytes(const we_batch *batch, int rows_per_thread, int64_t work);

/* These leave out operators too rare to stay in the cache. */
int64_t operator_bytes(const we_batch *batch, int rows_per_thread);
bool uses_library_functions(const we_batch *batch);

int64_t count_calls(const programs *all);

#endif
