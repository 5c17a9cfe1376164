/* How a launch's work is cut up for gpu/device/traversal.cuh: rows into chunks, chunks into bands,
 * and items into runs. */
#ifndef GPU_BANDS_H
#define GPU_BANDS_H

#include "gpu/gpu.h"

/* How many rows one item of a launch should cover: a divisor of a panel's. */
int64_t choose_chunk_rows(const we_batch *batch, int64_t rows, int64_t expressions, bool loss);

/* Rounds down, but to at least one. */
static inline int64_t whole_chunks(int64_t rows, int64_t chunk_rows) {
    return larger(rows / chunk_rows, 1) * chunk_rows;
}

typedef struct {
    int64_t chunks; /* roughly */
    bool together;  /* all blocks reach an expression at once, and share the fetch of its code */
    bool one_at_a_time; /* a run is one expression over one band */
} band_shape;

/* Completes the arguments, given their expressions and chunks. Returns how many of the blocks have
 * work. */
int64_t cut_into_runs(traversal_arguments *job, band_shape wanted, int64_t blocks);

#endif
