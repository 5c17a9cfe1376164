/* How a launch's work is cut up for gpu/device/sweep.cuh: rows into chunks, chunks into spans, and
 * items into runs. */
#ifndef GPU_SPANS_H
#define GPU_SPANS_H

#include "gpu/gpu.h"

/* How many rows one item of a launch should cover: a divisor of a panel's. */
int64_t choose_chunk_rows(const we_batch *batch, int64_t rows, int64_t expressions, bool loss);

typedef struct {
    int64_t chunks; /* roughly */
    bool in_step; /* all blocks reach an expression together, and so share the fetch of its code */
} span_shape;

span_shape choose_span(const we_batch *batch, int64_t chunk_rows, bool loss);

/* Completes the arguments, given their expressions and chunks. Returns how many of the blocks have
 * work. */
int64_t cut_into_runs(sweep_arguments *job, span_shape wanted, int64_t blocks);

#endif
