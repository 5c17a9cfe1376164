/* An engine's hold on a GPU: context, streams, kernels and buffers. Except for open_card and
 * close_card, functions on a card expect its context to be current: see enter_card. */
#ifndef GPU_DRIVER_CARD_H
#define GPU_DRIVER_CARD_H

#include "base/array.h"
#include "base/observer.h"
#include "gpu/device/arguments.h"
#include "gpu/driver/description.h"
#include "gpu/driver/images.h"

enum { QUEUE_COUNT = 2, STAGE_COUNT = 4, KEPT_BLOCKS = 16 };

/* Grows on demand and lives as long as the card. */
typedef struct {
    void *memory;
    int64_t bytes;
} buffer;

/* See blocks.h. */
typedef struct {
    void *memory;
    int64_t bytes;
    bool in_use;
} kept_block;

typedef struct {
    CUfunction function;
    const char *name;
    int registers, local_bytes, shared_bytes;
} kernel;

/* Successive pieces of an evaluation take turns on the queues, so that one's transfers overlap the
 * next one's kernels. Within a piece, every other module runs on the side stream, which fills the
 * multiprocessors that the one before leaves idle as it ends. */
typedef struct {
    CUstream stream, side;
    buffer results, far_slots;
} queue;

/* Pinned memory through which a transfer to or from ordinary memory passes. */
typedef struct {
    buffer pinned;
    CUevent started, finished;
    bool busy;
    char *destination; /* of a download */
    int64_t bytes;
} stage;

typedef struct {
    we_phase phase;
    CUevent start, end;
} timed_span;

typedef struct {
    driver cuda;
    we_gpu_info info;
    card_limits limits;
    int ordinal;
    CUcontext context;
    const observer *watcher;
    int threads;

    CUmodule modules[IMAGE_FRAME][2][MAX_ROWS_PER_THREAD + 1]; /* by kind, precision and rows */
    queue queues[QUEUE_COUNT];
    CUevent signal;
    stage stages[STAGE_COUNT];
    int next_stage;
    buffer pinned_parameters, parameters, pinned_losses, eviction;
    kept_block blocks[KEPT_BLOCKS];
    double queued_allowances; /* since the host last waited: see gpu/pacing.h */

    /* The card's clock, tied to the host's at `origin`. The events of spans are reused. */
    CUevent origin;
    double origin_seconds;
    ARRAY_OF(timed_span) spans;
    int64_t spans_used;
} card;

/* close_card accepts what a failed open_card leaves. */
bool open_card(card *gpu, int ordinal, we_error *error);
void close_card(card *gpu);

/* Makes the context current. leave_card waits for the card if a failure left work in flight, puts
 * the caller's context back, and returns `succeeded`. */
bool enter_card(card *gpu, we_error *error);
bool leave_card(card *gpu, bool succeeded);

bool allocate_on_card(card *gpu, int64_t bytes, void **memory, we_error *error);
void free_on_card(card *gpu, void *memory);

/* A kernel that strayed from the caller's allocation would take the whole context down. */
bool check_on_card(card *gpu, CUdeviceptr first, double bytes, int64_t alignment, const char *name,
                   we_error *error);

/* These may move the buffer, so nothing in flight may be using it. */
bool reserve_on_card(card *gpu, buffer *space, int64_t bytes, we_error *error);
bool reserve_pinned(card *gpu, buffer *space, int64_t bytes, we_error *error);

bool find_kernel(card *gpu, CUmodule module, const char *name, kernel *found, we_error *error);
bool embedded_kernel(card *gpu, image_kind kind, we_precision precision, int rows_per_thread,
                     const char *name, kernel *found, we_error *error);

typedef struct {
    int64_t blocks;
    int block_size, shared_bytes;
    bool evaluates;
} launch_shape;

bool resident_blocks(card *gpu, const kernel *code, launch_shape shape, int *blocks,
                     we_error *error);
/* Tells the observer, as launch does. */
bool announce_launch(card *gpu, const kernel *code, launch_shape shape, we_error *error);
bool launch(card *gpu, const kernel *code, launch_shape shape, CUstream stream, void *arguments,
            we_error *error);

/* Makes later work on `waiting` follow what `leading` has been given so far. */
bool follow(card *gpu, CUstream waiting, CUstream leading, we_error *error);

#endif
