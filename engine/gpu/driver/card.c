#include "gpu/driver/card.h"

#include "gpu/driver/blocks.h"

static bool create_queues(card *gpu, we_error *error) {
    const driver *cuda = &gpu->cuda;
    bool ok = CUDA(cuda, cuEventCreate, &gpu->signal, CU_EVENT_DISABLE_TIMING) &&
              CUDA(cuda, cuEventCreate, &gpu->origin, CU_EVENT_DEFAULT);
    /* Blocking streams, so that a caller's work on the default stream stays in order with ours. */
    for (queue *each = gpu->queues; ok && each < gpu->queues + QUEUE_COUNT; each++)
        ok = CUDA(cuda, cuStreamCreate, &each->stream, CU_STREAM_DEFAULT) &&
             CUDA(cuda, cuStreamCreate, &each->side, CU_STREAM_DEFAULT);
    for (stage *each = gpu->stages; ok && each < gpu->stages + STAGE_COUNT; each++)
        ok = CUDA(cuda, cuEventCreate, &each->started, CU_EVENT_DEFAULT) &&
             CUDA(cuda, cuEventCreate, &each->finished, CU_EVENT_DEFAULT);
    return ok;
}

/* Like the CUDA runtime, this never lets go of the primary context: the last release destroys it,
 * and every one-shot call would then spend tenths of a second making it again. */
bool open_card(card *gpu, int ordinal, we_error *error) {
    const driver *cuda = &gpu->cuda;
    CUdevice device;
    gpu->ordinal = ordinal;
    return open_driver(&gpu->cuda, ordinal, &device, error) &&
           describe_card(cuda, device, &gpu->info, &gpu->limits, error) &&
           check_supported(&gpu->info, error) &&
           CUDA(cuda, cuDevicePrimaryCtxRetain, &gpu->context, device) && enter_card(gpu, error) &&
           leave_card(gpu, create_queues(gpu, error));
}

static void destroy_event(const card *gpu, CUevent event) {
    if (event)
        gpu->cuda.cuEventDestroy(event);
}

static void free_pinned(const card *gpu, buffer *space) {
    if (space->memory)
        gpu->cuda.cuMemFreeHost(space->memory);
    *space = (buffer){0};
}

static void release_all(card *gpu) {
    free_idle_blocks(gpu);
    for (int kind = 0; kind < IMAGE_FRAME; kind++)
        for (int precision = 0; precision < 2; precision++)
            for (int rows = 0; rows <= MAX_ROWS_PER_THREAD; rows++)
                if (gpu->modules[kind][precision][rows])
                    gpu->cuda.cuModuleUnload(gpu->modules[kind][precision][rows]);
    for (queue *each = gpu->queues; each < gpu->queues + QUEUE_COUNT; each++) {
        free_on_card(gpu, each->results.memory);
        free_on_card(gpu, each->far_slots.memory);
        if (each->stream)
            gpu->cuda.cuStreamDestroy(each->stream);
        if (each->side)
            gpu->cuda.cuStreamDestroy(each->side);
    }
    for (stage *each = gpu->stages; each < gpu->stages + STAGE_COUNT; each++) {
        free_pinned(gpu, &each->pinned);
        destroy_event(gpu, each->started);
        destroy_event(gpu, each->finished);
    }
    for (int64_t i = 0; i < gpu->spans.count; i++) {
        destroy_event(gpu, gpu->spans.items[i].start);
        destroy_event(gpu, gpu->spans.items[i].end);
    }
    free_pinned(gpu, &gpu->pinned_parameters);
    free_pinned(gpu, &gpu->pinned_losses);
    free_on_card(gpu, gpu->parameters.memory);
    free_on_card(gpu, gpu->eviction.memory);
    destroy_event(gpu, gpu->signal);
    destroy_event(gpu, gpu->origin);
}

void close_card(card *gpu) {
    we_error ignored;
    if (gpu->context && enter_card(gpu, &ignored)) {
        release_all(gpu);
        leave_card(gpu, true);
    }
    free(gpu->spans.items);
}

bool enter_card(card *gpu, we_error *error) {
    return check_not_forked(error) && CUDA(&gpu->cuda, cuCtxPushCurrent, gpu->context);
}

bool leave_card(card *gpu, bool succeeded) {
    for (int i = 0; !succeeded && i < QUEUE_COUNT; i++) {
        gpu->cuda.cuStreamSynchronize(gpu->queues[i].stream);
        gpu->cuda.cuStreamSynchronize(gpu->queues[i].side);
    }
    for (int i = 0; !succeeded && i < STAGE_COUNT; i++)
        gpu->stages[i].busy = false;
    CUcontext popped;
    gpu->cuda.cuCtxPopCurrent(&popped);
    return succeeded;
}

bool allocate_on_card(card *gpu, int64_t bytes, void **memory, we_error *error) {
    CUdeviceptr address = 0;
    bool ok = CUDA(&gpu->cuda, cuMemAlloc, &address, (size_t)larger(bytes, 1));
    if (!ok && error->status == WE_ERROR_DEVICE_MEMORY && free_idle_blocks(gpu))
        return allocate_on_card(gpu, bytes, memory, error);
    *memory = ok ? (void *)address : NULL;
    if (!ok && error->status == WE_ERROR_DEVICE_MEMORY)
        set_error(error, WE_ERROR_DEVICE_MEMORY, "out of GPU memory: %lld more bytes are needed",
                  (long long)bytes);
    return ok;
}

void free_on_card(card *gpu, void *memory) {
    if (memory && !keep_block(gpu, memory))
        gpu->cuda.cuMemFree(on_card(memory));
}

bool check_on_card(card *gpu, CUdeviceptr first, double bytes, int64_t alignment, const char *name,
                   we_error *error) {
    CUdeviceptr base = 0;
    size_t length = 0;
    unsigned type = 0;
    int owner = 0;
    CUpointer_attribute wanted[] = {
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    if (!CUDA(&gpu->cuda, cuPointerGetAttributes, COUNT_OF(wanted), wanted,
              (void *[]){&base, &length, &type, &owner}, first))
        return false;
    if (type == CU_MEMORYTYPE_DEVICE && owner != gpu->ordinal)
        return FAIL(error, WE_ERROR_ARGUMENT, "%s is on GPU %d, and the engine on GPU %d", name,
                    owner, gpu->ordinal);
    return (base != 0 && first % alignment == 0 && bytes <= (double)(base + length - first)) ||
           FAIL(error, WE_ERROR_ARGUMENT, "%s must be %.0f bytes of aligned device memory", name,
                bytes);
}

bool reserve_on_card(card *gpu, buffer *space, int64_t bytes, we_error *error) {
    if (bytes <= space->bytes)
        return true;
    free_on_card(gpu, space->memory);
    bytes = size_class(bytes);
    bool ok = allocate_on_card(gpu, bytes, &space->memory, error);
    space->bytes = ok ? bytes : 0;
    return ok;
}

bool reserve_pinned(card *gpu, buffer *space, int64_t bytes, we_error *error) {
    if (bytes <= space->bytes)
        return true;
    free_pinned(gpu, space);
    buffer grown = {NULL, size_class(bytes)};
    if (!CUDA(&gpu->cuda, cuMemHostAlloc, &grown.memory, (size_t)grown.bytes,
              CU_MEMHOSTALLOC_DEVICEMAP))
        return false;
    *space = grown;
    return true;
}

/* The driver loads functions lazily; cuFuncLoad keeps that out of the first launch. */
bool find_kernel(card *gpu, CUmodule module, const char *name, kernel *found, we_error *error) {
    const driver *cuda = &gpu->cuda;
    found->name = name;
    return CUDA(cuda, cuModuleGetFunction, &found->function, module, name) &&
           (!cuda->cuFuncLoad || CUDA(cuda, cuFuncLoad, found->function)) &&
           CUDA(cuda, cuFuncGetAttribute, &found->registers, CU_FUNC_ATTRIBUTE_NUM_REGS,
                found->function) &&
           CUDA(cuda, cuFuncGetAttribute, &found->local_bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
                found->function) &&
           CUDA(cuda, cuFuncGetAttribute, &found->shared_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                found->function);
}

bool embedded_kernel(card *gpu, image_kind kind, we_precision precision, int rows_per_thread,
                     const char *name, kernel *found, we_error *error) {
    CUmodule *module = &gpu->modules[kind][precision][rows_per_thread];
    return (*module || CUDA(&gpu->cuda, cuModuleLoadData, module,
                            find_image(kind, precision, rows_per_thread).bytes)) &&
           find_kernel(gpu, *module, name, found, error);
}

bool resident_blocks(card *gpu, const kernel *code, launch_shape shape, int *blocks,
                     we_error *error) {
    return CUDA(&gpu->cuda, cuOccupancyMaxActiveBlocksPerMultiprocessor, blocks, code->function,
                shape.block_size, (size_t)shape.shared_bytes);
}

bool announce_launch(card *gpu, const kernel *code, launch_shape shape, we_error *error) {
    if (gpu->watcher->callback) {
        int resident;
        if (!resident_blocks(gpu, code, shape, &resident, error))
            return false;
        we_launch_event about = {code->name,
                                 shape.evaluates,
                                 shape.blocks,
                                 shape.block_size,
                                 code->registers,
                                 code->local_bytes,
                                 code->shared_bytes + shape.shared_bytes,
                                 (double)resident * shape.block_size /
                                     gpu->limits.threads_per_multiprocessor};
        notify(gpu->watcher,
               &(we_event){.kind = WE_EVENT_LAUNCH, .phase = WE_PHASE_KERNEL, .launch = about});
    }
    return true;
}

bool launch(card *gpu, const kernel *code, launch_shape shape, CUstream stream, void *arguments,
            we_error *error) {
    return announce_launch(gpu, code, shape, error) &&
           CUDA(&gpu->cuda, cuLaunchKernel, code->function, (unsigned)shape.blocks, 1, 1,
                (unsigned)shape.block_size, 1, 1, (unsigned)shape.shared_bytes, stream, &arguments,
                NULL);
}

bool follow(card *gpu, CUstream waiting, CUstream leading, we_error *error) {
    return CUDA(&gpu->cuda, cuEventRecord, gpu->signal, leading) &&
           CUDA(&gpu->cuda, cuStreamWaitEvent, waiting, gpu->signal, 0);
}
