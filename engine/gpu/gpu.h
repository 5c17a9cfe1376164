/* What the GPU evaluators share on the host, and what each must add to it. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "api/backend.h"
#include "gpu/device/arguments.h"
#include "gpu/driver/card.h"

/* A copy of some programs on the card, in one allocation that starts with the entries. */
typedef struct {
    const programs *host;
    entry *entries;
    word *words;
} resident_programs;

typedef struct fit_plan fit_plan;

enum {
    FAR_SLOT_BYTES = 128 << 20, /* of slots in global memory; past this, fewer blocks run at once */
    MIN_FIT_CHUNK_ROWS = 384
};

typedef struct {
    resident_programs expressions, common;
    fit_plan *fits; /* NULL without derivatives */
    kernel hoist, total;
    kernel interpreter; /* computes the common subtrees, for any evaluator */
    void *own;          /* the evaluator's */
} gpu_batch;

typedef struct {
    int64_t first, count;
} range;

typedef enum { VALUES, LOSSES, COLUMNS_OF_X } traversal_output;

/* Some expressions over some rows: see gpu/device/traversal.cuh. */
typedef struct {
    const we_data *data;
    const resident_programs *code;
    range expressions, rows;
    int64_t chunk_rows;
    char *result;         /* of the first expression and row */
    int64_t result_bytes; /* from one expression's results to the next one's */
    traversal_output output;
} traversal_plan;

/* An evaluator's host half. The last four are called with the card entered. */
struct gpu_evaluator {
    /* The most rows a thread that are worth having, however large the job. */
    int (*most_rows_per_thread)(const we_batch *batch);
    /* How many of a piece's expressions are on the card at one time. */
    int64_t (*expressions_at_once)(const we_batch *batch, int64_t expressions);
    int64_t (*longest_chunk)(const we_batch *batch, bool loss);

    /* Completes its own options, and loads or compiles its kernels. */
    bool (*load)(we_batch *batch, we_error *error);
    /* Accepts what a failed load leaves. The card is NULL if it can no longer be used. */
    void (*unload)(gpu_batch *state, card *gpu);
    /* Queues the traversal. */
    bool (*launch)(const we_batch *batch, const traversal_plan *plan, const queue *on,
                   we_error *error);
    /* Orders the plan's fits, and adds their groups with the kernels loaded or compiled. */
    bool (*group_fits)(we_batch *batch, int64_t rows, fit_plan *plan, we_error *error);
};

/* The members of a GPU evaluator's backend that are the same for all, and their functions. */
#define SHARED_GPU_BACKEND                                                                         \
    .few_rows = 2048, .choose_stride = gpu_stride, .row_of_target = row_of_target,                 \
    .tally = tally_on_gpu, .start = start_on_gpu, .stop = stop_on_gpu,                             \
    .allocate = allocate_on_gpu, .release = release_on_gpu, .copy = copy_on_gpu,                   \
    .upload = upload_to_gpu, .prepare = prepare_on_gpu, .discard = discard_on_gpu,                 \
    .evaluate = evaluate_on_gpu, .jacobian = jacobian_on_gpu, .fit = fit_on_gpu,                   \
    .measure = measure_gpu

int64_t gpu_stride(const we_array *x, we_precision precision);
int64_t row_of_target(int64_t place);
bool start_on_gpu(we_engine *engine, we_error *error);
void stop_on_gpu(we_engine *engine);
bool allocate_on_gpu(we_engine *engine, int64_t bytes, void **memory, we_error *error);
void release_on_gpu(we_engine *engine, void *memory);
bool copy_on_gpu(const we_data *data, void *to, int64_t columns, we_error *error);
bool upload_to_gpu(we_engine *engine, const packing *values, void *to, we_error *error);
bool tally_on_gpu(we_engine *engine, const we_array *weights, weight_tally *tallies,
                  we_error *error);
bool prepare_on_gpu(we_batch *batch, int64_t rows, we_error *error);
void discard_on_gpu(we_batch *batch);
bool evaluate_on_gpu(we_batch *batch, const we_data *data, const request *job, we_error *error);
bool jacobian_on_gpu(we_batch *batch, const we_data *data, const request *job, we_error *error);
bool fit_on_gpu(we_batch *batch, const we_data *data, const fit_request *job, we_error *error);
bool measure_gpu(we_engine *engine, we_ceilings *ceilings, we_error *error);

extern const backend interpreter_backend, transpiler_backend;

bool place_programs(card *gpu, const programs *all, resident_programs *out, we_error *error);

/* Whether `result` is device memory for this many columns of the data's rows. */
bool check_device_result(const we_data *data, const void *result, int64_t columns, we_error *error);

static inline card *card_of(const we_engine *engine) {
    return engine->state;
}

static inline const gpu_evaluator *evaluator_of(const we_batch *batch) {
    return batch->engine->backend->on_gpu;
}

/* Of the variants with the most rows a thread; the others hold up to twice as many. */
static inline int64_t resident_warps(const we_batch *batch) {
    return (int64_t)card_of(batch->engine)->info.multiprocessors * SAFE_BLOCK_SIZE / WARP_SIZE;
}

static inline int warps_per_block(const we_batch *batch) {
    return batch->options.block_size / WARP_SIZE;
}

static inline int64_t panel_rows(we_precision precision) {
    return STRIP_BYTES / (int64_t)size_of(precision);
}

/* The shared memory that a block can have for slots. */
static inline int64_t shared_room(const we_batch *batch) {
    return card_of(batch->engine)->limits.shared_bytes_per_block - STATIC_SHARED_BYTES;
}

/* Of one warp. */
static inline int slot_bytes(const we_batch *batch) {
    return WARP_SIZE * batch->options.rows_per_thread * (int)size_of(batch->precision);
}

/* Bytes from a row's target to its weight, or 0. */
static inline int64_t weight_distance(const we_data *data) {
    return data->weights ? (int64_t)((uintptr_t)data->weights - (uintptr_t)data->target) : 0;
}

/* The rows a thread that suit most batches. */
static inline int usual_rows_per_thread(we_precision precision) {
    return 32 / (int)size_of(precision);
}

/* Fills in the rows a thread and the block size, once the programs are known. */
void tune_batch(we_batch *batch, int64_t rows);

#endif
