/* What callers may do with a GPU engine's card besides evaluating. */
#include "gpu/gpu.h"

#include "gpu/driver/blocks.h"
#include "gpu/driver/timeline.h"
#include "gpu/driver/transfer.h"

/* Enters the engine's card, or returns NULL. */
static card *enter_engine(we_engine *engine, bool arguments_valid, we_error *error) {
    if (!engine || !arguments_valid)
        set_error(error, WE_ERROR_ARGUMENT, "an argument is NULL, or a size is negative");
    else if (!engine->backend->on_gpu)
        set_error(error, WE_ERROR_NO_GPU, "a CPU engine has no GPU");
    else if (enter_card(card_of(engine), error))
        return card_of(engine);
    return NULL;
}

static bool fill(card *gpu, void *memory, uint8_t byte, int64_t bytes, we_error *error) {
    CUstream stream = gpu->queues[0].stream;
    return CUDA(&gpu->cuda, cuMemsetD8Async, on_card(memory), byte, (size_t)bytes, stream) &&
           CUDA(&gpu->cuda, cuStreamSynchronize, stream);
}

void *we_engine_context(const we_engine *engine) {
    return engine && engine->backend->on_gpu ? card_of(engine)->context : NULL;
}

we_status we_engine_follow_stream(we_engine *engine, void *stream, we_error *error) {
    we_error failure;
    if (engine && !engine->backend->on_gpu)
        return conclude(true, NULL, error);
    card *gpu = enter_engine(engine, true, &failure);
    bool ok = gpu;
    for (int i = 0; ok && i < QUEUE_COUNT; i++)
        ok = follow(gpu, gpu->queues[i].stream, stream, &failure);
    return conclude(gpu && leave_card(gpu, ok), &failure, error);
}

we_status we_device_allocate(we_engine *engine, int64_t bytes, void **memory, we_error *error) {
    we_error failure;
    if (memory)
        *memory = NULL;
    card *gpu = enter_engine(engine, memory && bytes >= 0, &failure);
    return conclude(gpu && leave_card(gpu, allocate_on_card(gpu, bytes, memory, &failure)),
                    &failure, error);
}

/* This is no kept block, so the driver waits for any work of the caller's that still uses it. */
void we_device_free(we_engine *engine, void *memory) {
    if (we_engine_context(engine))
        engine->backend->release(engine, memory);
}

we_status we_device_read(we_engine *engine, void *host, const void *memory, int64_t bytes,
                         we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    card *gpu = enter_engine(engine, bytes == 0 || (host && memory && bytes > 0), &failure);
    bool ok = gpu && leave_card(gpu, start_timeline(gpu, &failure) &&
                                         download(gpu, host, memory, bytes, gpu->queues[0].stream,
                                                  &failure) &&
                                         finish_transfers(gpu, &failure));
    return conclude(ok, &failure, error);
}

we_status we_device_fill(we_engine *engine, void *memory, uint8_t byte, int64_t bytes,
                         we_error *error) {
    we_error failure;
    card *gpu = enter_engine(engine, bytes == 0 || (memory && bytes > 0), &failure);
    return conclude(gpu && leave_card(gpu, bytes == 0 || fill(gpu, memory, byte, bytes, &failure)),
                    &failure, error);
}

we_status we_device_free_bytes(we_engine *engine, int64_t *bytes, we_error *error) {
    we_error failure;
    size_t available = 0, total;
    card *gpu = enter_engine(engine, bytes, &failure);
    if (gpu)
        free_idle_blocks(gpu);
    bool ok =
        gpu && leave_card(gpu, check_cuda(&gpu->cuda, gpu->cuda.cuMemGetInfo(&available, &total),
                                          "cuMemGetInfo", &failure));
    if (ok)
        *bytes = (int64_t)available;
    return conclude(ok, &failure, error);
}

we_status we_flush_cache(we_engine *engine, we_error *error) {
    we_error failure;
    card *gpu = enter_engine(engine, true, &failure);
    bool ok =
        gpu &&
        leave_card(
            gpu, reserve_on_card(gpu, &gpu->eviction, 2 * (int64_t)gpu->info.l2_bytes, &failure) &&
                     fill(gpu, gpu->eviction.memory, 0, gpu->eviction.bytes, &failure));
    return conclude(ok, &failure, error);
}
