/* The host's side of both GPU evaluators, which differ only in the kernel that they launch. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "api/backend.h"
#include "gpu/device/arguments.h"
#include "gpu/driver/card.h"
#include "gpu/transpiler/jit.h"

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

static inline bool is_transpiled(const we_batch *batch) {
    return batch->engine->options.evaluator == WE_TRANSPILER;
}

/* Of the variants with the most rows a thread; the others hold up to twice as many. */
static inline int64_t resident_warps(const we_batch *batch) {
    return (int64_t)card_of(batch->engine)->info.multiprocessors * SAFE_BLOCK_SIZE / WARP_SIZE;
}

static inline int warps_per_block(const we_batch *batch) {
    return batch->options.block_size / WARP_SIZE;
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

int transpiled_rows_per_thread(we_precision precision);

#endif
