/* Estimates of the machine code that a batch runs. They decide most of the tuning, since a
 * multiprocessor that misses its instruction cache runs several times slower. */
#ifndef GPU_FOOTPRINT_H
#define GPU_FOOTPRINT_H

#include "api/backend.h"

/* Bytes, as estimated here, that an H100's instruction cache has room for. */
enum {
    ROOM_FOR_MIXING_64 = 12000, /* operators, if the interpreter's warps run any expressions */
    ROOM_FOR_MIXING_32 = 18000,
    ROOM_FOR_DOUBLING = 18000, /* operators, if they run the same ones */
    ROOM_FOR_GENERATED = 24000 /* expressions, and the operators that they call */
};

/* What is generated for an average expression. */
int64_t expression_bytes(const we_batch *batch);

/* These leave out operators too rare to stay in the cache. */
int64_t operator_bytes(const we_batch *batch, int rows_per_thread);
bool uses_library_functions(const we_batch *batch);

int64_t count_calls(const programs *all);

#endif
