/* The host's side of both GPU evaluators, which differ only in the kernel that they launch. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "backend/backend.h"
#include "cuda/card.h"
#include "transpiler/jit.h"

/* A copy of some programs on the card, in one allocation that starts with the entries. */
typedef struct {
    const programs *host;
    entry *entries;
    word *words;
} resident_programs;

typedef struct {
    resident_programs expressions, common;
    kernel hoist, total;
    kernel interpreter;       /* also computes the transpiler's common subtrees */
    compiled_module *modules; /* transpiler only */
    int64_t module_count;
} gpu_batch;

static inline card *card_of(const we_engine *engine) {
    return engine->state;
}

static inline int slot_bytes(const we_batch *batch) {
    return WARP_SIZE * batch->options.rows_per_thread * (int)size_of(batch->precision);
}

/* These are the backend's functions of the same names. */
bool plan_on_gpu(we_batch *batch, we_error *error);
bool evaluate_on_gpu(we_batch *batch, const we_data *data, const request *job, we_error *error);
bool measure_gpu(we_engine *engine, we_ceilings *ceilings, we_error *error);

/* Fills in the defaults, once the programs are known. */
void tune_batch(we_batch *batch, int64_t rows);

int default_rows_per_thread(we_precision precision);

typedef struct {
    int64_t expressions, chunks; /* at most */
    int64_t least_chunks;        /* groups shrink before spans fall below this */
    int64_t tiles_per_block;     /* tiles shrink until a block has this many */
} tile_shape;

tile_shape choose_tile(const we_batch *batch, int64_t chunk_rows);

/* How many rows one item of a launch should cover. */
int64_t choose_chunk_rows(const we_batch *batch, int64_t rows, int64_t expressions);

#endif
