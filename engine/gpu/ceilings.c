/* The card's limits, each the best of a few trials timed with events. */
#include "gpu/gpu.h"

#include <math.h>

enum {
    TRIALS = 5,
    WRITE_BYTES = 1 << 30,
    LINK_BYTES = 32 << 20,
    REPEATS = 256,
    BLOCKS_PER_MULTIPROCESSOR = 16
};

typedef enum { WRITING, LINK, FLOAT64_ARITHMETIC, FLOAT32_ARITHMETIC } probe;

/* Queues one trial, and says how many bytes or instructions it is. */
static bool start_trial(card *gpu, probe kind, void *memory, double *amount, we_error *error) {
    CUstream stream = gpu->queues[0].stream;
    buffer *pinned = &gpu->stages[0].pinned;
    *amount = kind == WRITING ? WRITE_BYTES : LINK_BYTES;
    if (kind == WRITING)
        return CUDA(&gpu->cuda, cuMemsetD8Async, on_card(memory), 0x5a, WRITE_BYTES, stream);
    if (kind == LINK)
        return reserve_pinned(gpu, pinned, LINK_BYTES, error) &&
               CUDA(&gpu->cuda, cuMemcpyDtoHAsync, pinned->memory, on_card(memory), LINK_BYTES,
                    stream);
    launch_shape shape = {BLOCKS_PER_MULTIPROCESSOR * gpu->info.multiprocessors, SAFE_BLOCK_SIZE, 0,
                          false};
    *amount = (double)shape.blocks * shape.block_size * REPEATS * SATURATING_INSTRUCTIONS;
    kernel code;
    return embedded_kernel(gpu, IMAGE_SUPPORT, kind == FLOAT64_ARITHMETIC ? WE_FLOAT64 : WE_FLOAT32,
                           1, "saturate", &code, error) &&
           launch(gpu, &code, shape, stream, &(saturate_arguments){memory, 0.75, REPEATS}, error);
}

static bool best_rate(card *gpu, probe kind, void *memory, double *rate, we_error *error) {
    const driver *cuda = &gpu->cuda;
    CUstream stream = gpu->queues[0].stream;
    CUevent start = gpu->stages[0].started, end = gpu->stages[0].finished;
    *rate = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double amount;
        float milliseconds;
        /* The first keeps the card busy while the timed one is queued. */
        if (!start_trial(gpu, kind, memory, &amount, error) ||
            !CUDA(cuda, cuEventRecord, start, stream) ||
            !start_trial(gpu, kind, memory, &amount, error) ||
            !CUDA(cuda, cuEventRecord, end, stream) || !CUDA(cuda, cuEventSynchronize, end) ||
            !CUDA(cuda, cuEventElapsedTime, &milliseconds, start, end))
            return false;
        *rate = fmax(*rate, 1e3 * amount / milliseconds);
    }
    return true;
}

bool measure_gpu(we_engine *engine, we_ceilings *ceilings, we_error *error) {
    card *gpu = card_of(engine);
    if (!enter_card(gpu, error))
        return false;
    void *memory;
    bool ok = allocate_on_card(gpu, WRITE_BYTES, &memory, error) &&
              best_rate(gpu, WRITING, memory, &ceilings->write_bytes_per_second, error) &&
              best_rate(gpu, LINK, memory, &ceilings->link_bytes_per_second, error) &&
              best_rate(gpu, FLOAT64_ARITHMETIC, memory, &ceilings->fp64_per_second, error) &&
              best_rate(gpu, FLOAT32_ARITHMETIC, memory, &ceilings->fp32_per_second, error);
    free_on_card(gpu, memory);
    return leave_card(gpu, ok);
}
